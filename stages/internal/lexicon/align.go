package lexicon

import (
	"cmp"
	"math/bits"
	"slices"
	"unicode/utf8"

	"github.com/placegate/placegate/stages/internal/names"
)

// The parts of a score.
const (
	// nameShare is the part that depends on how much of the form the query has. People leave out more than they add.
	nameShare = 0.33
	// spareWeight is what a term counts for that a form lacks, if the query has all of the form.
	spareWeight = 0.6
	reordered   = 0.97
	// otherNumber is for "Warsan 1" and "Warsan 4"; the others are for a number on one side alone.
	otherNumber, spareNumber, lackedNumber = 0.55, 0.95, 0.94
	// unnamed is for a match that does not rest on the name.
	unnamed = 0.6
	// A match needs a telling word that is at least this like its term. Any text is a little like some word.
	leastFirm = 0.75
	// leastFirmOfPart is the same where a telling word is left over on either side.
	leastFirmOfPart = 0.82
	// leastBesideFirm is the likeness at which an unknown term is paired once another is firm.
	leastBesideFirm = 0.5
	// halfPair is the quality of a pair of characters of which one is right.
	halfPair = 0.55
)

// alignment pairs the words of a form with the terms of a query.
type alignment struct {
	*Query
	words []wordID
	// By term: the share of it that is paired, and that times the quality.
	taken, credit [mostTerms]float32
	// heavier is by term: how much more the word that it is taken for tells than it does itself.
	heavier [mostTerms]float32
	// By word: the share of it that the query has, and the first term that it is paired with.
	covered [mostTerms]float32
	partner [mostTerms]int
	how     How
	// firmest is the best quality at which a word of the name proper is paired.
	firmest float32
	// faint is whether any is paired on less than would find it alone.
	faint bool
}

func (q *Query) align(form Form) Match {
	a := alignment{Query: q, words: q.lexicon.forms.At(form)}
	a.pairHits()
	a.pairRest()
	a.pairInitials()
	match := a.score()
	match.Form = form
	return match
}

func (a *alignment) pairHits() {
	type option struct {
		at int
		hit
	}
	options := make([]option, 0, mostTerms)
	for at, word := range a.words {
		for _, found := range a.hitsOf(word) {
			options = append(options, option{at, found})
		}
	}
	worth := func(o option) float32 { return o.quality * o.share * float32(bits.OnesCount32(uint32(o.terms))) }
	slices.SortStableFunc(options, func(x, y option) int { return cmp.Compare(worth(y), worth(x)) })
	for _, o := range options {
		a.pair(o.at, o.hit)
	}
}

// pair applies a hit if its word and its terms are still free.
func (a *alignment) pair(at int, found hit) {
	const whole = 1.001
	first, end := bits.TrailingZeros32(uint32(found.terms)), bits.Len32(uint32(found.terms))
	if a.covered[at] > 0 || slices.Max(a.taken[first:end])+found.share > whole {
		return
	}
	for i := first; i < end; i++ {
		a.taken[i] += found.share
		a.credit[i] += found.share * found.quality
	}
	if found.how == Respelt || found.how == Transliterated {
		a.heavier[first] = max(found.share*a.lexicon.weights[a.words[at]]-a.weightOf(found.terms), 0)
	}
	if a.lexicon.class(a.words[at]) == names.Plain {
		a.firmest = max(a.firmest, found.quality)
	}
	a.covered[at], a.partner[at], a.how = 1-found.untyped/2, first, max(a.how, found.how)
}

// pairRest compares what is left directly, since the look-up misses the farther spellings.
func (a *alignment) pairRest() {
	for i := range a.terms {
		t := &a.terms[i]
		if a.taken[i] > 0 || t.class == names.Number {
			continue
		}
		best, bestAt := near{}, 0
		for at, word := range a.words {
			if a.covered[at] > 0 || a.lexicon.class(word) == names.Number {
				continue
			}
			if found := a.compare(t, word); found.quality > best.quality {
				best, bestAt = found, at
			}
		}
		if best.quality > 0 {
			a.faint = a.faint || best.quality < respelt*leastLikeness
			a.pair(bestAt, hit{terms: 1 << i, share: 1, quality: best.quality, how: best.how})
		}
	}
}

func (a *alignment) compare(t *term, word wordID) near {
	if t.class == names.Direction && a.lexicon.class(word) == names.Direction {
		return near{}
	}
	if !t.unspaced {
		least := float32(leastLikeness)
		if a.firmest >= leastFirmOfPart && !t.known {
			least = leastBesideFirm
		}
		return a.lexicon.likeness(&t.sounds, word, least)
	}
	text := a.lexicon.words.View(word)
	_, size := utf8.DecodeRuneInString(t.text)
	if len(text) == len(t.text) && size < len(text) && (string(text[:size]) == t.text[:size] || string(text[size:]) == t.text[size:]) {
		return near{word, halfPair, Respelt}
	}
	return near{}
}

// pairInitials reads a term as the initials of a run of words, as in "JBR 2".
func (a *alignment) pairInitials() {
	for i := range a.terms {
		letters := a.terms[i].written
		if a.taken[i] > 0 || len(a.terms) == 1 || len(letters) <= fewestInitials {
			continue
		}
		for start := 0; start+len(letters) <= len(a.words); start++ {
			if a.haveInitials(start, letters) {
				for at := start; at < start+len(letters); at++ {
					a.pair(at, hit{terms: 1 << i, share: 1 / float32(len(letters)), quality: initialled, how: Initials})
				}
				break
			}
		}
	}
}

func (a *alignment) haveInitials(start int, letters string) bool {
	for i := range len(letters) {
		if a.covered[start+i] > 0 || letters[i] >= utf8.RuneSelf || a.lexicon.words.View(a.words[start+i])[0] != letters[i] {
			return false
		}
	}
	return true
}

// side sums up what became of the words of the query, or of the form.
type side struct {
	// Weights: of all that is paired, of that times its quality, and of the rest.
	paired, credit, spare float32
	// Which kinds of word are left over.
	spareName, spareNumber, spareDirection bool
	// named is whether a word of the name proper is paired.
	named bool
}

func (s *side) add(class names.Class, weight, share, credit float32) {
	s.paired += weight * share
	s.credit += weight * credit
	s.spare += weight * (1 - share)
	const most = 0.9
	switch {
	case class == names.Plain:
		s.named, s.spareName = s.named || share > 0, s.spareName || share == 0 || (share < most && credit < share)
	case class == names.Number && share == 0:
		s.spareNumber = true
	case class == names.Direction && share == 0:
		s.spareDirection = true
	}
}

// restsOnName is false for a match of faint likenesses, or of generic words and numbers that leave the name itself out.
func (a *alignment) restsOnName(asked, form side) bool {
	switch {
	case !form.named:
		return !asked.spareName && (!form.spareName || a.how == Completed)
	case asked.spareName || form.spareName:
		return a.firmest >= leastFirmOfPart
	default:
		return a.firmest >= leastFirm
	}
}

func (a *alignment) score() Match {
	var asked, form side
	for i := range a.terms {
		asked.add(a.terms[i].class, a.terms[i].weight+a.heavier[i], a.taken[i], a.credit[i])
	}
	inOrder, last := true, 0
	for at, word := range a.words {
		form.add(a.lexicon.class(word), a.lexicon.weights[word], a.covered[at], a.covered[at])
		if a.covered[at] > 0 {
			inOrder, last = inOrder && a.partner[at] >= last, a.partner[at]
		}
	}
	if !form.spareName && form.named {
		asked.spare *= spareWeight
	}
	score := asked.credit / (asked.paired + asked.spare) * (1 - nameShare*form.spare/(form.paired+form.spare))
	switch {
	case asked.spareNumber && form.spareNumber, asked.spareDirection && form.spareDirection:
		score *= otherNumber
	case asked.spareNumber || asked.spareDirection:
		score *= spareNumber
	case form.spareNumber || form.spareDirection:
		score *= lackedNumber
	}
	if !inOrder {
		score *= reordered
	}
	if !a.restsOnName(asked, form) {
		score *= unnamed
	}
	return Match{
		Score: min(score, respelt), How: max(a.how, Reworded), Unmatched: asked.spareName,
		Partial: a.faint || asked.spareName || form.spareName ||
			asked.spareNumber || form.spareNumber || asked.spareDirection || form.spareDirection,
	}
}
