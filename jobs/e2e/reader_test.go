//go:build e2e

package e2e

import (
	"encoding/json"
	"fmt"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"testing"

	"github.com/chromedp/chromedp"
)

const (
	readerPrefix = "/guides/town/"
	imageMarkup  = `<img src=x onerror="window.harmed=1">`
	markup       = imageMarkup + `</script><script>window.harmed=1</script>`
)

// readerTab shows a site that is served under a sub-path.
type readerTab struct {
	*tab
	root string

	mutex     sync.Mutex
	requested []string
}

// openReader fails the test on any request that the site cannot answer, beside what fails any tab.
func openReader(t *testing.T, releaseDir string) *readerTab {
	t.Helper()
	r := &readerTab{}
	site := filepath.Join(releaseDir, "site")
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, request *http.Request) {
		path, inSite := strings.CutPrefix(request.URL.Path, readerPrefix)
		file, err := os.Open(filepath.Join(site, path))
		if !inSite || err != nil {
			t.Errorf("the browser asked for %s", request.URL)
			http.NotFound(w, request)
			return
		}
		defer file.Close()
		r.mutex.Lock()
		r.requested = append(r.requested, path)
		r.mutex.Unlock()
		info, _ := file.Stat()
		http.ServeContent(w, request, path, info.ModTime(), file)
	}))
	t.Cleanup(server.Close)
	r.root = server.URL + readerPrefix
	r.tab = openTab(t, r.root+"notes/index.html")
	return r
}

func (r *readerTab) visit(path string) {
	r.Helper()
	r.load(chromedp.Navigate(r.root + path))
}

func (r *readerTab) texts(selector string) []string {
	r.Helper()
	var texts []string
	const visible = "JSON.stringify([...document.querySelectorAll(%q)].filter(e => e.checkVisibility()).map(e => e.textContent))"
	if err := json.Unmarshal([]byte(r.evaluate(visible, selector)), &texts); err != nil {
		r.Fatal(err)
	}
	return texts
}

// search types a query into the feed, and returns the titles that it finds.
func (r *readerTab) search(query string) []string {
	r.Helper()
	r.evaluate("document.querySelector('#note-query').focus()")
	r.retype(query)
	r.do(chromedp.WaitReady(`#feed:not([aria-busy="true"])`))
	return r.texts("#feed h2")
}

// checkPage wants a page that ran nothing of its content, loaded nothing from elsewhere, and fits a desktop and a phone.
func (r *readerTab) checkPage(name string) {
	r.Helper()
	const harm = `JSON.stringify([window.harmed, ...[...document.querySelectorAll("main :is(img, script, iframe, audio, video, [onerror])")],
		...[...document.links].filter(a => !/^https?:$/.test(a.protocol)).map(a => a.href),
		...performance.getEntriesByType("resource").map(e => e.name).filter(name => !name.startsWith(%q))].filter(Boolean))`
	if found := r.evaluate(harm, r.root); found != "[]" {
		r.Errorf("%s has %s", name, found)
	}
	for _, screen := range []struct {
		name          string
		width, height int64
	}{{"phone", 390, 1700}, {"desktop", 1366, 1500}} {
		r.do(chromedp.EmulateViewport(screen.width, screen.height))
		if r.evaluate("document.documentElement.scrollWidth > innerWidth") != "false" {
			r.Errorf("%s is wider than a %s", name, screen.name)
		}
		r.keepScreenshot("reader-" + name + "-" + screen.name)
	}
}

func writeInto(t *testing.T, dir, name, text string) {
	t.Helper()
	path := filepath.Join(dir, name)
	if err := os.MkdirAll(filepath.Dir(path), 0o700); err != nil {
		t.Fatal(err)
	}
	if err := os.WriteFile(path, []byte(text), 0o600); err != nil {
		t.Fatal(err)
	}
}

func guestPost(id, title, summary string) string {
	return fmt.Sprintf(`{"protocol":"agent-publication/0.1","contentId":%q,"revision":1,"action":"publish","title":%q,"summary":%q,`+
		`"language":"en","evidence":[],"blocks":[{"id":"a","type":"text","mode":"opinion","text":"Worth the walk to the lighthouse."}]}`,
		id, title, summary)
}

// everyBlock has each type and mode of block, with markup wherever the format takes text.
var everyBlock = strings.ReplaceAll(`{"protocol":"agent-publication/0.1","contentId":"cafes-market","revision":3,"action":"publish",
	"title":"A year of coffee MARKUP","summary":"What the quay drank. MARKUP","language":"en","topics":["coffee"],
	"origin":{"kind":"web","statement":"From the harbour's accounts. MARKUP"},"extensions":{"newsroom.facets":{"cups":"Sold"}},
	"evidence":[{"id":"e","url":"https://accounts.example/2026?a=\"><b>","label":"Accounts MARKUP","locator":"MARKUP",
		"retrievedAt":"2026-07-01"}],
	"blocks":[
		{"id":"t","type":"text","mode":"opinion","text":"It was a good year.\nMARKUP"},
		{"id":"q","type":"quote","mode":"fact","evidenceIds":["e"],"text":"We never ran out of beans."},
		{"id":"cups","type":"table","mode":"fact","evidenceIds":["e"],"columns":["Stall","Cups","Sold"],
			"rows":[["javascript:window.harmed=1",1200,"Tea, <b>x</b>"],["MARKUP",80.5,"<b>x</b>"],["https://stall.example/menu",0,"Tea"]]},
		{"id":"c","type":"chart","mode":"analysis","evidenceIds":["e"],"chartType":"bar","unit":"cups a day",
			"points":[{"label":"Spring","value":40},{"label":"Summer","value":80},{"label":"</svg>MARKUP","value":0}]},
		{"id":"m","type":"media","mode":"opinion","mediaType":"image","url":"https://pictures.example/quay.png","alt":"The quay MARKUP"},
		{"id":"k","type":"component","mode":"fiction","component":"story-map@1.0.0","props":{"html":"MARKUP"},
			"fallback":[{"id":"f","type":"text","mode":"fiction","text":"The gull ordered a double."}]}]}`,
	"MARKUP", strings.ReplaceAll(imageMarkup, `"`, `\"`))

// readerMarket has three nights, 60 and 20 days apart, each of which brings other publishers' posts.
func readerMarket(t *testing.T) string {
	t.Helper()
	dir := t.TempDir()
	var cafes []string
	for i, tags := range []string{
		fmt.Sprintf(`"name":%q,"website":"javascript:window.harmed=1","internet_access":"wlan"`, markup),
		`"name":"Gull Coffee","internet_access":"wlan","outdoor_seating":"yes","opening_hours":"Mo-Fr 07:00-15:00; Sa 08:00-14:00"`,
		`"name":"Anchor","outdoor_seating":"yes","dog":"yes"`, `"name":"مقهى الميناء","internet_access":"yes"`, `"name":"Plain"`, `"name":"Dull"`,
	} {
		cafes = append(cafes, fmt.Sprintf(`{"type":"node","id":%d,"lat":45,"lon":%d,"tags":{"amenity":"cafe",%s}}`, i+1, i, tags))
	}
	writeInto(t, dir, "town.json", `{"elements":[`+strings.Join(cafes, ",")+`]}`)
	writeInto(t, dir, "answers.csv", "place,about,Wi-Fi,hours,website\n"+
		"Anchor,We have roasted on the quay since 1998.,\"Yes, free\",Daily from 8 to 6,javascript:window.harmed=1\n")
	writeInto(t, dir, "placegate.yaml", `{name: Wrenhaven, osm: [{file: town.json}], notes: {merchants: answers.csv, publishers: [
		{name: First, path: first}, {name: Second, path: second}, {name: Third, path: third}]}}`)
	for _, folder := range []string{"first", "second", "third"} {
		writeInto(t, dir, folder+"/.keep", "")
	}
	writeInto(t, dir, "third/old.json", guestPost("old", "Regatta, 60 days ago", "Boats."))
	placegate(t, "run", "-C", dir, "--as-of", "2026-05-11")
	writeInto(t, dir, "second/recent.json", guestPost("recent", "Regatta, 20 days ago", "Boats."))
	placegate(t, "run", "-C", dir, "--as-of", "2026-06-20")
	writeInto(t, dir, "first/fresh.jsonl", strings.Join([]string{
		guestPost("a", "Regatta, fresh", "A kite flew."), guestPost("b", "Regatta, fresh again", "Boats."), guestPost("c", "The kite", "Up."),
	}, "\n"))
	writeInto(t, dir, "third/blocks.json", everyBlock)
	placegate(t, "run", "-C", dir, "--as-of", "2026-07-10")
	placegate(t, "verify", "-C", dir)
	return filepath.Join(dir, "current")
}

func (r *readerTab) expect(what string, got []string, want ...string) {
	r.Helper()
	if !slices.Equal(got, want) {
		r.Errorf("%s: got %q, want %q", what, got, want)
	}
}

func TestReader(t *testing.T) {
	t.Parallel()
	r := openReader(t, readerMarket(t))
	r.checkPage("feed")
	r.mutex.Lock()
	if at := slices.IndexFunc(r.requested, func(path string) bool { return strings.HasSuffix(path, ".json") }); at >= 0 {
		t.Errorf("the feed loaded %s before any search", r.requested[at])
	}
	r.mutex.Unlock()

	r.expect("freshness and crowding", r.search("regatta"),
		"Regatta, fresh", "Regatta, 20 days ago", "Regatta, fresh again", "Regatta, 60 days ago")
	r.expect("a title over a summary", r.search("KITE"), "The kite", "Regatta, fresh")
	r.expect("a publisher and a block", r.search("second/lighthouse"), "Regatta, 20 days ago")
	r.expect("every word", r.search("regatta submarine"))
	r.expect("a fallback", r.search("double"), "A year of coffee "+imageMarkup)
	r.checkPage("search")
	r.visit("notes/index.html?q=cafes+wifi")
	r.do(chromedp.WaitReady(`#feed:not([aria-busy="true"])`))
	r.expect("a query in the address", r.texts("#feed h2"), "Cafés in Wrenhaven")

	r.load(chromedp.Click("#feed a"))
	r.expect("the chips", r.texts(".facets bdi"), "Wi-Fi", "Outdoor seating")
	r.do(chromedp.Click(`.facets [value="Wi-Fi"]`))
	r.expect("one chip", r.texts("#block-places tbody th bdi"), "Gull Coffee", markup, "مقهى الميناء")
	r.do(chromedp.KeyEvent("\t "))
	r.expect("two chips, by keyboard", r.texts("#block-places tbody th bdi"), "Gull Coffee")
	r.shows(".facets [role=status]", "1 of 6")
	r.do(chromedp.Click(`.facets [value="Wi-Fi"]`))
	r.expect("a chip taken off", r.texts("#block-places tbody th bdi"), "Gull Coffee", "Anchor")
	r.expect("the evidence", []string{r.evaluate("document.querySelector('#block-places .cite').href")},
		"https://www.openstreetmap.org/node/2")
	r.checkPage("note")

	r.load(chromedp.Click("#block-places a.badge"))
	r.shows("main", "These are the claims of Anchor")
	r.shows("#block-claims", "javascript:window.harmed=1")
	r.checkPage("official")

	r.visit("notes/by/third/cafes-market.html")
	r.expect("the modes", r.texts(".block > header .badge"), "Opinion", "Fact", "Fact", "Analysis", "Opinion", "Fiction")
	r.expect("the bars", []string{r.evaluate("[...document.querySelectorAll('.chart rect')].map(e => e.getAttribute('width'))")},
		"50.0%,100.0%,0.0%")
	r.shows("#block-m", "View the image at pictures.example")
	r.checkPage("blocks")
	r.do(chromedp.Click(`.facets [value="<b>x</b>"]`))
	r.expect("another publisher's chips", r.texts("#block-cups tbody td:nth-child(2)"), "1200", "80.5")
}

func TestReaderOnSantaClara(t *testing.T) {
	t.Parallel()
	root := os.Getenv("PLACEGATE_TEST_DATA")
	if root == "" {
		t.Skip("set PLACEGATE_TEST_DATA to the test data folder to run this test")
	}
	live := release(t, "--osm", filepath.Join(root, "osm", "santa-clara-cafes-2026-10-13.osm.pbf"))
	placegate(t, "verify", "-C", filepath.Dir(live))
	r := openReader(t, live)
	found := r.search("wifi santa")
	if len(found) == 0 || !strings.HasPrefix(found[0], "Cafés in Santa Clara") {
		t.Fatalf("found %q", found)
	}

	r.load(chromedp.Click("#feed a"))
	r.checkPage("real-note")
	all := len(r.texts("#block-places tbody tr"))
	r.do(chromedp.Click(`.facets [value="Wi-Fi"]`))
	rows := r.texts("#block-places tbody tr")
	if len(rows) < 2 || len(rows) >= all || slices.ContainsFunc(rows, func(row string) bool { return !strings.Contains(row, "Wi-Fi") }) {
		t.Errorf("Wi-Fi leaves, of %d rows: %q", all, rows)
	}
}
