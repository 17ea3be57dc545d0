package assemble

import (
	"bytes"
	"math"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	features "github.com/peterstace/simplefeatures/geom"
	"github.com/twpayne/go-geom"

	"github.com/placegate/placegate/schemas"
	"github.com/placegate/placegate/stages/internal/osmdata"
	"github.com/placegate/placegate/stages/internal/spatial"
)

// wayThrough makes a way from x, y pairs in degrees. Nodes at one spot get one id.
func wayThrough(id int64, coords ...float64) Way {
	way := Way{ID: id}
	for pair := range slices.Chunk(coords, 2) {
		at := osmdata.LocationAt(pair[0], pair[1])
		way.Nodes = append(way.Nodes, osmdata.WayNode{ID: pointAt(at, false).key() + 1, Location: at})
	}
	return way
}

func square(id int64, x, y, side float64) Way {
	return wayThrough(id, x, y, x+side, y, x+side, y+side, x, y+side, x, y)
}

func inner(way Way) Way {
	way.Inner = true
	return way
}

// validated hands a geometry to simplefeatures, which refuses an invalid one.
func validated(t *testing.T, g geom.T) features.Geometry {
	t.Helper()
	checked, err := features.UnmarshalWKB(spatial.AppendWKB(nil, g))
	if err != nil {
		t.Fatalf("%v: %v", err, g.FlatCoords())
	}
	return checked
}

func TestPolygon(t *testing.T) {
	const unitSquare = "POLYGON((0 0,1 0,1 1,0 1,0 0))"
	twoNodesAtOneSpot := square(1, 0, 0, 1)
	twoNodesAtOneSpot.Nodes[4].ID++
	for name, test := range map[string]struct {
		ways   []Way
		want   string
		reason schemas.Reason
	}{
		"two ways in opposite directions": {[]Way{wayThrough(1, 0, 0, 0, 1, 1, 1), wayThrough(2, 0, 0, 1, 0, 1, 1)}, unitSquare, ""},
		"the role is wrong":               {[]Way{inner(square(1, 0, 0, 1))}, unitSquare, ""},
		"touching holes become one": {
			[]Way{square(1, 0, 0, 10), inner(square(2, 2, 2, 2)), inner(square(3, 4, 2, 2))},
			"POLYGON((0 0,10 0,10 10,0 10,0 0),(4 2,2 2,2 4,4 4,6 4,6 2,4 2))", "",
		},
		"an island in a hole": {
			[]Way{square(3, 4, 4, 1), square(1, 0, 0, 9), inner(square(2, 2, 2, 5))},
			"MULTIPOLYGON(((0 0,9 0,9 9,0 9,0 0),(7 2,2 2,2 7,7 7,7 2)),((4 4,5 4,5 5,4 5,4 4)))", "",
		},
		"a repeated ring": {[]Way{square(1, 0, 0, 1), wayThrough(2, 1, 1, 1, 0, 0, 0, 0, 1, 1, 1)}, unitSquare, ReasonRepaired},
		"a spike":         {[]Way{wayThrough(1, 0, 0, 1, 0, 1, 1, 3, 3, 1, 1, 0, 1, 0, 0)}, unitSquare, ReasonRepaired},
		"two nodes":       {[]Way{twoNodesAtOneSpot}, unitSquare, ReasonRepaired},
		"an open ring":    {[]Way{wayThrough(1, 0, 0, 1, 0, 1, 1)}, "", ReasonOpenRing},
		"a bow tie":       {[]Way{wayThrough(1, 0, 0, 1, 1, 1, 0, 0, 1, 0, 0)}, "", ReasonSelfIntersection},
		"there and back":  {[]Way{wayThrough(1, 0, 0, 1, 1, 0, 0)}, "", ReasonDegenerate},
		"no ways":         {nil, "", ReasonDegenerate},
		"around a pole":   {[]Way{wayThrough(1, -120, 80, 10, 81, 120, 80, -120, 80)}, "", ReasonDegenerate},
		"closed along the pole": {
			[]Way{wayThrough(1, -180, -70, 0, -71, 180, -70, 180, -90, -180, -90, -180, -70)},
			"POLYGON((-180 -90,180 -90,180 -70,0 -71,-180 -70,-180 -90))", "",
		},
	} {
		got, fault := new(Assembler).Polygon(test.ways)
		var text string
		var reason schemas.Reason
		if got != nil {
			text = validated(t, got).AsText()
		}
		if fault != nil {
			reason = fault.Reason
		}
		if text != test.want || reason != test.reason {
			t.Errorf("%s: got %q, %v", name, text, fault)
		}
	}
}

func TestShapesAreSplitAt180(t *testing.T) {
	want, _ := features.UnmarshalWKT(
		"MULTIPOLYGON(((177 -19,180 -19,180 -16,177 -16,177 -19)),((-180 -19,-178 -19,-178 -16,-180 -16,-180 -19)))")
	for _, ring := range []Way{
		wayThrough(1, 177, -19, -178, -19, -178, -16, 177, -16, 177, -19),
		wayThrough(2, 177, -19, 180, -19, -180, -19, -178, -19, -178, -16, -180, -16, 180, -16, 177, -16, 177, -19),
	} {
		polygon, fault := new(Assembler).Polygon([]Way{ring})
		if fault != nil {
			t.Fatal(fault)
		}
		if got := validated(t, polygon); !features.ExactEquals(got, want, features.IgnoreOrder) || !got.IsCCW() {
			t.Errorf("way %d gives %s", ring.ID, got.AsText())
		}
	}
	for _, way := range []Way{wayThrough(1, 179, 0, 179, 0, -177, 4), wayThrough(2, 179, 0, 180, 1, -180, 1, -177, 4)} {
		line, _ := new(Assembler).Lines([]Way{way})
		if got := validated(t, line).AsText(); got != "MULTILINESTRING((179 0,180 1),(-180 1,-177 4))" {
			t.Errorf("way %d gives %s", way.ID, got)
		}
	}
}

func TestARepeatedRingNamesBothWays(t *testing.T) {
	_, fault := new(Assembler).Polygon([]Way{square(11, 0, 0, 1), square(12, 0, 0, 1)})
	if !strings.Contains(fault.Detail, "way/11") || !strings.Contains(fault.Detail, "way/12") {
		t.Error(fault.Detail)
	}
}

// scramble cuts ways at random nodes, reverses some of the pieces and shuffles them.
func scramble(random *rand.Rand, ways []Way) []Way {
	var pieces []Way
	for _, way := range ways {
		for rest := way.Nodes; len(rest) > 1; {
			cut := 1 + random.IntN(len(rest)-1)
			piece := Way{ID: int64(len(pieces)), Nodes: slices.Clone(rest[:cut+1])}
			if random.IntN(2) == 0 {
				slices.Reverse(piece.Nodes)
			}
			pieces, rest = append(pieces, piece), rest[cut:]
		}
	}
	random.Shuffle(len(pieces), func(i, j int) { pieces[i], pieces[j] = pieces[j], pieces[i] })
	return pieces
}

// Random triangles of a grid give every way in which rings can touch: along edges, at points, around holes and islands.
func TestAnyUnionOfTrianglesIsValidAndIndependentOfItsWays(t *testing.T) {
	const cells, step = 6, 0.001
	var assembler Assembler
	for seed := range uint64(1500) {
		random := rand.New(rand.NewPCG(seed, 0))
		density := 0.2 + 0.75*random.Float64()
		ways := []Way{wayThrough(0, -step, 0, -2*step, 0, -2*step, step, -step, 0)}
		for cell := range 2 * cells * cells {
			x, y, half := float64(cell/2%cells)*step, float64(cell/2/cells)*step, float64(cell%2)*step
			if random.Float64() < density {
				ways = append(ways, wayThrough(int64(cell), x, y, x+step-half, y+half, x+step, y+step, x, y))
			}
		}
		shape, fault := assembler.Polygon(ways)
		if fault != nil {
			t.Fatalf("seed %d: %v", seed, fault)
		}
		checked := validated(t, shape)
		if want := float64(len(ways)) * step * step / 2; math.Abs(checked.Area()-want) > 1e-15 || !checked.IsCCW() {
			t.Fatalf("seed %d: area %v, want %v", seed, checked.Area(), want)
		}
		label := spatial.LabelPoint(shape)
		labelPoint := features.XY{X: label.Lon, Y: label.Lat}.AsPoint().AsGeometry()
		if inside, _ := features.Contains(checked, labelPoint); !inside {
			t.Fatalf("seed %d: the label point %v is not inside", seed, label)
		}
		again, fault := assembler.Polygon(scramble(random, ways))
		if fault != nil || !bytes.Equal(spatial.AppendWKB(nil, again), checked.AsBinary()) {
			t.Fatalf("seed %d: other ways give another shape (%v)", seed, fault)
		}
	}
}

// Rings through random points of a tiny grid cross, touch and overlap in every degenerate way.
func TestWhateverIsBuiltIsValidAndNoValidRingIsRefused(t *testing.T) {
	const step = 1.0 / 128
	var assembler Assembler
	built := 0
	for seed := range uint64(30_000) {
		random := rand.New(rand.NewPCG(seed, 1))
		var ways []Way
		var coords []float64
		for id := range 1 + random.Int64N(3) {
			coords = nil
			for range 2 * (3 + random.IntN(3)) {
				coords = append(coords, float64(random.IntN(6))*step)
			}
			coords = append(coords, coords[:2]...)
			ways = append(ways, wayThrough(id, coords...))
		}
		shape, fault := assembler.Polygon(ways)
		if shape != nil {
			validated(t, shape)
			built++
		}
		lastRing := features.NewPolygon([]features.LineString{features.NewLineString(features.NewSequence(coords, features.DimXY))})
		if len(ways) == 1 && fault != nil && lastRing.Validate() == nil {
			t.Fatalf("seed %d: the valid ring %v gave %v", seed, coords, fault)
		}
	}
	if built < 1000 {
		t.Errorf("only %d shapes were built, too few to show anything", built)
	}
}

func TestTheShortCutTakesEverySimpleRingAndAgreesWithTheSweep(t *testing.T) {
	const step = 1.0 / 128
	taken := 0
	for seed := range uint64(50_000) {
		random := rand.New(rand.NewPCG(seed, 2))
		var coords []float64
		for range 2 * (3 + random.IntN(5)) {
			coords = append(coords, float64(random.IntN(5)-2)*step)
		}
		ring := wayThrough(1, append(coords, coords[:2]...)...)
		quick := new(Assembler).simpleRing(ring.Nodes)
		swept, fault := new(Assembler).sweptPolygon([]Way{ring})
		if quick == nil {
			// A ring that passes a node twice can be valid, but is not simple.
			visited := map[int64]bool{}
			for _, node := range ring.Nodes {
				visited[node.ID] = true
			}
			if fault == nil && len(visited) == len(ring.Nodes)-1 {
				t.Fatalf("seed %d: the simple ring %v was not taken", seed, coords)
			}
			continue
		}
		if taken++; fault != nil || !bytes.Equal(spatial.AppendWKB(nil, quick), spatial.AppendWKB(nil, swept)) {
			t.Fatalf("seed %d: the ring %v gave %v, and the sweep %v, %v", seed, coords, quick.FlatCoords(), swept, fault)
		}
	}
	if taken < 5000 {
		t.Errorf("only %d rings were taken, too few to show anything", taken)
	}
}
