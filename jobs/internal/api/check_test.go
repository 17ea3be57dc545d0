package api

import (
	"net/http"
	"regexp"
	"strings"
	"testing"
)

func TestCheck(t *testing.T) {
	r := newRig(t)
	const honest = `{"community": "Old Harbour", "tower": "Custom Huose", "beds": "3 B/R"}`
	for _, test := range []struct {
		body   string
		status int
		want   string
	}{
		{honest, http.StatusOK, `^{"id":"1","region":"accept".*"bedrooms":3`},
		{"[" + honest + `, 7, {"id": "x"}]`, http.StatusOK, `^\[{"id":"1","region":"accept".*"row 2","region":"reject".*"x","region":"review"`},
		{"[]", http.StatusOK, `^\[\]`},
		{"", http.StatusBadRequest, "neither one JSON object"},
		{`{"id":`, http.StatusBadRequest, "neither one JSON object"},
		{"[" + strings.Repeat("{},", mostListings) + "{}]", http.StatusBadRequest, "the limit is 1000"},
		{strings.Repeat(" ", 1<<19), http.StatusRequestEntityTooLarge, "over the limit"},
	} {
		if got := r.ask(http.MethodPost, "/check", test.body); got.status != test.status || !regexp.MustCompile(test.want).MatchString(got.body) {
			t.Errorf("%.80q gives %+v, want %d and %s", test.body, got, test.status, test.want)
		}
	}
	got := r.ask(http.MethodPost, "/check", `{"location": "Old Harbour", "building": "vendor/1"}`)
	if !strings.Contains(got.body, `"region":"accept"`) || strings.Contains(got.body, "Zanzibar") || strings.Contains(got.body, "entity_id") {
		t.Errorf("a listing in a restricted building gives %s", got.body)
	}
}
