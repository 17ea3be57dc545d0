package link

import (
	"cmp"
	"errors"
	"fmt"

	"github.com/placegate/placegate/schemas"
)

// Options are the settings of linkage.
type Options struct {
	// Thresholds cut the scores of links into the gate's regions.
	Thresholds schemas.Thresholds `yaml:"-"`
	// Gate holds the error target, and the settings of single fact types. Thresholds stands in for its own.
	Gate schemas.Gate `yaml:"-"`
	// MinScore is the lowest score of a pair that is written. Pairs that a veto or a label settles, and those named as
	// part and whole, are written whatever they score.
	MinScore float64 `yaml:"min_score"`
	// Prior is the path of a prior file, as [WritePrior] makes. With none, the built-in priors are used.
	Prior string `yaml:"prior"`
	// MaxDrift is how far, in bits, a fresh fit may lie from the previous release's model before it replaces it.
	MaxDrift float64 `yaml:"max_drift"`
	// Refit replaces the previous release's models whatever their drift.
	Refit bool `yaml:"refit"`
}

// DefaultOptions returns the settings that serve with no set-up.
func DefaultOptions() Options {
	return Options{Thresholds: schemas.DefaultGate().Thresholds, Gate: schemas.DefaultGate(), MinScore: 0.01, MaxDrift: 0.5}
}

// Validate reports a setting that is out of range.
func (o Options) Validate() error {
	if err := o.Thresholds.Validate(); err != nil {
		return err
	}
	if !(o.MinScore >= 0 && o.MinScore <= 1) {
		return fmt.Errorf("min_score must lie between 0 and 1, but is %v", o.MinScore)
	}
	if !(o.MaxDrift >= 0) {
		return errors.New("max_drift must not be negative")
	}
	return nil
}

func (o Options) gate() schemas.Gate {
	settings := o.Gate
	settings.Thresholds, settings.TargetError = o.Thresholds, cmp.Or(settings.TargetError, schemas.DefaultGate().TargetError)
	return settings
}

func (o Options) inputs() []string {
	if o.Prior == "" {
		return nil
	}
	return []string{o.Prior}
}
