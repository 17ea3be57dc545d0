package facts

import (
	"cmp"
	"slices"

	"github.com/placegate/placegate/schemas"
	"github.com/placegate/placegate/stages/internal/channels"
	"github.com/placegate/placegate/stages/internal/fields"
	"github.com/placegate/placegate/stages/internal/sourcename"
)

// edit is what a person says of one field: in a statement, a report or a correction.
type edit struct {
	schemas.Field
	entry   *schemas.Entry
	subject schemas.SourceID
	entity  schemas.EntityID
	// record is the one that it is weighed against.
	record schemas.SourceID
	// merged marks an entity with records that no link joins to that one, whose values are out of sight.
	merged bool
	// verdict is that of an accepted report.
	verdict schemas.VerdictID
	// corrects is set for a correction that serves only once the verdict with this id is gone.
	corrects schemas.VerdictID
}

func ofField(edits []*edit, field *fields.Field) []*edit {
	var found []*edit
	for _, edit := range edits {
		if edit.FactType == field.Type {
			found = append(found, edit)
		}
	}
	return found
}

func (s *stage) readLedger() {
	for i := range s.ledger {
		entry := &s.ledger[i]
		if entry.Kind == schemas.EntryDecision {
			s.readCorrection(entry)
		}
		if entry.Kind != schemas.EntryStatement && entry.Kind != schemas.EntryReport {
			continue
		}
		subject := entry.Statement.Subject
		if subject == "" && entry.Statement.EntityID == "" {
			subject = sourcename.EntrySource(entry.ID)
		}
		for _, field := range entry.Statement.Fields {
			said := &edit{Field: field, entry: entry, subject: subject, entity: entry.Statement.EntityID}
			switch {
			case !s.normalise(said):
			case entry.Kind == schemas.EntryReport:
				s.reports = append(s.reports, said)
			default:
				s.edits = append(s.edits, said)
			}
		}
	}
}

// readCorrection keeps a correction as a statement, so that it is not lost when the value that it corrected goes.
// That of a report needs none, and that of a name can have none, since a decision does not say the name's language.
func (s *stage) readCorrection(entry *schemas.Entry) {
	decision := entry.Decision
	field, isField := fields.Get(decision.FactType)
	if !isField || decision.Answer != schemas.AnswerCorrect || s.answered[decision.VerdictID] != decision ||
		decision.Channel == channels.User || field.Type == schemas.FactName || field.Type == schemas.FactAlias {
		return
	}
	if value, err := field.Normalise(decision.Correction); err == nil {
		s.edits = append(s.edits, &edit{
			Field: schemas.Field{FactType: field.Type, Value: value, Replaces: decision.Value},
			entry: entry, subject: decision.Subject, corrects: decision.VerdictID,
		})
	}
}

// normalise checks an edit's value, and reports whether it can be used.
func (s *stage) normalise(edit *edit) bool {
	field, err := fields.Find(edit.FactType)
	if err == nil && edit.Value != "" {
		edit.Value, err = field.Normalise(edit.Value)
	}
	if err != nil {
		s.problem(sourcename.EntrySource(edit.entry.ID), reasonBadStatement, "%v", err)
	}
	return err == nil
}

func (s *stage) entry(id schemas.EntryID) *schemas.Entry {
	return &s.ledger[s.position[id]]
}

// takeCorrection makes an edit of the right value that a curator gave in rejecting a verdict, which may be nil.
func (q *question) takeCorrection(verdict *schemas.Verdict, entity schemas.EntityID, record schemas.SourceID) *edit {
	if verdict == nil || q.gate.Correction(verdict) == "" {
		return nil
	}
	corrected := &edit{
		Field: schemas.Field{FactType: verdict.FactType, Value: q.gate.Correction(verdict), Replaces: verdict.Value},
		entry: q.entry(verdict.EntryID), subject: verdict.Subject, entity: entity, record: record,
	}
	if q.normalise(corrected) {
		q.edits = append(q.edits, corrected)
	}
	return corrected
}

// applyEdits overrules the candidates that curators have set aside, and returns the curators' own rows.
func (q *question) applyEdits() []schemas.Fact {
	q.edits = slices.DeleteFunc(q.edits, func(edit *edit) bool { return q.candidateVerdict(edit.corrects) != nil })
	if len(q.edits) == 0 {
		return nil
	}
	slices.SortStableFunc(q.edits, func(a, b *edit) int { return cmp.Compare(q.position[a.entry.ID], q.position[b.entry.ID]) })
	if q.scorer.Field.Many {
		return q.editValues()
	}
	last := q.edits[len(q.edits)-1]
	if q.hasLapsed(last) {
		q.problem(cmp.Or(last.subject, last.record), reasonLapsed,
			"its %s is no longer %q, so the ledger entry %s, which replaced that, has lapsed", last.FactType, last.Replaces, last.entry.ID)
		return nil
	}
	for _, candidate := range q.candidates {
		lead := candidate.Lead()
		switch {
		case candidate.decided(schemas.RegionReject):
		case q.agree(lead.Value, last.Value):
			candidate.rule(schemas.RegionAccept, last.entry.ID)
		case !q.scorer.Field.PerRecord || lead.Subject == last.record || q.agree(lead.Value, last.Replaces):
			candidate.rule(schemas.RegionReject, last.entry.ID)
		}
	}
	return []schemas.Fact{q.curated(last)}
}

// hasLapsed reports that the sources have moved on from what an edit replaced, to something that no curator has seen.
// The graph works out most types and parents itself, so there the value replaced need never have been a source's.
func (q *question) hasLapsed(last *edit) bool {
	if last.Replaces == "" || last.merged || last.FactType == schemas.FactEntityType || last.FactType == schemas.FactParent {
		return false
	}
	moved := false
	for _, candidate := range q.candidates {
		value := candidate.Lead().Value
		if slices.ContainsFunc(q.edits, func(edit *edit) bool { return q.agree(value, edit.Replaces) || q.agree(value, edit.Value) }) {
			return false
		}
		moved = moved || candidate.Strong
	}
	return moved
}

// editValues applies edits to a field of several values. Each adds one, removes one, does both, or with neither removes all.
func (q *question) editValues() []schemas.Fact {
	var rows []schemas.Fact
	for _, edit := range q.edits {
		removes := func(value string) bool { return edit.Value+edit.Replaces == "" || q.agree(value, edit.Replaces) }
		for _, candidate := range q.candidates {
			if removes(candidate.Lead().Value) {
				candidate.rule(schemas.RegionReject, edit.entry.ID)
			} else if q.agree(candidate.Lead().Value, edit.Value) {
				candidate.rule(schemas.RegionAccept, edit.entry.ID)
			}
		}
		rows = slices.DeleteFunc(rows, func(row schemas.Fact) bool {
			return row.Value == "" || removes(row.Value) || q.agree(row.Value, edit.Value)
		})
		if edit.Value != "" || edit.Replaces == "" {
			rows = append(rows, q.curated(edit))
		}
	}
	return rows
}

// curated leaves out who made the entry and why, since a winning row is published.
func (q *question) curated(edit *edit) schemas.Fact {
	return schemas.Fact{
		Subject: cmp.Or(edit.subject, edit.record), EntityID: edit.entity, FactType: edit.FactType, Language: q.language,
		Facet: q.scorer.Field.Facet, Value: edit.Value, Score: 1, Region: schemas.RegionAccept,
		Winner: edit.FactType != fields.Remark, VerdictID: edit.verdict,
		Channel: schemas.ChannelCurator, SourceID: sourcename.EntrySource(edit.entry.ID), Snippet: string(edit.FactType) + "=" + edit.Value,
	}
}
