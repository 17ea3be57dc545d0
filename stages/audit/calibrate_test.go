package audit_test

import (
	"bytes"
	"cmp"
	"context"
	"errors"
	"fmt"
	"math"
	"strings"
	"testing"
	"time"

	"github.com/placegate/placegate/pipeline"
	"github.com/placegate/placegate/schemas"
	"github.com/placegate/placegate/stages/audit"
	"github.com/placegate/placegate/stages/internal/gate"
)

// batch is some phone numbers from one channel, of which every so many is false.
type batch struct {
	channel           string
	prior             float64
	count, falseEvery int
}

// market scores its batches by the trust in force, and audits them.
type market struct {
	*testing.T
	pipeline.Workspace
	batches []batch
	options audit.Options
}

func newMarket(t *testing.T, accepts, reviews int, batches ...batch) *market {
	m := &market{T: t, Workspace: pipeline.Workspace{Dir: t.TempDir()}, batches: batches, options: audit.DefaultOptions()}
	m.options.Types = map[schemas.FactType]audit.Override{"phone": {Accept: &accepts, Review: &reviews}}
	m.run()
	return m
}

func (m *market) must(err error) {
	m.Helper()
	if err != nil {
		m.Fatal(err)
	}
}

func (m *market) score(_ context.Context, env *pipeline.Env) error {
	g := gate.New(schemas.DefaultGate(), env.Ledger())
	var verdicts []schemas.Verdict
	for _, each := range m.batches {
		prior := each.prior
		if entry := g.Policy("phone").Calibration; entry != nil {
			prior = cmp.Or(entry.Calibration.Trust[each.channel], prior)
		}
		for i := range each.count {
			verdicts = append(verdicts, g.Decide(gate.Claim{
				FactType: "phone", Subject: schemas.SourceID(fmt.Sprint(each.channel, i)), Channel: each.channel,
				Value:    fmt.Sprint(each.falseEvery == 0 || i%each.falseEvery != 0),
				Terms:    []schemas.Term{{Name: "prior", Weight: math.Log2(prior/(1-prior)) + 1e-9}},
				Evidence: []schemas.Evidence{{Role: schemas.RoleContradicts, Grounded: true}, {Role: schemas.RoleSupports, Grounded: i < 5}},
			}))
		}
	}
	return pipeline.Write(env, schemas.Verdicts, verdicts)
}

// run makes a release, and returns how many of its verdicts are accepted.
func (m *market) run() (accepted int) {
	m.Helper()
	scoring := pipeline.Stage{Name: "facts", Writes: []schemas.TableInfo{schemas.Verdicts.TableInfo}, Ledger: gate.Entries(), Run: m.score}
	options := pipeline.RunOptions{Options: pipeline.Options{AsOf: time.Unix(0, 0)}}
	result, err := m.Workspace.Run(m.Context(), []pipeline.Stage{scoring, audit.New(m.options)}, options)
	m.must(err)
	for _, err := range pipeline.ReadTable(result.Dir, schemas.Verdicts, pipeline.Where("region", schemas.RegionAccept)) {
		m.must(err)
		accepted++
	}
	return accepted
}

// label answers every sample truly.
func (m *market) label() {
	m.Helper()
	live, err := m.Manifest("")
	m.must(err)
	verdicts := map[schemas.VerdictID]*schemas.Verdict{}
	for verdict, err := range pipeline.ReadTable(m.ReleaseDir(live), schemas.Verdicts) {
		m.must(err)
		verdicts[verdict.ID] = &verdict
	}
	var entries []schemas.Entry
	for sample, err := range pipeline.ReadTable(m.ReleaseDir(live), schemas.AuditSamples) {
		m.must(err)
		verdict := verdicts[sample.VerdictID]
		entries = append(entries, schemas.Entry{Kind: schemas.EntryLabel, By: "ann", Label: &schemas.Label{
			Judged: verdict.Judged(live.Release), Question: sample.Question, InclusionProbability: sample.InclusionProbability,
			Answer: map[string]schemas.Answer{"true": schemas.AnswerYes, "false": schemas.AnswerNo}[verdict.Value],
		}})
	}
	_, err = m.Append(entries...)
	m.must(err)
}

func (m *market) measure() audit.Audited {
	m.Helper()
	report, err := audit.Measure(m.Workspace, audit.Scope{Gate: schemas.DefaultGate()})
	m.must(err)
	return report.FactTypes[0]
}

func (m *market) calibrate() *audit.Calibrated {
	m.Helper()
	all, err := audit.Calibrate(m.Workspace, audit.CalibrateOptions{Scope: audit.Scope{Gate: schemas.DefaultGate()}})
	m.must(err)
	page, err := all.Page()
	m.must(err)
	plotted := bytes.Contains(page, []byte("Reliability plot"))
	if plotted != (all.FactTypes[0].Fit != nil) || bytes.Contains(page, []byte("NaN")) {
		m.Errorf("the page is %s", page)
	}
	return &all.FactTypes[0]
}

func (m *market) apply(calibration *schemas.Calibration) {
	m.Helper()
	_, err := m.Append(schemas.Entry{Kind: schemas.EntryCalibration, By: "ann", Calibration: calibration})
	m.must(err)
}

func (m *market) undo() error {
	ledger, err := m.Ledger()
	m.must(err)
	last, err := audit.LastCalibrations(ledger, nil)
	if err == nil {
		_, err = m.Append(schemas.Entry{Kind: schemas.EntryUndo, By: "ann", Undoes: last[0].ID})
	}
	return err
}

func TestAProposalSavesTheReviewThatItSaysUntilItIsUndone(t *testing.T) {
	m := newMarket(t, 200, 100, batch{"registry", 0.95, 1000, 0}, batch{"web", 0.7, 600, 200}, batch{"mention", 0.5, 400, 2})
	m.label()
	if got := m.measure(); got.AcceptError.Labels != 200 || got.Unsupported.Verdicts != 5 || got.Suspended {
		t.Errorf("measured %+v", got)
	}
	got := m.calibrate()
	if got.Proposal == nil || got.Proposal.Accept != 0.7 || got.Proposal.ReviewSaved != 600 || got.Fit.Method != "platt" {
		t.Fatalf("got %+v", got)
	}
	m.apply(got.ThresholdEntry())
	// The one newly accepted verdict that the auditor found false stays in review.
	if accepted := m.run(); accepted != 1599 {
		t.Errorf("%d are accepted", accepted)
	}
	m.must(m.undo())
	if accepted := m.run(); accepted != 1000 || !errors.Is(m.undo(), pipeline.ErrCannotUndo) {
		t.Errorf("after the undo, %d are accepted", accepted)
	}
}

func TestASuspensionOutlastsNewTrustAndEndsWithAThreshold(t *testing.T) {
	m := newMarket(t, 400, 20, batch{"registry", 0.95, 600, 0}, batch{"developer", 0.85, 600, 4})
	m.label()
	if !m.measure().Suspended || m.run() != 0 {
		t.Fatal("auto-accept goes on")
	}
	first := m.calibrate()
	if developer := first.Trust[0]; developer.Estimated < 0.7 || developer.Estimated > 0.82 || first.Trust[1].Estimated < 0.99 {
		t.Errorf("estimated %+v", first.Trust)
	}
	m.apply(first.TrustEntry())
	if got := m.calibrate(); got.Proposal != nil || got.Shortfall.Reason != audit.ShortStaleScores || m.run() != 0 {
		t.Fatalf("before the new trust has scored: %+v", got)
	}
	m.label()
	got := m.calibrate()
	if got.Proposal == nil || got.Proposal.Accepts != 600 || got.Trust[1].InForce != first.Trust[1].Estimated {
		t.Fatalf("got %+v", got)
	}
	m.apply(got.ThresholdEntry())
	if m.measure().Suspended || m.run() != 600 {
		t.Error("the suspension goes on")
	}
	m.must(m.undo())
	if !m.measure().Suspended {
		t.Error("the undo did not bring the suspension back")
	}
}

func TestAShortfallSaysWhatIsLacking(t *testing.T) {
	for reason, test := range map[audit.ShortReason]struct {
		batch batch
		says  string
	}{
		audit.ShortNoLabels:       {batch{"registry", 0.95, 500, 0}, "59 more accepts"},
		audit.ShortTooFewLabels:   {batch{"registry", 0.95, 500, 0}, "at least {accept: 59}"},
		audit.ShortTooManyErrors:  {batch{"registry", 0.95, 500, 3}, "unlikely to help"},
		audit.ShortTooFewVerdicts: {batch{"registry", 0.95, 30, 0}, "looser target"},
	} {
		m := newMarket(t, 40, 20, test.batch)
		if reason != audit.ShortNoLabels {
			m.label()
		}
		got := m.calibrate()
		if got.ThresholdEntry() != nil || got.Shortfall.Reason != reason || !strings.Contains(got.Shortfall.String(), test.says) {
			t.Errorf("%s: got %+v", reason, got.Shortfall)
		}
	}
}
