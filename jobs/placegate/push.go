package main

import (
	"github.com/spf13/cobra"
)

func newPushCommand(global *globalFlags) *cobra.Command {
	command := &cobra.Command{
		Use:   "push TARGET",
		Short: "Send what has changed to another service",
		Long: `Push sends the public parts of the live release to another service. The ledger keeps a receipt
for each item, so a push can be repeated, or killed, at any time.`,
		Example: "  placegate push newsroom -C monaco",
		Args: func(_ *cobra.Command, args []string) error {
			if len(args) == 0 {
				return usagef("push needs a target, such as newsroom")
			}
			return usagef("there is no target %q", args[0])
		},
		// Without it, cobra would print the help and report success.
		RunE: func(*cobra.Command, []string) error { return nil },
	}
	command.AddCommand(newPushNewsroomCommand(global))
	return command
}
