// Package listingcheck tests a listing's claims against each other and against the graph. docs/listings.md describes the method.
//
// An [Atlas] is the graph as the check needs it. A [Checker] finds a listing's anchor in it, weighs the claims, and asks the gate.
package listingcheck

import (
	"iter"
	"slices"
	"sync"

	"github.com/placegate/placegate/schemas"
	"github.com/placegate/placegate/stages/internal/spatial"
	"github.com/placegate/placegate/stages/internal/units"
)

// place is an active entity.
type place struct {
	id          schemas.EntityID
	source      schemas.SourceID
	name, level string
	kind        schemas.EntityType
	announced   bool

	// parent is its canonical container. others are the rest, such as the far side of a seam.
	parent *place
	others []*place
	// projects are the places that a register says it belongs to, and projectKeys their names, which the graph may lack.
	projects    []*place
	projectKeys []string
	neighbours  []*place
	rivals      []*place
	holdsPlaces bool

	// box is nil for a place with no position, and a single point for one with no outline.
	box   *spatial.Box
	point spatial.Point
	// outlines are its boundary versions in force, the canonical one first. pending are those that wait for a person.
	outlines, pending []*spatial.Surface
	boundary          schemas.BoundaryID
	areaM2            float64

	// building is the building that its names stand for: itself, or for a tenant, the one that it is in.
	building *place
	mix      units.Mix
}

// Atlas is the graph of one release. Once it has learned its units, it is safe for concurrent use.
type Atlas struct {
	places []*place
	// byID holds every id that leads to an active entity, and every source id.
	byID map[string]*place
	// byEntrance and byDeed hold the places that official numbers identify, by their keys.
	byEntrance, byDeed map[string][]*place
	areas, buildings   *nameIndex
	outlined           *spatial.Index[*place]
	// apart holds, by pair of places, whether their outlines share no ground.
	apart sync.Map
}

func (p *place) encloses() bool {
	return p.kind == schemas.TypeArea || p.kind == schemas.TypeCommunity || p.kind == schemas.TypeDevelopment
}

// chain yields the place and then its canonical containers, from the narrowest.
func (p *place) chain() iter.Seq[*place] {
	return func(yield func(*place) bool) {
		for at := p; at != nil && yield(at); {
			at = at.parent
		}
	}
}

// liesIn follows the graph's `contains` edges. Geometry gives a place an edge from each outline that holds it, so there a
// path through another container proves nothing: a community may straddle the border of its town.
func (p *place) liesIn(outer *place) bool {
	byPath := p.box == nil || len(outer.outlines) == 0
	leadsThere := func(other *place) bool { return other == outer || byPath && other.liesIn(outer) }
	for at := range p.chain() {
		if at == outer || (at == p || byPath) && slices.ContainsFunc(at.others, leadsThere) {
			return true
		}
	}
	return false
}

// holds reports whether a point lies in an outline of the place, or within some metres of one.
func (p *place) holds(point spatial.Point, metres float64) bool {
	return touches(p.outlines, point.Around(metres))
}

func touches(outlines []*spatial.Surface, box spatial.Box) bool {
	return slices.ContainsFunc(outlines, func(outline *spatial.Surface) bool { return outline.Locate(box) != spatial.Outside })
}

// metresTo returns how far a point lies from the box of a place that has a position.
func (p *place) metresTo(point spatial.Point) float64 {
	nearest := spatial.Point{
		Lon: min(max(point.Lon, p.box.Min.Lon), p.box.Max.Lon), Lat: min(max(point.Lat, p.box.Min.Lat), p.box.Max.Lat),
	}
	return spatial.Distance(point, nearest)
}

// outlinedContainer returns the narrowest of the place and its canonical containers that has an outline, or nil.
func (p *place) outlinedContainer() *place {
	for at := range p.chain() {
		if len(at.outlines) > 0 {
			return at
		}
	}
	return nil
}

// placeAt returns the smallest place whose canonical outline holds a point, or nil. It makes no guess.
func (a *Atlas) placeAt(point spatial.Point) *place {
	var smallest *place
	for _, candidate := range a.outlined.Append(nil, spatial.Box{Min: point, Max: point}) {
		if (smallest == nil || candidate.areaM2 < smallest.areaM2) && candidate.outlines[0].Contains(point) {
			smallest = candidate
		}
	}
	return smallest
}

// areApart reports whether two outlined places share no more ground than borders that are drawn twice do.
func (a *Atlas) areApart(first, second *place) bool {
	const sliver = 0.01
	if known, found := a.apart.Load([2]*place{first, second}); found {
		return known.(bool)
	}
	isApart, isNear := true, false
	for _, one := range first.outlines {
		for _, other := range slices.Concat(second.outlines, second.pending) {
			if one.Box.Intersects(other.Box) {
				isApart, isNear = isApart && one.ShareIn(other) < sliver && other.ShareIn(one) < sliver, true
			}
		}
	}
	if isNear {
		a.apart.Store([2]*place{first, second}, isApart)
	}
	return isApart
}

func idOf(p *place) schemas.EntityID {
	if p == nil {
		return ""
	}
	return p.id
}

func appendNew(places []*place, p *place) []*place {
	if p == nil || slices.Contains(places, p) {
		return places
	}
	return append(places, p)
}
