package resolve

import (
	"fmt"
	"maps"
	"math"
	"slices"

	"github.com/placegate/placegate/schemas"
	"github.com/placegate/placegate/stages/internal/gate"
	"github.com/placegate/placegate/stages/internal/gazetteer"
	"github.com/placegate/placegate/stages/internal/lexicon"
	"github.com/placegate/placegate/stages/internal/placetable"
)

// proposal is an alias that clicks suggest for an entity.
type proposal struct {
	entity  schemas.EntityID
	subject schemas.SourceID
	text    string
	// clicks are those on the entity after the query, and others those on any other.
	clicks, others int64
	// taken says that the text is the very name of another place.
	taken bool
}

type aliasKey struct {
	entity schemas.EntityID
	key    string
}

// proposeAliases sends through the gate each query after which people chose a place that its spelling does not lead to.
// An answered proposal keeps its wording, and outlives the log that it came from.
func (n *night) proposeAliases(index *gazetteer.Index) {
	var proposals []*proposal
	known := map[aliasKey]*proposal{}
	propose := func(entity schemas.EntityID, subject schemas.SourceID, text string) *proposal {
		key := aliasKey{entity, lexicon.Key(text)}
		if known[key] == nil {
			known[key] = &proposal{entity: entity, subject: subject, text: text}
			proposals = append(proposals, known[key])
		}
		return known[key]
	}
	for _, entry := range n.gate.Decisions(schemas.FactSearchAlias) {
		judged := entry.Decision.Judged
		if entity, found := index.Lookup(string(judged.Subject)); found {
			propose(entity.ID, judged.Subject, judged.Value)
		}
	}
	for _, s := range n.searches {
		for _, id := range slices.Sorted(maps.Keys(s.clicks)) {
			sources := index.SourceIDs(id)
			if s.clicks[id] < frequent || len(sources) == 0 {
				continue
			}
			if reached, taken := standing(index, s.text(), id); !reached {
				p := propose(id, sources[0], s.text())
				p.clicks, p.others, p.taken = s.clicks[id], sum(s.clicks)-s.clicks[id], taken
			}
		}
	}
	for _, p := range proposals {
		verdict := n.gate.Decide(n.claimOf(p))
		n.verdicts = append(n.verdicts, verdict)
		alias := n.gate.Correction(&verdict)
		if verdict.Region == schemas.RegionAccept {
			alias = p.text
		}
		if alias != "" {
			n.aliases = append(n.aliases, gazetteer.NameRow{EntityID: p.entity, Name: alias, Kind: schemas.NameAlias})
		}
	}
}

// standing reports whether a text leads to an entity by more than a guess at initials, and whether it names another exactly.
func standing(index *gazetteer.Index, text string, id schemas.EntityID) (reached, taken bool) {
	for _, found := range index.Resolve(gazetteer.Query{Text: text, Typing: true, Limit: mostCandidates}) {
		reached = reached || (found.ID == id && found.How != gazetteer.HowInitials)
		taken = taken || (found.ID != id && found.How == gazetteer.HowExact)
	}
	return reached, taken
}

func (n *night) claimOf(p *proposal) gate.Claim {
	// With the default thresholds, three clicks that agree ask a person, and sixteen are accepted.
	const priorBits, bitsPerDoubling, mostVolumeBits, dissentFactor = -1.0, 0.75, 5, 4
	claim := gate.Claim{
		FactType: schemas.FactSearchAlias, Subject: p.subject, Value: p.text,
		// An answer holds however the counts change.
		Basis: []string{p.text},
		Terms: []schemas.Term{{Name: "prior", Level: "clicks", Weight: priorBits}},
	}
	source, snippet := schemas.SourceID("ledger"), fmt.Sprintf("Searches for “%s” once led here; the log no longer says so.", p.text)
	if p.clicks > 0 {
		agreement := float64(p.clicks) / float64(p.clicks+p.others)
		volume := min(math.Log2(float64(p.clicks))*bitsPerDoubling, mostVolumeBits)
		claim.Terms = append(claim.Terms,
			schemas.Term{Name: "clicks", Level: fmt.Sprint(p.clicks), Weight: volume},
			schemas.Term{Name: "agreement", Level: fmt.Sprintf("%.0f%%", 100*agreement), Weight: dissentFactor * math.Log2(agreement)},
		)
		source = schemas.SourceID(placetable.Stem(n.options.Clicks))
		snippet = fmt.Sprintf("%d of the %d clicks after a search for “%s” chose this place.", p.clicks, p.clicks+p.others, p.text)
	}
	if p.taken {
		claim.Terms = append(claim.Terms, gate.Doubt("names_another_place"))
	}
	claim.Evidence = []schemas.Evidence{{SourceID: source + "/" + schemas.SourceID(p.text), Snippet: snippet, Role: schemas.RoleSupports}}
	return claim
}
