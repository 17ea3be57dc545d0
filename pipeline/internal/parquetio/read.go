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

	"github.com/parquet-go/parquet-go"
	"github.com/sourcegraph/conc/panics"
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
// Another goroutine decodes a few batches ahead of the caller.
func Read[Row any](path string, filters ...Filter) iter.Seq2[Row, error] {
	return func(yield func(Row, error) bool) {
		batches, stop := make(chan []Row, batchesAhead), make(chan struct{})
		var err error
		go func() {
			defer close(batches)
			// The library may panic on a damaged page.
			recovered := panics.Try(func() {
				err = read(path, filters, func(batch []Row) bool {
					select {
					case batches <- batch:
						return true
					case <-stop:
						return false
					}
				})
			})
			if recovered != nil {
				err = fmt.Errorf("the file is damaged: %v", recovered.Value)
			}
		}()
		defer func() {
			close(stop)
			for range batches {
				// Draining waits for the file to be closed.
			}
		}()
		for batch := range batches {
			for i := range batch {
				if !yield(batch[i], nil) {
					return
				}
			}
		}
		if err != nil {
			var none Row
			yield(none, fmt.Errorf("reading %s: %w", path, err))
		}
	}
}

func read[Row any](path string, filters []Filter, send func([]Row) bool) error {
	file, closeFile, err := open(path)
	if err != nil {
		return err
	}
	defer closeFile()
	columns := cursors{}
	rows, err := columns.present(reflect.TypeFor[Row](), file.Root())
	if err != nil {
		return err
	}
	tests, err := columns.compile(file.Root(), filters, rows)
	if err != nil {
		return err
	}
	all := slices.Collect(maps.Values(columns))
	for _, group := range file.RowGroups() {
		for index, cursor := range columns {
			cursor.reader, cursor.unread, cursor.err = parquet.NewColumnChunkValueReader(group.ColumnChunks()[index]), nil, nil
		}
		sent, err := readGroup(group.NumRows(), all, tests, rows, send)
		for _, cursor := range all {
			cursor.reader.Close()
		}
		if !sent || err != nil {
			return err
		}
	}
	return nil
}

// readGroup sends the rows that pass, and reports whether all were wanted.
func readGroup[Row any](count int64, all []*cursor, tests []test, rows decoder, send func([]Row) bool) (bool, error) {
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
				return false, cursor.err
			}
		}
		if !send(batch) {
			return false, nil
		}
	}
	return true, nil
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
