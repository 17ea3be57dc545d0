package find

import (
	"maps"
	"math"
	"slices"
	"strings"

	"github.com/placegate/placegate/stages/internal/bm25"
	"github.com/placegate/placegate/stages/internal/catalog"
	"github.com/placegate/placegate/stages/internal/wish"
)

// judge holds places against one wish, as if that were not negated.
type judge interface {
	// weigh returns the fit, and the factor that it puts on the score.
	weigh(p *catalog.Place) (Fit, float64)
	explain(p *catalog.Place) (string, []catalog.Evidence)
}

// judgement is how one place meets one wish. weight is the logarithm of the factor.
type judgement struct {
	fit    Fit
	weight float64
}

func (t *talk) judgeOf(w wish.Wish) judge {
	switch w.Slot {
	case wish.Kind:
		return newKindJudge(w)
	case wish.Cuisine:
		return newCuisineJudge(w)
	case wish.Feature:
		return featureJudge(w.Values[0])
	case wish.Open:
		return hoursJudge{w.When, t.now}
	case wish.Area:
		return areaJudge{w, t.placesOf(w)}
	case wish.Near:
		return newNearJudge(w, t.placesOf(w))
	default:
		return nameJudge{w, bm25.Terms(w.Called)}
	}
}

// judgements has one for each of the catalog's places. They are kept for the conversation's later turns.
func (t *talk) judgements(w wish.Wish) []judgement {
	key := w.Key()
	if known, found := t.judged[key]; found {
		return known
	}
	judge, factors := t.judgeOf(w), loadWeights().Fit
	all := make([]judgement, len(t.catalog.Places))
	for i, p := range t.catalog.Places {
		fit, factor := judge.weigh(p)
		switch {
		case !w.Negated:
		case fit == Yes:
			fit, factor = No, factors.No
		case fit == No:
			fit, factor = Yes, 1
		default:
			// A sign for the wish is one against its negation.
			factor = min(factors.Unknown*factors.Unknown/factor, factors.Suggested)
		}
		all[i] = judgement{fit, math.Log(factor)}
	}
	t.judged[key] = all
	return all
}

func (t *talk) placesOf(w wish.Wish) []*catalog.Place {
	var places []*catalog.Place
	for _, id := range w.Places {
		places = append(places, t.catalog.Place(id))
	}
	own, _ := wish.Categories(w.Values...)
	if len(own) > 0 {
		for _, p := range t.catalog.Places {
			if wish.Shares(p.Categories, own) {
				places = append(places, p)
			}
		}
	}
	return places
}

type kindJudge struct {
	wish.Wish
	// usual are those of its own categories that are most often meant.
	own, usual, alike []string
}

func newKindJudge(w wish.Wish) kindJudge {
	j := kindJudge{Wish: w}
	j.own, j.alike = wish.Categories(w.Values...)
	for _, kind := range w.Values {
		usual := wish.Rules().Kinds[kind].Usual
		if usual == nil {
			usual, _ = wish.Categories(kind)
		}
		j.usual = append(j.usual, usual...)
	}
	return j
}

func (j kindJudge) weigh(p *catalog.Place) (Fit, float64) {
	factors := loadWeights().Fit
	switch {
	case wish.Shares(p.Categories, j.usual):
		return Yes, 1
	case wish.Shares(p.Categories, j.own):
		return Yes, factors.Likely
	case wish.Shares(p.Categories, j.alike) && j.Hinted:
		return Unknown, factors.Unknown
	case wish.Shares(p.Categories, j.alike):
		return No, factors.Alike
	case len(p.Categories) == 0 && hasTerms(p.Name.Value, bm25.Terms(j.Subject())):
		return Unknown, factors.Unknown
	}
	return No, factors.OtherKind
}

func (j kindJudge) explain(p *catalog.Place) (string, []catalog.Evidence) {
	switch fit, _ := j.weigh(p); {
	case fit == Unknown && len(p.Categories) == 0:
		return j.Subject() + " only by its name", []catalog.Evidence{p.Name.Evidence}
	case fit == No && !j.Negated:
		return "not the kind wanted: " + p.KindLabel(), []catalog.Evidence{p.Category.Evidence}
	}
	return p.KindLabel(), []catalog.Evidence{p.Category.Evidence}
}

func hasTerms(text string, terms []string) bool {
	own := bm25.Terms(text)
	return len(terms) > 0 && !slices.ContainsFunc(terms, func(term string) bool { return !slices.Contains(own, term) })
}

type cuisineJudge struct {
	wish.Wish
	// narrower are the cuisines that the wanted ones take in, and wider are those that take them in.
	narrower, wider []string
}

func newCuisineJudge(w wish.Wish) cuisineJudge {
	j := cuisineJudge{Wish: w}
	for outer, inner := range wish.Rules().Cuisines {
		if slices.Contains(w.Values, outer) {
			j.narrower = append(j.narrower, inner...)
		}
		if wish.Shares(w.Values, inner) {
			j.wider = append(j.wider, outer)
		}
	}
	return j
}

func serves(p *catalog.Place, cuisines []string) bool {
	return slices.ContainsFunc(cuisines, func(id string) bool { return p.Cuisines[id].Value != "" })
}

func (j cuisineJudge) weigh(p *catalog.Place) (Fit, float64) {
	factors := loadWeights().Fit
	switch {
	case serves(p, j.Values), wish.Shares(p.Categories, j.Values):
		return Yes, 1
	case serves(p, j.narrower):
		return Yes, factors.Likely
	case len(p.Cuisines) == 0 && !wish.Shares(p.Categories, wish.Rules().ServeFood):
		return No, factors.OtherKind
	case serves(p, j.wider), j.isInName(p):
		return Unknown, factors.Suggested
	case len(p.Cuisines) == 0:
		return Unknown, factors.Unknown
	}
	return No, factors.No
}

func (j cuisineJudge) isInName(p *catalog.Place) bool {
	return wish.Shares(p.NamedCuisines, j.Values) || wish.Shares(p.NamedCuisines, j.narrower)
}

func (j cuisineJudge) explain(p *catalog.Place) (string, []catalog.Evidence) {
	var values []string
	var evidence []catalog.Evidence
	for _, id := range slices.Sorted(maps.Keys(p.Cuisines)) {
		if value := strings.ReplaceAll(p.Cuisines[id].Value, "_", " "); !slices.Contains(values, value) {
			values, evidence = append(values, value), append(evidence, p.Cuisines[id].Evidence)
		}
	}
	switch fit, _ := j.weigh(p); {
	case len(values) > 0:
		return "cuisine: " + strings.Join(values, ", "), slices.Compact(evidence)
	case fit != Unknown:
		return p.KindLabel(), []catalog.Evidence{p.Category.Evidence}
	case j.isInName(p):
		return j.Subject() + " only by its name", []catalog.Evidence{p.Name.Evidence}
	}
	return "cuisine unknown", nil
}

// featureJudge is the id of a feature.
type featureJudge string

func (j featureJudge) weigh(p *catalog.Place) (Fit, float64) {
	switch feature, known := p.Features[string(j)]; {
	case !known:
		return Unknown, loadWeights().Fit.Unknown
	case feature.Has:
		return Yes, 1
	}
	return No, loadWeights().Fit.No
}

func (j featureJudge) explain(p *catalog.Place) (string, []catalog.Evidence) {
	label := wish.Label(wish.Feature, string(j))
	switch feature, known := p.Features[string(j)]; {
	case !known:
		return label + ": unknown", nil
	case feature.Has:
		return label, []catalog.Evidence{feature.Evidence}
	default:
		return label + ": no", []catalog.Evidence{feature.Evidence}
	}
}

type nameJudge struct {
	wish.Wish
	terms []string
}

func (j nameJudge) weigh(p *catalog.Place) (Fit, float64) {
	switch {
	case slices.Contains(j.Places, p.ID):
		return Yes, 1
	case hasTerms(p.Name.Value, j.terms):
		return Yes, loadWeights().Fit.Likely
	}
	return No, loadWeights().Fit.No
}

func (j nameJudge) explain(p *catalog.Place) (string, []catalog.Evidence) {
	if fit, _ := j.weigh(p); fit == No {
		return "not called " + j.Called, []catalog.Evidence{p.Name.Evidence}
	}
	return "called " + j.Called, []catalog.Evidence{p.Name.Evidence}
}
