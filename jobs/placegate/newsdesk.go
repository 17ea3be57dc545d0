package main

import (
	"cmp"
	"errors"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"strings"

	"github.com/spf13/cobra"

	"github.com/placegate/placegate/jobs/internal/console"
	"github.com/placegate/placegate/pipeline"
	"github.com/placegate/placegate/schemas"
	"github.com/placegate/placegate/stages/editor"
)

// newNewsDeskCommands returns those that take a story from its pitch to its approval.
func newNewsDeskCommands(global *globalFlags) []*cobra.Command {
	c := editorCommands{global}
	return []*cobra.Command{
		c.newPitchesCommand(), c.newDraftCommand(), c.newDraftsCommand(), c.newShowCommand(),
		c.newAnswerCommand(schemas.AnswerSaved, &cobra.Command{
			Use: "edit STORY|DRAFT|FILE", Short: "Change a pitch, or save a draft's new text without approving it",
			Example: `  placegate news edit -C monaco story_5f1c09b2e7aa --headline "Ferry returns" --project ferry
  placegate news edit -C monaco draft_2a71be5f1c09 --file ferry.md`,
		}),
		c.newAnswerCommand(schemas.AnswerAccept, &cobra.Command{
			Use: "approve STORY|DRAFT|FILE", Short: "Approve a pitch, a draft, or a Markdown article of your own",
			Long: `Approve records an approval, and sends nothing. What you changed in a draft may become a memory.
An article must first be fit to post. A FILE is known by its slug, or by its --story, and its images lie beside it.`,
			Example: `  placegate news approve -C monaco story_5f1c09b2e7aa
  placegate news approve -C monaco draft_2a71be5f1c09 --file ferry.md --disclose
  placegate news approve -C monaco column.md`,
		}),
		c.newAnswerCommand(schemas.AnswerReject, &cobra.Command{
			Use: "reject STORY|DRAFT", Short: "Reject a pitch or a draft, or withdraw an approval",
			Example: `  placegate news reject -C monaco story_5f1c09b2e7aa --reason "An advertisement"`,
		}),
		c.newUndoCommand(),
	}
}

type editorCommands struct {
	global *globalFlags
}

// run gives a command its work, which needs the desk.
func (c editorCommands) run(command *cobra.Command, work func(desk *editor.Desk, args []string) error) *cobra.Command {
	command.RunE = func(command *cobra.Command, args []string) error {
		workspace, config, err := loadForLedger(c.global, command)
		if err != nil {
			return err
		}
		return work(editor.NewDesk(workspace, config.EditorOptions(console.New(command.ErrOrStderr()).Log)), args)
	}
	return command
}

func (c editorCommands) newPitchesCommand() *cobra.Command {
	command := &cobra.Command{
		Use: "pitches", Short: "List the pitches that are waiting or approved, best first", Args: noArguments,
		Example: "  placegate news pitches -C monaco",
	}
	all := command.Flags().Bool("all", false, "also those that were rejected, or fell below the bar")
	return c.run(command, func(desk *editor.Desk, _ []string) error {
		pitches, err := desk.Pitches()
		if err != nil {
			return err
		}
		var rows pitchList
		for _, pitch := range pitches {
			if *all || pitch.State == editor.StateWaiting || pitch.State == editor.StateApproved {
				rows = append(rows, pitchRow{pitch.Story.ID, pitch})
			}
		}
		return printEach(c.global, command, rows, rows)
	})
}

func (c editorCommands) newDraftsCommand() *cobra.Command {
	command := &cobra.Command{
		Use: "drafts", Short: "List the articles and replies, the last touched first", Args: noArguments,
		Example: "  placegate news drafts -C monaco",
	}
	return c.run(command, func(desk *editor.Desk, _ []string) error {
		drafts, err := desk.Drafts()
		if err != nil {
			return err
		}
		var rows draftList
		for _, draft := range drafts {
			rows = append(rows, draftRow(draft))
		}
		return printEach(c.global, command, rows, rows)
	})
}

func (c editorCommands) newDraftCommand() *cobra.Command {
	command := &cobra.Command{
		Use:   "draft STORY",
		Short: "Draft the article on an approved pitch, or a reply to one of its senders",
		Long: `Draft records a draft and prints its text. The memories that shaped it, and what must be mended, go to stderr.
A model writes it if the market has one, and otherwise a template.`,
		Example: "  placegate news draft -C monaco story_5f1c09b2e7aa > ferry.md\n  placegate news draft -C monaco story_5f1c09b2e7aa --reply",
		Args:    cobra.ExactArgs(1),
	}
	commission, signature := editor.Commission{Kind: schemas.DraftArticle}, addSignatureFlags(command)
	reply := command.Flags().Bool("reply", false, "draft a reply to the story's first sender")
	command.Flags().StringVar(&commission.To, "to", "", "draft a reply to the sender at this `ADDRESS`")
	command.Flags().BoolVar(&commission.Again, "again", false, "replace a draft that has been edited or approved")
	return c.run(command, func(desk *editor.Desk, args []string) error {
		if commission.Story, commission.Signature = schemas.StoryID(args[0]), editor.Signature(signature()); *reply || commission.To != "" {
			commission.Kind = schemas.DraftReply
		}
		receipt, err := desk.Write(command.Context(), commission)
		if err != nil {
			return err
		}
		if receipt.Warning != "" {
			command.PrintErrln(cell(receipt.Warning))
		}
		return c.show(command, desk, receipt.Draft)
	})
}

func isStoryID(text string) bool {
	return strings.HasPrefix(text, "story_") && filepath.Ext(text) == ""
}

func isDraftID(text string) bool {
	return strings.HasPrefix(text, "draft_") && filepath.Ext(text) == ""
}

func (c editorCommands) newShowCommand() *cobra.Command {
	command := &cobra.Command{
		Use: "show STORY|DRAFT", Short: "Print a pitch, or a draft's text with the memories that shaped it", Args: cobra.ExactArgs(1),
		Example: "  placegate news show -C monaco draft_2a71be5f1c09 > ferry.md",
	}
	return c.run(command, func(desk *editor.Desk, args []string) error {
		if !isStoryID(args[0]) {
			return c.show(command, desk, schemas.DraftID(args[0]))
		}
		pitch, err := desk.Pitch(command.Context(), schemas.StoryID(args[0]))
		if err != nil {
			return err
		}
		return c.global.print(command, pitchResult{pitch.Story.ID, pitch})
	})
}

// show prints the text alone to stdout, so that it can be saved and edited.
func (c editorCommands) show(command *cobra.Command, desk *editor.Desk, id schemas.DraftID) error {
	sheet, err := desk.Sheet(command.Context(), id)
	if err != nil {
		return err
	}
	if c.global.format == formatJSONL {
		return c.global.print(command, draftResult{sheet})
	}
	_, err = io.WriteString(command.OutOrStdout(), withoutControls(sheet.Text))
	draftResult{sheet}.writeText(command.ErrOrStderr())
	return err
}

// answerFlags are those of edit, approve and reject.
type answerFlags struct {
	editor.Framing
	file, story string
	disclose    bool
}

func (c editorCommands) newAnswerCommand(answer schemas.Answer, command *cobra.Command) *cobra.Command {
	var given answerFlags
	flags, signature := command.Flags(), addSignatureFlags(command)
	if command.Args = cobra.ExactArgs(1); answer != schemas.AnswerReject {
		flags.StringVar(&given.Headline, "headline", "", "a pitch's new `HEADLINE`")
		flags.StringVar(&given.Angle, "angle", "", "a `NOTE` on how to cover a pitch")
		flags.StringVar(&given.Project, "project", "", "the `PROJECT` that a pitch belongs to, for its memories")
		flags.StringVar(&given.file, "file", "", "the `FILE` with a draft's edited text")
		flags.StringVar(&given.story, "story", "", "the `STORY` that your own article is on")
	}
	if answer == schemas.AnswerAccept {
		flags.BoolVar(&given.disclose, "disclose", false, "approve of publishing what the article takes from private mail")
	}
	return c.run(command, func(desk *editor.Desk, args []string) error {
		submission := editor.Submission{Signature: editor.Signature(signature()), Answer: answer, Disclose: given.disclose}
		var receipt *editor.Receipt
		var err error
		if isStoryID(args[0]) && given.file == "" {
			receipt, err = given.decide(command, desk, schemas.StoryID(args[0]), submission)
		} else if err = given.complete(&submission, args[0]); err == nil {
			receipt, err = desk.Submit(command.Context(), submission)
		}
		if err != nil {
			return err
		}
		return c.global.print(command, deskReceipt{Receipt: receipt})
	})
}

func (f answerFlags) decide(command *cobra.Command, desk *editor.Desk, id schemas.StoryID, s editor.Submission) (*editor.Receipt, error) {
	pitch, err := desk.Pitch(command.Context(), id)
	if err != nil {
		return nil, err
	}
	framing := editor.Framing{
		Headline: cmp.Or(f.Headline, pitch.Headline), Angle: cmp.Or(f.Angle, pitch.Angle), Project: cmp.Or(f.Project, pitch.Project),
	}
	return desk.Decide(id, s.Answer, &framing, s.Signature)
}

// complete says which draft a submission is about, and reads its text.
func (f answerFlags) complete(submission *editor.Submission, target string) (err error) {
	switch {
	case f.Framing != editor.Framing{}:
		return usagef("--headline, --angle and --project are for a pitch; a draft's title is in its text")
	case isDraftID(target):
		submission.Draft = schemas.DraftID(target)
	case isStoryID(target):
		submission.Story = schemas.StoryID(target)
	case f.file != "" || submission.Answer == schemas.AnswerReject:
		return usagef("%q is not the id of a story or a draft; `placegate news drafts` lists those", target)
	default:
		f.file, submission.Story = target, schemas.StoryID(f.story)
	}
	if f.file != "" {
		submission.ImageDir = filepath.Dir(f.file)
		submission.Text, err = readArticle(f.file)
	}
	return err
}

func readArticle(path string) ([]byte, error) {
	// The desk refuses far less, with its limit.
	const mostRead = 2 << 20
	file, err := os.Open(path)
	var text []byte
	if err == nil {
		defer file.Close()
		text, err = io.ReadAll(io.LimitReader(file, mostRead))
	}
	if failed, ok := errors.AsType[*fs.PathError](err); ok {
		return nil, &pipeline.InputError{File: path, Err: failed.Err, Remedy: "give a Markdown file, or the id of a story or a draft"}
	}
	return text, err
}

func (c editorCommands) newUndoCommand() *cobra.Command {
	command := &cobra.Command{
		Use: "undo [ENTRY]", Short: "Take back an act at the desk with all that it taught, by default your latest",
		Example: "  placegate news undo -C monaco", Args: cobra.MaximumNArgs(1),
	}
	signature := addSignatureFlags(command)
	return c.run(command, func(desk *editor.Desk, args []string) error {
		receipt, err := desk.Undo(schemas.EntryID(strings.Join(args, "")), editor.Signature(signature()))
		if err != nil {
			return err
		}
		return c.global.print(command, deskReceipt{Receipt: receipt, Undone: true})
	})
}
