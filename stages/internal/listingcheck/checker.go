package listingcheck

import (
	"cmp"
	"fmt"
	"math"
	"strings"

	"github.com/placegate/placegate/schemas"
	"github.com/placegate/placegate/stages/internal/gate"
	"github.com/placegate/placegate/stages/internal/listingfile"
	"github.com/placegate/placegate/stages/internal/osmdata"
	"github.com/placegate/placegate/stages/internal/units"
)

// Checker checks listings. It is safe for concurrent use.
type Checker struct {
	Atlas *Atlas
	Gate  *gate.Gate
	// Trust holds the trust in the listers who have lost some, by ListerKey.
	Trust map[string]float64
}

// ListerKey is the same for the ways in which one lister's name is typed.
func ListerKey(lister string) string {
	return strings.ToLower(lister)
}

// Check returns a listing's row of the listings table, and its verdict.
func (k *Checker) Check(listing *listingfile.Listing) (schemas.Listing, schemas.Verdict) {
	c := &check{atlas: k.Atlas, listing: listing}
	c.run()
	k.weighLister(c)
	if gravest := c.gravest(); gravest.gravity == doubts {
		c.terms = append(c.terms, gate.Doubt(string(gravest.reason)))
	}
	description := describe(listing)
	verdict := k.Gate.Decide(gate.Claim{
		FactType: schemas.FactListing, Subject: subjectOf(listing), Value: listing.Location, Terms: c.terms,
		Basis: []string{description},
	})
	k.explainRuling(c, &verdict)

	row := schemas.Listing{
		ID: listing.ID, Region: verdict.Region, Score: verdict.Score, EntityID: idOf(c.claimed), ClaimedID: idOf(c.claimed),
		Lister: listing.Lister, VerdictID: verdict.ID, Terms: verdict.Terms,
	}
	row.Reasons, row.Message = c.report()
	if listing.Fault == "" {
		row.UnitType, row.Bedrooms, row.SizeM2 = listing.Unit.Type, listing.Unit.BedroomsColumn(), listing.Unit.SizeM2
	}
	if listing.Pin != nil {
		row.Lon, row.Lat = &listing.Pin.Lon, &listing.Pin.Lat
	}
	if c.anchor != nil {
		row.EntityID, row.Anchor = c.anchor.site.id, c.anchor.kind
	}
	if verdict.Region != schemas.RegionAccept || c.claimed == nil {
		row.SuggestedID = idOf(c.suggested)
	}
	verdict.Evidence = c.evidence(description, row.Message)
	return row, verdict
}

// weighLister adds the lister's record. It can send a listing to a person, but a listing is never rejected for it.
func (k *Checker) weighLister(c *check) {
	trust, isDistrusted := k.Trust[ListerKey(c.listing.Lister)]
	if !isDistrusted {
		return
	}
	c.terms = append(c.terms, schemas.Term{Name: "lister", Level: "misplaced_before", Weight: math.Log2(trust)})
	if c.gravest().gravity == informs && gate.Score(c.terms) < k.Gate.Policy(schemas.FactListing).Accept {
		c.note(doubts, ReasonListerTrust, "Earlier listings of this account were misplaced, so a person will check this one.")
	}
}

// explainRuling adds a reason for whatever the gate did that the findings do not account for.
func (k *Checker) explainRuling(c *check, verdict *schemas.Verdict) {
	switch {
	case verdict.Ruling == schemas.RulingDecision && verdict.Region == schemas.RegionAccept:
		c.note(overrules, ReasonDecided, "A curator has confirmed this listing.")
	case verdict.Ruling == schemas.RulingDecision:
		c.note(overrules, ReasonDecided, "A curator has found this listing to be wrong.")
		correction := k.Gate.Correction(verdict)
		if right := firstOf(k.Atlas.byID[correction], k.Atlas.onlyAreaCalled(correction)); right != nil {
			c.suggested = right
			c.note(overrules, ReasonDecided, "It belongs in %s.", cmp.Or(right.name, "another building"))
		}
	case verdict.Ruling != "":
		c.note(overrules, ReasonHeld, "A person will check this listing.")
	case verdict.Region != schemas.RegionAccept && c.gravest().gravity == informs:
		c.note(doubts, ReasonLowScore, "There is too little to confirm this listing; a pin on the building would help.")
	}
}

// subjectOf names a loose listing by its claims, since its number is that of the first in every other request too.
func subjectOf(listing *listingfile.Listing) schemas.SourceID {
	if !listing.Loose {
		return schemas.ListingSource(listing.ID)
	}
	claims := *listing
	claims.ID = ""
	return schemas.ListingSource(describe(&claims))
}

// describe lists a listing's claims. It is the basis of its verdict, so a change to it would bring back every answered question.
func describe(listing *listingfile.Listing) string {
	parts := []string{cmp.Or(listing.Building, listing.ID)}
	add := func(label, value string) {
		if value != "" {
			parts = append(parts, label+" "+value)
		}
	}
	add("in", listing.Location)
	if pin := listing.Pin; pin != nil {
		add("pin", fmt.Sprintf("%.5f,%.5f", pin.Lat, pin.Lon))
	}
	add("entrance", listing.EntranceID)
	add("registry number", listing.RegistryID)
	if unit := listing.Unit; listing.Fault == "" {
		add("type", string(unit.Type))
		if unit.Bedrooms != units.NoBedrooms {
			add("bedrooms", fmt.Sprint(unit.Bedrooms))
		}
		if unit.SizeM2 > 0 {
			add("size", fmt.Sprintf("%.0f m²", unit.SizeM2))
		}
	}
	add("listed by", listing.Lister)
	return strings.Join(parts, "; ")
}

// evidence is the listing, the records of its anchor and its claimed place, and the message as a remark, which auditors are not shown.
func (c *check) evidence(description, message string) []schemas.Evidence {
	subject := subjectOf(c.listing)
	evidence := []schemas.Evidence{{SourceID: subject, Snippet: description}}
	if pin := c.listing.Pin; pin != nil {
		evidence[0].Shape, _ = pin.Columns()
	}
	var cited []*place
	if c.anchor != nil {
		cited = append(cited, c.anchor.site)
	}
	for _, p := range appendNew(cited, c.claimed) {
		record := schemas.Evidence{SourceID: p.source, Snippet: p.name}
		if ref, isOSM := osmdata.ParseRef(p.source); isOSM {
			record.URL = ref.URL()
		}
		evidence = append(evidence, record)
	}
	return append(evidence, schemas.Evidence{SourceID: subject, Snippet: message, Role: schemas.RoleRemark})
}
