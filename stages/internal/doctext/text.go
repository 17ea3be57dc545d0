package doctext

import (
	"cmp"
	"net/url"
	"regexp"
	"strings"

	"github.com/yuin/goldmark"
	"github.com/yuin/goldmark/extension"
	"github.com/yuin/goldmark/renderer/html"
	"go.yaml.in/yaml/v3"

	"github.com/placegate/placegate/stages/internal/htmltext"
)

func readText(input Input, mediaType string) (Content, error) {
	text, err := decode(input, mediaType)
	switch {
	case err != nil:
		return Content{}, err
	case mediaType == typeHTML:
		return readHTML(text, input.URL)
	case mediaType == typeMarkdown && isOrdinaryMarkdown(text):
		return readMarkdown(text, input.URL)
	}
	links := webAddresses(writtenAddress.FindAllString(text, maxLinks))
	return Content{Text: strings.TrimSpace(strings.ReplaceAll(text, "\f", "\n")), Links: links, AllLinks: links}, nil
}

func readHTML(source, address string) (Content, error) {
	page, err := htmltext.Read(source, address)
	content := Content{
		Title: page.Title, Author: page.Author, Language: page.Language, CanonicalURL: page.CanonicalURL, Text: page.Text,
		Published: page.Published, Modified: page.Modified, Markup: page.Markup, NeedsScript: page.NeedsScript,
	}
	for _, link := range page.Links {
		content.Links = append(content.Links, link.URL)
	}
	for _, link := range page.AllLinks {
		content.AllLinks = append(content.AllLinks, link.URL)
		if link.Text != "" {
			if content.LinkText == nil {
				content.LinkText = map[string]string{}
			}
			content.LinkText[link.URL] = link.Text
		}
	}
	return content, err
}

// isOrdinaryMarkdown reports a text that is quick to parse. The time grows with the square of a paragraph's length, so any
// other is read as plain text.
func isOrdinaryMarkdown(text string) bool {
	const maxBytes, maxParagraphBytes = 1 << 20, 16 << 10
	for paragraph := range strings.SplitSeq(text, "\n\n") {
		if len(paragraph) > maxParagraphBytes {
			return false
		}
	}
	return len(text) <= maxBytes
}

func readMarkdown(text, address string) (Content, error) {
	var front struct{ Title, Author, Date, Lang string }
	if rest, ok := strings.CutPrefix(text, "---\n"); ok {
		if header, body, ok := strings.Cut(rest, "\n---\n"); ok && yaml.Unmarshal([]byte(header), &front) == nil {
			text = body
		}
	}
	var page strings.Builder
	converter := goldmark.New(
		goldmark.WithExtensions(extension.Table, extension.Linkify), goldmark.WithRendererOptions(html.WithHardWraps(), html.WithUnsafe()),
	)
	if err := converter.Convert([]byte(text), &page); err != nil {
		return Content{}, err
	}
	content, err := readHTML(page.String(), address)
	if err != nil {
		return Content{}, err
	}
	// Markdown has no furniture to take away.
	content.Text, err = htmltext.Visible(page.String())
	content.Links, content.NeedsScript = content.AllLinks, false
	content.Title, content.Author = cmp.Or(front.Title, content.Title), front.Author
	content.Published, content.Language = htmltext.Date(front.Date), htmltext.Language(front.Lang)
	return content, err
}

// Whole returns all the text of a plain text or a web page, its menus and footers too, or "" for any other document.
func Whole(input Input) string {
	mediaType := mediaTypeOf(input)
	if mediaType == typePDF || isImage(mediaType) {
		return ""
	}
	text, err := decode(input, mediaType)
	if err == nil && mediaType == typeHTML {
		text, _ = htmltext.Visible(text) // A page beyond the limits has none.
	}
	return text
}

const maxLinks = 10_000

var writtenAddress = regexp.MustCompile(`https?://[^\s<>"]*[^\s<>".,;:!?)\]'،]`)

// webAddresses returns each of the http and https addresses in a list once.
func webAddresses(addresses []string) []string {
	var kept []string
	seen := map[string]bool{}
	for _, text := range addresses {
		address, err := url.Parse(text)
		if err == nil && address.Host != "" && (address.Scheme == "http" || address.Scheme == "https") && !seen[text] {
			kept, seen[text] = append(kept, text), true
		}
	}
	return kept[:min(len(kept), maxLinks)]
}
