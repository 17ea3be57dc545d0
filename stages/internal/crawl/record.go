package crawl

import (
	"bytes"
	"context"
	"encoding/json"
	"strings"

	"github.com/placegate/placegate/schemas"
	"github.com/placegate/placegate/stages/internal/fetch"
	"github.com/placegate/placegate/stages/internal/replay"
)

// record is what is kept of an address. After a failure it still holds the last good version, for the next conditional request.
type record[Parsed any] struct {
	// URL is where the redirects ended.
	URL        string           `json:"url,omitempty"`
	Validators fetch.Validators `json:"validators,omitzero"`
	Version    string           `json:"version,omitempty"`
	SHA256     string           `json:"sha256,omitempty"`
	Parsed     Parsed           `json:"parsed"`
	Failure    *Failure         `json:"failure,omitempty"`
}

// resource is one kind of thing at one address.
type resource[Parsed any] struct {
	kind    string
	to      target
	policy  replay.Policy
	version string
	admit   admission
	// parse may replace the body, and clear the validators if they say nothing of what it made.
	parse func(context.Context, *download) (Parsed, error)
}

// These are parts of the requests under which the store keeps a resource.
const (
	pageKind      = "page"
	bodyPrefix    = "body of "
	privateSuffix = " (private)"
)

// Forget drops the records of some pages, unless this run has used them.
func (c *Crawler) Forget(pages map[schemas.DocumentID]bool) {
	if len(pages) == 0 {
		return
	}
	c.Store.DropUnused(func(request string) bool {
		address, isPage := strings.CutPrefix(strings.TrimPrefix(request, bodyPrefix), pageKind+" ")
		return isPage && pages[PageID(strings.TrimSuffix(address, privateSuffix))]
	})
}

func (r resource[Parsed]) key() string {
	key := r.kind + " " + name(r.to.URL)
	if r.to.allowPrivate {
		key += privateSuffix
	}
	return key
}

func (r resource[Parsed]) bodyKey() string {
	return bodyPrefix + r.key()
}

// load returns the record of a resource, asking for it if need be.
func (r resource[Parsed]) load(ctx context.Context, c *Crawler) (record[Parsed], error) {
	// Whoever comes second finds the reply made.
	turn := c.turns.get(r.key())
	turn.Lock()
	defer turn.Unlock()

	kept, err := replay.Ask(c.Store, r.key(), r.policyFor(c.Store), func(known *record[Parsed]) (record[Parsed], error) {
		var last record[Parsed]
		if known != nil {
			if _, err := c.Store.Get(r.bodyKey()); err == nil {
				last = *known
			}
		}
		next, err := r.refresh(ctx, c, last)
		if failure := AsFailure(err); failure != nil {
			next, err = last, nil
			next.Failure = failure.at(fetch.Redact(r.to.String()))
		}
		return next, err
	})
	if err == nil && kept.Failure != nil {
		err = kept.Failure
	}
	return kept, err
}

func (r resource[Parsed]) policyFor(store *replay.Store) replay.Policy {
	if r.policy == replay.Fresh && r.version == "" {
		return replay.Fresh
	}
	switch known := replay.Known[record[json.RawMessage]](store, r.key()); {
	case known == nil, known.Failure != nil && (!known.Failure.Lasting || r.policy == replay.Fresh):
		return replay.Fresh
	case r.version != "" && r.version != known.Version:
		return replay.Fresh
	}
	return replay.Cached
}

// refresh asks the server. The last record stands unless what was parsed has changed, so that a page which only stamps
// itself with the time makes no new release.
func (r resource[Parsed]) refresh(ctx context.Context, c *Crawler, last record[Parsed]) (record[Parsed], error) {
	last.Failure, last.Version = nil, r.version
	got, err := c.download(ctx, r.to, r.admit, last.Validators, last.URL)
	if err != nil || got.NotModified {
		return last, err
	}
	next := record[Parsed]{URL: name(got.from.URL), Version: r.version}
	if next.URL == last.URL && replay.Hash(got.body) == last.SHA256 {
		return last, nil
	}
	if next.Parsed, err = r.parse(ctx, &got); err != nil {
		return last, err
	}
	if next.URL == last.URL && sameJSON(next.Parsed, last.Parsed) {
		return last, nil
	}
	next.Validators = got.Validators
	next.SHA256, err = c.Store.Put(r.bodyKey(), got.body)
	return next, err
}

func sameJSON(a, b any) bool {
	first, firstErr := json.Marshal(a)
	second, secondErr := json.Marshal(b)
	return firstErr == nil && secondErr == nil && bytes.Equal(first, second)
}
