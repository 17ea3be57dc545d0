package finding

import (
	"context"
	"fmt"
	"slices"
	"strings"

	"github.com/placegate/placegate/schemas"
	"github.com/placegate/placegate/stages/internal/fields"
)

// Measurement is how well some samples were read. Only grounded findings count, since no other takes a channel's prior.
type Measurement struct {
	// Rules, Models and Both are the results of the rules alone, the models alone, and the two together.
	Rules, Models, Both Result
	// Accuracy counts the rules' findings with the gazetteer and without, and those that the models add.
	Accuracy Accuracy
}

// Result is the precision and recall of one way of reading.
type Result struct {
	Precision, Recall map[schemas.FactType]Tally
	// Ungrounded counts the findings that failed grounding, and Problems the problems by reason.
	Ungrounded int
	Problems   map[schemas.Reason]int
	// Mistakes describes each wrong finding and each missed label.
	Mistakes []string
}

// Measure reads labelled samples with the models of some options, and their own gazetteer.
func Measure(ctx context.Context, options Options, samples Samples) (Measurement, error) {
	known, err := samples.Gazetteer()
	if err != nil {
		return Measurement{}, err
	}
	options.Gazetteer = known
	m := Measurement{Accuracy: Accuracy{}}
	for _, sample := range samples.Samples {
		if err := m.add(ctx, options, sample); err != nil {
			return Measurement{}, fmt.Errorf("the sample %s: %w", sample.ID, err)
		}
	}
	return m, nil
}

func (m *Measurement) add(ctx context.Context, options Options, sample Sample) error {
	// A market's first night has no gazetteer.
	first := New(Options{}).start(sample.Source())
	if err := first.readByRules(); err != nil {
		return err
	}
	both := New(options).start(sample.Source())
	if err := both.readByRules(); err != nil {
		return err
	}
	m.Rules.add(sample, both)
	if options.Model != nil || options.Vision != nil {
		alone := New(options).start(sample.Source())
		if alone.About != nil {
			alone.subjects = []*subject{{name: alone.About.Name}}
		}
		// The two readings share each reply, so that none is paid for twice.
		both.replies = map[string]answer{}
		alone.replies = both.replies
		for _, r := range []*reading{both, alone} {
			if err := r.readByModels(ctx); err != nil {
				return err
			}
		}
		m.Models.add(sample, alone)
		m.Both.add(sample, both)
	}
	counted := map[string]bool{}
	for _, found := range slices.Concat(both.findings, first.findings) {
		reader := options.readerOf(found.Method)
		key := strings.Join([]string{reader, Key(found.Subject), string(found.Field), found.Value}, "\n")
		if counted[key] || !both.isGrounded(found) {
			continue
		}
		counted[key] = true
		if m.Accuracy[reader] == nil {
			m.Accuracy[reader] = map[schemas.FactType]Tally{}
		}
		count(m.Accuracy[reader], found.Field, sample.states(found))
	}
	return nil
}

func count(tallies map[schemas.FactType]Tally, field schemas.FactType, isRight bool) {
	tally := tallies[field]
	if tally.Of++; isRight {
		tally.Right++
	}
	tallies[field] = tally
}

func (result *Result) add(sample Sample, r *reading) {
	if result.Precision == nil {
		result.Precision, result.Recall = map[schemas.FactType]Tally{}, map[schemas.FactType]Tally{}
		result.Problems = map[schemas.Reason]int{}
	}
	for _, problem := range r.problems {
		result.Problems[problem.Reason]++
	}
	grounded := slices.DeleteFunc(slices.Clone(r.findings), func(found Finding) bool { return !r.isGrounded(found) })
	result.Ungrounded += len(r.findings) - len(grounded)
	for _, found := range grounded {
		isRight := sample.states(found)
		if count(result.Precision, found.Field, isRight); !isRight {
			result.Mistakes = append(result.Mistakes,
				fmt.Sprintf("%s: wrong %s of %s by %s: %s", sample.ID, found.Field, found.Subject, found.Method, found.Value))
		}
	}
	for _, place := range sample.Places {
		for _, field := range fields.All() {
			if field.Type == schemas.FactName && place[knownKey] != nil {
				continue
			}
			for _, value := range place[field.Type] {
				isFound := slices.ContainsFunc(grounded, func(found Finding) bool { return place.isSubject(found) && found.gives(field, value) })
				if count(result.Recall, field.Type, isFound); !isFound {
					result.Mistakes = append(result.Mistakes, fmt.Sprintf("%s: missed %s: %s", sample.ID, field.Type, value))
				}
			}
		}
	}
}

func (s Sample) states(found Finding) bool {
	field, _ := fields.Get(found.Field)
	return slices.ContainsFunc(s.Places, func(place label) bool {
		return place.isSubject(found) && slices.ContainsFunc(place[found.Field], func(value string) bool { return found.gives(field, value) })
	})
}

func (l label) isSubject(found Finding) bool {
	spellings := l[schemas.FactName]
	return len(spellings) == 0 || slices.ContainsFunc(spellings, func(name string) bool { return Key(name) == Key(found.Subject) })
}

// gives wants a date as exact as its label.
func (f Finding) gives(field fields.Field, value string) bool {
	return f.Field == field.Type && (f.Value == value || field.Type != fields.DeliveryDate && field.Agree(f.Value, value))
}
