package main

import (
	"cmp"
	"errors"
	"fmt"
	"io"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"github.com/placegate/placegate/jobs/internal/console"
	"github.com/placegate/placegate/jobs/internal/market"
	"github.com/placegate/placegate/pipeline"
	"github.com/placegate/placegate/schemas"
	"github.com/placegate/placegate/stages/ask"
)

type researchFlags struct {
	authority                         string
	offline, fresh, thorough, noModel bool
}

func newResearchCommand(global *globalFlags) *cobra.Command {
	var own researchFlags
	command := &cobra.Command{
		Use:   "research QUESTION",
		Short: "Answer a question about places from cited sources",
		Long: `Research looks in the live release's graph and documents, then searches the web, then reads the site of a developer
that is named, and stops once an authority has answered. Each sentence of the answer cites a passage, with its tier.

It uses the settings under research:, and the model under models.extractor if there is one. It changes no release.
Finding nothing is NO_DATA, with exit code 0. It is FAILED, with exit code 1, if a source could not be reached either.`,
		Example: `  placegate research -C dubai "When will Marina Vista be handed over?"
  placegate research -C dubai --authority strict --format jsonl "Who is developing Marina Vista?"`,
		Args: cobra.MinimumNArgs(1),
		RunE: func(command *cobra.Command, args []string) error {
			return own.run(global, command, strings.Join(args, " "))
		},
	}
	flags := command.Flags()
	flags.StringVar(&own.authority, "authority", "", "the `MODE` of keeping sources: prefer, strict or off (default research.authority)")
	flags.BoolVar(&own.offline, "offline", false, "use only the release and what earlier questions fetched")
	flags.BoolVar(&own.fresh, "fresh", false, "fetch again what was fetched within the last day")
	flags.BoolVar(&own.thorough, "thorough", false, "take every step, even after one has answered")
	flags.BoolVar(&own.noModel, "no-model", false, "answer in quotations, even if a model is configured")
	command.MarkFlagsMutuallyExclusive("offline", "fresh")
	return command
}

func (f *researchFlags) run(global *globalFlags, command *cobra.Command, question string) error {
	options, err := f.options(global.workspace)
	if err != nil {
		return err
	}
	options.Log = console.New(command.ErrOrStderr()).Log
	answer, err := ask.Research(command.Context(), question, options)
	if errors.Is(err, ask.ErrBadQuestion) {
		return usageError{err}
	} else if err != nil {
		return err
	}
	if err := global.print(command, researchResult{answer}); err != nil || answer.Outcome != schemas.OutcomeFailed {
		return err
	}
	return errors.New("nothing was found, but not every source could be read")
}

func (f *researchFlags) options(dir string) (ask.Options, error) {
	config, err := market.Load(dir)
	if err != nil {
		return ask.Options{}, err
	}
	options := config.AskOptions()
	options.Offline, options.Fresh, options.Thorough = f.offline, f.fresh, f.thorough
	if f.noModel {
		options.Model = schemas.Endpoint{}
	}
	if err := options.SetAuthority(cmp.Or(f.authority, string(options.Authority))); err != nil {
		return options, usageError{err}
	}
	workspace, live, err := openLive(dir)
	if err == nil {
		options.ReleaseDir = workspace.ReleaseDir(live)
	} else if errors.Is(err, pipeline.ErrNoRelease) && (options.Search.Provider != "" || len(options.Developers) > 0) {
		err = nil
	}
	return options, err
}

type researchResult struct {
	ask.Answer
}

func (r researchResult) writeText(w io.Writer) {
	if r.Outcome != schemas.OutcomeFound {
		fmt.Fprintf(w, "%s: no source that was read answers the question.\n", r.Outcome)
	}
	for _, sentence := range r.Sentences {
		fmt.Fprint(w, cell(sentence.Text))
		for _, number := range sentence.Citations {
			fmt.Fprintf(w, " [%d, %s]", number, r.Citations[number-1].Tier)
		}
		fmt.Fprintln(w)
	}
	for _, field := range r.InReview {
		fmt.Fprintf(w, "A value of its %s waits in review.\n", field)
	}
	for _, citation := range r.Citations {
		writeCitation(w, citation)
	}
	fmt.Fprintln(w, "\nSTEP\tOUTCOME\tREAD\tASKED")
	for _, step := range r.Steps {
		fmt.Fprintf(w, "%s\t%s\t%d\t%s\n", step.Step, step.Outcome, step.Read, cell(cmp.Or(strings.Join(step.Requests, " | "), "the release")))
	}
	fmt.Fprintln(w)
	for _, problem := range r.Problems {
		fmt.Fprintf(w, "Problem: %s: %s\n", problem.Reason, cell(problem.Detail))
	}
	if r.Dropped > 0 {
		fmt.Fprintf(w, "Sentences of the model's that their passages do not bear out, dropped: %d\n", r.Dropped)
	}
	spent := r.Usage
	fmt.Fprintf(w, "Model calls: %d. Tokens: %d in, %d out. Cost: %.4f.\n", spent.Calls, spent.InputTokens, spent.OutputTokens, spent.Cost)
}

func writeCitation(w io.Writer, c ask.Citation) {
	about := []string{c.Title, cmp.Or(c.URL, c.Source), c.Date}
	if c.Page > 0 {
		about = append(about, fmt.Sprintf("page %d", c.Page))
	}
	if c.Accepted {
		about = append(about, "accepted in the graph")
	}
	if c.Restricted {
		about = append(about, "not to be redistributed")
	}
	about = slices.DeleteFunc(about, func(part string) bool { return part == "" })
	fmt.Fprintf(w, "\n[%d] %s\n    %s: %s\n", c.Number, cell(strings.Join(about, ", ")), c.Tier, cell(c.Reason))
	if c.Quote != "" {
		fmt.Fprintf(w, "    “%s”\n", cell(c.Quote))
	}
}
