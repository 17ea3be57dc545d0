package graph

import (
	"github.com/placegate/placegate/pipeline"
	"github.com/placegate/placegate/schemas"
	"github.com/placegate/placegate/stages/internal/spatial"
	"github.com/placegate/placegate/stages/internal/territory"
)

// readPins returns the pins of the previous release's accepted listings, which hold back a change of boundary as buildings do.
func (n *night) readPins() ([]territory.Pin, error) {
	type listing struct {
		ID     string         `parquet:"id"`
		Region schemas.Region `parquet:"region"`
		Lon    *float64       `parquet:"lon"`
		Lat    *float64       `parquet:"lat"`
	}
	var pins []territory.Pin
	for row, err := range pipeline.ReadPrevious(n.env, schemas.Table[listing]{TableInfo: schemas.Listings.TableInfo}) {
		if err != nil {
			return nil, err
		}
		if row.Region == schemas.RegionAccept && row.Lon != nil && row.Lat != nil {
			pins = append(pins, territory.Pin{Source: schemas.ListingSource(row.ID), Point: spatial.Point{Lon: *row.Lon, Lat: *row.Lat}})
		}
	}
	return pins, nil
}
