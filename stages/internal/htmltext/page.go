// Package htmltext reads what a web page shows and what it says about itself.
package htmltext

import (
	"errors"
	"fmt"
	"net/url"
	"slices"
	"strings"
	"time"

	"golang.org/x/net/html"
	"golang.org/x/net/html/atom"
)

// The parser itself refuses elements nested over 512 deep.
const (
	maxTags = 500_000
	// maxReopened bounds the copies that the parser makes of formatting tags that were left open, one for each later block.
	maxReopened   = 2_000_000
	maxAttributes = 1000
)

// ErrTooComplex reports a page beyond the limits.
var ErrTooComplex = errors.New("the page is too complex")

// Page is what a web page holds.
type Page struct {
	Title, Author, Language, CanonicalURL string
	// Text is the main text. A blank line parts paragraphs, and a tab the cells of a row.
	Text                string
	Published, Modified time.Time
	// Markup holds a JSON-LD object for each schema.org item.
	Markup []string
	// Links are those of the main text, and AllLinks those of the whole page.
	Links, AllLinks []Link
	NeedsScript     bool
}

// Read reads a page in UTF-8. Its address may be empty.
func Read(source, address string) (Page, error) {
	root, err := parse(source)
	if err != nil {
		return Page{}, err
	}
	base := baseOf(root, address)
	items := append(linkedData(root), microdata(root, base)...)
	page := Page{Markup: encode(items), AllLinks: links(root, base)}
	said := readHead(root, items)
	awaitsScript := awaitsScript(root)

	removeHidden(root)
	said.describe(&page, root, base)
	page.NeedsScript = awaitsScript(render(root))
	page.Text, page.Links = mainText(root, base, said)
	return page, nil
}

// Visible returns all that a reader of a page could copy.
func Visible(source string) (string, error) {
	root, err := parse(source)
	if err != nil {
		return "", err
	}
	removeHidden(root)
	return render(root), nil
}

func parse(source string) (*html.Node, error) {
	if err := checkSize(source); err != nil {
		return nil, err
	}
	root, err := html.Parse(strings.NewReader(source))
	if err != nil {
		return nil, fmt.Errorf("%w: its elements are nested over 512 deep", ErrTooComplex)
	}
	return root, nil
}

var formattingTags = []atom.Atom{
	atom.B, atom.Big, atom.Code, atom.Em, atom.Font, atom.I, atom.S, atom.Small, atom.Strike, atom.Strong, atom.Tt, atom.U,
}

// checkSize refuses a page whose tree would be huge, before it is built.
func checkSize(source string) error {
	tokens := html.NewTokenizer(strings.NewReader(source))
	open := map[atom.Atom]int{}
	tags, allOpen, reopened := 0, 0, 0
	for kind := tokens.Next(); kind != html.ErrorToken; kind = tokens.Next() {
		name, more := tokens.TagName()
		tag, attributes := atom.Lookup(name), 0
		for ; more; attributes++ {
			_, _, more = tokens.TagAttr()
		}
		switch {
		case kind == html.TextToken:
			continue
		case kind == html.EndTagToken && open[tag] > 0:
			open[tag]--
			allOpen--
		case kind != html.EndTagToken && attributes > 0 && slices.Contains(formattingTags, tag):
			// The parser keeps only three that are alike, so those without attributes cost nothing.
			open[tag]++
			allOpen++
		}
		if kind != html.EndTagToken {
			tags++
		}
		reopened += allOpen
		switch {
		case tags > maxTags:
			return fmt.Errorf("%w: it has over %d elements", ErrTooComplex, maxTags)
		case attributes > maxAttributes:
			return fmt.Errorf("%w: an element has over %d attributes", ErrTooComplex, maxAttributes)
		case reopened > maxReopened:
			return fmt.Errorf("%w: it leaves %d formatting tags open", ErrTooComplex, allOpen)
		}
	}
	return nil
}

// baseOf returns what a page's relative links start from.
func baseOf(root *html.Node, address string) *url.URL {
	base, err := url.Parse(address)
	if err != nil {
		base = &url.URL{}
	}
	for node := range elements(root, atom.Base) {
		if given, err := base.Parse(attribute(node, "href")); err == nil && given.Host != "" {
			return given
		}
	}
	return base
}
