package parquetio

import (
	"errors"
	"fmt"
	"io"
	"iter"
	"os"
	"slices"

	"github.com/parquet-go/parquet-go"
)

const readBatchRows = 256

// Filter keeps the rows whose text column has one of the values.
type Filter struct {
	Column string
	Values []string
	// AnyValue keeps instead the rows in which the column is not null.
	AnyValue bool
}

// Read yields the rows of a file that pass every filter. Row may leave out columns, which are then not read, and may
// have columns that the file lacks, which are then zero. An error is the last thing yielded.
func Read[Row any](path string, filters ...Filter) iter.Seq2[Row, error] {
	return func(yield func(Row, error) bool) {
		if err := read(path, filters, yield); err != nil && !errors.Is(err, errStopped) {
			var none Row
			yield(none, fmt.Errorf("reading %s: %w", path, err))
		}
	}
}

var errStopped = errors.New("the caller stopped reading")

func read[Row any](path string, filters []Filter, yield func(Row, error) bool) error {
	file, closeFile, err := open(path)
	if err != nil {
		return err
	}
	defer closeFile()
	schema := parquet.SchemaOf(new(Row))
	conversion, err := parquet.Convert(schema, file.Schema())
	if err != nil {
		return err
	}
	passes, err := compile(schema, filters)
	if err != nil {
		return err
	}
	for _, group := range file.RowGroups() {
		err := eachRow(parquet.ConvertRowGroup(group, conversion), func(values parquet.Row) error {
			if !passes(values) {
				return nil
			}
			var row Row
			if err := schema.Reconstruct(&row, values); err != nil {
				return err
			}
			if !yield(row, nil) {
				return errStopped
			}
			return nil
		})
		if err != nil {
			return err
		}
	}
	return nil
}

func eachRow(group parquet.RowGroup, visit func(parquet.Row) error) error {
	rows := group.Rows()
	defer rows.Close()
	batch := make([]parquet.Row, readBatchRows)
	for {
		count, readErr := rows.ReadRows(batch)
		for _, row := range batch[:count] {
			if err := visit(row); err != nil {
				return err
			}
		}
		if errors.Is(readErr, io.EOF) {
			return nil
		}
		if readErr != nil {
			return readErr
		}
	}
}

// compile returns a test of a row's raw values, which costs far less than building the row.
func compile(schema *parquet.Schema, filters []Filter) (func(parquet.Row) bool, error) {
	wanted := map[int]Filter{}
	for _, filter := range filters {
		leaf, ok := schema.Lookup(filter.Column)
		if !ok {
			return nil, fmt.Errorf("there is no column %q to filter on", filter.Column)
		}
		wanted[leaf.ColumnIndex] = filter
	}
	return func(row parquet.Row) bool {
		for column, filter := range wanted {
			at := slices.IndexFunc(row, func(value parquet.Value) bool { return value.Column() == column })
			if passes := filter.AnyValue && !row[at].IsNull() || slices.Contains(filter.Values, string(row[at].ByteArray())); !passes {
				return false
			}
		}
		return true
	}, nil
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
