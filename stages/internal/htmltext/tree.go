package htmltext

import (
	"iter"
	"net/url"
	"slices"
	"strings"
	"unicode"

	"golang.org/x/net/html"
	"golang.org/x/net/html/atom"
)

// Link is a web address, with the words that link to it.
type Link struct {
	URL, Text string
}

// elements yields the elements below a node that have one of some tags, or with none given, all.
func elements(root *html.Node, tags ...atom.Atom) iter.Seq[*html.Node] {
	return func(yield func(*html.Node) bool) {
		for node := range root.Descendants() {
			if node.Type == html.ElementNode && (len(tags) == 0 || slices.Contains(tags, node.DataAtom)) && !yield(node) {
				return
			}
		}
	}
}

func first(root *html.Node, tags ...atom.Atom) *html.Node {
	for node := range elements(root, tags...) {
		return node
	}
	return nil
}

func attribute(node *html.Node, key string) string {
	for _, attribute := range node.Attr {
		if attribute.Key == key {
			return strings.TrimSpace(attribute.Val)
		}
	}
	return ""
}

func hasAttribute(node *html.Node, key string) bool {
	return slices.ContainsFunc(node.Attr, func(attribute html.Attribute) bool { return attribute.Key == key })
}

// rawText returns the content of a script, a style sheet or a title.
func rawText(node *html.Node) string {
	if node == nil || node.FirstChild == nil {
		return ""
	}
	return node.FirstChild.Data
}

func oneLine(text string) string {
	return strings.Join(strings.Fields(text), " ")
}

// prune removes the elements that a test picks, from the top down.
func prune(node *html.Node, unwanted func(*html.Node) bool) {
	for child := node.FirstChild; child != nil; {
		next := child.NextSibling
		if child.Type == html.ElementNode && unwanted(child) {
			node.RemoveChild(child)
		} else {
			prune(child, unwanted)
		}
		child = next
	}
}

// bulk is how much an element holds. Its letters count all characters but spaces.
type bulk struct {
	letters, linkedLetters, links, nodes, depth int
	// holdsMain reports the page's main part or its first heading, within the element.
	holdsMain bool
}

// weigh adds the bulk of a node and of each element below it to a table.
func weigh(node *html.Node, table map[*html.Node]bulk) bulk {
	if node.Type == html.TextNode {
		letters := 0
		for _, char := range node.Data {
			if !unicode.IsSpace(char) {
				letters++
			}
		}
		return bulk{letters: letters, nodes: 1}
	}
	sum := bulk{nodes: 1, holdsMain: node.DataAtom == atom.Main || node.DataAtom == atom.H1}
	for child := range node.ChildNodes() {
		part := weigh(child, table)
		sum.letters += part.letters
		sum.linkedLetters += part.linkedLetters
		sum.links += part.links
		sum.nodes += part.nodes
		sum.depth = max(sum.depth, part.depth+1)
		sum.holdsMain = sum.holdsMain || part.holdsMain
	}
	if href := attribute(node, "href"); node.DataAtom == atom.A && !strings.HasPrefix(href, "tel:") && !strings.HasPrefix(href, "mailto:") {
		sum.linkedLetters, sum.links = sum.letters, 1
	}
	table[node] = sum
	return sum
}

// webAddress returns an absolute http or https address without its fragment, or "".
func webAddress(base *url.URL, reference string) string {
	address, err := base.Parse(reference)
	if err != nil || reference == "" || reference[0] == '#' || address.Host == "" || address.Scheme != "http" && address.Scheme != "https" {
		return ""
	}
	address.Fragment, address.RawFragment = "", ""
	return address.String()
}

// links returns each web address that is linked below a node once, in the page's order.
func links(root *html.Node, base *url.URL) []Link {
	const maxLinks = 10_000
	var found []Link
	places := map[string]int{}
	for node := range elements(root, atom.A, atom.Area) {
		address := webAddress(base, attribute(node, "href"))
		if address == "" {
			continue
		}
		place, seen := places[address]
		if !seen {
			if len(found) == maxLinks {
				break
			}
			place, places[address] = len(found), len(found)
			found = append(found, Link{URL: address})
		}
		if found[place].Text == "" {
			found[place].Text = oneLine(render(node))
		}
	}
	return found
}
