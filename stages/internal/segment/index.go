package segment

import (
	"encoding/binary"
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"sort"
	"time"

	"github.com/zeebo/xxh3"

	"github.com/placegate/placegate/schemas"
)

// An index file has the length of its header, the header in JSON, and then these arrays, in little-endian order.
// Nothing but the header is read to open it.
//
//	keys      by hash of id:   hash 8, row 4
//	rows      by row:          first passage 4, day 4, label 4
//	versions  by row:          digest 8, hash of content 8, first seen 4, changed on 4
//	spans     by passage:      start 4, end 4
//	lengths   by passage:      terms 1
//	terms     by hash of term: hash 8, offset of postings 8, their size 4, their number 4
//	postings  for each passage with the term, a varint: its distance from the last one, and in two bits the count less one
const (
	lengthBytes  = 4
	keyBytes     = 12
	rowBytes     = 12
	versionBytes = 24
	spanBytes    = 8
	termBytes    = 24

	countBits = 2
	maxCount  = 1 << countBits
)

var order = binary.LittleEndian

var errDamaged = errors.New("it is damaged")

type header struct {
	Documents int `json:"documents"`
	Passages  int `json:"passages"`
	Terms     int `json:"terms"`
	// Length is the sum of the passages' lengths.
	Length int64   `json:"length"`
	Labels []Label `json:"labels"`
}

// index reads an index file.
type index struct {
	header
	file *os.File
	size int64
	// These are where the arrays start.
	keysAt, rowsAt, versionsAt, spansAt, lengthsAt, termsAt, postingsAt int64
	// keys and rows are read whole when first needed.
	keys []byte
	rows rows
}

func openIndex(path string) (*index, error) {
	file, err := os.Open(path)
	if err != nil {
		return nil, err
	}
	x := &index{file: file}
	if err := x.readHeader(); err != nil {
		return nil, errors.Join(err, file.Close())
	}
	return x, nil
}

func (x *index) readHeader() error {
	info, err := x.file.Stat()
	if err != nil {
		return err
	}
	x.size = info.Size()
	length, err := x.read(0, lengthBytes)
	if err != nil {
		return err
	}
	text, err := x.read(lengthBytes, int(order.Uint32(length)))
	if err != nil {
		return err
	}
	if json.Unmarshal(text, &x.header) != nil {
		return x.damaged()
	}
	x.keysAt = int64(lengthBytes + len(text))
	x.rowsAt = x.keysAt + int64(x.Documents*keyBytes)
	x.versionsAt = x.rowsAt + int64(x.Documents*rowBytes)
	x.spansAt = x.versionsAt + int64(x.Documents*versionBytes)
	x.lengthsAt = x.spansAt + int64(x.Passages*spanBytes)
	x.termsAt = x.lengthsAt + int64(x.Passages)
	x.postingsAt = x.termsAt + int64(x.Terms*termBytes)
	return nil
}

func (x *index) damaged() error {
	return fmt.Errorf("%s: %w", x.file.Name(), errDamaged)
}

func (x *index) read(offset int64, size int) ([]byte, error) {
	if offset < 0 || size < 0 || offset+int64(size) > x.size {
		return nil, x.damaged()
	}
	content := make([]byte, size)
	_, err := x.file.ReadAt(content, offset)
	return content, err
}

func keyOf(id schemas.DocumentID) uint64 {
	return xxh3.HashString(string(id))
}

// find returns the rows that have a key. All but one at most are struck out.
func (x *index) find(key uint64) (found []int, err error) {
	if x.keys == nil {
		if x.keys, err = x.read(x.keysAt, x.Documents*keyBytes); err != nil {
			return nil, err
		}
	}
	keyAt := func(i int) uint64 { return order.Uint64(x.keys[i*keyBytes:]) }
	for i := sort.Search(x.Documents, func(i int) bool { return keyAt(i) >= key }); i < x.Documents && keyAt(i) == key; i++ {
		found = append(found, int(order.Uint32(x.keys[i*keyBytes+8:])))
	}
	return found, nil
}

// rows is the array of that name.
type rows []byte

func (r rows) firstPassage(row int) int { return int(order.Uint32(r[row*rowBytes:])) }
func (r rows) day(row int) int32        { return int32(order.Uint32(r[row*rowBytes+4:])) }
func (r rows) label(row int) int        { return int(order.Uint32(r[row*rowBytes+8:])) }

// loadRows reads the rows, and checks that they point within the other arrays.
func (x *index) loadRows() error {
	if x.rows != nil {
		return nil
	}
	content, err := x.read(x.rowsAt, x.Documents*rowBytes)
	if err != nil {
		return err
	}
	x.rows = content
	for row := range x.Documents {
		if first, end := x.passagesOf(row); first >= end || end > x.Passages || x.rows.label(row) >= len(x.Labels) {
			x.rows = nil
			return x.damaged()
		}
	}
	return nil
}

// passagesOf needs loadRows. Every document has a passage, if only an empty one.
func (x *index) passagesOf(row int) (first, end int) {
	if row+1 == x.Documents {
		return x.rows.firstPassage(row), x.Passages
	}
	return x.rows.firstPassage(row), x.rows.firstPassage(row + 1)
}

// version is an element of the array of versions.
type version struct {
	// Digest stands for every column, and Content for the document's hash.
	Digest, Content      uint64
	FirstSeen, ChangedOn int32
}

// span is an element of the array of spans.
type span struct {
	Start, End uint32
}

// term is an element of the array of terms.
type term struct {
	Hash, Offset uint64
	Size, Count  uint32
}

func element[Element any](x *index, arrayAt int64, size, position int) (found Element, err error) {
	content, err := x.read(arrayAt+int64(position*size), size)
	if err == nil {
		_, err = binary.Decode(content, order, &found)
	}
	return found, err
}

// lookUp returns the zero term for a word that no passage has.
func (x *index) lookUp(word string) (term, error) {
	hash := xxh3.HashString(word)
	for low, high := 0, x.Terms; low < high; {
		middle := (low + high) / 2
		switch found, err := element[term](x, x.termsAt, termBytes, middle); {
		case err != nil || found.Hash == hash:
			return found, err
		case found.Hash < hash:
			low = middle + 1
		default:
			high = middle
		}
	}
	return term{}, nil
}

const secondsInDay = 24 * 60 * 60

// dayNumber counts from 1970 to a YYYY-MM-DD.
func dayNumber(day string) int32 {
	date, _ := time.Parse(time.DateOnly, day) // What is no date comes before all that are.
	return int32(date.Unix() / secondsInDay)
}

func dayText(number int32) string {
	return time.Unix(int64(number)*secondsInDay, 0).UTC().Format(time.DateOnly)
}
