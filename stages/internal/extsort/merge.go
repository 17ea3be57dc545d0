package extsort

import (
	"bufio"
	"container/heap"
	"encoding/binary"
	"errors"
	"fmt"
	"io"
	"iter"
	"slices"

	conciter "github.com/sourcegraph/conc/iter"
)

// The read buffers of all runs share mergeBytes, within these bounds for each.
const (
	mergeBytes   = 16 << 20
	minReadBytes = 16 << 10
)

// run is a sorted sequence of records, with key and record set to its first.
type run struct {
	key    Key
	record []byte
	// advance moves to the next record, or returns io.EOF.
	advance func() error
}

// Sorted yields every record in order of key. A record is valid until the next. No buffer may be added to meanwhile.
func (s *Sorter) Sorted() iter.Seq2[[]byte, error] {
	return func(yield func([]byte, error) bool) {
		if err := s.merge(yield); err != nil {
			yield(nil, fmt.Errorf("reading sorted records back from disk: %w", err))
		}
	}
}

func (s *Sorter) merge(yield func([]byte, error) bool) error {
	conciter.ForEach(s.buffers, func(buffer **Buffer) { (*buffer).sort() })
	var all []*run
	for _, buffer := range s.buffers {
		all = append(all, memoryRun(buffer))
	}
	for _, section := range s.runs {
		readBytes := min(max(mergeBytes/len(s.runs), minReadBytes), ioBytes)
		all = append(all, fileRun(bufio.NewReaderSize(io.NewSectionReader(section, 0, section.Size()), readBytes)))
	}

	var pending runHeap
	for _, r := range all {
		if err := r.advance(); err == nil {
			pending = append(pending, r)
		} else if !errors.Is(err, io.EOF) {
			return err
		}
	}
	heap.Init(&pending)
	for len(pending) > 0 && yield(pending[0].record, nil) {
		switch err := pending[0].advance(); {
		case err == nil:
			heap.Fix(&pending, 0)
		case errors.Is(err, io.EOF):
			heap.Pop(&pending)
		default:
			return err
		}
	}
	return nil
}

func memoryRun(buffer *Buffer) *run {
	r, left := &run{}, buffer.entries
	r.advance = func() error {
		if len(left) == 0 {
			return io.EOF
		}
		if len(left)%warmEntries == 0 {
			buffer.warm(left)
		}
		r.key, r.record = left[0].key, buffer.record(&left[0])
		left = left[1:]
		return nil
	}
	return r
}

func fileRun(reader io.Reader) *run {
	r, header := &run{}, make([]byte, headerBytes)
	r.advance = func() error {
		if _, err := io.ReadFull(reader, header); err != nil {
			return err
		}
		for i := range r.key {
			r.key[i] = binary.LittleEndian.Uint64(header[8*i:])
		}
		size := int(binary.LittleEndian.Uint32(header[keyBytes:]))
		r.record = slices.Grow(r.record[:0], size)[:size]
		_, err := io.ReadFull(reader, r.record)
		if errors.Is(err, io.EOF) {
			return io.ErrUnexpectedEOF
		}
		return err
	}
	return r
}

// runHeap keeps the run with the least key first.
type runHeap []*run

func (h runHeap) Len() int           { return len(h) }
func (h runHeap) Less(i, j int) bool { return h[i].key.compare(&h[j].key) < 0 }
func (h runHeap) Swap(i, j int)      { h[i], h[j] = h[j], h[i] }
func (h *runHeap) Push(r any)        { *h = append(*h, r.(*run)) }

func (h *runHeap) Pop() any {
	last := (*h)[len(*h)-1]
	*h = (*h)[:len(*h)-1]
	return last
}
