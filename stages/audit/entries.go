package audit

import (
	"fmt"
	"maps"
	"slices"

	"github.com/placegate/placegate/pipeline"
	"github.com/placegate/placegate/schemas"
)

// ThresholdEntry returns what the ledger needs to apply the proposal, or nil if there is none.
// It keeps the trust in force, under which the threshold was tested.
func (c *Calibrated) ThresholdEntry() *schemas.Calibration {
	if c.Proposal == nil {
		return nil
	}
	entry := &schemas.Calibration{
		FactType: c.FactType, Thresholds: schemas.Thresholds{Accept: c.Proposal.Accept, Review: c.Thresholds.Review},
		TargetError: c.TargetError, Labels: c.Proposal.Labels, ErrorBound: c.Proposal.ErrorBound, Trust: trustOf(c.policy),
		Error: float64(c.Proposal.Wrong) / float64(c.Proposal.Labels),
	}
	if c.Proposal.Error != nil {
		entry.Error = *c.Proposal.Error
	}
	if c.Fit != nil {
		entry.Method = c.Fit.Method
	}
	return entry
}

// TrustEntry returns what the ledger needs to apply the estimates of trust, or nil if there are none. New priors move the
// scores, so it keeps the thresholds and the target in force, claims no bound, and lifts no suspension.
func (c *Calibrated) TrustEntry() *schemas.Calibration {
	if len(c.Trust) == 0 {
		return nil
	}
	entry := &schemas.Calibration{
		FactType: c.FactType, Thresholds: c.Thresholds, TargetError: c.policy.TargetError, ErrorBound: 1, Trust: map[string]float64{},
	}
	maps.Copy(entry.Trust, trustOf(c.policy))
	for _, channel := range c.Trust {
		entry.Trust[channel.Channel] = channel.Estimated
	}
	return entry
}

// LastCalibrations returns the entries that an undo takes back: the latest in force of each of some fact types, or with none
// named, those that were applied last, together. An earlier one cannot go first, since later ones carry its trust.
func LastCalibrations(ledger pipeline.Ledger, factTypes []schemas.FactType) ([]schemas.Entry, error) {
	inForce := ledger.InForce(schemas.EntryCalibration)
	if len(inForce) == 0 {
		return nil, fmt.Errorf("%w: no calibration is in force", pipeline.ErrCannotUndo)
	}
	var latest []schemas.Entry
	found := map[schemas.FactType]bool{}
	last := inForce[len(inForce)-1]
	for _, entry := range slices.Backward(inForce) {
		factType := entry.Calibration.FactType
		appliedLast := entry.ID == last.ID || entry.Group != "" && entry.Group == last.Group
		wanted := slices.Contains(factTypes, factType) || len(factTypes) == 0 && appliedLast
		if wanted && !found[factType] {
			latest, found[factType] = append(latest, entry), true
		}
	}
	for _, factType := range factTypes {
		if !found[factType] {
			return nil, fmt.Errorf("%w: no calibration of %q is in force", pipeline.ErrCannotUndo, factType)
		}
	}
	return latest, nil
}
