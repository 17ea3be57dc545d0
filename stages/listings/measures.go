package listings

import (
	"maps"
	"slices"
	"time"

	"github.com/placegate/placegate/schemas"
	"github.com/placegate/placegate/stages/internal/calibration"
)

// The figures that the stage hands to the scorecard.
const (
	measureCoverage  schemas.MeasureName = "anchor_coverage"
	measureRecall    schemas.MeasureName = "seeded_error_recall"
	measurePrecision schemas.MeasureName = "entry_flag_precision"
)

// seededBuildings gives about 400 seeded errors a night, each building being listed in four or five false ways.
const seededBuildings = 100

// share is a measure, or none if there were no trials.
func share(name schemas.MeasureName, slice string, hits, trials int) []schemas.Measure {
	if trials == 0 {
		return nil
	}
	return []schemas.Measure{{
		Name: name, Slice: slice, Unit: schemas.UnitShare, Value: new(float64(hits) / float64(trials)), Observations: int64(trials),
	}}
}

func (t *tally) coverage() []schemas.Measure {
	return share(measureCoverage, "", int(t.anchored), int(t.readable))
}

// seedErrors checks listings that are wrong by design. Only the count of those that were caught leaves this function.
// It goes by where the score sent them, since a suspension would catch them all.
func (n *night) seedErrors() []schemas.Measure {
	const all = ""
	caught, seeded := map[string]int{}, map[string]int{}
	for _, seed := range n.checker.Atlas.Seeds(n.env.AsOf.Format(time.DateOnly), seededBuildings) {
		_, verdict := n.checker.Check(&seed.Listing)
		for _, kind := range []string{all, seed.Kind} {
			if seeded[kind]++; verdict.Routed != schemas.RegionAccept {
				caught[kind]++
			}
		}
	}
	var measures []schemas.Measure
	for _, kind := range slices.Sorted(maps.Keys(seeded)) {
		measures = append(measures, share(measureRecall, kind, caught[kind], seeded[kind])...)
	}
	return measures
}

// flagPrecision is the share of the flagged listings that people have looked at, and found to be wrong.
func flagPrecision(entries []schemas.Entry) []schemas.Measure {
	wrong, flagged := 0, 0
	for _, judged := range judgements(entries) {
		if judged.Routed == schemas.RegionAccept {
			continue
		}
		if flagged++; judged.wrong {
			wrong++
		}
	}
	measures := share(measurePrecision, "", wrong, flagged)
	for i := range measures {
		measures[i].Lower = new(calibration.LowerBound(wrong, flagged, calibration.Confidence))
		measures[i].Upper = new(calibration.UpperBound(wrong, flagged, calibration.Confidence))
		measures[i].Note = "Of the flags that a curator or an auditor has answered."
	}
	return measures
}
