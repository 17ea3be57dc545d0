package site

import (
	"math/rand/v2"
	"slices"
	"strings"
	"testing"
)

func TestFold(t *testing.T) {
	for text, want := range map[string]string{
		"L'Hôtel de PARIS": "l hotel de paris", "Straße": "strasse", "الإِمَارَة": "الاماره", "成都市": "成 都 市", "Ｔ２": "t2",
	} {
		expect(t, text, strings.Join(strings.Fields(fold(text)), " "), want)
	}
}

func TestAWordsLongestShardHoldsItsNames(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 1))
	var postings []posting
	for entry := range 20_000 {
		word := ""
		for range 1 + random.IntN(7) {
			word += string([]rune("abcé")[random.IntN(4)])
		}
		postings = append(postings, posting{word, entry})
	}
	index := &searchIndex{shards: map[string][]int{}, sizes: map[string]int{}}
	index.split("", postings)
	for _, p := range postings {
		prefix := []rune(p.word)
		for index.shards[string(prefix)] == nil {
			prefix = prefix[:len(prefix)-1]
		}
		if shard := index.shards[string(prefix)]; !slices.Contains(shard, p.entry) || len(shard) > 1000 {
			t.Fatalf("the shard %q, of %d names, is too large or lacks %q", string(prefix), len(shard), p.word)
		}
	}
}
