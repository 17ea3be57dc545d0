package gazetteer_test

import (
	"strings"
	"testing"

	"github.com/placegate/placegate/schemas"
	"github.com/placegate/placegate/stages/internal/gazetteer"
)

// graph is a small graph whose ids are words.
type graph struct {
	entities []gazetteer.EntityRow
	names    []gazetteer.NameRow
	edges    []gazetteer.EdgeRow
	sources  []gazetteer.SourceRow
	signals  gazetteer.Signals
}

// graphOf reads lines of "id | type | parent | name | alias ...".
func graphOf(lines string) *graph {
	g := &graph{}
	for line := range strings.Lines(strings.TrimSpace(lines)) {
		cells := strings.Split(line, "|")
		for i := range cells {
			cells[i] = strings.TrimSpace(cells[i])
		}
		id := schemas.EntityID(cells[0])
		g.entities = append(g.entities, gazetteer.EntityRow{
			ID: id, Type: schemas.EntityType(cells[1]), Name: cells[3], Status: schemas.StatusActive,
		})
		g.sources = append(g.sources, gazetteer.SourceRow{EntityID: id, SourceID: schemas.SourceID("t/" + id), Slug: string(id) + "-page"})
		if cells[2] != "" {
			g.relate(schemas.EntityID(cells[2]), schemas.EdgeContains, id).Canonical = true
		}
		g.names = append(g.names, gazetteer.NameRow{EntityID: id, Name: cells[3], Kind: schemas.NameMain})
		for _, alias := range cells[4:] {
			g.names = append(g.names, gazetteer.NameRow{EntityID: id, Name: alias, Kind: schemas.NameAlias})
		}
	}
	return g
}

func (g *graph) relate(from schemas.EntityID, kind schemas.EdgeKind, to schemas.EntityID) *gazetteer.EdgeRow {
	g.edges = append(g.edges, gazetteer.EdgeRow{FromID: from, Kind: kind, ToID: to})
	return &g.edges[len(g.edges)-1]
}

func (g *graph) entity(id schemas.EntityID) *gazetteer.EntityRow {
	for i := range g.entities {
		if g.entities[i].ID == id {
			return &g.entities[i]
		}
	}
	panic("no entity " + id)
}

func (g *graph) index(t testing.TB) *gazetteer.Index {
	t.Helper()
	draft, err := gazetteer.Read(t.Context(), gazetteer.Tables{
		Entities: gazetteer.Rows(g.entities...), Names: gazetteer.Rows(g.names...),
		Edges: gazetteer.Rows(g.edges...), Sources: gazetteer.Rows(g.sources...),
	})
	if err != nil {
		t.Fatal(err)
	}
	return draft.Compile(g.signals).Index()
}

// expectBest checks the first candidate. The id "" stands for no answer.
func expectBest(t *testing.T, index *gazetteer.Index, query gazetteer.Query, want schemas.EntityID) {
	t.Helper()
	var got schemas.EntityID
	found := index.Resolve(query)
	if len(found) > 0 {
		got = found[0].ID
	}
	if got != want {
		t.Errorf("%+v gives %q, want %q: %+v", query, got, want, found[:min(len(found), 3)])
	}
}

func expectAll(t *testing.T, index *gazetteer.Index, answers map[string]schemas.EntityID) {
	t.Helper()
	for text, want := range answers {
		expectBest(t, index, gazetteer.Query{Text: text, Typing: true}, want)
	}
}

func emirates() *graph {
	g := graphOf(`
		dubai      | area        |        | Dubai | دبي
		sharjah    | area        |        | Sharjah
		fujairah   | area        |        | Fujairah
		uaq        | area        |        | Umm Al Quwain
		marina     | community   | dubai  | Marina
		marina2    | community   | sharjah | Marina
		vista      | development | marina | Marina Vista
		gate       | building    | marina | Marina Gate
		jbr        | community   | dubai  | Jumeirah Beach Residence
		palm       | community   | dubai  | Palm Jumeirah | The Fronds
		warsan1    | community   | dubai  | Warsan First
		warsan4    | community   | dubai  | Warsan Fourth
		barsha-s   | community   | dubai  | Al Barsha South
		barsha-n   | community   | dubai  | Al Barsha North
		muteena    | community   | dubai  | Al Muteena
		saadiyat   | area        |        | Saadiyat Island
		moe        | poi         | dubai  | Mall of the Emirates
		meydan     | area        | dubai  | Meydan
		meydan-co  | developer   |        | Meydan Group
		district1  | development | dubai  | District One
		district1b | development | sharjah | District One
		khan       | community   | sharjah | الخان`)
	g.relate("district1", schemas.EdgeDevelopedBy, "meydan-co")
	return g
}
