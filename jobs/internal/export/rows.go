package export

import (
	"context"
	"errors"
	"fmt"
	"io"
	"iter"
	"strings"
	"time"

	"github.com/parquet-go/parquet-go"
)

const readBatchRows = 256

// row has a value for each column of a table. It and its bytes are valid until the next row is read.
type row []any

// rows yields the rows of a table, in order. An error is the last thing yielded.
func (t *table) rows(ctx context.Context) iter.Seq2[row, error] {
	return func(yield func(row, error) bool) {
		if err := t.read(ctx, yield); err != nil {
			yield(nil, fmt.Errorf("reading %s: %w", t.path, err))
		}
	}
}

func (t *table) read(ctx context.Context, yield func(row, error) bool) error {
	file, closer, err := openParquet(t.path)
	if err != nil {
		return err
	}
	defer closer.Close()
	reader := parquet.NewReader(file)
	defer reader.Close()

	batch := make([]parquet.Row, readBatchRows)
	values, unread := make(row, len(t.columns)), make(leaves, len(file.Schema().Columns()))
	for ctx.Err() == nil {
		count, err := reader.ReadRows(batch)
		for _, flat := range batch[:count] {
			for leaf, leafValues := range flat.Range {
				unread[leaf] = leafValues
			}
			for i, c := range t.columns {
				values[i] = unread.take(c)
			}
			if !yield(values, nil) {
				return nil
			}
		}
		if errors.Is(err, io.EOF) {
			return nil
		}
		if err != nil {
			return err
		}
	}
	return ctx.Err()
}

// leaves holds what is left of one row in each Parquet column.
type leaves [][]parquet.Value

// take builds the next value of a column.
func (l leaves) take(c *column) any {
	first := l[c.firstLeaf][0]
	if first.DefinitionLevel() < c.definition {
		l.skip(c)
		return nil
	}
	switch c.kind {
	case kindStruct:
		members := make([]any, len(c.children))
		for i, child := range c.children {
			members[i] = l.take(child)
		}
		return members
	case kindList, kindMap:
		return l.takeElements(c)
	default:
		l.skip(c)
		return c.leafValue(first)
	}
}

func (l leaves) takeElements(c *column) []any {
	elements := []any{}
	if l[c.firstLeaf][0].DefinitionLevel() == c.definition {
		l.skip(c)
		return elements
	}
	for {
		elements = append(elements, l.take(c.children[0]))
		if rest := l[c.firstLeaf]; len(rest) == 0 || rest[0].RepetitionLevel() < c.repetition {
			return elements
		}
	}
}

// skip drops one value from each leaf, which is all that a null or an empty list has there.
func (l leaves) skip(c *column) {
	for leaf := c.firstLeaf; leaf < c.endLeaf; leaf++ {
		l[leaf] = l[leaf][1:]
	}
}

func (c *column) leafValue(value parquet.Value) any {
	switch c.kind {
	case kindText:
		return strings.ToValidUTF8(string(value.ByteArray()), "\ufffd")
	case kindBool:
		return value.Boolean()
	case kindInt32:
		return value.Int32()
	case kindInt64:
		return value.Int64()
	case kindFloat32:
		return value.Float()
	case kindFloat64:
		return value.Double()
	case kindTimestamp:
		perSecond := int64(time.Second / c.unit)
		return time.Unix(value.Int64()/perSecond, value.Int64()%perSecond*int64(c.unit)).UTC()
	default:
		return value.ByteArray()
	}
}
