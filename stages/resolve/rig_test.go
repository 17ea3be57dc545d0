package resolve_test

import (
	"context"
	"errors"
	"os"
	"path/filepath"
	"testing"
	"time"

	"github.com/placegate/placegate/pipeline"
	"github.com/placegate/placegate/schemas"
	"github.com/placegate/placegate/stages/facts"
	"github.com/placegate/placegate/stages/graph"
	"github.com/placegate/placegate/stages/ingest"
	"github.com/placegate/placegate/stages/link"
	"github.com/placegate/placegate/stages/resolve"
)

// market is a workspace whose places come from one table.
type market struct {
	*testing.T
	pipeline.Workspace
	table   string
	options resolve.Options
	// listings are tonight's.
	listings []schemas.Listing
	nights   int
}

const portal = `id,type,name,parent,slug
1,area,Northport,,
2,area,Southport,,
3,community,Marina,1,marina-north
4,community,Marina,2,marina-south
5,tower,Gate Tower,3,
6,community,Wrenhaven Heights,2,
`

func newMarket(t *testing.T) *market {
	m := &market{T: t, Workspace: pipeline.Workspace{Dir: t.TempDir()}, options: resolve.Options{Tables: []string{"portal"}}}
	m.table = m.file("portal.csv", portal)
	return m
}

func must[Value any](value Value, err error) Value {
	if err != nil {
		panic(err)
	}
	return value
}

func (m *market) file(name, content string) string {
	path := filepath.Join(m.Dir, name)
	if err := os.WriteFile(path, []byte(content), 0o600); err != nil {
		m.Fatal(err)
	}
	return path
}

func (m *market) current() string { return filepath.Join(m.Dir, "current") }

// try runs the next night.
func (m *market) try() error {
	rest := pipeline.Stage{
		Name: "rest", Writes: []schemas.TableInfo{schemas.Places.TableInfo, schemas.Features.TableInfo, schemas.Listings.TableInfo},
		Options: m.listings,
		Run: func(_ context.Context, env *pipeline.Env) error {
			return errors.Join(
				pipeline.Write(env, schemas.Places, nil), pipeline.Write(env, schemas.Features, nil), pipeline.Write(env, schemas.Listings, m.listings),
			)
		},
	}
	stages := []pipeline.Stage{
		rest, ingest.New(ingest.Options{Sources: []ingest.Source{{Path: m.table}}}), link.New(link.DefaultOptions()),
		facts.New(facts.Options{Gate: schemas.DefaultGate()}), graph.New(graph.Options{Country: "ae"}), resolve.New(m.options),
	}
	m.nights++
	asOf := time.Date(2026, time.July, m.nights, 0, 0, 0, 0, time.UTC)
	_, err := m.Workspace.Run(m.Context(), stages, pipeline.RunOptions{Options: pipeline.Options{AsOf: asOf}})
	return err
}

func (m *market) run() *resolve.Resolver {
	m.Helper()
	if err := m.try(); err != nil {
		m.Fatal(err)
	}
	return must(resolve.Open(m.Context(), m.current(), resolve.OpenOptions{}))
}

func rows[Row any](m *market, table schemas.Table[Row], filters ...pipeline.Filter) []Row {
	return must(pipeline.Collect(pipeline.ReadTable(m.current(), table, filters...)))
}

// expectBest checks the source id of the first candidate. "" stands for no answer.
func (m *market) expectBest(resolver *resolve.Resolver, text string, want schemas.SourceID) {
	m.Helper()
	var got schemas.SourceID
	result := must(resolver.Resolve(resolve.Query{Text: text}))
	if len(result.Candidates) > 0 {
		got = result.Candidates[0].SourceIDs[0]
	}
	if got != want {
		m.Errorf("%q gives %q, want %q: %+v", text, got, want, result)
	}
}

// measures returns the figures of one name, by slice.
func (m *market) measures(name string) map[string]float64 {
	figures := map[string]float64{}
	for _, measure := range rows(m, schemas.Measures, pipeline.Where("measure", name)) {
		figures[measure.Slice] = *measure.Value
	}
	return figures
}
