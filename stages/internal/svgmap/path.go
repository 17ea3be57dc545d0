package svgmap

import (
	"iter"
	"math"
	"slices"
	"strconv"

	"github.com/twpayne/go-geom"

	"github.com/placegate/placegate/stages/internal/spatial"
)

const (
	// overhang is how far outside the map a shape is cut, so that the cut is never seen.
	overhang = 10
	// leastStep is the shortest move that is drawn.
	leastStep = 0.6
)

// form is what a run of coordinates stands for.
type form int

const (
	formPoints form = iota
	formLine
	formRing
)

// run is a ring, a line or some points.
type run struct {
	form        form
	coordinates []float64
	stride      int
}

func eachRun(shape geom.T, visit func(run)) {
	split := func(form form, ends []int, start int) int {
		for _, end := range ends {
			visit(run{form, shape.FlatCoords()[start:end], shape.Stride()})
			start = end
		}
		return start
	}
	switch shape := shape.(type) {
	case *geom.GeometryCollection:
		for _, part := range shape.Geoms() {
			eachRun(part, visit)
		}
	case *geom.Point, *geom.MultiPoint:
		split(formPoints, []int{len(shape.FlatCoords())}, 0)
	case *geom.LineString:
		split(formLine, []int{len(shape.FlatCoords())}, 0)
	case *geom.MultiLineString:
		split(formLine, shape.Ends(), 0)
	case *geom.Polygon:
		split(formRing, shape.Ends(), 0)
	case *geom.MultiPolygon:
		start := 0
		for _, ends := range shape.Endss() {
			start = split(formRing, ends, start)
		}
	}
}

// Vertices yields every position of a geometry, which may be nil.
func Vertices(shape geom.T) iter.Seq[spatial.Point] {
	return func(yield func(spatial.Point) bool) {
		wanted := true
		eachRun(shape, func(run run) {
			for i := 0; wanted && i < len(run.coordinates); i += run.stride {
				wanted = yield(spatial.Point{Lon: run.coordinates[i], Lat: run.coordinates[i+1]})
			}
		})
	}
}

// tracing is the part of a geometry that is in view, as path data and points. It keeps its memory from one geometry to the next.
type tracing struct {
	rings, lines []byte
	points       []pixel
	// pixels are those of the run at hand, and spare is where clip puts what it keeps of them.
	pixels, spare []pixel
}

func (t *tracing) trace(view View, shape geom.T) {
	t.rings, t.lines, t.points = t.rings[:0], t.lines[:0], t.points[:0]
	eachRun(shape, func(run run) {
		if run.form == formPoints {
			for i := 0; i < len(run.coordinates); i += run.stride {
				if at := view.locate(spatial.Point{Lon: run.coordinates[i], Lat: run.coordinates[i+1]}); at.visible() {
					t.points = append(t.points, at)
				}
			}
			return
		}
		t.pixels = view.project(t.pixels[:0], run.coordinates, run.stride)
		t.clip(run.form == formRing)
		if run.form == formRing {
			t.rings = appendPath(t.rings, t.pixels, "Z")
		} else {
			t.lines = appendPath(t.lines, t.pixels, "")
		}
	})
}

// appendPath leaves out the vertices that are too close to tell apart, and a path that is then a dot. It reuses the pixels.
func appendPath(path []byte, pixels []pixel, ending string) []byte {
	kept := pixels[:min(len(pixels), 1)]
	for _, at := range pixels[len(kept):] {
		if across, down := at[0]-kept[len(kept)-1][0], at[1]-kept[len(kept)-1][1]; across*across+down*down >= leastStep*leastStep {
			kept = append(kept, at)
		}
	}
	if len(kept) < 2 {
		return path
	}
	command := byte('M')
	for _, at := range kept {
		path = appendTenths(append(path, command), at[0])
		path = appendTenths(append(path, ' '), at[1])
		command = ' '
	}
	return append(path, ending...)
}

// appendTenths appends a number with one decimal, several times as fast as strconv.AppendFloat.
func appendTenths(text []byte, value float64) []byte {
	whole := int64(math.Round(value * 10))
	if whole < 0 {
		text, whole = append(text, '-'), -whole
	}
	switch units := whole / 10; {
	case units < 10:
		text = append(text, digit(units))
	case units < 100:
		text = append(text, digit(units/10), digit(units))
	case units < 1000:
		text = append(text, digit(units/100), digit(units/10), digit(units))
	default:
		text = strconv.AppendInt(text, units, 10)
	}
	return append(text, '.', digit(whole))
}

// digit returns the last digit of a number that is not negative.
func digit(number int64) byte {
	return '0' + byte(number%10)
}

func tenths(value float64) string {
	return string(appendTenths(nil, value))
}

// edge is a side of the overhang. The map lies on its positive side.
type edge struct {
	axis        int
	limit, side float64
}

var edges = [...]edge{{0, -overhang, 1}, {0, Width + overhang, -1}, {1, -overhang, 1}, {1, Height + overhang, -1}}

func (e edge) cutsOff(at pixel) bool {
	return (at[e.axis]-e.limit)*e.side < 0
}

// clip is Sutherland and Hodgman's. What leaves the map and comes back runs along the overhang.
func (t *tracing) clip(closed bool) {
	for _, edge := range edges {
		if !slices.ContainsFunc(t.pixels, edge.cutsOff) {
			continue
		}
		kept, from := t.spare[:0], t.pixels[len(t.pixels)-1]
		for i, to := range t.pixels {
			if (closed || i > 0) && edge.cutsOff(from) != edge.cutsOff(to) {
				share := (edge.limit - from[edge.axis]) / (to[edge.axis] - from[edge.axis])
				kept = append(kept, pixel{from[0] + share*(to[0]-from[0]), from[1] + share*(to[1]-from[1])})
			}
			if !edge.cutsOff(to) {
				kept = append(kept, to)
			}
			from = to
		}
		t.pixels, t.spare = kept, t.pixels
	}
}
