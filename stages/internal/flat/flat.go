// Package flat holds lists of texts and numbers in a few large arrays, which load at the speed of a copy and cost the
// garbage collector nothing.
package flat

import "math/bits"

// Texts is a list of strings. The zero value is empty.
type Texts struct {
	Ends  []uint32
	Bytes []byte
}

// Add appends a text.
func (t *Texts) Add(text string) {
	t.Bytes = append(t.Bytes, text...)
	t.Ends = append(t.Ends, uint32(len(t.Bytes)))
}

// Len returns the number of texts.
func (t *Texts) Len() int { return len(t.Ends) }

// View returns a text without copying it. It must not be changed.
func (t *Texts) View(at uint32) []byte { return t.Bytes[start(t.Ends, at):t.Ends[at]] }

// At returns a text.
func (t *Texts) At(at uint32) string { return string(t.View(at)) }

// Lists is a list of lists of numbers. The zero value is empty.
type Lists struct {
	Ends  []uint32
	Items []uint32
}

// Add appends a list.
func (l *Lists) Add(items ...uint32) {
	l.Items = append(l.Items, items...)
	l.Ends = append(l.Ends, uint32(len(l.Items)))
}

// Len returns the number of lists.
func (l *Lists) Len() int { return len(l.Ends) }

// At returns a list. It must not be changed.
func (l *Lists) At(at uint32) []uint32 { return l.Items[start(l.Ends, at):l.Ends[at]:l.Ends[at]] }

func start(ends []uint32, at uint32) uint32 {
	if at == 0 {
		return 0
	}
	return ends[at-1]
}

// Group returns count lists, which hold the items in the order in which pairs adds them. It calls pairs twice.
func Group(count int, pairs func(add func(list, item uint32))) Lists {
	next := make([]uint32, count)
	pairs(func(list, _ uint32) { next[list]++ })
	var total uint32
	for list, size := range next {
		next[list] = total
		total += size
	}
	items := make([]uint32, total)
	pairs(func(list, item uint32) {
		items[next[list]] = item
		next[list]++
	})
	return Lists{Ends: next, Items: items}
}

// Finder finds the places in an array that hold a key.
type Finder struct {
	keys    []uint32
	buckets Lists
	shift   int
	// present has a bit for each key. It is small enough to stay in the processor's cache, and turns most misses away.
	present []uint64
}

// NewFinder returns a Finder over keys, which it keeps.
func NewFinder(keys []uint32) *Finder {
	width := bits.Len(uint(len(keys) / 2))
	finder := &Finder{keys: keys, shift: 32 - width, present: make([]uint64, 1<<width*bitsPerBucket/64+1)}
	for _, key := range keys {
		bit := finder.bit(key)
		finder.present[bit/64] |= 1 << (bit % 64)
	}
	finder.buckets = Group(1<<width, func(add func(list, item uint32)) {
		for at, key := range keys {
			add(finder.bucket(key), uint32(at))
		}
	})
	return finder
}

// FindTexts returns a Finder over the Hash of each text.
func FindTexts(texts *Texts) *Finder {
	keys := make([]uint32, texts.Len())
	for at := range keys {
		keys[at] = Hash(texts.View(uint32(at)))
	}
	return NewFinder(keys)
}

const bitsPerBucket = 16

func (f *Finder) bit(key uint32) uint64 {
	const goldenRatio = 0x9E3779B1
	return uint64(key*goldenRatio) * bitsPerBucket >> f.shift
}

func (f *Finder) bucket(key uint32) uint32 { return uint32(f.bit(key) / bitsPerBucket) }

// Append appends the places of a key, in order.
func (f *Finder) Append(places []uint32, key uint32) []uint32 {
	if bit := f.bit(key); f.present[bit/64]&(1<<(bit%64)) == 0 {
		return places
	}
	for _, at := range f.buckets.At(f.bucket(key)) {
		if f.keys[at] == key {
			places = append(places, at)
		}
	}
	return places
}

// Hash is FNV-1a. Different texts may share a hash, so what is found by one must be checked.
func Hash[Text string | []byte](text Text) uint32 {
	const offset, prime = 2166136261, 16777619
	hash := uint32(offset)
	for i := range len(text) {
		hash = (hash ^ uint32(text[i])) * prime
	}
	return hash
}
