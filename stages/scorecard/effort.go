package scorecard

import (
	"math"

	"github.com/placegate/placegate/schemas"
)

const recentDays = 30

// answers is the time that people took over some answers.
type answers struct {
	count, timed, seconds float64
}

// mean is NaN if none was timed.
func (a answers) mean() float64 {
	if a.timed == 0 {
		return math.NaN()
	}
	return a.seconds / a.timed
}

// effort is what people have done about one fact type, or about all.
type effort struct {
	decisions, labels              answers
	overturned                     float64
	recentDecisions, recentReports float64
	// caught holds the verdicts that a curator rejected, and the accepts that an auditor found false.
	caught map[schemas.VerdictID]bool
}

type efforts map[schemas.FactType]*effort

func (e efforts) of(factType schemas.FactType) *effort {
	if e[factType] == nil {
		e[factType] = &effort{caught: map[schemas.VerdictID]bool{}}
	}
	return e[factType]
}

// both returns the two efforts that something about a fact type adds to.
func (e efforts) both(factType schemas.FactType) [2]*effort {
	return [2]*effort{e.of(factType), e.of(wholeMarket)}
}

func (n *night) measureEffort(entries []schemas.Entry) efforts {
	all, anyReport := efforts{}, false
	// The first entry of a group has the time of them all.
	timedGroups := map[string]bool{}
	for _, entry := range entries {
		if entry.Group != "" && entry.Seconds > 0 {
			timedGroups[entry.Group] = true
		}
	}
	for i := range entries {
		entry := &entries[i]
		recent := flag(!entry.At.Before(n.asOf.Add(-(recentDays - 1) * day)))
		timed := flag(entry.Seconds > 0 || timedGroups[entry.Group])
		switch entry.Kind {
		case schemas.EntryDecision:
			for _, each := range all.both(entry.Decision.FactType) {
				each.addDecision(entry, timed, recent)
			}
		case schemas.EntryLabel:
			for _, each := range all.both(entry.Label.FactType) {
				each.addLabel(entry, timed)
			}
		case schemas.EntryReport:
			anyReport = true
			all.of(wholeMarket).recentReports += recent
			for _, field := range entry.Statement.Fields {
				all.of(field.FactType).recentReports += recent
			}
		}
	}
	for _, factType := range append(n.factTypes(), wholeMarket) {
		n.putEffort(factType, all.of(factType), anyReport)
	}
	return all
}

// addDecision counts the time of a skip, but not the skip.
func (e *effort) addDecision(entry *schemas.Entry, timed, recent float64) {
	e.decisions.seconds += entry.Seconds
	if entry.Decision.Answer == schemas.AnswerSkip {
		return
	}
	e.decisions.count++
	e.decisions.timed += timed
	e.recentDecisions += recent
	if entry.Decision.Answer == schemas.AnswerAccept {
		delete(e.caught, entry.Decision.VerdictID)
		return
	}
	e.overturned++
	e.caught[entry.Decision.VerdictID] = true
}

func (e *effort) addLabel(entry *schemas.Entry, timed float64) {
	e.labels.count++
	e.labels.timed += timed
	e.labels.seconds += entry.Seconds
	label := entry.Label
	if label.Routed == schemas.RegionAccept && label.Answer == schemas.AnswerNo && label.Question != schemas.AuditCollapsed {
		e.caught[label.VerdictID] = true
	}
}

func (n *night) putEffort(factType schemas.FactType, e *effort, anyReport bool) {
	n.card.set(recentDecisions, factType, e.recentDecisions)
	n.card.put(schemas.Measure{
		Name: overturnRate, FactType: factType, Value: new(e.overturned / e.decisions.count), Observations: int64(e.decisions.count),
	})
	n.card.put(schemas.Measure{
		Name: reviewSeconds, FactType: factType, Value: new(e.decisions.mean()), Observations: int64(e.decisions.timed),
	})
	// Until someone has looked, or users have a way to report, none is not a count of anything.
	if e.decisions.count+e.labels.count > 0 {
		n.card.set(errorsCaught, factType, float64(len(e.caught)))
	}
	if anyReport {
		n.card.set(recentReports, factType, e.recentReports)
	}
}
