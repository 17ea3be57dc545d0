package graph_test

import (
	"errors"
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"pgregory.net/rapid"

	"github.com/placegate/placegate/pipeline"
	"github.com/placegate/placegate/schemas"
	"github.com/placegate/placegate/stages/graph"
)

// marina is an area with a phantom community, two towers and a cafe that a table lists too.
func marina(t failer, dir string) *town {
	w := newTown(t, dir, "ae")
	w.boundary(1, 0, 0, 2000, "admin_level=8|name=Marina")
	w.square(2, 0, 0, 300, "place=neighbourhood|name=Tango Studio")
	w.square(3, 0, 0, 100, "building=apartments|name=Gate Tower|building:levels=40")
	w.square(4, 900, 0, 20, "building=apartments|name=Pier House|building:levels=12|website=https://pier.example")
	w.node(1, 0, 0, "amenity=cafe|name=Copper Kettle|phone=+971 4 555 0101")
	w.table(portal, "id,type,name,parent,phone,lat,lon", "1,cafe,Copper Kettle,,+971 4 555 0101,@2 0", "2,community,Harbour Side,Marina,,,",
		"3,tower,Net Loft,2,,,")
	w.options.Attachments = []string{"reviews.csv"}
	w.write("reviews.csv", "Place;Criterion;Rating\nway/3;Elevators;4,5\nway/3;noise;2\nway/2;schools;3\nnowhere;;1\n")
	w.run()
	return w
}

func (w *town) reviews() string {
	var reviews []string
	for _, a := range rowsOf(w, schemas.Attachments) {
		reviews = append(reviews, fmt.Sprint(w.entity(string(a.EntityID)).Name, " ", a.Criterion, " ", *a.Rating, " ", a.Fits))
	}
	return strings.Join(reviews, ", ")
}

func effects(plan *graph.Plan, kind string) string {
	var listed []string
	for _, effect := range plan.Effects {
		if effect.Kind == kind {
			listed = append(listed, effect.Detail)
		}
	}
	return strings.Join(listed, ", ")
}

func TestAMergeKeepsTheOlderIDAndTakesEachFieldFromTheBetterSource(t *testing.T) {
	w := marina(t, t.TempDir())
	older := w.entity("way/4").ID
	w.announce("registry", "wharf", "name=Wharf Residences|floors=14|location=25.01,55.01")
	w.run()
	younger := w.entity("news/wharf").ID
	w.operate(graph.Request{Kind: schemas.OperationMerge, Place: "Wharf Residences", Other: "way/4"})
	w.run()
	merged := w.entity("news/wharf")
	w.expect("the survivor", []any{merged.ID, merged.Name, merged.SourceID, merged.Supersedes},
		[]any{older, "Wharf Residences", "way/4", []any{younger}})
	w.expect("fields", []string{w.attribute("way/4", "floors").Value, w.attribute("way/4", "website").Value}, "[14 https://pier.example]")
	w.expect("the other id", []any{w.entity(string(younger)).Status, w.entity(string(younger)).SupersededBy}, []any{"merged", older})
	w.expect("the change", rowsOf(w, schemas.Changes, pipeline.Where("change", schemas.ChangeMerged))[0].SuccessorID, older)
}

func TestASplitPartsRecordsAndMakesNewPlaces(t *testing.T) {
	w := marina(t, t.TempDir())
	whole := w.entity("portal/1").ID
	w.expect("linked", w.entity("node/1").ID, whole)
	split := w.operate(graph.Request{
		Kind: schemas.OperationSplit, Place: "node/1", Records: []string{"portal/1"}, Names: []string{"Kettle Kiosk"},
	})
	w.run()
	part := w.entity("portal/1").ID
	w.expect("changes", strings.Contains(w.changed(), "added Copper Kettle, added Kettle Kiosk"), true)
	w.expect("the successor", rowsOf(w, schemas.Changes, pipeline.Where("change", schemas.ChangeSplit))[0].SuccessorID, part)
	w.expect("each keeps its phone", w.attribute("node/1", "phone").Value, w.attribute("portal/1", "phone").Value)
	kiosk := w.entity("ledger/" + string(split.Entry.ID) + "-1")
	w.expect("the new place's parent", kiosk.ParentID, w.entity("node/1").ParentID)
	w.undo(split.Entry.ID)
	w.run()
	w.expect("redirects", []any{w.entity(string(part)).SupersededBy, w.entity(string(kiosk.ID)).SupersededBy}, []any{whole, whole})
}

func TestARetypeInvalidatesWhatDoesNotFit(t *testing.T) {
	w := marina(t, t.TempDir())
	plan := w.operate(graph.Request{Kind: schemas.OperationRetype, Place: "Gate Tower", Type: "subcommunity"})
	w.expect("attributes", effects(plan, "attribute"), `"40" is invalidated`)
	w.expect("attachments", effects(plan, "attachment"),
		"the review of elevators, rated 4.5 is invalidated, the review of noise, rated 2 carries over")
	w.expect("rules", effects(plan, "rule"), "carries over, starts to apply, is invalidated, carries over")
	w.run()
	w.expect("reviews", w.reviews(), "Gate Tower elevators 4.5 false, Gate Tower noise 2 true, Tango Studio schools 3 true")
	w.expect("floors fit", w.attribute("way/3", "floors").Fits, false)
	w.expect("ancestry", w.ancestry("node/1"), "Copper Kettle < Gate Tower subcommunity < Tango Studio community < Marina area")
}

func TestADemotionMovesWhatWasAttachedAndOutlastsARedraw(t *testing.T) {
	w := marina(t, t.TempDir())
	phantom := w.entity("way/2").ID
	w.operate(graph.Request{Kind: schemas.OperationDemote, Place: "way/2"})
	w.run()
	delete(w.objects, "way/2")
	w.node(9, 10, 10, "place=neighbourhood|name=Tango Studio")
	w.run()
	redrawn := w.entity("node/9")
	w.expect("the tombstone", []any{redrawn.ID, redrawn.Status, redrawn.SupersededBy}, []any{phantom, "demoted", w.entity("relation/1").ID})
	w.expect("ancestry", w.ancestry("way/3"), "Gate Tower < Marina area")
	w.expect("reviews", w.reviews(), "Gate Tower elevators 4.5 true, Gate Tower noise 2 true, Marina schools 3 true")
	w.operate(graph.Request{Kind: schemas.OperationRestore, Place: "Tango Studio"})
	w.run()
	w.expect("changes", w.changed(), "restored Tango Studio")
}

func TestAnAliasIsANameAndAnEdge(t *testing.T) {
	w := marina(t, t.TempDir())
	w.operate(graph.Request{Kind: schemas.OperationAlias, Place: "relation/1", Names: []string{"المارينا"}, Language: "ar"})
	w.run()
	alias := rowsOf(w, schemas.Names, pipeline.Where("kind", schemas.NameAlias))[0]
	edge := rowsOf(w, schemas.Edges, pipeline.Where("kind", schemas.EdgeAliasOf))[0]
	w.expect("the alias", []any{alias.Name, alias.Language, edge.FromID, edge.ToID},
		[]any{"المارينا", "ar", alias.ID, w.entity("relation/1").ID})
}

func TestRequestsThatAreRefused(t *testing.T) {
	w := marina(t, t.TempDir())
	w.operate(graph.Request{Kind: schemas.OperationDemote, Place: "way/2"})
	for want, request := range map[string]graph.Request{
		"no place has":        {Kind: schemas.OperationDemote, Place: "Atlantis"},
		"already":             {Kind: schemas.OperationMerge, Place: "node/1", Other: "portal/1"},
		"is demoted":          {Kind: schemas.OperationMerge, Place: "way/3", Other: "way/2"},
		"is not demoted":      {Kind: schemas.OperationRestore, Place: "way/3"},
		"is not a record of":  {Kind: schemas.OperationSplit, Place: "way/3", Records: []string{"way/4"}},
		"with no record":      {Kind: schemas.OperationSplit, Place: "way/3", Records: []string{"way/3"}},
		"is no type or level": {Kind: schemas.OperationRetype, Place: "way/3", Type: "spaceship"},
		"cannot take":         {Kind: schemas.OperationDemote, Place: "relation/1", Other: "way/2"},
	} {
		if _, err := w.editor().Plan(request); !errors.Is(err, graph.ErrRefused) || !strings.Contains(err.Error(), want) {
			t.Errorf("%+v: got %v, want %q", request, err, want)
		}
	}
}

// living is the graph of active entities, without the dates and redirects that record what has happened to it.
type living struct {
	Entities    []schemas.Entity
	Sources     []schemas.Source
	Names       []schemas.Name
	Attributes  []schemas.Attribute
	Edges       []schemas.Edge
	Attachments []schemas.Attachment
}

func (w *town) living() living {
	l := living{
		rowsOf(w, schemas.Entities, pipeline.Where("status", schemas.StatusActive)), rowsOf(w, schemas.Sources), rowsOf(w, schemas.Names),
		rowsOf(w, schemas.Attributes), rowsOf(w, schemas.Edges), rowsOf(w, schemas.Attachments),
	}
	for i := range l.Entities {
		l.Entities[i].ChangedOn, l.Entities[i].Supersedes = "", nil
	}
	for i := range l.Attributes {
		l.Attributes[i].Since = ""
	}
	return l
}

// checkSound checks that every published id resolves, that edges join active entities, and that containment has no cycle.
func (w *town) checkSound(published map[schemas.EntityID]bool) {
	entities := map[schemas.EntityID]schemas.Entity{}
	for _, entity := range rowsOf(w, schemas.Entities) {
		entities[entity.ID], published[entity.ID] = entity, true
	}
	for id := range published {
		for steps := 0; id != ""; steps++ {
			if entities[id].ID == "" || steps > len(entities) {
				w.t.Fatalf("%s is missing or leads in a circle", id)
			}
			id = entities[id].SupersededBy
		}
	}
	children := map[schemas.EntityID][]schemas.EntityID{}
	for _, edge := range rowsOf(w, schemas.Edges, pipeline.Where("kind", schemas.EdgeContains)) {
		if entities[edge.FromID].Status != schemas.StatusActive || entities[edge.ToID].Status != schemas.StatusActive {
			w.t.Fatalf("%+v has an end that is not active", edge)
		}
		children[edge.FromID] = append(children[edge.FromID], edge.ToID)
	}
	var descend func(path []schemas.EntityID)
	descend = func(path []schemas.EntityID) {
		for _, child := range children[path[len(path)-1]] {
			if slices.Contains(path, child) {
				w.t.Fatalf("%v contains %s", path, child)
			}
			descend(append(path, child))
		}
	}
	for id := range children {
		descend([]schemas.EntityID{id})
	}
}

func TestUndoingRandomOperationsRestoresTheGraph(t *testing.T) {
	place := rapid.SampledFrom([]string{"relation/1", "way/2", "way/3", "way/4", "node/1", "portal/1", "portal/2", "portal/3"})
	requests := rapid.SliceOfN(rapid.Custom(func(t *rapid.T) graph.Request {
		request := graph.Request{
			Kind:  rapid.SampledFrom([]schemas.OperationKind{"merge", "merge", "split", "retype", "demote", "restore", "alias"}).Draw(t, "kind"),
			Place: place.Draw(t, "place"), Other: place.Draw(t, "other"),
			Type: rapid.SampledFrom([]string{"emirate", "community", "development", "building", "developer", "poi"}).Draw(t, "type"),
		}
		if request.Records = []string{request.Place}; request.Kind == schemas.OperationAlias || rapid.Bool().Draw(t, "named") {
			request.Names = []string{"Sandpiper"}
		}
		return request
	}), 6, 10)
	applied := 0
	for seed := range 12 {
		w := marina(t, t.TempDir())
		before, published := w.living(), map[schemas.EntityID]bool{}
		var entries []schemas.EntryID
		for i, request := range requests.Example(seed) {
			if plan, err := w.editor().Plan(request); err == nil {
				entries = append(entries, w.append(plan.Entry))
			} else if !errors.Is(err, graph.ErrRefused) {
				t.Fatal(err)
			}
			if i%3 == 2 {
				w.run()
				w.checkSound(published)
			}
		}
		// Undoing the oldest first takes away what later ones were built on.
		for i, id := range entries {
			if w.undo(id); i == len(entries)/2 || i == len(entries)-1 {
				w.run()
				w.checkSound(published)
			}
		}
		if difference := cmp.Diff(before, w.living()); difference != "" {
			t.Fatalf("seed %d: %+v\n%s", seed, requests.Example(seed), difference)
		}
		applied += len(entries)
	}
	if applied < 40 {
		t.Errorf("only %d operations were allowed", applied)
	}
}
