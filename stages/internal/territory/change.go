package territory

import (
	"cmp"
	"context"
	"slices"

	"github.com/placegate/placegate/schemas"
	"github.com/placegate/placegate/stages/internal/order"
	"github.com/placegate/placegate/stages/internal/spatial"
)

// change is a version that is put forward, with what adopting it would do.
type change struct {
	claim *claim
	// before is nil for a claim's first version, which needs no verdict.
	before, after *version
	// left is the old border that the new one does not follow, and drawn the new border that the old one did not.
	left, drawn []spatial.Stretch

	moves      []move
	doubts     []string
	neighbours []neighbourEffect
	// partners move the same border.
	partners []*change
	verdict  schemas.Verdict
	// blocker is set if the change cannot be adopted: it is its own version, or one of its group, that is not accepted.
	blocker *version
}

// move is a building or a pin that a change puts in or out.
type move struct {
	source    schemas.SourceID
	name, url string
	wkb       []byte
	joins     bool
}

type neighbourEffect struct {
	*version
	// effect completes a sentence that starts with the neighbour's name.
	effect string
}

func (c *change) accepted() bool {
	return c.before == nil || c.verdict.Region == schemas.RegionAccept
}

// box is around both of a claim's outlines.
func (c *claim) box() spatial.Box {
	return c.newest().box().Union(cmp.Or(c.current, c.next).box())
}

// assess returns the changes among some claims, each of which has an outline.
func (n *night) assess(ctx context.Context, claims []*claim) []*change {
	var changes, revisions []*change
	changeOf := map[*claim]*change{}
	for _, claim := range claims {
		if claim.next == nil {
			continue
		}
		c := &change{claim: claim, before: claim.current, after: claim.next}
		changes, changeOf[claim] = append(changes, c), c
		if c.before != nil {
			revisions = append(revisions, c)
		}
	}
	if len(revisions) == 0 {
		return changes
	}

	index := spatial.NewIndex(claims, (*claim).box)
	together := make([][]*claim, len(revisions))
	n.each(ctx, len(revisions), func(_, i int) {
		c := revisions[i]
		c.left, c.drawn = borderApart(c.before, c.after), borderApart(c.after, c.before)
		nearby := slices.DeleteFunc(index.Append(nil, c.claim.box().Grow(probeM)), func(other *claim) bool { return other == c.claim })
		c.checkNeighbours(nearby)
		together[i] = slices.DeleteFunc(nearby, func(other *claim) bool { return !c.movesWith(other) })
	})
	for i, c := range revisions {
		for _, other := range together[i] {
			if partner := changeOf[other]; !slices.Contains(c.partners, partner) {
				c.partners, partner.partners = append(c.partners, partner), append(partner.partners, c)
			}
		}
	}
	n.findMoves(ctx, slices.DeleteFunc(revisions, (*change).cleared))
	return changes
}

// cleared reports a change that was once adopted without moving anything, so that undoing its rejection restores it.
func (c *change) cleared() bool {
	return c.after.AdoptedOn != "" && c.after.Replaces == c.before.ID && c.after.Impact == 0
}

// findMoves lists the buildings and pins that each change would put in or out.
func (n *night) findMoves(ctx context.Context, changes []*change) {
	if len(changes) == 0 {
		return
	}
	type finding struct {
		change *change
		move   move
	}
	index := spatial.NewIndex(changes, func(c *change) spatial.Box { return c.claim.box() })
	found, nearby := make([][]finding, n.workers()), make([][]*change, n.workers())
	n.each(ctx, len(n.Places)+len(n.Pins), func(worker, i int) {
		shape, name := n.movable(i)
		if shape == nil {
			return
		}
		thing := n.thingOf(shape, i < len(n.Places))
		nearby[worker] = index.Append(nearby[worker][:0], thing.box)
		for _, c := range nearby[worker] {
			if joins := thing.in(c.after).holds; joins != thing.in(c.before).holds {
				moved := move{source: shape.Source, name: name, url: shape.URL, wkb: shape.WKB, joins: joins}
				if moved.wkb == nil {
					moved.wkb, _ = shape.Point.Columns()
				}
				found[worker] = append(found[worker], finding{c, moved})
			}
		}
	})
	for _, finding := range slices.Concat(found...) {
		finding.change.moves = append(finding.change.moves, finding.move)
	}
	for _, c := range changes {
		// A verdict lists only so many, and a person knows the named ones best.
		slices.SortFunc(c.moves, func(a, b move) int {
			return cmp.Or(order.FalseFirst(a.name == unnamedBuilding, b.name == unnamedBuilding), cmp.Compare(a.source, b.source))
		})
	}
}

const unnamedBuilding = "A building"

// movable returns the shape and name of the building or pin at an index into the places and then the pins, or nil.
func (n *night) movable(index int) (*Shape, string) {
	if index >= len(n.Places) {
		pin := n.Pins[index-len(n.Places)]
		return &Shape{Source: pin.Source, Point: pin.Point}, string(pin.Source)
	}
	if place := &n.Places[index]; place.Building && !encloses(place) {
		return shownShape(place), nameOr(place.Name, unnamedBuilding)
	}
	return nil, ""
}

// record writes the findings into the version's row.
func (c *change) record() {
	row := &c.after.Boundary
	row.Replaces, row.VerdictID, row.Follows, row.MovesWith, row.Doubts, row.Impact = "", "", "", nil, nil, int32(len(c.moves))
	for _, partner := range c.partners {
		row.MovesWith = append(row.MovesWith, partner.after.ID)
	}
	slices.Sort(row.MovesWith)
	if c.before == nil {
		return
	}
	row.Replaces = c.before.ID
	if len(c.moves) > 0 {
		row.Doubts = append(row.Doubts, doubtChangesHands)
	}
	row.Doubts = append(row.Doubts, c.doubts...)
	if c.before.Lineage != c.after.Lineage {
		row.Doubts = append(row.Doubts, doubtOtherLineage)
	}
}
