package htmltext

import (
	"cmp"
	"net/url"
	"strings"
	"time"

	"golang.org/x/net/html"
	"golang.org/x/net/html/atom"
	"golang.org/x/text/language"
)

// head is what a page says about itself.
type head struct {
	// meta holds the first content of each meta element, by its name in lower case.
	meta map[string]string
	// work is the schema.org item of the article or page, if any.
	work             item
	title, canonical string
	// isNews marks an article that is surely not a business's page. Site builders call those articles too.
	isArticle, isNews bool
}

func readHead(root *html.Node, items []item) head {
	said := head{meta: map[string]string{}}
	for node := range elements(root, atom.Meta, atom.Link, atom.Title) {
		switch {
		case node.DataAtom == atom.Meta:
			name := strings.ToLower(cmp.Or(attribute(node, "property"), attribute(node, "name"), attribute(node, "http-equiv")))
			said.meta[name] = cmp.Or(said.meta[name], attribute(node, "content"))
		case node.DataAtom == atom.Title && node.Namespace == "":
			said.title = cmp.Or(said.title, oneLine(rawText(node)))
		case strings.EqualFold(attribute(node, "rel"), "canonical"):
			said.canonical = cmp.Or(said.canonical, attribute(node, "href"))
		}
	}
	for _, candidate := range items {
		if candidate.isA("Article", "BlogPosting", "Report") {
			said.work, said.isArticle, said.isNews = candidate, true, candidate.isA("NewsArticle", "BlogPosting")
			break
		}
		if said.work == nil && candidate.isA("Page") {
			said.work = candidate
		}
	}
	said.isNews = said.isNews || said.meta["article:published_time"] != ""
	said.isArticle = said.isArticle || said.isNews || said.meta["og:type"] == "article"
	return said
}

// describe fills in a page's title, author, language, address and dates.
func (h head) describe(page *Page, root *html.Node, base *url.URL) {
	heading := ""
	if node := first(root, atom.H1); node != nil {
		heading = oneLine(render(node))
	}
	title := h.title
	if heading != "" && strings.HasPrefix(title, heading) {
		title = heading // without the site's name
	}
	page.Title = oneLine(cmp.Or(h.work.text("headline"), h.meta["og:title"], title, heading))
	page.Author = oneLine(cmp.Or(h.work.text("author"), h.meta["author"], h.meta["dc.creator"]))
	page.CanonicalURL = webAddress(base, cmp.Or(h.canonical, h.meta["og:url"]))
	document := first(root, atom.Html)
	page.Language = Language(cmp.Or(
		attribute(document, "lang"), attribute(document, "xml:lang"), h.meta["content-language"], h.work.text("inLanguage"), h.meta["og:locale"],
	))
	page.Published = firstDate(h.work.text("datePublished"), h.meta["article:published_time"], h.meta["dcterms.issued"],
		h.meta["dc.date.issued"], h.meta["dc.date"], h.meta["date"], h.meta["pubdate"], h.meta["publish-date"], bylineDate(root))
	page.Modified = firstDate(h.work.text("dateModified"), h.meta["article:modified_time"], h.meta["og:updated_time"],
		h.meta["dcterms.modified"], h.meta["last-modified"])
}

// bylineDate returns the date at the top of a page's one article. Any other time element may be that of an event.
func bylineDate(root *html.Node) string {
	article := first(root, atom.Article)
	if article == nil || first(article, atom.H1) == nil {
		return ""
	}
	node := first(article, atom.Time)
	if node == nil {
		return ""
	}
	const maxByline = 100
	if hasAttribute(node, "pubdate") || len(render(node.Parent)) <= maxByline || node.Parent.DataAtom != atom.P {
		return attribute(node, "datetime")
	}
	return ""
}

// Language returns the language of a tag such as "ar-AE", or "" if it names none.
func Language(tag string) string {
	parsed, err := language.Parse(strings.TrimSpace(tag))
	base, confidence := parsed.Base()
	if err != nil || confidence != language.Exact {
		return ""
	}
	return base.String()
}

var dateLayouts = []string{
	time.RFC3339, "2006-01-02T15:04:05Z0700", "2006-01-02T15:04Z07:00", "2006-01-02T15:04:05", "2006-01-02T15:04",
	"2006-01-02 15:04:05Z07:00", "2006-01-02 15:04:05 -0700", time.DateTime, "2006-01-02 15:04", time.DateOnly, "2006/01/02", "20060102",
	time.RFC1123Z, "Mon, 02 Jan 2006 15:04:05 GMT", "2 January 2006", "January 2, 2006", "Jan 2, 2006", "2 Jan 2006",
}

// Date reads a date in one of the unambiguous ways that pages write them, or returns zero. With no zone it is in UTC.
func Date(text string) time.Time {
	// Earlier dates are placeholders.
	const firstYear = 1980
	for _, layout := range dateLayouts {
		if date, err := time.Parse(layout, strings.TrimSpace(text)); err == nil && date.Year() >= firstYear {
			return date.UTC()
		}
	}
	return time.Time{}
}

func firstDate(texts ...string) time.Time {
	for _, text := range texts {
		if date := Date(text); !date.IsZero() {
			return date
		}
	}
	return time.Time{}
}
