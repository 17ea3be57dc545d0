package crawl

import (
	"bytes"
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"iter"
	"net/http"
	"slices"
	"sync/atomic"

	intercept "github.com/chromedp/cdproto/fetch"
	"github.com/chromedp/cdproto/network"
	"github.com/chromedp/chromedp"

	"github.com/placegate/placegate/stages/internal/fetch"
)

// maxSubrequests is how many scripts and pieces of data one page may ask for.
const maxSubrequests = 200

var (
	// Images, fonts, media and beacons add no text.
	relayedTypes = []network.ResourceType{
		network.ResourceTypeScript, network.ResourceTypeXHR, network.ResourceTypeFetch, network.ResourceTypeStylesheet,
		network.ResourceTypePreflight,
	}
	relayedMethods = []string{http.MethodGet, http.MethodPost, http.MethodOptions}

	errNotRelayed = errors.New("the request is not relayed")
)

// relay makes a browser's requests for it, one at a time, under the crawler's rules for addresses and robots.txt.
type relay struct {
	crawler *Crawler
	page    download

	started, answered atomic.Int64
	servedPage        bool
	relayed           int
	bytesLeft         int64
}

func (r *relay) serve(ctx context.Context, requests iter.Seq2[intercept.EventRequestPaused, error]) {
	for paused, err := range requests {
		if err != nil {
			return
		}
		r.started.Add(1)
		// A reply fails to arrive only if the page has stopped waiting for it.
		if reply, err := r.answer(ctx, paused); err == nil {
			reply.RequestID = paused.RequestID
			_, _ = chromedp.Call(ctx, intercept.FulfillRequest, reply)
		} else {
			refusal := intercept.FailRequestParams{RequestID: paused.RequestID, ErrorReason: network.ErrorReasonBlockedByClient}
			_, _ = chromedp.Call(ctx, intercept.FailRequest, refusal)
		}
		r.answered.Add(1)
	}
}

func (r *relay) answer(ctx context.Context, paused intercept.EventRequestPaused) (intercept.FulfillRequestParams, error) {
	isDocument := paused.ResourceType == network.ResourceTypeDocument
	switch {
	case isDocument && !r.servedPage:
		r.servedPage = true
		return fulfilment(http.StatusOK, http.Header{"Content-Type": {cmp.Or(r.page.ContentType, "text/html")}}, r.page.body), nil
	case isDocument:
		// With no content the browser stays where it is, so no other site's text takes this one's address.
		return fulfilment(http.StatusNoContent, nil, nil), nil
	case !slices.Contains(relayedTypes, paused.ResourceType), !slices.Contains(relayedMethods, paused.Request.Method):
		return intercept.FulfillRequestParams{}, errNotRelayed
	case r.relayed == maxSubrequests:
		return intercept.FulfillRequestParams{}, errNotRelayed
	}
	r.relayed++
	return r.forward(ctx, paused.Request)
}

// forward follows no redirect. The browser does, and so comes back here.
func (r *relay) forward(ctx context.Context, asked *network.Request) (none intercept.FulfillRequestParams, err error) {
	address, err := fetch.ParseURL(asked.URL)
	if err != nil {
		return none, err
	}
	// One silent server must not use up the page's time.
	ctx, cancel := context.WithTimeout(ctx, r.crawler.Settings.TimeLimit()/4)
	defer cancel()
	to := r.page.from.lead(address)
	if _, err := r.crawler.obeyRobots(ctx, to); err != nil {
		return none, err
	}
	var posted []byte
	for _, entry := range asked.PostDataEntries {
		posted = append(posted, entry.Bytes...)
	}
	request, err := http.NewRequestWithContext(ctx, asked.Method, to.String(), bytes.NewReader(posted))
	if err != nil {
		return none, err
	}
	for name, value := range asked.Headers {
		request.Header.Set(name, fmt.Sprint(value))
	}
	request.Header.Del("Accept-Encoding")
	if password, hasOne := to.User.Password(); hasOne {
		request.SetBasicAuth(to.User.Username(), password)
	}
	response, err := r.crawler.route(to).transport.RoundTrip(request)
	if err != nil {
		return none, err
	}
	defer response.Body.Close()
	body, err := io.ReadAll(io.LimitReader(response.Body, r.bytesLeft+1))
	if r.bytesLeft -= int64(len(body)); r.bytesLeft < 0 {
		return none, fetch.ErrTooLarge
	}
	return fulfilment(response.StatusCode, response.Header, body), err
}

func fulfilment(status int, header http.Header, body []byte) intercept.FulfillRequestParams {
	reply := intercept.FulfillRequestParams{ResponseCode: int64(status), Body: body}
	for name, values := range header {
		for _, value := range values {
			reply.ResponseHeaders = append(reply.ResponseHeaders, &intercept.HeaderEntry{Name: name, Value: value})
		}
	}
	return reply
}
