package graph

import (
	"cmp"
	"errors"
	"iter"
	"maps"
	"slices"
	"strings"

	"github.com/placegate/placegate/pipeline"
	"github.com/placegate/placegate/schemas"
	"github.com/placegate/placegate/stages/internal/bulk"
)

// state is the columns of an entity that are compared from release to release.
type state struct {
	ID           schemas.EntityID   `parquet:"id"`
	Type         schemas.EntityType `parquet:"type"`
	Level        string             `parquet:"level,optional"`
	Category     string             `parquet:"category,optional"`
	Name         string             `parquet:"name,optional"`
	Status       schemas.Status     `parquet:"status"`
	ParentID     schemas.EntityID   `parquet:"parent_id,optional"`
	SupersededBy schemas.EntityID   `parquet:"superseded_by,optional"`
	SourceID     schemas.SourceID   `parquet:"source_id"`
	GeometryHash string             `parquet:"geometry_hash,optional"`
	ChangedOn    string             `parquet:"changed_on"`
	Restricted   bool               `parquet:"restricted"`
}

var states = schemas.Table[state]{TableInfo: schemas.Entities.TableInfo}

func stateOf(e *schemas.Entity) state {
	return state{
		e.ID, e.Type, e.Level, e.Category, e.Name, e.Status, e.ParentID, e.SupersededBy, e.SourceID, e.GeometryHash, e.ChangedOn, e.Restricted,
	}
}

// origin is the columns of `ids` that tell which entity a record came out of.
type origin struct {
	ID      schemas.EntityID `parquet:"id"`
	Present bool             `parquet:"present"`
	Group   schemas.EntityID `parquet:"group,optional"`
	Heir    schemas.EntityID `parquet:"heir,optional"`
}

var origins = schemas.Table[origin]{TableInfo: schemas.IDs.TableInfo}

// snapshot is a release, as far as changes to it are concerned.
type snapshot struct {
	entities   map[schemas.EntityID]state
	attributes map[schemas.EntityID][]schemas.Attribute
	// wholes holds, by the id reserved for a record, the other entity that it was part of. Source ids would not do,
	// since they pass from one place to another.
	wholes map[schemas.EntityID]schemas.EntityID
}

func readSnapshot(
	entities iter.Seq2[state, error], ids iter.Seq2[origin, error],
	attributes iter.Seq2[schemas.Attribute, error], names iter.Seq2[schemas.Name, error],
) (*snapshot, error) {
	s := &snapshot{entities: map[schemas.EntityID]state{}, wholes: map[schemas.EntityID]schemas.EntityID{}}
	for row, err := range ids {
		if err != nil {
			return nil, err
		}
		if row.Group != "" {
			s.wholes[row.ID] = row.Group
		}
	}
	for entity, err := range entities {
		if err != nil {
			return nil, err
		}
		if s.entities[entity.ID] = entity; entity.Status == schemas.StatusMerged {
			s.wholes[entity.ID] = entity.SupersededBy
		}
	}
	var err error
	s.attributes, err = readValues(attributes, names)
	return s, err
}

// noteOffshoot takes a record of the later release. One that a split made has the entity that it came from as its heir.
func (s *snapshot) noteOffshoot(row origin) {
	if row.Present && row.Heir != "" {
		s.wholes[row.ID] = row.Heir
	}
}

func readValues(
	attributes iter.Seq2[schemas.Attribute, error], names iter.Seq2[schemas.Name, error],
) (map[schemas.EntityID][]schemas.Attribute, error) {
	allAttributes, attributesErr := pipeline.Collect(attributes)
	allNames, namesErr := pipeline.Collect(names)
	return withAliases(byEntity(allAttributes), allNames), errors.Join(attributesErr, namesErr)
}

// withAliases adds each alias to its entity's attributes, so that it is compared like one.
func withAliases(groups map[schemas.EntityID][]schemas.Attribute, names []schemas.Name) map[schemas.EntityID][]schemas.Attribute {
	for _, name := range names {
		if name.Kind == schemas.NameAlias {
			alias := schemas.Attribute{FactType: schemas.FactAlias, Value: name.Name, Fits: true, Restricted: name.Restricted}
			groups[name.EntityID] = append(groups[name.EntityID], alias)
		}
	}
	return groups
}

// byEntity groups attributes, which stand together in their table. The groups share its memory.
func byEntity(attributes []schemas.Attribute) map[schemas.EntityID][]schemas.Attribute {
	groups := map[schemas.EntityID][]schemas.Attribute{}
	for start, end := 0, 0; start < len(attributes); start = end {
		for end < len(attributes) && attributes[end].EntityID == attributes[start].EntityID {
			end++
		}
		groups[attributes[start].EntityID] = attributes[start:end:end]
	}
	return groups
}

// appendChanges appends the ways in which an entity differs from a snapshot.
func (s *snapshot) appendChanges(changes []schemas.Change, now *state, attributes []schemas.Attribute) []schemas.Change {
	before, known := s.entities[now.ID]
	change := schemas.Change{EntityID: now.ID, Type: now.Type, Name: now.Name, Restricted: now.Restricted || before.Restricted}
	if now.Status != schemas.StatusActive {
		if !known || before.Status == now.Status && before.SupersededBy == now.SupersededBy {
			return changes
		}
		change.Change, change.SuccessorID = schemas.ChangeKind(now.Status), now.SupersededBy
		return append(changes, change)
	}
	if before.Status != schemas.StatusActive {
		if change.Change = schemas.ChangeAdded; known {
			change.Change = schemas.ChangeRestored
		}
		return s.appendSplit(append(changes, change), now)
	}
	change.Change = schemas.ChangeChanged
	note := func(field, was, is string, restricted bool) {
		if was != is {
			noted := change
			noted.Field, noted.Before, noted.After, noted.Restricted = field, was, is, change.Restricted || restricted
			changes = append(changes, noted)
		}
	}
	note("name", before.Name, now.Name, false)
	note("type", string(before.Type), string(now.Type), false)
	note("level", before.Level, now.Level, false)
	note("category", before.Category, now.Category, false)
	note("parent_id", string(before.ParentID), string(now.ParentID), false)
	note("source_id", string(before.SourceID), string(now.SourceID), false)
	note("geometry_hash", before.GeometryHash, now.GeometryHash, false)
	if len(attributes)+len(s.attributes[now.ID]) > 0 {
		restricted := map[schemas.FactType]bool{}
		was, is := valuesOf(s.attributes[now.ID], restricted), valuesOf(attributes, restricted)
		for _, field := range slices.Sorted(maps.Keys(restricted)) {
			note(string(field), was[field], is[field], restricted[field])
		}
	}
	return changes
}

// appendSplit notes a newly active entity that was part of another.
func (s *snapshot) appendSplit(changes []schemas.Change, now *state) []schemas.Change {
	whole := s.entities[s.wholes[now.ID]]
	if whole.Status == schemas.StatusMerged {
		whole = s.entities[whole.SupersededBy]
	}
	if whole.Status == schemas.StatusActive {
		return append(changes, schemas.Change{
			EntityID: whole.ID, Change: schemas.ChangeSplit, Type: whole.Type, Name: whole.Name, SuccessorID: now.ID,
			Restricted: whole.Restricted || now.Restricted,
		})
	}
	return changes
}

// valuesOf joins the values in use of each field, and notes for each field whether any is restricted.
func valuesOf(attributes []schemas.Attribute, restricted map[schemas.FactType]bool) map[schemas.FactType]string {
	lists := map[schemas.FactType][]string{}
	for _, attribute := range attributes {
		if attribute.Fits {
			lists[attribute.FactType] = append(lists[attribute.FactType], attribute.Value)
			restricted[attribute.FactType] = restricted[attribute.FactType] || attribute.Restricted
		}
	}
	values := map[schemas.FactType]string{}
	for field, list := range lists {
		values[field] = strings.Join(slices.Sorted(slices.Values(list)), "; ")
	}
	return values
}

// guardedEntities names the count whose churn the guard watches.
const guardedEntities = "entities"

// compare lists the night's changes, dates the entities and the attributes by them, and tells the guard.
func (n *night) compare() error {
	env := n.env
	before, err := readSnapshot(
		pipeline.ReadPrevious(env, states), pipeline.ReadPrevious(env, origins),
		pipeline.ReadPrevious(env, schemas.Attributes), pipeline.ReadPrevious(env, schemas.Names))
	if err != nil {
		return err
	}
	for i := range n.ids {
		before.noteOffshoot(origin{ID: n.ids[i].ID, Present: n.ids[i].Present, Heir: n.ids[i].Heir})
	}
	attributes := withAliases(byEntity(n.attributes), n.names)
	for i := range n.attributes {
		now := &n.attributes[i]
		for _, was := range before.attributes[now.EntityID] {
			if was.FactType == now.FactType && was.Value == now.Value {
				now.Since = was.Since
			}
		}
	}
	count, entity := n.entityRows()
	n.closedOn = map[schemas.EntityID]string{}
	n.changes = bulk.Slice[schemas.Change](0, max(count-len(before.entities), 0))
	var gone int64
	for i := range count {
		now, earlier := stateOf(new(entity(i))), len(n.changes)
		was := before.entities[now.ID]
		changedOn := cmp.Or(was.ChangedOn, n.asOf)
		if n.changes = before.appendChanges(n.changes, &now, attributes[now.ID]); len(n.changes) > earlier {
			changedOn = n.asOf
		}
		if i < len(n.nodes) {
			n.nodes[i].changedOn = changedOn
			// A former value may be from a source that has since become restricted.
			for at := earlier; at < len(n.changes); at++ {
				n.changes[at].Restricted = n.changes[at].Restricted || n.changes[at].Before != "" && n.anyRestricted(n.nodes[i].head)
			}
			continue
		}
		if n.closedOn[now.ID] = changedOn; was.Status == schemas.StatusActive {
			gone++
		}
	}
	env.Guard(guardedEntities, int64(len(n.nodes)))
	env.GuardChurn(guardedEntities, gone)
	return nil
}

func (n *night) anyRestricted(head int32) bool {
	return slices.ContainsFunc(n.graph.Members(head), func(row int32) bool { return n.ids[row].Seen.Restricted })
}

// Diff returns the changes between the releases in two folders. With no first folder, or no graph in it, every entity is new.
func Diff(fromDir, toDir string) ([]schemas.Change, error) {
	if !hasGraph(toDir) {
		return nil, noGraph(toDir)
	}
	before := &snapshot{}
	if fromDir != "" && hasGraph(fromDir) {
		var err error
		before, err = readSnapshot(
			pipeline.ReadTable(fromDir, states), pipeline.ReadTable(fromDir, origins),
			pipeline.ReadTable(fromDir, schemas.Attributes), pipeline.ReadTable(fromDir, schemas.Names))
		if err != nil {
			return nil, err
		}
		for row, err := range pipeline.ReadTable(toDir, origins, pipeline.Present("heir")) {
			if err != nil {
				return nil, err
			}
			before.noteOffshoot(row)
		}
	}
	attributes, err := readValues(pipeline.ReadTable(toDir, schemas.Attributes), pipeline.ReadTable(toDir, schemas.Names))
	if err != nil {
		return nil, err
	}
	var changes []schemas.Change
	unseen := maps.Clone(before.entities)
	for now, err := range pipeline.ReadTable(toDir, states) {
		if err != nil {
			return nil, err
		}
		changes = before.appendChanges(changes, &now, attributes[now.ID])
		delete(unseen, now.ID)
	}
	// An earlier release lacks the ids that came after it.
	for _, id := range slices.Sorted(maps.Keys(unseen)) {
		if gone := unseen[id]; gone.Status == schemas.StatusActive {
			gone.Status = schemas.StatusRetired
			changes = before.appendChanges(changes, &gone, nil)
		}
	}
	return changes, nil
}
