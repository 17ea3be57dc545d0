package spatial_test

import (
	"math"
	"testing"

	features "github.com/peterstace/simplefeatures/geom"
	"github.com/twpayne/go-geom"
	"pgregory.net/rapid"

	"github.com/placegate/placegate/stages/internal/spatial"
)

// gridStep is in degrees, and exact in binary.
const gridStep = 1.0 / 1024

// blocks draws a union of triangles on a small grid, so that shapes often share borders and vertices, and may have holes.
func blocks(t *rapid.T) (features.Geometry, *spatial.Surface) {
	var parts []features.Geometry
	for range rapid.IntRange(1, 12).Draw(t, "parts") {
		x, y := float64(rapid.IntRange(0, 3).Draw(t, "x"))*gridStep, float64(rapid.IntRange(0, 3).Draw(t, "y"))*gridStep
		corners := []float64{x, y, x + gridStep, y, x + gridStep, y + gridStep, x, y + gridStep}
		from := 2 * rapid.IntRange(0, 3).Draw(t, "corner")
		var coords []float64
		for _, corner := range []int{from, (from + 2) % 8, (from + 4) % 8, from} {
			coords = append(coords, corners[corner], corners[corner+1])
		}
		ring := features.NewLineString(features.NewSequence(coords, features.DimXY))
		parts = append(parts, features.NewPolygon([]features.LineString{ring}).AsGeometry())
	}
	shape, err := features.UnionMany(parts)
	if err != nil {
		t.Fatal(err)
	}
	if rapid.Bool().Draw(t, "reversed") {
		shape = shape.Reverse()
	}
	decoded, err := spatial.Decode(shape.AsBinary())
	if err != nil {
		t.Fatal(err)
	}
	surface, err := spatial.NewSurface(decoded)
	if err != nil {
		t.Fatal(err)
	}
	if box, ok := spatial.PolygonBox(shape.AsBinary()); !ok || box != surface.Box {
		t.Fatalf("PolygonBox gives %v, not %v", box, surface.Box)
	}
	return shape, surface
}

func TestShareInAgreesWithAnOverlay(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		a, aSurface := blocks(t)
		b, bSurface := blocks(t)
		common, err := features.Intersection(a, b)
		if err != nil {
			t.Fatal(err)
		}
		if got, want := aSurface.ShareIn(bSurface), common.Area()/a.Area(); math.Abs(got-want) > 1e-7 {
			t.Fatalf("got %v, want %v", got, want)
		}
	})
}

func TestShareInIsOfTheGround(t *testing.T) {
	band := func(south, north float64) (geom.T, *spatial.Surface) {
		polygon := geom.NewPolygonFlat(geom.XY, []float64{0, south, 0.1, south, 0.1, north, 0, north, 0, south}, []int{10})
		surface, err := spatial.NewSurface(polygon)
		if err != nil {
			t.Fatal(err)
		}
		return polygon, surface
	}
	whole, wholeSurface := band(50, 70)
	south, southSurface := band(50, 60)
	if got, want := wholeSurface.ShareIn(southSurface), spatial.Area(south)/spatial.Area(whole); math.Abs(got-want) > 0.001 {
		t.Errorf("got %v, want %v", got, want)
	}
}

func TestLocateAgreesWithRelate(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		shape, surface := blocks(t)
		quarter := func(least int) float64 { return float64(rapid.IntRange(least, 16).Draw(t, "quarters")) * gridStep / 4 }
		corner := spatial.Point{Lon: quarter(-2), Lat: quarter(-2)}
		box := spatial.Box{Min: corner, Max: spatial.Point{Lon: corner.Lon + quarter(1)/8, Lat: corner.Lat + quarter(1)/8}}
		drawn := features.NewEnvelope(features.XY{X: box.Min.Lon, Y: box.Min.Lat}, features.XY{X: box.Max.Lon, Y: box.Max.Lat}).AsGeometry()
		want := spatial.Outside
		if features.Intersects(drawn, shape.Boundary()) {
			want = spatial.Across
		} else if features.Intersects(drawn, shape) {
			want = spatial.Inside
		}
		if got := surface.Locate(box); got != want {
			t.Fatalf("got %v, want %v", got, want)
		}
	})
}

func TestBorderGoesAllRoundAndKnowsItsInside(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		shape, surface := blocks(t)
		length := 0.0
		for stretch := range surface.Border(surface.Box) {
			length += stretch.LengthM
			if !surface.Contains(stretch.Inward(1)) || surface.Contains(stretch.Inward(-1)) {
				t.Fatalf("the stretch at %v faces the wrong way", stretch.Middle)
			}
		}
		if want := shape.Boundary().Length() * spatial.Distance(spatial.Point{}, spatial.Point{Lat: 1}); math.Abs(length-want) > 0.01 {
			t.Fatalf("the border is %v m long, not %v", length, want)
		}
	})
}
