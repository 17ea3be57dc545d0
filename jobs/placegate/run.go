package main

import (
	"errors"
	"fmt"
	"io"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"github.com/placegate/placegate/jobs/internal/market"
	"github.com/placegate/placegate/pipeline"
	"github.com/placegate/placegate/schemas"
)

func newRunCommand(global *globalFlags) *cobra.Command {
	var flags nightFlags
	var until string
	command := &cobra.Command{
		Use:   "run",
		Short: "Make tonight's release",
		Long: `Run reads the sources that placegate.yaml names, makes a release, and points "current" at it.

A stage whose inputs have not changed is skipped, and if nothing has changed there is no new release.
Whatever goes wrong, the last release stays live.`,
		Example: `  placegate run -C monaco
  placegate run -C monaco --as-of 2026-07-10 --offline
  placegate run -C monaco --until extract`,
		Args: noArguments,
		RunE: func(command *cobra.Command, _ []string) error {
			common, err := flags.options(command)
			if err != nil {
				return err
			}
			config, err := market.Load(global.workspace)
			if err != nil {
				return err
			}
			stages := config.Stages()
			if err := checkStageName(until, stages); err != nil {
				return err
			}
			limitOnly(command, stages, "extract")
			common.Offline = flags.offline
			workspace := pipeline.Workspace{Dir: global.workspace}
			options := pipeline.RunOptions{Options: common, Config: market.ConfigFile, ConfigText: config.Text(), Until: until}
			options.StagesOf = func(manifest *schemas.Manifest) ([]pipeline.Stage, error) { return keptStages(workspace, manifest) }
			if !flags.acceptChanges {
				options.Guard = &config.Guard
			}
			ran, err := workspace.Run(command.Context(), stages, options)
			if errors.Is(err, pipeline.ErrDamagedHistory) {
				return fmt.Errorf("%w; restore it from a backup, or roll back, or run again with --accept-changes to go on without it", err)
			}
			if errors.Is(err, pipeline.ErrHeld) {
				return fmt.Errorf("%w; check that the input is whole, and if the change is real, run again with --accept-changes", err)
			}
			if err != nil {
				return err
			}
			if ran.Manifest == nil {
				return global.print(command, partialRunResult{Until: until, Dir: ran.Dir})
			}
			summary, err := summarize(ran.Dir, ran.Manifest.Outputs)
			if err != nil {
				return err
			}
			return global.print(command, runResult{Release: ran.Manifest.Release, New: ran.New, summary: summary})
		},
	}
	flags.register(command)
	command.Flags().StringVar(&until, "until", "", "stop once a `STAGE` is in the cache, and make no release")
	return command
}

func checkStageName(name string, stages []pipeline.Stage) error {
	var names []string
	for _, stage := range stages {
		names = append(names, stage.Name)
	}
	if name != "" && !slices.Contains(names, name) {
		return usagef("--until takes one of %s, not %q", strings.Join(names, ", "), name)
	}
	return nil
}

type runResult struct {
	Release string `json:"release"`
	New     bool   `json:"new"`
	*summary
}

func (r runResult) writeText(w io.Writer) {
	if r.New {
		fmt.Fprintf(w, "Release %s is live.\n\n", r.Release)
	} else {
		fmt.Fprintf(w, "Nothing has changed, so release %s stays live.\n\n", r.Release)
	}
	r.summary.writeText(w)
}

type partialRunResult struct {
	Until string `json:"until"`
	Dir   string `json:"dir"`
}

func (r partialRunResult) writeText(w io.Writer) {
	fmt.Fprintf(w, "Stopped after %s, with no new release. Its files are in %s\n", r.Until, r.Dir)
}
