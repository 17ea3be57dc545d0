// Package facts is the stage that scores what OSM, tables, fact files and people say about the fields of places,
// and picks the value that each field takes. docs/facts.md describes the method and the fact file.
package facts

import (
	"context"
	"errors"
	"fmt"
	"iter"
	"maps"
	"slices"

	"github.com/placegate/placegate/pipeline"
	"github.com/placegate/placegate/schemas"
	"github.com/placegate/placegate/stages/internal/factscore"
	"github.com/placegate/placegate/stages/internal/fields"
	"github.com/placegate/placegate/stages/internal/gate"
)

// The reasons of the stage's problems. docs/facts.md explains each.
const (
	reasonBadLine         schemas.Reason = "bad_fact_line"
	reasonUnknownKey      schemas.Reason = "unknown_key"
	reasonMissingFile     schemas.Reason = "missing_evidence_file"
	reasonUnknownDocument schemas.Reason = "unknown_document"
	reasonUnknownSubject  schemas.Reason = "unknown_subject"
	reasonUngrounded      schemas.Reason = "ungrounded_fact"
	reasonRaisedScore     schemas.Reason = "negative_demotion"
	reasonTooMany         schemas.Reason = "too_many_facts"
	reasonBadStatement    schemas.Reason = "bad_statement"
	reasonLapsed          schemas.Reason = "statement_lapsed"
)

// New returns the stage. It reads places, records and the verdicts of the stages listed before it, and writes facts and
// its parts of verdicts and problems.
//
// It opens the fact files, to declare the files that they refer to. So make a new stage for each run.
func New(options Options) pipeline.Stage {
	reads := []schemas.TableInfo{schemas.Places.TableInfo, schemas.Records.TableInfo, schemas.Verdicts.TableInfo}
	if options.Research {
		reads = append(reads, schemas.Readings.TableInfo, schemas.Documents.TableInfo)
	}
	return pipeline.Stage{
		Name:     "facts",
		Reads:    reads,
		Writes:   []schemas.TableInfo{schemas.Facts.TableInfo, schemas.Verdicts.TableInfo, schemas.Problems.TableInfo},
		Options:  options,
		Folders:  options.folders(),
		Previous: []string{schemas.Sources.FileName(), schemas.Entities.FileName()},
		Ledger:   append(gate.Entries(), schemas.EntryStatement, schemas.EntryReport),
		Run: func(ctx context.Context, env *pipeline.Env) error {
			if err := options.Validate(); err != nil {
				return err
			}
			return newStage(env, options).run(ctx)
		},
	}
}

// stage is one run.
type stage struct {
	env     *pipeline.Env
	options Options
	gate    *gate.Gate
	fields  []fields.Field
	scorers map[schemas.FactType]factscore.Scorer
	// ledger holds the entries in force, and position their order.
	ledger   []schemas.Entry
	position map[schemas.EntryID]int
	// judged holds the subject of every decision, and answered the latest on each verdict, whatever its evidence was.
	judged   map[schemas.SourceID]bool
	answered map[schemas.VerdictID]*schemas.Decision

	// extracted, edits and reports are what fact files, curators and users say.
	extracted      []*extracted
	edits, reports []*edit
	entities       entities
	links          links
	// held has a key for each record that is linked or spoken of. Its value is nil until the record is read.
	held map[schemas.SourceID]record

	verdicts []schemas.Verdict
	problems []schemas.Problem
}

func newStage(env *pipeline.Env, options Options) *stage {
	s := &stage{
		env: env, options: options, ledger: env.Ledger(), fields: fields.All(),
		scorers: map[schemas.FactType]factscore.Scorer{}, position: map[schemas.EntryID]int{}, held: map[schemas.SourceID]record{},
		judged: map[schemas.SourceID]bool{}, answered: map[schemas.VerdictID]*schemas.Decision{},
	}
	s.gate = gate.New(options.gate(), s.ledger)
	for i, entry := range s.ledger {
		s.position[entry.ID] = i
		if entry.Kind == schemas.EntryDecision && entry.Decision.Answer != schemas.AnswerSkip {
			s.judged[entry.Decision.Subject], s.answered[entry.Decision.VerdictID] = true, entry.Decision
		}
	}
	for _, field := range s.fields {
		scorer := factscore.Scorer{Field: field}
		if entry := s.gate.Policy(field.Type).Calibration; entry != nil {
			scorer.Calibrated = entry.Calibration.Trust
		}
		s.scorers[field.Type] = scorer
	}
	return s
}

func (s *stage) run(ctx context.Context) error {
	s.readLedger()
	for _, read := range []func() error{s.readFiles, s.readEntities, s.readLinks} {
		if err := read(); err != nil {
			return err
		}
	}
	s.hold()
	if err := pipeline.WriteGroups(s.env, schemas.Facts, s.rowGroups(ctx)); err != nil {
		return err
	}
	return errors.Join(pipeline.Write(s.env, schemas.Verdicts, s.verdicts), pipeline.Write(s.env, schemas.Problems, s.problems))
}

// rowGroups settles one place at a time, so that the facts of a market are never all in memory.
func (s *stage) rowGroups(ctx context.Context) iter.Seq2[iter.Seq[[]schemas.Fact], error] {
	return func(yield func(iter.Seq[[]schemas.Fact], error) bool) {
		var batches [][]schemas.Fact
		var rows []schemas.Fact
		count := 0
		for place, err := range s.places() {
			if err = errors.Join(err, ctx.Err()); err != nil {
				yield(nil, err)
				return
			}
			rows = s.settle(rows[:0], place)
			if count+len(rows) > pipeline.GroupRows && count > 0 {
				if !yield(slices.Values(batches), nil) {
					return
				}
				batches, count = nil, 0
			}
			batches, count = appendBatched(batches, rows), count+len(rows)
		}
		if count > 0 {
			yield(slices.Values(batches), nil)
		}
	}
}

// appendBatched fills batches of a fixed size, so that no row is copied twice.
func appendBatched(batches [][]schemas.Fact, rows []schemas.Fact) [][]schemas.Fact {
	const batchRows = 1024
	for _, row := range rows {
		if len(batches) == 0 || len(batches[len(batches)-1]) == batchRows {
			batches = append(batches, make([]schemas.Fact, 0, batchRows))
		}
		batches[len(batches)-1] = append(batches[len(batches)-1], row)
	}
	return batches
}

// places yields each record that stands alone as it is read, and then the places of the records that were held.
func (s *stage) places() iter.Seq2[*place, error] {
	return func(yield func(*place, error) bool) {
		for read, err := range s.records() {
			if err != nil {
				yield(nil, err)
				return
			}
			if _, isHeld := s.held[read.id()]; isHeld {
				s.held[read.id()] = read
			} else if read.named() && !yield(&place{key: read.id(), records: []record{read}}, nil) {
				return
			}
		}
		gathered := s.gather()
		for _, key := range slices.Sorted(maps.Keys(gathered)) {
			if !yield(gathered[key], nil) {
				return
			}
		}
	}
}

func (s *stage) problem(id schemas.SourceID, reason schemas.Reason, format string, args ...any) {
	s.problems = append(s.problems, schemas.Problem{SourceID: id, Reason: reason, Detail: fmt.Sprintf(format, args...)})
}
