package territory

import (
	"cmp"
	"context"
	"fmt"
	"maps"
	"slices"

	"github.com/placegate/placegate/schemas"
	"github.com/placegate/placegate/stages/internal/spatial"
)

// claim is one record's line of outlines.
type claim struct {
	id schemas.EntityID
	// versions are in the order of their numbers.
	versions []*version
	// current is in force, or was when the claim was retired. next is the change that tonight must decide. Either may be nil.
	current, next *version

	// place is nil if the claim outlines nothing tonight. index is its position in the input.
	place *Place
	index int
	// stated is tonight's shape as it was given, and drawn the same with its hash and area, or nil if it is incomplete or invalid.
	stated, drawn *Shape
}

// encloses reports a type of place whose polygons are boundaries.
func encloses(place *Place) bool {
	return place.Type == schemas.TypeArea || place.Type == schemas.TypeCommunity || place.Type == schemas.TypeDevelopment
}

// gatherClaims joins the previous versions with tonight's outlines.
func (n *night) gatherClaims(ctx context.Context) {
	byID := map[schemas.EntityID]*claim{}
	for _, stated := range n.statedClaims() {
		if first := byID[stated.id]; first != nil {
			n.report(stated.stated, ReasonRepeatedClaim, fmt.Sprintf("it is left out, as %s has the same claim", first.stated.Source))
			continue
		}
		byID[stated.id] = stated
	}
	for _, row := range n.Previous {
		if byID[row.ClaimID] == nil {
			byID[row.ClaimID] = &claim{id: row.ClaimID}
		}
		owner := byID[row.ClaimID]
		owner.versions = append(owner.versions, &version{Boundary: row, claim: owner})
	}
	n.claims = slices.SortedFunc(maps.Values(byID), func(a, b *claim) int { return cmp.Compare(a.id, b.id) })

	faults := make([]error, len(n.claims))
	n.each(ctx, len(n.claims), func(_, i int) {
		claim := n.claims[i]
		if claim.place != nil && !claim.stated.Incomplete {
			claim.drawn, faults[i] = validated(*claim.stated)
		}
		claim.resume()
	})
	for i, fault := range faults {
		if fault != nil {
			n.report(n.claims[i].stated, ReasonInvalidOutline, fmt.Sprintf("the polygon is not valid, so it contains nothing: %v", fault))
		}
	}
}

// statedClaims returns a claim for each shape that is a boundary or should be, in an order that the input's does not affect.
func (n *night) statedClaims() []*claim {
	var claims []*claim
	for i := range n.Places {
		place := &n.Places[i]
		if !encloses(place) {
			continue
		}
		for j := range place.Shapes {
			shape := &place.Shapes[j]
			if _, polygonal := spatial.PolygonBox(shape.WKB); polygonal || shape.Incomplete {
				claims = append(claims, &claim{id: shape.Claim, place: place, index: i, stated: shape})
			}
		}
	}
	slices.SortFunc(claims, func(a, b *claim) int {
		return cmp.Or(cmp.Compare(a.stated.Source, b.stated.Source), cmp.Compare(a.place.ID, b.place.ID))
	})
	return claims
}

// resume takes up the previous versions. A source's licence and trust are settings, so tonight's apply to its old versions too.
func (c *claim) resume() {
	slices.SortFunc(c.versions, func(a, b *version) int { return cmp.Compare(a.Version, b.Version) })
	for _, v := range c.versions {
		v.Canonical = false
		if v.Status == schemas.BoundaryInForce || v.Status == schemas.BoundaryRetired {
			c.current = v
		}
		if c.place == nil {
			continue
		}
		v.EntityID = c.place.ID
		if v.SourceID == c.stated.Source || v.Lineage == c.stated.Lineage {
			v.Lineage, v.Licence, v.Restricted = c.stated.Lineage, c.stated.Licence, c.stated.Restricted
		}
		if c.drawn != nil && v.GeometryHash == c.drawn.Hash {
			v.Confidence = c.drawn.Confidence
		}
	}
	if c.current != nil {
		c.current.Status = schemas.BoundaryRetired
		if c.place != nil {
			c.current.Status = schemas.BoundaryInForce
		}
	}
}

// proposed reports a version that its source has put forward and that is not in force.
func (v *version) proposed() bool {
	return v.Status == schemas.BoundaryHeld || v.Status == schemas.BoundaryWaiting || v.Status == schemas.BoundaryRejected
}

// propose finds the version that tonight must decide, adding it if it is new, and withdraws any other.
func (c *claim) propose(asOf string) {
	changed := c.drawn != nil && (c.current == nil || c.current.GeometryHash != c.drawn.Hash)
	incomplete := c.place != nil && c.drawn == nil
	for _, v := range c.versions {
		later := c.current == nil || v.Version > c.current.Version
		if changed && later && v.GeometryHash == c.drawn.Hash || incomplete && v.proposed() {
			c.next = v
		}
	}
	if changed && c.next == nil {
		c.next = c.addVersion(asOf)
	}
	for _, v := range c.versions {
		if v != c.next && v.proposed() {
			v.Status = schemas.BoundaryWithdrawn
		}
	}
}

func (c *claim) addVersion(asOf string) *version {
	number := int32(1)
	if len(c.versions) > 0 {
		number = c.versions[len(c.versions)-1].Version + 1
	}
	box, _ := spatial.PolygonBox(c.drawn.WKB)
	covering := box.Covering()
	added := &version{claim: c, Boundary: schemas.Boundary{
		ID: schemas.BoundaryID(fmt.Sprintf("%s@%d", c.id, number)), ClaimID: c.id, Version: number, EntityID: c.place.ID,
		Geometry: c.drawn.WKB, BBox: &covering, GeometryHash: c.drawn.Hash, AreaM2: c.drawn.AreaM2,
		SourceID: c.drawn.Source, URL: c.drawn.URL, Lineage: c.drawn.Lineage, Confidence: c.drawn.Confidence, Edit: c.drawn.Edit,
		SeenOn: asOf, Licence: c.drawn.Licence, Restricted: c.drawn.Restricted,
	}}
	c.versions = append(c.versions, added)
	return added
}

// predecessor returns the version that v replaces, or nil.
func (v *version) predecessor() *version {
	for _, earlier := range v.claim.versions {
		if earlier.ID == v.Replaces && earlier.Version < v.Version {
			return earlier
		}
	}
	return nil
}

// newest returns the outline that the source gave last, whether or not it is in force.
func (c *claim) newest() *version {
	return cmp.Or(c.next, c.current)
}
