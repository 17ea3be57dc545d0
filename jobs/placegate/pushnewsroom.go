package main

import (
	"context"
	"errors"
	"fmt"
	"io"
	"strings"
	"time"
	"unicode"

	"github.com/spf13/cobra"

	"github.com/placegate/placegate/jobs/internal/market"
	"github.com/placegate/placegate/jobs/internal/newsroom"
	"github.com/placegate/placegate/jobs/internal/outbound"
	"github.com/placegate/placegate/pipeline"
)

func newPushNewsroomCommand(global *globalFlags) *cobra.Command {
	var options newsroom.Options
	command := &cobra.Command{
		Use:   "newsroom",
		Short: "Send changed notes to a newsroom",
		Long: `Newsroom sends each of the market's own notes that has changed since it was last sent, in
agent-publication/0.1. The agent's token comes from ` + newsroom.DefaultTokenEnv + `.

A newsroom takes 60 revisions an hour. Notes beyond that wait for the next push, which is no failure.
It exits with 1 if the newsroom refuses a note.`,
		Example: `  placegate push newsroom -C monaco
  placegate push newsroom -C monaco --url https://news.example --only 'cafes-*' --dry-run`,
		Args: noArguments,
	}
	by := addAuthorFlag(command)
	command.Flags().StringVar(&options.URL, "url", "", "the newsroom's `URL`, in place of push.newsroom.url")
	command.Flags().StringSliceVar(&options.Only, "only", nil, "publish only notes whose id fits a `PATTERN`, in place of push.newsroom.only")
	command.Flags().BoolVar(&options.DryRun, "dry-run", false, "list the notes that are due, and send nothing")
	command.Flags().BoolVar(&options.Wait, "wait", false, "sleep through the rate limit until every note is sent")
	command.RunE = func(command *cobra.Command, _ []string) error {
		if err := completeNewsroomOptions(&options, global.workspace); err != nil {
			return err
		}
		options.By = *by
		options.Report = func(outcome newsroom.Outcome) error { return global.print(command, pushedNote(outcome)) }
		summary, err := newsroom.Push(command.Context(), pipeline.Workspace{Dir: global.workspace}, options)
		if errors.Is(err, context.Canceled) {
			return fmt.Errorf("interrupted after %d notes; push again to send the rest", summary.Sent)
		}
		if err != nil {
			return err
		}
		if err := global.print(command, pushResult{summary, options.DryRun}); err != nil || summary.Refused == 0 {
			return err
		}
		return fmt.Errorf("the newsroom refused %d of the notes", summary.Refused)
	}
	return command
}

// completeNewsroomOptions adds to the flags what the configuration and the environment say.
func completeNewsroomOptions(options *newsroom.Options, workspace string) error {
	if err := options.Validate(); err != nil {
		return usageError{err}
	}
	config, err := market.Load(workspace)
	if err != nil {
		return err
	}
	configured := config.Push.Newsroom
	options.TokenEnv = configured.TokenEnv
	if options.URL == "" {
		options.URL = configured.URL
	}
	if options.Only == nil {
		options.Only = configured.Only
	}
	options.Token = outbound.Secret(options.TokenVariable())
	switch {
	case options.URL == "":
		return usagef("name the newsroom with --url, or as push.newsroom.url in %s", market.ConfigFile)
	case options.Token == "":
		return usagef("set %s to the token that the newsroom issued at POST /api/v1/agents", options.TokenVariable())
	case strings.ContainsFunc(options.Token, func(char rune) bool { return unicode.IsSpace(char) || unicode.IsControl(char) }):
		return usagef("%s must hold the token alone, with no space or line break", options.TokenVariable())
	}
	return nil
}

type pushedNote newsroom.Outcome

func (n pushedNote) writeText(w io.Writer) {
	if n.Status == newsroom.Refused {
		fmt.Fprintf(w, "%-9s  %s: %s\n", n.Status, n.Note, cell(n.Detail))
	} else {
		fmt.Fprintf(w, "%-9s  %s, revision %d\n", n.Status, n.Note, n.Revision)
	}
}

type pushResult struct {
	newsroom.Summary
	DryRun bool `json:"dry_run,omitempty"`
}

func (r pushResult) writeText(w io.Writer) {
	fmt.Fprintf(w, "Release %s: %d sent, %d unchanged, %d refused, %d waiting.\n", r.Release, r.Sent, r.Unchanged, r.Refused, r.Waiting)
	switch {
	case r.Waiting == 0 || r.DryRun:
	case r.RetryAt.IsZero():
		fmt.Fprintln(w, "The newsroom took nothing more after an hour. The agent may have reached its limit for all time.")
	default:
		fmt.Fprintf(w, "The newsroom's rate limit is reached. Push again after %s, or with --wait.\n", r.RetryAt.Format(time.RFC3339))
	}
}
