package site

import (
	"cmp"
	"maps"
	"math"
	"slices"
	"strings"
	"sync"

	"github.com/twpayne/go-geom"

	"github.com/placegate/placegate/schemas"
	"github.com/placegate/placegate/stages/internal/fields"
	"github.com/placegate/placegate/stages/internal/sourcename"
	"github.com/placegate/placegate/stages/internal/spatial"
	"github.com/placegate/placegate/stages/internal/webpage"
)

const (
	// maxListed is the most places in one list of a page.
	maxListed = 600
	// leastToSay is how much of its own a page needs to be indexed.
	leastToSay = 3
)

// document is a place's JSON document, from which its page is made.
type document struct {
	ID          schemas.EntityID      `json:"id"`
	Status      schemas.Status        `json:"status"`
	URL         string                `json:"url"`
	Type        schemas.EntityType    `json:"type"`
	Kind        string                `json:"kind"`
	Name        string                `json:"name"`
	Announced   bool                  `json:"announced"`
	Indexed     bool                  `json:"indexed"`
	Position    *position             `json:"position,omitempty"`
	Breadcrumbs []mention             `json:"breadcrumbs,omitempty"`
	Parent      *mention              `json:"parent,omitempty"`
	Names       []name                `json:"names"`
	Facts       []fact                `json:"facts,omitempty"`
	Related     map[relationKind]list `json:"related,omitempty"`
	Seams       []seam                `json:"seams,omitempty"`
	UnitMix     []unitCount           `json:"unit_mix,omitempty"`
	History     *history              `json:"transactions,omitempty"`
	Notes       []noteLink            `json:"notes,omitempty"`
	Attribution string                `json:"attribution"`
}

type position struct {
	Lon    float64        `json:"lon"`
	Lat    float64        `json:"lat"`
	Extent schemas.Extent `json:"extent"`
	AreaM2 float64        `json:"area_m2,omitempty"`
	Source citation       `json:"source"`
}

type name struct {
	Name     string           `json:"name"`
	Language string           `json:"language,omitempty"`
	Kind     schemas.NameKind `json:"kind"`
	Source   citation         `json:"source"`
}

type fact struct {
	Field  schemas.FactType `json:"field"`
	Value  string           `json:"value"`
	Source citation         `json:"source"`
}

// mention is another place. It has a URL if it has a page.
type mention struct {
	ID        schemas.EntityID `json:"id"`
	Name      string           `json:"name"`
	Kind      string           `json:"kind"`
	URL       string           `json:"url,omitempty"`
	Announced bool             `json:"announced,omitempty"`
	// Contested marks a place that is counted under another.
	Contested bool     `json:"contested,omitempty"`
	Source    citation `json:"source,omitzero"`
}

// list has the first maxListed of Total places.
type list struct {
	Total  int       `json:"total"`
	Places []mention `json:"places"`
}

type seam struct {
	Kind   schemas.SeamKind `json:"kind"`
	With   mention          `json:"with"`
	AreaM2 float64          `json:"area_m2"`
	// CountedHere tells whether statistics count the ground under this place.
	CountedHere bool       `json:"counted_here"`
	Sources     []citation `json:"sources"`
}

type noteLink struct {
	Title string `json:"title"`
	URL   string `json:"url"`
	path  string
}

// describer makes the document of one place.
type describer struct {
	*builder
	place    *place
	path     string
	calendar *calendar
	credits  credits
}

// cite also credits the source.
func (d *describer) cite(c citation) citation {
	c = d.builder.cite(c)
	d.credits.add(c.Name, c.Licence)
	return c
}

// citeUndated cites what the graph has no date for. The parts make up the statement.
func (d *describer) citeUndated(id schemas.SourceID, licence string, parts ...string) citation {
	return d.cite(citation{ID: id, Licence: licence, Since: d.calendar.since(parts...)})
}

func (d *describer) describe(shape geom.T) *document {
	p := d.place
	doc := &document{
		ID: p.ID, Status: p.Status, URL: d.frame.Address(d.path, d.path), Type: p.Type, Kind: p.kind(), Name: p.label, Announced: p.Announced,
		Position: d.position(shape), Names: d.names(), Facts: d.facts(), Related: d.related(), Seams: d.seams(),
		UnitMix: d.unitMix(), History: d.history(),
	}
	for _, above := range p.ancestors() {
		doc.Breadcrumbs = append(doc.Breadcrumbs, d.mention(above))
	}
	if p.parent.place != nil {
		doc.Parent = new(d.mentionRelated("parent", p.parent))
	}
	for _, note := range p.notes {
		path := notePath(note)
		doc.Notes = append(doc.Notes, noteLink{Title: note.Title, URL: d.frame.Address(d.path, path), path: path})
	}
	doc.Indexed = doc.toSay() >= leastToSay
	doc.Attribution = strings.Join(append([]string{webpage.Attribution}, d.credits...), "; ")
	return doc
}

func notePath(note *schemas.Note) string {
	return "notes/" + note.ContentID + ".html"
}

// toSay counts what sets a page apart from others of its kind. A name, a position and a parent do not, and nor do guesses.
func (doc *document) toSay() int {
	count := len(doc.Facts) + len(doc.Seams) + len(doc.UnitMix)
	if len(doc.Names) > 1 {
		count++
	}
	for _, kind := range []relationKind{developers, children, buildings, developments, neighbours, pois} {
		count += doc.Related[kind].Total
	}
	if doc.History != nil {
		count += doc.History.Total
	}
	return count
}

func (d *describer) position(shape geom.T) *position {
	const perDegree = 1e6
	p := d.place
	at, located := p.point()
	if !located {
		return nil
	}
	found := &position{
		Lon: math.Round(at.Lon*perDegree) / perDegree, Lat: math.Round(at.Lat*perDegree) / perDegree, Extent: p.Extent,
		Source: d.citeUndated(p.SourceID, p.licenceOf(p.SourceID), "position", string(p.Geometry)),
	}
	if shape != nil && p.Extent == schemas.ExtentOutline {
		found.AreaM2 = math.Round(spatial.Area(shape))
	}
	return found
}

var nameKinds = []schemas.NameKind{schemas.NameMain, schemas.NameTranslation, schemas.NameAlias, schemas.NameFormer}

func (d *describer) names() []name {
	all := make([]name, 0, len(d.place.names))
	for _, row := range d.place.names {
		if projects := d.place.related[developments]; sourcename.Of(row.SourceID) == sourcename.NamedDevelopers && len(projects) > 0 {
			row.SourceID, row.Licence = projects[0].source, projects[0].licence
		}
		source := d.citeUndated(row.SourceID, row.Licence, string(row.Kind), row.Language, row.Name)
		all = append(all, name{Name: row.Name, Language: row.Language, Kind: row.Kind, Source: source})
	}
	slices.SortStableFunc(all, func(a, b name) int {
		if a.Kind != b.Kind {
			return slices.Index(nameKinds, a.Kind) - slices.Index(nameKinds, b.Kind)
		}
		return strings.Compare(a.Language, b.Language)
	})
	return all
}

// fieldOrder is the order in which facts are shown.
var fieldOrder = sync.OnceValue(func() map[schemas.FactType]int {
	order := map[schemas.FactType]int{}
	for i, field := range fields.All() {
		order[field.Type] = i
	}
	return order
})

func (d *describer) facts() []fact {
	var all []fact
	for _, row := range d.place.attributes {
		source := d.cite(citation{ID: row.SourceID, URL: row.URL, Licence: row.Licence, Since: row.Since})
		all = append(all, fact{Field: row.FactType, Value: row.Value, Source: source})
	}
	slices.SortStableFunc(all, func(a, b fact) int { return fieldOrder()[a.Field] - fieldOrder()[b.Field] })
	return all
}

func (d *describer) mention(other *place) mention {
	m := mention{ID: other.ID, Name: other.label, Kind: other.kind(), Announced: other.Announced}
	if other.hasPage {
		m.URL = d.frame.Address(d.path, other.path())
	}
	return m
}

func (d *describer) mentionRelated(kind relationKind, other relation) mention {
	m := d.mention(other.place)
	m.Contested, m.Source = other.contested, d.citeUndated(other.source, other.licence, string(kind), string(other.ID))
	return m
}

// listed returns the part of a list that the place's page shows.
func (p *place) listed(kind relationKind) []relation {
	all := p.related[kind]
	return all[:min(len(all), maxListed)]
}

func (d *describer) related() map[relationKind]list {
	lists := map[relationKind]list{}
	for _, kind := range slices.Sorted(maps.Keys(d.place.related)) {
		shown := list{Total: len(d.place.related[kind])}
		for _, other := range d.place.listed(kind) {
			shown.Places = append(shown.Places, d.mentionRelated(kind, other))
		}
		lists[kind] = shown
	}
	return lists
}

func (d *describer) seams() []seam {
	var all []seam
	for _, row := range d.place.seams {
		own, rival := d.graph.byID[row.EntityID], d.graph.byID[row.RivalEntityID]
		shown := seam{Kind: row.Kind, With: d.mention(own), AreaM2: math.Round(row.AreaM2), CountedHere: own == d.place}
		if shown.CountedHere {
			shown.With = d.mention(rival)
		}
		claims := []string{"seam", string(row.BoundaryID), string(row.RivalBoundaryID)}
		shown.Sources = []citation{
			d.citeUndated(row.SourceID, own.licenceOf(row.SourceID), claims...),
			d.citeUndated(row.RivalSourceID, rival.licenceOf(row.RivalSourceID), claims...),
		}
		all = append(all, shown)
	}
	slices.SortStableFunc(all, func(a, b seam) int { return cmp.Compare(b.AreaM2, a.AreaM2) })
	return all
}
