package assessment

import (
	"math"
	"slices"

	"github.com/placegate/placegate/schemas"
	"github.com/placegate/placegate/stages/internal/calibration"
	"github.com/placegate/placegate/stages/internal/sampling"
)

// scored reports a verdict that its score speaks for. A doubted one is accepted by no threshold, and may have had its
// score cut for that reason alone. A curator's own word is not scored at all.
func scored(verdict *sampling.Verdict) bool {
	return !verdict.Doubted && verdict.Channel != schemas.ChannelCurator
}

// items returns the weighted labels of some of the stratum's verdicts.
func (s *stratum) items(wanted func(*sampling.Verdict) bool) []calibration.Item {
	var items []calibration.Item
	for _, label := range s.counted {
		if wanted(label.verdict) {
			items = append(items, calibration.Item{Score: label.verdict.Score, Weight: s.weight(), Correct: label.yes})
		}
	}
	return items
}

func (a *Audit) items(wanted func(*sampling.Verdict) bool) []calibration.Item {
	var items []calibration.Item
	for _, region := range regions {
		items = append(items, a.stratum(schemas.AuditCorrect, region).items(wanted)...)
	}
	return items
}

// Fit calibrates the scores as they are after any demotion. It is nil with too few labels.
func (a *Audit) Fit() *schemas.Fit {
	return calibration.Validate(a.items(scored))
}

// ByChannel returns the weighted labels of the facts that took each channel's prior.
func (a *Audit) ByChannel() map[string][]calibration.Item {
	byChannel := map[string][]calibration.Item{}
	for _, verdict := range a.Verdicts {
		if _, done := byChannel[verdict.Channel]; !done && verdict.Channel != "" {
			byChannel[verdict.Channel] = a.items(func(other *sampling.Verdict) bool { return scored(other) && other.Channel == verdict.Channel })
		}
	}
	return byChannel
}

// Search sets up the search for an accept threshold, no lower than the review threshold in force.
func (a *Audit) Search(inForce schemas.Thresholds, target float64) calibration.Search {
	search := calibration.Search{
		Accept: a.candidates(schemas.RegionAccept), Review: a.candidates(schemas.RegionReview),
		Current: inForce.Accept, Floor: inForce.Review, Target: target,
	}
	// The settings may have changed since the release, and a threshold must not reach its rejects, which are not searched.
	for _, verdict := range a.Verdicts {
		if verdict.Routed == schemas.RegionReject && verdict.Score >= search.Floor {
			search.Floor = math.Nextafter(verdict.Score, 1)
		}
	}
	return search
}

func (a *Audit) candidates(region schemas.Region) calibration.Stratum {
	candidates := calibration.Stratum{Labels: a.stratum(schemas.AuditCorrect, region).items(scored)}
	for _, verdict := range a.Verdicts {
		if verdict.Routed == region && scored(verdict) {
			candidates.Scores = append(candidates.Scores, verdict.Score)
		}
	}
	slices.Sort(candidates.Scores)
	return candidates
}

// Workload counts the verdicts that wait for a person now, and those that would if auto-accept worked from a threshold.
// Those that a person has decided, or that a label sent back, stay as they are.
func (a *Audit) Workload(threshold float64) (now, after int) {
	for _, verdict := range a.Verdicts {
		waits := verdict.Region == schemas.RegionReview
		if waits {
			now++
		}
		if verdict.Routed != schemas.RegionReject && (verdict.Ruling == "" || verdict.Ruling == schemas.RulingSuspended) {
			waits = verdict.Doubted || verdict.Score < threshold
		}
		if waits {
			after++
		}
	}
	return now, after
}
