package territory

import (
	"slices"

	"github.com/placegate/placegate/stages/internal/spatial"
)

const (
	// onBorderM is how near a point must be to a border to lie on it. OSM rounds coordinates to about a centimetre.
	onBorderM = 0.05
	// probeM is how far to one side of a border we look to learn whose ground is there.
	probeM = 3 * onBorderM
	// leastOverlapM2 is the least overlap that counts as opened.
	leastOverlapM2 = 1
)

// passes reports whether a version's border runs through a point. The version may be nil.
func (v *version) passes(point spatial.Point) bool {
	return v != nil && v.near.Contains(point) && v.surface.Locate(point.Around(onBorderM)) == spatial.Across
}

func (v *version) covers(point spatial.Point) bool {
	return v != nil && v.surface.Contains(point)
}

// borderApart returns the stretches of one version's border that another's does not follow.
func borderApart(v, other *version) []spatial.Stretch {
	var apart []spatial.Stretch
	for stretch := range v.surface.Border(v.box()) {
		if !other.passes(stretch.Middle) {
			apart = append(apart, stretch)
		}
	}
	return apart
}

// movesWith reports whether the same source moves a border of this change in another claim too.
func (c *change) movesWith(other *claim) bool {
	if other.next == nil || other.next.Lineage != c.after.Lineage {
		return false
	}
	if other.current == nil {
		// A new place on ground that this one gives up would overlap the old outline.
		return likeStanding(c.after, other.next) && !contactOf(c.after, other.next).nested() &&
			other.next.overlapM2(c.before)-other.next.overlapM2(c.after) > c.allowanceM2(other.next)
	}
	onlyOn := func(one, another *version) func(spatial.Stretch) bool {
		return func(stretch spatial.Stretch) bool {
			return one.passes(stretch.Middle) && !another.passes(stretch.Middle)
		}
	}
	return slices.ContainsFunc(c.left, onlyOn(other.current, other.next)) || slices.ContainsFunc(c.drawn, onlyOn(other.next, other.current))
}

// neighbour is a claim as it is in force, which may be nil, and as its source would have it beside a change.
type neighbour struct {
	before, after *version
}

// checkNeighbours looks for the gaps and overlaps that a change opens in its source's map of tonight, so neighbours that
// move a border together open none.
func (c *change) checkNeighbours(nearby []*claim) {
	var neighbours []neighbour
	for _, other := range nearby {
		candidate := neighbour{other.current, other.newest()}
		if candidate.after.Lineage != c.after.Lineage {
			candidate.after = other.current
		}
		if candidate.after != nil && c.borders(candidate) {
			neighbours = append(neighbours, candidate)
		}
	}
	for _, other := range c.gaps(neighbours) {
		c.doubt(doubtGap, neighbourEffect{other, "would be parted from it by a gap"})
	}
	for _, other := range neighbours {
		if c.overlaps(other) {
			c.doubt(doubtOverlap, neighbourEffect{other.after, "would overlap it"})
		}
	}
}

func (c *change) doubt(reason string, effect neighbourEffect) {
	c.neighbours = append(c.neighbours, effect)
	if !slices.Contains(c.doubts, reason) {
		c.doubts = append(c.doubts, reason)
	}
}

// borders reports a claim that should lie beside the changed one, not over it, in it or around it.
func (c *change) borders(other neighbour) bool {
	ranked := c.claim.place.Rank > 0 && other.after.place().Rank > 0 && c.after.Lineage == other.after.Lineage
	if !ranked && !likeStanding(c.after, other.after) {
		return false
	}
	if other.before != nil && !contactOf(c.before, other.before).mostlyShared() {
		return true
	}
	return !contactOf(c.after, other.after).mostlyShared()
}

func (c *change) overlaps(other neighbour) bool {
	if other.after.Lineage != c.after.Lineage {
		// Lineages never agree to the metre, so only a new seam counts.
		return intrudes(c.after, other.after) && !intrudes(c.before, other.before)
	}
	already := other.after.overlapM2(c.before)
	if other.before != nil {
		already = max(already, other.before.overlapM2(c.before))
	}
	return other.after.overlapM2(c.after)-already > c.allowanceM2(other.after)
}

// allowanceM2 is the overlap that rounding could open where the new border runs along another.
func (c *change) allowanceM2(other *version) float64 {
	allowance := float64(leastOverlapM2)
	for _, stretch := range c.drawn {
		if other.passes(stretch.Middle) {
			allowance += stretch.LengthM * onBorderM
		}
	}
	return allowance
}

// gaps returns the neighbours that the change draws away from, leaving ground between them that is nobody's.
// Giving up ground on a free side is no gap, though the strip may end at a neighbour.
func (c *change) gaps(neighbours []neighbour) []*version {
	faced, deserted := c.faced(neighbours), c.deserted(neighbours)
	var parted []*version
	for i, other := range neighbours {
		if faced[i] || deserted[i] {
			parted = append(parted, other.after)
		}
	}
	return parted
}

// faced tells for each neighbour whether the new border looks at it across bare ground, more than in passing.
func (c *change) faced(neighbours []neighbour) []bool {
	lengthM, widestM := make([]float64, len(neighbours)), make([]float64, len(neighbours))
	enclosed := true
	for _, stretch := range c.drawn {
		if !c.leavesBare(stretch.Inward(-onBorderM), neighbours) {
			continue
		}
		width := c.bareWidthM(stretch, neighbours)
		beyond := stretch.Inward(-width - probeM)
		if i := slices.IndexFunc(neighbours, func(other neighbour) bool { return other.after.covers(beyond) }); i >= 0 {
			lengthM[i], widestM[i] = lengthM[i]+stretch.LengthM, max(widestM[i], width)
		} else if !c.after.covers(beyond) {
			enclosed = false
		}
	}
	faced := make([]bool, len(neighbours))
	for i := range faced {
		faced[i] = lengthM[i] > widestM[i]/2 || lengthM[i] > 0 && enclosed
	}
	return faced
}

// deserted tells for each neighbour whether it now ends at bare ground, where neighbours had most of the border that was left.
// That finds a lost exclave, which leaves no new border to look from.
func (c *change) deserted(neighbours []neighbour) []bool {
	deserted := make([]bool, len(neighbours))
	var leftM, desertedM float64
	for _, stretch := range c.left {
		leftM += stretch.LengthM
		if !c.leavesBare(stretch.Inward(onBorderM), neighbours) {
			continue
		}
		if i := slices.IndexFunc(neighbours, func(other neighbour) bool { return other.after.passes(stretch.Middle) }); i >= 0 {
			deserted[i], desertedM = true, desertedM+stretch.LengthM
		}
	}
	if desertedM <= leftM/2 {
		clear(deserted)
	}
	return deserted
}

// leavesBare reports ground that the changed claim gives up, and that no neighbour takes.
func (c *change) leavesBare(point spatial.Point, neighbours []neighbour) bool {
	return c.before.covers(point) && c.bare(point, neighbours)
}

// bare reports ground that the changed claim or a neighbour had, and that none of them has now.
func (c *change) bare(point spatial.Point, neighbours []neighbour) bool {
	if c.after.covers(point) || slices.ContainsFunc(neighbours, func(other neighbour) bool { return other.after.covers(point) }) {
		return false
	}
	return c.before.covers(point) || slices.ContainsFunc(neighbours, func(other neighbour) bool { return other.before.covers(point) })
}

// bareWidthM returns the width of the bare ground outside a stretch of the new border.
func (c *change) bareWidthM(stretch spatial.Stretch, neighbours []neighbour) float64 {
	within, beyond := onBorderM, 2*onBorderM
	for c.bare(stretch.Inward(-beyond), neighbours) {
		within, beyond = beyond, 2*beyond
	}
	for beyond-within > onBorderM {
		if middle := (within + beyond) / 2; c.bare(stretch.Inward(-middle), neighbours) {
			within = middle
		} else {
			beyond = middle
		}
	}
	return within
}
