package main

import (
	"errors"
	"fmt"
	"io"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"github.com/spf13/cobra"

	"github.com/placegate/placegate/jobs/internal/console"
	"github.com/placegate/placegate/jobs/internal/market"
	"github.com/placegate/placegate/pipeline"
	"github.com/placegate/placegate/stages/find"
)

const localTimeLayout = "2006-01-02 15:04"

type findFlags struct {
	conversation find.Conversation
	open         find.OpenOptions
	now          string
	denseWeight  float64
	evidence     bool
}

func newFindCommand(global *globalFlags) *cobra.Command {
	var own findFlags
	command := &cobra.Command{
		Use:   "find [REQUEST]",
		Short: "Find a place by describing it, in a conversation",
		Long: `Find lists the places that fit what you describe, says why each does, and asks the one question that would narrow
them most. It understands kinds of place, areas, landmarks, streets, cuisines, features and opening times.

Answer the question or say anything else: "not a chain", "make it a bar instead", "forget the wifi", "no preference",
"more" or "start over". Ctrl-D or "quit" ends it.

With a request, it answers once. Piped input is one conversation, a message a line, and with --format jsonl
each message gives one line.`,
		Example: `  placegate find -C monaco
  placegate find -C monaco "quiet café with wifi open late near the port"
  printf 'a restaurant\nitalian\n' | placegate find -C monaco --format jsonl`,
		RunE: func(command *cobra.Command, args []string) error { return own.run(global, command, args) },
	}
	flags := command.Flags()
	flags.IntVar(&own.conversation.Limit, "limit", 0, "the most places of an answer, up to 100 (default 10)")
	flags.StringVar(&own.now, "now", "", "the market's local `TIME`, such as '2026-07-10 21:30' (default this machine's)")
	flags.BoolVar(&own.evidence, "evidence", false, "show what each source says, and not only where")
	flags.BoolVar(&own.open.Public, "public", false, "leave out what may not be redistributed, as serve does")
	flags.Float64Var(&own.denseWeight, "dense-weight", 0, "how much models.embeddings counts, in place of the default `WEIGHT`")
	return command
}

func (f *findFlags) run(global *globalFlags, command *cobra.Command, args []string) error {
	finder, err := f.openFinder(global, command)
	if err != nil {
		return err
	}
	answer := func(message string) error {
		conversation := f.conversation
		conversation.Messages = append(slices.Clone(conversation.Messages), message)
		reply, err := finder.Answer(command.Context(), conversation)
		if err != nil {
			return err
		}
		// With no wish in force there is nothing to remember, so "start over" also frees a conversation from its limit.
		if f.conversation = conversation; len(reply.Wishes) == 0 {
			f.conversation.Messages = []string{message}
		}
		return global.print(command, findReply{Message: message, Reply: reply, evidence: f.evidence})
	}
	if len(args) == 0 {
		return f.converse(global, command, answer)
	}
	if err = answer(strings.Join(args, " ")); errors.Is(err, find.ErrConversation) {
		return usageError{err}
	}
	return err
}

func (f *findFlags) openFinder(global *globalFlags, command *cobra.Command) (*find.Finder, error) {
	if f.now != "" {
		var err error
		if f.conversation.Now, err = time.Parse(localTimeLayout, strings.Replace(f.now, "T", " ", 1)); err != nil {
			return nil, usagef("--now is a date and a time, such as '2026-07-10 21:30', not %q", f.now)
		}
	}
	if f.conversation.Limit < 0 || f.conversation.Limit > 100 {
		return nil, usagef("--limit is from 1 to 100, not %d", f.conversation.Limit)
	}
	workspace, live, err := openLive(global.workspace)
	if err != nil {
		return nil, err
	}
	config, err := market.Load(global.workspace)
	if err != nil {
		return nil, err
	}
	f.open.Embeddings, f.open.CacheDir = config.Models.Embeddings, filepath.Join(workspace.Dir, "cache")
	f.open.Log = console.New(command.ErrOrStderr()).Log
	if command.Flags().Changed("dense-weight") {
		if f.open.DenseWeight = &f.denseWeight; !(f.denseWeight >= 0) || f.denseWeight > 0 && f.open.Embeddings.IsZero() {
			return nil, usagef("--dense-weight is a number from 0, and needs models.embeddings in the configuration")
		}
	}
	return find.Open(command.Context(), workspace.ReleaseDir(live), f.open)
}

// converse answers each line of stdin. At a terminal, a message that cannot be answered does not end the conversation.
func (f *findFlags) converse(global *globalFlags, command *cobra.Command, answer func(message string) error) error {
	prompt := console.NewPrompt(command.InOrStdin(), command.ErrOrStderr())
	if prompt.Interactive() {
		command.PrintErrln("What are you looking for? Say, “a café with wifi that is open late”. Ctrl-D ends.")
	}
	for number := 1; ; number++ {
		line, err := prompt.ReadLine(command.Context())
		message := strings.TrimSpace(line)
		switch {
		case errors.Is(err, io.EOF), strings.EqualFold(message, "quit"), strings.EqualFold(message, "exit"):
			return nil
		case err == nil && message == "":
			continue
		case err == nil:
			if !prompt.Interactive() && global.format == formatTable {
				fmt.Fprintf(command.OutOrStdout(), "> %s\n", cell(message))
			}
			err = answer(message)
		}
		switch {
		case errors.Is(err, find.ErrConversation) && prompt.Interactive():
			command.PrintErrf("Starting over, since %v.\n", err)
			f.conversation.Messages = nil
		case errors.Is(err, find.ErrConversation), errors.Is(err, console.ErrLongLine):
			return &pipeline.InputError{File: "stdin", Position: fmt.Sprintf("line %d", number), Err: err, Remedy: "give one short message a line"}
		case err != nil:
			return err
		}
	}
}
