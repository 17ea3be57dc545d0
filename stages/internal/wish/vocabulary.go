package wish

import (
	"io/fs"
	"maps"
	"slices"
	"strings"
	"sync"

	"github.com/placegate/placegate/data"
	"github.com/placegate/placegate/stages/internal/embedded"
)

const (
	baseLanguage = "find/words/en.yaml"
	// These are in tokens.
	longestPhrase = 6
	longestName   = 12
)

// class is the part that a phrase plays. Those of kinds, cuisines and features equal their Slot.
type class string

const (
	classKind           = class(Kind)
	classCuisine        = class(Cuisine)
	classFeature        = class(Feature)
	classHint     class = "hint"
	classShunned  class = "shunned"
	classOpposite class = "opposite"
	classQuality  class = "quality"
	classTime     class = "time"
	classNumber   class = "number"
	classSlot     class = "slot"
	classMarker   class = "marker"
	classFiller   class = "filler"
	classCommon   class = "common"
)

// sense is one meaning of a phrase.
type sense struct {
	class class
	id    string
}

// isContent reports whether a sense says something of the place, rather than shapes the sentence.
func (s sense) isContent() bool {
	return !slices.Contains([]class{classMarker, classFiller, classCommon, classSlot, classNumber}, s.class)
}

// language is a file of data/find/words.
type language struct {
	Kinds       map[string][]string `yaml:"kinds"`
	Hints       map[string][]string `yaml:"hints"`
	Cuisines    map[string][]string `yaml:"cuisines"`
	Features    map[string][]string `yaml:"features"`
	Shunned     map[string][]string `yaml:"shunned"`
	Opposites   map[string][]string `yaml:"opposites"`
	Qualities   []string            `yaml:"qualities"`
	Times       map[string][]string `yaml:"times"`
	Hours       map[string][]string `yaml:"hours"`
	Slots       map[string][]string `yaml:"slots"`
	Markers     map[string][]string `yaml:"markers"`
	StreetWords []string            `yaml:"street_words"`
	TownWords   []string            `yaml:"town_words"`
	Fillers     []string            `yaml:"fillers"`
	Common      []string            `yaml:"common"`
}

// languages returns English, and then the others in order of their codes.
var languages = sync.OnceValue(func() []language {
	all := []language{embedded.MustLoad[language](baseLanguage)}
	// The pattern is well formed.
	files, _ := fs.Glob(data.Files, "find/words/*.yaml")
	for _, file := range files {
		if file != baseLanguage {
			all = append(all, embedded.MustLoad[language](file))
		}
	}
	return all
})

var baseVocabulary = sync.OnceValue(func() *vocabulary { return newVocabulary(languages()...) })

// StreetWords returns the words that a street is also found without.
func StreetWords() []string {
	var words []string
	for _, each := range languages() {
		words = append(words, each.StreetWords...)
	}
	return words
}

// townStems are those of the words for a town or a part of one.
var townStems = sync.OnceValue(func() (stems []string) {
	for _, each := range languages() {
		for _, word := range each.TownWords {
			stems = append(stems, keyOf(tokenise(word)))
		}
	}
	return stems
})

// vocabulary holds the phrases of English and of at most one other language.
type vocabulary struct {
	// phrases are keyed by their stems, joined by spaces.
	phrases map[string][]sense
	// spellings has each word of a phrase as the list writes it, and whether a slip may be corrected to it.
	spellings map[string]bool
	stems     map[string]bool
}

func newVocabulary(sources ...language) *vocabulary {
	v := &vocabulary{phrases: map[string][]sense{}, spellings: map[string]bool{}, stems: map[string]bool{}}
	for _, source := range sources {
		for _, section := range []struct {
			class class
			lists map[string][]string
		}{
			{classKind, source.Kinds}, {classHint, source.Hints}, {classCuisine, source.Cuisines}, {classFeature, source.Features},
			{classShunned, source.Shunned}, {classOpposite, source.Opposites}, {classTime, source.Times}, {classNumber, source.Hours},
			{classSlot, source.Slots}, {classMarker, source.Markers}, {classQuality, map[string][]string{"": source.Qualities}},
			{classFiller, map[string][]string{"": source.Fillers}}, {classCommon, map[string][]string{"": source.Common}},
		} {
			for _, id := range slices.Sorted(maps.Keys(section.lists)) {
				for _, phrase := range section.lists[id] {
					v.add(phrase, sense{section.class, id})
				}
			}
		}
	}
	return v
}

func (v *vocabulary) add(phrase string, meaning sense) {
	tokens := tokenise(phrase)
	key := keyOf(tokens)
	if key == "" || slices.Contains(v.phrases[key], meaning) {
		return
	}
	v.phrases[key] = append(v.phrases[key], meaning)
	for _, each := range tokens {
		v.spellings[each.word] = v.spellings[each.word] || meaning.class != classCommon && meaning.class != classFiller
		v.stems[each.stem] = true
	}
}

// learn lets each id be called by its own name, unless that already means something. A kind may be a cuisine too.
func (v *vocabulary) learn(kind class, ids []string) {
	for _, id := range ids {
		known := v.phrases[keyOf(tokenise(id))]
		if len(known) == 0 || kind == classCuisine && len(known) == 1 && known[0].class == classKind {
			v.add(id, sense{kind, id})
		}
	}
}

// keyOf joins the stems of tokens.
func keyOf(tokens []token) string {
	stems := make([]string, len(tokens))
	for i, each := range tokens {
		stems[i] = each.stem
	}
	return strings.Join(stems, " ")
}
