// Package site is the stage that writes the location pages, with their JSON documents, redirects, search index and sitemap,
// and the site's home page. docs/site.md describes them.
package site

import (
	"context"
	"embed"
	"errors"
	"io/fs"

	"github.com/sourcegraph/conc/pool"

	"github.com/placegate/placegate/pipeline"
	"github.com/placegate/placegate/schemas"
	"github.com/placegate/placegate/stages/internal/webpage"
)

//go:embed assets
var assets embed.FS

const placeStyles = "assets/places.css"

// New returns the stage.
func New(options Options) pipeline.Stage {
	return pipeline.Stage{
		Name: "site",
		Reads: []schemas.TableInfo{
			schemas.Entities.TableInfo, schemas.IDs.TableInfo, schemas.Sources.TableInfo, schemas.Names.TableInfo,
			schemas.Attributes.TableInfo, schemas.Edges.TableInfo, schemas.Seams.TableInfo, schemas.Transactions.TableInfo,
			schemas.Documents.TableInfo, schemas.Notes.TableInfo,
		},
		Writes:    []schemas.TableInfo{schemas.Pages.TableInfo, schemas.Problems.TableInfo},
		Registers: []schemas.TableInfo{schemas.Pages.TableInfo},
		Options:   options,
		Dated:     true,
		Run: func(ctx context.Context, env *pipeline.Env) error {
			b := &builder{
				env: env, options: options, words: webpage.WordsIn(options.Language),
				frame: webpage.Site{Name: options.Market, BaseURL: options.BaseURL, Language: options.Language},
			}
			return b.run(ctx)
		},
	}
}

// builder is one run of the stage.
type builder struct {
	env      *pipeline.Env
	options  Options
	frame    webpage.Site
	words    webpage.Words
	register *register
	// notes are those that are published, in the order of their table.
	notes []schemas.Note
	// graph and atlas are empty without location pages.
	graph    *graph
	atlas    *atlas
	problems []schemas.Problem
}

func (b *builder) run(ctx context.Context) (err error) {
	if b.register, err = readRegister(b.env); err != nil {
		return err
	}
	if b.notes, err = pipeline.Collect(pipeline.Read(b.env, schemas.Notes, pipeline.Where("action", "publish"))); err != nil {
		return err
	}
	b.graph = newGraph()
	if b.options.Pages {
		if err := b.writeLocations(ctx); err != nil {
			return err
		}
	}
	pages := b.register.rows()
	return errors.Join(
		b.writeAssets(), b.writeHome(), b.writeSitemap(pages),
		pipeline.Write(b.env, schemas.Pages, pages), pipeline.Write(b.env, schemas.Problems, b.problems),
	)
}

func (b *builder) writeLocations(ctx context.Context) error {
	if err := b.graph.read(b.env, b.options); err != nil {
		return err
	}
	b.graph.addNotes(b.notes)
	b.graph.choosePages(b.register)
	b.atlas = newAtlas(b.graph)

	pages := b.graph.withPages()
	task := b.env.Begin("pages", int64(len(pages)))
	defer task.Done()
	tasks := pool.New().WithMaxGoroutines(b.env.Workers).WithContext(ctx).WithCancelOnError().WithFirstError()
	tasks.Go(func(context.Context) error { return b.writeSearch() })
	tasks.Go(func(context.Context) error { return b.writeRedirects() })
	for _, p := range pages {
		tasks.Go(func(ctx context.Context) error {
			defer task.Advance(1)
			if err := ctx.Err(); err != nil {
				return err
			}
			return b.writePlace(p)
		})
	}
	return tasks.Wait()
}

// write adds a file by its path in the site.
func (b *builder) write(path string, content []byte) error {
	return b.env.WriteFile(webpage.Dir+path, content)
}

func (b *builder) writePage(page webpage.Page) error {
	room := markups.Get().(*webpage.Markup)
	defer markups.Put(room)
	content, err := b.frame.RenderIn(room, page)
	if err != nil {
		return err
	}
	return b.write(page.Path, content)
}

func (b *builder) writeAssets() error {
	for _, files := range []fs.FS{webpage.Assets, assets} {
		paths, err := fs.Glob(files, "assets/*")
		if err != nil {
			return err
		}
		for _, path := range paths {
			content, err := fs.ReadFile(files, path)
			if err != nil {
				return err
			}
			if path == webpage.SearchScript && !b.options.Pages {
				content = []byte("// The site has no location pages, so the search box stays hidden.\n")
			}
			if err := b.write(path, content); err != nil {
				return err
			}
		}
	}
	return nil
}
