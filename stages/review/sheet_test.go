package review

import (
	"bytes"
	"fmt"
	"strings"
	"testing"

	"github.com/xuri/excelize/v2"

	"github.com/placegate/placegate/schemas"
)

func sheetMarket(t *testing.T) (m *market, ids []any) {
	m = newMarket(t, append(rivals(), link(), claim("phone", "node/2", "=1+1"))...).run(0)
	for _, question := range m.open(m.desk, "") {
		ids = append(ids, question.ID)
	}
	return m, ids // Of the phone, the floors and the link.
}

func counts(imported Imported) string {
	return fmt.Sprint(imported.Recorded, imported.Repeated, imported.Blank)
}

func TestAWorkbookGoesThereAndBack(t *testing.T) {
	m, _ := sheetMarket(t)
	var file bytes.Buffer
	must(m.desk.Export(&file, ExportOptions{Selection: Selection{By: "Amira"}, XLSX: true, Signed: true}))
	book := must(excelize.OpenReader(&file))
	expect(t, "rivals", must(book.GetCellValue("questions", "A3")),
		"Which is right for the floors of “Harbour Tower”? Answer with its number. | (1) 42 | (2) 45")
	for cell, value := range map[string]any{"C2": "+971 4 000 1111", "B3": 2} {
		expect(t, cell, book.SetCellValue("questions", cell, value), nil)
	}
	path := m.file("filled.xlsx", must(book.WriteToBuffer()).String())
	// The sheet outlives its release.
	m.run(1)
	expect(t, "a dry run", counts(must(m.desk.Import(path, ImportOptions{DryRun: true}))), "2 0 1")
	expect(t, "the import", counts(must(m.desk.Import(path, ImportOptions{By: "Owner"}))), "2 0 1")
	first := m.entries(schemas.EntryDecision)[0]
	expect(t, "the correction", first.By+": "+gist(&first), "Amira: correct +971 4 000 1111")
	expect(t, "regions", m.run(1).regions(), "reject accept review reject")
	expect(t, "again", counts(must(m.newDesk(false).Import(path, ImportOptions{By: "Owner"}))), "0 2 1")
}

func TestASheetImportedAgainOverrulesNobody(t *testing.T) {
	m, ids := sheetMarket(t)
	path := m.file("a.csv", fmt.Sprintf("Question ID;Answer;Seconds\n%s;skip;\n%s;1;\n%s;Yes;4,5\n%[3]s;accept;\n", ids...))
	expect(t, "first", counts(must(m.desk.Import(path, ImportOptions{By: "Ann"}))), "3 1 0")
	m.answer("Bob", ids[2].(string), "reject")
	expect(t, "again", counts(must(m.desk.Import(path, ImportOptions{By: "Ann"}))), "0 4 0")
	expect(t, "regions", m.run(1).regions(), "accept reject reject review")
	imported := must(m.desk.Import(path, ImportOptions{By: "Cy"}))
	expect(t, "another's sheet warns", strings.Contains(imported.Warnings[0], "line 4: Bob had already answered"), true)
}

func TestOneBadRowStopsTheImport(t *testing.T) {
	m, ids := sheetMarket(t)
	path := m.file("a.csv", fmt.Sprintf("question_id,answer,correction\n%s,,9.71501E+11\n%s,maybe,\n%s,accept,\n%[3]s,reject,\nq1,accept,\n",
		ids...))
	_, err := m.desk.Import(path, ImportOptions{By: "Ann"})
	expectRefusal(t, err, "line 2: correction: the spreadsheet", `line 3: "maybe" is no answer`, "line 5: line 4 answers",
		"line 6: no release")
	expect(t, "entries", len(m.entries(schemas.EntryDecision)), 0)
	_, err = m.desk.Import(m.file("b.csv", "question_id,verdict\nq1,accept\n"), ImportOptions{By: "Ann"})
	expectRefusal(t, err, "answer")
}

func TestASheetOfReports(t *testing.T) {
	m, _ := sheetMarket(t)
	path := m.file("r.csv", "Place,Field,Value,Comment,Reporter\nnode/2,Phone,'+971 4 555 0000,,ticket 1\nHarbour Tower,,,It is gone,\n")
	expect(t, "first", counts(must(m.desk.Import(path, ImportOptions{By: "Ann", Reports: true}))), "2 0 0")
	expect(t, "again", counts(must(m.desk.Import(path, ImportOptions{By: "Ann", Reports: true}))), "0 2 0")
	var got []string
	for _, entry := range m.entries(schemas.EntryReport) {
		got = append(got, fmt.Sprint(entry.By, *entry.Statement))
	}
	expect(t, "reports", strings.Join(got, "|"), "ticket 1{node/2  [{phone +971 4 555 0000 }]}|Ann{node/4  [{remark It is gone }]}")
	_, err := m.desk.Import(m.file("r.csv", "place,field,value\nGull Coffee,phone,123\nnode/2,colour,red\n"),
		ImportOptions{By: "Ann", Reports: true})
	expectRefusal(t, err, "line 2: \"Gull Coffee\" names 2 places", "line 3: a place has no field")
}
