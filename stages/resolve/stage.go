package resolve

import (
	"context"
	"errors"
	"slices"

	"github.com/placegate/placegate/pipeline"
	"github.com/placegate/placegate/schemas"
	"github.com/placegate/placegate/stages/internal/gate"
	"github.com/placegate/placegate/stages/internal/gazetteer"
)

// Options are the settings of the stage. Each path is that of a table, and may be empty.
type Options struct {
	// Traffic has the columns place and visits.
	Traffic string `yaml:"traffic"`
	// Clicks has the columns query and place, and perhaps count or session.
	Clicks string `yaml:"clicks"`
	// LabelledQueries has the columns query and expected_id, and perhaps surface.
	LabelledQueries string `yaml:"labelled_queries"`
	// Tables are the source names of the market's tables, so that those files may name a place by its row's own id.
	Tables []string `yaml:"-"`
	// Gate is the settings of the gate. The zero value stands for the default ones.
	Gate schemas.Gate `yaml:"-"`
}

// New returns the stage, whose name is "index".
func New(options Options) pipeline.Stage {
	if options.Gate.TargetError == 0 {
		options.Gate = schemas.DefaultGate()
	}
	inputs := []string{options.Traffic, options.Clicks, options.LabelledQueries}
	inputs = slices.DeleteFunc(inputs, func(path string) bool { return path == "" })
	slices.Sort(inputs)
	return pipeline.Stage{
		Name:  "index",
		Reads: append(gazetteer.Reads(), schemas.Attributes.TableInfo),
		Writes: []schemas.TableInfo{
			schemas.SearchIndex.TableInfo, schemas.QueryLeads.TableInfo,
			schemas.Verdicts.TableInfo, schemas.Problems.TableInfo, schemas.Measures.TableInfo,
		},
		Options:  options,
		Inputs:   slices.Compact(inputs),
		Previous: []string{schemas.Listings.FileName()},
		Ledger:   gate.Entries(),
		Dated:    true,
		Run: func(ctx context.Context, env *pipeline.Env) error {
			return (&night{env: env, options: options, gate: gate.New(options.Gate, env.Ledger())}).run(ctx)
		},
	}
}

// night is one run of the stage.
type night struct {
	env     *pipeline.Env
	options Options
	gate    *gate.Gate
	signals gazetteer.Signals
	// searches are the queries of the click log, in order of their keys.
	searches []*search
	aliases  []gazetteer.NameRow

	verdicts []schemas.Verdict
	problems []schemas.Problem
	measures []schemas.Measure
	leads    []schemas.QueryLead
}

func (n *night) run(ctx context.Context) error {
	if err := n.readSignals(); err != nil {
		return err
	}
	compiled, err := n.compile(ctx)
	if err != nil {
		return err
	}
	// What users do is read against the graph alone, and then compiled in.
	if n.options.Traffic != "" || n.options.Clicks != "" || len(n.gate.Decisions(schemas.FactSearchAlias)) > 0 {
		if err := n.learn(compiled.Index()); err != nil {
			return err
		}
		if compiled, err = n.compile(ctx); err != nil {
			return err
		}
	}
	if n.options.Clicks != "" || n.options.LabelledQueries != "" {
		index := compiled.Index()
		n.findLeads(index)
		if err := n.scoreLabelled(index); err != nil {
			return err
		}
	}
	return errors.Join(
		pipeline.Write(n.env, schemas.SearchIndex, compiled.Rows()), pipeline.Write(n.env, schemas.QueryLeads, n.leads),
		pipeline.Write(n.env, schemas.Verdicts, n.verdicts), pipeline.Write(n.env, schemas.Problems, n.problems),
		pipeline.Write(n.env, schemas.Measures, n.measures), ctx.Err(),
	)
}

func (n *night) compile(ctx context.Context) (*gazetteer.Compiled, error) {
	draft, err := gazetteer.Read(ctx, gazetteer.TablesOf(n.env))
	if err != nil {
		return nil, err
	}
	for _, alias := range n.aliases {
		draft.AddName(alias)
	}
	return draft.Compile(n.signals), nil
}

func (n *night) learn(index *gazetteer.Index) error {
	if err := errors.Join(n.readTraffic(index), n.readClicks(index)); err != nil {
		return err
	}
	n.proposeAliases(index)
	return nil
}
