package territory

import (
	"cmp"
	"math"

	"github.com/placegate/placegate/schemas"
	"github.com/placegate/placegate/stages/internal/spatial"
)

const (
	// majority allows for rounding, so that both sides hold what a border halves, and one of them counts it.
	majority = 0.5 - 1e-6

	// Of two outlines of like standing, the smaller is nested in the larger if nearly all of it is inside, and it is not much the
	// same outline; or if most of it is inside, and it is only a small part.
	nearlyAll   = 0.9
	muchTheSame = 0.75
	smallPart   = 0.25

	// Borders that are nearer than the tolerance are the same border, drawn twice. Larger places are drawn more coarsely, so it
	// is a share of the smaller one's width, but no less than that of one lineage or of two.
	toleranceShare    = 0.01
	ownToleranceM     = 2
	foreignToleranceM = 25
	maxToleranceM     = 50
)

// contact is how two outlines lie to each other.
type contact struct {
	small, large *version
	// smallShare and largeShare are the shares of each that lie in the other.
	smallShare, largeShare float64
}

func contactOf(a, b *version) contact {
	if cmp.Or(cmp.Compare(a.AreaM2, b.AreaM2), cmp.Compare(b.ID, a.ID)) > 0 {
		a, b = b, a
	}
	share := a.surface.ShareIn(b.surface)
	return contact{small: a, large: b, smallShare: share, largeShare: share * a.AreaM2 / b.AreaM2}
}

// shareOf returns the share of one of the two that lies in the other.
func (c contact) shareOf(v *version) float64 {
	if v == c.small {
		return c.smallShare
	}
	return c.largeShare
}

func (c contact) otherThan(v *version) *version {
	if v == c.small {
		return c.large
	}
	return c.small
}

func (c contact) mostlyShared() bool {
	return c.smallShare >= majority
}

func (c contact) nested() bool {
	return c.smallShare >= nearlyAll && c.largeShare < muchTheSame || c.mostlyShared() && c.largeShare < smallPart
}

// peers reports outlines of two places that compete for ground, where they have any in common.
func (c contact) peers() bool {
	return c.small.place() != c.large.place() && likeStanding(c.small, c.large) && !c.nested()
}

// likeStanding reports outlines of places that should not overlap. Lineages rank communities each in its own way, so
// between them any two communities are alike.
func likeStanding(a, b *version) bool {
	one, other := a.place(), b.place()
	if a.Lineage != b.Lineage && one.Type == schemas.TypeCommunity && other.Type == schemas.TypeCommunity {
		return true
	}
	return one.Rank == other.Rank && (one.Rank > 0 || one.Type == other.Type && one.Level == other.Level)
}

func toleranceM(a, b *version) float64 {
	scaled := min(toleranceShare*math.Sqrt(min(a.AreaM2, b.AreaM2)), maxToleranceM)
	if a.Lineage == b.Lineage {
		return max(scaled, ownToleranceM)
	}
	return max(scaled, foreignToleranceM)
}

// reaches reports whether any of a version's border, with a margin of the tolerance, is at a position to another.
func (v *version) reaches(other *version, position spatial.Position) bool {
	within, tolerance := other.box(), toleranceM(v, other)
	if position == spatial.Outside {
		within = v.box()
	}
	for stretch := range v.surface.Border(within) {
		if other.surface.Locate(stretch.Middle.Around(tolerance)) == position {
			return true
		}
	}
	return false
}

// intrudes reports an overlap that is more than a sliver along a border.
func intrudes(a, b *version) bool {
	return a.reaches(b, spatial.Inside) || b.reaches(a, spatial.Inside)
}

// contested reports outlines that have a seam.
func (c contact) contested() bool {
	if c.small.place() == c.large.place() {
		return c.small.Lineage != c.large.Lineage &&
			(intrudes(c.small, c.large) || c.small.reaches(c.large, spatial.Outside) || c.large.reaches(c.small, spatial.Outside))
	}
	// A shared border leaves a share of rounding errors, which is not worth a walk along it.
	const negligible = 1e-9
	return c.peers() && c.smallShare > negligible && (c.mostlyShared() || intrudes(c.small, c.large))
}

// adjacent reports peers that share a stretch of border, or overlap along one. Meeting at a corner is not enough.
func (c contact) adjacent() bool {
	if !c.peers() || c.largeShare >= majority {
		return false
	}
	// The two sides of a corner are each near the other outline for the length of the tolerance.
	const beyondCorner = 4
	tolerance, shared := toleranceM(c.small, c.large), 0.0
	for stretch := range c.small.surface.Border(c.large.box().Grow(tolerance)) {
		if c.large.surface.Locate(stretch.Middle.Around(tolerance)) != spatial.Outside {
			if shared += stretch.LengthM; shared > beyondCorner*tolerance {
				return true
			}
		}
	}
	return false
}
