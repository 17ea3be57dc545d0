// Package listings checks property listings against the graph: a feed each night, as a stage, and any others through a [Checker].
// docs/listings.md describes the method.
package listings

import (
	"context"
	"errors"
	"slices"

	"github.com/placegate/placegate/pipeline"
	"github.com/placegate/placegate/schemas"
	"github.com/placegate/placegate/stages/internal/gate"
	"github.com/placegate/placegate/stages/internal/gazetteer"
	"github.com/placegate/placegate/stages/internal/listingcheck"
)

var acceptedColumns = schemas.Table[listingcheck.Accepted]{TableInfo: schemas.Listings.TableInfo}

// New returns the stage. With no feed and no register of transactions, it writes its tables empty, and does not read the graph.
func New(options Options) pipeline.Stage {
	options.Gate = options.gate()
	var inputs []string
	if options.Feed != "" {
		inputs = []string{options.Feed}
	}
	return pipeline.Stage{
		Name:  "listings",
		Reads: append(listingcheck.Reads(), schemas.SearchIndex.TableInfo),
		Writes: []schemas.TableInfo{
			schemas.Listings.TableInfo, schemas.Listers.TableInfo, schemas.Misplacements.TableInfo, schemas.AreaStats.TableInfo,
			schemas.UnitMixes.TableInfo, schemas.Transactions.TableInfo, schemas.Verdicts.TableInfo, schemas.Measures.TableInfo,
		},
		Previous: []string{schemas.Listings.FileName(), schemas.Misplacements.FileName()},
		Ledger:   gate.Entries(),
		Options:  options,
		Inputs:   inputs,
		Dated:    true,
		Run: func(ctx context.Context, env *pipeline.Env) error {
			return (&night{env: env, options: options, tally: newTally()}).run(ctx)
		},
	}
}

// night is one run of the stage.
type night struct {
	env     *pipeline.Env
	options Options
	// checker has no Atlas on a night with nothing to check or to learn.
	checker listingcheck.Checker
	tally   *tally

	transactions  []schemas.Transaction
	misplacements []schemas.Misplacement
	measures      []schemas.Measure
}

func (n *night) run(ctx context.Context) error {
	entries := n.env.Ledger()
	known, err := pipeline.Collect(pipeline.ReadPrevious(n.env, schemas.Misplacements))
	if err != nil {
		return err
	}
	if n.misplacements, err = findMisplacements(entries, known, pipeline.ReadPrevious(n.env, listerColumns)); err != nil {
		return err
	}
	n.checker = listingcheck.Checker{Gate: gate.New(n.options.Gate, entries), Trust: trustOn(n.env.AsOf, n.misplacements)}
	if err := n.loadAtlas(); err != nil {
		return err
	}
	if err := n.checkFeed(ctx); err != nil {
		return err
	}
	if n.options.Feed != "" {
		n.measures = slices.Concat(n.tally.coverage(), n.seedErrors(), flagPrecision(entries))
	}
	return n.write()
}

// loadAtlas learns units from last night's listings and not from tonight's, so that none can vouch for another.
func (n *night) loadAtlas() error {
	deeds, err := pipeline.Collect(pipeline.Read(n.env, schemas.Table[struct{}]{TableInfo: schemas.Deeds.TableInfo}))
	if err != nil || len(deeds) == 0 && n.options.Feed == "" {
		return err
	}
	index, err := gazetteer.Load(n.env)
	if err != nil {
		return err
	}
	tables := listingcheck.Tables{Env: n.env}
	if n.checker.Atlas, err = listingcheck.Load(tables, index); err != nil {
		return err
	}
	if n.transactions, err = n.checker.Atlas.LearnDeeds(tables); err != nil {
		return err
	}
	return n.checker.Atlas.LearnListings(pipeline.ReadPrevious(n.env, acceptedColumns))
}

func (n *night) write() error {
	var mix []schemas.UnitMix
	var stats []schemas.AreaStat
	if atlas := n.checker.Atlas; atlas != nil {
		if err := atlas.LearnListings(gazetteer.Rows(n.tally.units...)); err != nil {
			return err
		}
		mix, stats = atlas.UnitMix(), atlas.AreaStats(n.tally.byEntity, n.transactions)
	}
	return errors.Join(
		pipeline.Write(n.env, schemas.Listers, n.tally.listerRows(n.misplacements, n.checker.Trust)),
		pipeline.Write(n.env, schemas.Misplacements, n.misplacements),
		pipeline.Write(n.env, schemas.AreaStats, stats),
		pipeline.Write(n.env, schemas.UnitMixes, mix),
		pipeline.Write(n.env, schemas.Transactions, n.transactions),
		pipeline.Write(n.env, schemas.Measures, n.measures),
	)
}
