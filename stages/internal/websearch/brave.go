package websearch

import (
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"html"
	"net/http"
	"net/url"
	"os"
	"strings"
)

const (
	braveURL    = "https://api.search.brave.com/res/v1/web/search"
	braveKeyEnv = "BRAVE_API_KEY"
	// Brave refuses a longer query.
	braveMaxWords      = 50
	braveMaxCharacters = 400
)

// brave follows https://api-dashboard.search.brave.com/api-reference/web/search/get.
type brave struct{}

func (brave) request(settings Settings, query string) (*url.URL, http.Header, error) {
	variable := cmp.Or(settings.KeyEnv, braveKeyEnv)
	key := strings.TrimSpace(os.Getenv(variable))
	if key == "" {
		return nil, nil, fmt.Errorf("the environment variable %s holds no key", variable)
	}
	words := strings.Fields(query)
	address, err := endpoint(settings.URL, braveURL, map[string]string{
		"q":                fmt.Sprintf("%.*s", braveMaxCharacters, strings.Join(words[:min(len(words), braveMaxWords)], " ")),
		"search_lang":      settings.Language,
		"country":          strings.ToUpper(settings.Country),
		"text_decorations": "false",
		// A new project's name is just what a spelling check would replace.
		"spellcheck": "false",
	})
	return address, http.Header{"X-Subscription-Token": {key}, "Accept": {"application/json"}}, err
}

func (brave) parse(body []byte) ([]Hit, error) {
	// A section with no hits is absent.
	type section struct {
		Results []struct{ URL, Title, Description string }
	}
	var answer struct {
		Type      string
		Web, News section
	}
	if json.Unmarshal(body, &answer) != nil || answer.Type != "search" {
		return nil, errors.New("the reply is not Brave's JSON; check the url")
	}
	var hits []Hit
	for _, result := range append(answer.Web.Results, answer.News.Results...) {
		hits = append(hits, Hit{URL: result.URL, Title: html.UnescapeString(result.Title), Snippet: html.UnescapeString(result.Description)})
	}
	return hits, nil
}

func (brave) advice(status int) string {
	switch status {
	case http.StatusUnauthorized, http.StatusForbidden, http.StatusUnprocessableEntity:
		return "; check the key, the language and the country"
	case http.StatusTooManyRequests:
		return "; the plan's rate or quota is spent"
	}
	return ""
}
