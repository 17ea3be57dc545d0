package export

import (
	"cmp"
	"context"
	"encoding/binary"
	"errors"
	"fmt"
	"iter"
	"slices"
	"strings"

	"github.com/jackc/pgx/v5"
)

const (
	wgs84 = 4326
	// wkbHeaderBytes hold the byte order and the type.
	wkbHeaderBytes = 5
	// ewkbHasSRID is the bit of a type that says that an SRID follows.
	ewkbHasSRID = 0x20000000
)

var sqlTypes = map[kind]string{
	kindText: "text", kindBool: "boolean", kindInt32: "integer", kindInt64: "bigint",
	kindFloat32: "real", kindFloat64: "double precision", kindTimestamp: "timestamptz", kindBytes: "bytea",
}

func (c *column) isTextList() bool {
	return c.kind == kindList && c.children[0].kind == kindText
}

func (l *load) definition(c *column) string {
	sqlType := cmp.Or(sqlTypes[c.kind], "jsonb")
	switch {
	case c.kind == kindGeometry:
		sqlType = fmt.Sprintf("%s(Geometry, %d)", l.geometryType, wgs84)
	case c.isTextList():
		sqlType = "text[]"
	}
	return quote(c.name) + " " + sqlType
}

func quote(name string) string {
	return pgx.Identifier{name}.Sanitize()
}

// statements returns the SQL to run before and after a table's rows are copied, given the columns that it has already.
// Releases only ever gain columns, so none is changed.
func (l *load) statements(t *table, existing []string) (before, after []string) {
	name, key := l.name(t.name), primaryKeys[t.name]
	var added []string
	for _, c := range t.columns {
		if slices.Contains(existing, c.name) {
			continue
		}
		added = append(added, l.definition(c))
		switch {
		case c.kind == kindGeometry:
			after = append(after, fmt.Sprintf("CREATE INDEX ON %s USING gist (%s)", name, quote(c.name)))
		case c.isLookedUp() && slices.Index(key, c.name) != 0:
			after = append(after, fmt.Sprintf("CREATE INDEX ON %s (%s)", name, quote(c.name)))
		}
	}
	if len(existing) == 0 {
		before = append(before, fmt.Sprintf("CREATE TABLE %s (%s)", name, strings.Join(added, ", ")))
		if len(key) > 0 {
			after = append(after, fmt.Sprintf("ALTER TABLE %s ADD PRIMARY KEY (%s)", name, strings.Join(key, ", ")))
		}
	} else {
		before = append(before, "DELETE FROM "+name)
		if len(added) > 0 {
			before = append(before, fmt.Sprintf("ALTER TABLE %s ADD COLUMN %s", name, strings.Join(added, ", ADD COLUMN ")))
		}
	}
	return before, append(after, "ANALYZE "+name)
}

var errCopyEnded = errors.New("the copy has ended")

func (l *load) copyTable(ctx context.Context, t *table, counts *Exported) error {
	var names []string
	for _, c := range t.columns {
		names = append(names, c.name)
	}
	var readErr error
	next, stop := iter.Pull(func(yield func(row) bool) {
		readErr = l.copyRows(ctx, t, counts, func(values row) error {
			for i, c := range t.columns {
				values[i] = sqlValue(c, values[i])
			}
			if !yield(values) {
				return errCopyEnded
			}
			return nil
		})
	})
	defer stop()
	_, err := l.tx.CopyFrom(ctx, pgx.Identifier{l.schema, t.name}, names, pgx.CopyFromFunc(func() ([]any, error) {
		values, _ := next()
		return values, readErr
	}))
	return cmp.Or(readErr, err)
}

func sqlValue(c *column, value any) any {
	value = withoutNUL(value)
	nested, isNested := value.([]any)
	switch {
	case value == nil:
		return nil
	case c.kind == kindGeometry:
		return withSRID(value.([]byte))
	case isNested && !c.isTextList():
		return appendJSON(nil, c, nested)
	default:
		return value
	}
}

// withoutNUL replaces the one character that PostgreSQL holds in neither text nor jsonb.
func withoutNUL(value any) any {
	switch typed := value.(type) {
	case string:
		if strings.Contains(typed, "\x00") {
			return strings.ReplaceAll(typed, "\x00", "\ufffd")
		}
	case []any:
		for i := range typed {
			typed[i] = withoutNUL(typed[i])
		}
	}
	return value
}

// withSRID turns WKB into PostGIS's extended WKB. It leaves what is not WKB for the server to refuse.
func withSRID(wkb []byte) []byte {
	if len(wkb) < wkbHeaderBytes {
		return wkb
	}
	var order interface {
		binary.ByteOrder
		binary.AppendByteOrder
	} = binary.LittleEndian
	if wkb[0] == 0 {
		order = binary.BigEndian
	}
	extended := append(make([]byte, 0, len(wkb)+binary.Size(uint32(wgs84))), wkb[0])
	extended = order.AppendUint32(extended, order.Uint32(wkb[1:])|ewkbHasSRID)
	return append(order.AppendUint32(extended, wgs84), wkb[wkbHeaderBytes:]...)
}
