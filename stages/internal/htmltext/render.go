package htmltext

import (
	"math"
	"strings"
	"unicode"

	"golang.org/x/net/html"
	"golang.org/x/net/html/atom"
)

// gap is what parts two pieces of text. Where several meet, the widest stands.
type gap int

const (
	noGap gap = iota
	wordGap
	cellGap
	lineGap
	paragraphGap
)

var gapText = [...]string{noGap: "", wordGap: " ", cellGap: "\t", lineGap: "\n", paragraphGap: "\n\n"}

// gapAround returns what sets an element off from its neighbours.
func gapAround(node *html.Node) gap {
	switch node.DataAtom {
	case atom.P, atom.H1, atom.H2, atom.H3, atom.H4, atom.H5, atom.H6, atom.Ul, atom.Ol, atom.Dl, atom.Table, atom.Blockquote, atom.Pre,
		atom.Article, atom.Section, atom.Main, atom.Header, atom.Footer, atom.Aside, atom.Nav, atom.Figure, atom.Address, atom.Hr,
		atom.Form, atom.Fieldset, atom.Details:
		return paragraphGap
	case atom.Div, atom.Li, atom.Tr, atom.Br, atom.Caption, atom.Figcaption, atom.Summary, atom.Legend, atom.Center, atom.Option:
		return lineGap
	case atom.Td, atom.Th, atom.Dt, atom.Dd:
		return cellGap
	case atom.Button, atom.Label, atom.Img, atom.Input:
		return wordGap
	}
	return noGap
}

type writer struct {
	text strings.Builder
	// limit is the length in bytes at which it stops.
	limit   int
	pending gap
	last    rune
	// abutting marks the seam of two inline elements, which a style sheet may have set apart.
	abutting bool
}

// render returns the text below a node, laid out roughly as a browser does.
func render(node *html.Node) string {
	return renderUpTo(node, math.MaxInt)
}

func renderUpTo(node *html.Node, limit int) string {
	w := writer{limit: limit}
	w.node(node, false)
	return w.text.String()
}

func (w *writer) node(node *html.Node, keepsLines bool) {
	if node.Type == html.TextNode {
		w.words(node.Data, keepsLines)
		return
	}
	if isNeverShown(node) || w.text.Len() >= w.limit {
		return
	}
	around := gapAround(node)
	switch {
	case node.DataAtom == atom.Br && w.pending >= lineGap:
		w.pending = paragraphGap
	case node.DataAtom == atom.Dt:
		w.pending = max(w.pending, lineGap)
	case node.Type == html.ElementNode && node.PrevSibling != nil && node.PrevSibling.Type == html.ElementNode:
		w.abutting = true
	}
	w.pending = max(w.pending, around)
	for child := range node.ChildNodes() {
		w.node(child, keepsLines || node.DataAtom == atom.Pre)
	}
	w.pending = max(w.pending, around)
}

func (w *writer) words(text string, keepsLines bool) {
	const softHyphen, zeroWidthSpace = '\u00ad', '\u200b'
	for _, char := range text {
		switch {
		case w.text.Len() >= w.limit:
			return
		case char == '\n' && keepsLines && w.pending >= lineGap:
			w.pending = paragraphGap
		case char == '\n' && keepsLines:
			w.pending = lineGap
		case unicode.IsSpace(char):
			w.pending = max(w.pending, wordGap)
		case char == softHyphen || char == zeroWidthSpace || unicode.IsControl(char):
		default:
			if w.abutting && startsWord(w.last, char) {
				w.pending = max(w.pending, wordGap)
			}
			if w.text.Len() > 0 {
				w.text.WriteString(gapText[w.pending])
			}
			w.text.WriteRune(char)
			w.pending, w.last, w.abutting = noGap, char, false
		}
	}
}

// startsWord reports a seam such as those of "Monday9:00" and "17:00Tuesday".
func startsWord(before, after rune) bool {
	if unicode.IsDigit(after) {
		return unicode.IsLetter(before)
	}
	return unicode.IsUpper(after) && (unicode.IsLower(before) || unicode.IsDigit(before))
}
