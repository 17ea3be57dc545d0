// Package fields describes the fields of a place, from data/facts/fields.yaml: what states each, and how its values are
// checked and compared.
package fields

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strings"
	"sync"
	"unicode"
	"unicode/utf8"

	"github.com/placegate/placegate/schemas"
	"github.com/placegate/placegate/stages/internal/embedded"
	"github.com/placegate/placegate/stages/internal/names"
)

// MaxLength is the longest value that Normalise takes, in characters.
const MaxLength = 4096

// The fact types that code treats apart, beside those of package schemas.
const (
	Category     schemas.FactType = "category"
	Status       schemas.FactType = "status"
	DeliveryDate schemas.FactType = "delivery_date"
	UnitMix      schemas.FactType = "unit_mix"
	OpeningHours schemas.FactType = "opening_hours"
	Phone        schemas.FactType = "phone"
	// Remark is a user's report in free text.
	Remark schemas.FactType = "remark"
)

// Field is a fact type that gives a place a value.
type Field struct {
	Type schemas.FactType `yaml:"type"`
	// Label is its name for people.
	Label string        `yaml:"label"`
	Facet schemas.Facet `yaml:"facet"`
	// Example is a good value. It is empty where any text will do.
	Example string `yaml:"example"`
	// Many fields take several values, so none contradicts another.
	Many bool `yaml:"many"`
	// Numeric fields have normalised values that strconv.ParseFloat reads.
	Numeric bool `yaml:"-"`
	// PerRecord fields may differ between linked records with no dispute.
	PerRecord bool `yaml:"per_record"`
	// Kind names the way that values are checked and compared.
	Kind string `yaml:"kind"`
	// Tolerance is how far values may differ and agree: a share for numbers, metres for locations.
	Tolerance float64 `yaml:"tolerance"`
	// Choices are the only values of some fields, each with its synonyms.
	Choices map[string][]string `yaml:"choices"`
	// Tags and Columns state the field in OSM and in tables, best first.
	Tags    []string `yaml:"tags"`
	Columns []string `yaml:"columns"`
}

type rules struct {
	Fields       []Field  `yaml:"fields"`
	SharedHosts  []string `yaml:"shared_hosts"`
	CompanyWords []string `yaml:"company_words"`
}

var load = sync.OnceValue(func() rules {
	loaded := embedded.MustLoad[rules]("facts/fields.yaml")
	for i := range loaded.Fields {
		field := &loaded.Fields[i]
		field.Facet = cmp.Or(field.Facet, schemas.FacetSemantic)
		field.Kind = cmp.Or(field.Kind, kindText)
		field.Numeric = field.Kind == kindCount || field.Kind == kindNumber
	}
	return loaded
})

// All returns the fields, in the order to show them in.
func All() []Field {
	return slices.Clone(load().Fields)
}

// Get returns the field of a fact type.
func Get(factType schemas.FactType) (Field, bool) {
	all := load().Fields
	for i := range all {
		if all[i].Type == factType {
			return all[i], true
		}
	}
	return Field{}, false
}

// Find is Get for a name that someone typed. Its error lists the fields.
func Find(factType schemas.FactType) (Field, error) {
	if field, known := Get(factType); known {
		return field, nil
	}
	var types []string
	for _, field := range load().Fields {
		types = append(types, string(field.Type))
	}
	return Field{}, fmt.Errorf("there is no field %q; the fields are %s", factType, strings.Join(types, ", "))
}

// Normalise checks a value that someone typed, and returns it in the form that is stored. The error says what to type instead.
func (f Field) Normalise(value string) (string, error) {
	value = strings.Join(strings.Fields(value), " ")
	switch {
	case value == "":
		return "", errors.New("the value is empty")
	case utf8.RuneCountInString(value) > MaxLength:
		return "", fmt.Errorf("the value is longer than %d characters", MaxLength)
	case !utf8.ValidString(value) || strings.ContainsFunc(value, unicode.IsControl):
		return "", errors.New("the value holds a character that is not text")
	}
	read := kinds[f.Kind].read
	if read == nil {
		return value, nil
	}
	normal, err := read(f, value)
	if err != nil {
		return "", fmt.Errorf("%q is no value for %s: %w; write it like %s", value, f.Type, err, cmp.Or(f.Example, "the source does"))
	}
	return normal, nil
}

// Agree reports whether two normalised values mean the same, or one is a less exact form of the other.
func (f Field) Agree(a, b string) bool {
	return a == b || kinds[f.Kind].agree(f, a, b)
}

// Split returns the values that one tag or cell holds.
func (f Field) Split(text string) []string {
	if !f.Many || f.Type == Remark {
		return []string{text}
	}
	var values []string
	for value := range strings.SplitSeq(text, ";") {
		if value = strings.TrimSpace(value); value != "" {
			values = append(values, value)
		}
	}
	return values
}

var companyWords = sync.OnceValue(func() map[string]bool {
	words := map[string]bool{}
	for _, word := range load().CompanyWords {
		words[names.Fold(word)] = true
	}
	return words
})
