package gate

import (
	"math"
	"testing"

	"github.com/placegate/placegate/schemas"
)

func TestDecide(t *testing.T) {
	thresholds := schemas.Thresholds{Accept: 0.8, Review: 0.5}
	for _, test := range []struct {
		weights [2]float64
		score   float64
		region  schemas.Region
	}{
		{[2]float64{5, -3}, 0.8, schemas.RegionAccept},
		{[2]float64{1, -1}, 0.5, schemas.RegionReview},
		{[2]float64{-1, -1}, 0.2, schemas.RegionReject},
		{[2]float64{-5000, 0}, 0, schemas.RegionReject},
	} {
		verdict := Decide(Claim{Terms: []schemas.Term{{Weight: test.weights[0]}, {Weight: test.weights[1]}}}, thresholds)
		if verdict.Score != test.score || verdict.Region != test.region {
			t.Errorf("%v gives %v and %s", test.weights, verdict.Score, verdict.Region)
		}
	}
}

func TestIDsNeverChange(t *testing.T) {
	// printf '10:same_place6:node/1relation/2' | sha256sum
	if got := ID("same_place", "node/1", "relation/2"); got != "7f0514ec321f22e5220b7382" {
		t.Errorf("got %s", got)
	}
	if ID("a", "bc", "d") == ID("a", "b", "cd") {
		t.Error("two conclusions share an id")
	}
}

func TestAPriorAloneMeetsAThresholdOfItsOwnValue(t *testing.T) {
	for thousandths := 1; thousandths < 1000; thousandths++ {
		prior := float64(thousandths) / 1000
		verdict := Decide(Claim{Terms: []schemas.Term{{Weight: math.Log2(prior / (1 - prior))}}}, schemas.Thresholds{Accept: prior})
		if verdict.Region != schemas.RegionAccept {
			t.Errorf("%v scores %v", prior, verdict.Score)
		}
	}
}
