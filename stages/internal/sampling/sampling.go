// Package sampling draws seeded, stratified samples of verdicts.
package sampling

import (
	"cmp"
	"crypto/sha256"
	"encoding/binary"
	"errors"
	"fmt"
	"maps"
	"math"
	"slices"

	"github.com/placegate/placegate/schemas"
)

// Sizes are how many verdicts of one fact type to draw.
type Sizes struct {
	// Accept, Review and Reject are for the question whether a verdict is correct, by region.
	Accept, Review, Reject int
	// Entailed, Demoted and Collapsed are for the questions of those names.
	Entailed, Demoted, Collapsed int
}

// Plan says how to draw.
type Plan struct {
	Seed int64
	// Sizes serve each fact type that is not among Types.
	Sizes
	Types map[schemas.FactType]Sizes
	// Twice is the share of the samples that two people label.
	Twice float64
}

// DefaultPlan returns a plan whose regions have the sample sizes of the Living Map's pilot.
func DefaultPlan() Plan {
	return Plan{Seed: 1, Sizes: Sizes{Accept: 40, Review: 20, Reject: 25, Entailed: 20, Demoted: 20, Collapsed: 20}, Twice: 0.2}
}

// Validate reports a plan that makes no sense.
func (p Plan) Validate() error {
	for _, s := range append(slices.Collect(maps.Values(p.Types)), p.Sizes) {
		if min(s.Accept, s.Review, s.Reject, s.Entailed, s.Demoted, s.Collapsed) < 0 {
			return errors.New("a sample size cannot be negative")
		}
	}
	if !(p.Twice >= 0 && p.Twice <= 1) {
		return fmt.Errorf("twice is a share from 0 to 1, such as 0.2, not %v", p.Twice)
	}
	return nil
}

func (p Plan) size(stratum Stratum) int {
	sizes, own := p.Types[stratum.FactType]
	if !own {
		sizes = p.Sizes
	}
	if stratum.Question == schemas.AuditCorrect {
		return map[schemas.Region]int{
			schemas.RegionAccept: sizes.Accept, schemas.RegionReview: sizes.Review, schemas.RegionReject: sizes.Reject,
		}[stratum.Region]
	}
	return map[schemas.AuditQuestion]int{
		schemas.AuditEntailed: sizes.Entailed, schemas.AuditDemoted: sizes.Demoted, schemas.AuditCollapsed: sizes.Collapsed,
	}[stratum.Question]
}

// Stratum is the verdicts that one simple random sample is drawn from.
type Stratum struct {
	FactType schemas.FactType
	Question schemas.AuditQuestion
	// Region is empty unless the question is whether a verdict is correct.
	Region schemas.Region
}

// StratumOf returns the stratum that a sample was drawn from.
func StratumOf(sample schemas.AuditSample) Stratum {
	if sample.Question == schemas.AuditCorrect {
		return Stratum{sample.FactType, sample.Question, sample.Region}
	}
	return Stratum{FactType: sample.FactType, Question: sample.Question}
}

// Strata returns the strata that a verdict is in: one for each question that can be asked of it.
func (v *Verdict) Strata() []Stratum {
	strata := []Stratum{{v.FactType, schemas.AuditCorrect, v.Routed}}
	if v.Grounded && v.Routed == schemas.RegionAccept {
		strata = append(strata, Stratum{FactType: v.FactType, Question: schemas.AuditEntailed})
	}
	if v.Demoted {
		strata = append(strata, Stratum{FactType: v.FactType, Question: schemas.AuditDemoted})
	}
	if v.Collapsed {
		strata = append(strata, Stratum{FactType: v.FactType, Question: schemas.AuditCollapsed})
	}
	return strata
}

// ticket is a verdict's lot in the draw of one question.
type ticket struct {
	verdict *Verdict
	number  uint64
	// twice is a second, independent number, from 0 to 1.
	twice float64
}

func newTicket(verdict *Verdict, question schemas.AuditQuestion, seed int64) ticket {
	text := fmt.Appendf(nil, "%d:%s", seed, verdict.ID)
	if question != schemas.AuditCorrect {
		text = fmt.Appendf(text, ":%s", question)
	}
	sum := sha256.Sum256(text)
	return ticket{verdict, binary.BigEndian.Uint64(sum[:]), float64(binary.BigEndian.Uint32(sum[8:])) / (math.MaxUint32 + 1)}
}

// Draw takes the verdicts with the lowest hashes of the seed and their id, and lists each stratum in that order. So the sample
// of a stratum, and any start of it, is a simple random one. It barely changes from night to night, and a larger one holds a
// smaller, so labels stay useful.
func Draw(verdicts []Verdict, plan Plan) []schemas.AuditSample {
	strata := map[Stratum][]ticket{}
	for i := range verdicts {
		for _, stratum := range verdicts[i].Strata() {
			strata[stratum] = append(strata[stratum], newTicket(&verdicts[i], stratum.Question, plan.Seed))
		}
	}
	var samples []schemas.AuditSample
	for _, stratum := range slices.SortedFunc(maps.Keys(strata), func(a, b Stratum) int {
		return cmp.Or(cmp.Compare(a.FactType, b.FactType), cmp.Compare(a.Question, b.Question), cmp.Compare(a.Region, b.Region))
	}) {
		tickets := strata[stratum]
		slices.SortFunc(tickets, func(a, b ticket) int { return cmp.Compare(a.number, b.number) })
		size := min(plan.size(stratum), len(tickets))
		for _, drawn := range tickets[:size] {
			sample := schemas.AuditSample{
				VerdictID:            drawn.verdict.ID,
				FactType:             stratum.FactType,
				Region:               drawn.verdict.Routed,
				InclusionProbability: float64(size) / float64(len(tickets)),
				Question:             stratum.Question,
				Labellers:            1,
			}
			if drawn.twice < plan.Twice {
				sample.Labellers = 2
			}
			samples = append(samples, sample)
		}
	}
	return samples
}
