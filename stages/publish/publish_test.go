package publish

import (
	"bytes"
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"math"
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
	graphstage "github.com/placegate/placegate/stages/graph"
	"github.com/placegate/placegate/stages/ingest"
	"github.com/placegate/placegate/stages/internal/publication"
	"github.com/placegate/placegate/stages/internal/testenv"
	"github.com/placegate/placegate/stages/link"
)

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

// site is a workspace that makes its graph and publishes, one night after another.
type site struct {
	t *testing.T
	pipeline.Workspace
	options Options
	date    time.Time
	tables  []ingest.Source
	facts   []facts.Source
}

func newSite(t *testing.T) *site {
	options := DefaultOptions()
	options.Market = "Testville"
	return &site{t: t, Workspace: pipeline.Workspace{Dir: t.TempDir()}, options: options, date: time.Date(2026, 7, 9, 0, 0, 0, 0, time.UTC)}
}

func (s *site) publishFile(path string) *site {
	s.t.Helper()
	s.date, s.options.Dir = s.date.AddDate(0, 0, 1), s.Dir
	stages := []pipeline.Stage{
		extract.New(extract.Options{Files: []string{path}}), ingest.New(ingest.Options{Sources: s.tables}), link.New(link.DefaultOptions()),
		facts.New(facts.Options{Sources: s.facts, Dir: s.Dir}), graphstage.New(graphstage.Options{}), New(s.options),
	}
	_, err := s.Run(s.t.Context(), stages, pipeline.RunOptions{Options: pipeline.Options{AsOf: s.date}})
	must(s.t, err)
	if verified := s.verify(); len(verified.Unsupported) > 0 {
		s.t.Errorf("the notes do not verify: %+v", verified.Unsupported)
	}
	return s
}

func (s *site) live() string {
	return filepath.Join(s.Dir, "current")
}

func (s *site) verify() *Verification {
	s.t.Helper()
	ledger, err := s.Ledger()
	must(s.t, err)
	verified, err := Verify(s.t.Context(), s.live(), ledger)
	must(s.t, err)
	return verified
}

// write puts a file in the workspace, in place of any that is there.
func (s *site) write(name, text string) *site {
	s.t.Helper()
	path := filepath.Join(s.Dir, name)
	must(s.t, errors.Join(os.MkdirAll(filepath.Dir(path), 0o700), os.RemoveAll(path), os.WriteFile(path, []byte(text), 0o600)))
	return s
}

// publish takes the elements of an Overpass answer.
func (s *site) publish(elements ...string) *site {
	s.t.Helper()
	path := filepath.Join(s.Dir, "input.json")
	must(s.t, os.WriteFile(path, []byte(`{"elements":[`+strings.Join(elements, ",")+`]}`), 0o600))
	return s.publishFile(path)
}

func (s *site) file(name string) []byte {
	s.t.Helper()
	text, err := os.ReadFile(filepath.Join(s.Dir, "current", "site", name))
	must(s.t, err)
	return text
}

func (s *site) note(id string) (note publication.Document) {
	s.t.Helper()
	must(s.t, json.Unmarshal(s.file(notePath(id)), &note))
	return note
}

// column returns a column of a note's table of places, with its cells joined by "|".
func column(note publication.Document, index int) string {
	var cells []string
	for _, row := range note.Blocks[0].Rows {
		cells = append(cells, row[index].(string))
	}
	return strings.Join(cells, "|")
}

const nameCell, hoursCell, websiteCell, featuresCell = 0, 2, 3, 4

// cafe is a node some hundredths of a degree east. Each of more is a tag, as JSON.
func cafe(id int, east float64, name string, more ...string) string {
	tags := strings.Join(append(more, `"amenity":"cafe"`, fmt.Sprintf(`"name":%q`, name)), ",")
	return fmt.Sprintf(`{"type":"node","id":%d,"lat":0.005,"lon":%v,"tags":{%s}}`, id, east/100, tags)
}

// outline is a square way over the first hundredth of a degree.
func outline(id int, tags string) string {
	return fmt.Sprintf(`{"type":"way","id":%d,"tags":{%s},"geometry":[{"lon":0,"lat":0},{"lon":0.01,"lat":0},`+
		`{"lon":0.01,"lat":0.01},{"lon":0,"lat":0.01},{"lon":0,"lat":0}]}`, id, tags)
}

const (
	weekdays = `"opening_hours":"Mo-Fr 08:00-17:00"`
	website  = `"contact:website":"https://example.org"`
)

func TestRankingAndTheBrandCap(t *testing.T) {
	const brand = `"brand:wikidata":"Q1"`
	s := newSite(t)
	s.options.Places = 9
	note := s.publish(
		cafe(1, 1, "Big One", brand, weekdays, website), cafe(2, 2, "Big Two", brand, weekdays, website),
		cafe(3, 3, "Big Three", brand, weekdays, website),
		cafe(4, 4, "twice", weekdays), cafe(5, 5, "Twice", weekdays),
		cafe(6, 6, "Thrice"), cafe(7, 7, "Thrice"), cafe(8, 8, "Thrice"),
		cafe(9, 9, "Wired", weekdays, `"internet_access":"wlan"`, `"outdoor_seating":"no"`, `"website":"example.org"`),
		cafe(10, 10, "At a number", `"addr:housenumber":"1"`, `"cuisine":"tea"`), cafe(11, 11, " "),
	).note("cafes-market")

	if got := column(note, nameCell); got != "Big One|Big Three|Wired|twice|Twice|At a number|Thrice|Thrice|Big Two" {
		t.Errorf("the order is %s", got)
	}
	if got := column(note, featuresCell); got != "Chain|Chain|Wi-Fi, Independent|Independent|Independent|Tea, Independent|Chain|Chain|Chain" {
		t.Errorf("the features are %s", got)
	}
	if got := fmt.Sprint(note.Extensions[publication.CoverageHint]); got != "map[hours:6 places:10 street:1 website:3]" {
		t.Errorf("coverage must count every named place, but is %s", got)
	}
	table := note.Blocks[0]
	if table.ID != "places" || len(table.EvidenceIDs) != 9 || note.Evidence[1].URL != "https://www.openstreetmap.org/node/3" ||
		note.Extensions["newsroom.facets"].(map[string]any)["places"] != table.Columns[featuresCell] {
		t.Errorf("got %+v", note)
	}
}

func TestAPlaceMappedTwiceCountsOnce(t *testing.T) {
	note := newSite(t).publish(
		outline(1, `"amenity":"cafe","name":"Hall"`), cafe(1, 0.1, "HALL", weekdays), cafe(2, 5, "Hall"),
		cafe(3, 7, "Twin"), cafe(4, 7.005, "Twin"),
		cafe(5, 9, "Pair", `"addr:housenumber":"1"`), cafe(6, 9.005, "Pair", `"addr:housenumber":"2"`),
	).note("cafes-market")
	if got := column(note, nameCell); got != "HALL|Pair|Pair|Hall|Twin" {
		t.Errorf("got %s", got)
	}
}

func TestEachAreaGetsTheNotesOfItsOwnPlaces(t *testing.T) {
	const town = `"boundary":"administrative","name":"Old Town"`
	s := newSite(t).publish(outline(1, town), outline(2, town), outline(3, `"leisure":"park","name":"Green"`),
		cafe(1, 0.5, "In"), cafe(2, 3, "Out"))
	var content feed
	must(t, json.Unmarshal(s.file("feed.json"), &content))
	var listed []string
	for _, entry := range content.Notes {
		note := s.note(entry.ContentID)
		listed = append(listed, fmt.Sprintf("%s: %s (%s)", entry.Title, column(note, nameCell), column(note, featuresCell)))
	}
	want := []string{
		"Cafés in Testville: In|Out (Independent|Independent)", "Cafés in Old Town: In (Independent)",
		"Parks in Testville: Green ()", "Parks in Old Town: Green ()",
	}
	if !slices.Equal(listed, want) {
		t.Errorf("the feed has %q", listed)
	}
}

func TestRevisions(t *testing.T) {
	s := newSite(t)
	expect := func(action string, revision int64) {
		t.Helper()
		if note := s.note("cafes-market"); note.Action != action || note.Revision != revision {
			t.Fatalf("got %s at revision %d, want %s at %d", note.Action, note.Revision, action, revision)
		}
	}
	s.publish(cafe(1, 1, "First"))
	note, listing := s.file("notes/cafes-market.json"), s.file("feed.json")
	s.publish(cafe(1, 1.5, "First", `"note":"no note shows this"`))
	if !bytes.Equal(note, s.file("notes/cafes-market.json")) || !bytes.Equal(listing, s.file("feed.json")) {
		t.Error("a quiet night rewrote the site")
	}
	s.publish(cafe(1, 1, "Second"))
	expect(publication.Publish, 2)

	_, err := s.Rollback("")
	must(t, err)
	expect(publication.Publish, 1)
	s.publish(cafe(1, 1, "Third"))
	expect(publication.Publish, 3)

	for range 2 {
		s.publish()
		expect(publication.Retract, 4)
	}
	s.publish(cafe(1, 1, "Third"))
	expect(publication.Publish, 5)
}

func TestAnOlderRegistryReusesNoRevision(t *testing.T) {
	s := newSite(t).publish(cafe(1, 1, "First"))
	path := filepath.Join(s.Dir, "registry", "notes.parquet")
	backup, err := os.ReadFile(path)
	must(t, err)
	s.publish(cafe(1, 1, "Second"))
	must(t, os.WriteFile(path, backup, 0o600))
	if revision := s.publish(cafe(1, 1, "Third")).note("cafes-market").Revision; revision != 3 {
		t.Errorf("got revision %d", revision)
	}
}

func TestACutOutlineKeepsItsNotes(t *testing.T) {
	whole := outline(1, `"place":"town","name":"Old Town"`)
	cut := strings.Replace(whole, `{"lon":0.01,"lat":0}`, "null", 1)
	s := newSite(t).publish(whole, cafe(1, 0.5, "In"))
	note, listing := s.file("notes/cafes-way-1.json"), s.file("feed.json")
	for _, town := range []string{cut, cut, whole} {
		s.publish(town, cafe(1, 0.5, "In"))
		if !bytes.Equal(note, s.file("notes/cafes-way-1.json")) || !bytes.Equal(listing, s.file("feed.json")) {
			t.Fatalf("the note became %s", s.file("notes/cafes-way-1.json"))
		}
	}
}

func TestLongTextStillGivesAValidNote(t *testing.T) {
	long := strings.Repeat("😀<b>", 300)
	elements := []string{outline(1, fmt.Sprintf(`"place":"town","name":%q`, long))}
	for i := range 20 {
		elements = append(elements, cafe(i+1, 0.5, fmt.Sprint(i, long), fmt.Sprintf(`"opening_hours":%q,"addr:street":%[1]q`, long)))
	}
	s := newSite(t).publish(elements...)
	if _, violations := publication.Parse(s.file("notes/cafes-way-1.json")); len(violations) > 0 {
		t.Error(violations)
	}
	if rows := len(s.note("cafes-way-1").Blocks[0].Rows); rows < 5 || rows == 20 {
		t.Errorf("the note has %d rows", rows)
	}
}

// The expected figures are those that LocalScout published for the same 80 cafés.
func TestSantaClaraGivesThePublishedFigures(t *testing.T) {
	type figures struct {
		Starbucks, Independents, BrandKeys, HoursAndWebsite int
		MeanLabels                                          float64
	}
	for _, name := range []string{"overpass-santa-clara-cafe.json", "santa-clara-cafes-2026-10-13.osm.pbf"} {
		for top, want := range map[int]figures{12: {2, 8, 10, 12, 3.58}, 20: {2, 12, 18, 15, 3.25}} {
			s := newSite(t)
			s.options.Places = top
			note := s.publishFile(testenv.SharedFile(t, "osm/"+name)).note("cafes-market")
			got := figures{
				Starbucks:    strings.Count(column(note, nameCell), "Starbucks"),
				Independents: strings.Count(column(note, featuresCell), "Independent"),
				BrandKeys:    s.brandKeys(note),
				MeanLabels:   math.Round(100*float64(strings.Count(column(note, featuresCell), ", "))/float64(top)) / 100,
			}
			for _, row := range note.Blocks[0].Rows {
				if row[hoursCell] != "" && row[websiteCell] != "" {
					got.HoursAndWebsite++
				}
			}
			if got != want {
				t.Errorf("%s, top %d: got %+v, want %+v", name, top, got, want)
			}
			if got := fmt.Sprint(note.Extensions[publication.CoverageHint]); got != "map[hours:30 places:80 street:54 website:35]" {
				t.Errorf("%s: coverage is %s", name, got)
			}
		}
	}
}

func (s *site) brandKeys(note publication.Document) int {
	keys := map[string]bool{}
	for row, err := range pipeline.ReadTable(filepath.Join(s.Dir, "current"), narrowed[record](schemas.Places.TableInfo)) {
		must(s.t, err)
		if slices.Contains(note.Blocks[0].EvidenceIDs, idOf(row.SourceID)) {
			keys[cmp.Or(row.brand(), fold(row.tag("name")))] = true
		}
	}
	return len(keys)
}
