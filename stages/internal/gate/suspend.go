package gate

import (
	"maps"
	"slices"

	"github.com/placegate/placegate/schemas"
)

// A suspension needs this many labelled accepts or this many wrong ones, so that one early mistake does not stop a fact type.
const (
	enoughLabels = 20
	enoughWrong  = 3
)

// tally is the labelled accepts of one fact type since its last calibration.
type tally struct {
	// release is that of the latest label.
	release string
	// answers holds each labeller's latest label of each verdict.
	answers map[schemas.VerdictID]map[string]*schemas.Label
}

// exceeds reports whether the audited error is over a target. Each verdict counts once, by the share of its labellers who
// found it wrong. The accepts of a fact type are one stratum, so they need no weights.
func (t *tally) exceeds(target float64) bool {
	wrong := 0.0
	for _, id := range slices.Sorted(maps.Keys(t.answers)) {
		against := 0
		for _, label := range t.answers[id] {
			if label.Answer == schemas.AnswerNo {
				against++
			}
		}
		wrong += float64(against) / float64(len(t.answers[id]))
	}
	return (len(t.answers) >= enoughLabels || wrong >= enoughWrong) && wrong > target*float64(len(t.answers))
}

// suspensions finds the fact types whose audited error has passed its target since their last calibration. The error is
// tested after all the labels of each release: their order then does not matter, and later labels cannot lift a suspension.
func (g *Gate) suspensions(entries []schemas.Entry) map[schemas.FactType]bool {
	suspended, tallies := map[schemas.FactType]bool{}, map[schemas.FactType]*tally{}
	test := func(factType schemas.FactType) {
		if tallies[factType].exceeds(g.Policy(factType).TargetError) {
			suspended[factType] = true
		}
	}
	for _, entry := range entries {
		if entry.Kind == schemas.EntryCalibration {
			delete(suspended, entry.Calibration.FactType)
			delete(tallies, entry.Calibration.FactType)
		}
		label := entry.Label
		if entry.Kind != schemas.EntryLabel || !auditsAnAccept(label) {
			continue
		}
		if tallies[label.FactType] == nil {
			tallies[label.FactType] = &tally{release: label.Release, answers: map[schemas.VerdictID]map[string]*schemas.Label{}}
		}
		counted := tallies[label.FactType]
		if counted.release != label.Release {
			test(label.FactType)
			counted.release = label.Release
		}
		if counted.answers[label.VerdictID] == nil {
			counted.answers[label.VerdictID] = map[string]*schemas.Label{}
		}
		counted.answers[label.VerdictID][entry.By] = label
	}
	for factType := range tallies {
		test(factType)
	}
	return suspended
}

func auditsAnAccept(label *schemas.Label) bool {
	return label.Question == schemas.AuditCorrect && label.Routed == schemas.RegionAccept && label.Answer != schemas.AnswerUnsure
}
