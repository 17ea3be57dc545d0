package listings_test

import (
	"fmt"
	"html"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/placegate/placegate/pipeline"
	"github.com/placegate/placegate/schemas"
	"github.com/placegate/placegate/stages/extract"
	"github.com/placegate/placegate/stages/facts"
	"github.com/placegate/placegate/stages/graph"
	"github.com/placegate/placegate/stages/ingest"
	"github.com/placegate/placegate/stages/link"
	"github.com/placegate/placegate/stages/listings"
	"github.com/placegate/placegate/stages/resolve"
)

// market is a workspace with a small map. Positions are in metres east and north of one point, and tags are "key=value|key=value".
type market struct {
	*testing.T
	pipeline.Workspace
	country, osmFile, feed string
	nodes, ways, relations map[int]string
	tables                 []ingest.Source
	day                    time.Time
	live                   *schemas.Manifest
}

func newMarket(t *testing.T, country string) *market {
	return &market{
		T: t, Workspace: pipeline.Workspace{Dir: t.TempDir()}, country: country, day: time.Date(2030, 1, 1, 0, 0, 0, 0, time.UTC),
		nodes: map[int]string{}, ways: map[int]string{}, relations: map[int]string{},
	}
}

func must[Value any](value Value, err error) Value {
	if err != nil {
		panic(err)
	}
	return value
}

func degrees(east, north float64) (lat, lon float64) {
	return 25 + north/111_195, 55 + east/100_777
}

func tagXML(tags string) (xml string) {
	for tag := range strings.SplitSeq(tags, "|") {
		if key, value, found := strings.Cut(tag, "="); found {
			xml += fmt.Sprintf(`<tag k="%s" v="%s"/>`, key, html.EscapeString(value))
		}
	}
	return xml
}

func (m *market) node(id int, east, north float64, tags string) {
	lat, lon := degrees(east, north)
	m.nodes[id] = fmt.Sprintf(`<node id="%d" lat="%.7f" lon="%.7f">%s</node>`, id, lat, lon, tagXML(tags))
}

// box draws a closed way from its south-west corner to its north-east one.
func (m *market) box(id int, west, south, east, north float64, tags string) {
	var refs string
	for i, corner := range [][2]float64{{west, south}, {east, south}, {east, north}, {west, north}, {west, south}} {
		m.node(1000*id+i%4, corner[0], corner[1], "")
		refs += fmt.Sprintf(`<nd ref="%d"/>`, 1000*id+i%4)
	}
	m.ways[id] = fmt.Sprintf(`<way id="%d">%s%s</way>`, id, refs, tagXML(tags))
}

func (m *market) building(id int, east, north float64, tags string) {
	m.box(id, east-10, north-10, east+10, north+10, tags)
}

// boundary draws a rectangular relation. Any members take the place of its own outer way.
func (m *market) boundary(id int, west, south, east, north float64, tags string, members ...string) {
	m.box(id, west, south, east, north, "")
	if members == nil {
		members = []string{fmt.Sprintf(`<member type="way" ref="%d" role="outer"/>`, id)}
	}
	m.relations[id] = fmt.Sprintf(`<relation id="%d">%s%s</relation>`,
		id, strings.Join(members, ""), tagXML("type=boundary|boundary=administrative|"+tags))
}

func (m *market) write(name string, lines ...string) string {
	path := filepath.Join(m.Dir, name)
	if err := os.WriteFile(path, []byte(strings.Join(lines, "\n")+"\n"), 0o600); err != nil {
		m.Fatal(err)
	}
	return path
}

func (m *market) table(name string, lines ...string) {
	m.tables = append(m.tables, ingest.Source{Path: m.write(name, lines...)})
}

// list replaces the nightly feed.
func (m *market) list(lines ...string) {
	m.feed = m.write("feed.csv", append([]string{"id,location,building,unit_type,bedrooms,lister,lat,lon"}, lines...)...)
}

// pin returns the last two cells of a row of the feed.
func pin(east, north float64) string {
	lat, lon := degrees(east, north)
	return fmt.Sprintf("%.7f,%.7f", lat, lon)
}

// run makes the release of the next day.
func (m *market) run() {
	m.Helper()
	file := m.osmFile
	if file == "" {
		lines := []string{`<osm version="0.6">`}
		for _, objects := range []map[int]string{m.nodes, m.ways, m.relations} {
			for _, id := range slices.Sorted(maps.Keys(objects)) {
				lines = append(lines, objects[id])
			}
		}
		file = m.write("map.osm", append(lines, "</osm>")...)
	}
	m.day = m.day.AddDate(0, 0, 1)
	result, err := m.Workspace.Run(m.Context(), []pipeline.Stage{
		extract.New(extract.Options{Files: []string{file}}), ingest.New(ingest.Options{Sources: m.tables}), link.New(link.DefaultOptions()),
		facts.New(facts.Options{}), graph.New(graph.Options{Country: m.country}), resolve.New(resolve.Options{}),
		listings.New(listings.Options{Feed: m.feed}),
	}, pipeline.RunOptions{Options: pipeline.Options{AsOf: m.day}})
	if err != nil {
		m.Fatal(err)
	}
	m.live = result.Manifest
}

func rowsOf[Row any](m *market, table schemas.Table[Row], filters ...pipeline.Filter) []Row {
	return must(pipeline.Collect(pipeline.ReadTable(m.ReleaseDir(m.live), table, filters...)))
}

func (m *market) checker() *listings.Checker {
	return must(listings.Open(m.Context(), m.Workspace, listings.OpenOptions{}))
}

func (m *market) nameOf(id schemas.EntityID) string {
	for _, entity := range rowsOf(m, schemas.Entities, pipeline.Where("id", id)) {
		return entity.Name
	}
	return ""
}

// decide answers the verdicts of some listings of the feed, on the day of the live release.
func (m *market) decide(answer schemas.Answer, ids ...string) (entries []schemas.Entry) {
	for _, id := range ids {
		verdict := rowsOf(m, schemas.Verdicts, pipeline.Where("subject", schemas.ListingSource(id)))[0]
		decision := &schemas.Decision{Judged: verdict.Judged(m.live.Release), Answer: answer}
		entries = append(entries, schemas.Entry{Kind: schemas.EntryDecision, At: m.day, By: "curator", Decision: decision})
	}
	return must(m.Append(entries...))
}

// outcome is a row's region and gravest reason.
func outcome(row schemas.Listing) string {
	return fmt.Sprint(row.Region, " ", row.Reasons[0])
}

// expectFeed compares the outcomes of the live release's listings with those wanted.
func (m *market) expectFeed(want ...string) {
	m.Helper()
	var got []string
	for _, row := range rowsOf(m, schemas.Listings) {
		got = append(got, outcome(row))
	}
	if !slices.Equal(got, want) {
		m.Errorf("the feed is %q, want %q", got, want)
	}
}

// newTown has two quarters side by side, Harbour and Heights, and to their east Meadows, which has only houses.
func newTown(t *testing.T) *market {
	m := newMarket(t, "")
	m.boundary(1, -100, -100, 3100, 1100, "admin_level=8|name=Wrenhaven")
	m.boundary(2, 0, 0, 1000, 1000, "admin_level=10|name=Harbour")
	m.boundary(3, 1000, 0, 2000, 1000, "admin_level=10|name=Heights")
	m.boundary(4, 2000, 0, 3000, 1000, "admin_level=10|name=Meadows")
	m.building(10, 500, 500, "building=yes|name=Pilot Tower|ref:makani=30032 95320")
	m.building(11, 1500, 500, "building=yes|name=Kestrel Court")
	for i := range 8 {
		m.building(20+i, 2100+100*float64(i), 200, "building=house")
	}
	m.building(30, 2500, 500, "building=house|name=Rose Cottage")
	return m
}
