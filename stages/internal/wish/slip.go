package wish

import (
	"github.com/placegate/placegate/stages/internal/bm25"
)

// The lengths from which a word may have one slip, a wrong letter, and two slips.
const (
	shortestWithSlip        = 3
	shortestWithWrongLetter = 5
	shortestWithTwoSlips    = 8
)

// correct replaces each unknown word with the listed one that it is likeliest to be a slip for.
func (v *vocabulary) correct(tokens []token) {
	for i, each := range tokens {
		if v.stems[each.stem] || isNumber(each.word) || len(each.word) < shortestWithSlip {
			continue
		}
		best, least := "", 0.0
		for listed, telling := range v.spellings {
			cost, possible := min(slipCost(each.word, listed), slipCost(each.stem, listed)), allowedCost(listed)
			if cost > possible {
				continue
			}
			// Of two that are as close, a word that means something is the likelier.
			if !telling {
				cost += 0.3
			}
			if best == "" || cost < least || cost == least && listed < best {
				best, least = listed, cost
			}
		}
		if best != "" {
			tokens[i].word, tokens[i].stem, tokens[i].corrected = best, bm25.Stem(best), true
		}
	}
}

func allowedCost(listed string) float64 {
	switch {
	case len(listed) >= shortestWithTwoSlips:
		return 2
	case len(listed) >= shortestWithWrongLetter:
		return 1.5
	case len(listed) > shortestWithSlip:
		return 1
	}
	return 0.75
}

// slipCost is the edit distance from a listed word to a typed one, in which the commonest slips are cheap: swapping two
// letters, dropping one, or doubling one. A wrong first letter is dear.
func slipCost(typed, listed string) float64 {
	const cheap, dropped, longestWord, impossible = 0.75, 0.875, 31, 99
	if max(len(typed), len(listed)) > longestWord || len(typed) > len(listed)+2 || len(listed) > len(typed)+2 {
		return impossible
	}
	var beforeLast, last, row [longestWord + 1]float64
	for j := range len(listed) + 1 {
		last[j] = 1.5 * float64(j)
	}
	for i := 1; i <= len(typed); i++ {
		row[0] = 1.5 * float64(i)
		added := 1.0
		if i > 1 && typed[i-1] == typed[i-2] {
			added = cheap
		}
		for j := 1; j <= len(listed); j++ {
			row[j] = min(last[j-1]+wrongLetterCost(typed[i-1], listed[j-1], j), last[j]+added, row[j-1]+dropped)
			if i > 1 && j > 1 && typed[i-1] == listed[j-2] && typed[i-2] == listed[j-1] {
				row[j] = min(row[j], beforeLast[j-2]+cheap)
			}
		}
		beforeLast, last = last, row
	}
	return last[len(listed)]
}

func wrongLetterCost(typed, listed byte, position int) float64 {
	switch {
	case typed == listed:
		return 0
	case position == 1:
		return 1.75
	}
	return 1
}
