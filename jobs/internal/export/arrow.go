package export

import (
	"errors"
	"io"
	"strings"
	"time"

	"github.com/apache/arrow/go/v17/arrow"
	"github.com/apache/arrow/go/v17/arrow/array"
	"github.com/apache/arrow/go/v17/arrow/ipc"
	"github.com/apache/arrow/go/v17/arrow/memory"
)

// arrowBatchRows keeps a batch small in memory, and far from the 2 GiB that its offsets can reach.
const arrowBatchRows = 1 << 13

var geoArrowWKB = arrow.MetadataFrom(map[string]string{
	ipc.ExtensionTypeKeyName:     "geoarrow.wkb",
	ipc.ExtensionMetadataKeyName: `{"crs":"OGC:CRS84","crs_type":"authority_code"}`,
})

// geoMetadata is for GeoPandas' read_feather, which looks for GeoParquet's metadata rather than GeoArrow's.
const geoMetadata = `{"version":"1.1.0","primary_column":"geometry","columns":{"geometry":{"encoding":"WKB","geometry_types":[]}}}`

var arrowTypes = map[kind]arrow.DataType{
	kindText: arrow.BinaryTypes.String, kindBool: arrow.FixedWidthTypes.Boolean,
	kindInt32: arrow.PrimitiveTypes.Int32, kindInt64: arrow.PrimitiveTypes.Int64,
	kindFloat32: arrow.PrimitiveTypes.Float32, kindFloat64: arrow.PrimitiveTypes.Float64,
	kindTimestamp: arrow.FixedWidthTypes.Timestamp_us, kindBytes: arrow.BinaryTypes.Binary, kindGeometry: arrow.BinaryTypes.Binary,
}

// arrowFields are all nullable, since the members of a null struct are null, and a pointer to a secret is cleared.
func arrowFields(columns []*column) []arrow.Field {
	fields := make([]arrow.Field, len(columns))
	for i, c := range columns {
		fields[i] = arrow.Field{Name: c.name, Type: arrowTypes[c.kind], Nullable: true}
		switch c.kind {
		case kindGeometry:
			fields[i].Metadata = geoArrowWKB
		case kindStruct:
			fields[i].Type = arrow.StructOf(arrowFields(c.children)...)
		case kindList:
			fields[i].Type = arrow.ListOf(arrowFields(c.children)[0].Type)
		case kindMap:
			entry := arrowFields(c.children[0].children)
			fields[i].Type = arrow.MapOf(entry[0].Type, entry[1].Type)
		}
	}
	return fields
}

// arrowWriter writes the IPC file format uncompressed, so that any reader can map it into memory.
type arrowWriter struct {
	file    *ipc.FileWriter
	batch   *array.RecordBuilder
	pending int
}

func newArrowWriter(output io.WriteSeeker, t *table, release string) (rowWriter, error) {
	about := map[string]string{
		"release": release, "description": t.description, "attribution": t.attribution(), "licences": strings.Join(t.licences, licenceJoint),
	}
	if t.index(geometryColumn) >= 0 {
		about["geo"] = geoMetadata
	}
	metadata := arrow.MetadataFrom(about)
	schema := arrow.NewSchema(arrowFields(t.columns), &metadata)
	file, err := ipc.NewFileWriter(output, ipc.WithSchema(schema))
	return &arrowWriter{file: file, batch: array.NewRecordBuilder(memory.DefaultAllocator, schema)}, err
}

func (w *arrowWriter) write(values row) error {
	for i, value := range values {
		appendArrow(w.batch.Field(i), value)
	}
	if w.pending++; w.pending < arrowBatchRows {
		return nil
	}
	return w.flush()
}

func (w *arrowWriter) flush() error {
	if w.pending == 0 {
		return nil
	}
	w.pending = 0
	record := w.batch.NewRecord()
	defer record.Release()
	return w.file.Write(record)
}

func (w *arrowWriter) close() error {
	defer w.batch.Release()
	return errors.Join(w.flush(), w.file.Close())
}

func appendArrow(builder array.Builder, value any) {
	switch value := value.(type) {
	case nil:
		builder.AppendNull()
	case string:
		builder.(*array.StringBuilder).Append(value)
	case bool:
		builder.(*array.BooleanBuilder).Append(value)
	case int32:
		builder.(*array.Int32Builder).Append(value)
	case int64:
		builder.(*array.Int64Builder).Append(value)
	case float32:
		builder.(*array.Float32Builder).Append(value)
	case float64:
		builder.(*array.Float64Builder).Append(value)
	case time.Time:
		builder.(*array.TimestampBuilder).Append(arrow.Timestamp(value.UnixMicro()))
	case []byte:
		builder.(*array.BinaryBuilder).Append(value)
	case []any:
		appendArrowNested(builder, value)
	}
}

func appendArrowNested(builder array.Builder, values []any) {
	switch builder := builder.(type) {
	case *array.StructBuilder:
		builder.Append(true)
		for i, member := range values {
			appendArrow(builder.FieldBuilder(i), member)
		}
	case *array.ListBuilder:
		builder.Append(true)
		for _, element := range values {
			appendArrow(builder.ValueBuilder(), element)
		}
	case *array.MapBuilder:
		builder.Append(true)
		for _, entry := range values {
			appendArrow(builder.KeyBuilder(), entry.([]any)[0])
			appendArrow(builder.ItemBuilder(), entry.([]any)[1])
		}
	}
}
