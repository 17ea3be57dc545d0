package idindex

import (
	"encoding/binary"
	"sort"
)

// A page of Bytes holds a slot for each id, and then the values. A slot is the id's distance from the page's first, and
// where its value starts.
const (
	distanceBytes = 4
	slotBytes     = distanceBytes + 2
)

// Bytes maps ids to values of any length.
type Bytes struct {
	pageStore
	// The page that is being filled.
	firstID       int64
	slots, values []byte
}

// NewBytes returns an index that keeps up to memory bytes resident, and the rest in a file in dir.
func NewBytes(dir string, memory int64) *Bytes {
	return &Bytes{pageStore: newPageStore(dir, memory)}
}

// Add stores a copy of a value, which must not be empty, under an id greater than every id before.
func (x *Bytes) Add(id int64, value []byte) error {
	if len(x.slots)+len(x.values) >= pageBytes || !fitsPage(id, x.firstID) {
		if err := x.closePage(); err != nil {
			return err
		}
	}
	if len(x.slots) == 0 {
		x.firstID = id
	}
	x.slots = binary.LittleEndian.AppendUint32(x.slots, uint32(id-x.firstID))
	x.slots = binary.LittleEndian.AppendUint16(x.slots, uint16(len(x.values)))
	x.values = append(x.values, value...)
	return nil
}

func (x *Bytes) closePage() error {
	count := len(x.slots) / slotBytes
	if count == 0 {
		return nil
	}
	x.slots = append(x.slots, x.values...)
	err := x.addPage(x.firstID, count, x.slots)
	x.slots, x.values = x.slots[:0], x.values[:0]
	return err
}

// Seal ends the adding.
func (x *Bytes) Seal() error {
	if err := x.closePage(); err != nil {
		return err
	}
	return x.seal()
}

// BytesReader looks up ids for one goroutine, once the index is sealed.
type BytesReader struct {
	pageReader
}

// NewReader returns a reader that caches up to memory bytes of the index's file.
func (x *Bytes) NewReader(memory int64) *BytesReader {
	return &BytesReader{x.newReader(memory)}
}

// Get returns an id's value, valid until the next call, or nil if the index lacks the id.
func (r *BytesReader) Get(id int64) []byte {
	if !r.covers(id) && !r.turnTo(id) {
		return nil
	}
	slots, values := r.page[:r.count*slotBytes], r.page[r.count*slotBytes:]
	distanceAt := func(slot int) uint64 { return uint64(binary.LittleEndian.Uint32(slots[slot*slotBytes:])) }
	startAt := func(slot int) uint16 { return binary.LittleEndian.Uint16(slots[slot*slotBytes+distanceBytes:]) }

	distance := uint64(id - r.first)
	slot := sort.Search(r.count, func(slot int) bool { return distanceAt(slot) >= distance })
	if slot == r.count || distanceAt(slot) != distance {
		return nil
	}
	if slot+1 < r.count {
		values = values[:startAt(slot+1)]
	}
	return values[startAt(slot):]
}
