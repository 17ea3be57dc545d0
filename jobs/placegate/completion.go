package main

import (
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"

	"github.com/placegate/placegate/jobs/internal/market"
)

// listedChoices finds the values at the end of a flag's help, as in "how to print results: table or jsonl".
var listedChoices = regexp.MustCompile(`(?::|such as) ((?:[a-z_-]+, )*[a-z_-]+ or [a-z_-]+)(?: \(.*\))?$`)

// completer tells the shell what a flag or an argument can be. It goes by the help, so the two cannot disagree.
type completer struct {
	global *globalFlags
}

// addTo gives completions to a command and to each below it.
func (c completer) addTo(command *cobra.Command) {
	add := func(flag *pflag.Flag) {
		// It fails only for a flag that has completions of its own.
		_ = command.RegisterFlagCompletionFunc(flag.Name, c.forFlag(flag))
	}
	command.PersistentFlags().VisitAll(add)
	command.Flags().VisitAll(add)
	if command.ValidArgs == nil && command.ValidArgsFunction == nil {
		command.ValidArgsFunction = c.forArguments(command.Use)
	}
	for _, child := range command.Commands() {
		c.addTo(child)
	}
}

func (c completer) forFlag(flag *pflag.Flag) cobra.CompletionFunc {
	if found := listedChoices.FindStringSubmatch(flag.Usage); found != nil {
		choices := strings.Split(strings.Replace(found[1], " or ", ", ", 1), ", ")
		return cobra.FixedCompletions(choices, cobra.ShellCompDirectiveNoFileComp)
	}
	if flag.Name == "release" {
		return c.forPlaceholder("RELEASE")
	}
	placeholder, _ := pflag.UnquoteUsage(flag)
	return c.forPlaceholder(placeholder)
}

// placeholders finds the arguments in a command's usage line, and the flags whose values are not arguments.
var placeholders = regexp.MustCompile(`(-[a-z-]+ )?([A-Z]+)(\.\.\.)?`)

func (c completer) forArguments(use string) cobra.CompletionFunc {
	arguments := slices.DeleteFunc(placeholders.FindAllStringSubmatch(use, -1), func(found []string) bool { return found[1] != "" })
	return func(command *cobra.Command, given []string, prefix string) ([]cobra.Completion, cobra.ShellCompDirective) {
		for position, argument := range arguments {
			if name, repeats := argument[2], argument[3] != ""; position == len(given) || repeats {
				return c.forPlaceholder(name)(command, given, prefix)
			}
		}
		return nil, cobra.ShellCompDirectiveNoFileComp
	}
}

func (c completer) forPlaceholder(name string) cobra.CompletionFunc {
	switch name {
	case "DIR":
		return cobra.FixedCompletions(nil, cobra.ShellCompDirectiveFilterDirs)
	case "FILE", "LEFT", "RIGHT", "LISTINGS", "MODEL", "AREA":
		return cobra.FixedCompletions(nil, cobra.ShellCompDirectiveDefault)
	case "RELEASE", "FROM", "TO":
		return c.releases
	case "STAGE":
		return c.stages
	default:
		return cobra.NoFileCompletions
	}
}

// releases offers the workspace's releases, the newest first.
func (c completer) releases(*cobra.Command, []string, string) ([]cobra.Completion, cobra.ShellCompDirective) {
	workspace, err := market.Open(c.workspace())
	if err != nil {
		return nil, cobra.ShellCompDirectiveNoFileComp
	}
	// A prompt is no place for an error: what cannot be read is not offered.
	ids, _ := workspace.Releases()
	live, _ := workspace.LiveID()
	if i := slices.Index(ids, live); i >= 0 {
		ids[i] = cobra.CompletionWithDesc(live, "live")
	}
	slices.Reverse(ids)
	return ids, cobra.ShellCompDirectiveNoFileComp | cobra.ShellCompDirectiveKeepOrder
}

// stages offers the stages that the workspace runs, in order.
func (c completer) stages(*cobra.Command, []string, string) ([]cobra.Completion, cobra.ShellCompDirective) {
	config, err := market.Load(c.workspace())
	if err != nil {
		return nil, cobra.ShellCompDirectiveNoFileComp
	}
	var names []cobra.Completion
	for _, stage := range config.Stages() {
		names = append(names, stage.Name)
	}
	return names, cobra.ShellCompDirectiveNoFileComp | cobra.ShellCompDirectiveKeepOrder
}

// workspace returns the value of -C, which some shells hand over before they expand a leading ~.
func (c completer) workspace() string {
	if rest, inHome := strings.CutPrefix(c.global.workspace, "~/"); inHome {
		if home, err := os.UserHomeDir(); err == nil {
			return filepath.Join(home, rest)
		}
	}
	return c.global.workspace
}
