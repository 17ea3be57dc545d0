package parquetio

import (
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"io"
	"reflect"
	"strings"

	"github.com/parquet-go/parquet-go"
)

// cursorValues is how many values of a column are fetched at a time.
const cursorValues = 512

// cursor walks the values of one column of a row group.
type cursor struct {
	reader parquet.ColumnChunkValueReader
	buffer [cursorValues]parquet.Value
	unread []parquet.Value
	// end stands for the value after the last: a null that starts a row.
	end parquet.Value
	err error
}

// peek returns the next value. It is valid until the next call after a take.
func (c *cursor) peek() *parquet.Value {
	for len(c.unread) == 0 {
		if c.err != nil {
			return &c.end
		}
		var count int
		count, c.err = c.reader.ReadValues(c.buffer[:])
		c.unread = c.buffer[:count]
	}
	return &c.unread[0]
}

func (c *cursor) take() *parquet.Value {
	value := c.peek()
	if len(c.unread) > 0 {
		c.unread = c.unread[1:]
	} else if errors.Is(c.err, io.EOF) {
		c.err = io.ErrUnexpectedEOF
	}
	return value
}

func (c *cursor) skipRow() {
	for c.take(); c.peek().RepetitionLevel() > 0; {
		c.take()
	}
}

// decoder fills a Go value from the columns under one node of a file's schema. It stands in for the library's, which
// builds each row twice over before it looks at the Go type, and takes three times as long.
type decoder struct {
	// leaves are the cursors that it reads. With none, the file has no column for the value.
	leaves []*cursor
	decode func(into reflect.Value)
}

// cursors holds the cursors of a file, by the index of their column.
type cursors map[int]*cursor

func (c cursors) of(column *parquet.Column) *cursor {
	if c[column.Index()] == nil {
		c[column.Index()] = &cursor{}
	}
	return c[column.Index()]
}

// decoderOf returns the decoder of a column that may be null, empty or repeated.
func (c cursors) decoderOf(goType reflect.Type, column *parquet.Column) (decoder, error) {
	build := c.present
	if column.Repeated() {
		build = c.repeated
	}
	inner, err := build(goType, column)
	if err != nil || column.Required() || len(inner.leaves) == 0 {
		return inner, err
	}
	// An empty list differs from a null one. An empty map is left nil.
	var empty reflect.Value
	if column.Repeated() && goType.Kind() == reflect.Slice {
		empty = reflect.MakeSlice(goType, 0, 0)
	}
	first, level := inner.leaves[0], column.MaxDefinitionLevel()
	return decoder{inner.leaves, func(into reflect.Value) {
		if first.peek().DefinitionLevel() >= level {
			inner.decode(into)
			return
		}
		for _, leaf := range inner.leaves {
			leaf.take()
		}
		if empty.IsValid() {
			into.Set(empty)
		}
	}}, nil
}

// present returns the decoder of one value of a column that is known to be there.
func (c cursors) present(goType reflect.Type, column *parquet.Column) (decoder, error) {
	switch children := column.Columns(); {
	case goType.Kind() == reflect.Pointer:
		inner, err := c.present(goType.Elem(), column)
		return decoder{inner.leaves, func(into reflect.Value) {
			into.Set(reflect.New(goType.Elem()))
			inner.decode(into.Elem())
		}}, err
	case column.Leaf():
		return c.leaf(goType, column)
	case goType.Kind() == reflect.Struct:
		return c.group(goType, column)
	case len(children) == 1 && children[0].Repeated():
		return c.decoderOf(goType, children[0])
	default:
		return decoder{}, mismatch(goType, column)
	}
}

func (c cursors) group(goType reflect.Type, column *parquet.Column) (decoder, error) {
	type member struct {
		index  []int
		decode func(reflect.Value)
	}
	var members []member
	var leaves []*cursor
	for _, field := range reflect.VisibleFields(goType) {
		name, _, _ := strings.Cut(field.Tag.Get("parquet"), ",")
		child := column.Column(cmp.Or(name, field.Name))
		if child == nil || !field.IsExported() {
			continue
		}
		inner, err := c.decoderOf(field.Type, child)
		if err != nil {
			return decoder{}, err
		}
		if len(inner.leaves) > 0 {
			members, leaves = append(members, member{field.Index, inner.decode}), append(leaves, inner.leaves...)
		}
	}
	return decoder{leaves, func(into reflect.Value) {
		for _, member := range members {
			member.decode(into.FieldByIndex(member.index))
		}
	}}, nil
}

// repeated returns the decoder of a list or a map that has at least one item.
func (c cursors) repeated(goType reflect.Type, column *parquet.Column) (decoder, error) {
	var itemType reflect.Type
	switch goType.Kind() {
	case reflect.Map:
		itemType = reflect.StructOf([]reflect.StructField{
			{Name: "Key", Type: goType.Key(), Tag: `parquet:"key"`}, {Name: "Value", Type: goType.Elem(), Tag: `parquet:"value"`},
		})
	case reflect.Slice:
		itemType = goType.Elem()
	default:
		return decoder{}, mismatch(goType, column)
	}
	var item decoder
	var err error
	if element := column.Column("element"); element != nil && len(column.Columns()) == 1 {
		item, err = c.decoderOf(itemType, element)
	} else {
		item, err = c.present(itemType, column)
	}
	if err != nil || len(item.leaves) == 0 {
		return item, err
	}
	// The items gather here, so that the list is allocated once, at its size.
	items := reflect.New(reflect.SliceOf(itemType)).Elem()
	first, level := item.leaves[0], column.MaxRepetitionLevel()
	return decoder{item.leaves, func(into reflect.Value) {
		count := 0
		for ; count == 0 || first.peek().RepetitionLevel() == level; count++ {
			items.Grow(1)
			items.SetLen(count + 1)
			item.decode(items.Index(count))
		}
		gather(into, items)
		items.Clear()
		items.SetLen(0)
	}}, nil
}

// gather makes a slice of some items, or a map of some pairs.
func gather(into, items reflect.Value) {
	if into.Kind() == reflect.Slice {
		into.Grow(items.Len())
		into.SetLen(items.Len())
		reflect.Copy(into, items)
		return
	}
	into.Set(reflect.MakeMapWithSize(into.Type(), items.Len()))
	for i := range items.Len() {
		into.SetMapIndex(items.Index(i).Field(0), items.Index(i).Field(1))
	}
}

func (c cursors) leaf(goType reflect.Type, column *parquet.Column) (decoder, error) {
	values, kind, zero := c.of(column), column.Type().Kind(), reflect.Zero(goType)
	var decode func(into reflect.Value)
	switch {
	case kind == parquet.ByteArray && goType.Kind() == reflect.String:
		var recent recentTexts
		decode = func(into reflect.Value) { into.SetString(recent.share(values.take().ByteArray())) }
	case kind == parquet.ByteArray && goType.ConvertibleTo(reflect.TypeFor[[]byte]()):
		decode = func(into reflect.Value) { into.SetBytes(bytes.Clone(values.take().ByteArray())) }
	case kind == parquet.Boolean && goType.Kind() == reflect.Bool:
		decode = func(into reflect.Value) { into.SetBool(values.take().Boolean()) }
	case kind == parquet.Int32 && zero.CanInt():
		decode = func(into reflect.Value) { into.SetInt(int64(values.take().Int32())) }
	case kind == parquet.Int64 && zero.CanInt():
		decode = func(into reflect.Value) { into.SetInt(values.take().Int64()) }
	case kind == parquet.Float && zero.CanFloat():
		decode = func(into reflect.Value) { into.SetFloat(float64(values.take().Float())) }
	case kind == parquet.Double && zero.CanFloat():
		decode = func(into reflect.Value) { into.SetFloat(values.take().Double()) }
	default:
		return decoder{}, mismatch(goType, column)
	}
	return decoder{[]*cursor{values}, decode}, nil
}

// recentTexts lets the rows that repeat a text, such as a tag's key, share its memory.
type recentTexts [256]string

func (r *recentTexts) share(text []byte) string {
	if len(text) == 0 {
		return ""
	}
	slot := &r[byte(len(text))*31+text[0]*7+text[len(text)-1]]
	if *slot != string(text) {
		*slot = string(text)
	}
	return *slot
}

func mismatch(goType reflect.Type, column *parquet.Column) error {
	return fmt.Errorf("the column %s cannot be read as a %s", strings.Join(column.Path(), "."), goType)
}
