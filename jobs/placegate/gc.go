package main

import (
	"fmt"
	"io"
	"slices"

	"github.com/dustin/go-humanize"
	"github.com/dustin/go-humanize/english"
	"github.com/spf13/cobra"

	"github.com/placegate/placegate/jobs/internal/market"
	"github.com/placegate/placegate/pipeline"
)

func newGCCommand(global *globalFlags) *cobra.Command {
	var options pipeline.GCOptions
	command := &cobra.Command{
		Use:   "gc",
		Short: "Remove old releases, and the evidence that nothing cites",
		Long: `Gc keeps the live release and the newest others, as many in all as gc.keep says, and any release that
"verify --rebuild" of those needs. It keeps all the evidence that they or the ledger cite, and removes the rest.

It never changes the ledger or shrinks the registry. Review and serve can go on beside it.`,
		Example: `  placegate gc -C monaco --dry-run
  placegate gc -C monaco --keep 7`,
		Args: noArguments,
		RunE: func(command *cobra.Command, _ []string) error {
			config, err := market.Load(global.workspace)
			if err != nil {
				return err
			}
			if !command.Flags().Changed("keep") {
				options.Keep = config.GC.Keep
			} else if options.Keep < 1 {
				return usagef("--keep takes a number from 1, not %d", options.Keep)
			}
			garbage, err := pipeline.Workspace{Dir: global.workspace}.GC(command.Context(), options)
			if err != nil {
				return err
			}
			return global.print(command, gcResult{Garbage: garbage, DryRun: options.DryRun})
		},
	}
	command.Flags().IntVar(&options.Keep, "keep", 0, "keep `N` releases (default gc.keep of placegate.yaml)")
	command.Flags().BoolVar(&options.DryRun, "dry-run", false, "list what would be removed, and remove nothing")
	return command
}

type gcResult struct {
	*pipeline.Garbage
	DryRun bool `json:"dry_run"`
}

func (r gcResult) writeText(w io.Writer) {
	fate, verb := "removed", "Removed"
	if r.DryRun {
		fate, verb = "would be removed", "Would remove"
	}
	var lines []string
	for fate, ids := range map[string][]string{fate: r.Removed, "kept": r.Kept, "kept for a rebuild or the registry": r.Needed} {
		for _, id := range ids {
			lines = append(lines, id+"\t"+fate+"\n")
		}
	}
	for _, line := range slices.Sorted(slices.Values(lines)) {
		fmt.Fprint(w, line)
	}
	fmt.Fprintf(w, "%s %s and %s of evidence: %s.\n", verb,
		english.Plural(len(r.Removed), "release", ""), english.Plural(r.EvidenceFiles, "file", ""), humanize.IBytes(uint64(r.Bytes)))
}
