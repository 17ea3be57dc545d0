// Package gather is the stage that fetches OSM data from the network, and lists it in the table downloads.
//
// A source that has not changed keeps the rows of the previous release, and so its recorded replies. That is why a quiet
// rerun makes no new release, and it is also how an offline run replays one.
package gather

import (
	"context"
	"errors"
	"fmt"
	"time"

	"github.com/placegate/placegate/pipeline"
	"github.com/placegate/placegate/schemas"
	"github.com/placegate/placegate/stages/internal/fetch"
)

// New returns the stage. With no sources it writes an empty table and uses no network.
func New(options Options) pipeline.Stage {
	return newStage(options, nil)
}

// newStage takes the function that pauses before a retry. Nil uses the clock.
func newStage(options Options, sleep func(context.Context, time.Duration) error) pipeline.Stage {
	// The other options shape the table only through the replies, which the pipeline compares itself.
	var keys []sourceKey
	for _, source := range options.Sources {
		keys = append(keys, source.key())
	}
	stage := pipeline.Stage{
		Name:    "gather",
		Writes:  []schemas.TableInfo{schemas.Downloads.TableInfo},
		Options: keys,
		Run:     func(_ context.Context, env *pipeline.Env) error { return pipeline.Write(env, schemas.Downloads, nil) },
	}
	if len(options.Sources) == 0 {
		return stage
	}
	stage.Online = true
	stage.Previous = []string{schemas.Downloads.FileName()}
	stage.Run = func(ctx context.Context, env *pipeline.Env) error {
		if err := options.Validate(); err != nil {
			return err
		}
		client := fetch.New(fetch.Options{
			UserAgent: fetch.UserAgent(pipeline.Version(), options.Contact),
			Retries:   options.Retries,
			Stall:     options.Timeout,
			MaxWait:   options.MaxWait,
			Sleep:     sleep,
			Log:       env.Log,
		})
		g := &gatherer{options: options, env: env, client: client, replies: newReplies(env)}
		return g.run(ctx)
	}
	return stage
}

// chain is the rows of one source: a snapshot, and then its diffs.
type chain []schemas.Download

// gatherer is one run of the stage. It makes one request at a time, as the public services ask.
type gatherer struct {
	options Options
	env     *pipeline.Env
	client  *fetch.Client
	replies *replies
	// index is fetched when a region first needs it.
	index *regionIndex
}

func (g *gatherer) run(ctx context.Context) error {
	previous := map[sourceKey]chain{}
	for row, err := range pipeline.ReadRecorded(g.env, schemas.Downloads) {
		if err != nil {
			return err
		}
		key := sourceKey{Label: row.Source, Query: row.Query}
		previous[key] = append(previous[key], row)
	}
	var table []schemas.Download
	for _, source := range g.options.Sources {
		rows, err := g.gather(ctx, source, previous[source.key()])
		if err != nil {
			return err
		}
		if err := g.replies.record(rows); err != nil {
			return err
		}
		table = append(table, rows...)
	}
	if !g.env.Offline {
		if err := g.tidyShelves(); err != nil {
			return err
		}
	}
	return pipeline.Write(g.env, schemas.Downloads, table)
}

func (g *gatherer) gather(ctx context.Context, source Source, previous chain) (chain, error) {
	damage := g.replies.damage(previous)
	if g.env.Offline {
		return replay(source, previous, damage)
	}
	if damage != nil {
		g.env.Log.Warn("fetching again", "source", source.String(), "because", damage.Error())
		previous = nil
	}
	switch {
	case source.Overpass != "":
		return g.askOverpass(ctx, source, previous)
	case source.Region != "":
		return g.updateRegion(ctx, source, previous)
	}
	address, err := fetch.ParseURL(source.URL)
	if err != nil {
		return nil, err
	}
	return g.updateFile(ctx, remoteFile{source: source, address: address}, previous)
}

func replay(source Source, previous chain, damage error) (chain, error) {
	fault := &pipeline.InputError{File: source.String(), Remedy: "run once without --offline"}
	switch {
	case len(previous) == 0 && source.Overpass != "":
		fault.Err = fmt.Errorf("no reply is recorded for the query %q", excerpt(source.Overpass))
	case len(previous) == 0:
		fault.Err = errors.New("no reply is recorded for this source")
	case damage != nil:
		fault.Err, fault.Remedy = damage, "restore it from a backup, or "+fault.Remedy
	default:
		return previous, nil
	}
	return nil, fault
}
