package market

import (
	"slices"
	"strings"

	"github.com/placegate/placegate/schemas"
	"github.com/placegate/placegate/stages/collect"
	"github.com/placegate/placegate/stages/research"
)

// CollectOptions returns the settings of the collect stage.
func (c *Config) CollectOptions() collect.Options {
	return collect.Options{
		Sources: c.Documents, Crawl: c.Crawl, Search: c.Research.Search, Trust: c.Trust, Country: strings.ToLower(c.Profile), Dir: c.dir,
		HasVision: c.Models.Vision != schemas.Endpoint{}, Archive: c.Archive, Embeddings: c.Models.Embeddings, Newsroom: c.News.Active(),
	}
}

// ResearchOptions returns the settings of the research stage. Its developers include those that the sources name.
func (c *Config) ResearchOptions() research.Options {
	options := c.Research
	options.Market, options.Country, options.Collected = c.Name, strings.ToLower(c.Profile), len(c.Documents) > 0
	options.Crawl, options.Trust, options.Models = c.Crawl, c.Trust, c.Models
	options.Developers = slices.Clone(options.Developers)
	for _, developer := range c.CollectOptions().Developers() {
		options.Developers = append(options.Developers, research.Developer(developer))
	}
	return options
}
