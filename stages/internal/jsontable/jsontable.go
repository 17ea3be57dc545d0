// Package jsontable reads the rows of JSON Lines, of a JSON array and of GeoJSON, for package tablefile.
package jsontable

import (
	"fmt"
	"io"
	"regexp"
	"strings"

	"github.com/placegate/placegate/stages/internal/tablerow"
)

var (
	// jsonStart matches any comments, and captures the start of an object or of an array of rows.
	jsonStart = regexp.MustCompile(`^(?:\s*(?:#|//|\x60).*\n)*[\s\x1e]*(\{\s*["}]|\[\s*[{\[\]])`)
	// jsonLinesStart matches two lines that each start an object, unless the first opens a list for the second.
	jsonLinesStart = regexp.MustCompile(`^\s*\{.*[^\[\s] *\n\s*\{"`)
)

// featureIDHeader is the header of a GeoJSON feature's own id, which is not one of its properties.
const featureIDHeader = "geojson.id"

// arrangement is the way that a JSON text holds its rows.
type arrangement int

const (
	// onLines has an object on each line, so a bad line spoils only its own row.
	onLines arrangement = iota
	// inSequence has objects one after another, each over several lines.
	inSequence
	inArray
	// inMember is one object that has the rows in an array, as a GeoJSON feature collection does.
	inMember
)

type source struct {
	*cursor
	layout arrangement
	count  int
}

// IsJSON reports whether the start of a text is that of JSON with rows in it.
func IsJSON(head string) bool {
	return jsonStart.MatchString(head)
}

// Open opens a text for which IsJSON holds. Each call of text starts it afresh.
// isRow says whether an object's keys are those of a row, and not of a wrapper such as {"data": [...]}.
func Open(text func() io.Reader, head string, isRow func(keys []string) bool, schema *tablerow.Schema) (tablerow.Opener, error) {
	layout, member := inArray, ""
	if jsonStart.FindStringSubmatch(head)[1][0] == '{' {
		var err error
		if layout, member, err = findLayout(newCursor(text()), isRow, schema); err != nil {
			if !jsonLinesStart.MatchString(head) {
				return nil, err
			}
			layout = onLines
		}
	}
	schema.Keyed = true
	return func() (tablerow.Source, error) {
		rows := &source{cursor: newCursor(text()), layout: layout}
		switch layout {
		case inArray:
			return rows, rows.expect('[')
		case inMember:
			return rows, rows.enterMember(member)
		default:
			return rows, nil
		}
	}, nil
}

// findLayout walks the first object of a text, to see whether it is a row or holds the rows.
func findLayout(outer *cursor, isRow func([]string) bool, schema *tablerow.Schema) (arrangement, string, error) {
	if err := outer.expect('{'); err != nil {
		return 0, "", err
	}
	firstLine := outer.lines
	var keys, lists []string
	values := map[string]string{}
	for {
		more, err := outer.more('}', len(keys) == 0)
		if err != nil {
			return 0, "", err
		}
		if !more {
			break
		}
		key, value, isList, err := outer.skipMember()
		if err != nil {
			return 0, "", err
		}
		if keys, values[key] = append(keys, key), value; len(keys) > tablerow.MaxColumns {
			return 0, "", tablerow.TooManyColumns(outer.position())
		}
		if isList {
			lists = append(lists, key)
		}
	}
	lastLine := outer.lines
	following, err := outer.peek()
	isCollection := textOf(values["type"]) == "FeatureCollection"
	switch {
	case isCollection && following != 0:
		return 0, "", outer.position().Fault("put all the features in one collection", "text follows the feature collection")
	case isCollection:
		schema.CRS = tablerow.CRSName(values["crs"])
		return inMember, "features", err
	case following == 0 && len(lists) == 1 && !isRow(keys):
		return inMember, lists[0], err
	case lastLine == firstLine:
		return onLines, "", err
	}
	return inSequence, "", err
}

// skipMember passes over a member of an object. An array may be of any size, so it returns only whether one holds objects.
func (c *cursor) skipMember() (key, value string, holdsObjects bool, err error) {
	if key, err = c.key(); err != nil {
		return "", "", false, err
	}
	value, holdsObjects, err = c.skipValue()
	return key, value, holdsObjects, err
}

func (c *cursor) skipValue() (value string, holdsObjects bool, err error) {
	if isArray, _ := c.skip('['); !isArray {
		value, err = c.value()
		return value, false, err
	}
	for isFirst := true; ; isFirst = false {
		if more, err := c.more(']', isFirst); !more {
			return "", holdsObjects, err
		}
		item, err := c.value()
		if err != nil {
			return "", false, err
		}
		holdsObjects = holdsObjects || strings.HasPrefix(item, "{")
	}
}

// enterMember moves into the array that the outer object has under a key.
func (s *source) enterMember(member string) error {
	if err := s.expect('{'); err != nil {
		return err
	}
	for isFirst := true; ; isFirst = false {
		if more, _ := s.more('}', isFirst); !more {
			return tablerow.FileFault(tablerow.RemedyExport, "the JSON has no %q", member)
		}
		key, err := s.key()
		if err != nil {
			return err
		}
		if key == member {
			return s.expect('[')
		}
		if _, _, err := s.skipValue(); err != nil {
			return err
		}
	}
}

func (s *source) Next(row *tablerow.Row) error {
	if err := s.findRow(); err != nil {
		return err
	}
	s.count++
	row.Position = s.position()
	read := s.value
	if s.layout == onLines {
		read = s.line
	} else {
		row.Position = tablerow.AtItem(s.lines+1, s.count)
	}
	text, err := read()
	if err != nil {
		return err
	}
	return s.layout.fill(row, text)
}

// ReadLine fills a row from one line of JSON Lines that did not come from a file. A bad line sets the row's Fault.
func ReadLine(row *tablerow.Row, line string) error {
	return onLines.fill(row, line)
}

func (a arrangement) fill(row *tablerow.Row, text string) error {
	if valueLength(text) == lengthTooDeep {
		return tablerow.NestedTooDeep(row.Position)
	}
	object, err := validJSON(strings.TrimRight(text, " ,"))
	switch {
	case err != nil && a != onLines:
		return row.Position.Fault(remedyJSON, "the JSON is not valid: %w", err)
	case err != nil:
		row.Fault = fmt.Sprintf("the line is not valid JSON (%v): %s", err, tablerow.Quote(text))
	case object[0] == '{':
		return addRow(row, object)
	case object != "null":
		row.Fault = "the row is not a JSON object: " + tablerow.Quote(text)
	}
	return nil
}

// findRow moves to the start of the next row, or returns io.EOF.
func (s *source) findRow() error {
	more := true
	if s.layout == inArray || s.layout == inMember {
		var err error
		if more, err = s.more(']', s.count == 0); err != nil {
			return err
		}
	}
	following, err := s.peek()
	switch {
	case err != nil:
		return err
	case !more && s.layout == inArray && following != 0:
		return s.position().Fault("put all the rows in one array, or write an object on each line", "text follows the array")
	case !more, following == 0 && (s.layout == onLines || s.layout == inSequence):
		return io.EOF
	}
	return nil
}
