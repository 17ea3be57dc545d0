package webpage

import (
	"html/template"
	"slices"
	"strings"
	"unicode/utf8"
)

// literal is unexported so that other packages can pass only a constant.
type literal string

const slot = "{}"

// Markup builds HTML in which only constants are markup. It serves where html/template would be too slow: on the pages
// that are made by the hundred thousand.
type Markup struct {
	text []byte
}

// Add appends a pattern, with each {} replaced by the next of the texts, escaped. A {} may stand between tags, or in a quoted
// attribute that is no script or style. An address from outside must have passed [SafeURL].
func (m *Markup) Add(pattern literal, texts ...string) {
	rest := string(pattern)
	for _, text := range texts {
		before, after, found := strings.Cut(rest, slot)
		if !found {
			panic("webpage: more texts than slots in " + pattern)
		}
		m.text, rest = appendEscaped(append(m.text, before...), text), after
	}
	m.text = append(m.text, rest...)
}

// AddHTML appends what is markup already.
func (m *Markup) AddHTML(html template.HTML) {
	m.text = append(m.text, html...)
}

// Reset empties it, and keeps its memory.
func (m *Markup) Reset() {
	m.text = m.text[:0]
}

// Grow makes room for some more bytes.
func (m *Markup) Grow(bytes int) {
	m.text = slices.Grow(m.text, bytes)
}

// HTML returns a copy of what was built.
func (m *Markup) HTML() template.HTML {
	return template.HTML(m.text)
}

// Bytes returns what was built.
func (m *Markup) Bytes() []byte {
	return m.text
}

// isPlain marks the bytes that stand for themselves, of which most texts are made.
var isPlain = func() (plain [256]bool) {
	for char := ' '; char < utf8.RuneSelf; char++ {
		plain[char] = !strings.ContainsRune(`&<>"'`, char)
	}
	return plain
}()

// appendEscaped also replaces what HTML may not hold: control characters, and bytes that are no UTF-8.
func appendEscaped(out []byte, text string) []byte {
	plain := 0
	for plain < len(text) && isPlain[text[plain]] {
		plain++
	}
	out = append(out, text[:plain]...)
	for _, char := range text[plain:] {
		switch {
		case char == '&':
			out = append(out, "&amp;"...)
		case char == '<':
			out = append(out, "&lt;"...)
		case char == '>':
			out = append(out, "&gt;"...)
		case char == '"':
			out = append(out, "&#34;"...)
		case char == '\'':
			out = append(out, "&#39;"...)
		case char < ' ':
			out = append(out, ' ')
		default:
			out = utf8.AppendRune(out, char)
		}
	}
	return out
}
