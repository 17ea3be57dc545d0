package segment

import (
	"bufio"
	"cmp"
	"encoding/binary"
	"encoding/json"
	"errors"
	"math"
	"os"
	"slices"
	"strings"

	"github.com/zeebo/xxh3"

	"github.com/placegate/placegate/schemas"
	"github.com/placegate/placegate/stages/internal/bm25"
	"github.com/placegate/placegate/stages/internal/passages"
)

// titleWeight is how many times a word of the title counts, in the first passage.
const titleWeight = 2

// indexer builds an index in memory.
type indexer struct {
	header
	labels                         map[Label]int
	keys                           []key
	rows, versions, spans, lengths []byte

	lists []postingList
	// numbers has each term's place in lists, by hash. words has the same for each word, as it is written, that is one term.
	// Looking words up is most of the work, and with hashes for keys it touches less memory.
	numbers, words map[uint64]int32
}

type key struct {
	hash uint64
	row  uint32
}

// postingList is a term's postings. The last waits in passage and count, until the term is met in a later passage.
type postingList struct {
	encoded          []byte
	hash             uint64
	written, passage uint32
	count, holders   uint32
}

func (l *postingList) flush() {
	if l.count > 0 {
		l.encoded = binary.AppendUvarint(l.encoded, uint64(l.passage-l.written)<<countBits|uint64(min(l.count, maxCount)-1))
		l.written, l.count = l.passage, 0
		l.holders++
	}
}

func newIndexer() *indexer {
	return &indexer{labels: map[Label]int{}, numbers: map[uint64]int32{}, words: map[uint64]int32{}}
}

// passagesOf gives a document without text one passage, which holds its title's terms.
func passagesOf(document *schemas.Document) []passages.Passage {
	if all := passages.Split(document.Text); len(all) > 0 {
		return all
	}
	return []passages.Passage{{}}
}

func versionOf(document *schemas.Document) version {
	rest := *document
	rest.Text = ""
	columns, _ := json.Marshal(&rest) // A document holds only texts and booleans.
	return version{
		Digest: xxh3.HashStringSeed(document.Text, xxh3.Hash(columns)), Content: xxh3.HashString(document.SHA256),
		FirstSeen: dayNumber(document.FirstSeen), ChangedOn: dayNumber(document.ChangedOn),
	}
}

func (b *indexer) add(document *schemas.Document, current version) {
	label := labelOf(document)
	if _, isKnown := b.labels[label]; !isKnown {
		b.labels[label] = len(b.Labels)
		b.Labels = append(b.Labels, label)
	}
	b.keys = append(b.keys, key{keyOf(document.ID), uint32(b.Documents)})
	b.rows = order.AppendUint32(b.rows, uint32(b.Passages))
	b.rows = order.AppendUint32(b.rows, uint32(dayNumber(Day(document))))
	b.rows = order.AppendUint32(b.rows, uint32(b.labels[label]))
	b.versions, _ = binary.Append(b.versions, order, current) // Its size is fixed.
	b.Documents++

	length := b.addWords(document.Title, titleWeight) + b.addWords(document.Author, 1)
	for _, passage := range passagesOf(document) {
		length = min(length+b.addWords(passage.Text, 1), math.MaxUint8)
		b.spans = order.AppendUint32(order.AppendUint32(b.spans, uint32(passage.Start)), uint32(passage.End))
		b.lengths = append(b.lengths, byte(length))
		b.Length += int64(length)
		b.Passages++
		length = 0
	}
}

// addWords adds a text to the passage that is being indexed, and returns its number of terms.
func (b *indexer) addWords(text string, weight uint32) (length int) {
	for word := range strings.FieldsSeq(text) {
		written := xxh3.HashString(word)
		if number, isKnown := b.words[written]; isKnown {
			b.post(number, weight)
			length++
			continue
		}
		terms := bm25.Terms(word)
		for _, term := range terms {
			number := b.numberOf(term)
			if b.post(number, weight); len(terms) == 1 {
				b.words[written] = number
			}
		}
		length += len(terms)
	}
	return length
}

func (b *indexer) post(number int32, weight uint32) {
	list := &b.lists[number]
	if passage := uint32(b.Passages); list.passage != passage {
		list.flush()
		list.passage = passage
	}
	list.count += weight
}

func (b *indexer) numberOf(term string) int32 {
	hash := xxh3.HashString(term)
	number, isKnown := b.numbers[hash]
	if !isKnown {
		number = int32(len(b.lists))
		b.numbers[hash], b.lists = number, append(b.lists, postingList{hash: hash})
	}
	return number
}

// write ends the indexer's use.
func (b *indexer) write(path string) error {
	b.Terms = len(b.lists)
	head, err := json.Marshal(b.header)
	if err != nil {
		return err
	}
	slices.SortFunc(b.keys, func(a, b key) int { return cmp.Or(cmp.Compare(a.hash, b.hash), cmp.Compare(a.row, b.row)) })
	var keys, terms []byte
	for _, each := range b.keys {
		keys = order.AppendUint32(order.AppendUint64(keys, each.hash), each.row)
	}
	slices.SortFunc(b.lists, func(a, b postingList) int { return cmp.Compare(a.hash, b.hash) })
	var offset uint64
	for i := range b.lists {
		list := &b.lists[i]
		list.flush()
		terms, _ = binary.Append(terms, order, term{list.hash, offset, uint32(len(list.encoded)), list.holders}) // Its size is fixed.
		offset += uint64(len(list.encoded))
	}

	file, err := os.Create(path)
	if err != nil {
		return err
	}
	// Flush reports the first error of any write.
	output := bufio.NewWriter(file)
	for _, part := range [][]byte{order.AppendUint32(nil, uint32(len(head))), head, keys, b.rows, b.versions, b.spans, b.lengths, terms} {
		_, _ = output.Write(part)
	}
	for i := range b.lists {
		_, _ = output.Write(b.lists[i].encoded)
	}
	return errors.Join(output.Flush(), file.Close())
}
