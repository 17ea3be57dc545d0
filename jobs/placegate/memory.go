package main

import (
	"strings"

	"github.com/spf13/cobra"

	"github.com/placegate/placegate/jobs/internal/console"
	"github.com/placegate/placegate/jobs/internal/market"
	"github.com/placegate/placegate/pipeline"
	"github.com/placegate/placegate/schemas"
	"github.com/placegate/placegate/stages/memory"
)

func newMemoryCommand(global *globalFlags) *cobra.Command {
	command := &cobra.Command{
		Use:   "memory COMMAND",
		Short: "List, search, add to and prune what the newsroom remembers",
		Long: `Memory works with what the editor's changes have taught, and what people have added. Memories shape later drafts, and
are shown beside pitches and place questions. They are kept in the ledger, so each change can be undone.`,
		Example: "  placegate memory list -C monaco\n  placegate memory search -C monaco records request",
	}
	c := memoryCommands{global}
	command.AddCommand(
		c.newListCommand(), c.newSearchCommand(), c.newAddCommand(), c.newProfileCommand(), c.newOrgCommand(),
		c.newPruneCommand(), c.newUndoCommand(),
	)
	return command
}

type memoryCommands struct {
	global *globalFlags
}

// loadForLedger returns a workspace and its configuration, once it has warned of the ledger's torn lines.
func loadForLedger(global *globalFlags, command *cobra.Command) (pipeline.Workspace, *market.Config, error) {
	workspace := pipeline.Workspace{Dir: global.workspace}
	config, err := market.Load(global.workspace)
	if err != nil {
		return workspace, nil, err
	}
	ledger, err := workspace.Ledger()
	warnOfLedgerFaults(command, ledger.Faults)
	return workspace, config, err
}

// run gives a command its work, which needs the store.
func (c memoryCommands) run(command *cobra.Command, work func(store *memory.Store, args []string) error) *cobra.Command {
	command.RunE = func(command *cobra.Command, args []string) error {
		workspace, config, err := loadForLedger(c.global, command)
		if err != nil {
			return err
		}
		log := console.New(command.ErrOrStderr()).Log
		return work(memory.Open(workspace, memory.Options{Embeddings: config.Models.Embeddings, Log: log}), args)
	}
	return command
}

func (c memoryCommands) newListCommand() *cobra.Command {
	command := &cobra.Command{
		Use: "list", Short: "List the memories, with how their drafts have fared", Args: noArguments,
		Example: "  placegate memory list -C monaco --scope organisation",
	}
	scope := command.Flags().String("scope", "", "only this `SCOPE`: sender, organisation, project or global")
	return c.run(command, func(store *memory.Store, _ []string) error {
		if *scope == "org" || *scope == "organization" {
			*scope = string(schemas.ScopeOrganisation)
		}
		items, err := store.List(schemas.MemoryScope(*scope))
		if err != nil {
			return err
		}
		rows := memoryRows(items)
		return printEach(c.global, command, rows, rows)
	})
}

func (c memoryCommands) newSearchCommand() *cobra.Command {
	command := &cobra.Command{
		Use: "search WORDS...", Short: "Find memories by keyword and, with an embeddings endpoint, by meaning", Args: cobra.MinimumNArgs(1),
		Example: "  placegate memory search -C monaco records request --sender maria@example.org",
	}
	var query memory.Query
	command.Flags().StringVar(&query.Sender, "sender", "", "only what serves the sender at this `ADDRESS`")
	command.Flags().StringVar(&query.Project, "project", "", "only what serves this `PROJECT`")
	const usualLimit = 10
	limit := addLimitFlag(command, usualLimit)
	return c.run(command, func(store *memory.Store, args []string) error {
		query.Text, query.Limit = strings.Join(args, " "), int(*limit)
		items, err := store.Search(command.Context(), query)
		if err != nil {
			return err
		}
		rows := memoryRows(items)
		return printEach(c.global, command, rows, rows)
	})
}

func (c memoryCommands) newAddCommand() *cobra.Command {
	command := &cobra.Command{
		Use:   "add [TEXT...]",
		Short: "Add a note, or a rule that changes drafts",
		Long: `Add records a memory, which is global unless a flag gives its scope. A text alone is shown to people and given to a model.
A rule also changes drafts without one. In a rule, \n is a new line, and {name}, {first_name}, {editor}, {subject} and
{headline} stand for the draft's own.`,
		Example: `  placegate memory add -C monaco --org example.org "Records requests need form 12"
  placegate memory add -C monaco --sender maria.lopez@example.org --greeting "Hi {first_name},"
  placegate memory add -C monaco --for article --replace residents --with neighbours`,
	}
	read, signature := addMemoryFlags(command), addSignatureFlags(command)
	return c.run(command, func(store *memory.Store, args []string) error {
		stated, err := read()
		if err != nil {
			return err
		}
		stated.Text = strings.Join(args, " ")
		change, err := store.Add(stated, memory.Signature(signature()))
		if err != nil {
			return err
		}
		return c.global.print(command, memoryChangeResult{MemoryChange: change})
	})
}

// addMemoryFlags returns a function that reads a memory's scope and rule.
func addMemoryFlags(command *cobra.Command) func() (schemas.Memory, error) {
	flags := command.Flags()
	flags.String("sender", "", "it is about the sender at this `ADDRESS`")
	flags.String("org", "", "it is about the organisation with this `DOMAIN` or name")
	flags.String("project", "", "it is about this `PROJECT`, or topic of the briefing")
	kind := flags.String("for", "", "it shapes only this `KIND` of draft: article or reply")
	flags.String("greeting", "", "greet with this `TEXT` in replies")
	flags.String("sign-off", "", "end replies with this `TEXT`")
	flags.String("replace", "", "replace this `PHRASE`, outside quotations")
	flags.String("with", "", "the `PHRASE` that takes its place")
	flags.String("drop", "", "leave out this `PARAGRAPH`")
	flags.String("append", "", "add this `PARAGRAPH` at the end")
	text := func(name string) string { return strings.ReplaceAll(flags.Lookup(name).Value.String(), `\n`, "\n") }
	return func() (schemas.Memory, error) {
		stated, scopes, rules := schemas.Memory{Scope: schemas.ScopeGlobal, For: schemas.DraftKind(*kind)}, 0, 0
		for name, scope := range map[string]schemas.MemoryScope{
			"sender": schemas.ScopeSender, "org": schemas.ScopeOrganisation, "project": schemas.ScopeProject,
		} {
			if flags.Changed(name) {
				stated.Scope, stated.Subject, scopes = scope, text(name), scopes+1
			}
		}
		for name, rule := range map[string]schemas.MemoryRule{
			"greeting": {Kind: schemas.RuleGreeting, To: text("greeting")},
			"sign-off": {Kind: schemas.RuleSignOff, To: text("sign-off")},
			"replace":  {Kind: schemas.RuleReplace, From: text("replace"), To: text("with")},
			"drop":     {Kind: schemas.RuleDrop, From: text("drop")},
			"append":   {Kind: schemas.RuleAdd, To: text("append")},
		} {
			if flags.Changed(name) {
				stated.Rule, rules = &rule, rules+1
			}
		}
		switch {
		case scopes > 1:
			return stated, usagef("a memory has one scope: give --sender, --org or --project")
		case rules > 1:
			return stated, usagef("a memory has one rule: give --greeting, --sign-off, --replace, --drop or --append")
		case flags.Changed("replace") != flags.Changed("with"):
			return stated, usagef("--replace and --with go together")
		}
		return stated, nil
	}
}

func (c memoryCommands) newProfileCommand() *cobra.Command {
	command := &cobra.Command{
		Use: "profile ADDRESS", Short: "Show a sender's organisation, replies and memories", Args: cobra.ExactArgs(1),
		Example: "  placegate memory profile -C monaco maria.lopez@example.org",
	}
	return c.run(command, func(store *memory.Store, args []string) error {
		profile, err := store.Profile(args[0])
		if err != nil {
			return err
		}
		return c.global.print(command, profileResult(profile))
	})
}

func (c memoryCommands) newOrgCommand() *cobra.Command {
	command := &cobra.Command{
		Use:   "org [DOMAIN|NAME]",
		Short: "Show organisations with their contacts and memories, or say who belongs to one",
		Long: `Senders at one mail domain are one organisation, unless it is free mail. With --member, org gives an organisation a name,
and joins further domains or single addresses to it.`,
		Example: `  placegate memory org -C monaco example.org
  placegate memory org -C monaco "Harbour Board" --member example.org --member chair@example.com`,
		Args: cobra.MaximumNArgs(1),
	}
	joining := command.Flags().StringSlice("member", nil, "add this `DOMAIN` or address to it")
	leaving := command.Flags().StringSlice("remove", nil, "take this `DOMAIN` or address out of it")
	signature := addSignatureFlags(command)
	return c.run(command, func(store *memory.Store, args []string) error {
		name := strings.Join(args, "")
		if len(*joining)+len(*leaving) > 0 {
			if err := store.Join(name, *joining, *leaving, memory.Signature(signature())); err != nil {
				return err
			}
		}
		organisations, err := store.Organisations(name)
		if err != nil {
			return err
		}
		var rows organisationList
		for _, organisation := range organisations {
			rows = append(rows, organisationResult(organisation))
		}
		return printEach(c.global, command, rows, rows)
	})
}

func (c memoryCommands) newPruneCommand() *cobra.Command {
	command := &cobra.Command{
		Use:     "prune [ID...]",
		Short:   "Delete the memories that have faded or were never repeated, or those named",
		Example: "  placegate memory prune -C monaco --dry-run",
	}
	var pruning memory.Pruning
	command.Flags().BoolVar(&pruning.DryRun, "dry-run", false, "only list them")
	signature := addSignatureFlags(command)
	return c.run(command, func(store *memory.Store, args []string) error {
		for _, id := range args {
			pruning.IDs = append(pruning.IDs, schemas.MemoryID(id))
		}
		pruned, err := store.Prune(pruning, memory.Signature(signature()))
		if err != nil {
			return err
		}
		list := prunedList{dryRun: pruning.DryRun}
		for _, one := range pruned {
			list.rows = append(list.rows, prunedRow(one))
		}
		return printEach(c.global, command, list, list.rows)
	})
}

func (c memoryCommands) newUndoCommand() *cobra.Command {
	command := &cobra.Command{
		Use: "undo [ENTRY]", Short: "Take back a change to the memories, by default your latest", Args: cobra.MaximumNArgs(1),
		Example: "  placegate memory undo -C monaco",
	}
	signature := addSignatureFlags(command)
	return c.run(command, func(store *memory.Store, args []string) error {
		changes, err := store.Undo(schemas.EntryID(strings.Join(args, "")), memory.Signature(signature()))
		for _, change := range changes {
			if err == nil {
				err = c.global.print(command, memoryChangeResult{MemoryChange: change, Undone: true})
			}
		}
		return err
	})
}
