package layout

import (
	"cmp"
	"slices"
	"strings"
	"unicode"

	"golang.org/x/text/unicode/bidi"
)

// direction is the part that a cluster plays in ordering a line.
type direction int

const (
	neutral direction = iota
	leftToRight
	rightToLeft
	digit
)

func directionOf(char rune) direction {
	switch properties, _ := bidi.LookupRune(char); properties.Class() {
	case bidi.L:
		return leftToRight
	case bidi.R, bidi.AL:
		return rightToLeft
	case bidi.EN, bidi.AN:
		return digit
	}
	return neutral
}

func (c cluster) direction() direction { return directionOf(c.text[0]) }

func (c cluster) isOneOf(chars string) bool { return strings.ContainsRune(chars, c.text[0]) }

func count(row []cluster, wanted direction) int {
	total := 0
	for _, member := range row {
		if member.direction() == wanted {
			total++
		}
	}
	return total
}

// neverJoinsOn lists the Arabic letters that do not join the next one, and so start no ligature but that of allah.
const (
	neverJoinsOn = "اأإآدذرزوؤة"
	allah        = "الله"
)

// ligatureText returns the characters that share an origin in logical order. PDFium gives those of one right-to-left glyph
// backwards, unless it took a ligature's own code apart.
func ligatureText(parts []Glyph) []rune {
	var letters, marks []rune
	if len(parts) > 1 && slices.ContainsFunc(parts, func(part Glyph) bool { return directionOf(part.Char) == rightToLeft }) {
		parts = slices.Clone(parts)
		slices.Reverse(parts)
		slices.SortStableFunc(parts, func(a, b Glyph) int { return cmp.Compare(b.Left+b.Right, a.Left+a.Right) })
	}
	for _, part := range parts {
		if unicode.Is(unicode.Mn, part.Char) {
			marks = append(marks, part.Char)
		} else {
			letters = append(letters, part.Char)
		}
	}
	if len(letters) > 1 && string(letters) != allah {
		backwards := slices.Clone(letters)
		if slices.Reverse(backwards); string(backwards) == allah || strings.ContainsRune(neverJoinsOn, letters[0]) {
			letters = backwards
		}
	}
	return append(letters, marks...)
}

// toLogicalOrder turns a row from the order in which it is seen, from the left, into that in which it is read.
func toLogicalOrder(row []cluster, pageIsRightToLeft bool) {
	strong := slices.DeleteFunc(slices.Clone(row), func(c cluster) bool { return c.direction() == neutral || c.direction() == digit })
	if len(strong) == 0 {
		return
	}
	left, right := strong[0].direction(), strong[len(strong)-1].direction()
	isRightToLeft := pageIsRightToLeft
	if left == right {
		isRightToLeft = left == rightToLeft || pageIsRightToLeft && 2*count(strong, rightToLeft) > len(strong)
	}
	if isRightToLeft {
		reverse(row)
	}
	for start := 0; start < len(row) && !isRightToLeft; start++ {
		if row[start].direction() == rightToLeft {
			end := runEnd(row, start, leftToRight, rightToLeft)
			reverse(row[start:end])
			start = end - 1
		}
	}
	faceBrackets(row)
}

// runEnd returns the end of the last cluster of some directions that comes before the first of an opposite one.
func runEnd(row []cluster, start int, opposite direction, members ...direction) int {
	end := start + 1
	for i := end; i < len(row) && row[i].direction() != opposite && !row[i].isOneOf("\t"); i++ {
		if slices.Contains(members, row[i].direction()) {
			end = i + 1
		}
	}
	return end
}

// reverse reads a row from the right, but its numbers and its Latin words from the left.
func reverse(row []cluster) {
	for start := 0; start < len(row); {
		end := start + 1
		switch row[start].direction() {
		case leftToRight:
			end = runEnd(row, start, rightToLeft, leftToRight, digit)
		case digit:
			end = numberEnd(row, start)
		}
		slices.Reverse(row[start:end])
		start = end
	}
	slices.Reverse(row)
}

// numberEnd returns the end of a number such as 1,250.5, 09:00 or 10%. After Arabic a hyphen parts two numbers, and elsewhere
// it joins them.
func numberEnd(row []cluster, start int) int {
	const lookAhead = 40
	separators := ",.:/-"
	if slices.ContainsFunc(row[start:min(len(row), start+lookAhead)], func(c cluster) bool { return unicode.Is(unicode.Arabic, c.text[0]) }) {
		separators = ",.:/"
	}
	end := start + 1
	isDigit := func(i int) bool { return i < len(row) && row[i].direction() == digit }
	for isDigit(end) || isDigit(end+1) && row[end].isOneOf(separators) {
		end++
	}
	if end < len(row) && row[end].isOneOf("%") {
		end++
	}
	return end
}

// faceBrackets turns each bracket toward the word that it touches, since files differ on whether they store it mirrored.
func faceBrackets(row []cluster) {
	for _, pair := range [][]rune{[]rune("()"), []rune("[]"), []rune("«»")} {
		isOpen := false
		for i := range row {
			if !slices.Contains(pair, row[i].text[0]) {
				continue
			}
			startsWord := (i == 0 || row[i-1].isSpace()) && i+1 < len(row) && !row[i+1].isSpace()
			endsWord := i+1 == len(row) || row[i+1].direction() == neutral
			if isOpen = startsWord || !isOpen && !endsWord; isOpen {
				row[i].text = pair[:1]
			} else {
				row[i].text = pair[1:]
			}
		}
	}
}
