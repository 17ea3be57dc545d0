package pipeline

import (
	"errors"
	"fmt"
	"slices"
	"time"

	"github.com/placegate/placegate/pipeline/internal/ledger"
	"github.com/placegate/placegate/schemas"
)

// Ledger is what people had decided in a workspace at one moment.
type Ledger struct {
	// Entries are all of them, oldest first, undone or not.
	Entries []schemas.Entry
	// Faults describe the lines that could not be read, such as one that a crash tore.
	Faults []string

	file schemas.File
}

// InForce returns the entries of some kinds that have not been undone, oldest first.
func (l Ledger) InForce(kinds ...schemas.EntryKind) []schemas.Entry {
	var entries []schemas.Entry
	undone := map[schemas.EntryID]bool{}
	for _, entry := range slices.Backward(l.Entries) {
		if undone[entry.ID] {
			continue
		}
		if entry.Kind == schemas.EntryUndo {
			undone[entry.Undoes] = true
		}
		if slices.Contains(kinds, entry.Kind) {
			entries = append(entries, entry)
		}
	}
	slices.Reverse(entries)
	return entries
}

// Find returns the entry with an id, and whether it is in force. The entry is nil if there is none.
func (l Ledger) Find(id schemas.EntryID) (entry *schemas.Entry, inForce bool) {
	hasID := func(entry schemas.Entry) bool { return entry.ID == id }
	at := slices.IndexFunc(l.Entries, hasID)
	if at < 0 {
		return nil, false
	}
	entry = &l.Entries[at]
	return entry, slices.ContainsFunc(l.InForce(entry.Kind), hasID)
}

// ErrCannotUndo reports an entry that does not exist, or is undone already.
var ErrCannotUndo = errors.New("nothing to undo")

// CheckUndo returns the entry that an undo of an id would take back.
func (l Ledger) CheckUndo(id schemas.EntryID) (*schemas.Entry, error) {
	switch entry, inForce := l.Find(id); {
	case entry == nil:
		return nil, fmt.Errorf("%w: the ledger has no entry %q", ErrCannotUndo, id)
	case !inForce:
		return nil, fmt.Errorf("%w: the %s %s is undone already", ErrCannotUndo, entry.Kind, id)
	default:
		return entry, nil
	}
}

func (w Workspace) ledger() ledger.Store {
	return ledger.Store{Root: w.Dir}
}

// Ledger reads the workspace's ledger. It does not wait for a run.
func (w Workspace) Ledger() (Ledger, error) {
	contents, err := w.ledger().Read()
	return Ledger{Entries: contents.Entries, Faults: contents.Faults, file: contents.File}, err
}

// Append adds entries to the ledger, and returns them with their ids once they are on the disk. An entry with no time takes
// the present one. It does not wait for a run; the next run applies them.
func (w Workspace) Append(entries ...schemas.Entry) ([]schemas.Entry, error) {
	if len(entries) == 0 {
		return nil, nil
	}
	entries = slices.Clone(entries)
	now := time.Now().UTC().Truncate(time.Second)
	for i := range entries {
		if entries[i].At.IsZero() {
			entries[i].At = now
		}
	}
	if err := w.ledger().Append(entries); err != nil {
		return nil, fmt.Errorf("writing to the ledger: %w", err)
	}
	return entries, nil
}

// checkLedger holds the release if the ledger has lost lines that the live release read, since going on would take back
// people's work unseen. It only warns of any other change to them, which may be a repair.
func (r *runner) checkLedger(guard *Guard) error {
	if r.previous == nil || r.previous.Ledger == nil {
		return nil
	}
	read := r.previous.Ledger
	changed := Workspace{Dir: r.root}.ledger().CheckStart(*read)
	if changed == nil {
		return nil
	}
	if lines := int64(len(r.ledger.Entries) + len(r.ledger.Faults)); guard != nil && read.Rows != nil && lines < *read.Rows {
		return fmt.Errorf("%w: the entries of %s fell from %d to %d, and only a backup can restore them", ErrHeld, read.Name, *read.Rows, lines)
	}
	r.options.Log.Warn("going on with a ledger that was changed", "fault", changed)
	return nil
}
