// Package sheet writes tables that people open in a spreadsheet, so that every cell stays the text that it is.
//
// Package tablefile reads them back, and [Typed] mends or refuses what a spreadsheet did to a cell that a person filled in.
package sheet

import (
	"encoding/csv"
	"fmt"
	"io"
	"regexp"
	"strings"
)

const (
	// byteOrderMark makes Excel read the file as UTF-8.
	byteOrderMark = "\ufeff"
	// textMark is what a spreadsheet's user types before a cell to keep it as text.
	textMark = "'"
	// maxCellLetters keeps a cell within Excel's 32,767 UTF-16 units, whatever its script.
	maxCellLetters = 16000
)

// Column describes a column. Only a workbook uses more than its header.
type Column struct {
	Header string
	// Width is in characters. With 0 it is the spreadsheet's own.
	Width float64
	// Input marks a column for people to fill in.
	Input bool
	// Choices are offered in each of its cells. Anything else may be typed too.
	Choices []string
}

// Sheet is a table of texts. A row may be shorter than the columns.
type Sheet struct {
	// Name is the name of a workbook's one tab.
	Name    string
	Columns []Column
	Rows    [][]string
}

var (
	// converted matches a cell that a spreadsheet would take for a formula, a number, a date, a time or a truth value.
	converted = regexp.MustCompile(`(?i)^[\s"]*[=+\-@＝＋－＠]|^[\s\p{Sc}(.,]*\p{Nd}|^\s*(true|false)\s*$|` +
		`^\s*(jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)[a-z]*[\s\d,./-]*\d\s*$`)
	// innerFormula matches where a formula would start if the file were split at semicolons, as it is in many locales.
	innerFormula = regexp.MustCompile(`([;\t\r\n])([ "]*[=+\-@＝＋－＠])`)
	// spoilt matches what a spreadsheet leaves of a long number, or of text that it took for a formula.
	spoilt = regexp.MustCompile(`^(\d([.,]\d+)?E\+\d\d|#(NAME\?|VALUE!|REF!|DIV/0!|NUM!|ERROR!|N/A)|Err:\d{3})$`)
)

// WriteCSV writes UTF-8 text with a byte order mark. CSV has no types, so a cell that would be converted starts with an apostrophe.
func (s Sheet) WriteCSV(w io.Writer) error {
	if _, err := io.WriteString(w, byteOrderMark); err != nil {
		return err
	}
	lines := s.lines()
	for _, line := range lines {
		for i, cell := range line {
			line[i] = innerFormula.ReplaceAllString(cell, "${1}"+textMark+"${2}")
			if converted.MatchString(cell) {
				line[i] = textMark + line[i]
			}
		}
	}
	return csv.NewWriter(w).WriteAll(lines)
}

// lines returns the header and the rows, all of full length.
func (s Sheet) lines() [][]string {
	lines := make([][]string, 1, len(s.Rows)+1)
	for _, column := range s.Columns {
		lines[0] = append(lines[0], column.Header)
	}
	for _, row := range s.Rows {
		line := make([]string, len(s.Columns))
		for i, cell := range row {
			line[i] = cut(cell)
		}
		lines = append(lines, line)
	}
	return lines
}

func cut(cell string) string {
	if letters := []rune(cell); len(letters) > maxCellLetters {
		return string(letters[:maxCellLetters]) + "…"
	}
	return cell
}

// Typed returns the text that a person meant by a cell: without the apostrophe that kept it from being converted.
// It reports a cell that the spreadsheet has converted beyond recovery.
func Typed(cell string) (string, error) {
	if spoilt.MatchString(cell) {
		return "", fmt.Errorf("the spreadsheet has turned what was typed into %s; type it again after an apostrophe", cell)
	}
	if rest, marked := strings.CutPrefix(cell, textMark); marked && converted.MatchString(rest) {
		return rest, nil
	}
	return cell, nil
}
