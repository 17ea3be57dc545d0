package territory_test

import (
	"fmt"
	"math"
	"reflect"
	"slices"
	"testing"

	"github.com/google/go-cmp/cmp"
	features "github.com/peterstace/simplefeatures/geom"
	"pgregory.net/rapid"

	"github.com/placegate/placegate/schemas"
	"github.com/placegate/placegate/stages/internal/territory"
)

// jumble draws places on a coarse grid, so that many outlines coincide, nest against their ranks, or halve each other.
func jumble(t *rapid.T, night int) []territory.Place {
	types := []schemas.EntityType{schemas.TypeArea, schemas.TypeCommunity, schemas.TypeDevelopment, schemas.TypeBuilding, schemas.TypePOI}
	places := make([]territory.Place, rapid.IntRange(1, 14).Draw(t, fmt.Sprint("places of night ", night)))
	for i := range places {
		id, rank := fmt.Sprint("p", i), rapid.IntRange(0, suburb).Draw(t, "rank")
		step := func(least int) float64 { return 100 * float64(rapid.IntRange(least, 3).Draw(t, "step")) }
		box := func() ring {
			west, south := step(0), step(0)
			return rect(west, south, west+step(1), south+step(1))
		}
		switch rapid.IntRange(0, 7).Draw(t, "form") {
		case 0:
			places[i] = centre(id, rank, step(0), step(0), step(1))
		case 1:
			places[i] = incomplete(id, rank, "")
		case 2:
			places[i] = surveyed(step(1)/400, area(id, rank, box()))
		case 3:
			places[i] = area(id, rank, box())
			places[i].Shapes = append(places[i].Shapes, surveyed(step(1)/300, area(id, rank, box())).Shapes...)
			places[i].Shapes[1].Restricted = rapid.Bool().Draw(t, "restricted")
		default:
			places[i] = area(id, rank, box())
		}
		place := &places[i]
		place.Type = rapid.SampledFrom(types).Draw(t, "type")
		if place.Building = place.Type == schemas.TypeBuilding; place.Type != schemas.TypeArea && place.Type != schemas.TypeCommunity {
			place.Rank, place.ReachM = 0, 0
		}
	}
	return places
}

func TestContainmentHasNoCycleAndOneCanonicalParent(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		m := newMarket(t, jumble(t, 1)...).night(jumble(t, 2)...)
		var climb func(id schemas.EntityID, steps int)
		climb = func(id schemas.EntityID, steps int) {
			if steps > len(m.places) {
				t.Fatalf("%s is in a cycle", id)
			}
			for i, edge := range m.placement(string(id)).Containers {
				if edge.Canonical && i > 0 {
					t.Fatalf("the canonical container of %s is not its first", id)
				}
				climb(edge.FromID, steps+1)
			}
		}
		for _, place := range m.places {
			climb(place.ID, 0)
		}
	})
}

func TestOrderAndWorkersChangeNothing(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		m := newMarket(t, jumble(t, 1)...)
		shuffled := *m
		shuffled.settings.Workers = 3
		shuffled.Result = &territory.Result{Boundaries: rapid.Permutation(m.Boundaries).Draw(t, "previous")}
		m.night(jumble(t, 2)...)
		places := rapid.Permutation(m.places).Draw(t, "order")
		for i := range places {
			places[i].Shapes = rapid.Permutation(places[i].Shapes).Draw(t, "shapes")
		}
		shuffled.night(places...)
		got := *shuffled.Result
		got.Placements = nil
		for _, place := range m.places {
			got.Placements = append(got.Placements, shuffled.placement(string(place.ID)))
		}
		if !reflect.DeepEqual(*m.Result, got) {
			t.Fatal(cmp.Diff(*m.Result, got))
		}
	})
}

// tiling is a town of nine suburbs, whose four inner corners can move.
type tiling [4][4][2]float64

func (g *tiling) places() []territory.Place {
	var places []territory.Place
	for x := range 3 {
		for y := range 3 {
			var outline ring
			for _, corner := range [][2]int{{x, y}, {x + 1, y}, {x + 1, y + 1}, {x, y + 1}} {
				shift := g[corner[0]][corner[1]]
				outline = append(outline, 500*float64(corner[0])+shift[0], 500*float64(corner[1])+shift[1])
			}
			east, north := 500*float64(x)+470, 500*float64(y)+400
			places = append(places, area(fmt.Sprint("s", x, y), suburb, outline))
			places = append(places, building(fmt.Sprint("b", x, y), rect(east, north, east+9, north+9)))
		}
	}
	return places
}

// Whatever is edited and whatever people answer, a source that always tiles its town leaves a map in force that does.
func TestTheMapInForceHasNoGapOrOverlapThatNoSourceHas(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		var grid tiling
		m := newMarket(t, grid.places()...)
		_, whole := inForce(t, m)
		for range rapid.IntRange(1, 8).Draw(t, "nights") {
			published := m.Boundaries
			for range rapid.IntRange(1, 2).Draw(t, "events") {
				switch event := rapid.IntRange(0, 4).Draw(t, "event"); {
				case event == 0 && len(m.ledger) > 0:
					m.undo()
				case event <= 2 && len(m.Verdicts) > 0:
					subject := rapid.SampledFrom(m.Verdicts).Draw(t, "verdict").Subject
					answer := rapid.SampledFrom([]schemas.Answer{schemas.AnswerAccept, schemas.AnswerReject}).Draw(t, "answer")
					m.decide(string(subject[len("osm/"):]), answer)
				default:
					inner, shift := rapid.IntRange(1, 2), rapid.SampledFrom([]float64{-60, -10, 0, 40})
					grid[inner.Draw(t, "x")][inner.Draw(t, "y")] = [2]float64{shift.Draw(t, "east"), shift.Draw(t, "north")}
				}
			}
			m.night(grid.places()...)
			if sum, union := inForce(t, m); math.Abs(sum/whole-1) > 1e-9 || math.Abs(union/whole-1) > 1e-9 {
				t.Fatalf("the outlines in force add up to %v of the town, and cover %v", sum/whole, union/whole)
			}
			for _, old := range published {
				same := func(row schemas.Boundary) bool { return row.ID == old.ID && row.GeometryHash == old.GeometryHash }
				if !slices.ContainsFunc(m.Boundaries, same) {
					t.Fatalf("%s no longer names its polygon", old.ID)
				}
			}
		}
	})
}

// inForce measures the outlines in force with another library: one by one, and as their union.
func inForce(t tester, m *market) (sum, union float64) {
	var all []features.Geometry
	for _, row := range m.Boundaries {
		if row.Status == schemas.BoundaryInForce {
			outline, err := features.UnmarshalWKB(row.Geometry)
			if err != nil {
				t.Fatalf("%s: %v", row.ID, err)
			}
			all, sum = append(all, outline), sum+outline.Area()
		}
	}
	joined, err := features.UnionMany(all)
	if err != nil {
		t.Fatalf("joining the outlines: %v", err)
	}
	return sum, joined.Area()
}
