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
	return s.trials(sizes{len(s.Accept.Labels), len(s.Review.Labels)})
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

// sizes are the numbers of labels of the accept region and of the review region.
type sizes [2]int

func (s Search) strata() [2]Stratum {
	return [2]Stratum{s.Accept, s.Review}
}

// trials tests the thresholds as if the samples had some sizes, with the shares of errors that they have.
func (s Search) trials(labels sizes) []Trial {
	var trials []Trial
	handedOn := 0.0
	for _, step := range s.ladder(labels) {
		trial := Trial{Threshold: step.threshold, Risk: handedOn + step.risk}
		if trial.Risk == 0 {
			continue
		}
		for i, stratum := range s.strata() {
			part, scale := stratum.from(step.threshold), float64(labels[i])/float64(max(len(stratum.Labels), 1))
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

// Wanted returns how many more labels of each region would let some threshold pass, if they found the same shares of errors.
// It reports false if that takes more verdicts than there are, or over a hundred times the labels.
func (s Search) Wanted() (accepts, reviews int, possible bool) {
	const mostGrowth, stride = 100, 1.02
	now := sizes{len(s.Accept.Labels), len(s.Review.Labels)}
	larger := max(now[0], now[1])
	for grown := larger + 1; grown <= mostGrowth*larger; grown = max(grown+1, int(float64(grown)*stride)) {
		var labels sizes
		for i, stratum := range s.strata() {
			labels[i] = min(now[i]*grown/larger, len(stratum.Scores))
		}
		if Lowest(s.trials(sizes{labels[0], now[1]})) != nil {
			return labels[0] - now[0], 0, true
		}
		if Lowest(s.trials(labels)) != nil {
			return labels[0] - now[0], labels[1] - now[1], true
		}
	}
	return 0, 0, false
}

// FewestLabels returns the least sample whose bound can be within a target: one with no error.
func FewestLabels(target float64) int {
	return int(fewestLabels(target, risk))
}

func fewestLabels(target, risk float64) float64 {
	return max(math.Ceil(math.Log(risk)/math.Log1p(-target)), 1)
}
