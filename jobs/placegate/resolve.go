package main

import (
	"errors"
	"fmt"
	"io"
	"io/fs"
	"iter"
	"os"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"github.com/placegate/placegate/pipeline"
	"github.com/placegate/placegate/schemas"
	"github.com/placegate/placegate/stages/resolve"
)

type resolveFlags struct {
	query resolve.Query
	types []string
	file  resolve.FileOptions
	open  resolve.OpenOptions
}

func newResolveCommand(global *globalFlags) *cobra.Command {
	var own resolveFlags
	command := &cobra.Command{
		Use:   "resolve (QUERY | --queries FILE)",
		Short: "Find the places that a name may mean, in any spelling",
		Long: `Resolve prints the places that a query may mean, best first, each with its ancestry, a score and the reason.
A query is a name in any spelling or script, the start of one, its initials, a name with the place that it lies in,
or an id. A text that is like no name gets no candidate.

With --format jsonl, each line of a file gives one line, in order.`,
		Example: `  placegate resolve -C dubai "jumera beach residnce"
  placegate resolve -C dubai Meydan --surface new-projects
  placegate resolve -C dubai --queries searches.txt --format jsonl`,
		RunE: func(command *cobra.Command, args []string) error { return own.run(global, command, args) },
	}
	flags := command.Flags()
	flags.StringVar(&own.file.Name, "queries", "", "a `FILE` with one query a line, or - for stdin")
	flags.StringVar(&own.file.Encoding, "encoding", "", "the `NAME` of that file's encoding, such as windows-1256, if it is not detected")
	flags.StringVar(&own.query.Surface, "surface", "", "the `NAME` of the page that the query comes from: rent, buy or new-projects")
	flags.StringSliceVar(&own.types, "type", nil, "only this `TYPE`: area, community, development, building, developer or poi")
	flags.StringVar(&own.query.Within, "within", "", "only what lies in the place with this `ID`, source id or slug")
	flags.IntVar(&own.query.Limit, "limit", 0, "the most candidates of a query, up to 100 (default 10)")
	flags.BoolVar(&own.query.Whole, "whole", false, "do not read the last word as the start of a longer one")
	flags.BoolVar(&own.query.Widen, "widen", false, "add the best candidate's descendants and neighbours")
	flags.BoolVar(&own.open.Public, "public", false, "leave out what may not be redistributed, as serve does")
	return command
}

func (f *resolveFlags) run(global *globalFlags, command *cobra.Command, args []string) error {
	if (len(args) == 0) == (f.file.Name == "") {
		return usagef("give either a query or --queries FILE")
	}
	for _, name := range f.types {
		f.query.Types = append(f.query.Types, schemas.EntityType(name))
	}
	workspace, live, err := openLive(global.workspace)
	if err != nil {
		return err
	}
	resolver, err := resolve.Open(command.Context(), workspace.ReleaseDir(live), f.open)
	if err != nil {
		return fmt.Errorf("%w; run `placegate verify`", err)
	}
	// An empty query tries the flags, even for an empty file.
	if _, err := resolver.Resolve(f.query); err != nil {
		return usageError{err}
	}
	texts, err := f.texts(command, args)
	if err != nil {
		return err
	}
	for f.query.Text = range texts {
		result, err := resolver.Resolve(f.query)
		if err := errors.Join(err, command.Context().Err()); err != nil {
			return err
		}
		if err := global.print(command, resolveResult{result, f.file.Name != ""}); err != nil {
			return err
		}
	}
	return nil
}

func (f *resolveFlags) texts(command *cobra.Command, args []string) (iter.Seq[string], error) {
	switch f.file.Name {
	case "":
		return slices.Values([]string{strings.Join(args, " ")}), nil
	case "-":
		return resolve.ReadQueries(command.InOrStdin(), resolve.FileOptions{Name: "stdin", Encoding: f.file.Encoding})
	}
	file, err := os.Open(f.file.Name)
	if pathErr, ok := errors.AsType[*fs.PathError](err); ok {
		return nil, &pipeline.InputError{File: f.file.Name, Err: pathErr.Err, Remedy: "check the path"}
	}
	defer file.Close()
	return resolve.ReadQueries(file, f.file)
}

type resolveResult struct {
	resolve.Result
	// ofMany results are headed by their query.
	ofMany bool
}

func (r resolveResult) writeText(w io.Writer) {
	if r.ofMany {
		fmt.Fprintf(w, "> %s\n", cell(r.Query))
		defer fmt.Fprintln(w)
	}
	switch {
	case r.Problem != "":
		fmt.Fprintf(w, "No answer: %s.\n", r.Problem)
		return
	case len(r.Candidates) == 0:
		fmt.Fprintln(w, "No place has a name like that.")
		return
	}
	fmt.Fprintln(w, "SCORE\tID\tTYPE\tNAME\tIN\tREASON")
	for _, c := range r.Candidates {
		var ancestry []string
		for _, outer := range c.Ancestry {
			if outer.Name != "" {
				ancestry = append(ancestry, outer.Name)
			}
		}
		fmt.Fprintf(w, "%.2f\t%s\t%s\t%s\t%s\t%s\n", c.Score, c.ID, c.Type, cell(c.Name), cell(strings.Join(ancestry, ", ")), cell(c.Reason))
	}
	best := r.Candidates[0]
	writeRelatives(w, "NEIGHBOUR", best.Neighbours)
	writeRelatives(w, "DESCENDANT", best.Descendants)
	if best.MoreDescendants {
		fmt.Fprintln(w, "and more")
	}
}

func writeRelatives(w io.Writer, heading string, relatives []resolve.Relative) {
	if len(relatives) > 0 {
		fmt.Fprintf(w, "\n%s\tTYPE\tNAME\n", heading)
	}
	for _, relative := range relatives {
		fmt.Fprintf(w, "%s\t%s\t%s\n", relative.ID, relative.Type, cell(relative.Name))
	}
}
