// Package publish is the stage that writes the site: a note for each category of place, in each area and in the whole
// market, and a feed of them. Selection follows LocalScout, and the notes are in agent-publication/0.1.
package publish

import (
	"context"
	"errors"
	"fmt"
	"maps"
	"slices"

	"github.com/sourcegraph/conc/pool"

	"github.com/placegate/placegate/pipeline"
	"github.com/placegate/placegate/schemas"
	"github.com/placegate/placegate/stages/internal/publication"
	"github.com/placegate/placegate/stages/internal/tagrules"
)

// maxPlaces leaves one of a document's evidence items for the licence.
const maxPlaces = publication.MaxEvidence - 1

// Options say what a note shows.
type Options struct {
	// Market is the name of the whole market.
	Market string `yaml:"-"`
	// Country is the market's two-letter country code, if it is known.
	Country string `yaml:"-"`
	// Places is the most places that a note shows.
	Places int `yaml:"places"`
	// BrandCap is the most places of one brand that a note shows while it has others to show.
	BrandCap int `yaml:"brand_cap"`
	// Links give, by the name of a source, the page that its evidence leads to where a fact has no page of its own.
	Links map[string]string `yaml:"links"`
}

// DefaultOptions returns LocalScout's settings.
func DefaultOptions() Options {
	return Options{Places: 20, BrandCap: 2}
}

// Validate reports settings that no note could follow.
func (o Options) Validate() error {
	if o.Places < 1 || o.Places > maxPlaces {
		return fmt.Errorf("places must be from 1 to %d, since each has an evidence link, not %d", maxPlaces, o.Places)
	}
	if o.BrandCap < 1 {
		return errors.New("brand_cap must be at least 1")
	}
	for _, source := range slices.Sorted(maps.Keys(o.Links)) {
		if !isEvidenceURL(o.Links[source]) {
			return fmt.Errorf("the link of %s must be an https address with no password, of at most %d bytes", source, maxURLBytes)
		}
	}
	return nil
}

// New returns the stage.
func New(options Options) pipeline.Stage {
	return pipeline.Stage{
		Name: "publish",
		Reads: []schemas.TableInfo{
			schemas.Entities.TableInfo, schemas.Sources.TableInfo, schemas.Names.TableInfo, schemas.Attributes.TableInfo, schemas.Edges.TableInfo,
			schemas.Places.TableInfo, schemas.Features.TableInfo, schemas.Facts.TableInfo, schemas.Links.TableInfo,
		},
		Writes:    []schemas.TableInfo{schemas.Notes.TableInfo},
		Registers: []schemas.TableInfo{schemas.Notes.TableInfo},
		Previous:  []string{schemas.Notes.FileName(), siteDir + notesDir},
		Options:   options,
		Dated:     true,
		Run: func(ctx context.Context, env *pipeline.Env) error {
			return run(ctx, env, options)
		},
	}
}

func run(ctx context.Context, env *pipeline.Env, options Options) error {
	market, err := readMarket(env, options.Market, tagrules.Notes())
	if err != nil {
		return err
	}
	registry, err := readRegistry(env)
	if err != nil {
		return err
	}
	subjects := market.subjects()
	task := env.Begin("notes", int64(len(subjects)))
	defer task.Done()

	tasks := pool.NewWithResults[revision]().WithMaxGoroutines(env.Workers).WithContext(ctx).WithCancelOnError().WithFirstError()
	for _, subject := range subjects {
		tasks.Go(func(ctx context.Context) (revision, error) {
			defer task.Advance(1)
			if err := ctx.Err(); err != nil {
				return revision{}, err
			}
			return registry.publish(env, compose(subject, options))
		})
	}
	published, err := tasks.Wait()
	if err != nil {
		return err
	}
	kept, err := registry.keepNotesOf(env, market.shapeless)
	if err != nil {
		return err
	}
	all, err := registry.retractOthers(env, append(published, kept...))
	if err != nil {
		return err
	}
	var sources credits
	for _, subject := range subjects {
		sources.addSubject(subject)
	}
	if err := writeFeed(env, options, sources, all); err != nil {
		return err
	}
	rows := make([]schemas.Note, len(all))
	for i := range all {
		rows[i] = all[i].note
	}
	return pipeline.Write(env, schemas.Notes, rows)
}
