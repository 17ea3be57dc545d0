// Package territory works out all that follows from geometry: which version of each boundary is in force, what contains
// what, and where claims meet or disagree. docs/boundaries.md gives the rules.
//
// A night has two steps. The first brings each claim's versions up to date (claim.go, adopt.go, change.go). The second draws
// an atlas of the versions in force (atlas.go), and reads containers, neighbours, seams and guesses from it.
package territory

import (
	"cmp"
	"context"
	"slices"
	"sync/atomic"

	"github.com/sourcegraph/conc"

	"github.com/placegate/placegate/schemas"
	"github.com/placegate/placegate/stages/internal/bulk"
	"github.com/placegate/placegate/stages/internal/gate"
	"github.com/placegate/placegate/stages/internal/spatial"
)

// The problems that geometry can have here.
const (
	ReasonInvalidOutline schemas.Reason = "invalid_outline"
	ReasonRepeatedClaim  schemas.Reason = "repeated_claim"
	ReasonBoundaryWaits  schemas.Reason = "boundary_waits"
	ReasonSeamNotDrawn   schemas.Reason = "seam_not_drawn"
)

// night is the state of one call of Settle.
type night struct {
	Input
	result Result
	// claims are those of tonight and of every night before, by id.
	claims []*claim
	// entrances is nil unless they place buildings.
	entrances *spatial.Index[spatial.Point]
}

// Settle places one night's entities. It fails only if it is cancelled, or if a previous boundary cannot be read.
func Settle(ctx context.Context, input Input) (*Result, error) {
	n := &night{Input: input, result: Result{Placements: bulk.Slice[Placement](len(input.Places), len(input.Places))}}
	if input.ByEntrance && len(input.Entrances) > 0 {
		n.entrances = spatial.NewIndex(input.Entrances, func(at spatial.Point) spatial.Box { return spatial.Box{Min: at, Max: at} })
	}
	if n.Gate == nil {
		n.Gate = gate.New(schemas.DefaultGate(), nil)
	}
	n.gatherClaims(ctx)
	if err := ctx.Err(); err != nil {
		return nil, err
	}
	if err := n.adopt(ctx); err != nil {
		return nil, err
	}
	atlas := n.drawAtlas(ctx)
	n.placeAll(ctx, atlas)
	n.result.Edges = append(n.result.Edges, n.adjacency(ctx, atlas)...)
	n.drawSeams(ctx, atlas)
	if err := ctx.Err(); err != nil {
		return nil, err
	}

	for _, claim := range n.claims {
		for _, version := range claim.versions {
			n.result.Boundaries = append(n.result.Boundaries, version.Boundary)
		}
	}
	slices.SortFunc(n.result.Edges, func(a, b schemas.Edge) int {
		if a.FromID != b.FromID {
			return cmp.Compare(a.FromID, b.FromID)
		}
		return cmp.Or(cmp.Compare(a.Kind, b.Kind), cmp.Compare(a.ToID, b.ToID))
	})
	slices.SortFunc(n.result.Verdicts, func(a, b schemas.Verdict) int {
		return cmp.Or(cmp.Compare(a.Subject, b.Subject), cmp.Compare(a.ID, b.ID))
	})
	slices.SortFunc(n.result.Problems, func(a, b schemas.Problem) int {
		return cmp.Or(cmp.Compare(a.SourceID, b.SourceID), cmp.Compare(a.Reason, b.Reason), cmp.Compare(a.Detail, b.Detail))
	})
	// A copy lets the rest of the night be freed.
	result := n.result
	return &result, nil
}

func (n *night) report(shape *Shape, reason schemas.Reason, detail string) {
	problem := schemas.Problem{SourceID: shape.Source, Reason: reason, Detail: detail}
	problem.Geometry, problem.BBox = shape.Point.Columns()
	n.result.Problems = append(n.result.Problems, problem)
}

func (n *night) workers() int {
	return max(n.Workers, 1)
}

// each does some work for every index below count, on all workers. If the context is cancelled, it leaves some undone.
func (n *night) each(ctx context.Context, count int, do func(worker, index int)) {
	// Batches keep the workers off each other's cache lines, and are many enough to even out their loads.
	const batchesPerWorker = 256
	batch := count/(batchesPerWorker*n.workers()) + 1
	var next atomic.Int64
	var group conc.WaitGroup
	for worker := range n.workers() {
		group.Go(func() {
			for ctx.Err() == nil {
				end := int(next.Add(int64(batch)))
				if end-batch >= count {
					return
				}
				for index := end - batch; index < min(end, count); index++ {
					do(worker, index)
				}
			}
		})
	}
	group.Wait()
}
