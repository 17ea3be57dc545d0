// Package websearch asks a search engine, SearXNG or Brave, and records its hits. Its errors are those of package crawl.
package websearch

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"net/http"
	"net/url"
	"regexp"
	"slices"
	"strings"

	"github.com/placegate/placegate/schemas"
	"github.com/placegate/placegate/stages/internal/crawl"
	"github.com/placegate/placegate/stages/internal/fetch"
	"github.com/placegate/placegate/stages/internal/replay"
)

// ReasonFailed is that of an engine which answers, but not with hits.
const ReasonFailed schemas.Reason = "search_failed"

// Settings name a search engine. The zero value is none.
type Settings struct {
	// Provider is "searxng" or "brave".
	Provider string `yaml:"provider"`
	// URL is the address of a SearXNG instance. Brave's has a default.
	URL string `yaml:"url"`
	// KeyEnv names the environment variable that holds Brave's key. It is BRAVE_API_KEY by default.
	KeyEnv string `yaml:"key_env"`
	// Language is that of the hits, as the engine names it, such as "ar".
	Language string `yaml:"language"`
	// Country is where Brave's hits come from, such as "SA".
	Country string `yaml:"country"`
	// AllowPrivate lets the engine have a private address. It says nothing of the hits.
	AllowPrivate bool `yaml:"allow_private"`
}

// Validate reports settings that make no sense.
func (s Settings) Validate() error {
	switch _, err := fetch.ParseURL(s.URL); {
	case s == Settings{}:
		return nil
	case providers[s.Provider] == nil:
		return fmt.Errorf("provider is searxng or brave, not %q", s.Provider)
	case s.URL == "" && s.Provider == searxngName:
		return errors.New("searxng needs the url of an instance")
	case s.URL != "" && err != nil:
		return fmt.Errorf("url: %w", err)
	case !variableName.MatchString(s.KeyEnv):
		return errors.New("key_env is the name of an environment variable, such as BRAVE_API_KEY, and not the key itself")
	}
	return nil
}

var variableName = regexp.MustCompile(`^[A-Z0-9_]*$`)

// Hit is a result of a search.
type Hit struct {
	URL     string `json:"url"`
	Title   string `json:"title"`
	Snippet string `json:"snippet"`
}

// provider is the protocol of one engine.
type provider interface {
	request(settings Settings, query string) (*url.URL, http.Header, error)
	parse(body []byte) ([]Hit, error)
	// advice says what an HTTP status means from this engine, if more than usual.
	advice(status int) string
}

var providers = map[string]provider{searxngName: searxng{}, "brave": brave{}}

// Client searches. It is safe for concurrent use.
type Client struct {
	settings Settings
	provider provider
	crawler  *crawl.Crawler
}

// New returns a client that goes through a crawler, with its pace, its bounds and its store. It is nil for zero settings.
func New(settings Settings, crawler *crawl.Crawler) (*Client, error) {
	if err := settings.Validate(); err != nil || settings == (Settings{}) {
		return nil, err
	}
	return &Client{settings: settings, provider: providers[settings.Provider], crawler: crawler}, nil
}

// reply is what is recorded of a search. The engine's own bytes hold scores and timings that differ each time.
type reply struct {
	Hits    []Hit          `json:"hits"`
	Failure *crawl.Failure `json:"failure,omitempty"`
}

// Search returns the first page of hits, the best first. A search that failed is made again whatever the policy.
func (c *Client) Search(ctx context.Context, query string, policy replay.Policy) ([]Hit, error) {
	query = strings.Join(strings.Fields(query), " ")
	if query == "" {
		return nil, nil
	}
	engine := []string{c.settings.Provider, fetch.Redact(c.settings.URL), c.settings.Language, c.settings.Country}
	key := fmt.Sprintf("search %s %q", strings.Join(slices.DeleteFunc(engine, func(part string) bool { return part == "" }), " "), query)
	if known := replay.Known[reply](c.crawler.Store, key); known != nil && known.Failure != nil {
		policy = replay.Fresh
	}
	kept, err := replay.Ask(c.crawler.Store, key, policy, func(*reply) (reply, error) {
		hits, err := c.ask(ctx, query)
		failure := crawl.AsFailure(err)
		if failure == nil {
			return reply{Hits: hits}, err
		}
		detail := fmt.Sprintf("searching %s for %q: %s%s", c.settings.Provider, query, failure.Detail, c.provider.advice(failure.Status))
		return reply{Failure: &crawl.Failure{Reason: failure.Reason, Detail: detail, Status: failure.Status}}, nil
	})
	if kept.Failure != nil {
		return nil, kept.Failure
	}
	return kept.Hits, err
}

func (c *Client) ask(ctx context.Context, query string) ([]Hit, error) {
	address, header, err := c.provider.request(c.settings, query)
	if err != nil {
		return nil, &crawl.Failure{Reason: ReasonFailed, Detail: err.Error()}
	}
	body, err := c.crawler.Call(ctx, crawl.Request{URL: address.String(), AllowPrivate: c.settings.AllowPrivate}, header)
	if err != nil {
		return nil, err
	}
	hits, err := c.provider.parse(body)
	if err != nil {
		return nil, &crawl.Failure{Reason: ReasonFailed, Detail: err.Error()}
	}
	seen := map[schemas.DocumentID]bool{}
	return slices.DeleteFunc(hits, func(hit Hit) bool {
		id := crawl.PageID(hit.URL)
		repeated := seen[id]
		seen[id] = true
		return repeated || crawl.Host(hit.URL) == ""
	}), nil
}

// endpoint returns an engine's address with some parameters added. Those without a value are left out.
func endpoint(base, fallback string, parameters map[string]string) (*url.URL, error) {
	address, err := fetch.ParseURL(cmp.Or(base, fallback))
	if err != nil {
		return nil, err
	}
	query := address.Query()
	for name, value := range parameters {
		if value != "" {
			query.Set(name, value)
		}
	}
	address.RawQuery = query.Encode()
	return address, nil
}
