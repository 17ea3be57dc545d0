package lexicon

import (
	"cmp"
	"math/bits"
	"slices"
)

// How is the boldest guess that a match needed.
type How uint8

// The guesses.
const (
	Exact How = iota
	Reworded
	Respelt
	Translated
	Transliterated
	Completed
	Initials
)

// Match is a form that a query may stand for.
type Match struct {
	Form Form
	// Score is 1 for the same words, and falls towards 0.
	Score float32
	How   How
	// Partial matches leave out a telling word of the form or of the query.
	Partial bool
	// Unmatched says that it is a word of the query.
	Unmatched bool
}

// Limits on the work for one search.
const (
	// mostCounted is the number of holders of words that are counted. Rare words go first.
	mostCounted = 25_000
	// mostConfirmed is the number of holders of commoner words that are read to add to those counts.
	mostConfirmed = 100_000
	// mostAligned is the number of forms that are compared in full.
	mostAligned = 64
)

// tally is the scratch space of a search.
type tally struct {
	cells   []cell // by form
	touched []Form
}

type cell struct {
	// credit is the weight of the terms that the form has a hit for.
	credit float32
	terms  termSet
	// weight is that of the form's words. It is kept here to spare a second trip to memory.
	weight float32
}

// Search returns the wanted forms that score at least least, best first.
func (q *Query) Search(least float32, wanted func(Form) bool) []Match {
	var matches []Match
	for _, form := range q.lexicon.Exactly(q.key) {
		matches = append(matches, Match{Form: form, Score: 1})
	}
	// Initials are one word, or single letters as in "J.B.R.".
	if len(q.terms) == 1 || len(q.terms) == len(q.letters) {
		for _, form := range q.lexicon.Abbreviated(q.letters) {
			matches = append(matches, Match{Form: form, Score: initialsScore(q.letters), How: Initials})
		}
	}
	var best float32
	for _, form := range q.shortlist(wanted) {
		match := q.align(form)
		matches, best = append(matches, match), max(best, match.Score)
	}
	matches = append(matches, q.slipped(best)...)
	matches = slices.DeleteFunc(matches, func(match Match) bool { return match.Score < least || !wanted(match.Form) })
	slices.SortFunc(matches, func(a, b Match) int {
		return cmp.Or(cmp.Compare(a.Form, b.Form), cmp.Compare(b.Score, a.Score), cmp.Compare(a.How, b.How))
	})
	matches = slices.CompactFunc(matches, func(a, b Match) bool { return a.Form == b.Form })
	slices.SortStableFunc(matches, func(a, b Match) int { return cmp.Compare(b.Score, a.Score) })
	return matches
}

// initialsScore is lower for letters that could be a word, and for only two.
func initialsScore(letters string) float32 {
	const ofTwo, ofWord = 0.66, 0.84
	switch {
	case len(letters) == fewestInitials:
		return ofTwo
	case len(letters) > 3 && slices.ContainsFunc([]byte(letters[1:]), isVowel):
		return ofWord
	}
	return initialled
}

func isVowel(letter byte) bool {
	return letter == 'a' || letter == 'e' || letter == 'i' || letter == 'o' || letter == 'u'
}

// rough is a form with an estimate of its score.
type rough struct {
	form   Form
	score  float32
	wanted bool
}

// shortlist returns the wanted forms that have most in common with the query.
func (q *Query) shortlist(wanted func(Form) bool) []Form {
	t := q.lexicon.tallies.Get().(*tally)
	defer q.lexicon.tallies.Put(t)
	q.count(t)
	best := make([]rough, 0, 4*mostAligned)
	// The rest of a form's score may come from common words and far spellings, which were not counted.
	const leastShare = 0.25
	floor := leastShare * q.weight
	trim := func() {
		slices.SortFunc(best, func(a, b rough) int { return cmp.Or(cmp.Compare(b.score, a.score), cmp.Compare(a.form, b.form)) })
		// Asking whether a form is wanted is slow, so it waits until the form is among the best.
		kept := best[:0]
		for _, each := range best {
			if each.wanted = len(kept) < mostAligned && (each.wanted || wanted(each.form)); each.wanted {
				kept = append(kept, each)
			}
		}
		if best = kept; len(best) == mostAligned {
			floor = best[mostAligned-1].score
		}
	}
	for _, form := range t.touched {
		credit, weight := t.cells[form].credit, t.cells[form].weight
		t.cells[form] = cell{weight: weight}
		score := credit * (1 - nameShare + nameShare*min(credit/weight, 1))
		if score > floor {
			if best = append(best, rough{form: form, score: score}); len(best) == cap(best) {
				trim()
			}
		}
	}
	t.touched = t.touched[:0]
	trim()
	forms := make([]Form, len(best))
	for i := range best {
		forms[i] = best[i].form
	}
	return forms
}

// count credits each form with the best hit that it has for each term.
func (q *Query) count(t *tally) {
	holders := &q.lexicon.holders
	hits := slices.Clone(q.hits)
	slices.SortStableFunc(hits, func(a, b hit) int { return len(holders.At(a.word)) - len(holders.At(b.word)) })
	var common []hit
	counted := 0
	for i, found := range hits {
		if counted += len(holders.At(found.word)); counted > mostCounted && i > 0 {
			hits, common = hits[:i], hits[i:]
			break
		}
	}
	slices.SortStableFunc(hits, func(a, b hit) int { return cmp.Compare(b.quality*b.share, a.quality*a.share) })
	for _, found := range hits {
		credit := found.quality * found.share * q.weightOf(found.terms)
		claimed := found.terms
		if found.share < 1 {
			claimed = 0
		}
		t.credit(holders.At(found.word), found.terms, claimed, credit)
	}
	q.confirm(t, common)
	for i := range q.terms {
		if len(q.terms) > 1 && len(q.terms[i].written) > fewestInitials {
			t.credit(q.lexicon.Abbreviated(q.terms[i].written), 1<<i, 1<<i, initialled*q.terms[i].weight)
		}
	}
}

// confirm credits the forms that have been counted with the hits on common words, best first.
func (q *Query) confirm(t *tally, common []hit) {
	slices.SortStableFunc(common, func(a, b hit) int { return cmp.Compare(b.quality*b.share, a.quality*a.share) })
	var confirmed termSet
	read := 0
	for _, found := range common {
		forms := q.lexicon.holders.At(found.word)
		if confirmed&found.terms != 0 || read+len(forms) > mostConfirmed {
			continue
		}
		confirmed, read = confirmed|found.terms, read+len(forms)
		credit := found.quality * found.share * q.weightOf(found.terms)
		for _, form := range forms {
			if at := &t.cells[form]; at.credit > 0 && at.terms&found.terms == 0 {
				at.credit += credit
			}
		}
	}
}

func (t *tally) credit(forms []Form, terms, claimed termSet, credit float32) {
	for _, form := range forms {
		at := &t.cells[form]
		if at.terms&terms != 0 {
			continue
		}
		if at.credit == 0 {
			t.touched = append(t.touched, form)
		}
		at.credit += credit
		at.terms |= claimed
	}
}

func (q *Query) weightOf(terms termSet) (weight float32) {
	for ; terms != 0; terms &= terms - 1 {
		weight += q.terms[bits.TrailingZeros32(uint32(terms))].weight
	}
	return weight
}
