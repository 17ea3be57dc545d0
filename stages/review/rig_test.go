package review

import (
	"context"
	"errors"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/twpayne/go-geom"

	"github.com/placegate/placegate/pipeline"
	"github.com/placegate/placegate/schemas"
	"github.com/placegate/placegate/stages/internal/gate"
	"github.com/placegate/placegate/stages/internal/spatial"
)

// market is a workspace whose claims a test sets, and which go through the real gate and the real queue.
type market struct {
	*testing.T
	workspace pipeline.Workspace
	options   Options
	claims    []gate.Claim
	samples   []schemas.AuditSample
	// withGraph adds entities, sources, names and attributes.
	withGraph bool
	now       time.Time
	desk      *Desk
}

func newMarket(t *testing.T, claims ...gate.Claim) *market {
	m := &market{T: t, workspace: pipeline.Workspace{Dir: t.TempDir()}, options: DefaultOptions(), claims: claims}
	m.now = time.Date(2026, time.July, 1, 9, 0, 0, 0, time.UTC)
	m.desk = m.newDesk(false)
	return m
}

func (m *market) newDesk(blind bool) *Desk {
	return NewDesk(m.workspace, DeskOptions{Blind: blind, Now: func() time.Time { return m.now }})
}

func square(west, south, side float64) []byte {
	east, north := west+side, south+side
	return spatial.AppendWKB(nil,
		geom.NewPolygonFlat(geom.XY, []float64{west, south, east, south, east, north, west, north, west, south}, []int{10}))
}

func testPlaces() []schemas.Place {
	places := []schemas.Place{
		{SourceID: "node/1", Name: "Café Sérail", Names: map[string]string{"ar": "مقهى السَّرايا"}, Tags: schemas.Tags{Pairs: []schemas.Tag{
			{Key: "phone", Value: "+971 4 123 4567"}, {Key: "addr:street", Value: "Quay Street"}, {Key: "wheelchair", Value: "yes"},
		}}},
		{SourceID: "node/2", Name: "Gull Coffee"},
		{SourceID: "node/3", Name: "Gull Coffee"},
		{SourceID: "node/4", Name: "Harbour Tower"},
	}
	for i := range places {
		point := spatial.Point{Lon: 55 + float64(i)/2000, Lat: 25}
		places[i].Kind, places[i].Category, places[i].Lon, places[i].Lat = schemas.KindPOI, "cafe", &point.Lon, &point.Lat
		places[i].Geometry, places[i].BBox = point.Columns()
	}
	return places
}

func testRecords() []schemas.Record {
	point := spatial.Point{Lon: 55, Lat: 25.0009}
	record := schemas.Record{SourceID: "shops/7", Name: "Cafe Serail Express", Phone: "04 123 4567", Lon: &point.Lon, Lat: &point.Lat}
	record.Geometry, record.BBox = point.Columns()
	return []schemas.Record{record}
}

func writeGraph(env *pipeline.Env) error {
	return errors.Join(
		pipeline.Write(env, schemas.Entities, []schemas.Entity{
			{ID: "pl_cafe", Type: schemas.TypePOI, Name: "Café Sérail", Status: schemas.StatusActive, SourceID: "node/1"},
			{ID: "pl_old", Type: schemas.TypePOI, Status: schemas.StatusMerged, SupersededBy: "pl_cafe", SourceID: "shops/7"},
			{ID: "pl_gone", Type: schemas.TypePOI, Name: "Net Loft", Status: schemas.StatusRetired, SourceID: "node/9"},
		}),
		pipeline.Write(env, schemas.Sources, []schemas.Source{
			{EntityID: "pl_cafe", SourceID: "node/1"}, {EntityID: "pl_cafe", SourceID: "shops/7", Slug: "serail-quay"},
		}),
		pipeline.Write(env, schemas.Names, []schemas.Name{
			{EntityID: "pl_cafe", Name: "Café Sérail", Kind: schemas.NameMain}, {EntityID: "pl_cafe", Name: "海港咖啡", Kind: schemas.NameFormer},
		}),
		pipeline.Write(env, schemas.Attributes,
			[]schemas.Attribute{{EntityID: "pl_cafe", FactType: "phone", Value: "04 123 4567", SourceID: "shops/7"}}),
	)
}

// run makes the release of some days later.
func (m *market) run(days int) *market {
	m.Helper()
	m.now = m.now.AddDate(0, 0, days)
	sources := pipeline.Stage{
		Name: "sources", Options: []any{m.claims, m.samples, m.withGraph}, Ledger: gate.Entries(),
		Writes: []schemas.TableInfo{schemas.Places.TableInfo, schemas.Records.TableInfo, schemas.Verdicts.TableInfo,
			schemas.AuditSamples.TableInfo},
	}
	if m.withGraph {
		sources.Writes = append(sources.Writes,
			schemas.Entities.TableInfo, schemas.Sources.TableInfo, schemas.Names.TableInfo, schemas.Attributes.TableInfo)
	}
	sources.Run = func(_ context.Context, env *pipeline.Env) (err error) {
		var verdicts []schemas.Verdict
		for _, claim := range m.claims {
			verdicts = append(verdicts, gate.New(schemas.DefaultGate(), env.Ledger()).Decide(claim))
		}
		if m.withGraph {
			err = writeGraph(env)
		}
		return errors.Join(err, pipeline.Write(env, schemas.Places, testPlaces()), pipeline.Write(env, schemas.Records, testRecords()),
			pipeline.Write(env, schemas.Verdicts, verdicts), pipeline.Write(env, schemas.AuditSamples, m.samples))
	}
	options := pipeline.RunOptions{Options: pipeline.Options{AsOf: m.now}}
	must(m.workspace.Run(m.Context(), []pipeline.Stage{sources, New(m.options)}, options))
	return m
}

func must[Value any](value Value, err error) Value {
	if err != nil {
		panic(err)
	}
	return value
}

func table[Row any](m *market, table schemas.Table[Row]) []Row {
	return must(pipeline.Collect(pipeline.ReadTable(filepath.Join(m.workspace.Dir, "current"), table)))
}

func (m *market) open(desk *Desk, by string) []*Question {
	m.Helper()
	questions, _, err := desk.List(Selection{By: by})
	if err != nil {
		m.Fatal(err)
	}
	return questions
}

func (m *market) next(desk *Desk, by string) *Question {
	m.Helper()
	question, _, err := desk.Next(Selection{By: by})
	if err != nil {
		m.Fatal(err)
	}
	return question
}

func (m *market) answer(by, question, answer string) *Receipt {
	return must(m.desk.Answer(Reply{Signature: Signature{By: by}, Question: question, Answer: answer}))
}

func (m *market) entries(kinds ...schemas.EntryKind) []schemas.Entry {
	return must(m.workspace.Ledger()).InForce(kinds...)
}

// regions lists the regions of the live verdicts, in the order of the claims.
func (m *market) regions() string {
	var regions []string
	for _, verdict := range table(m, schemas.Verdicts) {
		regions = append(regions, string(verdict.Region))
	}
	return strings.Join(regions, " ")
}

func (m *market) file(name, content string) string {
	path := filepath.Join(m.TempDir(), name)
	if err := os.WriteFile(path, []byte(content), 0o600); err != nil {
		m.Fatal(err)
	}
	return path
}

// claim returns one that scores 0.5, which is in review.
func claim(factType schemas.FactType, subject schemas.SourceID, value string, evidence ...schemas.Evidence) gate.Claim {
	return gate.Claim{FactType: factType, Subject: subject, Value: value, Terms: []schemas.Term{{Name: "prior", Level: "even"}},
		Evidence: evidence}
}

func said(role schemas.Role, source schemas.SourceID, snippet string) schemas.Evidence {
	return schemas.Evidence{Role: role, SourceID: source, Snippet: snippet}
}

func link() gate.Claim {
	return claim(schemas.FactSamePlace, "shops/7", "node/1", said("", "shops/7", "Cafe Serail Express"), said("", "node/1", "Café Sérail"))
}

// rivals returns two values for the floors of node/4.
func rivals() []gate.Claim {
	brochure, news := "A tower of ٤٢ floors", "It has 45 floors, not 420"
	claims := []gate.Claim{
		claim("floors", "node/4", "42", said(schemas.RoleSupports, "brochure/1", brochure), said(schemas.RoleContradicts, "news/1", news)),
		claim("floors", "node/4", "45", said(schemas.RoleSupports, "news/1", news), said(schemas.RoleContradicts, "brochure/1", brochure)),
	}
	claims[0].Dispute, claims[1].Dispute = "floors", "floors"
	return claims
}

// marks shows a text with brackets around what is marked.
func marks(text Text) string {
	var shown strings.Builder
	for _, span := range text {
		if span.Marked {
			span.Text = "[" + span.Text + "]"
		}
		shown.WriteString(span.Text)
	}
	return shown.String()
}

func expect[Value comparable](t testing.TB, what string, got, want Value) {
	t.Helper()
	if got != want {
		t.Errorf("%s: got %v, want %v", what, got, want)
	}
}

func expectRefusal(t testing.TB, err error, parts ...string) {
	t.Helper()
	if _, refused := errors.AsType[*pipeline.InputError](err); !refused {
		t.Fatalf("got %v, want a refusal with %q", err, parts)
	}
	for _, part := range parts {
		if !strings.Contains(err.Error(), part) {
			t.Errorf("%q lacks %q", err, part)
		}
	}
}
