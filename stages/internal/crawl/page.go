package crawl

import (
	"context"
	"strings"
	"time"

	"github.com/placegate/placegate/schemas"
	"github.com/placegate/placegate/stages/internal/authority"
	"github.com/placegate/placegate/stages/internal/doctext"
	"github.com/placegate/placegate/stages/internal/fetch"
)

// Page is a document from the web.
type Page struct {
	// Document lacks its source, its licence and the dates of its releases.
	Document schemas.Document
	// Links are all of the page's links, those of its menus too.
	Links []Link
}

// Link is an address that a page or a sitemap gives.
type Link struct {
	URL string `json:"url"`
	// Text is the words of a page's link.
	Text string `json:"text,omitempty"`
	// Modified is when a sitemap says that it last changed.
	Modified time.Time `json:"modified,omitzero"`
}

// Page returns the document at an address, with its text, its tier and its links. Its bytes are in the store.
func (c *Crawler) Page(ctx context.Context, request Request) (Page, error) {
	wanted, err := c.pageAt(request)
	if err != nil {
		return Page{}, err
	}
	kept, err := wanted.load(ctx, c)
	if err != nil {
		return Page{}, err
	}
	page := Page{Document: NewDocument(PageID(request.URL), schemas.DocumentPage, kept.SHA256, kept.Parsed)}
	page.Document.URL = fetch.Redact(kept.URL)
	Rate(&page.Document, c.Rater.Score(page.Document.URL))
	for _, link := range kept.Parsed.AllLinks {
		page.Links = append(page.Links, Link{URL: link, Text: kept.Parsed.LinkText[link]})
	}
	return page, nil
}

// Bytes returns the recorded bytes of the document that a request gave, even before the store is closed.
func (c *Crawler) Bytes(request Request) ([]byte, error) {
	wanted, err := c.pageAt(request)
	if err != nil {
		return nil, err
	}
	return c.Store.Get(wanted.bodyKey())
}

func (c *Crawler) pageAt(request Request) (resource[doctext.Content], error) {
	to, err := newTarget(request)
	page := resource[doctext.Content]{kind: pageKind, to: to, policy: request.Policy, version: request.Version, admit: c.obeyRobots}
	if request.Render {
		page.kind = "rendered page"
	}
	page.parse = func(ctx context.Context, got *download) (doctext.Content, error) {
		return c.read(ctx, got, request.Render)
	}
	return page, err
}

func (c *Crawler) read(ctx context.Context, got *download, render bool) (doctext.Content, error) {
	input := doctext.Input{Bytes: got.body, MediaType: got.ContentType, URL: fetch.Redact(got.from.String())}
	content, err := c.Reader.Read(ctx, input)
	if err != nil || !content.NeedsScript && (!render || !strings.Contains(content.MediaType, "html")) {
		return content, err
	}
	if c.Settings.Chromium == "" {
		if !render && len(content.Markup) > 0 {
			return content, nil
		}
		return content, &Failure{Reason: ReasonNeedsScript, Detail: "the page needs JavaScript; name a browser in crawl.chromium"}
	}
	if got.body, err = c.render(ctx, *got); err != nil {
		return content, err
	}
	// The validators are those of the empty shell, which stays the same while its data changes.
	got.Validators = fetch.Validators{}
	input.Bytes, input.MediaType = got.body, "text/html; charset=utf-8"
	return c.Reader.Read(ctx, input)
}

// NewDocument returns the row for some content, whose bytes have a hash.
func NewDocument(id schemas.DocumentID, kind schemas.DocumentKind, hash string, content doctext.Content) schemas.Document {
	return schemas.Document{
		ID:          id,
		Kind:        kind,
		Title:       content.Title,
		Author:      content.Author,
		Language:    content.Language,
		MediaType:   content.MediaType,
		SHA256:      hash,
		Text:        content.Text,
		Recognised:  content.Recognised,
		Markup:      content.Markup,
		Links:       content.Links,
		PublishedAt: stamp(content.Published),
		ModifiedAt:  stamp(content.Modified),
	}
}

// Rate gives a document the tier, the family and the channel of a rating.
func Rate(document *schemas.Document, rating authority.Rating) {
	document.Tier, document.TierReason = rating.Tier, rating.Reason
	document.Family, document.Channel = rating.Family, authority.Channel(rating.Tier)
}

func stamp(moment time.Time) string {
	if moment.IsZero() {
		return ""
	}
	return moment.UTC().Format(time.RFC3339)
}
