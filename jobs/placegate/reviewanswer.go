package main

import (
	"cmp"
	"fmt"
	"io"

	"github.com/spf13/cobra"

	"github.com/placegate/placegate/schemas"
	"github.com/placegate/placegate/stages/review"
)

func (c deskCommands) newListCommand() *cobra.Command {
	command := &cobra.Command{
		Use:     "list",
		Short:   "List the open questions, in the order in which they are asked",
		Example: "  placegate review list -C monaco --queue boundary\n  placegate review list -C monaco --format jsonl",
		Args:    noArguments,
	}
	selected, limit := c.addSelectionFlags(command), addLimitFlag(command, 0)
	command.RunE = func(command *cobra.Command, _ []string) error {
		selection, err := selected()
		if err != nil {
			return err
		}
		desk, err := c.open(command)
		if err != nil {
			return err
		}
		selection.Limit = int(*limit)
		questions, overview, err := desk.List(selection)
		if err != nil {
			return err
		}
		list := questionList{overview: overview, withBacklog: selection.Backlog}
		for _, question := range questions {
			list.questions = append(list.questions, listed(question))
		}
		return printEach(c.global, command, list, list.questions)
	}
	return command
}

func addLimitFlag(command *cobra.Command, byDefault uint) *uint {
	return command.Flags().Uint("limit", byDefault, "at most `N` of them; 0 means all")
}

// printEach prints a table as a whole, or in JSON Lines each of its rows.
func printEach[Row result](global *globalFlags, command *cobra.Command, table result, rows []Row) error {
	if global.format != formatJSONL {
		return global.print(command, table)
	}
	for _, row := range rows {
		if err := global.print(command, row); err != nil {
			return err
		}
	}
	return nil
}

type listedQuestion struct {
	ID       string            `json:"id"`
	Question review.Text       `json:"question"`
	FactType schemas.FactType  `json:"fact_type"`
	Subject  schemas.SourceID  `json:"subject"`
	Choices  []listedChoice    `json:"choices"`
	Queue    schemas.QueueName `json:"queue"`
	Impact   int32             `json:"impact"`
	Since    string            `json:"since"`
	Due      string            `json:"due,omitempty"`
	Overdue  bool              `json:"overdue"`
	Backlog  bool              `json:"backlog"`
}

type listedChoice struct {
	Number    int               `json:"number"`
	VerdictID schemas.VerdictID `json:"verdict_id"`
	Value     string            `json:"value"`
	Score     float64           `json:"score"`

	shown string
}

func listed(question *review.Question) listedQuestion {
	item := question.Item
	row := listedQuestion{
		ID: question.ID, Question: question.Title, FactType: question.FactType, Subject: question.Subject,
		Queue: item.Queue, Impact: item.Impact, Since: item.Since, Due: item.Due, Overdue: question.Overdue, Backlog: item.Backlog,
	}
	for _, choice := range question.Choices {
		verdict := choice.Verdict
		row.Choices = append(row.Choices, listedChoice{choice.Number, verdict.ID, verdict.Value, verdict.Score, choice.Value})
	}
	return row
}

func (q listedQuestion) writeText(w io.Writer) {
	due := cmp.Or(q.Due, "none")
	if q.Overdue {
		due += " overdue"
	}
	fmt.Fprintf(w, "%s\t%s\t%d\t%s\t%s", q.ID, q.Queue, q.Impact, due, q.Question)
	for _, choice := range q.Choices {
		if len(q.Choices) > 1 {
			fmt.Fprintf(w, " (%d) %s", choice.Number, choice.shown)
		}
	}
	fmt.Fprintln(w)
}

type questionList struct {
	questions   []listedQuestion
	overview    review.Overview
	withBacklog bool
}

func (l questionList) writeText(w io.Writer) {
	if len(l.questions) > 0 {
		fmt.Fprintln(w, "ID\tQUEUE\tIMPACT\tDUE\tQUESTION")
		for _, question := range l.questions {
			question.writeText(w)
		}
		fmt.Fprintln(w)
	}
	fmt.Fprintf(w, "%s open, and %d overdue.\n", countOfQuestions(l.overview.Open), l.overview.Overdue)
	if l.overview.Backlog > 0 && !l.withBacklog {
		fmt.Fprintf(w, "--backlog adds the %d that the sample of the first load left out.\n", l.overview.Backlog)
	}
}

// addSignatureFlags returns a function that reads --by and --reason.
func addSignatureFlags(command *cobra.Command) func() review.Signature {
	by, reason := addAuthorFlag(command), command.Flags().String("reason", "", "a `NOTE` for the ledger")
	return func() review.Signature { return review.Signature{By: *by, Reason: *reason} }
}

// record makes a command write to the ledger through the desk, and print the receipt.
func (c deskCommands) record(command *cobra.Command, write func(*review.Desk, review.Signature, []string) (receiptResult, error)) {
	signature := addSignatureFlags(command)
	command.RunE = func(command *cobra.Command, args []string) error {
		desk, err := c.open(command)
		if err != nil {
			return err
		}
		receipt, err := write(desk, signature(), args)
		if err != nil {
			return err
		}
		return c.global.print(command, receipt)
	}
}

func (c deskCommands) newAnswerCommand() *cobra.Command {
	command := &cobra.Command{
		Use:   "answer QUESTION ANSWER [VALUE]",
		Short: "Answer one question",
		Long: `QUESTION is an id from "review list", or the id of a verdict. ANSWER is accept, reject, skip, the number of one of
several rival values, or correct, followed by the right VALUE.`,
		Example: `  placegate review answer -C monaco q5f1c09b2e7aa-2a71be accept
  placegate review answer -C monaco q5f1c09b2e7aa-2a71be correct way/123 --reason "It moved"`,
		Args: cobra.RangeArgs(2, 3),
	}
	c.record(command, func(desk *review.Desk, signature review.Signature, args []string) (receiptResult, error) {
		args = append(args, "")
		receipt, err := desk.Answer(review.Reply{Signature: signature, Question: args[0], Answer: args[1], Correction: args[2]})
		return receiptResult{Receipt: receipt}, err
	})
	return command
}

func (c deskCommands) newUndoCommand(parent string) *cobra.Command {
	command := &cobra.Command{
		Use:     "undo [ENTRY]",
		Short:   "Take back an entry of the ledger, by default your latest",
		Example: "  placegate " + parent + " undo -C monaco",
		Args:    cobra.MaximumNArgs(1),
	}
	c.record(command, func(desk *review.Desk, signature review.Signature, args []string) (receiptResult, error) {
		receipt, err := desk.Undo(schemas.EntryID(append(args, "")[0]), signature)
		return receiptResult{Receipt: receipt, Undone: true}, err
	})
	return command
}

type receiptResult struct {
	*review.Receipt
	Undone bool `json:"undone,omitempty"`
}

func (r receiptResult) writeText(w io.Writer) {
	fmt.Fprintf(w, "%s: %s\n", r.Action, r.About)
	if r.Undone {
		fmt.Fprintf(w, "That entry, %s, is undone.\n", r.Entry)
	} else {
		fmt.Fprintf(w, "The ledger has it as %s, for the next run.\n", r.Entry)
	}
	if r.Warning != "" {
		fmt.Fprintln(w, r.Warning)
	}
}
