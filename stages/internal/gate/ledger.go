package gate

import (
	"slices"

	"github.com/placegate/placegate/schemas"
)

// Entries returns the kinds of ledger entry that a Gate needs.
func Entries() []schemas.EntryKind {
	return []schemas.EntryKind{schemas.EntryDecision, schemas.EntryLabel, schemas.EntryCalibration}
}

// Gate decides claims by the configured settings and the ledger. It is safe for concurrent use.
type Gate struct {
	settings schemas.Gate
	// decisions holds the latest on each state of each verdict, and labels each labeller's latest answer to each question.
	decisions map[state]*schemas.Entry
	labels    map[state][]*schemas.Entry
	ordered   []*schemas.Entry
	suspended map[schemas.FactType]bool
	// calibrations holds the latest of each fact type, and tuned the latest that does more than set trust.
	calibrations, tuned map[schemas.FactType]*schemas.Entry
}

// state is a verdict with the evidence that it had at some time.
type state struct {
	id    schemas.VerdictID
	basis string
}

func stateOf(judged schemas.Judged) state {
	return state{judged.VerdictID, judged.Basis}
}

// New returns a gate. The entries are those in force, oldest first; it ignores the kinds that it does not need.
func New(settings schemas.Gate, entries []schemas.Entry) *Gate {
	g := &Gate{
		settings: settings, decisions: map[state]*schemas.Entry{}, labels: map[state][]*schemas.Entry{},
		calibrations: map[schemas.FactType]*schemas.Entry{}, tuned: map[schemas.FactType]*schemas.Entry{},
	}
	for i := range entries {
		switch entry := &entries[i]; {
		case entry.Kind == schemas.EntryDecision && entry.Decision.Answer != schemas.AnswerSkip:
			g.decisions[stateOf(entry.Decision.Judged)] = entry
			g.ordered = append(g.ordered, entry)
		case entry.Kind == schemas.EntryLabel && entry.Label.Question != schemas.AuditCollapsed:
			judged := stateOf(entry.Label.Judged)
			g.labels[judged] = append(slices.DeleteFunc(g.labels[judged], func(earlier *schemas.Entry) bool {
				return earlier.By == entry.By && earlier.Label.Question == entry.Label.Question
			}), entry)
		case entry.Kind == schemas.EntryCalibration:
			g.calibrations[entry.Calibration.FactType] = entry
			if entry.Calibration.Labels > 0 || len(entry.Calibration.Trust) == 0 {
				g.tuned[entry.Calibration.FactType] = entry
			}
		}
	}
	g.ordered = slices.DeleteFunc(g.ordered, func(entry *schemas.Entry) bool { return g.decisions[stateOf(entry.Decision.Judged)] != entry })
	g.suspended = g.suspensions(entries)
	return g
}

// objection returns a label that finds a verdict false or unsupported if it is now routed to accept, or true if to reject.
func (g *Gate) objection(verdict *schemas.Verdict) *schemas.Entry {
	for _, entry := range g.labels[state{verdict.ID, verdict.Basis}] {
		label := entry.Label
		if verdict.Routed == schemas.RegionAccept && label.Answer == schemas.AnswerNo ||
			verdict.Routed == schemas.RegionReject && label.Answer == schemas.AnswerYes && label.Question != schemas.AuditEntailed {
			return entry
		}
	}
	return nil
}

// Policy is how the gate treats one fact type.
type Policy struct {
	schemas.Thresholds
	TargetError float64
	// SetBy is the calibration that set the thresholds and the target, or "" if they are the configured ones.
	SetBy schemas.EntryID
	// Calibration is the latest one, which holds the trust in force and may have set nothing else. It is nil if there is none.
	Calibration *schemas.Entry
	// Suspended is whether the fact type has lost auto-accept.
	Suspended bool
}

// Policy returns the settings in force for a fact type.
func (g *Gate) Policy(factType schemas.FactType) Policy {
	policy := Policy{Calibration: g.calibrations[factType], Suspended: g.suspended[factType]}
	policy.Thresholds, policy.TargetError = g.settings.For(factType)
	if entry := g.tuned[factType]; entry != nil {
		policy.Thresholds, policy.TargetError, policy.SetBy = entry.Calibration.Thresholds, entry.Calibration.TargetError, entry.ID
	}
	return policy
}

// Decide scores a claim, routes it, and then applies a decision, an audit label or a suspension, whichever comes first.
func (g *Gate) Decide(claim Claim) schemas.Verdict {
	policy := g.Policy(claim.FactType)
	verdict := Decide(claim, policy.Thresholds)
	switch decision, label := g.decisions[state{verdict.ID, verdict.Basis}], g.objection(&verdict); {
	case decision != nil:
		verdict.Region, verdict.Ruling, verdict.EntryID = schemas.RegionReject, schemas.RulingDecision, decision.ID
		if decision.Decision.Answer == schemas.AnswerAccept {
			verdict.Region = schemas.RegionAccept
		}
	case label != nil:
		verdict.Region, verdict.Ruling, verdict.EntryID = schemas.RegionReview, schemas.RulingAudit, label.ID
	case policy.Suspended && verdict.Routed == schemas.RegionAccept:
		verdict.Region, verdict.Ruling = schemas.RegionReview, schemas.RulingSuspended
	}
	return verdict
}

// Decisions returns the latest decision on each state of each verdict of a fact type, oldest first, without skips.
// A stage uses them to keep a decided conclusion that its own search no longer finds.
func (g *Gate) Decisions(factType schemas.FactType) []*schemas.Entry {
	return slices.DeleteFunc(slices.Clone(g.ordered), func(entry *schemas.Entry) bool { return entry.Decision.FactType != factType })
}

// Correction returns the right value that a curator gave in rejecting a verdict, or "".
func (g *Gate) Correction(verdict *schemas.Verdict) string {
	if entry := g.decisions[state{verdict.ID, verdict.Basis}]; entry != nil && entry.Decision.Answer == schemas.AnswerCorrect {
		return entry.Decision.Correction
	}
	return ""
}
