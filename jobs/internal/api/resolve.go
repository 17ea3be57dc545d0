package api

import (
	"net/http"
	"net/url"
	"strconv"
	"strings"

	"github.com/placegate/placegate/schemas"
	"github.com/placegate/placegate/stages/resolve"
)

func answerResolve(live *release, request *http.Request) (any, error) {
	query, err := parseQuery(request.URL.RawQuery)
	if err != nil {
		return nil, err
	}
	result, err := live.resolver.Resolve(query)
	if err != nil {
		return nil, badRequest("%w", err)
	}
	if result.Problem != "" {
		return nil, badRequest("%s", result.Problem)
	}
	return result, nil
}

func parseQuery(raw string) (resolve.Query, error) {
	values, err := url.ParseQuery(raw)
	if err != nil {
		return resolve.Query{}, badRequest("the parameters are not URL-encoded: %w", err)
	}
	query := resolve.Query{Text: values.Get("q"), Surface: values.Get("surface"), Within: values.Get("within")}
	if !values.Has("q") {
		return query, badRequest("the parameter q is missing")
	}
	for _, name := range strings.FieldsFunc(strings.Join(values["type"], ","), func(char rune) bool { return char == ',' }) {
		query.Types = append(query.Types, schemas.EntityType(name))
	}
	if text := values.Get("limit"); text != "" {
		if query.Limit, err = strconv.Atoi(text); err != nil {
			return query, badRequest("limit is a whole number, not %.40q", text)
		}
	}
	if query.Whole, err = parseSwitch(values, "whole"); err != nil {
		return query, err
	}
	query.Widen, err = parseSwitch(values, "widen")
	return query, err
}

func parseSwitch(values url.Values, name string) (bool, error) {
	if values.Get(name) == "" {
		return false, nil
	}
	on, err := strconv.ParseBool(values.Get(name))
	if err != nil {
		return false, badRequest("%s is true or false, not %.40q", name, values.Get(name))
	}
	return on, nil
}
