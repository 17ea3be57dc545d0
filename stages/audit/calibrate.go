package audit

import (
	"cmp"
	"fmt"
	"maps"
	"math"
	"slices"

	"github.com/placegate/placegate/pipeline"
	"github.com/placegate/placegate/schemas"
	"github.com/placegate/placegate/stages/internal/assessment"
	"github.com/placegate/placegate/stages/internal/calibration"
	"github.com/placegate/placegate/stages/internal/channels"
	"github.com/placegate/placegate/stages/internal/fields"
	"github.com/placegate/placegate/stages/internal/gate"
)

// CalibrateOptions say what to calibrate, and to what end.
type CalibrateOptions struct {
	Scope
	// Target is the share of accepts that may be wrong. Zero stands for each fact type's target in force.
	Target float64
}

// Calibrations are what the labels of the live release support. Nothing changes until their entries are in the ledger.
type Calibrations struct {
	Release   string
	FactTypes []Calibrated
	// Faults describe the lines of the ledger that could not be read.
	Faults []string
}

// Calibrated is the calibration of one fact type.
type Calibrated struct {
	FactType schemas.FactType `json:"fact_type"`
	// Thresholds are those in force, and TargetError is the one that was searched for.
	Thresholds  schemas.Thresholds `json:"thresholds"`
	TargetError float64            `json:"target_error"`
	Suspended   bool               `json:"suspended"`
	// Certified is whether the threshold in force was shown to meet that target, and has not been suspended since.
	Certified bool `json:"certified"`
	// InReview counts the verdicts that wait for a person.
	InReview int `json:"in_review"`
	// Fit is nil with too few labels.
	Fit *schemas.Fit `json:"fit"`
	// Tested are the thresholds that were tested, highest first, and Proposal is the lowest that passed.
	Tested   []Threshold `json:"tested"`
	Proposal *Threshold  `json:"proposal"`
	// Shortfall says why there is no proposal.
	Shortfall *Shortfall     `json:"shortfall,omitempty"`
	Trust     []ChannelTrust `json:"trust,omitempty"`

	policy gate.Policy
}

// Threshold is the test of one accept threshold.
type Threshold struct {
	Accept float64 `json:"accept"`
	// Accepts counts the verdicts that it accepts, Labels their labels, and Wrong those that found an error.
	Accepts int `json:"accepts"`
	Labels  int `json:"labels"`
	Wrong   int `json:"wrong"`
	// Error is the weighted estimate. It is nil if the accepts from some region have no label.
	Error *float64 `json:"error"`
	// ErrorBound is at a confidence of 95% or more, which allows for the search.
	ErrorBound float64 `json:"error_bound"`
	Passed     bool    `json:"passed"`
	// ReviewSaved is how many fewer verdicts would wait for a person. It is negative if more would.
	ReviewSaved int `json:"review_saved"`
}

// ChannelTrust is the prior of a channel for one fact type.
type ChannelTrust struct {
	Channel   string  `json:"channel"`
	Labels    int     `json:"labels"`
	DayOne    float64 `json:"day_one"`
	InForce   float64 `json:"in_force"`
	Estimated float64 `json:"estimated"`
}

// Calibrate fits the scores of the live release to their labels, searches for thresholds, and re-estimates the trust in channels.
func Calibrate(workspace pipeline.Workspace, options CalibrateOptions) (*Calibrations, error) {
	if !(options.Target >= 0 && options.Target < 1) {
		return nil, fmt.Errorf("the target is a share between 0 and 1, such as 0.05, not %v", options.Target)
	}
	l, err := openLive(workspace, options.Scope)
	if err != nil {
		return nil, err
	}
	result := &Calibrations{Release: l.manifest.Release, Faults: l.ledger.Faults}
	for _, audit := range l.audits {
		result.FactTypes = append(result.FactTypes, l.calibrate(audit, options.Target))
	}
	return result, nil
}

func (l *live) calibrate(audit *assessment.Audit, target float64) Calibrated {
	policy := l.gate.Policy(audit.FactType)
	c := Calibrated{
		FactType: audit.FactType, Thresholds: policy.Thresholds, TargetError: cmp.Or(target, policy.TargetError),
		Suspended: policy.Suspended, Fit: audit.Fit(), Tested: []Threshold{}, policy: policy,
	}
	if entry := policy.Calibration; entry != nil {
		c.Certified = gate.Certifies(entry.Calibration) && entry.Calibration.ErrorBound <= c.TargetError && !policy.Suspended
	}
	c.InReview, _ = audit.Workload(policy.Accept)
	if !maps.Equal(trustOf(policy), trustOf(l.released.Policy(audit.FactType))) {
		c.Shortfall = &Shortfall{Reason: ShortStaleScores}
		return c
	}
	c.Trust = estimateTrust(audit, trustOf(policy))
	search := audit.Search(policy.Thresholds, c.TargetError)
	for _, trial := range search.Trials() {
		tested := newThreshold(audit, trial, c.TargetError)
		if c.Tested = append(c.Tested, tested); tested.Passed {
			c.Proposal = &tested
		}
	}
	if c.Proposal == nil {
		c.Shortfall = newShortfall(search, c.Tested)
		findings := assessment.Findings(audit)
		c.Shortfall.AcceptSample = sampleFor(findings.AcceptError, c.Shortfall.MoreAccepts)
		c.Shortfall.ReviewSample = sampleFor(findings.ReviewTrue, c.Shortfall.MoreReviews)
	}
	return c
}

func newThreshold(audit *assessment.Audit, trial calibration.Trial, target float64) Threshold {
	now, after := audit.Workload(trial.Threshold)
	tested := Threshold{
		Accept: trial.Threshold, Accepts: trial.Accepts.Verdicts(), Labels: trial.Accepts.Labels(), Wrong: trial.Accepts.Wrong(),
		ErrorBound: trial.UpperBound(), Passed: trial.Passed, ReviewSaved: now - after,
	}
	if trial.Passed {
		// The bound is rounded up in its last digits.
		tested.ErrorBound = min(tested.ErrorBound, target)
	}
	if estimate := trial.Accepts.Error(); !math.IsNaN(estimate) {
		tested.Error = &estimate
	}
	return tested
}

func trustOf(policy gate.Policy) map[string]float64 {
	if policy.Calibration == nil {
		return nil
	}
	return policy.Calibration.Calibration.Trust
}

func estimateTrust(audit *assessment.Audit, inForce map[string]float64) []ChannelTrust {
	const thousandths = 1000
	field, isField := fields.Get(audit.FactType)
	if !isField {
		return nil
	}
	var estimates []ChannelTrust
	byChannel := audit.ByChannel()
	for _, channel := range slices.Sorted(maps.Keys(byChannel)) {
		labels := byChannel[channel]
		if len(labels) == 0 {
			continue
		}
		trust := ChannelTrust{Channel: channel, Labels: len(labels), DayOne: channels.Trust(channel, field.Facet)}
		trust.InForce = cmp.Or(inForce[channel], trust.DayOne)
		// A prior of 0 or 1 would outweigh all other evidence.
		trust.Estimated = min(max(math.Round(thousandths*calibration.Trust(labels, trust.InForce, trust.DayOne)), 1), thousandths-1) / thousandths
		estimates = append(estimates, trust)
	}
	return estimates
}
