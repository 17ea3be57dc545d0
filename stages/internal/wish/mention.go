package wish

import (
	"slices"
	"strconv"
	"strings"
)

// clause is a run of items that no punctuation or word such as "but" parts.
type clause []*item

// mention is a wish that the item of a clause at some position speaks of.
type mention struct {
	Wish
	at int
	// settled is set if the wish already reflects any negation.
	settled bool
}

func (m *message) clauses() []clause {
	var clauses []clause
	for i, it := range m.items {
		if i == 0 || it.tokens[0].pause || it.marks(markTurn) {
			clauses = append(clauses, nil)
		}
		clauses[len(clauses)-1] = append(clauses[len(clauses)-1], it)
	}
	return clauses
}

// leader returns the item before a position, past any articles. It is empty at the start.
func (c clause) leader(at int) *item {
	for at--; at >= 0; at-- {
		if !c[at].marks(markArticle) || c[at].leadsToPlace() {
			return c[at]
		}
	}
	return &item{}
}

// item returns the item at a position, which is empty beyond the ends.
func (c clause) item(at int) *item {
	if at < 0 || at >= len(c) {
		return &item{}
	}
	return c[at]
}

// mentions returns the wishes that a clause speaks of, in order.
func (m *message) mentions(c clause) []mention {
	var found []mention
	m.setAsideUnplaced(c)
	withinM := c.distance()
	if when, ok := m.timeOf(c); ok {
		found = append(found, when)
	}
	for at, it := range c {
		if it.used || !it.isContent() {
			continue
		}
		read := m.conceptAt
		if len(it.named) > 0 {
			read = m.placeAt
		}
		if next, ok := read(c, at); ok {
			if next.Slot == Near {
				next.WithinM = withinM
			}
			it.used = true
			found = append(found, next)
		}
	}
	slices.SortStableFunc(found, func(a, b mention) int { return a.at - b.at })
	return found
}

// setAsideUnplaced uses up each name that the market lacks, so that "near Central Park" is no wish for a park.
func (m *message) setAsideUnplaced(c clause) {
	isStrange := func(it *item) bool { return it.isUnknown() && !m.words.stems[it.tokens[0].stem] }
	isNameLike := func(it *item) bool {
		return len(it.named) == 0 && it.tokens[0].capital && !it.has(classTime, classMarker, classFiller)
	}
	for at, it := range c {
		leader := c.leader(at)
		if end := c.partOfTownEnd(at); end > at {
			m.setAside(c[at:end])
		}
		if !it.used && c.isUnlistedLandmark(at) {
			m.setAside(c[at : at+1])
		}
		if it.used || !leader.marks(markNear, markIn) || !isStrange(it) && !isNameLike(it) {
			continue
		}
		end := at + 1
		for end < len(c) && (isStrange(c[end]) || isNameLike(c[end]) || c[end].has(classKind) && leader.marks(markNear)) {
			end++
		}
		if end == at+1 && it.isContent() && !it.tokens[0].corrected || len(c.item(end).named) > 0 {
			continue
		}
		m.setAside(c[at:end])
	}
}

func (m *message) setAside(name clause) {
	for _, part := range name {
		part.used = true
	}
	last := name[len(name)-1].tokens
	m.unplaced = append(m.unplaced, m.text[name[0].tokens[0].start:last[len(last)-1].end])
}

// distance returns the metres that a clause states, or 0.
func (c clause) distance() float64 {
	const walkedPerMinute, mile = 80, 1609
	for at, it := range c {
		text, _ := it.id(classNumber)
		number, err := strconv.ParseFloat(strings.ReplaceAll(text, ":", "."), 64)
		switch {
		case err == nil:
		case !it.marks(markArticle) || c.item(at+1).marks(markMinutes):
			continue
		case c.item(at - 1).marks(markHalfPast):
			// "Half a mile"
			number = 0.5
		default:
			number = 1
		}
		for unit, metres := range map[marker]float64{markMetres: 1, markKilometres: 1000, markMiles: mile, markMinutes: walkedPerMinute} {
			if c.item(at + 1).marks(unit) {
				it.used = true
				return number * metres
			}
		}
	}
	return 0
}

// placeAt reads a name: as an area, as a landmark, or as what the wanted place is called.
func (m *message) placeAt(c clause, at int) (mention, bool) {
	named, leader := c[at].named, c.leader(at)
	// In "the Waterfront station" and "the hotel Fairmont", the kind belongs to the name.
	for _, beside := range []int{at + 1, at - 1} {
		kind, _ := c.item(beside).id(classKind)
		own, alike := Categories(kind)
		fitting := closest(named, func(n Named) bool { return Shares(n.Categories, append(own, alike...)) })
		if len(fitting) > 0 && (beside > at && leader.leadsToPlace() || beside < at && c.leader(beside).leadsToPlace()) {
			named, leader, c[beside].used = fitting, c.leader(min(at, beside)), true
			break
		}
	}
	named = closest(named, func(Named) bool { return true })
	areas := closest(named, func(n Named) bool { return n.Area })
	wantsNear := leader.marks(markNear, markFar) || m.asked.Slot == Near && !leader.marks(markIn)
	wish := Wish{Slot: Near}
	switch {
	case len(areas) == len(named), len(areas) > 0 && !wantsNear:
		wish.Slot, wish.Loose, named = Area, leader.marks(markNear, markFar), areas
	case !leader.leadsToPlace() && !named[0].Street && m.isWanted(c, named):
		wish.Slot = Name
	}
	// A street is meant only if no place is, or after "on".
	streets := closest(named, func(n Named) bool { return n.Street })
	if wish.Street = len(streets) == len(named) || len(streets) > 0 && leader.marks(markIn); wish.Street {
		named = streets
	}
	for _, each := range named {
		if each.Street == wish.Street {
			wish.Places = append(wish.Places, each.Places...)
			if wish.Called == "" {
				wish.Called = each.Name
			}
		}
	}
	if named[0].Partial && (wish.Slot == Name || wish.Slot == Near && len(named) > 1) {
		wish.Called = c[at].text
	}
	return mention{Wish: wish, at: at}, true
}

func (it *item) leadsToPlace() bool {
	return it.marks(markNear, markNearby, markIn, markFar)
}

// isWanted reports whether a name that no word such as "near" leads to is that of the place which is sought.
func (m *message) isWanted(c clause, named []Named) bool {
	if m.asked.Slot == Near || m.asked.Slot == Area {
		// Only a chain's name is likelier to be a new wish than an answer.
		const fewestBranches = 3
		if len(named) < fewestBranches || !m.isOfWantedKind(named) {
			return false
		}
	}
	others := slices.ContainsFunc(c, func(it *item) bool { return len(it.named) > 0 && it.text != c[0].text && &it.named[0] != &named[0] })
	if anyMarks(c, markNear, markNearby) && !others && m.knowsKind() {
		return false
	}
	return m.isOfWantedKind(named)
}

// isOfWantedKind is true if no kind is wanted yet.
func (m *message) isOfWantedKind(named []Named) bool {
	kinds := m.before.wanted(Kind).Values
	for _, it := range m.items {
		if kind, ok := it.id(classKind); ok {
			kinds = append(slices.Clone(kinds), kind)
		} else if it.has(classCuisine) {
			kinds = slices.Concat(kinds, Rules().ServeFood)
		}
	}
	own, alike := Categories(kinds...)
	return len(kinds) == 0 || slices.ContainsFunc(named, func(n Named) bool { return Shares(n.Categories, append(own, alike...)) })
}

func (m *message) knowsKind() bool {
	return len(m.before.wanted(Kind).Values) > 0 || slices.ContainsFunc(m.items, func(it *item) bool { return it.has(classKind) })
}

// conceptAt reads a phrase as a kind, a cuisine, a feature or a kind of landmark.
func (m *message) conceptAt(c clause, at int) (mention, bool) {
	it, leader := c[at], c.leader(at)
	if m.isPart(c, at) && !it.has(classFeature, classCuisine) {
		it.used, m.parts = true, append(m.parts, it.text)
		return mention{}, false
	}
	negative := anyMarks(c[:at], markNot)
	for _, wanted := range m.preferences(c, at) {
		id, ok := it.id(wanted)
		if !ok || wanted == classShunned && !negative {
			continue
		}
		found := mention{Wish: Wish{Slot: Slot(wanted), Values: []string{id}}, at: at}
		switch wanted {
		case classShunned:
			found.Slot, found.settled = Feature, true
		case classOpposite:
			found.Slot, found.Negated = Feature, true
		case classHint:
			if m.isSetting(c, at) {
				return mention{}, false
			}
			found.Slot, found.Hinted, found.Values = Kind, true, it.ids(classHint)
		case classKind:
			if m.isLandmark(c, at) {
				found.Slot = Near
			}
			if found.Slot == Near && len(c.item(at+1).named) > 0 || found.Slot == Kind && isTrailing(c, at, id) {
				return mention{}, false
			}
		}
		// "Near the market" and "by the water" name no wish for what the place itself is.
		return found, found.Slot == Near || !leader.marks(markNear)
	}
	return mention{}, false
}

func (it *item) ids(wanted class) []string {
	var ids []string
	for _, each := range it.senses {
		if each.class == wanted {
			ids = append(ids, each.id)
		}
	}
	return ids
}

// preferences orders the classes in which an item may be read. "Coffee" is a hint of a café, until a kind is known.
func (m *message) preferences(c clause, at int) []class {
	kindNamed := slices.ContainsFunc(m.soughtBefore(c[at]), (*item).isKind)
	kindHeld := len(m.before.wanted(Kind).Values) > 0 && !m.marks(markChange) && m.asked.Slot != Kind
	switch {
	case c.leader(at).marks(markNear, markFar):
		return []class{classKind}
	case m.asked.Slot == Cuisine && !m.marks(markChange), c.item(at + 1).has(classKind), m.isPart(c, at), kindNamed && !anyMarks(c, markOr):
		return []class{classShunned, classFeature, classOpposite, classCuisine, classKind, classHint}
	case kindHeld:
		return []class{classShunned, classFeature, classOpposite, classKind, classCuisine, classHint}
	}
	return []class{classShunned, classKind, classHint, classFeature, classOpposite, classCuisine}
}

// isTrailing reports the "bar" of "sushi bar", which is no kind of its own.
func isTrailing(c clause, at int, kind string) bool {
	return kind == "bar" && c.item(at-1).has(classCuisine)
}
