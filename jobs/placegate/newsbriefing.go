package main

import (
	"errors"
	"io/fs"
	"os"
	"path/filepath"

	"github.com/spf13/cobra"

	"github.com/placegate/placegate/jobs/internal/market"
	"github.com/placegate/placegate/pipeline"
	"github.com/placegate/placegate/stages/stories"
)

func newNewsBriefingCommand(global *globalFlags) *cobra.Command {
	return &cobra.Command{
		Use:   "briefing",
		Short: "Print the live release's briefing",
		Long: `Briefing prints the stories of the last 48 hours by topic, and the coming events, as Markdown or with
--format jsonl as JSON. The same is a page in current/briefing/index.html, and on the review page.`,
		Example: "  placegate news briefing -C monaco",
		Args:    noArguments,
		RunE: func(command *cobra.Command, _ []string) error {
			workspace, err := market.Open(global.workspace)
			if err != nil {
				return err
			}
			live, err := workspace.Manifest("")
			if err != nil {
				return err
			}
			name := stories.BriefingMarkdown
			if global.format == formatJSONL {
				name = stories.BriefingJSON
			}
			text, err := os.ReadFile(filepath.Join(workspace.ReleaseDir(live), name))
			if errors.Is(err, fs.ErrNotExist) {
				return &pipeline.InputError{
					File: filepath.Join(workspace.Dir, market.ConfigFile), Err: errors.New("the live release has no briefing"),
					Remedy: "set news.beat or news.enabled, and run again",
				}
			}
			if err == nil {
				_, err = command.OutOrStdout().Write(text)
			}
			return err
		},
	}
}
