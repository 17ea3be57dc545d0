package edits

import (
	"cmp"
	"slices"
	"unicode/utf8"

	"github.com/sergi/go-diff/diffmatchpatch"
)

// span is the items from start up to end.
type span struct {
	start, end int
}

func (s span) size() int {
	return s.end - s.start
}

// hunk is a stretch of one sequence, and what stands in its place in another.
type hunk struct {
	before, after span
}

// differences returns where two sequences differ, in order.
func differences(before, after []string) []hunk {
	// The library compares runes, so each distinct item gets one. These lie above the surrogates.
	const firstSymbol = 0x10000
	symbols := map[string]rune{}
	encode := func(items []string) []rune {
		encoded := make([]rune, len(items))
		for i, item := range items {
			if symbols[item] == 0 {
				symbols[item] = firstSymbol + rune(len(symbols))
			}
			encoded[i] = symbols[item]
		}
		return encoded
	}
	differ := diffmatchpatch.New()
	// With a time limit, the result would depend on the machine.
	differ.DiffTimeout = 0
	var hunks []hunk
	left, right, open := 0, 0, false
	for _, diff := range differ.DiffMainRunes(encode(before), encode(after), false) {
		size := utf8.RuneCountInString(diff.Text)
		if diff.Type == diffmatchpatch.DiffEqual {
			left, right, open = left+size, right+size, false
			continue
		}
		if !open {
			hunks, open = append(hunks, hunk{span{left, left}, span{right, right}}), true
		}
		if diff.Type == diffmatchpatch.DiffDelete {
			left += size
		} else {
			right += size
		}
		last := &hunks[len(hunks)-1]
		last.before.end, last.after.end = left, right
	}
	return hunks
}

// alikeParagraphs is the likeness from which one paragraph is taken for a version of another.
const alikeParagraphs = 0.5

const unpaired = -1

// pairParagraphs returns, for each earlier paragraph, the index of its later version.
func pairParagraphs(before, after []string) []int {
	type candidate struct {
		from, to int
		likeness float64
	}
	later := make([][]string, len(after))
	for to, paragraph := range after {
		later[to] = Words(paragraph)
	}
	var candidates []candidate
	for from, paragraph := range before {
		earlier := Words(paragraph)
		for to := range after {
			if likeness := dice(earlier, later[to]); likeness >= alikeParagraphs {
				candidates = append(candidates, candidate{from, to, likeness})
			}
		}
	}
	slices.SortStableFunc(candidates, func(a, b candidate) int { return cmp.Compare(b.likeness, a.likeness) })
	pairs, taken := slices.Repeat([]int{unpaired}, len(before)), map[int]bool{}
	for _, next := range candidates {
		if pairs[next.from] == unpaired && !taken[next.to] {
			pairs[next.from], taken[next.to] = next.to, true
		}
	}
	// A paragraph that stands where a lost one stood is that one, reworded.
	place := 0
	for from := range pairs {
		if pairs[from] == unpaired && place < len(after) && !taken[place] {
			pairs[from], taken[place] = place, true
		}
		if pairs[from] != unpaired {
			place = pairs[from] + 1
		}
	}
	return pairs
}
