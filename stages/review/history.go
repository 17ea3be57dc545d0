package review

import (
	"slices"
	"time"

	"github.com/placegate/placegate/pipeline"
	"github.com/placegate/placegate/schemas"
	"github.com/placegate/placegate/stages/internal/gate"
)

// history is the ledger, indexed for a desk.
type history struct {
	pipeline.Ledger
	// entries are those in force, oldest first. So are the lists below.
	entries []*schemas.Entry
	inForce map[schemas.EntryID]bool
	// decisions leave out skips.
	decisions map[schemas.VerdictID][]*schemas.Entry
	labels    map[schemas.VerdictID][]*schemas.Entry
	skipped   map[schemas.VerdictID][]*schemas.Entry
	// named holds the conclusions that a correction gives, until a run has applied it.
	named map[schemas.VerdictID]bool
}

func newHistory(ledger pipeline.Ledger, liveRelease string) *history {
	h := &history{
		Ledger: ledger, inForce: map[schemas.EntryID]bool{}, named: map[schemas.VerdictID]bool{},
		decisions: map[schemas.VerdictID][]*schemas.Entry{}, labels: map[schemas.VerdictID][]*schemas.Entry{},
		skipped: map[schemas.VerdictID][]*schemas.Entry{},
	}
	kinds := []schemas.EntryKind{
		schemas.EntryDecision, schemas.EntryLabel, schemas.EntryStatement, schemas.EntryReport, schemas.EntryOperation,
	}
	for _, entry := range ledger.InForce(kinds...) {
		h.entries, h.inForce[entry.ID] = append(h.entries, &entry), true
		switch decision := entry.Decision; {
		case entry.Kind == schemas.EntryLabel:
			h.labels[entry.Label.VerdictID] = append(h.labels[entry.Label.VerdictID], &entry)
		case entry.Kind == schemas.EntryDecision && decision.Answer == schemas.AnswerSkip:
			h.skipped[decision.VerdictID] = append(h.skipped[decision.VerdictID], &entry)
		case entry.Kind == schemas.EntryDecision:
			h.decisions[decision.VerdictID] = append(h.decisions[decision.VerdictID], &entry)
			if decision.Answer == schemas.AnswerCorrect && decision.Release == liveRelease {
				h.named[gate.ID(decision.FactType, decision.Subject, decision.Correction)] = true
			}
		}
	}
	return h
}

// latest returns the last of some entries that passes a test, or nil.
func latest(entries []*schemas.Entry, passes func(*schemas.Entry) bool) *schemas.Entry {
	for _, entry := range slices.Backward(entries) {
		if passes(entry) {
			return entry
		}
	}
	return nil
}

// leavesOpen reports whether a topic still needs a person's answer.
func (h *history) leavesOpen(topic *topic, by string) bool {
	if topic.asks == "" {
		return slices.ContainsFunc(topic.verdicts, h.awaitsDecision)
	}
	// Only accepted facts are asked about for entailment, so that question waits until the verdict itself is labelled.
	if topic.after != nil && h.leavesOpen(topic.after, by) {
		return false
	}
	return slices.ContainsFunc(topic.samples, func(sample schemas.AuditSample) bool { return h.awaitsLabel(topic.lead(), sample, by) })
}

func (h *history) awaitsDecision(verdict *schemas.Verdict) bool {
	undone := decidedInReview(verdict) && verdict.EntryID != "" && !h.inForce[verdict.EntryID]
	if verdict.Region != schemas.RegionReview && !undone || h.named[verdict.ID] {
		return false
	}
	return latest(h.decisions[verdict.ID], func(entry *schemas.Entry) bool { return entry.Decision.Basis == verdict.Basis }) == nil
}

func (h *history) awaitsLabel(verdict *schemas.Verdict, sample schemas.AuditSample, by string) bool {
	var labellers []string
	has := func(person string) bool {
		return slices.ContainsFunc(labellers, func(labeller string) bool { return samePerson(labeller, person) })
	}
	for _, entry := range h.labels[verdict.ID] {
		if entry.Label.Basis == verdict.Basis && entry.Label.Question == sample.Question && !has(entry.By) {
			labellers = append(labellers, entry.By)
		}
	}
	return len(labellers) < max(int(sample.Labellers), 1) && !has(by)
}

// skips numbers, from 1, the verdicts of a release that a person has skipped, in the order in which they last did.
func (h *history) skips(by, release string) map[schemas.VerdictID]int {
	turns := map[schemas.VerdictID]int{}
	for i, entry := range h.entries {
		decision := entry.Decision
		if decision != nil && decision.Answer == schemas.AnswerSkip && decision.Release == release && samePerson(entry.By, by) {
			turns[decision.VerdictID] = i + 1
		}
	}
	return turns
}

// last returns a person's latest entry of some kinds, or nil.
func (h *history) last(by string, kinds []schemas.EntryKind) *schemas.Entry {
	return latest(h.entries, func(entry *schemas.Entry) bool { return slices.Contains(kinds, entry.Kind) && samePerson(entry.By, by) })
}

// group returns the entries in force that were written with one, in order.
func (h *history) group(entry *schemas.Entry) []schemas.Entry {
	if entry.Group == "" {
		return []schemas.Entry{*entry}
	}
	var entries []schemas.Entry
	for _, other := range h.entries {
		if other.Group == entry.Group {
			entries = append(entries, *other)
		}
	}
	return entries
}

// doneOn counts the answers of a kind that a person gave on a day.
func (h *history) doneOn(now time.Time, by string, kind schemas.EntryKind) int {
	answers := map[string]bool{}
	year, month, dayOfMonth := now.Date()
	midnight := time.Date(year, month, dayOfMonth, 0, 0, 0, 0, now.Location())
	for _, entry := range h.entries {
		skipped := entry.Decision != nil && entry.Decision.Answer == schemas.AnswerSkip
		if entry.Kind != kind || skipped || entry.At.Before(midnight) || !samePerson(entry.By, by) {
			continue
		}
		if entry.Group != "" {
			answers[entry.Group] = true
		} else {
			answers[string(entry.ID)] = true
		}
	}
	return len(answers)
}
