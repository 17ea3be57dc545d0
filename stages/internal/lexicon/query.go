package lexicon

import (
	"cmp"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/placegate/placegate/stages/internal/names"
	"github.com/placegate/placegate/stages/internal/spelling"
)

// mostTerms is the number of words of a text that names reads.
const mostTerms = 32

// arabicArticle is written as part of its word, and names reads the word without it.
const arabicArticle = "ال"

// termSet has bit i set for term i.
type termSet uint32

// term is a word of a query.
type term struct {
	// text is canonical, and written is the same before any synonym took its place.
	text, written string
	// article is the small word before it, which a name may write as part of it.
	article string
	class   names.Class
	sounds  spelling.Word
	weight  float32
	// known is whether any name has it.
	known bool
	// unspaced terms are pairs of characters.
	unspaced bool
}

// hit is a word of the vocabulary that some terms may stand for.
type hit struct {
	word  wordID
	terms termSet
	// share is less than 1 for a word that is only part of its term.
	share   float32
	quality float32
	// untyped is the share of the word that a prefix lacks.
	untyped float32
	how     How
}

// Query is a text with the words that it may be made of. It can be searched for more than once, by one goroutine.
type Query struct {
	lexicon *Lexicon
	// key is the Key of the text, and letters is the text folded and without spaces.
	key, letters string
	terms        []term
	// hits are sorted by word, then best first.
	hits []hit
	// weight is that of all the terms.
	weight float32
}

// Read prepares a text for searching. While a user is typing, its last word may be unfinished.
func (l *Lexicon) Read(text string, typing bool) *Query {
	// Each word costs time, so a text longer than this is found only as it stands.
	const mostExpanded = 16
	words := read(text)
	q := &Query{lexicon: l, key: keyOf(words)}
	if len(words) == 0 || isOneKeyHeld(q.key) || (len(words) > mostExpanded && words[0].Script != names.Unspaced) {
		return q
	}
	for _, word := range words {
		t := term{text: word.Text, written: word.Text, class: classOf(word), sounds: spelling.Hear([]byte(word.Text))}
		_, t.known = l.find([]byte(word.Text))
		t.unspaced = word.Script == names.Unspaced
		q.terms = append(q.terms, t)
	}
	folded := names.Fold(text)
	q.letters = lettersOf(folded)
	q.noteWritten(folded)
	q.expand(typing)
	slices.SortStableFunc(q.hits, func(a, b hit) int { return cmp.Or(cmp.Compare(a.word, b.word), cmp.Compare(b.quality, a.quality)) })
	q.hits = slices.CompactFunc(q.hits, func(a, b hit) bool { return a.word == b.word && a.terms == b.terms && a.share == b.share })
	q.weigh()
	return q
}

// isOneKeyHeld reports a text such as "aaaa", whose lack of consonants would make it like many words.
func isOneKeyHeld(text string) bool {
	const shortest = 4
	first, _ := utf8.DecodeRuneInString(text)
	return utf8.RuneCountInString(text) >= shortest && !unicode.IsDigit(first) && strings.Trim(text, string(first)) == ""
}

// Key returns the Key of the query's text.
func (q *Query) Key() string { return q.key }

// Words returns the canonical words of the query's text.
func (q *Query) Words() []string {
	words := make([]string, len(q.terms))
	for i := range q.terms {
		words[i] = q.terms[i].text
	}
	return words
}

// noteWritten finds how each term was written.
func (q *Query) noteWritten(folded string) {
	next, article := 0, ""
	for token := range strings.SplitSeq(folded, " ") {
		if names.IsIgnored(token) {
			article = token
			continue
		}
		if words := read(token); len(words) == 1 {
			if at := slices.IndexFunc(q.terms[next:], func(t term) bool { return t.text == words[0].Text }); at >= 0 {
				next += at + 1
				if stem, found := strings.CutPrefix(token, arabicArticle); found && utf8.RuneCountInString(stem) > 1 {
					token, article = stem, arabicArticle
				}
				q.terms[next-1].written, q.terms[next-1].article = token, article
			}
		}
		article = ""
	}
}

// weigh gives each term the weight of the word that it most likely is.
func (q *Query) weigh() {
	const leastTelling = 0.8
	for i := range q.terms {
		t := &q.terms[i]
		unheard := q.lexicon.weigh(t.class, []byte(t.text), 0)
		t.weight = unheard
		best := float32(leastTelling)
		for _, found := range q.hits {
			if found.terms == 1<<i && found.share == 1 && found.quality > best && found.how != Completed {
				best, t.weight = found.quality, min(q.lexicon.weights[found.word], unheard)
			}
		}
		q.weight += t.weight
	}
}

// hitsOf returns the hits on a word, best first.
func (q *Query) hitsOf(word wordID) []hit {
	first, _ := slices.BinarySearchFunc(q.hits, word, func(h hit, word wordID) int { return cmp.Compare(h.word, word) })
	end := first
	for end < len(q.hits) && q.hits[end].word == word {
		end++
	}
	return q.hits[first:end]
}
