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
	}
	command.AddCommand(newPushNewsroomCommand(global), newPushWordPressCommand(global), newPushS3Command(global))
	return command
}
