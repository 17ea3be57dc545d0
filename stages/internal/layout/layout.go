// Package layout turns glyphs on a page into lines in reading order, and finds the region that shows a quotation.
package layout

import (
	"math"
	"strings"
	"unicode"
)

// Box is a rectangle, measured from the top left corner of a page.
type Box struct {
	Left, Top, Right, Bottom float64
}

func (b Box) width() float64  { return b.Right - b.Left }
func (b Box) height() float64 { return b.Bottom - b.Top }
func (b Box) area() float64   { return max(0, b.width()) * max(0, b.height()) }

// Union returns the box around two, of which the first may be zero.
func (b Box) Union(other Box) Box {
	if b == (Box{}) {
		return other
	}
	return Box{min(b.Left, other.Left), min(b.Top, other.Top), max(b.Right, other.Right), max(b.Bottom, other.Bottom)}
}

func (b Box) within(other Box) Box {
	return Box{max(b.Left, other.Left), max(b.Top, other.Top), min(b.Right, other.Right), min(b.Bottom, other.Bottom)}
}

// Distance returns the gap between two boxes, which is 0 if they meet.
func (b Box) Distance(other Box) float64 {
	shared := b.within(other)
	return math.Hypot(min(0, shared.width()), min(0, shared.height()))
}

// Line is a line of text in logical order. A tab stands for a wide gap.
type Line struct {
	Text string
	Box
	// StartsParagraph marks a line that does not run on from the one before.
	StartsParagraph bool
}

// Page is the text of a page, with its size in the unit of its boxes.
type Page struct {
	Width, Height float64
	Lines         []Line
}

// Text returns a page's lines, with a blank one between paragraphs.
func (p Page) Text() string {
	var text strings.Builder
	for i, line := range p.Lines {
		if i > 0 && line.StartsParagraph {
			text.WriteByte('\n')
		}
		text.WriteString(line.Text)
		text.WriteByte('\n')
	}
	return text.String()
}

// Letters counts a page's letters and digits.
func (p Page) Letters() int {
	count := 0
	for _, line := range p.Lines {
		for _, char := range line.Text {
			if unicode.IsLetter(char) || unicode.IsDigit(char) {
				count++
			}
		}
	}
	return count
}
