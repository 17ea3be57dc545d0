package main

import (
	"github.com/spf13/cobra"

	"github.com/placegate/placegate/pipeline"
)

// globalFlags are the flags that every command takes.
type globalFlags struct {
	workspace string
	format    outputFormat
}

func newRootCommand() *cobra.Command {
	global := &globalFlags{format: formatTable}
	root := &cobra.Command{
		Use:   "placegate",
		Short: "Keep a true, current table of the places in a market",
		Long: `placegate turns OpenStreetMap and other sources into Parquet tables of a market's places, and
sends each conclusion through an accept / review / reject gate.

Results go to stdout; progress and logs go to stderr.

Exit codes: 0 done, 1 failure, 2 usage, 3 bad input, 4 release held by a guard, 5 workspace locked.`,
		Example: `  placegate init monaco --osm monaco-latest.osm.pbf
  placegate run -C monaco
  placegate extract monaco-latest.osm.pbf -o tables`,
		Version:       pipeline.Version(),
		SilenceErrors: true,
		SilenceUsage:  true,
	}
	root.PersistentFlags().StringVarP(&global.workspace, "workspace", "C", ".", "the workspace's `DIR`")
	root.PersistentFlags().Var(&global.format, "format", "how to print results: table or jsonl")
	root.PersistentFlags().Var(logFormat{root}, "log-format", "how to write stderr: text or json")
	root.AddCommand(
		newInitCommand(global),
		newRunCommand(global),
		newNightlyCommand(global),
		newStatusCommand(global),
		newVerifyCommand(global),
		newDiffCommand(global),
		newRollbackCommand(global),
		newGCCommand(global),
		newReviewCommand(global),
		newMemoryCommand(global),
		newGraphCommand(global),
		newResolveCommand(global),
		newFindCommand(global),
		newServeCommand(global),
		newMCPCommand(global),
		newCheckCommand(global),
		newAuditCommand(global),
		newCalibrateCommand(global),
		newSQLCommand(global),
		newExportCommand(global),
		newPushCommand(global),
		newExtractCommand(global),
		newLinkCommand(global),
		newPilotCommand(global),
		newTrustCommand(global),
		newResearchCommand(global),
		newNewsCommand(global),
	)
	root.InitDefaultCompletionCmd()
	root.SetFlagErrorFunc(suggestFlag)
	requireSubcommands(root)
	completer{global}.addTo(root)
	return root
}
