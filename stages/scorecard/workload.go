package scorecard

import (
	"time"

	"github.com/placegate/placegate/schemas"
)

const day = 24 * time.Hour

// load counts verdicts by what became of them.
type load struct {
	verdicts, accepted float64
	// byPeople counts those that a person decided or must decide.
	autoAccepted, autoRejected, byPeople float64
}

func (n *night) measureWorkload() map[schemas.FactType]*load {
	loads := map[schemas.FactType]*load{wholeMarket: {}}
	for _, audit := range n.audits {
		loads[audit.FactType] = &load{}
		for _, verdict := range audit.Verdicts {
			byPerson := verdict.Ruling == schemas.RulingDecision || verdict.Channel == schemas.ChannelCurator
			loads[audit.FactType].add(verdict.Region, byPerson)
			loads[wholeMarket].add(verdict.Region, byPerson)
		}
	}
	for factType, each := range loads {
		n.card.set(verdictCount, factType, each.verdicts)
		n.card.set(acceptedCount, factType, each.accepted)
		n.card.set(autoAccepted, factType, each.autoAccepted/each.verdicts)
		n.card.set(leftToPeople, factType, each.byPeople/each.verdicts)
		n.card.set(autoRejected, factType, each.autoRejected/each.verdicts)
	}
	return loads
}

func (l *load) add(region schemas.Region, byPerson bool) {
	l.verdicts++
	if region == schemas.RegionAccept {
		l.accepted++
	}
	switch {
	case byPerson || region == schemas.RegionReview:
		l.byPeople++
	case region == schemas.RegionAccept:
		l.autoAccepted++
	default:
		l.autoRejected++
	}
}

// queued is the columns of a schemas.QueueItem that are counted.
type queued struct {
	FactType schemas.FactType  `parquet:"fact_type,dict"`
	Queue    schemas.QueueName `parquet:"queue,dict"`
	Since    string            `parquet:"since,dict"`
	Due      string            `parquet:"due,optional,dict"`
	Backlog  bool              `parquet:"backlog"`
}

type waiting struct {
	depth, overdue, backlog float64
	// since is the earliest date from which an item has waited, the backlog aside.
	since string
}

func (w waiting) with(item queued, today string) waiting {
	if item.Backlog {
		w.backlog++
		return w
	}
	w.depth++
	if (&schemas.QueueItem{Due: item.Due}).Overdue(today) {
		w.overdue++
	}
	if w.since == "" || item.Since < w.since {
		w.since = item.Since
	}
	return w
}

func (n *night) measureQueue(items []queued) {
	groups, today := map[figure]waiting{{}: {}}, n.date()
	for _, factType := range n.factTypes() {
		groups[figure{factType: factType}] = waiting{}
	}
	for _, item := range items {
		for _, group := range []figure{{}, {factType: item.FactType}, {slice: string(item.Queue)}} {
			groups[group] = groups[group].with(item, today)
		}
	}
	for group, each := range groups {
		put := func(name schemas.MeasureName, value float64) {
			n.card.put(schemas.Measure{Name: name, FactType: group.factType, Slice: group.slice, Value: &value})
		}
		put(queueDepth, each.depth)
		put(queueOverdue, each.overdue)
		if group.slice != "" {
			continue
		}
		put(queueBacklog, each.backlog)
		if since, err := time.Parse(time.DateOnly, each.since); err == nil {
			put(queueOldest, max(float64(n.asOf.Sub(since)/day), 0))
		}
	}
}
