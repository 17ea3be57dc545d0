// Package packed encodes the records that a run spills to its own scratch files. The format is never stored for longer.
package packed

import (
	"encoding/binary"
	"math"
)

// longStep marks a step that follows in four bytes.
const longStep = math.MinInt16

// Writer appends values to Data.
type Writer struct {
	Data []byte
}

// Reset empties the writer and keeps its memory.
func (w *Writer) Reset() { w.Data = w.Data[:0] }

// Int appends a number, in fewer bytes the nearer it is to zero.
func (w *Writer) Int(value int64) { w.Data = binary.AppendVarint(w.Data, value) }

// Count appends a length.
func (w *Writer) Count(count int) { w.Data = binary.AppendUvarint(w.Data, uint64(count)) }

// Bool appends a flag.
func (w *Writer) Bool(value bool) {
	if value {
		w.Count(1)
	} else {
		w.Count(0)
	}
}

// Word appends a number in four bytes, which is faster than Int when it is large.
func (w *Writer) Word(value uint32) { w.Data = binary.LittleEndian.AppendUint32(w.Data, value) }

// Step appends a number that is mostly small. Unlike Int, it takes two bytes for all of those, so the length is predictable.
func (w *Writer) Step(value int32) {
	if value == int32(int16(value)) && value != longStep {
		w.Data = binary.LittleEndian.AppendUint16(w.Data, uint16(value))
		return
	}
	w.Data = binary.LittleEndian.AppendUint16(w.Data, -longStep)
	w.Word(uint32(value))
}

// Float appends a number exactly.
func (w *Writer) Float(value float64) {
	w.Data = binary.LittleEndian.AppendUint64(w.Data, math.Float64bits(value))
}

// Text appends a string.
func (w *Writer) Text(text string) {
	w.Count(len(text))
	w.Data = append(w.Data, text...)
}

// Bytes appends a byte slice.
func (w *Writer) Bytes(data []byte) {
	w.Count(len(data))
	w.Data = append(w.Data, data...)
}

// Reader takes values from Data, in the order that a Writer appended them.
type Reader struct {
	Data []byte
	at   int
	// text is a copy of the end of Data, made at the first string, from which every string is cut.
	text string
}

// Rest returns what has not been read.
func (r *Reader) Rest() []byte { return r.Data[r.at:] }

func (r *Reader) varint() (value uint64) {
	for shift := 0; ; shift += 7 {
		next := r.Data[r.at]
		r.at++
		value |= uint64(next&0x7f) << (shift & 63)
		if next < 0x80 {
			return value
		}
	}
}

// Int reads a number.
func (r *Reader) Int() int64 {
	value := r.varint()
	return int64(value>>1) ^ -int64(value&1)
}

// Count reads a length.
func (r *Reader) Count() int { return int(r.varint()) }

// Bool reads a flag.
func (r *Reader) Bool() bool { return r.take(1)[0] != 0 }

func (r *Reader) take(size int) []byte {
	r.at += size
	return r.Data[r.at-size : r.at : r.at]
}

// Word reads a number.
func (r *Reader) Word() uint32 { return binary.LittleEndian.Uint32(r.take(4)) }

// Step reads a number.
func (r *Reader) Step() int32 {
	if value := int16(binary.LittleEndian.Uint16(r.take(2))); value != longStep {
		return int32(value)
	}
	return int32(r.Word())
}

// Float reads a number.
func (r *Reader) Float() float64 { return math.Float64frombits(binary.LittleEndian.Uint64(r.take(8))) }

// Share gives the reader a copy of Rest to cut strings from, so that it need not make one.
func (r *Reader) Share(text string) { r.text = text }

// Text reads a string. The first one copies the rest of the record, so bulky bytes belong before it.
func (r *Reader) Text() string {
	size := r.Count()
	if r.text == "" {
		r.text = string(r.Rest())
	}
	start := len(r.text) - (len(r.Data) - r.at)
	r.at += size
	return r.text[start : start+size]
}

// Bytes reads a byte slice, which shares the record's memory.
func (r *Reader) Bytes() []byte { return r.take(r.Count()) }
