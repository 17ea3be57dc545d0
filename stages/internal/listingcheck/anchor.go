package listingcheck

import (
	"cmp"
	"slices"

	"github.com/placegate/placegate/schemas"
	"github.com/placegate/placegate/stages/internal/spatial"
)

// How far a pin may lie, in metres: from the box of a footprint, from a building's only point, and outside the outline of its area.
const (
	footprintReachM = 50
	pointReachM     = 100
	areaReachM      = 100
)

// pinning is how a pin stands to a site. A lower one is more to the listing's credit.
type pinning uint8

const (
	pinAgrees pinning = iota
	// pinInArea lies in the area of a site that has no position of its own.
	pinInArea
	pinUnverified
	pinAway
)

func pinningOf(site *place, pin *spatial.Point) pinning {
	if pin == nil {
		return pinUnverified
	}
	if site.box != nil && !site.encloses() {
		// Boxes are rounded outward, so that of a point is under a metre wide.
		const widestPointM = 2
		reach := float64(footprintReachM)
		if spatial.Distance(site.box.Min, site.box.Max) < widestPointM {
			reach = pointReachM
		}
		if site.metresTo(*pin) <= reach {
			return pinAgrees
		}
		return pinAway
	}
	switch container := site.outlinedContainer(); {
	case container == nil:
		return pinUnverified
	case container.holds(*pin, areaReachM):
		return pinInArea
	}
	return pinAway
}

// candidate is a site that a listing may be at, with how its claims would then stand.
type candidate struct {
	site *place
	// called is the name that led to it, which for a tenant is not the building's.
	called string
	ruling
	pinning pinning
}

func (c *candidate) isConsistent() bool {
	return c.standing == inside && c.pinning != pinAway
}

// anchorage is the site that the graph gives a listing.
type anchorage struct {
	candidate
	kind    schemas.Anchor
	respelt bool
}

// candidates weighs some places as the listing's site, and returns them with the likeliest first. A pin that stands at
// one of several namesakes says which is meant, even if the claimed location has another.
func (c *check) candidates(places []*place) []candidate {
	var all []candidate
	for _, p := range places {
		site := firstOf(p.building, p)
		all = append(all, candidate{site, cmp.Or(p.name, site.name), c.atlas.rule(site, c.parts), pinningOf(site, c.listing.Pin)})
	}
	slices.SortStableFunc(all, func(a, b candidate) int {
		order := cmp.Or(cmp.Compare(a.pinning, b.pinning), cmp.Compare(a.standing, b.standing))
		if order == 0 && c.listing.Pin != nil && a.site.box != nil && b.site.box != nil {
			return cmp.Compare(a.site.metresTo(*c.listing.Pin), b.site.metresTo(*c.listing.Pin))
		}
		return order
	})
	return all
}

// findAnchor returns nil if neither a number nor a name leads to anything in the graph.
func (c *check) findAnchor() *anchorage {
	var identified *anchorage
	for _, number := range []struct {
		kind        schemas.Anchor
		text, label string
		places      map[string][]*place
	}{
		{schemas.AnchorEntrance, c.listing.EntranceID, "entrance id", c.atlas.byEntrance},
		{schemas.AnchorRegistry, c.listing.RegistryID, "registry number", c.atlas.byDeed},
	} {
		if number.text == "" {
			continue
		}
		switch all := c.candidates(number.places[letters(number.text)]); {
		case len(all) == 0:
			c.note(informs, ReasonUnknownNumber, "We have no record of the %s “%s”.", number.label, number.text)
		case identified == nil:
			identified = &anchorage{candidate: all[0], kind: number.kind}
		case !agree(identified.site, all[0].site):
			c.note(doubts, ReasonAnchorsDisagree, "The entrance id and the registry number belong to different places.")
		}
	}
	named := c.buildingsNamed()
	if identified == nil {
		return c.anchorByName(named)
	}
	isSame := func(p *place) bool { return agree(identified.site, p.building) }
	if len(named.best) > 0 && !slices.ContainsFunc(named.best, isSame) && !slices.ContainsFunc(named.near, isSame) {
		c.note(doubts, ReasonAnchorsDisagree, "The %s number does not belong to %s.", identified.kind, named.best[0].name)
	}
	return identified
}

// agree reports two sites that can be one: a register may know only the community.
func agree(a, b *place) bool {
	return a.liesIn(b) || b.liesIn(a)
}

// buildingsNamed looks for the building. With none given, it may be the first or the last part of the location.
func (c *check) buildingsNamed() match {
	if p := c.atlas.byID[c.listing.Building]; p != nil && p.building != nil {
		return match{best: []*place{p}}
	}
	named := c.atlas.buildings.find(c.listing.Building)
	for i := 0; i < len(c.parts); i++ {
		if len(c.parts[i].best) > 0 && !c.parts[i].respelt {
			continue
		}
		inLocation := c.atlas.buildings.find(c.parts[i].text)
		if len(inLocation.best) == 0 || inLocation.respelt && len(c.parts[i].best) > 0 {
			continue
		}
		if c.listing.Building == "" || slices.Contains(named.best, inLocation.best[0]) {
			c.parts = slices.Delete(c.parts, i, i+1)
			return inLocation
		}
	}
	return named
}

func (c *check) anchorByName(named match) *anchorage {
	if len(named.best) == 0 {
		return nil
	}
	all := c.candidates(withoutTenants(named.best))
	// A café of the same name is no rival to a building, but the pin may say that it is meant.
	if withTenants := c.candidates(named.best); all[0].pinning == pinAway && withTenants[0].pinning == pinAgrees {
		all = withTenants
	}
	chosen := &anchorage{candidate: all[0], kind: schemas.AnchorBuilding, respelt: named.respelt}
	if c.isAmbiguous(all) {
		c.ambiguous = true
		c.note(doubts, ReasonAmbiguousBuilding, "Several buildings are called “%s”; please put the pin on yours.", chosen.called)
		return chosen
	}
	if chosen.isConsistent() {
		return chosen
	}
	if near := c.candidates(named.near); len(near) > 0 && near[0].isConsistent() && near[0].pinning != pinUnverified {
		// A slip of the finger may have landed on the name of another building. So may a lister who drags the pin.
		c.ambiguous, c.likelier = true, near[0].site
		c.note(doubts, ReasonAmbiguousBuilding, "The pin is at %s, but the building's name is nearer to “%s”.", near[0].called, chosen.called)
	}
	return chosen
}

// isAmbiguous reports namesakes that the pin does not tell apart, of which some bear out the location and some do not.
func (c *check) isAmbiguous(all []candidate) bool {
	best := all[0]
	return slices.ContainsFunc(all[1:], func(other candidate) bool {
		isAsLikely := other.pinning == best.pinning && best.pinning != pinAgrees
		return isAsLikely && (other.standing != best.standing || len(c.parts) == 0 && other.site.parent != best.site.parent)
	})
}

func withoutTenants(places []*place) []*place {
	isTenant := func(p *place) bool { return p.building != p }
	if buildings := slices.DeleteFunc(slices.Clone(places), isTenant); len(buildings) > 0 {
		return buildings
	}
	return places
}
