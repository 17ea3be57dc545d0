package graph_test

import (
	"errors"
	"testing"

	"github.com/placegate/placegate/pipeline"
	"github.com/placegate/placegate/schemas"
	"github.com/placegate/placegate/stages/graph"
	"github.com/placegate/placegate/stages/ingest"
)

var paid = ingest.Source{Path: "paid.csv", Licence: "Paid-1.0", Redistributable: new(false)}

func TestARestrictedNameDoesNotPassToTheOpenRecordThatTakesItsID(t *testing.T) {
	w := newTown(t, t.TempDir(), "gb")
	w.node(9, 5000, 0, "amenity=bench")
	w.table(paid, "id,name,category,phone,lat,lon", "1,Copper Kettle Secret,cafe,+44 20 7946 0001,@0 0")
	w.run()
	id := w.entity("paid/1").ID
	w.tables = nil
	w.node(1, 0, 0, "amenity=cafe|name=Copper Kettle|phone=+44 20 7946 0001")
	w.run()
	w.expect("the id", w.entity("node/1").ID, id)
	w.expect("former names", rowsOf(w, schemas.Names, pipeline.Where("kind", schemas.NameFormer)), "[]")
}

func TestARestrictedParentStaysOutOfAnOpenEntity(t *testing.T) {
	w := newTown(t, t.TempDir(), "ae")
	w.boundary(1, 0, 0, 2000, "admin_level=8|name=Marina")
	w.node(2, 0, 0, "place=neighbourhood|name=Harbour Side")
	w.node(1, 0, 50, "amenity=cafe|name=Copper Kettle|phone=+971 4 555 0101")
	w.table(paid, "id,name,type,parent,phone,lat,lon", "1,Copper Kettle,cafe,Harbour Side,+971 4 555 0101,@0 50")
	w.run()
	w.expect("ancestry", w.ancestry("paid/1"), "Copper Kettle < Marina area")
	stated := rowsOf(w, schemas.Edges, pipeline.Where("basis", schemas.BasisStated))[0]
	w.expect("the stated edge", []bool{stated.Restricted, stated.Canonical}, "[true false]")
}

func TestIDsDoNotFollowRowNumbers(t *testing.T) {
	w := newTown(t, t.TempDir(), "gb")
	w.node(9, 9000, 0, "amenity=bench")
	const header = "name,type,lat,lon"
	w.table(portal, header, "Gull Coffee,cafe,@0 0", "Gull Coffee,cafe,@5000 0", "Gate 1,tower,,", "Gate 2,tower,,")
	w.run()
	ids := func(rows ...string) (found []schemas.EntityID) {
		for _, row := range rows {
			found = append(found, w.entity("portal/"+row).ID)
		}
		return found
	}
	first := ids("1", "2", "3", "4")
	w.table(portal, header, "Gull Coffee,cafe,@5000 0", "Gull Coffee,cafe,@0 0", "Aardvark Court,tower,,", "Gate 1,tower,,", "Gate 2,tower,,")
	w.run()
	w.expect("after a sort and an insertion", ids("2", "1", "4", "5"), first)
	w.table(portal, header,
		"Gull Coffee,cafe,@5400 0", "Tern Coffee,cafe,@0 0", "Aardvark Court,tower,,", "Gate 1,tower,,", "Zebra Lofts,tower,,")
	w.run()
	w.expect("after a move and a rename", ids("2", "1", "4"), first[:3])
	w.expect("the row that was replaced", w.entity(string(first[3])).Status, schemas.StatusRetired)
}

func TestFormerSourceIDsAndSlugsOutlastLaterEdits(t *testing.T) {
	w := newTown(t, t.TempDir(), "gb")
	w.options.Attachments = []string{"reviews.csv"}
	w.write("reviews.csv", "place,criterion,rating\nnode/1,food,4\nalder,gym,3\n")
	w.node(1, 0, 0, "amenity=cafe|name=Copper Kettle")
	w.table(portal, "id,type,name,slug", "1,tower,Alder,alder")
	w.run()
	delete(w.objects, "node/1")
	w.square(7, 0, 0, 6, "amenity=cafe|name=Copper Kettle")
	w.table(portal, "id,type,name,slug", "1,tower,Alder,alder-2")
	w.run()
	w.square(7, 0, 0, 6, "amenity=cafe|name=Copper Kettle Cafe")
	w.table(portal, "id,type,name,slug", "1,tower,Alder House,alder-house")
	w.run()
	w.expect("reviews", w.reviews(), "Copper Kettle Cafe food 4 true, Alder House gym 3 true")
	w.expect("verdicts", len(rowsOf(w, schemas.Verdicts, pipeline.Where("fact_type", schemas.FactSameEntity))), 2)
}

func TestChangesTellOfAliasesAndOfTrueSplitsOnly(t *testing.T) {
	w := marina(t, t.TempDir())
	expectChanges := func(want string) {
		t.Helper()
		earlier := w.result.Dir
		w.run()
		w.expect("changes", w.changed(), want)
		differences, err := graph.Diff(earlier, w.result.Dir)
		w.check(err)
		w.expect("the diff", differences, rowsOf(w, schemas.Changes))
	}
	w.operate(graph.Request{Kind: schemas.OperationAlias, Place: "way/3", Names: []string{"The Gate"}})
	expectChanges("changed Gate Tower alias")
	w.operate(graph.Request{Kind: schemas.OperationSplit, Place: "way/3", Names: []string{"Gate Annex"}})
	expectChanges("added Gate Annex, split Gate Tower")
	// The cafe lives on in the table, and its node is now another place.
	w.node(1, 0, 0, "shop=hardware|name=Ship Chandler")
	expectChanges("added Ship Chandler")
}

func TestADiffFromAReleaseWithNoGraphAddsEverything(t *testing.T) {
	w := marina(t, t.TempDir())
	changes, err := graph.Diff(t.TempDir(), w.result.Dir)
	w.check(err)
	w.expect("changes", changes, rowsOf(w, schemas.Changes))
}

func TestATombstoneOutlastsALink(t *testing.T) {
	w := marina(t, t.TempDir())
	w.operate(graph.Request{Kind: schemas.OperationDemote, Place: "node/1"})
	w.run()
	w.table(portal, "id,type,name,lat,lon", "1,cafe,Copper Kettle,@9000 0")
	states := func() []any {
		w.run()
		return []any{w.entity("node/1").ID == w.entity("portal/1").ID, w.entity("node/1").Status, w.entity("portal/1").Status}
	}
	w.expect("apart", states(), "[false demoted demoted]")
	w.operate(graph.Request{Kind: schemas.OperationRestore, Place: "node/1"})
	w.expect("restored", states(), "[false active active]")
}

func TestARetiredPlaceIsFoundByNameButNotEdited(t *testing.T) {
	w := marina(t, t.TempDir())
	delete(w.objects, "way/4")
	w.run()
	shown, err := w.editor().Show("Pier House")
	w.check(err)
	w.expect("status", shown.Status, schemas.StatusRetired)
	for _, kind := range []schemas.OperationKind{schemas.OperationRetype, schemas.OperationAlias, schemas.OperationSplit} {
		_, err := w.editor().Plan(graph.Request{Kind: kind, Place: "way/4", Type: "poi", Names: []string{"Jetty"}})
		w.expect(string(kind), errors.Is(err, graph.ErrRefused), true)
	}
}

func TestAnAliasServesBeforeTheNextRun(t *testing.T) {
	w := marina(t, t.TempDir())
	request := graph.Request{Kind: schemas.OperationAlias, Place: "way/3", Names: []string{"La Porte"}, Language: "in French"}
	_, err := w.editor().Plan(request)
	w.expect("a language that is no code is refused", errors.Is(err, graph.ErrRefused), true)
	request.Language = "fr"
	w.operate(request)
	shown, err := w.editor().Show("la porte")
	w.check(err)
	w.expect("the place", shown.ID, w.entity("way/3").ID)
}
