package link

import (
	"fmt"

	"github.com/placegate/placegate/schemas"
	"github.com/placegate/placegate/stages/internal/comparison"
	"github.com/placegate/placegate/stages/internal/gate"
)

// unfoundBits is the log odds of a pair that the search did not bring up.
const unfoundBits = -20

var linkTypes = []schemas.FactType{schemas.FactSamePlace, schemas.FactPartOf}

// decidedRecords holds, by id, each record that a decision names, or nil until it is seen.
type decidedRecords map[string]*comparison.Record

func newDecidedRecords(g *gate.Gate) decidedRecords {
	records := decidedRecords{}
	for _, factType := range linkTypes {
		for _, entry := range g.Decisions(factType) {
			for _, id := range []string{string(entry.Decision.Subject), entry.Decision.Value, entry.Decision.Correction} {
				records[id] = nil
			}
		}
	}
	return records
}

func (d decidedRecords) see(sides ...comparison.Side) {
	if len(d) == 0 {
		return
	}
	for _, side := range sides {
		for i := range side {
			if known, wanted := d[side[i].ID]; wanted && known == nil {
				d[side[i].ID] = &side[i]
			}
		}
	}
}

// keepDecisions adds the decided pairs that tonight's model did not bring up, and the pairs that corrections name.
func (s *stage) keepDecisions() {
	if len(s.decided) == 0 {
		return
	}
	index := make(map[schemas.VerdictID]int, len(s.verdicts))
	for i := range s.verdicts {
		index[s.verdicts[i].ID] = i
	}
	for _, factType := range linkTypes {
		for _, entry := range s.gate.Decisions(factType) {
			decision := entry.Decision
			subject, other := s.decided[string(decision.Subject)], s.decided[decision.Value]
			if subject == nil || other == nil {
				continue
			}
			verdict := s.gate.Decide(unfound(factType, subject, other))
			if verdict.EntryID != entry.ID {
				continue
			}
			if _, found := index[verdict.ID]; !found {
				index[verdict.ID] = len(s.verdicts)
				s.verdicts = append(s.verdicts, verdict)
			}
			if decision.Answer == schemas.AnswerCorrect {
				s.correct(entry, subject, index)
			}
		}
	}
	s.alignLinks(index)
}

func unfound(factType schemas.FactType, subject, other *comparison.Record) gate.Claim {
	return claim(factType, subject, other, []schemas.Term{{Name: "search", Level: "not_found", Weight: unfoundBits}})
}

// correct accepts the pair that a curator named in place of the one that they were shown, unless it has a decision of its own.
func (s *stage) correct(entry *schemas.Entry, subject *comparison.Record, index map[schemas.VerdictID]int) {
	decision := entry.Decision
	right := s.decided[decision.Correction]
	if right == nil || right == subject {
		s.problems = append(s.problems, schemas.Problem{
			SourceID: decision.Subject, Reason: reasonUnknownRecord,
			Detail: fmt.Sprintf("the ledger entry %s links it to %q, which is no other named record", entry.ID, decision.Correction),
		})
		return
	}
	verdict := s.gate.Decide(unfound(decision.FactType, subject, right))
	at, found := index[verdict.ID]
	if !found {
		at, index[verdict.ID] = len(s.verdicts), len(s.verdicts)
		s.verdicts = append(s.verdicts, verdict)
	}
	if named := &s.verdicts[at]; named.Ruling != schemas.RulingDecision {
		named.Region, named.Ruling, named.EntryID = schemas.RegionAccept, schemas.RulingDecision, entry.ID
	}
}

// alignLinks gives each link the region of its verdict, and adds a link for each decided pair that had none.
func (s *stage) alignLinks(index map[schemas.VerdictID]int) {
	linked := map[int]bool{}
	for i := range s.links {
		link := &s.links[i]
		at := index[gate.ID(schemas.FactSamePlace, schemas.SourceID(link.LeftID), link.RightID)]
		link.Region, linked[at] = s.verdicts[at].Region, true
	}
	for at, verdict := range s.verdicts {
		if verdict.FactType == schemas.FactSamePlace && !linked[at] {
			s.links = append(s.links, schemas.Link{
				LeftID: string(verdict.Subject), RightID: verdict.Value, Score: verdict.Score, Region: verdict.Region, Terms: verdict.Terms,
			})
		}
	}
}
