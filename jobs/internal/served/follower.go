// Package served answers other programs from a workspace's live release, with nothing that is restricted.
// The HTTP routes and the MCP tools are two ways to call it.
package served

import (
	"context"
	"log/slog"
	"sync"
	"sync/atomic"
	"time"

	"github.com/placegate/placegate/pipeline"
)

// retryAfter is the pause after a release fails to load. Trying a large one again at once would take the processor from the requests.
const retryAfter = 10 * time.Second

// Follower holds the release that is being served, and moves to each that becomes live.
type Follower struct {
	workspace pipeline.Workspace
	log       *slog.Logger
	current   atomic.Pointer[Release]

	// loading is held while a release loads, and guards what follows it.
	loading  sync.Mutex
	failedID string
	failedAt time.Time
}

// NewFollower loads nothing until Latest is called.
func NewFollower(workspace pipeline.Workspace, log *slog.Logger) *Follower {
	return &Follower{workspace: workspace, log: log}
}

// Current returns, without waiting, the last release that Latest loaded.
func (f *Follower) Current() *Release {
	return f.current.Load()
}

// Latest returns the live release, and waits for it to load if it is new. If it does not load, Latest returns the last that
// did, and an error only if there is none.
func (f *Follower) Latest(ctx context.Context) (*Release, error) {
	f.loading.Lock()
	defer f.loading.Unlock()
	last := f.Current()
	id, err := f.workspace.LiveID()
	if last != nil && (id == last.ID || id == f.failedID && time.Since(f.failedAt) < retryAfter) {
		return last, nil
	}
	var next *Release
	if err == nil {
		next, err = open(ctx, f.workspace, f.log)
	}
	switch {
	case err == nil:
		if f.current.Store(next); last != nil {
			f.log.Info("serving another release", "release", next.ID)
		}
		return next, nil
	case last == nil:
		return nil, err
	case ctx.Err() == nil:
		f.failedID, f.failedAt = id, time.Now()
		f.log.Warn("the live release does not load, so an earlier one is served", "serving", last.ID, "fault", err)
	}
	return last, nil
}

// Follow keeps Current up to date until the context ends. A release must have loaded before.
func (f *Follower) Follow(ctx context.Context, interval time.Duration) {
	for {
		select {
		case <-ctx.Done():
			return
		case <-time.After(interval):
			_, _ = f.Latest(ctx) // It fails only while no release has loaded.
		}
	}
}
