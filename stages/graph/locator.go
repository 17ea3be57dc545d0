package graph

import (
	"slices"
	"strings"

	"github.com/placegate/placegate/schemas"
	"github.com/placegate/placegate/stages/internal/identity"
)

// locator finds the row of `ids` that an id or a slug stands for.
type locator struct {
	graph   *identity.Graph
	present map[schemas.SourceID]int32
	// former holds the source ids of records that have gone or were redrawn.
	former map[schemas.SourceID]int32
	slugs  map[string][]int32
	// formerSlugs holds the slugs that records had before.
	formerSlugs map[string]int32
}

func newLocator(graph *identity.Graph, present map[schemas.SourceID]int32, successions []schemas.Succession) *locator {
	l := &locator{
		graph: graph, present: present, former: map[schemas.SourceID]int32{}, slugs: map[string][]int32{}, formerSlugs: map[string]int32{},
	}
	for i := range successions {
		if row, found := graph.Row(successions[i].FromID); found {
			l.former[successions[i].Before.SourceID] = row
			if slug := slugKey(successions[i].Before.Slug); slug != "" {
				l.formerSlugs[slug] = row
			}
		}
	}
	for i := range graph.IDs {
		seen := &graph.IDs[i].Seen
		if !graph.IDs[i].Present {
			l.former[seen.SourceID] = int32(i)
		}
		if slug := slugKey(seen.Slug); slug != "" {
			l.slugs[slug] = append(l.slugs[slug], int32(i))
		}
	}
	return l
}

func slugKey(slug string) string {
	return strings.ToLower(strings.Trim(slug, "/"))
}

// find returns the rows that a text stands for. Only a slug can stand for several.
func (l *locator) find(text string) []int32 {
	if row, found := l.graph.Row(schemas.EntityID(text)); found {
		return []int32{row}
	}
	for _, rows := range []map[schemas.SourceID]int32{l.present, l.former} {
		if row, found := rows[schemas.SourceID(text)]; found {
			return []int32{row}
		}
	}
	rows := l.slugs[slugKey(text)]
	if row, found := l.formerSlugs[slugKey(text)]; found && len(rows) == 0 {
		return []int32{row}
	}
	// A slug that has passed from one record to another leads to the present one.
	if present := slices.DeleteFunc(slices.Clone(rows), func(row int32) bool { return !l.graph.IDs[row].Present }); len(present) > 0 {
		return present
	}
	return rows
}
