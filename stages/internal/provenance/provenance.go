// Package provenance works out which sources derive from which, so that one announcement is not counted many times.
//
// It leans toward finding a derivation: a missed one makes a false consensus, while a false one only forfeits a bonus.
package provenance

import (
	"cmp"
	"maps"
	"net/url"
	"regexp"
	"slices"
	"strings"
	"time"

	"golang.org/x/net/publicsuffix"

	"github.com/placegate/placegate/stages/internal/channels"
)

// mostAncestors bounds the walk up from one document, nearest first.
const mostAncestors = 256

// Reason is why two sources are not independent.
type Reason string

// The reasons.
const (
	Independent Reason = ""
	ByFamily    Reason = "family"
	ByCitation  Reason = "citation"
	ByText      Reason = "text"
	ByTiming    Reason = "timing"
)

// Document is a published text.
type Document struct {
	// ID is unique among the documents that are traced together.
	ID, URL string
	// Family defaults to the URL's domain. One of the two must be set.
	Family string
	// Date is zero if it is unknown.
	Date time.Time
	Text string
	// Cites holds ids of documents, URLs, and names of families.
	Cites []string
}

// Lineage is where a source's words come from.
type Lineage struct {
	Family string
	// roots holds the source itself and all that it derives from: documents, addresses and families.
	roots map[root]Reason
}

type root struct {
	isFamily bool
	name     string
}

// Of returns the lineage of a source that derives from nothing outside its family.
func Of(family string) Lineage {
	return Lineage{Family: channels.Family(family)}
}

// Shares says why two sources are not independent.
func (l Lineage) Shares(other Lineage) Reason {
	if l.Family == other.Family {
		return ByFamily
	}
	// The greatest reason is taken, so that the order of a map does not show.
	reason := max(l.roots[root{true, other.Family}], other.roots[root{true, l.Family}])
	for shared, own := range l.roots {
		if theirs := other.roots[shared]; theirs != Independent {
			reason = max(reason, moreTelling(own, theirs))
		}
	}
	return reason
}

// moreTelling picks the reason of the side that derives from a root over that of the side which is the root.
func moreTelling(a, b Reason) Reason {
	switch {
	case a == ByFamily:
		return b
	case b == ByFamily:
		return a
	}
	return max(a, b)
}

// parent is a document that another derives from.
type parent struct {
	index  int
	reason Reason
}

// Trace returns the lineage of each document, by id. Of two that share their text, the later derives from the earlier.
func Trace(documents []Document) map[string]Lineage {
	documents = slices.SortedFunc(slices.Values(documents), inOrderOfPublication)
	known := map[string]int{}
	for i, document := range slices.Backward(documents) {
		known[document.ID] = i
		if page, _ := address(document.URL); page != "" {
			known[page] = i
		}
	}
	parents, own := copiedFrom(documents), make([]Lineage, len(documents))
	for i, document := range documents {
		var cited []parent
		own[i], cited = ownLineage(document, known)
		parents[i] = append(cited, parents[i]...)
	}
	lineages := make(map[string]Lineage, len(documents))
	for i, document := range documents {
		lineages[document.ID] = inherit(i, own, parents)
	}
	return lineages
}

// inOrderOfPublication puts undated documents last, so that they derive from the dated ones.
func inOrderOfPublication(a, b Document) int {
	if a.Date.IsZero() != b.Date.IsZero() {
		return b.Date.Compare(a.Date)
	}
	return cmp.Or(a.Date.Compare(b.Date), cmp.Compare(a.ID, b.ID))
}

var linkText = regexp.MustCompile(`https?://[^\s<>"')\]]+[^\s<>"')\].,;:]`)

// ownLineage returns what a document is and what it cites, and those of its citations that are known documents.
func ownLineage(document Document, known map[string]int) (Lineage, []parent) {
	page, domain := address(document.URL)
	lineage := Of(cmp.Or(document.Family, domain))
	lineage.roots = map[root]Reason{{name: document.ID}: ByFamily, {true, lineage.Family}: ByFamily}
	if page != "" {
		lineage.roots[root{true, channels.Family(domain)}] = ByFamily
	}
	var cited []parent
	for _, citation := range document.Cites {
		citedPage, citedDomain := address(citation)
		if index, found := known[cmp.Or(citedPage, citation)]; found {
			cited = append(cited, parent{index, ByCitation})
		} else if family := (root{true, channels.Family(cmp.Or(citedDomain, citation))}); lineage.roots[family] == Independent {
			lineage.roots[family] = ByCitation
		}
	}
	for _, link := range linkText.FindAllString(document.Text, -1) {
		linkedPage, _ := address(link)
		if index, found := known[linkedPage]; found {
			cited = append(cited, parent{index, ByCitation})
		}
	}
	return lineage, cited
}

// inherit adds to a document's lineage those of its ancestors.
func inherit(index int, own []Lineage, parents [][]parent) Lineage {
	lineage := Lineage{Family: own[index].Family, roots: maps.Clone(own[index].roots)}
	seen := map[int]bool{index: true}
	for queue := slices.Clone(parents[index]); len(queue) > 0 && len(seen) <= mostAncestors; queue = queue[1:] {
		ancestor := queue[0]
		if seen[ancestor.index] {
			continue
		}
		seen[ancestor.index] = true
		for inherited := range own[ancestor.index].roots {
			lineage.roots[inherited] = cmp.Or(lineage.roots[inherited], ancestor.reason)
		}
		for _, further := range parents[ancestor.index] {
			queue = append(queue, parent{further.index, ancestor.reason})
		}
	}
	return lineage
}

// address returns a URL without what people add or leave out at will, and its registered domain. Both are "" for any other text.
func address(text string) (page, domain string) {
	parsed, err := url.Parse(text)
	if err != nil || parsed.Hostname() == "" {
		return "", ""
	}
	host := strings.TrimPrefix(strings.ToLower(parsed.Hostname()), "www.")
	if domain, err = publicsuffix.EffectiveTLDPlusOne(host); err != nil {
		domain = host
	}
	query := parsed.Query()
	maps.DeleteFunc(query, func(key string, _ []string) bool { return strings.HasPrefix(key, "utm_") })
	return "//" + host + strings.TrimRight(parsed.Path, "/") + "?" + query.Encode(), domain
}
