package finding

import (
	"regexp"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"golang.org/x/text/unicode/norm"

	"github.com/placegate/placegate/stages/internal/names"
)

// sentence is a sentence, a heading or a row, on one line. Grounding finds it in the text that it is from.
type sentence struct {
	text string
	// page is 0 in a document without pages.
	page int
}

const (
	// mostSentenceBytes cuts a text without punctuation into snippets that a person can read.
	mostSentenceBytes = 900
	// A line that was wrapped has between these numbers of characters, and at least fullShare of the longest near it.
	shortestWrapped, longestWrapped = 35, 140
	fullShare                       = 0.7
)

func sentencesOf(text string) []sentence {
	var sentences []sentence
	pages := strings.Split(text, "\f")
	for i, page := range pages {
		number := i + 1
		if len(pages) == 1 {
			number = 0
		}
		for _, paragraph := range unwrap(linesOf(page)) {
			for _, text := range splitSentences(paragraph) {
				sentences = append(sentences, sentence{text, number})
			}
		}
	}
	return sentences
}

// linesOf returns the lines of a text with single spaces, and without ligatures and invisible characters.
func linesOf(text string) []string {
	const tatweel = 'ـ'
	text = strings.Map(func(char rune) rune {
		if unicode.Is(unicode.Cf, char) || char == tatweel || char == '\r' {
			return -1
		}
		return char
	}, strings.ReplaceAll(norm.NFKC.String(text), "\f", "\n"))
	lines := strings.Split(text, "\n")
	for i, line := range lines {
		lines[i] = strings.Join(strings.Fields(line), " ")
	}
	return lines
}

// unwrap joins the lines that a page's width has cut, and a label to the value on the next line.
func unwrap(lines []string) []string {
	var paragraphs [][]string
	previous := -1
	for i, line := range lines {
		if line == "" {
			continue
		}
		last := len(paragraphs) - 1
		isLabelled := last >= 0 && len(paragraphs[last]) == 1 && isLabelAndValue(lines[previous], line)
		if isLabelled || previous == i-1 && last >= 0 && runsOn(lines, previous) {
			paragraphs[last] = append(paragraphs[last], line)
		} else {
			paragraphs = append(paragraphs, []string{line})
		}
		previous = i
	}
	joined := make([]string, len(paragraphs))
	for i, paragraph := range paragraphs {
		joined[i] = strings.Join(paragraph, " ")
	}
	return joined
}

var bareCount = regexp.MustCompile(`^\p{Nd}[\p{Nd},]+$`)

func isLabelAndValue(first, second string) bool {
	if utf8.RuneCountInString(first) > shortestWrapped || utf8.RuneCountInString(second) > longestWrapped/2 {
		return false
	}
	if strings.HasPrefix(second, "by ") || strings.HasPrefix(second, "BY ") {
		return true
	}
	if cueLabel.in(second) {
		return bareCount.MatchString(first)
	}
	return cueLabel.in(first)
}

// rowStart is a label with its colon, or a bullet.
var rowStart = regexp.MustCompile(`^(?:[^:.,]{1,30}:|[-•*·] )`)

// runsOn reports whether the line after one continues its sentence.
func runsOn(lines []string, at int) bool {
	const nearby = 3
	line, next := lines[at], lines[at+1]
	last, _ := utf8.DecodeLastRuneInString(line)
	first, _ := utf8.DecodeRuneInString(next)
	switch {
	case strings.ContainsRune(".!?؟:", last) || rowStart.MatchString(next):
		return false
	case unicode.IsLower(first) || last == ',' || last == '،':
		return true
	case rowStart.MatchString(line) || isOtherScript(line, next) && utf8.RuneCountInString(next) < shortestWrapped:
		return false
	}
	longest := 0
	for _, near := range lines[max(at-nearby, 0):min(at+nearby+1, len(lines))] {
		longest = max(longest, utf8.RuneCountInString(near))
	}
	length := utf8.RuneCountInString(line)
	return length >= shortestWrapped && longest <= longestWrapped && float64(length) >= fullShare*float64(longest)
}

func isOtherScript(a, b string) bool {
	first, second := names.WrittenIn(a), names.WrittenIn(b)
	return first != second && first != "" && second != ""
}

var sentenceEnd = regexp.MustCompile(`[.!?؟]+["”’»)]? `)

func splitSentences(paragraph string) []string {
	const longestAbbreviation = 12
	var sentences []string
	start := 0
	for _, at := range sentenceEnd.FindAllStringIndex(paragraph, -1) {
		next, _ := utf8.DecodeRuneInString(paragraph[at[1]:])
		if !unicode.IsLower(next) && !cueAbbreviated.in(paragraph[max(start, at[0]-longestAbbreviation):at[0]+1]) {
			sentences, start = appendCut(sentences, paragraph[start:at[1]-1]), at[1]
		}
	}
	return appendCut(sentences, paragraph[start:])
}

func appendCut(sentences []string, text string) []string {
	for len(text) > mostSentenceBytes {
		cut := strings.LastIndexByte(text[:mostSentenceBytes], ' ')
		if cut <= 0 {
			for cut = mostSentenceBytes; !utf8.RuneStart(text[cut]) && cut > 1; {
				cut--
			}
		}
		sentences, text = append(sentences, text[:cut]), strings.TrimPrefix(text[cut:], " ")
	}
	return append(sentences, text)
}

// withoutAsides blanks the clauses about other places, such as "next to the 60-storey Lantern Tower". Offsets still hold.
func withoutAsides(text string) string {
	blanked := []byte(text)
	for _, at := range cueAside.all(text) {
		copy(blanked[at[0]:at[1]], slices.Repeat([]byte{'_'}, at[1]-at[0]))
		blanked[at[0]], blanked[at[1]-1] = ' ', ' '
	}
	return string(blanked)
}
