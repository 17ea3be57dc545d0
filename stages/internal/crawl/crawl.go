// Package crawl reads pages, feeds and sitemaps from the web, politely and within bounds.
//
// What each address gave is recorded, a failure too, so an offline run gives the same. An error is one of three things:
// a [Failure], which is a row of problems; replay.ErrNotRecorded, which is to be passed over; or a fault of the machine or the
// context, which should end the run.
package crawl

import (
	"log/slog"
	"net"
	"net/http"
	"net/url"
	"sync"

	"github.com/placegate/placegate/pipeline"
	"github.com/placegate/placegate/stages/internal/authority"
	"github.com/placegate/placegate/stages/internal/doctext"
	"github.com/placegate/placegate/stages/internal/fetch"
	"github.com/placegate/placegate/stages/internal/replay"
)

// Options are what a [Crawler] works with.
type Options struct {
	Settings Settings
	// Store records the replies. Nil records nothing.
	Store *replay.Store
	// Reader and Rater are required for documents.
	Reader *doctext.Reader
	Rater  *authority.Scorer
	// Log takes a line for each retry. Nil discards them.
	Log *slog.Logger
}

// Request says what to read.
type Request struct {
	URL string
	// Policy says when a recorded reply will do. A failure that may pass is asked about again in any case.
	Policy replay.Policy
	// Version is what a sitemap or feed says of the address, such as its date. If the recorded reply is of that version,
	// it will do.
	Version string
	// AllowPrivate lets the URL's own host have a private address. A redirect to another host never may.
	AllowPrivate bool
	// Render runs the page's JavaScript even if it seems to need none.
	Render bool
}

// Crawler reads from the web. It serves one run, and is safe for concurrent use.
type Crawler struct {
	Options
	userAgent string
	// The two routes share no connections, so one that was opened for a private source serves no other.
	public, private route

	hosts  registry[host]
	robots registry[robotsFile]
	turns  registry[sync.Mutex]
	// browser is held while Chromium runs, which bounds its memory.
	browser sync.Mutex
}

// route is a way to the network.
type route struct {
	transport http.RoundTripper
	client    *fetch.Client
}

// New returns a crawler. Its settings must be valid.
func New(options Options) *Crawler {
	c := &Crawler{Options: options, userAgent: fetch.UserAgent(pipeline.Version(), options.Settings.Contact)}
	c.public, c.private = c.newRoute(fetch.GuardedTransport(false)), c.newRoute(fetch.GuardedTransport(true))
	if proxy, err := fetch.ParseURL(options.Settings.Proxy); err == nil {
		c.public = c.newRoute(fetch.ProxiedTransport(proxy, net.DefaultResolver.LookupNetIP))
	}
	return c
}

func (c *Crawler) newRoute(transport http.RoundTripper) route {
	limit := c.Settings.TimeLimit()
	return route{transport, fetch.New(fetch.Options{
		UserAgent:    c.userAgent,
		Retries:      c.Settings.Retries,
		Stall:        limit / 2,
		MaxWait:      limit / 2,
		Transport:    transport,
		OwnRedirects: true,
		Log:          c.Log,
	})}
}

// target is an address, with what its request allows.
type target struct {
	*url.URL
	allowPrivate bool
}

func newTarget(request Request) (target, error) {
	address, err := fetch.ParseURL(request.URL)
	if err != nil {
		return target{}, &Failure{Reason: ReasonBadAddress, Detail: err.Error(), Lasting: true}
	}
	return target{tidy(address), request.AllowPrivate}, nil
}

// lead returns an address that this one leads to. It inherits nothing unless it is on the same host.
func (t target) lead(next *url.URL) target {
	next = fetch.WithCredentials(next, t.URL)
	return target{next, t.allowPrivate && SameHost(next.String(), t.String())}
}

func (c *Crawler) route(to target) route {
	if to.allowPrivate {
		return c.private
	}
	return c.public
}

// registry holds a value for each key, which is zero at first.
type registry[Value any] struct {
	values sync.Map
}

func (r *registry[Value]) get(key string) *Value {
	value, _ := r.values.LoadOrStore(key, new(Value))
	return value.(*Value)
}
