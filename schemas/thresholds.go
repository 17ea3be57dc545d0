package schemas

import (
	"errors"
	"fmt"
	"maps"
	"slices"
)

// Thresholds are the two scores that cut the gate into its three regions.
type Thresholds struct {
	// Accept is the lowest score that is accepted.
	Accept float64 `yaml:"accept" json:"accept"`
	// Review is the lowest score that is not rejected.
	Review float64 `yaml:"review" json:"review"`
}

// Validate reports thresholds that do not make three regions.
func (t Thresholds) Validate() error {
	if 0 <= t.Review && t.Review <= t.Accept && t.Accept <= 1 {
		return nil
	}
	return fmt.Errorf("thresholds need 0 ≤ review ≤ accept ≤ 1, but review is %v and accept is %v", t.Review, t.Accept)
}

// Gate is the configured settings of the gate. A calibration in the ledger outranks them.
type Gate struct {
	// Thresholds are those of links, whose scores are estimated probabilities.
	Thresholds `yaml:",inline"`
	// Facts are the thresholds of every other fact type.
	Facts Thresholds `yaml:"facts"`
	// TargetError is the share of a fact type's accepts that may be wrong.
	TargetError float64 `yaml:"target_error"`
	// Types overrides those for single fact types.
	Types map[FactType]GateOverride `yaml:"types"`
}

// GateOverride is the settings of one fact type. Those that are nil stay as they are.
type GateOverride struct {
	Accept      *float64 `yaml:"accept"`
	Review      *float64 `yaml:"review"`
	TargetError *float64 `yaml:"target_error"`
}

// DefaultGate returns the settings that serve before any calibration. Those of facts are the Living Map's.
func DefaultGate() Gate {
	return Gate{Thresholds: Thresholds{Accept: 0.98, Review: 0.45}, Facts: Thresholds{Accept: 0.80, Review: 0.45}, TargetError: 0.05}
}

// For returns the thresholds and the error target of a fact type.
func (g Gate) For(factType FactType) (thresholds Thresholds, targetError float64) {
	thresholds, targetError = g.Facts, g.TargetError
	if factType == FactSamePlace || factType == FactPartOf {
		thresholds = g.Thresholds
	}
	override := g.Types[factType]
	if override.Accept != nil {
		thresholds.Accept = *override.Accept
	}
	if override.Review != nil {
		thresholds.Review = *override.Review
	}
	if override.TargetError != nil {
		targetError = *override.TargetError
	}
	return thresholds, targetError
}

// Validate reports settings that are out of range.
func (g Gate) Validate() error {
	if err := errors.Join(g.Thresholds.Validate(), validateTarget(g.TargetError)); err != nil {
		return err
	}
	if err := g.Facts.Validate(); err != nil {
		return fmt.Errorf("facts: %w", err)
	}
	for _, factType := range slices.Sorted(maps.Keys(g.Types)) {
		thresholds, target := g.For(factType)
		if err := errors.Join(thresholds.Validate(), validateTarget(target)); err != nil {
			return fmt.Errorf("%s: %w", factType, err)
		}
	}
	return nil
}

func validateTarget(target float64) error {
	if 0 < target && target <= 1 {
		return nil
	}
	return fmt.Errorf("target_error is a share above 0 and up to 1, such as 0.05, not %v", target)
}
