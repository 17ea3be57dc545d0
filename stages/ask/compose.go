package ask

import (
	"cmp"
	"context"
	"slices"
	"strings"

	"github.com/placegate/placegate/schemas"
	"github.com/placegate/placegate/stages/internal/authority"
	"github.com/placegate/placegate/stages/internal/bm25"
	"github.com/placegate/placegate/stages/internal/names"
	"github.com/placegate/placegate/stages/internal/question"
)

// The ways in which an answer is worded.
const (
	methodQuotes = "quotes"
	methodModel  = "model"
)

// excerpt is a passage with its source.
type excerpt struct {
	question.Passage
	source *source
}

// compose words the answer: by the model if it gives a sentence that holds, and otherwise by quoting.
func (q *inquiry) compose(ctx context.Context) error {
	if q.model != nil {
		if err := q.paraphrase(ctx); err != nil {
			return err
		}
	}
	if len(q.answer.Sentences) == 0 {
		q.quote()
	}
	switch {
	case len(q.answer.Sentences) > 0:
		q.answer.Outcome = schemas.OutcomeFound
	case slices.ContainsFunc(q.answer.Steps, func(step Step) bool { return step.Outcome == schemas.OutcomeFailed }):
		q.answer.Outcome = schemas.OutcomeFailed
	default:
		q.answer.Outcome = schemas.OutcomeNoData
	}
	return nil
}

// quote answers with the graph's facts, and with each kept document's best sentence on each thing that is asked.
func (q *inquiry) quote() {
	said := map[*source][]*question.Aspect{}
	for _, e := range q.excerpts(func(passage question.Passage) bool { return passage.Answers }) {
		earlier, isQuoted := said[e.source]
		if !isQuoted || slices.ContainsFunc(e.Aspects, func(aspect *question.Aspect) bool { return !slices.Contains(earlier, aspect) }) {
			said[e.source] = slices.Concat(earlier, e.Aspects)
			q.say(e.Sentence, e, e.Text)
			q.answer.Method = methodQuotes
		}
	}
}

// excerpts returns the wanted passages: the graph's, then those of each document that is kept, its best first.
func (q *inquiry) excerpts(wanted func(question.Passage) bool) []excerpt {
	var facts, all []excerpt
	var index bm25.Index
	for _, source := range q.sources {
		for _, passage := range source.passages {
			if source.accepted {
				facts = append(facts, excerpt{passage, source})
			} else if wanted(passage) {
				all = append(all, excerpt{passage, source})
				index.Add(bm25.Field{Text: passage.Sentence, Weight: 1})
			}
		}
	}
	// BM25 decides between passages that the rules find equal.
	const mostLift = 0.05
	for i, score := range index.Scores(q.question.Text) {
		all[i].Fit += mostLift * score / (1 + score)
	}
	best := map[*source]float64{}
	for _, e := range all {
		best[e.source] = max(best[e.source], e.Fit)
	}
	var candidates []authority.Candidate
	for _, source := range q.sources {
		candidates = append(candidates, authority.Candidate{URL: source.key(), Relevance: best[source], Rating: source.rating})
	}
	if q.Authority == authority.Strict && len(facts) > 0 {
		candidates = slices.DeleteFunc(candidates, func(c authority.Candidate) bool { return c.Rating.Tier == schemas.TierLow })
	}
	slices.SortStableFunc(all, func(a, b excerpt) int { return cmp.Compare(b.Fit, a.Fit) })
	chosen := facts
	for _, kept := range authority.Keep(candidates, q.Authority, q.Pages, q.PerDomain) {
		for _, e := range all {
			if e.source.key() == kept.URL {
				chosen = append(chosen, e)
			}
		}
	}
	return chosen
}

// say adds a sentence that rests on a quotation. One that is said twice gains a citation.
func (q *inquiry) say(text string, from excerpt, quote string) {
	citation := from.source.citation
	citation.Page, citation.Quote = from.Page, quote
	if from.source.accepted {
		citation.Quote = from.source.quote
	}
	at := slices.IndexFunc(q.answer.Citations, func(other Citation) bool {
		other.Number = 0
		return other == citation
	})
	if at < 0 {
		at, citation.Number = len(q.answer.Citations), len(q.answer.Citations)+1
		q.answer.Citations = append(q.answer.Citations, citation)
	}
	text = strings.Join(strings.Fields(text), " ")
	for i, sentence := range q.answer.Sentences {
		if names.Fold(sentence.Text) == names.Fold(text) {
			if !slices.Contains(sentence.Citations, at+1) {
				q.answer.Sentences[i].Citations = append(q.answer.Sentences[i].Citations, at+1)
			}
			return
		}
	}
	q.answer.Sentences = append(q.answer.Sentences, Sentence{Text: text, Citations: []int{at + 1}})
}
