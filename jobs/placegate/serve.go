package main

import (
	"errors"
	"fmt"
	"io"
	"os"
	"strings"
	"time"

	"github.com/spf13/cobra"

	"github.com/placegate/placegate/jobs/internal/api"
	"github.com/placegate/placegate/jobs/internal/console"
	"github.com/placegate/placegate/jobs/internal/localserver"
	"github.com/placegate/placegate/jobs/internal/served"
)

const (
	serveAddress = "127.0.0.1:8740"
	// releaseCheckInterval is how long a new release may wait to be noticed.
	releaseCheckInterval = 500 * time.Millisecond
)

func newServeCommand(global *globalFlags) *cobra.Command {
	options := localserver.Options{IsPage: api.IsPage}
	command := &cobra.Command{
		Use:   "serve",
		Short: "Serve the site, and answer a portal's requests over HTTP",
		Long: `Serve shows the live release's site, and answers resolve, find, check and other requests from it. It moves to each
new release without dropping a request. /openapi.json describes the routes. They show nothing that may not be redistributed.

It listens on this machine alone. Any other --listen address needs a token in ` + tokenVariable + `.`,
		Example: `  placegate serve -C dubai
  curl 'http://` + serveAddress + `/resolve?q=jbr&surface=rent'
  curl 'http://` + serveAddress + `/find?q=cafe+with+wifi+near+the+marina'`,
		Args: noArguments,
		RunE: func(command *cobra.Command, _ []string) error {
			if err := addToken(&options); err != nil {
				return err
			}
			workspace, _, err := openLive(global.workspace)
			if err != nil {
				return err
			}
			log := console.New(command.ErrOrStderr()).Log
			releases := served.NewFollower(workspace, log)
			live, err := releases.Latest(command.Context())
			if err != nil {
				return err
			}
			server, err := localserver.Listen(command.Context(), options)
			if err != nil {
				return fmt.Errorf("%w; choose another address with --listen", err)
			}
			if err := global.print(command, serveResult{server.URL(), live.ID}); err != nil {
				return err
			}
			go releases.Follow(command.Context(), releaseCheckInterval)
			return server.Serve(command.Context(), api.New(releases, log))
		},
	}
	command.Flags().StringVar(&options.Address, "listen", serveAddress, "the `HOST:PORT` to listen at; the port 0 takes any that is free")
	command.Flags().StringSliceVar(&options.Hosts, "allow-host", nil, "another `NAME` by which the server is reached; it needs a token")
	return command
}

// addToken completes a server's options from the environment, and checks them.
func addToken(options *localserver.Options) error {
	options.Token = strings.TrimSpace(os.Getenv(tokenVariable))
	if err := options.Validate(); errors.Is(err, localserver.ErrNeedsToken) {
		return usagef("%w; put %d or more random characters in %s", err, localserver.LeastTokenLength, tokenVariable)
	} else if err != nil {
		return usageError{err}
	}
	return nil
}

type serveResult struct {
	URL     string `json:"url"`
	Release string `json:"release"`
}

func (r serveResult) writeText(w io.Writer) {
	fmt.Fprintf(w, "Serving release %s. Ctrl-C stops the server, which is at\n%s\n", r.Release, r.URL)
}
