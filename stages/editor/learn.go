package editor

import (
	"context"
	"slices"
	"time"

	"github.com/placegate/placegate/schemas"
	"github.com/placegate/placegate/stages/internal/edits"
	"github.com/placegate/placegate/stages/internal/recall"
)

// judge classifies the change in an approval, and says why the quality gate stops it, if it does.
func (s *sitting) judge(approval *schemas.Entry) (change edits.Change, objection string) {
	var lastPassed time.Time
	for _, earlier := range s.entries {
		if earlier.ID == approval.ID {
			break
		}
		draft := earlier.Draft
		if draft != nil && draft.ID == approval.Draft.ID && draft.Answer == schemas.AnswerAccept && draft.Offered != "" &&
			edits.Compare(draft.Kind, draft.Offered, draft.Text).Objection(earlier.At, lastPassed) == "" {
			lastPassed = earlier.At
		}
	}
	change = edits.Compare(approval.Draft.Kind, approval.Draft.Offered, approval.Draft.Text)
	return change, change.Objection(approval.At, lastPassed)
}

// learn notes how much of an approved draft was changed, and returns what that teaches.
func (s *sitting) learn(draft *schemas.Draft) []schemas.MemoryChange {
	if draft.Offered == "" {
		return nil
	}
	change, objection := s.judge(&schemas.Entry{Draft: draft, At: s.now.Truncate(time.Second)})
	if draft.EditRatio = change.Magnitude; objection != "" {
		return nil
	}
	recurs := func(paragraph string) bool { return s.recurs(paragraph, draft) }
	return s.bank.Learn(recall.Lesson{Draft: draft, Change: change, Recurs: recurs, At: s.now})
}

// recurs reports whether a paragraph of a draft is the templates' own, or was offered for another story too.
func (s *sitting) recurs(paragraph string, draft *schemas.Draft) bool {
	isIt := func(other string) bool { return edits.Same(recall.Fill(other, draft.Fields), paragraph) }
	if slices.ContainsFunc(wordingOf(s.options.Language).stock(), isIt) {
		return true
	}
	for _, entry := range s.latest {
		other := entry.Draft
		if other.Kind == draft.Kind && other.StoryID != draft.StoryID &&
			slices.ContainsFunc(edits.Parse(other.Kind, other.Offered).Paragraphs, isIt) {
			return true
		}
	}
	return false
}

// reword has a model put the new memories of an approval in its own words. The approval is on the disk by then, so a failure
// costs only the wording.
func (d *Desk) reword(ctx context.Context, draft *schemas.Draft, receipt *Receipt) {
	var added []*Memory
	var texts []string
	for i, learnt := range receipt.Learnt {
		if learnt.Action == schemas.MemoryAdd && learnt.Memory.Rule != nil {
			added, texts = append(added, &receipt.Learnt[i].Memory), append(texts, learnt.Memory.Text)
		}
	}
	if len(added) == 0 || d.options.Models.Extractor.IsZero() {
		return
	}
	texts, err := d.askForWording(ctx, draft, texts)
	if err == nil {
		err = d.recordWording(receipt.Entry, added, texts)
	}
	if err != nil {
		d.options.Log.Warn("the new memories keep their plain wording", "error", err)
	}
}

// recordWording joins the approval's act, so that one undo takes back both.
func (d *Desk) recordWording(id schemas.EntryID, memories []*Memory, texts []string) error {
	d.turns.Lock()
	defer d.turns.Unlock()
	s, err := d.sit()
	if err != nil {
		return err
	}
	approval, inForce := s.ledger.Find(id)
	var entries []schemas.Entry
	for i, memory := range memories {
		if known := s.bank.Get(memory.ID); known != nil && inForce {
			known.Text, memory.Text = oneLine(texts[i]), oneLine(texts[i])
			entries = append(entries, schemas.Entry{
				Kind: schemas.EntryMemory, At: approval.At, By: approval.By, Group: approval.Group,
				Memory: &schemas.MemoryChange{Action: schemas.MemoryUpdate, Memory: &known.Memory},
			})
		}
	}
	_, err = d.workspace.Append(entries...)
	return err
}
