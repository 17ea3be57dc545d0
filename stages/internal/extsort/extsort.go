// Package extsort sorts more records than memory holds, by spilling sorted runs to one scratch file and merging them.
package extsort

import (
	"bufio"
	"encoding/binary"
	"errors"
	"fmt"
	"io"
	"os"
	"slices"
	"sync"

	"github.com/placegate/placegate/stages/internal/bulk"
)

const (
	// ioBytes is the most that is read or written at once.
	ioBytes = 256 << 10
	// A stored record follows a header of its key and its length.
	keyBytes    = 8 * len(Key{})
	headerBytes = keyBytes + 4
	// entryBytes is what a record costs in a buffer's list of entries, with room for that list to grow.
	entryBytes = 48
	// warmEntries is how many records are fetched from memory at once.
	warmEntries = 32
)

// Key orders records by its first word, then its second, then its third. Records with equal keys come in no fixed order.
type Key [3]uint64

func (k *Key) compare(other *Key) int {
	for i := range k {
		if k[i] < other[i] {
			return -1
		}
		if k[i] > other[i] {
			return 1
		}
	}
	return 0
}

// Sorter gathers records through its buffers, and then yields them in order.
type Sorter struct {
	dir string

	mutex   sync.Mutex
	buffers []*Buffer
	file    *os.File
	size    int64
	runs    []*io.SectionReader
}

// New returns a sorter that spills to a file in dir.
func New(dir string) *Sorter {
	return &Sorter{dir: dir}
}

// Close frees the sorter's memory and removes its file.
func (s *Sorter) Close() error {
	file := s.file
	s.buffers, s.file, s.runs = nil, nil, nil
	if file == nil {
		return nil
	}
	return errors.Join(file.Close(), os.Remove(file.Name()))
}

// Buffer takes the records of one goroutine.
type Buffer struct {
	sorter *Sorter
	limit  int64
	// chunkBytes is the unit in which the buffer grows, so that growing never copies.
	chunkBytes int

	entries []entry
	chunks  [][]byte
	// filling is the index of the chunk that takes the next record.
	filling int
	used    int64
	// warmed only keeps the compiler from dropping the reads of warm.
	warmed byte
}

// entry holds no pointer, so the garbage collector need not scan millions of them.
type entry struct {
	key                 Key
	chunk, offset, size uint32
}

// NewBuffer returns a buffer that holds about limit bytes before it spills.
func (s *Sorter) NewBuffer(limit int64) *Buffer {
	s.mutex.Lock()
	defer s.mutex.Unlock()
	buffer := &Buffer{sorter: s, limit: limit, chunkBytes: bulk.ChunkBytes(limit)}
	s.buffers = append(s.buffers, buffer)
	return buffer
}

// Add copies a record into the buffer.
func (b *Buffer) Add(key Key, record []byte) error {
	if b.used >= b.limit {
		if err := b.spill(); err != nil {
			return fmt.Errorf("spilling sorted records to disk: %w", err)
		}
	}
	for b.filling < len(b.chunks) && len(b.chunks[b.filling])+len(record) > cap(b.chunks[b.filling]) {
		b.filling++
	}
	if b.filling == len(b.chunks) {
		b.chunks = append(b.chunks, bulk.New(max(b.chunkBytes, len(record))))
	}
	chunk := &b.chunks[b.filling]
	if len(b.entries) == cap(b.entries) {
		b.growEntries()
	}
	b.entries = append(b.entries, entry{key, uint32(b.filling), uint32(len(*chunk)), uint32(len(record))})
	*chunk = append(*chunk, record...)
	b.used += int64(len(record)) + entryBytes
	return nil
}

// growEntries makes room for as many entries as the limit is likely to hold, in few steps, since each leaves the list
// before it as garbage.
func (b *Buffer) growEntries() {
	const fewest, mostGrowth = 16, 8
	growth := min(float64(b.limit)/float64(b.used+1), mostGrowth) + 1.0/8
	b.entries = append(make([]entry, 0, fewest+int(growth*float64(len(b.entries)))), b.entries...)
}

func (b *Buffer) sort() {
	sortEntries(b.entries, keyWordBits-digitBits)
}

func (b *Buffer) record(e *entry) []byte {
	return b.chunks[e.chunk][e.offset : e.offset+e.size]
}

// warm touches the records of the first few entries. Sorted records lie all over memory, and the processor fetches many
// at once here for about the price of one.
func (b *Buffer) warm(entries []entry) {
	const cacheLineBytes = 64
	var sum byte
	for i := range entries[:min(len(entries), warmEntries)] {
		if record := b.record(&entries[i]); len(record) > 0 {
			sum += record[0] + record[min(cacheLineBytes, len(record)-1)] + record[len(record)-1]
		}
	}
	b.warmed = sum
}

func (b *Buffer) spill() error {
	b.sort()
	output, err := b.sorter.reserveRun(b.used - int64(len(b.entries)*(entryBytes-headerBytes)))
	if err != nil {
		return err
	}
	writer := bufio.NewWriterSize(output, ioBytes)
	header := make([]byte, 0, headerBytes)
	for i := range b.entries {
		if i%warmEntries == 0 {
			b.warm(b.entries[i:])
		}
		e := &b.entries[i]
		header = header[:0]
		for _, word := range e.key {
			header = binary.LittleEndian.AppendUint64(header, word)
		}
		// A bufio.Writer keeps its first error for Flush.
		_, _ = writer.Write(binary.LittleEndian.AppendUint32(header, e.size))
		_, _ = writer.Write(b.record(e))
	}
	// Chunks made for one large record are let go; the others are reused.
	b.chunks = slices.DeleteFunc(b.chunks, func(chunk []byte) bool { return cap(chunk) > b.chunkBytes })
	for i := range b.chunks {
		b.chunks[i] = b.chunks[i][:0]
	}
	b.entries, b.filling, b.used = b.entries[:0], 0, 0
	return writer.Flush()
}

// reserveRun sets aside a stretch of the file, so that buffers can spill at the same time.
func (s *Sorter) reserveRun(size int64) (io.Writer, error) {
	s.mutex.Lock()
	defer s.mutex.Unlock()
	if s.file == nil {
		file, err := os.CreateTemp(s.dir, "sort-")
		if err != nil {
			return nil, err
		}
		s.file = file
	}
	start := s.size
	s.size += size
	s.runs = append(s.runs, io.NewSectionReader(s.file, start, size))
	return io.NewOffsetWriter(s.file, start), nil
}
