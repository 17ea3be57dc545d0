package placetable

import (
	"errors"

	"github.com/twpayne/go-geom"

	"github.com/placegate/placegate/stages/internal/spatial"
)

// Value returns a cell as valid text, or nothing if it stands for a missing value, as "N/A" does.
func Value(cell string) string {
	return loadWords().value(asText(cell))
}

// Position is the cells in which a row of any table may give a point.
type Position struct {
	Lat, Lon, LatLon, LonLat, Geometry string
}

// Point reads the cells as those of a place are read. It reports false if they are empty or 0, 0, or with an error, if they are wrong.
func (p Position) Point() (spatial.Point, bool, error) {
	var point spatial.Point
	var fault *flaw
	if lat, lon := p.coordinates(); lat != "" || lon != "" {
		point, fault = parsePoint(lat, lon)
	} else if cell := loadWords().value(p.Geometry); cell != "" {
		var shape geom.T
		if shape, fault = parseGeometry(cell); shape != nil && fault == nil {
			point = spatial.LabelPoint(shape)
		}
	}
	if fault != nil && fault.reason != ReasonZeroCoordinates {
		return spatial.Point{}, false, errors.New(fault.detail)
	}
	return point, point != spatial.Point{}, nil
}

// coordinates returns the cells of the latitude and the longitude.
func (p Position) coordinates() (lat, lon string) {
	if lat, lon = Value(p.Lat), Value(p.Lon); lat != "" || lon != "" {
		return lat, lon
	}
	if pair := Value(p.LatLon); pair != "" {
		return splitPair(pair)
	}
	if pair := Value(p.LonLat); pair != "" {
		lon, lat = splitPair(pair)
	}
	return lat, lon
}

// Language returns the language of a header such as "name_ar", as a BCP 47 tag, or nothing for any other header.
func Language(header string) string {
	return loadWords().nameLanguage(header)
}
