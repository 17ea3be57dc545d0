package mention

import (
	"cmp"
	"math"
	"slices"
)

// What speaks for one of several places of a name. The best must lead by the margin.
const (
	// An area that holds it is named beside it, in its sentence, or elsewhere in the text.
	forAreaBeside, forAreaInSentence, forAreaInText = 3.0, 2.0, 1.0
	// forNeighbour falls by a factor of e in each neighbourMetres to another place that is named.
	forNeighbour, neighbourMetres = 2.0, 1500.0
	forSuggestion                 = 1.0
	// forArea is why "Larkfield" is the district, and not its station.
	forArea     = 1.25
	forFavoured = 0.75
	margin      = 0.7

	besideWords     = 3
	mostSuggestions = 3
	// sameSpotMetres holds a building and what is in it, or two ends of a station.
	sameSpotMetres = 150
	// mostCandidates is more branches than any context tells apart.
	mostCandidates = 500
)

// resolve gives each name its place. A name means the same throughout a text.
func (r reading) resolve(names []PlaceName) {
	var anchors []PlaceName
	for i := range names {
		if len(names[i].Candidates) > mostCandidates {
			continue
		}
		if names[i].Place = onePlace(names[i].Candidates); names[i].Place != nil {
			anchors = append(anchors, names[i])
		}
	}
	for i, name := range names {
		if name.Place != nil || len(name.Candidates) > mostCandidates {
			continue
		}
		if first := slices.IndexFunc(names, name.isAlike); first < i {
			names[i].Place = names[first].Place
			continue
		}
		uses := slices.DeleteFunc(slices.Clone(names), func(other PlaceName) bool { return !name.isAlike(other) })
		names[i].Place = r.choose(uses, anchors)
	}
}

func (n PlaceName) isAlike(other PlaceName) bool {
	return slices.Equal(n.Candidates, other.Candidates)
}

// onePlace returns the place that stands for some, if they are a town and its district of the same name, or a building and
// what is in it. It takes the innermost area, since what lies there lies in all.
func onePlace(places []*Place) *Place {
	inner := slices.MaxFunc(places, func(a, b *Place) int {
		return cmp.Or(len(a.Ancestors)-len(b.Ancestors), cmp.Compare(b.ID, a.ID))
	})
	for _, other := range places {
		metres, known := inner.Metres(other)
		isBeside := known && metres < sameSpotMetres && !other.IsArea()
		if other.IsArea() != inner.IsArea() || !inner.Within(other) && !isBeside {
			return nil
		}
	}
	return inner
}

func (r reading) choose(uses, anchors []PlaceName) *Place {
	scores := map[*Place]float64{}
	best := math.Inf(-1)
	for _, place := range uses[0].Candidates {
		scores[place] = r.support(place, uses, anchors)
		best = max(best, scores[place])
	}
	return onePlace(slices.DeleteFunc(slices.Clone(uses[0].Candidates), func(place *Place) bool { return best-scores[place] >= margin }))
}

func (r reading) support(place *Place, uses, anchors []PlaceName) float64 {
	score := forSuggestion * float64(min(r.suggestions(place), mostSuggestions))
	if place.IsArea() {
		score += forArea
	}
	// A report that gives only a chain's one word means the company more often than the nearest branch.
	isBrand := !place.IsArea() && uses[0].To-uses[0].From == 1 && r.setting == Edited
	if r.Favoured != nil && r.Favoured(place) && !isBrand {
		score += forFavoured
	}
	byAnchor := map[*Place]float64{}
	for _, anchor := range anchors {
		if metres, known := place.Metres(anchor.Place); known && !anchor.Place.IsArea() {
			byAnchor[anchor.Place] = forNeighbour * math.Exp(-metres/neighbourMetres)
		}
		if place.Within(anchor.Place) || anchor.Place.Within(place) {
			for _, use := range uses {
				byAnchor[anchor.Place] = max(byAnchor[anchor.Place], closeness(use.Span, anchor.Span))
			}
		}
	}
	for _, anchor := range anchors {
		score += byAnchor[anchor.Place]
		delete(byAnchor, anchor.Place)
	}
	return score
}

func closeness(name, area Span) float64 {
	switch {
	case name.Sentence != area.Sentence:
		return forAreaInText
	case max(name.From-area.To, area.From-name.To) <= besideWords:
		return forAreaBeside
	}
	return forAreaInSentence
}

// suggestions counts the words of the text that are said around a place of its category.
func (r reading) suggestions(place *Place) int {
	if place.IsArea() || place.Category == "" {
		return 0
	}
	count, known := r.suggested[place.Category]
	if !known {
		for _, sentence := range r.Sentences {
			for _, word := range sentence.Words {
				if r.Suggests(place.Category, word.Folded) {
					count++
				}
			}
		}
		r.suggested[place.Category] = count
	}
	return count
}
