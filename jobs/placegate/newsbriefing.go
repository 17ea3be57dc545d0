package main

import (
	"fmt"
	"os"
	"path/filepath"

	"github.com/spf13/cobra"

	"github.com/placegate/placegate/jobs/internal/market"
)

func newNewsBriefingCommand(global *globalFlags) *cobra.Command {
	return &cobra.Command{
		Use:   "briefing",
		Short: "Print the live release's briefing",
		Args:  cobra.NoArgs,
		RunE: func(command *cobra.Command, _ []string) error {
			workspace, err := market.Open(global.workspace)
			if err != nil {
				return err
			}
			live, err := workspace.Manifest("")
			if err != nil {
				return err
			}
			text, err := os.ReadFile(filepath.Join(workspace.ReleaseDir(live), "briefing", "index.md"))
			if err != nil {
				return fmt.Errorf("the live release has no briefing: %w", err)
			}
			_, err = command.OutOrStdout().Write(text)
			return err
		},
	}
}
