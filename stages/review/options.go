package review

import (
	"errors"
	"fmt"
	"maps"
	"slices"

	"github.com/placegate/placegate/schemas"
)

// maxSLADays is ten years, which keeps due dates within four-digit years.
const maxSLADays = 3650

// Options say how long a question may wait, and how much of a first load is asked.
type Options struct {
	// SLADays is how many days a question of the semantic queue may wait.
	SLADays int `yaml:"sla_days"`
	// BoundarySLADays is the same for the boundary queue.
	BoundarySLADays int `yaml:"boundary_sla_days"`
	// TypeSLADays overrides those for single fact types.
	TypeSLADays map[schemas.FactType]int `yaml:"type_sla_days"`
	// FirstLoadSample is how many questions of each fact type a market's first load asks. With 0 there is no backlog.
	FirstLoadSample int `yaml:"first_load_sample"`
	// Seed picks that sample.
	Seed int64 `yaml:"seed"`
}

// DefaultOptions returns settings that suit a queue which is worked once a week.
func DefaultOptions() Options {
	return Options{SLADays: 7, BoundarySLADays: 14, FirstLoadSample: 100, Seed: 1}
}

// Validate reports settings that make no sense.
func (o Options) Validate() error {
	err := errors.Join(validateDays("sla_days", o.SLADays), validateDays("boundary_sla_days", o.BoundarySLADays))
	for _, factType := range slices.Sorted(maps.Keys(o.TypeSLADays)) {
		err = errors.Join(err, validateDays("type_sla_days of "+string(factType), o.TypeSLADays[factType]))
	}
	if o.FirstLoadSample < 0 {
		err = errors.Join(err, errors.New("first_load_sample cannot be negative; 0 asks every question"))
	}
	return err
}

func validateDays(key string, days int) error {
	if days < 0 || days > maxSLADays {
		return fmt.Errorf("%s is a number of days from 0 to %d, not %d", key, maxSLADays, days)
	}
	return nil
}

func (o Options) slaDays(factType schemas.FactType) int {
	if days, set := o.TypeSLADays[factType]; set {
		return days
	}
	if queueOf(factType) == schemas.QueueBoundary {
		return o.BoundarySLADays
	}
	return o.SLADays
}
