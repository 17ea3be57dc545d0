// Package assessment joins a release's verdicts and audit samples to the ledger's labels, and measures the gate by them.
//
// It is the one place that says which labels count. Curators' decisions never do: they are not a random sample.
package assessment

import (
	"maps"
	"math"
	"slices"

	"github.com/placegate/placegate/schemas"
	"github.com/placegate/placegate/stages/internal/gate"
	"github.com/placegate/placegate/stages/internal/sampling"
)

const (
	// nearlyAll is the answered share of a draw from which the rest cannot bias it much.
	nearlyAll = 0.9
	// sameRate is how far an inclusion probability may drift, as a share of itself, for a draw to count as the same one.
	sameRate = 0.1
)

// Audit is the verdicts of one fact type, and what is known of their samples.
type Audit struct {
	FactType schemas.FactType
	Verdicts []*sampling.Verdict
	strata   map[sampling.Stratum]*stratum
}

type stratum struct {
	sampling.Stratum
	verdicts int
	// samples are in the order of the draw.
	samples []sample
	// counted are those that enter an estimate.
	counted          []observation
	unsure, setAside int
}

type sample struct {
	schemas.AuditSample
	verdict *sampling.Verdict
	// labellers are in the order in which they first answered, and answers holds the latest of each.
	labellers []string
	answers   map[string]schemas.Answer
	// fresh is whether it was labelled under the present draw, and not only under an earlier one.
	fresh bool
}

type observation struct {
	verdict *sampling.Verdict
	yes     bool
}

// asked is a question about a verdict with the evidence that it had at some time.
type asked struct {
	id       schemas.VerdictID
	basis    string
	question schemas.AuditQuestion
}

// New returns the audit of each fact type, in order of name. The entries are those in force, oldest first.
// A label counts only if its verdict is in the present draw with the same basis, and then with its present score and region.
func New(verdicts []sampling.Verdict, samples []schemas.AuditSample, entries []schemas.Entry) []*Audit {
	drawn := make(map[schemas.VerdictID]*sampling.Verdict, len(samples))
	for _, each := range samples {
		drawn[each.VerdictID] = nil
	}
	audits := map[schemas.FactType]*Audit{}
	for i := range verdicts {
		verdict := &verdicts[i]
		if audits[verdict.FactType] == nil {
			audits[verdict.FactType] = &Audit{FactType: verdict.FactType, strata: map[sampling.Stratum]*stratum{}}
		}
		audits[verdict.FactType].add(verdict)
		if _, wanted := drawn[verdict.ID]; wanted {
			drawn[verdict.ID] = verdict
		}
	}
	labels := map[asked][]*schemas.Entry{}
	for i := range entries {
		if label := entries[i].Label; entries[i].Kind == schemas.EntryLabel {
			key := asked{label.VerdictID, label.Basis, label.Question}
			labels[key] = append(labels[key], &entries[i])
		}
	}
	for _, each := range samples {
		verdict := drawn[each.VerdictID]
		if verdict == nil {
			continue
		}
		if from := audits[verdict.FactType].strata[sampling.StratumOf(each)]; from != nil {
			from.samples = append(from.samples, newSample(each, verdict, labels[asked{verdict.ID, verdict.Basis, each.Question}]))
		}
	}
	var sorted []*Audit
	for _, factType := range slices.Sorted(maps.Keys(audits)) {
		for _, each := range audits[factType].strata {
			each.count()
		}
		sorted = append(sorted, audits[factType])
	}
	return sorted
}

func (a *Audit) add(verdict *sampling.Verdict) {
	a.Verdicts = append(a.Verdicts, verdict)
	for _, key := range verdict.Strata() {
		if a.strata[key] == nil {
			a.strata[key] = &stratum{Stratum: key}
		}
		a.strata[key].verdicts++
	}
}

// stratum returns one, which is empty if it has no verdict.
func (a *Audit) stratum(question schemas.AuditQuestion, region schemas.Region) *stratum {
	if found := a.strata[sampling.Stratum{FactType: a.FactType, Question: question, Region: region}]; found != nil {
		return found
	}
	return &stratum{}
}

func newSample(drawn schemas.AuditSample, verdict *sampling.Verdict, labels []*schemas.Entry) sample {
	s := sample{AuditSample: drawn, verdict: verdict, answers: map[string]schemas.Answer{}}
	for _, entry := range labels {
		if _, again := s.answers[entry.By]; !again {
			s.labellers = append(s.labellers, entry.By)
		}
		s.answers[entry.By] = entry.Label.Answer
		s.fresh = s.fresh || entry.Label.Routed == verdict.Routed &&
			math.Abs(entry.Label.InclusionProbability-drawn.InclusionProbability) <= sameRate*drawn.InclusionProbability
	}
	return s
}

func (s sample) unanswered() bool {
	return len(s.answers) == 0
}

func (s *stratum) count() {
	fair := s.fairLength()
	for i, each := range s.samples {
		switch answer := gate.Consensus(each.answers, s.againstTheGate()); {
		case each.unanswered():
		case i >= fair:
			s.setAside++
		case answer == schemas.AnswerUnsure:
			s.unsure++
		default:
			s.counted = append(s.counted, observation{each.verdict, answer == schemas.AnswerYes})
		}
	}
}

// fairLength returns how much of the draw may be used. People label in a shuffled order, so any part that they did of this
// draw is a fair one. Labels from an earlier draw are not: they miss the verdicts that came since, such as a new source's.
// While those leave gaps, only the draw's unbroken start is used.
func (s *stratum) fairLength() int {
	answered, firstGap, scattered := 0, slices.IndexFunc(s.samples, sample.unanswered), false
	for i, each := range s.samples {
		if !each.unanswered() {
			answered++
			scattered = scattered || i > firstGap && !each.fresh
		}
	}
	if scattered && float64(answered) < nearlyAll*float64(len(s.samples)) {
		return firstGap
	}
	return len(s.samples)
}

// againstTheGate returns the answer that finds a fault, which labellers who disagree are taken to have given.
func (s *stratum) againstTheGate() schemas.Answer {
	if s.Region == schemas.RegionReject || s.Question == schemas.AuditDemoted {
		return schemas.AnswerYes
	}
	return schemas.AnswerNo
}

// weight is how many verdicts each counted label stands for.
func (s *stratum) weight() float64 {
	return float64(s.verdicts) / float64(len(s.counted))
}
