package audit

import (
	"github.com/placegate/placegate/pipeline"
	"github.com/placegate/placegate/schemas"
	"github.com/placegate/placegate/stages/internal/assessment"
)

// Report is how often the live release is wrong, by the labels that the ledger has now.
type Report struct {
	Release   string
	FactTypes []Audited
	// Overall weighs the fact types by their numbers of verdicts.
	Overall schemas.Findings
	// Faults describe the lines of the ledger that could not be read.
	Faults []string
}

// Audited is the audit of one fact type, with the settings that the next run would apply.
type Audited struct {
	FactType    schemas.FactType   `json:"fact_type"`
	Thresholds  schemas.Thresholds `json:"thresholds"`
	TargetError float64            `json:"target_error"`
	// Calibration is the entry that set those, if one did.
	Calibration schemas.EntryID `json:"calibration,omitempty"`
	// Suspended is whether it has lost auto-accept.
	Suspended bool `json:"suspended"`
	schemas.Findings
}

// Measure audits the live release.
func Measure(workspace pipeline.Workspace, scope Scope) (*Report, error) {
	l, err := openLive(workspace, scope)
	if err != nil {
		return nil, err
	}
	report := &Report{Release: l.manifest.Release, Overall: assessment.Findings(l.audits...), Faults: l.ledger.Faults}
	for _, audit := range l.audits {
		policy := l.gate.Policy(audit.FactType)
		report.FactTypes = append(report.FactTypes, Audited{
			FactType: audit.FactType, Thresholds: policy.Thresholds, TargetError: policy.TargetError, Calibration: policy.SetBy,
			Suspended: policy.Suspended, Findings: assessment.Findings(audit),
		})
	}
	return report, nil
}
