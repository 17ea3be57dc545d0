package main

import (
	"cmp"
	"fmt"
	"io"
	"slices"

	"github.com/dustin/go-humanize"
	"github.com/spf13/cobra"

	"github.com/placegate/placegate/jobs/internal/market"
	"github.com/placegate/placegate/pipeline"
	"github.com/placegate/placegate/schemas"
	"github.com/placegate/placegate/stages/graph"
)

// changeOrder puts first the changes that take an id away.
var changeOrder = []schemas.ChangeKind{
	schemas.ChangeMerged, schemas.ChangeSplit, schemas.ChangeDemoted, schemas.ChangeRetired, schemas.ChangeRestored,
	schemas.ChangeAdded, schemas.ChangeChanged,
}

func newDiffCommand(global *globalFlags) *cobra.Command {
	var limit int
	command := &cobra.Command{
		Use:   "diff [FROM [TO]]",
		Short: "Show how the graph differs between two releases",
		Long: `Diff lists the places that were added, changed, merged, split, demoted, restored or retired.
TO is by default the live release, and FROM its parent. With --format jsonl it prints every change, one a line.`,
		Args: cobra.MaximumNArgs(2),
		RunE: func(command *cobra.Command, args []string) error {
			if limit < 0 {
				return usagef("--limit cannot be negative")
			}
			workspace, err := market.Open(global.workspace)
			if err != nil {
				return err
			}
			args = append(args, "", "")
			result, err := diff(workspace, args[0], args[1])
			if err != nil {
				return err
			}
			if result.limit = limit; global.format == formatTable {
				return global.print(command, result)
			}
			for _, change := range result.changes {
				if err := global.print(command, changeResult{change}); err != nil {
					return err
				}
			}
			return nil
		},
	}
	command.Flags().IntVar(&limit, "limit", 20, "list at most `N` of each kind of change; 0 lists all")
	return command
}

func diff(workspace pipeline.Workspace, fromID, toID string) (*diffResult, error) {
	to, err := workspace.Manifest(toID)
	if err != nil {
		return nil, err
	}
	result := &diffResult{from: cmp.Or(fromID, to.Parent), to: to.Release}
	var fromDir string
	if result.from != "" {
		from, err := workspace.Manifest(result.from)
		if err != nil {
			return nil, err
		}
		fromDir = workspace.ReleaseDir(from)
	}
	result.changes, err = graph.Diff(fromDir, workspace.ReleaseDir(to))
	return result, err
}

type diffResult struct {
	from, to string
	changes  []schemas.Change
	limit    int
}

func (r *diffResult) writeText(w io.Writer) {
	fmt.Fprintf(w, "From %s to %s\n", cmp.Or(r.from, "nothing"), r.to)
	if len(r.changes) == 0 {
		fmt.Fprintln(w, "\nThe graph has not changed.")
	}
	byKind := map[schemas.ChangeKind][]schemas.Change{}
	for _, change := range r.changes {
		byKind[change.Change] = append(byKind[change.Change], change)
	}
	for _, kind := range changeOrder {
		changes := byKind[kind]
		if len(changes) == 0 {
			continue
		}
		slices.SortStableFunc(changes, func(a, b schemas.Change) int { return cmp.Compare(dullness(&a), dullness(&b)) })
		fmt.Fprintf(w, "\n%s: %s\n", kind, humanize.Comma(int64(len(changes))))
		shown := changes[:min(len(changes), cmp.Or(r.limit, len(changes)))]
		for _, change := range shown {
			changeResult{change}.writeText(w)
		}
		if hidden := len(changes) - len(shown); hidden > 0 {
			fmt.Fprintf(w, "  and %s more; --limit 0 lists all\n", humanize.Comma(int64(hidden)))
		}
	}
}

// dullness ranks a change by how little a person is likely to care.
func dullness(change *schemas.Change) int {
	switch {
	case change.Name == "":
		return 3
	case change.Field == "geometry_hash":
		return 2
	case change.Field == "name" || change.Type == schemas.TypeArea || change.Type == schemas.TypeCommunity:
		return 0
	default:
		return 1
	}
}

type changeResult struct {
	schemas.Change
}

func (r changeResult) writeText(w io.Writer) {
	// One long name would push every row's details aside.
	const widest = 40
	name, detail := r.Name, ""
	if letters := []rune(name); len(letters) > widest {
		name = string(letters[:widest-1]) + "…"
	}
	switch {
	case r.SuccessorID != "":
		detail = "\t→ " + string(r.SuccessorID)
	case r.Field == "geometry_hash":
		detail = "\tgeometry"
	case r.Field != "":
		detail = fmt.Sprintf("\t%s: %s → %s", r.Field, cell(cmp.Or(r.Before, "none")), cell(cmp.Or(r.After, "none")))
	}
	fmt.Fprintf(w, "  %s\t%s\t%s%s\n", r.EntityID, r.Type, cell(name), detail)
}
