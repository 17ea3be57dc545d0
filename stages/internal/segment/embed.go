package segment

import (
	"context"
	"errors"
	"fmt"
	"os"
	"slices"
	"strings"

	"github.com/placegate/placegate/schemas"
)

// embedBatch is how many passages are asked for at once.
const embedBatch = 64

// Embedder gives passages their vectors.
type Embedder struct {
	// Model names it. The vectors of any other model are dropped.
	Model string
	// Embed returns a vector for each text, or none if the model will never give them. An error ends the night's embedding.
	Embed func(context.Context, []string) ([][]float32, error)
	// Budget is how many more passages may be embedded tonight.
	Budget int
	// Fault is set to what ended the embedding early. The rest waits for another night.
	Fault error
}

// errEnough ends the embedding of a segment.
var errEnough = errors.New("no more is embedded tonight")

// embed brings along the vectors of the documents that moved, and then asks for those that are missing, the newest segment's first.
func (s *Store) embed(ctx context.Context, kept []*segment, embedder *Embedder) error {
	for _, earlier := range s.earlier {
		if earlier.paths[vectorsFile] == "" || embedder != nil && earlier.Model != embedder.Model {
			delete(earlier.paths, vectorsFile)
			earlier.Model, earlier.Embedded = "", 0
		}
	}
	for _, fresh := range s.fresh {
		if err := s.inheritVectors(fresh); err != nil {
			return err
		}
	}
	for _, each := range slices.Backward(kept) {
		if embedder == nil || embedder.Budget <= 0 || embedder.Fault != nil || each.Embedded == each.Passages {
			continue
		}
		job := &embedding{store: s, segment: each, embedder: embedder}
		if err := job.run(ctx); err != nil {
			return err
		}
	}
	return nil
}

func (s *segment) loadRows() error {
	if err := s.openIndex(); err != nil {
		return err
	}
	return s.index.loadRows()
}

func (s *Store) inheritVectors(fresh *segment) (err error) {
	var target *vectors
	sources := map[*segment]*vectors{}
	defer func() {
		for _, source := range sources {
			err = errors.Join(err, source.close())
		}
		err = errors.Join(err, target.close())
	}()
	for row, origin := range fresh.origins {
		from := origin.segment
		if from == nil || from.Model == "" {
			continue
		}
		if sources[from] == nil {
			if sources[from], err = from.openVectors(os.O_RDONLY); err != nil {
				return err
			}
		}
		if target == nil {
			if target, err = s.editVectors(fresh, sources[from].recordBytes); err != nil {
				return err
			}
			fresh.Model = from.Model
		}
		if err := copyVectors(origin, sources[from], location{fresh, row}, target); err != nil {
			return err
		}
	}
	return nil
}

func copyVectors(from location, source *vectors, to location, target *vectors) error {
	if err := errors.Join(from.segment.loadRows(), to.segment.loadRows()); err != nil {
		return err
	}
	records, err := source.read(from.segment.index.passagesOf(from.row))
	first, end := to.segment.index.passagesOf(to.row)
	if err != nil || source.recordBytes != target.recordBytes || len(records) != (end-first)*target.recordBytes {
		return err
	}
	for record := range slices.Chunk(records, target.recordBytes) {
		if scaleOf(record) != scaleWaiting {
			to.segment.Embedded++
		}
	}
	return target.write(first, records)
}

// embedding is the work on one segment. Its vectors file is only written once the model has answered.
type embedding struct {
	store    *Store
	segment  *segment
	embedder *Embedder
	// known is the segment's file as it was, if it had one, and edited tonight's.
	known, edited *vectors

	// These are passages that wait: those in the next request, with their texts, and those that will never have a vector.
	asked, skipped []int
	texts          []string
}

func (e *embedding) run(ctx context.Context) (err error) {
	if err := e.segment.loadRows(); err != nil {
		return err
	}
	if e.segment.paths[vectorsFile] != "" {
		if e.known, err = e.segment.openVectors(os.O_RDONLY); err != nil {
			return err
		}
	}
	err = e.segment.eachDocument(func(row int, document *schemas.Document) error { return e.queue(ctx, row, document) })
	if err == nil {
		err = e.ask(ctx)
	}
	if errors.Is(err, errEnough) {
		err = ctx.Err()
	}
	return errors.Join(err, e.known.close(), e.edited.close())
}

func (e *embedding) queue(ctx context.Context, row int, document *schemas.Document) error {
	first, _ := e.segment.index.passagesOf(row)
	for i, passage := range passagesOf(document) {
		// The title says what a passage from the middle of a story is about.
		text := strings.TrimSpace(document.Title + "\n" + passage.Text)
		switch waits, err := e.waits(first + i); {
		case err != nil:
			return err
		case !waits:
		case e.segment.gone[row] || text == "":
			e.skipped = append(e.skipped, first+i)
		default:
			e.asked, e.texts = append(e.asked, first+i), append(e.texts, text)
		}
		if len(e.texts) == min(embedBatch, e.embedder.Budget) {
			if err := e.ask(ctx); err != nil {
				return err
			}
		}
	}
	return nil
}

func (e *embedding) waits(passage int) (bool, error) {
	if e.known == nil {
		return true, nil
	}
	record, err := e.known.read(passage, passage+1)
	return err == nil && scaleOf(record) == scaleWaiting, err
}

func (e *embedding) ask(ctx context.Context) error {
	var found [][]float32
	if len(e.texts) > 0 {
		if found, e.embedder.Fault = e.embedder.Embed(ctx, e.texts); e.embedder.Fault != nil {
			return errEnough
		}
	}
	if len(found) == 0 {
		e.skipped = append(e.skipped, e.asked...)
	}
	if err := e.keep(found); err != nil {
		return err
	}
	e.embedder.Budget -= len(e.texts)
	if e.asked, e.texts = nil, nil; e.embedder.Budget <= 0 {
		return errEnough
	}
	return nil
}

// keep writes the vectors of the passages that were asked for, and marks those that were skipped.
func (e *embedding) keep(found [][]float32) (err error) {
	if e.edited == nil {
		var recordBytes int
		switch {
		case e.known != nil:
			recordBytes = e.known.recordBytes
		case len(found) > 0:
			recordBytes = scaleBytes + len(found[0])
		default:
			return nil
		}
		if e.edited, err = e.store.editVectors(e.segment, recordBytes); err != nil {
			return err
		}
		e.segment.Model = e.embedder.Model
	}
	if len(found) > 0 && scaleBytes+len(found[0]) != e.edited.recordBytes {
		const fault = "%s now gives vectors of %d dimensions, not %d; give another model another name"
		e.embedder.Fault = fmt.Errorf(fault, e.embedder.Model, len(found[0]), e.edited.recordBytes-scaleBytes)
		return errEnough
	}
	for i, vector := range found {
		err = errors.Join(err, e.edited.write(e.asked[i], quantise(vector)))
	}
	for _, passage := range e.skipped {
		err = errors.Join(err, e.edited.write(passage, skippedRecord()))
	}
	e.segment.Embedded += int32(len(found) + len(e.skipped))
	e.skipped = nil
	return err
}
