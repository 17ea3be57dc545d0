package research

import (
	"slices"

	"github.com/placegate/placegate/schemas"
	"github.com/placegate/placegate/stages/internal/channels"
	"github.com/placegate/placegate/stages/internal/crawl"
)

// A scorer that calls most of the open web primary is too generous. The warning needs enough domains to mean something.
const (
	swollenShare = 0.5
	leastDomains = 10
)

var tiers = []schemas.Tier{schemas.TierPrimary, schemas.TierReputable, schemas.TierUnknown, schemas.TierLow}

func figure(name schemas.MeasureName, unit schemas.Unit, value float64) schemas.Measure {
	return schemas.Measure{Name: name, Unit: unit, Value: &value}
}

func share(name schemas.MeasureName, part, whole int) schemas.Measure {
	measure := figure(name, schemas.UnitShare, float64(part)/float64(whole))
	measure.Observations = int64(whole)
	return measure
}

func (n *night) measures() []schemas.Measure {
	measures := []schemas.Measure{figure("documents", schemas.UnitCount, float64(len(n.shelf)))}
	if used := n.budget.Used(); used.Calls > 0 {
		measures = append(measures,
			figure("model_tokens", schemas.UnitCount, float64(used.Tokens())), figure(schemas.MeasureModelCost, schemas.UnitMoney, used.Cost))
	}
	if n.options.cascades() {
		measures = append(measures, figure("research_waiting", schemas.UnitCount, float64(n.waiting)))
	}
	return slices.Concat(measures, n.tierMeasures(), n.stepMeasures())
}

// tierMeasures count a host once, so that one large site does not set the distribution.
func (n *night) tierMeasures() []schemas.Measure {
	type rated struct {
		host string
		tier schemas.Tier
	}
	seen, counts := map[rated]bool{}, map[schemas.Tier]int{}
	// The user chose the developers, so their tier says nothing of the rules.
	for _, document := range n.shelf {
		source := rated{crawl.Host(document.URL), document.Tier}
		if source.host != "" && document.Channel != channels.Developer && !seen[source] {
			seen[source] = true
			counts[source.tier]++
		}
	}
	if len(seen) == 0 {
		return nil
	}
	var measures []schemas.Measure
	for _, tier := range tiers {
		measure := share("source_tier_share", counts[tier], len(seen))
		measure.Slice = string(tier)
		measures = append(measures, measure)
	}
	swollen := figure("primary_swollen", schemas.UnitFlag, 0)
	if len(seen) >= leastDomains && float64(counts[schemas.TierPrimary]) > swollenShare*float64(len(seen)) {
		*swollen.Value, swollen.Note = 1, "More than half of the hosts are rated primary. Check the trust section of the configuration."
		n.env.Log.Warn("more than half of the hosts are rated primary", "primary", counts[schemas.TierPrimary], "hosts", len(seen))
	}
	return append(measures, swollen)
}

func (n *night) stepMeasures() []schemas.Measure {
	var measures []schemas.Measure
	for _, step := range []schemas.Step{schemas.StepSearch, schemas.StepDeveloperSite, schemas.StepOwnSite} {
		outcomes := map[schemas.Outcome]int{}
		for _, row := range n.inquiries {
			if row.Step == step {
				outcomes[row.Outcome]++
			}
		}
		if answered := outcomes[schemas.OutcomeFound] + outcomes[schemas.OutcomeNoData]; answered > 0 {
			measure := share("research_no_data_rate", outcomes[schemas.OutcomeNoData], answered)
			measure.Slice = string(step)
			measures = append(measures, measure)
		}
	}
	return measures
}
