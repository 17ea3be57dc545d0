package spatial

import (
	"iter"
	"math"
)

// Position is where a box lies with respect to a surface.
type Position int

// The positions.
const (
	Outside Position = iota
	// Across is a box that the surface's border meets.
	Across
	Inside
)

// Locate tells whether a box lies wholly inside the surface, wholly outside it, or across its border.
func (s *Surface) Locate(box Box) Position {
	if !s.Box.Intersects(box) {
		return Outside
	}
	// With no border in the box, any corner speaks for all of it. The ray from a southern one meets the first band alone.
	inside := false
	first, last := s.band(box.Min.Lat), s.band(box.Max.Lat)
	for band := first; band <= last; band++ {
		for _, i := range s.bands[band] {
			side := &s.edges[i]
			if side.misses(box.Min.Lat, box.Max.Lat) {
				continue
			}
			if side.meets(box) {
				return Across
			}
			if lon, crosses := side.crossing(box.Min.Lat); band == first && crosses && lon > box.Min.Lon {
				inside = !inside
			}
		}
	}
	if inside {
		return Inside
	}
	return Outside
}

// meets reports whether an edge that reaches the latitudes of a box has a point in it.
func (e edge) meets(box Box) bool {
	if e.from.Lon < box.Min.Lon && e.to.Lon < box.Min.Lon || e.from.Lon > box.Max.Lon && e.to.Lon > box.Max.Lon {
		return false
	}
	// It misses only if all four corners are on one side of it.
	east, north := e.to.Lon-e.from.Lon, e.to.Lat-e.from.Lat
	bySouth, byNorth := east*(box.Min.Lat-e.from.Lat), east*(box.Max.Lat-e.from.Lat)
	byWest, byEast := north*(box.Min.Lon-e.from.Lon), north*(box.Max.Lon-e.from.Lon)
	return min(bySouth, byNorth) <= max(byWest, byEast) && min(byWest, byEast) <= max(bySouth, byNorth)
}

// Stretch is a short, straight piece of a surface's border.
type Stretch struct {
	Middle  Point
	LengthM float64
	// inward is a step of one metre into the surface, in degrees.
	inward Point
}

// Inward returns the point that is some metres from the stretch's middle, square to it: inside the border, or if negative, outside.
func (s Stretch) Inward(metres float64) Point {
	return Point{s.Middle.Lon + metres*s.inward.Lon, s.Middle.Lat + metres*s.inward.Lat}
}

// An edge is cut into stretches of at most stretchM, unless that would make more than maxStretches.
const (
	stretchM     = 20
	maxStretches = 1024
)

// Border yields the stretches of the surface's border whose middles lie in a box.
func (s *Surface) Border(within Box) iter.Seq[Stretch] {
	return func(yield func(Stretch) bool) {
		for _, side := range s.edges {
			if side.misses(within.Min.Lat, within.Max.Lat) || side.from == side.to || !side.meets(within) {
				continue
			}
			lonScale := math.Cos((side.from.Lat + side.to.Lat) / 2 * radiansPerDegree)
			step := Point{side.to.Lon - side.from.Lon, side.to.Lat - side.from.Lat}
			length := math.Hypot(step.Lon*lonScale, step.Lat) * metresPerDegree
			count := min(math.Ceil(length/stretchM), maxStretches)
			stretch := Stretch{LengthM: length / count, inward: Point{-step.Lat / lonScale / length, step.Lon * lonScale / length}}
			for i := 0.5; i < count; i++ {
				stretch.Middle = Point{side.from.Lon + step.Lon*i/count, side.from.Lat + step.Lat*i/count}
				if within.Contains(stretch.Middle) && !yield(stretch) {
					return
				}
			}
		}
	}
}
