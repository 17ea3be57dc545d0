package main

import (
	"errors"
	"fmt"
	"io"

	"github.com/spf13/cobra"

	"github.com/placegate/placegate/jobs/internal/console"
	"github.com/placegate/placegate/jobs/internal/market"
	"github.com/placegate/placegate/pipeline"
	"github.com/placegate/placegate/schemas"
	"github.com/placegate/placegate/stages/publish"
)

func newVerifyCommand(global *globalFlags) *cobra.Command {
	var rebuild bool
	command := &cobra.Command{
		Use:   "verify [RELEASE]",
		Short: "Check a release against its manifest, and its notes against their evidence",
		Long: `Verify hashes every file of a release, the live one by default, the inputs kept for it,
and the start of the ledger that it read. It then looks up every cell of the notes' fact blocks in the
record that the cell cites.

With --rebuild it also makes the release again, offline, from the kept inputs and replies, and compares the bytes.

It names each file that is missing or changed and each cell that is not supported, and then exits with 1.`,
		Example: `  placegate verify -C monaco
  placegate verify -C monaco 2026-07-10-3f9c2a71be`,
		Args: cobra.MaximumNArgs(1),
		RunE: func(command *cobra.Command, args []string) error {
			workspace, err := market.Open(global.workspace)
			if err != nil {
				return err
			}
			manifest, err := workspace.Manifest(optionalRelease(args))
			if err != nil {
				return err
			}
			ledger, err := workspace.Ledger()
			if err != nil {
				return err
			}
			warnOfLedgerFaults(command, ledger.Faults)
			verified := verifyResult{
				Release: manifest.Release,
				Files:   len(manifest.Outputs) + len(manifest.Inputs) + len(manifest.Replies),
				Damage:  append([]string{}, workspace.Damage(manifest)...),
			}
			// Damage may keep the notes from being read, and is then the cause to report.
			verified.Notes, err = publish.Verify(command.Context(), workspace.ReleaseDir(manifest), ledger)
			if err != nil && len(verified.Damage) == 0 {
				return err
			}
			if verified.Rebuilt = rebuild && len(verified.Damage) == 0; verified.Rebuilt {
				if verified.Differences, err = rebuildRelease(command, workspace, manifest); err != nil {
					return err
				}
			}
			return errors.Join(global.print(command, verified), verified.failure())
		},
	}
	command.Flags().BoolVar(&rebuild, "rebuild", false, "make the release again, and report each file that differs")
	return command
}

func rebuildRelease(command *cobra.Command, workspace pipeline.Workspace, manifest *schemas.Manifest) ([]string, error) {
	stages, err := keptStages(workspace, manifest)
	if err != nil {
		return nil, err
	}
	screen := console.New(command.ErrOrStderr())
	return workspace.Rebuild(command.Context(), manifest, stages, pipeline.Options{Log: screen.Log, Progress: screen.Begin})
}

type verifyResult struct {
	Release string   `json:"release"`
	Files   int      `json:"files"`
	Damage  []string `json:"damage"`
	// Notes is nil if damage kept them from being checked.
	Notes       *publish.Verification `json:"notes,omitempty"`
	Rebuilt     bool                  `json:"rebuilt,omitempty"`
	Differences []string              `json:"differences,omitempty"`
}

func (r verifyResult) failure() error {
	switch {
	case len(r.Damage) > 0:
		const remedy = "run again to mend or replace it, or roll back, and restore a changed ledger from a backup"
		return fmt.Errorf("the release %s is damaged; %s", r.Release, remedy)
	case len(r.Notes.Unsupported) > 0:
		return fmt.Errorf("the notes of the release %s say what their evidence does not", r.Release)
	case len(r.Differences) > 0:
		return fmt.Errorf("the release %s comes out otherwise when it is made again", r.Release)
	default:
		return nil
	}
}

func (r verifyResult) writeText(w io.Writer) {
	for _, damage := range r.Damage {
		fmt.Fprintln(w, damage)
	}
	if len(r.Damage) == 0 {
		fmt.Fprintf(w, "Release %s is intact: %d files match its manifest.\n", r.Release, r.Files)
	}
	for _, difference := range r.Differences {
		fmt.Fprintln(w, difference)
	}
	if r.Rebuilt && len(r.Differences) == 0 {
		fmt.Fprintln(w, "It was made again offline, byte for byte.")
	}
	if r.Notes == nil {
		return
	}
	for _, fault := range r.Notes.Unsupported {
		fmt.Fprintf(w, "The note %s, at %s: %s\n", fault.Note, cell(fault.Path), cell(fault.Message))
	}
	if len(r.Notes.Unsupported) == 0 {
		fmt.Fprintf(w, "All %d cells of fact in %d notes are supported by the records that they cite.\n", r.Notes.Cells, r.Notes.Notes)
	}
	if r.Notes.Carried > 0 {
		fmt.Fprintf(w, "Not checked: %d notes that stand from an earlier release while their area has no outline.\n", r.Notes.Carried)
	}
}
