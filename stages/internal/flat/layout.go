package flat

import (
	"encoding/binary"
	"fmt"
	"iter"
	"maps"
	"slices"
)

// Layout names the arrays of a structure, so that they can be stored and filled again.
type Layout struct {
	numbers map[string]*[]uint32
	bytes   map[string]*[]byte
}

// NewLayout returns a Layout with no arrays.
func NewLayout() *Layout {
	return &Layout{numbers: map[string]*[]uint32{}, bytes: map[string]*[]byte{}}
}

// Numbers adds an array of numbers.
func (l *Layout) Numbers(name string, numbers *[]uint32) { l.numbers[name] = numbers }

// Bytes adds an array of bytes.
func (l *Layout) Bytes(name string, bytes *[]byte) { l.bytes[name] = bytes }

// Texts adds the arrays of a list of texts.
func (l *Layout) Texts(name string, texts *Texts) {
	l.Bytes(name, &texts.Bytes)
	l.Numbers(name+".ends", &texts.Ends)
}

// Lists adds the arrays of a list of lists.
func (l *Layout) Lists(name string, lists *Lists) {
	l.Numbers(name, &lists.Items)
	l.Numbers(name+".ends", &lists.Ends)
}

// Encode yields the name and content of each array, in an order that is always the same.
func (l *Layout) Encode() iter.Seq2[string, []byte] {
	return func(yield func(string, []byte) bool) {
		for _, name := range slices.Sorted(maps.Keys(l.bytes)) {
			if !yield(name, *l.bytes[name]) {
				return
			}
		}
		for _, name := range slices.Sorted(maps.Keys(l.numbers)) {
			content := make([]byte, 0, numberBytes*len(*l.numbers[name]))
			for _, number := range *l.numbers[name] {
				content = binary.LittleEndian.AppendUint32(content, number)
			}
			if !yield(name, content) {
				return
			}
		}
	}
}

const numberBytes = 4

// Decode fills every array from what Encode yielded, which it keeps.
func (l *Layout) Decode(contents map[string][]byte) error {
	for name, bytes := range l.bytes {
		content, found := contents[name]
		if !found {
			return fmt.Errorf("the part %s is missing", name)
		}
		*bytes = content
	}
	for name, numbers := range l.numbers {
		content, found := contents[name]
		if !found {
			return fmt.Errorf("the part %s is missing", name)
		}
		decoded := make([]uint32, len(content)/numberBytes)
		for i := range decoded {
			decoded[i] = binary.LittleEndian.Uint32(content[i*numberBytes:])
		}
		*numbers = decoded
	}
	return nil
}
