package publish

import (
	"context"

	"github.com/placegate/placegate/pipeline"
	"github.com/placegate/placegate/stages/internal/support"
)

// Verification is how far the market's own notes are supported by the records that they cite.
type Verification struct {
	// Notes were checked, and Cells counts their cells of fact that are not empty.
	Notes int `json:"notes"`
	Cells int `json:"cells"`
	// Carried notes were not checked. They stand from an earlier release while their area has no outline.
	Carried     int           `json:"carried"`
	Unsupported []Unsupported `json:"unsupported"`
}

// Unsupported is a part of a note that its evidence does not state, or that breaks the format.
type Unsupported struct {
	// Note is its content id.
	Note string `json:"note"`
	// Path is where in the document, such as "$.blocks[0].rows[3][2]".
	Path    string `json:"path"`
	Message string `json:"message"`
}

// Verify looks up every cell of the fact blocks of a release's own notes in the record that it cites. It uses no network,
// so other publishers' notes are not checked.
func Verify(ctx context.Context, releaseDir string, ledger pipeline.Ledger) (*Verification, error) {
	report, err := support.Check(ctx, releaseDir, ledger.Entries)
	if err != nil {
		return nil, err
	}
	verified := &Verification{Notes: report.Notes, Cells: report.Cells, Carried: report.Carried, Unsupported: []Unsupported{}}
	for _, fault := range report.Faults {
		verified.Unsupported = append(verified.Unsupported, Unsupported(fault))
	}
	return verified, nil
}
