package wish

import (
	"slices"
)

// item is a phrase, a name or an unknown word.
type item struct {
	tokens []token
	// text is as it was typed.
	text   string
	senses []sense
	// named is what the market calls so, best first.
	named []Named
	// used is set once the item has played its part.
	used bool
}

// id returns the item's first sense of a class.
func (it *item) id(wanted class) (string, bool) {
	for _, each := range it.senses {
		if each.class == wanted {
			return each.id, true
		}
	}
	return "", false
}

func (it *item) has(classes ...class) bool {
	return slices.ContainsFunc(it.senses, func(each sense) bool { return slices.Contains(classes, each.class) })
}

// marks reports whether the item is any of some markers.
func (it *item) marks(markers ...marker) bool {
	return slices.ContainsFunc(markers, func(m marker) bool { return slices.Contains(it.senses, sense{classMarker, string(m)}) })
}

func (it *item) isContent() bool {
	return len(it.named) > 0 || slices.ContainsFunc(it.senses, sense.isContent)
}

func (it *item) spansPause() bool {
	return slices.ContainsFunc(it.tokens[1:], func(each token) bool { return each.pause })
}

func (it *item) isUnknown() bool {
	return len(it.senses) == 0 && len(it.named) == 0
}

// What a token is worth in each role, when rival groupings are compared. Each further token of a phrase or a name adds a bonus.
const (
	worthPlain   = 0.4
	worthListed  = 0.7
	worthDoubted = 0.15
	worthJoined  = 0.25
)

// segment groups the tokens into the items that explain the most of them.
func (m *message) segment() []*item {
	type path struct {
		worth float64
		last  *item
	}
	best := make([]path, len(m.tokens)+1)
	for start := range m.tokens {
		for end := start + 1; end <= min(len(m.tokens), start+longestName); end++ {
			candidate, worth := m.itemOf(start, end)
			worth += best[start].worth + worthJoined*float64(end-start-1)
			if candidate != nil && (best[end].last == nil || worth > best[end].worth) {
				best[end] = path{worth, candidate}
			}
		}
	}
	var items []*item
	for end := len(m.tokens); end > 0; end -= len(best[end].last.tokens) {
		items = append(items, best[end].last)
	}
	slices.Reverse(items)
	return items
}

// itemOf returns the best reading of some tokens as one item, if there is any.
func (m *message) itemOf(start, end int) (*item, float64) {
	tokens := m.tokens[start:end]
	it := &item{tokens: tokens, text: m.text[tokens[0].start:tokens[len(tokens)-1].end], senses: m.words.phrases[keyOf(tokens)]}
	if it.spansPause() {
		it.senses = nil
	}
	if len(tokens) == 1 && isNumber(tokens[0].word) {
		it.senses = append(slices.Clone(it.senses), sense{classNumber, tokens[0].word})
	}
	worth := 0.0
	for _, each := range tokens {
		switch {
		case len(it.senses) == 0:
		case !it.isContent() && len(tokens) == 1:
			worth += worthPlain
		default:
			worth += worthListed
		}
		if each.corrected {
			worth -= worthDoubted
		}
	}
	if named := m.nameAt(start, it); len(named) > 0 && named[0].worth(len(tokens)) > worth {
		it.senses, it.named = nil, named
		return it, named[0].worth(len(tokens))
	}
	if len(it.senses) == 0 && len(tokens) > 1 {
		return nil, 0
	}
	return it, worth
}
