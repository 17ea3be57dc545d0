package main

import (
	"cmp"
	"context"
	"slices"
)

// reference is an agent that is handed the wishes in place of the words, and so shows what understanding is worth.
// It asks for a landmark and then for anything, and shows no place twice unless a wish has been taken back.
func reference(t *town) agent {
	return func(_ context.Context, messages []message) (reply, error) {
		var last reply
		shown := map[*place]bool{}
		for i, said := range messages {
			isGone := func(wish fact) bool { return !slices.Contains(said.wishes, wish) }
			if i > 0 && slices.ContainsFunc(messages[i-1].wishes, isGone) {
				clear(shown)
			}
			last.results = nil
			for _, p := range bestFits(t.pois, said.wishes, shown) {
				last.results, shown[p] = append(last.results, p.id), true
			}
		}
		if last.question.slot = slotAny; len(messages) == 1 {
			last.question.slot = slotNear
		}
		return last, nil
	}
}

// bestFits ranks by the wishes that a place fails, and then by its distance from any landmark.
func bestFits(places []*place, wishes []fact, shown map[*place]bool) []*place {
	type ranked struct {
		place    *place
		failures int
		metres   float64
	}
	all := make([]ranked, len(places))
	for i, p := range places {
		if all[i].place = p; shown[p] {
			all[i].failures = len(wishes) + 1
		}
		for _, wish := range wishes {
			if !wish.fits(p) {
				all[i].failures++
			} else if wish.slot == slotNear {
				all[i].metres = p.metresTo(wish.place)
			}
		}
	}
	slices.SortFunc(all, func(a, b ranked) int {
		return cmp.Or(a.failures-b.failures, cmp.Compare(a.metres, b.metres), cmp.Compare(a.place.id, b.place.id))
	})
	best := make([]*place, min(listLength, len(all)))
	for i := range best {
		best[i] = all[i].place
	}
	return best
}
