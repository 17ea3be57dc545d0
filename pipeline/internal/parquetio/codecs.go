package parquetio

import (
	"github.com/klauspost/compress/s2"
	"github.com/parquet-go/parquet-go"
	"github.com/parquet-go/parquet-go/compress"
	"github.com/parquet-go/parquet-go/compress/snappy"
	"github.com/parquet-go/parquet-go/compress/zstd"
)

// The fastest level: on OSM data, higher ones cost several times the time for a few per cent of the size.
var defaultCodec = &zstd.Codec{Level: zstd.SpeedFastest}

// geometryCodec is Snappy at its fastest. Coordinates hardly compress: zstd saves a further tenth, in four times the time.
type geometryCodec struct {
	snappy.Codec
}

func (*geometryCodec) Encode(dst, src []byte) ([]byte, error) {
	return s2.EncodeSnappy(dst[:cap(dst)], src), nil
}

// withCodecs gives the geometry column its own codec.
func withCodecs(schema *parquet.Schema) *parquet.Schema {
	fields := make([]parquet.Field, len(schema.Fields()))
	for i, field := range schema.Fields() {
		if fields[i] = field; field.Name() == geometryColumn {
			fields[i] = geometryField{field}
		}
	}
	return parquet.NewSchema(schema.Name(), groupOf{schema, fields})
}

type geometryField struct {
	parquet.Field
}

func (geometryField) Compression() compress.Codec {
	return &geometryCodec{}
}

// groupOf keeps its fields in order, which parquet.Group would sort by name.
type groupOf struct {
	parquet.Node
	fields []parquet.Field
}

func (g groupOf) Fields() []parquet.Field {
	return g.fields
}
