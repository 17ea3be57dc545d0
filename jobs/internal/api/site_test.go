package api

import (
	"net/http"
	"os"
	"path/filepath"
	"strings"
	"testing"
)

func TestEachFileOfTheSiteIsServedAsItIs(t *testing.T) {
	r := newRig(t)
	manifest, err := r.workspace.Manifest("")
	r.check(err)
	types := map[string]bool{}
	for _, file := range manifest.Outputs {
		path, isInSite := strings.CutPrefix(file.Name, "site")
		if !isInSite {
			continue
		}
		want, err := os.ReadFile(filepath.Join(r.workspace.ReleaseDir(manifest), file.Name))
		r.check(err)
		got := r.ask(http.MethodGet, path, "")
		types[got.header.Get("Content-Type")] = true
		if got.body != string(want) || got.release != manifest.Release || got.header.Get("X-Content-Type-Options") != "nosniff" {
			t.Errorf("%s gives %d, %v", path, got.status, got.header)
		}
		if again := r.ask(http.MethodGet, path, "", "If-None-Match: "+got.header.Get("ETag")); again.status != http.StatusNotModified {
			t.Errorf("%s is sent again: %d", path, again.status)
		}
	}
	if !types["text/html; charset=utf-8"] || !types["text/javascript; charset=utf-8"] || types["application/octet-stream"] {
		t.Errorf("the media types are %v", types)
	}
}

func TestPathsLeadToPagesAndNowhereElse(t *testing.T) {
	r := newRig(t)
	r.write("current/site/stray.html", "not in the manifest")
	const browser = "Accept: text/html,*/*"
	for target, want := range map[string]reply{
		"/":                          {status: 200, body: "<!doctype html>"},
		"/notes/":                    {status: 200, body: "<!doctype html>"},
		"/assets/":                   {status: 404, body: "<h1>No such page"},
		"/stray.html":                {status: 404, body: "<h1>No such page"},
		"/manifest.json":             {status: 404, body: "<h1>No such page"},
		"/../listings.parquet":       {status: 404, body: "<h1>No such page"},
		"/notes/..%2f..%2fviews.sql": {status: 404, body: "<h1>No such page"},
	} {
		if got := r.ask(http.MethodGet, target, "", browser); got.status != want.status || !strings.Contains(got.body, want.body) {
			t.Errorf("%s gives %d %.80q, want %+v", target, got.status, got.body, want)
		}
	}
	if got := r.ask(http.MethodGet, "/notes?q=tea", ""); got.header.Get("Location") != "notes/?q=tea" {
		t.Errorf("a folder with no slash gives %+v", got)
	}
	if got := r.ask(http.MethodPost, "/", ""); got.status != http.StatusMethodNotAllowed {
		t.Errorf("POST gives %+v", got)
	}
	link := []string{"Sec-Fetch-Site: cross-site", "Sec-Fetch-Mode: navigate", "Sec-Fetch-Dest: document"}
	if page, route := r.ask(http.MethodGet, "/", "", link...), r.ask(http.MethodGet, "/health", "", link...); page.status != 200 ||
		route.status != http.StatusForbidden {
		t.Errorf("a link from another site gives %d for a page, and %d for a route", page.status, route.status)
	}
}
