package gate

import (
	"gonum.org/v1/gonum/mathext"

	"github.com/placegate/placegate/schemas"
)

const (
	// A suspension needs this many labelled accepts or this many wrong ones, so that one early mistake does not stop a fact type.
	enoughLabels = 20
	enoughWrong  = 3
	// unlikely is the chance under which a run of errors is not put down to luck.
	unlikely = 0.05
)

// Consensus returns what several people's labels of one sample come to: the majority of those who were sure.
// A tie takes the answer onTie, which should be the one that counts against the gate.
func Consensus(answers map[string]schemas.Answer, onTie schemas.Answer) schemas.Answer {
	counts := map[schemas.Answer]int{}
	for _, answer := range answers {
		counts[answer]++
	}
	switch yes, no := counts[schemas.AnswerYes], counts[schemas.AnswerNo]; {
	case yes > no:
		return schemas.AnswerYes
	case no > yes:
		return schemas.AnswerNo
	case yes > 0:
		return onTie
	default:
		return schemas.AnswerUnsure
	}
}

// Certifies reports whether a calibration showed that its threshold meets its target. One that only sets trust does not.
func Certifies(calibration *schemas.Calibration) bool {
	return calibration.Labels > 0 && calibration.ErrorBound <= calibration.TargetError
}

// tally is the labelled accepts of one fact type since it was last certified. They are one stratum, so they need no weights.
type tally struct {
	// certified is that calibration. It is zero if there was none.
	certified schemas.Calibration
	// release is that of the latest label.
	release string
	// answers holds each labeller's latest answer on each state of each verdict.
	answers map[state]map[string]schemas.Answer
	// labels and wrong count the states by their consensus.
	labels, wrong int
}

func (t *tally) add(entry *schemas.Entry) {
	key := stateOf(entry.Label.Judged)
	if t.answers[key] == nil {
		t.answers[key] = map[string]schemas.Answer{}
	}
	t.count(key, -1)
	t.answers[key][entry.By] = entry.Label.Answer
	t.count(key, 1)
}

func (t *tally) count(key state, change int) {
	answer := Consensus(t.answers[key], schemas.AnswerNo)
	if answer != schemas.AnswerUnsure {
		t.labels += change
	}
	if answer == schemas.AnswerNo {
		t.wrong += change
	}
}

// exceeds reports whether the audited error is over a target. The labels of the calibration count too, as they do in the
// audit, or two errors in the next twenty would undo hundreds. But they do not excuse new labels that are clearly over it.
func (t *tally) exceeds(target float64) bool {
	if t.wrong == 0 || t.labels < enoughLabels && t.wrong < enoughWrong {
		return false
	}
	wrong, labels, earlier := float64(t.wrong), float64(t.labels), float64(t.certified.Labels)
	chanceOfSoMany := mathext.RegIncBeta(wrong, labels-wrong+1, target)
	return wrong+t.certified.Error*earlier > target*(labels+earlier) || chanceOfSoMany < unlikely
}

// suspensions finds the fact types whose audited error has passed its target since they were last certified. The error is
// tested after all the labels of each release: their order then does not matter, and later labels cannot lift a suspension.
func (g *Gate) suspensions(entries []schemas.Entry) map[schemas.FactType]bool {
	suspended, tallies := map[schemas.FactType]bool{}, map[schemas.FactType]*tally{}
	tallyOf := func(factType schemas.FactType) *tally {
		if tallies[factType] == nil {
			tallies[factType] = &tally{answers: map[state]map[string]schemas.Answer{}}
		}
		return tallies[factType]
	}
	test := func(factType schemas.FactType) {
		if tallies[factType].exceeds(g.Policy(factType).TargetError) {
			suspended[factType] = true
		}
	}
	for i := range entries {
		switch entry := &entries[i]; {
		case entry.Kind == schemas.EntryCalibration && Certifies(entry.Calibration):
			delete(suspended, entry.Calibration.FactType)
			delete(tallies, entry.Calibration.FactType)
			tallyOf(entry.Calibration.FactType).certified = *entry.Calibration
		case entry.Kind == schemas.EntryLabel && entry.Label.Question == schemas.AuditCorrect && entry.Label.Routed == schemas.RegionAccept:
			counted := tallyOf(entry.Label.FactType)
			// A sheet from before the calibration can hold accepts that its threshold no longer makes.
			if entry.Label.Score < counted.certified.Accept {
				continue
			}
			if counted.release != entry.Label.Release {
				test(entry.Label.FactType)
				counted.release = entry.Label.Release
			}
			counted.add(entry)
		}
	}
	for factType := range tallies {
		test(factType)
	}
	return suspended
}
