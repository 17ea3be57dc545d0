package calibration

import (
	"math"
	"math/rand/v2"
	"slices"
	"testing"
)

func labelledBy(truth Platt, count int) []Item {
	random := rand.New(rand.NewPCG(1, 2))
	items := make([]Item, count)
	for i := range items {
		score := sigmoid(3 * random.NormFloat64())
		items[i] = Item{Score: score, Weight: 1, Correct: random.Float64() < truth.Probability(score)}
	}
	return items
}

func TestPlattRecoversTheLineAndUsesTheWeights(t *testing.T) {
	truth := Platt{Slope: 0.5, Intercept: -1}
	var thinned []Item
	for i, item := range labelledBy(truth, 40000) {
		// One in four of the false ones is kept, and stands for four.
		if !item.Correct {
			item.Weight = 4
		}
		if item.Correct || i%4 == 0 {
			thinned = append(thinned, item)
		}
	}
	if got := FitPlatt(thinned); math.Abs(got.Slope-truth.Slope) > 0.03 || math.Abs(got.Intercept-truth.Intercept) > 0.06 {
		t.Errorf("got %+v", got)
	}
}

func TestPlattStaysFiniteOnLabelsThatSayLittle(t *testing.T) {
	for _, score := range []float64{0, 0.82, 1} {
		items := slices.Repeat([]Item{{Score: score, Weight: 5, Correct: true}}, 38)
		if got := FitPlatt(items).Probability(score); math.Abs(got-39.0/40) > 0.001 {
			t.Errorf("at %v: got %v", score, got)
		}
	}
}

func TestTheMethodFollowsTheSampleSizeAndImprovesOverconfidentScores(t *testing.T) {
	for count, method := range map[int]string{400: MethodPlatt, 2000: MethodIsotonic} {
		fit := Validate(labelledBy(Platt{Slope: 0.4, Intercept: -1}, count))
		if fit.Method != method || fit.Fitted.Brier > 0.85*fit.Raw.Brier {
			t.Errorf("%d labels: %+v", count, fit)
		}
		labels := 0
		for _, bin := range fit.Fitted.Bins {
			labels += bin.Labels
			if math.Abs(bin.Observed-bin.Predicted) > 1.5/math.Sqrt(float64(bin.Labels)) {
				t.Errorf("%d labels: the bin %+v is off the diagonal", count, bin)
			}
		}
		if labels != count {
			t.Errorf("the bins hold %d of %d labels", labels, count)
		}
	}
	if Validate(labelledBy(Platt{}, FewestToFit-1)) != nil {
		t.Error("fitted too few labels")
	}
}

func TestAFitIsJudgedOnLabelsThatItDidNotSee(t *testing.T) {
	// A fit that saw the one false label would predict 0.95, and score 0.0475.
	items := slices.Repeat([]Item{{Score: 0.9, Weight: 1, Correct: true}}, 20)
	items[0].Correct = false
	if fit := Validate(items); fit.Fitted.Brier <= 0.05 || math.Abs(fit.Raw.Brier-(0.81+19*0.01)/20) > 1e-9 {
		t.Errorf("got %+v", fit)
	}
}

func TestTrustMovesFromItsPriorAsLabelsCome(t *testing.T) {
	halfTrue := func(score float64, pairs int) []Item {
		return slices.Repeat([]Item{{Score: score, Weight: 7, Correct: true}, {Score: score, Weight: 7}}, pairs)
	}
	for name, test := range map[string]struct{ got, want float64 }{
		"20 labels weigh as much as the prior": {Trust(halfTrue(0.9, 10), 0.9, 0.9), 0.7},
		"many labels outweigh it":              {Trust(halfTrue(0.9, 990), 0.9, 0.9), 0.504},
		"the same labels do not count twice":   {Trust(halfTrue(0.7, 10), 0.7, 0.9), 0.7},
		"contradiction explains the errors":    {Trust(halfTrue(0.5, 100), 0.9, 0.9), 0.9},
	} {
		if math.Abs(test.got-test.want) > 1e-6 {
			t.Errorf("%s: got %v, want %v", name, test.got, test.want)
		}
	}
}

func TestKappa(t *testing.T) {
	pairs := func(bothYes, split, bothNo int) [][2]bool {
		agreed := slices.Concat(slices.Repeat([][2]bool{{true, true}}, bothYes), make([][2]bool, bothNo))
		return append(agreed, slices.Repeat([][2]bool{{true, false}}, split)...)
	}
	// They agree on 0.8, and would by chance on 0.7² + 0.3².
	if got, defined := Kappa(pairs(6, 2, 2)); !defined || math.Abs(got-(0.8-0.58)/0.42) > 1e-12 {
		t.Errorf("got %v", got)
	}
	if got, defined := Kappa(pairs(9, 0, 0)); defined {
		t.Errorf("one answer throughout gave %v", got)
	}
}
