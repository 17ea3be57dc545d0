package main

import (
	"github.com/modelcontextprotocol/go-sdk/mcp"
	"github.com/spf13/cobra"

	"github.com/placegate/placegate/jobs/internal/console"
	"github.com/placegate/placegate/jobs/internal/mcpserver"
	"github.com/placegate/placegate/jobs/internal/served"
)

// longestMCPMessage is thirty times the largest valid note.
const longestMCPMessage = 1 << 20

func newMCPCommand(global *globalFlags) *cobra.Command {
	return &cobra.Command{
		Use:   "mcp",
		Short: "Offer the live release to an assistant, by the Model Context Protocol",
		Long: `Mcp speaks the Model Context Protocol on stdin and stdout, for a client that starts it. Its tools are resolve,
find, check, place, validate_note and search_blocks. Each call is answered from the release that is live by then.
The tools change nothing, and show nothing that may not be redistributed.`,
		Example: `  {"mcpServers": {"dubai": {"command": "placegate", "args": ["mcp", "-C", "/srv/dubai"]}}}`,
		Args:    noArguments,
		RunE: func(command *cobra.Command, _ []string) error {
			workspace, _, err := openLive(global.workspace)
			if err != nil {
				return err
			}
			log := console.New(command.ErrOrStderr()).Log
			server := mcpserver.New(served.NewFollower(workspace, log), log)
			err = server.Run(command.Context(), &mcp.StdioTransport{MaxLineLength: longestMCPMessage})
			if command.Context().Err() != nil {
				// A signal is the usual way for a client to stop a server.
				return nil //nolint:nilerr // The error is that of the stop.
			}
			return err
		},
	}
}
