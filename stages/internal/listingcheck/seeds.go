package listingcheck

import (
	"cmp"
	"slices"
	"strconv"

	"github.com/placegate/placegate/stages/internal/listingfile"
	"github.com/placegate/placegate/stages/internal/names"
	"github.com/placegate/placegate/stages/internal/spatial"
	"github.com/placegate/placegate/stages/internal/units"
)

// Seed is a listing that is wrong by design.
type Seed struct {
	listingfile.Listing
	// Kind is how: "wrong_location", "dragged_pin", "dragged_and_misspelt", "no_pin" or "wrong_unit".
	Kind string
}

// Seeds draws up to some named buildings by a hash of a salt, and lists each falsely in a neighbouring place, in each of the ways
// that listers do. The buildings are not chosen for being easy to catch: they may have namesakes, or stand on the border.
func (a *Atlas) Seeds(salt string, buildings int) []Seed {
	type drawn struct {
		*place
		hash uint64
	}
	var pool []drawn
	for _, p := range a.places {
		if p.building == p && p.name != "" {
			pool = append(pool, drawn{p, names.Hash(salt + string(p.id))})
		}
	}
	slices.SortFunc(pool, func(a, b drawn) int { return cmp.Or(cmp.Compare(a.hash, b.hash), cmp.Compare(a.id, b.id)) })
	var seeds []Seed
	for _, building := range pool {
		claimed := a.falseLocation(building.place, building.hash)
		if claimed == nil {
			continue
		}
		seeds = append(seeds, falsify(building.place, claimed, building.hash)...)
		if buildings--; buildings == 0 {
			break
		}
	}
	for i := range seeds {
		seeds[i].ID = "seed " + strconv.Itoa(i+1)
	}
	return seeds
}

// falseLocation returns a neighbour of the narrowest container that has any, other than one whose name is also true of the building.
func (a *Atlas) falseLocation(building *place, hash uint64) *place {
	for container := range building.chain() {
		others := slices.DeleteFunc(slices.Clone(container.neighbours), func(other *place) bool {
			return other.name == "" || slices.ContainsFunc(a.areas.exact(other.name), building.liesIn)
		})
		if len(others) > 0 {
			return others[hash%uint64(len(others))]
		}
	}
	return nil
}

func falsify(building, claimed *place, hash uint64) []Seed {
	var truePin *spatial.Point
	if building.box != nil {
		truePin = &building.point
	}
	seed := func(kind, name string, location *place, pin *spatial.Point, unit units.Unit) Seed {
		return Seed{listingfile.Listing{Location: location.name, Building: name, Pin: pin, Unit: unit}, kind}
	}
	misspelt := []rune(building.name)
	lost := int(hash % uint64(len(misspelt)))
	seeds := []Seed{
		seed("wrong_location", building.name, claimed, truePin, units.Unknown),
		seed("dragged_pin", building.name, claimed, &claimed.point, units.Unknown),
		seed("dragged_and_misspelt", string(slices.Delete(misspelt, lost, lost+1)), claimed, &claimed.point, units.Unknown),
		seed("no_pin", building.name, claimed, nil, units.Unknown),
	}
	if unit, found := building.parent.mix.Absent(); found {
		seeds = append(seeds, seed("wrong_unit", building.name, building.parent, truePin, unit))
	}
	return seeds
}
