package post

import (
	"bufio"
	"bytes"
	"cmp"
	"html"
	"regexp"
	"slices"
	"strings"

	"github.com/yuin/goldmark"
	"github.com/yuin/goldmark/ast"
	"github.com/yuin/goldmark/extension"
	"github.com/yuin/goldmark/renderer"
	goldhtml "github.com/yuin/goldmark/renderer/html"
	"github.com/yuin/goldmark/text"
	"github.com/yuin/goldmark/util"
)

// An unclosed comment runs to the end of its block, as it does in a browser.
var (
	htmlComment = regexp.MustCompile(`(?s)<!--.*?(?:-->|\z)`)
	htmlBreak   = regexp.MustCompile(`(?i)\A<br\s*/?>\z`)
)

// document is parsed Markdown.
type document struct {
	source []byte
	root   ast.Node
}

func newMarkdown(options ...renderer.Option) goldmark.Markdown {
	return goldmark.New(
		goldmark.WithExtensions(extension.Table, extension.Strikethrough, extension.Linkify, extension.Footnote),
		goldmark.WithRendererOptions(options...),
	)
}

func parse(markdown string) document {
	source := []byte(markdown)
	return document{source: source, root: newMarkdown().Parser().Parse(text.NewReader(source))}
}

// descendants returns the nodes below one, in the order of the text. It leaves out those of an image, which are its alt text.
func descendants(parent ast.Node) []ast.Node {
	var nodes []ast.Node
	// The walker below returns no error.
	_ = ast.Walk(parent, func(node ast.Node, entering bool) (ast.WalkStatus, error) {
		if !entering || node == parent {
			return ast.WalkContinue, nil
		}
		if nodes = append(nodes, node); node.Kind() == ast.KindImage {
			return ast.WalkSkipChildren, nil
		}
		return ast.WalkContinue, nil
	})
	return nodes
}

// plainText returns the words that a reader sees in a node, on one line.
func (d document) plainText(parent ast.Node) string {
	var plain strings.Builder
	for _, node := range descendants(parent) {
		switch node := node.(type) {
		case *ast.Text:
			if node.IsRaw() {
				plain.Write(node.Value(d.source))
			} else {
				plain.WriteString(unescape(node.Value(d.source)))
			}
			if node.SoftLineBreak() || node.HardLineBreak() {
				plain.WriteByte(' ')
			}
		case *ast.AutoLink:
			plain.Write(node.Label(d.source))
		default:
			if node.Type() == ast.TypeBlock {
				plain.WriteByte(' ')
			}
		}
	}
	return oneLine(plain.String())
}

// unescape resolves Markdown's backslashes and entities.
func unescape(written []byte) string {
	var escaped bytes.Buffer
	buffered := bufio.NewWriter(&escaped)
	goldhtml.DefaultWriter.Write(buffered, written)
	buffered.Flush()
	return html.UnescapeString(escaped.String())
}

// cutHeading returns the text of a top-level heading that starts the document, and the Markdown after it.
func (d document) cutHeading() (title, rest string) {
	first := d.root.FirstChild()
	for d.isComment(first) {
		first = first.NextSibling()
	}
	heading, isHeading := first.(*ast.Heading)
	if !isHeading || heading.Level != 1 || heading.Lines().Len() == 0 {
		return "", ""
	}
	lastLine := heading.Lines().At(heading.Lines().Len() - 1)
	before := d.source[:heading.Lines().At(0).Start]
	before = before[bytes.LastIndexByte(before, '\n')+1:]
	_, after, _ := bytes.Cut(d.source[lastLine.Stop-1:], []byte("\n"))
	if isUnderlined := !bytes.Contains(before, []byte("#")); isUnderlined {
		_, after, _ = bytes.Cut(after, []byte("\n"))
	}
	return d.plainText(heading), string(after)
}

// lead returns the first paragraph that has words.
func (d document) lead() string {
	for node := d.root.FirstChild(); node != nil; node = node.NextSibling() {
		if plain := d.plainText(node); node.Kind() == ast.KindParagraph && plain != "" {
			return plain
		}
	}
	return d.plainText(d.root)
}

// rawHTML returns the markup of a node that is HTML, without its comments, which are the editor's notes.
func (d document) rawHTML(node ast.Node) (markup string, isHTML bool) {
	var written []byte
	switch node := node.(type) {
	case *ast.RawHTML:
		written = node.Segments.Value(d.source)
	case *ast.HTMLBlock:
		written = node.Lines().Value(d.source)
		if node.HasClosure() {
			written = slices.Concat(written, node.ClosureLine.Value(d.source))
		}
	default:
		return "", false
	}
	return strings.TrimSpace(htmlComment.ReplaceAllString(string(written), "")), true
}

func (d document) isComment(node ast.Node) bool {
	markup, isHTML := d.rawHTML(node)
	return isHTML && markup == ""
}

// imageUse is what the Markdown says of an image.
type imageUse struct {
	source, alt, caption string
	// isFigure marks an image in a paragraph that has nothing but images. Only such a one shows a caption.
	isFigure bool
}

func (d document) describe(image *ast.Image) imageUse {
	return imageUse{
		source: string(util.UnescapePunctuations(image.Destination)), alt: d.plainText(image), caption: oneLine(unescape(image.Title)),
		isFigure: d.holdsOnlyImages(image.Parent()),
	}
}

func (d document) holdsOnlyImages(node ast.Node) bool {
	isOther := func(child ast.Node) bool {
		return !slices.Contains([]ast.NodeKind{ast.KindImage, ast.KindText, ast.KindString}, child.Kind())
	}
	return node.Kind() == ast.KindParagraph && node.FirstChild() != nil && node.FirstChild().Kind() == ast.KindImage &&
		d.plainText(node) == "" && !slices.ContainsFunc(descendants(node), isOther)
}

// images returns each image once, with the first alt text and caption that it is given.
func (d document) images() []imageUse {
	var uses []imageUse
	for _, node := range descendants(d.root) {
		image, isImage := node.(*ast.Image)
		if !isImage {
			continue
		}
		use := d.describe(image)
		at := slices.IndexFunc(uses, func(earlier imageUse) bool { return earlier.source == use.source })
		if at < 0 {
			uses = append(uses, use)
			continue
		}
		first := &uses[at]
		first.alt, first.caption = cmp.Or(first.alt, use.alt), cmp.Or(first.caption, use.caption)
		first.isFigure = first.isFigure || use.isFigure
	}
	return uses
}
