package api

import (
	"net/http"
	"path/filepath"
	"strings"
	"testing"

	"github.com/placegate/placegate/stages/resolve"
)

func TestResolveAnswersOrNamesTheFault(t *testing.T) {
	r := newRig(t)
	for target, want := range map[string]reply{
		"/resolve?q=custm+house":                     {status: 200, body: `"name":"Custom House"`},
		"/resolve?q=cust":                            {status: 200, body: `"matched_by":"prefix"`},
		"/resolve?q=cust&whole=true":                 {status: 200, body: `"candidates":[]`},
		"/resolve?q=":                                {status: 200, body: `"candidates":[]`},
		"/resolve?q=harbour&type=building,poi":       {status: 200, body: `"candidates":[]`},
		"/resolve?q=harbour&type=poi&type=community": {status: 200, body: `"name":"Old Harbour"`},
		"/resolve?q=harbour&within=portal/3":         {status: 200, body: `"candidates":[]`},
		"/resolve?q=old+harbour&widen=1":             {status: 200, body: `"name":"Custom House"}],"neighbours":[]`},
		"/resolve?q=%3Cb%3E":                         {status: 200, body: `"query":"\u003cb\u003e"`},
		"/resolve":                                   {status: 400, body: "q is missing"},
		"/resolve?q=a&surface=sell":                  {status: 400, body: "a surface is one of"},
		"/resolve?q=a&type=castle":                   {status: 400, body: "a type is one of"},
		"/resolve?q=a&limit=101":                     {status: 400, body: "from 1 to 100"},
		"/resolve?q=a&limit=few":                     {status: 400, body: "whole number"},
		"/resolve?q=a&widen=perhaps":                 {status: 400, body: "true or false"},
		"/resolve?q=a&within=atlantis":               {status: 400, body: "atlantis"},
		"/resolve?q=%ff":                             {status: 400, body: "not UTF-8"},
		"/resolve?q=%zz":                             {status: 400, body: "not URL-encoded"},
		"/resolve?q=" + strings.Repeat("a", 513):     {status: 400, body: "512 bytes"},
		"/search":                                    {status: 404, body: "/openapi.json"},
	} {
		if got := r.ask(http.MethodGet, target, ""); got.status != want.status || !strings.Contains(got.body, want.body) {
			t.Errorf("%.60s: %+v, want %+v", target, got, want)
		}
	}
	if got := r.ask(http.MethodDelete, "/resolve?q=a", ""); got.status != http.StatusMethodNotAllowed {
		t.Errorf("DELETE gives %+v", got)
	}
}

func TestNothingRestrictedIsServed(t *testing.T) {
	r := newRig(t)
	private, err := resolve.Open(t.Context(), filepath.Join(r.workspace.Dir, "current"), resolve.OpenOptions{})
	r.check(err)
	hidden, err := private.Resolve(resolve.Query{Text: "Zanzibar Lagoon, Old Harbour"})
	if err != nil || len(hidden.Candidates) != 1 {
		t.Fatalf("the restricted place is not in the release: %+v, %v", hidden, err)
	}
	for _, query := range []string{"zanzibar+lagoon", "zanz", "vendor/1", string(hidden.Candidates[0].ID), "old+harbour&widen=true"} {
		_, candidates, _ := strings.Cut(r.ask(http.MethodGet, "/resolve?q="+query, "").body, `"candidates"`)
		if candidates == "" || strings.Contains(candidates, "Zanzibar") || strings.Contains(candidates, "vendor") {
			t.Errorf("%s gives %s", query, candidates)
		}
	}
}
