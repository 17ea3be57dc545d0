package namescan

import (
	"fmt"
	"slices"
	"strings"
	"testing"
)

func TestFind(t *testing.T) {
	scanner, err := New([]string{"Heron Bay", "Heron Bay Tower", "Bay", "Café Été", "الواحة", "مرسى القصر", "翠湖", "heron-bay", "", "…"})
	if err != nil {
		t.Fatal(err)
	}
	for text, want := range map[string][]string{
		"in HERON\nBAY, by the bay.": {"HERON\nBAY [0 7]", "bay [2]"},
		"Heron Bay Tower's lobby":    {"Heron Bay Tower [1]"},
		"Heron, Bay":                 {"Bay [2]"},
		"Bayside and Ebay":           nil,
		"at CAFE ETE":                {"CAFE ETE [3]"},
		"برج بمرسى القصر وبالواحة، للواحة": {"مرسى القصر [5]", "الواحة [4]", "للواحة [4]"},
		"واحة":          nil,
		"名称为翠湖天地":       {"翠湖 [6]"},
		"\xff Bay \xff": {"Bay [2]"},
		"":              nil,
	} {
		var got []string
		for _, match := range scanner.Find(text) {
			got = append(got, fmt.Sprint(text[match.Start:match.End], " ", match.Names))
		}
		if !slices.Equal(got, want) {
			t.Errorf("%q: got %q, want %q", text, got, want)
		}
	}
}

func TestNoNamesFindNothing(t *testing.T) {
	if scanner, err := New(nil); err != nil || scanner.Find("Heron Bay") != nil {
		t.Errorf("got %v, %v", scanner, err)
	}
}

func manyNames(count int) []string {
	list := make([]string, count)
	for i := range list {
		list[i] = fmt.Sprintf("n%d m%d tower", i, i%977)
	}
	return list
}

// Among so many words, some share a hash.
func TestEachOfManyNamesIsFoundAsItself(t *testing.T) {
	list := manyNames(5_000)
	scanner, err := New(list)
	if err != nil {
		t.Fatal(err)
	}
	matches := scanner.Find(strings.Join(list, " and "))
	if len(matches) != len(list) {
		t.Fatalf("found %d of %d", len(matches), len(list))
	}
	for i, match := range matches {
		if !slices.Equal(match.Names, []int{i}) {
			t.Fatalf("%s was found as %v", list[i], match.Names)
		}
	}
}

func BenchmarkNew(b *testing.B) {
	list := manyNames(100_000)
	b.ReportAllocs()
	for b.Loop() {
		if _, err := New(list); err != nil {
			b.Fatal(err)
		}
	}
}
