// Package gate turns a scored conclusion into a verdict: accept, review or reject.
//
// A stage that has a workspace lists [Entries] as its Ledger, and decides through a [Gate], which applies what people have said.
package gate

import (
	"crypto/sha256"
	"encoding/hex"
	"fmt"
	"math"
	"slices"

	"github.com/placegate/placegate/schemas"
)

// idBytes keeps collisions out of reach for billions of verdicts.
const idBytes = 12

// basisBytes only has to tell the states of one verdict apart.
const basisBytes = 8

// Claim is a conclusion on its way to the gate.
type Claim struct {
	FactType schemas.FactType
	Subject  schemas.SourceID
	Value    string
	Terms    []schemas.Term
	Evidence []schemas.Evidence
	// Basis is what a decision on the claim rests on, in any order. By default it is the snippets of the evidence.
	Basis []string
	// Channel, Dispute and Impact are copied to the verdict.
	Channel, Dispute string
	Impact           int
}

// Decide scores a claim and routes it, with no regard to any ledger.
func Decide(claim Claim, thresholds schemas.Thresholds) schemas.Verdict {
	verdict := schemas.Verdict{
		ID:       ID(claim.FactType, claim.Subject, claim.Value),
		Subject:  claim.Subject,
		FactType: claim.FactType,
		Value:    claim.Value,
		Score:    Score(claim.Terms),
		Terms:    claim.Terms,
		Evidence: claim.Evidence,
		Basis:    claim.basis(),
		Channel:  claim.Channel,
		Dispute:  claim.Dispute,
		Impact:   int32(claim.Impact),
	}
	verdict.Routed = Route(verdict.Score, thresholds)
	if verdict.Doubted() {
		verdict.Routed = schemas.RegionReview
	}
	verdict.Region = verdict.Routed
	return verdict
}

// basis is stored in ledgers, so a change to it would bring back every answered question.
func (c *Claim) basis() string {
	parts := slices.Clone(c.Basis)
	if parts == nil {
		for _, evidence := range c.Evidence {
			parts = append(parts, evidence.Snippet+evidence.Crop)
		}
	}
	slices.Sort(parts)
	var text []byte
	for _, part := range parts {
		text = fmt.Appendf(text, "%d:%s", len(part), part)
	}
	sum := sha256.Sum256(text)
	return hex.EncodeToString(sum[:basisBytes])
}

// Doubt returns the term that sends a claim to review, for a reason such as "tie".
func Doubt(reason string) schemas.Term {
	return schemas.Term{Name: schemas.TermDoubt, Level: reason}
}

// Score is the probability whose log odds, in bits, the terms add up to.
func Score(terms []schemas.Term) float64 {
	bits := 0.0
	for _, term := range terms {
		bits += term.Weight
	}
	return 1 / (1 + math.Exp2(-bits))
}

// Route returns the region of a score. A score on a threshold takes the higher region.
func Route(score float64, thresholds schemas.Thresholds) schemas.Region {
	// A prior of 0.82 comes back from its log odds as 0.8199999999999998.
	const rounding = 1e-15
	switch score += rounding; {
	case score >= thresholds.Accept:
		return schemas.RegionAccept
	case score >= thresholds.Review:
		return schemas.RegionReview
	default:
		return schemas.RegionReject
	}
}

// ID returns the id of a conclusion. Ids are stored in ledgers, so this function can never change.
func ID(factType schemas.FactType, subject schemas.SourceID, value string) schemas.VerdictID {
	// Lengths keep ("ab", "c") apart from ("a", "bc").
	text := fmt.Appendf(nil, "%d:%s%d:%s%s", len(factType), factType, len(subject), subject, value)
	sum := sha256.Sum256(text)
	return schemas.VerdictID(hex.EncodeToString(sum[:idBytes]))
}
