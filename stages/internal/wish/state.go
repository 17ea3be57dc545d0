package wish

import (
	"slices"
	"strings"

	"github.com/placegate/placegate/stages/internal/names"
)

// State is what is wanted after some messages. Reading another leaves it unchanged.
type State struct {
	// Wishes are in the order in which they were made.
	Wishes []Wish
	// Words are in no list and no name, and Qualities are those that no source states. Both are searched for as text.
	Words, Qualities []string
	// Last is what the last message did besides.
	Last Turn
}

// Turn is what one message did.
type Turn struct {
	// Afresh started over or turned to another kind of place, and Revised took back or replaced a wish.
	Afresh, Revised bool
	// More asked for other results, and Browsing for ideas.
	More, Browsing bool
	// Understood is unset if no word of it was of use.
	Understood bool
	// Words and Qualities are those that it added. Unplaced are the names after a word such as "near" that no place has.
	Words, Qualities, Unplaced []string
	// Parts are the kinds that the place should have, such as a hotel's bar. No source states them.
	Parts []string
	// Here asked for what is near the person.
	Here bool
	// Thanks is set if it gave thanks and said nothing else.
	Thanks bool
}

// Has reports whether something is wanted of a slot.
func (s State) Has(slot Slot) bool {
	return s.wanted(slot).Slot == slot
}

// wanted returns the first wish of a slot that is not negated, or an empty one.
func (s State) wanted(slot Slot) Wish {
	for _, held := range s.Wishes {
		if held.Slot == slot && !held.Negated {
			return held
		}
	}
	return Wish{}
}

func (s State) holds(w Wish) bool {
	return slices.ContainsFunc(s.Wishes, w.overlaps)
}

// repeats is stricter than holds: another time is a new wish.
func (s State) repeats(w Wish) bool {
	return slices.ContainsFunc(s.Wishes, func(held Wish) bool {
		return w.overlaps(held) && (w.Slot != Open || w.When.over(held.When).String() == held.When.String())
	})
}

func (s *State) remove(unwanted func(Wish) bool) bool {
	before := len(s.Wishes)
	s.Wishes = slices.DeleteFunc(s.Wishes, unwanted)
	s.Last.Revised = s.Last.Revised || len(s.Wishes) < before
	return len(s.Wishes) < before
}

// apply returns the state after a message's statements.
func (m *message) apply(stated []statement) State {
	s := State{Wishes: slices.Clone(m.before.Wishes), Words: m.before.Words, Qualities: m.before.Qualities}
	s.Last.Afresh, s.Last.Browsing = m.marks(markReset), m.marks(markBrowse)
	s.Last.More = len(stated) == 0 && m.marks(markMore)
	if m.asked.Feature != "" && m.items != nil && m.items[0].marks(markYes) && !m.marks(markIndifferent, markNot) {
		stated = append(stated, statement{Wish: Wish{Slot: Feature, Values: []string{m.asked.Feature}}})
	}
	made := joined(stated)
	replaces := slices.ContainsFunc(made, func(w Wish) bool { return w.Slot != Feature && !w.Negated && s.Has(w.Slot) })
	named := slices.ContainsFunc(stated, func(each statement) bool { return each.withdrawn && each.Slot != "" })
	for _, each := range stated {
		// "Forget that" takes back the last wish, unless the message says which.
		if each.withdrawn && (each.Slot != "" || !replaces && !named) {
			s.withdraw(each.Wish)
		}
	}
	for _, each := range made {
		s.add(each, m.marks(markChange) || m.asked.Slot == Kind)
	}
	m.addWords(&s, len(stated) > 0)
	return s
}

// joined returns the wishes that a message makes, with those of one slot as alternatives.
func joined(stated []statement) []Wish {
	var made []Wish
	for _, each := range stated {
		if each.withdrawn || each.Hinted && each.Negated {
			continue
		}
		at := slices.IndexFunc(made, func(w Wish) bool { return w.Slot == each.Slot && w.Negated == each.Negated && w.Slot != Feature })
		if at < 0 {
			made = append(made, each.Wish)
		} else {
			made[at] = made[at].with(each.Wish)
		}
	}
	return made
}

// with joins two wishes of one slot and one message.
func (w Wish) with(other Wish) Wish {
	switch {
	case w.Slot == Open:
		w.When = other.When.over(w.When)
	case w.Hinted && !other.Hinted:
		return other
	case !w.Hinted && other.Hinted:
	case w.Hinted && narrows(other.Values, w.Values):
		return other
	case w.Hinted && narrows(w.Values, other.Values):
	case w.Called != other.Called && (w.Called == "" || other.Called == "" || w.Street != other.Street):
		// A name outranks a kind of landmark, and a landmark a street.
		if w.Called == "" || w.Street && other.Called != "" {
			return other
		}
	default:
		if w.Called != other.Called {
			w.Called += " or " + other.Called
		}
		w.Values, w.Places = union(w.Values, other.Values), union(w.Places, other.Places)
	}
	return w
}

// narrows reports whether the categories of some kinds are all among those of others, as a restaurant is a place to eat.
func narrows(inner, outer []string) bool {
	own, _ := Categories(outer...)
	return len(own) > len(inner) && !slices.ContainsFunc(inner, func(kind string) bool { return !slices.Contains(own, kind) })
}

func (s *State) withdraw(w Wish) {
	switch {
	case w.Slot == "":
		// The kind is the last to go.
		for at := len(s.Wishes) - 1; at >= 0; at-- {
			if s.Wishes[at].Slot != Kind || at == 0 {
				s.Wishes, s.Last.Revised = slices.Delete(s.Wishes, at, at+1), true
				return
			}
		}
	case s.remove(w.overlaps):
	case len(w.Values) > 0 && s.remove(w.isCalledAfter):
	case len(w.Values) == 0 && s.remove(func(held Wish) bool { return held.Slot == w.Slot }):
	case len(w.Values) == 0 && (w.Slot.isWhere() || w.Slot == Name):
		s.remove(func(held Wish) bool { return held.Slot.isWhere() && (w.Called == "" || Shares(held.Places, w.Places)) })
	}
}

// isCalledAfter lets "forget the park" take back "near Stanley Park".
func (w Wish) isCalledAfter(held Wish) bool {
	return held.Slot == Near && (Shares(strings.Fields(names.Fold(held.Called)), w.Values) || Shares(held.Values, w.Values))
}

// add puts a wish in force. Unless the person is changing their mind, a mere hint leaves a kind that is known.
func (s *State) add(w Wish, changing bool) {
	held := s.wanted(w.Slot)
	switch {
	case w.Hinted && held.Slot == Kind && !changing && (!held.Hinted || !narrows(w.Values, held.Values)):
		return
	case w.Negated:
		// "Not Wi-Fi" after "Wi-Fi" only takes it back.
		if s.remove(func(old Wish) bool { return w.overlaps(old) && !old.Negated }) && (w.Slot == Feature || w.Slot == Open) {
			return
		}
	case w.Slot == Open:
		w.When = w.When.over(held.When)
	}
	if slices.ContainsFunc(s.Wishes, func(old Wish) bool { return old.String() == w.String() }) {
		return
	}
	s.remove(func(old Wish) bool {
		return w.overlaps(old) || old.Slot == w.Slot && w.Slot != Feature && !old.Negated && !w.Negated
	})
	if w.Slot == Kind && !w.Negated && held.Slot == Kind && !narrows(w.Values, held.Values) && !w.overlaps(held) {
		s.leaveKind(w)
	}
	s.Wishes = append(s.Wishes, w)
}

// leaveKind drops what belonged to the last kind of place: its name, its words, and a cuisine that the next cannot have.
func (s *State) leaveKind(next Wish) {
	own, _ := Categories(next.Values...)
	s.remove(func(old Wish) bool {
		return old.Slot == Name || old.Slot == Cuisine && !slices.ContainsFunc(own, servesFood)
	})
	s.Words, s.Last.Afresh = nil, true
}

// addWords keeps what no wish has used.
func (m *message) addWords(s *State, stated bool) {
	for _, c := range m.clauses() {
		withdrawing := anyMarks(c, markDrop, markIndifferent)
		for at, it := range c {
			text := strings.ToLower(it.text)
			switch {
			case it.used:
			case withdrawing:
				isIt := func(word string) bool { return word == text }
				s.Words, s.Qualities = slices.DeleteFunc(slices.Clone(s.Words), isIt), slices.DeleteFunc(slices.Clone(s.Qualities), isIt)
			case it.has(classQuality):
				s.Last.Qualities = append(s.Last.Qualities, text)
				if !anyMarks(c[:at], markNot) {
					s.Qualities = union(s.Qualities, []string{text})
				}
			case it.isUnknown() && !m.words.stems[it.tokens[0].stem] && !c.negates(at, nil):
				s.Words, s.Last.Words = union(s.Words, []string{text}), union(s.Last.Words, []string{text})
			}
		}
	}
	s.Last.Unplaced, s.Last.Parts, s.Last.Here = m.unplaced, m.parts, m.marks(markHere)
	answered := m.marks(markIndifferent, markAny, markYes, markNope, markNot, markReset, markMore, markBrowse, markDrop)
	s.Last.Understood = stated || answered || s.Last.Here || len(s.Last.Qualities)+len(m.unplaced)+len(m.parts) > 0
	s.Last.Thanks = m.marks(markThanks) && !s.Last.Understood && len(s.Last.Words) == 0
}
