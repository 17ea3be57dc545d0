package recall

import (
	"cmp"
	"context"
	"errors"
	"log/slog"
	"math"
	"slices"
	"sync"
	"time"

	"github.com/placegate/placegate/schemas"
	"github.com/placegate/placegate/stages/internal/bm25"
	"github.com/placegate/placegate/stages/internal/edits"
	"github.com/placegate/placegate/stages/internal/fusion"
	"github.com/placegate/placegate/stages/internal/llm"
)

const (
	// halfRelevant is how many places below the first a memory is half as relevant. Fused scores themselves differ by under 2% a
	// place, so a boost added to them would decide everything.
	halfRelevant = 3
	// A match is left out if it has less than this share of the best BM25 score, or less than this cosine.
	faintestKeyword = 0.25
	faintestMeaning = 0.3
	embedTimeout    = 20 * time.Second
	// restAfterFailure keeps an endpoint that is down from slowing every page.
	restAfterFailure = time.Minute
)

// The states of an Item.
const (
	StateActive    = "active"
	StateTentative = "tentative"
	StateFaded     = "faded"
)

// Item is a memory as it is shown.
type Item struct {
	schemas.Memory
	// State is active, tentative (seen once, and applied when it is repeated) or faded.
	State   string    `json:"state"`
	Updated time.Time `json:"updated"`
	// Judged counts the latest drafts that it shaped and that were approved or rejected, and Accepted the approved.
	Judged   int `json:"judged"`
	Accepted int `json:"accepted"`
	// Effectiveness is nil until a draft is judged.
	Effectiveness *float64 `json:"effectiveness"`
	// Relevance, from 0 to 1, and Score are set by a search.
	Relevance float64 `json:"relevance,omitempty"`
	Score     float64 `json:"score,omitempty"`
}

// Item describes a memory.
func (k *Known) Item() Item {
	record := k.Record()
	item := Item{Memory: k.Memory, State: StateActive, Updated: k.Updated, Judged: record.Judged, Accepted: record.Accepted}
	if record.Judged > 0 {
		item.Effectiveness = new(record.Effectiveness())
	}
	if record.Faded() {
		item.State = StateFaded
	} else if k.isTentative() {
		item.State = StateTentative
	}
	return item
}

// Ranker orders memories by keyword and, if it has an endpoint, by meaning. The zero value has none. It is safe for concurrent use.
type Ranker struct {
	Embeddings schemas.Endpoint
	// Log is told when the endpoint fails, after which keywords serve alone. It may be nil.
	Log *slog.Logger

	lock    sync.Mutex
	vectors map[string][]float32
	failed  time.Time
}

// Rank returns some memories, best first. A score is the relevance plus the scope's boost, times the strength.
func (r *Ranker) Rank(ctx context.Context, memories []*Known, query string) []Item {
	// Equal matches then stand in the order of their scopes.
	memories = slices.SortedStableFunc(slices.Values(memories), func(a, b *Known) int { return cmp.Compare(boosts[b.Scope], boosts[a.Scope]) })
	texts, items := make([]string, len(memories)), make([]Item, len(memories))
	for i, known := range memories {
		texts[i], items[i] = known.Text+" "+known.Subject, known.Item()
	}
	byMeaning, err := r.byMeaning(ctx, texts, query)
	if err != nil && r.Log != nil {
		r.Log.Warn("the embeddings endpoint failed, so memories are found by keyword alone", "error", err)
	}
	for place, ranked := range fusion.Fuse(byKeyword(texts, query), byMeaning) {
		items[ranked.Item].Relevance = halfRelevant / float64(halfRelevant+place)
	}
	for i, known := range memories {
		items[i].Score = (items[i].Relevance + boosts[known.Scope]) * known.Record().Strength()
	}
	slices.SortStableFunc(items, func(a, b Item) int { return cmp.Compare(b.Score, a.Score) })
	return items
}

func byKeyword(texts []string, query string) []int {
	var index bm25.Index
	for _, text := range texts {
		index.Add(bm25.Field{Text: edits.Keywords(text), Weight: 1})
	}
	var ranking []int
	hits := index.Search(edits.Keywords(query), len(texts))
	for _, hit := range hits {
		if hit.Score >= faintestKeyword*hits[0].Score {
			ranking = append(ranking, hit.Document)
		}
	}
	return ranking
}

func (r *Ranker) byMeaning(ctx context.Context, texts []string, query string) ([]int, error) {
	client, err := llm.New(r.Embeddings, llm.Options{Log: r.Log})
	if client == nil || len(texts) == 0 || query == "" {
		return nil, err
	}
	r.lock.Lock()
	defer r.lock.Unlock()
	if time.Since(r.failed) < restAfterFailure {
		return nil, nil
	}
	missing := slices.DeleteFunc(slices.Clone(texts), func(text string) bool { return r.vectors[text] != nil })
	ctx, cancel := context.WithTimeout(ctx, embedTimeout)
	defer cancel()
	vectors, err := client.Embed(ctx, append(missing, query))
	if err != nil {
		r.failed = time.Now()
		return nil, err
	}
	if r.vectors == nil {
		r.vectors = map[string][]float32{}
	}
	for i, text := range missing {
		r.vectors[text] = vectors[i]
	}
	var ranking []int
	asked, likeness := vectors[len(missing)], make([]float64, len(texts))
	for i, text := range texts {
		if len(r.vectors[text]) != len(asked) {
			r.vectors = nil
			return nil, errors.New("its vectors have changed in size")
		}
		if likeness[i] = cosine(asked, r.vectors[text]); likeness[i] >= faintestMeaning {
			ranking = append(ranking, i)
		}
	}
	slices.SortStableFunc(ranking, func(a, b int) int { return cmp.Compare(likeness[b], likeness[a]) })
	return ranking, nil
}

func cosine(a, b []float32) float64 {
	var product, squaresA, squaresB float32
	for i := range a {
		product, squaresA, squaresB = product+a[i]*b[i], squaresA+a[i]*a[i], squaresB+b[i]*b[i]
	}
	return float64(product) / math.Sqrt(float64(squaresA)*float64(squaresB))
}

// Notes returns the best of some memories that a person should read: those with no rule, that match or have a narrow scope.
func (r *Ranker) Notes(ctx context.Context, memories []*Known, query string, limit int) []Item {
	memories = slices.DeleteFunc(slices.Clone(memories), func(known *Known) bool { return known.Rule != nil })
	notes := slices.DeleteFunc(r.Rank(ctx, memories, query), func(item Item) bool { return item.Score == 0 })
	return notes[:min(len(notes), limit)]
}
