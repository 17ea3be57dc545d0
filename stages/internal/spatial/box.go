package spatial

import (
	"cmp"
	"math"
	"slices"

	"github.com/twpayne/go-geom"

	"github.com/placegate/placegate/schemas"
)

// Box is the least and greatest longitude and latitude of something.
type Box struct {
	Min, Max Point
}

// BoxOf returns the box of a geometry that is not empty.
func BoxOf(g geom.T) Box {
	if collection, ok := g.(*geom.GeometryCollection); ok {
		bounds := collection.Bounds()
		return Box{Point{bounds.Min(0), bounds.Min(1)}, Point{bounds.Max(0), bounds.Max(1)}}
	}
	return boxOfCoords(g.FlatCoords(), g.Stride())
}

func boxOfCoords(coords []float64, stride int) Box {
	box := Box{Point{coords[0], coords[1]}, Point{coords[0], coords[1]}}
	for i := stride; i < len(coords); i += stride {
		box.Min.Lon, box.Max.Lon = min(box.Min.Lon, coords[i]), max(box.Max.Lon, coords[i])
		box.Min.Lat, box.Max.Lat = min(box.Min.Lat, coords[i+1]), max(box.Max.Lat, coords[i+1])
	}
	return box
}

// Contains reports whether a point lies in the box or on its edge.
func (b Box) Contains(p Point) bool {
	return b.Min.Lon <= p.Lon && p.Lon <= b.Max.Lon && b.Min.Lat <= p.Lat && p.Lat <= b.Max.Lat
}

// Intersects reports whether two boxes have a point in common.
func (b Box) Intersects(other Box) bool {
	return b.Min.Lon <= other.Max.Lon && other.Min.Lon <= b.Max.Lon && b.Min.Lat <= other.Max.Lat && other.Min.Lat <= b.Max.Lat
}

// Union returns the box around two boxes.
func (b Box) Union(other Box) Box {
	return Box{
		Point{min(b.Min.Lon, other.Min.Lon), min(b.Min.Lat, other.Min.Lat)},
		Point{max(b.Max.Lon, other.Max.Lon), max(b.Max.Lat, other.Max.Lat)},
	}
}

// Grow returns the box with a margin of at least some metres on each side. It may reach past 180°.
func (b Box) Grow(metres float64) Box {
	lat := metres / metresPerDegree
	poleward := min(max(-b.Min.Lat, b.Max.Lat)+lat, 90)
	lon := min(lat/math.Cos(poleward*radiansPerDegree), 360)
	return Box{Point{b.Min.Lon - lon, b.Min.Lat - lat}, Point{b.Max.Lon + lon, b.Max.Lat + lat}}
}

// Around returns the box that reaches some metres from a point.
func (p Point) Around(metres float64) Box {
	return Box{p, p}.Grow(metres)
}

// Covering returns the box as a GeoParquet covering, rounded outward so that a filter on it never loses a row.
func (b Box) Covering() schemas.Box {
	return schemas.Box{XMin: roundDown(b.Min.Lon), YMin: roundDown(b.Min.Lat), XMax: roundUp(b.Max.Lon), YMax: roundUp(b.Max.Lat)}
}

func roundDown(value float64) float32 {
	rounded := float32(value)
	if float64(rounded) > value {
		return math.Nextafter32(rounded, -math.MaxFloat32)
	}
	return rounded
}

func roundUp(value float64) float32 {
	rounded := float32(value)
	if float64(rounded) < value {
		return math.Nextafter32(rounded, math.MaxFloat32)
	}
	return rounded
}

// Wrap returns the narrowest box around g, whose own box is b, if that one spans 180°. Its Min is then its west edge,
// and has the greater longitude.
func (b Box) Wrap(g geom.T) (Box, bool) {
	whole := b
	if whole.Max.Lon-whole.Min.Lon <= 180 {
		return Box{}, false
	}
	var spans []Box
	for part := range parts(g) {
		spans = append(spans, boxOfCoords(part, g.Stride()))
	}
	slices.SortFunc(spans, func(a, b Box) int { return cmp.Compare(a.Min.Lon, b.Min.Lon) })

	// The narrowest box leaves out the widest gap between parts. The plain box leaves out the gap across 180°.
	widestGap, wraps := 360-(whole.Max.Lon-whole.Min.Lon), false
	reached := spans[0].Max.Lon
	for _, span := range spans[1:] {
		if gap := span.Min.Lon - reached; gap > widestGap {
			widestGap, wraps = gap, true
			whole.Min.Lon, whole.Max.Lon = span.Min.Lon, reached
		}
		reached = max(reached, span.Max.Lon)
	}
	return whole, wraps
}
