package identity

import (
	"errors"
	"fmt"
	"slices"

	"github.com/placegate/placegate/schemas"
	"github.com/placegate/placegate/stages/internal/profile"
)

// Graph is the groups of records after some operations. Its methods take and return indexes into IDs.
type Graph struct {
	IDs []schemas.Identity

	rows map[schemas.EntityID]int32
	// heads holds, for each row, the row whose id its group has. members holds, by head, the groups of more than one row.
	heads   []int32
	members map[int32][]int32
	// demoted holds, by head, the row that takes its place, or none.
	demoted map[int32]int32
	// demotedWith holds, by head, the entity that it was demoted as part of, where their link has since gone.
	demotedWith map[int32]int32
	retyped     map[int32]*schemas.Operation
	// aliases are kept by the row that they were given to, so they follow it through a merge and a split.
	aliases map[int32][]*schemas.Entry
}

// Skipped is an operation that the graph no longer allows, as when what it built on was undone.
type Skipped struct {
	Entry *schemas.Entry
	Err   error
}

// Replay applies operations, oldest first, to the groups that Follow made.
func Replay(ids []schemas.Identity, operations []schemas.Entry) (*Graph, []Skipped) {
	g := &Graph{
		IDs: ids, rows: indexByID(ids), heads: make([]int32, len(ids)), members: map[int32][]int32{},
		demoted: map[int32]int32{}, demotedWith: map[int32]int32{},
		retyped: map[int32]*schemas.Operation{}, aliases: map[int32][]*schemas.Entry{},
	}
	for i := range ids {
		g.heads[i] = int32(i)
	}
	for i := range ids {
		if ids[i].Group != "" {
			head := g.rows[ids[i].Group]
			g.heads[i], g.members[head] = head, append(g.Members(head), int32(i))
		}
	}
	var skipped []Skipped
	for i := range operations {
		if err := g.Apply(&operations[i]); err != nil {
			skipped = append(skipped, Skipped{&operations[i], err})
		}
	}
	return g, skipped
}

// Row returns the row of an id.
func (g *Graph) Row(id schemas.EntityID) (int32, bool) {
	row, found := g.rows[id]
	return row, found
}

// Head returns the row whose id a row's entity has.
func (g *Graph) Head(row int32) int32 {
	return g.heads[row]
}

// Members returns the rows of the entity with a head, the head first. The caller must not change them.
func (g *Graph) Members(head int32) []int32 {
	if members := g.members[head]; members != nil {
		return members
	}
	return []int32{head}
}

// Status returns the state of a row's id, and the row that it leads to, or -1.
func (g *Graph) Status(row int32) (status schemas.Status, successor int32) {
	if g.heads[row] != row {
		return schemas.StatusMerged, g.heads[row]
	}
	if target, demoted := g.demoted[row]; demoted {
		if target == none {
			return schemas.StatusDemoted, none
		}
		return schemas.StatusDemoted, g.heads[target]
	}
	if g.IDs[row].Present || g.anyPresent(g.members[row]) {
		return schemas.StatusActive, none
	}
	return schemas.StatusRetired, none
}

func (g *Graph) anyPresent(rows []int32) bool {
	return slices.ContainsFunc(rows, func(row int32) bool { return g.IDs[row].Present })
}

// Resolve follows a row's id to its end: an active entity, or a tombstone.
func (g *Graph) Resolve(row int32) (end int32, active bool) {
	for {
		status, successor := g.Status(row)
		if successor == none {
			return row, status == schemas.StatusActive
		}
		row = successor
	}
}

// Retype returns the last retype of the entity with a head, or nil.
func (g *Graph) Retype(head int32) *schemas.Operation {
	return g.retyped[head]
}

// Aliases returns the entries that gave an alias to a row.
func (g *Graph) Aliases(row int32) []*schemas.Entry {
	return g.aliases[row]
}

// Older reports whether one row's id outranks another's in a merge.
func (g *Graph) Older(a, b int32) bool {
	return g.IDs[a].Seniority < g.IDs[b].Seniority
}

// Publish dates the ids that are active for the first time.
func (g *Graph) Publish(asOf string) {
	seniority := nextSeniority(g.IDs)
	for i := range g.IDs {
		if status, _ := g.Status(int32(i)); g.IDs[i].PublishedOn == "" && (status == schemas.StatusActive || status == schemas.StatusDemoted) {
			g.IDs[i].PublishedOn, g.IDs[i].Seniority = asOf, seniority
		}
	}
}

// Apply applies one operation, or says why it cannot and changes nothing.
func (g *Graph) Apply(entry *schemas.Entry) error {
	operation := entry.Operation
	row, found := g.rows[operation.Entity]
	if !found {
		return fmt.Errorf("there is no entity %s", operation.Entity)
	}
	head := g.heads[row]
	switch _, demoted := g.demoted[head]; {
	case operation.Kind == schemas.OperationRestore && !demoted:
		return fmt.Errorf("%s is not demoted", operation.Entity)
	case operation.Kind != schemas.OperationRestore && demoted:
		return fmt.Errorf("%s is demoted", operation.Entity)
	}
	switch operation.Kind {
	case schemas.OperationMerge:
		return g.merge(head, operation.Other)
	case schemas.OperationSplit:
		return g.split(head, operation)
	case schemas.OperationDemote:
		g.demote(head, operation.Other)
		g.demoteParted(head, operation)
	case schemas.OperationRestore:
		g.restore(head)
	case schemas.OperationRetype:
		if !slices.Contains(profile.Types(), operation.Type) {
			return fmt.Errorf("there is no type %q", operation.Type)
		}
		g.retyped[head] = operation
	case schemas.OperationAlias:
		g.aliases[row] = append(g.aliases[row], entry)
	default:
		return fmt.Errorf("there is no operation %q", operation.Kind)
	}
	return nil
}

func (g *Graph) merge(head int32, id schemas.EntityID) error {
	row, found := g.rows[id]
	if !found {
		return fmt.Errorf("there is no entity %s", id)
	}
	other := g.heads[row]
	if _, demoted := g.demoted[other]; demoted {
		return fmt.Errorf("%s is demoted", id)
	}
	if other != head {
		members := slices.Concat(g.Members(head), g.Members(other))
		delete(g.members, other)
		g.regroup(members, head)
	}
	return nil
}

// regroup makes some rows one entity, under a head that is among them or else under the most senior.
func (g *Graph) regroup(rows []int32, head int32) {
	if !slices.Contains(rows, head) {
		head = slices.MinFunc(rows, func(a, b int32) int { return compareSeniority(&g.IDs[a], &g.IDs[b]) })
	}
	for _, row := range rows {
		g.heads[row] = head
	}
	g.members[head] = append([]int32{head}, slices.DeleteFunc(rows, func(row int32) bool { return row == head })...)
}

func (g *Graph) split(head int32, operation *schemas.Operation) error {
	leaves := func(row int32) bool { return slices.Contains(operation.Records, g.IDs[row].ID) }
	var leaving, staying []int32
	for _, row := range g.Members(head) {
		if leaves(row) {
			leaving = append(leaving, row)
		} else {
			staying = append(staying, row)
		}
	}
	switch {
	case len(leaving) == 0:
		// The records are apart already, or the split only makes new places.
		return nil
	case !g.anyPresent(staying):
		return errors.New("the split would leave " + string(operation.Entity) + " with no record")
	}
	g.regroup(leaving, head)
	g.regroup(staying, head)
	return nil
}

// demote redirects to where the target leads now, and nowhere if that is the entity itself, so redirects have no cycle.
func (g *Graph) demote(head int32, id schemas.EntityID) {
	target := int32(none)
	if row, found := g.rows[id]; found {
		end, _ := g.Resolve(row)
		if _, demoted := g.demoted[end]; end != head && !demoted {
			target = end
		}
	}
	g.demoted[head] = target
}

// demoteParted keeps out the records of a demotion that no link joins to its entity any more.
func (g *Graph) demoteParted(head int32, operation *schemas.Operation) {
	for _, id := range operation.Records {
		row, found := g.rows[id]
		if found && !hasKey(g.demoted, g.heads[row]) {
			g.demote(g.heads[row], operation.Other)
			g.demotedWith[g.heads[row]] = head
		}
	}
}

func (g *Graph) restore(head int32) {
	delete(g.demoted, head)
	delete(g.demotedWith, head)
	for parted, whole := range g.demotedWith {
		if whole == head {
			delete(g.demoted, parted)
			delete(g.demotedWith, parted)
		}
	}
}
