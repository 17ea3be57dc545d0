package spatial

import (
	"errors"
	"math"

	"github.com/twpayne/go-geom"
)

// These balance the size of a Surface against the edges that each test visits.
const (
	edgesPerBand = 3
	// bandsPerEdge bounds how many bands the average edge crosses, so that a comb of tall edges takes little memory.
	bandsPerEdge = 4
)

// Surface is a polygon or multipolygon prepared for many point tests. It is safe for concurrent use.
type Surface struct {
	// Box is the surface's bounding box.
	Box Box
	// edges have the inside on their left.
	edges []edge
	// bands lists the edges that reach into each of some equal bands of latitude.
	bands [][]int32
	// ground is what shares of the surface are measured against.
	ground float64
}

type edge struct {
	from, to Point
}

// crossing returns the longitude at which the edge crosses a parallel. A vertex on the parallel counts as below it.
func (e edge) crossing(lat float64) (float64, bool) {
	if (e.from.Lat > lat) == (e.to.Lat > lat) {
		return 0, false
	}
	return e.from.Lon + (lat-e.from.Lat)/(e.to.Lat-e.from.Lat)*(e.to.Lon-e.from.Lon), true
}

// misses reports an edge that lies wholly south or north of some latitudes.
func (e *edge) misses(south, north float64) bool {
	return e.from.Lat < south && e.to.Lat < south || e.from.Lat > north && e.to.Lat > north
}

// touches reports whether a point lies on the edge.
func (e edge) touches(p Point) bool {
	between := min(e.from.Lon, e.to.Lon) <= p.Lon && p.Lon <= max(e.from.Lon, e.to.Lon) &&
		min(e.from.Lat, e.to.Lat) <= p.Lat && p.Lat <= max(e.from.Lat, e.to.Lat)
	return between && (e.to.Lon-e.from.Lon)*(p.Lat-e.from.Lat) == (e.to.Lat-e.from.Lat)*(p.Lon-e.from.Lon)
}

// NewSurface prepares a Polygon or a MultiPolygon.
func NewSurface(g geom.T) (*Surface, error) {
	if len(polygons(g)) == 0 || g.Empty() {
		return nil, errors.New("the geometry is not a polygon")
	}
	surface := &Surface{Box: BoxOf(g)}
	surface.edges = make([]edge, 0, len(g.FlatCoords())/g.Stride())
	for _, polygon := range polygons(g) {
		outer := true
		for ring := range polygon.rings {
			surface.addRing(ring, g.Stride(), outer)
			outer = false
		}
	}
	surface.fillBands()
	surface.ground = surface.measure()
	return surface, nil
}

// SurfaceOf returns the surface of some WKB, or nil if that is no polygon.
func SurfaceOf(wkb []byte) *Surface {
	shape, err := Decode(wkb)
	if err != nil {
		return nil
	}
	surface, err := NewSurface(shape)
	if err != nil {
		return nil
	}
	return surface
}

func (s *Surface) addRing(ring []float64, stride int, outer bool) {
	first, twiceArea := len(s.edges), 0.0
	// The edge from the last vertex to the first has no length, unless the ring was left open.
	for i := 0; i < len(ring); i += stride {
		next := (i + stride) % len(ring)
		s.edges = append(s.edges, edge{Point{ring[i], ring[i+1]}, Point{ring[next], ring[next+1]}})
		twiceArea += (ring[i] - ring[0] + ring[next] - ring[0]) * (ring[next+1] - ring[i+1])
	}
	if counterClockwise := twiceArea > 0; counterClockwise != outer {
		for i := first; i < len(s.edges); i++ {
			s.edges[i] = edge{s.edges[i].to, s.edges[i].from}
		}
	}
}

func (s *Surface) fillBands() {
	count, climb := len(s.edges)/edgesPerBand, 0.0
	for _, edge := range s.edges {
		climb += math.Abs(edge.to.Lat - edge.from.Lat)
	}
	if most := bandsPerEdge * float64(len(s.edges)) * (s.Box.Max.Lat - s.Box.Min.Lat) / climb; most < float64(count) {
		count = int(most)
	}
	s.bands = make([][]int32, count+1)
	sizes, total := make([]int, len(s.bands)), 0
	for _, edge := range s.edges {
		south, north := edge.latitudes()
		for band, last := s.band(south), s.band(north); band <= last; band++ {
			sizes[band]++
			total++
		}
	}
	all := make([]int32, total)
	for band, size := range sizes {
		s.bands[band], all = all[:0:size], all[size:]
	}
	for i, edge := range s.edges {
		south, north := edge.latitudes()
		for band, last := s.band(south), s.band(north); band <= last; band++ {
			s.bands[band] = append(s.bands[band], int32(i))
		}
	}
}

func (s *Surface) band(lat float64) int {
	height := s.Box.Max.Lat - s.Box.Min.Lat
	if height == 0 {
		return 0
	}
	return max(0, min(int((lat-s.Box.Min.Lat)/height*float64(len(s.bands))), len(s.bands)-1))
}

// Contains reports whether a point lies inside the surface or on its boundary.
func (s *Surface) Contains(p Point) bool {
	if !s.Box.Contains(p) {
		return false
	}
	inside := false
	for _, i := range s.bands[s.band(p.Lat)] {
		side := &s.edges[i]
		if side.misses(p.Lat, p.Lat) {
			continue
		}
		if side.touches(p) {
			return true
		}
		if lon, crosses := side.crossing(p.Lat); crosses && lon > p.Lon {
			inside = !inside
		}
	}
	return inside
}

// DistanceToBoundary returns how many metres a point, inside or out, lies from the boundary. It visits every edge, and
// treats the ground around the point as flat, which is good to 1% over tens of kilometres.
func (s *Surface) DistanceToBoundary(p Point) float64 {
	lonScale := math.Cos(p.Lat * radiansPerDegree)
	nearest := math.Inf(1)
	for _, edge := range s.edges {
		x, y := math.Remainder(edge.from.Lon-p.Lon, 360)*lonScale, edge.from.Lat-p.Lat
		dx, dy := (edge.to.Lon-edge.from.Lon)*lonScale, edge.to.Lat-edge.from.Lat
		if length2 := dx*dx + dy*dy; length2 > 0 {
			along := min(max(-(x*dx+y*dy)/length2, 0), 1)
			x, y = x+along*dx, y+along*dy
		}
		nearest = min(nearest, x*x+y*y)
	}
	return math.Sqrt(nearest) * metresPerDegree
}
