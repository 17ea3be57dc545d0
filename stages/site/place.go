package site

import (
	"cmp"
	"slices"
	"strconv"
	"strings"

	"github.com/placegate/placegate/schemas"
	"github.com/placegate/placegate/stages/internal/sourcename"
	"github.com/placegate/placegate/stages/internal/spatial"
	"github.com/placegate/placegate/stages/internal/webpage"
)

// types are the types of entity, in the order in which lists and the search show them.
var types = []schemas.EntityType{
	schemas.TypeArea, schemas.TypeCommunity, schemas.TypeDevelopment, schemas.TypeDeveloper, schemas.TypeBuilding, schemas.TypePOI,
}

// place is a named or former entity, with all that is open of what hangs on it.
type place struct {
	entityRow
	// label is the name to show, and language its language, if that is known.
	label, language string
	// rank is its position among all places, by type and then by label.
	rank    int
	hasPage bool
	// isBuilding marks a POI that is a building of its own, such as a hotel.
	isBuilding bool
	// hasRestrictedRecord is set if any of its records may not be redistributed.
	hasRestrictedRecord bool

	records    []schemas.Source
	names      []nameRow
	attributes []attributeRow
	// container is the canonical `contains` edge that leads to it, which may be restricted. parent is the nearest open container.
	container *edgeRow
	parent    relation
	related   map[relationKind][]relation
	seams     []*schemas.Seam
	// transactions include those of the places in it.
	transactions []*schemas.Transaction
	// mappedUnits counts the buildings that lie directly in it, by the type of unit that their category shows.
	mappedUnits map[schemas.UnitType]int
	notes       []*schemas.Note
}

// relationKind is a list of other places on a page, by its key in the JSON document.
type relationKind string

const (
	alsoIn       relationKind = "also_in"
	near         relationKind = "near"
	developers   relationKind = "developers"
	capitalOf    relationKind = "capital_of"
	children     relationKind = "children"
	buildings    relationKind = "buildings"
	developments relationKind = "developments"
	neighbours   relationKind = "neighbours"
	pois         relationKind = "pois"
	nearby       relationKind = "nearby"
)

// relation is another place, and the record that relates it.
type relation struct {
	*place
	source  schemas.SourceID
	licence string
	// contested marks ground that is counted under another place.
	contested bool
}

func (p *place) relate(kind relationKind, other relation) {
	if p.related == nil {
		p.related = map[relationKind][]relation{}
	}
	p.related[kind] = append(p.related[kind], other)
}

// isOpen reports whether the site may show the place.
func (p *place) isOpen() bool {
	return p != nil && p.Status == schemas.StatusActive && !p.Restricted && strings.TrimSpace(p.Name) != ""
}

func (p *place) isRegion() bool {
	return p.Type == schemas.TypeArea || p.Type == schemas.TypeCommunity
}

func (p *place) path() string {
	return webpage.PlacePath(p.ID)
}

func (p *place) point() (spatial.Point, bool) {
	if p.Lon == nil || p.Lat == nil {
		return spatial.Point{}, false
	}
	return spatial.Point{Lon: *p.Lon, Lat: *p.Lat}, true
}

// ancestors returns the open places that hold it, from the widest down.
func (p *place) ancestors() []*place {
	var chain []*place
	for above := p.parent.place; above != nil; above = above.parent.place {
		chain = append(chain, above)
	}
	slices.Reverse(chain)
	return chain
}

// kind returns the English word for what it is, such as "Emirate" or "Fast food".
func (p *place) kind() string {
	word := p.Level
	if !p.isRegion() && p.Type != schemas.TypeDeveloper && p.Category != "yes" {
		word = p.Category
	}
	if word == "" && p.Type == schemas.TypePOI {
		return "Place"
	}
	return sentenceCase(cmp.Or(word, string(p.Type)))
}

// chooseLabel takes the place's name in a language if it has one, and otherwise its main name.
func (p *place) chooseLabel(language string) {
	p.label = p.Name
	if language == "" {
		return
	}
	for _, wanted := range []string{language, webpage.BaseLanguage(language)} {
		for _, name := range p.names {
			if (name.Kind == schemas.NameMain || name.Kind == schemas.NameTranslation) && strings.EqualFold(name.Language, wanted) {
				p.label, p.language = name.Name, name.Language
				return
			}
		}
	}
}

// licenceOf returns the licence of one of its records.
func (p *place) licenceOf(id schemas.SourceID) string {
	for _, record := range p.records {
		if record.SourceID == id {
			return record.Licence
		}
	}
	return p.Licence
}

// geometryCredit returns the source to credit for drawing an entity, or nil for OpenStreetMap, which every page credits.
func (e *entityRow) geometryCredit() *citation {
	if sourcename.IsOSM(sourcename.Of(e.SourceID)) {
		return nil
	}
	return &citation{ID: e.SourceID, Licence: e.Licence}
}

// sortPlaces orders places and gives each its rank.
func sortPlaces(places []*place) {
	type keyed struct {
		key   string
		place *place
	}
	all := make([]keyed, len(places))
	for i, p := range places {
		all[i] = keyed{strconv.Itoa(slices.Index(types, p.Type)) + sortKey(p.label) + "\x00" + string(p.ID), p}
	}
	slices.SortFunc(all, func(a, b keyed) int { return strings.Compare(a.key, b.key) })
	for rank, each := range all {
		places[rank], each.place.rank = each.place, rank
	}
}

func comparePlaces(a, b *place) int {
	return a.rank - b.rank
}
