package extract

import (
	"context"
	"errors"

	"github.com/sourcegraph/conc/pool"

	"github.com/placegate/placegate/stages/internal/extsort"
	"github.com/placegate/placegate/stages/internal/osmdata"
)

// scan is the outcome of reading the input.
type scan struct {
	sorters sorters
	// objects counts the input's nodes, ways and relations, and places those that were selected.
	objects [osmdata.TypeCount]int64
	places  int64
}

// sorters hold the records of each table.
type sorters struct {
	places, features, problems *extsort.Sorter
}

// close ignores failures, since the scratch folder is removed anyway.
func (s sorters) close() {
	_ = errors.Join(s.places.Close(), s.features.Close(), s.problems.Close())
}

// scan indexes each block in turn, and hands it to a worker that turns its selected objects into records.
// The stream's order means that whatever an object refers to has been indexed by then.
func (j *job) scan(ctx context.Context, stream osmdata.Stream) (*scan, error) {
	dir := j.env.ScratchDir
	result := &scan{sorters: sorters{extsort.New(dir), extsort.New(dir), extsort.New(dir)}}
	parts := newPartIndex(dir, j.budget)
	defer parts.close()

	ctx, fail := context.WithCancelCause(ctx)
	defer fail(nil)
	blocks := make(chan *osmdata.Block, 1)
	workers := pool.NewWithResults[int64]()
	for range j.budget.workers {
		builder := j.newBuilder(parts, result.sorters)
		workers.Go(func() int64 {
			for block := range blocks {
				if err := builder.addBlock(ctx, block); err != nil {
					fail(err)
				}
				block.Release()
			}
			return builder.added
		})
	}

	for block, err := range stream {
		if err == nil {
			err = parts.add(block, &result.objects)
		}
		if err != nil {
			fail(err)
		}
		if ctx.Err() != nil {
			break
		}
		if onlyBareNodes := len(block.Objects) == 0; onlyBareNodes {
			block.Release()
			continue
		}
		blocks <- block
	}
	close(blocks)
	for _, added := range workers.Wait() {
		result.places += added
	}
	if err := context.Cause(ctx); err != nil {
		result.sorters.close()
		return nil, err
	}
	return result, nil
}
