package llm

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"net"
	"net/http"
	"slices"
	"strings"
	"sync"
	"time"
)

// After some failed requests in a row a server is left alone for a while, or a dead one would hold up the night.
const (
	failuresBeforeRest = 3
	restTime           = 10 * time.Minute
)

var errMalformed = errors.New("its reply is not of the API's form")

// statusError is a reply whose status is not a success.
type statusError struct {
	status  int
	message string
}

func (e *statusError) Error() string {
	return strings.TrimSpace(fmt.Sprintf("HTTP %d %s", e.status, http.StatusText(e.status)))
}

// blamesRequest reports whether the fault may lie in this request alone, as with a prompt that is too long.
func (e *statusError) blamesRequest() bool {
	return slices.Contains([]int{http.StatusBadRequest, http.StatusRequestEntityTooLarge, http.StatusUnprocessableEntity}, e.status)
}

// send makes one call if the budget and the server's health allow, and adds what it took to a total.
// Its error is only ever the context's.
func (c *Client) send(ctx context.Context, promptTokens int64, total *Usage, call func() (Usage, error)) (*failed, error) {
	if !c.options.Budget.allows(c.priced(Usage{InputTokens: promptTokens})) {
		return &failed{Reason: reasonBudget, Detail: c.endpoint.Model + " was not asked"}, nil
	}
	if c.keyFault != "" {
		return &failed{Reason: reasonUnavailable, Detail: c.endpoint.Model + ": " + c.keyFault}, nil
	}
	if failure := c.breaker.resting(); failure != nil {
		return failure, nil
	}
	usage, err := call()
	if ctx.Err() != nil {
		return nil, ctx.Err()
	}
	if err != nil {
		return c.explain(err), nil
	}
	c.breaker.note(nil)
	usage.Calls = 1
	total.Add(usage)
	c.options.Budget.charge(c.priced(usage))
	return nil, nil
}

// explain words a failure without what changes from night to night, such as a port or a wait, which only the log gets.
func (c *Client) explain(err error) *failed {
	cause, said := "the connection failed", err.Error()
	status, isStatus := errors.AsType[*statusError](err)
	network, isNetwork := errors.AsType[net.Error](err)
	switch {
	case isStatus && (status.status == http.StatusUnauthorized || status.status == http.StatusForbidden):
		// Such a message may quote part of the key.
		cause = status.Error() + ": check the key that key_env names"
	case isStatus && (status.blamesRequest() || status.status == http.StatusNotFound):
		cause = strings.TrimSuffix(status.Error()+": "+status.message, ": ")
	case isStatus:
		cause, said = status.Error(), status.message
	case errors.Is(err, errTooLong):
		cause = errTooLong.Error()
	case isNetwork && network.Timeout():
		cause = "it did not answer within " + cmp.Or(c.endpoint.Timeout, defaultTimeout).String()
	case !isNetwork:
		cause = errMalformed.Error()
	}
	failure := &failed{Reason: reasonUnavailable, Detail: c.quotable(c.endpoint.Model + ": " + cause)}
	c.options.Log.Warn("a model did not answer", "cause", failure.Detail, "fault", c.quotable(said))
	if !isStatus || !status.blamesRequest() {
		c.breaker.note(failure)
	}
	return failure
}

// quotable makes what a server said fit for a log or a table: one short line, without the key.
func (c *Client) quotable(text string) string {
	const mostRunes = 300
	if c.key != "" {
		text = strings.ReplaceAll(text, c.key, "[key]")
	}
	runes := []rune(strings.Join(strings.Fields(text), " "))
	if len(runes) > mostRunes {
		return string(runes[:mostRunes]) + "…"
	}
	return string(runes)
}

// breaker counts the requests that have failed in a row.
type breaker struct {
	mutex    sync.Mutex
	failures int
	last     *failed
	lastAt   time.Time
}

// note takes the failure of a request, or nil for a success.
func (b *breaker) note(failure *failed) {
	b.mutex.Lock()
	defer b.mutex.Unlock()
	b.failures++
	if b.last, b.lastAt = failure, time.Now(); failure == nil {
		b.failures = 0
	}
}

// resting returns the last failure while the server is to be left alone.
func (b *breaker) resting() *failed {
	b.mutex.Lock()
	defer b.mutex.Unlock()
	if b.failures >= failuresBeforeRest && time.Since(b.lastAt) < restTime {
		return b.last
	}
	return nil
}
