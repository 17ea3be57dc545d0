package listingcheck

import (
	"slices"
	"strings"
	"sync"
	"unicode"

	"github.com/placegate/placegate/schemas"
	"github.com/placegate/placegate/stages/internal/gazetteer"
	"github.com/placegate/placegate/stages/internal/names"
)

const (
	// A name of fewer letters than shortestToRespell is one slip from too many others. No real name has longestToRespell.
	shortestToRespell = 4
	longestToRespell  = 100
	// surestMatch is the least gazetteer.Candidate.Match that is taken for a name, and tiedMatch how far below the best is as good.
	surestMatch = 0.8
	tiedMatch   = 0.03
	// mostCandidates is more namesakes than a search needs to find, to know that a name is ambiguous.
	mostCandidates = 25
	// mostRemembered bounds the memory that a feed's distinct spellings take.
	mostRemembered = 1 << 16
)

// match is the places that a text may name.
type match struct {
	// best are all equally likely. near are a slip away from the text, or a little less like it.
	best, near []*place
	// respelt is whether the text is only like the names of the best, and loose whether it is over one slip from them.
	respelt, loose bool
}

// nameIndex finds places of some types by name. A search wants the likeliest place, but a check must know of every place
// that has the name or is one slip from it, so those are looked up here. Any looser spelling is left to the gazetteer.
type nameIndex struct {
	byKey map[string][]*place
	// bySlip holds each name, and each with one letter left out, by hash. Two texts that are one slip apart have one in common.
	bySlip map[uint64][]*spelling
	search func(text string) match

	mutex      sync.Mutex
	remembered map[string]match
}

type spelling struct {
	text, letters string
	place         *place
}

func newNameIndex(search func(string) match) *nameIndex {
	return &nameIndex{byKey: map[string][]*place{}, bySlip: map[uint64][]*spelling{}, search: search, remembered: map[string]match{}}
}

func (x *nameIndex) add(name string, p *place) {
	for _, text := range slices.Compact(append([]string{name}, names.Split(name)...)) {
		if key := names.Key(text); key != "" {
			x.byKey[key] = appendNew(x.byKey[key], p)
		}
		own := &spelling{text, letters(text), p}
		for _, hash := range slips(own.letters) {
			x.bySlip[hash] = append(x.bySlip[hash], own)
		}
	}
}

// letters folds a text and drops its spaces, so that a name or an official number may be written with or without them.
func letters(text string) string {
	return strings.ReplaceAll(names.Fold(text), " ", "")
}

// slips returns the hashes of a text, and of it without each of its letters. A number is never a slip: Tower 3 is not Tower 4.
func slips(text string) []uint64 {
	if text == "" {
		return nil
	}
	hashes, runes := []uint64{names.Hash(text)}, []rune(text)
	if len(runes) < shortestToRespell || len(runes) > longestToRespell {
		return hashes
	}
	for i, char := range runes {
		if !unicode.IsDigit(char) && (i == 0 || char != runes[i-1]) {
			hashes = append(hashes, names.Hash(string(runes[:i])+string(runes[i+1:])))
		}
	}
	return hashes
}

// areOneSlipApart reports two texts that differ by a letter which is added, lost, changed, or swapped with its neighbour.
func areOneSlipApart(first, second string) bool {
	a, b := []rune(first), []rune(second)
	for len(a) > 0 && len(b) > 0 && a[0] == b[0] {
		a, b = a[1:], b[1:]
	}
	for len(a) > 0 && len(b) > 0 && a[len(a)-1] == b[len(b)-1] {
		a, b = a[:len(a)-1], b[:len(b)-1]
	}
	return len(a) <= 1 && len(b) <= 1 || len(a) == 2 && len(b) == 2 && a[0] == b[1] && a[1] == b[0]
}

// numbersClash reports two names that each have a number, but not the same. It may be in letters, as in "Tower B" and "Sadaf III".
func numbersClash(first, second string) bool {
	vocabulary := names.NewVocabulary()
	numbersIn := func(text string) []*names.Word {
		return slices.DeleteFunc(vocabulary.ParseWhole(text).Words, func(word *names.Word) bool { return word.Class != names.Number })
	}
	a, b := numbersIn(first), numbersIn(second)
	return len(a) > 0 && len(a) == len(b) && !slices.Equal(a, b)
}

// exact returns the places that have a name, however it is written.
func (x *nameIndex) exact(text string) []*place {
	if found := x.find(text); !found.respelt {
		return found.best
	}
	return nil
}

func (x *nameIndex) find(text string) match {
	if text == "" {
		return match{}
	}
	x.mutex.Lock()
	found, known := x.remembered[text]
	x.mutex.Unlock()
	if known {
		return found
	}
	found = x.look(text)
	x.mutex.Lock()
	defer x.mutex.Unlock()
	if len(x.remembered) >= mostRemembered {
		clear(x.remembered)
	}
	x.remembered[strings.Clone(text)] = found
	return found
}

func (x *nameIndex) look(text string) match {
	written := letters(text)
	found := match{best: slices.Clone(x.byKey[names.Key(text)])}
	for _, hash := range slips(written) {
		for _, name := range x.bySlip[hash] {
			if name.letters == written {
				found.best = appendNew(found.best, name.place)
			} else if areOneSlipApart(name.letters, written) && !numbersClash(name.text, text) {
				found.near = appendNew(found.near, name.place)
			}
		}
	}
	found.near = slices.DeleteFunc(found.near, func(p *place) bool { return slices.Contains(found.best, p) })
	switch {
	case len(found.best) > 0:
		return found
	case len(found.near) > 0:
		return match{best: found.near, respelt: true}
	}
	return x.search(text)
}

// searcher returns a search for the places of some types that pass a test. Half a name is no match.
func (a *Atlas) searcher(index *gazetteer.Index, wanted func(*place) bool, types ...schemas.EntityType) func(string) match {
	return func(text string) match {
		candidates := slices.DeleteFunc(index.Resolve(gazetteer.Query{Text: text, Types: types, Limit: mostCandidates}),
			func(c gazetteer.Candidate) bool {
				p := a.byID[string(c.ID)]
				return c.Partial || c.Context != "" || c.Match < surestMatch || p == nil || !wanted(p)
			})
		surest := 0.0
		for _, candidate := range candidates {
			surest = max(surest, candidate.Match)
		}
		found := match{respelt: true, loose: true}
		for _, candidate := range candidates {
			if p := a.byID[string(candidate.ID)]; candidate.Match >= surest-tiedMatch {
				found.best = append(found.best, p)
			} else {
				found.near = append(found.near, p)
			}
		}
		return found
	}
}
