package resolve

import (
	"github.com/placegate/placegate/pipeline"
	"github.com/placegate/placegate/schemas"
	"github.com/placegate/placegate/stages/internal/gazetteer"
	"github.com/placegate/placegate/stages/internal/tablefile"
)

const factPopulation schemas.FactType = "population"

type listingRow struct {
	EntityID schemas.EntityID `parquet:"entity_id,optional"`
	Region   schemas.Region   `parquet:"region,dict"`
}

type attributeRow struct {
	EntityID schemas.EntityID `parquet:"entity_id"`
	FactType schemas.FactType `parquet:"fact_type,dict"`
	Number   *float64         `parquet:"number"`
}

// readSignals reads tonight's populations, and the accepted listings of the previous release.
func (n *night) readSignals() error {
	n.signals = gazetteer.Signals{
		AsOf: n.env.AsOf, Listings: map[schemas.EntityID]float64{}, Visits: map[schemas.EntityID]float64{},
		Populations: map[schemas.EntityID]float64{},
	}
	for row, err := range pipeline.ReadPrevious(n.env, schemas.Table[listingRow]{TableInfo: schemas.Listings.TableInfo}) {
		if err != nil {
			return err
		}
		if row.Region == schemas.RegionAccept && row.EntityID != "" {
			n.signals.Listings[row.EntityID]++
		}
	}
	attributes := schemas.Table[attributeRow]{TableInfo: schemas.Attributes.TableInfo}
	for row, err := range pipeline.Read(n.env, attributes, pipeline.Where("fact_type", factPopulation)) {
		if err != nil {
			return err
		}
		if row.Number != nil {
			n.signals.Populations[row.EntityID] = *row.Number
		}
	}
	return nil
}

func (n *night) readTraffic(index *gazetteer.Index) error {
	return n.readTable(n.options.Traffic, "traffic", func(row *tablefile.Row) *rowFault {
		visits, fault := parseCount(row.Get("visits"))
		if fault != nil {
			return fault
		}
		entity, fault := n.locate(index, row.Get("place"))
		if fault == nil && visits > 0 {
			n.signals.Visits[entity.ID] += float64(visits)
		}
		return fault
	})
}
