package territory

import (
	"cmp"
	"context"
	"math"
	"slices"

	"github.com/placegate/placegate/schemas"
	"github.com/placegate/placegate/stages/internal/spatial"
)

// region is a place that has a boundary in force.
type region struct {
	*Place
	index int
	// outlines has the canonical one first. shown is the first that is open, or else the first.
	outlines []*outline
	shown    *outline
	// order ranks all regions, and one contains only those after it. That is why containment has no cycle.
	order int
	// parent is its canonical container, and rivals are the peers with which it has ground in common.
	parent *region
	rivals []*region
	// holders are the regions that hold most of it.
	holders []holding
}

// outline is a version in force.
type outline struct {
	*version
	region *region
	// contacts are with the outlines whose boxes come near its own.
	contacts []contact
}

// atlas is the map in force.
type atlas struct {
	// regions are in their order, and outlines in that of their regions.
	regions   []*region
	outlines  []*outline
	index     *spatial.Index[*outline]
	outlineOf map[*version]*outline
	regionAt  map[int]*region
}

// drawAtlas indexes the versions in force, and relates their places to each other.
func (n *night) drawAtlas(ctx context.Context) *atlas {
	a := &atlas{outlineOf: map[*version]*outline{}, regionAt: map[int]*region{}}
	for _, claim := range n.claims {
		if claim.place != nil && claim.current != nil {
			a.add(claim)
		}
	}
	for _, r := range a.regions {
		slices.SortFunc(r.outlines, func(a, b *outline) int { return byConfidence(a.version, b.version) })
		r.outlines[0].Canonical = true
		r.shown = r.outlines[max(slices.IndexFunc(r.outlines, func(o *outline) bool { return !o.Restricted }), 0)]
	}
	n.findContacts(ctx, a)
	a.sortRegions()
	a.index = spatial.NewIndex(a.outlines, (*outline).box)
	for _, r := range a.regions {
		a.relate(r)
	}
	return a
}

func (a *atlas) add(c *claim) {
	r := a.regionAt[c.index]
	if r == nil {
		r = &region{Place: c.place, index: c.index}
		a.regions, a.regionAt[c.index] = append(a.regions, r), r
	}
	o := &outline{version: c.current, region: r}
	r.outlines, a.outlines, a.outlineOf[c.current] = append(r.outlines, o), append(a.outlines, o), o
}

func (n *night) findContacts(ctx context.Context, a *atlas) {
	index := spatial.NewIndex(a.outlines, (*outline).box)
	found := make([][]contact, len(a.outlines))
	n.each(ctx, len(a.outlines), func(_, i int) {
		o := a.outlines[i]
		// Each pair is measured once. A place's own outlines are compared however far apart they are.
		for _, other := range index.Append(nil, o.box().Grow(maxToleranceM)) {
			if other.region != o.region && other.ID > o.ID {
				found[i] = append(found[i], contactOf(o.version, other.version))
			}
		}
		for _, other := range o.region.outlines {
			if other.ID > o.ID {
				found[i] = append(found[i], contactOf(o.version, other.version))
			}
		}
	})
	for _, c := range slices.Concat(found...) {
		small, large := a.outlineOf[c.small], a.outlineOf[c.large]
		small.contacts, large.contacts = append(small.contacts, c), append(large.contacts, c)
	}
}

// bySeniority puts first the place that would contain the other if they had the same outline.
func bySeniority(a, b *Place) int {
	types := []schemas.EntityType{schemas.TypeArea, schemas.TypeCommunity, schemas.TypeDevelopment}
	return cmp.Or(
		cmp.Compare(slices.Index(types, a.Type), slices.Index(types, b.Type)),
		cmp.Compare(cmp.Or(a.Rank, math.MaxInt), cmp.Or(b.Rank, math.MaxInt)),
	)
}

// sortRegions puts the larger first. Where each of two holds most of the other, the senior counts as no smaller than the junior.
func (a *atlas) sortRegions() {
	size := make(map[*region]float64, len(a.regions))
	slices.SortFunc(a.regions, func(x, y *region) int { return bySeniority(y.Place, x.Place) })
	for _, r := range a.regions {
		size[r] = r.shown.AreaM2
		for _, o := range r.outlines {
			for _, c := range o.contacts {
				if other := a.outlineOf[c.otherThan(o.version)].region; c.largeShare >= majority && bySeniority(r.Place, other.Place) < 0 {
					size[r] = max(size[r], size[other])
				}
			}
		}
	}
	slices.SortFunc(a.regions, func(x, y *region) int {
		return cmp.Or(cmp.Compare(size[y], size[x]), bySeniority(x.Place, y.Place), cmp.Compare(y.ID, x.ID))
	})
	a.outlines = a.outlines[:0]
	for i, r := range a.regions {
		r.order, a.outlines = i, append(a.outlines, r.outlines...)
	}
}

// relate finds a region's rivals and containers. Those of the regions before it must be known.
func (a *atlas) relate(r *region) {
	for _, c := range r.outlines[0].contacts {
		if other := a.outlineOf[c.otherThan(r.outlines[0].version)]; other.Canonical && c.peers() {
			r.rivals = append(r.rivals, other.region)
		}
	}
	if r.Rank == countryRank {
		return
	}
	var found []holding
	for _, c := range r.shown.contacts {
		other, share := a.outlineOf[c.otherThan(r.shown.version)], c.shareOf(r.shown.version)
		if other.region.order < r.order && share >= majority && !c.peers() {
			found = append(found, holding{outline: other, hold: hold{holds: true, share: share, basis: schemas.BasisOutline}})
		}
	}
	slices.SortFunc(found, func(x, y holding) int {
		return cmp.Or(cmp.Compare(x.region.order, y.region.order), byConfidence(x.version, y.version))
	})
	for _, h := range found {
		r.holders = addHolding(r.holders, h)
	}
	if parent := canonical(r.holders); parent != nil {
		r.parent = parent.region
	}
}

// within reports whether a region is another, or is counted under it. The receiver may be nil.
func (r *region) within(other *region) bool {
	for ; r != nil; r = r.parent {
		if r == other {
			return true
		}
	}
	return false
}

func related(a, b *region) bool {
	return a.within(b) || b.within(a)
}

// adjacency returns the edges between neighbours, both ways. They are read from the outlines that the places show.
func (n *night) adjacency(ctx context.Context, a *atlas) []schemas.Edge {
	found := make([][]schemas.Edge, len(a.regions))
	n.each(ctx, len(a.regions), func(_, i int) {
		own := a.regions[i].shown
		for _, c := range own.contacts {
			if other := a.outlineOf[c.large]; other != own && other == other.region.shown && c.adjacent() {
				found[i] = append(found[i], own.edgeTo(other), other.edgeTo(own))
			}
		}
	})
	return slices.Concat(found...)
}

func (o *outline) edgeTo(other *outline) schemas.Edge {
	edge := edgeBetween(o.region.ID, o.shape, other.region.ID, other.shape)
	edge.Kind, edge.Basis, edge.BoundaryID = schemas.EdgeAdjacentTo, schemas.BasisOutline, o.ID
	return edge
}
