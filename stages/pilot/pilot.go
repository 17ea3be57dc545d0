// Package pilot reruns the pilot of "The Living Map" (§6.1) on any OSM data: it links place nodes to administrative
// boundaries with the paper's scorer and with ours, draws samples for blind labelling, and measures both by the labels.
// docs/pilot.md describes the method.
package pilot

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"path/filepath"
	"slices"

	"github.com/placegate/placegate/pipeline"
	"github.com/placegate/placegate/schemas"
)

const (
	sheetName   = "sheet.csv"
	summaryName = "pilot.json"
)

// Export runs the pilot after the stages that write the table places. Beside their files in dir it writes the tables links,
// verdicts and audit_samples, pilot.json and sheet.csv. A sheet that somebody has written in is never replaced.
func (o Options) Export(ctx context.Context, dir string, before []pipeline.Stage, options pipeline.Options) (Summary, error) {
	if err := o.Validate(); err != nil {
		return Summary{}, err
	}
	r := &run{options: o, keepSheet: holdsWork(filepath.Join(dir, sheetName))}
	stage := pipeline.Stage{
		Name:  "pilot",
		Reads: []schemas.TableInfo{schemas.Places.TableInfo},
		Writes: []schemas.TableInfo{
			schemas.Links.TableInfo, schemas.Verdicts.TableInfo, schemas.AuditSamples.TableInfo, schemas.Problems.TableInfo,
		},
		Options: o,
		Run:     r.run,
	}
	if o.Labels != "" {
		stage.Inputs = []string{o.Labels}
	}
	_, err := pipeline.Export(ctx, dir, append(slices.Clone(before), stage), options)
	return r.summary, err
}

type run struct {
	options   Options
	keepSheet bool
	summary   Summary
}

func (r *run) run(ctx context.Context, env *pipeline.Env) error {
	selected, err := readSelection(env, r.options)
	if err != nil {
		return err
	}
	labels, err := readLabels(env, r.options.Labels, selected)
	if err != nil {
		return err
	}
	ours, err := newEMScorer(ctx, selected, env.Workers)
	if err != nil {
		return err
	}
	papers, err := newPaperScorer(ctx, selected, env.Workers)
	if err != nil {
		return err
	}
	trials := []*trial{
		newTrial(ScorerEM, ours, r.options.Thresholds, selected, r.options.plan()),
		newTrial(ScorerPaper, papers, paperThresholds, selected, r.options.plan()),
	}
	chosen := trials[slices.IndexFunc(trials, func(t *trial) bool { return t.name == r.options.Scorer })]

	r.summary = Summary{
		PlaceTypes: r.options.PlaceTypes, AdminLevels: r.options.AdminLevels, Seed: r.options.Seed, Scorer: chosen.name,
		Counts: selected.counts, LabelledBy: labels.labellers(), Notes: append([]string{}, selected.notes()...),
	}
	for _, t := range trials {
		r.summary.Results = append(r.summary.Results, measure(t, labels.byNode, t == chosen))
	}
	r.noteLabels(labels, chosen)
	return errors.Join(
		pipeline.Write(env, schemas.Links, chosen.links),
		pipeline.Write(env, schemas.Verdicts, chosen.verdicts),
		pipeline.Write(env, schemas.AuditSamples, chosen.samples),
		pipeline.Write(env, schemas.Problems, labels.problems),
		r.writeSheet(env, labelSheet{selected, ours.surfaces(), trials}, chosen),
		r.writeSummary(env),
	)
}

func (r *run) note(format string, values ...any) {
	r.summary.Notes = append(r.summary.Notes, fmt.Sprintf(format, values...))
}

func (r *run) noteLabels(labels *labelFile, chosen *trial) {
	if r.options.Labels == "" {
		return
	}
	if len(labels.problems) > 0 {
		r.note("Rows of the labels that were not used: %d, listed in %s. The first is at %s.",
			len(labels.problems), schemas.Problems.FileName(), labels.problems[0].Detail)
	}
	missing := len(chosen.samples)
	for node := range labels.byNode {
		if chosen.drawn[node] {
			missing--
		}
	}
	if missing > 0 {
		r.note("Sampled nodes with no label: %d of %d. The bounds hold only if those were left out at random, "+
			"and the sheet was made with this file, scorer and seed.", missing, len(chosen.samples))
	}
}

func (r *run) writeSheet(env *pipeline.Env, form labelSheet, chosen *trial) error {
	if r.keepSheet {
		env.Log.Info("left as it is, because it has been written in", "file", sheetName)
		return nil
	}
	text, err := form.render(chosen.drawn, r.options.Seed)
	if err != nil {
		return err
	}
	return env.WriteFile(sheetName, text)
}

func (r *run) writeSummary(env *pipeline.Env) error {
	text, err := json.MarshalIndent(r.summary, "", "  ")
	if err != nil {
		return err
	}
	return env.WriteFile(summaryName, append(text, '\n'))
}
