package calibration

import (
	"cmp"
	"slices"
	"sort"

	"github.com/placegate/placegate/schemas"
)

// The methods of fitting.
const (
	MethodPlatt    = "platt"
	MethodIsotonic = "isotonic"
)

const (
	// FewestToFit is the least number of labels that is worth a fit.
	FewestToFit = 20
	// isotonicFrom is the number of labels from which steps do better than a line. With fewer they follow the noise.
	isotonicFrom = 1000

	folds           = 10
	reliabilityBins = 10
)

func (i Item) truth() float64 {
	if i.Correct {
		return 1
	}
	return 0
}

// Validate fits labelled items by the method that suits their number, and judges each by a fit that did not see it.
// The items must be in an order that has nothing to do with their answers. It returns nil if they are too few.
func Validate(items []Item) *schemas.Fit {
	if len(items) < FewestToFit {
		return nil
	}
	method := MethodPlatt
	if len(items) >= isotonicFrom {
		method = MethodIsotonic
	}
	fitted := slices.Clone(items)
	for fold := range folds {
		var others []Item
		for i, item := range items {
			if i%folds != fold {
				others = append(others, item)
			}
		}
		probability := fit(method, others)
		for i := fold; i < len(items); i += folds {
			fitted[i].Score = probability(items[i].Score)
		}
	}
	return &schemas.Fit{Method: method, Labels: len(items), Raw: reliability(items), Fitted: reliability(fitted)}
}

func fit(method string, items []Item) func(score float64) float64 {
	if method == MethodPlatt {
		return FitPlatt(items).Probability
	}
	blocks := Isotonic(items)
	return func(score float64) float64 {
		// A score between two steps takes the lower.
		above := sort.Search(len(blocks), func(i int) bool { return blocks[i].From > score })
		return blocks[max(above-1, 0)].Probability()
	}
}

// reliability compares scores, read as probabilities, with the answers.
func reliability(items []Item) schemas.Reliability {
	items = slices.Clone(items)
	slices.SortStableFunc(items, func(a, b Item) int { return cmp.Compare(a.Score, b.Score) })
	binOf := func(item Item) int { return min(int(item.Score*reliabilityBins), reliabilityBins-1) }
	var result schemas.Reliability
	var bin schemas.ReliabilityBin
	var weight, binWeight float64
	for i, item := range items {
		miss := item.Score - item.truth()
		result.Brier += item.Weight * miss * miss
		weight += item.Weight
		binWeight += item.Weight
		bin.Predicted += item.Weight * item.Score
		bin.Observed += item.Weight * item.truth()
		bin.Labels++
		if i == len(items)-1 || binOf(items[i+1]) != binOf(item) {
			bin.Predicted, bin.Observed = bin.Predicted/binWeight, bin.Observed/binWeight
			result.Bins, bin, binWeight = append(result.Bins, bin), schemas.ReliabilityBin{}, 0
		}
	}
	result.Brier /= weight
	return result
}
