package tablefile

import (
	"cmp"
	"errors"
	"io"
	"strings"

	"github.com/placegate/placegate/stages/internal/tablerow"
	"github.com/placegate/placegate/stages/internal/textfile"
)

// delimiters are the cell separators that are tried, in order of preference.
const delimiters = ",;\t|"

// openDelimited opens CSV and its kin, with the delimiter under which a line names the most wanted columns.
func (r *Reader) openDelimited(text textOpener, head string) (tablerow.Opener, error) {
	candidates, skip := delimiters, 0
	if delimiter, ok := declaredDelimiter(head); ok {
		candidates, skip = delimiter, 1
	}
	split := func(delimiter byte) *splitter {
		return &splitter{Window: textfile.NewWindow(text(), tablerow.MaxRowBytes), delimiter: delimiter, skip: skip}
	}
	var best headerGuess
	var firstErr error
	delimiter := candidates[0]
	for _, candidate := range []byte(candidates) {
		guess, err := guessHeader(split(candidate), r.wanted)
		firstErr = cmp.Or(firstErr, err)
		if guess.beats(best) {
			best, delimiter = guess, candidate
		}
	}
	if firstErr != nil && best.columns == 0 {
		return nil, firstErr
	}
	lines := split(delimiter)
	lines.keepUnclosed = r.options.KeepUnclosedQuotes
	return r.openGrid(lines, best, string(delimiter))
}

// declaredDelimiter reads the line "sep=;" that Excel understands at the top of a file.
func declaredDelimiter(head string) (string, bool) {
	line, _, _ := strings.Cut(head, "\n")
	rest, ok := strings.CutPrefix(strings.ToLower(strings.ReplaceAll(line, `"`, "")), "sep=")
	if !ok || rest == "" || rest[0] > '~' || strings.Trim(rest[1:], delimiters+" ") != "" {
		return "", false
	}
	return rest[:1], true
}

// splitter cuts delimited text into cells.
//
// It stands in for encoding/csv, which either refuses a name such as `"Joe's" Bar` or, with LazyQuotes, lets that
// name swallow the rows below it without an error.
type splitter struct {
	textfile.Window
	delimiter byte
	// skip is the number of lines at the top to pass over.
	skip int
	// lines counts the lines before the unread text.
	lines int
	cells []string
	// keepUnclosed reads a cell whose quote is never closed as a bare one, and sets fault for its row.
	keepUnclosed bool
	fault        string
}

// errNeedMore reports that a row goes on past the end of the window.
var errNeedMore = errors.New("the row is incomplete")

func (s *splitter) next() (gridLine, error) {
	for {
		if s.Unread == "" && s.Ended {
			return gridLine{}, io.EOF
		}
		at := tablerow.AtLine(s.lines + 1)
		length, err := s.splitRow()
		switch {
		case err == nil:
			text := s.Unread[:length]
			s.Unread = s.Unread[length:]
			s.lines += strings.Count(text, "\n")
			if at.After(tablerow.AtLine(s.skip)) {
				return gridLine{cells: s.cells, position: at, unended: !strings.HasSuffix(text, "\n"), fault: s.fault}, nil
			}
		case !errors.Is(err, errNeedMore):
			return gridLine{}, err
		case len(s.Unread) > tablerow.MaxRowBytes:
			return gridLine{}, tablerow.RowTooLarge(at)
		default:
			if err := s.Grow(); err != nil {
				return gridLine{}, err
			}
		}
	}
}

// splitRow cuts the first unread row into s.cells, and returns its length with the line end.
func (s *splitter) splitRow() (int, error) {
	s.cells, s.fault = s.cells[:0], ""
	lineEnd := -1
	for start := 0; len(s.cells) < tablerow.MaxColumns; {
		cell, end, err := s.quotedCell(start)
		if err != nil {
			return 0, err
		}
		if from := max(start, end); lineEnd < from {
			if lineEnd = indexFrom(s.Unread, from, '\n'); lineEnd == len(s.Unread) && !s.Ended {
				return 0, errNeedMore
			}
		}
		if end < 0 {
			end = indexFrom(s.Unread[:lineEnd], start, s.delimiter)
			cell = s.Unread[start:end]
		}
		s.cells = append(s.cells, cell)
		if end == lineEnd {
			return min(end+1, len(s.Unread)), nil
		}
		start = end + 1
	}
	return 0, tablerow.TooManyColumns(tablerow.AtLine(s.lines + 1))
}

// quotedCell reads the cell at start if it is in quotes, and returns the offset of the delimiter or line end after it.
// The offset is -1 if the cell is bare, or if its quotes are only part of its text.
func (s *splitter) quotedCell(start int) (cell string, end int, err error) {
	text := s.Unread
	opening := s.skipSpaces(start)
	if opening == len(text) || text[opening] != '"' {
		return "", -1, nil
	}
	closing := indexFrom(text, opening+1, '"')
	for closing+1 < len(text) && text[closing+1] == '"' {
		closing = indexFrom(text, closing+2, '"')
	}
	end = s.skipSpaces(min(closing+1, len(text)))
	outOfReach := s.keepUnclosed && closing == len(text) && len(text) > tablerow.MaxRowBytes
	if end == len(text) && !s.Ended && !outOfReach {
		return "", 0, errNeedMore
	}
	cell = text[opening+1 : closing]
	if closing < len(text) {
		if end == len(text) || text[end] == s.delimiter || text[end] == '\n' {
			return strings.ReplaceAll(cell, `""`, `"`), end, nil
		}
		if !strings.Contains(cell, "\n") {
			return "", -1, nil
		}
	}
	cell, _, _ = strings.Cut(cell, "\n")
	s.fault = "the quote before " + tablerow.Quote(cell) + " is never closed"
	if s.keepUnclosed {
		return "", -1, nil
	}
	at := tablerow.AtLine(s.lines + 1 + strings.Count(text[:opening], "\n"))
	return "", 0, at.Fault("close or remove the quote, or if the file was cut short, export it again", "%s", s.fault)
}

func (s *splitter) skipSpaces(offset int) int {
	for offset < len(s.Unread) && s.Unread[offset] == ' ' && s.delimiter != ' ' {
		offset++
	}
	return offset
}

// indexFrom returns the offset of the first b at or after start, or the length of the text.
func indexFrom(text string, start int, b byte) int {
	if offset := strings.IndexByte(text[start:], b); offset >= 0 {
		return start + offset
	}
	return len(text)
}
