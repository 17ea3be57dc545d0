package graph

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/placegate/placegate/pipeline"
	"github.com/placegate/placegate/schemas"
	"github.com/placegate/placegate/stages/internal/identity"
	"github.com/placegate/placegate/stages/internal/names"
	"github.com/placegate/placegate/stages/internal/profile"
)

// ErrRefused reports a request that names no one place, or that the graph does not allow.
var ErrRefused = errors.New("refused")

// refusal is an ErrRefused that reads as its reason alone.
type refusal struct{ error }

func (refusal) Is(target error) bool { return target == ErrRefused }

func refuse(format string, values ...any) error {
	return refusal{fmt.Errorf(format, values...)}
}

// Editor looks at the graph of a workspace's live release, with the operations that the next run will apply. It writes nothing.
type Editor struct {
	dir, release string
	profile      *profile.Profile
	ledger       pipeline.Ledger
	ids          []schemas.Identity
	graph        *identity.Graph
	locator      *locator
}

// Item is one thing that hangs on an entity, or that an operation does.
type Item struct {
	// Kind is such as "attribute", "attachment", "rule" or "page".
	Kind    string `json:"kind"`
	Subject string `json:"subject"`
	Detail  string `json:"detail"`
}

// Open returns an editor of a workspace whose graph stage has the options.
func Open(workspace pipeline.Workspace, options Options) (*Editor, error) {
	manifest, err := workspace.Manifest("")
	if err != nil {
		return nil, err
	}
	e := &Editor{dir: workspace.ReleaseDir(manifest), release: manifest.Release}
	if !hasGraph(e.dir) {
		return nil, noGraph(e.dir)
	}
	if e.profile, err = options.profile(func(path string) (string, error) {
		if filepath.IsAbs(path) {
			return path, nil
		}
		return filepath.Join(workspace.Dir, path), nil
	}); err != nil {
		return nil, err
	}
	if e.ledger, err = workspace.Ledger(); err != nil {
		return nil, err
	}
	if e.ids, err = pipeline.Collect(pipeline.ReadTable(e.dir, schemas.IDs)); err != nil {
		return nil, err
	}
	successions, err := pipeline.Collect(pipeline.ReadTable(e.dir, schemas.Successions))
	if err != nil {
		return nil, err
	}
	present := make(map[schemas.SourceID]int32, len(e.ids))
	for i := range e.ids {
		if e.ids[i].Present {
			present[e.ids[i].Seen.SourceID] = int32(i)
		}
	}
	e.graph, _ = identity.Replay(e.ids, e.ledger.InForce(schemas.EntryOperation))
	e.locator = newLocator(e.graph, present, successions)
	return e, nil
}

// hasGraph is false for the folder of a release that was made without the stage.
func hasGraph(dir string) bool {
	_, err := os.Stat(filepath.Join(dir, schemas.IDs.FileName()))
	return err == nil
}

func noGraph(dir string) error {
	return fmt.Errorf("the release %s has no graph; make one with `placegate run`", filepath.Base(dir))
}

// Faults describes the lines of the ledger that could not be read.
func (e *Editor) Faults() []string {
	return e.ledger.Faults
}

// find returns the row that an entity id, a source id, a slug or a whole name stands for.
func (e *Editor) find(text string) (int32, error) {
	text = strings.TrimSpace(text)
	rows := e.locator.find(text)
	if len(rows) == 0 {
		var err error
		if rows, err = e.findByName(text); err != nil {
			return none, err
		}
	}
	switch len(rows) {
	case 0:
		return none, refuse("no place has the id, source id, slug or name %q", text)
	case 1:
		return rows[0], nil
	}
	const mostListed = 10
	var choices strings.Builder
	for _, row := range rows[:min(len(rows), mostListed)] {
		fmt.Fprintf(&choices, "\n  %s  %s", e.label(row), e.ids[row].Seen.SourceID)
	}
	return none, refuse("%q stands for %d places; give one of their ids:%s", text, len(rows), &choices)
}

func (e *Editor) findByName(text string) ([]int32, error) {
	var heads []int32
	folded := names.Fold(text)
	add := func(row int32, name string) {
		if head := e.graph.Head(row); folded != "" && !slices.Contains(heads, head) && names.Fold(name) == folded {
			heads = append(heads, head)
		}
	}
	for name, err := range pipeline.ReadTable(e.dir, schemas.Names) {
		if err != nil {
			return nil, err
		}
		if row, found := e.graph.Row(name.EntityID); found {
			add(row, name.Name)
		}
	}
	// An alias that waits for the next run has no row of names, and nor has a place that is not active.
	for _, entry := range e.ledger.InForce(schemas.EntryOperation) {
		if row, found := e.graph.Row(entry.Operation.Entity); found && entry.Operation.Kind == schemas.OperationAlias {
			for _, alias := range entry.Operation.Names {
				add(row, alias)
			}
		}
	}
	addClosed := func(wanted schemas.Status) {
		for i := range e.ids {
			if status, _ := e.graph.Status(int32(i)); status == wanted {
				add(int32(i), e.ids[i].Seen.Name)
			}
		}
	}
	if addClosed(schemas.StatusDemoted); len(heads) == 0 {
		addClosed(schemas.StatusRetired)
	}
	return heads, nil
}

// label names a row for a person.
func (e *Editor) label(row int32) string {
	seen := &e.ids[row].Seen
	entityType := seen.Type
	if retype := e.graph.Retype(row); retype != nil {
		entityType = retype.Type
	}
	if seen.Name == "" {
		return fmt.Sprintf("%s (%s)", e.ids[row].ID, entityType)
	}
	return fmt.Sprintf("%s (%s %q)", e.ids[row].ID, entityType, seen.Name)
}

func (e *Editor) labelOf(id schemas.EntityID) string {
	if row, found := e.graph.Row(id); found {
		return e.label(row)
	}
	return string(id)
}

// load is all that the release hangs on one entity.
type load struct {
	entity      schemas.Entity
	names       []schemas.Name
	attributes  []schemas.Attribute
	attachments []schemas.Attachment
	// inward are the edges that lead to it, and outward those that lead from it.
	inward, outward []schemas.Edge
}

// loadOf gathers what hangs on the entity with a head, under any of the ids that the operations in force join in it.
func (e *Editor) loadOf(head int32) (*load, error) {
	var ids []schemas.EntityID
	for _, row := range e.graph.Members(head) {
		ids = append(ids, e.ids[row].ID)
	}
	l, own := &load{}, pipeline.Where("entity_id", ids...)
	var entities []schemas.Entity
	if err := errors.Join(
		readInto(&entities, e.dir, schemas.Entities, pipeline.Where("id", ids[0])),
		readInto(&l.names, e.dir, schemas.Names, own),
		readInto(&l.attributes, e.dir, schemas.Attributes, own),
		readInto(&l.attachments, e.dir, schemas.Attachments, own),
		readInto(&l.inward, e.dir, schemas.Edges, pipeline.Where("to_id", ids...)),
		readInto(&l.outward, e.dir, schemas.Edges, pipeline.Where("from_id", ids...)),
	); err != nil {
		return nil, err
	}
	// An id that a waiting split will publish has no row yet.
	seen := &e.ids[head].Seen
	l.entity = append(entities, schemas.Entity{ID: ids[0], Type: seen.Type, Name: seen.Name, Extent: schemas.ExtentUnknown})[0]
	l.entity.Status, _ = e.graph.Status(head)
	if retype := e.graph.Retype(head); retype != nil {
		l.entity.Type, l.entity.Level = retype.Type, retype.Level
	}
	return l, nil
}

func readInto[Row any](rows *[]Row, dir string, table schemas.Table[Row], filters ...pipeline.Filter) (err error) {
	*rows, err = pipeline.Collect(pipeline.ReadTable(dir, table, filters...))
	return err
}

func count(edges []schemas.Edge, kind schemas.EdgeKind) (edgesOfKind int) {
	for _, edge := range edges {
		if edge.Kind == kind {
			edgesOfKind++
		}
	}
	return edgesOfKind
}
