package htmltext

import (
	"maps"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"golang.org/x/net/html"
	"golang.org/x/net/html/atom"
)

// isNeverShown reports an element whose content is no text of the page.
func isNeverShown(node *html.Node) bool {
	switch node.DataAtom {
	case atom.Head, atom.Title, atom.Script, atom.Style, atom.Noscript, atom.Template, atom.Iframe, atom.Object, atom.Canvas, atom.Svg,
		atom.Audio, atom.Video, atom.Select, atom.Datalist, atom.Textarea, atom.Noembed, atom.Noframes, atom.Rt, atom.Rp:
		return true
	}
	return false
}

// style is a set of CSS declarations, in lower case.
type style map[string]string

// properties are those that bear on whether text can be seen.
var properties = strings.Fields(`display visibility opacity transform transition animation overflow height max-height width padding-top
	padding-bottom left right top text-indent margin-left font-size color background background-color background-image`)

func parseStyle(text string) style {
	declared := style{}
	for declaration := range strings.SplitSeq(strings.ToLower(text), ";") {
		if name, value, ok := strings.Cut(declaration, ":"); ok && slices.Contains(properties, strings.TrimSpace(name)) {
			declared[strings.TrimSpace(name)] = strings.TrimSpace(strings.TrimSuffix(strings.TrimSpace(value), "!important"))
		}
	}
	return declared
}

// amount returns a property's number, whatever its unit.
func (s style) amount(name string) (float64, bool) {
	number, err := strconv.ParseFloat(strings.TrimRight(s[name], "abcdefghijklmnopqrstuvwxyz%"), 64)
	return number, err == nil
}

func (s style) isAtMost(limit float64, names ...string) bool {
	return slices.ContainsFunc(names, func(name string) bool {
		number, ok := s.amount(name)
		return ok && number <= limit
	})
}

func (s style) hides() bool {
	const offScreen = -999
	// What is transparent and has one of these is about to fade in.
	fades := s["transform"] != "" || s["transition"] != "" || s["animation"] != ""
	// A box of no height that is padded holds a picture in proportion.
	collapsed := s["overflow"] == "hidden" && s.isAtMost(1, "height", "max-height", "width") && s["padding-bottom"]+s["padding-top"] == ""
	return s["display"] == "none" || s["visibility"] == "hidden" || s.isAtMost(0, "opacity") && !fades || collapsed ||
		s.isAtMost(offScreen, "left", "right", "top", "text-indent", "margin-left")
}

// sheet holds a page's own rules for single classes and ids, by selector. Linked style sheets are not fetched.
type sheet map[string]style

var (
	cssComment = regexp.MustCompile(`(?s)/\*.*?\*/`)
	classOrID  = regexp.MustCompile(`[.#][\w-]+`)
)

// readSheet reads a page's style elements. It leaves out a class that any other rule names, as one for a wide screen or an
// open tab does, since that rule may show what the first one hides.
func readSheet(root *html.Node) sheet {
	rules, conditional := sheet{}, map[string]bool{}
	for node := range elements(root, atom.Style) {
		depth := 0
		if media := attribute(node, "media"); media != "" && media != "all" && media != "screen" {
			depth = 1
		}
		for block := range strings.SplitSeq(cssComment.ReplaceAllString(rawText(node), ""), "}") {
			parts := strings.Split(block, "{")
			depth += len(parts) - 1
			if len(parts) > 1 {
				rules.add(parts[len(parts)-2], parseStyle(parts[len(parts)-1]), depth == 1, conditional)
			}
			depth = max(0, depth-1)
		}
	}
	maps.DeleteFunc(rules, func(selector string, _ style) bool { return conditional[selector] })
	return rules
}

func (s sheet) add(selectors string, declared style, always bool, conditional map[string]bool) {
	for selector := range strings.SplitSeq(selectors, ",") {
		selector = strings.TrimSpace(selector)
		names := classOrID.FindAllString(selector, -1)
		if always && len(names) == 1 && names[0] == selector {
			if s[selector] == nil {
				s[selector] = style{}
			}
			maps.Copy(s[selector], declared)
		} else if declared["display"]+declared["visibility"]+declared["opacity"]+declared["max-height"] != "" && !declared.hides() {
			for _, name := range names {
				conditional[name] = true
			}
		}
	}
}

// hidingClasses hide an element in the common CSS frameworks, unless shownWhenWide follows.
var (
	hidingClasses = []string{"hidden", "d-none", "sr-only", "visually-hidden", "visuallyhidden", "screen-reader-text"}
	shownWhenWide = regexp.MustCompile(`\b(d-)?(sm|md|lg|xl)[:-](block|flex|grid|inline|table)`)
)

func (s sheet) styleOf(node *html.Node) style {
	merged, classes := style{}, attribute(node, "class")
	hasHidingClass := false
	for class := range strings.FieldsSeq(classes) {
		hasHidingClass = hasHidingClass || slices.Contains(hidingClasses, class)
		maps.Copy(merged, s["."+class])
	}
	if hasHidingClass && !shownWhenWide.MatchString(classes) {
		merged["display"] = "none"
	}
	maps.Copy(merged, s["#"+attribute(node, "id")])
	if inline := attribute(node, "style"); inline != "" {
		maps.Copy(merged, parseStyle(inline))
	}
	return merged
}

// ink is the inherited part of a style that can make text unreadable.
type ink struct {
	tiny               bool
	colour, background string
}

func (i ink) under(declared style) ink {
	if size := declared["font-size"]; size != "" {
		i.tiny = declared.isAtMost(0, "font-size") || strings.HasSuffix(size, "px") && declared.isAtMost(2, "font-size")
	}
	if colour := declared["color"]; colour != "" {
		i.colour = plainColour(colour)
	}
	if background := declared["background"] + declared["background-color"] + declared["background-image"]; background != "" {
		i.background = plainColour(background)
	}
	return i
}

func (i ink) isUnreadable() bool {
	return i.tiny || i.colour != "" && i.colour == i.background
}

func plainColour(colour string) string {
	switch colour = strings.ReplaceAll(colour, " ", ""); colour {
	case "#fff", "#ffffff", "rgb(255,255,255)":
		return "white"
	case "#000", "#000000", "rgb(0,0,0)":
		return "black"
	}
	return colour
}

// removeHidden leaves only what a person who opens the page can see.
func removeHidden(root *html.Node) {
	readSheet(root).removeHidden(root, ink{})
}

func (s sheet) removeHidden(node *html.Node, inherited ink) {
	for _, child := range slices.Collect(node.ChildNodes()) {
		if child.Type != html.ElementNode {
			if child.Type == html.CommentNode || inherited.isUnreadable() && strings.TrimSpace(child.Data) != "" {
				node.RemoveChild(child)
			}
			continue
		}
		declared, own := s.styleOf(child), inherited
		if hasAttribute(child, "class") || hasAttribute(child, "bgcolor") || child.DataAtom == atom.A {
			// Rules that are not read here may give it other colours.
			own.colour, own.background = "", ""
		}
		// A whole page is hidden only until it has loaded.
		isWhole := child.DataAtom == atom.Html || child.DataAtom == atom.Body
		if !isWhole && (isNeverShown(child) || isClosed(child) || declared.hides()) {
			node.RemoveChild(child)
			continue
		}
		s.removeHidden(child, own.under(declared))
	}
}

func isClosed(node *html.Node) bool {
	return hasAttribute(node, "hidden") && attribute(node, "hidden") != "until-found" ||
		node.DataAtom == atom.Dialog && !hasAttribute(node, "open")
}
