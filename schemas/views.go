package schemas

import (
	"embed"
	"fmt"
	"slices"
	"strings"
)

//go:embed views/*.sql
var viewFiles embed.FS

// columnComments has a line for each column: its table, its name and its meaning, between tabs.
//
//go:embed views/columns.tsv
var columnComments string

// archiveView has the columns of Documents.
const archiveView = "archive"

// joinedViews answer the usual questions. Each is a file in views/, and follows the views that it needs.
var joinedViews = []struct {
	name  string
	needs []string
}{
	{archiveView, []string{"documents", "segments"}},
	{"verdict_details", []string{"verdicts"}},
	{"ancestors", []string{"entities"}},
	{"place_details", []string{"ancestors", "sources", "features", "names", "attributes"}},
	{"change_details", []string{"changes", "entities"}},
	{"source_details", []string{"places", "records", "sources", "entities"}},
	{"link_details", []string{"verdict_details", "source_details"}},
	{"queue_details", []string{"queue", "verdict_details", "source_details"}},
}

// Views returns a DuckDB script with a commented view for each table, and the joined views that those tables allow.
// It needs no extension. Its paths are relative to the release's folder.
func Views(tables []TableInfo) string {
	var script strings.Builder
	script.WriteString("-- Inside the release's folder, run: duckdb -init views.sql\n-- From any other: placegate sql -C DIR\n")
	var defined []string
	for _, table := range tables {
		writeTableView(&script, table)
		defined = append(defined, table.Name)
	}
	undefined := func(name string) bool { return !slices.Contains(defined, name) }
	for _, view := range joinedViews {
		if slices.ContainsFunc(view.needs, undefined) {
			continue
		}
		definition, err := viewFiles.ReadFile("views/" + view.name + ".sql")
		if err != nil {
			panic(err)
		}
		fmt.Fprintf(&script, "\n%s", definition)
		defined = append(defined, view.name)
	}
	if !undefined(archiveView) {
		writeColumnComments(&script, archiveView, Documents.Name)
	}
	return script.String()
}

func writeTableView(script *strings.Builder, table TableInfo) {
	fmt.Fprintf(script, "\nCREATE OR REPLACE VIEW %s AS SELECT * FROM read_parquet(%s);\n", table.Name, sqlText(table.FileName()))
	fmt.Fprintf(script, "COMMENT ON VIEW %s IS %s;\n", table.Name, sqlText("A row is "+table.Row+"."))
	writeColumnComments(script, table.Name, table.Name)
}

func writeColumnComments(script *strings.Builder, view, table string) {
	for line := range strings.Lines(columnComments) {
		if rest, ofTable := strings.CutPrefix(line, table+"\t"); ofTable {
			column, meaning, _ := strings.Cut(strings.TrimSpace(rest), "\t")
			fmt.Fprintf(script, "COMMENT ON COLUMN %s.%q IS %s;\n", view, column, sqlText(meaning))
		}
	}
}

func sqlText(text string) string {
	return "'" + strings.ReplaceAll(text, "'", "''") + "'"
}
