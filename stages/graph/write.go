package graph

import (
	"errors"
	"iter"
	"sync/atomic"

	"github.com/placegate/placegate/pipeline"
	"github.com/placegate/placegate/schemas"
)

// batchRows is how many rows are made at a time, so that the large tables never stand whole in memory.
const batchRows = 512

func (n *night) write() error {
	env := n.env
	entities, entity := n.entityRows()
	var edges []*schemas.Edge
	for _, list := range append(n.containerLists(), n.land.Edges, n.edges) {
		for i := range list {
			edges = append(edges, &list[i])
		}
	}
	return errors.Join(
		writePublic(env, schemas.Entities, entities, func(i int) (schemas.Entity, bool) {
			row := entity(i)
			if row.BBox == nil {
				row.BBox = boxOf(row.Geometry)
			}
			return row, row.Restricted
		}),
		writePublic(env, schemas.Sources, len(n.details), func(i int) (schemas.Source, bool) {
			seen := &n.ids[i].Seen
			return schemas.Source{
				EntityID: n.ids[n.graph.Head(int32(i))].ID, SourceID: seen.SourceID, Slug: seen.Slug, Licence: seen.Licence, Restricted: seen.Restricted,
			}, seen.Restricted
		}),
		writePublic(env, schemas.Edges, len(edges), func(i int) (schemas.Edge, bool) { return *edges[i], edges[i].Restricted }),
		writeList(env, schemas.Names, n.names, func(row *schemas.Name) bool { return row.Restricted }),
		writeList(env, schemas.Attributes, n.attributes, func(row *schemas.Attribute) bool { return row.Restricted }),
		writeList(env, schemas.Boundaries, n.land.Boundaries, func(row *schemas.Boundary) bool { return row.Restricted }),
		writeList(env, schemas.Seams, n.land.Seams, func(row *schemas.Seam) bool { return row.Restricted }),
		writeList(env, schemas.Changes, n.changes, func(row *schemas.Change) bool { return row.Restricted }),
		pipeline.Write(env, schemas.Attachments, n.attachments),
		pipeline.Write(env, schemas.IDs, n.ids),
		pipeline.Write(env, schemas.Successions, n.successions),
		pipeline.Write(env, schemas.Verdicts, n.verdicts),
		pipeline.Write(env, schemas.Problems, n.problems),
	)
}

func (n *night) containerLists() [][]schemas.Edge {
	lists := make([][]schemas.Edge, len(n.nodes))
	for i := range lists {
		lists[i] = n.containers(int32(i))
	}
	return lists
}

func writeList[Row any](env *pipeline.Env, table schemas.Table[Row], rows []Row, restricted func(*Row) bool) error {
	return writePublic(env, table, len(rows), func(i int) (Row, bool) { return rows[i], restricted(&rows[i]) })
}

// writePublic writes a table whose rows a function makes, on any goroutine. It withholds the table if any is restricted.
func writePublic[Row any](env *pipeline.Env, table schemas.Table[Row], count int, row func(i int) (made Row, restricted bool)) error {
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
