package wordpress

import (
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"maps"
	"net/http"
	"net/url"
	"strings"
	"time"

	"github.com/placegate/placegate/jobs/internal/outbound"
	"github.com/placegate/placegate/pipeline"
)

const (
	requestTimeout = 2 * time.Minute
	maxReplyBytes  = 32 << 20
	retries        = 3
	firstPause     = time.Second
)

// client speaks WordPress's REST API.
type client struct {
	home, user, password string
}

// refusal is WordPress's word that it did nothing with a request.
type refusal struct {
	status  int
	Code    string `json:"code"`
	Message string `json:"message"`
	Data    struct {
		TermID int64 `json:"term_id"`
	} `json:"data"`
}

func (r *refusal) Error() string {
	return fmt.Sprintf("WordPress answers %d %.60s: %.300s", r.status, r.Code, r.Message)
}

// get tries again after a failure that may pass.
func (c client) get(ctx context.Context, route string, query url.Values, into any) error {
	for tried := 0; ; tried++ {
		err := c.do(ctx, http.MethodGet, route, query, nil, into)
		if err == nil || tried == retries || tookNoEffect(err) {
			return err
		}
		if err := outbound.Sleep(ctx, firstPause<<tried); err != nil {
			return err
		}
	}
}

// post tries once, since a request that got no reply may have taken effect.
func (c client) post(ctx context.Context, route string, content, into any) error {
	body, err := json.Marshal(content)
	if err != nil {
		return err
	}
	return c.do(ctx, http.MethodPost, route, nil, body, into)
}

func tookNoEffect(err error) bool {
	return errors.As(err, new(*refusal)) || errors.As(err, new(*pipeline.InputError))
}

func (c client) do(ctx context.Context, method, route string, query url.Values, body []byte, into any) error {
	// This form works under any permalinks, while /wp-json/ needs pretty ones.
	parameters := url.Values{"rest_route": {"/wp/v2/" + route}}
	maps.Copy(parameters, query)
	request, err := http.NewRequestWithContext(ctx, method, c.home+"/?"+parameters.Encode(), bytes.NewReader(body))
	if err != nil {
		return err
	}
	request.SetBasicAuth(c.user, c.password)
	request.Header.Set("Accept", "application/json")
	request.Header.Set("Cache-Control", "no-cache")
	if body != nil {
		request.Header.Set("Content-Type", "application/json")
	}
	response, err := outbound.Do(request, requestTimeout)
	if failed, ok := errors.AsType[*url.Error](err); ok {
		return fmt.Errorf("%s: %w", c.home, failed.Err)
	} else if err != nil {
		return err
	}
	defer response.Body.Close()
	reply, err := io.ReadAll(io.LimitReader(response.Body, maxReplyBytes))
	if err != nil {
		return fmt.Errorf("%s: %w", c.home, err)
	}
	// A plugin that was saved with a byte order mark puts it before every reply.
	return c.read(response, bytes.TrimLeft(reply, "\ufeff \r\n"), into)
}

func (c client) read(response *http.Response, reply []byte, into any) error {
	status, remedy := response.StatusCode, "check that the url is the site's home page, and that nothing blocks its REST API"
	switch {
	case status >= http.StatusInternalServerError || status == http.StatusTooManyRequests:
		return fmt.Errorf("%s answers %s", c.home, response.Status)
	case status >= http.StatusBadRequest:
		refused := &refusal{status: status}
		// A field of another type is left empty.
		if _ = json.Unmarshal(reply, refused); refused.Code != "" {
			refused.Message = strings.ReplaceAll(refused.Message, c.password, "(the password)")
			return refused
		}
	case status >= http.StatusMultipleChoices:
		moved, _, _ := strings.Cut(response.Header.Get("Location"), "?")
		remedy = fmt.Sprintf("if the site is at %.200q, make that the url", moved)
	case json.Unmarshal(reply, into) == nil:
		return nil
	case response.Request.Method == http.MethodPost:
		return fmt.Errorf("%s answers %s, but not with WordPress's JSON", c.home, response.Status)
	}
	fault := fmt.Errorf("it answers %s, and not as WordPress's API does", response.Status)
	return &pipeline.InputError{File: c.home, Err: fault, Remedy: remedy}
}

// signIn returns the id of the user. It comes before any upload, so that a wrong password leaves nothing behind.
func (c client) signIn(ctx context.Context) (int64, error) {
	var me struct {
		ID           int64           `json:"id"`
		Capabilities map[string]bool `json:"capabilities"`
	}
	err := c.get(ctx, "users/me", url.Values{"context": {"edit"}, "_fields": {"id,capabilities"}}, &me)
	switch {
	case errors.As(err, new(*refusal)):
		remedy := "check the user, and that the password is an application password from their profile page"
		return 0, &pipeline.InputError{File: c.home, Err: errors.New(err.Error()), Remedy: remedy}
	case err == nil && !me.Capabilities["edit_posts"]:
		return 0, &pipeline.InputError{File: c.home, Err: fmt.Errorf("%s may not write posts", c.user), Remedy: "make them an Author"}
	}
	return me.ID, err
}
