package territory

import (
	"context"
	"errors"
	"fmt"
	"slices"

	"github.com/placegate/placegate/schemas"
)

// adopt settles which version of each claim is in force, and writes the verdict of each claim's latest change.
func (n *night) adopt(ctx context.Context) error {
	n.revokeAdoptions()
	var active []*claim
	for _, claim := range n.claims {
		claim.propose(n.AsOf)
		if claim.place != nil && claim.newest() != nil {
			active = append(active, claim)
		}
	}
	faults := make([]error, len(active))
	n.each(ctx, len(active), func(_, i int) {
		for _, v := range []*version{active[i].current, active[i].next} {
			if v != nil {
				faults[i] = errors.Join(faults[i], v.prepare())
			}
		}
	})
	if err := errors.Join(append(faults, ctx.Err())...); err != nil {
		return err
	}

	// An adoption alters what the changes beside it would do, so those that are held are assessed again, as tomorrow would.
	var held []*change
	for adopted := true; adopted; {
		changes := n.assess(ctx, active)
		if err := ctx.Err(); err != nil {
			return err
		}
		for _, group := range groupsOf(changes) {
			n.decide(group)
		}
		held = slices.DeleteFunc(changes, func(c *change) bool { return c.blocker == nil })
		adopted = len(held) < len(changes)
	}
	for _, c := range held {
		n.hold(c)
	}
	for _, claim := range active {
		if claim.next == nil && claim.current.predecessor() != nil {
			verdict, _ := n.adoptionVerdict(claim.current)
			n.result.Verdicts = append(n.result.Verdicts, verdict)
		}
	}
	return nil
}

// revokeAdoptions takes out of force each version whose acceptance a person has reversed, and all that moved with it.
func (n *night) revokeAdoptions() {
	byID := map[schemas.BoundaryID]*version{}
	for _, claim := range n.claims {
		for _, v := range claim.versions {
			byID[v.ID] = v
		}
	}
	for again := true; again; {
		again = false
		for _, claim := range n.claims {
			if claim.place == nil || claim.current == nil || claim.current.predecessor() == nil {
				continue
			}
			if _, stands := n.adoptionVerdict(claim.current); !stands {
				revoke(claim.current, byID)
				again = true
			}
		}
	}
}

// revoke returns a claim to what it was before a version, if what is in force is that version or was built on it.
func revoke(target *version, byID map[schemas.BoundaryID]*version) {
	if target == nil || target.claim.place == nil {
		return
	}
	var undone []*version
	for v := target.claim.current; v != nil && v.Version >= target.Version; v = v.predecessor() {
		undone = append(undone, v)
	}
	if !slices.Contains(undone, target) {
		return
	}
	if target.claim.current = target.predecessor(); target.claim.current != nil {
		target.claim.current.Status = schemas.BoundaryInForce
	}
	for _, v := range undone {
		v.Status = schemas.BoundaryHeld
		for _, partner := range v.MovesWith {
			revoke(byID[partner], byID)
		}
	}
}

// groupsOf returns the sets of changes that are joined by the borders that they move.
func groupsOf(changes []*change) [][]*change {
	var groups [][]*change
	grouped := map[*change]bool{}
	for _, first := range changes {
		if grouped[first] {
			continue
		}
		group := []*change{first}
		grouped[first] = true
		for i := 0; i < len(group); i++ {
			for _, partner := range group[i].partners {
				if !grouped[partner] {
					group, grouped[partner] = append(group, partner), true
				}
			}
		}
		groups = append(groups, group)
	}
	return groups
}

// decide adopts all of a group's changes or none, since some alone would leave a gap or an overlap that no source has.
func (n *night) decide(group []*change) {
	for _, c := range group {
		c.record()
		if c.before != nil {
			c.verdict = n.changeVerdict(c)
			c.after.VerdictID = c.verdict.ID
		}
	}
	followDecisions(group)
	// Each change is blocked by the nearest that is not accepted.
	blocked := slices.DeleteFunc(slices.Clone(group), (*change).accepted)
	for _, c := range blocked {
		c.blocker = c.after
	}
	for i := 0; i < len(blocked); i++ {
		for _, partner := range blocked[i].partners {
			if partner.blocker == nil {
				partner.blocker, blocked = blocked[i].blocker, append(blocked, partner)
			}
		}
	}
	if len(blocked) == 0 {
		for _, c := range group {
			n.bringIntoForce(c)
		}
	}
}

// followDecisions spares people a second question: a change that only moves buildings whose move a person has accepted, in a
// neighbour's change, is accepted by that decision.
func followDecisions(group []*change) {
	approved := map[schemas.SourceID]schemas.EntryID{}
	for _, c := range group {
		if c.verdict.Ruling == schemas.RulingDecision && c.accepted() {
			for _, move := range c.moves {
				approved[move.source] = c.verdict.EntryID
			}
		}
	}
	for _, c := range group {
		unseen := slices.ContainsFunc(c.moves, func(m move) bool { return approved[m.source] == "" })
		if c.verdict.Ruling == "" && slices.Equal(c.after.Doubts, []string{doubtChangesHands}) && !unseen {
			c.after.Follows = approved[c.moves[0].source]
			follow(&c.verdict, c.after)
		}
	}
}

func (n *night) bringIntoForce(c *change) {
	if c.before != nil {
		c.before.Status = schemas.BoundarySuperseded
	}
	c.after.Status = schemas.BoundaryInForce
	if c.after.AdoptedOn == "" {
		c.after.AdoptedOn = n.AsOf
	}
	c.claim.current, c.claim.next = c.after, nil
}

// hold writes what a change that stays out of force is waiting for.
func (n *night) hold(c *change) {
	if c.before != nil && c.accepted() && c.verdict.Ruling == "" {
		c.after.Doubts = append(c.after.Doubts, doubtNeighbourHeld)
		const effect = "has a change that is not accepted, and this one can be adopted only with it"
		c.neighbours = append(c.neighbours, neighbourEffect{c.blocker, effect})
		c.verdict = n.changeVerdict(c)
	}
	switch {
	case c.accepted():
		c.after.Status = schemas.BoundaryWaiting
		n.report(c.after.shape, ReasonBoundaryWaits, fmt.Sprintf(
			"version %d of its outline would leave a gap or an overlap until the change to %s is accepted", c.after.Version, c.blocker.SourceID))
	case c.verdict.Region == schemas.RegionReject:
		c.after.Status = schemas.BoundaryRejected
	default:
		c.after.Status = schemas.BoundaryHeld
	}
	if c.before != nil {
		n.result.Verdicts = append(n.result.Verdicts, c.verdict)
	}
}
