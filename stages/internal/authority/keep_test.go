package authority

import (
	"slices"
	"strings"
	"testing"
)

func candidates(urls string) []Candidate {
	var found []Candidate
	for url := range strings.FieldsSeq(urls) {
		candidate := Candidate{URL: url, Relevance: 1, Rating: New("", Lists{}).Score(url)}
		if strings.HasSuffix(url, "/unrelated") {
			candidate.Relevance = 0
		}
		found = append(found, candidate)
	}
	return found
}

func TestKeep(t *testing.T) {
	const mixed = "ehow.com/1 a.example/1 a.gov/unrelated bbc.com/1 b.gov/1 www.b.gov/2 b.gov/3 b.gov/1#top"
	for _, test := range []struct {
		mode  Mode
		limit int
		urls  string
		want  string
	}{
		{Prefer, 0, mixed, "b.gov/1 www.b.gov/2 bbc.com/1 a.example/1 ehow.com/1"},
		{"", 3, mixed, "b.gov/1 www.b.gov/2 bbc.com/1"},
		{Strict, 0, mixed, "b.gov/1 www.b.gov/2 bbc.com/1 a.example/1"},
		{Strict, 0, "a.gov/unrelated ehow.com/1", "ehow.com/1"},
		{Off, 0, mixed, "ehow.com/1 a.example/1 bbc.com/1 b.gov/1 www.b.gov/2"},
	} {
		var got []string
		for _, kept := range Keep(candidates(test.urls), test.mode, test.limit, 2) {
			got = append(got, kept.URL)
		}
		if !slices.Equal(got, strings.Fields(test.want)) {
			t.Errorf("%s: got %v, want %s", test.mode, got, test.want)
		}
	}
}

func TestProven(t *testing.T) {
	got := Proven(candidates("a.example/1 a.example/2 a.example/3 a.gov/unrelated b.gov/1 www.bbc.com/1 bbc.com/2"), 5)
	if want := []string{"bbc.com", "b.gov"}; !slices.Equal(got, want) {
		t.Errorf("got %v, want %v", got, want)
	}
}
