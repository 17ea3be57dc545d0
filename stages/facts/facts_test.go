package facts

import (
	"bytes"
	"fmt"
	"math"
	"math/rand/v2"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/placegate/placegate/data"
	"github.com/placegate/placegate/schemas"
)

func example(t *testing.T, name string) string {
	t.Helper()
	content, err := data.Files.ReadFile("example/" + name)
	if err != nil {
		t.Fatal(err)
	}
	return string(content)
}

const pressRelease = "Emaar today unveiled Tower V, a residential landmark with uninterrupted views of the racecourse and the skyline."

func TestThePapersBrochure(t *testing.T) {
	m := newMarket(t)
	m.save("in/p4.png", example(t, "saltmarsh-masterplan.png"))
	m.save("in/brochure.txt", "TOWER V\nat Meydan")
	m.news(
		`{"id": "brochure", "channel": "developer", "family": "Emaar", "file": "brochure.txt"}`,
		`{"id": "release", "channel": "developer", "family": "Emaar", "date": "2026-01-05", "text": "`+pressRelease+`"}`,
		`{"id": "a", "channel": "web", "url": "https://a.example", "date": "2026-02-10", "text": "Property news. `+pressRelease+`"}`,
		`{"id": "b", "channel": "web", "url": "https://b.example", "cites": ["release"], "text": "Next up: Tower V"}`,
		`{"subject": "v", "field": "name", "value": "Tower V", "document": "brochure", "snippet": "Tower V", "confidence": "high"}`,
		`{"subject": "v", "field": "name", "value": "Tower V", "document": "a", "snippet": "Tower V"}`,
		`{"subject": "v", "field": "name", "value": "Tower V", "document": "b", "snippet": "Tower V"}`,
		`{"subject": "v", "field": "parent", "value": "Meydan", "document": "brochure", "crop": "p4.png", "demotion": 0.577, "reason": "Seam"}`,
	)
	m.expect("name", "news/v Tower V wins*")
	m.expect("parent", "news/v Meydan review*")
	m.expectProblems()
	name, parent := m.verdict("Tower V"), m.verdict("Meydan")
	if len(m.verdicts) != 2 || math.Abs(name.Score-0.85) > 1e-9 || math.Abs(parent.Score-0.46) > 0.005 {
		t.Errorf("got %+v", m.verdicts)
	}
	crop, remark := parent.Evidence[0], parent.Evidence[1]
	kept, err := os.ReadFile(filepath.Join(m.Dir, "evidence", crop.Crop[:2], crop.Crop))
	if err != nil || !bytes.HasPrefix(kept, []byte("\x89PNG")) || !crop.Grounded || remark.Role != schemas.RoleRemark {
		t.Errorf("got %+v, %v", parent.Evidence, err)
	}
}

func TestARewriteRepeatsItsPartysOtherDocuments(t *testing.T) {
	m := newMarket(t)
	m.news(
		`{"id": "1", "channel": "web", "url": "https://a.example", "date": "2026-03-05", "text": "`+pressRelease+`"}`,
		`{"id": "2", "channel": "developer", "family": "Emaar", "date": "2026-01-01", "text": "Tower V"}`,
		`{"id": "3", "channel": "developer", "family": "Emaar", "date": "2026-03-05", "text": "`+pressRelease+`"}`,
		`{"id": "4", "channel": "developer", "family": "Emaar", "date": "2025-12-01", "text": "TOWER V"}`,
		`{"subject": "v", "field": "name", "value": "Tower V", "document": "1", "snippet": "Tower V"}`,
		`{"subject": "v", "field": "name", "value": "Tower V", "document": "2", "snippet": "Tower V"}`,
		`{"subject": "v", "field": "name", "value": "Tower V", "document": "3", "snippet": "Tower V"}`,
		`{"subject": "v", "field": "name", "value": "TOWER V", "document": "4", "snippet": "TOWER V"}`,
	)
	m.night()
	if name := m.verdict("Tower V"); math.Abs(name.Score-0.85) > 1e-9 {
		t.Errorf("got %+v", name.Terms)
	}
}

func TestThreeRewritesCountOnce(t *testing.T) {
	score := func(texts ...string) *schemas.Verdict {
		m := newMarket(t)
		var lines []string
		for i, text := range texts {
			lines = append(lines, fmt.Sprintf(`{"id": %d, "channel": "web", "url": "https://paper%[1]d.example", "text": %q}`, i, text),
				fmt.Sprintf(`{"document": %d, "subject": "v", "field": "name", "value": "Tower V", "snippet": "Tower V"}`, i))
		}
		m.news(lines...)
		m.night()
		return m.verdict("Tower V")
	}
	one := score(pressRelease)
	rewrites := score(pressRelease, "Tower V is a residential landmark with uninterrupted views of the racecourse, says its maker.",
		"With uninterrupted views of the racecourse and the skyline, Tower V went on sale.")
	independent := score(pressRelease, "Our reporter saw piling at Tower V.", "Agents say that Tower V has sold out.")
	if rewrites.Score != one.Score || rewrites.Region != schemas.RegionReview || independent.Region != schemas.RegionAccept {
		t.Errorf("one scores %v, three rewrites %v, and three reports %v", one.Terms, rewrites.Terms, independent.Terms)
	}
	if rewrites.Terms[2].Name != schemas.TermCollapsed || rewrites.Evidence[2].Role != schemas.RoleDerived || rewrites.Basis != one.Basis {
		t.Errorf("got %+v", rewrites)
	}
}

func TestTheOrderOfLinesAndRowsDoesNotMatter(t *testing.T) {
	lines := strings.Split(example(t, "news.jsonl"), "\n")
	var first *market
	for seed := range uint64(8) {
		random, m := rand.New(rand.NewPCG(seed, 0)), newMarket(t)
		m.osm("node/-31", "name=Night Owl", "opening_hours=24/7", "phone=555 1111")
		m.osm("node/-37", "name=Early Crust")
		for i := range 3 {
			id := schemas.SourceID(fmt.Sprintf("table%d/1", i))
			m.row(schemas.Record{SourceID: id, Name: "Owl", Phone: fmt.Sprint("555 222", i%2)}, "node/-31")
		}
		random.Shuffle(len(lines), func(i, j int) { lines[i], lines[j] = lines[j], lines[i] })
		random.Shuffle(len(m.Records), func(i, j int) { m.Records[i], m.Records[j] = m.Records[j], m.Records[i] })
		for _, name := range []string{"saltmarsh-brochure.txt", "saltmarsh-masterplan.png"} {
			m.save("in/"+name, example(t, name))
		}
		m.news(lines...)
		m.night()
		m.expectProblems()
		if first == nil {
			first = m
		}
		if diff := cmp.Diff(first.facts, m.facts) + cmp.Diff(first.verdicts, m.verdicts); diff != "" {
			t.Fatalf("seed %d:\n%s", seed, diff)
		}
	}
}

func TestAnUndisputedWordNeedsNoVerdict(t *testing.T) {
	m := newMarket(t)
	m.osm("way/1", "name=Alder", "phone=+971 4 123 4567", "opening_hours=Mo-Su 09:00-17:00", "payment:cash=yes", "payment:visa=no",
		"building=construction", "developer=Emaar", "population=100")
	m.osm("way/2", "phone=+971 4 765 4321")
	m.row(schemas.Record{
		SourceID: "shops/1", Name: "Alder House", Type: "tower", Parent: "Meydan", Phone: "04-1234567", Lon: new(55.0), Lat: new(25.0),
		Attributes: map[string]string{"Opening Hours": "daily 9am-5pm", "Total units": "1,310", "Payments": "Cash; Amex"},
	}, "way/1")
	m.osm("node/3", "name=Alder", "population=900")
	m.link("node/3", "way/1")
	m.expect("name", "shops/1 Alder House wins", "way/1 Alder accept", "node/3 Alder accept")
	m.expect("phone", "shops/1 04-1234567 wins", "way/1 +971 4 123 4567 accept")
	m.expect("opening_hours", "shops/1 daily 9am-5pm wins", "way/1 Mo-Su 09:00-17:00 accept")
	m.expect("payment", "shops/1 Amex wins", "shops/1 Cash wins", "way/1 cash accept")
	m.expect("population", "node/3 900 wins", "way/1 100 accept")
	m.expect("units", "shops/1 1310 wins")
	m.expect("status", "way/1 under construction wins")
	m.expect("developer", "way/1 Emaar wins")
	m.expect("parent", "shops/1 Meydan wins")
	m.expect("location")
	if len(m.verdicts) > 0 {
		t.Errorf("got the verdicts %+v", m.verdicts)
	}
}

func TestDisputesBetweenRecords(t *testing.T) {
	for name, test := range map[string]struct {
		record schemas.Record
		want   []string
	}{
		"equals":     {schemas.Record{}, []string{"way/1 111111 review*", "shops/1 222222 review*"}},
		"a registry": {schemas.Record{Channel: "registry"}, []string{"way/1 111111 reject*", "shops/1 222222 wins*"}},
		"a weak one": {schemas.Record{Channel: "web"}, []string{"way/1 111111 wins*", "shops/1 222222 review*"}},
		"one family": {schemas.Record{Family: "OpenStreetMap"}, []string{"way/1 111111 accept", "shops/1 222222 wins"}},
		"restricted": {schemas.Record{Channel: "registry", Restricted: true}, []string{"way/1 111111 wins*", "shops/1 222222 accept*"}},
		"unreadable": {schemas.Record{Phone: "ask"}, []string{"way/1 111111 wins", "shops/1 ask accept"}},
	} {
		t.Run(name, func(t *testing.T) {
			m := newMarket(t)
			m.osm("way/1", "name=Alder", "phone=111111")
			test.record.SourceID, test.record.Name = "shops/1", "Alder"
			if test.record.Phone == "" {
				test.record.Phone = "222222"
			}
			m.row(test.record, "way/1")
			m.expect("phone", test.want...)
		})
	}
}

func TestARestrictedSourceOnlyFillsGaps(t *testing.T) {
	m := newMarket(t)
	m.osm("way/1", "name=Alder", "phone=111111", "cuisine=thai")
	m.row(schemas.Record{
		SourceID: "paid/1", Name: "Alder", Phone: "111 111", Postcode: "AB1", Restricted: true, Licence: "Paid",
		Attributes: map[string]string{"cuisine": "lao"},
	}, "way/1")
	m.expect("phone", "way/1 111111 wins", "paid/1 111 111 accept")
	m.expect("cuisine", "way/1 thai wins", "paid/1 lao accept")
	m.expect("postcode", "paid/1 AB1 wins")
	for _, fact := range m.facts {
		if paid := fact.Subject == "paid/1"; fact.Restricted != paid || (fact.Licence == "Paid") != paid {
			t.Errorf("got %+v", fact)
		}
	}
}

func TestAWeakSourceCannotUnseatAWordAtAnyThreshold(t *testing.T) {
	m := newMarket(t)
	m.options.Gate = schemas.DefaultGate()
	m.options.Gate.Facts.Accept = 0.99
	m.osm("way/1", "name=Alder", "building:levels=40")
	m.news(article("a", "web", "way/1", "floors", "41"), article("b", "mention", "way/1", "floors", "40"))
	m.expect("floors", "way/1 40 wins", "way/1 41 reject*")
}

func TestADocumentOnAMappedPlacesLocation(t *testing.T) {
	m := newMarket(t)
	m.osm("way/1", "name=Alder")
	m.news(article("a", "registry", "way/1", "location", "25.1501,55.3"))
	m.expect("location", "way/1 25.1501,55.3 accept*")
	m.news(article("a", "developer", "way/1", "location", "25.2,55.3"))
	m.expect("location", "way/1 25.2,55.3 reject*")
	if evidence := m.verdict("25.2,55.3").Evidence; len(m.verdicts) != 1 || evidence[1].SourceID != "way/1" || evidence[1].Shape == nil {
		t.Errorf("got %+v", m.verdicts)
	}
}

func TestSubjects(t *testing.T) {
	const live, merged, unknown = "loc_00000000000a", "loc_00000000000b", "loc_00000000000c"
	m := newMarket(t)
	m.osm("way/1", "name=Alder")
	m.osm("way/2", "building:levels=3")
	m.Sources = []schemas.Source{{EntityID: live, SourceID: "way/1"}}
	m.Entities = []schemas.Entity{{ID: live, Status: schemas.StatusActive}, {ID: merged, Status: schemas.StatusMerged, SupersededBy: live}}
	m.night()
	m.news(
		article("a", "owner", live, "rooms", "1"), article("b", "owner", merged, "stars", "2"), article("c", "owner", "way/2", "name", "Birch"),
		article("d", "owner", unknown, "rooms", "3"), article("e", "owner", "way/9", "rooms", "4"),
		article("f", "owner", "nameless", "rooms", "5"),
	)
	m.expect("rooms", "way/1 1 wins*")
	m.expect("stars", "way/1 2 wins*")
	m.expect("floors", "way/2 3 wins")
	m.expectProblems(reasonUnknownSubject, reasonUnknownSubject, reasonUnknownSubject)
	if !slices.ContainsFunc(m.facts, func(fact schemas.Fact) bool { return fact.FactType == "rooms" && fact.EntityID == live }) {
		t.Errorf("got %+v", m.facts)
	}
}

func TestGroundingReadsOnlyTheFactFilesFolder(t *testing.T) {
	for file, want := range map[string][]schemas.Reason{
		`pages\\a.html`: nil,
		"scan.pdf":      {reasonUngrounded},
		"gone.txt":      {reasonMissingFile, reasonUngrounded},
		"../other.txt":  {reasonMissingFile, reasonUngrounded},
		"link.txt":      {reasonMissingFile, reasonUngrounded},
	} {
		m := newMarket(t)
		m.save("in/pages/a.html", "<script>x</script><h1>Salt &amp; <b>S</b>ea</h1>")
		m.save("in/scan.pdf", "%PDF-1.7 Salt & Sea")
		m.save("other.txt", "Salt & Sea")
		if err := os.Symlink("../other.txt", filepath.Join(m.Dir, "in", "link.txt")); err != nil {
			t.Fatal(err)
		}
		m.news(`{"id": "a", "channel": "registry", "file": "`+file+`"}`,
			`{"document": "a", "subject": "p", "field": "name", "value": "Salt & Sea", "snippet": "Salt & Sea"}`)
		m.night()
		m.expectProblems(want...)
		if verdict := m.verdict("Salt & Sea"); (verdict.Channel == "registry") != (want == nil) {
			t.Errorf("%s: got %+v", file, verdict)
		}
	}
}

func TestAChangedDocumentIsCheckedAgain(t *testing.T) {
	m := newMarket(t)
	m.news(`{"id": "a", "channel": "owner", "file": "a.txt"}`,
		`{"document": "a", "subject": "p", "field": "name", "value": "Alder", "snippet": "Alder"}`)
	m.expect("name", "news/p Alder reject*")
	m.save("in/a.txt", "Alder")
	m.expect("name", "news/p Alder wins*")
	m.save("in/a.txt", "Birch")
	m.expect("name", "news/p Alder reject*")
}

func TestAFloodOfFactsIsBounded(t *testing.T) {
	m := newMarket(t)
	m.osm("way/1", "name=Alder", "rooms=7")
	var lines []string
	for i := range 2 * mostStatements {
		lines = append(lines, article(fmt.Sprint(i), "mention", "way/1", "rooms", fmt.Sprint(100+i)))
	}
	m.news(lines...)
	m.night()
	m.expectProblems(reasonTooMany)
	if !slices.ContainsFunc(m.facts, func(fact schemas.Fact) bool { return fact.Value == "7" && fact.Winner }) {
		t.Error("the map's value was lost")
	}
}

func TestReEstimatedTrustIsThePrior(t *testing.T) {
	m := newMarket(t)
	m.news(article("a", "web", "p", "name", "Alder"))
	m.expect("name", "news/p Alder review*")
	m.append(schemas.Entry{Kind: schemas.EntryCalibration, Calibration: &schemas.Calibration{
		FactType: "name", Thresholds: schemas.DefaultGate().Facts, TargetError: 0.05, Trust: map[string]float64{"web": 0.9},
	}})
	m.expect("name", "news/p Alder wins*")
	if score := m.verdict("Alder").Score; math.Abs(score-0.9) > 1e-9 {
		t.Errorf("the score is %v", score)
	}
}
