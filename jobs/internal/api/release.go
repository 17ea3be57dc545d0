package api

import (
	"context"
	"net/http"
	"time"

	"github.com/placegate/placegate/pipeline"
	"github.com/placegate/placegate/schemas"
	"github.com/placegate/placegate/stages/listings"
	"github.com/placegate/placegate/stages/resolve"
)

// release is all that the routes need of one release. It is in memory, so its folder may go while a request uses it.
type release struct {
	id, asOf string
	resolver *resolve.Resolver
	checker  *listings.Checker
}

func openRelease(ctx context.Context, workspace pipeline.Workspace, manifest *schemas.Manifest) (*release, error) {
	resolver, err := resolve.Open(ctx, workspace.ReleaseDir(manifest), resolve.OpenOptions{Public: true})
	if err != nil {
		return nil, err
	}
	checker, err := openChecker(ctx, workspace, manifest.Release)
	if err != nil {
		return nil, err
	}
	return &release{id: manifest.Release, asOf: manifest.AsOf, resolver: resolver, checker: checker}, nil
}

// Release returns the id of the release that is being served.
func (s *Service) Release() string { return s.live.Load().id }

// refresh moves to the workspace's live release once that is wholly loaded.
func (s *Service) refresh(ctx context.Context) error {
	manifest, err := s.workspace.Manifest("")
	if err != nil {
		return err
	}
	served := s.live.Load()
	if served != nil && served.id == manifest.Release {
		return nil
	}
	next, err := openRelease(ctx, s.workspace, manifest)
	if err != nil {
		return err
	}
	if s.live.Store(next); served != nil {
		s.log.Info("serving another release", "release", next.id)
	}
	return nil
}

// Follow moves to each release that becomes live, until the context ends. While one does not load, the last is served.
func (s *Service) Follow(ctx context.Context, interval time.Duration) {
	// Trying a large release again at once would take the processor from the requests.
	const intervalsAfterFailure = 20
	for wait := interval; ; {
		select {
		case <-ctx.Done():
			return
		case <-time.After(wait):
		}
		wait = interval
		if err := s.refresh(ctx); err != nil && ctx.Err() == nil {
			wait = intervalsAfterFailure * interval
			s.log.Warn("the live release does not load, so an earlier one is served", "serving", s.Release(), "fault", err)
		}
	}
}

type health struct {
	Release string `json:"release"`
	AsOf    string `json:"as_of"`
}

func answerHealth(live *release, _ *http.Request) (any, error) {
	return health{live.id, live.asOf}, nil
}
