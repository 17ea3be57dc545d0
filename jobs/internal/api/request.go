package api

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"net/http"
	"net/url"
	"strconv"
	"strings"

	"github.com/placegate/placegate/jobs/internal/served"
)

// parameters reads a request's query string, and remembers the first fault in it.
type parameters struct {
	url.Values
	err error
}

func parametersOf(rawQuery string) *parameters {
	values, err := url.ParseQuery(rawQuery)
	p := &parameters{Values: values}
	if err != nil {
		p.refuse("the parameters are not URL-encoded: %w", err)
	}
	return p
}

func (p *parameters) refuse(format string, values ...any) {
	if p.err == nil {
		p.err = served.Refuse(format, values...)
	}
}

func (p *parameters) required(name string) string {
	if !p.Has(name) {
		p.refuse("the parameter %s is missing", name)
	}
	return p.Get(name)
}

// list takes a parameter that is repeated, or has commas.
func (p *parameters) list(name string) []string {
	return strings.FieldsFunc(strings.Join(p.Values[name], ","), func(char rune) bool { return char == ',' })
}

func (p *parameters) number(name string) int {
	number, err := strconv.Atoi(p.Get(name))
	if err != nil && p.Get(name) != "" {
		p.refuse("%s is a whole number, not %.40q", name, p.Get(name))
	}
	return number
}

func (p *parameters) isOn(name string) bool {
	on, err := strconv.ParseBool(p.Get(name))
	if err != nil && p.Get(name) != "" {
		p.refuse("%s is true or false, not %.40q", name, p.Get(name))
	}
	return on
}

// readBody drops a byte order mark and any space around the body.
func readBody(request *http.Request) ([]byte, error) {
	body, err := io.ReadAll(request.Body)
	if tooLarge, is := errors.AsType[*http.MaxBytesError](err); is {
		return nil, fault{http.StatusRequestEntityTooLarge, fmt.Errorf("the body is over the limit of %d KiB", tooLarge.Limit>>10)}
	} else if err != nil {
		return nil, served.Refuse("the body could not be read: %w", err)
	}
	return bytes.TrimSpace(bytes.TrimPrefix(body, []byte("\ufeff"))), nil
}
