package site

import (
	"cmp"
	"net/url"
	"slices"
	"strings"

	"github.com/placegate/placegate/schemas"
	"github.com/placegate/placegate/stages/internal/osmdata"
	"github.com/placegate/placegate/stages/internal/sourcename"
	"github.com/placegate/placegate/stages/internal/webpage"
)

const (
	openStreetMap = "OpenStreetMap"
	// researchDocument starts the source id of a fact that was read in one of `documents`.
	researchDocument = "research/document/"
)

// citation is where a statement comes from, and since when it has stood.
type citation struct {
	ID schemas.SourceID `json:"id"`
	// Name is the source's, or for a document on the web, its host's.
	Name    string       `json:"name"`
	URL     string       `json:"url,omitempty"`
	Licence string       `json:"licence,omitempty"`
	Tier    schemas.Tier `json:"tier,omitempty"`
	Since   string       `json:"since"`
}

func isDocument(id schemas.SourceID) bool {
	return strings.HasPrefix(string(id), sourcename.Of(id)+"/document/")
}

// cite completes a citation that has an id, and perhaps an address.
func (b *builder) cite(c citation) citation {
	if ref, isObject := osmdata.ParseRef(c.ID); isObject {
		c.Name, c.URL, c.Licence = openStreetMap, ref.URL(), cmp.Or(c.Licence, schemas.OSMLicence)
		return c
	}
	if c.Name = sourcename.Of(c.ID); c.Name == schemas.LedgerSource {
		c.Name = b.words.Say("Curators")
	}
	if id, isResearch := strings.CutPrefix(string(c.ID), researchDocument); isResearch {
		document := b.graph.documents[schemas.DocumentID(id)]
		c.URL, c.Tier = cmp.Or(c.URL, document.URL), document.Tier
		// A brochure has no host to be named by.
		if document.Channel == "developer" {
			c.Name = document.Family
		}
	}
	if c.URL = webpage.SafeURL(cmp.Or(c.URL, b.graph.documentURLs[c.ID])); c.URL == "" {
		c.URL = webpage.SafeURL(b.options.Links[sourcename.Of(c.ID)])
	} else if isDocument(c.ID) {
		c.Name = hostOf(c.URL)
	}
	return c
}

func hostOf(address string) string {
	parsed, err := url.Parse(address)
	if err != nil {
		return address
	}
	return strings.TrimPrefix(parsed.Hostname(), "www.")
}

// credits are the sources of a page other than OpenStreetMap, with their licences, in order.
type credits []string

func (c *credits) add(name, licence string) {
	if name == openStreetMap || name == sourcename.NamedDevelopers {
		return
	}
	if licence != "" {
		name += " (" + licence + ")"
	}
	if at, found := slices.BinarySearch(*c, name); !found {
		*c = slices.Insert(*c, at, name)
	}
}

func (b *builder) creditAll(all *credits, sources []citation) {
	for _, source := range sources {
		all.add(b.cite(source).Name, source.Licence)
	}
}

func (c credits) say(words webpage.Words) string {
	if len(c) == 0 {
		return ""
	}
	return words.Say("Also from {}", strings.Join(c, "; "))
}
