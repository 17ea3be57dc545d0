// Package authority rates a URL by who publishes there, and chooses among sources by relevance and that rating.
package authority

import (
	"strings"

	"github.com/placegate/placegate/schemas"
	"github.com/placegate/placegate/stages/internal/channels"
)

// Rating is the authority of a URL.
type Rating struct {
	Tier   schemas.Tier
	Score  float64
	Reason string
	// Family is the party behind it: its registered domain, unless channels.yaml joins that to others. It is "" if it is no URL.
	Family string
}

var tiers = map[schemas.Tier]struct {
	score   float64
	channel string
}{
	schemas.TierPrimary:   {1, "web_primary"},
	schemas.TierReputable: {0.7, "web"},
	schemas.TierUnknown:   {0.4, "web_unknown"},
	schemas.TierLow:       {0.1, "web_low"},
}

// Channel returns the channel whose prior a web page of a tier starts with.
func Channel(tier schemas.Tier) string {
	if known, ok := tiers[tier]; ok {
		return known.channel
	}
	return Channel(schemas.TierUnknown)
}

// TierScore returns the score of a tier, from 0.1 for low to 1 for primary.
func TierScore(tier schemas.Tier) float64 {
	if known, ok := tiers[tier]; ok {
		return known.score
	}
	return TierScore(schemas.TierUnknown)
}

// Scorer rates URLs for one market. It is safe for concurrent use. A nil Scorer is that of no market.
type Scorer struct {
	own, market index
}

// New returns the scorer of a country, such as "ae" or "", with a user's own lists. It skips entries that Lists.Validate reports.
func New(country string, lists Lists) *Scorer {
	return &Scorer{own: lists.index(), market: marketIndex(strings.ToLower(country))}
}

// Score rates a URL, or a host with a path. Any other text is unknown.
func (s *Scorer) Score(url string) Rating {
	page, ok := parseAddress(url)
	if !ok {
		return Rating{Tier: schemas.TierUnknown, Score: TierScore(schemas.TierUnknown), Reason: "not a web address"}
	}
	tier, reason := s.judge(page)
	return Rating{Tier: tier, Score: TierScore(tier), Reason: reason, Family: channels.Family(page.domain())}
}

func (s *Scorer) judge(page address) (schemas.Tier, string) {
	found := s.match(page)
	if found == nil {
		return schemas.TierUnknown, page.domain() + " is on no list, and has no official or academic ending"
	}
	if found.tier == schemas.TierPrimary || found.tier == schemas.TierReputable {
		if sign := builtin().open.sign(page, found); sign != "" {
			return schemas.TierUnknown, found.name() + " does not vouch for this page: " + sign
		}
	}
	return found.tier, found.name() + " " + found.is
}

// match returns the entry that says most about a page. A user's entry beats a built-in one, unless that is a narrower part of
// the same site where anyone can publish.
func (s *Scorer) match(page address) *entry {
	found := builtin().sites.find(page)
	if found == nil {
		found = builtin().reservedName(page)
	}
	if s == nil {
		return found
	}
	if local := s.market.find(page); local != nil && (found == nil || !found.narrowerThan(local)) {
		found = local
	}
	own := s.own.find(page)
	if own == nil || own.tier != schemas.TierLow && found != nil && found.tier == schemas.TierUnknown && found.narrowerThan(own) {
		return found
	}
	return own
}
