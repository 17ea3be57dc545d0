// Package research is the stage that looks for what the graph lacks, and reads every document for what it states.
// The facts stage scores its readings. docs/research.md describes the cascade.
package research

import (
	"context"
	"errors"
	"slices"

	"github.com/placegate/placegate/pipeline"
	"github.com/placegate/placegate/schemas"
	"github.com/placegate/placegate/stages/internal/authority"
	"github.com/placegate/placegate/stages/internal/crawl"
	"github.com/placegate/placegate/stages/internal/doctext"
	"github.com/placegate/placegate/stages/internal/finding"
	"github.com/placegate/placegate/stages/internal/llm"
	"github.com/placegate/placegate/stages/internal/replay"
	"github.com/placegate/placegate/stages/internal/websearch"
)

// New returns the stage. It reads the documents of the stages listed before it, and the previous release's graph.
func New(options Options) pipeline.Stage {
	stage := pipeline.Stage{
		Name: "research",
		Writes: []schemas.TableInfo{
			schemas.Documents.TableInfo, schemas.Readings.TableInfo, schemas.Inquiries.TableInfo,
			schemas.Problems.TableInfo, schemas.Measures.TableInfo,
		},
		Run: func(_ context.Context, env *pipeline.Env) error { return (&night{env: env}).write(nil, nil) },
	}
	if !options.Active() {
		return stage
	}
	stage.Options, stage.Online, stage.Dated = options, true, true
	if options.Accuracy != "" {
		stage.Inputs = []string{options.Accuracy}
	}
	stage.Reads = []schemas.TableInfo{schemas.Documents.TableInfo}
	stage.Ledger = []schemas.EntryKind{schemas.EntryDecision, schemas.EntryStatement, schemas.EntryReport}
	stage.Previous = slices.Concat(atlasFiles(), finding.GazetteerFiles(), []string{
		schemas.Documents.FileName(), schemas.Inquiries.FileName(), schemas.Verdicts.FileName(), schemas.QueryLeads.FileName(),
		schemas.Readings.FileName(),
	})
	stage.Run = func(ctx context.Context, env *pipeline.Env) error {
		if err := options.Validate(); err != nil {
			return err
		}
		n := &night{env: env, options: options, store: replay.Open(env, stage.Name)}
		n.reader = doctext.New(doctext.Options{HasVision: options.Models.Vision != schemas.Endpoint{}})
		defer n.reader.Close()
		if err := n.prepare(); err != nil {
			return err
		}
		return n.run(ctx)
	}
	return stage
}

// night is one run of the stage. It asks one thing at a time, so that a budget is spent in the same order in every run.
type night struct {
	env     *pipeline.Env
	options Options

	store     *replay.Store
	reader    *doctext.Reader
	rater     *authority.Scorer
	crawler   *crawl.Crawler
	search    *websearch.Client
	extractor *finding.Extractor
	reviewer  *llm.Client
	budget    *llm.Budget

	atlas     *atlas
	gazetteer *finding.Gazetteer
	ownSites  map[schemas.EntityID]string
	// allOwnSites is the same whether or not websites are read, and is filled when first needed.
	allOwnSites map[schemas.EntityID]string
	// claims are those of the documents that were held before tonight's cascade.
	claims map[string]claims
	// provenDomain is where a search that finds no authority is tried again.
	provenDomain string

	shelf map[schemas.DocumentID]*held
	// hasShrunk is set if a document of the previous release is not on the shelf.
	hasShrunk bool
	inquiries []schemas.Inquiry
	problems  []schemas.Problem
	// cropped holds the hashes of the images that are written.
	cropped map[string]bool
	// waiting counts the leads that are left for another night.
	waiting int
}

func (n *night) prepare() (err error) {
	n.rater = authority.New(n.options.Country, n.options.Trust)
	n.crawler = crawl.New(crawl.Options{Settings: n.options.Crawl, Store: n.store, Reader: n.reader, Rater: n.rater, Log: n.env.Log})
	if n.search, err = websearch.New(n.options.Search, n.crawler); err != nil {
		return err
	}
	if n.atlas, err = readAtlas(n.env); err != nil {
		return err
	}
	if n.options.Websites {
		n.ownSites = n.atlas.ownSites()
	}
	if n.inquiries, err = pipeline.Collect(pipeline.ReadPrevious(n.env, schemas.Inquiries)); err != nil {
		return err
	}
	n.shelf, n.cropped = map[schemas.DocumentID]*held{}, map[string]bool{}
	if err := n.fillShelf(); err != nil {
		return err
	}
	return n.prepareReaders()
}

func (n *night) run(ctx context.Context) error {
	if err := n.readShelf(ctx); err != nil {
		return err
	}
	if n.options.cascades() {
		n.claims = n.gatherClaims()
		n.findProvenDomain()
		if err := n.cascade(ctx); err != nil {
			return err
		}
	}
	readings, err := n.readings(ctx)
	if err != nil {
		return err
	}
	spent := n.budget.Spent()
	n.env.Log.Info("researched", "documents", len(n.shelf), "readings", len(readings), "waiting", n.waiting,
		"tokens", spent.Tokens(), "cost", spent.Cost)
	if err := errors.Join(n.writeFactFile(readings), n.write(readings, n.measures())); err != nil {
		return err
	}
	// Otherwise the manifest would list what models said of every document that there ever was.
	if n.hasShrunk {
		n.store.DropUnused(llm.IsRequest)
	}
	return n.store.Close()
}

func (n *night) write(readings []schemas.Reading, measures []schemas.Measure) error {
	var found []schemas.Document
	problems := n.problems
	for _, document := range n.inOrder() {
		if problems = append(problems, document.problems...); document.ours {
			found = append(found, document.Document)
		}
	}
	return errors.Join(
		pipeline.Write(n.env, schemas.Documents, found),
		pipeline.Write(n.env, schemas.Readings, readings),
		pipeline.Write(n.env, schemas.Inquiries, n.inquiries),
		pipeline.Write(n.env, schemas.Problems, problems),
		pipeline.Write(n.env, schemas.Measures, measures),
	)
}
