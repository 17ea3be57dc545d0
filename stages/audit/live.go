package audit

import (
	"errors"
	"fmt"
	"slices"

	"github.com/placegate/placegate/pipeline"
	"github.com/placegate/placegate/schemas"
	"github.com/placegate/placegate/stages/internal/assessment"
	"github.com/placegate/placegate/stages/internal/gate"
	"github.com/placegate/placegate/stages/internal/sampling"
)

// Scope says what to measure in a workspace.
type Scope struct {
	// Gate is the configured settings.
	Gate schemas.Gate
	// FactTypes are those to measure. With none, all are.
	FactTypes []schemas.FactType
}

// live is the live release, with the ledger as it is now.
type live struct {
	manifest *schemas.Manifest
	ledger   pipeline.Ledger
	audits   []*assessment.Audit
	// gate is the one that the next run would use, and released the one whose ledger the release was made with.
	gate, released *gate.Gate
}

func openLive(workspace pipeline.Workspace, scope Scope) (*live, error) {
	manifest, err := workspace.Manifest("")
	if err != nil {
		return nil, err
	}
	ledger, err := workspace.Ledger()
	if err != nil {
		return nil, err
	}
	dir := workspace.ReleaseDir(manifest)
	verdicts, verdictsErr := sampling.Collect(pipeline.ReadTable(dir, sampling.Columns))
	samples, samplesErr := pipeline.Collect(pipeline.ReadTable(dir, schemas.AuditSamples))
	if err := errors.Join(verdictsErr, samplesErr); err != nil {
		return nil, fmt.Errorf("%w; run `placegate verify`", err)
	}
	entries := ledger.InForce(gate.Entries()...)
	var read pipeline.Ledger
	if manifest.Ledger != nil && manifest.Ledger.Rows != nil {
		read.Entries = ledger.Entries[:min(int(*manifest.Ledger.Rows), len(ledger.Entries))]
	}
	l := &live{
		manifest: manifest, ledger: ledger, audits: assessment.New(verdicts, samples, entries),
		gate: gate.New(scope.Gate, entries), released: gate.New(scope.Gate, read.InForce(schemas.EntryCalibration)),
	}
	return l, l.narrow(scope.FactTypes)
}

func (l *live) narrow(wanted []schemas.FactType) error {
	var present []schemas.FactType
	for _, audit := range l.audits {
		present = append(present, audit.FactType)
	}
	for _, factType := range wanted {
		if !slices.Contains(present, factType) {
			return fmt.Errorf("the live release has no verdict of the fact type %q; it has %v", factType, present)
		}
	}
	if len(wanted) > 0 {
		l.audits = slices.DeleteFunc(l.audits, func(audit *assessment.Audit) bool { return !slices.Contains(wanted, audit.FactType) })
	}
	return nil
}
