package main

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"path/filepath"
	"slices"
	"strings"

	"github.com/dustin/go-humanize"
	"github.com/spf13/cobra"

	"github.com/placegate/placegate/jobs/internal/export"
	"github.com/placegate/placegate/jobs/internal/market"
)

const (
	toPostGIS     = "postgis"
	defaultSchema = "placegate"
)

var exportTargets = []string{string(export.Arrow), string(export.GeoJSON), string(export.CSV), toPostGIS}

type exportFlags struct {
	selection        export.Selection
	files            export.Files
	release          string
	database, schema string
}

func newExportCommand(global *globalFlags) *cobra.Command {
	var flags exportFlags
	command := &cobra.Command{
		Use:   "export arrow|geojson|csv|postgis",
		Short: "Write a release as Arrow, GeoJSON or CSV, or load it into PostGIS",
		Long: `Export copies the public tables of the live release, whole or not at all.

arrow, geojson and csv write a file a table into the folder -o. postgis replaces the previous load in one
transaction; a password is best left to PGPASSWORD or ~/.pgpass.

Restricted rows never go out, nor any row that refers to one.`,
		Example: `  placegate export geojson -C monaco -o out --table entities
  placegate export csv -C monaco -o out --private
  placegate export postgis -C monaco --database postgres://gis@localhost/gis --schema monaco`,
		ValidArgs: exportTargets,
		Args:      flags.check,
		RunE: func(command *cobra.Command, args []string) error {
			done, err := flags.run(command.Context(), global.workspace, args[0])
			if errors.As(err, new(export.SelectionError)) {
				return usageError{err}
			}
			if err != nil {
				return err
			}
			return global.print(command, done)
		},
	}
	command.SetFlagErrorFunc(explainExportFlag)
	set := command.Flags()
	set.StringVarP(&flags.files.Dir, "output", "o", "", "the `DIR` for the files")
	set.StringSliceVar(&flags.selection.Tables, "table", nil, "export only the table of this `NAME`; may be repeated")
	set.BoolVar(&flags.selection.Private, "private", false, "let private tables go out too")
	set.StringVar(&flags.release, "release", "", "export the release with this `ID` rather than the live one")
	set.BoolVar(&flags.files.Verbatim, "verbatim", false, "write CSV for programs: no byte order mark, and no ' before a formula")
	set.StringVar(&flags.database, "database", "", "the PostgreSQL `URL`, or settings such as 'host=db dbname=gis'")
	set.StringVar(&flags.schema, "schema", defaultSchema, "the `NAME` of the schema to load into")
	return command
}

// mayHoldPassword reports a connection string, which no message may quote wherever it was put by mistake.
func mayHoldPassword(text string) bool {
	return strings.Contains(text, "://") || strings.Contains(text, "password=")
}

var errMisplacedDatabase = errors.New("a database's address goes after --database, as in `placegate export postgis --database URL`")

func explainExportFlag(_ *cobra.Command, err error) error {
	switch {
	case mayHoldPassword(err.Error()):
		return errMisplacedDatabase
	case strings.Contains(err.Error(), `"--format"`):
		return fmt.Errorf("%w; --format is how the result prints, and the export's comes first, as in `placegate export csv -o DIR`", err)
	default:
		return err
	}
}

func (f *exportFlags) check(command *cobra.Command, args []string) error {
	given := command.Flags().Changed
	switch {
	case slices.ContainsFunc(slices.Concat(args, f.selection.Tables, []string{f.files.Dir, f.release}), mayHoldPassword):
		return errMisplacedDatabase
	case len(args) != 1 || !slices.Contains(exportTargets, args[0]):
		return fmt.Errorf("name one of %s; tables are chosen with --table", strings.Join(exportTargets, ", "))
	case args[0] == toPostGIS && (f.database == "" || given("output")):
		return errors.New("postgis takes --database URL, and no -o")
	case args[0] != toPostGIS && (f.files.Dir == "" || given("database") || given("schema")):
		return fmt.Errorf("%s takes -o DIR, and no --database or --schema", args[0])
	case f.files.Verbatim && args[0] != string(export.CSV):
		return errors.New("--verbatim is for csv")
	default:
		return nil
	}
}

func (f *exportFlags) run(ctx context.Context, dir, target string) (done exportResult, err error) {
	var database export.Database
	if target == toPostGIS {
		if database, err = export.ParseDatabase(f.database, f.schema); err != nil {
			return done, usageError{err}
		}
	}
	release, err := openRelease(dir, f.release)
	if err != nil {
		return done, err
	}
	prepared, err := export.Prepare(ctx, release, f.selection)
	if err != nil {
		return done, err
	}
	done.Release = release.Manifest.Release
	if target == toPostGIS {
		done.Tables, err = prepared.Load(ctx, database)
		return done, err
	}
	f.files.Format = export.Format(target)
	for _, input := range release.Manifest.Inputs {
		f.files.Keep = append(f.files.Keep, input.Name, filepath.Join(dir, input.Name))
	}
	done.Tables, err = prepared.Write(ctx, f.files)
	return done, err
}

func openRelease(dir, id string) (export.Release, error) {
	workspace, err := market.Open(dir)
	if err != nil {
		return export.Release{}, err
	}
	if id != "" {
		id = optionalRelease([]string{id})
	}
	manifest, err := workspace.Manifest(id)
	if err != nil {
		return export.Release{}, err
	}
	config, err := market.Load(dir)
	if err != nil {
		return export.Release{}, err
	}
	release := export.Release{Dir: workspace.ReleaseDir(manifest), Manifest: manifest, Restricted: restrictedSources(config)}
	for _, stage := range config.Stages() {
		release.Declared = append(release.Declared, stage.Writes...)
	}
	return release, nil
}

func restrictedSources(config *market.Config) []string {
	var names []string
	add := func(name string, redistributable *bool) {
		if redistributable != nil && !*redistributable {
			names = append(names, name)
		}
	}
	for _, source := range config.Tables {
		add(source.SourceName(), source.Redistributable)
	}
	for _, source := range config.Facts {
		add(source.SourceName(), source.Redistributable)
	}
	return names
}

type exportResult struct {
	Release string            `json:"release"`
	Tables  []export.Exported `json:"tables"`
}

func (r exportResult) writeText(w io.Writer) {
	fmt.Fprintf(w, "Exported release %s.\n\nTO\tROWS\tWITHHELD\tLICENCES\n", r.Release)
	for _, table := range r.Tables {
		licences := cmp.Or(strings.Join(table.Licences, ", "), "none named")
		fmt.Fprintf(w, "%s\t%s\t%s\t%s\n", table.To, humanize.Comma(table.Rows), humanize.Comma(table.Withheld), licences)
	}
}
