package scorecard

import (
	"cmp"
	"maps"
	"math"
	"slices"

	"github.com/placegate/placegate/schemas"
)

// figure names one row of a day.
type figure struct {
	name     schemas.MeasureName
	factType schemas.FactType
	slice    string
}

// card is the figures of one release.
type card map[figure]schemas.Measure

// put adds or replaces a figure. A value that is not a finite number, such as a share of nothing, is not measured.
func (c card) put(measure schemas.Measure) {
	described, _ := describe(measure.Name)
	measure.Unit = cmp.Or(measure.Unit, described.Unit)
	if value := measure.Value; value == nil || math.IsNaN(*value) || math.IsInf(*value, 0) {
		measure.Value, measure.Lower, measure.Upper = nil, nil, nil
	}
	c[figure{measure.Name, measure.FactType, measure.Slice}] = measure
}

func (c card) set(name schemas.MeasureName, factType schemas.FactType, value float64) {
	c.put(schemas.Measure{Name: name, FactType: factType, Value: &value})
}

// complete adds as not measured what the catalogue expects and nothing supplied.
func (c card) complete(factTypes []schemas.FactType) {
	supplied := map[figure]bool{}
	for key := range c {
		supplied[figure{name: key.name, factType: key.factType}] = true
	}
	for _, each := range catalogue() {
		for _, measure := range each.Measures {
			for _, factType := range append([]schemas.FactType{wholeMarket}, factTypes...) {
				if measure.expectedOf(factType) && !supplied[figure{name: measure.Name, factType: factType}] {
					c.put(schemas.Measure{Name: measure.Name, FactType: factType})
				}
			}
		}
	}
}

func (c card) sorted() []figure {
	return slices.SortedFunc(maps.Keys(c), func(a, b figure) int {
		return cmp.Or(cmp.Compare(a.factType, b.factType), cmp.Compare(a.name, b.name), cmp.Compare(a.slice, b.slice))
	})
}

// after returns the table: what was measured on other days, and this card under its date, in order of date.
func (c card) after(previous []schemas.ScorecardRow, asOf string) []schemas.ScorecardRow {
	rows := slices.DeleteFunc(previous, func(row schemas.ScorecardRow) bool { return row.AsOf == asOf || row.Value == nil })
	for _, key := range c.sorted() {
		m := c[key]
		rows = append(rows, schemas.ScorecardRow{
			AsOf: asOf, Name: m.Name, FactType: m.FactType, Slice: m.Slice, Value: m.Value, Unit: m.Unit,
			Lower: m.Lower, Upper: m.Upper, Observations: m.Observations, Note: m.Note,
		})
	}
	slices.SortStableFunc(rows, func(a, b schemas.ScorecardRow) int { return cmp.Compare(a.AsOf, b.AsOf) })
	return rows
}
