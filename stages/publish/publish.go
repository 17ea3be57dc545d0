// Package publish is the stage that writes the notes and their reader: a note for each category of place, in each area
// and in the whole market, one for each merchant who speaks for itself, and a feed that other publishers can join.
// Selection follows LocalScout, and the notes are in agent-publication/0.1.
//
// [Validate] checks a document, [OpenLibrary] searches the notes of a release, and [Verify] checks them against their records.
package publish

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/sourcegraph/conc/pool"

	"github.com/placegate/placegate/pipeline"
	"github.com/placegate/placegate/schemas"
	"github.com/placegate/placegate/stages/internal/notepage"
	"github.com/placegate/placegate/stages/internal/publication"
	"github.com/placegate/placegate/stages/internal/syndication"
	"github.com/placegate/placegate/stages/internal/tagrules"
	"github.com/placegate/placegate/stages/internal/webpage"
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
	// Merchants is the path of a table of merchants' own answers, if there is one.
	Merchants string `yaml:"merchants"`
	// Publishers are others whose documents join the feed.
	Publishers []Publisher `yaml:"publishers"`
	// OwnSources name the tables and fact files whose facts, in the channel `owner`, are published as a merchant's own claims.
	OwnSources []string `yaml:"-"`
	// BaseURL is the address of the site on the web, and Language that of its header and footer. Both may be empty.
	BaseURL  string `yaml:"-"`
	Language string `yaml:"-"`
	// Dir is where relative paths start: the workspace.
	Dir string `yaml:"-" json:"-"`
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
			return fmt.Errorf("the link of %s must be an https address with no password, of at most %d bytes", source, publication.MaxURLLength)
		}
	}
	return validatePublishers(o.Publishers)
}

// New returns the stage. It lists the publishers' folders, to declare their files, so make a new stage for each run.
func New(options Options) pipeline.Stage {
	var inputs []string
	if options.Merchants != "" {
		inputs = append(inputs, options.Merchants)
	}
	return pipeline.Stage{
		Name: "publish",
		Reads: []schemas.TableInfo{
			schemas.Entities.TableInfo, schemas.Sources.TableInfo, schemas.Names.TableInfo, schemas.Attributes.TableInfo, schemas.Edges.TableInfo,
			schemas.Places.TableInfo, schemas.Features.TableInfo, schemas.Facts.TableInfo, schemas.Links.TableInfo,
		},
		Writes: []schemas.TableInfo{
			schemas.Notes.TableInfo, schemas.Posts.TableInfo, schemas.MerchantAnswers.TableInfo, schemas.Problems.TableInfo,
		},
		Registers: []schemas.TableInfo{schemas.Notes.TableInfo, schemas.Posts.TableInfo},
		Previous:  []string{schemas.Notes.FileName(), schemas.Posts.FileName(), siteDir + notesDir},
		Inputs:    inputs,
		Folders:   options.publishersFiles(),
		Options:   options,
		Dated:     true,
		Run: func(ctx context.Context, env *pipeline.Env) error {
			return run(ctx, env, options)
		},
	}
}

func run(ctx context.Context, env *pipeline.Env, options Options) error {
	market, err := readMarket(env, options, tagrules.Notes())
	if err != nil {
		return err
	}
	subjects := market.subjects()
	revisions, err := writeNotes(ctx, env, options, market, subjects)
	if err != nil {
		return err
	}
	guests, err := readPosts(env, options.Publishers)
	if err != nil {
		return err
	}
	var rows []schemas.Note
	var notes []*notepage.Note
	for _, r := range revisions {
		rows, notes = append(rows, r.note), append(notes, ownNote(r, cmp.Or(shortName(options.Market), "placegate")))
	}
	for _, post := range guests.Posts {
		notes = append(notes, guestNote(post))
		if err := env.WriteFile(siteDir+syndication.Stem(post.Post)+".json", post.Text); err != nil {
			return err
		}
	}
	slices.SortStableFunc(notes, compareInFeed)
	var sources credits
	for _, subject := range subjects {
		sources.addSubject(subject)
	}
	site := webpage.Site{Name: options.Market, BaseURL: options.BaseURL, Language: options.Language}
	if err := writePages(ctx, env, site, notes, strings.Join(sources.others, "; ")); err != nil {
		return err
	}
	return errors.Join(
		writeFeed(env, options, sources, notes),
		pipeline.Write(env, schemas.Notes, rows),
		pipeline.Write(env, schemas.Posts, guests.Rows),
		pipeline.Write(env, schemas.MerchantAnswers, answerRows(market.merchants)),
		pipeline.Write(env, schemas.Problems, append(market.problems, guests.Problems...)),
	)
}

// writeNotes writes the market's own documents, retractions included, and returns them in order of id.
func writeNotes(ctx context.Context, env *pipeline.Env, options Options, market *market, subjects []subject) ([]revision, error) {
	registry, err := readRegistry(env)
	if err != nil {
		return nil, err
	}
	task := env.Begin("notes", int64(len(subjects)+len(market.merchants)))
	defer task.Done()

	tasks := pool.NewWithResults[revision]().WithMaxGoroutines(env.Workers).WithContext(ctx).WithCancelOnError().WithFirstError()
	start := func(compose func() draft) {
		tasks.Go(func(ctx context.Context) (revision, error) {
			defer task.Advance(1)
			if err := ctx.Err(); err != nil {
				return revision{}, err
			}
			return registry.publish(env, compose())
		})
	}
	for _, subject := range subjects {
		start(func() draft { return compose(subject, options) })
	}
	for _, merchant := range market.merchants {
		start(func() draft { return composeOfficial(merchant, options) })
	}
	published, err := tasks.Wait()
	if err != nil {
		return nil, err
	}
	kept, err := registry.keepNotesOf(env, market.shapeless)
	if err != nil {
		return nil, err
	}
	return registry.retractOthers(env, append(published, kept...))
}
