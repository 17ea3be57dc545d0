package calibration

import (
	"math"

	"gonum.org/v1/gonum/stat/combin"
)

// Part is some verdicts of one stratum, with a simple random sample of them.
type Part struct {
	Verdicts, Labels, Wrong int
}

// Mixture is a set of verdicts that spans two strata, which may be sampled at very different rates. Either may be empty.
type Mixture [2]Part

// Verdicts counts both parts.
func (m Mixture) Verdicts() int { return m[0].Verdicts + m[1].Verdicts }

// Labels counts the labels of both parts.
func (m Mixture) Labels() int { return m[0].Labels + m[1].Labels }

// Wrong counts the labels of both parts that found an error.
func (m Mixture) Wrong() int { return m[0].Wrong + m[1].Wrong }

// Error estimates the share of the verdicts that are wrong. It is NaN if a part has verdicts and no label.
func (m Mixture) Error() float64 {
	wrong := 0.0
	for _, part := range m {
		if part.Verdicts > 0 {
			wrong += float64(part.Verdicts) * float64(part.Wrong) / float64(part.Labels)
		}
	}
	return wrong / float64(m.Verdicts())
}

// Chance is the p-value of the hypothesis that the share of wrong verdicts is at least rate: the greatest chance of so low
// a weighted count of errors, over every way to divide that rate between the parts. It uses no normal approximation, which
// fails with few errors and unequal weights. For one part it is the binomial tail behind UpperBound.
func (m Mixture) Chance(rate float64) float64 {
	const divisions = 100
	first, second := m[0], m[1]
	if first.Verdicts == 0 {
		first, second = second, first
	}
	if second.Verdicts == 0 {
		return newBinomial(first.Labels, first.Wrong).atMost(rate)[first.Wrong]
	}
	allowed := allowedErrors(first, second)
	firstCount, secondCount := newBinomial(first.Labels, allowed[0]), newBinomial(second.Labels, len(allowed)-1)
	share := float64(second.Verdicts) / float64(m.Verdicts())
	least, most := max((rate-(1-share))/share, 0), min(rate/share, 1)
	greatest := 0.0
	for step := range divisions + 1 {
		secondRate := least + (most-least)*float64(step)/divisions
		firstAtMost := firstCount.atMost((rate - share*secondRate) / (1 - share))
		chance := 0.0
		for errors, exactly := range secondCount.exactly(secondRate) {
			chance += exactly * firstAtMost[allowed[errors]]
		}
		greatest = max(greatest, chance)
	}
	return greatest
}

// UpperBound returns the least rate that Chance rules out at a confidence.
func (m Mixture) UpperBound(confidence float64) float64 {
	const halvings = 24
	low, high := 0.0, 1.0
	for range halvings {
		if middle := (low + high) / 2; m.Chance(middle) <= 1-confidence {
			high = middle
		} else {
			low = middle
		}
	}
	return high
}

// allowedErrors gives, for each count of errors in the second part, the most in the first that weigh no more than those seen.
func allowedErrors(first, second Part) []int {
	const rounding = 1e-9
	weight := func(part Part) float64 { return float64(part.Verdicts) / float64(max(part.Labels, 1)) }
	var allowed []int
	for errors := range second.Labels + 1 {
		left := float64(first.Wrong) + float64(second.Wrong-errors)*weight(second)/weight(first) + rounding
		if left < 0 {
			break
		}
		allowed = append(allowed, min(int(left), first.Labels))
	}
	return allowed
}

// binomial is the low end of the distribution of the errors in some trials.
type binomial struct {
	trials     int
	logChoices []float64
}

func newBinomial(trials, mostErrors int) binomial {
	b := binomial{trials, make([]float64, mostErrors+1)}
	for errors := range b.logChoices {
		b.logChoices[errors] = combin.LogGeneralizedBinomial(float64(trials), float64(errors))
	}
	return b
}

// exactly returns the chance of each count of errors.
func (b binomial) exactly(rate float64) []float64 {
	// The margin keeps the logarithms finite.
	const margin = 1e-15
	rate = min(max(rate, margin), 1-margin)
	logWrong, logRight := math.Log(rate), math.Log1p(-rate)
	chances := make([]float64, len(b.logChoices))
	for errors, logChoices := range b.logChoices {
		chances[errors] = math.Exp(logChoices + float64(errors)*logWrong + float64(b.trials-errors)*logRight)
	}
	return chances
}

// atMost returns the chance of no more than each count of errors.
func (b binomial) atMost(rate float64) []float64 {
	chances := b.exactly(rate)
	for errors := 1; errors < len(chances); errors++ {
		chances[errors] += chances[errors-1]
	}
	return chances
}
