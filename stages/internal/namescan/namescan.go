// Package namescan finds any of many names in a text, in one pass. Names match as whole words, whatever their case,
// accents and punctuation.
package namescan

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/coregx/ahocorasick"

	"github.com/placegate/placegate/stages/internal/names"
)

// The automaton has a row for each state and a column for each symbol. So it reads a short hash of each word, in few
// symbols, in place of the letters of every script, and its matches are then checked.
const (
	symbolsInWord = 4
	symbolCount   = 15
)

// Scanner finds a fixed set of names. It is safe for concurrent use, and a nil one finds nothing.
type Scanner struct {
	automaton *ahocorasick.Automaton
	// holders lists the names that have each of the automaton's patterns.
	holders [][]int
	// folded holds each name's words.
	folded [][]string
}

// Match is a place in a text where a name stands.
type Match struct {
	// Names index the list given to New. There are several if they are spelt alike.
	Names []int
	// Start and End are in bytes. Start is after any Arabic particle that is joined to the name.
	Start, End int
}

// New returns the scanner of some names.
func New(list []string) (*Scanner, error) {
	scanner := &Scanner{folded: make([][]string, len(list))}
	builder, patterns := ahocorasick.NewBuilder(), map[string]int{}
	for i, name := range list {
		words := wordsOf(name)
		if len(words) == 0 {
			continue
		}
		for _, word := range words {
			scanner.folded[i] = append(scanner.folded[i], word.folded)
		}
		pattern := signature(words)
		id, known := patterns[string(pattern)]
		if !known {
			id = len(patterns)
			patterns[string(pattern)] = id
			builder.AddPattern(pattern)
			scanner.holders = append(scanner.holders, nil)
		}
		scanner.holders[id] = append(scanner.holders[id], i)
	}
	if len(patterns) == 0 {
		return nil, nil
	}
	var err error
	if scanner.automaton, err = builder.Build(); err != nil {
		return nil, fmt.Errorf("indexing %d names: %w", len(list), err)
	}
	return scanner, nil
}

// Find returns the names in a text, in order. Of two that overlap, it takes the earlier, and then the longer.
func (s *Scanner) Find(text string) []Match {
	if s == nil {
		return nil
	}
	words := wordsOf(text)
	var matches []Match
	for _, hit := range s.automaton.FindAllOverlapping(signature(words)) {
		if hit.Start%symbolsInWord != 0 {
			continue
		}
		run := words[hit.Start/symbolsInWord : hit.End/symbolsInWord]
		for _, name := range s.holders[hit.PatternID] {
			if start, spelt := startOf(s.folded[name], run, text); spelt {
				matches = append(matches, Match{Names: []int{name}, Start: start, End: run[len(run)-1].end})
			}
		}
	}
	slices.SortStableFunc(matches, func(a, b Match) int { return cmp.Or(a.Start-b.Start, b.End-a.End) })
	var kept []Match
	for _, match := range matches {
		switch last := len(kept) - 1; {
		case last < 0 || match.Start >= kept[last].End:
			kept = append(kept, match)
		case match.Start == kept[last].Start && match.End == kept[last].End:
			kept[last].Names = append(kept[last].Names, match.Names...)
		}
	}
	return kept
}

// particles are what Arabic joins to the start of a word: "and", "in", "to" and "as".
var particles = []string{"", "و", "ف", "ب", "ل", "ك", "وب", "ول"}

// startOf checks that some words of a text spell a name, and returns where it starts.
func startOf(name []string, run []word, text string) (int, bool) {
	for i := 1; i < len(name); i++ {
		if name[i] != run[i].folded || isBreak(text[run[i-1].end:run[i].start]) {
			return 0, false
		}
	}
	first := run[0]
	for _, particle := range particles {
		if first.folded == particle+name[0] && strings.HasPrefix(text[first.start:], particle) {
			return first.start + len(particle), true
		}
	}
	// "To" swallows the first letter of the article, so the two cannot be parted.
	stem, definite := strings.CutPrefix(name[0], "ال")
	return first.start, definite && first.folded == "لل"+stem
}

// isBreak reports what stands between two words that cannot be of one name.
func isBreak(gap string) bool {
	return strings.ContainsAny(gap, ",،;!?|\t\f") || strings.Count(gap, "\n") > 1
}

type word struct {
	folded     string
	start, end int
}

// wordsOf cuts a text into folded words. In a script without spaces, each character is one.
func wordsOf(text string) []word {
	var words []word
	start := 0
	add := func(end, next int) {
		if folded := names.Fold(text[start:end]); folded != "" {
			words = append(words, word{folded, start, end})
		}
		start = next
	}
	for at := 0; at < len(text); {
		char, size := utf8.DecodeRuneInString(text[at:])
		switch {
		case !unicode.In(char, unicode.Letter, unicode.Digit, unicode.Mark, unicode.Cf):
			add(at, at+size)
		case char >= utf8.RuneSelf && names.WrittenIn(string(char)) == "unspaced":
			add(at, at)
			add(at+size, at+size)
		}
		at += size
	}
	add(len(text), len(text))
	return words
}

// hash is the same with and without particles.
func (w word) hash() uint64 {
	return names.Hash(strings.TrimLeft(w.folded, "وفبلكا"))
}

// Vocabulary is the words of some texts. A scanner for those texts need not hold a name that has any other word.
type Vocabulary map[uint64]bool

// Add takes in the words of a text.
func (v Vocabulary) Add(text string) {
	for _, word := range wordsOf(text) {
		v[word.hash()] = true
	}
}

// MayHold reports whether the texts have every word of a name.
func (v Vocabulary) MayHold(name string) bool {
	return !slices.ContainsFunc(wordsOf(name), func(w word) bool { return !v[w.hash()] })
}

func signature(words []word) []byte {
	symbols := make([]byte, 0, len(words)*symbolsInWord)
	for _, word := range words {
		hash := word.hash()
		for range symbolsInWord {
			symbols, hash = append(symbols, byte(hash%symbolCount)), hash/symbolCount
		}
	}
	return symbols
}
