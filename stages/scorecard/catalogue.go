package scorecard

import (
	"strings"
	"sync"

	"github.com/placegate/placegate/schemas"
	"github.com/placegate/placegate/stages/internal/embedded"
)

// The measures that this stage takes. The catalogue describes them, and those that other stages supply.
const (
	acceptError     schemas.MeasureName = "accept_error"
	reviewTrue      schemas.MeasureName = "review_true_share"
	falseReject     schemas.MeasureName = "false_reject_rate"
	unsupported     schemas.MeasureName = "entailment_failure_rate"
	wrongDemotions  schemas.MeasureName = "wrong_demotion_rate"
	reviewerMisses  schemas.MeasureName = "reviewer_miss_rate"
	wrongCollapses  schemas.MeasureName = "wrong_collapse_rate"
	kappa           schemas.MeasureName = "kappa"
	labelsWanted    schemas.MeasureName = "labels_wanted"
	acceptThreshold schemas.MeasureName = "accept_threshold"
	targetError     schemas.MeasureName = "target_error"
	suspended       schemas.MeasureName = "suspended"
	brier           schemas.MeasureName = "brier_score"
	calibratedBrier schemas.MeasureName = "calibrated_brier_score"
	verdictCount    schemas.MeasureName = "verdicts"
	acceptedCount   schemas.MeasureName = "accepted"
	autoAccepted    schemas.MeasureName = "auto_accept_share"
	leftToPeople    schemas.MeasureName = "review_share"
	autoRejected    schemas.MeasureName = "auto_reject_share"
	queueDepth      schemas.MeasureName = "queue_depth"
	queueOverdue    schemas.MeasureName = "queue_overdue"
	queueOldest     schemas.MeasureName = "queue_oldest_days"
	queueBacklog    schemas.MeasureName = "queue_backlog"
	recentDecisions schemas.MeasureName = "decisions"
	overturnRate    schemas.MeasureName = "overturn_rate"
	reviewSeconds   schemas.MeasureName = "review_seconds"
	costPerFact     schemas.MeasureName = "cost_per_accepted_fact"
	manualCost      schemas.MeasureName = "manual_cost_per_fact"
	errorsCaught    schemas.MeasureName = "errors_caught"
	costPerError    schemas.MeasureName = "cost_per_caught_error"
	recentReports   schemas.MeasureName = "correction_reports"
)

// wholeMarket stands in for the fact type of a figure that is of them all.
const wholeMarket schemas.FactType = ""

type section struct {
	Title    string        `yaml:"title"`
	Measures []description `yaml:"measures"`
}

type description struct {
	Name  schemas.MeasureName `yaml:"name"`
	Unit  schemas.Unit        `yaml:"unit"`
	Title string              `yaml:"title"`
	About string              `yaml:"about"`
	// Of is "type" for each fact type, "both" for the whole market too, and empty for that alone.
	Of string `yaml:"of"`
}

func (d description) expectedOf(factType schemas.FactType) bool {
	if factType == wholeMarket {
		return d.Of != "type"
	}
	return d.Of != ""
}

var catalogue = sync.OnceValue(func() []section { return embedded.MustLoad[[]section]("scorecard/measures.yaml") })

// describe returns what the catalogue says of a measure, or for one that it lacks, what the name says.
func describe(name schemas.MeasureName) (found description, listed bool) {
	for _, each := range catalogue() {
		for _, measure := range each.Measures {
			if measure.Name == name {
				return measure, true
			}
		}
	}
	return description{Name: name, Unit: schemas.UnitNumber, Title: strings.ReplaceAll(string(name), "_", " ")}, false
}
