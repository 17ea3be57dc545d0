// Package markdown puts other people's text in Markdown, so that it stays text.
package markdown

import (
	"net/url"
	"regexp"
	"strings"
	"unicode"
)

var (
	markup    = regexp.MustCompile("[\\\\`*_\\[\\]<>|~#]|&#?\\w+;|^[-+]")
	listStart = regexp.MustCompile(`^(\d+)([.)] )`)

	addressEscaper = strings.NewReplacer("(", "%28", ")", "%29", " ", "%20", "<", "%3C", ">", "%3E", `\`, "%5C")
)

// Literal writes a text on one line, with no control characters, so that Markdown shows it as it is.
func Literal(text string) string {
	words := strings.FieldsFunc(text, func(char rune) bool { return unicode.IsSpace(char) || unicode.IsControl(char) })
	return listStart.ReplaceAllString(markup.ReplaceAllString(strings.Join(words, " "), `\$0`), `$1\$2`)
}

// Link returns a text that leads to an address, or only the text unless that is http or https.
func Link(text, address string) string {
	parsed, err := url.Parse(address)
	if err != nil || parsed.Scheme != "http" && parsed.Scheme != "https" {
		return Literal(text)
	}
	return "[" + Literal(text) + "](" + addressEscaper.Replace(parsed.String()) + ")"
}
