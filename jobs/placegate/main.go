// Placegate keeps a true, current table of the places in a market. Run it with --help for its commands.
package main

import (
	"context"
	"errors"
	"os"
	"os/signal"
	"syscall"

	"github.com/spf13/cobra"

	"github.com/placegate/placegate/jobs/internal/console"
	"github.com/placegate/placegate/jobs/internal/nightly"
	"github.com/placegate/placegate/pipeline"
)

// The exit codes, which scripts depend on.
const (
	exitDone     = 0
	exitFailure  = 1
	exitUsage    = 2
	exitBadInput = 3
	exitHeld     = 4
	exitLocked   = 5
)

func main() {
	signals := []os.Signal{os.Interrupt, syscall.SIGTERM}
	// Under nohup a hang-up must stay ignored.
	if !signal.Ignored(syscall.SIGHUP) {
		signals = append(signals, syscall.SIGHUP)
	}
	ctx, stop := signal.NotifyContext(context.Background(), signals...)
	// After the first signal a second one kills at once.
	context.AfterFunc(ctx, stop)
	os.Exit(execute(ctx, newRootCommand()))
}

// execute runs the command line, reports any error, and returns the exit code.
func execute(ctx context.Context, root *cobra.Command) int {
	// Cobra checks flags and arguments before a command starts, so any error until then is one of usage.
	started := false
	noteStart(root, &started)
	command, err := root.ExecuteContextC(ctx)
	if err == nil {
		return exitDone
	}
	if errors.Is(err, context.Canceled) {
		err = errors.New("interrupted; nothing was changed")
	}
	code := exitUsage
	if started {
		code = exitCode(err)
	}
	if lines, isJSON := root.ErrOrStderr().(console.JSON); isJSON {
		lines.Log().Error(err.Error(), "exit_code", code)
		return code
	}
	root.PrintErrln("placegate:", err)
	if code == exitUsage {
		root.PrintErrf("Run '%s --help' for usage.\n", command.CommandPath())
	}
	return code
}

func exitCode(err error) int {
	if failure, ok := errors.AsType[*nightly.Failure](err); ok {
		return failure.ExitCode
	}
	switch {
	case errors.As(err, new(usageError)):
		return exitUsage
	case errors.As(err, new(*pipeline.InputError)):
		return exitBadInput
	case errors.Is(err, pipeline.ErrHeld):
		return exitHeld
	case errors.Is(err, pipeline.ErrLocked):
		return exitLocked
	default:
		return exitFailure
	}
}

// noteStart makes a command, and each below it, set a flag when it starts to run.
func noteStart(command *cobra.Command, started *bool) {
	if run := command.RunE; run != nil {
		command.RunE = func(command *cobra.Command, args []string) error {
			*started = true
			return run(command, args)
		}
	}
	for _, child := range command.Commands() {
		noteStart(child, started)
	}
}
