package research_test

import (
	"context"
	"encoding/json"
	"fmt"
	"log/slog"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"

	"github.com/placegate/placegate/pipeline"
	"github.com/placegate/placegate/schemas"
	"github.com/placegate/placegate/stages/collect"
	"github.com/placegate/placegate/stages/extract"
	"github.com/placegate/placegate/stages/facts"
	"github.com/placegate/placegate/stages/graph"
	"github.com/placegate/placegate/stages/ingest"
	"github.com/placegate/placegate/stages/internal/fields"
	"github.com/placegate/placegate/stages/internal/websearch"
	"github.com/placegate/placegate/stages/link"
	"github.com/placegate/placegate/stages/research"
)

// web is a search engine and some sites, on loopback.
type web struct {
	*httptest.Server
	mutex sync.Mutex
	pages map[string]string
	// hits are the paths that a search finds, by a word of its query.
	hits     map[string][]string
	down     bool
	requests []string
}

func (w *web) ServeHTTP(reply http.ResponseWriter, request *http.Request) {
	w.mutex.Lock()
	defer w.mutex.Unlock()
	query := request.URL.Query().Get("q")
	if request.URL.Path != "/robots.txt" {
		w.requests = append(w.requests, strings.TrimSpace(request.URL.Path+" "+query))
	}
	switch page, found := w.pages[request.URL.Path]; {
	case request.URL.Path == "/search" && w.down:
		http.Error(reply, "down", http.StatusBadGateway)
	case request.URL.Path == "/search":
		results := []map[string]string{}
		for _, word := range strings.Fields(strings.ReplaceAll(query, `"`, "")) {
			for _, path := range w.hits[word] {
				results = append(results, map[string]string{"url": w.URL + path, "title": path, "content": w.pages[path]})
			}
		}
		_ = json.NewEncoder(reply).Encode(map[string]any{"results": results})
	case found:
		reply.Header().Set("Content-Type", "text/html; charset=utf-8")
		fmt.Fprint(reply, page)
	default:
		http.NotFound(reply, request)
	}
}

func page(title, body string) string {
	return "<!doctype html><title>" + title + "</title><main><h1>" + title + "</h1>" + body + "</main>"
}

// market is a workspace with the real stages from OSM to the graph.
type market struct {
	t *testing.T
	pipeline.Workspace
	*web
	options research.Options
	sources []collect.Source
	nodes   []string
	queries []schemas.QueryLead
	day     time.Time
	offline bool
	log     strings.Builder
	stages  []pipeline.Stage
	result  *pipeline.Result
}

func newMarket(t *testing.T) *market {
	m := &market{
		t: t, Workspace: pipeline.Workspace{Dir: t.TempDir()}, web: &web{pages: map[string]string{}, hits: map[string][]string{}},
		options: research.DefaultOptions(), day: time.Date(2026, time.June, 10, 0, 0, 0, 0, time.UTC),
	}
	m.Server = httptest.NewServer(m.web)
	t.Cleanup(m.Close)
	m.options.Market, m.options.AllowPrivate = "Wrenhaven", true
	m.options.Search = websearch.Settings{Provider: "searxng", URL: m.URL, AllowPrivate: true}
	// The tests do not depend on the shipped measurements.
	m.options.Accuracy = filepath.Join(m.Dir, "accuracy.yaml")
	var table strings.Builder
	for _, method := range []string{"markup", "launch", "gazetteer", "pattern", "context"} {
		fmt.Fprintf(&table, "%s:\n", method)
		for _, field := range fields.All() {
			fmt.Fprintf(&table, "  %s: {right: 99, of: 99}\n", field.Type)
		}
	}
	m.write(m.options.Accuracy, table.String())
	m.node("place=town", "name=Wrenhaven")
	return m
}

// node adds an OSM node, whose id counts from 1. Its tags are "key=value".
func (m *market) node(tags ...string) {
	id := len(m.nodes) + 1
	element := fmt.Sprintf(`<node id="%d" lat="45.0%d" lon="-30">`, id, id)
	for _, tag := range tags {
		key, value, _ := strings.Cut(tag, "=")
		element += fmt.Sprintf(`<tag k=%q v=%q/>`, key, value)
	}
	m.nodes = append(m.nodes, element+"</node>")
}

// drop puts a page in a folder that is a source of its own.
func (m *market) drop(source collect.Source, content string) {
	source.Folder = filepath.Join(m.Dir, fmt.Sprint("drop", len(m.sources)))
	m.write(filepath.Join(source.Folder, "page.html"), content)
	m.sources = append(m.sources, source)
}

func (m *market) write(path, content string) {
	m.t.Helper()
	if err := os.MkdirAll(filepath.Dir(path), 0o700); err != nil {
		m.t.Fatal(err)
	}
	if err := os.WriteFile(path, []byte(content), 0o600); err != nil {
		m.t.Fatal(err)
	}
}

// night runs the next day, and returns the requests that it made.
func (m *market) night() []string {
	m.t.Helper()
	m.day = m.day.AddDate(0, 0, 1)
	return m.run()
}

func (m *market) run() []string {
	m.t.Helper()
	osm := filepath.Join(m.Dir, "map.osm")
	m.write(osm, `<osm version="0.6">`+strings.Join(m.nodes, "\n")+"</osm>")
	m.options.Collected, m.requests = len(m.sources) > 0, nil
	m.stages = []pipeline.Stage{
		extract.New(extract.Options{Files: []string{osm}}), ingest.New(ingest.Options{}), link.New(link.DefaultOptions()),
		collect.New(collect.Options{Sources: m.sources, Dir: m.Dir}), research.New(m.options),
		facts.New(facts.Options{Research: true}), graph.New(graph.Options{}), research.Freshness(), m.queryStage(),
	}
	options := pipeline.Options{AsOf: m.day, Offline: m.offline, Log: slog.New(slog.NewTextHandler(&m.log, nil))}
	var err error
	if m.result, err = m.Run(m.t.Context(), m.stages, pipeline.RunOptions{Options: options}); err != nil {
		m.t.Fatal(err)
	}
	return m.requests
}

// queryStage stands in for the index.
func (m *market) queryStage() pipeline.Stage {
	return pipeline.Stage{
		Name: "index", Options: m.queries, Writes: []schemas.TableInfo{schemas.QueryLeads.TableInfo},
		Run: func(_ context.Context, env *pipeline.Env) error {
			return pipeline.Write(env, schemas.QueryLeads, m.queries)
		},
	}
}

func rows[Row any](m *market, table schemas.Table[Row], filters ...pipeline.Filter) []Row {
	m.t.Helper()
	all, err := pipeline.Collect(pipeline.ReadTable(m.result.Dir, table, filters...))
	if err != nil {
		m.t.Fatal(err)
	}
	return all
}

// inquiries returns those of the last night, as "name: trigger step outcome found".
func (m *market) inquiries() []string {
	m.t.Helper()
	var lines []string
	for _, row := range rows(m, schemas.Inquiries, pipeline.Where("asked_on", m.day.Format(time.DateOnly))) {
		lines = append(lines, fmt.Sprintf("%s: %s %s %s %v", row.Name, row.Trigger, row.Step, row.Outcome, row.Found))
	}
	return lines
}

// facts returns those of a field, as "subject value region channel".
func (m *market) facts(field schemas.FactType) []string {
	m.t.Helper()
	var lines []string
	for _, row := range rows(m, schemas.Facts, pipeline.Where("fact_type", field)) {
		lines = append(lines, fmt.Sprintf("%s %s %s %s", row.Subject, row.Value, row.Region, row.Channel))
	}
	slices.Sort(lines)
	return lines
}

func (m *market) measure(name schemas.MeasureName) float64 {
	m.t.Helper()
	found := rows(m, schemas.Measures, pipeline.Where("measure", name))
	if len(found) == 0 {
		m.t.Fatalf("%s is not measured", name)
	}
	return *found[0].Value
}

func (m *market) expect(what string, got []string, want ...string) {
	m.t.Helper()
	if diff := cmp.Diff(want, got); diff != "" {
		m.t.Errorf("%s on %s (-want +got):\n%s", what, m.day.Format(time.DateOnly), diff)
	}
}
