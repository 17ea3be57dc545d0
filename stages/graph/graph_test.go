package graph_test

import (
	"errors"
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/placegate/placegate/pipeline"
	"github.com/placegate/placegate/schemas"
	"github.com/placegate/placegate/stages/ingest"
)

var portal = ingest.Source{Path: "portal.csv"}

func TestTheThreeMeydansAreThreeNodes(t *testing.T) {
	w := newTown(t, t.TempDir(), "ae")
	w.boundary(1, 0, 0, 2000, "admin_level=8|name=Meydan")
	w.table(portal, "id,type,name,parent,developer,slug,lat,lon",
		"1,area,Meydan,,,meydan,@0 0", "2,development,Meydan,Meydan,Meydan,meydan-one,@100 0", "3,developer,Meydan,,,meydan-group,,")
	w.run()
	area, development, developer := w.entity("portal/1"), w.entity("portal/2"), w.entity("portal/3")
	w.expect("types", []any{area.Type, development.Type, developer.Type}, "[area development developer]")
	w.expect("the development's parent", development.ParentID, w.entity("relation/1").ID)
	edges := rowsOf(w, schemas.Edges, pipeline.Where("kind", schemas.EdgeDevelopedBy))
	w.expect("developed-by", []any{len(edges), edges[0].FromID, edges[0].ToID}, []any{1, development.ID, developer.ID})

	shown, err := w.editor().Show("/Meydan-Group/")
	w.check(err)
	w.expect("by slug", shown.ID, developer.ID)
	if _, err := w.editor().Show("meydan "); err != nil {
		t.Errorf("a slug should outrank a name: %v", err)
	}
}

// Pitfalls 12 and 13.
func TestADistrictIsNoStateAndACapitalSurvives(t *testing.T) {
	w := newTown(t, t.TempDir(), "in")
	w.node(1, 0, 0, "place=town|name=Bhuj")
	w.node(2, 40_000, 0, "place=city|name=Gandhinagar|population=292797")
	w.boundary(1, 0, 0, 90_000, "admin_level=4|name=Gujarat", `<member type="node" ref="2" role="admin_centre"/>`)
	w.boundary(2, 5000, 0, 20_000, "admin_level=5|name=Kachchh")
	w.run()
	w.expect("ancestry", w.ancestry("node/1"), "Bhuj town < Kachchh district < Gujarat state")
	w.expect("capitals", w.edgesOf(schemas.EdgeCapitalOf), "Gandhinagar>Gujarat")
	w.expect("population", *w.attribute("node/2", "population").Number, 292797)
	town := w.entity("node/1")
	w.expect("a point-only town", []any{town.Extent, town.GuessedReachM > 0}, "[point true]")
}

func TestAUserOverridesTheProfile(t *testing.T) {
	w := newTown(t, t.TempDir(), "in")
	w.boundary(1, 0, 0, 900, "admin_level=5|name=Kachchh")
	w.options.Profile = "own.yaml"
	w.write("own.yaml", "\ufefflevels:\r\n  - {name: zila, type: community, admin_levels: [5]}\r\n")
	w.run()
	w.expect("class", []any{w.entity("relation/1").Type, w.entity("relation/1").Level}, "[community zila]")
	w.write("own.yaml", "levels: [{name: zila}]")
	var fault *pipeline.InputError
	if err := w.try(); !errors.As(err, &fault) || fault.File != "own.yaml" {
		t.Errorf("got %v", err)
	}
}

func TestARoundaboutWaitsForAPerson(t *testing.T) {
	w := newTown(t, t.TempDir(), "ae")
	w.square(1, 0, 0, 30, "place=neighbourhood|junction=roundabout|highway=primary|name=Clock Tower")
	w.run()
	w.expect("region", rowsOf(w, schemas.Verdicts)[0].Region, schemas.RegionReview)
	w.expect("entities", len(rowsOf(w, schemas.Entities)), 0)
	for answer, want := range map[[2]string]string{{"accept"}: "community", {"reject"}: "", {"correct", "poi"}: "poi"} {
		w.answer(schemas.FactIsPlace, schemas.Answer(answer[0]), answer[1])
		w.run()
		w.expect(answer[0], w.entity("way/1").Type, want)
	}
}

// Pitfall 29.
func TestARedrawnCafeKeepsItsIDAndAnotherShopDoesNotInheritOne(t *testing.T) {
	w := newTown(t, t.TempDir(), "gb")
	w.node(1, 0, 0, "amenity=cafe|name=Copper Kettle|opening_hours=24/7")
	w.node(2, 50, 0, "amenity=bar|name=The Anchor")
	w.run()
	cafe, bar := w.entity("node/1"), w.entity("node/2")
	delete(w.objects, "node/1")
	w.square(7, 0, 0, 6, "amenity=cafe|name=Copper Kettle|opening_hours=24/7|building=yes")
	w.node(2, 50, 0, "shop=hardware|name=Ship Chandler")
	w.run()
	w.expect("the cafe", w.entity("way/7").ID, cafe.ID)
	w.expect("the date of its hours", w.attribute("way/7", "opening_hours").Since, "2026-07-01")
	w.expect("the bar", w.entity(string(bar.ID)).Status, schemas.StatusRetired)
	w.expect("changes", w.changed(),
		"added Ship Chandler, changed Copper Kettle geometry_hash, changed Copper Kettle source_id, retired The Anchor")
	shown, err := w.editor().Show("node/1")
	w.check(err)
	w.expect("the former source id", shown.ID, cafe.ID)

	w.run()
	w.expect("a quiet night's changes", w.changed(), "")
	w.expect("dates", []string{w.entity("way/7").ChangedOn, w.entity(string(bar.ID)).ChangedOn}, "[2026-07-02 2026-07-02]")
}

func TestAnIDSurvivesRenamingReparentingAndARollback(t *testing.T) {
	w := newTown(t, t.TempDir(), "ae")
	w.table(portal, "id,type,name,parent", "1,area,North,", "2,area,South,", "3,tower,Burj Dubai,1")
	w.run()
	id := w.entity("portal/3").ID
	w.table(portal, "id,type,name,parent", "1,area,North,", "2,area,South,", "3,tower,Burj Khalifa,south", "4,tower,Mistake,")
	w.run()
	mistake := w.entity("portal/4").ID
	w.expect("ancestry", w.ancestry(string(id)), "Burj Khalifa < South area")
	w.expect("former names", rowsOf(w, schemas.Names, pipeline.Where("kind", schemas.NameFormer))[0].Name, "Burj Dubai")
	_, err := w.Rollback("")
	w.check(err)
	w.table(portal, "id,type,name,parent", "3,tower,Burj Khalifa,", "4,cafe,Gull Coffee,")
	w.run()
	w.expect("the id of a release that was rolled back", w.entity(string(mistake)).Status, schemas.StatusRetired)
}

func TestStatedParentsMakeNoCycleAndYieldToOutlines(t *testing.T) {
	w := newTown(t, t.TempDir(), "ae")
	w.boundary(1, 0, 0, 500, "admin_level=10|name=Marina")
	w.boundary(2, 0, 1000, 500, "admin_level=10|name=Beach")
	w.table(portal, "id,type,name,parent,lat,lon",
		"1,area,Alpha,2,,", "2,area,Bravo,1,,", "3,area,Delta,Atlantis,,", "4,tower,Echo,Beach,@0 0")
	w.run()
	var reasons []string
	for _, problem := range rowsOf(w, schemas.Problems) {
		if strings.Contains(string(problem.Reason), "parent") {
			reasons = append(reasons, string(problem.Reason))
		}
	}
	w.expect("problems", slices.Sorted(slices.Values(reasons)), "[parent_cycle parent_elsewhere unknown_parent]")
	w.expect("contains", w.edgesOf(schemas.EdgeContains), "Bravo>Alpha, Marina>Echo")

	fields := []schemas.Field{{FactType: schemas.FactParent, Value: "Beach"}}
	w.append(schemas.Entry{Kind: schemas.EntryStatement, Statement: &schemas.Statement{Subject: "portal/4", Fields: fields}})
	w.run()
	w.expect("a curator's parent", w.ancestry("portal/4"), "Echo < Beach community")
}

func TestAnnouncedMeetsBuilt(t *testing.T) {
	w := newTown(t, t.TempDir(), "ae")
	w.boundary(1, 0, 0, 2000, "admin_level=8|name=Meydan")
	w.announce("developer", "lumen", "name=Lumen Heights|developer=Halcyon Properties|floors=40|type=building")
	w.announce("registry", "lumen", "parent=Meydan")
	w.announce("developer", "quay", "name=Saffron Quay|developer=Halcyon")
	w.announce("registry", "quay", "parent=Meydan")
	w.announce("mention", "rumour", "name=Sky Needle")
	w.run()
	lumen, quay := w.entity("news/lumen"), w.entity("news/quay")
	w.expect("announced", []any{lumen.Announced, lumen.Extent, lumen.SemanticConfidence > 0.8, lumen.GeographicConfidence},
		"[true unknown true 0]")
	w.expect("a name in review makes no place", w.entity("news/rumour").ID, "")

	w.square(5, 300, 0, 20, "building=apartments|name=Lumen Hights|building:levels=38|developer=Halcyon")
	w.square(6, -300, 0, 20, "building=apartments|name=Saffron Quay Tower 1")
	w.square(7, -300, 90, 20, "building=apartments|name=Saffron Quay Tower 2")
	w.run()
	built := w.entity("way/5")
	w.expect("built", []any{built.ID, built.Name, built.Announced, built.Extent, built.SourceID},
		[]any{lumen.ID, "Lumen Heights", false, "outline", "way/5"})
	w.expect("its floors", w.attribute("way/5", "floors").Value, "40")
	w.expect("the phases' parent", []any{w.entity("way/6").ParentID, w.entity("way/7").ParentID}, []any{quay.ID, quay.ID})
	w.expect("ancestry", w.ancestry("way/7"), "Saffron Quay Tower 2 < Saffron Quay < Meydan area")
	w.expect("developers", strings.Count(w.edgesOf(schemas.EdgeDevelopedBy), ">Halcyon"), 4)
}

func TestACuratorAddsAPlaceAndCorrectsOneThatIsThenRedrawn(t *testing.T) {
	w := newTown(t, t.TempDir(), "gb")
	w.boundary(1, 0, 0, 900, "admin_level=8|name=Wrenhaven")
	w.node(1, 0, 0, "amenity=cafe|name=Copper Kettle|phone=+44 20 7946 0001")
	w.run()
	say := func(statement schemas.Statement) string {
		return "ledger/" + string(w.append(schemas.Entry{Kind: schemas.EntryStatement, Statement: &statement}))
	}
	say(schemas.Statement{Subject: "node/1", EntityID: w.entity("node/1").ID, Fields: []schemas.Field{
		{FactType: "phone", Value: "+44 20 7946 0002", Replaces: "+44 20 7946 0001"},
	}})
	added := say(schemas.Statement{Fields: []schemas.Field{
		{FactType: "name", Value: "Gull House"}, {FactType: "type", Value: "building"}, {FactType: "location", Value: "25.001,55.001"},
	}})
	untyped := say(schemas.Statement{Fields: []schemas.Field{{FactType: "name", Value: "Chez Nouveau"}}})
	delete(w.objects, "node/1")
	w.square(7, 0, 0, 6, "amenity=cafe|name=Copper Kettle|phone=+44 20 7946 0001")
	w.run()
	w.expect("the phone", w.attribute("way/7", "phone").Value, "+44 20 7946 0002")
	w.expect("a place with only a name", w.entity(untyped).Type, schemas.TypePOI)
	w.expect("the new place", w.ancestry(added), "Gull House < Wrenhaven district")
}

func TestATableWithARestrictedRowIsWithheld(t *testing.T) {
	w := newTown(t, t.TempDir(), "gb")
	w.node(1, 0, 0, "amenity=cafe|name=Copper Kettle|phone=+44 20 7946 0001")
	isPublic := func() bool {
		return slices.ContainsFunc(w.result.Manifest.Outputs, func(file schemas.File) bool {
			return file.Name == "entities.parquet" && file.Public
		})
	}
	w.run()
	w.expect("public", isPublic(), true)
	w.table(ingest.Source{Path: "paid.csv", Licence: "Paid-1.0", Redistributable: new(false)}, "id,name,phone,website,lat,lon",
		"1,Copper Kettle Cafe,+44 20 7946 0001,https://kettle.example,@3 0", "2,Secret Garden,,,@900 0")
	w.run()
	cafe := w.entity("paid/1")
	w.expect("public", isPublic(), false)
	w.expect("the linked place", []any{cafe.Name, cafe.SourceID, cafe.Licence, cafe.Restricted}, "[Copper Kettle node/1 ODbL-1.0 false]")
	w.expect("restricted", []bool{
		w.entity("paid/2").Restricted, w.attribute("node/1", "website").Restricted, w.attribute("node/1", "phone").Restricted,
	}, "[true true false]")
}

func TestAChangeDoesNotRepeatWhatHasBecomeRestricted(t *testing.T) {
	w := newTown(t, t.TempDir(), "gb")
	w.node(1, 0, 0, "amenity=cafe|name=Copper Kettle")
	for _, open := range []bool{true, false} {
		w.table(ingest.Source{Path: "paid.csv", Redistributable: &open}, "id,name,lat,lon", "1,The Copper Kettle,@3 0")
		w.run()
	}
	renamed := rowsOf(w, schemas.Changes, pipeline.Where("field", "name"))[0]
	w.expect("the change", []any{renamed.Before, renamed.Restricted}, "[The Copper Kettle true]")
}

func TestTheGuardHoldsIDChurnThatCountsDoNotShow(t *testing.T) {
	w := newTown(t, t.TempDir(), "gb")
	w.guard = &pipeline.Guard{MaxDrop: 0.25, MaxChurn: 0.25, MinLost: 3}
	for night := range 2 {
		clear(w.objects)
		for i := 1; i <= 8; i++ {
			w.square(10*night+i, float64(100*i), float64(5000*night), 8, "building=yes")
		}
		if night == 0 {
			w.run()
		}
	}
	w.expect("the error", w.try(), fmt.Errorf("%w: 8 of 8 entities would lose their id", pipeline.ErrHeld))
	w.guard = nil
	w.run()
	w.expect("entities", len(rowsOf(w, schemas.Entities)), 16)
}

func TestANumberedPartLiesInItsWhole(t *testing.T) {
	w := newTown(t, t.TempDir(), "ae")
	w.node(1, 0, 0, "place=suburb|name=Umm Suqeim")
	w.table(portal, "id,type,name,lat,lon", "1,community,Umm Suqeim 2,@100 0")
	w.run()
	w.answer(schemas.FactPartOf, schemas.AnswerAccept, "")
	w.run()
	w.expect("ancestry", w.ancestry("portal/1"), "Umm Suqeim 2 community < Umm Suqeim area")
}

func TestAnAnnouncedPlaceOutlastsADisputeOverItsName(t *testing.T) {
	w := newTown(t, t.TempDir(), "ae")
	w.announce("developer", "lumen", "name=Lumen Heights")
	w.run()
	w.announce("owner", "lumen", "name=Aurora Point")
	w.run()
	w.expect("names in review", len(rowsOf(w, schemas.Verdicts, pipeline.Where("region", schemas.RegionReview))), 2)
	w.expect("the place", []any{w.entity("news/lumen").Name, w.entity("news/lumen").Status}, "[Lumen Heights active]")
}

func TestACuratorMovesABuilding(t *testing.T) {
	w := newTown(t, t.TempDir(), "ae")
	w.square(1, 0, 0, 10, "building=yes|name=Gull House")
	fields := []schemas.Field{{FactType: schemas.FactLocation, Value: "25.01,55.01"}}
	w.append(schemas.Entry{Kind: schemas.EntryStatement, Statement: &schemas.Statement{Subject: "way/1", Fields: fields}})
	w.run()
	w.expect("its latitude", *w.entity("way/1").Lat, 25.01)
}

// outline is a table's cell for a square around the town's middle, with half a side in degrees.
func outline(half float64) string {
	return fmt.Sprintf(`"POLYGON((%f %f,%f %[2]f,%[3]f %f,%[1]f %[4]f,%[1]f %[2]f))"`, 55-half, 25-half, 55+half, 25+half)
}

func TestARestrictedOutlineLeavesAnOpenPlaceItsPoint(t *testing.T) {
	w := newTown(t, t.TempDir(), "ae")
	w.node(1, 0, 0, "place=neighbourhood|name=Saltmarsh")
	w.table(ingest.Source{Path: "paid.csv", Redistributable: new(false)}, "id,type,name,wkt", "1,community,Saltmarsh,"+outline(0.002))
	w.run()
	w.answer(schemas.FactSamePlace, schemas.AnswerAccept, "")
	w.run()
	place := w.entity("paid/1")
	w.expect("the place", []any{place.SourceID, place.Extent, place.Restricted}, "[node/1 point false]")
}

func TestOutlinesOfVeryDifferentSizeAreNotLinkedUnseen(t *testing.T) {
	for half, want := range map[float64]schemas.Region{0.08: schemas.RegionAccept, 0.003: schemas.RegionReview} {
		w := newTown(t, t.TempDir(), "ae")
		w.boundary(1, 0, 0, 9000, "admin_level=8|name=Saltmarsh|wikidata=Q7")
		w.table(portal, "id,name,wikidata,wkt", "1,Saltmarsh,Q7,"+outline(half))
		w.run()
		w.expect("the link", rowsOf(w, schemas.Links)[0].Region, want)
	}
}

func TestATownWithOnlyAPointLiesInNoCommunity(t *testing.T) {
	w := newTown(t, t.TempDir(), "")
	w.node(1, 0, 0, "place=village|name=Wrenhaven")
	w.table(portal, "id,type,name,wkt", "1,community,Saltmarsh,"+outline(0.02))
	w.run()
	w.expect("ancestry", w.ancestry("node/1"), "Wrenhaven municipality")
}
