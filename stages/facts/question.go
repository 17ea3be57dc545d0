package facts

import (
	"maps"
	"slices"

	"github.com/placegate/placegate/schemas"
	"github.com/placegate/placegate/stages/internal/factscore"
	"github.com/placegate/placegate/stages/internal/gate"
)

// mostStatements bounds the work on one field of one place, where every value is compared with every other.
const mostStatements = 200

// doubtRejected is the reason why a value that a curator once rejected goes to a curator again.
const doubtRejected = "rejected_before"

// question is one field of one place, in one language, with all that is said of it.
type question struct {
	*stage
	scorer         factscore.Scorer
	place          schemas.SourceID
	language       string
	statements     []*factscore.Statement
	edits, reports []*edit

	candidates []*candidate
}

// candidate is a value that sources state.
type candidate struct {
	*factscore.Value
	// verdict is nil for a trusted source's word, which is accepted unless it is overruled.
	verdict   *schemas.Verdict
	overruled bool
}

func (c *candidate) region() schemas.Region {
	switch {
	case c.verdict != nil:
		return c.verdict.Region
	case c.overruled:
		return schemas.RegionReject
	}
	return schemas.RegionAccept
}

// rule records what a person's entry implies for the candidate.
func (c *candidate) rule(region schemas.Region, entry schemas.EntryID) {
	if c.verdict == nil {
		c.overruled = region == schemas.RegionReject
	} else if c.verdict.Region != region || c.verdict.Ruling != schemas.RulingDecision {
		c.verdict.Region, c.verdict.Ruling, c.verdict.EntryID = region, schemas.RulingDecision, entry
	}
}

func (c *candidate) decided(region schemas.Region) bool {
	return c.verdict != nil && c.verdict.Ruling == schemas.RulingDecision && c.verdict.Region == region
}

// answer weighs the statements, applies the ledger, and returns the rows.
func (q *question) answer() []schemas.Fact {
	for _, pool := range q.pools() {
		q.weigh(pool)
	}
	asked := q.askReports()
	rows := q.rows(q.applyEdits())
	for _, candidate := range q.candidates {
		if candidate.verdict != nil {
			q.verdicts = append(q.verdicts, *candidate.verdict)
		}
	}
	q.addReports(asked, rows)
	return rows
}

// pools returns the statements that can agree with or contradict each other.
func (q *question) pools() [][]*factscore.Statement {
	if len(q.statements) > mostStatements {
		q.problem(q.place, reasonTooMany, "its %s is stated %d times, of which only the best %d are weighed",
			q.scorer.Field.Type, len(q.statements), mostStatements)
		q.statements = q.scorer.Best(q.statements, mostStatements)
	}
	if !q.scorer.Field.PerRecord || len(q.statements) <= 1 {
		return [][]*factscore.Statement{q.statements}
	}
	bySubject := map[schemas.SourceID][]*factscore.Statement{}
	for _, statement := range q.statements {
		bySubject[statement.Subject] = append(bySubject[statement.Subject], statement)
	}
	var pools [][]*factscore.Statement
	for _, subject := range slices.Sorted(maps.Keys(bySubject)) {
		pools = append(pools, bySubject[subject])
	}
	return pools
}

// weigh sends a pool's values through the gate, and adds them to the candidates.
func (q *question) weigh(pool []*factscore.Statement) {
	values := q.scorer.Group(pool)
	candidates := q.decide(values)
	if slices.ContainsFunc(candidates, func(c *candidate) bool { return c.decided(schemas.RegionReject) }) {
		for _, candidate := range candidates {
			candidate.Dismissed = candidate.decided(schemas.RegionReject)
		}
		candidates = q.decide(values)
	}
	var chosen *candidate
	for _, candidate := range candidates {
		if candidate.decided(schemas.RegionAccept) &&
			(chosen == nil || q.position[candidate.verdict.EntryID] > q.position[chosen.verdict.EntryID]) {
			chosen = candidate
		}
	}
	for _, candidate := range candidates {
		q.takeCorrection(candidate.verdict, candidate.Lead().EntityID, candidate.Lead().Subject)
		if chosen != nil && candidate != chosen && !q.scorer.Field.Many {
			candidate.rule(schemas.RegionReject, chosen.verdict.EntryID)
		}
	}
	q.candidates = append(q.candidates, candidates...)
}

func (q *question) decide(values []*factscore.Value) []*candidate {
	candidates := make([]*candidate, len(values))
	for i, value := range values {
		candidates[i] = &candidate{Value: value}
		rivals := q.scorer.Rivals(value, values)
		// A decision on a word outlives the dispute that brought it up.
		needed := q.needsVerdict(value, rivals)
		if !needed && !q.judged[value.Lead().Subject] {
			continue
		}
		scored := q.scorer.Score(value, rivals)
		if len(rivals) > 0 {
			scored.Dispute = q.dispute(scored.Subject)
		}
		verdict := q.gate.Decide(scored.Claim)
		if q.overturnsRejection(&verdict) {
			scored.Terms = append(scored.Terms, gate.Doubt(doubtRejected))
			candidates[i].verdict = new(q.gate.Decide(scored.Claim))
			continue
		}
		// A word that nothing weighs against was accepted before others spoke of it. No threshold or suspension changes that.
		stands := !scored.Contradicted && slices.ContainsFunc(value.Witnesses, q.isWord)
		if verdict.EntryID != "" || needed && (!stands || verdict.Region == schemas.RegionAccept) {
			candidates[i].verdict = &verdict
		}
	}
	return candidates
}

// overturnsRejection reports a value that a curator rejected, and that its score would now accept with no new channel behind it.
func (q *question) overturnsRejection(verdict *schemas.Verdict) bool {
	last := q.answered[verdict.ID]
	return last != nil && last.Answer != schemas.AnswerAccept && last.Channel == verdict.Channel &&
		verdict.Ruling != schemas.RulingDecision && verdict.Routed == schemas.RegionAccept
}

func (q *question) dispute(subject schemas.SourceID) string {
	if !q.scorer.Field.PerRecord {
		subject = q.place
	}
	return string(gate.ID(q.scorer.Field.Type, subject, q.language))
}

func (q *question) isWord(witness *factscore.Witness) bool {
	return witness.IsWord(q.scorer.Field.Facet)
}

// isGeometry reports a record's own position.
func (q *question) isGeometry(witness *factscore.Witness) bool {
	return q.scorer.Field.Type == schemas.FactLocation && witness.Extraction == nil
}

// needsVerdict is false for a trusted word that no other family disputes.
func (q *question) needsVerdict(value *factscore.Value, rivals []*factscore.Value) bool {
	if slices.ContainsFunc(value.Witnesses, func(witness *factscore.Witness) bool { return !q.isWord(witness) && !q.isGeometry(witness) }) {
		return true
	}
	family := value.Lead().Lineage.Family
	return !q.isGeometry(value.Lead()) && slices.ContainsFunc(rivals, func(rival *factscore.Value) bool {
		return slices.ContainsFunc(rival.Witnesses, func(witness *factscore.Witness) bool {
			return !q.isWord(witness) || witness.Lineage.Family != family
		})
	})
}
