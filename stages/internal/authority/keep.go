package authority

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/placegate/placegate/schemas"
)

// Mode says how authority bears on which sources are kept.
type Mode string

// The modes. The zero value is Prefer.
const (
	// Prefer keeps the most authoritative first.
	Prefer Mode = "prefer"
	// Strict also drops the low tier, unless nothing else is relevant.
	Strict Mode = "strict"
	// Off keeps the order given.
	Off Mode = "off"
)

// Validate reports a text that is no mode.
func (m Mode) Validate() error {
	if !slices.Contains([]Mode{"", Prefer, Strict, Off}, m) {
		return fmt.Errorf("authority is prefer, strict or off, not %q", string(m))
	}
	return nil
}

// Candidate is a source that might be kept.
type Candidate struct {
	URL string
	// Relevance is above 0 if the source bears on the question at all. No authority makes up for one that does not.
	Relevance float64
	Rating    Rating
}

// Keep chooses among the relevant candidates, which come in search order: at most limit in all and perDomain of one family,
// where 0 is no bound. A URL is kept once.
func Keep(candidates []Candidate, mode Mode, limit, perDomain int) []Candidate {
	ranked := slices.DeleteFunc(slices.Clone(candidates), func(c Candidate) bool { return !(c.Relevance > 0) })
	isLow := func(c Candidate) bool { return c.Rating.Tier == schemas.TierLow }
	if mode == Strict && slices.ContainsFunc(ranked, func(c Candidate) bool { return !isLow(c) }) {
		ranked = slices.DeleteFunc(ranked, isLow)
	}
	if mode != Off {
		slices.SortStableFunc(ranked, func(a, b Candidate) int {
			return cmp.Or(cmp.Compare(b.Rating.Score, a.Rating.Score), cmp.Compare(b.Relevance, a.Relevance))
		})
	}
	var kept []Candidate
	seen, ofFamily := map[string]bool{}, map[string]int{}
	for _, candidate := range ranked {
		page, _, _ := strings.Cut(candidate.URL, "#")
		if seen[page] || perDomain > 0 && ofFamily[candidate.Rating.Family] == perDomain {
			continue
		}
		seen[page] = true
		ofFamily[candidate.Rating.Family]++
		if kept = append(kept, candidate); len(kept) == limit {
			break
		}
	}
	return kept
}

// Proven returns up to limit domains whose primary or reputable pages have been relevant, the best first.
// A fan-out aims further queries at them, with `site:`.
func Proven(candidates []Candidate, limit int) []string {
	merit := map[string]float64{}
	for _, candidate := range candidates {
		page, ok := parseAddress(candidate.URL)
		if ok && candidate.Relevance > 0 && candidate.Rating.Score > TierScore(schemas.TierUnknown) {
			merit[page.domain()] += candidate.Relevance * candidate.Rating.Score
		}
	}
	domains := slices.SortedFunc(maps.Keys(merit), func(a, b string) int { return cmp.Or(cmp.Compare(merit[b], merit[a]), cmp.Compare(a, b)) })
	return domains[:min(len(domains), limit)]
}
