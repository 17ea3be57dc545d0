package post

import (
	"cmp"
	"fmt"
	"html"
	"slices"
	"strings"

	"github.com/yuin/goldmark/ast"
	"github.com/yuin/goldmark/renderer"
	"github.com/yuin/goldmark/util"

	"github.com/placegate/placegate/schemas"
)

// forWordPress hides brackets from shortcodes, and takes the colon out of footnotes' links, where it would pass for a scheme.
var forWordPress = strings.NewReplacer("[", "&#091;", `"fn:`, `"fn-`, `"#fn:`, `"#fn-`, `"fnref:`, `"fnref-`, `"#fnref:`, `"#fnref-`)

// HTML renders a post's body for WordPress. Address gives the link of each image whose bytes are kept.
// Nothing in the text can run: raw HTML is shown as text, and brackets are escaped so that no shortcode is expanded.
func HTML(post schemas.ArticlePost, address func(schemas.PostImage) string) (string, error) {
	body := parse(post.Markdown)
	body.joinLines()
	// A lower number outranks the library's own renderer, at 1000.
	ours := util.Prioritized(postRenderer{document: body, known: post.Images, address: address}, 1)
	var page strings.Builder
	if err := newMarkdown(renderer.WithNodeRenderers(ours)).Renderer().Render(&page, body.source, body.root); err != nil {
		return "", err
	}
	return forWordPress.Replace(page.String()), nil
}

// joinLines puts each paragraph on one line, since WordPress shows a line's end as a break.
func (d document) joinLines() {
	for _, node := range descendants(d.root) {
		if text, isText := node.(*ast.Text); isText && text.SoftLineBreak() && !text.HardLineBreak() {
			text.SetSoftLineBreak(false)
			text.Parent().InsertAfter(text.Parent(), text, ast.NewString([]byte(" ")))
		}
	}
}

type postRenderer struct {
	document
	known   []schemas.PostImage
	address func(schemas.PostImage) string
}

func (r postRenderer) RegisterFuncs(register renderer.NodeRendererFuncRegisterer) {
	register.Register(ast.KindParagraph, r.renderParagraph)
	register.Register(ast.KindImage, r.renderImage)
	register.Register(ast.KindRawHTML, r.renderRawHTML)
	register.Register(ast.KindHTMLBlock, r.renderRawHTML)
}

func (r postRenderer) renderParagraph(out util.BufWriter, _ []byte, node ast.Node, entering bool) (ast.WalkStatus, error) {
	switch {
	case r.holdsOnlyImages(node):
	case entering:
		fmt.Fprint(out, "<p>")
	default:
		fmt.Fprint(out, "</p>\n")
	}
	return ast.WalkContinue, nil
}

func (r postRenderer) renderImage(out util.BufWriter, _ []byte, node ast.Node, entering bool) (ast.WalkStatus, error) {
	if !entering {
		return ast.WalkContinue, nil
	}
	use := r.describe(node.(*ast.Image))
	at := slices.IndexFunc(r.known, func(image schemas.PostImage) bool { return image.Source == use.source })
	if at < 0 {
		return ast.WalkStop, fmt.Errorf("the image %q is not among those that were approved", use.source)
	}
	image, link := r.known[at], use.source
	if image.SHA256 != "" {
		link = r.address(image)
	} else if !isOnWeb(link) {
		return ast.WalkStop, fmt.Errorf("the image %q was approved without its bytes", use.source)
	}
	tag := fmt.Sprintf(`<img src="%s" alt="%s">`, html.EscapeString(link), html.EscapeString(cmp.Or(use.alt, image.Alt)))
	if !use.isFigure {
		fmt.Fprint(out, tag)
		return ast.WalkSkipChildren, nil
	}
	caption := html.EscapeString(cmp.Or(use.caption, image.Caption))
	fmt.Fprintf(out, "<figure class=\"wp-block-image\">%s<figcaption>%s</figcaption></figure>\n", tag, caption)
	return ast.WalkSkipChildren, nil
}

func (r postRenderer) renderRawHTML(out util.BufWriter, _ []byte, node ast.Node, entering bool) (ast.WalkStatus, error) {
	switch markup, _ := r.rawHTML(node); {
	case !entering || markup == "":
	case htmlBreak.MatchString(markup):
		fmt.Fprint(out, "<br>")
	case node.Type() == ast.TypeBlock:
		fmt.Fprintf(out, "<p>%s</p>\n", html.EscapeString(markup))
	default:
		fmt.Fprint(out, html.EscapeString(markup))
	}
	return ast.WalkContinue, nil
}
