package main

import (
	"fmt"
	"io"
	"path/filepath"

	"github.com/spf13/cobra"

	"github.com/placegate/placegate/jobs/internal/market"
)

func newVerifyCommand(global *globalFlags) *cobra.Command {
	return &cobra.Command{
		Use:   "verify [RELEASE]",
		Short: "Check a release against its manifest",
		Long: `Verify hashes every file of a release, the live one by default, the inputs kept for it,
and the start of the ledger that it read.
It names each that is missing or changed, and then exits with 1.`,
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
			if err := global.print(command, verified); err != nil || len(verified.Damage) == 0 {
				return err
			}
			const remedy = "run again to remake it, or roll back, and restore a changed ledger from a backup"
			return fmt.Errorf("the release %s is damaged; %s", manifest.Release, remedy)
		},
	}
}

// optionalRelease returns the release that a command's arguments name, or "" for its default.
func optionalRelease(args []string) string {
	if len(args) == 0 {
		return ""
	}
	// The shell completes an id as the path of its folder.
	return filepath.Base(args[0])
}

type verifyResult struct {
	Release string   `json:"release"`
	Files   int      `json:"files"`
	Damage  []string `json:"damage"`
}

func (r verifyResult) writeText(w io.Writer) {
	for _, damage := range r.Damage {
		fmt.Fprintln(w, damage)
	}
	if len(r.Damage) == 0 {
		fmt.Fprintf(w, "Release %s is intact: %d files match its manifest.\n", r.Release, r.Files)
	}
}
