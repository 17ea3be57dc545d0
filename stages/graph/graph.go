// Package graph is the stage that makes the typed graph of a market's places, and the engine of `placegate graph` and
// `placegate diff`. docs/graph.md describes the method.
package graph

import (
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"slices"
	"time"

	"github.com/placegate/placegate/pipeline"
	"github.com/placegate/placegate/schemas"
	"github.com/placegate/placegate/stages/internal/gate"
	"github.com/placegate/placegate/stages/internal/identity"
	"github.com/placegate/placegate/stages/internal/profile"
	"github.com/placegate/placegate/stages/internal/sourcename"
	"github.com/placegate/placegate/stages/internal/territory"
)

// The reasons of the stage's problems.
const (
	reasonOperationSkipped schemas.Reason = "operation_skipped"
	reasonUnknownParent    schemas.Reason = "unknown_parent"
	reasonParentCycle      schemas.Reason = "parent_cycle"
	reasonParentElsewhere  schemas.Reason = "parent_elsewhere"
	reasonUnknownPlace     schemas.Reason = "unknown_place"
	reasonBadAttachment    schemas.Reason = "bad_attachment"
)

// reasonNoIDColumn is how the ingest stage tells of a table whose ids are row numbers.
const reasonNoIDColumn schemas.Reason = "no_id_column"

// none is the index of nothing.
const none = -1

// maxProfileBytes is a thousand times a real profile.
const maxProfileBytes = 1 << 20

// Options are the settings of the graph.
type Options struct {
	// Country is the market's two-letter code, which picks the built-in profile. With none, the generic one is used.
	Country string `yaml:"-"`
	// Gate is the settings of the gate. The zero value stands for the default ones.
	Gate schemas.Gate `yaml:"-"`
	// Profile is the path of a profile to use in place of the built-in one.
	Profile string `yaml:"profile"`
	// Attachments are the paths of tables of reviews and the like.
	Attachments []string `yaml:"attachments"`
}

// NeedsEntrances reports whether `places` should hold OSM's entrance nodes.
func (o Options) NeedsEntrances() bool {
	return o.Profile != "" || profile.Builtin(o.Country).ByEntrance()
}

// BuiltinProfile returns the file of the profile that a country code picks.
func BuiltinProfile(country string) []byte {
	return profile.Text(country)
}

// profile reads the profile in force. locate gives the path at which to read a configured file.
func (o Options) profile(locate func(path string) (string, error)) (*profile.Profile, error) {
	if o.Profile == "" {
		return profile.Builtin(o.Country), nil
	}
	path, err := locate(o.Profile)
	if err != nil {
		return nil, err
	}
	file, err := os.Open(path)
	if err != nil {
		return nil, err
	}
	defer file.Close()
	var parsed *profile.Profile
	text, err := io.ReadAll(io.LimitReader(file, maxProfileBytes+1))
	if len(text) > maxProfileBytes {
		err = errors.New("the file is over the limit of 1 MiB")
	} else if err == nil {
		parsed, err = profile.Parse(text)
	}
	if err != nil {
		return nil, &pipeline.InputError{File: o.Profile, Err: err, Remedy: "start from what `placegate graph profile` prints"}
	}
	return parsed, nil
}

// New returns the stage.
func New(options Options) pipeline.Stage {
	if options.Gate.TargetError == 0 {
		options.Gate = schemas.DefaultGate()
	}
	registers := []schemas.TableInfo{schemas.IDs.TableInfo, schemas.Successions.TableInfo, schemas.Boundaries.TableInfo}
	inputs := slices.Clone(options.Attachments)
	if options.Profile != "" {
		inputs = append(inputs, options.Profile)
	}
	return pipeline.Stage{
		Name: "graph",
		Reads: []schemas.TableInfo{
			schemas.Places.TableInfo, schemas.Records.TableInfo, schemas.Facts.TableInfo, schemas.Verdicts.TableInfo, schemas.Problems.TableInfo,
		},
		Writes: append([]schemas.TableInfo{
			schemas.Entities.TableInfo, schemas.Sources.TableInfo, schemas.Names.TableInfo, schemas.Attributes.TableInfo,
			schemas.Edges.TableInfo, schemas.Attachments.TableInfo, schemas.Seams.TableInfo, schemas.Changes.TableInfo,
			schemas.Events.TableInfo, schemas.Verdicts.TableInfo, schemas.Problems.TableInfo,
		}, registers...),
		Registers: registers,
		Previous: []string{
			schemas.Entities.FileName(), schemas.IDs.FileName(), schemas.Attributes.FileName(), schemas.Names.FileName(),
			schemas.Listings.FileName(),
		},
		Ledger:  append(gate.Entries(), schemas.EntryOperation),
		Options: options,
		Inputs:  inputs,
		Dated:   true,
		Run: func(ctx context.Context, env *pipeline.Env) error {
			hierarchy, err := options.profile(env.Input)
			if err != nil {
				return err
			}
			entries := env.Ledger()
			n := &night{
				env: env, options: options, profile: hierarchy, gate: gate.New(options.Gate, entries), asOf: env.AsOf.Format(time.DateOnly),
				operations: slices.DeleteFunc(slices.Clone(entries), func(entry schemas.Entry) bool { return entry.Kind != schemas.EntryOperation }),
			}
			return n.run(ctx)
		},
	}
}

// night is one run of the stage.
type night struct {
	env        *pipeline.Env
	options    Options
	profile    *profile.Profile
	gate       *gate.Gate
	operations []schemas.Entry
	asOf       string

	records
	facts []schemas.Fact
	// links say that two records are one place, and parts that one is a part or a phase of the other.
	links, parts []schemas.Verdict
	// known and successions are the registry, until identify brings them up to date.
	known       []schemas.Identity
	successions []schemas.Succession

	graph   *identity.Graph
	locator *locator
	// nodes are the active entities, in the order of their first records. nodeOf holds, by head, its node or none.
	nodes  []node
	nodeOf []int32
	land   *territory.Result
	// closedOn holds the date of the last change of each id that is not active.
	closedOn map[schemas.EntityID]string

	names       []schemas.Name
	attributes  []schemas.Attribute
	edges       []schemas.Edge
	attachments []schemas.Attachment
	events      []schemas.Event
	changes     []schemas.Change
	verdicts    []schemas.Verdict
	problems    []schemas.Problem
}

func (n *night) run(ctx context.Context) error {
	for _, step := range []func() error{
		n.readRegistry, n.makeRoom, n.readPlaces, n.readRows, n.readFacts, n.readLinks, n.matchAnnounced,
		n.identify, n.describe, func() error { return n.locate(ctx) }, n.relate, n.attach, n.placeEvents, n.write,
	} {
		if err := errors.Join(step(), ctx.Err()); err != nil {
			return err
		}
	}
	return nil
}

func (n *night) readRegistry() (err error) {
	if n.known, err = pipeline.Collect(pipeline.ReadRegistry(n.env, schemas.IDs)); err == nil {
		n.successions, err = pipeline.Collect(pipeline.ReadRegistry(n.env, schemas.Successions))
	}
	return err
}

func (n *night) readLinks() error {
	for verdict, err := range pipeline.Read(n.env, schemas.Verdicts, pipeline.Where("fact_type", schemas.FactSamePlace, schemas.FactPartOf)) {
		if err != nil {
			return err
		}
		verdict.Terms, verdict.Evidence = nil, nil
		switch accepted := verdict.Region == schemas.RegionAccept; {
		case verdict.FactType == schemas.FactPartOf && accepted:
			n.parts = append(n.parts, verdict)
		case verdict.FactType == schemas.FactSamePlace && (accepted || verdict.Ruling == schemas.RulingDecision):
			n.links = append(n.links, verdict)
		}
	}
	return nil
}

// identify gives the records their ids, and replays the operations.
func (n *night) identify() error {
	followed := identity.Follow(identity.Input{
		Records: n.ids, Traits: n.traits, Links: n.links, Known: n.known, Successions: n.successions, Gate: n.gate,
	})
	n.known = nil
	n.ids, n.successions = followed.IDs, followed.Successions
	n.verdicts, n.problems = append(n.verdicts, followed.Verdicts...), append(n.problems, followed.Problems...)

	var skipped []identity.Skipped
	n.graph, skipped = identity.Replay(n.ids, n.operations)
	for _, s := range skipped {
		n.complain(sourcename.EntrySource(s.Entry.ID), reasonOperationSkipped, "the %s is not applied: %v", s.Entry.Operation.Kind, s.Err)
	}
	n.graph.Publish(n.asOf)
	n.locator = newLocator(n.graph, n.bySource, n.successions)
	return nil
}

func (n *night) complain(source schemas.SourceID, reason schemas.Reason, format string, values ...any) {
	n.problems = append(n.problems, schemas.Problem{SourceID: source, Reason: reason, Detail: fmt.Sprintf(format, values...)})
}
