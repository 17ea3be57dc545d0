package territory

import (
	"fmt"
	"slices"

	"github.com/placegate/placegate/schemas"
	"github.com/placegate/placegate/stages/internal/gate"
)

// The reasons for which a change needs a person.
const (
	doubtChangesHands  = "changes_hands"
	doubtGap           = "opens_gap"
	doubtOverlap       = "opens_overlap"
	doubtOtherLineage  = "other_lineage"
	doubtNeighbourHeld = "neighbour_held"
)

// The weights of a change, in bits. They are set by reasoning, and only rank the queue: any doubt sends a change there.
const (
	sourceBits = 2
	checkBits  = 1.5
)

// maxListed bounds the buildings that a verdict names. Its Impact counts them all.
const maxListed = 200

// changeVerdict decides a change that is not yet in force.
func (n *night) changeVerdict(c *change) schemas.Verdict {
	question := questionOf(c.before, c.after)
	for _, neighbour := range c.neighbours {
		question.Evidence = append(question.Evidence, schemas.Evidence{
			SourceID: neighbour.SourceID, URL: neighbour.URL, Role: schemas.RoleAffected, Shape: neighbour.Geometry,
			Snippet: nameOr(neighbour.place().Name, "A neighbour") + " " + neighbour.effect,
		})
	}
	for _, move := range c.moves[:min(len(c.moves), maxListed)] {
		verb := "leave"
		if move.joins {
			verb = "join"
		}
		question.Evidence = append(question.Evidence, schemas.Evidence{
			SourceID: move.source, URL: move.url, Role: schemas.RoleAffected, Shape: move.wkb,
			Snippet: fmt.Sprintf("%s would %s %s", move.name, verb, nameOr(c.claim.place.Name, "it")),
		})
	}
	return n.Gate.Decide(question)
}

// adoptionVerdict decides again the change that brought a version into force, by what was found when it was made: a building
// that went up since did not change hands. Only a person can reverse it, so new thresholds or a suspension do not.
func (n *night) adoptionVerdict(v *version) (verdict schemas.Verdict, stands bool) {
	verdict = n.Gate.Decide(questionOf(v.predecessor(), v))
	byPerson := verdict.Ruling == schemas.RulingDecision || verdict.Ruling == schemas.RulingAudit
	switch {
	case byPerson:
	case v.Follows != "":
		follow(&verdict, v)
	case !verdict.Doubted():
		verdict.Region, verdict.Ruling = schemas.RegionAccept, ""
	}
	return verdict, verdict.Region == schemas.RegionAccept
}

func follow(verdict *schemas.Verdict, v *version) {
	verdict.Region, verdict.Ruling, verdict.EntryID = schemas.RegionAccept, schemas.RulingDecision, v.Follows
}

// questionOf asks whether one version should replace another, by the findings in its row.
func questionOf(before, after *version) gate.Claim {
	check := func(name, passed, failed string, fails bool) schemas.Term {
		if fails {
			return schemas.Term{Name: name, Level: failed, Weight: -checkBits}
		}
		return schemas.Term{Name: name, Level: passed, Weight: checkBits}
	}
	terms := []schemas.Term{
		{Name: "source", Level: "newer_version", Weight: sourceBits},
		check("buildings", "stay", "change_hands", after.Impact > 0),
		check("neighbours", "fit", "gap_or_overlap", slices.Contains(after.Doubts, doubtGap) || slices.Contains(after.Doubts, doubtOverlap)),
	}
	for _, doubt := range after.Doubts {
		terms = append(terms, gate.Doubt(doubt))
	}
	growth := fmt.Sprintf(" (%+.2f%%)", 100*(after.AreaM2/before.AreaM2-1))
	return gate.Claim{
		FactType: schemas.FactBoundaryChange, Subject: after.SourceID, Value: after.GeometryHash, Terms: terms, Impact: int(after.Impact),
		Evidence: []schemas.Evidence{before.evidence(schemas.RoleBefore, ""), after.evidence(schemas.RoleAfter, growth)},
		Basis:    []string{"before " + before.GeometryHash, "after " + after.GeometryHash},
	}
}

func (v *version) evidence(role schemas.Role, growth string) schemas.Evidence {
	const squareMetresPerKm2 = 1e6
	area := fmt.Sprintf("%.0f m²", v.AreaM2)
	if v.AreaM2 >= squareMetresPerKm2 {
		area = fmt.Sprintf("%.3f km²", v.AreaM2/squareMetresPerKm2)
	}
	snippet := fmt.Sprintf("%s, version %d, first seen on %s: %s%s", nameOr(v.place().Name, "The outline"), v.Version, v.SeenOn, area, growth)
	if v.Edit != "" {
		snippet += "; " + v.Edit
	}
	return schemas.Evidence{SourceID: v.SourceID, URL: v.URL, Role: role, Snippet: snippet, Shape: v.Geometry, Restricted: v.Restricted}
}

func nameOr(name, otherwise string) string {
	if name == "" {
		return otherwise
	}
	return name
}
