package territory

import (
	"cmp"
	"slices"

	"github.com/placegate/placegate/schemas"
	"github.com/placegate/placegate/stages/internal/licence"
	"github.com/placegate/placegate/stages/internal/order"
)

const countryRank = 1

// holding is a region that holds something, with the outline that says so.
type holding struct {
	*outline
	hold
	// firm is whether its canonical outline does. Only then can statistics count the thing under it.
	firm bool
	// chained is whether it and all its canonical containers hold the thing firmly, and wins whether each also beats its rivals.
	chained, wins bool
	// barred marks a region that is too junior to contain the thing.
	barred bool
}

// addHolding keeps one holding for each region. They must come in the order of the atlas.
func addHolding(holders []holding, h holding) []holding {
	h.firm = h.Canonical
	if len(holders) == 0 || holders[len(holders)-1].region != h.region {
		return append(holders, h)
	}
	// An edge that an open outline gives as well need not be withheld.
	if last := &holders[len(holders)-1]; last.Restricted && !h.Restricted {
		last.outline, last.hold = h.outline, h.hold
	}
	return holders
}

func holdingOf(holders []holding, r *region) *holding {
	for i := range holders {
		if holders[i].region == r {
			return &holders[i]
		}
	}
	return nil
}

// canonical returns the smallest holder whose own chain of canonical containers holds the thing too, and loses it to no rival.
// So a community that straddles a town's border cannot carry a building into the wrong town. It returns nil if there is none.
func canonical(holders []holding) *holding {
	for i := range holders {
		h := &holders[i]
		parent := holdingOf(holders[:i], h.region.parent)
		h.chained = h.firm && (h.region.parent == nil || parent != nil && parent.chained)
		h.wins = h.chained
	}
	var smallest *holding
	for i := range holders {
		h := &holders[i]
		if !h.chained {
			continue
		}
		h.wins = parentWins(holders, h) && !losesSeam(holders, h)
		if h.wins && !h.barred {
			smallest = h
		}
	}
	return smallest
}

func parentWins(holders []holding, h *holding) bool {
	return h.region.parent == nil || holdingOf(holders, h.region.parent).wins
}

func losesSeam(holders []holding, h *holding) bool {
	for i := range holders {
		other := &holders[i]
		if other.chained && slices.Contains(h.region.rivals, other.region) && !related(h.region, other.region) &&
			byPrecedence(other.region.outlines[0], h.region.outlines[0]) < 0 && parentWins(holders, other) {
			return true
		}
	}
	return false
}

// byPrecedence puts first the outline that wins a seam: a canonical one, the most trusted, and then the smaller, which says more.
func byPrecedence(a, b *outline) int {
	return cmp.Or(
		order.FalseFirst(!a.Canonical, !b.Canonical), cmp.Compare(b.Confidence, a.Confidence),
		cmp.Compare(b.region.order, a.region.order), byConfidence(a.version, b.version),
	)
}

// appendContainers appends the canonical edge, and then, smallest first, one for each holder that it does not imply.
func appendContainers(edges []schemas.Edge, holders []holding, place *Place, shape *Shape) []schemas.Edge {
	var parent *region
	if h := canonical(holders); h != nil {
		parent, edges = h.region, append(edges, h.edge(place, shape, true))
	}
	for i := range slices.Backward(holders) {
		if h := &holders[i]; !h.barred && !parent.within(h.region) {
			edges = append(edges, h.edge(place, shape, false))
		}
	}
	return edges
}

func (h *holding) edge(place *Place, shape *Shape, canonical bool) schemas.Edge {
	edge := edgeBetween(h.region.ID, h.shape, place.ID, shape)
	edge.Kind, edge.Canonical, edge.Basis, edge.Share, edge.BoundaryID = schemas.EdgeContains, canonical, h.basis, h.share, h.ID
	return edge
}

// edgeBetween starts an edge that derives from two shapes, and so bears the obligations of both.
func edgeBetween(fromID schemas.EntityID, from *Shape, toID schemas.EntityID, to *Shape) schemas.Edge {
	return schemas.Edge{
		FromID: fromID, ToID: toID, FromSource: from.Source, ToSource: to.Source,
		Licence: licence.Join(from.Licence, to.Licence), Restricted: from.Restricted || to.Restricted,
	}
}
