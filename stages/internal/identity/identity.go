// Package identity gives places ids that outlive edits.
//
// Each source record is followed from night to night, through renames and redraws, as one row of the table `ids`, and
// has an id reserved for it. [Follow] does that, and groups the records that accepted links join. [Replay] applies
// people's operations to those groups. A group's id is that of its most senior record, so undoing a link or an operation
// gives each place its own id back.
package identity

import (
	"cmp"
	"crypto/sha256"
	"encoding/hex"
	"slices"
	"strconv"
	"strings"

	"github.com/placegate/placegate/schemas"
	"github.com/placegate/placegate/stages/internal/gate"
	"github.com/placegate/placegate/stages/internal/profile"
)

const (
	idPrefix = "loc_"
	// A clash, which is likely only among millions of ids, takes the next generation.
	idBytes = 6
	none    = -1
)

// Traits are what Follow needs to know of a record besides its sighting.
type Traits struct {
	Class profile.Class
	// List is shared by the records that are known to be different places, such as the rows of one table.
	List string
	// Keyed marks a record whose source id is never reused for another place.
	Keyed bool
	// Numbered marks a record whose source id is only its row's number, which passes to another place when rows move.
	Numbered bool
	// SplitFrom is the entity that a split made the record from, and that its id leads back to if the split is undone.
	SplitFrom schemas.EntityID
}

// Input is one night.
type Input struct {
	// Records are tonight's, with only Seen set, and no source id twice. Follow fills them in.
	Records []schemas.Identity
	// Traits are parallel to Records.
	Traits []Traits
	// Links are verdicts that their subject and their value are one place.
	Links []schemas.Verdict
	// Known and Successions are the registry. Follow changes them.
	Known       []schemas.Identity
	Successions []schemas.Succession
	Gate        *gate.Gate
}

// Result is the registry after a night, before [Graph.Publish].
type Result struct {
	// IDs starts with the input's Records, and goes on with those that have gone.
	IDs         []schemas.Identity
	Successions []schemas.Succession
	Verdicts    []schemas.Verdict
	Problems    []schemas.Problem
}

// follower is one call of Follow.
type follower struct {
	Input
	// continues holds, for each record, the known row that it continues, or none; continued holds the reverse.
	continues, continued []int32
	// changed marks the records that are not plainly what a known row was.
	changed []bool
	// displaced holds the known rows from which a person has taken their record.
	displaced map[int32]bool
	// junior is a seniority behind every published one.
	junior   int32
	used     map[schemas.EntityID]struct{}
	problems []schemas.Problem
}

// Follow finds which known row each of tonight's records continues, reserves ids for the rest, and groups them all.
func Follow(input Input) Result {
	f := &follower{Input: input, junior: nextSeniority(input.Known), displaced: map[int32]bool{}}
	f.used = make(map[schemas.EntityID]struct{}, max(len(input.Known), len(input.Records)))
	for i := range f.Known {
		f.used[f.Known[i].ID] = struct{}{}
	}
	f.overturn()
	f.continues, f.continued = slices.Repeat([]int32{none}, len(f.Records)), slices.Repeat([]int32{none}, len(f.Known))
	f.changed = make([]bool, len(f.Records))
	f.keepUnchanged()
	pairs := f.matchChanged()
	f.reserveIDs()
	f.addSuccessions(append(pairs, f.newSlugs()...))
	f.bequeath()

	ids := f.Records
	for i, known := range f.Known {
		if f.continued[i] == none {
			known.Present = false
			ids = append(ids, known)
		}
	}
	verdicts := f.group(ids)
	return Result{IDs: ids, Successions: f.Successions, Verdicts: verdicts, Problems: f.problems}
}

// IsID reports whether a text has the form of an entity's id.
func IsID(text string) bool {
	digits, prefixed := strings.CutPrefix(text, idPrefix)
	_, err := hex.DecodeString(digits)
	return prefixed && err == nil && len(digits) == 2*idBytes
}

// mint returns an unused id. The function can never change, or a rebuilt market would get other ids.
func (f *follower) mint(source schemas.SourceID) schemas.EntityID {
	for generation := 1; ; generation++ {
		sum := sha256.Sum256([]byte(strconv.Itoa(generation) + ":" + string(source)))
		id := schemas.EntityID(idPrefix + hex.EncodeToString(sum[:idBytes]))
		if _, used := f.used[id]; !used {
			f.used[id] = struct{}{}
			return id
		}
	}
}

// keepUnchanged continues each record that has the source id and the name of a known row, or that has gained its first name.
func (f *follower) keepUnchanged() {
	type key struct {
		source schemas.SourceID
		name   string
	}
	rows := make(map[key]int32, len(f.Known))
	keyed := map[schemas.SourceID]int32{}
	for i := range f.Known {
		known := &f.Known[i]
		at := key{known.Seen.SourceID, known.Seen.Name}
		if other, taken := rows[at]; !f.displaced[int32(i)] && (!taken || !f.Known[other].Present) {
			rows[at] = int32(i)
		}
		if !isOSM(at.source) && (known.Present || !hasKey(keyed, at.source)) {
			keyed[at.source] = int32(i)
		}
	}
	for i := range f.Records {
		seen := &f.Records[i].Seen
		if row, found := rows[key{seen.SourceID, seen.Name}]; found {
			// A namesake may have taken the number.
			if f.changed[i] = f.Traits[i].Numbered && pointOf(seen) != pointOf(&f.Known[row].Seen); !f.changed[i] {
				f.take(int32(i), row)
			}
			continue
		}
		if row, found := keyed[seen.SourceID]; found && f.Traits[i].Keyed {
			f.take(int32(i), row)
			continue
		}
		f.changed[i] = true
		if row, found := rows[key{seen.SourceID, ""}]; found && f.Known[row].Present && !f.Traits[i].Numbered {
			f.take(int32(i), row)
			// Its age counts from now, so that a café which moves onto its building's outline keeps the café's id.
			f.Records[i].Seniority = f.junior
		}
	}
}

func hasKey[Key comparable, Value any](values map[Key]Value, key Key) bool {
	_, found := values[key]
	return found
}

// take makes a record the continuation of a known row.
func (f *follower) take(record, row int32) {
	f.continues[record], f.continued[row] = row, record
	now, known := &f.Records[record], &f.Known[row]
	now.ID, now.PublishedOn, now.Seniority, now.FormerNames = known.ID, known.PublishedOn, known.Seniority, known.FormerNames
	switch former := known.Seen.Name; {
	case known.Seen.Restricted && !now.Seen.Restricted:
		// Former names bear the licence of tonight's record, so a restricted source's would be published.
		now.FormerNames = nil
	case former != now.Seen.Name:
		now.FormerNames = without(append(without(known.FormerNames, former), former), now.Seen.Name, "")
	}
}

func without(texts []string, unwanted ...string) []string {
	return slices.DeleteFunc(slices.Clone(texts), func(text string) bool { return slices.Contains(unwanted, text) })
}

func (f *follower) reserveIDs() {
	for i := range f.Records {
		record := &f.Records[i]
		record.Present, record.Heir = true, f.Traits[i].SplitFrom
		if record.ID == "" {
			record.ID = f.mint(record.Seen.SourceID)
		}
	}
}

// bequeath leaves the id of a record that has gone with a record of the same place: one that is still there, or that
// has come back, or else the one whose id the place had.
func (f *follower) bequeath() {
	stayed, returned := map[schemas.EntityID]*schemas.Identity{}, map[schemas.EntityID]*schemas.Identity{}
	bereft := groupSet{}
	for i := range f.Known {
		if f.continued[i] == none {
			bereft[groupOf(&f.Known[i])] = true
		}
	}
	for i := range f.Known {
		if group := groupOf(&f.Known[i]); f.continued[i] != none && bereft[group] {
			heirs, record := stayed, &f.Records[f.continued[i]]
			if !f.Known[i].Present {
				heirs = returned
			}
			if heirs[group] == nil || compareSeniority(record, heirs[group]) < 0 {
				heirs[group] = record
			}
		}
	}
	for i := range f.Known {
		known := &f.Known[i]
		switch group := groupOf(known); {
		case f.continued[i] != none || known.Heir != "":
		case known.Present && stayed[group] != nil:
			known.Heir = stayed[group].ID
		case known.Present:
			known.Heir = known.Group
		case returned[group] != nil && stayed[group] == nil:
			known.Heir = returned[group].ID
		}
	}
}

func groupOf(row *schemas.Identity) schemas.EntityID {
	return cmp.Or(row.Group, row.ID)
}

func nextSeniority(rows []schemas.Identity) int32 {
	var latest int32
	for i := range rows {
		latest = max(latest, rows[i].Seniority)
	}
	return latest + 1
}

// compareSeniority puts first the row whose id a group takes.
func compareSeniority(a, b *schemas.Identity) int {
	if aPublished, bPublished := a.PublishedOn != "", b.PublishedOn != ""; aPublished != bPublished {
		if aPublished {
			return -1
		}
		return 1
	}
	return cmp.Or(cmp.Compare(a.Seniority, b.Seniority), cmp.Compare(standing(&a.Seen), standing(&b.Seen)), cmp.Compare(a.ID, b.ID))
}

var osmPrefixes = []string{"relation/", "way/", "node/"}

// standing orders records of the same age: one that has a page of its own, then OSM's from the most lasting, then the rest.
func standing(seen *schemas.Sighting) int {
	if seen.Slug != "" {
		return 0
	}
	for i, prefix := range osmPrefixes {
		if strings.HasPrefix(string(seen.SourceID), prefix) {
			return i + 1
		}
	}
	return len(osmPrefixes) + 1
}

func isOSM(source schemas.SourceID) bool {
	return slices.ContainsFunc(osmPrefixes, func(prefix string) bool { return strings.HasPrefix(string(source), prefix) })
}
