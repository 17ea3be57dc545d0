// Package idindex maps ascending ids to values. It keeps as many as fit in memory, and the rest in a scratch file.
//
// An index is filled by one goroutine, sealed, and then read by many, each through its own reader. [Points] holds nodes,
// in far less room than [Bytes], which holds anything.
package idindex

import (
	"bufio"
	"errors"
	"fmt"
	"math"
	"math/bits"
	"os"
	"slices"

	"github.com/placegate/placegate/stages/internal/bulk"
)

const (
	// pageBytes is about the size of a page. It keeps a read from disk short.
	pageBytes  = 4 << 10
	writeBytes = 256 << 10
)

// fitsPage reports whether an id is near enough to a page's first to be stored as its distance from it.
func fitsPage(id, first int64) bool {
	return uint64(id-first) <= math.MaxUint32
}

// pageStore holds pages, each for the ids from its first up to the next page's.
type pageStore struct {
	dir string
	// memory is what is left to take, in chunks of chunkBytes.
	memory     int64
	chunkBytes int

	// firstIDs and counts have an entry for each page. The first pages are resident, and the rest lie in the file between offsets.
	firstIDs []int64
	counts   []uint16
	resident [][]byte
	offsets  []int64
	chunk    []byte
	file     *os.File
	writer   *bufio.Writer

	// guide spares a lookup most of the search for its page. The ids from the first on are cut into stretches of
	// 1<<guideShift, and it counts the pages that start before each.
	guide      []uint32
	guideShift int
}

func newPageStore(dir string, memory int64) pageStore {
	return pageStore{dir: dir, memory: memory, chunkBytes: bulk.ChunkBytes(memory), offsets: []int64{0}}
}

// addPage stores a copy of a page of count ids.
func (s *pageStore) addPage(firstID int64, count int, page []byte) error {
	s.firstIDs, s.counts = append(s.firstIDs, firstID), append(s.counts, uint16(count))
	if s.file == nil && len(s.chunk)+len(page) > cap(s.chunk) {
		if err := s.grow(len(page)); err != nil {
			return err
		}
	}
	if s.file == nil {
		s.chunk = append(s.chunk, page...)
		s.resident = append(s.resident, s.chunk[len(s.chunk)-len(page):])
		return nil
	}
	s.offsets = append(s.offsets, s.offsets[len(s.offsets)-1]+int64(len(page)))
	if _, err := s.writer.Write(page); err != nil {
		return fmt.Errorf("spilling an index to disk: %w", err)
	}
	return nil
}

// grow makes room for a page: in a new chunk while memory lasts, and from then on in the file.
func (s *pageStore) grow(size int) (err error) {
	size = max(size, s.chunkBytes)
	if s.memory -= int64(size); s.memory >= 0 {
		s.chunk = bulk.New(size)
		return nil
	}
	if s.file, err = os.CreateTemp(s.dir, "index-"); err != nil {
		return err
	}
	s.writer = bufio.NewWriterSize(s.file, writeBytes)
	return nil
}

func (s *pageStore) stretchOf(id int64) uint64 {
	return uint64(id-s.firstIDs[0]) >> s.guideShift
}

func (s *pageStore) seal() error {
	if pages := len(s.firstIDs); pages > 0 {
		s.guideShift = bits.Len64(uint64(s.firstIDs[pages-1]-s.firstIDs[0]) / uint64(pages))
		for number, firstID := range s.firstIDs {
			for uint64(len(s.guide)) <= s.stretchOf(firstID) {
				s.guide = append(s.guide, uint32(number))
			}
		}
		s.guide = append(s.guide, uint32(pages))
	}
	if s.writer == nil {
		return nil
	}
	return s.writer.Flush()
}

// Close frees the index's memory and removes its file.
func (s *pageStore) Close() error {
	file := s.file
	*s = pageStore{}
	if file == nil {
		return nil
	}
	return errors.Join(file.Close(), os.Remove(file.Name()))
}

// pageReader finds pages for one goroutine.
type pageReader struct {
	store *pageStore
	// cache holds pages of the file, each in the slot that its number gives.
	cache []cachedPage
	err   error

	// page is the one that was found last. It has count ids, from first to at most last.
	page        []byte
	count       int
	first, last int64
}

type cachedPage struct {
	number int
	data   []byte
}

func (s *pageStore) newReader(memory int64) pageReader {
	return pageReader{store: s, cache: make([]cachedPage, memory/(2*pageBytes)+1)}
}

// Err returns a failure to read the file. Get treats the ids that such a failure hides as absent.
func (r *pageReader) Err() error {
	return r.err
}

// covers reports whether the current page is the one that would hold an id. Neighbouring lookups mostly share a page.
func (r *pageReader) covers(id int64) bool {
	return r.page != nil && r.first <= id && id <= r.last
}

// turnTo makes the page that would hold an id the current one.
func (r *pageReader) turnTo(id int64) bool {
	firstIDs := r.store.firstIDs
	if len(firstIDs) == 0 || id < firstIDs[0] {
		return false
	}
	stretch := min(r.store.stretchOf(id), uint64(len(r.store.guide)-2))
	start, end := r.store.guide[stretch], r.store.guide[stretch+1]
	number, exact := slices.BinarySearch(firstIDs[start:end], id)
	if number += int(start); !exact {
		number--
	}
	r.count, r.first, r.last = int(r.store.counts[number]), firstIDs[number], math.MaxInt64
	if number+1 < len(firstIDs) {
		r.last = firstIDs[number+1] - 1
	}
	if !fitsPage(r.last, r.first) {
		r.last = r.first + math.MaxUint32
	}
	if number < len(r.store.resident) {
		r.page = r.store.resident[number]
	} else {
		r.page = r.readPage(number - len(r.store.resident))
	}
	return r.page != nil
}

// likelyRow returns where the current page would hold an id, at some distance from its first, if its ids were evenly spread.
func (r *pageReader) likelyRow(distance uint32) int {
	return int(uint64(distance) * uint64(r.count) / (uint64(r.last-r.first) + 1))
}

func (r *pageReader) readPage(number int) []byte {
	slot := &r.cache[number%len(r.cache)]
	if slot.data != nil && slot.number == number {
		return slot.data
	}
	start, end := r.store.offsets[number], r.store.offsets[number+1]
	if size := int(end - start); size > cap(slot.data) || cap(slot.data) > 2*pageBytes {
		// A slot that held one huge value gives its memory back.
		slot.data = make([]byte, max(size, pageBytes))
	}
	slot.number, slot.data = number, slot.data[:end-start]
	if _, err := r.store.file.ReadAt(slot.data, start); err != nil {
		slot.data, r.err = nil, fmt.Errorf("reading an index back from disk: %w", err)
	}
	return slot.data
}
