//go:build e2e

package e2e

import (
	"fmt"
	"net/http"
	"net/http/httptest"
	"path/filepath"
	"testing"

	"github.com/chromedp/chromedp"
)

func TestTheServedSiteIsReachedByALinkFromAnotherSite(t *testing.T) {
	t.Parallel()
	address := servePage(t, "serve", "-C", filepath.Dir(release(t, "--example"))).URL
	other := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, _ *http.Request) {
		fmt.Fprintf(w, `<!doctype html><a href="%splaces/gone.html">A guide</a>`, address)
	}))
	defer other.Close()
	page := openTab(t, other.URL)
	follow := func(selector string) {
		t.Helper()
		page.evaluate("document.querySelector(%q).focus()", selector)
		page.press("\r")
	}
	follow("a")
	if got := page.text("h1"); got != "No such page" {
		t.Fatalf("a missing page says %q", page.text("body"))
	}
	follow("main a")
	if page.text("h1") != "Wrenhaven" || page.evaluate("document.styleSheets[0].cssRules.length > 0") != "true" {
		t.Errorf("the home page has no style, or says %q", page.text("body"))
	}
	page.load(chromedp.Navigate(address + "notes"))
	path, isHidden := page.evaluate("location.pathname"), page.evaluate("document.querySelector('.place-search').hidden")
	if path != "/notes/" || isHidden != "false" {
		t.Errorf("the notes are at %s, and the search box is hidden: %s", path, isHidden)
	}
}
