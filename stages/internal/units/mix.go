package units

import (
	"cmp"
	"maps"
	"slices"

	"github.com/placegate/placegate/schemas"
)

// A sample shows only some of a place's units, so it must be large before what it lacks counts against a listing.
const (
	// fewestTrusted dwellings from one trusted source, or fewestListed accepted listings, can show that a family is absent.
	fewestTrusted = 5
	fewestListed  = 20
	// knownPerUnknown is how many dwellings of a known kind that takes for each of an unknown kind.
	knownPerUnknown = 3
	// flatsPerUnknown takes its place on a map that shows no house: mappers tag the blocks, and leave a house among them as "yes".
	flatsPerUnknown = 20
	// fewestForRange trusted units, or fewestListed of any kind, give a range, which is widened by bedroomMargin or sizeFactor.
	fewestForRange = 10
	bedroomMargin  = 1
	sizeFactor     = 2
)

// wholeBuilding is the type of a sale that says nothing of the units in what was sold.
const wholeBuilding schemas.UnitType = "building"

// Fit is how a unit stands to those known in a place.
type Fit uint8

// The fits. Those after Fits are misfits.
const (
	// Unjudged is a unit of which, or of whose place, too little is known.
	Unjudged Fit = iota
	Fits
	WrongType
	WrongBedrooms
	WrongSize
)

// Mix is what sources show of the units in one place. Its zero value knows nothing.
type Mix struct {
	rows map[kind]*tally
	// stated holds the units that a source lists for the place itself, which is taken to be all that it has.
	stated []Unit
}

type kind struct {
	basis    schemas.UnitBasis
	unitType schemas.UnitType
	bedrooms int32
}

// tally counts units. Of them, sized have a size.
type tally struct {
	count, sized     int64
	smallest, widest float64
}

func (t *tally) add(other tally) {
	if other.sized > 0 && (t.sized == 0 || other.smallest < t.smallest) {
		t.smallest = other.smallest
	}
	t.count, t.sized, t.widest = t.count+other.count, t.sized+other.sized, max(t.widest, other.widest)
}

// Add counts a unit that is in the place.
func (m *Mix) Add(basis schemas.UnitBasis, unit Unit) {
	key := kind{basis, unit.Type, unit.Bedrooms}
	if m.rows == nil {
		m.rows = map[kind]*tally{}
	}
	if m.rows[key] == nil {
		m.rows[key] = &tally{}
	}
	one := tally{count: 1, smallest: unit.SizeM2, widest: unit.SizeM2}
	if unit.SizeM2 > 0 {
		one.sized = 1
	}
	m.rows[key].add(one)
}

// State notes a unit of the list that a source gives for the place itself.
func (m *Mix) State(unit Unit) {
	m.stated = append(m.stated, unit)
}

// Forget drops all that one kind of source showed.
func (m *Mix) Forget(basis schemas.UnitBasis) {
	maps.DeleteFunc(m.rows, func(key kind, _ *tally) bool { return key.basis == basis })
}

// Rows returns the mix as rows of a table, in a fixed order.
func (m *Mix) Rows(id schemas.EntityID) []schemas.UnitMix {
	var rows []schemas.UnitMix
	for _, key := range slices.SortedFunc(maps.Keys(m.rows), func(a, b kind) int {
		return cmp.Or(cmp.Compare(a.basis, b.basis), cmp.Compare(a.unitType, b.unitType), cmp.Compare(a.bedrooms, b.bedrooms))
	}) {
		counted := m.rows[key]
		rows = append(rows, schemas.UnitMix{
			EntityID: id, Basis: key.basis, UnitType: key.unitType, Bedrooms: Unit{Bedrooms: key.bedrooms}.BedroomsColumn(),
			Count: counted.count, MinSizeM2: counted.smallest, MaxSizeM2: counted.widest,
		})
	}
	return rows
}

// Judge says whether a dwelling fits the place. Listings that no person saw are heard only on what trusted sources leave
// open, so they can neither vouch for themselves against those, nor stretch a range night after night.
func (m *Mix) Judge(unit Unit) Fit {
	if unit.Family() == "" || len(m.rows) == 0 {
		return Unjudged
	}
	trusted, all := m.survey(unit, false), m.survey(unit, true)
	switch {
	case trusted.lacksFamily(), all.lacksFamily():
		return WrongType
	case m.statesOtherBedrooms(unit) && !trusted.hasBedrooms, !sampleOf(trusted.bedrooms, all.bedrooms).admitsBedrooms(unit.Bedrooms):
		return WrongBedrooms
	case !sampleOf(trusted.sizes, all.sizes).admitsSize(unit.SizeM2):
		return WrongSize
	case all.ofFamily > 0:
		return Fits
	}
	return Unjudged
}

// survey is what some of a mix says of one unit's family.
type survey struct {
	ofFamily int64
	// hasBedrooms is whether a unit with just its bedrooms is known, and thorough whether some source would have shown the family.
	hasBedrooms, thorough bool
	bedrooms, sizes       tally
}

func (s survey) lacksFamily() bool {
	return s.thorough && s.ofFamily == 0
}

func (m *Mix) survey(unit Unit, withListed bool) survey {
	var s survey
	family := unit.Family()
	known, unknown := map[schemas.UnitBasis]int64{}, map[schemas.UnitBasis]int64{}
	for key, counted := range m.rows {
		switch own := (Unit{Type: key.unitType}).Family(); {
		case key.basis == schemas.UnitsListed && !withListed:
		case key.unitType == "" || key.unitType == wholeBuilding:
			unknown[key.basis] += counted.count
		case own == family:
			s.ofFamily += counted.count
			s.sizes.add(*counted)
			s.hasBedrooms = s.hasBedrooms || key.bedrooms == unit.Bedrooms
			if key.bedrooms != NoBedrooms {
				s.bedrooms.add(tally{sized: counted.count, smallest: float64(key.bedrooms), widest: float64(key.bedrooms)})
			}
		case own != "":
			known[key.basis] += counted.count
		}
	}
	s.thorough = len(m.stated) > 0 && !slices.ContainsFunc(m.stated, func(stated Unit) bool { return stated.Type == "" })
	for basis, count := range known {
		fewest, perUnknown := int64(fewestTrusted), int64(knownPerUnknown)
		if basis == schemas.UnitsListed || basis == schemas.UnitsReviewed {
			fewest = fewestListed
		} else if basis == schemas.UnitsMapped && family == Houses {
			perUnknown = flatsPerUnknown
		}
		s.thorough = s.thorough || count >= fewest && count >= perUnknown*unknown[basis]
	}
	return s
}

// statesOtherBedrooms reports a stated list that gives the bedrooms of all its units of a family, and never the unit's.
func (m *Mix) statesOtherBedrooms(unit Unit) bool {
	others := 0
	for _, stated := range m.stated {
		if stated.Type != "" && stated.Family() != unit.Family() {
			continue
		}
		if stated.Bedrooms == NoBedrooms || stated.Bedrooms == unit.Bedrooms {
			return false
		}
		others++
	}
	return others > 0 && unit.Bedrooms != NoBedrooms
}

func sampleOf(trusted, all tally) tally {
	if trusted.sized < fewestForRange && all.sized >= fewestListed {
		return all
	}
	return trusted
}

func (t tally) admitsBedrooms(bedrooms int32) bool {
	count := float64(bedrooms)
	return bedrooms == NoBedrooms || t.sized < fewestForRange || t.smallest-bedroomMargin <= count && count <= t.widest+bedroomMargin
}

func (t tally) admitsSize(sizeM2 float64) bool {
	return sizeM2 == 0 || t.sized < fewestForRange || t.smallest/sizeFactor <= sizeM2 && sizeM2 <= t.widest*sizeFactor
}

// IsStated reports whether a source lists the units of the place itself.
func (m *Mix) IsStated() bool {
	return len(m.stated) > 0
}

// Absent returns a dwelling of a family that the place is known to lack, if there is one.
func (m *Mix) Absent() (Unit, bool) {
	for _, unitType := range []schemas.UnitType{"apartment", "villa"} {
		if unit := FromColumns(unitType, nil, 0); m.Judge(unit) == WrongType {
			return unit, true
		}
	}
	return Unknown, false
}
