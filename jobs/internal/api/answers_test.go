package api

import (
	"net/http"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/placegate/placegate/pipeline"
	"github.com/placegate/placegate/schemas"
)

func TestRoutesAnswerOrNameTheFault(t *testing.T) {
	r := newRig(t)
	const retraction = `{"protocol": "agent-publication/0.1", "contentId": "a", "revision": 2, "action": "retract", "reason": "Closed."}`
	first := func(name string) string { return `"results":\[{"id":"\w+","name":"` + name }
	for _, test := range []struct {
		// A request with a body is a POST.
		target, body string
		status       int
		want         string
	}{
		{"/find?q=a+cafe+with+wifi", "", 200, first("Lantern Coffee") + `.*"source_id":"node/1"`},
		{"/find?q=a+cafe&q=open+now&now=2026-07-08T22:00", "", 200, first("Night Owl")},
		{"/find", `{"messages": ["a cafe", "open now"], "now": "2026-07-08T09:00:00+14:00"}`, 200, first("Lantern Coffee")},
		{"/find", "", 400, "q is missing"},
		{"/find?q=cafe&now=soon", "", 400, "a date and a time"},
		{"/find?q=cafe&limit=101", "", 400, "100"},
		{"/find?q=" + strings.Repeat("a", 1001), "", 400, "1,?000"},
		{"/find", `{"messages": []}`, 400, "message"},
		{"/find", `{"messages": "a cafe"}`, 400, "messages has a value of the wrong type"},
		{"/find", `{"query": "a cafe"}`, 400, "unknown field.*query"},
		{"/find", `{"messages": ["a"]} {}`, 400, "is a JSON object"},

		{"/place?id=node/1", "", 200, `"field":"feature","value":"Wi-Fi","mode":"fact".*"snippet":"internet_access=wlan".*OpenStreetMap`},
		{"/place?id=portal/3", "", 200, `"ancestry":\[{[^}]*"Old Harbour".*"kind":"user_material","statement":"portal"`},
		{"/place?id=Custom+House", "", 404, "resolve finds a place by name"},
		{"/place?id=", "", 404, "no place has"},
		{"/place", "", 400, "id is missing"},

		{"/blocks?q=wifi+lantern", "", 200, `"mode":"fact".*"Lantern Coffee".*openstreetmap.org/node/1".*"origin":{"kind":"web"`},
		{"/blocks?q=wifi&mode=fiction", "", 200, `"hits":\[\]`},
		{"/blocks?q=wifi&mode=rumour", "", 400, "a mode is one of"},
		{"/blocks?q=wifi&origin=moon", "", 400, "an origin is one of"},
		{"/blocks?q=wifi&limit=-1", "", 400, "from 1 to 100"},

		{"/validate", "\ufeff" + retraction, 200, `^{"valid":true,"faults":\[\]}`},
		{"/validate", strings.Replace(retraction, "2", "0", 1), 200, `"valid":false.*"path":"\$.revision"`},
		{"/validate", "no JSON", 200, `"valid":false`},
	} {
		method := http.MethodGet
		if test.body != "" {
			method = http.MethodPost
		}
		if got := r.ask(method, test.target, test.body); got.status != test.status || !regexp.MustCompile(test.want).MatchString(got.body) {
			t.Errorf("%.60s %.60s gives %d %s, want %d and %s", test.target, test.body, got.status, got.body, test.status, test.want)
		}
	}
}

func TestNoRouteOrFileShowsWhatIsRestricted(t *testing.T) {
	r := newRig(t)
	live := filepath.Join(r.workspace.Dir, "current")
	targets := []string{"/find?q=cafe&limit=100", "/find?q=lantern+coffee", "/blocks?q=cafe", "/place?id=node/1", "/place?id=portal/2"}
	linked := map[schemas.EntityID]int{}
	for source, err := range pipeline.ReadTable(live, schemas.Sources) {
		r.check(err)
		linked[source.EntityID]++
		targets = append(targets, "/place?id="+string(source.EntityID))
		if got := r.ask(http.MethodGet, "/place?id="+string(source.SourceID), ""); source.Restricted != (got.status == http.StatusNotFound) {
			t.Errorf("%+v gives %d", source, got.status)
		}
	}
	if len(linked) != 10 {
		t.Errorf("the vendor's Lantern Coffee should be one place with the map's: %v", linked)
	}
	manifest, err := r.workspace.Manifest("")
	r.check(err)
	for _, file := range manifest.Outputs {
		targets = append(targets, "/"+strings.TrimPrefix(file.Name, "site/"))
	}
	for _, target := range targets {
		body := strings.ToLower(r.ask(http.MethodGet, target, "").body)
		if strings.Contains(body, "zanzibar") || strings.Contains(body, "vendor") {
			t.Errorf("%s gives %.2000s", target, body)
		}
	}
	if tables, err := os.ReadFile(filepath.Join(live, "manifest.json")); err != nil || !strings.Contains(string(tables), "vendor") {
		t.Errorf("the release lacks the vendor: %v", err)
	}
}
