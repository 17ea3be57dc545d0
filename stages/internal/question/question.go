// Package question reads a question about places by rule: what it names, what it asks, what to search for, and which
// sentences of a text answer it.
package question

import (
	"slices"
	"strings"
	"unicode"

	"github.com/placegate/placegate/stages/internal/bm25"
	"github.com/placegate/placegate/stages/internal/names"
)

// Question is a question, taken apart.
type Question struct {
	Text string
	// Names are those in it, as written. The first is its subject, and Aliases are the subject's other names.
	Names, Aliases []string
	Aspects        []*Aspect
	// Words are the rest of those that carry meaning, as written.
	Words []string
}

// Known is a name of the graph.
type Known struct {
	Name string
	// Setting marks an area or a developer, which is the subject only if nothing else is named.
	Setting bool
}

// word is a word of a question.
type word struct {
	text, folded string
	// named marks one that is quoted or is written as a name. known is the name of the graph that it is part of.
	named bool
	known *Known
	// apart marks one that punctuation parts from the word before.
	apart bool
}

// Mentions returns a test for whether a name may be in a question. It is cheap enough for every name of a market.
func Mentions(text string) func(name string) bool {
	folded := strings.Join(strings.Fields(names.Fold(text)), "")
	return func(name string) bool {
		name = strings.ReplaceAll(names.Fold(name), " ", "")
		return name != "" && strings.Contains(folded, name)
	}
}

// Parse reads a question, given the names of the graph that it [Mentions].
func Parse(text string, known []Known) *Question {
	q := &Question{Text: text}
	words := split(text)
	known = slices.Clone(known)
	slices.SortStableFunc(known, func(a, b Known) int { return len(b.Name) - len(a.Name) })
	for i := range known {
		markKnown(words, &known[i])
	}
	var subjects, settings []string
	for len(words) > 0 {
		run := nameAt(words)
		switch {
		case len(run) == 0:
			q.addWord(words[0])
		case isSetting(run):
			settings = append(settings, join(run))
		default:
			subjects = append(subjects, join(run))
		}
		words = words[max(len(run), 1):]
	}
	q.Names = slices.Concat(subjects, settings)
	return q
}

func (q *Question) addWord(w word) {
	switch aspect := aspectOf(w.folded); {
	case aspect != nil && !slices.Contains(q.Aspects, aspect):
		q.Aspects = append(q.Aspects, aspect)
	case aspect == nil && !IsEmpty(w.folded):
		q.Words = append(q.Words, w.text)
	}
}

// split cuts a text into words. In a script without spaces each character is one.
func split(text string) []word {
	var words []word
	var letters []rune
	quoted, apart := false, true
	// Capitals mean nothing in a text that has no small letters.
	cased := strings.ContainsFunc(text, unicode.IsLower)
	end := func() {
		if w := (word{text: string(letters), folded: names.Fold(string(letters)), apart: apart}); w.folded != "" {
			w.named = quoted || cased && looksNamed(w, words)
			words, apart = append(words, w), false
		}
		letters = nil
	}
	for _, char := range text {
		switch {
		case names.WrittenIn(string(char)) == "unspaced":
			end()
			letters = []rune{char}
			end()
		case unicode.In(char, unicode.Letter, unicode.Digit, unicode.Mark):
			letters = append(letters, char)
		default:
			end()
			isQuote := strings.ContainsRune(`"“”«»„`, char)
			quoted, apart = quoted != isQuote, apart || isQuote || strings.ContainsRune(",;:?!()،", char)
		}
	}
	end()
	return words
}

// looksNamed takes a capital for the sign of a name, unless it only starts a sentence. A number or a letter may end a name.
func looksNamed(w word, before []word) bool {
	first := []rune(w.text)[0]
	continues := len(before) > 0 && before[len(before)-1].named && !w.apart
	switch {
	case continues && (unicode.IsDigit(first) || unicode.IsUpper(first) && len(w.folded) == 1):
		return true
	case !unicode.IsUpper(first) || IsEmpty(w.folded):
		return false
	}
	return continues || aspectOf(w.folded) == nil
}

// markKnown marks where a name of the graph stands, unless a longer one does, or it is only a common word there.
func markKnown(words []word, known *Known) {
	name := split(known.Name)
	isNamed := func(w word) bool { return w.named }
	isUncommon := func(w word) bool { return !IsEmpty(w.folded) && aspectOf(w.folded) == nil }
	for start := 0; len(name) > 0 && start+len(name) <= len(words); start++ {
		run := words[start : start+len(name)]
		if !slices.EqualFunc(run, name, func(a, b word) bool { return a.folded == b.folded && a.known == nil }) {
			continue
		}
		othersNamed := slices.ContainsFunc(words, isNamed)
		standsOut := slices.ContainsFunc(run, isUncommon) && (len(run) > 1 || !othersNamed)
		// "The Address" has only its capitals to show for it.
		asWritten := start > 0 && !othersNamed && join(run) == known.Name
		if !slices.ContainsFunc(run, isNamed) && !standsOut && !asWritten {
			continue
		}
		for i := range run {
			run[i].known = known
		}
	}
}

// nameAt returns the name that some words start with. One that goes on past a known name, as "Alder Gate 2" does, is another.
func nameAt(words []word) []word {
	length := 0
	for i, w := range words {
		continuesKnown := i > 0 && w.known != nil && w.known == words[i-1].known
		startsAnother := i > 0 && (w.apart || w.known != nil && (words[i-1].known != nil || !w.named))
		if !continuesKnown && (startsAnother || !w.named && w.known == nil) {
			break
		}
		length++
	}
	return words[:length]
}

func isSetting(run []word) bool {
	return !slices.ContainsFunc(run, func(w word) bool { return w.known == nil || !w.known.Setting })
}

func join(run []word) string {
	var text strings.Builder
	for i, w := range run {
		if i > 0 && names.WrittenIn(w.text) != "unspaced" {
			text.WriteByte(' ')
		}
		text.WriteString(w.text)
	}
	return text.String()
}

// Subject returns the name that the question is about, or "".
func (q *Question) Subject() string {
	if len(q.Names) == 0 {
		return ""
	}
	return q.Names[0]
}

// Is reports whether the subject is some name, but for case, accents and punctuation.
func (q *Question) Is(name string) bool {
	return q.Subject() != "" && join(folded(split(name))) == join(folded(split(q.Subject())))
}

func folded(words []word) []word {
	for i := range words {
		words[i].text = words[i].folded
	}
	return words
}

// rest returns Words as one text.
func (q *Question) rest() string {
	var run []word
	for _, text := range q.Words {
		run = append(run, word{text: text})
	}
	return join(run)
}

// Queries plans the searches for a question in a market: its own words, its subject with each thing asked, and its subject alone.
func (q *Question) Queries(market string) []string {
	subject, others := q.rest(), ""
	if len(q.Names) > 0 {
		subject, others = `"`+q.Subject()+`"`, strings.Join(q.Names[1:], " ")
	}
	if others == "" && share(bm25.Terms(market), bm25.Terms(q.Text)) < 1 {
		others = market
	}
	queries := []string{join(split(q.Text))}
	for _, aspect := range q.Aspects {
		queries = append(queries, subject+" "+aspect.Search)
	}
	if len(q.Aspects) == 0 && len(q.Names) > 0 {
		queries = append(queries, subject+" "+q.rest())
	}
	return Distinct(append(queries, subject+" "+others))
}

// Distinct returns some queries without extra spaces, empty ones and repeats.
func Distinct(queries []string) []string {
	var distinct []string
	for _, query := range queries {
		query = strings.Join(strings.Fields(query), " ")
		if query != "" && !slices.ContainsFunc(distinct, func(other string) bool { return strings.EqualFold(other, query) }) {
			distinct = append(distinct, query)
		}
	}
	return distinct
}
