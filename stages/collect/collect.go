// Package collect is the stage that gathers documents from a market's standing sources: feeds, sites, searches, mail, drop
// folders, users' submissions and tables of articles.
//
// A run finds what each source has now, and lays that over the rows of the previous release. So a document stays once its
// source has dropped it, or is down. Whom a document is credited to is worked out afresh for every row, from the options.
//
// Every document also goes to the archive, whose segments a night does not read. A market with a newsroom leaves its old
// documents there alone, so that a night's work does not grow with them.
package collect

import (
	"cmp"
	"context"
	"crypto/tls"
	"errors"
	"net"
	"slices"

	"github.com/sourcegraph/conc/pool"

	"github.com/placegate/placegate/pipeline"
	"github.com/placegate/placegate/schemas"
	"github.com/placegate/placegate/stages/internal/authority"
	"github.com/placegate/placegate/stages/internal/crawl"
	"github.com/placegate/placegate/stages/internal/doctext"
	"github.com/placegate/placegate/stages/internal/mailbox"
	"github.com/placegate/placegate/stages/internal/replay"
	"github.com/placegate/placegate/stages/internal/segment"
	"github.com/placegate/placegate/stages/internal/websearch"
)

const (
	stageName = "collect"
	// hostsAtOnce is how many sources, or hosts, are read side by side. They mostly wait, so Workers does not bound them.
	hostsAtOnce = 8
)

// outside is what the stage takes from the machine besides its options.
type outside struct {
	lookUpTXT mailbox.LookUpTXT
	imapTLS   *tls.Config
}

// New returns the stage. It lists the files of the local sources, which become its inputs. With no sources it writes empty
// tables and uses no network.
func New(options Options) pipeline.Stage {
	return newStage(options, outside{lookUpTXT: net.DefaultResolver.LookupTXT})
}

func newStage(options Options, machine outside) pipeline.Stage {
	stage := pipeline.Stage{
		Name:   stageName,
		Writes: []schemas.TableInfo{schemas.Documents.TableInfo, schemas.Problems.TableInfo},
		Run:    func(_ context.Context, env *pipeline.Env) error { return write(env, nil, nil) },
	}
	if len(options.Sources) == 0 {
		return stage
	}
	for _, source := range options.Sources {
		stage.Folders = append(stage.Folders, list(source, options))
	}
	stage.Writes = append(stage.Writes, schemas.Segments.TableInfo)
	stage.Options, stage.Online, stage.Dated = options, true, true
	stage.Previous = append(segment.PreviousFiles(), schemas.Documents.FileName(), schemas.Readings.FileName())
	stage.Run = func(ctx context.Context, env *pipeline.Env) error {
		if err := cmp.Or(options.Validate(), options.Crawl.Validate()); err != nil {
			return err
		}
		n, err := newNight(env, options, machine)
		if err != nil {
			return err
		}
		defer n.reader.Close()
		defer n.archive.Close()
		return n.run(ctx)
	}
	return stage
}

func write(env *pipeline.Env, documents []schemas.Document, problems []schemas.Problem) error {
	return errors.Join(pipeline.Write(env, schemas.Documents, documents), pipeline.Write(env, schemas.Problems, problems))
}

// night is one run of the stage.
type night struct {
	env     *pipeline.Env
	options Options
	machine outside
	// sources are by name.
	sources  map[string]Source
	creditor creditor

	previous *previous
	archive  *archived
	// cited are the documents that last night's facts were read from, and retiring those that are left to the archive.
	cited, retiring map[schemas.DocumentID]bool
	// articles are those that may belong in the table of documents.
	articles map[schemas.DocumentID]*schemas.Document

	store         *replay.Store
	reader        *doctext.Reader
	rater         *authority.Scorer
	crawler       *crawl.Crawler
	engine        *websearch.Client
	authenticator *mailbox.Authenticator
}

func newNight(env *pipeline.Env, options Options, machine outside) (n *night, err error) {
	n = &night{env: env, options: options, machine: machine, store: replay.Open(env, stageName)}
	n.reader, n.rater = doctext.New(doctext.Options{HasVision: options.HasVision}), authority.New(options.Country, options.Trust)
	n.crawler = crawl.New(crawl.Options{Settings: options.Crawl, Store: n.store, Reader: n.reader, Rater: n.rater, Log: env.Log})
	n.authenticator = mailbox.NewAuthenticator(n.store, machine.lookUpTXT)
	if n.engine, err = websearch.New(options.Search, n.crawler); err != nil {
		return nil, err
	}
	n.sources, n.creditor = map[string]Source{}, newCreditor(options.Sources, n.rater)
	for _, source := range options.Sources {
		if source.kind() != noKind {
			n.sources[source.SourceName()] = source
		}
	}
	if n.previous, err = readPrevious(env); err != nil {
		return nil, err
	}
	n.articles, n.retiring = n.previous.articles, map[schemas.DocumentID]bool{}
	n.archive, err = openArchive(env)
	return n, err
}

func (n *night) run(ctx context.Context) error {
	if err := n.chooseRetiring(); err != nil {
		return err
	}
	harvests, err := n.harvest(ctx)
	if err != nil {
		return err
	}
	documents, err := n.merge(harvests)
	if err != nil {
		return err
	}
	articles, err := n.workingArticles()
	if err != nil {
		return err
	}
	problems, err := n.saveArchive(ctx, harvests, documents)
	if err != nil {
		return err
	}
	for _, h := range harvests {
		h.report()
		problems = append(problems, h.problems...)
	}
	if err := n.store.Close(); err != nil {
		return err
	}
	return write(n.env, append(documents, articles...), slices.CompactFunc(problems, sameProblem))
}

// harvest finds what each source has tonight.
func (n *night) harvest(ctx context.Context) ([]*harvest, error) {
	var harvests []*harvest
	for i, source := range n.options.Sources {
		if source.kind() != noKind {
			harvests = append(harvests, &harvest{
				night: n, source: source, name: source.SourceName(), listing: listingOf(source, n.env.Folders()[i]), settled: map[string]settled{},
			})
		}
	}
	if err := eachAtOnce(ctx, harvests, func(ctx context.Context, h *harvest) error { return h.gather(ctx) }); err != nil {
		return nil, err
	}
	for _, h := range harvests {
		if h.source.kind() == articlesKind {
			if err := h.importArticles(ctx); err != nil {
				return nil, err
			}
		}
	}
	return harvests, n.visit(ctx, harvests)
}

func sameProblem(a, b schemas.Problem) bool {
	return a.SourceID == b.SourceID && a.Detail == b.Detail
}

func eachAtOnce[Item any](ctx context.Context, items []Item, work func(context.Context, Item) error) error {
	tasks := pool.New().WithMaxGoroutines(hostsAtOnce).WithContext(ctx).WithCancelOnError().WithFirstError()
	for _, item := range items {
		tasks.Go(func(ctx context.Context) error { return work(ctx, item) })
	}
	return tasks.Wait()
}
