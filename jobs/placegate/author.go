package main

import (
	"cmp"
	"os"
	"os/user"

	"github.com/spf13/cobra"
)

// unnamedAuthor stands for a user whom the system does not know, as in a container.
const unnamedAuthor = "unnamed"

// addAuthorFlag adds --by to a command that writes to the ledger.
func addAuthorFlag(command *cobra.Command) *string {
	return command.Flags().String("by", systemUser(), "the `NAME` under which the ledger records you")
}

func systemUser() string {
	if current, err := user.Current(); err == nil && current.Username != "" {
		return current.Username
	}
	return cmp.Or(os.Getenv("USER"), unnamedAuthor)
}
