package collect

import (
	"cmp"
	"context"
	"strings"
	"time"

	"github.com/placegate/placegate/schemas"
	"github.com/placegate/placegate/stages/internal/authority"
	"github.com/placegate/placegate/stages/internal/crawl"
	"github.com/placegate/placegate/stages/internal/fetch"
	"github.com/placegate/placegate/stages/internal/replay"
)

const (
	// hitsPerDomain keeps one site from filling a search.
	hitsPerDomain = 3
	// settling is how old a sitemap's date must be to vouch for a page. It may give only the day, in any time zone, and a
	// page can change twice in one.
	settling = 48 * time.Hour
)

// request returns the request for an address that the source gives. Only the source's own host gets its privileges.
func (h *harvest) request(address string, policy replay.Policy) crawl.Request {
	request := crawl.Request{URL: address, Policy: policy, Render: h.source.Render && !crawl.IsPDF(address)}
	request.AllowPrivate = h.source.AllowPrivate && (h.source.Search != "" || crawl.SameHost(address, h.source.address()))
	own, ownErr := fetch.ParseURL(h.source.address())
	if other, err := fetch.ParseURL(address); err == nil && ownErr == nil {
		request.URL = fetch.WithCredentials(other, own).String()
	}
	return request
}

func (h *harvest) gatherFeed(ctx context.Context) error {
	items, err := h.crawler.Feed(ctx, h.request(h.source.Feed, replay.Fresh))
	if err != nil {
		return h.note("", "", err)
	}
	for _, item := range items {
		if item.URL != "" && !h.source.wants(item.URL) {
			continue
		}
		id, page := crawl.ID(string(crawl.PageID(h.source.Feed)), item.Key), item.Page()
		if err := h.gatherItem(ctx, id, item); err != nil {
			return err
		}
		// An article is read again when its item changes.
		for _, address := range append([]string{item.URL}, item.PDFs...) {
			request := h.request(address, replay.Cached)
			request.Version = replay.Hash(page)[:16] + " " + item.Modified.Format(time.RFC3339)
			h.addLead(&lead{request: request, parent: id, published: item.Published})
		}
	}
	h.limitLeads("pages")
	return nil
}

func (h *harvest) gatherItem(ctx context.Context, id schemas.DocumentID, item crawl.Item) error {
	page := item.Page()
	hash := replay.Hash(page)
	if h.carry(id, hash) {
		return nil
	}
	text, err := h.reader.Read(ctx, htmlInput(string(page), fetch.Redact(cmp.Or(item.URL, h.source.Feed))))
	if err != nil {
		return h.note(string(id), fetch.Redact(item.URL), err)
	}
	text.Title, text.Author, text.Language = item.Title, item.Author, item.Language
	text.Published, text.Modified = item.Published, item.Modified
	document := crawl.NewDocument(id, schemas.DocumentFeedItem, hash, text)
	if document.URL = fetch.Redact(item.URL); item.URL == "" {
		document.Locator = item.Key
	}
	return h.keep(document, page)
}

func (h *harvest) gatherSite(ctx context.Context) error {
	survey, err := h.crawler.Survey(ctx, h.request(h.source.Site, replay.Fresh))
	for _, failure := range survey.Failures {
		h.complain("", "", failure)
	}
	for _, link := range survey.Links {
		request := h.request(link.URL, replay.Fresh)
		if !link.Modified.IsZero() && h.env.AsOf.Sub(link.Modified) >= settling {
			request.Version = link.Modified.Format(time.RFC3339)
		}
		if h.source.wants(link.URL) {
			h.addLead(&lead{request: request})
		}
	}
	h.limitLeads("pages")
	return h.note("", "", err)
}

func (h *harvest) gatherSearch(ctx context.Context) error {
	hits, err := h.engine.Search(ctx, h.source.Search, replay.Fresh)
	var candidates []authority.Candidate
	for rank, hit := range hits {
		if h.source.wants(hit.URL) {
			candidates = append(candidates, authority.Candidate{URL: hit.URL, Relevance: 1 / float64(rank+1), Rating: h.rater.Score(hit.URL)})
		}
	}
	perDomain := hitsPerDomain
	if strings.Contains(h.source.Search, "site:") {
		perDomain = 0
	}
	for _, kept := range authority.Keep(candidates, h.source.Authority, h.source.limit(), perDomain) {
		h.addLead(&lead{request: h.request(kept.URL, replay.Cached)})
	}
	return h.note("", "", err)
}
