// Package link is the stage that works out which records are the same place, and the engine of `placegate link`.
//
// It links OSM's place nodes to its boundaries, each table source to OSM's named places, and the table sources to each
// other. Each of those linkages has a Fellegi–Sunter model, which is carried from release to release until it drifts.
// docs/linking.md describes the method.
package link

import (
	"context"
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/placegate/placegate/pipeline"
	"github.com/placegate/placegate/schemas"
	"github.com/placegate/placegate/stages/internal/comparison"
	"github.com/placegate/placegate/stages/internal/fellegi"
	"github.com/placegate/placegate/stages/internal/gate"
	"github.com/placegate/placegate/stages/internal/linkage"
	"github.com/placegate/placegate/stages/internal/locality"
	"github.com/placegate/placegate/stages/internal/osmdata"
	"github.com/placegate/placegate/stages/internal/spatial"
)

// The reasons of the stage's problems.
const (
	reasonNoMatches        schemas.Reason = "no_matches"
	reasonSwappedClasses   schemas.Reason = "swapped_classes"
	reasonWikidataConflict schemas.Reason = "wikidata_conflict"
)

const stageReportName = "link_report.html"

// The names of OSM's sides. A space keeps them apart from the names of table sources.
const (
	osmPlaces     = "OSM places"
	osmNodes      = "OSM place nodes"
	osmBoundaries = "OSM boundaries"
)

// New returns the stage. It reads places and records, and writes links, its parts of verdicts and problems,
// link_model.json and link_report.html.
func New(options Options) pipeline.Stage {
	return pipeline.Stage{
		Name:     "link",
		Reads:    []schemas.TableInfo{schemas.Places.TableInfo, schemas.Records.TableInfo},
		Writes:   []schemas.TableInfo{schemas.Links.TableInfo, schemas.Verdicts.TableInfo, schemas.Problems.TableInfo},
		Options:  options,
		Inputs:   options.inputs(),
		Previous: []string{modelFileName},
		Ledger:   gate.Entries(),
		Run: func(ctx context.Context, env *pipeline.Env) error {
			solver, err := newSolver(env, options)
			if err != nil {
				return err
			}
			decider := gate.New(options.gate(), env.Ledger())
			solver.options.Thresholds = decider.Policy(schemas.FactSamePlace).Thresholds
			return (&stage{solver: solver, gate: decider, decided: newDecidedRecords(decider)}).run(ctx)
		},
	}
}

// source is a named table of records.
type source struct {
	name  string
	table *comparison.Table
}

type stage struct {
	*solver
	gate     *gate.Gate
	decided  decidedRecords
	links    []schemas.Link
	verdicts []schemas.Verdict
	problems []schemas.Problem
}

func (s *stage) run(ctx context.Context) error {
	if err := s.readPrevious(); err != nil {
		return err
	}
	if err := s.linkLocalities(ctx); err != nil {
		return err
	}
	if err := s.linkSources(ctx); err != nil {
		return err
	}
	s.keepDecisions()
	return errors.Join(
		pipeline.Write(s.env, schemas.Links, s.links),
		pipeline.Write(s.env, schemas.Verdicts, s.verdicts),
		pipeline.Write(s.env, schemas.Problems, s.problems),
		s.writeFiles(stageReportName, nil),
	)
}

func (s *stage) linkLocalities(ctx context.Context) error {
	var localities locality.Sides
	for place, err := range pipeline.Read(s.env, schemas.Places, pipeline.Where("kind", schemas.KindBoundary, schemas.KindPlace)) {
		if err == nil {
			err = localities.Add(&place)
		}
		if err != nil {
			return err
		}
	}
	task, err := localities.Task(ctx, s.env.Workers)
	if err != nil || task.Lefts == 0 || task.Rights == 0 {
		return err
	}
	nodes, boundaries := localities.Records()
	s.decided.see(nodes, boundaries)
	result := s.solve(sides{osmNodes, osmBoundaries, nodes, boundaries}, task, nil)
	for i := range result.Links {
		link := &result.Links[i]
		node, boundary, row := &nodes[link.Left], &boundaries[link.Right], result.row(link)
		if terms := localities.PartTerms(link); terms != nil {
			if s.conclude(schemas.FactPartOf, node, boundary, terms) != schemas.RegionReject {
				row.Relation = schemas.RelationPartOf
			}
		}
		s.addLink(row, node, boundary)
		if result.IsVetoed(link) && locality.IsStated(link.Pattern) {
			s.addConflict(node, boundary)
		}
	}
	return nil
}

func (s *stage) linkSources(ctx context.Context) error {
	sources, err := s.readSources()
	if err != nil || len(sources) == 0 {
		return err
	}
	osm, err := s.readNamedPlaces()
	if err != nil {
		return err
	}
	sources = append(sources, osm)
	for i, left := range sources {
		s.decided.see(left.table.Records)
		for _, right := range sources[i+1:] {
			if len(right.table.Records) == 0 {
				continue
			}
			result, err := s.linkTables(ctx, left, right, nil)
			if err != nil {
				return err
			}
			s.addSourceLinks(result)
		}
	}
	return nil
}

func (s *stage) readSources() ([]source, error) {
	tables := map[string]*comparison.Table{}
	for record, err := range pipeline.Read(s.env, schemas.Records) {
		if err != nil {
			return nil, err
		}
		if tables[record.Source] == nil {
			tables[strings.Clone(record.Source)] = comparison.NewTable()
		}
		tables[record.Source].Add(string(record.SourceID), &record)
	}
	var sources []source
	for _, name := range slices.Sorted(maps.Keys(tables)) {
		tables[name].Arrange()
		sources = append(sources, source{name, tables[name]})
	}
	return sources, nil
}

// namedPlace is the columns of a place that a table is compared with. Geometry is the bulk of the rest.
type namedPlace struct {
	SourceID schemas.SourceID  `parquet:"source_id"`
	Category string            `parquet:"category,optional,dict"`
	Name     string            `parquet:"name,optional"`
	Names    map[string]string `parquet:"names"`
	Tags     schemas.Tags      `parquet:"tags"`
	BBox     *schemas.Box      `parquet:"bbox"`
	Lon      *float64          `parquet:"lon"`
	Lat      *float64          `parquet:"lat"`
}

// readNamedPlaces keeps only places with a name, which leaves out nearly all buildings.
func (s *stage) readNamedPlaces() (source, error) {
	table := comparison.NewTable()
	for place, err := range pipeline.Read(s.env, schemas.Table[namedPlace]{TableInfo: schemas.Places.TableInfo}) {
		if err != nil {
			return source{}, err
		}
		if place.Name != "" || len(place.Names) > 0 {
			row := locality.Row(&schemas.Place{
				Category: place.Category, Name: place.Name, Names: place.Names, Tags: place.Tags, BBox: place.BBox, Lon: place.Lon, Lat: place.Lat,
			})
			table.Add(string(place.SourceID), &row)
		}
	}
	table.Arrange()
	return source{osmPlaces, table}, nil
}

func (s *stage) addSourceLinks(result *solved) {
	for i := range result.Links {
		link := &result.Links[i]
		left, right := &result.left[link.Left], &result.right[link.Right]
		row := result.row(link)
		if row.Region == schemas.RegionAccept && sizesDiffer(left, right) {
			row.Terms = append(row.Terms, gate.Doubt("sizes_differ"))
		}
		s.addLink(row, left, right)
		if part, whole := linkage.PartOf(link, left, right); part != nil {
			s.conclude(schemas.FactPartOf, part, whole, linkage.PartTerms(linkage.ContainmentOf(part, whole)))
		}
	}
	reason := map[fellegi.Status]schemas.Reason{fellegi.NoMatches: reasonNoMatches, fellegi.Swapped: reasonSwappedClasses}[result.Fresh.Status]
	if reason != "" {
		s.problems = append(s.problems, schemas.Problem{
			SourceID: schemas.SourceID(result.leftName), Reason: reason,
			Detail: fmt.Sprintf("Linking it to %s: %s", result.rightName, diagnosis(result.Fresh)),
		})
	}
}

// sizesDiffer reports two outlines of which one is many times as wide, as a state is beside a suburb with a like name.
func sizesDiffer(a, b *comparison.Record) bool {
	const widthRatio, leastMetres = 10, 1000
	smaller, larger := min(a.Extent, b.Extent), max(a.Extent, b.Extent)
	return smaller > 0 && larger > max(widthRatio*smaller, leastMetres)
}

func (s *stage) addLink(row schemas.Link, left, right *comparison.Record) {
	row.Region = s.conclude(schemas.FactSamePlace, left, right, row.Terms)
	s.links = append(s.links, row)
}

func (s *stage) conclude(factType schemas.FactType, subject, other *comparison.Record, terms []schemas.Term) schemas.Region {
	verdict := s.gate.Decide(claim(factType, subject, other, terms))
	s.verdicts = append(s.verdicts, verdict)
	return verdict.Region
}

func claim(factType schemas.FactType, subject, other *comparison.Record, terms []schemas.Term) gate.Claim {
	return gate.Claim{
		FactType: factType, Subject: schemas.SourceID(subject.ID), Value: other.ID, Terms: terms,
		Evidence: []schemas.Evidence{evidence(subject), evidence(other)},
	}
}

func evidence(record *comparison.Record) schemas.Evidence {
	said := schemas.Evidence{SourceID: schemas.SourceID(record.ID), Snippet: record.Describe()}
	if ref, isOSM := osmdata.ParseRef(said.SourceID); isOSM {
		said.URL = ref.URL()
	}
	return said
}

func (s *stage) addConflict(node, boundary *comparison.Record) {
	problem := schemas.Problem{
		SourceID: schemas.SourceID(node.ID), Reason: reasonWikidataConflict,
		Detail: fmt.Sprintf("it is the label of %s, but has the Wikidata id Q%d and not Q%d", boundary.ID, node.Identity(), boundary.Identity()),
	}
	problem.Geometry, problem.BBox = spatial.Point{Lon: node.Lon, Lat: node.Lat}.Columns()
	s.problems = append(s.problems, problem)
}
