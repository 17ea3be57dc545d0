// Package developers knows the companies that a market has configured, whose own sites are authorities on their projects.
package developers

import (
	"strings"

	"github.com/placegate/placegate/schemas"
	"github.com/placegate/placegate/stages/internal/authority"
	"github.com/placegate/placegate/stages/internal/crawl"
)

// Developer is a company whose word on its own projects takes the developer's prior.
type Developer struct {
	Name string `yaml:"name"`
	// Site is the address of its website, or of the part that lists its projects.
	Site         string `yaml:"site"`
	AllowPrivate bool   `yaml:"allow_private"`
}

// At returns the developer whose site holds an address.
func At(listed []Developer, address string) (Developer, bool) {
	for _, developer := range listed {
		if developer.Site != "" && crawl.OnSite(address, developer.Site) {
			return developer, true
		}
	}
	return Developer{}, false
}

// Rate scores an address, and counts a listed developer's site as primary.
func Rate(listed []Developer, scorer *authority.Scorer, address string) authority.Rating {
	rating := scorer.Score(address)
	if developer, found := At(listed, address); found {
		rating.Tier, rating.Score = schemas.TierPrimary, authority.TierScore(schemas.TierPrimary)
		rating.Reason = "the site of the developer " + strings.TrimSpace(developer.Name)
	}
	return rating
}
