package main

import (
	"errors"
	"os"
	"path/filepath"

	"github.com/spf13/cobra"

	"github.com/placegate/placegate/jobs/internal/duckdb"
	"github.com/placegate/placegate/jobs/internal/market"
)

func newSQLCommand(global *globalFlags) *cobra.Command {
	var release string
	command := &cobra.Command{
		Use:   "sql [QUERY]",
		Short: "Query a release in DuckDB",
		Long: `Sql opens the installed DuckDB with a view of each table of the live release. It runs QUERY, or else
the statements on stdin, or at a terminal gives you DuckDB's prompt. Files that a query names are relative to
the folder that you are in.

These views need no joins: place_details, change_details, link_details, queue_details, verdict_details,
source_details, ancestors and, in a market with documents, archive. duckdb_views() and duckdb_columns() hold
a comment on every view and column.

-C may also name a release's own folder, or one that extract, link or pilot wrote.`,
		Example: `  placegate sql -C monaco
  placegate sql -C monaco "SELECT name, ancestry, features FROM place_details WHERE category = 'cafe'"
  placegate sql -C monaco --format jsonl < report.sql`,
		Args: func(_ *cobra.Command, args []string) error {
			if len(args) > 1 {
				return errors.New("put the query in quotes, so that it is one argument")
			}
			return nil
		},
		RunE: func(command *cobra.Command, args []string) error {
			dir, err := tablesDir(global.workspace, release)
			if err != nil {
				return err
			}
			shell := duckdb.Shell{
				Dir: dir, JSONLines: global.format == formatJSONL,
				Stdin: command.InOrStdin(), Stdout: command.OutOrStdout(), Stderr: command.ErrOrStderr(),
			}
			return shell.Run(args...)
		},
	}
	command.Flags().StringVar(&release, "release", "", "open the release with this `ID` rather than the live one")
	return command
}

// tablesDir returns the folder of a workspace's release, or dir itself if it holds tables.
// It never goes through "current", so a run that ends during a session does not change the answers.
func tablesDir(dir, release string) (string, error) {
	workspace, err := market.Open(dir)
	if err != nil {
		if _, viewsErr := os.Stat(filepath.Join(dir, duckdb.ViewsFile)); viewsErr == nil && release == "" {
			return dir, nil
		}
		return "", err
	}
	if release != "" {
		release = optionalRelease([]string{release})
	}
	manifest, err := workspace.Manifest(release)
	if err != nil {
		return "", err
	}
	return workspace.ReleaseDir(manifest), nil
}
