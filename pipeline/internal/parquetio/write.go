// Package parquetio reads and writes tables as Parquet, and spatial tables as GeoParquet 1.1.
package parquetio

import (
	"context"
	"errors"
	"fmt"
	"io"
	"iter"
	"os"
	"sync"

	"github.com/parquet-go/parquet-go"
	"github.com/sourcegraph/conc/stream"

	"github.com/placegate/placegate/schemas"
)

// GroupRows is the most rows that a row group holds. The GeoParquet guide advises 50,000 to 150,000.
const GroupRows = 1 << 16

const writeBytes = 1 << 20

// Group yields the rows of one row group in batches. A batch may be reused once its yield returns.
type Group[Row any] = iter.Seq[[]Row]

// writerOptions serve both Write and Join, which copies a row group verbatim only if they agree.
func writerOptions(schema *parquet.Schema) []parquet.WriterOption {
	options := []parquet.WriterOption{
		withCodecs(schema),
		parquet.Compression(defaultCodec),
		parquet.WriteBufferSize(writeBytes),
		// The page index has each page's bounds. These would repeat them in its header, even for the columns skipped below.
		parquet.DataPageStatistics(false),
		parquet.MaxRowsPerRowGroup(GroupRows),
		// Every reader knows the plain encoding; some lack the library's default for byte arrays.
		parquet.DefaultEncodingFor(parquet.ByteArray, &parquet.Plain),
	}
	// No query can use the least and greatest WKB, list element or map entry.
	for _, path := range schema.Columns() {
		if leaf, _ := schema.Lookup(path...); leaf.MaxRepetitionLevel > 0 || path[0] == geometryColumn {
			options = append(options, parquet.SkipPageBounds(path...))
		}
	}
	return options
}

// Write writes a table, encoding up to workers row groups at once, and returns its number of rows.
// The bytes do not depend on workers.
func Write[Row any](ctx context.Context, path string, workers int, groups iter.Seq2[Group[Row], error]) (int64, error) {
	_, spatial := any(new(Row)).(schemas.Spatial)
	file, err := create[Row](path, parquet.SchemaOf(new(Row)), spatial)
	if err != nil {
		return 0, err
	}
	ctx, fail := context.WithCancelCause(ctx)
	defer fail(nil)

	tasks := stream.New().WithMaxGoroutines(workers)
	for group, err := range groups {
		if err != nil {
			fail(err)
		}
		if ctx.Err() != nil {
			break
		}
		tasks.Go(func() stream.Callback {
			encoded, err := file.encode(group)
			return func() {
				if err == nil && ctx.Err() == nil {
					err = file.commit(encoded)
				}
				if err != nil {
					fail(err)
				}
			}
		})
	}
	tasks.Wait()
	if err := context.Cause(ctx); err != nil {
		return 0, errors.Join(err, file.output.Close())
	}
	return file.rows, file.close()
}

// tableFile is a Parquet file that grows by whole row groups.
type tableFile[Row any] struct {
	output  *os.File
	writer  *parquet.GenericWriter[Row]
	spatial bool
	types   geometryTypes
	rows    int64
	// idle holds the encoders that are not in use.
	idle sync.Pool
}

// encodedGroup is a group as compressed pages, which its encoders hold until they are committed. It has several only if
// it has more rows than one row group holds.
type encodedGroup[Row any] struct {
	encoders []*parquet.GenericConcurrentRowGroupWriter[Row]
	types    geometryTypes
}

func create[Row any](path string, schema *parquet.Schema, spatial bool) (*tableFile[Row], error) {
	output, err := os.Create(path)
	if err != nil {
		return nil, err
	}
	// Hiding the file's ReadFrom keeps row groups going through the buffer, rather than out in 32 KiB writes.
	writer := parquet.NewGenericWriter[Row](struct{ io.Writer }{output}, writerOptions(schema)...)
	return &tableFile[Row]{output: output, writer: writer, spatial: spatial}, nil
}

// encode may run on several goroutines at once.
func (f *tableFile[Row]) encode(group Group[Row]) (encodedGroup[Row], error) {
	var encoded encodedGroup[Row]
	encoder := f.addEncoder(&encoded)
	for batch := range group {
		for i := range batch {
			if row, ok := any(&batch[i]).(schemas.Spatial); ok {
				encoded.types.add(row.WKB())
			}
		}
		written, err := encoder.Write(batch)
		for errors.Is(err, parquet.ErrTooManyRowGroups) {
			encoder, batch = f.addEncoder(&encoded), batch[written:]
			written, err = encoder.Write(batch)
		}
		if err != nil {
			return encoded, err
		}
	}
	return encoded, encoder.Flush()
}

func (f *tableFile[Row]) addEncoder(encoded *encodedGroup[Row]) *parquet.GenericConcurrentRowGroupWriter[Row] {
	encoder, reused := f.idle.Get().(*parquet.GenericConcurrentRowGroupWriter[Row])
	if !reused {
		encoder = f.writer.BeginGenericRowGroup()
	}
	encoded.encoders = append(encoded.encoders, encoder)
	return encoder
}

func (f *tableFile[Row]) commit(encoded encodedGroup[Row]) error {
	f.types |= encoded.types
	for _, encoder := range encoded.encoders {
		written, err := encoder.Commit()
		if err != nil {
			return err
		}
		f.rows += written
		f.idle.Put(encoder)
	}
	return nil
}

func (f *tableFile[Row]) append(source *parquet.File, types geometryTypes) error {
	f.types |= types
	for _, group := range source.RowGroups() {
		written, err := f.writer.WriteRowGroup(group)
		if err != nil {
			return err
		}
		if written != group.NumRows() {
			return fmt.Errorf("wrote %d of a row group's %d rows", written, group.NumRows())
		}
		f.rows += written
	}
	return nil
}

func (f *tableFile[Row]) close() error {
	if f.spatial {
		f.writer.SetKeyValueMetadata(geoKey, geoMetadata(f.types))
	}
	err := f.writer.Close()
	if err == nil {
		err = markMaps(f.output, *f.writer.File().Metadata())
	}
	return errors.Join(err, f.output.Close())
}

// Join writes the rows of several files of one table to path, in order, and returns their number.
func Join(path string, parts []string) (rows int64, err error) {
	var file *tableFile[any]
	for _, part := range parts {
		source, closeSource, err := open(part)
		if err != nil {
			return 0, err
		}
		defer closeSource()
		metadata, spatial := source.Lookup(geoKey)
		if file == nil {
			if file, err = create[any](path, source.Schema(), spatial); err != nil {
				return 0, err
			}
			defer file.output.Close()
		}
		if err := file.append(source, listedTypes(metadata)); err != nil {
			return 0, fmt.Errorf("joining %s: %w", part, err)
		}
	}
	return file.rows, file.close()
}
