// Package units reads the ways in which people write a unit's type and size, and keeps what is known of the units in a place.
package units

import (
	"regexp"
	"slices"
	"strconv"
	"strings"
	"sync"
	"unicode"

	"github.com/placegate/placegate/schemas"
	"github.com/placegate/placegate/stages/internal/embedded"
	"github.com/placegate/placegate/stages/internal/names"
)

// NoBedrooms stands for a number of bedrooms that is not known.
const NoBedrooms = -1

const (
	// mostBedrooms is above any dwelling's, and below a year or a floor area.
	mostBedrooms = 50
	// longestText is far more than any description of a unit needs.
	longestText = 256
)

// Family is a group of types of dwelling that stand in for each other.
type Family string

// The families.
const (
	Flats  Family = "flats"
	Houses Family = "houses"
)

// Unit is a kind of unit. Any part may be unknown.
type Unit struct {
	Type     schemas.UnitType
	Bedrooms int32
	SizeM2   float64
}

// Unknown is the unit of which nothing is known.
var Unknown = Unit{Bedrooms: NoBedrooms}

// FromColumns returns the unit that a table's columns hold.
func FromColumns(unitType schemas.UnitType, bedrooms *int32, sizeM2 float64) Unit {
	unit := Unit{Type: unitType, Bedrooms: NoBedrooms, SizeM2: sizeM2}
	if bedrooms != nil {
		unit.Bedrooms = *bedrooms
	}
	return unit
}

// BedroomsColumn returns the bedrooms as a table holds them.
func (u Unit) BedroomsColumn() *int32 {
	if u.Bedrooms == NoBedrooms {
		return nil
	}
	return &u.Bedrooms
}

// Family returns the unit's family, or nothing unless it is a dwelling of a known kind.
func (u Unit) Family() Family {
	return vocabulary().families[u.Type]
}

// Or fills what the unit lacks from another.
func (u Unit) Or(other Unit) Unit {
	if u.Type == "" {
		u.Type = other.Type
	}
	if u.Bedrooms == NoBedrooms {
		u.Bedrooms = other.Bedrooms
	}
	return u
}

// words is data/listings/units.yaml. Once loaded, each phrase is folded and has a space on both sides.
type words struct {
	Types []struct {
		Type      schemas.UnitType `yaml:"type"`
		Family    Family           `yaml:"family"`
		Bedrooms  *int32           `yaml:"bedrooms"`
		Words     []string         `yaml:"words"`
		Buildings []string         `yaml:"buildings"`
	} `yaml:"types"`
	UnspecifiedBuildings []string         `yaml:"unspecified_buildings"`
	Bedrooms             []string         `yaml:"bedrooms"`
	Rooms                []string         `yaml:"rooms"`
	RoomsBefore          []string         `yaml:"rooms_before"`
	OtherCounts          []string         `yaml:"other_counts"`
	Asides               []string         `yaml:"asides"`
	Numbers              map[string]int32 `yaml:"numbers"`
	SquareMetres         []string         `yaml:"square_metres"`
	SquareFeet           []string         `yaml:"square_feet"`

	families  map[schemas.UnitType]Family
	buildings map[string]schemas.UnitType
	digits    *strings.Replacer
}

var vocabulary = sync.OnceValue(func() *words {
	w := embedded.MustLoad[words]("listings/units.yaml")
	w.families, w.buildings = map[schemas.UnitType]Family{}, map[string]schemas.UnitType{}
	lists := [][]string{w.Bedrooms, w.Rooms, w.RoomsBefore, w.OtherCounts, w.Asides, w.SquareMetres, w.SquareFeet}
	for _, kind := range w.Types {
		lists, w.families[kind.Type] = append(lists, kind.Words), kind.Family
		for _, category := range kind.Buildings {
			w.buildings[category] = kind.Type
		}
	}
	for _, category := range w.UnspecifiedBuildings {
		w.buildings[category] = ""
	}
	for _, list := range lists {
		for i := range list {
			list[i] = spaced(list[i])
		}
	}
	var pairs []string
	for word, number := range w.Numbers {
		pairs = append(pairs, spaced(word), spaced(strconv.Itoa(int(number))))
	}
	w.digits = strings.NewReplacer(pairs...)
	return &w
})

// spaced folds a text, parts its digits from its letters, and puts a space at both ends.
func spaced(text string) string {
	var out strings.Builder
	last := ' '
	out.WriteRune(last)
	for _, char := range names.Fold(text) {
		if last != ' ' && char != ' ' && unicode.IsDigit(last) != unicode.IsDigit(char) {
			out.WriteByte(' ')
		}
		out.WriteRune(char)
		last = char
	}
	out.WriteByte(' ')
	return out.String()
}

// OfBuilding returns the type of unit that a building's category shows, which is empty for a building that may be any kind
// of home. It reports false for one that holds no units, such as a shed.
func OfBuilding(category string) (schemas.UnitType, bool) {
	unitType, holdsUnits := vocabulary().buildings[strings.ToLower(category)]
	return unitType, holdsUnits
}

// fraction is the half room of "3.5 Zimmer" and the ".0" that pandas adds.
var fraction = regexp.MustCompile(`(\d)(?:[.,](?:0+|5)\b| ?½)`)

// Parse reads a text such as "Villa", "3 B/R", "Studio", "T2" or "two-bedroom flat". A number on its own is of bedrooms.
func Parse(text string) Unit {
	unit, w := Unknown, vocabulary()
	if text == "" || len(text) > longestText || text[0] == '-' {
		return unit
	}
	if strings.ContainsAny(text, ".,½") {
		text = fraction.ReplaceAllString(text, "$1 ")
	}
	text = w.digits.Replace(spaced(text))
	if unit = w.typeIn(w.beforeAside(text)); unit == Unknown {
		unit = w.typeIn(text)
	}
	if bedrooms := w.bedroomsIn(text); bedrooms != NoBedrooms {
		unit.Bedrooms = bedrooms
	}
	return unit
}

func (w *words) typeIn(text string) Unit {
	unit := Unknown
	for _, kind := range w.Types {
		if slices.ContainsFunc(kind.Words, func(word string) bool { return strings.Contains(text, word) }) {
			unit = unit.Or(FromColumns(kind.Type, kind.Bedrooms, 0))
		}
	}
	return unit
}

// beforeAside returns the "villa" of "villa with studio", with its spaces.
func (w *words) beforeAside(text string) string {
	for _, word := range w.Asides {
		if at := strings.Index(text, word); at >= 0 {
			text = text[:at+1]
		}
	}
	return text
}

// bedroomsIn reads the first number that is said to be of bedrooms or rooms, or else one that starts the text.
func (w *words) bedroomsIn(text string) int32 {
	leading, end := int32(NoBedrooms), 0
	for word := range strings.FieldsSeq(text) {
		start := end + 1
		end = start + len(word)
		number, err := strconv.Atoi(word)
		if err != nil || number > mostBedrooms {
			continue
		}
		precedes := func(phrase string) bool { return strings.HasSuffix(text[:start], phrase) }
		switch after := text[end:]; {
		case startsWithAny(after, w.Bedrooms):
			return int32(number)
		case startsWithAny(after, w.Rooms), slices.ContainsFunc(w.RoomsBefore, precedes):
			return int32(max(number-1, 0))
		case start == 1 && !startsWithAny(after, w.OtherCounts):
			leading = int32(number)
		}
	}
	return leading
}

func startsWithAny(text string, phrases []string) bool {
	return slices.ContainsFunc(phrases, func(phrase string) bool { return strings.HasPrefix(text, phrase) })
}

// listSeparator parts the items of a list such as "studios, 1 and 2 bedrooms".
var listSeparator = regexp.MustCompile(`(?i)[,;&+]| and | or `)

// bedroomRange matches the "1-3" of "1-3 bedroom flats".
var bedroomRange = regexp.MustCompile(`\b(\d) ?(?:-|–|to) ?(\d)\b`)

// ParseList reads a stated mix such as "villas and townhouses" or "1-3 bedroom flats". An item with no type takes that of the next.
func ParseList(text string) []Unit {
	text = bedroomRange.ReplaceAllStringFunc(text, func(span string) string {
		var numbers []string
		for digit := span[0]; digit <= span[len(span)-1]; digit++ {
			numbers = append(numbers, string(digit))
		}
		return strings.Join(numbers, "; ")
	})
	var list []Unit
	var following Unit
	for _, item := range slices.Backward(listSeparator.Split(text, -1)) {
		if unit := Parse(item); unit != Unknown {
			following = unit.Or(Unit{Type: following.Type, Bedrooms: NoBedrooms})
			list = append(list, following)
		}
	}
	slices.Reverse(list)
	return list
}
