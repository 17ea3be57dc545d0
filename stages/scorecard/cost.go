package scorecard

import (
	"maps"
	"math"
	"slices"
	"time"

	"github.com/placegate/placegate/schemas"
)

// measureCosts follows the Living Map's section 4.4, with the audit's time added:
//
//	(models + verdicts left to people × time a decision × rate + audit time × rate + engineering) ÷ accepted
//
// What is not of one fact type is shared by their numbers of verdicts. An unknown time is NaN, and so is all that needs it.
func (n *night) measureCosts(loads map[schemas.FactType]*load, all efforts, models map[schemas.FactType]float64) {
	n.putModelCosts(models)
	if n.HourlyRate == 0 {
		for _, name := range []schemas.MeasureName{costPerFact, costPerError} {
			n.card.put(schemas.Measure{Name: name, Note: "needs scorecard.hourly_rate"})
		}
		return
	}
	perSecond := n.HourlyRate / time.Hour.Seconds()
	n.card.set(manualCost, wholeMarket, minutesOrUnknown(n.ManualMinutes)*perSecond)

	market := all.of(wholeMarket)
	shared := models[wholeMarket] + n.Engineering
	var marketCost, marketSpent float64
	for _, factType := range n.factTypes() {
		own, verdicts := all.of(factType), loads[factType]
		aDecision := firstKnown(own.decisions.mean(), market.decisions.mean(), minutesOrUnknown(n.ReviewMinutes))
		auditing := times(own.labels.count, firstKnown(own.labels.mean(), market.labels.mean(), aDecision))
		cost := (times(verdicts.byPeople, aDecision)+auditing)*perSecond + models[factType] + shared*verdicts.verdicts/loads[wholeMarket].verdicts
		spent := (times(own.decisions.count, aDecision) + auditing) * perSecond
		n.putCosts(factType, cost, verdicts.accepted, spent, len(own.caught))
		marketCost, marketSpent = marketCost+cost, marketSpent+spent
	}
	caught := 0
	for _, factType := range n.factTypes() {
		caught += len(all.of(factType).caught)
	}
	n.putCosts(wholeMarket, marketCost, loads[wholeMarket].accepted, marketSpent, caught)
}

func (n *night) putModelCosts(models map[schemas.FactType]float64) {
	total := 0.0
	for _, factType := range slices.Sorted(maps.Keys(models)) {
		total += models[factType]
		n.card.set(schemas.MeasureModelCost, factType, models[factType])
		n.card.set(schemas.MeasureModelCost, wholeMarket, total)
	}
}

func (n *night) putCosts(factType schemas.FactType, cost, accepted, spent float64, caught int) {
	perFact := schemas.Measure{Name: costPerFact, FactType: factType, Value: new(cost / accepted)}
	switch {
	case math.IsNaN(cost):
		perFact.Note = "needs a timed decision, or scorecard.review_minutes"
	case accepted > 0 && n.card[figure{name: acceptError, factType: factType}].Value == nil:
		perFact.Note = "at an error that is not measured"
	}
	n.card.put(perFact)
	n.card.put(schemas.Measure{Name: costPerError, FactType: factType, Value: new(spent / float64(caught)), Observations: int64(caught)})
}

// minutesOrUnknown converts a setting to seconds.
func minutesOrUnknown(minutes float64) float64 {
	if minutes == 0 {
		return math.NaN()
	}
	return minutes * time.Minute.Seconds()
}

func firstKnown(values ...float64) float64 {
	for _, value := range values {
		if !math.IsNaN(value) {
			return value
		}
	}
	return math.NaN()
}

// times multiplies, except that none of something takes no time even if its time is unknown.
func times(count, seconds float64) float64 {
	if count == 0 {
		return 0
	}
	return count * seconds
}
