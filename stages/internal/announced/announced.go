// Package announced matches places that only facts tell of with the places that a map has since gained.
// docs/facts.md describes the method.
package announced

import (
	"cmp"
	"slices"
	"strings"

	"github.com/placegate/placegate/schemas"
	"github.com/placegate/placegate/stages/internal/fields"
	"github.com/placegate/placegate/stages/internal/gate"
	"github.com/placegate/placegate/stages/internal/spatial"
)

const (
	// leastScore drops the pairs that only share a block.
	leastScore = 0.2
	// mostUnsure bounds the questions that one announcement can put to a curator.
	mostUnsure = 10
)

// Place is either side of a match. Only Source is required.
type Place struct {
	Source schemas.SourceID
	// Names start with the main one.
	Names []string
	// Developer and Parent are names.
	Developer, Parent string
	Point             *spatial.Point
	URL               string
}

// Match returns claims of schemas.FactBuiltAs, whose subject is the announced record, and of schemas.FactPhaseOf, whose subject is
// the built one. Their order does not depend on that of the places.
//
// inArea says whether a point lies in the area that an announcement names as its parent. It may be nil.
func Match(announced, built []Place, inArea func(parent string, at spatial.Point) (inside, known bool)) []gate.Claim {
	if len(announced) == 0 || len(built) == 0 {
		return nil
	}
	market := newMarket(announced, built, inArea)
	var all []*pair
	for _, project := range market.announced {
		var pairs []*pair
		for _, candidate := range market.candidates(project) {
			if found := market.compare(project, candidate); found != nil && found.score() >= leastScore {
				pairs = append(pairs, found)
			}
		}
		pairs = shortlist(pairs)
		keepAsParent(pairs)
		all = append(all, pairs...)
	}
	doubtTies(all)
	claims := make([]gate.Claim, len(all))
	for i, found := range all {
		claims[i] = found.claim()
	}
	slices.SortFunc(claims, func(a, b gate.Claim) int {
		return cmp.Or(cmp.Compare(a.FactType, b.FactType), cmp.Compare(a.Subject, b.Subject), cmp.Compare(a.Value, b.Value))
	})
	return claims
}

// pair is an announced place and a built one that may be it, or a phase of it.
type pair struct {
	announced, built *entry
	terms            []schemas.Term
	phase            bool
}

func (p *pair) score() float64 {
	return gate.Score(p.terms)
}

// region is where the day-one thresholds would send the pair.
func (p *pair) region() schemas.Region {
	if slices.ContainsFunc(p.terms, func(term schemas.Term) bool { return term.Name == schemas.TermDoubt }) {
		return schemas.RegionReview
	}
	return gate.Route(p.score(), schemas.DefaultGate().Facts)
}

// shortlist keeps the sure pairs of one announcement, and the best of the others.
func shortlist(pairs []*pair) []*pair {
	slices.SortFunc(pairs, func(a, b *pair) int {
		return cmp.Or(cmp.Compare(b.score(), a.score()), cmp.Compare(a.built.Source, b.built.Source))
	})
	unsure := 0
	return slices.DeleteFunc(pairs, func(p *pair) bool {
		if p.region() == schemas.RegionAccept {
			return false
		}
		unsure++
		return unsure > mostUnsure
	})
}

// keepAsParent makes phases of all the matches of an announcement that became several places.
func keepAsParent(pairs []*pair) {
	sure := 0
	for _, found := range pairs {
		if found.region() == schemas.RegionAccept {
			sure++
		}
	}
	surePhase := slices.ContainsFunc(pairs, func(p *pair) bool { return p.phase && p.region() == schemas.RegionAccept })
	for _, found := range pairs {
		found.phase = found.phase || sure > 1 || surePhase
	}
}

// doubtTies leaves it to a person when several announcements lay the same sure claim to one built place.
func doubtTies(pairs []*pair) {
	type prize struct {
		built *entry
		phase bool
	}
	claimants := map[prize][]*pair{}
	for _, found := range pairs {
		if found.region() == schemas.RegionAccept {
			key := prize{found.built, found.phase}
			claimants[key] = append(claimants[key], found)
		}
	}
	for _, tied := range claimants {
		if len(tied) == 1 {
			continue
		}
		for _, found := range tied {
			found.terms = append(found.terms, gate.Doubt("tie"))
		}
	}
}

func (p *pair) claim() gate.Claim {
	claim := gate.Claim{
		FactType: schemas.FactBuiltAs, Subject: p.announced.Source, Value: string(p.built.Source), Terms: p.terms,
		Evidence: []schemas.Evidence{p.announced.evidence(), p.built.evidence()},
		// A decision should outlive a redrawn outline or a new translation.
		Basis: []string{p.announced.mainName(), p.built.mainName()},
	}
	if p.phase {
		claim.FactType, claim.Subject, claim.Value = schemas.FactPhaseOf, p.built.Source, string(p.announced.Source)
		slices.Reverse(claim.Evidence)
	}
	claim.Dispute = string(gate.ID(claim.FactType, claim.Subject, ""))
	return claim
}

func (p *Place) mainName() string {
	if len(p.Names) == 0 {
		return ""
	}
	return p.Names[0]
}

func (p *Place) evidence() schemas.Evidence {
	evidence := schemas.Evidence{SourceID: p.Source, URL: p.URL}
	parts := []string{cmp.Or(strings.Join(p.Names, " / "), "(no name)")}
	if p.Developer != "" {
		parts = append(parts, "by "+p.Developer)
	}
	if p.Parent != "" {
		parts = append(parts, "in "+p.Parent)
	}
	if p.Point != nil {
		parts = append(parts, "at "+fields.FormatLocation(*p.Point))
		evidence.Shape, _ = p.Point.Columns()
	}
	evidence.Snippet = strings.Join(parts, "; ")
	return evidence
}
