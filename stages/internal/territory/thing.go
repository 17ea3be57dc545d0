package territory

import (
	"cmp"

	"github.com/placegate/placegate/schemas"
	"github.com/placegate/placegate/stages/internal/order"
	"github.com/placegate/placegate/stages/internal/spatial"
)

// entranceM is how near to a footprint's outline an entrance must be to be that building's.
const entranceM = 0.5

// thing is a footprint or a point that is being placed.
type thing struct {
	shape     *Shape
	box       spatial.Box
	polygonal bool
	entrances []spatial.Point
	// surface is made only for the few that need it.
	surface *spatial.Surface
}

// hold is whether a boundary holds a thing, and how that is known.
type hold struct {
	holds bool
	basis schemas.EdgeBasis
	share float64
}

func (n *night) thingOf(shape *Shape, building bool) thing {
	t := thing{shape: shape}
	if t.box, t.polygonal = spatial.PolygonBox(shape.WKB); !t.polygonal {
		t.box = spatial.Box{Min: shape.Point, Max: shape.Point}
		return t
	}
	if building && n.entrances != nil {
		for _, entrance := range n.entrances.Append(nil, t.box.Grow(entranceM)) {
			if t.footprint().Locate(entrance.Around(entranceM)) == spatial.Across {
				t.entrances, t.box = append(t.entrances, entrance), t.box.Union(spatial.Box{Min: entrance, Max: entrance})
			}
		}
	}
	return t
}

func (t *thing) footprint() *spatial.Surface {
	if t.surface == nil {
		// PolygonBox has read the polygon, so neither can fail.
		polygon, _ := spatial.Decode(t.shape.WKB)
		t.surface, _ = spatial.NewSurface(polygon)
	}
	return t.surface
}

// in tells whether a boundary holds the thing: most of its entrances, or failing that, most of its footprint, or its point.
func (t *thing) in(v *version) hold {
	if !t.polygonal {
		return hold{holds: v.surface.Contains(t.shape.Point), basis: schemas.BasisPoint}
	}
	h := hold{holds: true, basis: schemas.BasisFootprint, share: 1}
	switch v.surface.Locate(t.box) {
	case spatial.Outside:
		return hold{}
	case spatial.Across:
		h.share = t.footprint().ShareIn(v.surface)
		h.holds = h.share >= majority
		if h.share == 0 && v.surface.Locate(t.shape.Point.Around(onBorderM)) == spatial.Inside {
			// Only a footprint with no area has a point inside and no share.
			return hold{holds: true, basis: schemas.BasisPoint}
		}
	case spatial.Inside:
	}
	balance := 0
	for _, entrance := range t.entrances {
		switch v.surface.Locate(entrance.Around(onBorderM)) {
		case spatial.Inside:
			balance++
		case spatial.Outside:
			balance--
		case spatial.Across:
			// A door on the border opens from both sides.
		}
	}
	if balance != 0 {
		h.holds, h.basis = balance > 0, schemas.BasisEntrance
	}
	return h
}

// shownShape returns the best of a place's shapes: open before restricted, a polygon before a point, and then the most trusted.
func shownShape(place *Place) *Shape {
	var best *Shape
	for i := range place.Shapes {
		if shape := &place.Shapes[i]; !shape.Incomplete && (best == nil || byFitness(shape, best) < 0) {
			best = shape
		}
	}
	return best
}

func byFitness(a, b *Shape) int {
	_, aPolygonal := spatial.PolygonBox(a.WKB)
	_, bPolygonal := spatial.PolygonBox(b.WKB)
	return cmp.Or(
		order.FalseFirst(a.Restricted, b.Restricted), order.FalseFirst(!aPolygonal, !bPolygonal),
		cmp.Compare(b.Confidence, a.Confidence), cmp.Compare(a.Source, b.Source),
	)
}

// shownPoint returns the best point of a place that has no boundary in force. A polygon that is not in force gives only a point on it.
func shownPoint(place *Place) *Shape {
	points := Place{Shapes: make([]Shape, len(place.Shapes))}
	for i, shape := range place.Shapes {
		if _, polygonal := spatial.PolygonBox(shape.WKB); polygonal {
			shape.WKB, _ = shape.Point.Columns()
			shape.Hash, shape.AreaM2 = "", 0
		}
		points.Shapes[i] = shape
	}
	return shownShape(&points)
}
