package main

import (
	"errors"
	"fmt"
	"io"
	"strings"

	"github.com/spf13/cobra"

	"github.com/placegate/placegate/jobs/internal/market"
	"github.com/placegate/placegate/pipeline"
	"github.com/placegate/placegate/schemas"
	"github.com/placegate/placegate/stages/graph"
)

func newGraphCommand(global *globalFlags) *cobra.Command {
	command := &cobra.Command{
		Use:   "graph",
		Short: "Look at a place, or change the graph in a way that can be undone",
		Long: `A PLACE is an entity id, a source id, a slug or a whole name.

Each change is an entry in the ledger, which the next run applies. It needs a --reason.
--dry-run lists what it would do, and writes nothing.`,
		Example: `  placegate graph show node/25258130
  placegate graph merge "Marina Gate" way/7 --reason "one tower, mapped twice"
  placegate graph retype "Marina Gate" community --dry-run
  placegate graph undo --reason "the wrong tower"`,
	}
	command.AddCommand(newShowCommand(global), newProfileCommand(global), newUndoCommand(global))
	command.AddCommand(newOperationCommands(global)...)
	return command
}

func openEditor(command *cobra.Command, global *globalFlags) (*graph.Editor, error) {
	config, err := market.Load(global.workspace)
	if err != nil {
		return nil, err
	}
	editor, err := graph.Open(pipeline.Workspace{Dir: global.workspace}, config.GraphOptions())
	if err != nil {
		return nil, err
	}
	warnOfLedgerFaults(command, editor.Faults())
	return editor, nil
}

// asBadInput gives a refused request the exit code of bad input.
func asBadInput(err error) error {
	if errors.Is(err, graph.ErrRefused) {
		return &pipeline.InputError{Err: err}
	}
	return err
}

func newShowCommand(global *globalFlags) *cobra.Command {
	return &cobra.Command{
		Use:   "show PLACE",
		Short: "Describe a place and all that hangs on it",
		Args:  cobra.ExactArgs(1),
		RunE: func(command *cobra.Command, args []string) error {
			editor, err := openEditor(command, global)
			if err != nil {
				return err
			}
			description, err := editor.Show(args[0])
			if err != nil {
				return asBadInput(err)
			}
			return global.print(command, showResult{description})
		},
	}
}

type showResult struct {
	*graph.Description
}

func (r showResult) writeText(w io.Writer) {
	if r.RedirectedFrom != "" {
		fmt.Fprintf(w, "%s is merged into:\n", r.RedirectedFrom)
	}
	kind := string(r.Type)
	if r.Level != "" && r.Level != kind {
		kind += " (" + r.Level + ")"
	}
	fmt.Fprintf(w, "%s  %s  %s  %s\n\n", r.ID, r.Status, kind, cell(r.Name))
	writeItems(w, r.Items)
}

func writeItems(w io.Writer, items []graph.Item) {
	for _, item := range items {
		fmt.Fprintf(w, "%s\t%s\t%s\n", item.Kind, cell(item.Subject), cell(item.Detail))
	}
}

func newProfileCommand(global *globalFlags) *cobra.Command {
	return &cobra.Command{
		Use:   "profile [COUNTRY]",
		Short: "Print a built-in hierarchy, by default the market's, to start your own from",
		Args:  cobra.MaximumNArgs(1),
		RunE: func(command *cobra.Command, args []string) error {
			if len(args) == 0 {
				config, err := market.Load(global.workspace)
				if err != nil {
					return err
				}
				args = []string{config.Profile}
			}
			_, err := command.OutOrStdout().Write(graph.BuiltinProfile(args[0]))
			return err
		},
	}
}

func newOperationCommands(global *globalFlags) []*cobra.Command {
	// The flags of the one command that runs fill in the request.
	var request graph.Request
	operation := func(use, short string, check cobra.PositionalArgs, fill func(rest []string)) *cobra.Command {
		command := &cobra.Command{Use: use, Short: short, Args: check}
		return newLedgerCommand(global, command, func(e *graph.Editor, args []string) (*graph.Plan, error) {
			request.Kind, request.Place = schemas.OperationKind(strings.Fields(use)[0]), args[0]
			fill(args[1:])
			return e.Plan(request)
		})
	}
	nothing := func([]string) {}
	merge := operation("merge PLACE PLACE", "Make two places one, under the older id", cobra.ExactArgs(2),
		func(rest []string) { request.Other = rest[0] })
	split := operation("split PLACE [SOURCE_ID]...", "Take records out of a place, or make new places beside it", cobra.MinimumNArgs(1),
		func(rest []string) { request.Records = rest })
	split.Flags().StringArrayVar(&request.Names, "new", nil, "the `NAME` of a new place of the same type; repeat it for several")
	retype := operation("retype PLACE TYPE", "Give a place another type or level, and invalidate what does not fit", cobra.ExactArgs(2),
		func(rest []string) { request.Type = rest[0] })
	demote := operation("demote PLACE", "Take out a place that should not exist, and keep it out", cobra.ExactArgs(1), nothing)
	demote.Flags().StringVar(&request.Other, "to", "", "the `PLACE` that its id and its attachments go to (default its parent)")
	restore := operation("restore PLACE", "Bring back a demoted place", cobra.ExactArgs(1), nothing)
	alias := operation("alias PLACE NAME...", "Give a place further names", cobra.MinimumNArgs(2),
		func(rest []string) { request.Names = rest })
	alias.Flags().StringVar(&request.Language, "language", "", "the names' language `CODE`")
	return []*cobra.Command{merge, split, retype, demote, restore, alias}
}

func newUndoCommand(global *globalFlags) *cobra.Command {
	command := &cobra.Command{
		Use:   "undo [ID]",
		Short: "Take back the last operation, or any ledger entry, verdict or adopted boundary",
		Args:  cobra.MaximumNArgs(1),
	}
	return newLedgerCommand(global, command, func(editor *graph.Editor, args []string) (*graph.Plan, error) {
		return editor.PlanUndo(strings.Join(args, ""))
	})
}

// newLedgerCommand completes a command that plans one entry, and writes it unless it is a dry run.
func newLedgerCommand(global *globalFlags, command *cobra.Command, plan func(*graph.Editor, []string) (*graph.Plan, error)) *cobra.Command {
	author := addAuthorFlag(command)
	reason := command.Flags().String("reason", "", "why, in `WORDS` that the ledger keeps")
	dryRun := command.Flags().Bool("dry-run", false, "list what it would do, and write nothing")
	command.RunE = func(command *cobra.Command, args []string) error {
		if strings.TrimSpace(*reason) == "" && !*dryRun {
			return usagef("say why with --reason, or only look with --dry-run")
		}
		editor, err := openEditor(command, global)
		if err != nil {
			return err
		}
		planned, err := plan(editor, args)
		if err != nil {
			return asBadInput(err)
		}
		result := planResult{DryRun: *dryRun, Effects: planned.Effects}
		if !*dryRun {
			planned.Entry.By, planned.Entry.Reason = *author, *reason
			written, err := pipeline.Workspace{Dir: global.workspace}.Append(planned.Entry)
			if err != nil {
				return err
			}
			result.Entry = written[0].ID
		}
		return global.print(command, result)
	}
	return command
}

type planResult struct {
	Entry   schemas.EntryID `json:"entry,omitempty"`
	DryRun  bool            `json:"dry_run"`
	Effects []graph.Item    `json:"effects"`
}

func (r planResult) writeText(w io.Writer) {
	writeItems(w, r.Effects)
	if r.DryRun {
		fmt.Fprintln(w, "\nThis was a dry run: nothing is written.")
	} else {
		fmt.Fprintf(w, "\nThe ledger has it as %s, and the next run applies it. `placegate graph undo %[1]s` takes it back.\n", r.Entry)
	}
}
