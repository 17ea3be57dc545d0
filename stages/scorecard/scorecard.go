// Package scorecard is the stage that says how well the gate works: its error, its workload and its cost, by fact type and over time.
//
// Any stage can add figures, by writing its part of [schemas.Measures]. docs/audit.md describes the method.
package scorecard

import (
	"context"
	"errors"
	"time"

	"github.com/placegate/placegate/pipeline"
	"github.com/placegate/placegate/schemas"
	"github.com/placegate/placegate/stages/internal/assessment"
	"github.com/placegate/placegate/stages/internal/gate"
	"github.com/placegate/placegate/stages/internal/sampling"
)

const reportName = "report.html"

// New returns the stage. It reads verdicts, queue, audit_samples, measures and the previous release's scorecard, and
// writes scorecard and report.html.
func New(options Options) pipeline.Stage {
	return pipeline.Stage{
		Name: "scorecard",
		Reads: []schemas.TableInfo{
			schemas.Verdicts.TableInfo, schemas.Queue.TableInfo, schemas.AuditSamples.TableInfo, schemas.Measures.TableInfo,
		},
		Writes:   []schemas.TableInfo{schemas.Scorecard.TableInfo},
		Options:  options,
		Previous: []string{schemas.Scorecard.FileName()},
		Ledger:   append(gate.Entries(), schemas.EntryReport),
		Dated:    true,
		Run:      func(_ context.Context, env *pipeline.Env) error { return run(env, options) },
	}
}

// night is what a scorecard is made from, and what has been made.
type night struct {
	Options
	asOf   time.Time
	audits []*assessment.Audit
	gate   *gate.Gate

	card card
	fits map[schemas.FactType]*schemas.Fit
}

func run(env *pipeline.Env, options Options) error {
	verdicts, verdictsErr := sampling.Collect(pipeline.Read(env, sampling.Columns))
	samples, samplesErr := pipeline.Collect(pipeline.Read(env, schemas.AuditSamples))
	queue, queueErr := pipeline.Collect(pipeline.Read(env, schemas.Table[queued]{TableInfo: schemas.Queue.TableInfo}))
	supplied, suppliedErr := pipeline.Collect(pipeline.Read(env, schemas.Measures))
	previous, previousErr := pipeline.Collect(pipeline.ReadPrevious(env, schemas.Scorecard))
	if err := errors.Join(verdictsErr, samplesErr, queueErr, suppliedErr, previousErr); err != nil {
		return err
	}
	entries := env.Ledger()
	n := &night{
		Options: options, asOf: env.AsOf, audits: assessment.New(verdicts, samples, entries), gate: gate.New(options.Gate, entries),
		card: card{}, fits: map[schemas.FactType]*schemas.Fit{},
	}
	for _, factType := range n.factTypes() {
		if n.gate.Policy(factType).Suspended {
			env.Log.Warn("auto-accept is suspended, so its accepts wait in review; see `placegate calibrate`", "fact_type", factType)
		}
	}
	n.measurePrecision()
	n.measureQueue(queue)
	loads, efforts := n.measureWorkload(), n.measureEffort(entries)
	n.measureCosts(loads, efforts, n.take(supplied))
	n.card.complete(n.factTypes())

	rows := n.card.after(previous, n.date())
	page, err := n.report(rows)
	if err != nil {
		return err
	}
	return errors.Join(pipeline.Write(env, schemas.Scorecard, rows), env.WriteFile(reportName, page))
}

func (n *night) date() string {
	return n.asOf.Format(time.DateOnly)
}

// factTypes returns those that have verdicts, in order.
func (n *night) factTypes() []schemas.FactType {
	var factTypes []schemas.FactType
	for _, audit := range n.audits {
		factTypes = append(factTypes, audit.FactType)
	}
	return factTypes
}

// take adds the figures of other stages, and returns the cost of models by fact type. Several stages' costs add up.
// Of any other figure, the last stands.
func (n *night) take(supplied []schemas.Measure) map[schemas.FactType]float64 {
	costs := map[schemas.FactType]float64{}
	for _, measure := range supplied {
		if measure.Name == schemas.MeasureModelCost && measure.Value != nil {
			costs[measure.FactType] += *measure.Value
		} else {
			n.card.put(measure)
		}
	}
	return costs
}
