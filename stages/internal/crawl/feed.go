package crawl

import (
	"bytes"
	"cmp"
	"context"
	"fmt"
	"html"
	"strings"
	"time"

	"github.com/mmcdole/gofeed"
)

// Item is an entry of a feed.
type Item struct {
	// Key tells it from the feed's other items: its id, or failing that its link or its title.
	Key      string `json:"key"`
	URL      string `json:"url,omitempty"`
	Title    string `json:"title,omitempty"`
	Author   string `json:"author,omitempty"`
	Language string `json:"language,omitempty"`
	// HTML is its content, or else its summary.
	HTML      string    `json:"html,omitempty"`
	Published time.Time `json:"published,omitzero"`
	Modified  time.Time `json:"modified,omitzero"`
	// PDFs are its enclosures of that type.
	PDFs []string `json:"pdfs,omitempty"`
}

// Page returns the item as a web page of its own.
func (i Item) Page() []byte {
	const layout = "<!doctype html>\n<meta charset=\"utf-8\">\n<title>%[1]s</title>\n<article>\n<h1>%[1]s</h1>\n%[2]s\n</article>\n"
	return fmt.Appendf(nil, layout, html.EscapeString(i.Title), i.HTML)
}

// Feed returns the items of an RSS, Atom or JSON feed, in its own order.
func (c *Crawler) Feed(ctx context.Context, request Request) ([]Item, error) {
	to, err := newTarget(request)
	if err != nil {
		return nil, err
	}
	kept, err := resource[[]Item]{kind: "feed", to: to, policy: request.Policy, admit: c.obeyRobots, parse: parseFeed}.load(ctx, c)
	if err != nil {
		return nil, err
	}
	return kept.Parsed, nil
}

func parseFeed(_ context.Context, got *download) ([]Item, error) {
	text := asUTF8(got)
	var feed *gofeed.Feed
	err := checkNesting(text)
	if err == nil {
		feed, err = gofeed.NewParser().Parse(bytes.NewReader(text))
	}
	if err != nil {
		return nil, &Failure{Reason: ReasonBadFeed, Detail: fmt.Sprintf("this is no RSS or Atom feed: %.200v", err)}
	}
	var items []Item
	for _, entry := range feed.Items {
		item := Item{
			URL:       resolve(got.from.URL, entry.Link),
			Title:     html.UnescapeString(entry.Title),
			Language:  strings.ToLower(feed.Language),
			HTML:      cmp.Or(entry.Content, entry.Description),
			Published: recordable(entry.PublishedParsed),
			Modified:  recordable(entry.UpdatedParsed),
		}
		item.Language, _, _ = strings.Cut(item.Language, "-")
		if item.URL == "" && Host(entry.GUID) != "" {
			item.URL = resolve(got.from.URL, entry.GUID)
		}
		if len(entry.Authors) > 0 {
			item.Author = cmp.Or(entry.Authors[0].Name, entry.Authors[0].Email)
		}
		for _, enclosure := range entry.Enclosures {
			if address := resolve(got.from.URL, enclosure.URL); address != "" && (enclosure.Type == "application/pdf" || IsPDF(address)) {
				item.PDFs = append(item.PDFs, address)
			}
		}
		if item.Key = cmp.Or(entry.GUID, item.URL, item.Title, item.HTML); item.Key != "" {
			items = append(items, item)
		}
	}
	return items, nil
}
