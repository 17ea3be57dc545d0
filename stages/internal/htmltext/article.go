package htmltext

import (
	"net/url"
	"regexp"
	"slices"
	"strings"
	"unicode/utf8"

	readability "codeberg.org/readeck/go-readability/v2"
	"golang.org/x/net/html"
	"golang.org/x/net/html/atom"
)

const (
	// The fewest characters of an article, on a page that calls itself one and on any other web page.
	minDeclaredArticle, minArticle = 400, 1500
	// Readability's time grows faster than the tree, so a larger one is only cleared of furniture.
	maxArticleNodes, maxArticleDepth, maxArticleLetters = 40_000, 80, 500_000
	// maxPanelLetters is the most that a panel of hours or contact details holds.
	maxPanelLetters = 500
)

// mainText returns the text and links that are the page's own. Readability finds an article, but drops the short pieces
// of which a business's page is made. So any other page keeps all but its furniture, and an article keeps such panels.
func mainText(root *html.Node, base *url.URL, said head) (string, []Link) {
	sizes := map[*html.Node]bulk{}
	whole := weigh(root, sizes)
	prune(root, func(node *html.Node) bool {
		return isFurniture(node, sizes[node], whole) && !holdsHours(node, sizes[node])
	})

	least := minArticle
	if said.isArticle {
		least = minDeclaredArticle
	}
	fits := whole.letters <= maxArticleLetters && whole.nodes <= maxArticleNodes && whole.depth <= maxArticleDepth
	// What has no address and is no article is a message, all of which is its sender's.
	if (said.isArticle || base.Host != "") && whole.letters >= least && fits {
		parser := readability.NewParser()
		if article, err := parser.ParseDocument(root, base); err == nil && article.Node != nil {
			if text := render(article.Node); utf8.RuneCountInString(text) >= least {
				return withPanels(text, root, sizes, said), links(article.Node, base)
			}
		}
	}
	return render(root), links(root, base)
}

var furnitureName = regexp.MustCompile(`(?i)(^|[\s_-])(cookies?|consent|gdpr|breadcrumbs?|comments?|related|recommended|` +
	`share|sharing|advert|advertisement|ads|newsletter-signup|pagination|skip-link)($|[\s_-])`)

// isFurniture reports menus, banners, readers' comments and lists of other pages.
func isFurniture(node *html.Node, size, whole bulk) bool {
	const minMenuLinks, maxMenuEntry, linkedShare = 3, 25, 0.9
	if size.holdsMain || node.DataAtom == atom.Html || node.DataAtom == atom.Body {
		return false
	}
	isLinks := size.links > 0 && float64(size.linkedLetters) >= linkedShare*float64(size.letters)
	switch role := attribute(node, "role"); {
	case node.DataAtom == atom.Nav, role == "navigation", role == "search", role == "dialog", role == "alertdialog":
		return true
	case node.DataAtom == atom.Aside && 2*size.linkedLetters > size.letters:
		return true
	case isLinks && size.links >= minMenuLinks && size.letters <= maxMenuEntry*size.links && node.DataAtom != atom.P:
		return !isWithin(node, atom.Main, atom.Article)
	}
	// A class such as "comments-open" may be on what holds the article, and an id such as "sharing-a-flat" on a part of it.
	names := attribute(node, "class") + " " + attribute(node, "id")
	mayBe := size.letters <= maxPanelLetters || 2*size.linkedLetters > size.letters || strings.Contains(names, "comment")
	return mayBe && 2*size.letters < whole.letters && furnitureName.MatchString(names)
}

func isWithin(node *html.Node, tags ...atom.Atom) bool {
	for ancestor := range node.Ancestors() {
		if slices.Contains(tags, ancestor.DataAtom) {
			return true
		}
	}
	return false
}

// timeSpan matches two times of day with a dash or a short word between, in any language.
var timeSpan = regexp.MustCompile(`(?i)\p{Nd}([:.h]\p{Nd}\p{Nd}|\s?([ap]\.?m|h|時|ص|م))[^\p{Nd}\n]{1,14}\p{Nd}|` +
	`\p{Nd}\s?(\p{Pd}|to|bis)\s?\p{Nd}{1,2}([:.]\p{Nd}\p{Nd}|\s?([ap]\.?m|h|uhr)\b)`)

// holdsHours reports a menu bar or the like that is small and gives times of day.
func holdsHours(node *html.Node, size bulk) bool {
	return size.letters <= maxPanelLetters && !strings.Contains(attribute(node, "class")+attribute(node, "id"), "comment") &&
		timeSpan.MatchString(render(node))
}

// withPanels puts the page's heading before an article, and after it the lines of its panels that the article lacks.
func withPanels(article string, root *html.Node, sizes map[*html.Node]bulk, said head) string {
	parts, has := []string{article}, oneLine(article)
	if heading := first(root, atom.H1); heading != nil {
		if text := render(heading); text != "" && !strings.HasPrefix(has, oneLine(text)) {
			parts = []string{text, article}
		}
	}
	var visit func(*html.Node)
	visit = func(node *html.Node) {
		if sizes[node].letters > maxPanelLetters && node.DataAtom != atom.Table && node.DataAtom != atom.Dl {
			for child := range node.ChildNodes() {
				visit(child)
			}
		} else if text := render(node); isPanel(node, text, sizes[node], said) && !strings.Contains(has, oneLine(text)) {
			parts = append(parts, text)
		}
	}
	visit(root)
	return strings.Join(parts, "\n\n")
}

// isPanel reports hours, contact details, or figures about the page's subject. A newspaper's own details are none of these.
func isPanel(node *html.Node, text string, size bulk, said head) bool {
	isOwn := isWithin(node, atom.Main, atom.Article)
	switch {
	case node.Type != html.ElementNode, said.isNews && !isOwn, 2*size.linkedLetters > size.letters:
		return false
	case timeSpan.MatchString(text):
		return true
	case node.DataAtom == atom.Table, node.DataAtom == atom.Dl, node.DataAtom == atom.Address:
		return isOwn || size.letters <= maxPanelLetters
	case !said.isNews && isOwn && strings.ContainsAny(text, "0123456789"):
		return true
	}
	for link := range elements(node, atom.A) {
		if strings.HasPrefix(attribute(link, "href"), "tel:") {
			return true
		}
	}
	return first(node, atom.Address, atom.Table, atom.Dl) != nil
}

// awaitsScript looks at a page's scripts, and returns a test of its visible text for whether they have yet to fill it.
func awaitsScript(root *html.Node) func(visible string) bool {
	const bare, sparse = 40, 400
	hasScript, hasShell := false, false
	for node := range elements(root) {
		switch {
		case node.DataAtom == atom.Script:
			hasScript = hasScript || !strings.Contains(attribute(node, "type"), "json")
		case node.DataAtom == atom.Noscript:
			hasShell = hasShell || strings.Contains(strings.ToLower(rawText(node)), "javascript")
		case node.Data == "app-root" || slices.Contains([]string{"root", "app", "__next", "__nuxt", "___gatsby"}, attribute(node, "id")):
			hasShell = hasShell || first(node, atom.P, atom.H1, atom.H2, atom.Li) == nil
		}
	}
	return func(visible string) bool {
		length := utf8.RuneCountInString(visible)
		return hasScript && (length < bare || hasShell && length < sparse)
	}
}
