package publish

import (
	"fmt"
	"maps"
	"slices"
	"strings"
	"testing"
)

func post(id string, revision int, title string) string {
	return fmt.Sprintf(`{"protocol":"agent-publication/0.1","contentId":%q,"revision":%d,"action":"publish","title":%q,"summary":"Boats",`+
		`"language":"en","evidence":[],"blocks":[{"id":"a","type":"text","mode":"opinion","text":"Worth the walk"}]}`, id, revision, title)
}

func dated(day, document string) string {
	return fmt.Sprintf(`{"createdAt":%q,"document":%s}`, day, document)
}

func TestOtherPublishersJoinTheFeedAndItsSearch(t *testing.T) {
	elements := []string{cafe(1, 1, "Gull Café", `"internet_access":"wlan"`), cafe(2, 2, "Anchor", `"diet:vegan":"yes"`)}
	s := newSite(t).write("first/posts.jsonl", post("cafes-market", 1, "Regatta A")+"\n"+post("b", 1, "Regatta B")+"\n{\n").
		write("second.json", dated("2026-06-20", post("c", 4, "Regatta 20"))).
		write("third/deep/d.json", dated("2026-05-11", post("d", 1, "Regatta 60")))
	s.options.Publishers = []Publisher{{"First", "first"}, {"Second", "second.json"}, {"Third", "third"}}
	before := s.publish(elements...).files()
	if got := s.problems(); !slices.Equal(got, []string{"invalid_publication first/"}) ||
		s.note("cafes-market").Title != "Cafés in Testville" {
		t.Errorf("the problems are %q", got)
	}
	if !maps.Equal(before, s.publish(elements...).files()) {
		t.Error("a quiet night rewrote the site")
	}

	library, err := OpenLibrary(s.live())
	must(t, err)
	for _, test := range []struct {
		query BlockQuery
		want  string
	}{
		{BlockQuery{Text: "regatta"}, "Regatta B a [] 0|Regatta 20 a [] 0|Regatta A a [] 0|Regatta 60 a [] 0"},
		{BlockQuery{Text: "walk, second", Limit: 1}, "Regatta 20 a [] 0"},
		{BlockQuery{Text: "WIFI testville cafe", Mode: "fact"}, "Cafés in Testville places [[Gull Café    Wi-Fi, Independent]] 1"},
		{BlockQuery{Text: "wifi vegan", Mode: "fact"}, ""},
		{BlockQuery{Text: "regatta", Origin: "official"}, ""},
		{BlockQuery{Text: " - "}, ""},
	} {
		var hits []string
		for _, hit := range library.SearchBlocks(test.query) {
			hits = append(hits, fmt.Sprint(hit.Note.Title, " ", hit.BlockID, " ", hit.Rows, " ", len(hit.Evidence)))
		}
		if got := strings.Join(hits, "|"); got != test.want {
			t.Errorf("%+v: got %s", test.query, got)
		}
	}
	if hit := library.SearchBlocks(BlockQuery{Text: "anchor"})[0]; hit.Origin.Kind != "web" || hit.Evidence[0].ID != "node-2" {
		t.Errorf("got %+v", hit)
	}
}

func TestAChangeToOnePlaceRewritesOnlyWhatShowsIt(t *testing.T) {
	others := []string{
		outline(1, town), cafe(1, 0.5, "In"), `{"type":"node","id":9,"lat":0.005,"lon":0.005,"tags":{"amenity":"library","name":"Books"}}`,
	}
	s := newSite(t)
	before := s.publish(append(others, cafe(2, 3, "Out"))...).files()
	var changed []string
	for path, text := range s.publish(append(others, cafe(2, 3, "Out", `"internet_access":"no"`, weekdays))...).files() {
		if text != before[path] {
			changed = append(changed, path)
		}
	}
	want := []string{"feed.json", "notes/cafes-market.html", "notes/cafes-market.json", "notes/index.html", "notes/lists/cafes.json"}
	if slices.Sort(changed); !slices.Equal(changed, want) {
		t.Errorf("these changed: %q", changed)
	}
}

func TestValidateListsFaultsWithTheirCodes(t *testing.T) {
	valid := post("a", 1, "Title")
	for document, want := range map[string]string{
		valid: "",
		strings.NewReplacer("/0.1", "/9", `"en"`, `"English"`).Replace(valid): "INVALID_PUBLICATION $.language|UNSUPPORTED_PROTOCOL $.protocol",
		"{": "INVALID_PUBLICATION $",
	} {
		var faults []string
		for _, fault := range Validate([]byte(document)) {
			faults = append(faults, fault.Code+" "+fault.Path)
		}
		if got := strings.Join(faults, "|"); got != want {
			t.Errorf("%s: got %s", document, got)
		}
	}
}
