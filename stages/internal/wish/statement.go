package wish

import (
	"slices"
)

// statement is a wish that a message makes or takes back. One with only a Slot takes back that whole slot,
// and an empty one takes back the last wish.
type statement struct {
	Wish
	withdrawn bool
}

// statements returns what a message does, in order.
func (m *message) statements() []statement {
	var all []statement
	for _, c := range m.clauses() {
		mentions := m.mentions(c)
		stated := make([]statement, len(mentions))
		for i, each := range mentions {
			stated[i].Wish = each.Wish
			if !each.settled && c.negates(each.at, mentions) {
				stated[i].Negated = !each.Negated
			}
		}
		all = append(all, m.withdraw(c, mentions, stated, all)...)
	}
	m.withdrawRepeats(all)
	return all
}

// negates reports whether the wish at a position is under a negation. That reaches across fillers and along a list with
// "or", and no further: "not too dear, and Italian" and "I don't want to walk far from the port" negate no wish.
func (c clause) negates(at int, mentions []mention) bool {
	negated, listed := false, false
	for at--; at >= 0; at-- {
		it := c[at]
		switch {
		case it.marks(markFar):
			isDistance := slices.ContainsFunc(c[:at], func(it *item) bool { return it.has(classNumber) || it.marks(markMinutes, markNear) })
			return !isDistance && !anyMarks(c[:at], markNot)
		case it.marks(markNot):
			// "I can't work without Wi-Fi" has two.
			if negated = !negated; anyMarks(c[:at], markNot) && !slices.ContainsFunc(mentions, func(m mention) bool { return m.at < at }) {
				return !negated || at > 0 && c[at-1].marks(markNot)
			}
			return negated
		case it.marks(markOr):
			listed = true
		case it.used && it.isContent():
			if !listed {
				return false
			}
			listed = false
		case !it.has(classFiller) && !it.marks(markArticle, markNear, markNearby, markIn, markAny, markVenue, markOpen, markKeep):
			return false
		}
	}
	return false
}

// withdraw applies a clause's words such as "forget" to its statements, or if it has none, to what came before.
func (m *message) withdraw(c clause, mentions []mention, stated, earlier []statement) []statement {
	at := slices.IndexFunc(c, func(it *item) bool { return it.marks(markDrop, markIndifferent) })
	if at < 0 {
		at = c.waiver()
	}
	if at < 0 {
		m.withdrawDenied(c, mentions, stated)
		return append(stated, m.slotsOf(c, markAny)...)
	}
	first := max(slices.IndexFunc(mentions, func(each mention) bool { return each.at > at }), 0)
	for i := range stated {
		// In "a café where Wi-Fi is optional", the kind stands.
		staysKind := stated[i].Slot == Kind && len(stated) > 1
		stated[i].withdrawn = i == first && !staysKind || m.before.holds(stated[i].Wish) && !staysKind
	}
	if len(stated) > 0 {
		if !slices.ContainsFunc(stated, func(each statement) bool { return each.withdrawn }) {
			stated[len(stated)-1].withdrawn = true
		}
		return stated
	}
	if slots := m.slotsOf(c, markDrop, markIndifferent); len(slots) > 0 {
		return slots
	}
	// "Wi-Fi? Never mind."
	if last := len(earlier) - 1; last >= 0 && m.before.holds(earlier[last].Wish) {
		earlier[last].withdrawn = true
		return nil
	}
	if c[at].marks(markDrop) && len(earlier) == 0 {
		return []statement{{withdrawn: true}}
	}
	return nil
}

// waiver returns the position of the "no" of "no Wi-Fi needed", or -1.
func (c clause) waiver() int {
	for at, it := range c {
		end := at + 2
		if c.item(end).has(classFiller) {
			end++
		}
		if it.marks(markNot) && c.item(at+1).isContent() && c.item(end).marks(markNeeded) {
			return at
		}
	}
	return -1
}

// withdrawDenied takes back a wish that is spoken of again in a clause with a negation that does not reach it,
// as in "Wi-Fi is not a priority".
func (m *message) withdrawDenied(c clause, mentions []mention, stated []statement) {
	if !anyMarks(c, markNot) || anyMarks(c, markFar, markClosed) {
		return
	}
	for i, each := range mentions {
		if each.Slot != Kind && !each.settled && stated[i].Negated == each.Negated && m.before.repeats(each.Wish) {
			stated[i].withdrawn = true
		}
	}
}

// withdrawRepeats handles a change of mind in words that no list has. Nobody who changes their mind repeats an old wish,
// except to take it back or to insist on it.
func (m *message) withdrawRepeats(all []statement) {
	if !m.marks(markChange) || m.marks(markKeep) || slices.ContainsFunc(all, func(s statement) bool { return s.withdrawn && s.Slot != "" }) {
		return
	}
	for i, each := range all {
		if each.Slot != Kind && !each.Negated && m.before.repeats(each.Wish) {
			all[i].withdrawn = true
			return
		}
	}
}

// slotsOf takes back the slots that a clause names, as in "any area". A slot that was just asked about is only being passed over.
func (m *message) slotsOf(c clause, markers ...marker) []statement {
	var stated []statement
	for at, it := range c {
		id, ok := it.id(classSlot)
		if !ok || !anyMarks(c, markers...) || markers[0] == markAny && !c.item(at-1).marks(markAny) {
			continue
		}
		slot := Slot(id)
		if slot != m.asked.Slot && (!slot.isWhere() || !m.asked.Slot.isWhere()) || m.marks(markDrop, markChange) {
			stated = append(stated, statement{Wish{Slot: slot}, true})
		}
	}
	return stated
}

func (s Slot) isWhere() bool {
	return s == Area || s == Near
}
