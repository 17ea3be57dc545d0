package spatial

import (
	"bytes"
	"encoding/binary"
	"math"

	"github.com/twpayne/go-geom"
	"github.com/twpayne/go-geom/encoding/wkb"
	"github.com/twpayne/go-geom/encoding/wkbcommon"

	"github.com/placegate/placegate/schemas"
)

// Decode reads a geometry column's value.
func Decode(encoded []byte) (geom.T, error) {
	vertices, isRing := onlyRing(encoded)
	if !isRing {
		return wkb.Unmarshal(encoded)
	}
	coords := make([]float64, 0, 2*len(vertices)/vertexBytes)
	for ; len(vertices) > 0; vertices = vertices[vertexBytes:] {
		at := readPoint(vertices)
		coords = append(coords, at.Lon, at.Lat)
	}
	return geom.NewPolygonFlat(geom.XY, coords, []int{len(coords)}), nil
}

const vertexBytes = 16

var pointHeader = appendType(nil, wkbcommon.PointID)

// onlyRing returns the vertices of what AppendWKB makes of a polygon of one ring, as nearly every outline is.
func onlyRing(encoded []byte) ([]byte, bool) {
	const typeEnd, ringsEnd, header = 5, 9, 13
	if len(encoded) <= header || encoded[0] != wkbcommon.NDRID || binary.LittleEndian.Uint32(encoded[1:]) != wkbcommon.PolygonID {
		return nil, false
	}
	vertices, rings, count := encoded[header:], binary.LittleEndian.Uint32(encoded[typeEnd:]), binary.LittleEndian.Uint32(encoded[ringsEnd:])
	return vertices, rings == 1 && len(vertices) == vertexBytes*int(count)
}

// PolygonBox returns the box of an encoded Polygon or MultiPolygon, and false for anything else.
// What AppendWKB makes of a point or a polygon of one ring, as nearly every place is, it reads in place.
func PolygonBox(encoded []byte) (Box, bool) {
	if vertices, isRing := onlyRing(encoded); isRing {
		box := Box{readPoint(vertices), readPoint(vertices)}
		for ; len(vertices) > 0; vertices = vertices[vertexBytes:] {
			at := readPoint(vertices)
			box = box.Union(Box{at, at})
		}
		return box, true
	}
	if len(encoded) == 0 || bytes.HasPrefix(encoded, pointHeader) {
		return Box{}, false
	}
	g, err := Decode(encoded)
	if err != nil || len(polygons(g)) == 0 || g.Empty() {
		return Box{}, false
	}
	return BoxOf(g), true
}

func readPoint(encoded []byte) Point {
	return Point{math.Float64frombits(binary.LittleEndian.Uint64(encoded)), math.Float64frombits(binary.LittleEndian.Uint64(encoded[8:]))}
}

// Columns returns the geometry and bbox columns of a point.
func (p Point) Columns() ([]byte, *schemas.Box) {
	box := Box{p, p}.Covering()
	return AppendWKB(nil, geom.NewPointFlat(geom.XY, []float64{p.Lon, p.Lat})), &box
}

// AppendWKB appends a geometry that is not empty as two-dimensional, little-endian WKB.
// It stands in for go-geom's encoder, which allocates for every coordinate.
func AppendWKB(out []byte, g geom.T) []byte {
	switch g := g.(type) {
	case *geom.Point:
		return appendCoords(appendType(out, wkbcommon.PointID), g.FlatCoords(), g.Stride())
	case *geom.LineString:
		return appendLine(appendType(out, wkbcommon.LineStringID), g.FlatCoords(), g.Stride())
	case *geom.Polygon:
		return appendPolygon(out, polygon{coords: g.FlatCoords(), ends: g.Ends()}, g.Stride())
	case *geom.MultiPoint:
		out = appendCount(appendType(out, wkbcommon.MultiPointID), g.NumPoints())
		for i := range g.NumPoints() {
			out = AppendWKB(out, g.Point(i))
		}
	case *geom.MultiLineString:
		out = appendCount(appendType(out, wkbcommon.MultiLineStringID), g.NumLineStrings())
		for i := range g.NumLineStrings() {
			out = AppendWKB(out, g.LineString(i))
		}
	case *geom.MultiPolygon:
		all := polygons(g)
		out = appendCount(appendType(out, wkbcommon.MultiPolygonID), len(all))
		for _, polygon := range all {
			out = appendPolygon(out, polygon, g.Stride())
		}
	case *geom.GeometryCollection:
		out = appendCount(appendType(out, wkbcommon.GeometryCollectionID), g.NumGeoms())
		for _, member := range g.Geoms() {
			out = AppendWKB(out, member)
		}
	}
	return out
}

func appendPolygon(out []byte, p polygon, stride int) []byte {
	out = appendCount(appendType(out, wkbcommon.PolygonID), len(p.ends))
	for ring := range p.rings {
		out = appendLine(out, ring, stride)
	}
	return out
}

func appendLine(out []byte, coords []float64, stride int) []byte {
	return appendCoords(appendCount(out, len(coords)/stride), coords, stride)
}

func appendCoords(out []byte, coords []float64, stride int) []byte {
	for i := 0; i < len(coords); i += stride {
		out = binary.LittleEndian.AppendUint64(out, math.Float64bits(coords[i]))
		out = binary.LittleEndian.AppendUint64(out, math.Float64bits(coords[i+1]))
	}
	return out
}

func appendType(out []byte, code uint32) []byte {
	return binary.LittleEndian.AppendUint32(append(out, wkbcommon.NDRID), code)
}

func appendCount(out []byte, count int) []byte {
	return binary.LittleEndian.AppendUint32(out, uint32(count))
}
