package newsroom

import (
	"maps"
	"slices"
	"time"

	"github.com/placegate/placegate/schemas"
)

// The newsroom's rate limit. The window is a little over its hour, since a receipt's time is cut to the second.
const (
	revisionsPerWindow = 60
	window             = time.Hour + 2*time.Second
)

// receipts are what the ledger says of one newsroom.
type receipts struct {
	// final has the last receipt of each note that is not pending, and pending the notes that have a later one that is.
	final   map[string]schemas.Receipt
	pending map[string]schemas.Entry
	// spent has the time of each revision that the newsroom took.
	spent []time.Time
}

func readReceipts(entries []schemas.Entry, target string) *receipts {
	r := &receipts{final: map[string]schemas.Receipt{}, pending: map[string]schemas.Entry{}}
	for _, entry := range entries {
		if entry.Receipt.Target == target {
			r.add(entry)
		}
	}
	return r
}

func (r *receipts) add(entry schemas.Entry) {
	item := entry.Receipt.Item
	if entry.Receipt.Pending {
		r.pending[item] = entry
		return
	}
	delete(r.pending, item)
	r.final[item], r.spent = *entry.Receipt, append(r.spent, entry.At)
}

// isDue reports whether the newsroom may hold something other than a note as it now is.
func (r *receipts) isDue(note schemas.Note) bool {
	last, wasSent := r.final[note.ContentID]
	if _, inDoubt := r.pending[note.ContentID]; inDoubt {
		return true
	}
	if note.Action == retract {
		return wasSent && !last.Removed
	}
	return last.Digest != note.Digest
}

// opensAt returns when the limit next allows a note to be sent. Another note that is pending counts as taken.
func (r *receipts) opensAt(contentID string) time.Time {
	spent := slices.Clone(r.spent)
	for entry := range maps.Values(r.pending) {
		if entry.Receipt.Item != contentID {
			spent = append(spent, entry.At)
		}
	}
	if len(spent) < revisionsPerWindow {
		return time.Time{}
	}
	slices.SortFunc(spent, time.Time.Compare)
	return spent[len(spent)-revisionsPerWindow].Add(window)
}
