// Package factscore turns what sources say about one field of one place into claims for the gate, by the Living Map's equation:
// a channel's prior, an offset for extraction, independent agreement and contradiction, and a bounded demotion.
// docs/facts.md gives the reasons.
package factscore

import (
	"slices"

	"github.com/placegate/placegate/schemas"
	"github.com/placegate/placegate/stages/internal/channels"
	"github.com/placegate/placegate/stages/internal/gate"
	"github.com/placegate/placegate/stages/internal/provenance"
)

// The names of the terms, beside schemas.TermDemotion and schemas.TermCollapsed.
const (
	TermPrior         = "prior"
	TermExtraction    = "extraction"
	TermAgreement     = "agreement"
	TermContradiction = "contradiction"
	TermSuperseded    = "superseded"
)

// Value is the statements that mean the same.
type Value struct {
	// Witnesses start with the best, which gives the prior.
	Witnesses []*Witness
	// Strong values have a trusted source, or enough independent ones to equal it.
	Strong bool
	// Dismissed is set by the caller once a person has rejected the value. It then counts against no other.
	Dismissed bool
}

// Lead returns the best witness.
func (v *Value) Lead() *Witness {
	return v.Witnesses[0]
}

// Readable reports a value that its field can read. One that it cannot is unknown, and is in no dispute.
func (v *Value) Readable() bool {
	return v.Lead().normal != ""
}

func (v *Value) restricted() bool {
	return !slices.ContainsFunc(v.Witnesses, func(witness *Witness) bool { return !witness.Restricted && witness.Grounded() })
}

func (s Scorer) rank(statements []*Statement) []*Witness {
	witnesses := make([]*Witness, len(statements))
	for i, statement := range statements {
		witnesses[i] = s.witness(statement)
	}
	slices.SortFunc(witnesses, bestFirst)
	return witnesses
}

// Best returns the most trusted of some statements.
func (s Scorer) Best(statements []*Statement, count int) []*Statement {
	var best []*Statement
	for _, witness := range s.rank(statements)[:min(count, len(statements))] {
		best = append(best, witness.Statement)
	}
	return best
}

// Group gathers statements into values, that of the best witness first. The order of the statements does not matter.
func (s Scorer) Group(statements []*Statement) []*Value {
	var values []*Value
	for _, witness := range s.rank(statements) {
		at := slices.IndexFunc(values, func(value *Value) bool { return s.agree(value.Lead(), witness) })
		if at < 0 {
			at, values = len(values), append(values, &Value{})
		}
		values[at].Witnesses = append(values[at].Witnesses, witness)
	}
	for _, value := range values {
		value.Strong = slices.ContainsFunc(value.Witnesses, func(witness *Witness) bool { return witness.strong }) ||
			gate.Score(s.support(value).Terms) >= channels.Trusted()
	}
	return values
}

func (s Scorer) agree(a, b *Witness) bool {
	return a.Value == b.Value || a.normal != "" && b.normal != "" && s.Field.Agree(a.normal, b.normal)
}

// Rivals returns those of some values that cannot be true beside one of them.
func (s Scorer) Rivals(value *Value, values []*Value) []*Value {
	if s.Field.Many || !value.Readable() {
		return nil
	}
	return slices.DeleteFunc(slices.Clone(values), func(other *Value) bool { return other == value || !other.Readable() })
}

// Scored is a value's claim, without a Dispute.
type Scored struct {
	gate.Claim
	// Contradicted is whether any rival was counted against it.
	Contradicted bool

	// counted are the witnesses on either side that are independent of each other.
	counted []*Witness
	// kin are the further documents of their families. What rewrites a press release repeats the brochure's party too.
	kin []*Witness
}

// Score weighs a value against its rivals.
func (s Scorer) Score(value *Value, rivals []*Value) Scored {
	scored := s.support(value)
	s.demote(&scored, value)
	for _, rival := range rivals {
		s.contradict(&scored, value, rival)
		// A decision should outlive another rewrite or a stray mention, but not a serious new rival.
		if rival.Strong {
			scored.Basis = append(scored.Basis, rival.Lead().normal)
		}
	}
	scored.Terms = append(scored.Terms, changeOfMind(value, rivals)...)
	return scored
}

// support weighs what speaks for a value.
func (s Scorer) support(value *Value) Scored {
	lead := value.Lead()
	prior := s.Prior(lead.Scored)
	scored := Scored{counted: []*Witness{lead}, Claim: gate.Claim{
		FactType: s.Field.Type, Subject: lead.Subject, Value: lead.Value, Channel: lead.Scored,
		Terms:    []schemas.Term{prior},
		Evidence: []schemas.Evidence{lead.evidence(s.Field, schemas.RoleSupports)},
		Basis:    []string{lead.Snippet + lead.crop()},
	}}
	if extraction := lead.extraction(); extraction.Confidence != "" || extraction.Accuracy < 1 {
		scored.add(TermExtraction, extraction.Confidence, logOdds(lead.trust)-prior.Weight)
	}
	for _, witness := range value.Witnesses[1:] {
		role := schemas.RoleSupports
		if reason := scored.repeated(witness); reason != provenance.Independent {
			role = schemas.RoleDerived
			scored.add(schemas.TermCollapsed, string(reason), 0)
			if reason == provenance.ByFamily {
				scored.kin = append(scored.kin, witness)
			}
		} else if witness.Grounded() {
			scored.counted = append(scored.counted, witness)
			scored.add(TermAgreement, witness.Scored, witness.weight())
		}
		scored.Evidence = append(scored.Evidence, witness.evidence(s.Field, role))
	}
	return scored
}

// demote takes off the largest demotion of any witness. Against a strong value, that of a weak witness only cancels what it added.
func (s Scorer) demote(scored *Scored, value *Value) {
	lead, largest := value.Lead(), 0.0
	for _, witness := range value.Witnesses {
		bits := witness.demotion()
		if bits == 0 {
			continue
		}
		scored.Evidence = append(scored.Evidence, schemas.Evidence{
			SourceID: witness.Source, Snippet: witness.Extraction.Reason, Role: schemas.RoleRemark, Restricted: witness.Restricted,
		})
		switch {
		case witness.strong || !lead.strong && witness.Grounded() == lead.Grounded():
			largest = max(largest, bits)
		case slices.Contains(scored.counted, witness):
			largest = max(largest, min(bits, witness.weight()))
		}
	}
	if largest > 0 {
		scored.add(schemas.TermDemotion, "reviewer", -largest)
	}
}

// contradict weighs the independent witnesses of a rival. A weak value cannot unseat a strong one, nor a restricted one an open one.
func (s Scorer) contradict(scored *Scored, value, rival *Value) {
	outranked := rival.Dismissed || value.Strong && (!rival.Strong || rival.restricted() && !value.restricted())
	for _, witness := range rival.Witnesses {
		evidence := witness.evidence(s.Field, schemas.RoleContradicts)
		scored.Evidence = append(scored.Evidence, evidence)
		if outranked || !witness.Grounded() {
			continue
		}
		switch scored.repeated(witness) {
		case provenance.Independent:
			scored.counted, scored.Contradicted = append(scored.counted, witness), true
			scored.add(TermContradiction, witness.Scored, -witness.weight())
		case provenance.ByFamily:
			scored.kin = append(scored.kin, witness)
		}
	}
}

// changeOfMind deals with a family whose documents disagree, which independence leaves out of the sum: the later one
// supersedes the earlier, and where that cannot be told, a person must choose.
func changeOfMind(value *Value, rivals []*Value) []schemas.Term {
	lead := value.Lead()
	if lead.Extraction == nil || !lead.Grounded() {
		return nil
	}
	var terms []schemas.Term
	own := latestOfFamily(value, lead)
	for _, rival := range rivals {
		switch theirs := latestOfFamily(rival, lead); {
		case theirs == nil || rival.Dismissed:
		case own.date().IsZero() || theirs.date().IsZero() || own.date().Equal(theirs.date()):
			if value.Strong {
				terms = []schemas.Term{gate.Doubt("self_contradiction")}
			}
		case theirs.date().After(own.date()):
			return []schemas.Term{{Name: TermSuperseded, Level: theirs.Scored, Weight: -load().Superseded}}
		}
	}
	return terms
}

// latestOfFamily returns a value's latest document from the family of a lead, and of no less standing, or nil.
func latestOfFamily(value *Value, lead *Witness) (latest *Witness) {
	for _, witness := range value.Witnesses {
		isPeer := witness.Extraction != nil && witness.Grounded() && (witness.strong || witness.trust >= lead.trust)
		if isPeer && witness.Lineage.Family == lead.Lineage.Family && (latest == nil || witness.date().After(latest.date())) {
			latest = witness
		}
	}
	return latest
}

func (s *Scored) add(name, level string, bits float64) {
	s.Terms = append(s.Terms, schemas.Term{Name: name, Level: level, Weight: bits})
}

// repeated says why a witness is not independent of those counted so far.
func (s *Scored) repeated(witness *Witness) provenance.Reason {
	for _, known := range [][]*Witness{s.counted, s.kin} {
		for _, earlier := range known {
			if reason := witness.repeats(earlier); earlier.Grounded() && reason != provenance.Independent {
				return reason
			}
		}
	}
	return provenance.Independent
}
