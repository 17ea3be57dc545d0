package assessment_test

import (
	"fmt"

	"github.com/placegate/placegate/schemas"
	"github.com/placegate/placegate/stages/internal/gate"
	"github.com/placegate/placegate/stages/internal/sampling"
)

// market is verdicts whose truth is known.
type market struct {
	verdicts []sampling.Verdict
	truth    map[schemas.VerdictID]bool
}

func (m *market) add(verdict sampling.Verdict, truth bool) {
	if m.truth == nil {
		m.truth = map[schemas.VerdictID]bool{}
	}
	m.verdicts, m.truth[verdict.ID] = append(m.verdicts, verdict), truth
}

// fill adds verdicts of one score, of which the first few are false, and returns them.
func (m *market) fill(factType schemas.FactType, score float64, count, wrong int) []sampling.Verdict {
	region := gate.Route(score, schemas.DefaultGate().Thresholds)
	for i := range count {
		id := schemas.VerdictID(fmt.Sprint(len(m.verdicts)))
		m.add(sampling.Verdict{ID: id, FactType: factType, Routed: region, Region: region, Score: score}, i >= wrong)
	}
	return m.verdicts[len(m.verdicts)-count:]
}

// label answers samples truly.
func (m market) label(samples []schemas.AuditSample, by string) []schemas.Entry {
	entries := make([]schemas.Entry, len(samples))
	for i, sample := range samples {
		label := &schemas.Label{
			Judged:   schemas.Judged{VerdictID: sample.VerdictID, FactType: sample.FactType, Routed: sample.Region},
			Question: sample.Question, Answer: schemas.AnswerNo, InclusionProbability: sample.InclusionProbability,
		}
		if m.truth[sample.VerdictID] {
			label.Answer = schemas.AnswerYes
		}
		entries[i] = schemas.Entry{Kind: schemas.EntryLabel, By: by, Label: label}
	}
	return entries
}

// errorFrom returns the true error of what a threshold accepts, leaving out some samples.
func (m market) errorFrom(threshold float64, seen []schemas.AuditSample) float64 {
	drawn := map[schemas.VerdictID]bool{}
	for _, sample := range seen {
		drawn[sample.VerdictID] = true
	}
	var accepted, wrong float64
	for _, verdict := range m.verdicts {
		if verdict.Score >= threshold && !verdict.Doubted && !drawn[verdict.ID] {
			accepted++
			if !m.truth[verdict.ID] {
				wrong++
			}
		}
	}
	return wrong / accepted
}
