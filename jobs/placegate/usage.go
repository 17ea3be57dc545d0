package main

import (
	"errors"
	"fmt"
	"strings"

	"github.com/agnivade/levenshtein"
	"github.com/dustin/go-humanize/english"
	"github.com/spf13/cobra"
	"github.com/spf13/pflag"
)

// mostSlips is how many letters a mistyped word may differ by from the one that is suggested.
const mostSlips = 2

// usageError is a fault in the command line that only a command itself can see.
type usageError struct {
	error
}

func usagef(format string, values ...any) error {
	return usageError{fmt.Errorf(format, values...)}
}

// noArguments is the Args of a command that takes none. Cobra's own calls a stray word an unknown command, and suggests nothing.
func noArguments(command *cobra.Command, args []string) error {
	switch {
	case len(args) == 0:
		return nil
	case command.HasSubCommands():
		return usagef("%s has no command %q%s", command.Name(), args[0], suggestion(args[0], subcommandNames(command)))
	default:
		return usagef("%s takes no argument, such as %q; to name a workspace, use -C DIR", command.Name(), args[0])
	}
}

// requireSubcommands makes each command under parent that only groups others fail without one of them.
// Cobra would print the help and report success.
func requireSubcommands(parent *cobra.Command) {
	for _, command := range parent.Commands() {
		if !command.Runnable() {
			command.Args = noArguments
			command.RunE = func(command *cobra.Command, _ []string) error {
				return usagef("%s needs a command: %s", command.Name(), english.WordSeries(subcommandNames(command), "or"))
			}
		}
		requireSubcommands(command)
	}
}

func subcommandNames(command *cobra.Command) []string {
	var names []string
	for _, child := range command.Commands() {
		names = append(names, child.Name())
	}
	return names
}

// suggestFlag adds to the error of an unknown flag the one that was probably meant.
func suggestFlag(command *cobra.Command, err error) error {
	unknown, isUnknown := errors.AsType[*pflag.NotExistError](err)
	if !isUnknown || unknown.GetSpecifiedShortnames() != "" {
		return err
	}
	var names []string
	command.Flags().VisitAll(func(flag *pflag.Flag) { names = append(names, "--"+flag.Name) })
	return fmt.Errorf("%w%s", err, suggestion("--"+unknown.GetSpecifiedName(), names))
}

// suggestion returns the end of a message that offers the nearest of some names, or "" if none is near.
func suggestion(typed string, names []string) string {
	text, fewest := "", mostSlips+1
	for _, name := range names {
		if slips := levenshtein.ComputeDistance(strings.ToLower(typed), name); slips < fewest {
			text, fewest = "; did you mean "+name+"?", slips
		}
	}
	return text
}
