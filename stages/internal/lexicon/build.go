package lexicon

import (
	"maps"
	"slices"
	"strings"

	"github.com/placegate/placegate/stages/internal/flat"
	"github.com/placegate/placegate/stages/internal/names"
	"github.com/placegate/placegate/stages/internal/spelling"
)

// Reading is one of the forms that a name holds.
type Reading struct {
	Form Form
	// Trimmed forms lack an aside that the name has.
	Trimmed bool
}

// Builder gathers names.
type Builder struct {
	lexicon    *Lexicon
	vocabulary *names.Vocabulary
	forms      map[uint64]Form
	// words are numbered as they come, until Finish sorts them.
	words   map[string]wordID
	classes []names.Class
}

// NewBuilder returns a Builder with no names.
func NewBuilder() *Builder {
	return &Builder{lexicon: &Lexicon{}, vocabulary: names.NewVocabulary(), forms: map[uint64]Form{}, words: map[string]wordID{}}
}

// Add reads a name, and returns its forms.
func (b *Builder) Add(name string) []Reading {
	var readings []Reading
	for _, parsed := range b.vocabulary.Parse(name) {
		readings = append(readings, Reading{b.form(parsed.Words), parsed.Trimmed})
	}
	if len(readings) == 0 {
		return nil
	}
	folded, main := names.Fold(name), readings[0].Form
	b.lexicon.addLetters(lettersOf(folded), main)
	if head, _, hasAside := strings.Cut(name, "("); hasAside {
		folded = names.Fold(head)
	}
	for _, initials := range initialisms(folded) {
		b.lexicon.initials, b.lexicon.initialled = append(b.lexicon.initials, initials), append(b.lexicon.initialled, main)
	}
	return readings
}

func (b *Builder) form(words []*names.Word) Form {
	const mixer = 0x9E3779B97F4A7C15
	var hash uint64
	for _, word := range words {
		hash = hash*mixer + word.Hash
	}
	if form, known := b.forms[hash]; known {
		return form
	}
	form := Form(b.lexicon.Len())
	b.forms[hash] = form
	ids := make([]wordID, 0, mostTerms)
	for _, word := range words {
		id, known := b.words[word.Text]
		if !known {
			id = wordID(len(b.classes))
			b.words[word.Text] = id
			b.classes = append(b.classes, classOf(word))
		}
		ids = append(ids, id)
	}
	b.lexicon.forms.Add(ids...)
	b.lexicon.keys = append(b.lexicon.keys, flat.Hash(keyOf(words)))
	return form
}

// Finish returns the lexicon, which is not yet open. The Builder must not be used again.
func (b *Builder) Finish() *Lexicon {
	lexicon := b.lexicon
	sortedID := make([]wordID, len(b.words))
	var skeleton []byte
	for place, text := range slices.Sorted(maps.Keys(b.words)) {
		id := b.words[text]
		sortedID[id] = wordID(place)
		lexicon.words.Add(text)
		lexicon.classes = append(lexicon.classes, byte(b.classes[id]))
		sounds := spelling.Hear([]byte(text))
		skeleton = sounds.AppendSkeleton(skeleton[:0])
		if b.classes[id] == names.Number || isUnspaced(text) {
			// No skeleton is written so, and nothing finds these by sound.
			skeleton = append(skeleton[:0], " "+text...)
		}
		lexicon.skeletons = append(lexicon.skeletons, flat.Hash(skeleton))
	}
	for i, id := range lexicon.forms.Items {
		lexicon.forms.Items[i] = sortedID[id]
	}
	return lexicon
}

func isUnspaced(text string) bool { return names.WrittenIn(text) == "unspaced" }
