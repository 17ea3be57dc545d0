package publish

import (
	"bytes"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/placegate/placegate/pipeline"
	"github.com/placegate/placegate/schemas"
	"github.com/placegate/placegate/stages/ingest"
	"github.com/placegate/placegate/stages/internal/publication"
)

const (
	tableHeader = "id,name,category,lat,lon,phone,opening_hours,address\n"
	phone       = `"phone":"+1 555 010 0001"`
	town        = `"boundary":"administrative","admin_level":"8","name":"Old Town"`
)

// table adds a source, whose file is named after it.
func (s *site) table(source ingest.Source, text string) *site {
	s.t.Helper()
	source.Path = filepath.Join(s.Dir, source.Path)
	must(s.t, os.WriteFile(source.Path, []byte(text), 0o600))
	s.tables = append(s.tables, source)
	return s
}

func (s *site) entityOf(record schemas.SourceID) schemas.EntityID {
	s.t.Helper()
	sources, err := pipeline.Collect(pipeline.ReadTable(filepath.Join(s.Dir, "current"), schemas.Sources, pipeline.Where("source_id", record)))
	must(s.t, err)
	if len(sources) != 1 {
		s.t.Fatalf("%s is in %v", record, sources)
	}
	return sources[0].EntityID
}

func (s *site) record(entry schemas.Entry) {
	s.t.Helper()
	entry.By = "Ada Secret"
	_, err := s.Append(entry)
	must(s.t, err)
}

func (s *site) state(record schemas.SourceID, fields ...schemas.Field) {
	s.t.Helper()
	s.record(schemas.Entry{Kind: schemas.EntryStatement, Statement: &schemas.Statement{Subject: record, Fields: fields}})
}

func (s *site) operate(operation schemas.Operation) {
	s.t.Helper()
	s.record(schemas.Entry{Kind: schemas.EntryOperation, Operation: &operation})
}

// files returns the text of every file of the site, by path.
func (s *site) files() map[string]string {
	s.t.Helper()
	files := map[string]string{}
	must(s.t, fs.WalkDir(os.DirFS(filepath.Join(s.Dir, "current", "site")), ".", func(path string, entry fs.DirEntry, err error) error {
		if err == nil && !entry.IsDir() {
			files[path] = string(s.file(path))
		}
		return err
	}))
	return files
}

func (s *site) whole() string {
	return fmt.Sprint(s.files())
}

func TestALinkedSourceFillsInWithItsOwnEvidence(t *testing.T) {
	s := newSite(t).table(ingest.Source{Path: "permits.csv", Licence: "CC-BY-4.0"},
		tableHeader+"7,Gull Coffee,cafe,0.005,0.005,+1 555 010 0001,Mo-Su 08:00-23:00,1 Quay Street\n")
	s.options.Links = map[string]string{"permits": "https://town.example/permits"}
	elements := []string{cafe(1, 0.5, "Gull Coffee", phone, website), cafe(2, 3, "Anchor", weekdays)}
	note := s.publish(elements...).note("cafes-market")

	const wantRow = "[Gull Coffee 1 Quay Street Mo-Su 08:00-23:00 https://example.org Open after 9pm, Independent]"
	if rows := note.Blocks[0].Rows; len(rows) != 2 || fmt.Sprint(rows[0]) != wantRow {
		t.Fatalf("the rows are %v", rows)
	}
	filled := note.Evidence[2]
	if filled.URL != "https://town.example/permits" || filled.Locator != "Street, Hours as tagged: permits/7" ||
		!slices.Equal(note.Blocks[0].EvidenceIDs, []string{"node-1", "node-2", filled.ID}) {
		t.Errorf("the evidence is %+v", note.Evidence)
	}
	if got := fmt.Sprint(note.Extensions[publication.CellsHint]); got != "map["+filled.ID+":map[columns:[Street Hours as tagged] row:0]]" {
		t.Errorf("the cells are %s", got)
	}
	for _, credit := range []string{filled.Label, note.Origin.Statement, string(s.file("feed.json"))} {
		if !strings.Contains(credit, "permits (CC-BY-4.0)") {
			t.Errorf("no credit in %s", credit)
		}
	}
	if before := s.whole(); before != s.publish(elements...).whole() {
		t.Error("a quiet night rewrote the site")
	}
}

func TestNothingRestrictedReachesTheSite(t *testing.T) {
	elements := []string{outline(1, town), cafe(1, 0.5, "Gull Coffee", phone), cafe(2, 0.2, "Anchor", weekdays)}
	s := newSite(t).table(ingest.Source{Path: "paid.csv", Redistributable: new(false)},
		tableHeader+"7,Gull Coffee,cafe,0.005,0.005,+1 555 010 0001,Mo-Su 08:00-23:00,1 Quay Street\n8,Hidden,cafe,0.001,0.009,,,\n")
	s.table(ingest.Source{Path: "zones.csv", Redistributable: new(false)},
		"id,name,type,geometry\n1,Hidden Quarter,neighbourhood,\"POLYGON((0.001 0.001,0.008 0.001,0.008 0.008,0.001 0.008,0.001 0.001))\"\n")
	got, want := s.publish(elements...).whole(), newSite(t).publish(elements...).whole()
	if s.entityOf("paid/7") != s.entityOf("node/1") {
		t.Fatal("the restricted record was not linked")
	}
	if got != want {
		t.Errorf("restricted sources changed the site from\n%s\nto\n%s", want, got)
	}
}

func TestPlacesAndAreasOfATableAlone(t *testing.T) {
	s := newSite(t).table(ingest.Source{Path: "guide.csv", Licence: "CC0-1.0"}, tableHeader+"a/b é,Lone Cup,Café,0.005,0.005,,,\n")
	s.table(ingest.Source{Path: "zones.csv"},
		"id,name,type,geometry\n1,Docks,neighbourhood,\"POLYGON((0 0,0.01 0,0.01 0.01,0 0.01,0 0))\"\n").publish()
	note := s.note("cafes-" + string(s.entityOf("zones/1")))
	if note.Title != "Cafés in Docks" || column(note, nameCell) != "Lone Cup" || note.Evidence[0].URL != offTheWeb ||
		note.Origin.Statement != "Compiled by placegate from guide (CC0-1.0); zones." ||
		bytes.Contains(s.file("notes/cafes-market.json"), []byte("OpenStreetMap")) {
		t.Errorf("got %s", s.whole())
	}
}

func TestCuratorsStatementsShow(t *testing.T) {
	elements := []string{
		cafe(1, 1, "Old Name", `"opening_hours":"24/7"`), cafe(2, 2, "Vague", `"opening_hours":"ask the cat"`),
		cafe(3, 3, "Shut"), cafe(4, 4, "Really a Bar"),
	}
	s := newSite(t).publish(elements...)
	if got := column(s.note("cafes-market"), hoursCell); got != "24/7|ask the cat||" {
		t.Errorf("the hours as tagged are %s", got)
	}
	s.state("node/1", schemas.Field{FactType: schemas.FactName, Value: "New Name"},
		schemas.Field{FactType: factHours, Value: "Mo 09:00-12:00"})
	s.state("node/2", schemas.Field{FactType: factHours, Replaces: "ask the cat"})
	s.state("node/3", schemas.Field{FactType: factStatus, Value: "closed"})
	s.state("node/4", schemas.Field{FactType: "category", Value: "pub"})
	note := s.publish(elements...).note("cafes-market")

	if got := fmt.Sprint(note.Blocks[0].Rows); got != "[[New Name  Mo 09:00-12:00  Independent] [Vague    Independent]]" {
		t.Errorf("the rows are %s", got)
	}
	cited := note.Evidence[2]
	if !strings.HasPrefix(cited.Locator, "Place, Hours as tagged: ledger/") || strings.Contains(s.whole(), "Secret") {
		t.Errorf("the evidence is %+v", cited)
	}
	if got := column(s.note("bars-market"), nameCell); got != "Really a Bar" {
		t.Errorf("the bars are %s", got)
	}
}

func TestOperationsShow(t *testing.T) {
	elements := []string{
		outline(1, town), cafe(1, 0.1, "Gull", weekdays), cafe(2, 0.9, "Seagull", website), cafe(3, 0.4, "Mirage"), cafe(4, 0.6, "Tower"),
	}
	s := newSite(t).publish(elements...)
	s.operate(schemas.Operation{Kind: schemas.OperationMerge, Entity: s.entityOf("node/1"), Other: s.entityOf("node/2")})
	s.operate(schemas.Operation{Kind: schemas.OperationDemote, Entity: s.entityOf("node/3"), Other: s.entityOf("way/1")})
	s.operate(schemas.Operation{Kind: schemas.OperationRetype, Entity: s.entityOf("node/4"), Type: schemas.TypeBuilding})
	note := s.publish(elements...).note("cafes-way-1")
	if len(note.Blocks[0].Rows) != 1 || column(note, hoursCell) == "" || column(note, websiteCell) == "" {
		t.Fatalf("the rows are %v", note.Blocks[0].Rows)
	}
	if cited := note.Evidence[1]; cited.URL != "https://www.openstreetmap.org/node/2" || !strings.HasSuffix(cited.Locator, "Website: node/2") {
		t.Errorf("the website's evidence is %+v", cited)
	}
}

func TestAHeldBoundaryMovesNoPlace(t *testing.T) {
	shed := strings.ReplaceAll(outline(2, `"building":"yes"`), "0.01", "0.0001")
	s := newSite(t).publish(outline(1, town), shed, cafe(1, 0.1, "West"), cafe(2, 0.9, "East"))
	before := s.file("notes/cafes-way-1.json")
	s.publish(strings.ReplaceAll(outline(1, town), `"lon":0,`, `"lon":0.005,`), shed, cafe(1, 0.1, "West"), cafe(2, 0.9, "East"))
	if after := s.file("notes/cafes-way-1.json"); !bytes.Equal(before, after) {
		t.Errorf("the note became %s", after)
	}
}

func TestFilledCellsStayWithinTheLimitOnEvidence(t *testing.T) {
	var elements []string
	for i := range maxPlaces {
		elements = append(elements, cafe(i+1, float64(i), fmt.Sprint("Cup ", i)))
	}
	s := newSite(t)
	s.options.Places = maxPlaces
	for i := range 9 {
		s.state(schemas.SourceID(fmt.Sprint("node/", i+1)), schemas.Field{FactType: factHours, Value: "24/7"})
	}
	note := s.publish(elements...).note("cafes-market")
	if rows := len(note.Blocks[0].Rows); rows != maxPlaces-9 || len(note.Evidence) != publication.MaxEvidence {
		t.Errorf("the note has %d rows and %d pieces of evidence", rows, len(note.Evidence))
	}
}
