package wish

import (
	"slices"
)

// A kind of place has one of three roles in a message: it is what is sought, a landmark, or a part of what is sought.

// isLandmark reports whether a kind is that of something to be near.
func (m *message) isLandmark(c clause, at int) bool {
	leader := c.leader(at)
	byThe := leader.marks(markNearby) && c.item(at-1).marks(markArticle) && at > 1 && !c.leader(at-1).marks(markIn)
	if leader.marks(markNear, markFar) || byThe && m.namesOtherKind(c[at]) {
		return true
	}
	// "Near the main station"
	afterAdjective := c.item(at-1).has(classCommon) && c.item(at-2).marks(markArticle) && c.leader(at-1).marks(markNear)
	if afterAdjective || m.isSetting(c, at) {
		return true
	}
	kind, _ := c[at].id(classKind)
	own, _ := Categories(kind)
	held := m.before.wanted(Kind).Values
	answers := m.asked.Slot == Near && len(held) > 0 && !slices.Contains(held, kind) && !m.marks(markChange, markTurn, markDrop)
	// "Leisure centre" answers the question, and "a bar" more likely changes the subject.
	return answers && (Shares(own, Rules().Landmarks) || len(m.items) == 1 && !slices.ContainsFunc(own, servesFood))
}

// isSetting reports the last word of "a café in a museum" or "dinner after the theatre", which is not what is sought.
// In "a pint in a pub", it is.
func (m *message) isSetting(c clause, at int) bool {
	leader, own, sought := c.leader(at), c[at].categories(), m.soughtBefore(c[at])
	if !leader.marks(markIn, markAfter, markBefore) || !c.item(at-1).marks(markArticle) || len(sought) == 0 {
		return false
	}
	if Shares(own, categoriesOf(sought)) || slices.ContainsFunc(own, servesFood) {
		return false
	}
	return !leader.marks(markIn) || Shares(own, Rules().Landmarks) || slices.ContainsFunc(sought, (*item).isKind)
}

func (m *message) namesOtherKind(but *item) bool {
	return len(m.before.wanted(Kind).Values) > 0 ||
		slices.ContainsFunc(m.items, func(it *item) bool { return it != but && it.has(classKind, classCuisine) })
}

// isUnlistedLandmark reports the last word of "near the palace" or "by the lake". It is no slip for "place" or "late".
func (c clause) isUnlistedLandmark(at int) bool {
	it, leader, next := c[at], c.leader(at), c.item(at+1)
	if len(it.tokens) > 1 || len(it.named) > 0 || it.has(classKind) || !c.item(at-1).marks(markArticle) {
		return false
	}
	if it.tokens[0].capital || next.isContent() || next.has(classCommon) || len(next.tokens) > 0 && next.isUnknown() {
		// It may start a name.
		return false
	}
	if it.tokens[0].corrected {
		return leader.marks(markNear) || leader.marks(markNearby) && len(it.text) < shortestWithWrongLetter
	}
	return leader.marks(markNear) && it.has(classCommon)
}

// partOfTownEnd returns the end of a phrase of everyday words such as "old town" or "city centre" that starts at a position
// after "in the", or else that position. "In the city" is the whole market, and no such phrase.
func (c clause) partOfTownEnd(at int) int {
	if !c.leader(at).leadsToPlace() || !c.item(at-1).marks(markArticle) {
		return at
	}
	end := at
	for next := at; next < len(c); next++ {
		it := c[next]
		if next == end && (it.isKind() || len(it.named) > 0) {
			// In "the town library", they only describe what follows.
			return at
		}
		if it.used || it.isContent() || it.has(classMarker, classFiller, classNumber) {
			break
		}
		if slices.Contains(townStems(), it.tokens[len(it.tokens)-1].stem) {
			end = next + 1
		}
	}
	if end == at+1 && !c[at].isUnknown() {
		return at
	}
	return end
}

// isPart reports a kind that the sought place should have, such as both in "a hotel with a bar and a gym".
func (m *message) isPart(c clause, at int) bool {
	sought := m.soughtBefore(c[at])
	if !c[at].isKind() || Shares(c[at].categories(), categoriesOf(sought)) {
		return false
	}
	for c.leader(at).marks(markThrough) {
		// Go back to the item before the "and".
		if at = slices.Index(c, c.leader(at)) - 1; at < 0 {
			return false
		}
	}
	return c.leader(at).marks(markWith) && (m.before.Has(Kind) || len(sought) > 0)
}

// soughtBefore returns the kinds, hints and cuisines before an item, other than landmarks such as "at the casino".
func (m *message) soughtBefore(later *item) []*item {
	var sought []*item
	all := clause(m.items)
	for at, it := range all[:slices.Index(all, later)] {
		isLed := all.leader(at).leadsToPlace() && all.item(at-1).marks(markArticle)
		if it.has(classKind, classHint, classCuisine) && !isLed {
			sought = append(sought, it)
		}
	}
	return sought
}

func (it *item) isKind() bool {
	return it.has(classKind)
}

// categories are those of the kinds that an item names or hints at.
func (it *item) categories() []string {
	own, _ := Categories(slices.Concat(it.ids(classKind), it.ids(classHint))...)
	return own
}

func categoriesOf(items []*item) []string {
	var all []string
	for _, it := range items {
		all = append(all, it.categories()...)
	}
	return all
}
