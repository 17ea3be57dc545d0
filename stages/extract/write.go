package extract

import (
	"encoding/binary"
	"iter"
	"sync"

	"github.com/placegate/placegate/pipeline"
	"github.com/placegate/placegate/schemas"
	"github.com/placegate/placegate/stages/internal/extsort"
	"github.com/placegate/placegate/stages/internal/packed"
)

const (
	// groupBytes ends a row group of large shapes early. It may not depend on the memory, since the output must not.
	groupBytes = 24 << 20
	// batchRows keeps the rows on their way to the encoder within the processor's cache.
	batchRows = 128
)

// unpackFunc sets row to the next row of a record. The row may hold what an earlier call left there.
type unpackFunc[Row any] func(u *unpacker, head recordHead, r *packed.Reader, row *Row)

func (j *job) write(result *scan) error {
	task := j.env.Begin("writing", result.places)
	defer task.Done()
	if err := writeTable(j, schemas.Places, result.sorters.places, (*unpacker).place, task.Advance); err != nil {
		return err
	}
	unshown := func(int64) {}
	if err := writeTable(j, schemas.Features, result.sorters.features, (*unpacker).feature, unshown); err != nil {
		return err
	}
	return writeTable(j, schemas.Problems, result.sorters.problems, (*unpacker).problem, unshown)
}

// groupBuffers hold the records of a row group while it waits for an encoder.
var groupBuffers = sync.Pool{New: func() any { return &packed.Writer{Data: make([]byte, 0, groupBytes)} }}

// writeTable cuts the sorted records that lie within the area into row groups, which the encoders unpack in parallel.
func writeTable[Row any](j *job, table schemas.Table[Row], sorter *extsort.Sorter, unpack unpackFunc[Row], advance func(int64)) error {
	defer sorter.Close()
	return pipeline.WriteGroups(j.env, table, func(yield func(iter.Seq[[]Row], error) bool) {
		group, rows := groupBuffers.Get().(*packed.Writer), 0
		for record, err := range sorter.Sorted() {
			if err != nil {
				yield(nil, err)
				return
			}
			head := unpackHead(&packed.Reader{Data: record})
			if !j.within.keeps(head) {
				continue
			}
			if rows+head.rows > pipeline.GroupRows || rows > 0 && len(group.Data)+len(record)+binary.MaxVarintLen64 > groupBytes {
				advance(int64(rows))
				if !yield(unpackGroup(group, &j.words, unpack), nil) {
					return
				}
				group, rows = groupBuffers.Get().(*packed.Writer), 0
			}
			group.Bytes(record)
			rows += head.rows
		}
		yield(unpackGroup(group, &j.words, unpack), nil)
	})
}

func unpackGroup[Row any](group *packed.Writer, words *packed.Glossary, unpack unpackFunc[Row]) iter.Seq[[]Row] {
	return func(yield func([]Row) bool) {
		defer groupBuffers.Put(group)
		defer group.Reset()
		batch, filled := make([]Row, batchRows), 0
		u := unpacker{words: words}
		var record packed.Reader
		for records := (packed.Reader{Data: group.Data}); len(records.Rest()) > 0; {
			record = packed.Reader{Data: records.Bytes()}
			head := unpackHead(&record)
			for range head.rows {
				unpack(&u, head, &record, &batch[filled])
				if filled++; filled == len(batch) {
					if !yield(batch) {
						return
					}
					filled, u.wkb = 0, u.wkb[:0]
				}
			}
		}
		yield(batch[:filled])
	}
}
