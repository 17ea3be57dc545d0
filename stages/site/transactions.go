package site

import (
	"cmp"
	"maps"
	"math"
	"regexp"
	"slices"
	"strconv"

	"github.com/placegate/placegate/schemas"
	"github.com/placegate/placegate/stages/internal/sourcename"
)

// latestShown is how many single transactions a page lists.
const latestShown = 8

// history is a place's registered transactions, with those of the places in it.
type history struct {
	Total   int           `json:"total"`
	Years   []yearOfKind  `json:"years"`
	Latest  []transaction `json:"latest"`
	Sources []citation    `json:"sources"`
}

// yearOfKind keeps kinds apart, since a mortgage or a gift is no price.
type yearOfKind struct {
	// Year is 0 for dates that show none.
	Year        int     `json:"year,omitempty"`
	Kind        string  `json:"kind,omitempty"`
	Count       int     `json:"count"`
	MedianPrice float64 `json:"median_price,omitempty"`
	MedianPerM2 float64 `json:"median_price_per_m2,omitempty"`
}

// transaction has no number, so that a page singles out no deed.
type transaction struct {
	Date     string           `json:"date,omitempty"`
	Kind     string           `json:"kind,omitempty"`
	UnitType schemas.UnitType `json:"unit_type,omitempty"`
	Bedrooms *int32           `json:"bedrooms,omitempty"`
	SizeM2   float64          `json:"size_m2,omitempty"`
	Price    float64          `json:"price,omitempty"`
}

// unitCount is how many transactions or mapped buildings show a kind of unit.
type unitCount struct {
	Basis     schemas.UnitBasis `json:"basis"`
	UnitType  schemas.UnitType  `json:"unit_type"`
	Bedrooms  *int32            `json:"bedrooms,omitempty"`
	Count     int               `json:"count"`
	MinSizeM2 float64           `json:"min_size_m2,omitempty"`
	MaxSizeM2 float64           `json:"max_size_m2,omitempty"`
	Since     string            `json:"since"`
}

// addTransaction counts a transaction of an open register once under each place that it names, and all above them.
func (g *graph) addTransaction(row *schemas.Transaction, openTables map[string]string) {
	if _, isOpen := openTables[sourcename.Of(row.SourceID)]; !isOpen {
		return
	}
	for _, id := range []schemas.EntityID{row.BuildingID, row.ProjectID, row.CommunityID} {
		for p := g.byID[id]; p.isOpen(); p = p.parent.place {
			if last := len(p.transactions) - 1; last < 0 || p.transactions[last] != row {
				p.transactions = append(p.transactions, row)
			}
		}
	}
}

var fourDigits = regexp.MustCompile(`\b[12]\d{3}\b`)

// yearOf also reads a date whose day and month are in an unknown order.
func yearOf(date string) int {
	const digits = 4
	year, err := strconv.Atoi(date[:min(len(date), digits)])
	if err != nil {
		year, _ = strconv.Atoi(fourDigits.FindString(date))
	}
	return year
}

func (d *describer) history() *history {
	rows := d.place.transactions
	if len(rows) == 0 {
		return nil
	}
	groups, perSource := map[yearOfKind][]*schemas.Transaction{}, map[string]int{}
	for _, row := range rows {
		key := yearOfKind{Year: yearOf(row.Date), Kind: row.Kind}
		groups[key] = append(groups[key], row)
		perSource[sourcename.Of(row.SourceID)]++
	}
	h := &history{Total: len(rows), Latest: latest(rows)}
	for year, group := range groups {
		year.Count = len(group)
		year.MedianPrice = median(group, func(row *schemas.Transaction) float64 { return row.Price })
		year.MedianPerM2 = median(group, func(row *schemas.Transaction) float64 { return row.Price / row.SizeM2 })
		h.Years = append(h.Years, year)
	}
	slices.SortFunc(h.Years, func(a, b yearOfKind) int { return cmp.Or(b.Year-a.Year, cmp.Compare(a.Kind, b.Kind)) })
	for _, source := range slices.Sorted(maps.Keys(perSource)) {
		count := strconv.Itoa(perSource[source])
		h.Sources = append(h.Sources, d.citeUndated(schemas.SourceID(source), d.options.OpenTables[source], "transactions", source, count))
	}
	return h
}

// median leaves out the values that are not known.
func median(rows []*schemas.Transaction, valueOf func(*schemas.Transaction) float64) float64 {
	var values []float64
	for _, row := range rows {
		if value := valueOf(row); value > 0 && !math.IsInf(value, 0) {
			values = append(values, value)
		}
	}
	if len(values) == 0 {
		return 0
	}
	slices.Sort(values)
	return math.Round(values[(len(values)-1)/2]/2 + values[len(values)/2]/2)
}

// latest breaks ties by what is shown, so the order of a register's rows changes no page.
func latest(rows []*schemas.Transaction) []transaction {
	rows = slices.SortedStableFunc(slices.Values(rows), func(a, b *schemas.Transaction) int {
		return cmp.Or(yearOf(b.Date)-yearOf(a.Date), cmp.Compare(b.Date, a.Date), cmp.Compare(b.Price, a.Price), cmp.Compare(b.SizeM2, a.SizeM2))
	})
	var shown []transaction
	for _, row := range rows[:min(len(rows), latestShown)] {
		shown = append(shown, transaction{row.Date, row.Kind, row.UnitType, row.Bedrooms, row.SizeM2, row.Price})
	}
	return shown
}

// unitMix does not draw on the table of that name, which also counts listings and restricted sources.
func (d *describer) unitMix() []unitCount {
	type key struct {
		unitType schemas.UnitType
		bedrooms int32
	}
	registered := map[key]*unitCount{}
	for _, row := range d.place.transactions {
		if row.UnitType == "" {
			continue
		}
		kind := key{row.UnitType, bedroomsOrLast(row.Bedrooms)}
		if registered[kind] == nil {
			registered[kind] = &unitCount{Basis: schemas.UnitsRegistered, UnitType: row.UnitType, Bedrooms: row.Bedrooms}
		}
		count := registered[kind]
		if count.Count++; row.SizeM2 > 0 {
			count.MinSizeM2, count.MaxSizeM2 = min(cmp.Or(count.MinSizeM2, row.SizeM2), row.SizeM2), max(count.MaxSizeM2, row.SizeM2)
		}
	}
	var mix []unitCount
	for _, count := range registered {
		mix = append(mix, *count)
	}
	// A restricted outline may be what put the buildings there.
	if len(mix) == 0 && !d.place.hasRestrictedRecord {
		for unitType, count := range d.place.mappedUnits {
			mix = append(mix, unitCount{Basis: schemas.UnitsMapped, UnitType: unitType, Count: count})
		}
	}
	slices.SortFunc(mix, func(a, b unitCount) int {
		return cmp.Or(cmp.Compare(a.UnitType, b.UnitType), cmp.Compare(bedroomsOrLast(a.Bedrooms), bedroomsOrLast(b.Bedrooms)))
	})
	for i, count := range mix {
		bedrooms := strconv.Itoa(int(bedroomsOrLast(count.Bedrooms)))
		mix[i].Since = d.calendar.since(string(count.Basis), string(count.UnitType), bedrooms, strconv.Itoa(count.Count))
	}
	return mix
}

func bedroomsOrLast(bedrooms *int32) int32 {
	if bedrooms == nil {
		return math.MaxInt32
	}
	return *bedrooms
}
