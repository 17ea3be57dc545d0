package svgmap

import (
	"iter"
	"math"
	"slices"
	"strconv"
	"strings"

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

func runsOf(shape geom.T) []run {
	var runs []run
	split := func(form form, ends []int, start int) int {
		for _, end := range ends {
			runs, start = append(runs, run{form, shape.FlatCoords()[start:end], shape.Stride()}), end
		}
		return start
	}
	switch shape := shape.(type) {
	case *geom.GeometryCollection:
		for _, part := range shape.Geoms() {
			runs = append(runs, runsOf(part)...)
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
	return runs
}

// Vertices yields every position of a geometry, which may be nil.
func Vertices(shape geom.T) iter.Seq[spatial.Point] {
	return func(yield func(spatial.Point) bool) {
		for _, run := range runsOf(shape) {
			for i := 0; i < len(run.coordinates); i += run.stride {
				if !yield(spatial.Point{Lon: run.coordinates[i], Lat: run.coordinates[i+1]}) {
					return
				}
			}
		}
	}
}

// tracing is the part of a geometry that is in view, as path data and points.
type tracing struct {
	rings, lines strings.Builder
	points       []pixel
}

func (v View) trace(shape geom.T) *tracing {
	traced := &tracing{}
	for _, run := range runsOf(shape) {
		switch run.form {
		case formRing:
			writePath(&traced.rings, clip(v.project(run.coordinates, run.stride), true), "Z")
		case formLine:
			writePath(&traced.lines, clip(v.project(run.coordinates, run.stride), false), "")
		case formPoints:
			for i := 0; i < len(run.coordinates); i += run.stride {
				if at := v.project(run.coordinates[i:i+run.stride], run.stride)[0]; at.visible() {
					traced.points = append(traced.points, at)
				}
			}
		}
	}
	return traced
}

// writePath leaves out the vertices that are too close to tell apart, and a path that is then a dot. It reuses the pixels.
func writePath(path *strings.Builder, pixels []pixel, ending string) {
	const vertexBytes = 12
	kept := pixels[:min(len(pixels), 1)]
	for _, at := range pixels[len(kept):] {
		if across, down := at[0]-kept[len(kept)-1][0], at[1]-kept[len(kept)-1][1]; across*across+down*down >= leastStep*leastStep {
			kept = append(kept, at)
		}
	}
	if len(kept) < 2 {
		return
	}
	path.Grow(len(kept)*vertexBytes + len(ending))
	command := byte('M')
	for _, at := range kept {
		var room [2 * vertexBytes]byte
		path.Write(appendTenths(append(appendTenths(append(room[:0], command), at[0]), ' '), at[1]))
		command = ' '
	}
	path.WriteString(ending)
}

// appendTenths appends a number with one decimal, several times as fast as strconv.AppendFloat.
func appendTenths(text []byte, value float64) []byte {
	whole := int64(math.Round(value * 10))
	if whole < 0 {
		text, whole = append(text, '-'), -whole
	}
	return append(strconv.AppendInt(text, whole/10, 10), '.', '0'+byte(whole%10))
}

func tenths(value float64) string {
	return string(appendTenths(nil, value))
}

// clip is Sutherland and Hodgman's. What leaves the map and comes back runs along the overhang.
func clip(pixels []pixel, closed bool) []pixel {
	for _, edge := range []struct {
		axis        int
		limit, side float64
	}{{0, -overhang, 1}, {0, Width + overhang, -1}, {1, -overhang, 1}, {1, Height + overhang, -1}} {
		inside := func(at pixel) bool { return (at[edge.axis]-edge.limit)*edge.side >= 0 }
		if !slices.ContainsFunc(pixels, func(at pixel) bool { return !inside(at) }) {
			continue
		}
		kept := make([]pixel, 0, len(pixels)+2)
		for i, to := range pixels {
			from := pixels[(i+len(pixels)-1)%len(pixels)]
			if (closed || i > 0) && inside(from) != inside(to) {
				share := (edge.limit - from[edge.axis]) / (to[edge.axis] - from[edge.axis])
				kept = append(kept, pixel{from[0] + share*(to[0]-from[0]), from[1] + share*(to[1]-from[1])})
			}
			if inside(to) {
				kept = append(kept, to)
			}
		}
		pixels = kept
	}
	return pixels
}
