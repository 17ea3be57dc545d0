package find

import (
	"cmp"
	"math"
	"slices"
	"strings"
	"sync"

	"github.com/placegate/placegate/schemas"
	"github.com/placegate/placegate/stages/internal/catalog"
	"github.com/placegate/placegate/stages/internal/embedded"
	"github.com/placegate/placegate/stages/internal/wish"
)

// weights is data/find/ranking.yaml, which explains its keys.
type weights struct {
	Fit struct {
		Likely    float64 `yaml:"likely"`
		Unknown   float64 `yaml:"unknown"`
		Suggested float64 `yaml:"suggested"`
		No        float64 `yaml:"no"`
		Alike     float64 `yaml:"alike"`
		OtherKind float64 `yaml:"other_kind"`
	} `yaml:"fit"`
	Order struct {
		PerFact   float64 `yaml:"per_fact"`
		MostFacts int     `yaml:"most_facts"`
		NotPOI    float64 `yaml:"not_poi"`
		Words     float64 `yaml:"words"`
		Seen      float64 `yaml:"seen"`
	} `yaml:"order"`
	NearM       float64            `yaml:"near_m"`
	StreetM     float64            `yaml:"street_m"`
	DenseWeight float64            `yaml:"dense_weight"`
	Answerable  map[string]float64 `yaml:"answerable"`
}

var loadWeights = sync.OnceValue(func() *weights { return embedded.MustLoad[*weights]("find/ranking.yaml") })

// candidate is a place while it is ranked.
type candidate struct {
	place *catalog.Place
	// position is its own among the catalog's places.
	position int
	score    float64
	// fit is its worst over the wishes.
	fit Fit
}

// weigh scores every place: by BM25 on the words that no wish has used, and then on each wish. None is cut off by its words
// alone, since a place of which little is known must still rank above one that is known not to fit.
func (t *talk) weigh() []candidate {
	order := loadWeights().Order
	candidates := make([]candidate, len(t.catalog.Places))
	fit := Yes
	if len(t.state.Wishes) == 0 && !t.wordsDecide() {
		fit = Unknown
	}
	for i, p := range t.catalog.Places {
		candidates[i] = candidate{p, i, math.Log(order.PerFact) * float64(min(p.Facts, order.MostFacts)), fit}
		if p.Type != schemas.TypePOI {
			candidates[i].score += math.Log(order.NotPOI)
		}
	}
	t.weighWords(candidates)
	for _, each := range t.state.Wishes {
		for i, judged := range t.judgements(each) {
			candidates[i].score += judged.weight
			candidates[i].fit = worse(candidates[i].fit, judged.fit)
		}
	}
	return candidates
}

// weighWords lets the words decide while no wish says what the place is, and otherwise only order equals.
func (t *talk) weighWords(candidates []candidate) {
	scores := t.catalog.Text.Scores(strings.Join(slices.Concat(t.state.Words, t.state.Qualities), " "))
	if len(scores) == 0 || slices.Max(scores) == 0 {
		return
	}
	best, decisive := slices.Max(scores), t.wordsDecide()
	for i, score := range scores {
		switch {
		case !decisive:
			candidates[i].score += math.Log(loadWeights().Order.Words) * score / best
		case score > 0:
			candidates[i].score += math.Log(loadWeights().Fit.Unknown) * (1 - score/best)
		default:
			candidates[i].score, candidates[i].fit = candidates[i].score+math.Log(loadWeights().Fit.No), Unknown
		}
	}
}

func (t *talk) wordsDecide() bool {
	return slices.ContainsFunc(t.state.Words, t.isKnown) && !t.state.Has(wish.Kind) && !t.state.Has(wish.Cuisine) && !t.state.Has(wish.Name)
}

func worse(a, b Fit) Fit {
	if a == No || b == Yes {
		return a
	}
	return b
}

// best returns up to limit of the candidates, best first and then by id.
func best(candidates []candidate, limit int) []candidate {
	compare := func(a, b candidate) int { return cmp.Or(cmp.Compare(b.score, a.score), a.position-b.position) }
	// Insertion is the faster only for a short list.
	if limit > mostResults {
		sorted := slices.Clone(candidates)
		slices.SortFunc(sorted, compare)
		return sorted[:min(len(sorted), limit)]
	}
	top := make([]candidate, 0, limit+1)
	for _, each := range candidates {
		if len(top) == limit && compare(each, top[limit-1]) > 0 {
			continue
		}
		at, _ := slices.BinarySearchFunc(top, each, compare)
		top = slices.Insert(top, at, each)
		top = top[:min(len(top), limit)]
	}
	return top
}

// varied returns a list for browsing, in which a chain's further branches give way to other places that fit as well.
func varied(candidates []candidate, limit int) []candidate {
	const lookAhead = 5
	pool := best(candidates, lookAhead*limit)
	var list []candidate
	shown := map[string]bool{}
	for len(pool) > 0 && len(list) < limit {
		at := slices.IndexFunc(pool, func(c candidate) bool { return !shown[c.place.Brand] })
		if at < 0 || pool[at].fit != pool[0].fit || pool[0].score-pool[at].score > -math.Log(loadWeights().Fit.Likely) {
			at = 0
		}
		next := pool[at]
		if len(list) > 0 {
			next.score = min(next.score, list[len(list)-1].score)
		}
		list, shown[next.place.Brand], pool = append(list, next), true, slices.Delete(pool, at, at+1)
	}
	return list
}
