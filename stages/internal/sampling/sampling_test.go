package sampling

import (
	"maps"
	"math"
	"slices"
	"strconv"
	"testing"

	"github.com/placegate/placegate/schemas"
)

type stratum struct {
	factType schemas.FactType
	region   schemas.Region
}

func verdictsIn(factType schemas.FactType, region schemas.Region, count int) []Verdict {
	verdicts := make([]Verdict, count)
	for i := range verdicts {
		verdicts[i] = Verdict{ID: schemas.VerdictID(string(factType) + string(region) + strconv.Itoa(i)), FactType: factType, Routed: region}
	}
	return verdicts
}

func TestEachStratumIsSampledAndWeighsBackToItsSize(t *testing.T) {
	verdicts := slices.Concat(
		verdictsIn("same_place", schemas.RegionAccept, 400), verdictsIn("same_place", schemas.RegionReview, 7),
		verdictsIn("same_place", schemas.RegionReject, 100), verdictsIn("part_of", schemas.RegionAccept, 50))
	samples := Draw(verdicts, DefaultPlan())
	drawn, standFor := map[stratum]int{}, map[stratum]float64{}
	for _, sample := range samples {
		drawn[stratum{sample.FactType, sample.Region}]++
		standFor[stratum{sample.FactType, sample.Region}] += 1 / sample.InclusionProbability
	}
	for key, want := range map[stratum][2]int{
		{"same_place", schemas.RegionAccept}: {40, 400},
		{"same_place", schemas.RegionReview}: {7, 7},
		{"same_place", schemas.RegionReject}: {25, 100},
		{"part_of", schemas.RegionAccept}:    {40, 50},
	} {
		if drawn[key] != want[0] || math.Round(standFor[key]) != float64(want[1]) {
			t.Errorf("%v: drew %d, which stand for %v", key, drawn[key], standFor[key])
		}
	}
	slices.Reverse(verdicts)
	if !slices.Equal(samples, Draw(verdicts, DefaultPlan())) {
		t.Error("the draw depends on the order of the verdicts")
	}
}

func TestEveryVerdictIsAsLikelyAsItsProbabilitySays(t *testing.T) {
	const seeds = 2000
	verdicts := verdictsIn("same_place", schemas.RegionAccept, 20)
	times := map[schemas.VerdictID]float64{}
	for seed := range int64(seeds) {
		for _, sample := range Draw(verdicts, Plan{Seed: seed, Sizes: Sizes{Accept: 5}}) {
			times[sample.VerdictID]++
		}
	}
	for _, v := range verdicts {
		// Four standard deviations are 0.039.
		if share := times[v.ID] / seeds; math.Abs(share-0.25) > 0.039 {
			t.Errorf("%s was drawn in %v of the seeds", v.ID, share)
		}
	}
}

func TestALargerSampleOfOneFactTypeHoldsTheSmallerAndAShareIsLabelledTwice(t *testing.T) {
	verdicts := slices.Concat(verdictsIn("a", schemas.RegionAccept, 3000), verdictsIn("b", schemas.RegionAccept, 3000))
	plan := DefaultPlan()
	before := Draw(verdicts, plan)
	plan.Types = map[schemas.FactType]Sizes{"a": {Accept: 1000}}
	after := Draw(verdicts, plan)
	if len(after) != 1040 || !slices.Equal(before[40:], after[1000:]) {
		t.Fatalf("drew %d, or changed the other fact type's sample", len(after))
	}
	twice := 0
	for i, sample := range after[:1000] {
		if i < 40 && (sample.VerdictID != before[i].VerdictID || sample.Labellers != before[i].Labellers) {
			t.Errorf("sample %d was %+v, and is %+v", i, before[i], sample)
		}
		twice += int(sample.Labellers) - 1
	}
	if twice < 160 || twice > 240 {
		t.Errorf("%d of 1000 are to be labelled twice", twice)
	}
}

func TestEachQuestionIsAskedOfItsOwnPopulation(t *testing.T) {
	accepts, rejects := verdictsIn("a", schemas.RegionAccept, 100), verdictsIn("a", schemas.RegionReject, 100)
	for i := range 50 {
		accepts[i].Grounded, rejects[i].Grounded = true, true
		accepts[i+50].Demoted, rejects[i].Demoted = true, true
		// A curator's answer does not move a verdict out of its stratum.
		accepts[i].Region = schemas.RegionReject
	}
	rejects[0].Collapsed = true
	verdicts := slices.Concat(accepts, rejects)
	probabilities := map[schemas.AuditQuestion]float64{schemas.AuditEntailed: 0.4, schemas.AuditDemoted: 0.2, schemas.AuditCollapsed: 1}
	drawn := map[schemas.AuditQuestion]int{}
	for _, sample := range Draw(verdicts, DefaultPlan()) {
		drawn[sample.Question]++
		verdict := verdicts[slices.IndexFunc(verdicts, func(v Verdict) bool { return v.ID == sample.VerdictID })]
		if want, other := probabilities[sample.Question]; other && sample.InclusionProbability != want ||
			!slices.Contains(verdict.Strata(), StratumOf(sample)) || sample.Region != verdict.Routed {
			t.Errorf("drew %+v of %+v", sample, verdict)
		}
	}
	if want := (map[schemas.AuditQuestion]int{"correct": 65, "entailed": 20, "demoted": 20, "collapsed": 1}); !maps.Equal(drawn, want) {
		t.Errorf("drew %v", drawn)
	}
}
