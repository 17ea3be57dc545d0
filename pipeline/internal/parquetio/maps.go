package parquetio

import (
	"encoding/binary"
	"fmt"
	"io"
	"os"
	"slices"

	"github.com/parquet-go/parquet-go"
	"github.com/parquet-go/parquet-go/encoding/thrift"
	"github.com/parquet-go/parquet-go/format"
)

// A MAP column is a group whose one field is a repeated group of this name.
const mapEntries = "key_value"

// A file ends with its metadata, the length of that, and the magic.
const (
	magic        = "PAR1"
	trailerBytes = 4 + len(magic)
)

// markMaps rewrites the metadata of a finished file, to annotate as MAP each column that has a map's layout. It lets a
// row type hold a map as a slice of pairs, which the library writes several times faster than a Go map, but only under
// the row type's own schema.
func markMaps(file *os.File, metadata format.FileMetaData) error {
	mapType := parquet.Map(parquet.String(), parquet.String()).Type()
	metadata.Schema = slices.Clone(metadata.Schema)
	for i := 2; i < len(metadata.Schema); i++ {
		if group := &metadata.Schema[i-1]; metadata.Schema[i].Name == mapEntries && group.NumChildren.V == 1 {
			group.LogicalType, group.ConvertedType = *mapType.LogicalType(), thrift.New(*mapType.ConvertedType())
		}
	}
	footer, err := thrift.Marshal(new(thrift.CompactProtocol), &metadata)
	if err != nil {
		return fmt.Errorf("encoding the metadata: %w", err)
	}
	footer = append(binary.LittleEndian.AppendUint32(footer, uint32(len(footer))), magic...)

	trailerStart, err := file.Seek(-int64(trailerBytes), io.SeekEnd)
	if err != nil {
		return err
	}
	var oldBytes uint32
	if err := binary.Read(file, binary.LittleEndian, &oldBytes); err != nil {
		return err
	}
	start := trailerStart - int64(oldBytes)
	if _, err := file.WriteAt(footer, start); err != nil {
		return err
	}
	return file.Truncate(start + int64(len(footer)))
}
