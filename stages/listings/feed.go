package listings

import (
	"context"
	"errors"
	"iter"
	"slices"

	"github.com/sourcegraph/conc"

	"github.com/placegate/placegate/pipeline"
	"github.com/placegate/placegate/schemas"
	"github.com/placegate/placegate/stages/internal/listingfile"
)

// groupRows is the rows of a row group. It is small, since a few groups of each table are held while they are encoded.
const groupRows = 1 << 14

// checkFeed writes the listings and their verdicts as it reads the feed.
func (n *night) checkFeed(ctx context.Context) error {
	if n.options.Feed == "" {
		return errors.Join(pipeline.Write(n.env, schemas.Listings, nil), pipeline.Write(n.env, schemas.Verdicts, nil))
	}
	path, err := n.env.Input(n.options.Feed)
	if err != nil {
		return err
	}
	rows, verdicts := startWriting(n.env, schemas.Listings), startWriting(n.env, schemas.Verdicts)
	feed := listingfile.Read(path, listingfile.Options{
		ShownPath: n.options.Feed, Mapping: n.options.Columns, Sheet: n.options.Sheet, Encoding: n.options.Encoding,
		Note: func(note string) { n.env.Log.Warn(note, "file", n.options.Feed) },
	})
	for result, fault := range checkAll(ctx, n.checker.Check, feed, n.env.Workers) {
		if err = fault; err != nil {
			break
		}
		if isNew := n.tally.add(&result.row); isNew {
			verdicts.add(result.verdict)
		}
		rows.add(result.row)
	}
	n.env.SetInputRows(n.options.Feed, n.tally.rows)
	return errors.Join(err, rows.close(), verdicts.close())
}

// tableWriter writes a table from rows that are pushed to it, so that one pass can fill several tables.
type tableWriter[Row any] struct {
	group   []Row
	groups  chan []Row
	writing conc.WaitGroup
	err     error
}

func startWriting[Row any](env *pipeline.Env, table schemas.Table[Row]) *tableWriter[Row] {
	w := &tableWriter[Row]{groups: make(chan []Row)}
	w.writing.Go(func() {
		w.err = pipeline.WriteGroups(env, table, func(yield func(iter.Seq[[]Row], error) bool) {
			for group := range w.groups {
				if !yield(slices.Chunk(group, groupRows), nil) {
					return
				}
			}
		})
		// After a failure, add must still not block.
		for group := range w.groups {
			clear(group)
		}
	})
	return w
}

func (w *tableWriter[Row]) add(row Row) {
	if w.group = append(w.group, row); len(w.group) == groupRows {
		w.groups <- w.group
		w.group = make([]Row, 0, groupRows)
	}
}

func (w *tableWriter[Row]) close() error {
	if len(w.group) > 0 {
		w.groups <- w.group
	}
	close(w.groups)
	w.writing.Wait()
	return w.err
}
