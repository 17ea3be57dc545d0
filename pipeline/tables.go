package pipeline

import (
	"fmt"
	"iter"
	"path/filepath"
	"slices"

	"github.com/placegate/placegate/pipeline/internal/parquetio"
	"github.com/placegate/placegate/schemas"
)

// GroupRows is the most rows that a row group holds.
const GroupRows = parquetio.GroupRows

// encoderBytes is the memory to allow for each row group that is encoded or decoded at once.
const encoderBytes = 256 << 20

// Filter narrows a read to some rows.
type Filter struct {
	filter parquetio.Filter
}

// Where keeps the rows whose text column has one of the values. It is far cheaper than skipping the others after reading.
func Where[Value ~string](column string, values ...Value) Filter {
	filter := parquetio.Filter{Column: column}
	for _, value := range values {
		filter.Values = append(filter.Values, string(value))
	}
	return Filter{filter}
}

// Present keeps the rows in which a column is not null.
func Present(column string) Filter {
	return Filter{parquetio.Filter{Column: column, AnyValue: true}}
}

// Read yields the rows of one of the stage's Reads, in order. An error is the last thing yielded.
//
// To read only some columns, pass a table whose row type has only those:
//
//	schemas.Table[nameOnly]{TableInfo: schemas.Places.TableInfo}
func Read[Row any](env *Env, table schemas.Table[Row], filters ...Filter) iter.Seq2[Row, error] {
	if !slices.Contains(env.stage.Reads, table.TableInfo) {
		return failed[Row](env.undeclared("the table " + table.Name))
	}
	return readFiles[Row](env.runner.parts(table.TableInfo, env.stage), env.readers(), filters)
}

// ReadPrevious yields a table of the previous release, or nothing if there is none. Its file must be among the stage's Previous.
func ReadPrevious[Row any](env *Env, table schemas.Table[Row]) iter.Seq2[Row, error] {
	path, err := env.previousPath(table.FileName())
	if err != nil {
		return failed[Row](err)
	}
	if path == "" {
		return readFiles[Row](nil, 1, nil)
	}
	return readFiles[Row]([]string{path}, env.readers(), nil)
}

// ReadRegistry yields one of the stage's Registers as it was last published, or nothing if it never was.
func ReadRegistry[Row any](env *Env, table schemas.Table[Row]) iter.Seq2[Row, error] {
	if !slices.Contains(env.stage.Registers, table.TableInfo) {
		return failed[Row](env.undeclared("the registry of " + table.Name))
	}
	if _, ok := findFile(env.runner.registry, table.FileName()); !ok {
		return readFiles[Row](nil, 1, nil)
	}
	return readFiles[Row]([]string{env.runner.registryPath(table.TableInfo)}, env.readers(), nil)
}

// ReadTable yields the rows of a table in the folder of a release or an export.
func ReadTable[Row any](dir string, table schemas.Table[Row], filters ...Filter) iter.Seq2[Row, error] {
	return readFiles[Row]([]string{filepath.Join(dir, table.FileName())}, 1, filters)
}

// Collect gathers the rows of a read.
func Collect[Row any](rows iter.Seq2[Row, error]) ([]Row, error) {
	var all []Row
	for row, err := range rows {
		if err != nil {
			return nil, err
		}
		all = append(all, row)
	}
	return all, nil
}

// Each visits the rows of a read, and stops at its first error.
func Each[Row any](rows iter.Seq2[Row, error], visit func(Row)) error {
	for row, err := range rows {
		if err != nil {
			return err
		}
		visit(row)
	}
	return nil
}

// readers returns how many row groups of a table to decode at once. More than two would only wait for the stage.
func (e *Env) readers() int {
	return max(min(e.Workers, int(e.Memory/encoderBytes), 2), 1)
}

func readFiles[Row any](paths []string, readers int, filters []Filter) iter.Seq2[Row, error] {
	var plain []parquetio.Filter
	for _, filter := range filters {
		plain = append(plain, filter.filter)
	}
	return func(yield func(Row, error) bool) {
		for _, path := range paths {
			for row, err := range parquetio.Read[Row](path, readers, plain...) {
				if !yield(row, err) || err != nil {
					return
				}
			}
		}
	}
}

func failed[Row any](err error) iter.Seq2[Row, error] {
	return func(yield func(Row, error) bool) {
		var none Row
		yield(none, err)
	}
}

// Write writes one of the stage's Writes, with the rows in the order given.
func Write[Row any](env *Env, table schemas.Table[Row], rows []Row) error {
	return WriteGroups(env, table, func(yield func(iter.Seq[[]Row], error) bool) {
		for group := range slices.Chunk(rows, GroupRows) {
			if !yield(slices.Chunk(group, GroupRows), nil) {
				return
			}
		}
	})
}

// WriteGroups writes a table too large to hold in memory. Each group becomes a row group, so it should have [GroupRows]
// rows. Several groups are drained at once, each on its own goroutine, and a group may reuse a batch once its yield returns.
func WriteGroups[Row any](env *Env, table schemas.Table[Row], groups iter.Seq2[iter.Seq[[]Row], error]) error {
	if !slices.Contains(env.stage.Writes, table.TableInfo) {
		return env.undeclared("the table " + table.Name)
	}
	encoders := max(min(env.Workers, int(env.Memory/encoderBytes)), 1)
	rows, err := parquetio.Write(env.ctx, env.entry.Path(table.FileName()), encoders, groups)
	if err != nil {
		return fmt.Errorf("writing the table %s: %w", table.Name, err)
	}
	return env.addOutput(table.FileName(), &rows, table.Public)
}
