// Package tablefile reads any table that a user brings, as rows whose cells are reached by column name.
//
// It reads delimited text, XLSX, JSON Lines, JSON arrays, GeoJSON, Parquet and Arrow IPC, and knows a format by its
// content. Every cell is text. Every error is a *pipeline.InputError. Package placetable builds on it to read places.
//
//	table, err := tablefile.Open(path, tablefile.Options{Columns: tablefile.Columns("labels")})
//	if err != nil { ... }
//	defer table.Close()
//	for table.Next() {
//		row := table.Row()
//		use(row.Get("left_id"), row.Get("right_id"))
//	}
//	return table.Err()
package tablefile

import (
	"cmp"
	"errors"
	"fmt"
	"io"

	"github.com/placegate/placegate/pipeline"
	"github.com/placegate/placegate/stages/internal/tablerow"
)

// Options says what to look for in a table.
type Options struct {
	// Columns are the columns wanted. They also tell the header from any title above it.
	Columns []Column
	// Mapping gives the header of a column, by column name, and overrides its spellings. An empty header leaves it out.
	Mapping map[string]string
	// Sheet names the sheet of a workbook. By default it is the first of those with the most wanted columns.
	Sheet string
	// Encoding names the encoding of a text file, such as "windows-1256". By default it is detected.
	Encoding string
	// ShownPath is the file as messages name it, when the path is that of a copy.
	ShownPath string
	// KeepBadRows yields a row that cannot be read, with its Fault set. Otherwise such a row is an error.
	KeepBadRows bool
	// KeepUnclosedQuotes makes a quote that is never closed a fault of its line, and not of the file. A snapshot must not set it,
	// since that quote may be the only sign that the file was cut short.
	KeepUnclosedQuotes bool
}

// Reader streams the rows of a table, in the manner of bufio.Scanner. Blank rows are skipped.
type Reader struct {
	path    string
	input   *input
	options Options
	wanted  *wanted
	schema  tablerow.Schema
	// headerAt is the position of the header, in the formats that have a row for it.
	headerAt Position
	// bound gives the index of each wanted column that the file has.
	bound map[string]int

	source tablerow.Source
	row    Row
	err    error
	notes  []string
}

// Open opens a table and finds its columns. The caller closes the Reader.
func Open(path string, options Options) (*Reader, error) {
	r := &Reader{path: cmp.Or(options.ShownPath, path), options: options}
	r.row = Row{reader: r, cells: tablerow.Row{Schema: &r.schema}}
	if err := r.open(path); err != nil {
		r.Close()
		return nil, asInputError(r.path, r.row.Position(), err)
	}
	return r, nil
}

func (r *Reader) open(path string) (err error) {
	defer recoverDamage(&err)
	if r.wanted, err = newWanted(r.options.Columns, r.options.Mapping); err != nil {
		return err
	}
	if r.input, err = openInput(path); err != nil {
		return err
	}
	start, err := r.openFormat()
	if err != nil {
		return err
	}
	if r.schema.Keyed {
		if err := r.collectKeys(start); err != nil {
			return err
		}
	}
	if r.source, err = start(); err != nil {
		return err
	}
	return r.bind()
}

// collectKeys reads all the rows once, so that the headers are known before the first row, whatever the rows' order.
func (r *Reader) collectKeys(start tablerow.Opener) (err error) {
	r.source, err = start()
	for err == nil {
		err = r.advance()
	}
	if !isEnd(err) {
		return err
	}
	r.row.cells.Position = Position{}
	return nil
}

// isEnd tells the end of a table from a wrapped io.EOF, which is a file cut short.
func isEnd(err error) bool {
	return err == io.EOF //nolint:errorlint // Wrapping changes the meaning.
}

// Next moves to the next row, and reports whether there is one.
func (r *Reader) Next() bool {
	for r.err == nil {
		r.err = r.advance()
		switch {
		case r.err != nil:
		case r.row.Fault() != "" && !r.options.KeepBadRows:
			r.err = r.row.Error(errors.New(r.row.Fault()), "mend or remove the row")
		case r.row.Fault() != "" || r.row.Filled() > 0:
			r.row.number++
			return true
		}
	}
	return false
}

func (r *Reader) advance() (err error) {
	defer recoverDamage(&err)
	r.row.cells.Reset()
	if err := r.source.Next(&r.row.cells); err != nil {
		return err
	}
	return r.row.cells.Err()
}

// Row returns the current row. The next call to Next overwrites it, but the strings taken from it stay valid.
func (r *Reader) Row() *Row {
	return &r.row
}

// Err returns the fault that stopped Next, or nil at the end of the table.
func (r *Reader) Err() error {
	if r.err == nil || isEnd(r.err) {
		return nil
	}
	return asInputError(r.path, r.row.Position(), r.err)
}

// Error returns a *pipeline.InputError for a fault of the whole file.
func (r *Reader) Error(fault error, remedy string) error {
	return &pipeline.InputError{File: r.path, Err: fault, Remedy: remedy}
}

// Close releases the file.
func (r *Reader) Close() {
	if r.input != nil {
		r.input.close()
		r.input = nil
	}
}

// Headers returns the file's headers. A nested value's header is its path, such as "names.primary".
func (r *Reader) Headers() []string {
	return r.schema.Headers
}

// Index returns the place of a wanted column among Headers, or -1 if the file lacks it.
func (r *Reader) Index(column string) int {
	if index, ok := r.bound[column]; ok {
		return index
	}
	return -1
}

// Has reports whether the file has a wanted column.
func (r *Reader) Has(column string) bool {
	return r.Index(column) >= 0
}

// CRS returns the coordinate system that the file declares for its geometry, such as "EPSG:27700", if it declares one.
func (r *Reader) CRS() string {
	return r.schema.CRS
}

// Notes lists what the Reader assumed, for the user to see. It is complete once Next has returned false.
func (r *Reader) Notes() []string {
	return r.notes
}

func (r *Reader) note(format string, values ...any) {
	r.notes = append(r.notes, fmt.Sprintf(format, values...))
}
