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
)

// upperStarts take some of the main start's risk, in case only the best of its verdicts are good enough.
// Each is at a share of its labels.
var upperStarts = []struct{ share, risk float64 }{{1.0 / 2, 0.4 * risk}, {1.0 / 4, 0.1 * risk}, {1.0 / 8, 0.05 * risk}}

// rung is a threshold to test.
type rung struct {
	threshold float64
	// expected is how many labels the rates of sampling should put at or above it. Unlike the count, it does not depend on the draw.
	expected float64
	// risk is its own, beside any that is handed on to it.
	risk float64
}

// ladder returns the thresholds to test, highest first. It depends on the scores and the sizes of the samples alone.
func (s Search) ladder(labels sizes) []rung {
	all := s.rungs(labels)
	if len(all) == 0 {
		return nil
	}
	main := s.mainStart(all)
	all[main].risk = risk
	for _, start := range upperStarts {
		wanted, fewest := start.share*all[main].expected, fewestLabels(s.Target, start.risk)
		nearest := -1
		for i, each := range all[:main] {
			if each.expected >= fewest && (nearest < 0 || math.Abs(each.expected-wanted) < math.Abs(all[nearest].expected-wanted)) {
				nearest = i
			}
		}
		if wanted >= fewest && nearest >= 0 {
			all[nearest].risk += start.risk
			all[main].risk -= start.risk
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

// mainStart finds the whole accept region, or if that has too few labels ever to pass, all that could be accepted.
func (s Search) mainStart(rungs []rung) int {
	whole := slices.IndexFunc(rungs, func(each rung) bool { return s.Accept.count(each.threshold) == len(s.Accept.Scores) })
	if whole < 0 || math.Round(rungs[whole].expected) < fewestLabels(s.Target, risk) {
		return len(rungs) - 1
	}
	return whole
}

// rungs returns a round threshold for each set of verdicts that one can accept. It is the highest that accepts that set,
// since nothing is known of lower scores that come later. The exception is the present threshold, which stays if it can.
func (s Search) rungs(labels sizes) []rung {
	var rungs []rung
	accepted := 0
	for _, threshold := range roundThresholds(s.Current, s.Floor) {
		each, count := rung{threshold: threshold}, 0
		for i, stratum := range s.strata() {
			if above := stratum.count(threshold); above > 0 {
				count += above
				each.expected += float64(labels[i]) * float64(above) / float64(len(stratum.Scores))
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
