package main

import (
	"github.com/spf13/cobra"
)

func newNewsCommand(global *globalFlags) *cobra.Command {
	command := &cobra.Command{
		Use:   "news COMMAND",
		Short: "Read the briefing, and take stories from pitch to post",
		Long: `News works with the stories that each run finds in the market's documents. All of it is private:
nothing is published until a person approves it.`,
		Example: "  placegate news briefing -C monaco",
		Args: func(_ *cobra.Command, args []string) error {
			if len(args) == 0 {
				return usagef("news needs a command, such as briefing")
			}
			return usagef("news has no command %q", args[0])
		},
		// Without it, cobra would print the help and report success.
		RunE: func(*cobra.Command, []string) error { return nil },
	}
	command.AddCommand(
		newNewsBriefingCommand(global),
		newNewsSearchCommand(global),
	)
	command.AddCommand(newNewsDeskCommands(global)...)
	return command
}
