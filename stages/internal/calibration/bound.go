// Package calibration turns labelled verdicts into error bounds, probabilities and a choice of threshold.
package calibration

import "gonum.org/v1/gonum/mathext"

// Confidence is the level at which bounds are reported.
const Confidence = 0.95

// UpperBound returns the exact (Clopper–Pearson) one-sided upper bound on a rate, from the errors in a simple random
// sample. It is 1 for an empty sample, and errs on the high side for one that is much of its population.
func UpperBound(errors, trials int, confidence float64) float64 {
	if errors >= trials {
		return 1
	}
	return mathext.InvRegIncBeta(float64(errors+1), float64(trials-errors), confidence)
}

// LowerBound is UpperBound's mirror.
func LowerBound(errors, trials int, confidence float64) float64 {
	return 1 - UpperBound(trials-errors, trials, confidence)
}

// RuleOfThree approximates, from above, the 95% UpperBound of a sample with no errors.
func RuleOfThree(trials int) float64 {
	return min(3/float64(trials), 1)
}
