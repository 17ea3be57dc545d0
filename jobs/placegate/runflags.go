package main

import (
	"context"
	"math"
	"os"
	"runtime/debug"
	"time"

	"github.com/dustin/go-humanize"
	"github.com/spf13/cobra"

	"github.com/placegate/placegate/jobs/internal/console"
	"github.com/placegate/placegate/pipeline"
)

const (
	// heapShare of --memory goes to the Go heap. The rest is for the program's code, and for the collector overshooting.
	heapShare = 0.85
	// leastHeapBytes keeps a tiny --memory from making the collector run without pause.
	leastHeapBytes = 96 << 20
	// leastMemoryBytes is low enough for any real wish, and catches a size given without its unit.
	leastMemoryBytes = 1 << 20
)

// runFlags are the flags of every command that runs stages.
type runFlags struct {
	asOf    string
	workers int
	memory  string
}

func (f *runFlags) register(command *cobra.Command) {
	command.Flags().StringVar(&f.asOf, "as-of", "", "the `DATE` that the output describes, as YYYY-MM-DD (default today, in UTC)")
	command.Flags().IntVar(&f.workers, "workers", 0, "keep at most `N` processors busy (default all)")
	command.Flags().StringVar(&f.memory, "memory", "1GiB", "stay within this `SIZE` of memory, by spilling to disk")
}

// nightFlags are the flags of the commands that make a release.
type nightFlags struct {
	runFlags
	offline, acceptChanges bool
}

func (f *nightFlags) register(command *cobra.Command) {
	f.runFlags.register(command)
	command.Flags().BoolVar(&f.offline, "offline", false, "use no network: replay what the live release fetched")
	command.Flags().BoolVar(&f.acceptChanges, "accept-changes", false, "publish even if the guard would hold the release")
}

// options checks the flags, and sets the process's memory limit.
func (f *runFlags) options(command *cobra.Command) (pipeline.Options, error) {
	asOf := time.Now().UTC()
	if f.asOf != "" {
		var err error
		if asOf, err = time.Parse(time.DateOnly, f.asOf); err != nil {
			return pipeline.Options{}, usagef("--as-of takes a date such as 2026-07-10, not %q", f.asOf)
		}
	}
	if f.workers < 0 {
		return pipeline.Options{}, usagef("--workers takes a positive number, not %d", f.workers)
	}
	memory, err := humanize.ParseBytes(f.memory)
	if err != nil || memory < leastMemoryBytes || memory > math.MaxInt64 {
		return pipeline.Options{}, usagef("--memory takes a size such as 512MiB or 2GiB, not %q", f.memory)
	}
	if os.Getenv("GOMEMLIMIT") == "" {
		debug.SetMemoryLimit(max(int64(float64(memory)*heapShare), leastHeapBytes))
	}
	screen := console.New(command.ErrOrStderr())
	return pipeline.Options{AsOf: asOf, Workers: f.workers, Memory: int64(memory), Log: screen.Log, Progress: screen.Begin}, nil
}

// limitOnly keeps the default memory limit to the one stage that can spill. For the others, a limit that their tables
// outgrow would only keep the collector running. A limit that the user set stays on all.
func limitOnly(command *cobra.Command, stages []pipeline.Stage, name string) {
	if command.Flags().Changed("memory") || os.Getenv("GOMEMLIMIT") != "" {
		return
	}
	collectSeldom(command.Context())
	limit := debug.SetMemoryLimit(math.MaxInt64)
	for i, stage := range stages {
		if stage.Name == name {
			stages[i].Run = func(ctx context.Context, env *pipeline.Env) error {
				defer debug.SetMemoryLimit(debug.SetMemoryLimit(limit))
				return stage.Run(ctx, env)
			}
		}
	}
}

// registerOutputDir adds the required -o of the commands that need no workspace.
func registerOutputDir(command *cobra.Command, dir *string) {
	command.Flags().StringVarP(dir, "output", "o", "", "the `DIR` to write to")
	command.PreRunE = func(*cobra.Command, []string) error {
		if *dir == "" {
			return usagef("name the folder to write to with -o DIR")
		}
		return nil
	}
}
