// Package recall folds the newsroom's memories from the ledger, finds those that bear on a task, applies them to a draft, and
// reconciles what an edit teaches with them. docs/memory.md is the manual.
package recall

import (
	"cmp"
	"slices"
	"time"

	"github.com/placegate/placegate/pipeline"
	"github.com/placegate/placegate/schemas"
)

const (
	acceptanceWeight = 0.6
	keptWeight       = 0.4
	// recentOutcomes is how many drafts a memory is judged by, so that a good past does not shield it for ever.
	recentOutcomes = 10
	// benefitOfDoubt is how many perfect drafts a memory is credited with. With it, the third rejection fades a new one.
	benefitOfDoubt = 2
	fadedBelow     = 0.5
	// patience is how long a tentative memory waits to be repeated.
	patience = 30 * 24 * time.Hour
)

// Known is a memory with its record.
type Known struct {
	schemas.Memory
	// Updated is when it was last written.
	Updated time.Time
	// outcomes are oldest first.
	outcomes []outcome
}

// round is one offering of a draft. Only its latest answer counts.
type round struct {
	draft  schemas.DraftID
	number int
}

type outcome struct {
	round
	draft *schemas.Draft
}

// Record is how the latest drafts that a memory shaped have fared.
type Record struct {
	Judged, Accepted int
	// EditRatio is the mean magnitude of the changes to them. A rejected draft counts as changed whole.
	EditRatio float64
}

// Effectiveness is from 0 to 1, and means nothing until a draft is judged.
func (r Record) Effectiveness() float64 {
	return acceptanceWeight*float64(r.Accepted)/float64(max(r.Judged, 1)) + keptWeight*(1-r.EditRatio)
}

// Strength is 1 for an untried memory, and nears its effectiveness as drafts are judged.
func (r Record) Strength() float64 {
	return (benefitOfDoubt + float64(r.Judged)*r.Effectiveness()) / float64(benefitOfDoubt+r.Judged)
}

// Faded reports a memory that has done too badly to shape any more drafts.
func (r Record) Faded() bool {
	return r.Strength() < fadedBelow
}

// Record returns how the memory has fared.
func (k *Known) Record() Record {
	record := Record{Judged: len(k.outcomes)}
	for _, outcome := range k.outcomes {
		ratio := 1.0
		if outcome.draft.Answer == schemas.AnswerAccept {
			record.Accepted, ratio = record.Accepted+1, outcome.draft.EditRatio
		}
		record.EditRatio += ratio
	}
	record.EditRatio /= float64(max(record.Judged, 1))
	return record
}

// isTentative reports a learnt wording that may have suited only one story. It is not applied until it is repeated.
func (k *Known) isTentative() bool {
	if k.Rule == nil || len(k.Taught) != 1 {
		return false
	}
	// A greeting that seems to be gone may only have run into the first sentence.
	return k.Rule.Kind == schemas.RuleReplace || k.Rule.Kind == schemas.RuleAdd || isCourtesy(k.Rule) && k.Rule.To == ""
}

// Lapsed reports a tentative memory that was not repeated in time.
func (k *Known) Lapsed(now time.Time) bool {
	return k.isTentative() && now.Sub(k.Updated) > patience
}

// Bank is the memories in force. It is not safe for concurrent use.
type Bank struct {
	// Memories are oldest first.
	Memories      []*Known
	Organisations []schemas.Organisation
}

// Fold returns the memories that a ledger holds.
func Fold(ledger pipeline.Ledger) *Bank {
	bank := &Bank{}
	offers := map[schemas.DraftID]int{}
	for _, entry := range ledger.InForce(schemas.EntryMemory, schemas.EntryDraft) {
		switch draft := entry.Draft; {
		case entry.Kind == schemas.EntryMemory:
			bank.Apply(*entry.Memory, entry.At)
		case draft.Answer == schemas.AnswerOffered:
			offers[draft.ID]++
		case draft.Answer == schemas.AnswerAccept || draft.Answer == schemas.AnswerReject:
			bank.credit(outcome{round{draft.ID, offers[draft.ID]}, draft})
		}
	}
	return bank
}

func (b *Bank) credit(latest outcome) {
	for _, id := range latest.draft.Memories {
		if known := b.Get(id); known != nil {
			known.outcomes = append(slices.DeleteFunc(known.outcomes, func(old outcome) bool { return old.round == latest.round }), latest)
			known.outcomes = known.outcomes[max(len(known.outcomes)-recentOutcomes, 0):]
		}
	}
}

// Apply makes a change to the bank, and not to the ledger.
func (b *Bank) Apply(change schemas.MemoryChange, at time.Time) {
	if organisation := change.Organisation; organisation != nil {
		b.Organisations = slices.DeleteFunc(b.Organisations, func(old schemas.Organisation) bool { return sameName(old.Name, organisation.Name) })
		if change.Action != schemas.MemoryDelete {
			b.Organisations = append(b.Organisations, *organisation)
		}
		return
	}
	switch known := b.Get(change.Memory.ID); {
	case change.Action == schemas.MemoryDelete:
		b.Memories = slices.DeleteFunc(b.Memories, func(other *Known) bool { return other == known })
	case known == nil:
		b.Memories = append(b.Memories, &Known{Memory: *change.Memory, Updated: at})
	default:
		// The record was that of another rule, or else the editor has taught a faded one anew.
		if !sameRule(known.Rule, change.Memory.Rule) || known.Record().Faded() {
			known.outcomes = nil
		}
		known.Memory, known.Updated = *change.Memory, at
	}
}

// Get returns a memory, or nil.
func (b *Bank) Get(id schemas.MemoryID) *Known {
	if at := slices.IndexFunc(b.Memories, func(known *Known) bool { return known.ID == id }); at >= 0 {
		return b.Memories[at]
	}
	return nil
}

// Usable returns the memories that may shape a draft in a situation, narrowest scope first and then newest first.
func (b *Bank) Usable(situation Situation) []*Known {
	usable := slices.DeleteFunc(b.Serving(situation), func(known *Known) bool { return known.isTentative() || known.Record().Faded() })
	slices.Reverse(usable)
	slices.SortStableFunc(usable, func(x, y *Known) int { return cmp.Compare(boosts[y.Scope], boosts[x.Scope]) })
	return usable
}
