package main

import (
	"errors"
	"fmt"
	"io"
	"os"
	"time"

	"github.com/spf13/cobra"

	"github.com/placegate/placegate/jobs/internal/market"
	"github.com/placegate/placegate/jobs/internal/nightly"
	"github.com/placegate/placegate/pipeline"
)

const defaultParallelMarkets = 2

func newNightlyCommand(global *globalFlags) *cobra.Command {
	var flags nightFlags
	var night nightly.Night
	var metrics string
	command := &cobra.Command{
		Use:   "nightly [DIR]",
		Short: "Run every market under a folder",
		Long: `Nightly runs each workspace at or under DIR in a process of its own, so one market's failure does not stop the rest.
It prints a line for each market. The flags of run apply to every one.

It exits with 0 if all succeed. Otherwise it exits with the code of those that did not, or with 1 if their codes differ.

The hook is a shell command. It gets PLACEGATE_MARKET, PLACEGATE_MARKET_DIR, PLACEGATE_STATUS (failed or held),
PLACEGATE_EXIT_CODE, PLACEGATE_RELEASE and PLACEGATE_ERROR, and the same as a line of JSON on stdin.`,
		Example: `  placegate nightly markets
  placegate nightly markets --parallel 4 --gc --log-format json --metrics placegate.prom
  placegate nightly markets --hook 'curl -fsS --data-binary @- "$ALERT_URL"'`,
		Args: cobra.MaximumNArgs(1),
	}
	flags.register(command)
	command.Flags().IntVar(&night.Parallel, "parallel", defaultParallelMarkets, "run at most `N` markets at once")
	command.Flags().DurationVar(&night.Timeout, "timeout", 0, "stop a market that takes longer than a `DURATION` such as 2h (default none)")
	command.Flags().BoolVar(&night.GC, "gc", false, "run gc on each market whose run succeeds")
	command.Flags().StringVar(&night.Hook, "hook", "", "call a shell `COMMAND` for each market that fails or is held")
	command.Flags().StringVar(&metrics, "metrics", "", "write a Prometheus textfile to `FILE`")

	command.RunE = func(command *cobra.Command, args []string) error {
		if night.Parallel < 1 {
			return usagef("--parallel takes a number from 1, not %d", night.Parallel)
		}
		if night.Timeout < 0 {
			return usagef("--timeout takes a duration such as 2h, not %v", night.Timeout)
		}
		options, err := flags.options(command)
		if err != nil {
			return err
		}
		// Every market gets one date, though the night may pass midnight.
		night.RunArgs = []string{"--as-of=" + options.AsOf.Format(time.DateOnly)}
		for _, name := range []string{"workers", "memory", "offline", "accept-changes"} {
			if flag := command.Flags().Lookup(name); flag.Changed {
				night.RunArgs = append(night.RunArgs, "--"+name+"="+flag.Value.String())
			}
		}
		if night.Program, err = os.Executable(); err != nil {
			return err
		}
		night.Log = options.Log
		markets, err := findMarkets(append(args, global.workspace)[0])
		if err != nil {
			return err
		}
		outcomes := night.Run(command.Context(), markets)
		if metrics != "" {
			if err = nightly.WriteMetrics(metrics, outcomes, night.Log); err != nil {
				err = fmt.Errorf("writing the metrics to %s: %w", metrics, err)
			}
		}
		return errors.Join(nightly.Check(outcomes), err, printOutcomes(global, command, outcomes))
	}
	return command
}

func findMarkets(dir string) ([]nightly.Market, error) {
	markets, err := nightly.Find(dir, market.ConfigFile)
	if err == nil && len(markets) == 0 {
		err = fmt.Errorf("no folder here has a %s", market.ConfigFile)
	}
	if err != nil {
		return nil, &pipeline.InputError{File: dir, Err: err, Remedy: "name a folder of workspaces, or start one there with `placegate init`"}
	}
	return markets, nil
}

// printOutcomes prints one table, or a line of JSON for each market.
func printOutcomes(global *globalFlags, command *cobra.Command, outcomes []nightly.Outcome) error {
	if global.format == formatTable {
		return global.print(command, nightlyResult(outcomes))
	}
	for _, outcome := range outcomes {
		if err := global.print(command, outcomeResult{outcome}); err != nil {
			return err
		}
	}
	return nil
}

type nightlyResult []nightly.Outcome

func (r nightlyResult) writeText(w io.Writer) {
	fmt.Fprintln(w, "MARKET\tSTATUS\tEXIT\tTOOK\tLIVE RELEASE")
	for _, outcome := range r {
		outcomeResult{outcome}.writeText(w)
	}
	for _, outcome := range r {
		if outcome.Error != "" {
			fmt.Fprintf(w, "\n%s: %s\n", cell(outcome.Name), cell(outcome.Error))
		}
	}
}

type outcomeResult struct {
	nightly.Outcome
}

func (r outcomeResult) writeText(w io.Writer) {
	fmt.Fprintf(w, "%s\t%s\t%d\t%.1fs\t%s\n", cell(r.Name), r.Status, r.ExitCode, r.Seconds, r.Release)
}
