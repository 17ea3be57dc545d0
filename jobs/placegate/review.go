package main

import (
	"fmt"
	"io"
	"slices"

	"github.com/dustin/go-humanize/english"
	"github.com/spf13/cobra"

	"github.com/placegate/placegate/jobs/internal/console"
	"github.com/placegate/placegate/jobs/internal/localserver"
	"github.com/placegate/placegate/jobs/internal/market"
	"github.com/placegate/placegate/jobs/internal/reviewpage"
	"github.com/placegate/placegate/pipeline"
	"github.com/placegate/placegate/schemas"
	"github.com/placegate/placegate/stages/editor"
	"github.com/placegate/placegate/stages/review"
)

const (
	reviewAddress = "127.0.0.1:8737"
	// tokenVariable holds the token, which on the command line every user of the machine could read.
	tokenVariable = "PLACEGATE_TOKEN"
)

func newReviewCommand(global *globalFlags) *cobra.Command {
	command := &cobra.Command{
		Use:   "review",
		Short: "Work the review queue, on a local page or through sheets",
		Long: `Review serves a page that asks the gate's open questions one at a time, with their evidence. It can also look up
any place, correct it, or add one. Each answer is written to the ledger at once, and the next run applies it.
The editor's pitches and drafts are on the same page.

The page is for this machine alone. Any other --listen address needs a token in ` + tokenVariable + `.`,
		Example: `  placegate review -C monaco
  placegate review list -C monaco
  placegate review export -C monaco -o questions.xlsx`,
	}
	desk := deskCommands{global: global}
	desk.serve(command, reviewAddress)
	command.AddCommand(
		desk.newListCommand(), desk.newAnswerCommand(), desk.newUndoCommand("review"),
		desk.newExportCommand("review"), desk.newImportCommand("review"),
		desk.newFindCommand(), desk.newCorrectCommand(), desk.newAddCommand(), desk.newReportCommand(),
	)
	return command
}

// deskCommands makes the commands that review and audit have in common.
type deskCommands struct {
	global *globalFlags
	blind  bool
}

// open returns the desk, once it has warned of the ledger's torn lines.
func (c deskCommands) open(command *cobra.Command) (*review.Desk, error) {
	workspace, err := market.Open(c.global.workspace)
	if err != nil {
		return nil, err
	}
	ledger, err := workspace.Ledger()
	warnOfLedgerFaults(command, ledger.Faults)
	return review.NewDesk(workspace, review.DeskOptions{Blind: c.blind}), err
}

// addSelectionFlags returns a function that reads the flags which choose among the open questions.
func (c deskCommands) addSelectionFlags(command *cobra.Command) func() (review.Selection, error) {
	var selection review.Selection
	by, flags := addAuthorFlag(command), command.Flags()
	flags.StringVar((*string)(&selection.FactType), "type", "", "only this `FACT_TYPE`")
	if !c.blind {
		flags.StringVar((*string)(&selection.Queue), "queue", "", "only this `QUEUE`: semantic, boundary or pitch")
		flags.BoolVar(&selection.Backlog, "backlog", false, "also the questions that the sample of the first load left out")
	}
	return func() (review.Selection, error) {
		queues := []schemas.QueueName{"", schemas.QueueSemantic, schemas.QueueBoundary, schemas.QueuePitch}
		if selection.By = *by; !slices.Contains(queues, selection.Queue) {
			return selection, usagef("--queue is semantic, boundary or pitch, not %q", selection.Queue)
		}
		return selection, nil
	}
}

// serve makes a command serve the page.
func (c deskCommands) serve(command *cobra.Command, address string) {
	var options localserver.Options
	command.Flags().StringVar(&options.Address, "listen", address, "the `HOST:PORT` to serve the page at; the port 0 takes any that is free")
	command.Flags().StringSliceVar(&options.Hosts, "allow-host", nil, "another `NAME` by which the page is reached; it needs a token")
	selected := c.addSelectionFlags(command)
	command.Args = noArguments
	command.RunE = func(command *cobra.Command, _ []string) error {
		selection, err := selected()
		if err != nil {
			return err
		}
		if err := addToken(&options); err != nil {
			return err
		}
		return c.servePage(command, options, selection)
	}
}

func (c deskCommands) servePage(command *cobra.Command, options localserver.Options, selection review.Selection) error {
	config, err := market.Load(c.global.workspace)
	if err != nil {
		return err
	}
	desk, err := c.open(command)
	if err != nil {
		return err
	}
	overview, err := desk.Overview(selection)
	if err != nil {
		return err
	}
	pages := reviewpage.Options{Market: config.Name, Selection: selection, Blind: c.blind, Log: console.New(command.ErrOrStderr()).Log}
	if !c.blind {
		pages.Workspace, pages.Lifetime = pipeline.Workspace{Dir: c.global.workspace}, command.Context()
		pages.Editor = editor.NewDesk(pages.Workspace, config.EditorOptions(pages.Log))
		options.Uploads = map[string]int64{reviewpage.DraftPath: reviewpage.MaxDraftBytes}
	}
	server, err := localserver.Listen(command.Context(), options)
	if err != nil {
		return fmt.Errorf("%w; choose another address with --listen", err)
	}
	if err := c.global.print(command, servingResult{server.URL(), overview.Open, options.Token != ""}); err != nil {
		return err
	}
	return server.Serve(command.Context(), reviewpage.New(desk, pages))
}

type servingResult struct {
	URL        string `json:"url"`
	Open       int    `json:"open"`
	NeedsToken bool   `json:"needs_token"`
}

func (r servingResult) writeText(w io.Writer) {
	if r.NeedsToken {
		r.URL += "?token=$" + tokenVariable
	}
	fmt.Fprintf(w, "%s open. Ctrl-C stops the page, which is at\n%s\n", countOfQuestions(r.Open), r.URL)
}

func countOfQuestions(count int) string {
	return english.Plural(count, "question is", "questions are")
}
