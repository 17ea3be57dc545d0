package editor

import (
	"cmp"
	"slices"

	"github.com/placegate/placegate/schemas"
	"github.com/placegate/placegate/stages/internal/edits"
	"github.com/placegate/placegate/stages/internal/journal"
)

// Receipt tells a person what the ledger holds of something that they did.
type Receipt struct {
	// Entry is the id by which it can be undone.
	Entry schemas.EntryID `json:"entry"`
	// Action is a few words such as "Approved the pitch", and About is the headline.
	Action string          `json:"action"`
	About  string          `json:"about"`
	Story  schemas.StoryID `json:"story_id,omitempty"`
	Draft  schemas.DraftID `json:"draft_id,omitempty"`
	// Change is set on the approval of a text that was drafted. Unlearnt is why the quality gate stopped it, if it did.
	Change   *edits.Change `json:"change,omitempty"`
	Unlearnt string        `json:"unlearnt,omitempty"`
	// Learnt are the changes to the memories.
	Learnt []Learnt `json:"learnt,omitempty"`
	// Warning says that a template stood in for a model.
	Warning string `json:"warning,omitempty"`
}

// Learnt is what became of one memory.
type Learnt struct {
	Action schemas.MemoryAction `json:"action"`
	Memory Memory               `json:"memory"`
}

var verbs = map[schemas.Answer]string{
	schemas.AnswerAccept: "Approved", schemas.AnswerReject: "Rejected", schemas.AnswerCorrect: "Rejected", schemas.AnswerSkip: "Skipped",
	schemas.AnswerSaved: "Saved", schemas.AnswerOffered: "Drafted",
}

// receipt describes the entries of one act.
func (s *sitting) receipt(entries []schemas.Entry) *Receipt {
	first := &entries[0]
	receipt := &Receipt{Entry: first.ID, Action: "Changed the memories"}
	switch first.Kind {
	case schemas.EntryDecision:
		receipt.Action, receipt.Story = verbs[first.Decision.Answer]+" the pitch", schemas.StoryID(first.Decision.Value)
		if pitch, err := s.pitch(receipt.Story); err == nil {
			receipt.About = pitch.Headline
		}
		receipt.About = cmp.Or(receipt.About, first.Decision.Value)
	case schemas.EntryDraft:
		draft := first.Draft
		receipt.Action, receipt.About, receipt.Story = verbs[draft.Answer]+" the "+string(draft.Kind), draft.Headline, draft.StoryID
		if draft.Kind != schemas.DraftPitch {
			receipt.Draft = draft.ID
		}
		if draft.Answer == schemas.AnswerAccept && draft.Offered != "" {
			change, objection := s.judge(first)
			receipt.Change, receipt.Unlearnt = &change, objection
		}
	}
	for _, entry := range entries {
		if entry.Kind == schemas.EntryMemory && entry.Memory.Memory != nil {
			receipt.note(entry.Memory.Action, s.memory(*entry.Memory.Memory))
		}
	}
	return receipt
}

// note keeps the first action on a memory, with its last wording.
func (r *Receipt) note(action schemas.MemoryAction, memory Memory) {
	if at := slices.IndexFunc(r.Learnt, func(learnt Learnt) bool { return learnt.Memory.ID == memory.ID }); at >= 0 {
		r.Learnt[at].Memory = memory
	} else {
		r.Learnt = append(r.Learnt, Learnt{action, memory})
	}
}

// stateDeleted is the state of a memory that shaped a draft and has gone since.
const stateDeleted = "deleted"

// memory describes a memory as it now stands, or if it has gone, as it was.
func (s *sitting) memory(was schemas.Memory) Memory {
	if known := s.bank.Get(was.ID); known != nil {
		item := known.Item()
		item.Text = was.Text
		return item
	}
	return Memory{Memory: was, State: stateDeleted}
}

// Last describes a person's latest act at the desk, or is nil if there is none.
func (d *Desk) Last(by string) (*Receipt, error) {
	s, err := d.sit()
	if err != nil {
		return nil, err
	}
	if act := journal.Latest(s.entries, by); act != nil {
		return s.receipt(act), nil
	}
	return nil, nil
}

// Undo takes back an entry with all that it taught, and describes it. The id "" stands for the person's latest.
func (d *Desk) Undo(id schemas.EntryID, signature Signature) (*Receipt, error) {
	d.turns.Lock()
	defer d.turns.Unlock()
	s, err := d.sit()
	if err != nil {
		return nil, err
	}
	undone, err := signature.Undo(d.workspace, s.now, s.entries, id)
	if err != nil {
		return nil, err
	}
	return s.receipt(undone), nil
}
