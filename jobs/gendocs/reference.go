package main

import (
	"fmt"
	"go/ast"
	"go/types"
	"reflect"
	"strings"
)

const introduction = `# Tables

<!-- Generated from schemas/ by ` + "`make docs`" + `. Edit the comments there. -->

A release holds one Parquet file a table, and a ` + "`views.sql`" + ` with a DuckDB view of each and [some that join them](sql.md).
Types are DuckDB's.
A table with a geometry is GeoParquet 1.1: WKB in longitude and latitude, with ` + "`bbox`" + ` as its covering.
A public table may leave the workspace; a private one can hold the market's own data.
`

// plainTypes are DuckDB's names for Go types. Two structs are here because they read better unexpanded.
var plainTypes = map[string]string{
	"string": "VARCHAR", "bool": "BOOLEAN", "int32": "INTEGER", "int64": "BIGINT", "float32": "FLOAT", "float64": "DOUBLE",
	"Blob": "BLOB", "[]byte": "GEOMETRY", "map[string]string": "MAP", "Tags": "MAP",
	"Box": "STRUCT(xmin, ymin, xmax, ymax)",
}

func reference(dir string) (string, error) {
	s, err := parseSource(dir)
	if err != nil {
		return "", err
	}
	var text strings.Builder
	text.WriteString(introduction)
	for _, table := range s.tables {
		access := "Private"
		if table.fields["Public"] == "true" {
			access = "Public"
		}
		fmt.Fprintf(&text, "\n## %s\n\nA row is %s. %s.\n\n| Column | Type | Meaning |\n|---|---|---|\n",
			table.fields["Name"], table.fields["Row"], access)
		if err := s.writeColumns(&text, "", s.types[table.rowType].(*ast.StructType)); err != nil {
			return "", fmt.Errorf("the table %s: %w", table.fields["Name"], err)
		}
	}
	return text.String(), nil
}

func (s *source) writeColumns(text *strings.Builder, prefix string, row *ast.StructType) error {
	for _, field := range row.Fields.List {
		name, options, meaning := column(field)
		columnType, members := s.describe(field.Type)
		if strings.Contains(options, "timestamp") {
			columnType = "TIMESTAMPTZ"
		}
		if meaning == "" || columnType == "" {
			return fmt.Errorf("the column %s has no comment, or a type with no name in DuckDB", prefix+name)
		}
		fmt.Fprintf(text, "| `%s%s` | %s | %s |\n", prefix, name, columnType, meaning)
		if members != nil {
			if err := s.writeColumns(text, prefix+name+".", members); err != nil {
				return err
			}
		}
	}
	return nil
}

// column returns the name and options of a field's column, and its comment on one line.
func column(field *ast.Field) (name, options, meaning string) {
	name, options, _ = strings.Cut(reflect.StructTag(strings.Trim(field.Tag.Value, "`")).Get("parquet"), ",")
	return name, options, strings.Join(strings.Fields(field.Doc.Text()), " ")
}

// describe returns DuckDB's name for a type and, for a struct or a list of them, its members.
func (s *source) describe(goType ast.Expr) (string, *ast.StructType) {
	if name, plain := plainTypes[types.ExprString(goType)]; plain {
		return name, nil
	}
	switch goType := goType.(type) {
	case *ast.StarExpr:
		return s.describe(goType.X)
	case *ast.ArrayType:
		element, members := s.describe(goType.Elt)
		return element + "[]", members
	case *ast.StructType:
		return "STRUCT", goType
	case *ast.Ident:
		if definition, named := s.types[goType.Name]; named {
			return s.describe(definition)
		}
	}
	return "", nil
}
