package finding

import (
	"slices"
	"unicode/utf8"

	"github.com/placegate/placegate/schemas"
	"github.com/placegate/placegate/stages/internal/names"
	"github.com/placegate/placegate/stages/internal/namescan"
	"github.com/placegate/placegate/stages/internal/spatial"
)

// Place is what is known of an entity.
type Place struct {
	ID   schemas.EntityID
	Type schemas.EntityType
	// Names has the main one first.
	Names             []string
	Developer, Parent schemas.EntityID
	// Status is the value of that field, if it has one.
	Status string
	// Announced marks a place that only documents tell of.
	Announced bool
	Location  *spatial.Point
	// Outline is that of an area, if it has one that may be published.
	Outline *spatial.Surface
}

// Name returns the place's main name.
func (p *Place) Name() string { return p.Names[0] }

func (p *Place) isArea() bool {
	return p.Type == schemas.TypeArea || p.Type == schemas.TypeCommunity
}

func (p *Place) isProject() bool {
	return p.Type == schemas.TypeBuilding || p.Type == schemas.TypeDevelopment
}

// Gazetteer is the named places that are already known. A nil one knows none. It is safe for concurrent use.
type Gazetteer struct {
	byID  map[schemas.EntityID]*Place
	byKey map[string][]*Place
	// scanner leaves out POIs, which are too often named with common words. scanned holds the place of each of its names.
	scanner *namescan.Scanner
	scanned []*Place
}

// NewGazetteer indexes some places. It keeps the slice.
func NewGazetteer(places []Place) (*Gazetteer, error) {
	const fewestLetters = 3
	g := &Gazetteer{byID: map[schemas.EntityID]*Place{}, byKey: map[string][]*Place{}}
	var list []string
	for i := range places {
		place := &places[i]
		for _, name := range place.Names {
			key := Key(name)
			if key == "" || slices.Contains(g.byKey[key][max(len(g.byKey[key])-1, 0):], place) {
				continue
			}
			g.byID[place.ID], g.byKey[key] = place, append(g.byKey[key], place)
			script := names.WrittenIn(name)
			isLong := script == "unspaced" || script != "" && utf8.RuneCountInString(name) >= fewestLetters
			if place.Type != schemas.TypePOI && isLong && !isGeneric(name) {
				list, g.scanned = append(list, name), append(g.scanned, place)
			}
		}
	}
	var err error
	g.scanner, err = namescan.New(list)
	return g, err
}

// Place returns an entity, or nil.
func (g *Gazetteer) Place(id schemas.EntityID) *Place {
	if g == nil {
		return nil
	}
	return g.byID[id]
}

// Named returns the places that have a name. The result must not be changed.
func (g *Gazetteer) Named(name string) []*Place {
	if g == nil {
		return nil
	}
	return g.byKey[Key(name)]
}

// Within reports whether one place is another, or lies in it.
func (g *Gazetteer) Within(inner, outer *Place) bool {
	const deepest = 32
	for range deepest {
		if inner == nil || inner == outer {
			break
		}
		inner = g.Place(inner.Parent)
	}
	return inner != nil && inner == outer
}

// Nested reports whether a place of the first name is, or lies in, one of the second.
func (g *Gazetteer) Nested(inner, outer string) bool {
	return slices.ContainsFunc(g.Named(inner), func(in *Place) bool {
		return slices.ContainsFunc(g.Named(outer), func(out *Place) bool { return g.Within(in, out) })
	})
}

// only returns the one wanted place that has a name, or nil if there are none or several.
func (g *Gazetteer) only(name string, wanted func(*Place) bool) *Place {
	var found *Place
	for _, place := range g.Named(name) {
		if wanted(place) {
			if found != nil {
				return nil
			}
			found = place
		}
	}
	return found
}
