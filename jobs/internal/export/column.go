package export

import (
	"errors"
	"fmt"
	"io"
	"os"
	"time"

	"github.com/parquet-go/parquet-go"
	"github.com/parquet-go/parquet-go/format"
)

const geometryColumn = "geometry"

// kind is the type of a column. Each comment gives the Go type of its values; a null is nil.
type kind int

const (
	kindText      kind = iota // string, in valid UTF-8
	kindBool                  // bool
	kindInt32                 // int32
	kindInt64                 // int64
	kindFloat32               // float32
	kindFloat64               // float64
	kindTimestamp             // time.Time
	kindBytes                 // []byte
	kindGeometry              // []byte, as WKB
	kindStruct                // []any, one for each child
	kindList                  // []any, each a value of the one child
	kindMap                   // as a list whose child is a struct of a key and a value
)

// column is a column of a table, or a part of a nested one.
type column struct {
	name     string
	kind     kind
	children []*column
	// unit is the tick of a timestamp.
	unit time.Duration

	// firstLeaf and endLeaf bound the Parquet columns that hold it.
	firstLeaf, endLeaf int
	// levels are those at which it is present.
	levels
}

// levels are Parquet's counts of the optional and the repeated fields above a value.
type levels struct {
	definition, repetition int
}

func openParquet(path string) (*parquet.File, io.Closer, error) {
	input, err := os.Open(path)
	if err != nil {
		return nil, nil, err
	}
	info, err := input.Stat()
	if err != nil {
		return nil, nil, errors.Join(err, input.Close())
	}
	file, err := parquet.OpenFile(input, info.Size())
	if err != nil {
		return nil, nil, errors.Join(err, input.Close())
	}
	return file, input, nil
}

func readColumns(path string) ([]*column, error) {
	file, closer, err := openParquet(path)
	if err != nil {
		return nil, err
	}
	defer closer.Close()
	root, err := describeValue(file.Root(), levels{})
	if err != nil {
		return nil, err
	}
	for _, c := range root.children {
		if c.name == geometryColumn && c.kind == kindBytes {
			c.kind = kindGeometry
		}
	}
	return root.children, nil
}

// describe makes a list of a repeated field.
func describe(field *parquet.Column, above levels) (*column, error) {
	if field.Optional() || field.Repeated() {
		above.definition++
	}
	if !field.Repeated() {
		return describeValue(field, above)
	}
	above.repetition++
	element, err := describeValue(field, above)
	if err != nil {
		return nil, err
	}
	return &column{
		name: field.Name(), kind: kindList, children: []*column{element},
		firstLeaf: element.firstLeaf, endLeaf: element.endLeaf, levels: levels{above.definition - 1, above.repetition},
	}, nil
}

func describeValue(field *parquet.Column, at levels) (*column, error) {
	c := &column{name: field.Name(), levels: at}
	if field.Leaf() {
		c.firstLeaf, c.endLeaf = field.Index(), field.Index()+1
		return c, c.setLeafKind(field)
	}
	c.kind = kindStruct
	for _, member := range field.Columns() {
		child, err := describe(member, at)
		if err != nil {
			return nil, err
		}
		c.children = append(c.children, child)
	}
	c.firstLeaf, c.endLeaf = c.children[0].firstLeaf, c.children[len(c.children)-1].endLeaf

	// Parquet wraps a list or a map in a group whose one field is repeated, and a list's element in one more.
	repeated := c.children[0]
	switch logicalType(field).(type) {
	case *format.MapType:
		c.kind, c.children, c.levels = kindMap, repeated.children, repeated.levels
	case *format.ListType:
		c.kind, c.children, c.levels = kindList, repeated.children[0].children, repeated.levels
	}
	return c, nil
}

var plainKinds = map[parquet.Kind]kind{
	parquet.Boolean: kindBool, parquet.Int32: kindInt32, parquet.Int64: kindInt64,
	parquet.Float: kindFloat32, parquet.Double: kindFloat64, parquet.ByteArray: kindBytes,
}

func (c *column) setLeafKind(field *parquet.Column) error {
	plain, known := plainKinds[field.Type().Kind()]
	switch logical := logicalType(field).(type) {
	case nil:
		c.kind = plain
	case *format.IntType:
		c.kind, known = plain, logical.IsSigned
	case *format.StringType:
		c.kind = kindText
	case *format.TimestampType:
		c.kind, c.unit = kindTimestamp, logical.Unit.Value.Duration()
	default:
		known = false
	}
	if !known {
		return fmt.Errorf("the column %s is of the type %s, which cannot be exported", c.name, field.Type())
	}
	return nil
}

func logicalType(field *parquet.Column) format.LogicalTypeValue {
	if logical := field.Type().LogicalType(); logical != nil {
		return logical.Value
	}
	return nil
}
