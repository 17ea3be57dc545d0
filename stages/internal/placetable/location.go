package placetable

import (
	"github.com/twpayne/go-geom"

	"github.com/placegate/placegate/schemas"
	"github.com/placegate/placegate/stages/internal/spatial"
	"github.com/placegate/placegate/stages/internal/tablefile"
)

// pointWKBBytes is the length of a point in WKB.
const pointWKBBytes = 21

// locate gives a record the point that its coordinates state.
func (l *layout) locate(record *schemas.Record, row *tablefile.Row) *flaw {
	lat, lon := Position{Lat: row.Cell(l.lat), Lon: row.Cell(l.lon), LatLon: row.Cell(l.latLon), LonLat: row.Cell(l.lonLat)}.coordinates()
	if lat == "" && lon == "" {
		return nil
	}
	point, fault := parsePoint(lat, lon)
	if fault == nil {
		l.setPoint(record, point)
	}
	return fault
}

// shape gives a record its geometry, and a point on it unless the record has one.
func (l *layout) shape(record *schemas.Record, row *tablefile.Row) *flaw {
	cell := l.words.value(row.Cell(l.geometry))
	if cell == "" {
		return nil
	}
	shape, fault := parseGeometry(cell)
	if shape == nil || fault != nil {
		return fault
	}
	if record.Lon == nil {
		l.setPoint(record, spatial.LabelPoint(shape))
	}
	if _, isPoint := shape.(*geom.Point); !isPoint {
		record.Geometry, *record.BBox = spatial.AppendWKB(nil, shape), spatial.BoxOf(shape).Covering()
	}
	return nil
}

// setPoint fills the four columns of a record's point with one allocation.
func (l *layout) setPoint(record *schemas.Record, point spatial.Point) {
	columns := &struct {
		point spatial.Point
		box   schemas.Box
		wkb   [pointWKBBytes]byte
	}{point: point, box: spatial.Box{Min: point, Max: point}.Covering()}
	copy(l.scratch.FlatCoords(), []float64{point.Lon, point.Lat})
	record.Lon, record.Lat, record.BBox = &columns.point.Lon, &columns.point.Lat, &columns.box
	record.Geometry = spatial.AppendWKB(columns.wkb[:0], l.scratch)
}
