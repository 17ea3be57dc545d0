package websearch

import (
	"encoding/json"
	"errors"
	"fmt"
	"net/http"
	"net/url"
	"regexp"
	"strings"
)

const searxngName = "searxng"

// searxng follows https://docs.searxng.org/dev/search_api.html.
type searxng struct{}

// searxngSyntax starts a word that picks an engine, a language or a timeout, or sends the search to another site. A name
// from a document must do none of that.
var searxngSyntax = regexp.MustCompile(`(^| )[!:<?]+`)

func (searxng) request(settings Settings, query string) (*url.URL, http.Header, error) {
	parameters := map[string]string{"q": searxngSyntax.ReplaceAllString(query, "$1"), "format": "json", "language": settings.Language}
	address, err := endpoint(settings.URL, "", parameters)
	if err == nil && !strings.HasSuffix(address.Path, "/search") {
		address.Path = strings.TrimSuffix(address.Path, "/") + "/search"
	}
	return address, nil, err
}

func (searxng) parse(body []byte) ([]Hit, error) {
	var answer struct {
		Results []struct{ URL, Title, Content string }
		// Unresponsive pairs each engine that failed with its fault.
		Unresponsive [][]any `json:"unresponsive_engines"`
	}
	if json.Unmarshal(body, &answer) != nil || answer.Results == nil {
		return nil, errors.New("the reply is not SearXNG's JSON; check the url")
	}
	// It answers 200 even when every engine behind it failed, and that must not pass for finding nothing.
	if len(answer.Results) == 0 && len(answer.Unresponsive) > 0 {
		return nil, fmt.Errorf("there are no hits, and engines failed: %v", answer.Unresponsive)
	}
	var hits []Hit
	for _, result := range answer.Results {
		hits = append(hits, Hit{URL: result.URL, Title: result.Title, Snippet: result.Content})
	}
	return hits, nil
}

func (searxng) advice(status int) string {
	switch status {
	case http.StatusForbidden:
		return "; list json under search.formats in the instance's settings.yml"
	case http.StatusTooManyRequests:
		return "; let this machine pass the instance's limiter"
	}
	return ""
}
