package main

import (
	"fmt"
	"go/ast"
	"strings"
)

// comments returns schemas/views/columns.tsv: a line for each column, with its table, its name and its meaning.
func comments(dir string) (string, error) {
	s, err := parseSource(dir)
	if err != nil {
		return "", err
	}
	var text strings.Builder
	text.WriteString("# Generated from schemas/ by `make docs`. Edit the comments there.\n")
	for _, table := range s.tables {
		for _, field := range s.types[table.rowType].(*ast.StructType).Fields.List {
			name, _, meaning := column(field)
			fmt.Fprintf(&text, "%s\t%s\t%s\n", table.fields["Name"], name, meaning)
		}
	}
	return text.String(), nil
}
