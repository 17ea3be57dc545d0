package layout

import (
	"cmp"
	"math"
	"slices"
	"strings"
	"unicode"

	"golang.org/x/text/unicode/norm"
)

// Glyph is a character as it is drawn. The characters of a ligature share an origin.
type Glyph struct {
	Char rune
	Box
	// X and Y are its origin on the baseline, and Size that of its font.
	X, Y, Size float64
	// Turned marks one whose baseline does not run from left to right.
	Turned bool
}

// Distances, as shares of the font's size.
const (
	sameLine     = 0.5
	samePlace    = 0.08
	wordGap      = 0.14
	cellGap      = 1.5
	paragraphGap = 2.05
	// maxTracking is the widest spacing of the letters of a heading.
	maxTracking = 0.8
)

// cluster is a letter with its marks, or a ligature, in logical order.
type cluster struct {
	Glyph
	text []rune
	// afterSpace marks one that the file gave after a space or a line break.
	afterSpace bool
}

// Lines sets glyphs in lines. The lines keep the order of the file, which is usually that of reading, but within a line only
// positions count, since a file gives Arabic in any order. It returns none if the fonts do not say what their glyphs mean.
func Lines(glyphs []Glyph) []Line {
	const maxUnknownShare = 0.3
	known := slices.DeleteFunc(slices.Clone(glyphs), isUnknown)
	if float64(len(glyphs)-len(known)) > maxUnknownShare*float64(len(glyphs)) {
		return nil
	}
	all := clusters(known)
	pageIsRightToLeft := count(all, rightToLeft) > count(all, leftToRight)
	var lines []Line
	var above cluster
	for len(all) > 0 {
		length := 1
		for length < len(all) && continues(all[length-1], all[length]) {
			length++
		}
		row := all[:length]
		all = all[length:]
		largest := slices.MaxFunc(row, func(a, b cluster) int { return cmp.Compare(a.Size, b.Size) })
		line := Line{Text: strings.TrimSpace(rowText(row, pageIsRightToLeft))}
		for _, member := range row {
			line.Box = line.Union(member.Box)
		}
		if largest.Box = line.Box; line.Text != "" {
			line.StartsParagraph = !runsOn(above, largest)
			lines, above = append(lines, line), largest
		}
	}
	return lines
}

func isUnknown(glyph Glyph) bool {
	char := glyph.Char
	return !unicode.IsSpace(char) && (char == unicode.ReplacementChar || unicode.In(char, unicode.Cc, unicode.Co, unicode.Cs))
}

// clusters gathers the glyphs that share an origin. It drops those too small to read, and spaces that take no room.
func clusters(glyphs []Glyph) []cluster {
	const minSize = 1
	var all []cluster
	afterSpace := false
	for len(glyphs) > 0 {
		lead, length := glyphs[0], 1
		isSpace := unicode.IsSpace(lead.Char)
		for !isSpace && length < len(glyphs) && glyphs[length].X == lead.X && glyphs[length].Y == lead.Y &&
			!unicode.IsSpace(glyphs[length].Char) {
			length++
		}
		next := cluster{Glyph: lead, text: ligatureText(glyphs[:length]), afterSpace: afterSpace}
		for _, part := range glyphs[:length] {
			next.Box = next.Union(part.Box)
		}
		if lead.Size >= minSize && (!isSpace || lead.width() > 0) && !unicode.Is(unicode.Cf, lead.Char) {
			all = append(all, next)
		}
		glyphs, afterSpace = glyphs[length:], isSpace
	}
	return all
}

func continues(before, next cluster) bool {
	size := max(before.Size, next.Size)
	if before.Turned || next.Turned {
		return before.Turned == next.Turned && before.Distance(next.Box) < size
	}
	if before.isMark() || next.isMark() {
		return math.Abs(before.Y-next.Y) < size
	}
	return math.Abs(before.Y-next.Y) < sameLine*size
}

// runsOn reports whether a line is the next of the same paragraph.
func runsOn(above, line cluster) bool {
	const sameSize = 0.1
	step := line.Y - above.Y
	return math.Abs(line.Size-above.Size) < sameSize*line.Size && step > 0 && step < paragraphGap*line.Size &&
		line.Left < above.Right && above.Left < line.Right
}

func (c cluster) isMark() bool  { return unicode.Is(unicode.Mn, c.text[0]) }
func (c cluster) isSpace() bool { return unicode.IsSpace(c.text[0]) }

func rowText(row []cluster, pageIsRightToLeft bool) string {
	isMixed := count(row, rightToLeft) > 0
	if !row[0].Turned {
		row = leftToRightOrder(row)
	}
	row = withSpaces(row, isMixed)
	if isMixed && !row[0].Turned {
		toLogicalOrder(row, pageIsRightToLeft)
	}
	var text strings.Builder
	for _, member := range row {
		for _, char := range member.text {
			// Ligatures and the joined forms of Arabic letters have codes of their own, which nobody types.
			if char >= '\ufb00' && char <= '\ufefc' {
				text.WriteString(norm.NFKC.String(string(char)))
			} else {
				text.WriteRune(char)
			}
		}
	}
	return norm.NFC.String(text.String())
}

// leftToRightOrder sorts a row, gives each mark to the letter under it, and drops letters drawn twice for a shadow or for bold.
func leftToRightOrder(row []cluster) []cluster {
	letters := slices.DeleteFunc(slices.Clone(row), cluster.isMark)
	if len(letters) == 0 {
		return row
	}
	slices.SortStableFunc(letters, func(a, b cluster) int { return cmp.Compare(a.X, b.X) })
	letters = slices.CompactFunc(letters, func(a, b cluster) bool {
		return slices.Equal(a.text, b.text) && math.Abs(a.X-b.X) < samePlace*a.Size
	})
	for _, mark := range row {
		if mark.isMark() {
			after, _ := slices.BinarySearchFunc(letters, (mark.Left+mark.Right)/2, func(c cluster, x float64) int { return cmp.Compare(c.X, x) })
			under := &letters[max(0, after-1)]
			under.text = append(under.text, mark.text...)
		}
	}
	return letters
}

// withSpaces gives a row one space at each gap between words, or a tab at a wide one.
func withSpaces(row []cluster, isMixed bool) []cluster {
	tracking := trackingOf(row)
	var spaced []cluster
	sawSpace := false
	for _, next := range row {
		if next.isSpace() {
			sawSpace = true
			continue
		}
		if len(spaced) > 0 {
			before := spaced[len(spaced)-1]
			gap := (next.X-before.Right)/max(before.Size, next.Size) - tracking
			// A space that takes no room was guessed by the engine, which is misled by Arabic and by spaced letters.
			isGuessed := next.afterSpace && (next.Turned || !isMixed && tracking == 0)
			switch {
			case gap > cellGap && !next.Turned:
				spaced = append(spaced, cluster{text: []rune{'\t'}})
			case sawSpace || isGuessed || gap > wordGap && !next.Turned:
				spaced = append(spaced, cluster{text: []rune{' '}})
			}
		}
		spaced, sawSpace = append(spaced, next), false
	}
	if len(spaced) == 0 {
		return row
	}
	return spaced
}

// trackingOf returns the usual gap between a row's letters, if they are set apart as in "L A U N C H".
func trackingOf(row []cluster) float64 {
	const minLetters = 3
	var gaps []float64
	for i := 1; i < len(row); i++ {
		if before, next := row[i-1], row[i]; unicode.IsLetter(before.text[0]) && unicode.IsLetter(next.text[0]) {
			gaps = append(gaps, (next.X-before.Right)/next.Size)
		}
	}
	if len(gaps) < minLetters {
		return 0
	}
	slices.Sort(gaps)
	if median := gaps[len(gaps)/2]; median > samePlace && median < maxTracking {
		return median
	}
	return 0
}
