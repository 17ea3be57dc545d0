package main

import (
	"errors"
	"fmt"
	"io"
	"strings"
	"time"

	"github.com/dustin/go-humanize"
	"github.com/spf13/cobra"

	"github.com/placegate/placegate/jobs/internal/market"
	"github.com/placegate/placegate/pipeline"
	"github.com/placegate/placegate/schemas"
)

func newStatusCommand(global *globalFlags) *cobra.Command {
	return &cobra.Command{
		Use:   "status",
		Short: "Describe the live release, and list the others",
		Example: `  placegate status -C monaco
  placegate status -C monaco --format jsonl`,
		Args: noArguments,
		RunE: func(command *cobra.Command, _ []string) error {
			workspace, err := market.Open(global.workspace)
			if err != nil {
				return err
			}
			status := statusResult{}
			// A run that fails on its configuration leaves no record of itself.
			if _, err := market.Load(global.workspace); err != nil {
				status.ConfigFault = err.Error()
			}
			if status.Releases, err = workspace.Releases(); err != nil {
				return err
			}
			if status.LastRun, err = workspace.Progress(); err != nil {
				return err
			}
			live, err := workspace.Manifest("")
			if errors.Is(err, pipeline.ErrNoRelease) {
				return global.print(command, status)
			}
			if err != nil {
				return fmt.Errorf("%w; the workspace has: %s", err, strings.Join(status.Releases, ", "))
			}
			status.Release, status.AsOf, status.Inputs = live.Release, live.AsOf, live.Inputs
			if status.summary, err = summarize(workspace.ReleaseDir(live), live.Outputs); err != nil {
				return fmt.Errorf("%w; run `placegate verify`", err)
			}
			return global.print(command, status)
		},
	}
}

type statusResult struct {
	Release  string            `json:"release,omitempty"`
	AsOf     string            `json:"as_of,omitempty"`
	Inputs   []schemas.File    `json:"inputs,omitempty"`
	Releases []string          `json:"releases,omitempty"`
	LastRun  pipeline.Progress `json:"last_run,omitzero"`
	// ConfigFault is why no run can start.
	ConfigFault string `json:"config_fault,omitempty"`
	*summary
}

func (r statusResult) writeText(w io.Writer) {
	const releasesShown = 10
	if r.ConfigFault != "" {
		fmt.Fprintf(w, "No run can start: %s\n", cell(r.ConfigFault))
	}
	writeLastRun(w, r.LastRun)
	if r.Release == "" {
		fmt.Fprintln(w, "There is no release yet. Make one with `placegate run`.")
		return
	}
	fmt.Fprintf(w, "Release %s is live, as of %s.\n\nRELEASES (%d)\n", r.Release, r.AsOf, len(r.Releases))
	for _, id := range r.Releases[max(len(r.Releases)-releasesShown, 0):] {
		if id == r.Release {
			id += " (live)"
		}
		fmt.Fprintln(w, id)
	}
	fmt.Fprintln(w, "\nINPUT\tSIZE")
	for _, input := range r.Inputs {
		fmt.Fprintf(w, "%s\t%s\n", input.Name, humanize.IBytes(uint64(input.Bytes)))
	}
	fmt.Fprintln(w)
	r.summary.writeText(w)
}

// writeLastRun says nothing of a run that succeeded.
func writeLastRun(w io.Writer, run pipeline.Progress) {
	started := run.Started.Format(time.RFC3339)
	switch {
	case run.Running:
		fmt.Fprintf(w, "A run has been under way since %s.\n", started)
	case run.Error != "":
		fmt.Fprintf(w, "The last run, of %s, failed: %s\n", started, cell(run.Error))
	case run.Ended.IsZero() && !run.Started.IsZero():
		fmt.Fprintf(w, "The last run, of %s, was killed.\n", started)
	}
}
