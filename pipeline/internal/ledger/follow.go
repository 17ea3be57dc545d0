package ledger

import (
	"bytes"
	"hash/maphash"
	"slices"
	"sync"

	"github.com/placegate/placegate/schemas"
)

var followSeed = maphash.MakeSeed()

// Follower reads a ledger again and again, and parses only what was appended in between. It is safe for concurrent use.
type Follower struct {
	Store

	turns sync.Mutex
	// known is what the first size bytes held, whose hash is sum.
	known Contents
	size  int
	sum   uint64
}

// Read returns the ledger's contents, without their fingerprint.
func (f *Follower) Read() (Contents, error) {
	f.turns.Lock()
	defer f.turns.Unlock()
	text, err := f.bytes()
	if err != nil {
		return Contents{}, err
	}
	contents, extended := f.extend(text)
	if !extended {
		if contents, err = f.contents(text); err != nil {
			return Contents{}, err
		}
	}
	contents = Contents{Entries: slices.Clip(contents.Entries), Faults: slices.Clip(contents.Faults)}
	if bytes.HasSuffix(text, []byte("\n")) {
		f.known, f.size, f.sum = contents, len(text), maphash.Bytes(followSeed, text)
	}
	return contents, nil
}

// extend leaves to a whole reading a file that was changed, and new lines that are faulty or repeated.
func (f *Follower) extend(text []byte) (Contents, bool) {
	if len(text) < f.size || maphash.Bytes(followSeed, text[:f.size]) != f.sum {
		return Contents{}, false
	}
	added, err := f.contents(text[f.size:])
	isNew := map[schemas.EntryID]bool{}
	for _, entry := range added.Entries {
		isNew[entry.ID] = true
	}
	if err != nil || len(added.Faults) > 0 || slices.ContainsFunc(f.known.Entries, func(old schemas.Entry) bool { return isNew[old.ID] }) {
		return Contents{}, false
	}
	return Contents{Entries: append(f.known.Entries, added.Entries...), Faults: f.known.Faults}, true
}
