package territory_test

import (
	"context"
	"errors"
	"fmt"
	"math"
	"testing"

	"github.com/twpayne/go-geom"

	"github.com/placegate/placegate/schemas"
	"github.com/placegate/placegate/stages/internal/spatial"
	"github.com/placegate/placegate/stages/internal/territory"
)

// Case 14 of the pitfalls: a building's own position places it.
func TestABuildingGoesWithMostOfItsFootprint(t *testing.T) {
	// The label point of this L is in its long, thin arm.
	ell := building("ell", ring{900, 100, 1030, 100, 1030, 130, 1000, 130, 1000, 102, 900, 102})
	ell.Shapes[0].Point = at(950, 101)
	m := newMarket(t, west(1000), east(1000), tower(), ell, building("half", rect(990, 0, 1010, 20)), poi("on the line", 1000, 700))
	m.wantIn("tower", "west")
	m.wantIn("ell", "east")
	m.wantIn("half", "east, (west)")
	m.wantIn("on the line", "east, (west)")
	edge := m.placement("tower").Containers[0]
	if edge.Basis != schemas.BasisFootprint || math.Abs(edge.Share-0.6) > 0.001 ||
		edge.FromSource != "osm/west" || edge.ToSource != "osm/tower" {
		t.Errorf("the edge is %+v", edge)
	}
}

func TestAnEntrancePlacesABuildingWhereTheProfileSaysSo(t *testing.T) {
	m := newMarket(t, west(1000), east(1000), tower())
	// Only the first is on the tower's outline.
	m.settings.Entrances = []spatial.Point{at(1008, 510), at(992, 510), at(985, 510)}
	m.night().wantIn("tower", "west")
	m.settings.ByEntrance = true
	m.night().wantIn("tower", "east")
	if edge := m.placement("tower").Containers[0]; edge.Basis != schemas.BasisEntrance {
		t.Errorf("the basis is %s", edge.Basis)
	}
	m.night(west(995), east(995), tower()).wantVersions("east@2, west@2")
	m.settings.Entrances = append(m.settings.Entrances, at(988, 510))
	m.night(west(995), east(995), tower())
	if edge := m.placement("tower").Containers[0]; edge.Basis != schemas.BasisFootprint || edge.FromID != "east" {
		t.Errorf("with a door on each side, the edge is %+v", edge)
	}
}

func TestHierarchy(t *testing.T) {
	square := rect(0, 0, 1000, 1000)
	towns := []territory.Place{area("A", town, rect(0, 0, 1000, 2000)), area("B", town, rect(1000, 0, 2000, 2000))}
	tests := []struct {
		name   string
		places []territory.Place
		want   map[string]string
	}{
		{
			"case 13: a state, a district and a town",
			[]territory.Place{area("Gujarat", state, rect(0, 0, 9000, 9000)), area("Kachchh", town, square), centre("Bhuj", suburb, 500, 500, 300)},
			map[string]string{"Gujarat": "", "Kachchh": "Gujarat", "Bhuj": "Kachchh"},
		},
		{
			"rank decides between identical outlines",
			[]territory.Place{area("a", suburb, square), area("z", country, square), area("m", town, square), poi("cafe", 5, 5)},
			map[string]string{"z": "", "m": "z", "a": "m", "cafe": "a"},
		},
		{
			"and between those that are much the same",
			[]territory.Place{area("town", town, square), area("suburb", suburb, rect(0, 0, 1100, 1000))},
			map[string]string{"town": "", "suburb": "town"},
		},
		{
			"geometry decides where it contradicts rank",
			[]territory.Place{area("town", town, rect(0, 0, 100, 100)), area("suburb", suburb, square)},
			map[string]string{"town": "suburb", "suburb": ""},
		},
		{
			"a community that straddles a border",
			append(towns, area("both", suburb, rect(700, 0, 1100, 500)), poi("in A", 800, 100), poi("in B", 1050, 100)),
			map[string]string{"both": "A", "in A": "both", "in B": "B, (both)"},
		},
		{
			"a city is not in the suburb in which its point lies",
			[]territory.Place{
				area("state", state, rect(0, 0, 9000, 9000)), area("suburb", suburb, square), centre("city", town, 50, 50, 8000),
				as(schemas.TypeDevelopment, area("mall", 0, rect(0, 0, 100, 100))), poi("shop", 50, 50),
			},
			map[string]string{"city": "state", "mall": "suburb", "shop": "mall"},
		},
		{
			"a building contains nothing",
			[]territory.Place{building("mall", square), poi("shop", 50, 50)},
			map[string]string{"shop": ""},
		},
	}
	for _, test := range tests {
		t.Run(test.name, func(t *testing.T) {
			m := newMarket(t, test.places...)
			for id, want := range test.want {
				m.wantIn(id, want)
			}
		})
	}
}

// Cases 7 and 8 of the pitfalls.
func TestAnIncompleteCountryContainsOnlyByFallback(t *testing.T) {
	abroad := poi("abroad", 5000, 0)
	abroad.Country = "US"
	places := []territory.Place{
		incomplete("Canada", country, "CA"), area("Montreal", town, rect(0, 0, 1000, 1000)), poi("cafe", 5, 5), poi("farm", 3000, 0), abroad,
		incomplete("cut off", state, ""),
	}
	m := newMarket(t, places...)
	for id, want := range map[string]string{"Canada": "", "Montreal": "Canada", "cafe": "Montreal", "farm": "Canada", "abroad": ""} {
		m.wantIn(id, want)
	}
	if edge := m.placement("Montreal").Containers[0]; edge.Basis != schemas.BasisFallback || edge.BoundaryID != "" {
		t.Errorf("the edge is %+v", edge)
	}
	if m.placement("Canada").Shape != nil {
		t.Error("an incomplete country has a shape")
	}

	m.night(append(places, incomplete("USA", country, "US"))...).wantIn("Montreal", "")
	m.settings.Country = "CA"
	m.night().wantIn("Montreal", "Canada")
	m.wantIn("abroad", "USA")
	m.wantIn("cut off", "")

	m.settings.Country = "VA"
	m.night(area("Vatican", country, rect(0, 0, 100, 100)), incomplete("Italy", country, "IT"), poi("cafe", 5, 5), poi("farm", 3000, 0))
	m.wantIn("cafe", "Vatican")
	m.wantIn("farm", "")
}

// Case 9 of the pitfalls.
func TestBothSidesOf180(t *testing.T) {
	point := func(id string, lon, lat float64) territory.Place {
		return as(schemas.TypePOI, placeOf(id, 0, geom.NewPointFlat(geom.XY, []float64{lon, lat})))
	}
	fiji := geom.NewMultiPolygonFlat(geom.XY, []float64{
		177, -19, 180, -19, 180, -16, 177, -16, 177, -19, -180, -19, -178, -19, -178, -16, -180, -16, -180, -19,
	}, [][]int{{10}, {20}})
	village := as(schemas.TypeCommunity, point("village", 179.999, -17))
	village.Rank, village.ReachM = suburb, 1000
	m := newMarket(t, placeOf("Fiji", country, fiji), village,
		point("west", 178, -17), point("east", -179.999, -17), point("Atlantic", 0, -17))
	m.wantIn("west", "Fiji")
	m.wantIn("east", "Fiji")
	m.wantIn("Atlantic", "")
	m.wantEdges(schemas.EdgeNear, "east>village")
}

// Case 15 of the pitfalls.
func TestAGuessIsNoContainmentAndStaysInItsTown(t *testing.T) {
	unnamed := building("unnamed", rect(0, 0, 10, 10))
	unnamed.Name = ""
	m := newMarket(t, centre("Milngavie", town, 0, 0, 3000), centre("Bearsden", town, 2000, 0, 3000), centre("suburb", suburb, 1400, 0, 1500),
		poi("station", 300, 0), poi("school", 1500, 0), poi("far", 9000, 0), unnamed)
	m.wantEdges(schemas.EdgeNear, "school>Bearsden, school>suburb, station>Milngavie, suburb>Bearsden")
	m.wantIn("station", "")
	if reach := m.placement("suburb").ReachM; reach != 1500 || m.Edges[0].Basis != schemas.BasisGuess {
		t.Errorf("the reach is %v and the basis %s", reach, m.Edges[0].Basis)
	}

	m.night(area("A", town, rect(-1000, -500, 1000, 500)), area("B", town, rect(1000, -500, 3000, 500)),
		centre("suburb", suburb, 1100, 0, 1500), area("drawn", suburb, rect(1600, -100, 1800, 100)),
		poi("station", 990, 0), poi("school", 1500, 0), poi("has a suburb", 1700, 0))
	m.wantEdges(schemas.EdgeNear, "school>suburb")
}

func (m *market) wantSeams(want string) {
	m.t.Helper()
	var got []string
	for _, seam := range m.Seams {
		got = append(got, fmt.Sprintf("%s %s over %s %.0f ha", seam.Kind, seam.BoundaryID, seam.RivalBoundaryID, seam.AreaM2/1e4))
	}
	m.want("seams", got, want)
}

func TestSearchSeesBothSidesOfASeamAndStatisticsOne(t *testing.T) {
	m := newMarket(t, west(1100), surveyed(0.9, east(600)), tower(), area("town", town, rect(0, 0, 5000, 5000)))
	m.wantSeams("overlap survey-east@1 over west@1 50 ha")
	m.wantIn("tower", "east, (west)")
	m.wantIn("west", "town")
	const both = "CC0-1.0 AND ODbL-1.0"
	if seam, edge := m.Seams[0], m.placement("tower").Containers[0]; seam.Licence != both || edge.Licence != both || seam.Geometry == nil {
		t.Errorf("the seam is %+v and the edge %+v", seam, edge)
	}
	m.night(west(1100), surveyed(0.5, east(600)), tower()).wantIn("tower", "west, (east)")
}

func TestWhatIsASeamAndWhatIsAdjacent(t *testing.T) {
	const adjacent = "east>west, west>east"
	tests := []struct {
		name            string
		other           territory.Place
		seams, adjacent string
	}{
		{"a shared border", east(1000), "", adjacent},
		{"a digitising sliver", east(999), "", adjacent},
		{"a sliver between lineages", surveyed(0.5, east(985)), "", adjacent},
		{"a gap between lineages", surveyed(0.5, east(1015)), "", adjacent},
		{"a gap in one lineage", east(1015), "", ""},
		{"an overlap", east(980), "overlap west@1 over east@1 2 ha", adjacent},
		{"a corner", area("east", suburb, rect(1000, 1000, 2000, 2000)), "", ""},
		{"a corner between lineages", surveyed(0.5, area("east", suburb, rect(1000, 1000, 2000, 2000))), "", ""},
		{"nested", area("east", suburb, rect(800, 0, 1000, 200)), "", ""},
		{"another rank", area("east", town, rect(900, 0, 3000, 1000)), "", ""},
		{"the same outline", area("east", suburb, rect(0, 0, 1000, 1000)), "overlap east@1 over west@1 100 ha", ""},
	}
	for _, test := range tests {
		t.Run(test.name, func(t *testing.T) {
			m := newMarket(t, west(1000), test.other)
			m.wantSeams(test.seams)
			m.wantEdges(schemas.EdgeAdjacentTo, test.adjacent)
		})
	}
}

func TestTwoLineagesOutlineOnePlace(t *testing.T) {
	outlinedTwice := func(confidence, border float64, restricted bool) []territory.Place {
		place, second := west(1000), surveyed(confidence, west(border)).Shapes[0]
		second.Restricted = restricted
		place.Shapes = append(place.Shapes, second)
		return []territory.Place{place, poi("agreed", 500, 500), poi("disputed", 1100, 500), area("town", town, rect(0, 0, 5000, 5000))}
	}
	newMarket(t, outlinedTwice(0.5, 1010, false)...).wantSeams("")

	m := newMarket(t, outlinedTwice(0.5, 1200, false)...)
	m.wantSeams("extent west@1 over survey-west@1 20 ha")
	m.wantIn("agreed", "west")
	m.wantIn("disputed", "town, (west)")

	m = newMarket(t, outlinedTwice(0.9, 1200, true)...)
	m.wantSeams("extent survey-west@1 over west@1 20 ha")
	m.wantIn("disputed", "west")
	agreed, disputed := m.placement("agreed").Containers[0], m.placement("disputed").Containers[0]
	if shown := m.placement("west").Shape; shown.Restricted || agreed.Restricted || !disputed.Restricted || !m.Seams[0].Restricted {
		t.Errorf("restricted: the shape %v, the edges %v and %v, the seam %v",
			shown.Restricted, agreed.Restricted, disputed.Restricted, m.Seams[0].Restricted)
	}
}

func TestOddShapesCostOnlyThemselves(t *testing.T) {
	garbled, flat, twin := building("garbled", rect(1, 1, 9, 9)), building("flat", ring{990, 5, 1010, 5, 995, 5}), east(1000)
	garbled.Shapes[0].WKB = garbled.Shapes[0].WKB[:30]
	twin.ID, twin.Shapes[0].Source = "twin", "osm/twin"
	m := newMarket(t, west(1000), east(1000), twin, garbled, flat, territory.Place{ID: "developer", Type: schemas.TypeDeveloper})
	m.wantIn("garbled", "west")
	m.wantIn("flat", "west")
	m.wantIn("developer", "")
	m.wantProblems("osm/twin repeated_claim")
}

func TestSettleStopsWhenCancelled(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	if _, err := territory.Settle(ctx, territory.Input{Places: []territory.Place{west(1000)}}); !errors.Is(err, context.Canceled) {
		t.Errorf("got %v", err)
	}
}
