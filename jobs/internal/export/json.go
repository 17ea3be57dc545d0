package export

import (
	"encoding/hex"
	"fmt"
	"math"
	"strconv"
	"time"
)

// appendJSON appends a value of a column. A map or a struct becomes an object, and bytes become hexadecimal text.
func appendJSON(out []byte, c *column, value any) []byte {
	switch value := value.(type) {
	case nil:
		return append(out, "null"...)
	case string:
		return appendJSONText(out, value)
	case time.Time, []byte:
		return append(appendPlain(append(out, '"'), value), '"')
	case []any:
		return appendNested(out, c, value)
	case float32:
		// Its shortest digits, read as a double, could lie inside the box that it bounds.
		return appendJSON(out, c, float64(value))
	case float64:
		if math.IsNaN(value) || math.IsInf(value, 0) {
			return appendJSON(out, c, nil)
		}
	}
	return appendPlain(out, value)
}

func appendNested(out []byte, c *column, values []any) []byte {
	opening, closing := byte('{'), byte('}')
	if c.kind == kindList {
		opening, closing = '[', ']'
	}
	out = append(out, opening)
	for i, value := range values {
		if i > 0 {
			out = append(out, ',')
		}
		switch c.kind {
		case kindList:
			out = appendJSON(out, c.children[0], value)
		case kindMap:
			entry := value.([]any)
			key, isText := entry[0].(string)
			if !isText {
				key = fmt.Sprint(entry[0])
			}
			out = appendMember(out, key, c.children[0].children[1], entry[1])
		default:
			out = appendMember(out, c.children[i].name, c.children[i], value)
		}
	}
	return append(out, closing)
}

func appendMember(out []byte, name string, c *column, value any) []byte {
	return appendJSON(append(appendJSONText(out, name), ':'), c, value)
}

// appendJSONText stands in for encoding/json, which would allocate for each of many millions of short strings.
func appendJSONText(out []byte, text string) []byte {
	out = append(out, '"')
	for _, b := range []byte(text) {
		switch {
		case b == '"' || b == '\\':
			out = append(out, '\\', b)
		case b < ' ':
			out = fmt.Appendf(out, `\u%04x`, b)
		default:
			out = append(out, b)
		}
	}
	return append(out, '"')
}

// appendPlain appends a value that is neither text nor nested, in a form that needs no escapes.
func appendPlain(out []byte, value any) []byte {
	switch value := value.(type) {
	case bool:
		return strconv.AppendBool(out, value)
	case int32:
		return strconv.AppendInt(out, int64(value), 10)
	case int64:
		return strconv.AppendInt(out, value, 10)
	case float32:
		return appendPlain(out, float64(value))
	case float64:
		return strconv.AppendFloat(out, value, 'f', -1, 64)
	case time.Time:
		return value.AppendFormat(out, time.RFC3339Nano)
	case []byte:
		return hex.AppendEncode(out, value)
	default:
		return out
	}
}
