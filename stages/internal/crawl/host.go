package crawl

import (
	"context"
	"net/http"
	"sync"
	"time"

	"github.com/placegate/placegate/stages/internal/fetch"
)

// strikes is how many requests in a row may get no answer before their server is given up for the run.
const strikes = 3

// host takes one request at a time, with a pause after each.
type host struct {
	mutex sync.Mutex
	ended time.Time
	// servers are by port, since one of a host's may be down alone.
	servers map[string]server
}

// server is how a host's port has fared.
type server struct {
	unanswered int
	givenUp    *Failure
}

// exchange makes one request when its host's turn comes. A redirect is an error with the status as its cause.
func (c *Crawler) exchange(ctx context.Context, to target, request fetch.Request, delay time.Duration) ([]byte, fetch.Reply, error) {
	h := c.hosts.get(to.Hostname())
	h.mutex.Lock()
	defer h.mutex.Unlock()
	port := to.Scheme + to.Port()
	if failure := h.servers[port].givenUp; failure != nil {
		return nil, fetch.Reply{}, failure
	}
	pace := max(c.Settings.Pace, delay)
	if err := fetch.Sleep(ctx, time.Until(h.ended.Add(pace))); err != nil {
		return nil, fetch.Reply{}, err
	}
	bounded, cancel := context.WithTimeout(ctx, c.Settings.TimeLimit())
	defer cancel()
	request.URL, request.MaxBytes, request.MinPause = to.URL, c.Settings.MaxBytes(), pace
	body, reply, err := c.route(to).client.Get(bounded, request)
	h.ended = time.Now()
	h.note(port, AsFailure(NetworkFailure(ctx, err)), fetch.AskedToWait(err))
	return body, reply, err
}

func (h *host) note(port string, failure *Failure, askedToWait bool) {
	if h.servers == nil {
		h.servers = map[string]server{}
	}
	var state server
	if failure != nil && isSilence(failure) {
		state.unanswered = h.servers[port].unanswered + 1
	}
	if state.unanswered >= strikes || askedToWait && failure != nil {
		state.givenUp = failure.at("not asked, after an earlier request")
	}
	h.servers[port] = state
}

// isSilence tells a server that is down from one that lacks, or breaks on, a single page.
func isSilence(failure *Failure) bool {
	return failure.Reason == ReasonUnreachable || failure.Reason == ReasonTimeout || failure.Status >= http.StatusBadGateway
}
