package facts

import (
	"cmp"
	"slices"
	"strings"

	"github.com/placegate/placegate/schemas"
	"github.com/placegate/placegate/stages/internal/channels"
	"github.com/placegate/placegate/stages/internal/factscore"
	"github.com/placegate/placegate/stages/internal/gate"
	"github.com/placegate/placegate/stages/internal/sourcename"
)

// doubtReport is the reason why a user's report goes to a curator.
const doubtReport = "report"

// askReports returns a verdict for each value that users have reported. Those that a curator accepted or corrected become edits.
// A report takes no part in any other value's score.
func (q *question) askReports() []*schemas.Verdict {
	var asked []*schemas.Verdict
	for _, report := range q.reports {
		subject := cmp.Or(report.subject, schemas.SourceID(report.entity))
		id, evidence := gate.ID(report.FactType, subject, report.Value), q.reported(report)
		if at := slices.IndexFunc(asked, func(verdict *schemas.Verdict) bool { return verdict.ID == id }); at >= 0 {
			asked[at].Evidence = append(asked[at].Evidence, evidence)
			continue
		}
		verdict := q.gate.Decide(gate.Claim{
			FactType: report.FactType, Subject: subject, Value: report.Value, Channel: channels.User,
			Terms:    []schemas.Term{q.scorer.Prior(channels.User), gate.Doubt(doubtReport)},
			Evidence: []schemas.Evidence{evidence}, Basis: []string{doubtReport, report.Replaces},
		})
		if verdict.Ruling != schemas.RulingDecision && q.secondCandidate(id, evidence) {
			continue
		}
		asked = append(asked, &verdict)
		if verdict.Region == schemas.RegionAccept {
			accepted := *report
			accepted.entry, accepted.verdict = q.entry(verdict.EntryID), verdict.ID
			q.edits = append(q.edits, &accepted)
		} else if corrected := q.takeCorrection(&verdict, report.entity, report.record); corrected != nil {
			corrected.Replaces = report.Replaces
		}
	}
	return asked
}

// secondCandidate adds a report to the verdict on a source's identical value, if there is one, and sees that a person is asked.
func (q *question) secondCandidate(id schemas.VerdictID, evidence schemas.Evidence) bool {
	verdict := q.candidateVerdict(id)
	if verdict == nil {
		return false
	}
	verdict.Evidence = append(verdict.Evidence, evidence)
	if verdict.Region == schemas.RegionReject && verdict.Ruling == "" {
		verdict.Terms = append(verdict.Terms, gate.Doubt(doubtReport))
		verdict.Routed, verdict.Region = schemas.RegionReview, schemas.RegionReview
	}
	return true
}

func (q *question) candidateVerdict(id schemas.VerdictID) *schemas.Verdict {
	for _, candidate := range q.candidates {
		if candidate.verdict != nil && candidate.verdict.ID == id {
			return candidate.verdict
		}
	}
	return nil
}

// reported quotes the whole of a report, since that of a missing place is all that is known of it.
func (q *question) reported(report *edit) schemas.Evidence {
	var parts []string
	for _, field := range report.entry.Statement.Fields {
		parts = append(parts, string(field.FactType)+"="+cmp.Or(field.Value, "(not "+field.Replaces+")"))
	}
	if report.entry.Reason != "" {
		parts = append(parts, report.entry.Reason)
	}
	return schemas.Evidence{
		SourceID: sourcename.EntrySource(report.entry.ID), Snippet: strings.Join(parts, "; "), Role: schemas.RoleSupports,
		Shape: factscore.Shape(report.FactType, report.Value),
	}
}

// addReports adds the verdicts on reports to the stage's, each with the value in force. One that has come true is no question.
func (q *question) addReports(asked []*schemas.Verdict, rows []schemas.Fact) {
	for _, verdict := range asked {
		comeTrue := false
		for _, row := range rows {
			if row.Winner && row.Value == verdict.Value {
				comeTrue = verdict.Ruling == ""
			} else if row.Winner && !q.scorer.Field.Many {
				verdict.Evidence = append(verdict.Evidence, schemas.Evidence{
					SourceID: row.SourceID, URL: row.URL, Snippet: row.Snippet, Role: schemas.RoleContradicts,
					Shape: factscore.Shape(row.FactType, row.Value),
				})
			}
		}
		if !comeTrue && q.candidateVerdict(verdict.ID) == nil {
			q.verdicts = append(q.verdicts, *verdict)
		}
	}
}
