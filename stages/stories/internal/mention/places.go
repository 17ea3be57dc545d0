// Package mention finds the places, people and organisations that a text names.
package mention

import (
	"iter"
	"slices"
	"strings"

	"github.com/placegate/placegate/schemas"
	"github.com/placegate/placegate/stages/internal/gazetteer"
	"github.com/placegate/placegate/stages/internal/namescan"
	"github.com/placegate/placegate/stages/internal/spatial"
	"github.com/placegate/placegate/stages/stories/internal/prose"
)

// Place is an entity of the graph. An Atlas has one Place for each, so pointers can be compared.
type Place struct {
	gazetteer.Entity
	// Ancestors are the entities that it lies in, the nearest first.
	Ancestors []schemas.EntityID
}

// IsArea reports a place that is a part of the map, and not a spot on it.
func (p *Place) IsArea() bool {
	return p.Type == schemas.TypeArea || p.Type == schemas.TypeCommunity
}

// Within reports whether a place is another, or lies in it.
func (p *Place) Within(outer *Place) bool {
	return p == outer || slices.Contains(p.Ancestors, outer.ID)
}

// Metres returns the distance between the points of two places, if both have one.
func (p *Place) Metres(other *Place) (float64, bool) {
	return spatial.Distance(spatial.Point{Lon: p.Lon, Lat: p.Lat}, spatial.Point{Lon: other.Lon, Lat: other.Lat}), p.Located && other.Located
}

// Span is the words of a sentence from From to just before To.
type Span struct {
	Sentence, From, To int
}

func (s Span) overlaps(other Span) bool {
	return s.Sentence == other.Sentence && s.From < other.To && other.From < s.To
}

// Quote returns the words as they are written.
func (s Span) Quote(text prose.Text) string {
	return text.Sentences[s.Sentence].Quote(s.From, s.To)
}

// spanOf returns the words that a match touches.
func spanOf(text prose.Text, sentence int, match namescan.Match) (Span, bool) {
	words := text.Sentences[sentence].Words
	from := slices.IndexFunc(words, func(word prose.Word) bool { return word.End > match.Start })
	to := from
	for to >= 0 && to < len(words) && words[to].Start < match.End {
		to++
	}
	return Span{sentence, from, to}, to > from
}

// PlaceName is the name of a place in a text.
type PlaceName struct {
	Span
	// Place is nil if the text does not tell the Candidates apart.
	Place      *Place
	Candidates []*Place
	// Hint marks a name within a longer one, as in "Larkfield Parish Council". It says where the text is set, and links nothing.
	Hint bool
}

// IsLink reports a name that stands for one place.
func (n PlaceName) IsLink() bool {
	return n.Place != nil && !n.Hint
}

// Meant returns its place, or all that it may stand for.
func (n PlaceName) Meant() []*Place {
	if n.Place != nil {
		return []*Place{n.Place}
	}
	return n.Candidates
}

// Atlas finds the graph's places. It is not safe for concurrent use.
type Atlas struct {
	// Favoured, if set, reports the places that a name means when nothing else tells.
	Favoured func(*Place) bool

	index   *gazetteer.Index
	scanner *namescan.Scanner
	// owners holds the entity of each of the scanner's names.
	owners []schemas.EntityID
	places map[schemas.EntityID]*Place
	corpus Corpus
}

// NewAtlas indexes those of the graph's names that may stand in a corpus.
func NewAtlas(index *gazetteer.Index, names iter.Seq2[gazetteer.NameRow, error], corpus Corpus) (*Atlas, error) {
	a := &Atlas{index: index, places: map[schemas.EntityID]*Place{}, corpus: corpus}
	var list []string
	for row, err := range names {
		if err != nil {
			return nil, err
		}
		for _, spelling := range spellingsOf(row.Name) {
			if corpus.vocabulary.MayHold(spelling) {
				list, a.owners = append(list, spelling), append(a.owners, row.EntityID)
			}
		}
	}
	var err error
	a.scanner, err = namescan.New(list)
	return a, err
}

// Developers returns the names of the graph's developers that the corpus may hold.
func (a *Atlas) Developers() []string {
	var names []string
	for _, id := range a.owners {
		if entity, found := a.index.Lookup(string(id)); found && entity.Type == schemas.TypeDeveloper {
			names = append(names, entity.Name)
		}
	}
	return names
}

var withoutApostrophes = strings.NewReplacer("'", "", "’", "")

// spellingsOf returns a name as it is, and as people shorten it: without its article, its apostrophes or a last word such as "School".
func spellingsOf(name string) []string {
	const fewestKept, fewestBytes = 2, 3
	sentence := prose.NewSentence(name)
	words := sentence.Words
	if len(name) < fewestBytes || !slices.ContainsFunc(words, func(word prose.Word) bool { return !word.IsNumber() }) {
		return nil
	}
	spellings := []string{name}
	if len(words) > 1 && prose.InAnyLanguage(prose.Articles, words[0].Folded) {
		spellings = append(spellings, sentence.Quote(1, len(words)))
	} else if last := len(words) - 1; last >= fewestKept && prose.InAnyLanguage(prose.Droppable, words[last].Folded) {
		spellings = append(spellings, sentence.Quote(0, last))
	}
	for _, spelling := range spellings {
		if plain := withoutApostrophes.Replace(spelling); plain != spelling {
			spellings = append(spellings, plain)
		}
	}
	return spellings
}

// Place returns the active entity that an id leads to, or nil.
func (a *Atlas) Place(id schemas.EntityID) *Place {
	if place := a.places[id]; place != nil {
		return place
	}
	entity, found := a.index.Lookup(string(id))
	if !found {
		return nil
	}
	if a.places[entity.ID] == nil {
		a.places[entity.ID] = &Place{entity, a.index.Ancestors(entity.ID)}
	}
	return a.places[entity.ID]
}

// Setting says how far a text's capitals can be trusted.
type Setting int

// The settings.
const (
	Edited Setting = iota
	// Casual texts may write any name in lower case.
	Casual
	// Address is a text that holds nothing but a place.
	Address
)

// Find returns the names of places in a text, in order. The newsmakers are those that the same text names.
func (a *Atlas) Find(text prose.Text, setting Setting, newsmakers []Newsmaker) []PlaceName {
	r := reading{Atlas: a, Text: text, setting: setting, newsmakers: newsmakers, suggested: map[string]int{}}
	var found []PlaceName
	for i := range text.Sentences {
		var here []PlaceName
		for _, match := range a.scanner.Find(text.Sentences[i].Text) {
			span, hasWords := spanOf(text, i, match)
			if name := (PlaceName{Span: span, Candidates: a.candidatesOf(match)}); hasWords && len(name.Candidates) > 0 {
				here = append(here, name)
			}
		}
		for _, name := range here {
			if r.isName(name) {
				name.Hint = r.isInLongerName(name, here)
				found = append(found, name)
			}
		}
	}
	r.resolve(found)
	return found
}

func (a *Atlas) candidatesOf(match namescan.Match) (places []*Place) {
	for _, name := range match.Names {
		if place := a.Place(a.owners[name]); place != nil && place.Type != schemas.TypeDeveloper && !slices.Contains(places, place) {
			places = append(places, place)
		}
	}
	return places
}
