package gazetteer

import (
	"slices"
	"strings"
	"sync"
	"unicode"

	"github.com/placegate/placegate/stages/internal/lexicon"
)

// What a match counts for when a query is read in parts.
const (
	inContext = 0.99
	reversed  = 0.98
	// unmarked is for parts with only a space between them.
	unmarked = 0.95
	// unplaced is for a part that names nothing in the graph, and so neither supports nor contradicts.
	unplaced = 0.72
)

const (
	mostParts = 6
	// leastContext is the match that a further part needs.
	leastContext = 0.75
	// sure is a match of the whole text that no reading in parts could beat.
	sure = 0.95
)

const partEnd = "\x00"

var separators = sync.OnceValue(func() *strings.Replacer {
	var pairs []string
	for _, separator := range loadRanking().Separators {
		pairs = append(pairs, separator, partEnd)
	}
	return strings.NewReplacer(pairs...)
})

// part is a piece of a query.
type part struct {
	text  string
	words *lexicon.Query
}

// findInParts finds a text as one name, and as a place followed or preceded by those that it lies in.
func (x *Index) findInParts(text string, words *lexicon.Query, typing bool, wanted filter) []finding {
	found := x.find(text, words, wanted)
	texts := strings.Split(separators().Replace(strings.ToLower(text)), partEnd)
	texts = slices.DeleteFunc(texts, func(text string) bool { return lexicon.Key(text) == "" })
	if len(texts) < 2 || len(texts) > mostParts {
		if bestMatch(found) >= sure {
			return found
		}
		return append(found, x.findUnmarked(text, typing, wanted)...)
	}
	// As one name, it must account for every part.
	found = slices.DeleteFunc(found, func(f finding) bool { return f.Unmatched })
	parts := make([]part, len(texts))
	for i, text := range texts {
		parts[i] = part{strings.TrimSpace(text), x.lexicon.Read(text, typing && i == len(texts)-1)}
	}
	forwards := x.findNested(parts, wanted, true)
	slices.Reverse(parts)
	return slices.Concat(found, discount(forwards, inContext), discount(x.findNested(parts, wanted, false), reversed))
}

func bestMatch(found []finding) (best float32) {
	for i := range found {
		best = max(best, found[i].Score)
	}
	return best
}

func discount(found []finding, factor float32) []finding {
	for i := range found {
		found[i].Score *= factor
	}
	return slices.DeleteFunc(found, func(f finding) bool { return float64(f.Score) < loadRanking().LeastMatch })
}

// findNested finds the first of some parts, each of which must lie in or belong to the next.
// A lenient search passes over the further parts that name nothing at all.
func (x *Index) findNested(parts []part, wanted filter, lenient bool) []finding {
	var outer []finding
	factor := float32(1)
	visible := func(at place) bool { return !x.hides(x.flags[at]) }
	for _, each := range slices.Backward(parts[1:]) {
		contexts := x.findContexts(each, outer)
		switch {
		case len(contexts) > 0:
			outer = contexts
		case lenient && bestMatch(x.find(each.text, each.words, visible)) < leastContext:
			factor = unplaced
		default:
			return nil
		}
	}
	return discount(x.findWithin(parts[0], outer, wanted), factor)
}

// findContexts returns the best few places that a further part may name.
func (x *Index) findContexts(each part, outer []finding) []finding {
	const mostContexts, margin = 32, 0.2
	found := x.findWithin(each, outer, x.mayHold)
	least := max(leastContext, bestMatch(found)-margin)
	// A name that some place has is not taken for a slip for another's.
	spelt := slices.ContainsFunc(found, func(f finding) bool { return f.How == lexicon.Exact })
	found = slices.DeleteFunc(found, func(f finding) bool { return f.Score < least || (spelt && f.How > lexicon.Reworded) })
	return found[:min(len(found), mostContexts)]
}

// findWithin finds a part among the places that belong to any of outer, or with no outer, among all.
func (x *Index) findWithin(each part, outer []finding, wanted filter) []finding {
	if len(outer) == 0 {
		return x.find(each.text, each.words, wanted)
	}
	var above []place
	contextOf := func(at place) (best place, score float32) {
		above = x.appendAbove(above[:0], at, belonging)
		for i := range outer {
			if fit := outer[i].Score * x.fit(at, above, outer[i].place); fit > score {
				best, score = outer[i].place, fit
			}
		}
		return best, score
	}
	found := x.find(each.text, each.words, func(at place) bool {
		if !wanted(at) {
			return false
		}
		_, score := contextOf(at)
		return score > 0
	})
	for i := range found {
		var score float32
		found[i].context, score = contextOf(found[i].place)
		found[i].Score *= (1 + score) / 2
	}
	return found
}

// mayHold reports whether any place could fit in one.
func (x *Index) mayHold(at place) bool {
	return !x.hides(x.flags[at]) && (x.flags[at]&(flagHolds|flagIncomplete) != 0 || x.reaches[at] > 0)
}

// fit says how surely a place, which belongs to those above it, belongs to another. One with only a point may hold what is
// within its guessed reach, and one with an incomplete outline whatever is not known to lie in a peer of it.
func (x *Index) fit(at place, above []place, outer place) float32 {
	const guessed, unknown = 0.8, 0.6
	isPeer := func(other place) bool { return x.levels[other] == x.levels[outer] }
	var fit float32
	switch {
	case slices.Contains(above, outer):
		return 1
	case x.reaches[outer] > x.reaches[at] && x.metresBetween(at, outer) <= float64(x.reaches[outer]):
		fit = guessed
	case x.flags[outer]&flagIncomplete != 0 && x.levels[outer] != none && !isPeer(at) && !slices.ContainsFunc(above, isPeer):
		fit = unknown
	}
	if fit > 0 && x.flags[at]&flagHolds != 0 && slices.Contains(x.appendAbove(nil, outer, within), at) {
		return 0
	}
	return fit
}

// findUnmarked finds a text that starts or ends with the very name of a place that holds the rest, as in "Marina Dubai".
func (x *Index) findUnmarked(text string, typing bool, wanted filter) []finding {
	const longestContext, mostTries = 4, 2 // words, searches
	var found []finding
	tries := 0
	try := func(inner, outer []string, typing bool) {
		contexts := x.holdersNamed(strings.Join(outer, " "))
		if len(contexts) > 0 && tries < mostTries {
			tries++
			text := strings.Join(inner, " ")
			found = append(found, x.findWithin(part{text, x.lexicon.Read(text, typing)}, contexts, wanted)...)
		}
	}
	words := strings.Fields(text)
	if len(words) == 1 {
		return discount(x.findRunTogether([]rune(text), nil, typing, wanted), unmarked)
	}
	for size := min(len(words)-1, longestContext); size > 0; size-- {
		try(words[:len(words)-size], words[len(words)-size:], false)
		try(words[size:], words[:size], typing)
	}
	return discount(found, unmarked)
}

// findRunTogether reads an address in Chinese characters, such as 安徽省合肥市蜀山区, which has no spaces and starts with the widest place.
// It takes the longest start that is the very name of a place in one of outer, and finds the rest in that.
func (x *Index) findRunTogether(text []rune, outer []finding, typing bool, wanted filter) []finding {
	const shortest, longest = 2, 12 // characters of a part
	liesElsewhere := func(f finding) bool {
		above := x.appendAbove(nil, f.place, belonging)
		return len(outer) > 0 && !slices.ContainsFunc(outer, func(o finding) bool { return x.fit(f.place, above, o.place) > 0 })
	}
	for end := min(len(text)-shortest, longest); end >= shortest; end-- {
		if !unicode.Is(unicode.Han, text[end-1]) {
			continue
		}
		if contexts := slices.DeleteFunc(x.holdersNamed(string(text[:end])), liesElsewhere); len(contexts) > 0 {
			rest := string(text[end:])
			found := x.findWithin(part{rest, x.lexicon.Read(rest, typing)}, contexts, wanted)
			if bestMatch(found) >= sure {
				return found
			}
			return append(found, x.findRunTogether(text[end:], contexts, typing, wanted)...)
		}
	}
	return nil
}

func (x *Index) holdersNamed(text string) []finding {
	const most = 32
	var found []finding
	for _, form := range x.lexicon.Exactly(lexicon.Key(text)) {
		for _, entry := range x.entries.At(form) {
			at := x.entryPlaces[entry]
			if x.mayHold(at) && !x.hides(x.entryFlags[entry]) && len(found) < most {
				found = append(found, finding{Match: lexicon.Match{Score: 1}, place: at})
			}
		}
	}
	return found
}
