package spatial

import (
	"slices"

	"github.com/peterstace/simplefeatures/rtree"
)

// Index finds values by their boxes. It is safe for concurrent use.
type Index[T any] struct {
	values []T
	tree   *rtree.RTree
}

// NewIndex indexes some values.
func NewIndex[T any](values []T, boxOf func(T) Box) *Index[T] {
	items := make([]rtree.BulkItem, len(values))
	for i, value := range values {
		items[i] = rtree.BulkItem{Box: treeBox(boxOf(value)), RecordID: i}
	}
	return &Index[T]{values, rtree.BulkLoad(items)}
}

// Append appends the values whose boxes meet a box, in the order in which they were indexed.
func (x *Index[T]) Append(found []T, box Box) []T {
	positions := make([]int, 0, 32)
	// The search fails only if the callback does.
	_ = x.tree.RangeSearch(treeBox(box), func(position int) error {
		positions = append(positions, position)
		return nil
	})
	slices.Sort(positions)
	for _, position := range positions {
		found = append(found, x.values[position])
	}
	return found
}

func treeBox(box Box) rtree.Box {
	return rtree.Box{MinX: box.Min.Lon, MinY: box.Min.Lat, MaxX: box.Max.Lon, MaxY: box.Max.Lat}
}
