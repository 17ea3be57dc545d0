package scorecard_test

import (
	"context"
	"errors"
	"fmt"
	"math"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/placegate/placegate/pipeline"
	"github.com/placegate/placegate/schemas"
	"github.com/placegate/placegate/stages/audit"
	"github.com/placegate/placegate/stages/internal/gate"
	"github.com/placegate/placegate/stages/scorecard"
)

// newType is a fact type that no code knows, with a name that a page must not take for markup.
const newType schemas.FactType = "<b>story"

func july(day int) time.Time {
	return time.Date(2026, time.July, day, 0, 0, 0, 0, time.UTC)
}

// claim is the i-th of a hundred: 60 accepts, 30 reviews and 10 rejects.
func claim(i int) gate.Claim {
	bits := 4.0
	if i >= 90 {
		bits = -4
	} else if i >= 60 {
		bits = 1
	}
	return gate.Claim{FactType: newType, Subject: schemas.SourceID(fmt.Sprint(i)), Terms: []schemas.Term{{Weight: bits}}}
}

func judged(i int) schemas.Judged {
	verdict := gate.Decide(claim(i), schemas.DefaultGate().Facts)
	return verdict.Judged("first")
}

type market struct {
	*testing.T
	pipeline.Workspace
	options  scorecard.Options
	supplied []schemas.Measure
}

func newMarket(t *testing.T, entries ...schemas.Entry) *market {
	m := &market{T: t, Workspace: pipeline.Workspace{Dir: t.TempDir()}, options: scorecard.Options{Gate: schemas.DefaultGate()}}
	if _, err := m.Append(entries...); err != nil {
		t.Fatal(err)
	}
	return m
}

type release struct {
	rows []schemas.ScorecardRow
	page string
}

func (m *market) run(day int) release {
	m.Helper()
	earlier := pipeline.Stage{
		Name: "earlier", Ledger: gate.Entries(), Writes: []schemas.TableInfo{schemas.Verdicts.TableInfo, schemas.Queue.TableInfo},
		Run: func(_ context.Context, env *pipeline.Env) error {
			g := gate.New(schemas.DefaultGate(), env.Ledger())
			var verdicts []schemas.Verdict
			for i := range 100 {
				verdicts = append(verdicts, g.Decide(claim(i)))
			}
			return errors.Join(pipeline.Write(env, schemas.Verdicts, verdicts), pipeline.Write(env, schemas.Queue, []schemas.QueueItem{
				{FactType: newType, Queue: schemas.QueueSemantic, Since: "2026-07-03", Due: "2026-07-10"},
				{FactType: newType, Queue: schemas.QueueBoundary, Since: "2026-07-09", Due: "2026-07-23"},
				{FactType: newType, Queue: schemas.QueueSemantic, Since: "2026-07-01", Backlog: true},
			}))
		},
	}
	later := pipeline.Stage{
		Name: "later", Options: m.supplied, Writes: []schemas.TableInfo{schemas.Measures.TableInfo},
		Run: func(_ context.Context, env *pipeline.Env) error {
			return pipeline.Write(env, schemas.Measures, m.supplied)
		},
	}
	draw := audit.DefaultOptions()
	draw.Accept = 60
	stages := []pipeline.Stage{earlier, audit.New(draw), scorecard.New(m.options), later}
	result, err := m.Workspace.Run(m.Context(), stages, pipeline.RunOptions{Options: pipeline.Options{AsOf: july(day)}})
	if err != nil {
		m.Fatal(err)
	}
	rows, rowsErr := pipeline.Collect(pipeline.ReadTable(result.Dir, schemas.Scorecard))
	page, pageErr := os.ReadFile(filepath.Join(result.Dir, "report.html"))
	if err := errors.Join(rowsErr, pageErr); err != nil {
		m.Fatal(err)
	}
	return release{rows, string(page)}
}

var notMeasured = math.NaN()

// check compares the last day's figures, for the whole market and for the fact type if it has them.
func (r release) check(t *testing.T, want map[schemas.MeasureName]float64) {
	t.Helper()
	for name, value := range want {
		found := false
		for _, row := range r.rows {
			if row.Name != name || row.Slice != "" || row.AsOf != r.rows[len(r.rows)-1].AsOf {
				continue
			}
			if found = true; (row.Value == nil) != math.IsNaN(value) {
				t.Errorf("want %v of %+v", value, row)
			} else if row.Value != nil && math.Abs(*row.Value-value) > 1e-9 {
				t.Errorf("%s of %q is %v, want %v", name, row.FactType, *row.Value, value)
			}
		}
		if !found {
			t.Errorf("there is no row of %s", name)
		}
	}
}

func TestWhatHasNoDataIsNotMeasured(t *testing.T) {
	got := newMarket(t).run(11)
	got.check(t, map[schemas.MeasureName]float64{
		"verdicts": 100, "auto_accept_share": 0.6, "review_share": 0.3, "auto_reject_share": 0.1,
		"queue_depth": 2, "queue_overdue": 1, "queue_backlog": 1, "queue_oldest_days": 8, "suspended": 0,
		"accept_error": notMeasured, "false_reject_rate": notMeasured, "kappa": notMeasured, "brier_score": notMeasured,
		"review_seconds": notMeasured, "errors_caught": notMeasured, "correction_reports": notMeasured, "overturn_rate": notMeasured,
		"cost_per_accepted_fact": notMeasured, "cost_per_caught_error": notMeasured, "seeded_error_recall": notMeasured,
	})
	for text, want := range map[string]bool{
		"not measured": true, "&lt;b&gt;story": true, "<b>story": false, "NaN": false, "Zgotmpl": false, "://": false,
	} {
		if strings.Contains(got.page, text) != want {
			t.Errorf("the page has %q: %v", text, !want)
		}
	}
}

// work is 50 labels on accepts of 12 s each, and ten decisions that took 300 s with a skip, of which four reject.
func work(wrongAccepts int) []schemas.Entry {
	var entries []schemas.Entry
	for i := range 50 {
		label := &schemas.Label{Judged: judged(i), Question: schemas.AuditCorrect, Answer: schemas.AnswerYes, InclusionProbability: 1}
		if i < wrongAccepts {
			label.Answer = schemas.AnswerNo
		}
		entries = append(entries, schemas.Entry{Kind: schemas.EntryLabel, At: july(1), Seconds: 12, Label: label})
	}
	for i := range 11 {
		decision, seconds := &schemas.Decision{Judged: judged(60 + i), Answer: schemas.AnswerAccept}, 25.0
		if i == 10 {
			decision.Answer, seconds = schemas.AnswerSkip, 50
		} else if i < 4 {
			decision.Answer = schemas.AnswerReject
		}
		entries = append(entries, schemas.Entry{Kind: schemas.EntryDecision, At: july(1), Seconds: seconds, Decision: decision})
	}
	for _, at := range []time.Time{july(-40), july(2)} {
		report := &schemas.Statement{Subject: "1", Fields: []schemas.Field{{FactType: newType, Value: "x"}}}
		entries = append(entries, schemas.Entry{Kind: schemas.EntryReport, At: at, Statement: report})
	}
	return entries
}

func TestCostsFollowTheRatesAndTheLedgersTimings(t *testing.T) {
	m := newMarket(t, work(1)...)
	m.options.HourlyRate, m.options.Engineering, m.options.ManualMinutes, m.options.ReviewMinutes = 36, 50, 5, 99
	m.supplied = []schemas.Measure{{Name: schemas.MeasureModelCost, Value: new(3.0)}, {Name: schemas.MeasureModelCost, Value: new(4.0)}}
	const perSecond, leftToPeople, accepted = 0.01, 30 + 1, 59 + 6
	m.run(11).check(t, map[schemas.MeasureName]float64{
		"accept_error": 0.02, "review_seconds": 30, "overturn_rate": 0.4, "decisions": 10, "errors_caught": 5, "correction_reports": 1,
		"accepted": accepted, "model_cost": 7, "manual_cost_per_fact": 3,
		"cost_per_accepted_fact": (7 + (leftToPeople*30+600)*perSecond + 50) / accepted,
		"cost_per_caught_error":  (300 + 600) * perSecond / 5,
	})

	untimed := newMarket(t)
	untimed.options.HourlyRate = 36
	untimed.run(11).check(t, map[schemas.MeasureName]float64{"cost_per_accepted_fact": notMeasured})
	untimed.options.ReviewMinutes = 1
	untimed.run(11).check(t, map[schemas.MeasureName]float64{"cost_per_accepted_fact": 30 * 60 * perSecond / 60})
}

func TestASuspensionShowsBesideTheErrorBehindIt(t *testing.T) {
	got := newMarket(t, work(5)...).run(11)
	got.check(t, map[schemas.MeasureName]float64{"accept_error": 0.1, "suspended": 1, "auto_accept_share": 0})
	if !strings.Contains(got.page, "has lost auto-accept") || !strings.Contains(got.page, "Reliability plot") {
		t.Errorf("the page is %s", got.page)
	}
}

func TestALaterStageFillsAMeasureOrAddsOne(t *testing.T) {
	m := newMarket(t)
	m.supplied = []schemas.Measure{
		{Name: "seeded_error_recall", Value: new(0.875)}, {Name: "anchor_coverage", Value: new(0.0)},
		{Name: "stories_a_day", FactType: "other", Value: new(4321.0), Unit: schemas.UnitCount},
	}
	got := m.run(11)
	got.check(t, map[schemas.MeasureName]float64{"seeded_error_recall": 0.875, "anchor_coverage": 0, "stories_a_day": 4321})
	for _, text := range []string{"87.5%", "stories a day", "4,321"} {
		if !strings.Contains(got.page, text) {
			t.Errorf("the page lacks %q", text)
		}
	}
}

func TestHistoryKeepsOneFigureADayAndTheSameBytes(t *testing.T) {
	nights := func() release {
		m := newMarket(t, work(1)...)
		m.run(10)
		m.run(11)
		m.options.HourlyRate = 40
		return m.run(11)
	}
	got := nights()
	var overdue []float64
	for _, row := range got.rows {
		if row.Name == "queue_overdue" && row.FactType == newType {
			overdue = append(overdue, *row.Value)
		}
		if row.AsOf != "2026-07-11" && row.Value == nil {
			t.Errorf("carried %+v", row)
		}
	}
	if !slices.Equal(overdue, []float64{0, 1}) || !strings.Contains(got.page, "2026-07-10: 2.0%") {
		t.Errorf("overdue by day: %v; or the error is not plotted", overdue)
	}
	if nights().page != got.page {
		t.Error("the same nights gave another page")
	}
}
