package scorecard

import (
	"fmt"
	"math"

	"github.com/placegate/placegate/schemas"
)

// Options are the rates behind the costs. One that is 0 is unknown, and a cost that needs it is not measured.
type Options struct {
	// Market is the name in the report's title, and Gate the configured settings.
	Market string       `yaml:"-"`
	Gate   schemas.Gate `yaml:"-"`
	// Currency is written after each sum, such as "EUR".
	Currency string `yaml:"currency"`
	// HourlyRate is the fully loaded cost of an hour of a curator or an auditor.
	HourlyRate float64 `yaml:"hourly_rate"`
	// ReviewMinutes is how long a decision takes. It serves until the ledger has timed some.
	ReviewMinutes float64 `yaml:"review_minutes"`
	// ManualMinutes is how long a fact takes with no pipeline.
	ManualMinutes float64 `yaml:"manual_minutes"`
	// Engineering is the amortised cost of building and running the market's pipeline, which a release's verdicts share.
	Engineering float64 `yaml:"engineering"`
}

// Validate reports a rate that makes no sense.
func (o Options) Validate() error {
	for _, rate := range []struct {
		key   string
		value float64
	}{
		{"hourly_rate", o.HourlyRate}, {"review_minutes", o.ReviewMinutes}, {"manual_minutes", o.ManualMinutes}, {"engineering", o.Engineering},
	} {
		if !(rate.value >= 0) || math.IsInf(rate.value, 1) {
			return fmt.Errorf("%s is a number from 0 up, not %v", rate.key, rate.value)
		}
	}
	return nil
}
