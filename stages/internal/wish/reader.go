package wish

import (
	"maps"
	"slices"
	"time"
)

// Reader reads messages about one market. It is safe for concurrent use if its Market is.
type Reader struct {
	market Market
	// vocabularies are English alone, and then English with each other language.
	vocabularies []*vocabulary
}

// NewReader returns a Reader that also knows the ids of the market's own categories and cuisines.
func NewReader(market Market, categories, cuisines []string) *Reader {
	r := &Reader{market: market}
	all := languages()
	for _, other := range all {
		words := newVocabulary(all[0], other)
		words.learn(classKind, slices.Sorted(maps.Keys(Rules().Kinds)))
		words.learn(classKind, categories)
		words.learn(classCuisine, cuisines)
		r.vocabularies = append(r.vocabularies, words)
	}
	return r
}

// Asked is the question that a message answers. Feature is set if "yes" would ask for one.
type Asked struct {
	Slot    Slot
	Feature string
}

// message is a message while it is read.
type message struct {
	text   string
	tokens []token
	words  *vocabulary
	market Market
	asked  Asked
	now    time.Time
	// before is the state that the message changes.
	before State
	items  []*item
	// unplaced are the names in it that no place has.
	unplaced []string
	// parts are the kinds in it that the wanted place should have.
	parts []string
}

// Read returns the state after one more message. now is the market's local time.
func (r *Reader) Read(before State, asked Asked, text string, now time.Time) State {
	m := &message{text: text, tokens: tokenise(text), market: r.market, asked: asked, now: now, before: before}
	m.words = r.vocabularyOf(m.tokens)
	m.words.correct(m.tokens)
	m.items = m.segment()
	if m.marks(markReset) {
		m.before = State{}
	}
	return m.apply(m.statements())
}

// vocabularyOf picks the language that knows the most words. Those with capitals are likely names, and do not count.
func (r *Reader) vocabularyOf(tokens []token) *vocabulary {
	best, most := r.vocabularies[0], 0
	for _, words := range r.vocabularies {
		known := 0
		for _, each := range tokens {
			if words.stems[each.stem] && (!each.capital || len(each.stem) > 3) {
				known++
			}
		}
		if known > most {
			best, most = words, known
		}
	}
	return best
}

func (m *message) marks(markers ...marker) bool {
	return anyMarks(m.items, markers...)
}

func anyMarks(items []*item, markers ...marker) bool {
	return slices.ContainsFunc(items, func(it *item) bool { return it.marks(markers...) })
}
