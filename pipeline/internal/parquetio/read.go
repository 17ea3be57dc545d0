package parquetio

import (
	"errors"
	"fmt"
	"io"
	"iter"
	"maps"
	"os"
	"reflect"
	"slices"
	"sync"

	"github.com/parquet-go/parquet-go"
)

const (
	readBatchRows = 512
	batchesAhead  = 8
)

// Filter keeps the rows whose text column has one of the values.
type Filter struct {
	Column string
	Values []string
	// AnyValue keeps instead the rows in which the column is not null.
	AnyValue bool
}

// Read yields the rows of a file that pass every filter. Row may leave out columns, which are then not read, and may
// have columns that the file lacks, which are then zero. An error is the last thing yielded.
//
// Some row groups are decoded at once, ahead of the caller. With more than one, they wait whole in memory.
func Read[Row any](path string, groups int, filters ...Filter) iter.Seq2[Row, error] {
	return func(yield func(Row, error) bool) {
		if err := read(path, groups, filters, yield); err != nil {
			var none Row
			yield(none, fmt.Errorf("reading %s: %w", path, err))
		}
	}
}

// decoding is a row group that a goroutine is decoding. Its error is set before its batches are closed.
type decoding[Row any] struct {
	batches chan []Row
	err     error
}

func read[Row any](path string, ahead int, filters []Filter, yield func(Row, error) bool) error {
	file, closeFile, err := open(path)
	if err != nil {
		return err
	}
	defer closeFile()
	var decoders sync.WaitGroup
	defer decoders.Wait()
	stop := make(chan struct{})
	defer close(stop)

	room := batchesAhead
	if ahead > 1 {
		room = GroupRows / readBatchRows
	}
	var started []*decoding[Row]
	for groups := file.RowGroups(); len(groups)+len(started) > 0; started = started[1:] {
		for ; len(groups) > 0 && len(started) < ahead; groups = groups[1:] {
			group, next := groups[0], &decoding[Row]{batches: make(chan []Row, room)}
			started = append(started, next)
			decoders.Go(func() { next.run(file.Root(), group, filters, stop) })
		}
		for batch := range started[0].batches {
			for i := range batch {
				if !yield(batch[i], nil) {
					return nil
				}
			}
		}
		if started[0].err != nil {
			return started[0].err
		}
	}
	return nil
}

func (d *decoding[Row]) run(root *parquet.Column, group parquet.RowGroup, filters []Filter, stop <-chan struct{}) {
	defer close(d.batches)
	defer func() {
		// The library may panic on a damaged page.
		if fault := recover(); fault != nil {
			d.err = fmt.Errorf("the file is damaged: %v", fault)
		}
	}()
	columns := cursors{}
	rows, err := columns.present(reflect.TypeFor[Row](), root)
	var tests []test
	if err == nil {
		tests, err = columns.compile(root, filters, rows)
	}
	if d.err = err; err != nil {
		return
	}
	for index, cursor := range columns {
		cursor.reader = parquet.NewColumnChunkValueReader(group.ColumnChunks()[index])
		defer cursor.reader.Close()
	}
	d.err = readGroup(group.NumRows(), slices.Collect(maps.Values(columns)), tests, rows, func(batch []Row) bool {
		select {
		case d.batches <- batch:
			return true
		case <-stop:
			return false
		}
	})
}

// readGroup sends the rows that pass, until send refuses them.
func readGroup[Row any](count int64, all []*cursor, tests []test, rows decoder, send func([]Row) bool) error {
	for count > 0 {
		batch := make([]Row, 0, min(count, readBatchRows))
		for ; count > 0 && len(batch) < cap(batch); count-- {
			if slices.ContainsFunc(tests, test.fails) {
				for _, cursor := range all {
					cursor.skipRow()
				}
				continue
			}
			batch = batch[:len(batch)+1]
			rows.decode(reflect.ValueOf(&batch[len(batch)-1]).Elem())
		}
		for _, cursor := range all {
			if cursor.err != nil && !errors.Is(cursor.err, io.EOF) {
				return cursor.err
			}
		}
		if !send(batch) {
			return nil
		}
	}
	return nil
}

// test is a filter on the next value of a cursor, which costs far less than building the row.
type test struct {
	Filter
	cursor *cursor
}

func (t test) fails() bool {
	value := t.cursor.peek()
	if t.AnyValue {
		return value.IsNull()
	}
	return !slices.ContainsFunc(t.Values, func(wanted string) bool { return wanted == string(value.ByteArray()) })
}

func (c cursors) compile(root *parquet.Column, filters []Filter, rows decoder) ([]test, error) {
	var tests []test
	for _, filter := range filters {
		column := root.Column(filter.Column)
		if column == nil || !column.Leaf() || !slices.Contains(rows.leaves, c[column.Index()]) {
			return nil, fmt.Errorf("there is no column %q to filter on", filter.Column)
		}
		tests = append(tests, test{filter, c[column.Index()]})
	}
	return tests, nil
}

// Check reports a file that does not open as Parquet.
func Check(path string) error {
	_, closeFile, err := open(path)
	if err == nil {
		closeFile()
	}
	return err
}

func open(path string) (file *parquet.File, closeFile func(), err error) {
	input, err := os.Open(path)
	if err != nil {
		return nil, nil, err
	}
	info, err := input.Stat()
	if err == nil {
		file, err = parquet.OpenFile(input, info.Size())
	}
	if err != nil {
		return nil, nil, errors.Join(err, input.Close())
	}
	return file, func() { input.Close() }, nil
}
