package link

import (
	"context"
	"encoding/json"
	"fmt"
	"math"

	"github.com/placegate/placegate/pipeline"
	"github.com/placegate/placegate/schemas"
	"github.com/placegate/placegate/stages/internal/comparison"
	"github.com/placegate/placegate/stages/internal/fellegi"
	"github.com/placegate/placegate/stages/internal/gate"
	"github.com/placegate/placegate/stages/internal/linkage"
)

// solver solves the linkages of one run, and keeps their models and their parts of the report.
type solver struct {
	env      *pipeline.Env
	options  Options
	pool     *fellegi.Pool
	previous modelFile
	saved    modelFile
	sections []section
}

// sides are the two named lists of records of a linkage.
type sides struct {
	leftName, rightName string
	left, right         comparison.Side
}

// solved is a linkage with its result.
type solved struct {
	sides
	*linkage.Result
	blocking   *linkage.Blocking
	thresholds schemas.Thresholds
}

func newSolver(env *pipeline.Env, options Options) (*solver, error) {
	if err := options.Validate(); err != nil {
		return nil, err
	}
	s := &solver{env: env, options: options, saved: modelFile{Format: modelFormat, Linkages: []savedLinkage{}}}
	var err error
	if options.Prior != "" {
		s.pool, err = readPrior(env, options.Prior)
	}
	return s, err
}

func (s *solver) readPrevious() error {
	text, err := s.env.PreviousFile(modelFileName)
	if text == nil {
		return err
	}
	if err := json.Unmarshal(text, &s.previous); err != nil {
		return fmt.Errorf("the previous release's %s: %w", modelFileName, err)
	}
	return nil
}

// linkTables links two tables, or finds the duplicates in one that is given twice.
func (s *solver) linkTables(ctx context.Context, left, right source, labels linkage.Labels) (*solved, error) {
	places := linkage.Places{Left: left.table, Right: right.table, Labels: labels, Workers: s.env.Workers}
	task, blocking, err := places.Task(ctx)
	if err != nil {
		return nil, err
	}
	return s.solve(sides{left.name, right.name, left.table.Records, right.table.Records}, task, &blocking), nil
}

func (s *solver) solve(of sides, task *linkage.Task, blocking *linkage.Blocking) *solved {
	options := linkage.Options{
		Thresholds: s.options.Thresholds, MinScore: min(s.options.MinScore, s.options.Thresholds.Review), Pool: s.pool,
		Previous: s.previous.find(of.leftName, of.rightName, task.Kind), MaxDrift: s.options.MaxDrift,
	}
	if s.options.Refit {
		options.MaxDrift = math.Inf(-1)
	}
	result := &solved{sides: of, Result: linkage.Solve(task, options), blocking: blocking, thresholds: options.Thresholds}
	saved := savedLinkage{
		Left: of.leftName, Right: of.rightName, Script: task.Script, Diagnosis: result.Fresh.Status,
		Carried: result.Model != result.Fresh, DriftBits: result.Drift, Blocking: blocking, Model: result.Model,
	}
	s.saved.Linkages = append(s.saved.Linkages, saved)
	s.sections = append(s.sections, newSection(result, saved))
	attributes := []any{"left", of.leftName, "right", of.rightName, "candidates", result.Candidates(), "model", result.Fresh.Status}
	if result.Drift != nil {
		attributes = append(attributes, "drift_bits", math.Round(*result.Drift*100)/100, "carried", saved.Carried)
	}
	s.env.Log.Info("linked", attributes...)
	return result
}

// writeFiles writes the models and the report.
func (s *solver) writeFiles(reportName string, notes []string) error {
	model, err := encodeJSON(s.saved)
	if err != nil {
		return err
	}
	if err := s.env.WriteFile(modelFileName, model); err != nil {
		return err
	}
	page, err := renderReport(s.sections, notes)
	if err != nil {
		return err
	}
	return s.env.WriteFile(reportName, page)
}

// row returns a link as a row of the links table, under the ids of its records.
func (s *solved) row(link *linkage.Link) schemas.Link {
	left, right := &s.left[link.Left], &s.right[link.Right]
	// Within one table, the lesser id comes first.
	if s.leftName == s.rightName && right.ID < left.ID {
		left, right = right, left
	}
	row := schemas.Link{LeftID: left.ID, RightID: right.ID, Terms: s.Terms(link)}
	row.Score = gate.Score(row.Terms)
	row.Region = gate.Route(row.Score, s.thresholds)
	if s.Model.Kind == comparison.Kind {
		switch part, _ := linkage.PartOf(link, left, right); part {
		case left:
			row.Relation = schemas.RelationPartOf
		case right:
			row.Relation = schemas.RelationHasPart
		}
	}
	return row
}

// diagnosis says in words how the model came about.
func diagnosis(fresh *fellegi.Model) string {
	switch fresh.Status {
	case fellegi.NoMatches:
		return "Nothing is accepted: the records have nothing in common, or nothing that tells them apart."
	case fellegi.TooFewPairs:
		return "There are too few pairs to learn from, so the match parameters are the priors."
	case fellegi.Swapped:
		return "EM swapped matches and non-matches, so its fit was refused and the match parameters are the priors."
	default:
		return fmt.Sprintf("EM fitted the model in %d rounds, and expects about %.0f matches.", len(fresh.Iterations), fresh.Matches)
	}
}
