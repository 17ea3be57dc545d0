// Package bulk allocates the large buffers of indexes, sorts and the graph.
package bulk

import "unsafe"

// ChunkBytes returns the size in which to take a share of memory: a small part of it, so that little is wasted, and where
// the share allows, several of the processor's huge pages.
func ChunkBytes(share int64) int {
	const chunksPerShare, least, most = 8, 64 << 10, 8 << 20
	return int(min(max(share/chunksPerShare, least), most))
}

// New returns an empty buffer of some capacity.
func New(capacity int) []byte {
	buffer := make([]byte, capacity)
	preferHugePages(buffer)
	return buffer[:0]
}

// Slice is make for a list of many megabytes, whose first touch would otherwise fault once in every 4 KiB.
func Slice[Item any](length, capacity int) []Item {
	items := make([]Item, length, capacity)
	if capacity > 0 {
		var item Item
		preferHugePages(unsafe.Slice((*byte)(unsafe.Pointer(unsafe.SliceData(items))), capacity*int(unsafe.Sizeof(item))))
	}
	return items
}
