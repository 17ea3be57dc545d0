package grouping

import (
	"maps"
	"math"
	"slices"
	"unicode/utf8"

	"github.com/placegate/placegate/schemas"
	"github.com/placegate/placegate/stages/stories/internal/prose"
)

const (
	// News puts what matters first. Words weigh more in the title, and less after the lead.
	titleWeight, laterWeight     = 1.5, 0.5
	leadSentences, mostSentences = 4, 30
	// nameWeight is for capitalised words and numbers, which other wordings keep.
	nameWeight = 1.3
	// stemLetters joins "derailed" and "derailment" in any language that inflects at the end.
	stemLetters = 5
	// unseenTexts keeps a word that two of a night's three accounts share from seeming common.
	unseenTexts = 50
)

type weighted struct {
	index  int
	weight float64
}

// vector is the weights of an item's terms, in order of term. Its length is 1.
type vector []weighted

func (v vector) dot(other vector) (sum float64) {
	for len(v) > 0 && len(other) > 0 {
		switch {
		case v[0].index < other[0].index:
			v = v[1:]
		case v[0].index > other[0].index:
			other = other[1:]
		default:
			sum, v, other = sum+float64(v[0].weight*other[0].weight), v[1:], other[1:]
		}
	}
	return sum
}

// vectorsOf weighs each item's terms by TF-IDF, and lists the items that have each term.
func vectorsOf(items []Item) (vectors []vector, holders [][]weighted) {
	indexes := map[string]int{}
	var counts []float64
	for i := range items {
		terms := termsOf(&items[i])
		var v vector
		for _, term := range slices.Sorted(maps.Keys(terms)) {
			if _, known := indexes[term]; !known {
				indexes[term], counts = len(counts), append(counts, 0)
			}
			counts[indexes[term]]++
			v = append(v, weighted{indexes[term], terms[term]})
		}
		slices.SortFunc(v, func(a, b weighted) int { return a.index - b.index })
		vectors = append(vectors, v)
	}
	holders = make([][]weighted, len(counts))
	for i, v := range vectors {
		for j := range v {
			v[j].weight = math.Sqrt(v[j].weight) * math.Log(float64(len(items)+unseenTexts)/counts[v[j].index])
		}
		length := math.Sqrt(v.dot(v))
		for j := range v {
			v[j].weight /= length
			holders[v[j].index] = append(holders[v[j].index], weighted{i, v[j].weight})
		}
	}
	return vectors, holders
}

// termsOf leaves out the names of places, which are compared as places: they are all that two stories at one share.
// A person counts as one word, the last of their name, since a councillor is quoted on everything.
func termsOf(item *Item) map[string]float64 {
	type position struct{ sentence, word int }
	skipped := map[position]bool{}
	for _, name := range item.Places {
		for at := name.From; at < name.To; at++ {
			skipped[position{name.Sentence, at}] = true
		}
	}
	for _, name := range item.Newsmakers {
		for at := name.From; at < name.To-1 && name.Kind == schemas.NewsmakerPerson; at++ {
			skipped[position{name.Sentence, at}] = true
		}
	}
	text, terms := item.Text, map[string]float64{}
	for i, sentence := range text.Sentences[:min(len(text.Sentences), mostSentences)] {
		weight := 1.0
		if i == 0 {
			weight = titleWeight
		} else if i > leadSentences {
			weight = laterWeight
		}
		marksNames := !sentence.Capitalised() && !text.CapitalNouns
		for at, word := range sentence.Words {
			switch term := termAt(text, &sentence, at); {
			case term == "" || skipped[position{i, at}]:
			case word.IsNumber() || word.Upper && at > 0 && marksNames:
				terms[term] += weight * nameWeight * nameWeight
			default:
				terms[term] += weight
			}
		}
	}
	return terms
}

// termAt returns the term of a word, or "" if it tells nothing.
func termAt(text prose.Text, sentence *prose.Sentence, at int) string {
	word := sentence.Words[at]
	isSeparator := func(gap string) bool { return gap == "," || gap == "." }
	switch {
	case word.IsNumber() && isSeparator(sentence.Gap(at)):
		return ""
	case word.IsNumber() && isSeparator(sentence.Gap(at+1)):
		return word.Folded + sentence.Folded(at+1)
	case word.IsNumber():
		return word.Folded
	case text.Is(prose.Common, word.Folded) || text.Is(prose.Stock, word.Folded) || text.IsCalendarWord(word.Folded):
		return ""
	case utf8.RuneCountInString(word.Folded) == 1:
		// A script without spaces gives each pair of characters.
		if sentence.Gap(at+1) == "" && !word.Lower && !word.Upper {
			return word.Folded + sentence.Folded(at+1)
		}
		return ""
	}
	stem := []rune(text.Stem(word.Folded))
	return string(stem[:min(len(stem), stemLetters)])
}
