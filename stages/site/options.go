package site

import (
	"fmt"
	"strings"

	"golang.org/x/text/language"

	"github.com/placegate/placegate/stages/internal/webpage"
)

// Options say what the site holds and where it stands.
type Options struct {
	// Market is the name of the whole market.
	Market string `yaml:"-"`
	// Pages turns on the location pages and their search. Without them, the site is a home page and the notes.
	Pages bool `yaml:"pages"`
	// BaseURL is the address at which the site's folder is served. A sitemap needs it.
	BaseURL string `yaml:"base_url"`
	// Language is the code of the language in which to show names, where a place has one in it, and the site's own words.
	Language string `yaml:"language"`
	// Links give, by the name of a source, the page that a citation leads to where a fact has no page of its own.
	Links map[string]string `yaml:"-"`
	// OpenTables gives the licence of each table that may be redistributed, by its name. Only their transactions are shown.
	OpenTables map[string]string `yaml:"-"`
}

// DefaultOptions returns the settings of a site with location pages.
func DefaultOptions() Options {
	return Options{Pages: true}
}

// Validate reports settings that no site could follow.
func (o Options) Validate() error {
	if o.BaseURL != "" && (webpage.SafeURL(o.BaseURL) == "" || strings.ContainsAny(o.BaseURL, "?#")) {
		return fmt.Errorf("base_url is the address of a folder, such as https://example.org/guide/, not %q", o.BaseURL)
	}
	if _, err := language.Parse(o.Language); o.Language != "" && (err != nil || strings.Contains(o.Language, "_")) {
		return fmt.Errorf("language is a code such as ar or pt-BR, not %q", o.Language)
	}
	return nil
}
