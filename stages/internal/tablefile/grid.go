package tablefile

import (
	"errors"
	"fmt"
	"io"
	"slices"
	"strings"

	"github.com/placegate/placegate/stages/internal/tablerow"
)

// maxTitleRows bounds the rows, blank ones aside, that may stand above the header.
const maxTitleRows = 100

// grid yields the lines of a text file or the rows of a sheet: cells that mean nothing until the header is found.
type grid interface {
	// next returns a line that is valid until the next call, or io.EOF.
	next() (gridLine, error)
}

type gridLine struct {
	cells    []string
	position Position
	// unended marks a last line without a line end.
	unended bool
	// fault says why its cells cannot be trusted, if so.
	fault string
}

// width counts the cells up to the last that holds anything.
func (l gridLine) width() int {
	width := len(l.cells)
	for width > 0 && tablerow.Trim(l.cells[width-1]) == "" {
		width--
	}
	return width
}

// headerGuess is the line at the top of a grid that looks most like its header.
type headerGuess struct {
	line gridLine
	// columns counts the wanted columns that it names.
	columns int
	// titles counts the lines above it that are not blank.
	titles int
}

func (g headerGuess) beats(other headerGuess) bool {
	if g.columns != other.columns {
		return g.columns > other.columns
	}
	return g.line.width() > other.line.width()
}

// guessHeader returns the first line that names the most wanted columns, or the first widest if none names any.
// It also returns any fault that ended the search early.
func guessHeader(lines grid, wanted *wanted) (headerGuess, error) {
	var best headerGuess
	for titles := 0; titles <= maxTitleRows; {
		line, err := lines.next()
		if errors.Is(err, io.EOF) {
			break
		}
		if err != nil {
			return best, err
		}
		if line.width() == 0 {
			continue
		}
		guess := headerGuess{line: line, columns: wanted.count(line.cells), titles: titles}
		if guess.columns > best.columns || best.columns == 0 && guess.beats(best) {
			best = guess
			best.line.cells = slices.Clone(line.cells)
		}
		titles++
	}
	return best, nil
}

// gridSource yields the lines of a grid below its header.
type gridSource struct {
	reader *Reader
	lines  grid
	header gridLine
	// delimiter is empty for a sheet, where a cell cannot slip into the wrong column.
	delimiter string
	// short has the lines with fewer cells than the header, and wide those with text to the right of it.
	short, wide oddLines
}

type oddLines struct {
	count int
	first Position
}

func (o *oddLines) add(at Position) {
	if o.count++; o.count == 1 {
		o.first = at
	}
}

func (r *Reader) openGrid(lines grid, guess headerGuess, delimiter string) (tablerow.Opener, error) {
	if guess.line.width() == 0 {
		return nil, emptyFile()
	}
	r.headerAt = guess.line.position
	for index, cell := range guess.line.cells[:guess.line.width()] {
		r.schema.Headers = append(r.schema.Headers, strings.Clone(tablerow.Trim(unwrapFormula(cell))))
		if r.schema.Headers[index] == "" {
			r.schema.Headers[index] = fmt.Sprintf("column %d", index+1)
		}
	}
	if guess.titles > 0 {
		r.note("the header is at %s; what stands above it was skipped", guess.line.position)
	}
	source := &gridSource{reader: r, lines: lines, header: guess.line, delimiter: delimiter}
	return func() (tablerow.Source, error) { return source, nil }, nil
}

func emptyFile() error {
	return tablerow.FileFault("check that the export finished; a table needs at least a header row", "the file is empty")
}

func (g *gridSource) Next(row *tablerow.Row) error {
	line, err := g.lines.next()
	if err != nil {
		g.takeNotes()
		return err
	}
	row.Position = line.position
	width, columns := line.width(), len(row.Schema.Headers)
	if width == 0 || !line.position.After(g.header.position) || g.repeatsHeader(line) {
		return nil
	}
	if row.Fault = line.fault; row.Fault == "" && g.delimiter != "" {
		row.Fault = g.countCells(line)
	}
	if width > columns && row.Fault == "" {
		g.wide.add(line.position)
	}
	for index, cell := range line.cells[:min(width, columns)] {
		row.Add(index, tablerow.Trim(unwrapFormula(cell)))
	}
	return nil
}

// countCells returns the fault of a line whose cells may not be under their headers.
func (g *gridSource) countCells(line gridLine) string {
	cells, columns := len(line.cells), len(g.reader.schema.Headers)
	var cause string
	switch {
	case cells > len(g.header.cells) && (line.width() > columns || splitsText(line)):
		cause = fmt.Sprintf("a cell holds %q and lacks quotes", g.delimiter)
	case cells < columns && line.unended && g.short.count == 0:
		cause = "a file is cut short"
	case cells < columns:
		g.short.add(line.position)
	}
	if cause == "" {
		return ""
	}
	text := tablerow.Quote(strings.Join(line.cells, g.delimiter))
	return fmt.Sprintf("the row has %d cells and the header %d, as when %s: %s", cells, columns, cause, text)
}

// splitsText tells `1,Cafe, The,` from a line with a needless delimiter at its end: in prose a space follows a comma.
func splitsText(line gridLine) bool {
	var spaced, bare bool
	for _, cell := range line.cells[1:line.width()] {
		spaced = spaced || strings.HasPrefix(cell, " ")
		bare = bare || cell != "" && cell[0] != ' '
	}
	return spaced && bare
}

func (g *gridSource) takeNotes() {
	if g.short.count > 0 {
		g.reader.note("rows with fewer cells than the header: %d, the first at %s; their last cells were taken as empty",
			g.short.count, g.short.first)
	}
	if g.wide.count > 0 {
		g.reader.note("rows with text to the right of the last header: %d, the first at %s; that text was not read",
			g.wide.count, g.wide.first)
	}
}

// repeatsHeader recognises the header of a second file that was appended to the first.
func (g *gridSource) repeatsHeader(line gridLine) bool {
	width := len(g.reader.schema.Headers)
	return width > 1 && len(line.cells) >= width &&
		slices.EqualFunc(line.cells[:width], g.header.cells[:width], func(a, b string) bool { return tablerow.Trim(a) == tablerow.Trim(b) })
}

// unwrapFormula reads ="00123", which exports write to keep Excel from dropping the zeros.
func unwrapFormula(cell string) string {
	if inner, ok := strings.CutPrefix(cell, `="`); ok {
		if text, ok := strings.CutSuffix(inner, `"`); ok && !strings.Contains(text, `"`) {
			return text
		}
	}
	return cell
}
