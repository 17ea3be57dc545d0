package publish

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
	"sync"

	"github.com/placegate/placegate/schemas"
	"github.com/placegate/placegate/stages/internal/embedded"
	"github.com/placegate/placegate/stages/internal/publication"
)

const (
	maxQuestions = 3
	// maxAsked is how many places a question names.
	maxAsked = 4
	// guessWeight is how many tagged places a question's own share counts as.
	guessWeight = 4
)

var questionColumns = []string{"Question", "Unknown for", "Whom to ask"}

// question is an entry of rules/questions.yaml.
type question struct {
	Label      string           `yaml:"label"`
	Ask        string           `yaml:"ask"`
	Tag        string           `yaml:"tag"`
	Field      schemas.FactType `yaml:"field"`
	Share      float64          `yaml:"share"`
	Differ     float64          `yaml:"differ"`
	Categories []string         `yaml:"categories"`
	Spellings  []string         `yaml:"spellings"`
}

var questions = sync.OnceValue(func() []question { return embedded.MustLoad[[]question]("rules/questions.yaml") })

// answer is what is known of a place on one question.
type answer uint8

const (
	unknown answer = iota
	// stated is any answer but a tag's yes or no, such as a merchant's own words.
	stated
	taggedYes
	taggedNo
	answerKinds
)

// answersOf returns what is known of a place on each question, in order.
func answersOf(p *place, r *record, claims []claim) []answer {
	answers := make([]answer, len(questions()))
	for i := range questions() {
		q := &questions()[i]
		field := slices.Index(fieldFacts[:], q.Field)
		switch tagged := r.tag(q.Tag); {
		case strings.EqualFold(tagged, "no"):
			answers[i] = taggedNo
		case tagged != "":
			answers[i] = taggedYes
		case field >= 0 && p.cells[field] != "", slices.ContainsFunc(claims, func(c claim) bool { return c.label == q.Label }):
			answers[i] = stated
		}
	}
	return answers
}

// unknownWorth is a question, the shown places that leave it open, and how much their answers would narrow the list.
type unknownWorth struct {
	question *question
	names    []string
	worth    float64
}

// worthAsking orders the open questions as facets are ordered. c(n − c) counts the pairs of places that a label tells
// apart, so a question is worth the number of places that leave it open, times the chance that two answers differ.
func (s *subject) worthAsking(shown []*place) []unknownWorth {
	var open []unknownWorth
	for i := range questions() {
		q := &questions()[i]
		if q.Ask == "" || q.Categories != nil && !slices.Contains(q.Categories, s.category.ID) {
			continue
		}
		found := unknownWorth{question: q}
		for _, p := range shown {
			if p.answers[i] == unknown {
				found.names = append(found.names, p.cells[nameField])
			}
		}
		if len(found.names) > 0 {
			found.worth = float64(len(found.names)) * s.chanceToDiffer(i)
			open = append(open, found)
		}
	}
	slices.SortStableFunc(open, func(a, b unknownWorth) int { return cmp.Compare(b.worth, a.worth) })
	return open[:min(len(open), maxQuestions)]
}

// chanceToDiffer looks only within the note's own area, so that a change elsewhere revises nothing.
func (s *subject) chanceToDiffer(index int) float64 {
	q := &questions()[index]
	if q.Differ > 0 {
		return q.Differ
	}
	var counts [answerKinds]float64
	for _, p := range s.ranked {
		counts[p.answers[index]]++
	}
	// The conversion keeps a processor from fusing the sum, which would round it otherwise.
	yes := (counts[taggedYes] + float64(guessWeight*q.Share)) / (counts[taggedYes] + counts[taggedNo] + guessWeight)
	return 2 * yes * (1 - yes)
}

// questionsBlock returns no block if nothing is unknown.
func (s *subject) questionsBlock(shown []*place, evidenceIDs []string) []publication.Block {
	block := publication.Block{
		ID: publication.QuestionsBlock, Type: publication.Table, Mode: publication.Analysis, EvidenceIDs: evidenceIDs, Columns: questionColumns,
	}
	for _, open := range s.worthAsking(shown) {
		whom := strings.Join(open.names[:min(len(open.names), maxAsked)], ", ")
		if more := len(open.names) - maxAsked; more > 0 {
			whom += fmt.Sprintf(" and %d more", more)
		}
		block.Rows = append(block.Rows, []any{open.question.Ask, fmt.Sprintf("%d of %d", len(open.names), len(shown)), whom})
	}
	if len(block.Rows) == 0 {
		return nil
	}
	return []publication.Block{block}
}
