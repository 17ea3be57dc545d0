// Package trust rates the authority of web addresses, as the stages that gather documents do.
package trust

import (
	"github.com/placegate/placegate/schemas"
	"github.com/placegate/placegate/stages/internal/authority"
)

// Lists are a market's own primary, reputable, unknown and low sites.
type Lists = authority.Lists

// Options say whose view a Scorer takes.
type Options struct {
	// Country is the two-letter code of the profile whose press and developers are reputable. It may be empty.
	Country string
	Lists   Lists
}

// Rating is the authority of one address.
type Rating struct {
	URL  string       `json:"url"`
	Tier schemas.Tier `json:"tier"`
	// Score is 1, 0.7, 0.4 or 0.1, by tier.
	Score  float64 `json:"score"`
	Reason string  `json:"reason"`
}

// Scorer rates addresses without visiting them. It is safe for concurrent use.
type Scorer struct {
	scorer *authority.Scorer
}

// NewScorer returns a scorer.
func NewScorer(options Options) *Scorer {
	return &Scorer{authority.New(options.Country, options.Lists)}
}

// Rate rates a URL, or a host with perhaps a path. Any other text is unknown.
func (s *Scorer) Rate(url string) Rating {
	rating := s.scorer.Score(url)
	return Rating{URL: url, Tier: rating.Tier, Score: rating.Score, Reason: rating.Reason}
}
