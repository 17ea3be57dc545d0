package gazetteer

import (
	"slices"

	"github.com/placegate/placegate/schemas"
	"github.com/placegate/placegate/stages/internal/flat"
)

// relation is how a place stands to another. Relations are bits, so that several make a set.
type relation uint32

const (
	inParent relation = 1 << iota
	inOther
	developedBy
	nearTo
	adjacentTo
	// restrictedLink is no relation, but marks a link that may not be redistributed.
	restrictedLink

	within    = inParent | inOther
	belonging = within | developedBy | nearTo
	// A link is a place, shifted left by relationBits, and its relation.
	relationBits = 6
	mostPlaces   = 1 << (32 - relationBits)
)

func link(to place, kind relation) uint32 { return to<<relationBits | uint32(kind) }

// invertLinks returns the links that lead to each place.
func (a *arrays) invertLinks() flat.Lists {
	return flat.Group(a.ids.Len(), func(add func(list, item uint32)) {
		for from := range place(a.ids.Len()) {
			for _, each := range a.links.At(from) {
				add(each>>relationBits, link(from, relation(each&(1<<relationBits-1))))
			}
		}
	})
}

// target returns where a link leads, if it is of one of the kinds and may be followed.
func (x *Index) target(each uint32, kinds relation) (place, bool) {
	return each >> relationBits, relation(each)&kinds != 0 && (!x.public || relation(each)&restrictedLink == 0)
}

// appendAbove appends all that links of some kinds lead to from a place, nearest first.
func (x *Index) appendAbove(found []place, from place, kinds relation) []place {
	for next := len(found); ; next++ {
		for _, each := range x.links.At(from) {
			if to, ok := x.target(each, kinds); ok && !slices.Contains(found, to) {
				found = append(found, to)
			}
		}
		if next == len(found) {
			return found
		}
		from = found[next]
	}
}

func (x *Index) idsOf(places []place) []schemas.EntityID {
	ids := make([]schemas.EntityID, 0, len(places))
	for _, at := range places {
		if !x.hides(x.flags[at]) {
			ids = append(ids, x.id(at))
		}
	}
	return ids
}

func (x *Index) above(id schemas.EntityID, kinds relation) []schemas.EntityID {
	at := x.placeOf(id)
	if at == none {
		return nil
	}
	return x.idsOf(x.appendAbove(nil, at, kinds))
}

// Chain returns an entity's canonical parent, that one's parent, and so on.
func (x *Index) Chain(id schemas.EntityID) []schemas.EntityID { return x.above(id, inParent) }

// Ancestors returns all that contain an entity, directly or not, nearest first. A guess (`near`) is not containment.
func (x *Index) Ancestors(id schemas.EntityID) []schemas.EntityID { return x.above(id, within) }

// Contains reports whether one entity is among the Ancestors of another.
func (x *Index) Contains(outer, inner schemas.EntityID) bool {
	var buffer [16]place
	at := x.placeOf(inner)
	return at != none && slices.Contains(x.appendAbove(buffer[:0], at, within), x.placeOf(outer))
}

// Neighbours returns the entities that are adjacent to one.
func (x *Index) Neighbours(id schemas.EntityID) []schemas.EntityID {
	at := x.placeOf(id)
	if at == none {
		return nil
	}
	var found []place
	for _, each := range x.links.At(at) {
		if to, ok := x.target(each, adjacentTo); ok {
			found = append(found, to)
		}
	}
	return x.idsOf(found)
}

// Descendants returns up to limit of the named entities that lie in one, or that a developer built, nearest first,
// and whether there are more.
func (x *Index) Descendants(id schemas.EntityID, limit int) (ids []schemas.EntityID, more bool) {
	root := x.placeOf(id)
	if root == none {
		return nil, false
	}
	inside, seen := x.inside(), map[place]bool{root: true}
	for waiting := []place{root}; len(waiting) > 0; waiting = waiting[1:] {
		for _, each := range inside.At(waiting[0]) {
			at, ok := x.target(each, within|developedBy)
			named := x.names[at] != none && !x.hides(x.flags[at])
			if !ok || seen[at] || (!named && x.flags[at]&flagHolds == 0) {
				continue
			}
			if named && len(ids) == limit {
				return ids, true
			}
			if seen[at], waiting = true, append(waiting, at); named {
				ids = append(ids, x.id(at))
			}
		}
	}
	return ids, false
}
