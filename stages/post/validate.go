package post

import (
	"net/url"
	"unicode"
	"unicode/utf8"

	"github.com/clipperhouse/uax29/v2/words"
	"github.com/yuin/goldmark/ast"
	goldhtml "github.com/yuin/goldmark/renderer/html"

	"github.com/placegate/placegate/schemas"
)

// The bounds of a post, each inclusive. Lengths are in characters.
const (
	maxTitle = 109
	maxSlug  = 59
	minTags  = 3
	maxTags  = 10
	minWords = 101
	// maxStoredSlug is the width of WordPress's column, which holds a slug percent-encoded.
	maxStoredSlug = 200
)

// Validate returns the faults of a post's title, slug, tags and body.
func Validate(post schemas.ArticlePost) []Fault {
	return validate(post, parse(post.Markdown))
}

func validate(post schemas.ArticlePost, body document) []Fault {
	var faults []Fault
	if length := utf8.RuneCountInString(post.Title); length == 0 {
		faults = append(faults, faultf(fieldTitle, "there is no title; start the article with one, as in `# Ferry returns`"))
	} else if length > maxTitle {
		faults = append(faults, faultf(fieldTitle, "the title has %d characters, and must have under %d", length, maxTitle+1))
	}
	switch length := utf8.RuneCountInString(post.Slug); {
	case length == 0 && post.Title != "":
		faults = append(faults, faultf(fieldSlug, "the title gives no slug; set `slug:` in the front matter"))
	case length > maxSlug:
		faults = append(faults, faultf(fieldSlug, "the slug has %d characters, and must have under %d", length, maxSlug+1))
	case len(url.PathEscape(post.Slug)) > maxStoredSlug:
		faults = append(faults, faultf(fieldSlug, "WordPress would cut the slug; shorten it, as in %q", slugOf(post.Slug)))
	case slugOf(post.Slug) != post.Slug:
		faults = append(faults, faultf(fieldSlug, "a slug has only small letters, digits and hyphens, as in %q", slugOf(post.Slug)))
	}
	if count := len(post.Tags); count < minTags || count > maxTags {
		faults = append(faults, faultf(fieldTags,
			"a post needs %d to %d tags, and this has %d; set `tags: [one, two, three]` in the front matter", minTags, maxTags, count))
	}
	if count := countWords(body.plainText(body.root)); count < minWords {
		faults = append(faults, faultf(fieldBody, "the article has %d words, and must have over %d", count, minWords-1))
	}
	return append(faults, body.markupFaults()...)
}

// countWords counts each ideograph as a word, as word processors do, and words that a hyphen joins as one.
func countWords(text string) int {
	count, isJoined, wasWord := 0, false, false
	for tokens := words.FromString(text); tokens.Next(); {
		first, _ := utf8.DecodeRuneInString(tokens.Value())
		isWord := unicode.IsLetter(first) || unicode.IsNumber(first)
		if isWord && !isJoined {
			count++
		}
		isJoined, wasWord = wasWord && tokens.Value() == "-", isWord
	}
	return count
}

// markupFaults names the first piece of raw HTML, and each link that a browser would run or that opens a local file.
func (d document) markupFaults() []Fault {
	var faults []Fault
	namedHTML := false
	for _, node := range descendants(d.root) {
		if markup, _ := d.rawHTML(node); markup != "" && !htmlBreak.MatchString(markup) && !namedHTML {
			namedHTML = true
			faults = append(faults, faultf(fieldBody, "raw HTML such as %.40q is not sent; use Markdown, or write \\< for a plain <", markup))
		}
		var address []byte
		switch link := node.(type) {
		case *ast.Link:
			address = []byte(unescape(link.Destination))
		case *ast.AutoLink:
			address = link.URL(d.source)
		}
		if goldhtml.IsDangerousURL(address) {
			faults = append(faults, faultf(fieldBody, "the link %.40q leads to no page; give a web address", address))
		}
	}
	return faults
}
