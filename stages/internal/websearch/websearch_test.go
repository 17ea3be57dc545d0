package websearch

import (
	"fmt"
	"net/http"
	"slices"
	"strings"
	"testing"

	"github.com/placegate/placegate/stages/internal/crawl"
	"github.com/placegate/placegate/stages/internal/replay"
	"github.com/placegate/placegate/stages/internal/testweb"
)

const (
	keyEnv = "PLACEGATE_TEST_SEARCH_KEY"
	key    = "hush-key"
)

func search(t *testing.T, settings Settings, query string) ([]Hit, error) {
	t.Helper()
	client, err := New(settings, crawl.New(crawl.Options{}))
	if err != nil {
		t.Fatal(err)
	}
	return client.Search(t.Context(), query, replay.Fresh)
}

func TestSearXNG(t *testing.T) {
	site := testweb.New(t)
	site.Handle("/searx/search", func(w http.ResponseWriter, r *http.Request) {
		if want := "format=json&language=ar&q=g+Skylark+site%3Aa.example"; r.URL.RawQuery != want {
			t.Errorf("query = %s, want %s", r.URL.RawQuery, want)
		}
		fmt.Fprint(w, `{"query": "x", "unresponsive_engines": [["bing", "timeout"]], "results": [
			{"url": "https://a.example/1", "title": "One", "content": "First", "engines": ["x"], "score": 2.5},
			{"url": "https://a.example/1#more", "title": "Again"}, {"url": null, "title": "None"}, {"url": "magnet:?xt=1"}]}`)
	})
	settings := Settings{Provider: "searxng", URL: site.URL + "/searx/", Language: "ar", AllowPrivate: true}
	got, err := search(t, settings, "!!g  Skylark site:a.example")
	if want := []Hit{{"https://a.example/1", "One", "First"}}; err != nil || !slices.Equal(got, want) {
		t.Errorf("got %v, %v", got, err)
	}
}

func TestBrave(t *testing.T) {
	t.Setenv(keyEnv, key)
	site := testweb.New(t)
	site.Handle("/search", func(w http.ResponseWriter, r *http.Request) {
		query := r.URL.Query()
		if r.Header.Get("X-Subscription-Token") != key || len(strings.Fields(query.Get("q"))) != braveMaxWords || query.Get("country") != "SA" {
			t.Errorf("got %v, %v", r.Header, query)
		}
		fmt.Fprint(w, `{"type": "search", "web": {"results": [{"url": "https://a.example/", "title": "A", "description": "It&#x27;s"}]},
			"news": {"results": [{"url": "https://b.example/", "title": "B"}]}}`)
	})
	settings := Settings{Provider: "brave", URL: site.URL + "/search", KeyEnv: keyEnv, Country: "sa", AllowPrivate: true}
	got, err := search(t, settings, strings.Repeat("word ", 60))
	if want := []Hit{{"https://a.example/", "A", "It's"}, {"https://b.example/", "B", ""}}; err != nil || !slices.Equal(got, want) {
		t.Errorf("got %v, %v", got, err)
	}
}

func TestAFailureIsNotFindingNothing(t *testing.T) {
	t.Setenv(keyEnv, key)
	elsewhere := testweb.New(t)
	for _, test := range []struct {
		provider string
		status   int
		body     string
		want     string
	}{
		{"searxng", 200, `{"results": [], "unresponsive_engines": []}`, ""},
		{"brave", 200, `{"type": "search", "query": {"original": "x"}}`, ""},
		{"searxng", 200, `{"results": [], "unresponsive_engines": [["bing", "CAPTCHA"]]}`, "CAPTCHA"},
		{"searxng", 200, `<html>`, "not SearXNG's JSON"},
		{"searxng", 403, ``, "search.formats"},
		{"brave", 200, `{"type": "sea`, "not Brave's JSON"},
		{"brave", 422, `{"type": "ErrorResponse"}`, "check the key"},
		{"brave", 429, ``, "quota"},
		{"brave", 307, ``, "307"},
	} {
		site := testweb.New(t)
		site.Handle("/search", func(w http.ResponseWriter, _ *http.Request) {
			w.Header().Set("Location", elsewhere.URL)
			w.WriteHeader(test.status)
			fmt.Fprint(w, test.body)
		})
		hits, err := search(t, Settings{Provider: test.provider, URL: site.URL + "/search", KeyEnv: keyEnv, AllowPrivate: true}, "tower")
		said := fmt.Sprint(err)
		if len(hits) > 0 || (crawl.AsFailure(err) == nil) != (test.want == "") ||
			!strings.Contains(said, test.want) || strings.Contains(said, key) {
			t.Errorf("%+v: got %v, %v", test, hits, err)
		}
	}
	if asked := elsewhere.Asked(); asked != "" {
		t.Errorf("the key followed a redirect to %s", asked)
	}
}

func TestNothingIsSentWithoutAKeyOrToAPrivateEngine(t *testing.T) {
	t.Setenv(keyEnv, "")
	site := testweb.New(t)
	for want, settings := range map[string]Settings{
		keyEnv:          {Provider: "brave", URL: site.URL, KeyEnv: keyEnv, AllowPrivate: true},
		"allow_private": {Provider: "searxng", URL: site.URL},
	} {
		if _, err := search(t, settings, "tower"); !strings.Contains(fmt.Sprint(err), want) || site.Asked() != "" {
			t.Errorf("got %v, want %s", err, want)
		}
	}
}
