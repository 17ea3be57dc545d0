package stories_test

import (
	"context"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"

	"github.com/placegate/placegate/pipeline"
	"github.com/placegate/placegate/schemas"
	"github.com/placegate/placegate/stages/extract"
	"github.com/placegate/placegate/stages/facts"
	"github.com/placegate/placegate/stages/graph"
	"github.com/placegate/placegate/stages/ingest"
	"github.com/placegate/placegate/stages/link"
	"github.com/placegate/placegate/stages/resolve"
	"github.com/placegate/placegate/stages/stories"
)

// town has three districts from west to east, of which the last is 15 km off.
func town() string {
	var nodes, ways strings.Builder
	area := func(id int, name string, level int, west, east float64) {
		fmt.Fprintf(&ways, `<way id="%d">`, id)
		for i, corner := range [][2]float64{{west, 50}, {east, 50}, {east, 50.02}, {west, 50.02}} {
			fmt.Fprintf(&nodes, `<node id="%d" lon="%g" lat="%g"/>`, id*100+i, corner[0], corner[1])
			fmt.Fprintf(&ways, `<nd ref="%d"/>`, id*100+i)
		}
		fmt.Fprintf(&ways, `<nd ref="%d"/><tag k="boundary" v="administrative"/><tag k="admin_level" v="%d"/><tag k="name" v=%q/></way>`,
			id*100, level, name)
	}
	for i, spot := range []struct {
		name, amenity string
		lon           float64
	}{
		{"The Red Lion", "pub", 0.01}, {"The Red Lion", "pub", 0.25}, {"Corn Exchange", "theatre", 0.012}, {"Gladstone Hall", "theatre", 0.03},
		{"Pier Pavilion", "theatre", 0.26}, {"The Canadian", "hotel", 0.013}, {"West", "restaurant", 0.014}, {"Victoria", "cafe", 0.015},
		{"Annex", "library", 0.016}, {"Lloyds", "bank", 0.017}, {"Lloyds", "bank", 0.27}, {"Pier Gardens", "theatre", 0.261},
		{"Library", "library", 0.018},
	} {
		fmt.Fprintf(&nodes, `<node id="%d" lon="%g" lat="50.01"><tag k="amenity" v=%q/><tag k="name" v=%q/></node>`,
			i+1, spot.lon, spot.amenity, spot.name)
	}
	area(1, "Thornmouth", 8, 0, 0.3)
	area(2, "Northcliffe", 10, 0, 0.02)
	area(3, "Abbeyfield", 10, 0.02, 0.04)
	area(4, "Sandholme", 10, 0.24, 0.3)
	return `<osm version="0.6">` + nodes.String() + ways.String() + "</osm>"
}

// market runs the real stages from the map to the stories, on documents that a test lists.
type market struct {
	testing.TB
	pipeline.Workspace
	options   stories.Options
	documents []schemas.Document
	// day starts as Thursday 12 March 2026.
	day    time.Time
	stages []pipeline.Stage
	result *pipeline.Result
}

func newMarket(t *testing.T) *market {
	t.Parallel()
	return openMarket(t)
}

func openMarket(t testing.TB) *market {
	m := &market{TB: t, Workspace: pipeline.Workspace{Dir: t.TempDir()}, options: stories.DefaultOptions()}
	m.options.Beat, m.day = []string{"Northcliffe"}, time.Date(2026, time.March, 12, 0, 0, 0, 0, time.UTC)
	m.must(os.WriteFile(filepath.Join(m.Dir, "map.osm"), []byte(town()), 0o600))
	return m
}

func (m *market) must(err error) {
	m.Helper()
	if err != nil {
		m.Fatal(err)
	}
}

func (m *market) same(got, want any) {
	m.Helper()
	if diff := cmp.Diff(want, got); diff != "" {
		m.Errorf("-want +got:\n%s", diff)
	}
}

// article adds one of yesterday at noon. The pointer holds until the next is added.
func (m *market) article(outlet, title, text string) *schemas.Document {
	id := fmt.Sprint("doc_", len(m.documents))
	m.documents = append(m.documents, schemas.Document{
		ID: schemas.DocumentID(id), Source: outlet, Kind: schemas.DocumentPage, Family: outlet, URL: "https://" + outlet + "/" + id,
		Title: title, Text: text, Tier: schemas.TierUnknown,
		PublishedAt: m.day.Add(-12 * time.Hour).Format(time.RFC3339), FirstSeen: m.day.Format(time.DateOnly),
	})
	return &m.documents[len(m.documents)-1]
}

func (m *market) mail(from, subject, text string) *schemas.Document {
	_, domain, _ := strings.Cut(from, "@")
	document := m.article(domain, subject, text)
	document.Kind, document.URL, document.Author, document.Authenticated, document.Restricted = schemas.DocumentMail, "", from, true, true
	return document
}

// calendar adds an attachment with one VEVENT for each text.
func (m *market) calendar(events ...string) {
	text := "BEGIN:VCALENDAR\nBEGIN:VEVENT\n" + strings.Join(events, "\nEND:VEVENT\nBEGIN:VEVENT\n") + "\nEND:VEVENT\nEND:VCALENDAR\n"
	document := m.mail("hall@corn.example", "events.ics", text)
	document.Kind, document.MediaType = schemas.DocumentAttachment, "text/calendar"
}

// run makes a release, and then moves on a day.
func (m *market) run() *market {
	m.Helper()
	documents := slices.Clone(m.documents)
	m.stages = []pipeline.Stage{
		extract.New(extract.Options{Files: []string{filepath.Join(m.Dir, "map.osm")}}), ingest.New(ingest.Options{}),
		link.New(link.DefaultOptions()), facts.New(facts.Options{}), graph.New(graph.Options{}), resolve.New(resolve.Options{}),
		{
			Name: "collect", Options: documents, Writes: []schemas.TableInfo{schemas.Documents.TableInfo},
			Run: func(_ context.Context, env *pipeline.Env) error {
				return pipeline.Write(env, schemas.Documents, documents)
			},
		},
		stories.New(m.options),
	}
	var err error
	m.result, err = m.Run(m.Context(), m.stages, pipeline.RunOptions{Options: pipeline.Options{AsOf: m.day}})
	m.must(err)
	m.day = m.day.AddDate(0, 0, 1)
	return m
}

func rows[Row any](m *market, table schemas.Table[Row], filters ...pipeline.Filter) []Row {
	m.Helper()
	all, err := pipeline.Collect(pipeline.ReadTable(m.result.Dir, table, filters...))
	m.must(err)
	return all
}

func (m *market) story(headline string) schemas.Story {
	m.Helper()
	for _, story := range rows(m, schemas.Stories) {
		if story.Headline == headline {
			return story
		}
	}
	m.Fatalf("no story is headed %q, of %q", headline, m.groups())
	return schemas.Story{}
}

// groups returns the titles of each story's accounts, in order.
func (m *market) groups() (groups []string) {
	for _, story := range rows(m, schemas.Stories) {
		var titles []string
		for _, account := range story.Accounts {
			titles = append(titles, account.Title)
		}
		groups = append(groups, strings.Join(titles, " + "))
	}
	slices.Sort(groups)
	return groups
}

func (m *market) idOf(record schemas.SourceID) schemas.EntityID {
	return rows(m, schemas.Sources, pipeline.Where("source_id", record))[0].EntityID
}

func (m *market) answer(id schemas.VerdictID, answer schemas.Answer) {
	m.Helper()
	verdict := rows(m, schemas.Verdicts, pipeline.Where("id", id))[0]
	decision := &schemas.Decision{Judged: verdict.Judged(m.result.Manifest.Release), Answer: answer}
	_, err := m.Append(schemas.Entry{Kind: schemas.EntryDecision, By: "Ann", At: m.day, Decision: decision})
	m.must(err)
}

func (m *market) file(name string) string {
	m.Helper()
	text, err := os.ReadFile(filepath.Join(m.result.Dir, name))
	m.must(err)
	return string(text)
}

func level(story schemas.Story, name string) string {
	for _, term := range story.Terms {
		if term.Name == name {
			return term.Level
		}
	}
	return ""
}
