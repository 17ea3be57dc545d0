package ask

import (
	"cmp"
	"slices"
	"time"

	"github.com/placegate/placegate/schemas"
	"github.com/placegate/placegate/stages/internal/authority"
	"github.com/placegate/placegate/stages/internal/developers"
	"github.com/placegate/placegate/stages/internal/question"
)

// source is a document or a fact of the graph, with its passages about the subject.
type source struct {
	// citation lacks what is of one passage.
	citation Citation
	rating   authority.Rating
	accepted bool
	passages []question.Passage
	// quote is what is cited for a fact, whose passage is in our words.
	quote string
}

func (s *source) key() string {
	return cmp.Or(s.citation.URL, s.citation.Source)
}

func (s *source) answers() bool {
	return slices.ContainsFunc(s.passages, func(passage question.Passage) bool { return passage.Answers })
}

// add takes a source if it has a passage, and marks its step if that is an answer.
func (q *inquiry) add(step *Step, found *source) {
	if len(found.passages) == 0 {
		return
	}
	found.citation.Step, found.citation.Accepted = step.Step, found.accepted
	found.citation.Tier, found.citation.Reason = found.rating.Tier, found.rating.Reason
	if q.sources = append(q.sources, found); found.answers() {
		step.Outcome = schemas.OutcomeFound
	}
}

// addDocument reads a document. Its id is given if the release holds it.
func (q *inquiry) addDocument(step *Step, document *schemas.Document, id schemas.DocumentID) {
	step.Read++
	found := &source{
		citation: Citation{
			URL: document.URL, Source: string(id), Title: cmp.Or(document.Title, document.Locator),
			Date: document.PublishedAt[:min(len(document.PublishedAt), len(time.DateOnly))], Restricted: document.Restricted,
		},
		rating:   q.rateDocument(document),
		passages: q.question.Passages(document.Title, document.Text),
	}
	// A page that is read afresh replaces the release's copy. In the release, a feed's item and its article share an address.
	if id == "" {
		q.sources = slices.DeleteFunc(q.sources, func(other *source) bool { return !other.accepted && other.key() == found.key() })
	}
	q.add(step, found)
}

// rateDocument keeps the tier that a document was gathered with, since its source's settings may have set it.
func (q *inquiry) rateDocument(document *schemas.Document) authority.Rating {
	if document.FirstSeen == "" {
		return q.rate(document.URL)
	}
	score := authority.TierScore(document.Tier)
	return authority.Rating{Tier: document.Tier, Score: score, Reason: document.TierReason, Family: document.Family}
}

func (q *inquiry) rate(address string) authority.Rating {
	return developers.Rate(q.Developers, q.rater, address)
}
