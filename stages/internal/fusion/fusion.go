// Package fusion joins rankings whose scores cannot be compared, by reciprocal rank (Cormack, Clarke and Büttcher, 2009).
package fusion

import (
	"cmp"
	"slices"
)

// damping is the paper's k. It keeps one first place from outweighing several good ones.
const damping = 60

// Best is the score of an item that leads one ranking and is in no other.
const Best = 1.0 / (damping + 1)

// Ranked is an item with the sum of its reciprocal ranks.
type Ranked[Item comparable] struct {
	Item  Item
	Score float64
}

// Fuse returns the items of some rankings, each of which has its best first. Ties go to the item that is met first.
func Fuse[Item comparable](rankings ...[]Item) []Ranked[Item] {
	var fused []Ranked[Item]
	positions := map[Item]int{}
	for _, ranking := range rankings {
		for i, item := range ranking {
			if _, isKnown := positions[item]; !isKnown {
				positions[item] = len(fused)
				fused = append(fused, Ranked[Item]{Item: item})
			}
			fused[positions[item]].Score += 1 / float64(damping+i+1)
		}
	}
	slices.SortStableFunc(fused, func(a, b Ranked[Item]) int { return cmp.Compare(b.Score, a.Score) })
	return fused
}
