package listingcheck

import (
	"iter"
	"slices"

	"github.com/placegate/placegate/pipeline"
	"github.com/placegate/placegate/schemas"
	"github.com/placegate/placegate/stages/internal/names"
	"github.com/placegate/placegate/stages/internal/units"
)

// learn counts a unit in a place and in all that hold it. Unlike a statistic, a seam's units are known on both its sides.
func (p *place) learn(basis schemas.UnitBasis, unit units.Unit, projects ...*place) {
	var buffer [8]*place
	told := buffer[:0]
	for _, start := range slices.Concat([]*place{p}, p.others, projects) {
		for at := range start.chain() {
			if !slices.Contains(told, at) {
				told = append(told, at)
				at.mix.Add(basis, unit)
			}
		}
	}
}

// LearnDeeds ties the registers' transactions to the graph, and learns their units.
func (a *Atlas) LearnDeeds(from Tables) ([]schemas.Transaction, error) {
	var transactions []schemas.Transaction
	err := pipeline.Each(read[schemas.Deed](from, schemas.Deeds.TableInfo), func(deed schemas.Deed) {
		if from.hides(deed.Restricted) {
			return
		}
		building, project := a.byID[string(deed.BuildingSource)], a.onlyAreaCalled(deed.Project)
		community := firstOf(a.byID[string(deed.CommunitySource)], a.onlyAreaCalled(deed.Community))
		if community == nil && building != nil {
			community = building.parent
		}
		transactions = append(transactions, schemas.Transaction{
			SourceID: deed.SourceID, CommunityID: idOf(community), ProjectID: idOf(project), BuildingID: idOf(building),
			Date: deed.Date, Kind: deed.Kind, UnitType: deed.UnitType, Bedrooms: deed.Bedrooms, SizeM2: deed.SizeM2, Price: deed.Price,
		})
		site := firstOf(building, community, project)
		if site == nil {
			return
		}
		site.learn(schemas.UnitsRegistered, units.FromColumns(deed.UnitType, deed.Bedrooms, deed.SizeM2), project, community)
		if key := letters(deed.Number); key != "" {
			a.byDeed[key] = appendNew(a.byDeed[key], site)
		}
		if building != nil && deed.Project != "" {
			building.projects = appendNew(building.projects, project)
			if key := names.Key(deed.Project); !slices.Contains(building.projectKeys, key) {
				building.projectKeys = append(building.projectKeys, key)
			}
		}
	})
	return transactions, err
}

// onlyAreaCalled returns the place that has a name, if it is the only one or lies in all the others. Otherwise it returns nil.
func (a *Atlas) onlyAreaCalled(name string) *place {
	namesakes := a.areas.exact(name)
	for _, p := range namesakes {
		if !slices.ContainsFunc(namesakes, func(other *place) bool { return !p.liesIn(other) }) {
			return p
		}
	}
	return nil
}

// Accepted is the columns of schemas.Listings that units are learned from.
type Accepted struct {
	Region   schemas.Region   `parquet:"region"`
	Reasons  []schemas.Reason `parquet:"reasons,list"`
	EntityID schemas.EntityID `parquet:"entity_id,optional"`
	UnitType schemas.UnitType `parquet:"unit_type,optional"`
	Bedrooms *int32           `parquet:"bedrooms"`
	SizeM2   float64          `parquet:"size_m2,optional"`
}

// Counts reports a listing that statistics and the unit mix take: one that is accepted, and no repeat.
func Counts(region schemas.Region, reasons []schemas.Reason) bool {
	return region == schemas.RegionAccept && !slices.Contains(reasons, ReasonRepeatedID)
}

// LearnListings learns the units of the accepted listings of one night, in place of those of any other.
func (a *Atlas) LearnListings(rows iter.Seq2[Accepted, error]) error {
	for _, p := range a.places {
		p.mix.Forget(schemas.UnitsListed)
		p.mix.Forget(schemas.UnitsReviewed)
	}
	return pipeline.Each(rows, func(row Accepted) {
		p := a.byID[string(row.EntityID)]
		if p == nil || row.UnitType == "" || !Counts(row.Region, row.Reasons) {
			return
		}
		basis := schemas.UnitsListed
		if slices.Contains(row.Reasons, ReasonDecided) {
			basis = schemas.UnitsReviewed
		}
		p.learn(basis, units.FromColumns(row.UnitType, row.Bedrooms, row.SizeM2), p.projects...)
	})
}

// UnitMix returns what is known of each place's units. It leaves out what only repeats a building's category.
func (a *Atlas) UnitMix() []schemas.UnitMix {
	var rows []schemas.UnitMix
	for _, p := range a.places {
		for _, row := range p.mix.Rows(p.id) {
			if p.encloses() || row.Basis != schemas.UnitsMapped {
				rows = append(rows, row)
			}
		}
	}
	return rows
}

// AreaStats counts some listings, given by their entity, and some transactions under their canonical containers.
func (a *Atlas) AreaStats(listings map[schemas.EntityID]int64, transactions []schemas.Transaction) []schemas.AreaStat {
	stats := map[*place]*schemas.AreaStat{}
	statsAbove := func(id schemas.EntityID) (chain []*schemas.AreaStat) {
		for at := range a.byID[string(id)].chain() {
			if !at.encloses() {
				continue
			}
			if stats[at] == nil {
				stats[at] = &schemas.AreaStat{EntityID: at.id, Name: at.name, BoundaryID: at.boundary}
			}
			chain = append(chain, stats[at])
		}
		return chain
	}
	for id, count := range listings {
		for depth, stat := range statsAbove(id) {
			if stat.Listings += count; depth == 0 {
				stat.OwnListings += count
			}
		}
	}
	for i := range transactions {
		site := firstOf(a.byID[string(transactions[i].BuildingID)], a.byID[string(transactions[i].CommunityID)])
		for _, stat := range statsAbove(idOf(site)) {
			stat.Transactions++
		}
	}
	var rows []schemas.AreaStat
	for _, p := range a.places {
		if stat := stats[p]; stat != nil {
			rows = append(rows, *stat)
		}
	}
	return rows
}
