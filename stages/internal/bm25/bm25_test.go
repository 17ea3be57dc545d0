package bm25_test

import (
	"math"
	"slices"
	"testing"

	"github.com/placegate/placegate/stages/internal/bm25"
)

func indexOf(texts ...string) *bm25.Index {
	index := &bm25.Index{}
	for _, text := range texts {
		index.Add(bm25.Field{Text: text, Weight: 1})
	}
	return index
}

func TestAScoreFollowsTheFormula(t *testing.T) {
	// One of three documents holds the term, twice, and is 3 terms long against a mean of 2.
	want := math.Log(1+2.5/1.5) * 2 * 2.2 / (2 + 1.2*(0.25+0.75*1.5))
	scores := indexOf("tea tea cake", "cake shop", "bread").Scores("tea Tea")
	if math.Abs(scores[0]-want) > 1e-9 || scores[1] != 0 || scores[2] != 0 {
		t.Errorf("got %v, want %v for the first alone", scores, want)
	}
}

func TestSearch(t *testing.T) {
	index := indexOf("Café du Port", "cafe", "Bakeries and cafés", "parking", "北京烤鸭店", "cafe")
	for query, want := range map[string][]int{
		"CAFES": {1, 5, 0}, "port cafe": {0, 1, 5}, "bakery": {2}, "park": nil, "烤鸭": {4}, "": nil,
	} {
		var got []int
		for _, hit := range index.Search(query, 3) {
			got = append(got, hit.Document)
		}
		if !slices.Equal(got, want) {
			t.Errorf("%q finds %v, want %v", query, got, want)
		}
	}
	if hits := new(bm25.Index).Search("cafe", 3); hits != nil {
		t.Errorf("an empty index finds %v", hits)
	}
}

func TestAHeavierFieldWins(t *testing.T) {
	var index bm25.Index
	index.Add(bm25.Field{Text: "harbour", Weight: 3}, bm25.Field{Text: "tea", Weight: 1})
	titled := index.Add(bm25.Field{Text: "tea", Weight: 3}, bm25.Field{Text: "harbour", Weight: 1})
	if hits := index.Search("tea", 2); len(hits) != 2 || hits[0].Document != titled {
		t.Errorf("got %v", hits)
	}
}
