package main

import (
	"slices"
	"strings"
)

// trigrams is the plain way to search names: an inverted index of their runs of three letters, ranked by Jaccard similarity.
type trigrams struct {
	names   []string
	sizes   []int
	holders map[string][]int32
	// shared is scratch space, by name.
	shared []uint8
}

func trigramsOf(text string) []string {
	const size = 3
	padded := "  " + strings.ToLower(text) + " "
	var all []string
	for at := 0; at+size <= len(padded); at++ {
		all = append(all, padded[at:at+size])
	}
	slices.Sort(all)
	return slices.Compact(all)
}

func newTrigrams(names []string) *trigrams {
	index := &trigrams{names: names, sizes: make([]int, len(names)), holders: map[string][]int32{}, shared: make([]uint8, len(names))}
	for i, name := range names {
		for _, trigram := range trigramsOf(name) {
			index.sizes[i]++
			index.holders[trigram] = append(index.holders[trigram], int32(i))
		}
	}
	return index
}

func (t *trigrams) search(query string) (string, error) {
	asked := trigramsOf(query)
	for _, trigram := range asked {
		for _, holder := range t.holders[trigram] {
			t.shared[holder]++
		}
	}
	best, bestShared, bestUnion := "", 0, 1
	for i, count := range t.shared {
		shared := int(count)
		if union := len(asked) + t.sizes[i] - shared; shared*bestUnion > bestShared*union {
			best, bestShared, bestUnion = t.names[i], shared, union
		}
	}
	clear(t.shared)
	return best, nil
}
