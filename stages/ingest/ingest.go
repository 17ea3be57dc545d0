// Package ingest is the stage that reads a market's own tables: places into the records table, and transactions into deeds.
package ingest

import (
	"cmp"
	"context"
	"errors"
	"maps"
	"math"
	"slices"

	"github.com/placegate/placegate/pipeline"
	"github.com/placegate/placegate/schemas"
	"github.com/placegate/placegate/stages/internal/deeds"
	"github.com/placegate/placegate/stages/internal/placetable"
	"github.com/placegate/placegate/stages/internal/spatial"
)

const (
	// reasonNoIDColumn is a table whose ids are row numbers. Its problem has the source id "<name>/".
	reasonNoIDColumn schemas.Reason = "no_id_column"
	// reasonUnknownID is a row of a delta that deletes a record which is not there.
	reasonUnknownID schemas.Reason = "unknown_id"
)

// New returns the stage. It writes the records along a Hilbert curve, with those that have no position last.
func New(options Options) pipeline.Stage {
	var paths []string
	for _, source := range options.Sources {
		if !slices.Contains(paths, source.Path) {
			paths = append(paths, source.Path)
		}
	}
	return pipeline.Stage{
		Name:    "ingest",
		Writes:  []schemas.TableInfo{schemas.Records.TableInfo, schemas.Deeds.TableInfo, schemas.Problems.TableInfo},
		Options: options,
		Inputs:  paths,
		Run: func(ctx context.Context, env *pipeline.Env) error {
			return run(ctx, env, options)
		},
	}
}

// snapshot is a source as its deltas so far have left it.
type snapshot struct {
	name    string
	source  Source
	summary placetable.Summary
	records map[schemas.SourceID]*schemas.Record
	// register is nil for a table of places.
	register *deeds.Register
}

// ingestion is one run of the stage.
type ingestion struct {
	env       *pipeline.Env
	snapshots []*snapshot
	problems  []schemas.Problem
}

func run(ctx context.Context, env *pipeline.Env, options Options) error {
	if err := options.Validate(); err != nil {
		return err
	}
	in := &ingestion{env: env}
	for _, source := range options.Sources {
		if err := in.read(ctx, source); err != nil {
			return err
		}
	}
	if err := pipeline.Write(env, schemas.Deeds, in.settleRegisters()); err != nil {
		return err
	}
	var records []*schemas.Record
	for _, snapshot := range in.snapshots {
		env.Guard("records of "+snapshot.name, int64(len(snapshot.records)))
		records = slices.AppendSeq(records, maps.Values(snapshot.records))
	}
	if err := pipeline.Write(env, schemas.Records, inSpatialOrder(records)); err != nil {
		return err
	}
	return pipeline.Write(env, schemas.Problems, in.problems)
}

func (in *ingestion) read(ctx context.Context, source Source) error {
	copyPath, err := in.env.Input(source.Path)
	if err != nil {
		return err
	}
	name, isDelta := source.SourceName(), source.DeltaOf != ""
	if !isDelta {
		in.snapshots = append(in.snapshots, &snapshot{name: name, source: source, records: map[schemas.SourceID]*schemas.Record{}})
	}
	target := in.snapshots[slices.IndexFunc(in.snapshots, func(s *snapshot) bool { return s.name == name })]
	if target.register != nil {
		fault := errors.New("this is a delta of " + name + ", which is a register of transactions")
		return &pipeline.InputError{File: source.Path, Err: fault, Remedy: "remove delta_of, to list it as a table of its own"}
	}
	if source.Kind == kindTransactions {
		return in.readRegister(ctx, copyPath, target)
	}
	if target.summary.NumberedRows {
		fault := errors.New("this is a delta of " + name + ", which has no id column for it to refer to")
		return &pipeline.InputError{File: source.Path, Err: fault, Remedy: "give both files an id column"}
	}
	options := placetable.Options{
		Source: name, ShownPath: source.Path, Mapping: source.Columns, Sheet: source.Sheet, Encoding: source.Encoding,
	}
	summary, err := placetable.Read(copyPath, options, in.sink(ctx, target, isDelta))
	if err != nil && summary.Rows == 0 && source.Kind == "" && !isDelta && deeds.IsRegister(copyPath, source.fileOptions()) {
		return in.readRegister(ctx, copyPath, target)
	}
	if err != nil {
		return err
	}
	if !isDelta {
		target.summary = summary
	}
	for _, other := range in.snapshots {
		if err := placetable.CheckAxes(other.summary, summary); err != nil {
			return err
		}
	}
	in.describe(source, summary)
	return nil
}

func (in *ingestion) sink(ctx context.Context, target *snapshot, isDelta bool) placetable.Sink {
	sink := placetable.Sink{
		Record: func(record schemas.Record) error {
			target.source.stamp(&record)
			target.records[record.SourceID] = &record
			return ctx.Err()
		},
		Problem: func(problem schemas.Problem) error {
			if isDelta {
				problem.Detail = "in a delta, " + problem.Detail
			}
			in.problems = append(in.problems, problem)
			return ctx.Err()
		},
	}
	if isDelta {
		sink.Deleted = func(id schemas.SourceID) error {
			if target.records[id] == nil {
				detail := "a delta deletes this record, which its source does not hold"
				in.problems = append(in.problems, schemas.Problem{SourceID: id, Reason: reasonUnknownID, Detail: detail})
			}
			delete(target.records, id)
			return ctx.Err()
		}
	}
	return sink
}

// describe tells the manifest, the log and the problems what reading a file showed.
func (in *ingestion) describe(source Source, summary placetable.Summary) {
	in.env.SetInputRows(source.Path, int64(summary.Rows))
	in.env.Log.Info("read a table", "file", source.Path, "records", summary.Records, "problems", summary.Problems)
	for _, note := range summary.Notes {
		in.env.Log.Warn(note, "file", source.Path)
	}
	if summary.NumberedRows {
		in.problems = append(in.problems, schemas.Problem{
			SourceID: schemas.SourceID(source.SourceName() + "/"),
			Reason:   reasonNoIDColumn,
			Detail:   "the table has no id column, so its ids are row numbers, which change when rows are added, removed or sorted",
		})
	}
}

func inSpatialOrder(records []*schemas.Record) []schemas.Record {
	type keyed struct {
		key    uint64
		record *schemas.Record
	}
	order := make([]keyed, len(records))
	for i, record := range records {
		order[i] = keyed{key: math.MaxUint64, record: record}
		if record.Lon != nil {
			order[i].key = spatial.Point{Lon: *record.Lon, Lat: *record.Lat}.Hilbert()
		}
	}
	slices.SortFunc(order, func(a, b keyed) int {
		if a.key != b.key {
			return cmp.Compare(a.key, b.key)
		}
		return cmp.Compare(a.record.SourceID, b.record.SourceID)
	})
	sorted := make([]schemas.Record, len(order))
	for i, entry := range order {
		sorted[i] = *entry.record
	}
	return sorted
}
