package site

import (
	"slices"
	"strings"

	"github.com/placegate/placegate/schemas"
	"github.com/placegate/placegate/stages/internal/webpage"
)

const (
	schemaOrg = "https://schema.org"
	// maxLinked is the most other names or places in a list of the markup.
	maxLinked = 20
)

// thing is a schema.org node, with the properties that any of ours has.
type thing struct {
	Context          string   `json:"@context,omitempty"`
	Type             string   `json:"@type"`
	Name             string   `json:"name,omitempty"`
	URL              string   `json:"url,omitempty"`
	Description      string   `json:"description,omitempty"`
	AlternateName    []string `json:"alternateName,omitempty"`
	Identifier       string   `json:"identifier,omitempty"`
	SameAs           []string `json:"sameAs,omitempty"`
	Telephone        string   `json:"telephone,omitempty"`
	Address          *thing   `json:"address,omitempty"`
	StreetAddress    string   `json:"streetAddress,omitempty"`
	PostalCode       string   `json:"postalCode,omitempty"`
	Geo              *thing   `json:"geo,omitempty"`
	Latitude         *float64 `json:"latitude,omitempty"`
	Longitude        *float64 `json:"longitude,omitempty"`
	ContainedInPlace *thing   `json:"containedInPlace,omitempty"`
	ContainsPlace    []thing  `json:"containsPlace,omitempty"`
	ItemListElement  []crumb  `json:"itemListElement,omitempty"`
	CreditText       string   `json:"creditText,omitempty"`
}

// crumb is a ListItem of a BreadcrumbList.
type crumb struct {
	Type     string `json:"@type"`
	Name     string `json:"name,omitempty"`
	Position int    `json:"position"`
	Item     string `json:"item,omitempty"`
}

// buildingTypes are the kinds of building for which schema.org has a type.
var buildingTypes = map[string]string{
	"Apartments": "ApartmentComplex", "Residential": "Residence", "Hotel": "Hotel", "Museum": "Museum", "School": "School",
	"Hospital": "Hospital", "Place of worship": "PlaceOfWorship", "Church": "Church", "Mosque": "Mosque", "Mall": "ShoppingCenter",
}

func schemaType(doc *document) string {
	switch doc.Type {
	case schemas.TypeDeveloper:
		return "Organization"
	case schemas.TypeArea:
		return "AdministrativeArea"
	case schemas.TypeBuilding, schemas.TypePOI:
		if known, found := buildingTypes[doc.Kind]; found {
			return known
		}
	}
	return "Place"
}

// linkedData describes the place, its breadcrumbs, and the page, which bears the credit since markup is data too.
func linkedData(doc *document) []thing {
	subject := thing{Context: schemaOrg, Type: schemaType(doc), Name: doc.Name, URL: doc.URL, Identifier: string(doc.ID)}
	if doc.Announced {
		subject.Description = "Announced, and not yet on a map or a register."
	}
	for _, other := range doc.Names[:min(len(doc.Names), maxLinked)] {
		if other.Name != doc.Name && !slices.Contains(subject.AlternateName, other.Name) {
			subject.AlternateName = append(subject.AlternateName, other.Name)
		}
	}
	subject.addFacts(doc.Facts)
	if at := doc.Position; at != nil {
		subject.Geo = &thing{Type: "GeoCoordinates", Latitude: &at.Lat, Longitude: &at.Lon}
		if strings.HasPrefix(at.Source.URL, "https://www.openstreetmap.org/") {
			subject.SameAs = append(subject.SameAs, at.Source.URL)
		}
	}
	if doc.Parent != nil {
		subject.ContainedInPlace = &thing{Type: "Place", Name: doc.Parent.Name, URL: doc.Parent.URL}
	}
	parts := doc.Related[children].Places
	for _, part := range parts[:min(len(parts), maxLinked)] {
		subject.ContainsPlace = append(subject.ContainsPlace, thing{Type: "Place", Name: part.Name, URL: part.URL})
	}
	page := thing{Context: schemaOrg, Type: "WebPage", URL: doc.URL, CreditText: doc.Attribution}
	if len(doc.Breadcrumbs) == 0 {
		return []thing{subject, page}
	}
	trail := make([]crumb, 0, len(doc.Breadcrumbs)+1)
	add := func(name, url string) {
		trail = append(trail, crumb{Type: "ListItem", Position: len(trail) + 1, Name: name, Item: url})
	}
	for _, step := range doc.Breadcrumbs {
		add(step.Name, step.URL)
	}
	add(doc.Name, doc.URL)
	return []thing{subject, page, {Context: schemaOrg, Type: "BreadcrumbList", ItemListElement: trail}}
}

func (t *thing) addFacts(facts []fact) {
	address := thing{Type: "PostalAddress"}
	for _, f := range facts {
		switch f.Field {
		case "address":
			address.StreetAddress = f.Value
		case "postcode":
			address.PostalCode = f.Value
		case "phone":
			t.Telephone = f.Value
		}
		if link := f.link(); link != "" {
			t.SameAs = append(t.SameAs, link)
		}
	}
	if address.StreetAddress+address.PostalCode != "" {
		t.Address = &address
	}
}

func (b *builder) homeLinkedData() thing {
	return thing{
		Context: schemaOrg, Type: "WebSite", Name: b.options.Market, URL: b.frame.Address(webpage.HomePath, webpage.HomePath),
		CreditText: webpage.Attribution,
	}
}
