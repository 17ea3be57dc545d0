//go:build e2e

package e2e

import (
	"bytes"
	"fmt"
	"html"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"
)

// siteMarket runs a workspace with a configuration, in which DATA stands for the folder of the public test data.
func siteMarket(t *testing.T, dir, asOf, config string) string {
	t.Helper()
	data := os.Getenv("PLACEGATE_TEST_DATA")
	if data == "" && strings.Contains(config, "DATA") {
		t.Skip("set PLACEGATE_TEST_DATA to the test data folder to run this test")
	}
	writeInto(t, dir, "placegate.yaml", strings.NewReplacer("DATA", data, "SITE", siteURL).Replace(config))
	placegate(t, "run", "-C", dir, "--as-of", asOf)
	return filepath.Join(dir, "current")
}

// openSite also fails the test on any error in the console.
func openSite(t *testing.T, releaseDir string) *readerTab {
	t.Helper()
	r := openReader(t, releaseDir)
	messages := chromedp.Console(r.ctx)
	go func() {
		for message, err := range messages {
			if err == nil && message.Type == chromedp.ConsoleError {
				t.Errorf("the console says %s", message)
			}
		}
	}()
	r.visit("index.html")
	return r
}

// findPlace types into the header's box, and waits for its list.
func (r *readerTab) findPlace(text string) {
	r.Helper()
	r.do(chromedp.Focus("#place-query"), chromedp.KeyEvent(text), chromedp.WaitVisible(".place-search a"))
}

// goToPlace opens the first result by the keyboard.
func (r *readerTab) goToPlace(text string) {
	r.Helper()
	r.findPlace(text)
	r.press(kb.Enter)
}

func TestSiteOfMonaco(t *testing.T) {
	t.Parallel()
	const config = "name: Monaco\nprofile: mc\nsite: {base_url: SITE}\nosm:\n- file: DATA/osm/monaco-2026-07-10.osm.pbf\n"
	dir := t.TempDir()
	live := siteMarket(t, dir, "2026-07-10", config)
	before := siteFiles(t, live)
	checkLinks(t, before)

	r := openSite(t, live)
	r.checkPage("monaco-home")
	isShard := func(path string) bool { return strings.HasPrefix(path, "search/") }
	shardsLoaded := func() int {
		r.mutex.Lock()
		defer r.mutex.Unlock()
		return len(slices.DeleteFunc(slices.Clone(r.requested), func(path string) bool { return !isShard(path) }))
	}
	if loaded := shardsLoaded(); loaded != 0 {
		t.Errorf("a page loaded %d files of the index before any search", loaded)
	}
	// The skip link and the name of the site come before the box.
	r.do(chromedp.KeyEvent(kb.Tab+kb.Tab+kb.Tab), chromedp.KeyEvent("odeon"), chromedp.WaitVisible(".place-search a"))
	if loaded := shardsLoaded(); loaded != 2 {
		t.Errorf("a search loaded %d files, want the list of shards and one of them", loaded)
	}
	r.keepScreenshot("site-search")
	r.press(kb.ArrowDown + kb.Enter)
	r.shows("h1", "Tour Odéon")
	r.shows(".crumbs", "La Rousse")
	r.checkPage("monaco-building")

	r.goToPlace("монте-карло")
	r.shows("h1", "Monte-Carlo")
	r.shows("#neighbours", "Larvotto")
	r.shows("#notes", "Cafés in Monte-Carlo")
	r.checkPage("monaco-quarter")

	r.visit("notes/index.html")
	r.goToPlace("louis xv")
	r.do(chromedp.WaitVisible("details[open] li:target"))
	r.shows("li:target", "Louis XV")

	writeInto(t, dir, "new.osm", `<osm version="0.6"><node id="-1" lat="43.7403" lon="7.4262"><tag k="shop" v="books"/>`+
		`<tag k="name" v="Zanzibar Books"/></node></osm>`)
	changed := 0
	for name, content := range siteFiles(t, siteMarket(t, dir, "2026-07-11", config+"- file: new.osm\n")) {
		isIndex := name == "sitemap.xml" || isShard(name)
		if !bytes.Equal(content, before[name]) {
			if changed++; !isIndex && !bytes.Contains(content, []byte("Zanzibar")) {
				t.Errorf("%s changed, and does not show the new shop", name)
			}
		}
	}
	if t.Logf("one new shop changed %d of %d files", changed, len(before)); changed == 0 {
		t.Error("the new shop is nowhere")
	}
}

func TestSiteOfDubaiRunsRightToLeft(t *testing.T) {
	t.Parallel()
	live := siteMarket(t, t.TempDir(), "2026-07-10", `name: دبي
profile: ae
site: {base_url: SITE, language: ar}
osm: [{file: DATA/osm/dubai-places-2025-02-06.osm.pbf}]
tables:
- path: DATA/names/dubai-registry/communities.geojson
- path: DATA/listings/dld-transactions.csv
`)
	checkLinks(t, siteFiles(t, live))
	r := openSite(t, live)
	r.checkPage("dubai-home")
	r.goToPlace("مرسي دبي")
	r.shows("h1", "مرسى دبي")
	r.shows("#transactions", "مبيعات")
	const box = "document.querySelector(%q).getBoundingClientRect()"
	if r.evaluate(box+".left > "+box+".left", "h1", ".map") != "true" {
		t.Error("the heading is not to the right of the map")
	}
	r.checkPage("dubai-community")

	seamed := query[struct{ ID string }](t, live, "SELECT entity_id AS id FROM seams WHERE kind = 'overlap' ORDER BY area_m2 DESC LIMIT 1")
	r.visit("places/" + seamed[0].ID + ".html")
	r.do(chromedp.WaitVisible(".map .disputed path"), chromedp.WaitVisible("#seams a"))
	r.checkPage("dubai-seam")
}

func TestSiteOfTheExampleHasNoBrokenLink(t *testing.T) {
	t.Parallel()
	dir := t.TempDir()
	placegate(t, "init", dir, "--example")
	config, err := os.ReadFile(filepath.Join(dir, "placegate.yaml"))
	if err != nil {
		t.Fatal(err)
	}
	checkLinks(t, siteFiles(t, siteMarket(t, dir, "2026-07-10", strings.Replace(string(config), `# base_url: ""`, "base_url: SITE", 1))))
}

func TestMarkupInANameStaysInertInTheSite(t *testing.T) {
	t.Parallel()
	const name = `Harm </title></text></svg>'" ` + markup
	dir := t.TempDir()
	tags := fmt.Sprintf(`<tag k="name" v="%s"/><tag k="name:ar" v="%[1]s ar"/><tag k="addr:street" v="%[1]s"/>`, html.EscapeString(name)) +
		`<tag k="website" v="javascript:window.harmed=1//example.org"/>`
	writeInto(t, dir, "town.osm", `<osm version="0.6">
		<node id="1" lat="45" lon="7"/><node id="2" lat="45" lon="7.001"/><node id="3" lat="45.001" lon="7.001"/>
		<node id="4" lat="45.0002" lon="7.0008"><tag k="amenity" v="cafe"/>`+tags+`</node>
		<way id="1"><nd ref="1"/><nd ref="2"/><nd ref="3"/><nd ref="1"/><tag k="building" v="&lt;img src=x&gt;"/>`+tags+`</way></osm>`)
	writeInto(t, dir, "portal.csv", "id,name,type,lat,lon,slug,website\n1,Plain House,building,45.0005,7.0012,old/house,javascript:alert(1)\n")
	live := siteMarket(t, dir, "2026-07-10",
		"name: <img src=x>\nsite: {base_url: SITE}\nosm: [{file: town.osm}]\ntables: [{path: portal.csv}]")
	checkLinks(t, siteFiles(t, live))

	r := openSite(t, live)
	r.checkPage("markup-home")
	r.findPlace("harm")
	r.shows(".place-search a", name)
	r.press(kb.Enter)
	r.shows("h1", name)
	r.shows("#facts", "javascript:")
	r.checkPage("markup-place")
	const data = `JSON.parse(document.querySelector("[type='application/ld+json']").text)[0]`
	if got := r.evaluate(data + ".name"); got != name || strings.Contains(r.evaluate("JSON.stringify("+data+")"), "javascript:") {
		t.Errorf("the JSON-LD has the name %q, or the website", got)
	}
	if label := r.evaluate("document.querySelector('.map .first text').textContent"); !strings.HasPrefix(label, "Harm </title></text></svg>") {
		t.Errorf("the map's label is %q", label)
	}

	r.do(chromedp.Navigate(r.root+"go/old/house.html"), chromedp.WaitVisible("#facts"))
	r.shows("h1", "Plain House")
}
