package calibration

import (
	"math"
	"slices"
	"sort"
)

// risk is the chance, over the whole search, of proposing a threshold that misses its target.
const risk = 1 - Confidence

// Stratum is the verdicts of one region that a threshold could accept, and a simple random sample of them.
type Stratum struct {
	// Scores are those of all the verdicts, in rising order.
	Scores []float64
	// Labels are the sample. Their weights are not used.
	Labels []Item
}

// from returns the part of the stratum that a threshold accepts.
func (s Stratum) from(threshold float64) Part {
	part := Part{Verdicts: s.count(threshold)}
	for _, label := range s.Labels {
		if label.Score >= threshold {
			part.Labels++
			if !label.Correct {
				part.Wrong++
			}
		}
	}
	return part
}

func (s Stratum) count(threshold float64) int {
	return len(s.Scores) - sort.SearchFloat64s(s.Scores, threshold)
}

// Search looks for the lowest accept threshold whose error is within a target.
//
// Trying every threshold at 95% and keeping the lowest that passes would miss the target far more than one time in twenty.
// So the thresholds are fixed without looking at the answers, and tested from the top down. The risk is divided among a few
// of them; a test that passes hands its risk on to the next, and one that fails loses it (the fallback procedure).
type Search struct {
	Accept, Review Stratum
	// Current is the accept threshold in force, and Floor the lowest that may be proposed.
	Current, Floor float64
	Target         float64
}

// Trial is the test of one threshold.
type Trial struct {
	Threshold float64
	// Accepts is what it would accept of the accept region and of the review region.
	Accepts Mixture
	// Risk is the part of the search's risk that the test had.
	Risk   float64
	Passed bool
}

// UpperBound returns the bound on the error of the accepts at the test's own confidence, which is at least 95%.
func (t Trial) UpperBound() float64 {
	return t.Accepts.UpperBound(1 - t.Risk)
}

// Trials returns the tests that were made, highest threshold first.
func (s Search) Trials() []Trial {
	return s.scaledTrials(1)
}

// Lowest returns the last of some trials that passed, or nil.
func Lowest(trials []Trial) *Trial {
	for i := range slices.Backward(trials) {
		if trials[i].Passed {
			return &trials[i]
		}
	}
	return nil
}

// scaledTrials tests the thresholds as if there were scale times as many labels, with the same shares of errors.
func (s Search) scaledTrials(scale float64) []Trial {
	var trials []Trial
	handedOn := 0.0
	for _, step := range s.ladder(scale) {
		trial := Trial{Threshold: step.threshold, Risk: handedOn + step.risk}
		if trial.Risk == 0 {
			continue
		}
		for i, stratum := range []Stratum{s.Accept, s.Review} {
			part := stratum.from(step.threshold)
			trial.Accepts[i] = Part{part.Verdicts, int(math.Round(scale * float64(part.Labels))), int(math.Round(scale * float64(part.Wrong)))}
		}
		handedOn = 0
		if trial.Passed = trial.Accepts.Chance(s.Target) <= trial.Risk; trial.Passed {
			handedOn = trial.Risk
		}
		trials = append(trials, trial)
	}
	return trials
}

// Growth returns by what factor the sample must grow for some threshold to pass, if its shares of errors stay as they are.
// It is 0 if no sample up to a hundred times as large would do.
func (s Search) Growth() float64 {
	const mostGrowth, stride = 100, 1.02
	labels := float64(len(s.Accept.Labels))
	if labels == 0 {
		labels = float64(len(s.Review.Labels))
	}
	for grown := labels + 1; labels > 0 && grown <= mostGrowth*labels; grown = max(grown+1, math.Floor(grown*stride)) {
		if Lowest(s.scaledTrials(grown/labels)) != nil {
			return grown / labels
		}
	}
	return 0
}

// FewestLabels returns the least sample whose bound can be within a target: one with no error.
func FewestLabels(target float64) int {
	return max(int(math.Ceil(math.Log(risk)/math.Log1p(-target))), 1)
}
