// Package lexicon finds, among many names, those that a text may be a spelling of. It knows nothing of what they name.
//
// Each word of the text is looked up among the words of all names: as it is, by sound, with one slip, translated, joined,
// split and as a prefix. The forms that hold those words are counted roughly, and the best few are compared in full.
package lexicon

import (
	"math"
	"slices"
	"sync"

	"github.com/placegate/placegate/stages/internal/flat"
	"github.com/placegate/placegate/stages/internal/names"
)

// Form is a distinct row of canonical words. Forms are numbered from 0.
type Form = uint32

// wordID is a word's place in the sorted vocabulary.
type wordID = uint32

// Lexicon is a set of forms. Once it is open, it is safe for concurrent use.
type Lexicon struct {
	// By word.
	words     flat.Texts
	classes   []byte
	skeletons []uint32 // hashes
	// By form.
	forms flat.Lists
	keys  []uint32 // hashes of the words run together
	// Pairs of an initialism and a form that it abbreviates.
	initials, initialled []uint32
	// The halves of a hash of a name's letters, and its form.
	letterKeys, letterChecks, lettered []uint32

	// The rest is derived by Open.
	holders                                          flat.Lists // forms, by word
	weights                                          []float32
	byText, bySkeleton, byKey, byInitials, byLetters *flat.Finder
	tallies                                          sync.Pool
}

// Describe adds the arrays that hold the lexicon to a layout.
func (l *Lexicon) Describe(layout *flat.Layout) {
	layout.Texts("words", &l.words)
	layout.Bytes("word_classes", &l.classes)
	layout.Numbers("word_skeletons", &l.skeletons)
	layout.Lists("forms", &l.forms)
	layout.Numbers("form_keys", &l.keys)
	layout.Numbers("initials", &l.initials)
	layout.Numbers("initialled_forms", &l.initialled)
	layout.Numbers("letter_keys", &l.letterKeys)
	layout.Numbers("letter_checks", &l.letterChecks)
	layout.Numbers("lettered_forms", &l.lettered)
}

// Len returns the number of forms.
func (l *Lexicon) Len() int { return l.forms.Len() }

// Open makes a lexicon that was built or decoded ready to search.
func (l *Lexicon) Open() {
	l.holders = flat.Group(l.words.Len(), func(add func(word, form uint32)) {
		for form := range Form(l.Len()) {
			for _, word := range l.forms.At(form) {
				add(word, form)
			}
		}
	})
	l.byText, l.bySkeleton = flat.FindTexts(&l.words), flat.NewFinder(l.skeletons)
	l.byKey, l.byInitials = flat.NewFinder(l.keys), flat.NewFinder(l.initials)
	l.byLetters = flat.NewFinder(l.letterKeys)
	l.weights = make([]float32, l.words.Len())
	for word := range wordID(l.words.Len()) {
		l.weights[word] = l.weigh(l.class(word), l.words.View(word), len(l.holders.At(word)))
	}
	blank := make([]cell, l.Len())
	for form := range Form(l.Len()) {
		for _, word := range l.forms.At(form) {
			blank[form].weight += l.weights[word]
		}
	}
	l.tallies.New = func() any { return &tally{cells: slices.Clone(blank)} }
}

func (l *Lexicon) class(word wordID) names.Class { return names.Class(l.classes[word]) }

// weigh returns how much a word tells that so many forms hold, in bits.
func (l *Lexicon) weigh(class names.Class, text []byte, holders int) float32 {
	const (
		// A few names say little about frequency, so they are read as the start of a longer list.
		fewestForms  = 500
		mostBits     = 11
		numberBits   = 4
		genericShare = 0.3
		// A letter or two is rare as a word, and still tells little.
		shortBytes = 3
	)
	bits := float32(min(math.Log2(float64(l.Len()+fewestForms)/float64(holders+1)), mostBits))
	switch {
	case isNumbering(class):
		return numberBits
	case isGeneric(class):
		return max(bits, 1) * genericShare
	case len(text) < shortBytes:
		return min(max(bits, 1), numberBits)
	default:
		return max(bits, 1)
	}
}

func isGeneric(class names.Class) bool   { return class == names.Type || class == names.Designator }
func isNumbering(class names.Class) bool { return class == names.Number || class == names.Direction }

// find returns the word with a text.
func (l *Lexicon) find(text []byte) (wordID, bool) {
	var buffer [4]wordID
	for _, word := range l.byText.Append(buffer[:0], flat.Hash(text)) {
		if string(l.words.View(word)) == string(text) {
			return word, true
		}
	}
	return 0, false
}

// Holders returns the forms that hold a canonical word. They must not be changed.
func (l *Lexicon) Holders(text string) []Form {
	if word, found := l.find([]byte(text)); found {
		return l.holders.At(word)
	}
	return nil
}

// Exactly returns the forms whose canonical words, run together, are the key.
func (l *Lexicon) Exactly(key string) []Form {
	var forms []Form
	for _, form := range l.byKey.Append(nil, flat.Hash(key)) {
		var joined []byte
		for _, word := range l.forms.At(form) {
			joined = appendToKey(joined, l.words.View(word))
		}
		if string(joined) == key {
			forms = append(forms, form)
		}
	}
	return forms
}

// Key returns what the spellings of a text share that differ only in marks, articles, synonyms and spaces.
func Key(text string) string {
	return keyOf(read(text))
}

func keyOf(words []*names.Word) string {
	var key []byte
	for _, word := range words {
		key = appendToKey(key, word.Text)
	}
	return string(key)
}

// appendToKey keeps two numbers apart.
func appendToKey[Text string | []byte](key []byte, word Text) []byte {
	if len(key) > 0 && isDigit(key[len(key)-1]) && isDigit(word[0]) {
		key = append(key, '-')
	}
	return append(key, word...)
}

func isDigit(char byte) bool { return '0' <= char && char <= '9' }

// reader is a vocabulary for queries. It remembers each word that it reads, so it is dropped after some use.
type reader struct {
	vocabulary *names.Vocabulary
	uses       int
}

var readers = sync.Pool{New: func() any { return &reader{vocabulary: names.NewVocabulary()} }}

func read(text string) []*names.Word {
	const mostUses = 1000
	r := readers.Get().(*reader)
	words := r.vocabulary.ParseWhole(text).Words
	if r.uses++; r.uses < mostUses {
		readers.Put(r)
	}
	return words
}
