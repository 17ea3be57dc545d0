package sheet

import (
	"bytes"
	"encoding/csv"
	"strings"
	"testing"

	"github.com/xuri/excelize/v2"
)

// cells maps a text to what a CSV file holds for it.
var cells = map[string]string{
	"Café de Paris": "Café de Paris", "دبي": "دبي", "'t Hoekje": "'t Hoekje", "May Fair": "May Fair",
	"=1+1": "'=1+1", " @SUM(A1)": "' @SUM(A1)", "+377 93 30": "'+377 93 30", "-x": "'-x", "＝1": "'＝1",
	"00123": "'00123", "1-2": "'1-2", "12e45": "'12e45", "$5": "'$5", "٠٥": "'٠٥", "March 1": "'March 1", "TRUE": "'TRUE",
}

func TestCSVMarksWhatWouldBeConverted(t *testing.T) {
	for text, want := range cells {
		var file bytes.Buffer
		if err := (Sheet{Columns: []Column{{Header: "a"}, {Header: "b"}}, Rows: [][]string{{text}}}).WriteCSV(&file); err != nil {
			t.Fatal(err)
		}
		lines, err := csv.NewReader(&file).ReadAll()
		if err != nil || lines[0][0] != byteOrderMark+"a" || lines[1][0] != want {
			t.Fatalf("%q is written as %q, want %q (%v)", text, lines, want, err)
		}
		if back, err := Typed(want); back != text || err != nil {
			t.Errorf("%q is read back as %q (%v)", text, back, err)
		}
	}
}

func TestNoFormulaStartsAfterASemicolon(t *testing.T) {
	var file strings.Builder
	if err := (Sheet{Columns: []Column{{Header: "a"}}, Rows: [][]string{{"Mo 9-5; Tu off;=1+1"}}}).WriteCSV(&file); err != nil {
		t.Fatal(err)
	}
	if !strings.Contains(file.String(), "Mo 9-5; Tu off;'=1+1") {
		t.Error(file.String())
	}
}

func TestTypedRefusesWhatWasConverted(t *testing.T) {
	for _, cell := range []string{"9.71501E+11", "3,7793E+10", "#NAME?", "Err:509"} {
		if _, err := Typed(cell); err == nil {
			t.Errorf("%s passed", cell)
		}
	}
}

func TestWorkbookCellsAreText(t *testing.T) {
	written := Sheet{Name: "review", Columns: []Column{{Header: "text"}, {Header: "answer", Input: true, Choices: []string{"yes", "no"}}}}
	for text := range cells {
		written.Rows = append(written.Rows, []string{text})
	}
	var file bytes.Buffer
	if err := written.WriteXLSX(&file); err != nil {
		t.Fatal(err)
	}
	book, err := excelize.OpenReader(&file)
	if err != nil {
		t.Fatal(err)
	}
	for i, row := range written.Rows {
		for column, want := range []string{row[0], ""} {
			cell, _ := excelize.CoordinatesToCellName(column+1, i+2)
			value, _ := book.GetCellValue("review", cell)
			formula, _ := book.GetCellFormula("review", cell)
			styleID, _ := book.GetCellStyle("review", cell)
			if style, _ := book.GetStyle(styleID); value != want || formula != "" || style.NumFmt != textFormat {
				t.Errorf("%s holds %q with the formula %q and the format %d, want the text %q", cell, value, formula, style.NumFmt, want)
			}
		}
	}
}
