package stories

import (
	"slices"
	"time"

	"github.com/placegate/placegate/schemas"
	"github.com/placegate/placegate/stages/internal/finding"
	"github.com/placegate/placegate/stages/internal/gate"
)

// mostEvidence is how many accounts a verdict quotes. The story's row has all.
const mostEvidence = 10

// judge scores a story and sends it through the gate.
func (n *night) judge(s *story) {
	var evidence []schemas.Evidence
	for _, a := range s.accounts[:min(len(s.accounts), mostEvidence)] {
		evidence = append(evidence, a.evidence(a.Lead))
	}
	s.nearness = n.beat.nearnessOfStory(s)
	s.Terms = slices.Concat(
		[]schemas.Term{term("prior", "story"), term("nearness", string(s.nearness)), term("timeliness", n.timeliness(s))},
		n.nameTerms(s), sourceTerms(s),
	)
	// The basis is the id alone, so that an editor's answer holds as accounts join.
	s.verdict = n.putToEditor(gate.Claim{
		FactType: schemas.FactStory, Subject: schemas.SourceID("story/" + s.ID), Value: string(s.ID),
		Terms: s.Terms, Evidence: evidence, Basis: []string{string(s.ID)},
	})
	s.VerdictID, s.Score, s.Region = s.verdict.ID, s.verdict.Score, s.verdict.Region
}

// putToEditor sends to review whatever is above the bar, however high it scores.
func (n *night) putToEditor(claim gate.Claim) schemas.Verdict {
	if gate.Route(gate.Score(claim.Terms), n.gate.Policy(claim.FactType).Thresholds) != schemas.RegionReject {
		claim.Terms = append(slices.Clone(claim.Terms), gate.Doubt("only an editor accepts it"))
	}
	return n.gate.Decide(claim)
}

func (n *night) timeliness(s *story) string {
	var latest time.Time
	for _, a := range s.accounts {
		if a.isDated && a.at.After(latest) {
			latest = a.at
		}
	}
	today, nextWeek := n.env.AsOf.Format(time.DateOnly), n.env.AsOf.Add(freshFor).Format(time.DateOnly)
	switch age := n.start.Sub(latest); {
	case latest.IsZero():
		return "undated"
	case age <= day:
		return "since yesterday"
	case age <= time.Duration(n.options.Hours)*hour:
		return "in the briefing's hours"
	case today <= s.Date && s.Date <= nextWeek:
		return "happens within a week"
	case age <= freshFor:
		return "this week"
	}
	return "older"
}

func (n *night) nameTerms(s *story) (terms []schemas.Term) {
	isWatched := func(name string) bool {
		return slices.ContainsFunc(n.options.Watch, func(watched string) bool { return newsmakerKey(watched) == newsmakerKey(name) })
	}
	if slices.ContainsFunc(slices.Concat(s.People, s.Organisations), isWatched) {
		terms = append(terms, term("watched", "on the watch list"))
	}
	switch known := n.newsmakers.knownIn(s); {
	case known == 1:
		terms = append(terms, term("known", "one known name"))
	case known > 1:
		terms = append(terms, term("known", "several known names"))
	}
	return terms
}

func sourceTerms(s *story) (terms []schemas.Term) {
	switch outlets := s.outlets(); {
	case outlets == 2:
		terms = append(terms, term("outlets", "two outlets"))
	case outlets > 2:
		terms = append(terms, term("outlets", "three or more outlets"))
	}
	all := func(holds func(*account) bool) bool {
		return !slices.ContainsFunc(s.accounts, func(a *account) bool { return !holds(a) })
	}
	switch {
	case all((*account).isNoNews):
		terms = append(terms, term("source", "only advertisements or chatter"))
	case all(func(a *account) bool { return a.Tier == schemas.TierLow }):
		terms = append(terms, term("source", "only low-tier sources"))
	case all(func(a *account) bool { return a.Kind == schemas.AccountMail }):
		terms = append(terms, term("source", "only personal mail"))
	case all(func(a *account) bool { return a.Kind == schemas.AccountCommunity }):
		terms = append(terms, term("source", "only community posts"))
	}
	return terms
}

func evidenceOf(document *schemas.Document, title, snippet string) schemas.Evidence {
	return schemas.Evidence{
		SourceID: finding.DocumentSource(document.ID), URL: document.URL, Title: title, Snippet: snippet,
		Role: schemas.RoleSupports, Tier: document.Tier, Grounded: true, Restricted: document.Restricted,
	}
}
