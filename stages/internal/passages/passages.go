// Package passages splits a text into pieces that are short enough to quote, to rank and to embed.
package passages

import (
	"strings"
	"unicode"
	"unicode/utf8"
)

// Sizes in bytes. A passage ends at the best break between shortest and longest, and of equal ones nearest to usual.
const (
	shortest = 250
	usual    = 500
	longest  = 750
)

// Passage is the part of a text from the byte Start to just before End. It has no space at either end.
type Passage struct {
	Start, End int
	Text       string
}

// Split returns the passages of a text, in order. They do not overlap, and only space lies between them.
func Split(text string) []Passage {
	var all []Passage
	text = strings.TrimRightFunc(text, unicode.IsSpace)
	for start := 0; start < len(text); {
		rest := strings.TrimLeftFunc(text[start:], unicode.IsSpace)
		start = len(text) - len(rest)
		piece := strings.TrimRightFunc(rest[:firstLength(rest)], unicode.IsSpace)
		all = append(all, Passage{Start: start, End: start + len(piece), Text: piece})
		start += len(piece)
	}
	return all
}

// strength is how good a place is to end a passage.
type strength int

const (
	withinLetter strength = iota
	betweenLetters
	betweenWords
	betweenSentences
)

func firstLength(text string) int {
	if len(text) <= longest {
		return len(text)
	}
	best, bestStrength := usual, withinLetter
	for distance := 0; distance <= usual-shortest && bestStrength < betweenSentences; distance++ {
		for _, at := range [...]int{usual + distance, usual - distance} {
			if found := strengthAt(text, at); found > bestStrength {
				best, bestStrength = at, found
			}
		}
	}
	return best
}

const (
	// stops end a sentence before a space, and wideStops, of the scripts without spaces, anywhere.
	stops     = ".!?…؟۔।॥։።"
	wideStops = "。！？။។"
	closers   = `"')]”’»」』）`
)

// strengthAt judges the place just before a byte.
func strengthAt(text string, at int) strength {
	switch {
	case !utf8.RuneStart(text[at]):
		return withinLetter
	case text[at] > ' ' && text[at] < utf8.RuneSelf && text[at-1] < utf8.RuneSelf:
		return betweenLetters
	}
	next, _ := utf8.DecodeRuneInString(text[at:])
	before := strings.TrimRight(text[:at], closers)
	last, size := utf8.DecodeLastRuneInString(before)
	switch {
	case unicode.IsMark(next):
		return withinLetter
	case strings.ContainsRune(wideStops, last) && !strings.ContainsRune(closers, next):
		return betweenSentences
	case !unicode.IsSpace(next):
		return betweenLetters
	case next == '\f', strings.HasPrefix(text[at:], "\n\n"), strings.HasPrefix(text[at:], "\r\n\r\n"):
		return betweenSentences
	case strings.ContainsRune(stops, last) && (last != '.' || !isAbbreviation(before[:len(before)-size], text[at:])):
		return betweenSentences
	}
	return betweenWords
}

// isAbbreviation judges a full stop by what is around it, as in "Mr. Hale", "U.S. ports" and "approx. six".
func isAbbreviation(before, after string) bool {
	const longestTitle = 3
	word := before[strings.LastIndexAny(before, " .\n")+1:]
	first, _ := utf8.DecodeRuneInString(word)
	next, _ := utf8.DecodeRuneInString(strings.TrimLeft(after, " "))
	letters := utf8.RuneCountInString(word)
	return unicode.IsLower(next) || letters == 1 || letters <= longestTitle && unicode.IsUpper(first)
}
