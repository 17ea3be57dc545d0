package research

import (
	"cmp"
	"maps"
	"slices"
	"strings"
	"sync"

	"github.com/placegate/placegate/pipeline"
	"github.com/placegate/placegate/schemas"
	"github.com/placegate/placegate/stages/internal/crawl"
	"github.com/placegate/placegate/stages/internal/embedded"
	"github.com/placegate/placegate/stages/internal/fetch"
	"github.com/placegate/placegate/stages/internal/fields"
)

const (
	factWebsite schemas.FactType = "website"
	factHours   schemas.FactType = "opening_hours"
)

// mostAttempts is on how many nights a lead is followed while its sources cannot be reached.
const mostAttempts = 3

// needs is the form of needs.yaml, which explains each part.
type needs struct {
	Wanted      map[schemas.EntityType][]schemas.FactType `yaml:"wanted"`
	OfQuery     []schemas.FactType                        `yaml:"of_a_query"`
	OfWebsite   []schemas.FactType                        `yaml:"of_a_website"`
	SearchWords map[schemas.FactType]string               `yaml:"search_words"`
	HoursLinks  []string                                  `yaml:"hours_links"`
}

var loadNeeds = sync.OnceValue(func() needs { return embedded.MustLoad[needs]("cascade/needs.yaml") })

// lead is a reason to research a place or a query.
type lead struct {
	// place is nil for a query, and for a name that waits in review.
	place   *place
	name    string
	trigger schemas.Trigger
	cause   string
	wanted  []schemas.FactType
	// ownSite marks one that only asks a business's website.
	ownSite bool
}

// leadKey is what makes two leads the same.
type leadKey struct {
	subject string
	trigger schemas.Trigger
	cause   string
}

func (l *lead) entity() schemas.EntityID {
	if l.place == nil {
		return ""
	}
	return l.place.ID
}

// isUnconfirmed reports a name that documents give and the gate has not accepted.
func (l *lead) isUnconfirmed() bool {
	return l.place == nil && l.trigger == schemas.TriggerFlag
}

func (l *lead) key() leadKey {
	return leadKey{cmp.Or(string(l.entity()), l.name), l.trigger, l.cause}
}

// leads returns those that are not yet settled, the most urgent first.
func (n *night) leads() ([]lead, error) {
	flagged, err := n.flags()
	if err != nil {
		return nil, err
	}
	queries, err := n.queries()
	if err != nil {
		return nil, err
	}
	settled := settledLeads(n.inquiries)
	var open []lead
	for _, lead := range slices.Concat(n.corrections(), n.creations(), queries, flagged, n.websites()) {
		if !settled[lead.key()] {
			settled[lead.key()] = true
			open = append(open, lead)
		}
	}
	return open, nil
}

// settledLeads returns the leads that were followed on some night with no step failing, or on too many.
func settledLeads(inquiries []schemas.Inquiry) map[leadKey]bool {
	failedOn := map[leadKey]map[string]bool{}
	for _, row := range inquiries {
		key := leadKey{cmp.Or(string(row.EntityID), row.Name), row.Trigger, row.Cause}
		if failedOn[key] == nil {
			failedOn[key] = map[string]bool{}
		}
		failedOn[key][row.AskedOn] = failedOn[key][row.AskedOn] || row.Outcome == schemas.OutcomeFailed
	}
	settled := map[leadKey]bool{}
	for key, nights := range failedOn {
		settled[key] = len(nights) >= mostAttempts || slices.Contains(slices.Collect(maps.Values(nights)), false)
	}
	return settled
}

func leadOn(place *place, trigger schemas.Trigger, cause string, wanted ...schemas.FactType) lead {
	return lead{place: place, name: place.Name, trigger: trigger, cause: cause, wanted: wanted}
}

// corrections are what users report, what a curator rejects, and what a curator withdraws without knowing better.
// A curator's own value outranks whatever research could find.
func (n *night) corrections() []lead {
	var leads []lead
	for _, entry := range n.env.Ledger() {
		var about *place
		var wanted []schemas.FactType
		if decision := entry.Decision; decision != nil && decision.Answer == schemas.AnswerReject {
			about, wanted = n.atlas.find("", decision.Subject), []schemas.FactType{decision.FactType}
		} else if entry.Statement != nil {
			about = n.atlas.find(entry.Statement.EntityID, entry.Statement.Subject)
			for _, field := range entry.Statement.Fields {
				if entry.Kind == schemas.EntryReport || field.Value == "" {
					wanted = append(wanted, field.FactType)
				}
			}
		}
		if wanted = slices.DeleteFunc(wanted, isNoField); about != nil && len(wanted) > 0 {
			leads = append(leads, leadOn(about, schemas.TriggerCorrection, string(entry.ID), wanted...))
		}
	}
	return leads
}

func isNoField(factType schemas.FactType) bool {
	_, isField := fields.Get(factType)
	return !isField
}

// flags are the fields that waited in review last night. A place whose name did is not in the graph, and is sought by that name.
func (n *night) flags() ([]lead, error) {
	type verdict struct {
		Subject  schemas.SourceID `parquet:"subject"`
		FactType schemas.FactType `parquet:"fact_type,dict"`
		Region   schemas.Region   `parquet:"region,dict"`
	}
	var unconfirmed, leads []lead
	for row, err := range pipeline.ReadPrevious(n.env, narrow[verdict](schemas.Verdicts.TableInfo)) {
		if err != nil {
			return nil, err
		}
		if row.Region != schemas.RegionReview || isNoField(row.FactType) {
			continue
		}
		cause, wanted := string(row.FactType), []schemas.FactType{row.FactType}
		key, isOurs := strings.CutPrefix(string(row.Subject), schemas.ResearchSource+"/")
		if about := n.atlas.find("", row.Subject); about != nil {
			leads = append(leads, leadOn(about, schemas.TriggerFlag, cause, wanted...))
		} else if name := n.claims[key].openName; isOurs && name != "" && row.FactType == schemas.FactName {
			unconfirmed = append(unconfirmed, lead{name: name, trigger: schemas.TriggerFlag, cause: cause, wanted: wanted})
		}
	}
	return append(unconfirmed, leads...), nil
}

func (n *night) queries() ([]lead, error) {
	var leads []lead
	for row, err := range pipeline.ReadPrevious(n.env, schemas.QueryLeads) {
		if err != nil {
			return nil, err
		}
		leads = append(leads, lead{name: row.Query, trigger: schemas.TriggerQuery, wanted: loadNeeds().OfQuery})
	}
	return leads, nil
}

// newestFirst returns the places that a test keeps.
func (a *atlas) newestFirst(keep func(*place) bool) []*place {
	var kept []*place
	for _, place := range a.places {
		if keep(place) {
			kept = append(kept, place)
		}
	}
	slices.SortFunc(kept, func(a, b *place) int { return cmp.Or(cmp.Compare(b.CreatedOn, a.CreatedOn), cmp.Compare(a.ID, b.ID)) })
	return kept
}

// creations leave out what a market's first load took from the map, which is not new.
func (n *night) creations() []lead {
	wanted := loadNeeds().Wanted
	var leads []lead
	for _, place := range n.atlas.newestFirst(func(p *place) bool { return p.Announced || p.CreatedOn > n.atlas.firstLoad }) {
		if len(wanted[place.Type]) > 0 {
			leads = append(leads, leadOn(place, schemas.TriggerCreation, "", wanted[place.Type]...))
		}
	}
	return leads
}

// websites are read once, and again when the address or the map's hours change. Those of places with no hours come first.
func (n *night) websites() []lead {
	var filling, checking []lead
	answered := n.answeredSites()
	for _, place := range n.atlas.newestFirst(func(p *place) bool { return n.ownSites[p.ID] != "" }) {
		cause, hours := n.ownSites[place.ID], n.atlas.attribute(place.ID, factHours)
		if hours.Value != "" && !strings.HasPrefix(string(hours.SourceID), schemas.ResearchSource+"/") {
			cause += " " + hours.Value
		}
		lead := leadOn(place, schemas.TriggerCreation, cause, loadNeeds().OfWebsite...)
		// Hours that a site has disputed leave the graph while they are in review, which is no reason to ask it again.
		if lead.ownSite = true; hours.Value != "" {
			checking = append(checking, lead)
		} else if answered[place.ID].Request != fetch.Redact(n.ownSites[place.ID]) {
			filling = append(filling, lead)
		}
	}
	return append(filling, checking...)
}

// answeredSites returns the last reading of each business's website that did not fail.
func (n *night) answeredSites() map[schemas.EntityID]schemas.Inquiry {
	last := map[schemas.EntityID]schemas.Inquiry{}
	for _, row := range n.inquiries {
		if row.Step == schemas.StepOwnSite && row.Outcome != schemas.OutcomeFailed {
			last[row.EntityID] = row
		}
	}
	return last
}

// ownSites returns the website of each business that has one to itself. A chain's speaks for no one branch.
func (a *atlas) ownSites() map[schemas.EntityID]string {
	sites, users := map[schemas.EntityID]string{}, map[schemas.DocumentID]int{}
	for id, place := range a.places {
		site := a.attribute(id, factWebsite).Value
		if site == "" || place.Type != schemas.TypePOI {
			continue
		}
		if !strings.Contains(site, "://") {
			site = "https://" + site
		}
		sites[id] = site
		users[crawl.PageID(site)]++
	}
	maps.DeleteFunc(sites, func(_ schemas.EntityID, site string) bool { return users[crawl.PageID(site)] > 1 })
	return sites
}
