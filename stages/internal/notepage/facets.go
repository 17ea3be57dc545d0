package notepage

import (
	"cmp"
	"slices"
	"strings"
)

const maxFacets = 12

// facet is a label that narrows a table, and the number of rows that have it.
type facet struct {
	label string
	rows  int
}

// labelsIn returns the comma-separated labels of a cell, each once.
func labelsIn(cell string) []string {
	var labels []string
	for label := range strings.SplitSeq(cell, ",") {
		if label = strings.TrimSpace(label); label != "" && !slices.Contains(labels, label) {
			labels = append(labels, label)
		}
	}
	return labels
}

// facetsOf orders labels by how evenly they split the rows: by c(n − c) for a label in c of n rows, then by c, then by
// the alphabet. A label in one row or in all cannot narrow a list.
func facetsOf(rows [][]string) []facet {
	counts := map[string]int{}
	for _, labels := range rows {
		for _, label := range labels {
			counts[label]++
		}
	}
	var facets []facet
	for label, count := range counts {
		if count > 1 && count < len(rows) {
			facets = append(facets, facet{label, count})
		}
	}
	split := func(f facet) int { return f.rows * (len(rows) - f.rows) }
	slices.SortFunc(facets, func(a, b facet) int {
		if order := cmp.Or(cmp.Compare(split(b), split(a)), cmp.Compare(b.rows, a.rows)); order != 0 {
			return order
		}
		return cmp.Or(cmp.Compare(strings.ToLower(a.label), strings.ToLower(b.label)), cmp.Compare(a.label, b.label))
	})
	return facets[:min(len(facets), maxFacets)]
}
