package critic

import (
	"cmp"
	"slices"
	"strings"
	"time"

	"github.com/placegate/placegate/schemas"
	"github.com/placegate/placegate/stages/internal/channels"
	"github.com/placegate/placegate/stages/internal/fields"
	"github.com/placegate/placegate/stages/internal/finding"
	"github.com/placegate/placegate/stages/internal/names"
)

// witness returns the first claim on a field that may count against another and passes a test. A model's reading never
// counts against a rule's, nor a restricted document against an open one.
func (p *profile) witness(against claim, field schemas.FactType, test func(claim) bool) (claim, bool) {
	at := slices.IndexFunc(p.claims, func(other claim) bool {
		return other.Field == field && (!other.Method.IsModel() || against.Method.IsModel()) &&
			(!other.document.Restricted || against.document.Restricted) && test(other)
	})
	if at < 0 {
		return claim{}, false
	}
	return p.claims[at], true
}

func (p *profile) isMapped() bool {
	return p.known != nil && !p.known.Announced
}

// checkConflict finds what the score's own terms cannot see: a document at odds with itself, or with the map's areas.
func (p *profile) checkConflict(c claim) {
	if c.field.Many {
		return
	}
	rival, isDisputed := p.witness(c, c.Field, func(other claim) bool {
		return other.document == c.document && other.Language == c.Language && !c.field.Agree(c.Value, other.Value)
	})
	if isDisputed {
		c.demote(faultConflict, "Conflict: the same document also gives %q.", rival.Value)
	}
	if c.Field != schemas.FactParent || !p.isMapped() {
		return
	}
	mapped, claimed := p.Gazetteer.Place(p.known.Parent), p.Gazetteer.Named(c.Value)
	fits := func(area *finding.Place) bool {
		return p.Gazetteer.Within(mapped, area) || p.Gazetteer.Within(area, mapped)
	}
	if mapped != nil && len(claimed) > 0 && !slices.ContainsFunc(claimed, fits) {
		c.demote(faultConflict, "Conflict: the map has it in %s.", mapped.Name())
	}
}

func (p *profile) checkStale(c claim) {
	dated := c.document.Date()
	// Its age is taken when it was first gathered, so that a place does not leave the graph as its launch grows old.
	seen, err := time.Parse(time.DateOnly, c.document.FirstSeen)
	if err != nil {
		seen = p.AsOf
	}
	if !p.isMapped() && !dated.IsZero() && dated.AddDate(0, 0, load().StaleDays).Before(seen) {
		c.demote(faultStale, "Stale: the document is of %s, and the place is still on no map.", dated.Format(time.DateOnly))
	}
	if c.Field != fields.Status && c.Field != fields.DeliveryDate {
		return
	}
	later, isOvertaken := p.witness(c, c.Field, func(other claim) bool {
		isHeeded := other.document.Tier == schemas.TierPrimary || other.document.Tier == schemas.TierReputable
		return isHeeded && !dated.IsZero() && other.document.Date().After(dated) && other.document.Family != c.document.Family &&
			!c.field.Agree(c.Value, other.Value) && (c.Field != fields.Status || !precedes(other.Value, c.Value))
	})
	if isOvertaken {
		c.demote(faultStale, "Stale: %s gave %q on %s.", later.document.Family, later.Value, later.document.Date().Format(time.DateOnly))
	}
	if c.Field == fields.Status {
		p.checkProgress(c)
	}
}

// precedes reports that a project has one status before another.
func precedes(earlier, later string) bool {
	at := slices.Index(load().Progress, earlier)
	return at >= 0 && at < slices.Index(load().Progress, later)
}

func (p *profile) checkProgress(c claim) {
	const announced, built = "announced", "built"
	switch {
	case p.known != nil && precedes(c.Value, p.known.Status):
		c.demote(faultOvertaken, "Stale: the place is already %s.", p.known.Status)
	case p.isMapped() && c.Value == announced && cmp.Or(p.known.Status, announced) == announced && p.known.Type == schemas.TypeBuilding:
		c.demote(faultOvertaken, "Stale: the building is already on the map.")
	case precedes(c.Value, built):
		due, isOverdue := p.witness(c, fields.DeliveryDate, func(other claim) bool {
			end, err := fields.EndOf(other.Value)
			return other.document == c.document && err == nil && end.AddDate(0, 0, load().GraceDays).Before(p.AsOf)
		})
		if isOverdue {
			c.demote(faultStale, "Stale: the document has it delivered in %s.", due.Value)
		}
	}
}

// checkAttribution doubts a developer who is not the known one, and all that a developer says of another's project,
// where it has no authority.
func (p *profile) checkAttribution(c claim) {
	var known string
	if p.known != nil {
		if developer := p.Gazetteer.Place(p.known.Developer); developer != nil {
			known = developer.Name()
		}
	}
	if c.Field == schemas.FactDeveloper {
		own, isClaimed := p.witness(c, c.Field, func(other claim) bool {
			isOwn := other.document.Channel == channels.Developer && !p.differ(other.Value, other.document.Family)
			return isOwn && p.differ(other.Value, c.Value)
		})
		if p.differ(c.Value, known) {
			c.demote(faultMisattributed, "Misattributed: its developer is known to be %s.", known)
		} else if isClaimed {
			c.demote(faultMisattributed, "Misattributed: %s presents it as its own.", own.Value)
		}
	}
	if c.document.Channel != channels.Developer {
		return
	}
	// The document's own word comes first, so that the second partner of a joint project keeps its authority.
	named, _ := p.witness(c, schemas.FactDeveloper, func(other claim) bool { return other.document == c.document })
	if named.Finding != nil && named.Method != finding.MethodContext {
		known = named.Value
	}
	if p.differ(c.document.Family, known) {
		c.demote(faultMisattributed, "Misattributed: the document is %s's, and the project is %s's.", c.document.Family, known)
	}
}

// differ reports two developers that are surely not one. A family may be a domain, and a name may be cut short.
func (p *profile) differ(a, b string) bool {
	if a == "" || b == "" || p.Gazetteer.Nested(a, b) {
		return false
	}
	if len(p.Gazetteer.Named(a)) > 0 && len(p.Gazetteer.Named(b)) > 0 && fields.CompanyKey(a) != fields.CompanyKey(b) {
		return true
	}
	first, second := fields.CompanyKey(a), fields.CompanyKey(b)
	return names.WrittenIn(a) == names.WrittenIn(b) && !strings.Contains(first, second) && !strings.Contains(second, first)
}

// checkInvented doubts a place that is on no map and that one party alone tells of, if it is a POI or only a model read of it.
func (p *profile) checkInvented() {
	first := p.claims[0]
	if p.isMapped() || slices.ContainsFunc(p.claims, func(c claim) bool { return c.document.Family != first.document.Family }) {
		return
	}
	isPOI := slices.ContainsFunc(p.claims, func(c claim) bool {
		return c.Field == schemas.FactEntityType && c.Value == string(schemas.TypePOI)
	})
	isModels := !slices.ContainsFunc(p.claims, func(c claim) bool { return !c.Method.IsModel() })
	for _, c := range p.claims {
		switch {
		case isPOI:
			c.demote(faultInvented, "Perhaps invented: no map has this POI, and one source tells of it.")
		case isModels && c.document.Channel != channels.Developer:
			c.demote(faultInvented, "Perhaps invented: no map has this place, and only a model read of it, in one source.")
		}
	}
}
