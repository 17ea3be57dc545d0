package wish

import (
	"slices"
	"strings"

	"github.com/placegate/placegate/schemas"
	"github.com/placegate/placegate/stages/internal/bm25"
	"github.com/placegate/placegate/stages/internal/names"
)

// Market is what a Reader needs to know of the places.
type Market interface {
	// Named returns what a text may be the name of, best first. The result must not be changed.
	Named(text string) []Named
}

// Named is an area, a place or a street that a text may mean.
type Named struct {
	// Places is the one entity, or for a street, all that are on it.
	Places []schemas.EntityID
	// Name is its main name, and Matched is the one that the text is like.
	Name, Matched string
	Categories    []string
	Area, Street  bool
	// Match and Partial are as the resolver gives them. Translated is set for a match across languages or scripts.
	Match               float64
	Partial, Translated bool
}

// The least Match of a name: one that is as written, one that stands alone, and one that a word such as "near" leads to.
const (
	matchExact = 0.975
	matchAlone = 0.84
	matchLed   = 0.7
)

// worth is on the scale of the worth of phrases.
func (n Named) worth(tokens int) float64 {
	const partialDiscount = 0.12
	if n.Partial {
		return float64(tokens) * (n.Match - partialDiscount)
	}
	return float64(tokens) * n.Match
}

// setting is what speaks for some tokens being a name.
type setting struct {
	// led is set after a word such as "near", and in the answer to a question about where.
	led bool
	// capital is set if one has a capital letter, and strange if one is in no list.
	capital, strange bool
}

// nameAt returns what an item may be the name of. Listed words are a name only where their setting shows it.
func (m *message) nameAt(start int, it *item) []Named {
	first, last := it.tokens[0], it.tokens[len(it.tokens)-1]
	if m.isGlue(last) && !last.capital || m.isGlue(first) && !first.capital && !m.tokenMarks(first, markArticle) {
		return nil
	}
	around := setting{led: m.isLed(start)}
	telling := false
	for _, each := range it.tokens {
		around.capital = around.capital || each.capital && !m.isGlue(each)
		around.strange = around.strange || !isNumber(each.word) && (each.corrected || !m.words.stems[each.stem])
		telling = telling || !m.isGlue(each) && !isNumber(each.word)
	}
	const longestUnmarked = 3
	if !telling || m.isProse(it) || around == (setting{}) && (len(it.tokens) == 1 || len(it.tokens) > longestUnmarked) {
		return nil
	}
	// "Près du port" means the port, and not the Avenue du Port.
	isKind := !around.capital && len(it.tokens) == 2 && m.tokenMarks(first, markArticle) && m.tokenItem(last).has(classKind)
	var fitting []Named
	for _, named := range m.market.Named(it.text) {
		if isKind && named.Street {
			continue
		}
		if around.allows(it, named) && (!it.spansPause() || hasPause(named)) && m.accountsFor(it, named) {
			fitting = append(fitting, named)
		}
	}
	return fitting
}

// isProse spares the resolver a run with more small words than a name has.
func (m *message) isProse(it *item) bool {
	const mostGlue = 3
	glue := 0
	for _, each := range it.tokens {
		if m.isGlue(each) {
			glue++
		}
	}
	return glue > mostGlue
}

// hasPause reports a whole name with punctuation of its own, such as "Broadway - City Hall".
func hasPause(named Named) bool {
	return !named.Partial && strings.ContainsAny(named.Matched, ",.;:!?()-–")
}

func (s setting) allows(it *item, named Named) bool {
	whole := !named.Partial && named.Match >= matchAlone
	exact := !named.Partial && named.Match >= matchExact
	several := len(it.tokens) > 1
	switch {
	case len(it.senses) > 0 && s.strange:
		// It is either a slip for a listed word, or a name.
		return exact && (s.led || s.capital || named.Area) || whole && s.led && (s.capital || named.Area) && !it.has(classKind, classTime)
	case it.has(classKind, classCuisine, classFeature):
		return exact && s.led && (named.Area || s.capital && several)
	case len(it.senses) > 0:
		return exact && s.led && (named.Area || s.capital && !it.has(classTime))
	case s.led && (s.strange || s.capital):
		return whole || named.Partial && named.Match >= matchLed
	case s.strange && !several:
		return exact || whole && (s.capital || named.Area)
	case s.strange, s.capital, s.led:
		return whole
	}
	return exact && several && (named.Area || !slices.ContainsFunc(named.Categories, servesFood))
}

func servesFood(category string) bool {
	return slices.Contains(Rules().ServeFood, category)
}

// accountsFor reports whether a name has each listed word of an item. The resolver passes over some words, such as "café"
// and "the", which here may be wishes or markers of their own.
func (m *message) accountsFor(it *item, named Named) bool {
	stems := bm25.Terms(strings.ReplaceAll(named.Matched, "&", " and "))
	joined := strings.Join(stems, "")
	for i, each := range it.tokens {
		switch {
		case each.corrected, !m.words.stems[each.stem], strings.Contains(joined, each.stem) && len(each.stem) > 2:
		case slices.Contains(stems, each.stem), isNumber(each.word):
		case named.Street && slices.Contains(StreetWords(), each.word):
		case m.isGlue(each):
			if i == 0 || i == len(it.tokens)-1 || named.Match < matchExact {
				return false
			}
		case named.Translated:
		case slices.Contains(strings.Fields(names.Key(named.Matched)), names.Key(each.word)):
		case !slices.ContainsFunc(stems, func(stem string) bool { return slipCost(each.stem, stem) <= allowedCost(stem) }):
			return false
		}
	}
	return true
}

// isGlue reports a token that only shapes the sentence.
func (m *message) isGlue(each token) bool {
	if each.corrected {
		return false
	}
	it := m.tokenItem(each)
	return it.has(classFiller) ||
		it.marks(markArticle, markNear, markNearby, markIn, markNot, markOr, markTurn, markAny, markOpen, markAM, markPM)
}

func (m *message) tokenMarks(each token, markers ...marker) bool {
	return m.tokenItem(each).marks(markers...)
}

func (m *message) tokenItem(each token) *item {
	return &item{senses: m.words.phrases[each.stem]}
}

// isLed reports whether a name is expected at a token.
func (m *message) isLed(start int) bool {
	if m.asked.Slot == Area || m.asked.Slot == Near {
		return true
	}
	for end := start; end > 0 && !m.tokens[end].pause; end-- {
		for from := max(end-longestPhrase, 0); from < end; from++ {
			if (&item{senses: m.words.phrases[keyOf(m.tokens[from:end])]}).marks(markNear, markNearby, markIn, markFar) {
				return true
			}
		}
		if !m.tokenMarks(m.tokens[end-1], markArticle) {
			break
		}
	}
	return false
}

// closest returns those of some candidates that match about as well as the best, and pass a test.
func closest(named []Named, wanted func(Named) bool) []Named {
	// The parts of names differ more in worth, by the length of the rest.
	const wholeMargin, partialMargin = 0.03, 0.08
	var kept []Named
	best := 0.0
	for _, each := range named {
		if wanted(each) {
			best = max(best, each.worth(1))
		}
	}
	for _, each := range named {
		margin := wholeMargin
		if each.Partial && best < matchAlone {
			margin = partialMargin
		}
		if wanted(each) && each.worth(1) >= best-margin {
			kept = append(kept, each)
		}
	}
	return kept
}
