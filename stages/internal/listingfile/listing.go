// Package listingfile reads listings from a table or from JSON. A row that cannot be read is a listing with a fault.
package listingfile

import (
	"slices"
	"strings"
	"sync"
	"unicode"
	"unicode/utf8"

	"golang.org/x/text/unicode/norm"

	"github.com/placegate/placegate/stages/internal/placetable"
	"github.com/placegate/placegate/stages/internal/spatial"
	"github.com/placegate/placegate/stages/internal/tablefile"
	"github.com/placegate/placegate/stages/internal/units"
)

// MaxCellBytes bounds a cell that is read. No name or id comes near it.
const MaxCellBytes = 1024

// Listing is what a lister claims.
type Listing struct {
	ID, Location, Building, EntranceID, RegistryID, Lister string
	// Pin is nil if there is none, or it is 0, 0, or PinFault says what is wrong with it.
	Pin      *spatial.Point
	PinFault string
	Unit     units.Unit
	// OddType and OddBedrooms hold those cells if nothing could be made of them.
	OddType, OddBedrooms string
	// LacksID marks a row without an id in a table that has them. Its ID is then "row <number>".
	LacksID bool
	// Loose marks a listing that has no id and is in no table, so that only its claims tell it from others.
	Loose bool
	// Fault says why the row cannot be read.
	Fault string
}

// Columns returns the columns of a table of listings.
var Columns = sync.OnceValue(func() []tablefile.Column {
	ofPin := []string{"lat", "lon", "lat_lon", "lon_lat", tablefile.GeometryColumn}
	columns := tablefile.Columns("listings")
	for _, column := range tablefile.Columns("places") {
		if slices.Contains(ofPin, column.Name) {
			column.Spellings = append(column.Spellings, "pin_"+column.Name)
			for _, spelling := range column.Spellings[:2] {
				column.Spellings = append(column.Spellings, "pin_"+spelling)
			}
			if column.Name == "lat_lon" {
				column.Spellings = append(column.Spellings, "pin")
			}
			columns = append(columns, column)
		}
	}
	return columns
})

// FromCells reads a listing from its cells, which get gives by column.
func FromCells(get func(column string) string) Listing {
	var listing Listing
	cell := func(column string) string {
		text := placetable.Value(get(column))
		if len(text) > MaxCellBytes {
			listing.Fault = "its " + column + " is longer than the limit of 1,024 bytes"
			return ""
		}
		return oneLine(text)
	}
	listing.ID, listing.Location, listing.Building = cell("id"), cell("location"), cell("building")
	listing.EntranceID, listing.RegistryID, listing.Lister = cell("entrance_id"), cell("registry_id"), cell("lister")

	position := placetable.Position{
		Lat: cell("lat"), Lon: cell("lon"), LatLon: cell("lat_lon"), LonLat: cell("lon_lat"), Geometry: get(tablefile.GeometryColumn),
	}
	if point, located, err := position.Point(); located {
		listing.Pin = &point
	} else if err != nil {
		listing.PinFault = err.Error()
	}

	typeText, bedroomsText := cell("unit_type"), cell("bedrooms")
	ofType, ofBedrooms := units.Parse(typeText), units.Parse(bedroomsText)
	listing.Unit = units.Unit{Type: ofType.Type, Bedrooms: ofBedrooms.Bedrooms}.Or(ofType).Or(ofBedrooms)
	listing.Unit.SizeM2 = units.SizeM2(cell("size_m2"), cell("size_sqft"), cell("size"))
	if ofType == units.Unknown {
		listing.OddType = typeText
	}
	if ofBedrooms == units.Unknown {
		listing.OddBedrooms = bedroomsText
	}
	return listing
}

// oneLine composes accents, and puts one plain space for each run of spaces and control characters.
func oneLine(text string) string {
	isGap := func(char rune) bool { return unicode.IsSpace(char) || unicode.IsControl(char) }
	if !strings.Contains(text, "  ") && !strings.ContainsFunc(text, func(char rune) bool { return char < ' ' || char >= utf8.RuneSelf-1 }) {
		return strings.TrimSpace(text)
	}
	return strings.Join(strings.FieldsFunc(norm.NFC.String(text), isGap), " ")
}
