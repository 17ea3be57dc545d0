package graph

import (
	"errors"
	"iter"
	"sync/atomic"

	"github.com/sourcegraph/conc/pool"

	"github.com/placegate/placegate/pipeline"
	"github.com/placegate/placegate/schemas"
)

// batchRows is how many rows are made at a time, so that the large tables never stand whole in memory.
const batchRows = 512

// write writes several tables at once, since most have too few row groups to keep the workers busy. Meanwhile it compares
// the night with the last, which only three of the tables wait for.
func (n *night) write() error {
	tables := pool.New().WithErrors().WithFirstError().WithMaxGoroutines(n.env.Workers)
	start := func(writers ...writer) {
		for _, table := range writers {
			tables.Go(func() error { return table(n.env) })
		}
	}
	compared := make(chan error, 1)
	tables.Go(func() error {
		compared <- n.compare()
		return nil
	})
	start(
		privateList(schemas.IDs, n.ids),
		n.edgeWriter(),
		publicRows(schemas.Sources, len(n.details), func(i int) (schemas.Source, bool) {
			seen, entity := &n.ids[i].Seen, n.ids[n.graph.Head(int32(i))].ID
			row := schemas.Source{EntityID: entity, SourceID: seen.SourceID, Slug: seen.Slug, Licence: seen.Licence, Restricted: seen.Restricted}
			return row, row.Restricted
		}),
		publicList(schemas.Names, n.names, func(row *schemas.Name) bool { return row.Restricted }),
		publicList(schemas.Boundaries, n.land.Boundaries, func(row *schemas.Boundary) bool { return row.Restricted }),
		publicList(schemas.Seams, n.land.Seams, func(row *schemas.Seam) bool { return row.Restricted }),
		publicList(schemas.Events, n.events, func(*schemas.Event) bool { return false }),
		privateList(schemas.Attachments, n.attachments),
		privateList(schemas.Successions, n.successions),
		privateList(schemas.Verdicts, n.verdicts),
		privateList(schemas.Problems, n.problems),
	)
	err := <-compared
	if err == nil {
		start(
			n.entityWriter(),
			publicList(schemas.Changes, n.changes, func(row *schemas.Change) bool { return row.Restricted }),
			publicList(schemas.Attributes, n.attributes, func(row *schemas.Attribute) bool { return row.Restricted }),
		)
	}
	return errors.Join(err, tables.Wait())
}

// writer writes one table.
type writer func(*pipeline.Env) error

func (n *night) entityWriter() writer {
	count, entity := n.entityRows()
	return publicRows(schemas.Entities, count, func(i int) (schemas.Entity, bool) {
		row := entity(i)
		if row.BBox == nil {
			row.BBox = boxOf(row.Geometry)
		}
		return row, row.Restricted
	})
}

func (n *night) edgeWriter() writer {
	edges := make([]*schemas.Edge, 0, len(n.nodes)+len(n.land.Edges)+len(n.edges))
	add := func(list []schemas.Edge) {
		for i := range list {
			edges = append(edges, &list[i])
		}
	}
	for i := range n.nodes {
		add(n.containers(int32(i)))
	}
	add(n.land.Edges)
	add(n.edges)
	return publicRows(schemas.Edges, len(edges), func(i int) (schemas.Edge, bool) { return *edges[i], edges[i].Restricted })
}

func privateList[Row any](table schemas.Table[Row], rows []Row) writer {
	return func(env *pipeline.Env) error { return pipeline.Write(env, table, rows) }
}

func publicList[Row any](table schemas.Table[Row], rows []Row, restricted func(*Row) bool) writer {
	return publicRows(table, len(rows), func(i int) (Row, bool) { return rows[i], restricted(&rows[i]) })
}

// publicRows writes a table whose rows a function makes, on any goroutine. It withholds the table if any is restricted.
func publicRows[Row any](table schemas.Table[Row], count int, row func(i int) (made Row, restricted bool)) writer {
	var anyRestricted atomic.Bool
	group := func(start, end int) iter.Seq[[]Row] {
		return func(yield func([]Row) bool) {
			batch := make([]Row, 0, batchRows)
			for i := start; i < end; i++ {
				made, restricted := row(i)
				if restricted {
					anyRestricted.Store(true)
				}
				if batch = append(batch, made); len(batch) == batchRows || i == end-1 {
					if !yield(batch) {
						return
					}
					batch = batch[:0]
				}
			}
		}
	}
	return func(env *pipeline.Env) error {
		err := pipeline.WriteGroups(env, table, func(yield func(iter.Seq[[]Row], error) bool) {
			for start := 0; start < count; start += pipeline.GroupRows {
				if !yield(group(start, min(start+pipeline.GroupRows, count)), nil) {
					return
				}
			}
		})
		if anyRestricted.Load() {
			env.Withhold(table.TableInfo)
		}
		return err
	}
}
