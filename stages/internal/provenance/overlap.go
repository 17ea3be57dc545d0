package provenance

import (
	"maps"
	"slices"
	"strings"

	"github.com/placegate/placegate/stages/internal/names"
)

const (
	// shingleWords is the length of the runs of words by which texts are compared.
	shingleWords = 4
	// A text derives from another if it has leastShare of the shorter one's runs and at least fewestShared, or else manyShared.
	leastShare               = 0.2
	fewestShared, manyShared = 4, 40
)

// copiedFrom returns, for documents in order of publication, the earlier ones whose text each repeats.
// A run of words belongs to the first document that has it, which keeps the work linear.
func copiedFrom(documents []Document) [][]parent {
	parents, sizes := make([][]parent, len(documents)), make([]int, len(documents))
	owners := map[uint64]int{}
	for i, document := range documents {
		runs := shingles(document.Text)
		sizes[i] = len(runs)
		shared := map[int]int{}
		for _, run := range runs {
			if owner, found := owners[run]; found {
				shared[owner]++
			} else {
				owners[run] = i
			}
		}
		for _, owner := range slices.Sorted(maps.Keys(shared)) {
			count := shared[owner]
			if count >= manyShared || count >= fewestShared && float64(count) >= leastShare*float64(min(sizes[i], sizes[owner])) {
				parents[i] = append(parents[i], parent{owner, ByText})
			}
		}
	}
	return parents
}

// SameWording reports two quotations that share a sentence's worth of words in a row.
func SameWording(a, b string) bool {
	const fewestRuns = 6
	shared, others := 0, shingles(b)
	for _, run := range shingles(a) {
		if _, found := slices.BinarySearch(others, run); found {
			shared++
		}
	}
	return shared >= fewestRuns
}

// shingles returns the hashes of a text's runs of words, sorted and each once.
func shingles(text string) []uint64 {
	words := wordsOf(text)
	var hashes []uint64
	for start := 0; start+shingleWords <= len(words); start++ {
		hashes = append(hashes, names.Hash(strings.Join(words[start:start+shingleWords], " ")))
	}
	slices.Sort(hashes)
	return slices.Compact(hashes)
}

// wordsOf counts each character as a word in scripts that have no spaces.
func wordsOf(text string) []string {
	var words []string
	for word := range strings.FieldsSeq(names.Fold(text)) {
		if names.WrittenIn(word) == "unspaced" {
			words = append(words, strings.Split(word, "")...)
		} else {
			words = append(words, word)
		}
	}
	return words
}
