package assemble

import (
	"slices"

	"github.com/twpayne/go-geom"

	"github.com/placegate/placegate/stages/internal/osmdata"
)

// pairsPerSegment bounds the work spent on a ring before it is left to the sweep, whose worst case is far better.
const pairsPerSegment = 64

// simpleRing is a short cut for most areas: one closed way of short segments that never touches itself. It returns what
// the sweep would, or nil if the way may be anything else.
func (a *Assembler) simpleRing(nodes []osmdata.WayNode) geom.T {
	if !IsClosed(nodes) || nodes[0].ID != nodes[len(nodes)-1].ID {
		return nil
	}
	a.corners = a.corners[:0]
	for _, node := range nodes {
		a.corners = append(a.corners, pointAt(node.Location, false))
	}
	if !a.hasPlainCorners() || a.mayTouchItself() {
		return nil
	}

	// A ring starts at its first vertex in the order of the sweep. That one is convex, so it tells the direction.
	corners, start := a.corners[:len(a.corners)-1], 0
	for i, corner := range corners {
		if corner.key() < corners[start].key() {
			start = i
		}
	}
	if side(corners[(start+len(corners)-1)%len(corners)], corners[start], a.corners[start+1]) < 0 {
		slices.Reverse(corners)
		start = len(corners) - 1 - start
	}
	a.coords = a.coords[:0]
	for _, piece := range [][]point{corners[start:], corners[:start+1]} {
		for _, corner := range piece {
			lon, lat := corner.degrees()
			a.coords = append(a.coords, lon, lat)
		}
	}
	a.ends = append(a.ends[:0], len(a.coords))
	a.polygon = *geom.NewPolygonFlat(geom.XY, a.coords, a.ends)
	return &a.polygon
}

// hasPlainCorners reports whether every segment is short but has some length, and none turns back along the one before.
func (a *Assembler) hasPlainCorners() bool {
	before := a.corners[len(a.corners)-2]
	for i, to := range a.corners[1:] {
		from := a.corners[i]
		if max(to.x-from.x, from.x-to.x, to.y-from.y, from.y-to.y) > maxExactLength {
			return false
		}
		if side(before, from, to) == 0 && (from.x-before.x)*(to.x-from.x)+(from.y-before.y)*(to.y-from.y) <= 0 {
			return false
		}
		before = from
	}
	return true
}

// mayTouchItself compares the segments that are not neighbours and overlap from west to east.
func (a *Assembler) mayTouchItself() bool {
	// A key is a segment's west end and then its number.
	const numberBits = 32
	corners, last := a.corners, len(a.corners)-2
	a.keys = a.keys[:0]
	for i, to := range corners[1:] {
		a.keys = append(a.keys, min(corners[i].x, to.x)<<numberBits|int64(i))
	}
	slices.Sort(a.keys)

	pairsLeft := pairsPerSegment * len(a.keys)
	for place, key := range a.keys {
		i := int(uint32(key))
		from, to := corners[i], corners[i+1]
		east := max(from.x, to.x)
		for _, other := range a.keys[place+1:] {
			if other>>numberBits > east {
				break
			}
			j := int(uint32(other))
			apart := max(i-j, j-i)
			if pairsLeft--; pairsLeft < 0 || apart != 1 && apart != last && mayMeet(from, to, corners[j], corners[j+1]) {
				return true
			}
		}
	}
	return false
}

// mayMeet reports whether the segment from a to b meets that from c to d, given that they overlap from west to east.
func mayMeet(a, b, c, d point) bool {
	if max(a.y, b.y) < min(c.y, d.y) || max(c.y, d.y) < min(a.y, b.y) {
		return false
	}
	return side(a, b, c)*side(a, b, d) <= 0 && side(c, d, a)*side(c, d, b) <= 0
}
