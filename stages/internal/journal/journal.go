// Package journal signs the ledger entries of one act of a person, and finds the act that an undo takes back.
package journal

import (
	"crypto/rand"
	"fmt"
	"math"
	"slices"
	"strings"
	"time"
	"unicode/utf8"

	"github.com/placegate/placegate/pipeline"
	"github.com/placegate/placegate/schemas"
	"github.com/placegate/placegate/stages/internal/fields"
)

const (
	maxNameLetters = 100
	// maxSeconds keeps a page that was left open over lunch from counting as work.
	maxSeconds   = 900
	groupLetters = 16
)

// Signature is who does something, why, and how long they took.
type Signature struct {
	By     string
	Reason string
	// Seconds is 0 if nobody timed it. At most 900 are recorded.
	Seconds float64
}

// Refusef returns an error that the person who caused it can mend.
func Refusef(format string, values ...any) error {
	return &pipeline.InputError{Err: fmt.Errorf(format, values...)}
}

func oneLine(text string) string {
	return strings.Join(strings.Fields(text), " ")
}

// Sign stamps the entries of one act. Only the first carries its time and its reason, so that sums count them once.
func (s Signature) Sign(entries []schemas.Entry, now time.Time) ([]schemas.Entry, error) {
	by, reason := oneLine(s.By), oneLine(s.Reason)
	switch {
	case by == "" || utf8.RuneCountInString(by) > maxNameLetters:
		return nil, Refusef("the ledger needs the name of whoever answers, in at most %d characters", maxNameLetters)
	case utf8.RuneCountInString(reason) > fields.MaxLength:
		return nil, Refusef("a note may have at most %d characters", fields.MaxLength)
	case math.IsNaN(s.Seconds) || math.IsInf(s.Seconds, 0) || s.Seconds < 0:
		return nil, Refusef("%v is not a number of seconds", s.Seconds)
	case len(entries) == 0:
		return nil, nil
	}
	group := ""
	if len(entries) > 1 {
		group = strings.ToLower(rand.Text()[:groupLetters])
	}
	for i := range entries {
		entries[i].By, entries[i].At, entries[i].Group = by, now.UTC().Truncate(time.Second), group
	}
	entries[0].Reason, entries[0].Seconds = reason, min(s.Seconds, maxSeconds)
	return entries, nil
}

// Record signs the entries of one act, and returns them once the ledger has them on the disk.
func (s Signature) Record(workspace pipeline.Workspace, now time.Time, entries ...schemas.Entry) ([]schemas.Entry, error) {
	entries, err := s.Sign(entries, now)
	if err != nil {
		return nil, err
	}
	return workspace.Append(entries...)
}

// Latest returns a person's latest act among some entries, or nil.
func Latest(entries []schemas.Entry, by string) []schemas.Entry {
	for _, entry := range slices.Backward(entries) {
		if strings.EqualFold(entry.By, oneLine(by)) {
			return actOf(entries, entry)
		}
	}
	return nil
}

func actOf(entries []schemas.Entry, member schemas.Entry) []schemas.Entry {
	return slices.DeleteFunc(slices.Clone(entries), func(entry schemas.Entry) bool {
		return entry.ID != member.ID && (member.Group == "" || entry.Group != member.Group)
	})
}

// Undo takes back an entry with those of the same act, among some that are in force, and returns them.
// The id "" stands for the person's latest.
func (s Signature) Undo(workspace pipeline.Workspace, now time.Time, among []schemas.Entry, id schemas.EntryID) ([]schemas.Entry, error) {
	act := Latest(among, s.By)
	if id != "" {
		at := slices.IndexFunc(among, func(entry schemas.Entry) bool { return entry.ID == id })
		if at < 0 {
			return nil, Refusef("there is no entry %q that this command can undo; it may be undone already", id)
		}
		act = actOf(among, among[at])
	}
	if len(act) == 0 {
		return nil, Refusef("%q has nothing to undo", s.By)
	}
	var undos []schemas.Entry
	for _, entry := range act {
		undos = append(undos, schemas.Entry{Kind: schemas.EntryUndo, Undoes: entry.ID})
	}
	_, err := s.Record(workspace, now, undos...)
	return act, err
}
