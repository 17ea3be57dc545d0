package main

import (
	"fmt"
	"io"
	"path/filepath"
	"regexp"
	"strings"

	"github.com/spf13/cobra"

	"github.com/placegate/placegate/jobs/internal/market"
)

func newInitCommand(global *globalFlags) *cobra.Command {
	var setup market.Setup
	command := &cobra.Command{
		Use:   "init DIR",
		Short: "Start a workspace for a market",
		Long: `Init makes a folder with a commented placegate.yaml.

It refers to input files where they lie, so a file that is replaced overnight is picked up by the next run.`,
		Example: `  placegate init monaco --osm monaco-latest.osm.pbf --profile mc
  placegate init monaco --osm europe/monaco --table shops.csv
  placegate init example --example`,
		Args: cobra.ExactArgs(1),
		RunE: func(command *cobra.Command, args []string) error {
			if err := setup.Validate(); err != nil {
				return usageError{err}
			}
			if err := market.Init(args[0], setup); err != nil {
				return err
			}
			written := initResult{Workspace: args[0], Config: filepath.Join(args[0], market.ConfigFile), isExample: setup.Example}
			for _, text := range setup.OSM {
				if region := market.ParseOSMSource(text).Region; region != "" {
					written.regions = append(written.regions, region)
				}
			}
			return global.print(command, written)
		},
	}
	command.Flags().StringArrayVar(&setup.OSM, "osm", nil, "OSM data, as a `FILE`, a URL or a Geofabrik region (repeatable)")
	command.Flags().StringArrayVar(&setup.Tables, "table", nil, "a `FILE` with a table of places or of transactions (repeatable)")
	command.Flags().StringArrayVar(&setup.Facts, "facts", nil, "a `FILE` of facts, as JSON Lines (repeatable)")
	command.Flags().StringVar(&setup.Listings, "listings", "", "the `FILE` of listings to check each night")
	command.Flags().StringVar(&setup.Profile, "profile", "", "the market's country, as a two-letter `CODE`")
	command.Flags().StringVar(&setup.Name, "name", "", "the market's `NAME` in notes (default from the first source)")
	command.Flags().BoolVar(&setup.Example, "example", false, "start with a small fictional market")
	return command
}

type initResult struct {
	Workspace string `json:"workspace"`
	Config    string `json:"config"`
	// regions are told of, since a folder or a mistyped path passes for one.
	regions   []string
	isExample bool
}

func (r initResult) writeText(w io.Writer) {
	for _, region := range r.regions {
		fmt.Fprintf(w, "No file is named %q, so runs will download the Geofabrik region of that name.\n", region)
	}
	fmt.Fprintf(w, "Wrote %s. Make the first release with:\n\n  placegate run -C %s\n", r.Config, shellWord(r.Workspace))
	if r.isExample {
		fmt.Fprintf(w, "\nThe example's news is of one week. For a briefing with stories in it, add --as-of %s.\n", market.ExampleDate)
	}
}

var plainShellWord = regexp.MustCompile(`^[\w./-]+$`)

func shellWord(text string) string {
	if plainShellWord.MatchString(text) {
		return text
	}
	return "'" + strings.ReplaceAll(text, "'", `'\''`) + "'"
}
