package review

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/placegate/placegate/schemas"
)

// Receipt tells a person what the ledger holds of something that they did.
type Receipt struct {
	// Entry is the id by which it can be undone.
	Entry schemas.EntryID `json:"entry"`
	// Question is the id of the question that it answers, if the live release has that.
	Question string `json:"question,omitempty"`
	// Action is a word or two such as "Accepted", and About is the question or the place.
	Action string `json:"action"`
	About  Text   `json:"about"`
	// Warning says that the evidence has changed, or that somebody else answered otherwise.
	Warning string `json:"warning,omitempty"`
}

var actions = map[schemas.Answer]string{
	schemas.AnswerAccept: "Accepted", schemas.AnswerReject: "Rejected", schemas.AnswerCorrect: "Corrected", schemas.AnswerSkip: "Skipped",
	schemas.AnswerYes: "Yes", schemas.AnswerNo: "No", schemas.AnswerUnsure: "Unsure",
}

// receipt describes the entries of one act.
func (s *sitting) receipt(entries []schemas.Entry) *Receipt {
	entry := &entries[0]
	receipt := &Receipt{Entry: entry.ID}
	switch entry.Kind {
	case schemas.EntryDecision:
		decision := entry.Decision
		s.describeAnswer(receipt, decision.Judged, decision.Answer, "")
		if decision.Correction != "" {
			right := s.live.atlas.nameOf(schemas.SourceID(decision.Correction))
			receipt.About = append(receipt.About, fill(" It is “{value}”.", map[string]string{"value": right})...)
		}
		if len(entries) > 1 && decision.Answer == schemas.AnswerReject {
			receipt.Action = "Rejected, with its rivals"
		}
		receipt.Warning = cmp.Or(receipt.Warning, s.overruled(entries))
	case schemas.EntryLabel:
		s.describeAnswer(receipt, entry.Label.Judged, entry.Label.Answer, entry.Label.Question)
	default:
		receipt.Action, receipt.About = s.describeStatement(entry)
	}
	return receipt
}

func (s *sitting) describeAnswer(receipt *Receipt, judged schemas.Judged, answer schemas.Answer, asks schemas.AuditQuestion) {
	verdict := &schemas.Verdict{FactType: judged.FactType, Subject: judged.Subject, Value: judged.Value}
	isJudged := func(verdict *schemas.Verdict) bool { return verdict.ID == judged.VerdictID }
	isAsked := func(sample schemas.AuditSample) bool { return sample.Question == asks }
	for _, topic := range s.live.byVerdict[judged.VerdictID] {
		if asks == "" || slices.ContainsFunc(topic.samples, isAsked) {
			verdict, receipt.Question = topic.verdicts[slices.IndexFunc(topic.verdicts, isJudged)], s.live.questionID(topic)
		}
	}
	receipt.Action = actions[answer]
	receipt.About = s.live.atlas.phrase(cmp.Or(auditPhrasings[asks].single, phrasingOf(judged.FactType).single), verdict)
	if receipt.Question != "" && verdict.Basis != judged.Basis && answer != schemas.AnswerSkip {
		receipt.Warning = "The evidence has changed since this was shown. The answer is kept with the evidence that it was given on, " +
			"and the question is asked again."
	}
}

// overruled says whose different answer some decisions replace, if anyone's.
func (s *sitting) overruled(entries []schemas.Entry) string {
	for _, entry := range entries {
		earlier := s.history.decisions[entry.Decision.VerdictID]
		if at := slices.IndexFunc(earlier, func(old *schemas.Entry) bool { return old.ID == entry.ID }); at >= 0 {
			earlier = earlier[:at]
		}
		old := latest(earlier, func(old *schemas.Entry) bool { return old.Decision.Basis == entry.Decision.Basis })
		if old != nil && !samePerson(old.By, entry.By) && gist(old) != gist(&entry) && entry.Decision.Answer != schemas.AnswerSkip {
			return fmt.Sprintf("%s had already answered “%s”. Both answers are kept, and the later one stands; undo it to let theirs stand.",
				oneLine(old.By), oneLine(gist(old)))
		}
	}
	return ""
}

func (s *sitting) describeStatement(entry *schemas.Entry) (action string, about Text) {
	statement := entry.Statement
	if statement.Subject == "" {
		action, about = "Added", fill("“{name}”", map[string]string{"name": statedValue(statement, schemas.FactName)})
	} else {
		action, about = "Corrected", fill("“{name}”:", map[string]string{"name": s.live.atlas.nameOf(statement.Subject)})
		for _, field := range statement.Fields {
			pattern := " is “{value}”."
			if field.Value == "" {
				pattern = " is not “{value}”."
			}
			about = append(about, Span{Text: " " + strings.ToLower(labelOf(field.FactType))})
			value := s.live.atlas.nameOf(schemas.SourceID(cmp.Or(field.Value, field.Replaces)))
			about = append(about, fill(pattern, map[string]string{"value": value})...)
		}
	}
	if entry.Kind == schemas.EntryReport {
		action = "Reported"
	}
	return action, about
}

func statedValue(statement *schemas.Statement, factType schemas.FactType) string {
	for _, field := range statement.Fields {
		if field.FactType == factType {
			return field.Value
		}
	}
	return ""
}

func (d *Desk) answerKind() schemas.EntryKind {
	if d.options.Blind {
		return schemas.EntryLabel
	}
	return schemas.EntryDecision
}

func (d *Desk) undoableKinds() []schemas.EntryKind {
	if d.options.Blind {
		return []schemas.EntryKind{schemas.EntryLabel}
	}
	return []schemas.EntryKind{schemas.EntryDecision, schemas.EntryStatement, schemas.EntryReport}
}

// Undo takes back an entry, with any that the same answer wrote, and describes what it took back.
// The id "" stands for the person's latest.
func (d *Desk) Undo(id schemas.EntryID, signature Signature) (*Receipt, error) {
	d.turns.Lock()
	defer d.turns.Unlock()
	s, err := d.sit()
	if err != nil {
		return nil, err
	}
	if id == "" {
		last := s.history.last(signature.By, d.undoableKinds())
		if last == nil {
			return nil, refusef("%s has nothing to undo", quote(signature.By))
		}
		id = last.ID
	}
	entry, err := s.history.CheckUndo(id)
	if err != nil {
		return nil, refusef("%w", err)
	}
	if !slices.Contains(d.undoableKinds(), entry.Kind) {
		return nil, refusef("the entry %s is of the kind %s, which this command does not undo", id, entry.Kind)
	}
	undone := s.history.group(entry)
	var undos []schemas.Entry
	for _, entry := range undone {
		undos = append(undos, schemas.Entry{Kind: schemas.EntryUndo, Undoes: entry.ID})
	}
	if undos, err = s.sign(undos, signature); err != nil {
		return nil, err
	}
	if _, err := d.workspace.Append(undos...); err != nil {
		return nil, err
	}
	receipt := s.receipt(undone)
	receipt.Warning = ""
	return receipt, nil
}
