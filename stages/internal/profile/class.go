package profile

import (
	"cmp"
	"maps"
	"math"
	"slices"
	"strings"
	"sync"

	"github.com/placegate/placegate/schemas"
	"github.com/placegate/placegate/stages/internal/embedded"
	"github.com/placegate/placegate/stages/internal/names"
	"github.com/placegate/placegate/stages/internal/tagrules"
)

// Certainty is how plainly a source gave a type. When the records of an entity differ, the highest one holds.
type Certainty int8

// The certainties.
const (
	// Guessed is a type that only the size of a geometry suggests.
	Guessed Certainty = iota
	// Translated is from a table's word that the profile does not use itself.
	Translated
	// Tagged is from OSM's tags.
	Tagged
	// Administrative is from the admin_level of a boundary.
	Administrative
	// Named is from a source that uses the profile's own word.
	Named
)

// Class is the type of a record, and its place in the hierarchy.
type Class struct {
	Type  schemas.EntityType
	Level string
	// ReachM is the radius to guess for a place that has only a point.
	ReachM float32
	// Rank is 1 for the first level of the profile, and 0 outside the hierarchy.
	Rank      int16
	Certainty Certainty
	// Regional marks a country, or a level as high as a state.
	Regional bool
}

type settlement struct {
	AdminLevel int32   `yaml:"admin_level"`
	Reach      float64 `yaml:"reach"`
}

type typingRules struct {
	Settlements     map[string]settlement           `yaml:"settlements"`
	Words           map[schemas.EntityType][]string `yaml:"words"`
	TableWords      map[string]string               `yaml:"table_words"`
	LargestBuilding float64                         `yaml:"largest_building"`
	Doubts          struct {
		Tags  tagrules.AnyOf `yaml:"tags"`
		Words []string       `yaml:"words"`
	} `yaml:"doubts"`
}

var typing = sync.OnceValue(func() typingRules { return embedded.MustLoad[typingRules]("graph/typing.yaml") })

// OfPlace returns the class of an OSM object. It reports false for one that is no entity, such as a bench.
func (p *Profile) OfPlace(place *schemas.Place, named bool) (Class, bool) {
	building := Class{Type: schemas.TypeBuilding, Certainty: Tagged}
	switch {
	case place.Kind == schemas.KindBuilding:
		return building, true
	case !named || place.Kind == schemas.KindOther:
		return building, IsBuilding(place.Tags)
	case place.Kind == schemas.KindPOI:
		return Class{Type: schemas.TypePOI, Certainty: Tagged}, true
	}
	if place.Kind == schemas.KindBoundary {
		if at := slices.IndexFunc(p.Levels, func(level Level) bool { return slices.Contains(level.AdminLevels, place.AdminLevel) }); at >= 0 {
			return p.atLevel(at, "", Administrative), true
		}
	}
	for _, word := range []string{place.Tags.Get("place"), place.Category} {
		if class, known := p.ofWord(names.Fold(word)); known && (class.Type == schemas.TypePOI || ContractOf(class.Type).Encloses) {
			class.Certainty = Tagged
			return class, true
		}
	}
	return Class{Type: schemas.TypePOI, Certainty: Tagged}, true
}

// IsBuilding reports whether tags say that an object is a building, whatever else it is.
func IsBuilding(tags schemas.Tags) bool {
	value := tags.Get("building")
	return value != "" && value != "no"
}

// OfRow returns the class of a table's row, from its type, else its category, else the area of its polygon in square metres.
func (p *Profile) OfRow(typeWord, category string, areaM2 float64) Class {
	if class, known := p.OfWord(typeWord); known {
		return class
	}
	if class, known := p.ofWord(typing().TableWords[names.Fold(typeWord)]); known {
		class.Certainty = Translated
		return class
	}
	// In "market area" or "residential tower", the last word that is known tells.
	for _, word := range slices.Backward(strings.Fields(names.Fold(typeWord))) {
		if class, known := p.ofWord(word); known {
			class.Certainty = Translated
			return class
		}
	}
	if class, known := p.OfWord(category); known && typeWord == "" && class.Rank > 0 {
		class.Certainty = Translated
		return class
	}
	switch {
	case typeWord != "" || category != "" || areaM2 == 0:
		return Class{Type: schemas.TypePOI}
	case areaM2 > typing().LargestBuilding:
		return Class{Type: schemas.TypeCommunity}
	default:
		return Class{Type: schemas.TypeBuilding}
	}
}

// OfWord returns the class that a word stands for: a level, a type, or a word that the rules know.
func (p *Profile) OfWord(word string) (Class, bool) {
	return p.ofWord(names.Fold(word))
}

func (p *Profile) ofWord(folded string) (Class, bool) {
	if folded == "" {
		return Class{}, false
	}
	isWord := func(word string) bool { return names.Fold(word) == folded }
	if at := slices.IndexFunc(p.Levels, func(level Level) bool { return isWord(level.Name) }); at >= 0 {
		return p.atLevel(at, folded, Named), true
	}
	if entityType := schemas.EntityType(folded); slices.Contains(Types(), entityType) {
		return Class{Type: entityType, Certainty: Named}, true
	}
	if at := slices.IndexFunc(p.Levels, func(level Level) bool { return slices.ContainsFunc(level.Words, isWord) }); at >= 0 {
		return p.atLevel(at, folded, Translated), true
	}
	if usual, known := typing().Settlements[folded]; known {
		return p.atLevel(p.nearestLevel(usual.AdminLevel), folded, Translated), true
	}
	for _, entityType := range Types() {
		if slices.ContainsFunc(typing().Words[entityType], isWord) {
			return Class{Type: entityType, Certainty: Translated}, true
		}
	}
	return Class{}, false
}

// Retyped returns the class that an operation gives. A level that the profile no longer has is dropped.
func (p *Profile) Retyped(entityType schemas.EntityType, level string) Class {
	if at := slices.IndexFunc(p.Levels, func(l Level) bool { return l.Name == level && l.Type == entityType }); at >= 0 {
		return p.atLevel(at, "", Named)
	}
	return Class{Type: entityType, Certainty: Named}
}

// atLevel returns the class of a level. Its reach is the level's own, else the word's, else that of the nearest settlement.
func (p *Profile) atLevel(at int, word string, certainty Certainty) Class {
	level := &p.Levels[at]
	reach := cmp.Or(level.Reach, typing().Settlements[word].Reach)
	if reach == 0 && len(level.AdminLevels) > 0 {
		usual := slices.Collect(maps.Values(typing().Settlements))
		reach = slices.MinFunc(usual, func(a, b settlement) int {
			return cmp.Or(cmp.Compare(level.gap(a.AdminLevel), level.gap(b.AdminLevel)), cmp.Compare(a.Reach, b.Reach))
		}).Reach
	}
	regional := len(level.AdminLevels) > 0 && slices.Max(level.AdminLevels) <= typing().Settlements["state"].AdminLevel
	return Class{Type: level.Type, Level: level.Name, Rank: int16(at + 1), ReachM: float32(reach), Certainty: certainty, Regional: regional}
}

// nearestLevel returns the level with the closest admin_level, or the deeper of two.
func (p *Profile) nearestLevel(adminLevel int32) int {
	nearest := 0
	for at := range p.Levels {
		if p.Levels[at].gap(adminLevel) <= p.Levels[nearest].gap(adminLevel) {
			nearest = at
		}
	}
	return nearest
}

func (l *Level) gap(adminLevel int32) int32 {
	gap := int32(math.MaxInt32)
	for _, own := range l.AdminLevels {
		gap = min(gap, max(own-adminLevel, adminLevel-own))
	}
	return gap
}

// Doubts returns the signs that an OSM object of a class is not the settlement that it is tagged as: tags, and words of its names.
func Doubts(place *schemas.Place, class Class) []string {
	if class.Rank == 0 || class.Certainty == Administrative {
		return nil
	}
	var signs []string
	for _, filter := range typing().Doubts.Tags {
		if value, found := filter.Match(place.Tags.Get(filter.Key)); found {
			signs = append(signs, filter.Key+"="+value)
		}
	}
	folded := " " + names.Fold(place.Name+" "+place.Names["en"]) + " "
	for _, word := range typing().Doubts.Words {
		if strings.Contains(folded, " "+names.Fold(word)+" ") {
			signs = append(signs, word)
		}
	}
	return signs
}
