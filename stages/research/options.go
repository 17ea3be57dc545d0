package research

import (
	"errors"
	"fmt"
	"math"
	"strings"

	"github.com/placegate/placegate/schemas"
	"github.com/placegate/placegate/stages/internal/authority"
	"github.com/placegate/placegate/stages/internal/crawl"
	"github.com/placegate/placegate/stages/internal/developers"
	"github.com/placegate/placegate/stages/internal/fetch"
	"github.com/placegate/placegate/stages/internal/websearch"
)

// Options say where the cascade may look, and what it may spend. Start from [DefaultOptions].
type Options struct {
	// Search is the engine of the second step. The zero value is none.
	Search websearch.Settings `yaml:"search"`
	// Developers are those whose own sites are the third step.
	Developers []Developer `yaml:"developers"`
	// Websites turns on reading the website of each business.
	Websites bool `yaml:"websites"`
	// AllowPrivate lets the pages that searches and businesses name have private addresses.
	AllowPrivate bool `yaml:"allow_private"`
	// Authority is "prefer", "strict" or "off".
	Authority authority.Mode `yaml:"authority"`
	// Pages is the most that one step reads, and PerDomain the most of a search's hits from one domain.
	Pages     int    `yaml:"pages"`
	PerDomain int    `yaml:"per_domain"`
	Budget    Budget `yaml:"budget"`
	// Accuracy is the path of a table of how often each way of reading is right, which replaces the shipped one.
	Accuracy string `yaml:"accuracy"`

	// Collected says that the market has standing sources of documents.
	Collected bool `yaml:"-"`
	// Country is the market's two-letter code, and Market its name.
	Country string `yaml:"-"`
	Market  string `yaml:"-"`
	// Crawl, Trust and Models are the market's sections of those names.
	Crawl  crawl.Settings  `yaml:"-"`
	Trust  authority.Lists `yaml:"-"`
	Models schemas.Models  `yaml:"-"`
}

// Developer is a company whose word on its own projects takes the developer's prior.
type Developer = developers.Developer

// Budget bounds one run. What it leaves out waits for the next.
type Budget struct {
	// Inquiries is how many places and queries are researched beyond the map.
	Inquiries int `yaml:"inquiries"`
	// Tokens and Cost bound all models together. Zero allows any.
	Tokens int64   `yaml:"tokens"`
	Cost   float64 `yaml:"cost"`
}

// DefaultOptions returns settings with no source.
func DefaultOptions() Options {
	return Options{Authority: authority.Prefer, Pages: 5, PerDomain: 2, Budget: Budget{Inquiries: 50, Tokens: 1_000_000}}
}

// Validate reports settings that make no sense.
func (o Options) Validate() error {
	switch {
	case o.Pages < 1 || o.PerDomain < 1:
		return errors.New("pages and per_domain must be at least 1")
	case o.Budget.Inquiries < 0 || o.Budget.Tokens < 0 || !(o.Budget.Cost >= 0) || math.IsInf(o.Budget.Cost, 0):
		return errors.New("a budget is a number from 0")
	}
	for _, developer := range o.Developers {
		if strings.TrimSpace(developer.Name) == "" {
			return errors.New("a developer has no name")
		}
		if _, err := fetch.ParseURL(developer.Site); err != nil && developer.Site != "" {
			return fmt.Errorf("the site of %s: %w", developer.Name, err)
		}
	}
	if err := o.Search.Validate(); err != nil {
		return fmt.Errorf("search: %w", err)
	}
	return o.Authority.Validate()
}

// Active reports whether there is anything to read. The stage's tables are empty if not.
func (o Options) Active() bool {
	return o.Collected || o.cascades()
}

func (o Options) cascades() bool {
	return o.Search != (websearch.Settings{}) || o.Websites || len(o.Developers) > 0
}
