package wish

import (
	"cmp"
	"slices"
	"strings"
	"sync"

	"github.com/placegate/placegate/stages/internal/bm25"
	"github.com/placegate/placegate/stages/internal/embedded"
	"github.com/placegate/placegate/stages/internal/names"
	"github.com/placegate/placegate/stages/internal/tagrules"
)

// Concepts is data/find/concepts.yaml, which explains its keys.
type Concepts struct {
	Kinds        map[string]KindRule    `yaml:"kinds"`
	CategoryKeys []string               `yaml:"category_keys"`
	Refinements  map[string]string      `yaml:"refinements"`
	ServeFood    []string               `yaml:"serve_food"`
	Landmarks    []string               `yaml:"landmarks"`
	TextKeys     []string               `yaml:"text_keys"`
	Cuisines     map[string][]string    `yaml:"cuisines"`
	Features     map[string]FeatureRule `yaml:"features"`
	DayParts     map[string]hourSpan    `yaml:"day_parts"`
}

// KindRule says which categories a kind takes in, and which come close.
type KindRule struct {
	Label string   `yaml:"label"`
	Also  []string `yaml:"also"`
	Usual []string `yaml:"usual"`
	Like  []string `yaml:"like"`
}

// FeatureRule says which tags affirm a feature, and which deny it.
type FeatureRule struct {
	Label string         `yaml:"label"`
	Asked bool           `yaml:"asked"`
	Has   tagrules.AnyOf `yaml:"has"`
	Lacks tagrules.AnyOf `yaml:"lacks"`
}

type hourSpan struct {
	From float64 `yaml:"from"`
	To   float64 `yaml:"to"`
}

// Rules returns the concepts, which must not be changed.
var Rules = sync.OnceValue(func() *Concepts { return embedded.MustLoad[*Concepts]("find/concepts.yaml") })

// Categories returns the categories of some kinds, and those that come close.
func Categories(kinds ...string) (own, alike []string) {
	for _, id := range kinds {
		rule := Rules().Kinds[id]
		own = append(append(own, id), rule.Also...)
		alike = append(alike, rule.Like...)
	}
	return own, alike
}

// Label returns the words for the id of a kind, a cuisine or a feature.
func Label(slot Slot, id string) string {
	plain := strings.ReplaceAll(id, "_", " ")
	switch slot {
	case Feature:
		return Rules().Features[id].Label
	case Cuisine:
		return plain
	default:
		return cmp.Or(Rules().Kinds[id].Label, plain)
	}
}

// IDs returns the ids that a source's word for a category or a cuisine stands for, with its own first:
// "Northern Chinese" is northern_chinese and chinese, and "Coffee Shops" is coffee_shops and cafe.
func IDs(slot Slot, text string) []string {
	words := strings.Fields(names.Fold(text))
	if len(words) == 0 {
		return nil
	}
	ids := []string{strings.Join(words, "_")}
	_, listed := Rules().Kinds[ids[0]]
	if slot == Kind && listed {
		return ids
	}
	for i, word := range words {
		words[i] = bm25.Stem(word)
	}
	for start := range words {
		for end := start + 1; end <= min(len(words), start+longestPhrase); end++ {
			// A part of a category is seldom its kind, as with "car wash" and "dog park".
			if slot == Kind && end-start < len(words) {
				continue
			}
			for _, sense := range baseVocabulary().phrases[strings.Join(words[start:end], " ")] {
				if sense.class == class(slot) && !slices.Contains(ids, sense.id) {
					ids = append(ids, sense.id)
				}
			}
		}
	}
	return ids
}
