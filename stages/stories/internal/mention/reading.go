package mention

import (
	"slices"

	"github.com/placegate/placegate/schemas"
	"github.com/placegate/placegate/stages/internal/names"
	"github.com/placegate/placegate/stages/stories/internal/prose"
)

// reading is the search of one text.
type reading struct {
	*Atlas
	prose.Text
	setting    Setting
	newsmakers []Newsmaker
	// suggested holds the counts of suggestions, by category.
	suggested map[string]int
}

// isName tells a name from the same words in their everyday sense.
func (r reading) isName(name PlaceName) bool {
	sentence := &r.Sentences[name.Sentence]
	first := name.From
	if name.To-first > 1 && r.Is(prose.Articles, sentence.Folded(first)) {
		first++
	}
	word, isOneWord := sentence.Words[first], name.To-first == 1
	isEveryday := func(word prose.Word) bool { return r.corpus.everyday[word.Folded] || r.Is(prose.Common, word.Folded) }
	isPlaced := r.Is(prose.At, sentence.Folded(name.From-1))
	isArea := slices.ContainsFunc(name.Candidates, (*Place).IsArea)
	switch {
	case r.setting == Address:
		return true
	case !isOneWord:
		hasCapital := slices.ContainsFunc(sentence.Words[name.From:name.To], func(word prose.Word) bool { return word.Upper })
		isPlain := word.Lower && !hasCapital || first == 0 && sentence.Words[name.To-1].Lower
		return !isPlain || r.setting == Casual || !isEveryday(word) && !word.Lower
	case r.IsCalendarWord(names.Fold(WithoutPossessive(name.Quote(r.Text)))) || r.isSurname(word.Folded) && !isPlaced:
		return false
	case word.Lower:
		return r.setting == Casual && isArea && isPlaced && !isEveryday(word)
	case isEveryday(word) && (name.From == 0 && first == 0 || sentence.Capitalised() && !isPlaced):
		return false
	}
	// German puts an article before a building's name.
	return isArea || r.isSpot(name, first > name.From || r.CapitalNouns && r.Is(prose.Articles, sentence.Folded(first-1)))
}

// isSpot reports whether one word means the shop or the building of that name. It is also a brand's, a person's, a town's or a
// thing's, so something must show that.
func (r reading) isSpot(name PlaceName, hasArticle bool) bool {
	sentence := &r.Sentences[name.Sentence]
	// "The Canadian government" is about something else.
	qualifies := sentence.Gap(name.To) == " " && sentence.Words[name.To].Lower && !r.Is(prose.Common, sentence.Folded(name.To))
	word := sentence.Folded(name.To - 1)
	switch {
	// A map has kindergartens that are named "Kindergarten".
	case r.Is(prose.Buildings, word), slices.ContainsFunc(name.Candidates, func(place *Place) bool { return place.Category == word }):
		return false
	case r.Is(prose.Venue, sentence.Folded(name.From-1)), hasArticle && (!qualifies || r.CapitalNouns):
		return true
	case sentence.Capitalised():
		return false
	case hasArticle || r.Is(prose.Articles, sentence.Folded(name.From-1)) || r.Is(prose.At, sentence.Folded(name.From-1)):
		if slices.ContainsFunc(name.Candidates, func(place *Place) bool { return r.suggestions(place) > 0 }) {
			return true
		}
	}
	return r.isBesideArea(name) || slices.ContainsFunc(name.Candidates, func(place *Place) bool {
		return slices.ContainsFunc(sentence.Words, func(word prose.Word) bool { return r.Suggests(place.Category, word.Folded) })
	})
}

// isBesideArea reports a name that "in" or the like, and then a capital, follow closely.
func (r reading) isBesideArea(name PlaceName) bool {
	const reach = 3
	sentence := &r.Sentences[name.Sentence]
	for at := name.To; at < min(name.To+reach, len(sentence.Words)-1); at++ {
		if next := sentence.Words[at+1]; r.Is(prose.At, sentence.Folded(at)) && next.Upper && !r.IsCalendarWord(next.Folded) {
			return true
		}
		if sentence.Gap(at) != " " {
			break
		}
	}
	return false
}

func (r reading) isSurname(word string) bool {
	return slices.ContainsFunc(r.newsmakers, func(named Newsmaker) bool {
		return named.Kind == schemas.NewsmakerPerson && r.Sentences[named.Sentence].Folded(named.To-1) == word
	})
}

// isInLongerName reports a name that is part of a street's, a person's or an organisation's.
func (r reading) isInLongerName(name PlaceName, all []PlaceName) bool {
	sentence := &r.Sentences[name.Sentence]
	continues := func(at, gap int) bool {
		if sentence.Gap(gap) != " " || r.Is(prose.Common, sentence.Folded(at)) || r.IsCalendarWord(sentence.Folded(at)) {
			return false
		}
		if r.Is(prose.Streets, sentence.Folded(at)) && (at < name.From) == r.StreetFirst {
			return !sentence.Words[at].Lower || r.setting == Casual || at < name.From
		}
		isPlace := slices.ContainsFunc(all, func(other PlaceName) bool { return other.overlaps(Span{name.Sentence, at, at + 1}) })
		isKind := slices.ContainsFunc(name.Candidates, func(place *Place) bool { return r.Suggests(place.Category, sentence.Folded(at)) })
		return sentence.Words[at].Upper && !isPlace && !isKind && !r.CapitalNouns && !sentence.Capitalised() && at > 0
	}
	// In "West 4th Avenue", the number and its ending are two words.
	isNumbered := sentence.Gap(name.To) == " " && sentence.Words[name.To].IsNumber() && sentence.Gap(name.To+1) == "" &&
		r.Is(prose.Streets, sentence.Folded(name.To+2))
	return isNumbered || continues(name.To, name.To) || name.To-name.From == 1 && continues(name.From-1, name.From) ||
		slices.ContainsFunc(r.newsmakers, func(named Newsmaker) bool {
			return named.Kind == schemas.NewsmakerPerson && named.overlaps(name.Span)
		})
}
