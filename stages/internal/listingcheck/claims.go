package listingcheck

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/placegate/placegate/schemas"
	"github.com/placegate/placegate/stages/internal/listingfile"
	"github.com/placegate/placegate/stages/internal/units"
)

// check is the check of one listing.
type check struct {
	findings
	atlas   *Atlas
	listing *listingfile.Listing
	parts   []part

	anchor *anchorage
	// ambiguous is whether the anchor may be the wrong building, and likelier the one that the pin points to instead.
	ambiguous bool
	likelier  *place
	// claimed is the place that the location was taken for, and suggested the likely right one.
	claimed, suggested *place
}

func (c *check) run() {
	c.weigh("prior", "listing")
	if c.listing.Fault != "" {
		c.weigh("row", "unreadable")
		c.note(refutes, ReasonBadRow, "The listing could not be read: %s.", c.listing.Fault)
		return
	}
	c.parts = c.atlas.parts(c.listing.Location)
	if c.anchor = c.findAnchor(); c.anchor == nil {
		c.weighUnanchored()
	} else {
		c.weighAnchor()
		c.weighLocation()
		c.weighPin(c.anchor.pinning)
	}
	c.weighUnit()
	if c.listing.LacksID {
		c.note(doubts, ReasonMissingID, "The listing has no id.")
	}
}

func (c *check) weighAnchor() {
	switch {
	case slices.ContainsFunc(c.found, func(f finding) bool { return f.reason == ReasonAnchorsDisagree }):
		c.weigh("anchor", "conflicting")
	case c.ambiguous:
		c.weigh("anchor", "several")
	case c.anchor.kind != schemas.AnchorBuilding:
		c.weigh("anchor", "identified")
	case c.anchor.respelt:
		c.weigh("anchor", "respelt")
		c.note(informs, ReasonRespelt, "We took the building to be %s.", c.anchor.called)
	default:
		c.weigh("anchor", "named")
	}
}

// subject is what a sentence calls the anchor.
func (c *check) subject() string {
	if c.anchor.site.encloses() || c.anchor.called == "" {
		return "The property"
	}
	return c.anchor.called
}

func (c *check) weighLocation() {
	anchor := c.anchor
	c.claimed, c.suggested = anchor.claimed, containerLike(firstOf(c.likelier, anchor.site), anchor.claimed)
	claim, truth := anchor.text, ""
	if c.claimed != nil {
		claim = c.claimed.name
	}
	if container := containerLike(anchor.site, c.claimed); container != nil {
		truth = fmt.Sprintf(" Our map has it in %s.", container.name)
	}
	switch {
	case len(c.parts) == 0 && c.listing.Location != "":
		// The location is the building itself.
		c.weigh("location", "inside")
		c.note(informs, ReasonAnchored, "%s was found.%s", c.subject(), truth)
	case len(c.parts) == 0 && anchor.pinning <= pinInArea:
		c.weigh("location", "none")
		c.note(informs, ReasonNoLocation, "%s was found.%s", c.subject(), truth)
	case len(c.parts) == 0:
		c.weigh("location", "none")
		c.note(doubts, ReasonNoLocation, "Please say which community %s is in.%s", c.subject(), truth)
	case anchor.standing == inside:
		c.weigh("location", "inside")
		c.note(informs, ReasonAnchored, "%s is in %s.", c.subject(), claim)
		if isContested(anchor.site, c.claimed) {
			c.note(informs, ReasonSeam, "")
		}
	case anchor.standing == unknownPlace:
		c.weigh("location", "unknown")
		c.note(doubts, ReasonUnknownLocation, "We know no place called “%s”.%s", claim, truth)
	case anchor.standing == unverified:
		c.weigh("location", "unverified")
		c.note(doubts, ReasonUnverifiedLocation, "We cannot confirm that %s is in %s.%s", c.subject(), claim, truth)
	case anchor.standing == onBorder:
		c.weigh("location", "border")
		c.note(doubts, ReasonOnBorder, "%s stands at the border of %s.%s", c.subject(), claim, truth)
	default:
		c.weigh("location", "outside")
		c.note(c.gravityOfOutside(), ReasonWrongLocation, "%s is not in %s.%s", c.subject(), claim, truth)
	}
}

// gravityOfOutside rejects only if the anchor is surely the listing's building. A name that is only like it may be that of
// a building which the map lacks, unless the pin is at the one that it has.
func (c *check) gravityOfOutside() gravity {
	if c.gravest().gravity == doubts || c.anchor.respelt && c.anchor.pinning > pinInArea {
		return doubts
	}
	return refutes
}

func (c *check) weighPin(pinning pinning) {
	switch {
	case c.listing.PinFault != "":
		c.weigh("pin", "unreadable")
		c.note(doubts, ReasonBadPin, "The pin could not be read: %s.", c.listing.PinFault)
	case c.listing.Pin == nil:
		c.weigh("pin", "none")
		c.note(informs, ReasonNoPin, "")
	case pinning == pinAway:
		c.weigh("pin", "away")
		c.note(doubts, ReasonPinAway, "The pin is %s.", c.whereThePinIs())
	default:
		c.weigh("pin", [...]string{pinAgrees: "agrees", pinInArea: "in_area", pinUnverified: "unverified"}[pinning])
	}
}

func (c *check) whereThePinIs() string {
	const perKilometre = 1000
	if c.anchor == nil {
		return "outside " + c.claimed.outlinedContainer().name
	}
	site := c.anchor.site
	if site.box == nil || site.encloses() {
		return "outside " + site.outlinedContainer().name
	}
	metres := site.metresTo(*c.listing.Pin)
	if metres < perKilometre {
		return fmt.Sprintf("%.0f m from the building", metres)
	}
	return fmt.Sprintf("%.1f km from the building", metres/perKilometre)
}

// weighUnanchored sets the lister's claims against each other, which can help a curator, but settles nothing.
func (c *check) weighUnanchored() {
	c.weigh("anchor", "none")
	if name := c.listing.Building; name == "" {
		c.note(doubts, ReasonNoAnchor, "The listing names no building, so a person will check it.")
	} else {
		c.note(doubts, ReasonNoAnchor, "")
		c.note(doubts, ReasonUnknownBuilding, "We know no building called “%s”, so a person will check the listing.", name)
	}
	for _, part := range c.parts {
		if len(part.best) == 0 {
			c.note(doubts, ReasonUnknownLocation, "We know no place called “%s”.", part.text)
		} else if likeliest := c.candidates(part.best)[0].site; c.claimed == nil || likeliest.liesIn(c.claimed) {
			c.claimed = likeliest
		}
	}
	if len(c.parts) == 0 {
		c.note(doubts, ReasonNoLocation, "Please say which community it is in.")
	}
	pinning := pinUnverified
	if c.claimed != nil {
		pinning, c.suggested = pinningOf(c.claimed, c.listing.Pin), c.claimed
	}
	if pin := c.listing.Pin; pin != nil && (c.claimed == nil || pinning == pinAway) {
		c.suggested = containerLike(c.atlas.placeAt(*pin), c.claimed)
	}
	c.weighPin(pinning)
}

func (c *check) weighUnit() {
	if c.listing.OddType != "" {
		c.note(informs, ReasonUnknownUnitType, "")
	}
	if odd := c.listing.OddBedrooms; odd != "" {
		c.weigh("unit", "unreadable")
		c.note(doubts, ReasonBadBedrooms, "“%s” could not be read as a number of bedrooms.", odd)
		return
	}
	unit := c.listing.Unit
	fit, where := c.fitOfUnit()
	switch fit {
	case units.Unjudged:
		c.weigh("unit", "unknown")
		return
	case units.Fits:
		c.weigh("unit", "fits")
		return
	case units.WrongType:
		c.note(doubts, ReasonUnitType, "We know of no %s in %s; please check the type and the location.", unit.Family(), where)
	case units.WrongBedrooms:
		c.note(doubts, ReasonBedrooms, "We know of no %s with %d bedrooms in %s.", unit.Family(), unit.Bedrooms, where)
	case units.WrongSize:
		c.note(doubts, ReasonSize, "We know of no %s near %.0f m² in %s.", unit.Family(), unit.SizeM2, where)
	}
	c.weigh("unit", "misfit")
}

// fitOfUnit asks the building, the place around it and the claimed one, of which any may object. An area that holds other
// places is asked only if a source lists its units: what is known of one corner says nothing of the rest.
func (c *check) fitOfUnit() (fit units.Fit, where string) {
	asked := []*place{c.claimed}
	if c.anchor != nil {
		asked = []*place{c.anchor.site, c.anchor.site.parent, c.claimed}
	}
	for _, p := range asked {
		if p == nil || p.kind == schemas.TypeArea && p.holdsPlaces && !p.mix.IsStated() {
			continue
		}
		if fit = max(fit, p.mix.Judge(c.listing.Unit)); fit > units.Fits {
			return fit, cmp.Or(p.name, "that building")
		}
	}
	return fit, ""
}
