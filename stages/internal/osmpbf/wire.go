package osmpbf

import (
	"encoding/binary"
	"errors"
)

var errMalformed = errors.New("the block is malformed")

// Protocol Buffers wire types.
const (
	wireVarint  = 0
	wireFixed64 = 1
	wireBytes   = 2
	wireFixed32 = 5
)

// cursor walks a Protocol Buffers message or a packed list without allocating.
// A fault sticks: every later read gives zero, so callers check once, at the end.
type cursor struct {
	data   []byte
	at     int
	failed bool
}

// field is one field of a message. It is small enough to be passed in registers.
type field struct {
	number uint64
	// bytes is the field's content. That of a number serves as a packed list of one, which is how some writers store those.
	bytes []byte
}

// value returns the number that a field holds.
func (f field) value() uint64 {
	value, _ := binary.Uvarint(f.bytes)
	return value
}

func (c *cursor) more() bool {
	return c.at < len(c.data)
}

func (c *cursor) fail() {
	c.at, c.failed = len(c.data), true
}

func (c *cursor) err() error {
	if c.failed {
		return errMalformed
	}
	return nil
}

func (c *cursor) varint() uint64 {
	value, next := varintAt(c.data, c.at)
	if c.at = next; next < 0 {
		c.fail()
	}
	return value
}

// varintAt returns the varint at a place and the place after it, which is negative if there is none.
func varintAt(data []byte, at int) (value uint64, next int) {
	for shift := 0; uint(at) < uint(len(data)) && shift < 64; shift += 7 {
		last := data[at]
		at++
		value |= uint64(last&0x7f) << (shift & 63)
		if last < 0x80 {
			return value, at
		}
	}
	return 0, -1
}

// values reads up to len(into) values of a list, and returns how many it read. One tight loop for a run of values is
// several times faster than a call for each.
func (c *cursor) values(into []int64) int {
	data, at := c.data, c.at
	for i := range into {
		if uint(at) >= uint(len(data)) {
			c.at = at
			return i
		}
		// Nearly all values take three bytes or fewer.
		switch first := int64(data[at]); {
		case first < 0x80:
			into[i], at = first, at+1
		case at+2 < len(data) && data[at+1] < 0x80:
			into[i], at = first&0x7f|int64(data[at+1])<<7, at+2
		case at+2 < len(data) && data[at+2] < 0x80:
			into[i], at = first&0x7f|int64(data[at+1]&0x7f)<<7|int64(data[at+2])<<14, at+3
		default:
			var value uint64
			if value, at = varintAt(data, at); at < 0 {
				c.fail()
				return i
			}
			into[i] = int64(value)
		}
	}
	c.at = at
	return len(into)
}

// fill is values for a list that must have that many left.
func (c *cursor) fill(into []int64) {
	if c.values(into) < len(into) {
		c.fail()
	}
}

// fillOptional is fill for a list that the file may leave out altogether.
func (c *cursor) fillOptional(into []int64) {
	if len(c.data) == 0 {
		clear(into)
		return
	}
	c.fill(into)
}

// countValues returns the number of values in a packed list, unless one of them is cut short or suspiciously long.
func countValues(data []byte) (count int, sound bool) {
	// length counts the bytes of a value that are not its last. Masks stand in for branches, which could not be predicted.
	const longest = 7
	var length, lengths int
	for _, b := range data {
		continues := int(b >> 7)
		length = (length + 1) & -continues
		lengths |= length
		count += 1 - continues
	}
	return count, length == 0 && lengths <= longest
}

// skipZero reads the next value if it is a plain zero, and reports whether it was.
func (c *cursor) skipZero() bool {
	if c.more() && c.data[c.at] == 0 {
		c.at++
		return true
	}
	return false
}

func (c *cursor) signed() int64 {
	return unzigzag(c.varint())
}

func unzigzag(value uint64) int64 {
	return int64(value>>1) ^ -int64(value&1)
}

func (c *cursor) field() field {
	key, start := varintAt(c.data, c.at)
	var size uint64
	switch key & 7 {
	case wireVarint:
		_, end := varintAt(c.data, start)
		size = uint64(end - start)
	case wireBytes:
		size, start = varintAt(c.data, start)
	case wireFixed64:
		size = 8
	case wireFixed32:
		size = 4
	default:
		start = -1
	}
	if start < 0 || size > uint64(len(c.data)-start) {
		c.fail()
		return field{}
	}
	c.at = start + int(size)
	return field{number: key >> 3, bytes: c.data[start:c.at]}
}

// numberField is field for a message of numbers, which it decodes only once.
func (c *cursor) numberField() (number, value uint64) {
	if key, start := varintAt(c.data, c.at); key&7 == wireVarint {
		if value, end := varintAt(c.data, start); end >= 0 {
			c.at = end
			return key >> 3, value
		}
	}
	return c.field().number, 0
}

// list makes c a cursor over a packed list. Keeping only the last of several pieces would lose data, so that is a fault.
func (c *cursor) list(f field) {
	c.data, c.at, c.failed = f.bytes, 0, c.failed || len(c.data) > 0
}

// exhausted reports whether every list was read to its end, and no further.
func exhausted(lists ...*cursor) bool {
	for _, list := range lists {
		if list.failed || list.more() {
			return false
		}
	}
	return true
}
