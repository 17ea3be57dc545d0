package identity

import (
	"math"
	"slices"

	"github.com/placegate/placegate/schemas"
)

// The sides of the cells in which earlier records are looked for, in degrees of latitude.
const (
	// nameCell is a little over the farthest that a named place can have moved.
	nameCell = 0.01
	// footprintCell is a little over the radius of all but the largest buildings.
	footprintCell = 0.0005
)

// wideRadius is the radius in metres from which a place is too wide for a cell, and is looked for by its whole name.
const wideRadius = 250

// crowd is the most rows that one key brings up. More than that could not be told apart anyway.
const crowd = 200

// indexKey is a word in a cell, a building in a cell, or a whole name.
type indexKey struct {
	text uint64
	x, y int32
	kind uint8
}

const (
	byWord uint8 = iota
	byFootprint
	byName
	// byWideName holds, by whole name, only the rows that no cell holds well.
	byWideName
	// byCell marks a cell that holds any named row.
	byCell
)

// index finds the earlier records that a record may be.
type index struct {
	weigher *weigher
	rows    map[indexKey][]int32
	anyWide bool
}

func isWide(seen *schemas.Sighting) bool {
	return !seen.Located || seen.RadiusM > wideRadius
}

// cellOf returns the cell that lies some steps east and north of a sighting. Cells are about square at any latitude.
func cellOf(seen *schemas.Sighting, side float64, east, north int32) (x, y int32) {
	y = int32(math.Floor(seen.Lat/side)) + north
	return int32(math.Floor(seen.Lon*math.Cos(float64(y)*side*math.Pi/180)/side)) + east, y
}

func (x *index) add(row int32, seen *schemas.Sighting) {
	put := func(key indexKey) {
		if rows := x.rows[key]; len(rows) == 0 || rows[len(rows)-1] != row {
			x.rows[key] = append(rows, row)
		}
	}
	if seen.Located && seen.Type == schemas.TypeBuilding {
		east, north := cellOf(seen, footprintCell, 0, 0)
		put(indexKey{kind: byFootprint, x: east, y: north})
	}
	if seen.Name == "" {
		return
	}
	east, north := cellOf(seen, nameCell, 0, 0)
	put(indexKey{kind: byCell, x: east, y: north})
	for _, form := range x.weigher.name(seen) {
		put(indexKey{kind: byName, text: form.Hash})
		if isWide(seen) {
			x.anyWide = true
			put(indexKey{kind: byWideName, text: form.Hash})
		}
	}
	for _, key := range x.wordKeys(seen) {
		put(indexKey{kind: byWord, text: key, x: east, y: north})
	}
}

// wordKeys returns the keys of a sighting's words, and of its whole names, which a compound shares with its parts.
func (x *index) wordKeys(seen *schemas.Sighting) []uint64 {
	var keys []uint64
	for _, form := range x.weigher.name(seen) {
		keys = append(keys, form.Hash)
		for _, word := range form.Words {
			keys = append(keys, word.BlockingKey())
		}
	}
	return keys
}

// find returns each row once, in order.
func (x *index) find(seen *schemas.Sighting) []int32 {
	var found []int32
	get := func(key indexKey) {
		if rows := x.rows[key]; len(rows) <= crowd {
			found = append(found, rows...)
		}
	}
	const cellsAround = 9
	for step := int32(0); step < cellsAround && seen.Located; step++ {
		if seen.Building {
			east, north := cellOf(seen, footprintCell, step%3-1, step/3-1)
			get(indexKey{kind: byFootprint, x: east, y: north})
		}
		east, north := cellOf(seen, nameCell, step%3-1, step/3-1)
		if seen.Name == "" || x.rows[indexKey{kind: byCell, x: east, y: north}] == nil {
			continue
		}
		for _, key := range x.wordKeys(seen) {
			get(indexKey{kind: byWord, text: key, x: east, y: north})
		}
	}
	if seen.Name != "" && (x.anyWide || isWide(seen)) {
		kind := byWideName
		if isWide(seen) {
			kind = byName
		}
		for _, form := range x.weigher.name(seen) {
			get(indexKey{kind: kind, text: form.Hash})
		}
	}
	slices.Sort(found)
	return slices.Compact(found)
}
