package identity

import (
	"cmp"
	"math"
	"slices"

	"github.com/placegate/placegate/schemas"
	"github.com/placegate/placegate/stages/internal/gate"
)

// leastScore is the lowest score at which a redraw is written as a verdict. Some rejects are kept for the audit to sample.
const leastScore = 0.2

// pair is a record that may be the place that a known row was.
type pair struct {
	record, row   int32
	terms         []schemas.Term
	score, metres float64
}

func (p *pair) is(level string) bool {
	return p.terms[0].Level == level
}

// openSuccessions returns those that a person can still decide. A takeover that another succession has followed is only
// the memory of a former source id or slug.
func (f *follower) openSuccessions() []*schemas.Succession {
	latest := map[schemas.EntityID]int{}
	for i := range f.Successions {
		latest[f.Successions[i].FromID] = i
	}
	var open []*schemas.Succession
	for i := range f.Successions {
		if succession := &f.Successions[i]; succession.FromID != succession.ToID || latest[succession.FromID] == i {
			open = append(open, succession)
		}
	}
	return open
}

// overturn takes a record off the row that it took over, where a person has since said that it is another place.
func (f *follower) overturn() {
	if len(f.Gate.Decisions(schemas.FactSameEntity)) == 0 {
		return
	}
	for _, succession := range f.openSuccessions() {
		if succession.FromID != succession.ToID {
			continue
		}
		if verdict := f.Gate.Decide(claimOf(succession)); verdict.Ruling != schemas.RulingDecision || verdict.Region != schemas.RegionReject {
			continue
		}
		at := slices.IndexFunc(f.Known, func(row schemas.Identity) bool { return row.ID == succession.FromID })
		row := &f.Known[at]
		usurper := schemas.Identity{ID: f.mint(row.Seen.SourceID), Present: row.Present, Seen: row.Seen}
		row.Seen, row.FormerNames = succession.Before, without(row.FormerNames, succession.Before.Name)
		succession.ToID, f.displaced[int32(at)] = usurper.ID, true
		f.Known = append(f.Known, usurper)
	}
}

// matchChanged lets each new or changed record take over the row that it surely continues, the surest first.
// It returns those pairs, and for each record and row that is left, the best pair.
func (f *follower) matchChanged() []pair {
	pairs := f.candidates()
	slices.SortFunc(pairs, func(a, b pair) int {
		return cmp.Or(
			cmp.Compare(b.score, a.score), cmp.Compare(a.metres, b.metres),
			cmp.Compare(f.Records[a.record].Seen.SourceID, f.Records[b.record].Seen.SourceID), cmp.Compare(f.Known[a.row].ID, f.Known[b.row].ID),
		)
	})
	doubtTies(pairs)
	var chosen []pair
	pairedRecords, pairedRows := map[int32]bool{}, map[int32]bool{}
	for _, wantAccepted := range []bool{true, false} {
		for _, p := range pairs {
			if pairedRecords[p.record] || pairedRows[p.row] {
				continue
			}
			succession := f.succession(p)
			if wantAccepted && f.Gate.Decide(claimOf(&succession)).Region != schemas.RegionAccept {
				continue
			}
			pairedRecords[p.record], pairedRows[p.row] = true, true
			chosen = append(chosen, p)
			if p.is(alreadyMapped) {
				// The record that stayed keeps its id.
				f.Known[p.row].Seniority = f.junior
			} else if wantAccepted && f.continues[p.record] == none {
				f.take(p.record, p.row)
			}
		}
	}
	return chosen
}

// candidates pairs the records with the rows whose record vanished tonight, or whose place has been gone for longer.
func (f *follower) candidates() []pair {
	living, survivors := f.groupsOfTheGone()
	earlier := &index{weigher: newWeigher(), rows: map[indexKey][]int32{}}
	vanished := map[schemas.SourceID]int32{}
	for i := range f.Known {
		row, known := int32(i), &f.Known[i]
		if f.continued[row] != none || f.displaced[row] || !known.Present && living[groupOf(known)] {
			continue
		}
		earlier.add(row, &known.Seen)
		if known.Present {
			vanished[known.Seen.SourceID] = row
		}
	}
	if len(earlier.rows) == 0 && len(vanished) == 0 {
		return nil
	}
	var pairs []pair
	for i := range f.Records {
		pairs = append(pairs, f.candidatesOf(int32(i), earlier, vanished, survivors)...)
	}
	return pairs
}

// groupSet holds groups by their id.
type groupSet map[schemas.EntityID]bool

// groupsOfTheGone says, of the groups that have a row with no record, which had a record last night, and which still have one.
func (f *follower) groupsOfTheGone() (living, survivors groupSet) {
	living, survivors = groupSet{}, groupSet{}
	for i := range f.Known {
		if f.continued[i] == none {
			living[groupOf(&f.Known[i])] = false
		}
	}
	for i := range f.Known {
		if group := groupOf(&f.Known[i]); f.Known[i].Present && hasKey(living, group) {
			living[group], survivors[group] = true, survivors[group] || f.continued[i] != none
		}
	}
	return living, survivors
}

func (f *follower) candidatesOf(record int32, earlier *index, vanished map[schemas.SourceID]int32, survivors groupSet) []pair {
	seen, changed := &f.Records[record].Seen, f.changed[record]
	if !changed && (seen.Name == "" || len(vanished) == 0) || f.Traits[record].SplitFrom != "" {
		return nil
	}
	var pairs []pair
	consider := func(row int32, level string) {
		before := &f.Known[row].Seen
		terms := earlier.weigher.terms(before, seen, level)
		if score := gate.Score(terms); score >= leastScore || level == sameID {
			pairs = append(pairs, pair{record: record, row: row, terms: terms, score: score, metres: metresApart(before, seen)})
		}
	}
	own, hasOwn := vanished[seen.SourceID]
	if hasOwn && changed && f.Traits[record].Numbered {
		hasOwn = earlier.weigher.barelyDiffer(&f.Known[own].Seen, seen)
	}
	if hasOwn && changed {
		consider(own, sameID)
	}
	for _, row := range earlier.find(seen) {
		switch known := &f.Known[row]; {
		case hasOwn && row == own:
		case changed:
			consider(row, otherID)
		case known.Present && !survivors[groupOf(known)]:
			consider(row, alreadyMapped)
		}
	}
	return pairs
}

// doubtTies sends to review the pairs that share an end and that neither score nor position tells apart.
func doubtTies(pairs []pair) {
	type end struct {
		isRow bool
		at    int32
		score float64
	}
	counts := map[end]int{}
	for _, p := range pairs {
		if math.IsInf(p.metres, 1) {
			counts[end{true, p.row, p.score}]++
			counts[end{false, p.record, p.score}]++
		}
	}
	for i := range pairs {
		p := &pairs[i]
		if !p.is(sameID) && math.IsInf(p.metres, 1) && max(counts[end{true, p.row, p.score}], counts[end{false, p.record, p.score}]) > 1 {
			p.terms = append(p.terms, gate.Doubt("tie"))
		}
	}
}

func (f *follower) succession(p pair) schemas.Succession {
	known, record := &f.Known[p.row], &f.Records[p.record]
	return schemas.Succession{FromID: known.ID, ToID: record.ID, Terms: p.terms, Before: known.Seen, After: record.Seen}
}

// newSlugs pairs each record that is unchanged but for its slug with its row, so that the old slug is remembered.
func (f *follower) newSlugs() []pair {
	var pairs []pair
	weigher := newWeigher()
	for i, row := range f.continues {
		if row == none || f.changed[i] {
			continue
		}
		if before, after := &f.Known[row].Seen, &f.Records[i].Seen; before.Slug != "" && before.Slug != after.Slug {
			pairs = append(pairs, pair{record: int32(i), row: row, terms: weigher.terms(before, after, sameID)})
		}
	}
	return pairs
}

// addSuccessions adds tonight's, and drops those that they outdate or whose earlier record has come back.
func (f *follower) addSuccessions(pairs []pair) {
	outdated, takenOver, numbered := map[schemas.VerdictID]bool{}, map[schemas.EntityID]bool{}, map[schemas.EntityID]bool{}
	var added []schemas.Succession
	for _, p := range pairs {
		succession := f.succession(p)
		added = append(added, succession)
		outdated[verdictID(&succession)] = true
		takenOver[succession.FromID] = succession.FromID == succession.ToID
		numbered[succession.FromID] = f.Traits[p.record].Numbered
	}
	returned := map[schemas.EntityID]bool{}
	for i := range f.Known {
		if !f.Known[i].Present && f.continued[i] != none {
			returned[f.Known[i].ID] = true
		}
	}
	f.Successions = append(slices.DeleteFunc(f.Successions, func(old schemas.Succession) bool {
		// Attachments and people go on using a former source id or slug. A former row number means nothing.
		renumbered := old.Before.SourceID != old.After.SourceID && !numbered[old.FromID]
		if old.FromID == old.ToID && (renumbered || old.Before.Slug != old.After.Slug) {
			return false
		}
		return outdated[verdictID(&old)] || takenOver[old.FromID] || returned[old.FromID] && old.FromID != old.ToID
	}), added...)
}

func verdictID(succession *schemas.Succession) schemas.VerdictID {
	return gate.ID(schemas.FactSameEntity, succession.After.SourceID, string(succession.FromID))
}
