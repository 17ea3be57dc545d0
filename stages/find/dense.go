package find

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"log/slog"
	"math"
	"slices"
	"strings"
	"sync/atomic"
	"time"

	"github.com/placegate/placegate/stages/internal/catalog"
	"github.com/placegate/placegate/stages/internal/llm"
)

const (
	// turnTimeout bounds the wait for a conversation's vectors, and restAfterFailure is how long the endpoint is then left alone.
	turnTimeout      = 3 * time.Second
	restAfterFailure = 30 * time.Second
)

var errOtherSize = errors.New("its vectors are not all of one size")

// dense weighs places by the likeness of their embeddings to a conversation's. A nil one weighs nothing.
type dense struct {
	client *llm.Client
	weight float64
	log    *slog.Logger
	// vectors have length 1, and are in the order of the catalog's places.
	vectors [][]float32
	// restsUntil is in Unix nanoseconds.
	restsUntil atomic.Int64
}

// openDense returns nil if embeddings are not wanted or cannot be had. An error is a fault in the options, or an interruption.
func openDense(ctx context.Context, places []*catalog.Place, options OpenOptions) (*dense, error) {
	d := &dense{weight: loadWeights().DenseWeight, log: cmp.Or(options.Log, slog.New(slog.DiscardHandler))}
	if options.DenseWeight != nil {
		d.weight = *options.DenseWeight
	}
	if !(d.weight >= 0) || math.IsInf(d.weight, 0) {
		return nil, fmt.Errorf("the dense weight is a number from 0, not %v", d.weight)
	}
	var err error
	if d.client, err = llm.New(options.Embeddings, llm.Options{Log: d.log}); err != nil {
		return nil, fmt.Errorf("embeddings: %w", err)
	}
	if d.client == nil || d.weight == 0 || len(places) == 0 {
		return nil, nil
	}
	texts := make([]string, len(places))
	for i, p := range places {
		texts[i] = p.Description()
	}
	if d.vectors, err = d.embedCached(ctx, texts, newVectorCache(options)); err != nil {
		d.fallBack(ctx, err)
		return nil, ctx.Err()
	}
	return d, nil
}

func (d *dense) fallBack(ctx context.Context, err error) {
	if ctx.Err() == nil {
		d.log.Warn("the embeddings endpoint failed, so find ranks without it", "error", err)
	}
}

// embedCached asks only for the texts that the cache lacks. What it got is kept even if a later request fails.
func (d *dense) embedCached(ctx context.Context, texts []string, cache vectorCache) ([][]float32, error) {
	const batch = 256
	known := cache.read()
	missing := slices.DeleteFunc(slices.Clone(texts), func(text string) bool { return known[hashOf(text)] != nil })
	if len(missing) > 0 {
		d.log.Info("embedding places", "count", len(missing))
		defer func() {
			if err := cache.write(texts, known); err != nil {
				d.log.Warn("the places' vectors could not be kept", "error", err)
			}
		}()
	}
	for some := range slices.Chunk(missing, batch) {
		vectors, err := d.client.Embed(ctx, some)
		if err != nil {
			return nil, err
		}
		for i, vector := range vectors {
			known[hashOf(some[i])] = normalised(vector)
		}
	}
	vectors := make([][]float32, len(texts))
	for i, text := range texts {
		if vectors[i] = known[hashOf(text)]; len(vectors[i]) != len(vectors[0]) {
			// The model has changed under its name, so the next Open starts afresh.
			clear(known)
			return nil, errOtherSize
		}
	}
	return vectors, nil
}

// embedTurns returns the vector of the conversation as it stood at each message, or nil.
func (d *dense) embedTurns(ctx context.Context, messages []string) [][]float32 {
	if d == nil || time.Now().UnixNano() < d.restsUntil.Load() {
		return nil
	}
	// A model reads only the start of a long text, so the latest messages come first.
	const mostRead = 6
	texts := make([]string, len(messages))
	for i := range messages {
		latest := slices.Clone(messages[max(i+1-mostRead, 0) : i+1])
		slices.Reverse(latest)
		texts[i] = strings.Join(latest, " ") + "."
	}
	bounded, cancel := context.WithTimeout(ctx, turnTimeout)
	defer cancel()
	vectors, err := d.client.Embed(bounded, texts)
	if err == nil && len(vectors[0]) != len(d.vectors[0]) {
		err = fmt.Errorf("%w; if the model has changed, delete the cache", errOtherSize)
	}
	if err != nil {
		if d.fallBack(ctx, err); ctx.Err() == nil {
			d.restsUntil.Store(time.Now().Add(restAfterFailure).UnixNano())
		}
		return nil
	}
	return vectors
}

// likeness returns the weighted cosine of each place with one of a conversation's vectors, or nil if there are none.
func (d *dense) likeness(turns [][]float32, turn int) []float64 {
	if turns == nil {
		return nil
	}
	query := normalised(turns[turn])
	likeness := make([]float64, len(d.vectors))
	for i, vector := range d.vectors {
		var cosine float32
		for j, component := range vector {
			cosine += component * query[j]
		}
		likeness[i] = d.weight * float64(cosine)
	}
	return likeness
}

func normalised(vector []float32) []float32 {
	var squares float64
	for _, component := range vector {
		squares += float64(component) * float64(component)
	}
	unit := make([]float32, len(vector))
	for i := 0; i < len(vector) && squares > 0; i++ {
		unit[i] = float32(float64(vector[i]) / math.Sqrt(squares))
	}
	return unit
}
