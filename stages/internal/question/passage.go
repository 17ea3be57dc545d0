package question

import (
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/clipperhouse/uax29/v2/sentences"

	"github.com/placegate/placegate/schemas"
	"github.com/placegate/placegate/stages/internal/bm25"
	"github.com/placegate/placegate/stages/internal/names"
)

const (
	// A question without a name is about a text that has this share of its words.
	topicShare = 0.75
	// wordShare is how many of a question's other words an answer must have.
	wordShare = 0.5
	// reach is how many sentences after a name may still be about it.
	reach = 2
	// mostSentenceBytes cuts a text without punctuation.
	mostSentenceBytes = 800
)

// Passage is a sentence that is about a question's subject.
type Passage struct {
	Sentence string
	// Text is the sentence, after those that lead to it from the subject's name.
	Text string
	// Page is 0 in a text without pages.
	Page int
	// Aspects are those of the question that it may answer.
	Aspects []*Aspect
	// Answers reports that it seems to answer. Whole adds that it has the question's other words.
	Answers, Whole bool
	// Fit ranks passages, from 0 to 1.
	Fit float64
}

// Concerns reports whether a text names the subject, or has the words of a question with none.
func (q *Question) Concerns(text string) bool {
	return q.topic().in(text)
}

// Shortens returns a test for whether the subject, or the words of a question with none, are two or more words of a longer name.
func (q *Question) Shortens() func(name string) bool {
	terms := bm25.Terms(q.topic().texts[0])
	return func(name string) bool { return len(terms) > 1 && hasRun(bm25.Terms(name), terms) }
}

// Relevance says from 0 to 1 how far a hit's title and snippet, or a link's words, bear on the question. Since they are
// only a sample of the page, half of the subject's words will do.
func (q *Question) Relevance(text string) float64 {
	terms, topic := bm25.Terms(text), q.topic()
	relevance := share(bm25.Terms(topic.texts[0]), terms)
	if topic.in(text) {
		relevance = 1
	} else if relevance <= wordShare {
		return 0
	}
	return relevance * (2 + share(bm25.Terms(q.rest()), terms) + q.answeredShare(text)) / 4
}

func (q *Question) answeredShare(text string) float64 {
	return float64(len(q.answered(text))) / float64(max(len(q.Aspects), 1))
}

// answered returns the aspects that a sentence may answer. The subject's own words and digits, as in "Tower 2", do not count.
func (q *Question) answered(sentence string) []*Aspect {
	own := strings.Fields(names.Fold(q.Subject()))
	words := slices.DeleteFunc(strings.Fields(names.Fold(sentence)), func(word string) bool { return slices.Contains(own, word) })
	hasFigure := slices.ContainsFunc(words, func(word string) bool { return strings.ContainsFunc(word, unicode.IsDigit) })
	return slices.DeleteFunc(slices.Clone(q.Aspects), func(aspect *Aspect) bool {
		hasCue := slices.ContainsFunc(words, aspect.Asks.has) || slices.ContainsFunc(words, aspect.Answers.has)
		return aspect.Figure && !hasFigure || !hasCue && !leadsToName(aspect, sentence, own)
	})
}

// leadsToName reports whether one of an aspect's leads comes before a name other than the subject's, or before "the" and one.
func leadsToName(aspect *Aspect, sentence string, own []string) bool {
	words := slices.DeleteFunc(split(sentence), func(w word) bool { return names.IsIgnored(w.folded) })
	notNames := loadVocabulary().NotNames
	for i := 1; i < len(words); i++ {
		next := words[i]
		if aspect.Leads.has(words[i-1].folded) && next.named && !notNames.has(next.folded) && !slices.Contains(own, next.folded) {
			return true
		}
	}
	return false
}

// Passages returns the sentences of a document that are about the subject: those that name it, those just after, and all
// of them if its title does. A form feed ends a page.
func (q *Question) Passages(title, text string) []Passage {
	topic := q.topic()
	if !topic.in(title + "\n" + text) {
		return nil
	}
	var passages []Passage
	titled := topic.in(title)
	pages := strings.Split(text, "\f")
	for number, page := range pages {
		all := splitSentences(page)
		// A brochure's title is often only its first line.
		titled = titled || number == 0 && len(all) > 0 && !endsSentence(all[0]) && topic.in(all[0])
		named := -reach - 1
		for i, sentence := range all {
			if topic.in(sentence) {
				named = i
			}
			from := i
			if i-named <= reach {
				from = named
			} else if !titled {
				continue
			}
			passage := q.judge(sentence, strings.Join(all[from:i+1], " "), title, i == named)
			if len(pages) > 1 {
				passage.Page = number + 1
			}
			passages = append(passages, passage)
		}
	}
	return passages
}

// Fact returns the passage for a field of the subject, worded in a sentence, if the question asks for it or only names the place.
func (q *Question) Fact(field schemas.FactType, sentence string) []Passage {
	passage := Passage{Sentence: sentence, Text: sentence, Fit: 1}
	passage.Aspects = slices.DeleteFunc(slices.Clone(q.Aspects), func(aspect *Aspect) bool { return !slices.Contains(aspect.Fields, field) })
	passage.Whole = len(q.Words) == 0 || share(bm25.Terms(q.rest()), bm25.Terms(sentence)) >= wordShare
	if passage.Answers = len(passage.Aspects) > 0 || len(q.Aspects) == 0 && passage.Whole; !passage.Answers {
		return nil
	}
	return []Passage{passage}
}

func (q *Question) judge(sentence, text, title string, named bool) Passage {
	passage := Passage{Sentence: sentence, Text: text, Aspects: q.answered(sentence), Whole: true}
	words, fit := bm25.Terms(q.rest()), q.answeredShare(sentence)
	if len(q.Names) > 0 && len(words) > 0 {
		fit += share(words, bm25.Terms(sentence))
		passage.Whole = share(words, bm25.Terms(sentence)) > 0 && share(words, bm25.Terms(title+" "+text)) >= wordShare
	}
	switch {
	case strings.HasSuffix(sentence, "?") || strings.HasSuffix(sentence, "؟"):
	case len(q.Aspects) > 0:
		passage.Answers = len(passage.Aspects) > 0
	case len(q.Names) > 0 && len(words) > 0:
		passage.Answers = passage.Whole
	default:
		passage.Answers = named && endsSentence(sentence)
	}
	if named {
		fit += 0.5
	}
	if endsSentence(sentence) {
		fit += 0.25
	}
	passage.Fit = (0.25 + fit) / 3
	return passage
}

// topic is what a text must have to be about a question: one of some names, or most of some words.
type topic struct {
	texts  []string
	isName bool
}

func (q *Question) topic() topic {
	if len(q.Names) == 0 {
		return topic{texts: []string{q.rest()}}
	}
	return topic{texts: append([]string{q.Subject()}, q.Aliases...), isName: true}
}

func (t topic) in(text string) bool {
	terms := bm25.Terms(text)
	if !t.isName {
		return share(bm25.Terms(t.texts[0]), terms) >= topicShare
	}
	return slices.ContainsFunc(t.texts, func(name string) bool { return hasRun(terms, bm25.Terms(name)) })
}

// hasRun reports whether a name's terms stand together in a text, or run into one word, as they do in an address.
func hasRun(text, name []string) bool {
	for start := range text {
		if len(name) > 0 && (text[start] == strings.Join(name, "") || slices.Equal(text[start:min(start+len(name), len(text))], name)) {
			return true
		}
	}
	return false
}

// share returns how many of the wanted terms are among others. It is 0 if none are wanted.
func share(wanted, among []string) float64 {
	found := 0
	for _, term := range wanted {
		if slices.Contains(among, term) {
			found++
		}
	}
	return float64(found) / float64(max(len(wanted), 1))
}

func endsSentence(text string) bool {
	last, _ := utf8.DecodeLastRuneInString(strings.TrimRight(text, `"”’)`))
	return unicode.Is(unicode.Sentence_Terminal, last)
}

// splitSentences returns a text's sentences, headings and rows, each on one line.
func splitSentences(text string) []string {
	var all []string
	for found := sentences.FromString(unwrap(text)); found.Next(); {
		sentence := strings.Join(strings.Fields(found.Value()), " ")
		for len(sentence) > mostSentenceBytes {
			cut := strings.LastIndexByte(sentence[:mostSentenceBytes], ' ')
			if cut <= 0 {
				cut = len(strings.ToValidUTF8(sentence[:mostSentenceBytes], ""))
			}
			all, sentence = append(all, sentence[:cut]), strings.TrimSpace(sentence[max(cut, 1):])
		}
		if sentence != "" {
			all = append(all, sentence)
		}
	}
	return all
}

// unwrap joins the lines that mail and PDFs break within a sentence: those that are full, or that a small letter follows.
func unwrap(text string) string {
	const shortestFull, longestFull = 55, 120
	var joined strings.Builder
	lines := strings.Split(text, "\n")
	for i, line := range lines[:len(lines)-1] {
		line, next := strings.TrimSpace(line), strings.TrimSpace(lines[i+1])
		first, _ := utf8.DecodeRuneInString(next)
		length := utf8.RuneCountInString(line)
		joined.WriteString(line)
		if next != "" && !endsSentence(line) && (unicode.IsLower(first) || length >= shortestFull && length <= longestFull) {
			joined.WriteByte(' ')
		} else {
			joined.WriteByte('\n')
		}
	}
	return joined.String() + lines[len(lines)-1]
}
