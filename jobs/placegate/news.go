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
	}
	command.AddCommand(
		newNewsBriefingCommand(global),
		newNewsSearchCommand(global),
	)
	command.AddCommand(newNewsDeskCommands(global)...)
	return command
}
