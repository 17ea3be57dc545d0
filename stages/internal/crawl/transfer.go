package crawl

import (
	"bytes"
	"compress/gzip"
	"context"
	"errors"
	"fmt"
	"io"
	"net/http"
	"time"

	"github.com/dustin/go-humanize"

	"github.com/placegate/placegate/stages/internal/doctext"
	"github.com/placegate/placegate/stages/internal/fetch"
)

// download is what an address gave.
type download struct {
	fetch.Reply
	// from is where the redirects ended.
	from target
	body []byte
}

// admission says whether an address may be requested, and how long after the last request to its host.
type admission func(context.Context, target) (time.Duration, error)

func admitAll(context.Context, target) (time.Duration, error) {
	return 0, nil
}

// download follows an address to its body. Each step of a redirect is admitted and paced as a request of its own.
// known are the validators of the copy that was got from knownAt.
func (c *Crawler) download(ctx context.Context, to target, admit admission, known fetch.Validators, knownAt string) (download, error) {
	for redirects := 1; ; redirects++ {
		delay, err := admit(ctx, to)
		if err != nil {
			return download{}, err
		}
		var request fetch.Request
		if name(to.URL) == knownAt {
			request.Known = known
		}
		body, reply, err := c.exchange(ctx, to, request, delay)
		if err == nil {
			body, err = c.unpack(body)
			return download{Reply: reply, from: to, body: body}, err
		}
		status, _ := errors.AsType[*fetch.StatusError](err)
		if status == nil || status.Code >= http.StatusBadRequest || status.Location == "" {
			return download{}, NetworkFailure(ctx, err)
		}
		next, err := to.Parse(status.Location)
		if err != nil || next.Hostname() == "" {
			return download{}, &Failure{Reason: ReasonRedirect, Detail: "the server redirects to something that is no web address"}
		}
		if err := fetch.CheckRedirect(to.URL, next, redirects); err != nil {
			return download{}, NetworkFailure(ctx, err)
		}
		next.Fragment, next.RawQuery = "", escapeQuery(next.RawQuery)
		to = to.lead(next)
	}
}

// unpack undoes gzip, in which sitemaps come, and some pages although it was not asked for.
func (c *Crawler) unpack(body []byte) ([]byte, error) {
	packed, err := gzip.NewReader(bytes.NewReader(body))
	if err != nil {
		return body, nil //nolint:nilerr // It is not gzip.
	}
	limit := c.Settings.MaxBytes()
	body, err = io.ReadAll(io.LimitReader(packed, limit+1))
	switch {
	case int64(len(body)) > limit:
		return nil, &Failure{Reason: doctext.ReasonTooLarge, Detail: "the reply unpacks to more than " + humanize.Bytes(uint64(limit))}
	case err != nil:
		return nil, &Failure{Reason: doctext.ReasonDamaged, Detail: fmt.Sprintf("the reply's gzip is damaged: %v", err)}
	}
	return body, nil
}

// Call makes one request to a service that the user has configured. It is paced and bounded like any other, but it is
// not recorded, asks no robots.txt, and follows no redirect, which would show its headers to another server.
func (c *Crawler) Call(ctx context.Context, request Request, header http.Header) ([]byte, error) {
	to, err := newTarget(request)
	if err != nil {
		return nil, err
	}
	body, _, err := c.exchange(ctx, to, fetch.Request{Header: header}, 0)
	if err != nil {
		return nil, NetworkFailure(ctx, err)
	}
	return c.unpack(body)
}
