package calibration

import (
	"math"
	"slices"
)

const (
	// A rung within the accept region adds this share of its labels, and at least leastGain of them.
	// Closer rungs would find little, and each is one more test that can fail by chance.
	acceptGain = 0.1
	leastGain  = 3
	// upperRisk is the risk that each start above the main one gets.
	upperRisk = 0.4 * risk
)

// upperStarts are where else the tests start, as shares of the labels at the main start.
var upperStarts = []float64{0.5}

// rung is a threshold to test.
type rung struct {
	threshold float64
	// expected is how many labels the rates of sampling should put at or above it. Unlike the count, it does not depend on the draw.
	expected float64
	// risk is its own, beside any that is handed on to it.
	risk float64
}

// ladder returns the thresholds to test, highest first. It depends on the scores and the sizes of the samples alone.
func (s Search) ladder(scale float64) []rung {
	all := s.rungs(scale)
	if len(all) == 0 {
		return nil
	}
	// The main start is the whole accept region, or if that has too few labels ever to pass, all that could be accepted.
	main := len(all) - 1
	for i, each := range all {
		if s.Review.count(each.threshold) == 0 && s.Accept.count(each.threshold) == len(s.Accept.Scores) &&
			math.Round(each.expected) >= float64(FewestLabels(s.Target)) {
			main = i
		}
	}
	all[main].risk = risk
	for _, share := range upperStarts {
		at := slices.IndexFunc(all, func(each rung) bool { return each.expected >= share*all[main].expected })
		if at < main && UpperBound(0, int(all[at].expected), 1-upperRisk) <= s.Target {
			all[at].risk += upperRisk
			all[main].risk -= upperRisk
		}
	}
	var kept []rung
	reached := 0.0
	for i, each := range all {
		gain := float64(leastGain)
		if i < main {
			gain = max(gain, acceptGain*all[main].expected)
		}
		if each.risk > 0 || each.expected >= reached+gain || i == len(all)-1 {
			kept, reached = append(kept, each), each.expected
		}
	}
	return kept
}

// rungs returns a round threshold for each set of verdicts that one can accept. It is the highest that accepts that set,
// since nothing is known of lower scores that come later. The exception is the present threshold, which stays if it can.
func (s Search) rungs(scale float64) []rung {
	var rungs []rung
	accepted := 0
	for _, threshold := range roundThresholds(s.Current, s.Floor) {
		each, count := rung{threshold: threshold}, 0
		for _, stratum := range []Stratum{s.Accept, s.Review} {
			if above := stratum.count(threshold); above > 0 {
				count += above
				each.expected += scale * float64(len(stratum.Labels)) * float64(above) / float64(len(stratum.Scores))
			}
		}
		switch {
		case count > accepted:
			rungs, accepted = append(rungs, each), count
		case threshold == s.Current && count > 0:
			rungs[len(rungs)-1] = each
		}
	}
	return rungs
}

// roundThresholds returns, down to a floor, 0.99999999 … 0.9991, 0.999 … 0.991, 0.99, 0.98 … 0.01, and the current one.
func roundThresholds(current, floor float64) []float64 {
	const mostDigits = 8
	thresholds := []float64{current}
	for hundredths := 1.0; hundredths < 100; hundredths++ {
		thresholds = append(thresholds, hundredths/100)
	}
	for digits := 3; digits <= mostDigits; digits++ {
		for last := 1.0; last < 10; last++ {
			thresholds = append(thresholds, (math.Pow10(digits)-last)/math.Pow10(digits))
		}
	}
	slices.Sort(thresholds)
	slices.Reverse(thresholds)
	return slices.DeleteFunc(slices.Compact(thresholds), func(threshold float64) bool { return threshold < floor })
}
