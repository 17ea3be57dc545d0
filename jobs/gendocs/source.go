package main

import (
	"cmp"
	"go/ast"
	"go/parser"
	"go/token"
	"go/types"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
)

// source is what the schemas package declares.
type source struct {
	tables []table
	// types holds the definition of each named type.
	types map[string]ast.Expr
}

// table is a schemas.Table literal.
type table struct {
	rowType string
	// fields are those of its TableInfo, as text.
	fields map[string]string
}

func parseSource(dir string) (*source, error) {
	paths, err := filepath.Glob(filepath.Join(dir, "*.go"))
	if err != nil {
		return nil, err
	}
	s := &source{types: map[string]ast.Expr{}}
	for _, path := range paths {
		if strings.HasSuffix(path, "_test.go") {
			continue
		}
		file, err := parser.ParseFile(token.NewFileSet(), path, nil, parser.ParseComments)
		if err != nil {
			return nil, err
		}
		for node := range ast.Preorder(file) {
			switch node := node.(type) {
			case *ast.TypeSpec:
				s.types[node.Name.Name] = node.Type
			case *ast.CompositeLit:
				if generic, ok := node.Type.(*ast.IndexExpr); ok && types.ExprString(generic.X) == "Table" {
					s.tables = append(s.tables, table{types.ExprString(generic.Index), keyedValues(node.Elts[0])})
				}
			}
		}
	}
	slices.SortFunc(s.tables, func(a, b table) int { return cmp.Compare(a.fields["Name"], b.fields["Name"]) })
	return s, nil
}

func keyedValues(literal ast.Expr) map[string]string {
	values := map[string]string{}
	for node := range ast.Preorder(literal) {
		if pair, ok := node.(*ast.KeyValueExpr); ok {
			value := types.ExprString(pair.Value)
			if text, err := strconv.Unquote(value); err == nil {
				value = text
			}
			values[types.ExprString(pair.Key)] = value
		}
	}
	return values
}
