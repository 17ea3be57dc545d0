//go:build e2e

package e2e

import (
	"bytes"
	"encoding/csv"
	"encoding/json"
	"errors"
	"fmt"
	"html"
	"net/http"
	"net/http/httptest"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"testing"

	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"

	"github.com/placegate/placegate/pipeline"
	"github.com/placegate/placegate/schemas"
)

const (
	markupName = `<img src=x onerror="document.title='run'"> & <b>Sons</b>`
	arabicName = "مقهى الميناء (2)"
)

var quayNames = []string{
	markupName, arabicName, "Copper Kettle", "Gull Coffee", "Salt and Samphire", "Harbour Hardware", "Net Loft", "Tern Books",
	"Anchor Bakery", "Lantern Inn", "Kelp Pharmacy", "Oyster Bar",
}

// quay is a workspace with a map and a table of the same places, in which no link is accepted without a person.
type quay struct {
	*testing.T
	dir string
}

func newQuay(t *testing.T) quay {
	t.Helper()
	q, osm, rows := quay{t, t.TempDir()}, `<osm version="0.6">`, [][]string{{"id", "name", "lat", "lon"}}
	for i, name := range quayNames {
		lat, lon := 25+float64(i)/500, 55+float64(i%4)/500
		osm += fmt.Sprintf(`<node id="%d" lat="%f" lon="%f"><tag k="amenity" v="cafe"/><tag k="name" v="%s"/></node>`,
			i+1, lat, lon, html.EscapeString(name))
		rows = append(rows, []string{fmt.Sprint(i + 1), name, fmt.Sprint(lat + 0.0001), fmt.Sprint(lon)})
	}
	var table bytes.Buffer
	write := func(name, content string) error {
		return os.WriteFile(filepath.Join(q.dir, name), []byte(content), 0o600)
	}
	config := "name: Quay\nosm: [{file: quay.osm}]\ntables: [{path: shops.csv}]\ngate: {accept: 1, review: 0.5}\n"
	err := errors.Join(csv.NewWriter(&table).WriteAll(rows),
		write("shops.csv", table.String()), write("quay.osm", osm+"</osm>"), write("placegate.yaml", config))
	if err != nil {
		t.Fatal(err)
	}
	q.run()
	return q
}

func (q quay) run() {
	q.Helper()
	placegate(q.T, "run", "-C", q.dir)
}

func (q quay) serve() *pageServer {
	return servePage(q.T, "review", "-C", q.dir, "--by", "Ann")
}

func (q quay) entries(kinds ...schemas.EntryKind) []schemas.Entry {
	q.Helper()
	ledger, err := pipeline.Workspace{Dir: q.dir}.Ledger()
	if err != nil {
		q.Fatal(err)
	}
	return ledger.InForce(kinds...)
}

// decided returns the links of the live release that a decision settled, as "subject value region".
func (q quay) decided() []string {
	q.Helper()
	var decided []string
	for verdict, err := range pipeline.ReadTable(filepath.Join(q.dir, "current"), schemas.Verdicts) {
		if err != nil {
			q.Fatal(err)
		}
		if verdict.FactType == schemas.FactSamePlace && verdict.Ruling == schemas.RulingDecision {
			decided = append(decided, fmt.Sprint(verdict.Subject, " ", verdict.Value, " ", verdict.Region))
		}
	}
	slices.Sort(decided)
	return decided
}

// questionOn returns the id of the open question whose title holds a text.
func (q quay) questionOn(text string) string {
	q.Helper()
	for line := range bytes.Lines(run(q.T, "", program(q.T), "review", "list", "-C", q.dir, "--format", "jsonl")) {
		var listed struct{ ID, Question string }
		if json.Unmarshal(line, &listed) == nil && strings.Contains(listed.Question, text) {
			return listed.ID
		}
	}
	q.Fatalf("no question is about %s", text)
	return ""
}

// pair returns the records on the page, as "subject value".
func (t *tab) pair() string {
	return t.evaluate("[...document.querySelectorAll('.records thead .id')].map(id => id.innerText).join(' ')")
}

func TestReviewByKeyboardSurvivesARestartAndARun(t *testing.T) {
	t.Parallel()
	q := newQuay(t)
	server := q.serve()
	page := openTab(t, server.URL)
	page.keepScreenshot("question")
	first, want := page.question(), []string{page.pair() + " accept"}
	page.press("r")
	page.shows("#receipt", "Rejected")
	page.press("u")
	if page.question() != first {
		t.Fatalf("after an undo the page asks %s, want %s", page.question(), first)
	}
	page.press("a")
	skipped := page.question()
	page.press("s")
	want = append(want, page.pair()+" reject")
	page.press("r")

	subject, _, _ := strings.Cut(page.pair(), " ")
	want = append(want, page.pair()+" reject", subject+" node/9 accept")
	page.do(chromedp.KeyEvent("c"))
	page.retype("way/404")
	page.press(kb.Enter)
	page.shows("#problem", `no record "way/404"`)
	page.retype("anchor bak")
	page.do(chromedp.WaitVisible(".suggestions button"), chromedp.KeyEvent(kb.ArrowDown+kb.Enter))
	page.keepScreenshot("correction")
	page.press(kb.Enter)
	page.shows("#receipt", "It is “Anchor Bakery”")

	server.kill()
	page.load(chromedp.Navigate(q.serve().URL))
	page.shows(".status", "3 done today")
	if asked := page.question(); asked == first || asked == skipped {
		t.Errorf("after a restart the page asks %s again", asked)
	}
	for _, entry := range q.entries(schemas.EntryDecision) {
		if entry.By != "Ann" || entry.At.IsZero() || entry.Seconds <= 0 {
			t.Errorf("%+v lacks who, when or how long", entry)
		}
	}
	before := page.question()
	q.run()
	if slices.Sort(want); !slices.Equal(q.decided(), want) {
		t.Errorf("the run decided %q, want %q", q.decided(), want)
	}
	page.load(chromedp.Reload())
	if page.question() == before {
		t.Errorf("the page still asks %s, from the old release", before)
	}
}

func TestTwoCuratorsAtOnceLoseNothing(t *testing.T) {
	t.Parallel()
	const each = 5
	q := newQuay(t)
	address := q.serve().URL
	ann, bob := openTab(t, address), openTab(t, address)
	bob.evaluate("document.querySelector('.person [name=name]').select()")
	bob.press("Bob" + kb.Enter)
	if ann.question() == bob.question() {
		t.Errorf("both were handed %s", ann.question())
	}
	var working sync.WaitGroup
	for _, page := range []*tab{ann, bob} {
		working.Go(func() {
			for range each {
				page.press("a")
			}
		})
	}
	working.Wait()
	bob.load(chromedp.Navigate(address + "?question=" + ann.question()))
	ann.press("a")
	contested := bob.pair()
	bob.press("r")
	bob.shows("#warning", "Ann had already answered")
	q.run()
	if decided := q.decided(); len(decided) != 2*each+1 || !slices.Contains(decided, contested+" reject") {
		t.Errorf("the run decided %q", decided)
	}
	if entries := q.entries(schemas.EntryDecision); len(entries) != 2*each+2 || entries[len(entries)-1].By != "Bob" {
		t.Errorf("the ledger holds %+v", entries)
	}
}

// The run is held, with the workspace locked, by a table that is a pipe.
func TestADecisionDuringARunIsKept(t *testing.T) {
	t.Parallel()
	q := newQuay(t)
	page, path := openTab(t, q.serve().URL), filepath.Join(q.dir, "shops.csv")
	table, err := os.ReadFile(path)
	if err = errors.Join(err, os.Remove(path)); err != nil {
		t.Fatal(err)
	}
	run(t, "", "mkfifo", path)
	night := exec.CommandContext(t.Context(), program(t), "run", "-C", q.dir, "--as-of", "2099-01-01")
	if err := night.Start(); err != nil {
		t.Fatal(err)
	}
	pipe, err := os.OpenFile(path, os.O_WRONLY, 0)
	if err != nil {
		t.Fatal(err)
	}
	if code := exitCode(t, "rollback", "-C", q.dir); code != 5 {
		t.Fatalf("exit code %d: the run does not hold the workspace", code)
	}
	want := []string{page.pair() + " accept"}
	page.press("a")
	page.shows("#receipt", "Saved")
	_, err = pipe.Write(table)
	if err = errors.Join(err, pipe.Close(), night.Wait(), os.Remove(path), os.WriteFile(path, table, 0o600)); err != nil {
		t.Fatal(err)
	}
	// This page was made from the release before.
	want = append(want, page.pair()+" reject")
	page.press("r")
	placegate(t, "run", "-C", q.dir, "--as-of", "2099-01-02")
	if slices.Sort(want); !slices.Equal(q.decided(), want) {
		t.Errorf("the next run decided %q, want %q", q.decided(), want)
	}
}

func TestATornLastLineIsReportedAndTheRestKept(t *testing.T) {
	t.Parallel()
	q := newQuay(t)
	page := openTab(t, q.serve().URL)
	want := []string{page.pair() + " accept"}
	page.press("a")
	torn := page.question()
	page.press("a")
	path := filepath.Join(q.dir, "ledger", "ledger.jsonl")
	info, err := os.Stat(path)
	if err != nil || os.Truncate(path, info.Size()-40) != nil {
		t.Fatal("cannot cut the ledger", err)
	}
	page.load(chromedp.Reload())
	page.shows("#faults", "line 2: the line is torn")
	if page.question() != torn {
		t.Errorf("the page asks %s, want %s again", page.question(), torn)
	}
	want = append(want, page.pair()+" reject")
	page.press("r")
	q.run()
	if slices.Sort(want); !slices.Equal(q.decided(), want) {
		t.Errorf("the run decided %q, want %q", q.decided(), want)
	}
}

func TestNamesAreShownAsText(t *testing.T) {
	t.Parallel()
	q := newQuay(t)
	address := q.serve().URL
	page := openTab(t, address+"?question="+q.questionOn("Sons"))
	page.shows("h1", markupName)
	page.shows(".records", markupName)
	page.press("a")
	page.shows("#receipt", markupName)
	page.do(chromedp.KeyEvent("/"))
	page.retype("sons")
	page.press(kb.Enter)
	page.load(chromedp.Click(".matches a"))
	page.shows("h1", markupName)
	if got := page.evaluate("document.images.length + document.querySelectorAll('bdi b').length"); got != "0" {
		t.Errorf("the name made %s elements", got)
	}

	page.load(chromedp.Navigate(address + "?question=" + q.questionOn(arabicName)))
	page.keepScreenshot("right-to-left")
	// Laid out from left to right, the name's closing bracket would stand to the right of its first letter.
	const endsOnTheLeft = `[...document.querySelectorAll('h1 bdi, .records td bdi')].filter(name => name.innerText === %q).map(name => {
		const left = at => { const range = new Range(); range.setStart(name.firstChild, at); range.setEnd(name.firstChild, at + 1);
			return range.getBoundingClientRect().left; };
		return left(name.innerText.length - 1) < left(0); })`
	if got := page.evaluate(endsOnTheLeft, arabicName); got != "true,true,true,true" {
		t.Errorf("whether each name runs from right to left: %s", got)
	}
	const outside = "performance.getEntriesByType('resource').filter(entry => !entry.name.startsWith(%q)).length"
	if got := page.evaluate(outside, address); got != "0" {
		t.Errorf("the page made %s outside requests", got)
	}
	page.do(chromedp.EmulateViewport(380, 760))
	page.keepScreenshot("narrow")
	if got := page.evaluate("document.documentElement.scrollWidth <= innerWidth"); got != "true" {
		t.Error("the narrow page scrolls sideways")
	}
}

func TestACuratorCorrectsAPlaceAndAddsAnother(t *testing.T) {
	t.Parallel()
	q := newQuay(t)
	address := q.serve().URL
	page := openTab(t, address+"place?id=node/3")
	page.do(chromedp.Click("[data-field=name] summary"))
	page.evaluate("document.querySelector('[data-field=name] [name=value]').select()")
	page.press("Brass Kettle" + kb.Enter)
	page.shows("#statements", "name is “Brass Kettle”")
	page.load(chromedp.Click("a[href^='/add?near']"))
	page.do(chromedp.SendKeys("#addition [name=name]", "Pier Kiosk"), chromedp.Click(".view:not([hidden]) svg"))
	page.press(kb.Enter)
	page.shows("h1", "Pier Kiosk")

	q.run()
	page.load(chromedp.Reload())
	// The middle of the map is the place that it was opened from.
	page.shows("[data-field=location]", "25.00")
	page.load(chromedp.Navigate(address + "place?id=node/3"))
	page.shows("h1", "Brass Kettle")
	page.keepScreenshot("place")
}

func TestAnotherSiteCannotAnswerEvenOnceTheBrowserHasTheToken(t *testing.T) {
	const token = "sixteen-letters-or-more"
	t.Setenv("PLACEGATE_TOKEN", token)
	q := newQuay(t)
	address := q.serve().URL
	page := openTab(t, address)
	page.shows("body", "needs its token")
	page.load(chromedp.Navigate(address + "?token=" + token))
	page.press("a")
	form := fmt.Sprintf(`<!doctype html><form method=post action="%sanswer"><input name=question value=%s><button name=answer value=accept>`,
		address, page.question())
	other := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, _ *http.Request) { fmt.Fprint(w, form) }))
	defer other.Close()
	page.load(chromedp.Navigate(other.URL))
	page.load(chromedp.Click("button"))
	page.shows("body", "Another site may not use this page")
	if entries := q.entries(schemas.EntryDecision); len(entries) != 1 {
		t.Errorf("the ledger holds %+v", entries)
	}
}

func TestTheAuditPageIsBlind(t *testing.T) {
	t.Parallel()
	q := newQuay(t)
	address := servePage(t, "audit", "label", "-C", q.dir, "--by", "Ann").URL
	page := openTab(t, address)
	page.keepScreenshot("audit")
	labelled := 0
	for ; page.question() != ""; labelled++ {
		source := strings.ToLower(page.evaluate("document.documentElement.outerHTML"))
		for _, word := range []string{"score", "accept", "reject", "review", "terms", "probab", "demot", "/place"} {
			if strings.Contains(source, word) {
				t.Fatalf("the page says %q", word)
			}
		}
		page.press("y")
	}
	if labels := q.entries(schemas.EntryLabel); labelled < len(quayNames) || len(labels) != labelled {
		t.Errorf("%d questions gave %d labels", labelled, len(labels))
	}
	page.evaluate("document.querySelector('.person [name=name]').select()")
	page.press("Bob" + kb.Enter)
	for page.question() != "" {
		page.press("n")
	}
	if second := len(q.entries(schemas.EntryLabel)) - labelled; second == 0 || second >= labelled {
		t.Errorf("a second person was asked %d of %d", second, labelled)
	}
	page.load(chromedp.Navigate(address + "place?id=node/3"))
	page.shows("body", "404")
}
