// Package sampling draws seeded samples of verdicts, stratified by fact type and region.
package sampling

import (
	"bytes"
	"cmp"
	"crypto/sha256"
	"errors"
	"fmt"
	"maps"
	"slices"

	"github.com/placegate/placegate/schemas"
)

// Plan says how to draw.
type Plan struct {
	Seed int64
	// Accept, Review and Reject are how many verdicts to draw from each region, for each fact type.
	Accept, Review, Reject int
}

// DefaultPlan returns the sample sizes of the Living Map's pilot.
func DefaultPlan() Plan {
	return Plan{Seed: 1, Accept: 40, Review: 20, Reject: 25}
}

// Validate reports sizes that make no sense.
func (p Plan) Validate() error {
	if min(p.Accept, p.Review, p.Reject) < 0 {
		return errors.New("a sample size cannot be negative")
	}
	return nil
}

// Verdict is the part of a schemas.Verdict that the draw may see.
type Verdict struct {
	ID       schemas.VerdictID `parquet:"id"`
	FactType schemas.FactType  `parquet:"fact_type"`
	Region   schemas.Region    `parquet:"region"`
}

type stratum struct {
	factType schemas.FactType
	region   schemas.Region
}

// ticket is a verdict's lot in the draw.
type ticket struct {
	id     schemas.VerdictID
	number [sha256.Size]byte
}

// Draw takes the verdicts with the lowest hashes of the seed and their id. That is a simple random sample of each stratum,
// and it barely changes from night to night, so labels stay useful.
func Draw(verdicts []Verdict, plan Plan) []schemas.AuditSample {
	strata := map[stratum][]ticket{}
	for _, v := range verdicts {
		key := stratum{v.FactType, v.Region}
		strata[key] = append(strata[key], ticket{v.ID, sha256.Sum256(fmt.Appendf(nil, "%d:%s", plan.Seed, v.ID))})
	}
	sizes := map[schemas.Region]int{
		schemas.RegionAccept: plan.Accept,
		schemas.RegionReview: plan.Review,
		schemas.RegionReject: plan.Reject,
	}
	var samples []schemas.AuditSample
	for _, key := range slices.SortedFunc(maps.Keys(strata), func(a, b stratum) int {
		return cmp.Or(cmp.Compare(a.factType, b.factType), cmp.Compare(a.region, b.region))
	}) {
		tickets := strata[key]
		slices.SortFunc(tickets, func(a, b ticket) int { return bytes.Compare(a.number[:], b.number[:]) })
		size := min(sizes[key.region], len(tickets))
		for _, drawn := range tickets[:size] {
			samples = append(samples, schemas.AuditSample{
				VerdictID:            drawn.id,
				FactType:             key.factType,
				Region:               key.region,
				InclusionProbability: float64(size) / float64(len(tickets)),
				Question:             schemas.AuditCorrect,
				Labellers:            1,
			})
		}
	}
	return samples
}
