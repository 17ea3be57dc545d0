// Package manual reads README.md and the pages under docs/, for the tests that keep them true.
package manual

import (
	"bytes"
	"fmt"
	"io/fs"
	"os"
	"regexp"
	"strings"
	"unicode"

	"github.com/yuin/goldmark"
	"github.com/yuin/goldmark/ast"
	"github.com/yuin/goldmark/extension"
	"github.com/yuin/goldmark/text"
)

// Page is one Markdown file.
type Page struct {
	// Path starts at the repository's root, and has forward slashes.
	Path   string
	Source string
	Blocks []Block
	// Spans are the pieces of code within its sentences and tables.
	Spans []string
	// Links are the destinations of its links and images.
	Links []string
	// Anchors are the fragments that GitHub gives its headings.
	Anchors []string
}

// Block is a block of code, with what the comments just above it say.
type Block struct {
	// Line is that of its first line of code.
	Line     int
	Language string
	Text     string
	// NotRun is the reason in <!-- not run: REASON -->.
	NotRun string
	// First is the shell in <!-- first: COMMANDS -->, which stands in for what a reader would have done by then.
	First string
	// ReadBy is the shell in <!-- read by: COMMANDS -->, which finds the block in the file $BLOCK.
	ReadBy string
}

// Read returns the pages of the repository in a folder, the README first.
func Read(root string) ([]Page, error) {
	files := os.DirFS(root)
	paths, err := fs.Glob(files, "docs/*.md")
	if err != nil {
		return nil, err
	}
	var pages []Page
	for _, path := range append([]string{"README.md"}, paths...) {
		source, err := fs.ReadFile(files, path)
		if err != nil {
			return nil, err
		}
		page, err := Parse(path, source)
		if err != nil {
			return nil, err
		}
		pages = append(pages, page)
	}
	return pages, nil
}

// Parse reads one page.
func Parse(path string, source []byte) (Page, error) {
	page := Page{Path: path, Source: string(source)}
	document := goldmark.New(goldmark.WithExtensions(extension.Table)).Parser().Parse(text.NewReader(source))
	err := ast.Walk(document, func(node ast.Node, entering bool) (ast.WalkStatus, error) {
		if !entering {
			return ast.WalkContinue, nil
		}
		switch node := node.(type) {
		case *ast.FencedCodeBlock, *ast.CodeBlock:
			block, err := readBlock(node, source)
			if err != nil {
				return ast.WalkStop, fmt.Errorf("%s:%d: %w", path, block.Line, err)
			}
			page.Blocks = append(page.Blocks, block)
		case *ast.CodeSpan:
			page.Spans = append(page.Spans, words(node, source))
		case *ast.Link:
			page.Links = append(page.Links, string(node.Destination))
		case *ast.Image:
			page.Links = append(page.Links, string(node.Destination))
		case *ast.Heading:
			page.Anchors = append(page.Anchors, strings.Map(anchorRune, words(node, source)))
		}
		return ast.WalkContinue, nil
	})
	return page, err
}

var mark = regexp.MustCompile(`(?s)^\s*<!--\s*([a-z ]+):\s*(.*?)\s*-->\s*$`)

func readBlock(node ast.Node, source []byte) (Block, error) {
	block := Block{Text: string(node.Lines().Value(source))}
	if node.Lines().Len() > 0 {
		block.Line = 1 + bytes.Count(source[:node.Lines().At(0).Start], []byte("\n"))
	}
	if fenced, ok := node.(*ast.FencedCodeBlock); ok {
		block.Language = string(fenced.Language(source))
	}
	fields := map[string]*string{"not run": &block.NotRun, "first": &block.First, "read by": &block.ReadBy}
	for above := node.PreviousSibling(); above != nil && above.Kind() == ast.KindHTMLBlock; above = above.PreviousSibling() {
		comment := string(above.Lines().Value(source))
		if html := above.(*ast.HTMLBlock); html.HasClosure() {
			comment += string(html.ClosureLine.Value(source))
		}
		found := mark.FindStringSubmatch(comment)
		if found == nil {
			break
		}
		if fields[found[1]] == nil || found[2] == "" {
			return block, fmt.Errorf("%q is not one of the marks not run, first and read by, with its text", strings.TrimSpace(comment))
		}
		*fields[found[1]] = found[2]
	}
	return block, nil
}

// words returns the text under a node, without its markup.
func words(node ast.Node, source []byte) string {
	if leaf, ok := node.(*ast.Text); ok {
		return strings.ReplaceAll(string(leaf.Value(source)), "\n", " ")
	}
	var all strings.Builder
	for child := node.FirstChild(); child != nil; child = child.NextSibling() {
		all.WriteString(words(child, source))
	}
	return all.String()
}

func anchorRune(r rune) rune {
	switch {
	case r == ' ':
		return '-'
	case r == '-' || r == '_' || unicode.IsLetter(r) || unicode.IsDigit(r):
		return unicode.ToLower(r)
	}
	return -1
}
