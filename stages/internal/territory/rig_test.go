package territory_test

import (
	"context"
	"fmt"
	"math"
	"reflect"
	"slices"
	"strings"

	"github.com/google/go-cmp/cmp"
	"github.com/twpayne/go-geom"

	"github.com/placegate/placegate/schemas"
	"github.com/placegate/placegate/stages/internal/gate"
	"github.com/placegate/placegate/stages/internal/spatial"
	"github.com/placegate/placegate/stages/internal/territory"
)

// tester is what the tests and the properties have in common.
type tester interface {
	Helper()
	Fatalf(format string, args ...any)
	Errorf(format string, args ...any)
}

// The ranks of the test market.
const (
	country = iota + 1
	state
	town
	suburb
)

// at returns the point that is some metres east and north of a spot at 25° north, rounded as OSM rounds.
func at(east, north float64) spatial.Point {
	return spatial.Point{Lon: math.Round((55+east/100950)*1e7) / 1e7, Lat: math.Round((25+north/110770)*1e7) / 1e7}
}

// ring is pairs of metres east and north, left open.
type ring []float64

func rect(west, south, east, north float64) ring {
	return ring{west, south, east, south, east, north, west, north}
}

// polygonOf makes a MultiPolygon of several rings.
func polygonOf(rings ...ring) geom.T {
	var coords []float64
	var ends [][]int
	for _, r := range rings {
		for i := 0; i <= len(r); i += 2 {
			point := at(r[i%len(r)], r[(i+1)%len(r)])
			coords = append(coords, point.Lon, point.Lat)
		}
		ends = append(ends, []int{len(coords)})
	}
	if len(rings) == 1 {
		return geom.NewPolygonFlat(geom.XY, coords, ends[0])
	}
	return geom.NewMultiPolygonFlat(geom.XY, coords, ends)
}

func shapeOf(id string, g geom.T) territory.Shape {
	return territory.Shape{
		Claim: schemas.EntityID(id), Source: schemas.SourceID("osm/" + id), Lineage: "osm", Licence: schemas.OSMLicence, Confidence: 0.8,
		WKB: spatial.AppendWKB(nil, g), Point: spatial.LabelPoint(g), Edit: "way/1 version 2",
	}
}

func placeOf(id string, rank int, g geom.T) territory.Place {
	place := territory.Place{ID: schemas.EntityID(id), Name: id, Type: schemas.TypeArea, Rank: rank, Shapes: []territory.Shape{shapeOf(id, g)}}
	if rank >= suburb {
		place.Type = schemas.TypeCommunity
	}
	return place
}

func area(id string, rank int, rings ...ring) territory.Place {
	return placeOf(id, rank, polygonOf(rings...))
}

func centre(id string, rank int, east, north, reachM float64) territory.Place {
	point := at(east, north)
	place := placeOf(id, rank, geom.NewPointFlat(geom.XY, []float64{point.Lon, point.Lat}))
	place.ReachM = reachM
	return place
}

func poi(id string, east, north float64) territory.Place {
	return as(schemas.TypePOI, centre(id, 0, east, north, 0))
}

func building(id string, outline ring) territory.Place {
	place := as(schemas.TypeBuilding, area(id, 0, outline))
	place.Building = true
	return place
}

func as(entityType schemas.EntityType, place territory.Place) territory.Place {
	place.Type = entityType
	return place
}

func incomplete(id string, rank int, code string) territory.Place {
	place := centre(id, rank, 0, 0, 0)
	place.Country, place.Shapes[0].WKB, place.Shapes[0].Point, place.Shapes[0].Incomplete = code, nil, spatial.Point{}, true
	return place
}

// surveyed moves a place to a second lineage.
func surveyed(confidence float64, place territory.Place) territory.Place {
	shape := &place.Shapes[0]
	shape.Claim, shape.Source = "survey-"+place.ID, schemas.SourceID("survey/"+place.ID)
	shape.Lineage, shape.Licence, shape.Confidence = "survey", "CC0-1.0", confidence
	return place
}

// market carries boundaries and a ledger from night to night.
type market struct {
	t        tester
	settings territory.Input
	gate     schemas.Gate
	ledger   []schemas.Entry
	nights   int
	places   []territory.Place
	*territory.Result
}

func newMarket(t tester, places ...territory.Place) *market {
	t.Helper()
	return (&market{t: t, gate: schemas.DefaultGate(), Result: &territory.Result{}}).night(places...)
}

// night settles some places, or with none, last night's. It checks that another night on the same input would change nothing.
func (m *market) night(places ...territory.Place) *market {
	m.t.Helper()
	if places != nil {
		m.places = places
	}
	m.Result = m.settle()
	if again := m.settle(); !reflect.DeepEqual(m.Result, again) {
		m.t.Fatalf("a second night on the same input differs:\n%s", cmp.Diff(m.Result, again))
	}
	return m
}

func (m *market) settle() *territory.Result {
	m.t.Helper()
	m.nights++
	input := m.settings
	input.Places, input.Previous, input.Gate, input.AsOf = m.places, m.Boundaries, gate.New(m.gate, m.ledger), fmt.Sprint("night ", m.nights)
	result, err := territory.Settle(context.Background(), input)
	if err != nil {
		m.t.Fatalf("Settle: %v", err)
	}
	return result
}

func (m *market) verdict(id string) *schemas.Verdict {
	m.t.Helper()
	i := slices.IndexFunc(m.Verdicts, func(v schemas.Verdict) bool { return v.Subject == schemas.SourceID("osm/"+id) })
	if i < 0 {
		m.t.Fatalf("%s has no verdict", id)
	}
	return &m.Verdicts[i]
}

func (m *market) decide(id string, answer schemas.Answer) *market {
	m.t.Helper()
	m.ledger = append(m.ledger, schemas.Entry{
		ID: schemas.EntryID(fmt.Sprint("entry ", m.nights)), Kind: schemas.EntryDecision,
		Decision: &schemas.Decision{Judged: m.verdict(id).Judged("release"), Answer: answer},
	})
	return m
}

func (m *market) undo() *market {
	m.ledger = m.ledger[:len(m.ledger)-1]
	return m
}

func (m *market) placement(id string) territory.Placement {
	return m.Placements[slices.IndexFunc(m.places, func(p territory.Place) bool { return p.ID == schemas.EntityID(id) })]
}

func (m *market) want(what string, got []string, want string) {
	m.t.Helper()
	if joined := strings.Join(got, ", "); joined != want {
		m.t.Errorf("%s: got %q, want %q", what, joined, want)
	}
}

// wantIn checks a place's containers. Those that are not canonical are in brackets.
func (m *market) wantIn(id, want string) {
	m.t.Helper()
	var got []string
	for _, edge := range m.placement(id).Containers {
		if edge.Canonical {
			got = append(got, string(edge.FromID))
		} else {
			got = append(got, "("+string(edge.FromID)+")")
		}
	}
	m.want("the containers of "+id, got, want)
}

// wantVersions checks every version that is not superseded, with the doubts of those that are not in force.
func (m *market) wantVersions(want string) {
	m.t.Helper()
	var got []string
	for _, row := range m.Boundaries {
		switch row.Status {
		case schemas.BoundarySuperseded:
		case schemas.BoundaryInForce:
			got = append(got, string(row.ID))
		default:
			got = append(got, strings.Join(append([]string{string(row.ID), string(row.Status)}, row.Doubts...), " "))
		}
	}
	m.want("versions", got, want)
}

func (m *market) wantEdges(kind schemas.EdgeKind, want string) {
	m.t.Helper()
	var got []string
	for _, edge := range m.Edges {
		if edge.Kind == kind {
			got = append(got, fmt.Sprintf("%s>%s", edge.FromID, edge.ToID))
		}
	}
	m.want(string(kind), got, want)
}

func (m *market) wantProblems(want string) {
	m.t.Helper()
	var got []string
	for _, problem := range m.Problems {
		got = append(got, fmt.Sprint(problem.SourceID, " ", problem.Reason))
	}
	m.want("problems", got, want)
}
