package export

import (
	"bufio"
	"context"
	"errors"
	"os"
	"path/filepath"
	"slices"
	"time"

	"github.com/parquet-go/parquet-go"
	"github.com/parquet-go/parquet-go/compress/zstd"
)

const (
	// geoKey names GeoParquet's metadata, which says nothing of any one row.
	geoKey = "geo"
	// groupRows is as in a release.
	groupRows = 1 << 16
)

// Parquet returns a Parquet file for each table, with only the rows that may go out. It is the release's own file if
// nothing in the release is restricted, and otherwise one written in dir, the same each time.
func (e *Export) Parquet(ctx context.Context, dir string) ([]Exported, error) {
	exported := make([]Exported, len(e.tables))
	for i, t := range e.tables {
		source, closer, err := openParquet(t.path)
		if err != nil {
			return nil, err
		}
		if e.secrets.exist || slices.ContainsFunc(t.columns, (*column).nestsRestricted) {
			exported[i] = t.exported(filepath.Join(dir, t.name+parquetSuffix))
			err = e.screenParquet(ctx, t, source, &exported[i])
		} else {
			exported[i] = t.exported(t.path)
			exported[i].Rows = source.NumRows()
		}
		if err := errors.Join(err, closer.Close()); err != nil {
			return nil, err
		}
	}
	return exported, nil
}

// nestsRestricted reports a column with a mark of restriction inside it, which findSecrets does not read.
func (c *column) nestsRestricted() bool {
	return slices.ContainsFunc(c.children, func(child *column) bool { return child.name == restrictedColumn || child.nestsRestricted() })
}

// screenParquet encodes the rows afresh, so that no dictionary or statistic remembers one that was withheld.
func (e *Export) screenParquet(ctx context.Context, t *table, source *parquet.File, counts *Exported) error {
	file, err := os.Create(counts.To)
	if err != nil {
		return err
	}
	defer file.Close()
	buffered := bufio.NewWriterSize(file, writeBytes)
	writer := parquet.NewWriter(buffered, source.Schema(), parquet.Compression(&zstd.Codec{}), parquet.MaxRowsPerRowGroup(groupRows),
		parquet.DefaultEncodingFor(parquet.ByteArray, &parquet.Plain))
	if metadata, isSpatial := source.Lookup(geoKey); isSpatial {
		writer.SetKeyValueMetadata(geoKey, metadata)
	}
	flat, batch := make(leaves, len(source.Schema().Columns())), make([]parquet.Row, 1)
	err = e.copyRows(ctx, t, counts, func(values row) error {
		for i, c := range t.columns {
			flat.put(c, values[i], levels{})
		}
		batch[0] = batch[0][:0]
		for leaf := range flat {
			batch[0], flat[leaf] = append(batch[0], flat[leaf]...), flat[leaf][:0]
		}
		_, err := writer.WriteRows(batch)
		return err
	})
	if err != nil {
		return err
	}
	return errors.Join(writer.Close(), buffered.Flush(), file.Close())
}

// put is the inverse of take. The levels are the definition of the value's parent, and the repetition at which it starts.
func (l leaves) put(c *column, value any, at levels) {
	nested, _ := value.([]any)
	switch {
	case value == nil:
		l.putNull(c, at)
	case c.kind == kindStruct:
		for i, child := range c.children {
			l.put(child, nested[i], levels{c.definition, at.repetition})
		}
	case c.kind != kindList && c.kind != kindMap:
		l[c.firstLeaf] = append(l[c.firstLeaf], c.parquetValue(value).Level(at.repetition, c.definition, c.firstLeaf))
	case len(nested) == 0:
		l.putNull(c, levels{c.definition, at.repetition})
	default:
		for _, element := range nested {
			l.put(c.children[0], element, levels{c.definition + 1, at.repetition})
			at.repetition = c.repetition
		}
	}
}

func (l leaves) putNull(c *column, at levels) {
	for leaf := c.firstLeaf; leaf < c.endLeaf; leaf++ {
		l[leaf] = append(l[leaf], parquet.NullValue().Level(at.repetition, at.definition, leaf))
	}
}

func (c *column) parquetValue(value any) parquet.Value {
	switch value := value.(type) {
	case time.Time:
		return parquet.Int64Value(value.Unix()*int64(time.Second/c.unit) + int64(value.Nanosecond())/int64(c.unit))
	case []byte:
		return parquet.ByteArrayValue(value)
	default:
		return parquet.ValueOf(value)
	}
}

// Attribution is the credit that must be shown with the table's data, if there is one.
func (e Exported) Attribution() string {
	return (&table{licences: e.Licences}).attribution()
}
