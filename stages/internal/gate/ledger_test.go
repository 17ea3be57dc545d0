package gate_test

import (
	"testing"

	"github.com/placegate/placegate/schemas"
	"github.com/placegate/placegate/stages/internal/gate"
)

func claimWith(bits float64, snippets ...string) gate.Claim {
	claim := gate.Claim{FactType: "phone", Subject: "node/1", Value: "1", Terms: []schemas.Term{{Name: "prior", Weight: bits}}}
	for _, snippet := range snippets {
		claim.Evidence = append(claim.Evidence, schemas.Evidence{Snippet: snippet})
	}
	return claim
}

func TestWhatOutranksAScore(t *testing.T) {
	judge := func(claim gate.Claim) schemas.Judged {
		verdict := gate.New(schemas.DefaultGate(), nil).Decide(claim)
		return verdict.Judged("r")
	}
	decision := func(answer schemas.Answer) schemas.Entry {
		return schemas.Entry{Kind: schemas.EntryDecision, Decision: &schemas.Decision{Judged: judge(claimWith(0, "a", "b")), Answer: answer}}
	}
	label := func(bits float64, answer schemas.Answer) schemas.Entry {
		judged := judge(claimWith(bits, "a", "b"))
		return schemas.Entry{Kind: schemas.EntryLabel, Label: &schemas.Label{Judged: judged, Question: schemas.AuditCorrect, Answer: answer}}
	}
	calibration := schemas.Entry{Kind: schemas.EntryCalibration, Calibration: &schemas.Calibration{
		FactType: "phone", Thresholds: schemas.Thresholds{Accept: 0.5, Review: 0.2}, TargetError: 0.05,
	}}
	doubted := claimWith(9, "a", "b")
	doubted.Terms = append(doubted.Terms, gate.Doubt("tie"))
	accept, reject := decision(schemas.AnswerAccept), decision(schemas.AnswerReject)

	for _, test := range []struct {
		name    string
		claim   gate.Claim
		entries []schemas.Entry
		want    schemas.Region
	}{
		{"a decision outranks a later score", claimWith(-9, "b", "a"), []schemas.Entry{accept}, schemas.RegionAccept},
		{"the later decision holds", claimWith(9, "a", "b"), []schemas.Entry{accept, reject}, schemas.RegionReject},
		{"a skip settles nothing", claimWith(0, "a", "b"), []schemas.Entry{accept, decision(schemas.AnswerSkip)}, schemas.RegionAccept},
		{"a correction rejects", claimWith(9, "a", "b"), []schemas.Entry{decision(schemas.AnswerCorrect)}, schemas.RegionReject},
		{"other evidence asks again", claimWith(0, "a", "c"), []schemas.Entry{accept}, schemas.RegionReview},
		{"a wrong accept goes to review", claimWith(9, "a", "b"), []schemas.Entry{label(9, schemas.AnswerNo)}, schemas.RegionReview},
		{"a true reject goes to review", claimWith(-9, "a", "b"), []schemas.Entry{label(-9, schemas.AnswerYes)}, schemas.RegionReview},
		{"a decision outranks a label", claimWith(9, "a", "b"), []schemas.Entry{accept, label(9, schemas.AnswerNo)}, schemas.RegionAccept},
		{"a calibration moves the threshold", claimWith(0.1, "a"), []schemas.Entry{calibration}, schemas.RegionAccept},
		{
			"but not over a false verdict", claimWith(0.1, "a", "b"), []schemas.Entry{label(0.1, schemas.AnswerNo), calibration},
			schemas.RegionReview,
		},
		{
			"a labeller thinks again", claimWith(9, "a", "b"), []schemas.Entry{label(9, schemas.AnswerNo), label(9, schemas.AnswerYes)},
			schemas.RegionAccept,
		},
		{"a doubt outranks any threshold", doubted, []schemas.Entry{calibration}, schemas.RegionReview},
		{"a decision outranks a doubt", doubted, []schemas.Entry{accept}, schemas.RegionAccept},
	} {
		verdict := gate.New(schemas.DefaultGate(), test.entries).Decide(test.claim)
		if verdict.Region != test.want || verdict.Score != gate.Score(test.claim.Terms) {
			t.Errorf("%s: got %s at %v, want %s", test.name, verdict.Region, verdict.Score, test.want)
		}
	}
}

func TestThresholdsArePerFactType(t *testing.T) {
	settings := schemas.DefaultGate()
	settings.Types = map[schemas.FactType]schemas.GateOverride{"phone": {Accept: new(0.9)}}
	g := gate.New(settings, nil)
	for factType, want := range map[schemas.FactType]float64{"phone": 0.9, "website": 0.8, schemas.FactSamePlace: 0.98} {
		if got := g.Policy(factType); got.Accept != want || got.Review != 0.45 {
			t.Errorf("%s: got %+v, want %v to accept", factType, got.Thresholds, want)
		}
	}
}

func TestNewTrustLeavesTheThresholdsAsTheyAreSet(t *testing.T) {
	calibration := func(id schemas.EntryID, accept float64, labels int) schemas.Entry {
		return schemas.Entry{ID: id, Kind: schemas.EntryCalibration, Calibration: &schemas.Calibration{
			FactType: "phone", Thresholds: schemas.Thresholds{Accept: accept}, TargetError: 0.05, Labels: labels,
			Trust: map[string]float64{"web": 0.6},
		}}
	}
	settings := schemas.DefaultGate()
	settings.Facts.Accept, settings.TargetError = 0.9, 0.2
	trust := calibration("trust", 0.8, 0)
	if got := gate.New(settings, []schemas.Entry{trust}).Policy("phone"); got.Accept != 0.9 || got.TargetError != 0.2 || got.SetBy != "" {
		t.Errorf("after trust alone: %+v", got)
	}
	got := gate.New(settings, []schemas.Entry{calibration("tested", 0.7, 100), trust}).Policy("phone")
	if got.Accept != 0.7 || got.SetBy != "tested" || got.Calibration.ID != "trust" {
		t.Errorf("after a threshold: %+v", got)
	}
}
