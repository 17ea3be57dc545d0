package ask_test

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"net/http"
	"net/http/httptest"
	"strings"
	"sync/atomic"
	"testing"
	"time"

	"github.com/placegate/placegate/pipeline"
	"github.com/placegate/placegate/schemas"
	"github.com/placegate/placegate/stages/ask"
	"github.com/placegate/placegate/stages/internal/authority"
	"github.com/placegate/placegate/stages/internal/crawl"
	"github.com/placegate/placegate/stages/internal/websearch"
)

// web is a search engine and its pages on one loopback server, whose folders have tiers.
type web struct {
	url      string
	requests atomic.Int32
	options  ask.Options
}

// newWeb serves pages by path, as plain text. Each search finds the hits, and one with `site:` also those under /official/deep.
func newWeb(t *testing.T, pages map[string]string, hits ...string) *web {
	w := &web{}
	server := httptest.NewServer(http.HandlerFunc(func(response http.ResponseWriter, request *http.Request) {
		w.requests.Add(1)
		switch text, found := pages[request.URL.Path]; {
		case request.URL.Path == "/search":
			var results []map[string]string
			for _, hit := range hits {
				if !strings.HasPrefix(hit, "/official/deep") || strings.Contains(request.FormValue("q"), "site:") {
					results = append(results, map[string]string{"url": w.url + hit, "title": "Page", "content": pages[hit]})
				}
			}
			_ = json.NewEncoder(response).Encode(map[string]any{"results": append([]map[string]string{}, results...)})
		case found:
			fmt.Fprint(response, text)
		default:
			http.NotFound(response, request)
		}
	}))
	t.Cleanup(server.Close)
	w.url = server.URL
	w.options = ask.Options{
		Market: "Wrenhaven", AllowPrivate: true, PerDomain: 5, CacheDir: t.TempDir(),
		Crawl:      crawl.Settings{Timeout: time.Minute, MaxSize: "1MB"},
		Search:     websearch.Settings{Provider: "searxng", URL: w.url, AllowPrivate: true},
		Trust:      authority.Lists{Primary: []string{w.url + "/official"}, Low: []string{w.url + "/farm"}},
		Developers: []ask.Developer{{Name: "Tern Homes", Site: w.url + "/tern/", AllowPrivate: true}},
	}
	return w
}

func (w *web) ask(t *testing.T, question string) ask.Answer {
	t.Helper()
	answer, err := ask.Research(t.Context(), question, w.options)
	if err != nil {
		t.Fatal(err)
	}
	return answer
}

// expect compares an answer's outcome, steps, and sentences with their tiers.
func expect(t *testing.T, answer ask.Answer, want string) {
	t.Helper()
	got := string(answer.Outcome)
	for _, step := range answer.Steps {
		got += fmt.Sprintf(" %s=%s", step.Step, step.Outcome)
	}
	for _, sentence := range answer.Sentences {
		got += "\n" + sentence.Text
		for _, number := range sentence.Citations {
			got += fmt.Sprintf(" [%s]", answer.Citations[number-1].Tier)
		}
	}
	if got != want {
		t.Errorf("%s\n got %s\nwant %s\nproblems: %v", answer.Question, got, want, answer.Problems)
	}
}

// writeRelease returns the folder of a graph with one tower of Tern Homes, one message about it, and a feed's item with its article.
func writeRelease(t *testing.T) string {
	stage := pipeline.Stage{
		Name: "fixture",
		Writes: []schemas.TableInfo{
			schemas.Entities.TableInfo, schemas.Names.TableInfo, schemas.Sources.TableInfo, schemas.Facts.TableInfo,
			schemas.Attributes.TableInfo, schemas.Documents.TableInfo,
		},
		Run: func(_ context.Context, env *pipeline.Env) error {
			const onMap, article = "https://www.openstreetmap.org/way/1", "https://courier.example/wharf"
			return errors.Join(
				pipeline.Write(env, schemas.Entities, []schemas.Entity{
					{ID: "loc_1", Type: schemas.TypeBuilding, Name: "Alder Gate", ParentID: "loc_2", SourceID: "way/1"},
					{ID: "loc_2", Type: schemas.TypeCommunity, Name: "Old Quay", SourceID: "way/2"},
				}),
				pipeline.Write(env, schemas.Names, []schemas.Name{
					{EntityID: "loc_1", Name: "Alder Gate"}, {EntityID: "loc_1", Name: "بوابة ألدر"}, {EntityID: "loc_2", Name: "Old Quay"},
					{EntityID: "loc_1", Name: "Harbour Light Residences"},
				}),
				pipeline.Write(env, schemas.Sources, []schemas.Source{{EntityID: "loc_1", SourceID: "way/1"}}),
				pipeline.Write(env, schemas.Facts, []schemas.Fact{
					{Subject: "way/1", FactType: schemas.FactName, Value: "Alder Gate", Winner: true, SourceID: "way/1", URL: onMap},
					{Subject: "way/1", FactType: schemas.FactDeveloper, Value: "Gull Estates", Region: schemas.RegionReview},
					{Subject: "way/1", FactType: schemas.FactDeveloper, Value: "Tern Homes", Winner: true, SourceID: "research/document/doc_1"},
				}),
				pipeline.Write(env, schemas.Attributes, []schemas.Attribute{
					{EntityID: "loc_1", FactType: "floors", Value: "42", Fits: true, SourceID: "way/1", URL: onMap, Snippet: "building:levels=42"},
				}),
				pipeline.Write(env, schemas.Documents, []schemas.Document{{
					ID: "doc_1", Title: "Alder Gate", Text: "Dear agents,\nPrices start at EUR 400,000.", FirstSeen: "2026-06-01",
					Tier: schemas.TierPrimary, Family: "Tern Homes", Restricted: true,
				}, {
					ID: "doc_2", URL: article, Text: "Gannet Wharf will be completed in 2028.", FirstSeen: "2026-06-01", Tier: schemas.TierReputable,
				}, {
					ID: "doc_3", URL: article, Text: "Plans revealed", FirstSeen: "2026-06-01", Tier: schemas.TierReputable,
				}}),
			)
		},
	}
	dir := t.TempDir()
	if _, err := pipeline.Export(t.Context(), dir, []pipeline.Stage{stage}, pipeline.Options{AsOf: time.Unix(0, 0)}); err != nil {
		t.Fatal(err)
	}
	return dir
}
