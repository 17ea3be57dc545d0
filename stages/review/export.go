package review

import (
	"cmp"
	"fmt"
	"io"
	"strings"

	"github.com/placegate/placegate/schemas"
	"github.com/placegate/placegate/stages/internal/sheet"
)

// Widths are in characters.
const (
	narrowColumn = 14
	mediumColumn = 26
	wideColumn   = 46
)

// partSeparator is not a semicolon, at which a spreadsheet in many locales would start a cell.
const partSeparator = " | "

// ExportOptions say what a sheet holds.
type ExportOptions struct {
	Selection
	// XLSX writes a workbook in place of CSV.
	XLSX bool
	// Signed fills in the column "by" with Selection.By, for a sheet that is made for that person.
	Signed bool
}

// Export writes the open questions as a sheet for [Desk.Import], and returns how many it holds.
func (d *Desk) Export(w io.Writer, options ExportOptions) (int, error) {
	questions, _, err := d.List(options.Selection)
	if err != nil {
		return 0, err
	}
	form := sheet.Sheet{Name: "questions"}
	columns := sheetColumns(d.options.Blind, options)
	for _, column := range columns {
		form.Columns = append(form.Columns, column.Column)
	}
	for _, question := range questions {
		row := make([]string, len(columns))
		for i, column := range columns {
			if column.cell != nil {
				row[i] = column.cell(question)
			}
		}
		form.Rows = append(form.Rows, row)
	}
	if options.XLSX {
		return len(questions), form.WriteXLSX(w)
	}
	return len(questions), form.WriteCSV(w)
}

// sheetColumn is a column with what fills it, which is nil for one that is left to people.
type sheetColumn struct {
	sheet.Column
	cell func(*Question) string
}

func sheetColumns(blind bool, options ExportOptions) []sheetColumn {
	shown := func(header string, width float64, cell func(*Question) string) sheetColumn {
		return sheetColumn{sheet.Column{Header: header, Width: width}, cell}
	}
	asked := func(header string, choices ...string) sheetColumn {
		return sheetColumn{Column: sheet.Column{Header: header, Width: narrowColumn, Input: true, Choices: choices}}
	}
	by := asked("by")
	if options.Signed {
		by.cell = func(*Question) string { return oneLine(options.By) }
	}
	columns := []sheetColumn{shown("question", wideColumn, titleCell)}
	if blind {
		columns = append(columns, asked("answer", "yes", "no", "unsure"))
	} else {
		columns = append(columns, asked("answer", "accept", "reject", "correct", "skip"), asked("correction"))
	}
	columns = append(columns,
		shown("record_a", wideColumn, func(q *Question) string { return recordCell(q, 0) }),
		shown("record_b", wideColumn, func(q *Question) string { return recordCell(q, 1) }),
		shown("evidence", wideColumn, evidenceCell),
		shown("links", wideColumn, linksCell),
	)
	if !blind {
		columns = append(columns, shown("terms", wideColumn, termsCell), shown("waiting", mediumColumn, waitingCell))
	}
	return append(columns, asked("note"), by, asked("seconds"),
		shown("fact_type", narrowColumn, func(q *Question) string { return oneLine(string(q.FactType)) }),
		shown("question_id", mediumColumn, func(q *Question) string { return q.ID }),
	)
}

func titleCell(q *Question) string {
	if len(q.Choices) == 1 {
		return q.Title.String()
	}
	parts := []string{q.Title.String() + " Answer with its number."}
	for _, choice := range q.Choices {
		parts = append(parts, fmt.Sprintf("(%d) %s", choice.Number, choice.Value))
	}
	return strings.Join(parts, partSeparator)
}

func recordCell(q *Question, index int) string {
	if index >= len(q.Records) {
		return ""
	}
	parts := []string{"Record " + string(q.Records[index].ID)}
	for _, row := range q.Rows {
		if value := oneLine(row.Cells[index].String()); value != "" && !row.Minor {
			parts = append(parts, row.Label+": "+value)
		}
	}
	return strings.Join(parts, partSeparator)
}

func evidenceCell(q *Question) string {
	parts := []string{q.Position}
	for _, quote := range q.Quotes {
		text := fmt.Sprintf("%s %s: “%s”", capitalised(cmp.Or(string(quote.Role), "from")), quote.Source, oneLine(quote.Text.String()))
		if quote.Crop != "" {
			text += " (with an image, which the page shows)"
		}
		if quote.Ungrounded {
			text += " (not found in its document)"
		}
		parts = append(parts, text)
	}
	for i := 2; i < len(q.Records); i++ {
		parts = append(parts, recordCell(q, i))
	}
	return strings.Join(nonEmpty(parts), partSeparator)
}

func linksCell(q *Question) string {
	var links []string
	listed := map[string]bool{"": true}
	add := func(link string) {
		if !listed[link] {
			listed[link], links = true, append(links, link)
		}
	}
	for _, record := range q.Records {
		add(record.URL)
	}
	for _, quote := range q.Quotes {
		if quote.Role != schemas.RoleAffected {
			add(quote.URL)
		}
	}
	return strings.Join(links, " ")
}

func termsCell(q *Question) string {
	var parts []string
	for _, choice := range q.Choices {
		heading := "Score"
		if len(q.Choices) > 1 {
			heading = fmt.Sprintf("Choice %d scores", choice.Number)
		}
		var terms []string
		for _, term := range choice.Verdict.Terms {
			terms = append(terms, fmt.Sprintf("%s %s %+.1f", inWords(term.Name), inWords(term.Level), term.Weight))
		}
		parts = append(parts, fmt.Sprintf("%s %.2f: %s", heading, choice.Verdict.Score, strings.Join(terms, ", ")))
	}
	return strings.Join(append(parts, q.Notes...), partSeparator)
}

func waitingCell(q *Question) string {
	text := fmt.Sprintf("In the %s queue since %s", q.Item.Queue, q.Item.Since)
	switch {
	case q.Item.Backlog:
		text += ", as backlog"
	case q.Overdue:
		text += ", OVERDUE after " + q.Item.Due
	case q.Item.Due != "":
		text += ", due " + q.Item.Due
	}
	if q.Item.Impact > 1 {
		text += fmt.Sprintf(", affects %d places", q.Item.Impact)
	}
	return text
}
