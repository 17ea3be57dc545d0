package listings

import (
	"maps"
	"slices"
	"strings"

	"github.com/placegate/placegate/schemas"
	"github.com/placegate/placegate/stages/internal/listingcheck"
	"github.com/placegate/placegate/stages/internal/names"
)

// tally counts a night's feed. A listing that is in it twice is counted once.
type tally struct {
	// rows counts the repeats too, and readable and anchored do not.
	rows, readable, anchored int64
	// ids and verdicts hold hashes.
	ids, verdicts map[uint64]struct{}
	byEntity      map[schemas.EntityID]int64
	byLister      map[string]*schemas.Lister
	units         []listingcheck.Accepted
}

func newTally() *tally {
	return &tally{
		ids: map[uint64]struct{}{}, verdicts: map[uint64]struct{}{},
		byEntity: map[schemas.EntityID]int64{}, byLister: map[string]*schemas.Lister{},
	}
}

func addNew(seen map[uint64]struct{}, text string) bool {
	before := len(seen)
	seen[names.Hash(text)] = struct{}{}
	return len(seen) > before
}

// add counts a row, or marks it as a repeat. It reports whether the row's verdict is the first with its id.
func (t *tally) add(row *schemas.Listing) bool {
	t.rows++
	if addNew(t.ids, row.ID) {
		t.count(row)
	} else {
		row.Reasons = append(row.Reasons, listingcheck.ReasonRepeatedID)
	}
	return addNew(t.verdicts, string(row.VerdictID))
}

func (t *tally) count(row *schemas.Listing) {
	if !slices.Contains(row.Reasons, listingcheck.ReasonBadRow) {
		t.readable++
	}
	if row.Anchor != "" {
		t.anchored++
	}
	if row.Lister != "" {
		lister := t.lister(listingcheck.ListerKey(row.Lister))
		if lister.Listings++; row.Region != schemas.RegionAccept {
			lister.Flagged++
		}
	}
	if row.Region != schemas.RegionAccept {
		return
	}
	t.byEntity[row.EntityID]++
	if row.UnitType != "" {
		unit := listingcheck.Accepted{
			Region: row.Region, EntityID: row.EntityID, UnitType: row.UnitType, Bedrooms: row.Bedrooms, SizeM2: row.SizeM2,
		}
		if row.Reasons[0] == listingcheck.ReasonDecided {
			unit.Reasons = row.Reasons
		}
		t.units = append(t.units, unit)
	}
}

func (t *tally) lister(key string) *schemas.Lister {
	if t.byLister[key] == nil {
		key = strings.Clone(key)
		t.byLister[key] = &schemas.Lister{Lister: key, Trust: 1}
	}
	return t.byLister[key]
}

func (t *tally) listerRows(misplacements []schemas.Misplacement, trust map[string]float64) []schemas.Lister {
	for _, misplacement := range misplacements {
		if misplacement.InForce {
			t.lister(misplacement.Lister).Misplacements++
		}
	}
	for key, value := range trust {
		t.lister(key).Trust = value
	}
	var rows []schemas.Lister
	for _, key := range slices.Sorted(maps.Keys(t.byLister)) {
		rows = append(rows, *t.byLister[key])
	}
	return rows
}
