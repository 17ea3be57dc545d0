// Package catalog holds what a conversational search needs of a release's named places: their kinds, tags, hours and
// surroundings, each with its evidence, and an index of their words.
package catalog

import (
	"slices"
	"strings"
	"sync"

	"github.com/placegate/placegate/schemas"
	"github.com/placegate/placegate/stages/internal/bm25"
	"github.com/placegate/placegate/stages/internal/gazetteer"
	"github.com/placegate/placegate/stages/internal/hours"
	"github.com/placegate/placegate/stages/internal/spatial"
	"github.com/placegate/placegate/stages/internal/wish"
)

// Catalog is the places of one release. It is safe for concurrent use.
type Catalog struct {
	// Places are those that can be found, in the order of their ids. A position here is a document of Text.
	Places []*Place
	Text   bm25.Index
	// byID has the areas too.
	byID  map[schemas.EntityID]*Place
	index *gazetteer.Index
	// streets are keyed by their whole name, and shortStreets by that without words such as "avenue".
	streets, shortStreets map[string]*wish.Named

	// resolved spares the resolver the earlier messages of a conversation, which are read again at every turn.
	resolved     map[string][]wish.Named
	resolvedLock sync.Mutex
}

// Evidence is what a record says.
type Evidence struct {
	SourceID     schemas.SourceID
	URL, Snippet string
}

// Fact is a value and the evidence of it. The zero value is unknown.
type Fact struct {
	Value    string
	Evidence Evidence
}

// Feature is a feature that a source affirms or denies.
type Feature struct {
	Has      bool
	Evidence Evidence
}

// Place is a named entity.
type Place struct {
	ID   schemas.EntityID
	Type schemas.EntityType
	// Name's evidence is the record that places it.
	Name    Fact
	Aliases []string
	// Category is the source's word, and Categories are all the ids that it and the tags give.
	Category   Fact
	Categories []string
	// Cuisines are by id, and Features by the ids of wish.Concepts.
	Cuisines map[string]Fact
	Features map[string]Feature
	// NamedCuisines are those that the name of a place that serves food suggests.
	NamedCuisines []string
	Address       Fact
	// Schedule is nil unless Hours can be read.
	Hours    Fact
	Schedule *hours.Schedule
	// Brand is the same for the branches of a chain.
	Brand string
	// Facts counts what is known of it beyond its name and category.
	Facts int

	Point   spatial.Point
	Located bool
	// Outline is nil for a point and for what is no larger than a house. ReachM is the guessed radius of an area that is a point.
	Outline *spatial.Surface
	ReachM  float64
	// Within is all that contains it, nearest first. Guessed are the areas with only a point that the graph puts it near.
	Within, Guessed []*Place
	// Locality is the smallest area that it lies in or seems to, and Landmark the nearest place to steer by. Either may be nil.
	Locality, Landmark *Place

	// remarks are the tags that are searched as text.
	remarks []string
	gone    bool
}

// Place returns a place or an area, or nil if the catalog has none with that id.
func (c *Catalog) Place(id schemas.EntityID) *Place {
	return c.byID[id]
}

// IsArea reports whether other places are said to be in it, and it is not itself found.
func (p *Place) IsArea() bool {
	return p.Type == schemas.TypeArea || p.Type == schemas.TypeCommunity
}

// DistanceTo returns the metres from a point to the place's outline, or with none, to its point.
func (p *Place) DistanceTo(point spatial.Point) float64 {
	switch {
	case p.Outline == nil:
		return spatial.Distance(p.Point, point)
	case p.Outline.Contains(point):
		return 0
	}
	// From afar, the box is as good as the outline, which takes a visit to every edge.
	const closeM = 1500
	box := p.Outline.Box
	nearest := spatial.Point{Lon: min(max(point.Lon, box.Min.Lon), box.Max.Lon), Lat: min(max(point.Lat, box.Min.Lat), box.Max.Lat)}
	if toBox := spatial.Distance(nearest, point); toBox > closeM {
		return toBox
	}
	return p.Outline.DistanceToBoundary(point)
}

// Box is that of the outline or the point.
func (p *Place) Box() spatial.Box {
	if p.Outline != nil {
		return p.Outline.Box
	}
	return spatial.Box{Min: p.Point, Max: p.Point}
}

// Description is the place in a line of words, for an embedding model.
func (p *Place) Description() string {
	var parts []string
	for _, field := range p.fields() {
		if field.Text != "" {
			parts = append(parts, field.Text)
		}
	}
	return strings.Join(parts, ". ")
}

func (p *Place) fields() []bm25.Field {
	const nameWeight, kindWeight, otherWeight = 2, 2, 1
	var offers, around []string
	for id := range p.Cuisines {
		offers = append(offers, wish.Label(wish.Cuisine, id))
	}
	for id, feature := range p.Features {
		if feature.Has {
			offers = append(offers, wish.Label(wish.Feature, id))
		}
	}
	if p.Schedule != nil && p.Schedule.OpenLate() {
		offers = append(offers, "open late")
	}
	slices.Sort(offers)
	for _, other := range slices.Concat([]*Place{p.Locality}, p.Within, []*Place{p.Landmark}) {
		if other != nil && !slices.Contains(around, other.Name.Value) {
			around = append(around, other.Name.Value)
		}
	}
	return []bm25.Field{
		{Text: p.Name.Value, Weight: nameWeight},
		{Text: p.KindLabel(), Weight: kindWeight},
		{Text: strings.Join(slices.Concat(p.Aliases, offers, p.remarks), ", "), Weight: otherWeight},
		{Text: p.Address.Value, Weight: otherWeight},
		{Text: strings.Join(around, ", "), Weight: otherWeight},
	}
}

// KindLabel is what sort of place it is, in words.
func (p *Place) KindLabel() string {
	if len(p.Categories) == 0 {
		return string(p.Type)
	}
	return wish.Label(wish.Kind, p.Categories[0])
}

// Vocabulary returns the ids of the categories and of the cuisines that any place has, in order.
func (c *Catalog) Vocabulary() (categories, cuisines []string) {
	for _, p := range c.Places {
		categories = append(categories, p.Categories...)
		for id := range p.Cuisines {
			cuisines = append(cuisines, id)
		}
	}
	slices.Sort(categories)
	slices.Sort(cuisines)
	return slices.Compact(categories), slices.Compact(cuisines)
}
