package calibration

import (
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"gonum.org/v1/gonum/stat/distuv"
)

func TestTheBoundOfOneStratumIsClopperAndPearsons(t *testing.T) {
	for _, part := range []Part{{97, 40, 0}, {5000, 280, 7}, {10, 10, 10}, {10, 0, 0}} {
		for _, mixture := range []Mixture{{part, {}}, {{}, part}} {
			if got, want := mixture.UpperBound(Confidence), UpperBound(part.Wrong, part.Labels, Confidence); math.Abs(got-want) > 1e-6 {
				t.Errorf("%v: got %v, want %v", mixture, got, want)
			}
		}
	}
}

func TestAStratumWithNoLabelsCountsAsAllWrong(t *testing.T) {
	mixture := Mixture{{900, 100, 0}, {100, 0, 0}}
	if got, want := mixture.UpperBound(Confidence), 0.1+0.9*UpperBound(0, 100, Confidence); math.Abs(got-want) > 1e-6 {
		t.Errorf("got %v, want %v", got, want)
	}
	if !math.IsNaN(mixture.Error()) {
		t.Errorf("estimated %v", mixture.Error())
	}
}

// The sum runs over every outcome of the two samples, so the coverage is exact.
func TestTheBoundOfTwoStrataCoversAtAnyRates(t *testing.T) {
	first, second := Part{Verdicts: 300, Labels: 40}, Part{Verdicts: 700, Labels: 12}
	least := 1.0
	for _, rates := range [][2]float64{{0.01, 0.25}, {0.3, 0.01}, {0.1, 0.3}, {0.02, 0.6}, {0.5, 0.5}} {
		covered := 0.0
		for first.Wrong = 0; first.Wrong <= first.Labels; first.Wrong++ {
			for second.Wrong = 0; second.Wrong <= second.Labels; second.Wrong++ {
				if (Mixture{first, second}).Chance(0.3*rates[0]+0.7*rates[1]) > risk {
					covered += distuv.Binomial{N: 40, P: rates[0]}.Prob(float64(first.Wrong)) *
						distuv.Binomial{N: 12, P: rates[1]}.Prob(float64(second.Wrong))
				}
			}
		}
		least = min(least, covered)
	}
	if least < Confidence || least > 0.98 {
		t.Errorf("the least coverage is %v", least)
	}
}

// sampled returns verdicts spread evenly over some scores, and labels that are wrong at a rate.
func sampled(random *rand.Rand, from, to float64, verdicts, labels int, errorAt func(score float64) float64) Stratum {
	var stratum Stratum
	for i := range verdicts {
		stratum.Scores = append(stratum.Scores, from+(to-from)*float64(i)/float64(verdicts))
	}
	for range labels {
		score := stratum.Scores[random.IntN(verdicts)]
		stratum.Labels = append(stratum.Labels, Item{Score: score, Correct: random.Float64() >= errorAt(score)})
	}
	return stratum
}

func flat(rate float64) func(float64) float64 {
	return func(float64) float64 { return rate }
}

func TestTheSearchSeldomProposesWhenEveryThresholdMissesTheTarget(t *testing.T) {
	const draws = 1000
	random := rand.New(rand.NewPCG(1, 2))
	proposed, naive := 0, 0
	for range draws {
		search := Search{
			Accept: sampled(random, 0.8, 1, 500, 600, flat(0.0501)), Review: sampled(random, 0.45, 0.8, 2000, 100, flat(0.0501)),
			Current: 0.8, Floor: 0.45, Target: 0.05,
		}
		if Lowest(search.Trials()) != nil {
			proposed++
		}
		if slices.ContainsFunc(roundThresholds(0.8, 0.8), func(threshold float64) bool {
			return Mixture{search.Accept.from(threshold)}.Chance(0.05) <= risk
		}) {
			naive++
		}
	}
	if proposed > risk*draws || naive < 2*risk*draws {
		t.Errorf("of %d draws, the search proposed in %d, and testing every threshold would have in %d", draws, proposed, naive)
	}
}

func TestTheSearchFindsWhereTheErrorsStart(t *testing.T) {
	for name, test := range map[string]struct{ errorsBelow, least, most float64 }{
		"in review":             {0.6, 0.55, 0.65},
		"in the accept region":  {0.9, 0.88, 0.92},
		"below the top quarter": {0.95, 0.94, 0.97},
		"nowhere":               {0, 0.45, 0.45},
	} {
		random := rand.New(rand.NewPCG(3, 4))
		errorAt := func(score float64) float64 {
			return map[bool]float64{true: 0.4, false: 0.002}[score < test.errorsBelow]
		}
		search := Search{
			Accept: sampled(random, 0.8, 1, 5000, 800, errorAt), Review: sampled(random, 0.45, 0.8, 5000, 200, errorAt),
			Current: 0.8, Floor: 0.45, Target: 0.05,
		}
		if got := Lowest(search.Trials()); got == nil || got.Threshold < test.least || got.Threshold > test.most || got.UpperBound() > 0.05 {
			t.Errorf("%s: proposed %+v", name, got)
		}
	}
}

func TestAThresholdGoesNoLowerThanTheScoresThatWereSeen(t *testing.T) {
	search := Search{Review: sampled(rand.New(rand.NewPCG(5, 6)), 0.703, 0.703, 500, 100, flat(0)), Current: 0.8, Floor: 0.45, Target: 0.05}
	if got := Lowest(search.Trials()); got == nil || got.Threshold != 0.7 {
		t.Errorf("proposed %+v", got)
	}
}

func TestWantedCountsTheLabelsThatWouldDo(t *testing.T) {
	type wanted struct {
		accepts, reviews int
		possible         bool
	}
	for name, test := range map[string]struct {
		verdicts  int
		errorRate float64
		want      wanted
	}{
		"none wrong in 40": {1000, 0, wanted{19, 0, true}},
		"too few verdicts": {50, 0, wanted{}},
		"too many errors":  {1000, 0.5, wanted{}},
	} {
		random := rand.New(rand.NewPCG(7, 8))
		search := Search{
			Accept: sampled(random, 0.9, 0.9, test.verdicts, 40, flat(test.errorRate)), Review: sampled(random, 0.5, 0.5, 500, 20, flat(0.5)),
			Current: 0.8, Floor: 0.45, Target: 0.05,
		}
		var got wanted
		if got.accepts, got.reviews, got.possible = search.Wanted(); got != test.want || Lowest(search.Trials()) != nil {
			t.Errorf("%s: got %+v", name, got)
		}
	}
}
