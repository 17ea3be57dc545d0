package export

import (
	"bytes"
	"encoding/json"
	"io"
	"net/url"
	"strings"
	"unicode/utf8"

	"github.com/peterstace/simplefeatures/geom"
)

const (
	// byteOrderMark makes Excel read the file as UTF-8.
	byteOrderMark = "\ufeff"
	// formulaStarts are the characters with which some spreadsheet starts a formula.
	formulaStarts = "=+-@＝＋－＠"
	// cellBreaks end a cell, quoted or not, where a spreadsheet splits the file at semicolons, as it does in many locales.
	cellBreaks = ";\t\r\n"
	// csvNotesSuffix is where the W3C's CSV on the Web looks for a file's metadata.
	csvNotesSuffix = "-metadata.json"
)

// csvWriter quotes all text, which encoding/csv cannot, so that an empty text differs from a null.
type csvWriter struct {
	output   io.Writer
	columns  []*column
	verbatim bool
	// line and cell are reused.
	line, cell []byte
}

func newCSVWriter(output io.Writer, t *table, verbatim bool) (rowWriter, error) {
	var names []string
	for _, c := range t.columns {
		names = append(names, c.name)
	}
	header := strings.Join(names, ",") + "\r\n"
	if !verbatim {
		header = byteOrderMark + header
	}
	_, err := io.WriteString(output, header)
	return &csvWriter{output: output, columns: t.columns, verbatim: verbatim}, err
}

func (w *csvWriter) write(values row) error {
	w.line = w.line[:0]
	for i, c := range w.columns {
		if i > 0 {
			w.line = append(w.line, ',')
		}
		if err := w.addCell(c, values[i]); err != nil {
			return err
		}
	}
	w.line = append(w.line, "\r\n"...)
	_, err := w.output.Write(w.line)
	return err
}

func (w *csvWriter) addCell(c *column, value any) error {
	if value == nil {
		return nil
	}
	w.cell = w.cell[:0]
	switch c.kind {
	case kindText:
		w.cell = append(w.cell, value.(string)...)
	case kindGeometry:
		shape, err := geom.UnmarshalWKB(value.([]byte), geom.NoValidate{})
		if err != nil {
			return err
		}
		w.cell = shape.AppendWKT(w.cell)
	case kindStruct, kindList, kindMap:
		w.cell = appendJSON(w.cell, c, value)
	default:
		w.line = appendPlain(w.line, value)
		return nil
	}
	w.addQuoted(w.cell)
	return nil
}

func (w *csvWriter) addQuoted(text []byte) {
	w.line = append(w.line, '"')
	for i, b := range text {
		if mayStartCell := i == 0 || strings.IndexByte(cellBreaks, text[i-1]) >= 0; mayStartCell && !w.verbatim && startsFormula(text[i:]) {
			w.line = append(w.line, '\'')
		}
		if b == '"' {
			w.line = append(w.line, '"')
		}
		w.line = append(w.line, b)
	}
	w.line = append(w.line, '"')
}

func startsFormula(text []byte) bool {
	first, _ := utf8.DecodeRune(bytes.TrimLeft(text, ` "`))
	return strings.ContainsRune(formulaStarts, first)
}

func (w *csvWriter) close() error {
	return nil
}

// csvNotes is what a CSV file has no room for, in the vocabulary of CSV on the Web.
type csvNotes struct {
	Context     string   `json:"@context"`
	URL         string   `json:"url"`
	Description string   `json:"dc:description,omitempty"`
	Release     string   `json:"dc:source"`
	Attribution string   `json:"dc:rights,omitempty"`
	Licences    []string `json:"dc:license"`
}

func encodeCSVNotes(fileName string, t *table, release string) ([]byte, error) {
	text, err := json.MarshalIndent(csvNotes{
		Context: "http://www.w3.org/ns/csvw", URL: url.PathEscape(fileName), Description: t.description,
		Release: release, Attribution: t.attribution(), Licences: t.licences,
	}, "", "  ")
	return append(text, '\n'), err
}
