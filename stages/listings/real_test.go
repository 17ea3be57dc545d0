package listings_test

import (
	"encoding/csv"
	"fmt"
	"math"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/peterstace/simplefeatures/geom"

	"github.com/placegate/placegate/pipeline"
	"github.com/placegate/placegate/schemas"
	"github.com/placegate/placegate/stages/ingest"
	"github.com/placegate/placegate/stages/internal/testenv"
	"github.com/placegate/placegate/stages/listings"
)

// shape is an OSM object as another geometry library reads it. The generator knows nothing of the graph.
type shape struct {
	name     string
	geometry geom.Geometry
}

// generator makes listings of real buildings, whose true community is the one that holds their centroid.
type generator struct {
	*rand.Rand
	communities, buildings []shape
	namesakes              map[string]int
	kinds                  []string
	rows                   [][]string
}

func newGenerator(places []schemas.Place, adminLevel int32) *generator {
	g := &generator{Rand: rand.New(rand.NewPCG(7, 7)), namesakes: map[string]int{}}
	for _, place := range places {
		geometry, err := geom.UnmarshalWKB(place.Geometry, geom.NoValidate{})
		switch {
		case err != nil || place.AreaM2 == 0:
		case place.Kind == schemas.KindBoundary && place.AdminLevel == adminLevel:
			g.communities = append(g.communities, shape{place.Name, geometry})
		case place.Tags.Get("building") != "":
			g.buildings = append(g.buildings, shape{place.Name, geometry})
			g.namesakes[strings.ToLower(place.Name)]++
		}
	}
	return g
}

// misspell makes one slip, anywhere, in half of the names.
func (g *generator) misspell(name string) string {
	letters := []rune(name)
	if len(letters) < 5 || g.IntN(2) == 0 {
		return name
	}
	at, other := g.IntN(len(letters)-1), rune('a'+g.IntN(26))
	switch g.IntN(4) {
	case 0:
		letters = slices.Delete(letters, at, at+1)
	case 1:
		letters = slices.Insert(letters, at, other)
	case 2:
		letters[at] = other
	default:
		letters[at], letters[at+1] = letters[at+1], letters[at]
	}
	return string(letters)
}

func (g *generator) add(kind string, building, community shape, pin geom.XY) {
	const metresInDegree = 111_195
	metres, bearing := 30*g.Float64(), 2*math.Pi*g.Float64()
	lat := pin.Y + metres*math.Sin(bearing)/metresInDegree
	lon := pin.X + metres*math.Cos(bearing)/metresInDegree/math.Cos(lat*math.Pi/180)
	bedrooms := []string{"Studio", "1 BR", "2", "3 B/R"}[g.IntN(4)]
	g.kinds = append(g.kinds, kind)
	row := []string{g.misspell(community.name), g.misspell(building.name), fmt.Sprint(lat), fmt.Sprint(lon), "Flat", bedrooms}
	g.rows = append(g.rows, row)
}

// dragged returns a point of a community: half the time anywhere, and otherwise the nearest of many to where the pin belongs.
func (g *generator) dragged(from geom.XY, community shape) geom.XY {
	low, high, _ := community.geometry.Envelope().MinMaxXYs()
	var best geom.XY
	for wanted := 1 + 20*g.IntN(2); wanted > 0; {
		point := geom.XY{X: low.X + g.Float64()*(high.X-low.X), Y: low.Y + g.Float64()*(high.Y-low.Y)}
		if geom.Intersects(community.geometry, point.AsPoint().AsGeometry()) {
			if wanted--; point.Sub(from).Length() < best.Sub(from).Length() {
				best = point
			}
		}
	}
	return best
}

func (g *generator) generate(rounds int) {
	for _, building := range g.buildings {
		centre := building.geometry.Centroid()
		home := slices.IndexFunc(g.communities, func(c shape) bool { return geom.Intersects(c.geometry, centre.AsGeometry()) })
		if home < 0 {
			continue
		}
		at, _ := centre.XY()
		for range rounds {
			if g.namesakes[strings.ToLower(building.name)] == 1 {
				g.add("honest", building, g.communities[home], at)
			}
			other := g.communities[(home+1+g.IntN(len(g.communities)-1))%len(g.communities)]
			g.add("misplaced", building, other, at)
			g.add("dragged", building, other, g.dragged(at, other))
		}
	}
}

func TestListingsOfRealBuildings(t *testing.T) {
	for _, test := range []struct {
		country, file string
		adminLevel    int32
		rounds        int
	}{
		{"mc", "osm/monaco-2026-07-10.osm.pbf", 10, 3},
		{"li", "osm/liechtenstein-2021-10-28.osm.pbf", 8, 5},
		{"ad", "andorra-latest.osm.bz2", 7, 5},
	} {
		t.Run(test.country, func(t *testing.T) {
			m := newMarket(t, test.country)
			if m.osmFile = testenv.SharedFile(t, test.file); !strings.HasPrefix(test.file, "osm/") {
				m.osmFile = testenv.ModuleFile(t, test.file)
			}
			m.run()
			g := newGenerator(rowsOf(m, schemas.Places, pipeline.Present("name")), test.adminLevel)
			g.generate(test.rounds)
			var text strings.Builder
			text.WriteString("location,building,lat,lon,unit_type,bedrooms\n")
			if err := csv.NewWriter(&text).WriteAll(g.rows); err != nil {
				t.Fatal(err)
			}
			counts := map[string]map[schemas.Region]float64{"honest": {}, "misplaced": {}, "dragged": {}}
			for i, row := range must(pipeline.Collect(m.checker().CheckAll(t.Context(), listings.Source{Path: m.write("l.csv", text.String())}))) {
				counts[g.kinds[i]][row.Region]++
				if (g.kinds[i] == "honest") != (row.Region == schemas.RegionAccept) {
					t.Logf("%s %q: %s: %s", g.kinds[i], g.rows[i][:2], outcome(row), row.Message)
				}
			}
			for kind, count := range counts {
				all := count[schemas.RegionAccept] + count[schemas.RegionReview] + count[schemas.RegionReject]
				accepted, rejected := count[schemas.RegionAccept]/all, count[schemas.RegionReject]/all
				t.Logf("of %.0f %s listings, %.2f%% are accepted and %.2f%% rejected", all, kind, 100*accepted, 100*rejected)
				if all < 100 || kind == "honest" && (accepted < 0.95 || rejected >= 0.005) || kind != "honest" && accepted > 0.01 {
					t.Errorf("the %s listings miss their target", kind)
				}
			}
		})
	}
}

func TestTheLandDepartmentsRowsLoadWithNoSetUp(t *testing.T) {
	m := newMarket(t, "ae")
	for _, file := range []string{
		"listings/dld-transactions.csv", "names/dubai-registry/gazetteer.csv", "names/dubai-registry/communities.geojson",
	} {
		m.tables = append(m.tables, ingest.Source{Path: testenv.SharedFile(t, file)})
	}
	m.list("1,Marsa Dubai,Princess Tower,Flat,3 B/R,,,", "2,Dubai Marina,برج الأميرة,Flat,1,,,", "3,Mirdif,Princess Tower,Flat,2,,,",
		"4,Marsa Dubai,Princess Tower,Villa,2,,,", "5,Mirdif,,Flat,2,,,")
	m.run()
	m.expectFeed("accept anchored", "accept anchored", "reject wrong_location", "review unit_type_mismatch", "review no_anchor")
	checked := rowsOf(m, schemas.Listings)
	if !slices.Contains(checked[4].Reasons, "unit_type_mismatch") {
		t.Errorf("a flat among Mirdif's villas has the reasons %v", checked[4].Reasons)
	}
	marina := checked[0].ClaimedID
	flats := int64(0)
	for _, row := range rowsOf(m, schemas.UnitMixes, pipeline.Where("entity_id", marina), pipeline.Where("basis", schemas.UnitsRegistered)) {
		if row.UnitType == "apartment" {
			flats += row.Count
		}
	}
	buildings := rowsOf(m, schemas.Entities, pipeline.Where("parent_id", marina))
	history := rowsOf(m, schemas.Transactions, pipeline.Where("community_id", marina))
	if all := rowsOf(m, schemas.Transactions); len(all) != 1000 || len(history) != 170 || len(buildings) != 11 || flats < 150 {
		t.Errorf("of %d transactions, Marsa Dubai has %d, in %d buildings, and %d of flats", len(all), len(history), len(buildings), flats)
	}
}
