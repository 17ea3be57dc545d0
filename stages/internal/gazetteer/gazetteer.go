// Package gazetteer is the alias index: the graph's entities, names and relations, compiled so that a query needs no graph.
//
// Compile makes one from the graph's tables, and Load and Open read one that a release holds. An Index never changes, and is
// safe for concurrent use.
package gazetteer

import (
	"math"
	"slices"
	"strings"
	"sync"

	"github.com/placegate/placegate/schemas"
	"github.com/placegate/placegate/stages/internal/flat"
	"github.com/placegate/placegate/stages/internal/lexicon"
	"github.com/placegate/placegate/stages/internal/spatial"
)

// place is an entity's row in the arrays of an Index.
type place = uint32

// none stands for no place, or no text.
const none = math.MaxUint32

// Index is a compiled graph.
type Index struct {
	*arrays
	// public leaves out all that is restricted.
	public bool
}

// arrays are what is stored, and what is derived from it when it is opened.
type arrays struct {
	lexicon *lexicon.Lexicon
	// texts are names and labels, each once.
	texts flat.Texts

	// By place.
	ids                       flat.Texts
	types, flags              []byte
	names, levels, categories []uint32 // texts
	// redirects lead from a merged or demoted place to an active one.
	redirects  []uint32
	lons, lats []uint32 // see packDegrees
	reaches    []uint32 // metres
	popularity []byte   // in 255ths
	recency    []byte   // likewise
	links      flat.Lists

	// By reference: a source id or a slug.
	references     flat.Texts
	referents      []uint32 // places
	referenceFlags []byte

	// By entry: a form of a name of a place.
	entryForms, entryPlaces, entryTexts []uint32
	entryFlags                          []byte

	// By click: how often those who typed a query chose a place.
	clickKeys   flat.Texts
	clickPlaces []uint32
	clickShares []byte // in 255ths

	entries              flat.Lists // by form
	byClick              *flat.Finder
	byID, byReference    func() *flat.Finder
	referencesOf, inside func() flat.Lists // by place
}

// The flags of a place, a reference and an entry.
const (
	flagRestricted = 1 << iota
	flagInactive
	flagAnnounced
	// flagIncomplete is for a place whose outline is cut or broken.
	flagIncomplete
	// flagHolds is for a place that any other lies in or belongs to.
	flagHolds
	flagSlug
)

// An entry's flags hold its kind of name above these.
const (
	flagTrimmed = flagRestricted << 1
	kindShift   = 2
)

var (
	entityTypes = []schemas.EntityType{
		schemas.TypeArea, schemas.TypeCommunity, schemas.TypeDevelopment, schemas.TypeBuilding, schemas.TypeDeveloper, schemas.TypePOI,
	}
	nameKinds = []schemas.NameKind{schemas.NameMain, schemas.NameTranslation, schemas.NameAlias, schemas.NameFormer}
)

func (a *arrays) open() *Index {
	a.lexicon.Open()
	a.entries = invert(a.lexicon.Len(), a.entryForms)
	a.byClick = flat.FindTexts(&a.clickKeys)
	a.byID = sync.OnceValue(func() *flat.Finder { return flat.FindTexts(&a.ids) })
	a.byReference = sync.OnceValue(func() *flat.Finder { return flat.FindTexts(&a.references) })
	a.referencesOf = sync.OnceValue(func() flat.Lists { return invert(a.ids.Len(), a.referents) })
	a.inside = sync.OnceValue(a.invertLinks)
	return &Index{arrays: a}
}

// invert returns, for each number below count, where values holds it.
func invert(count int, values []uint32) flat.Lists {
	return flat.Group(count, func(add func(list, item uint32)) {
		for at, value := range values {
			add(value, uint32(at))
		}
	})
}

// Public returns a view of the index without the entities, names, records and edges that may not be redistributed.
func (x *Index) Public() *Index {
	return &Index{arrays: x.arrays, public: true}
}

func (x *Index) hides(flags byte) bool { return x.public && flags&flagRestricted != 0 }

// Entity is what the index knows of an active entity.
type Entity struct {
	ID                    schemas.EntityID
	Type                  schemas.EntityType
	Name, Level, Category string
	// Lon and Lat are those of a point on it, if it is Located.
	Lon, Lat  float64
	Located   bool
	Announced bool
}

// Lookup returns the entity that an entity id, a source id or a slug leads to, after any merge or demotion.
// A slug that several entities have leads to none.
func (x *Index) Lookup(reference string) (Entity, bool) {
	at := x.locate(reference)
	if at == none {
		return Entity{}, false
	}
	return x.entity(at), true
}

func (x *Index) locate(reference string) place {
	if at := x.placeOf(schemas.EntityID(reference)); at != none {
		return at
	}
	found := place(none)
	for _, row := range x.byReference().Append(nil, flat.Hash(reference)) {
		at := x.follow(x.referents[row])
		if string(x.references.View(row)) != reference || x.hides(x.referenceFlags[row]) || at == none {
			continue
		}
		if found != none && found != at {
			return none
		}
		found = at
	}
	return found
}

// placeOf returns the active place that an id leads to, or none.
func (x *Index) placeOf(id schemas.EntityID) place {
	return x.follow(x.rowOf(x.byID(), id))
}

func (a *arrays) rowOf(byID *flat.Finder, id schemas.EntityID) place {
	var buffer [4]place
	for _, at := range byID.Append(buffer[:0], flat.Hash(string(id))) {
		if string(a.ids.View(at)) == string(id) {
			return at
		}
	}
	return none
}

func (x *Index) follow(at place) place {
	// The bound holds against a loop of redirects, which no graph should have.
	const mostRedirects = 64
	for range mostRedirects {
		switch {
		case at == none:
			return none
		case x.flags[at]&flagInactive != 0:
			at = x.redirects[at]
		case x.hides(x.flags[at]):
			return none
		default:
			return at
		}
	}
	return none
}

func (x *Index) entity(at place) Entity {
	entity := Entity{
		ID: x.id(at), Type: entityTypes[x.types[at]], Announced: x.flags[at]&flagAnnounced != 0,
		Name: x.text(x.names[at]), Level: x.text(x.levels[at]), Category: x.text(x.categories[at]),
	}
	if entity.Located = x.lons[at] != none; entity.Located {
		entity.Lon, entity.Lat = unpackDegrees(x.lons[at]), unpackDegrees(x.lats[at])
	}
	return entity
}

func (a *arrays) id(at place) schemas.EntityID { return schemas.EntityID(a.ids.At(at)) }

func (a *arrays) text(at uint32) string {
	if at == none {
		return ""
	}
	return a.texts.At(at)
}

// SourceIDs returns the records of an entity, in order.
func (x *Index) SourceIDs(id schemas.EntityID) []schemas.SourceID {
	sources := []schemas.SourceID{}
	if at := x.placeOf(id); at != none {
		references := x.referencesOf()
		for _, row := range references.At(at) {
			if flags := x.referenceFlags[row]; flags&flagSlug == 0 && !x.hides(flags) {
				sources = append(sources, schemas.SourceID(x.references.At(row)))
			}
		}
	}
	slices.SortFunc(sources, func(a, b schemas.SourceID) int { return strings.Compare(string(a), string(b)) })
	return sources
}

// Degrees are kept as OpenStreetMap keeps them, in steps of 1e-7, and counted from -180.
const (
	stepsPerDegree = 1e7
	leastSteps     = -180 * stepsPerDegree
)

func packDegrees(degrees *float64) uint32 {
	if degrees == nil {
		return none
	}
	return uint32(math.Round(*degrees*stepsPerDegree) - leastSteps)
}

func unpackDegrees(steps uint32) float64 { return (float64(steps) + leastSteps) / stepsPerDegree }

// metresBetween is infinite if either place has no point.
func (a *arrays) metresBetween(from, to place) float64 {
	if a.lons[from] == none || a.lons[to] == none {
		return math.Inf(1)
	}
	point := func(at place) spatial.Point {
		return spatial.Point{Lon: unpackDegrees(a.lons[at]), Lat: unpackDegrees(a.lats[at])}
	}
	return spatial.Distance(point(from), point(to))
}
