package gazetteer_test

import (
	"fmt"
	"testing"

	"github.com/placegate/placegate/schemas"
	"github.com/placegate/placegate/stages/internal/gazetteer"
)

func expectText(t *testing.T, what string, got any, want string) {
	t.Helper()
	if fmt.Sprint(got) != want {
		t.Errorf("%s: %v, want %s", what, got, want)
	}
}

func TestALookupFollowsRedirects(t *testing.T) {
	g := emirates()
	g.entities = append(g.entities,
		gazetteer.EntityRow{ID: "old-1", Status: schemas.StatusMerged, SupersededBy: "old-2"},
		gazetteer.EntityRow{ID: "old-2", Status: schemas.StatusDemoted, SupersededBy: "gate"},
		gazetteer.EntityRow{ID: "gone", Status: schemas.StatusRetired},
	)
	g.sources = append(g.sources,
		gazetteer.SourceRow{EntityID: "old-2", SourceID: "t/old", Slug: "old"},
		gazetteer.SourceRow{EntityID: "palm", SourceID: "u/1", Slug: "jbr-page"},
	)
	g.entity("gate").Lon, g.entity("gate").Lat = new(-179.1234567), new(25.5)
	index := g.index(t)
	leads := answers{"gate": "gate", "old-1": "gate", "t/old": "gate", "old": "gate", "gone": "", "jbr-page": "", "": ""}
	for reference, want := range leads {
		if entity, found := index.Lookup(reference); entity.ID != want || found != (want != "") {
			t.Errorf("%q leads to %+v, want %q", reference, entity, want)
		}
	}
	expectAll(t, index, answers{"old-1": "gate"})
	gate, _ := index.Lookup("gate")
	expectText(t, "the entity", []any{gate.Type, gate.Name, gate.Located, gate.Lon, gate.Lat}, "[building Marina Gate true -179.1234567 25.5]")
	expectText(t, "the sources", index.SourceIDs("palm"), "[t/palm u/1]")
}

func TestRelatives(t *testing.T) {
	g := emirates()
	g.relate("jbr", schemas.EdgeContains, "gate")
	g.relate("gate", schemas.EdgeNear, "palm")
	g.relate("marina", schemas.EdgeAdjacentTo, "jbr")
	index := g.index(t)
	expectText(t, "the chain", index.Chain("gate"), "[marina dubai]")
	expectText(t, "the ancestors", index.Ancestors("gate"), "[marina jbr dubai]")
	expectText(t, "contains", []bool{index.Contains("jbr", "gate"), index.Contains("palm", "gate"), index.Contains("x", "gate")},
		"[true false false]")
	expectText(t, "the neighbours", index.Neighbours("marina"), "[jbr]")
	expectText(t, "all descendants", fmt.Sprint(index.Descendants("marina", 2)), "[vista gate] false")
	expectText(t, "some descendants", fmt.Sprint(index.Descendants("marina", 1)), "[vista] true")
	expectText(t, "what a developer built", fmt.Sprint(index.Descendants("meydan-co", 9)), "[district1] false")
}

func TestThePublicViewHasNothingRestricted(t *testing.T) {
	g := emirates()
	g.entity("marina").Restricted = true
	g.names = append(g.names, gazetteer.NameRow{EntityID: "palm", Name: "Project Zanzibar Lagoon", Kind: schemas.NameAlias, Restricted: true})
	g.sources = append(g.sources, gazetteer.SourceRow{EntityID: "palm", SourceID: "secret/1", Slug: "secret-slug", Restricted: true})
	g.relate("palm", schemas.EdgeAdjacentTo, "jbr").Restricted = true
	index := g.index(t)
	for _, text := range []string{"Project Zanzibar Lagoon", "zanzib", "PZL", "zanzibr lagoon, dubai", "secret/1", "secret-slug"} {
		expectAll(t, index, answers{text: "palm"})
		expectAll(t, index.Public(), answers{text: ""})
	}
	public := index.Public()
	expectAll(t, public, answers{"Marina": "marina2", "Marina Gate": "gate"})
	if entity, found := public.Lookup("t/marina"); found {
		t.Errorf("%+v is restricted", entity)
	}
	expectText(t, "the chain", public.Chain("gate"), "[dubai]")
	expectText(t, "the sources", public.SourceIDs("palm"), "[t/palm]")
	expectText(t, "the neighbours", public.Neighbours("palm"), "[]")
	expectText(t, "the descendants", fmt.Sprint(public.Descendants("dubai", 2)), "[jbr palm] true")
}
