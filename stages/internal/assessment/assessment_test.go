package assessment_test

import (
	"math"
	"slices"
	"testing"

	"github.com/placegate/placegate/schemas"
	"github.com/placegate/placegate/stages/internal/assessment"
	"github.com/placegate/placegate/stages/internal/calibration"
	"github.com/placegate/placegate/stages/internal/sampling"
)

func (m market) draw(sizes sampling.Sizes) []schemas.AuditSample {
	return sampling.Draw(m.verdicts, sampling.Plan{Seed: 1, Sizes: sizes})
}

func (m market) findings(samples []schemas.AuditSample, entries ...[]schemas.Entry) schemas.Findings {
	return assessment.Findings(assessment.New(m.verdicts, samples, slices.Concat(entries...))...)
}

func near(got *float64, want float64) bool {
	return got != nil && math.Abs(*got-want) < 0.00005
}

func TestNoErrorsIn40BoundsTheRateAtThePapersFigure(t *testing.T) {
	var m market
	m.fill("a", 0.99, 97, 0)
	samples := m.draw(sampling.DefaultPlan().Sizes)
	got := m.findings(samples, m.label(samples, "ann"))
	if !near(got.AcceptError.Share, 0) || !near(got.AcceptError.Upper, 0.0722) || calibration.RuleOfThree(got.AcceptError.Labels) != 0.075 {
		t.Errorf("got %+v", got.AcceptError)
	}
	if got.FalseReject.Share != nil || got.FalseReject.Upper != nil || got.ToLabel != 0 {
		t.Errorf("got %+v", got)
	}
}

func TestFactTypesWeighByTheirVerdictsAndTheUnlabelledAreLeftOut(t *testing.T) {
	var m market
	m.fill("large", 0.99, 900, 0)
	m.fill("small", 0.99, 100, 100)
	m.fill("unlabelled", 0.99, 500, 500)
	samples := m.draw(sampling.Sizes{Accept: 40})
	got := m.findings(samples, m.label(samples[:80], "ann"))
	bound := 0.1 + 0.9*calibration.UpperBound(0, 40, math.Pow(0.95, 0.9))
	if e := got.AcceptError; !near(e.Share, 0.1) || !near(e.Upper, bound) || e.Covered != 1000 || e.Verdicts != 1500 || got.ToLabel != 40 {
		t.Errorf("got %+v", got)
	}
}

func TestOnlyLabelsThatStillStandCount(t *testing.T) {
	var m market
	m.fill("a", 0.99, 500, 500)
	wider := m.draw(sampling.Sizes{Accept: 60})
	entries := m.label(wider, "ann")
	entries[39].Label.Basis = "other evidence"
	entries[38].Label.Question = schemas.AuditEntailed
	entries[37] = schemas.Entry{Kind: schemas.EntryDecision, Decision: &schemas.Decision{Judged: entries[37].Label.Judged, Answer: "reject"}}
	entries[0].Label.Answer = schemas.AnswerUnsure
	got := m.findings(m.draw(sampling.Sizes{Accept: 40}), entries)
	if e := got.AcceptError; e.Labels != 36 || e.Unsure != 1 || got.ToLabel != 3 {
		t.Errorf("got %+v", got)
	}
}

func TestOldLabelsDoNotSpeakForANewSource(t *testing.T) {
	var m market
	m.fill("a", 0.99, 1000, 0)
	sizes := sampling.Sizes{Accept: 200}
	old := m.label(m.draw(sizes), "ann")

	larger := m.draw(sampling.Sizes{Accept: 400})
	if got := m.findings(larger, old, m.label(larger[350:], "ann")).AcceptError; got.Labels != 250 {
		t.Errorf("a larger sample, partly labelled: got %+v", got)
	}

	m.fill("a", 0.99, 1000, 1000)
	samples := m.draw(sizes)
	if got := m.findings(samples, old).AcceptError; got.Labels > 8 || got.SetAside < 80 {
		t.Errorf("before the new source is labelled: got %+v", got)
	}
	if got := m.findings(samples, old, m.label(samples, "ann")).AcceptError; got.Labels != 200 || *got.Lower < 0.35 {
		t.Errorf("after: got %+v", got)
	}
}

func TestLabellersWhoDisagreeCountAgainstTheGate(t *testing.T) {
	var m market
	m.fill("a", 0.99, 10, 0)
	m.fill("a", 0.01, 10, 10)
	samples := sampling.Draw(m.verdicts, sampling.Plan{Sizes: sampling.Sizes{Accept: 10, Reject: 10}, Twice: 1})
	second := m.label(samples[1:19], "bo")
	second[0].Label.Answer, second[17].Label.Answer = schemas.AnswerNo, schemas.AnswerYes
	got := m.findings(samples, m.label(samples, "ann"), m.label(samples, "ann"), second)
	if got.AcceptError.Found != 1 || got.FalseReject.Found != 1 || got.ToLabel != 2 || got.SecondLabels != 2 {
		t.Errorf("got %+v", got)
	}
	if agreement := got.Agreement[0]; agreement.Pairs != 18 || agreement.Agreed != 16 || !near(agreement.Kappa, 7.0/9) {
		t.Errorf("got %+v", agreement)
	}
}

func TestTheOtherQuestionsHaveTheirOwnShares(t *testing.T) {
	var m market
	accepts := m.fill("a", 0.99, 20, 5)
	for i := range 10 {
		accepts[i].Grounded, accepts[i+4].Collapsed = true, true
	}
	demoted := m.fill("a", 0.5, 20, 15)
	for i := range demoted {
		demoted[i].Demoted = true
	}
	samples := m.draw(sampling.DefaultPlan().Sizes)
	audit := assessment.New(m.verdicts, samples, m.label(samples, "ann"))[0]
	got := assessment.Findings(audit)
	missed, _ := audit.ReviewerMisses()
	if !near(got.Unsupported.Share, 0.5) || !near(got.WrongCollapses.Share, 0.1) ||
		!near(got.WrongDemotions.Share, 0.25) || !near(missed, 0.25) {
		t.Errorf("got %+v, and %v missed", got, missed)
	}
}

func TestDoubtedVerdictsAreNeitherFittedNorAccepted(t *testing.T) {
	var m market
	m.fill("a", 0.99, 1000, 0)
	m.fill("a", 0.6, 100, 0)
	doubted := m.fill("a", 0.715, 100, 100)
	for i := range doubted {
		doubted[i].Doubted = true
	}
	samples := m.draw(sampling.Sizes{Accept: 200, Review: 200})
	audit := assessment.New(m.verdicts, samples, m.label(samples, "ann"))[0]
	proposal := calibration.Lowest(audit.Search(schemas.DefaultGate().Thresholds, 0.05).Trials())
	if proposal == nil || proposal.Threshold != 0.6 || proposal.Accepts.Verdicts() != 1100 || audit.Fit().Labels != 300 {
		t.Fatalf("proposed %+v", proposal)
	}
	if now, after := audit.Workload(proposal.Threshold); now != 200 || after != 100 {
		t.Errorf("%d wait, and %d would", now, after)
	}
}
