package main

import (
	"math/rand/v2"
	"slices"
	"strconv"
	"strings"
)

var (
	onsets   = strings.Fields("b d f g h j k l m n p q r s t v w y z sh kh th ch br st")
	vowels   = strings.Fields("a a a e e i i o u ai ee ou")
	codas    = []string{"", "", "", "", "n", "r", "l", "m", "s", "h", "t", "d"}
	openings = strings.Fields("Al Al The New Royal Grand Golden Saint Jebel Burj")
	closings = strings.Fields("Tower Residence Park Gardens Heights Village Court Hotel Cafe Plaza Villas Street Market School")
)

func pick(random *rand.Rand, choices []string) string { return choices[random.IntN(len(choices))] }

// syntheticNames returns distinct names of one to six words. As in real names, a few words are very common and most are rare.
func syntheticNames(random *rand.Rand, count, wordCount int) []string {
	const skew, flatness = 1.05, 20
	words := make([]string, wordCount)
	for i := range words {
		for range 2 + random.IntN(2) {
			words[i] += pick(random, onsets) + pick(random, vowels) + pick(random, codas)
		}
		words[i] = strings.ToUpper(words[i][:1]) + words[i][1:]
	}
	rank := rand.NewZipf(random, skew, flatness, uint64(wordCount-1))
	names, seen := make([]string, 0, count), map[string]bool{}
	for len(names) < count {
		var parts []string
		if random.IntN(4) == 0 {
			parts = append(parts, pick(random, openings))
		}
		for range 1 + random.IntN(3) {
			parts = append(parts, words[rank.Uint64()])
		}
		if random.IntN(2) == 0 {
			parts = append(parts, pick(random, closings))
		}
		if random.IntN(8) == 0 {
			parts = append(parts, strconv.Itoa(1+random.IntN(9)))
		}
		if name := strings.Join(parts, " "); !seen[name] {
			seen[name], names = true, append(names, name)
		}
	}
	return names
}

// trial is a query and the name that it misspells.
type trial struct {
	query, name string
}

// misspellings gives each query one slip, and every third query two.
func misspellings(random *rand.Rand, names []string, count int) []trial {
	trials := make([]trial, count)
	for i := range trials {
		name := pick(random, names)
		query := strings.ToLower(name)
		for strings.EqualFold(query, name) {
			if query = slip(random, query); i%3 == 0 {
				query = slip(random, query)
			}
		}
		trials[i] = trial{query, name}
	}
	return trials
}

// slip drops, adds or changes a letter, or swaps two. It never touches the last character, which may be a number.
func slip(random *rand.Rand, text string) string {
	const alphabet = 26
	letters := []byte(text)
	at, other := random.IntN(len(letters)-1), byte('a'+random.IntN(alphabet))
	switch random.IntN(4) {
	case 0:
		letters = slices.Delete(letters, at, at+1)
	case 1:
		letters = slices.Insert(letters, at, other)
	case 2:
		letters[at] = other
	default:
		before := max(at-1, 0)
		letters[before], letters[at] = letters[at], letters[before]
	}
	return string(letters)
}
