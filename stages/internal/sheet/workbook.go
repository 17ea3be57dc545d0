package sheet

import (
	"errors"
	"fmt"
	"io"

	"github.com/xuri/excelize/v2"
)

const (
	// textFormat is the built-in number format "@", under which what is typed stays text.
	textFormat  = 49
	solidFill   = 1
	headerShade = "E4E8EE"
	inputShade  = "FFF8DC"
)

// WriteXLSX writes a workbook whose cells all have the text format, with the header and the first column frozen.
func (s Sheet) WriteXLSX(w io.Writer) error {
	book := excelize.NewFile()
	defer book.Close()
	if err := book.SetSheetName(book.GetSheetName(0), s.Name); err != nil {
		return err
	}
	header, headerErr := book.NewStyle(textStyle(headerShade, true))
	plain, plainErr := book.NewStyle(textStyle("", false))
	input, inputErr := book.NewStyle(textStyle(inputShade, false))
	if err := errors.Join(headerErr, plainErr, inputErr); err != nil {
		return err
	}
	for i, column := range s.Columns {
		style := plain
		if column.Input {
			style = input
		}
		if err := s.formatColumn(book, i, style); err != nil {
			return err
		}
	}
	for i, line := range s.lines() {
		if err := book.SetSheetRow(s.Name, fmt.Sprintf("A%d", i+1), &line); err != nil {
			return err
		}
	}
	frozen := &excelize.Panes{Freeze: true, XSplit: 1, YSplit: 1, TopLeftCell: "B2", ActivePane: "bottomRight"}
	if err := errors.Join(book.SetRowStyle(s.Name, 1, 1, header), book.SetPanes(s.Name, frozen)); err != nil {
		return err
	}
	return book.Write(w)
}

func textStyle(shade string, bold bool) *excelize.Style {
	style := &excelize.Style{
		NumFmt: textFormat, Font: &excelize.Font{Bold: bold}, Alignment: &excelize.Alignment{Vertical: "top", WrapText: true},
	}
	if shade != "" {
		style.Fill = excelize.Fill{Type: "pattern", Pattern: solidFill, Color: []string{shade}}
	}
	return style
}

func (s Sheet) formatColumn(book *excelize.File, index, style int) error {
	column := s.Columns[index]
	letter, err := excelize.ColumnNumberToName(index + 1)
	if err != nil {
		return err
	}
	err = book.SetColStyle(s.Name, letter, style)
	if column.Width > 0 {
		err = errors.Join(err, book.SetColWidth(s.Name, letter, letter, column.Width))
	}
	if len(column.Choices) > 0 && len(s.Rows) > 0 {
		list := excelize.NewDataValidation(true)
		list.SetSqref(fmt.Sprintf("%s2:%[1]s%d", letter, len(s.Rows)+1))
		err = errors.Join(err, list.SetDropList(column.Choices), book.AddDataValidation(s.Name, list))
	}
	return err
}
