package market

import (
	"path/filepath"

	"github.com/placegate/placegate/stages/ask"
)

// AskOptions returns the settings for one question, which are those of the research stage. They name no release.
func (c *Config) AskOptions() ask.Options {
	stage := c.ResearchOptions()
	return ask.Options{
		CacheDir: filepath.Join(c.dir, "cache", "questions"),
		Market:   stage.Market, Country: stage.Country,
		Search: stage.Search, Developers: stage.Developers, AllowPrivate: stage.AllowPrivate, Crawl: stage.Crawl,
		Authority: stage.Authority, Trust: stage.Trust, Pages: stage.Pages, PerDomain: stage.PerDomain,
		Model: stage.Models.Extractor, MaxTokens: stage.Budget.Tokens, MaxCost: stage.Budget.Cost,
	}
}
