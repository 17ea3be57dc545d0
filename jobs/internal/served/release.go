package served

import (
	"context"
	"errors"
	"fmt"
	"log/slog"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"github.com/placegate/placegate/jobs/internal/market"
	"github.com/placegate/placegate/pipeline"
	"github.com/placegate/placegate/schemas"
	"github.com/placegate/placegate/stages/find"
	"github.com/placegate/placegate/stages/listings"
	"github.com/placegate/placegate/stages/publish"
	"github.com/placegate/placegate/stages/resolve"
)

// Release is what may be shown of one release. All but the site's files is in memory. It is safe for concurrent use.
type Release struct {
	ID, AsOf string
	Site     Site

	resolver *resolve.Resolver
	checker  *listings.Checker
	finder   *find.Finder
	library  *publish.Library
	details  details
}

// open reads the configuration afresh, so that each release is served with the thresholds and models of its day.
func open(ctx context.Context, workspace pipeline.Workspace, log *slog.Logger) (*Release, error) {
	manifest, err := workspace.Manifest("")
	if err != nil {
		return nil, err
	}
	config, err := market.Load(workspace.Dir)
	if err != nil {
		return nil, err
	}
	dir := workspace.ReleaseDir(manifest)
	r := &Release{ID: manifest.Release, AsOf: manifest.AsOf, Site: siteOf(dir, manifest)}
	if r.resolver, err = resolve.Open(ctx, dir, resolve.OpenOptions{Public: true}); err != nil {
		return nil, err
	}
	if r.checker, err = listings.Open(ctx, workspace, listings.OpenOptions{Release: r.ID, Gate: config.Gate, Public: true}); err != nil {
		return nil, err
	}
	finding := find.OpenOptions{Public: true, Embeddings: config.Models.Embeddings, CacheDir: filepath.Join(workspace.Dir, "cache"), Log: log}
	if r.finder, err = find.Open(ctx, dir, finding); err != nil {
		return nil, err
	}
	if r.library, err = publish.OpenLibrary(dir); err != nil {
		return nil, err
	}
	r.details, err = readDetails(dir)
	return r, err
}

// Refusal is an error that the caller can mend. Any other is the server's own, and may name its files.
type Refusal struct {
	error
	// Missing is whether the request is well formed, and names something that is not there.
	Missing bool
}

// Refuse returns a Refusal of a request that is malformed or over a limit.
func Refuse(format string, values ...any) error {
	return Refusal{error: fmt.Errorf(format, values...)}
}

// Resolve finds the places that a text may mean.
func (r *Release) Resolve(query resolve.Query) (resolve.Result, error) {
	result, err := r.resolver.Resolve(query)
	if err != nil {
		return result, Refusal{error: err}
	}
	if result.Problem != "" {
		return result, Refuse("%s", result.Problem)
	}
	return result, nil
}

// Check checks a listing that is a JSON object. The number stands in for an id that it lacks.
func (r *Release) Check(listing []byte, number int) schemas.Listing {
	return r.checker.CheckJSON(listing, number)
}

// Conversation is a request to Find.
type Conversation struct {
	Messages []string `json:"messages" jsonschema:"All that the person has said, oldest first. Nothing is remembered between calls."`
	Now      string   `json:"now,omitempty" jsonschema:"The time on the market's clocks, such as 2026-07-08T21:30. By default the server's."`
	Limit    int      `json:"limit,omitempty" jsonschema:"The most results wanted, up to 100. By default 10."`
}

// Find replies to the last message of a conversation.
func (r *Release) Find(ctx context.Context, conversation Conversation) (find.Reply, error) {
	now, err := parseClock(conversation.Now)
	if err != nil {
		return find.Reply{}, err
	}
	reply, err := r.finder.Answer(ctx, find.Conversation{Messages: conversation.Messages, Now: now, Limit: conversation.Limit})
	if errors.Is(err, find.ErrConversation) {
		err = Refusal{error: err}
	}
	return reply, err
}

// parseClock returns the zero time for an empty text.
func parseClock(text string) (time.Time, error) {
	if text == "" {
		return time.Time{}, nil
	}
	for _, layout := range []string{"2006-01-02T15:04", "2006-01-02T15:04:05", time.RFC3339} {
		if now, err := time.Parse(layout, strings.Replace(text, " ", "T", 1)); err == nil {
			return now, nil
		}
	}
	return time.Time{}, Refuse("now is a date and a time such as 2026-07-08T21:30, not %.40q", text)
}

// BlockQuery is a request to SearchBlocks.
type BlockQuery struct {
	Text   string `json:"query" jsonschema:"Words that must each be in the block, or in its note's title, topics, summary or publisher."`
	Mode   string `json:"mode,omitempty" jsonschema:"Only blocks of this mode: fact, analysis, opinion or fiction."`
	Origin string `json:"origin,omitempty" jsonschema:"Only notes of this origin: web, official, user_material or original."`
	Limit  int    `json:"limit,omitempty" jsonschema:"The most hits wanted, up to 100. By default 10."`
}

// Blocks is the answer to a BlockQuery.
type Blocks struct {
	Query string             `json:"query"`
	Hits  []publish.BlockHit `json:"hits"`
}

// SearchBlocks finds blocks of the notes, the best first.
func (r *Release) SearchBlocks(query BlockQuery) (Blocks, error) {
	const mostHits, longestQuery = 100, 512
	switch {
	case len(query.Text) > longestQuery:
		return Blocks{}, Refuse("the query is over the limit of %d bytes", longestQuery)
	case query.Limit < 0 || query.Limit > mostHits:
		return Blocks{}, Refuse("a limit is from 1 to %d, not %d", mostHits, query.Limit)
	case query.Mode != "" && !slices.Contains(modes, query.Mode):
		return Blocks{}, Refuse("a mode is one of %s, not %.40q", strings.Join(modes, ", "), query.Mode)
	case query.Origin != "" && !slices.Contains(origins, query.Origin):
		return Blocks{}, Refuse("an origin is one of %s, not %.40q", strings.Join(origins, ", "), query.Origin)
	}
	hits := r.library.SearchBlocks(publish.BlockQuery{Text: query.Text, Mode: query.Mode, Origin: query.Origin, Limit: query.Limit})
	return Blocks{query.Text, orEmpty(hits)}, nil
}

// Validation is the verdict on a note.
type Validation struct {
	Valid  bool            `json:"valid"`
	Faults []publish.Fault `json:"faults"`
}

// ValidateNote checks a document against agent-publication/0.1. It needs no release.
func ValidateNote(document []byte) Validation {
	faults := publish.Validate(document)
	return Validation{len(faults) == 0, orEmpty(faults)}
}

// orEmpty keeps a list from being null in JSON.
func orEmpty[Item any](items []Item) []Item {
	if items == nil {
		return []Item{}
	}
	return items
}
