package critic

import (
	"slices"

	"github.com/placegate/placegate/schemas"
	"github.com/placegate/placegate/stages/internal/fields"
	"github.com/placegate/placegate/stages/internal/finding"
)

// checkPosition finds a document whose coordinates lie outside the area that it names. The area is the likelier to be
// flattery, so the coordinates are only marked.
func (p *profile) checkPosition(c claim) {
	if c.Field != schemas.FactLocation {
		return
	}
	point, err := fields.ParseLocation(c.Value)
	if err != nil {
		return
	}
	mayHold := func(area *finding.Place) bool { return area.Outline == nil || area.Outline.Contains(point) }
	for _, parent := range p.claims {
		if parent.Field != schemas.FactParent || parent.document != c.document {
			continue
		}
		if named := p.Gazetteer.Named(parent.Value); len(named) > 0 && !slices.ContainsFunc(named, mayHold) {
			c.demote(faultAtOdds, "Conflict: this point lies outside %s, where the same document puts it.", parent.Value)
			parent.demote(faultConflict, "Conflict: the same document's coordinates lie outside %s.", parent.Value)
		}
	}
}
