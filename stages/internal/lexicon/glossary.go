package lexicon

import (
	"maps"
	"slices"
	"sync"

	"github.com/placegate/placegate/stages/internal/embedded"
	"github.com/placegate/placegate/stages/internal/names"
	"github.com/placegate/placegate/stages/internal/spelling"
)

// glossaryFile is data/resolve/words.yaml.
type glossaryFile struct {
	Generic      []string   `yaml:"generic"`
	Articles     []string   `yaml:"articles"`
	Translations [][]string `yaml:"translations"`
}

type glossary struct {
	generic  map[string]bool
	articles []string
	// translations are by canonical word.
	translations map[string][]string
	// spellings are all the listed ones, so that a misspelt synonym still leads to its word.
	spellings []listedSpelling
}

type listedSpelling struct {
	text, canonical string
	sounds          spelling.Word
}

var loadGlossary = sync.OnceValue(func() *glossary {
	file := embedded.MustLoad[glossaryFile]("resolve/words.yaml")
	loaded := &glossary{generic: map[string]bool{}, articles: file.Articles, translations: map[string][]string{}}
	for _, word := range file.Generic {
		loaded.generic[Key(word)] = true
	}
	canonical := names.Synonyms()
	for _, group := range file.Translations {
		for i, word := range group {
			group[i] = Key(word)
			canonical[group[i]] = group[i]
		}
		for _, word := range group {
			loaded.translations[word] = append(loaded.translations[word], group...)
		}
	}
	for _, text := range slices.Sorted(maps.Keys(canonical)) {
		loaded.spellings = append(loaded.spellings, listedSpelling{text, canonical[text], spelling.Hear([]byte(text))})
	}
	return loaded
})

func classOf(word *names.Word) names.Class {
	if word.Class == names.Plain && loadGlossary().generic[word.Text] {
		return names.Type
	}
	return word.Class
}
