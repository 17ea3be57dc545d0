package graph_test

import (
	"bytes"
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/placegate/placegate/pipeline"
	"github.com/placegate/placegate/schemas"
	"github.com/placegate/placegate/stages/ingest"
	"github.com/placegate/placegate/stages/internal/testenv"
)

// versions lists the status of every version of every boundary.
func (w *town) versions() string {
	var versions []string
	for _, row := range rowsOf(w, schemas.Boundaries) {
		versions = append(versions, fmt.Sprint(row.SourceID, " ", row.Version, " ", row.Status))
	}
	slices.Sort(versions)
	return strings.Join(versions, ", ")
}

func TestOneMovedNodeThatMovesATowerWaitsForAPerson(t *testing.T) {
	w := newTown(t, t.TempDir(), "ae")
	w.boundary(1, 0, 0, 500, "admin_level=10|name=Marina")
	w.square(2, 488, 480, 10, "building=yes|name=Corner Tower")
	w.run()
	before := w.entity("relation/1")
	w.node(1002, 484, 500, "")
	w.run()
	verdict := rowsOf(w, schemas.Verdicts, pipeline.Where("fact_type", schemas.FactBoundaryChange))[0]
	w.expect("the verdict", []any{verdict.Region, verdict.Impact, verdict.Evidence[2].SourceID}, "[review 1 way/2]")
	w.expect("the outline", w.entity("relation/1").GeometryHash, before.GeometryHash)
	w.expect("held", w.ancestry("way/2"), "Corner Tower < Marina community")

	decision := w.answer(schemas.FactBoundaryChange, schemas.AnswerAccept, "")
	w.run()
	w.expect("accepted", []string{w.ancestry("way/2"), w.versions()}, "[Corner Tower relation/1 1 superseded, relation/1 2 in_force]")
	w.undo(decision)
	w.run()
	w.expect("undone", []any{w.entity("relation/1").GeometryHash, w.entity("way/2").ParentID}, []any{before.GeometryHash, before.ID})
}

func TestARollbackFreesNoVersionNumber(t *testing.T) {
	w := newTown(t, t.TempDir(), "ae")
	for _, halfSide := range []float64{500, 512} {
		w.boundary(1, 0, 0, halfSide, "admin_level=10|name=Marina")
		w.run()
	}
	_, err := w.Rollback("")
	w.check(err)
	w.boundary(1, 0, 0, 520, "admin_level=10|name=Marina")
	w.run()
	w.expect("versions", w.versions(), "relation/1 1 superseded, relation/1 2 superseded, relation/1 3 in_force")
}

func TestARedrawnBoundaryKeepsItsLineOfVersions(t *testing.T) {
	w := newTown(t, t.TempDir(), "ae")
	w.square(1, 0, 0, 500, "place=neighbourhood|name=Marina")
	w.square(2, 480, 0, 10, "building=yes")
	w.run()
	w.boundary(1, 0, 0, 450, "admin_level=10|name=Marina")
	w.run()
	w.expect("versions", w.versions(), "relation/1 2 held, way/1 1 in_force")
}

// Pitfalls 7 and 8: the closed ring of a hole or an island is not the country.
func TestARingOfAnIncompleteCountryContainsNothing(t *testing.T) {
	for _, role := range []string{"inner", "outer"} {
		w := newTown(t, t.TempDir(), "ca")
		w.square(1, 0, 0, 500, "")
		const relation = `<relation id="1"><member type="way" ref="1" role=%q/><member type="way" ref="9" role="outer"/>%s</relation>`
		w.objects["relation/1"] = fmt.Sprintf(relation, role,
			tagXML("type=boundary|boundary=administrative|admin_level=2|name=Canada|ISO3166-1=CA"))
		w.node(1, 9000, 0, "place=city|name=Montreal")
		w.node(2, 0, 0, "amenity=cafe|name=Island Cafe")
		w.run()
		w.expect("the country", []any{w.entity("relation/1").Extent, w.versions()}, "[incomplete ]")
		w.expect("contains", w.edgesOf(schemas.EdgeContains), "Canada>Island Cafe, Canada>Montreal")
		for _, edge := range rowsOf(w, schemas.Edges, pipeline.Where("kind", schemas.EdgeContains)) {
			w.expect("the basis", edge.Basis, schemas.BasisFallback)
		}
	}
}

// Pitfall 14.
func TestABuildingIsNotInTheSuburbOfItsStreet(t *testing.T) {
	w := newTown(t, t.TempDir(), "ae")
	w.boundary(1, 0, 0, 500, "admin_level=10|name=Alpha")
	w.boundary(2, 1000, 0, 500, "admin_level=10|name=Bravo")
	w.node(1, 450, 0, "")
	w.node(2, 1400, 0, "")
	w.objects["way/3"] = `<way id="3"><nd ref="1"/><nd ref="2"/>` + tagXML("highway=residential|name=Long Street") + "</way>"
	w.square(4, 470, 20, 8, "building=yes|name=Mill House|addr:street=Long Street")
	// Most of this one is in Alpha, and its door is in Bravo.
	w.square(5, 495, 200, 20, "building=yes|name=Gate Tower")
	w.node(5001, 515, 180, "entrance=main")
	w.run()
	w.expect("contains", w.edgesOf(schemas.EdgeContains), "Alpha>Mill House, Bravo>Gate Tower")
	w.expect("adjacent", w.edgesOf(schemas.EdgeAdjacentTo), "Alpha>Bravo, Bravo>Alpha")
}

// Pitfall 15.
func TestAStationGetsNoSuburbOfTheNextTown(t *testing.T) {
	w := newTown(t, t.TempDir(), "gb")
	w.node(1, 0, 0, "place=town|name=Milngavie")
	w.node(2, 2000, 0, "place=town|name=Bearsden")
	w.node(3, 1300, 0, "place=suburb|name=Mosshead")
	w.node(4, 300, 0, "amenity=cafe|name=Station Buffet")
	w.run()
	w.expect("contains", w.edgesOf(schemas.EdgeContains), "")
	w.expect("near", w.edgesOf(schemas.EdgeNear), "Mosshead>Bearsden, Station Buffet>Milngavie")
}

func TestInDubaiTwoLineagesMeetInSeamsAndNeverBlend(t *testing.T) {
	w := newTown(t, t.TempDir(), "ae")
	w.osmFile = testenv.SharedFile(t, "osm/dubai-places-2025-02-06.osm.pbf")
	w.tables = []ingest.Source{{Path: testenv.SharedFile(t, "osm/wof-dubai-area-neighbourhoods.geojson"), Name: "wof", Licence: "CC0-1.0"}}
	w.run()
	drawn := map[schemas.SourceID][]byte{}
	for _, place := range rowsOf(w, schemas.Places) {
		drawn[place.SourceID] = place.Geometry
	}
	for _, record := range rowsOf(w, schemas.Records) {
		drawn[record.SourceID] = record.Geometry
	}
	for _, entity := range rowsOf(w, schemas.Entities) {
		if entity.Extent == schemas.ExtentOutline && !bytes.Equal(entity.Geometry, drawn[entity.SourceID]) {
			t.Errorf("the outline of %s is not that of %s", entity.Name, entity.SourceID)
		}
	}
	boundaries := map[schemas.BoundaryID]schemas.Boundary{}
	for _, row := range rowsOf(w, schemas.Boundaries) {
		if boundaries[row.ID] = row; !bytes.Equal(row.Geometry, drawn[row.SourceID]) {
			t.Errorf("the boundary %s is not the polygon of %s", row.ID, row.SourceID)
		}
	}
	across := map[schemas.SeamKind]int{}
	for _, seam := range rowsOf(w, schemas.Seams) {
		winner, rival := boundaries[seam.BoundaryID], boundaries[seam.RivalBoundaryID]
		if seam.Geometry == nil || winner.Canonical == rival.Canonical && winner.Confidence < rival.Confidence {
			t.Errorf("the seam of %s and %s is not drawn, or goes to the less trusted", seam.SourceID, seam.RivalSourceID)
		}
		if winner.Lineage != rival.Lineage {
			across[seam.Kind]++
			w.expect("the licence", seam.Licence, "CC0-1.0 AND ODbL-1.0")
		}
	}
	if t.Logf("seams across lineages: %v", across); across[schemas.SeamOverlap] == 0 || across[schemas.SeamExtent] == 0 {
		t.Error("a kind of seam is missing")
	}
}
