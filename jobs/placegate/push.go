package main

import (
	"github.com/spf13/cobra"
)

func newPushCommand(global *globalFlags) *cobra.Command {
	command := &cobra.Command{
		Use:   "push TARGET",
		Short: "Send what has changed to another service",
		Long: `Push sends the public parts of the live release, or the articles that an editor approved, to another
service. It sends only what has changed, and can be repeated, or killed, at any time.`,
		Example: `  placegate push newsroom -C monaco
  placegate push wordpress -C monaco --dry-run
  placegate push s3 -C monaco`,
		Args: func(_ *cobra.Command, args []string) error {
			if len(args) == 0 {
				return usagef("push needs a target: newsroom, wordpress or s3")
			}
			return usagef("there is no target %q", args[0])
		},
		// Without it, cobra would print the help and report success.
		RunE: func(*cobra.Command, []string) error { return nil },
	}
	command.AddCommand(newPushNewsroomCommand(global), newPushWordPressCommand(global), newPushS3Command(global))
	return command
}
