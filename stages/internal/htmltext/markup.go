package htmltext

import (
	"bytes"
	"cmp"
	"encoding/json"
	"net/url"
	"path"
	"regexp"
	"slices"
	"strings"

	"golang.org/x/net/html"
	"golang.org/x/net/html/atom"
)

const (
	maxItems       = 1000
	maxMarkupBytes = 1 << 20
	// maxPropertyBytes cuts a microdata property, which may be a whole article.
	maxPropertyBytes = 4096
)

// item is a schema.org item in the form of JSON-LD.
type item map[string]any

// isA reports whether one of an item's types ends in one of some words, as NewsArticle does in "Article".
func (i item) isA(endings ...string) bool {
	return slices.ContainsFunc(list(i["@type"]), func(value any) bool {
		name, _ := value.(string)
		return slices.ContainsFunc(endings, func(ending string) bool { return strings.HasSuffix(name, ending) })
	})
}

// text returns a property's first value, or the name of that if it is an item.
func (i item) text(property string) string {
	for _, value := range list(i[property]) {
		switch value := value.(type) {
		case string:
			return html.UnescapeString(value)
		case map[string]any:
			return item(value).text("name")
		}
	}
	return ""
}

func list(value any) []any {
	if values, ok := value.([]any); ok {
		return values
	}
	return []any{value}
}

// encode writes items as JSON, with their keys in order.
func encode(items []item) []string {
	var encoded []string
	for _, one := range items[:min(len(items), maxItems)] {
		var text bytes.Buffer
		encoder := json.NewEncoder(&text)
		encoder.SetEscapeHTML(false)
		if encoder.Encode(one) == nil && text.Len() <= maxMarkupBytes {
			encoded = append(encoded, strings.TrimSpace(text.String()))
		}
	}
	return encoded
}

// linkedData returns the items of a page's JSON-LD, with lists and graphs taken apart.
func linkedData(root *html.Node) []item {
	var items []item
	var add func(any)
	add = func(value any) {
		switch value := value.(type) {
		case []any:
			for _, member := range value {
				add(member)
			}
		case map[string]any:
			graph := value["@graph"]
			if delete(value, "@graph"); value["@type"] != nil {
				items = append(items, value)
			}
			add(graph)
		}
	}
	for node := range elements(root, atom.Script) {
		if strings.HasPrefix(strings.ToLower(attribute(node, "type")), "application/ld+json") {
			add(decodeLoosely(rawText(node)))
		}
	}
	return items
}

var trailingComma = regexp.MustCompile(`,\s*([}\]])`)

// decodeLoosely reads JSON as sites write it: within a comment or CDATA, with line breaks in strings, or a comma too many.
func decodeLoosely(text string) any {
	text = strings.Replace(text, "<![CDATA[", "", 1)
	text = text[max(0, strings.IndexAny(text, "{[")):]
	for _, attempt := range []string{text, trailingComma.ReplaceAllString(oneLine(text), "$1")} {
		var value any
		decoder := json.NewDecoder(strings.NewReader(attempt))
		decoder.UseNumber()
		if decoder.Decode(&value) == nil {
			return value
		}
	}
	return nil
}

// microdata returns a page's outermost microdata items.
func microdata(root *html.Node, base *url.URL) []item {
	var items []item
	var visit func(node *html.Node, owner item)
	visit = func(node *html.Node, owner item) {
		properties := strings.Fields(attribute(node, "itemprop"))
		isProperty := owner != nil && len(properties) > 0
		switch {
		case hasAttribute(node, "itemscope"):
			inner := item{"@type": path.Base(cmp.Or(attribute(node, "itemtype"), "Thing"))}
			if isProperty {
				// Under one name only, or nested items would double at each level.
				owner.add(properties[:1], map[string]any(inner))
			} else if strings.Contains(attribute(node, "itemtype"), "schema.org") {
				inner["@context"] = "https://schema.org"
				items = append(items, inner)
			}
			owner = inner
		case isProperty:
			owner.add(properties, propertyValue(node, base))
		}
		for child := range node.ChildNodes() {
			visit(child, owner)
		}
	}
	visit(root, nil)
	return items
}

func (i item) add(properties []string, value any) {
	const maxNames = 4
	for _, property := range properties[:min(len(properties), maxNames)] {
		if name := path.Base(property); i[name] == nil {
			i[name] = value
		} else {
			i[name] = append(list(i[name]), value)
		}
	}
}

func propertyValue(node *html.Node, base *url.URL) string {
	value := cmp.Or(attribute(node, "content"), attribute(node, "datetime"), attribute(node, "value"))
	if value == "" && attribute(node, "itemprop") != "name" {
		value = webAddress(base, cmp.Or(attribute(node, "href"), attribute(node, "src")))
	}
	if value == "" {
		value = oneLine(renderUpTo(node, maxPropertyBytes))
	}
	return value
}
