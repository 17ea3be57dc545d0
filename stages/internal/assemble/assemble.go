// Package assemble builds valid polygons and lines from OpenStreetMap ways.
//
// Rings are found by geometry alone: a point is inside when a ray from it crosses an odd number of segments. Roles, the
// order of members and the direction of ways do not change the shape. All tests are exact, on OSM's integer coordinates.
package assemble

import (
	"cmp"
	"fmt"

	"github.com/twpayne/go-geom"

	"github.com/placegate/placegate/schemas"
	"github.com/placegate/placegate/stages/internal/osmdata"
)

// The faults that leave an object without a geometry.
const (
	ReasonOpenRing         schemas.Reason = "open_ring"
	ReasonSelfIntersection schemas.Reason = "self_intersection"
	ReasonDegenerate       schemas.Reason = "degenerate_geometry"
)

// ReasonRepaired is the fault of a geometry that could still be built.
const ReasonRepaired schemas.Reason = "geometry_repaired"

// Way is a way whose every node has a location.
type Way struct {
	ID int64
	// Inner is whether its role says that it bounds a hole. It serves only to tell a repair from a valid shape.
	Inner bool
	Nodes []osmdata.WayNode
}

// Fault is what is wrong with some ways.
type Fault struct {
	Reason schemas.Reason
	Detail string
}

// Assembler reuses its memory from one object to the next. The zero value is ready to use.
type Assembler struct {
	// keys has the key of each vertex.
	keys               []int64
	vertices           []vertex
	unsorted, segments []segment
	// active lists the segments that the sweep line crosses, from the bottom up, and around those that meet at its vertex.
	active, around []int32
	// path is the part of a ring walked so far, and rings holds the segments of the finished ones, back to back.
	path, ringSegments []int32
	rings              []ring
	repair             string
	// corners are the points of a simple ring, with the first repeated at the end.
	corners []point

	// The geometry that was returned last.
	coords  []float64
	ends    []int
	line    geom.LineString
	polygon geom.Polygon
}

// point is a location. Its longitude runs from 0° to 360° for a shape that crosses 180°.
type point struct {
	x, y int64
}

// latitudeBits hold any latitude, once it is counted from the south pole.
const latitudeBits = 31

// key orders points from west to east, then from south to north: the order of the sweep.
func (p point) key() int64 {
	return p.x<<latitudeBits | (p.y + halfTurn/2)
}

func pointOfKey(key int64) point {
	return point{key >> latitudeBits, key&(1<<latitudeBits-1) - halfTurn/2}
}

func (p point) degrees() (lon, lat float64) {
	return float64(p.x) / osmdata.UnitsPerDegree, float64(p.y) / osmdata.UnitsPerDegree
}

func (p point) String() string {
	if p.x > halfTurn {
		p.x -= 2 * halfTurn
	}
	lon, lat := p.degrees()
	return fmt.Sprintf("longitude %.7f, latitude %.7f", lon, lat)
}

// side is 1 if c lies left of the line from a to b, -1 if right and 0 if on it.
// The two products fit in 64 bits but their difference may not, so they are compared.
func side(a, b, c point) int {
	return cmp.Compare((b.x-a.x)*(c.y-a.y), (b.y-a.y)*(c.x-a.x))
}

// Polygon returns the Polygon or MultiPolygon that ways enclose, which is valid until the next call. Outer rings run
// counter-clockwise, and the same shape always gives the same coordinates. With a fault, the geometry is nil unless the
// reason is ReasonRepaired.
func (a *Assembler) Polygon(ways []Way) (geom.T, *Fault) {
	if len(ways) == 1 {
		if shape := a.simpleRing(ways[0].Nodes); shape != nil {
			return shape, nil
		}
	}
	return a.sweptPolygon(ways)
}

func (a *Assembler) sweptPolygon(ways []Way) (geom.T, *Fault) {
	a.repair = ""
	unwrap := crossesAntimeridian(ways)
	ways = a.dropRepeatedRings(ways)

	longest := a.load(ways, unwrap)
	if unwrap && longest > halfTurn {
		return nil, &Fault{ReasonDegenerate, "the ring circles a pole without running along 180°"}
	}
	repeated := a.cancelRepeatedSegments()
	fault := a.sweep()
	if fault != nil && repeated != "" {
		// The repeats may be slips rather than shared borders, so try each segment once.
		a.load(ways, unwrap)
		a.collapseRepeatedSegments()
		if a.sweep() == nil {
			fault, a.repair = nil, repeated
		}
	}
	if fault != nil {
		return nil, fault
	}

	shape := a.trace()
	if unwrap || longest > maxExactLength {
		if shape, fault = finishInFloats(shape, unwrap); fault != nil {
			return nil, fault
		}
	}
	if a.repair != "" {
		return shape, &Fault{ReasonRepaired, a.repair}
	}
	return shape, nil
}

// noteRepair keeps the first repair's description.
func (a *Assembler) noteRepair(format string, values ...any) {
	if a.repair == "" {
		a.repair = fmt.Sprintf(format, values...)
	}
}
