package extract

import (
	"encoding/binary"
	"encoding/hex"
	"math"

	"github.com/twpayne/go-geom"
	"github.com/twpayne/go-geom/encoding/wkbcommon"
	"github.com/zeebo/xxh3"

	"github.com/placegate/placegate/schemas"
	"github.com/placegate/placegate/stages/internal/osmdata"
	"github.com/placegate/placegate/stages/internal/packed"
	"github.com/placegate/placegate/stages/internal/spatial"
)

// packGeometry writes a geometry whose coordinates lie on OSM's grid. Steps between neighbours take a quarter of the bytes
// of WKB, and the sort moves every byte several times.
func packGeometry(w *packed.Writer, geometry geom.T) {
	endss := geometry.Endss()
	switch geometry.(type) {
	case *geom.Point:
		w.Count(wkbcommon.PointID)
	case *geom.MultiPoint:
		w.Count(wkbcommon.MultiPointID)
	case *geom.LineString:
		w.Count(wkbcommon.LineStringID)
	case *geom.MultiLineString:
		w.Count(wkbcommon.MultiLineStringID)
		packEnds(w, geometry.Ends())
	case *geom.Polygon:
		w.Count(wkbcommon.PolygonID)
		packEnds(w, geometry.Ends())
	case *geom.MultiPolygon:
		w.Count(wkbcommon.MultiPolygonID)
		w.Count(len(endss))
		for _, ends := range endss {
			packEnds(w, ends)
		}
	}
	coords := geometry.FlatCoords()
	w.Count(len(coords))
	// Steps wrap around in 32 bits, and adding them up wraps back.
	var x, y int32
	for i := 0; i < len(coords); i += 2 {
		nextX, nextY := toUnits(coords[i]), toUnits(coords[i+1])
		w.Step(nextX - x)
		w.Step(nextY - y)
		x, y = nextX, nextY
	}
}

func toUnits(degrees float64) int32 {
	return int32(math.RoundToEven(degrees * osmdata.UnitsPerDegree))
}

func packEnds(w *packed.Writer, ends []int) {
	w.Count(len(ends))
	for _, end := range ends {
		w.Count(end)
	}
}

func unpackEnds(r *packed.Reader, ends []int) []int {
	for range r.Count() {
		ends = append(ends, r.Count())
	}
	return ends
}

// setGeometry sets a row's geometry and the columns that follow from it, reusing box if it is not nil.
func (u *unpacker) setGeometry(row *schemas.Place, geometry geom.T, box *schemas.Box) {
	start := len(u.wkb)
	u.wkb = spatial.AppendWKB(u.wkb, geometry)
	row.Geometry = u.wkb[start:]

	// Sixty-four bits tell one object's shapes apart, which is what the hash is for.
	var hash [8]byte
	binary.BigEndian.PutUint64(hash[:], xxh3.Hash(row.Geometry))
	row.GeometryHash = u.text(hex.AppendEncode(u.scratch[:0], hash[:]))

	row.AreaM2 = spatial.Area(geometry)
	plain := spatial.BoxOf(geometry)
	row.BBox = reuse(box, plain.Covering())
	if wrapped, wraps := plain.Wrap(geometry); wraps {
		row.WrappedBBox = new(wrapped.Covering())
	}
}

// geometry returns a geometry that is valid until the next call.
func (u *unpacker) geometry(r *packed.Reader) geom.T {
	switch r.Count() {
	case wkbcommon.PointID:
		u.point = *geom.NewPointFlat(geom.XY, u.readCoords(r))
		return &u.point
	case wkbcommon.MultiPointID:
		return geom.NewMultiPointFlat(geom.XY, u.readCoords(r))
	case wkbcommon.LineStringID:
		u.line = *geom.NewLineStringFlat(geom.XY, u.readCoords(r))
		return &u.line
	case wkbcommon.MultiLineStringID:
		ends := unpackEnds(r, nil)
		return geom.NewMultiLineStringFlat(geom.XY, u.readCoords(r), ends)
	case wkbcommon.PolygonID:
		u.ends = unpackEnds(r, u.ends[:0])
		u.polygon = *geom.NewPolygonFlat(geom.XY, u.readCoords(r), u.ends)
		return &u.polygon
	default:
		endss := make([][]int, r.Count())
		for i := range endss {
			endss[i] = unpackEnds(r, nil)
		}
		return geom.NewMultiPolygonFlat(geom.XY, u.readCoords(r), endss)
	}
}

func (u *unpacker) readCoords(r *packed.Reader) []float64 {
	coords := u.coords[:0]
	var at osmdata.Location
	for range r.Count() / 2 {
		at.X += r.Step()
		at.Y += r.Step()
		lon, lat := at.Degrees()
		coords = append(coords, lon, lat)
	}
	u.coords = coords
	return coords
}
