package territory

import (
	"cmp"
	"encoding/binary"
	"errors"
	"fmt"
	"math"

	features "github.com/peterstace/simplefeatures/geom"
	"github.com/twpayne/go-geom"
	"github.com/zeebo/xxh3"

	"github.com/placegate/placegate/schemas"
	"github.com/placegate/placegate/stages/internal/order"
	"github.com/placegate/placegate/stages/internal/spatial"
)

// version is a row of the table of boundaries, with what is needed to use it.
type version struct {
	schemas.Boundary
	claim *claim
	// The rest is set by prepare. near is the box in which a point can be on the border.
	near    spatial.Box
	shape   *Shape
	surface *spatial.Surface
}

// prepare makes a version of an active claim ready for use.
func (v *version) prepare() error {
	polygon, err := spatial.Decode(v.Geometry)
	if err == nil {
		v.surface, err = spatial.NewSurface(polygon)
	}
	if err != nil {
		return fmt.Errorf("the boundary %s cannot be read: %w", v.ID, err)
	}
	v.near = v.box().Grow(onBorderM)
	if v.shape = v.claim.drawn; v.shape == nil || v.shape.Hash != v.GeometryHash {
		v.shape = &Shape{
			Claim: v.ClaimID, Source: v.SourceID, URL: v.URL, Lineage: v.Lineage, Licence: v.Licence, Restricted: v.Restricted,
			Confidence: v.Confidence, WKB: v.Geometry, Hash: v.GeometryHash, Point: spatial.LabelPoint(polygon), AreaM2: v.AreaM2, Edit: v.Edit,
		}
	}
	return nil
}

func (v *version) box() spatial.Box {
	return v.surface.Box
}

func (v *version) place() *Place {
	return v.claim.place
}

// overlapM2 returns the area that the version has in common with another.
func (v *version) overlapM2(other *version) float64 {
	return v.surface.ShareIn(other.surface) * v.AreaM2
}

// byConfidence puts the most trusted of a place's versions first.
func byConfidence(a, b *version) int {
	return cmp.Or(cmp.Compare(b.Confidence, a.Confidence), order.FalseFirst(a.Restricted, b.Restricted), cmp.Compare(a.ID, b.ID))
}

// validated returns a copy of a polygonal shape that has a hash and an area, or the reason why it can be no boundary.
func validated(shape Shape) (*Shape, error) {
	if shape.Hash != "" && shape.AreaM2 > 0 {
		return &shape, nil
	}
	polygon, err := spatial.Decode(shape.WKB)
	if err != nil {
		return nil, err
	}
	if shape.Hash == "" {
		if _, err := features.UnmarshalWKB(shape.WKB); err != nil {
			return nil, err
		}
		shape.Hash = hashOf(polygon)
	}
	if shape.AreaM2 = spatial.Area(polygon); !(shape.AreaM2 > 0) {
		return nil, errors.New("it has no area")
	}
	return &shape, nil
}

// hashOf hashes the set of a polygon's edges, so that a file saved again with its rings in another order or direction, or
// from another start, shows no change. Hashes are stored, so this function can never change.
func hashOf(polygon geom.T) string {
	coords, stride := polygon.FlatCoords(), polygon.Stride()
	vertex := func(at int) uint64 {
		var both [16]byte
		// Adding zero turns -0 into 0.
		binary.LittleEndian.PutUint64(both[:], math.Float64bits(coords[at]+0))
		binary.LittleEndian.PutUint64(both[8:], math.Float64bits(coords[at+1]+0))
		return xxh3.Hash(both[:])
	}
	ends := polygon.Ends()
	for _, polygonEnds := range polygon.Endss() {
		ends = append(ends, polygonEnds...)
	}
	var sum uint64
	start := 0
	for _, end := range ends {
		for at := start + stride; at < end; at += stride {
			if from, to := vertex(at-stride), vertex(at); from != to {
				sum += xxh3.Hash(binary.LittleEndian.AppendUint64(make([]byte, 0, 8), from+to))
			}
		}
		start = end
	}
	return fmt.Sprintf("%016x", sum)
}
