package main

import (
	"bufio"
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"iter"
	"maps"
	"os"
	"path/filepath"
	"slices"

	"github.com/dustin/go-humanize"
	"github.com/spf13/cobra"

	"github.com/placegate/placegate/jobs/internal/market"
	"github.com/placegate/placegate/pipeline"
	"github.com/placegate/placegate/schemas"
	"github.com/placegate/placegate/stages/listings"
)

func newCheckCommand(global *globalFlags) *cobra.Command {
	var source listings.Source
	var output string
	command := &cobra.Command{
		Use:   "check [LISTINGS] [-o FILE.parquet]",
		Short: "Check that listings are where they claim to be",
		Long: `Check tests each listing's community, pin, building and unit against the live release, and gives it a
region (accept, review or reject), reasons, a sentence for the lister and the likely right place.

LISTINGS is a table in any format, with any of the columns id, location, building, lat, lon, unit_type,
bedrooms, lister, entrance_id, registry_id and size_m2. With none, or -, JSON Lines are read from stdin.

Each row gets one result, in order, even if it cannot be read. With no -o, the results go to stdout as
JSON Lines. Nothing in the workspace changes: to queue listings for review, name them as listings.feed.`,
		Example: `  placegate check -C dubai listings.csv -o checked.parquet
  echo '{"location": "Dubai Marina", "building": "Princess Tower", "bedrooms": "2 BR"}' | placegate check -C dubai`,
		Args: cobra.MaximumNArgs(1),
		RunE: func(command *cobra.Command, args []string) error {
			if source.Path = "stdin"; len(args) == 0 || args[0] == "-" {
				source.Reader = interruptible(command.Context(), command.InOrStdin())
			} else {
				source.Path = args[0]
			}
			if err := checkUsage(command, source, output); err != nil {
				return usageError{err}
			}
			source.Note = func(note string) { command.PrintErrf("%s: %s\n", cell(source.Path), cell(note)) }
			checker, err := openChecker(command, global.workspace, &source)
			if err != nil {
				return err
			}
			rows := checker.CheckAll(command.Context(), source)
			if output == "" {
				return printListings(command.OutOrStdout(), rows, source.Reader != nil)
			}
			summary := &checkResult{File: output, Regions: map[schemas.Region]int64{}, Reasons: map[schemas.Reason]int64{}}
			if err := listings.WriteFile(command.Context(), output, summary.count(rows)); err != nil {
				return err
			}
			return global.print(command, summary)
		},
	}
	set := command.Flags()
	set.StringVarP(&output, "output", "o", "", "the Parquet `FILE` to write")
	set.StringToStringVar(&source.Columns, "column", nil, "read a `COLUMN=HEADER` of the table (repeatable)")
	set.StringVar(&source.Sheet, "sheet", "", "the `SHEET` of a workbook")
	set.StringVar(&source.Encoding, "encoding", "", "the `ENCODING` of the table, such as windows-1256 (default detected)")
	return command
}

// interruptible returns a reader whose wait for input ends with the context.
func interruptible(ctx context.Context, input io.Reader) io.Reader {
	reader, writer := io.Pipe()
	context.AfterFunc(ctx, func() { writer.CloseWithError(ctx.Err()) })
	go func() {
		_, err := io.Copy(writer, input)
		writer.CloseWithError(err)
	}()
	return reader
}

func checkUsage(command *cobra.Command, source listings.Source, output string) error {
	if source.Path == "" || output == "" && command.Flags().Changed("output") {
		return errors.New("a path is empty")
	}
	if existing, err := os.Stat(output); err == nil {
		if !existing.Mode().IsRegular() {
			return fmt.Errorf("%s is no plain file; name one such as checked.parquet, or leave out -o for JSON Lines on stdout", output)
		}
		if input, err := os.Stat(source.Path); err == nil && source.Reader == nil && os.SameFile(input, existing) {
			return fmt.Errorf("the results would replace the listings in %s; name another file with -o", output)
		}
	}
	if _, err := os.Stat(filepath.Join(filepath.Dir(output), "manifest.json")); err == nil && output != "" {
		if _, err := os.Stat(filepath.Join(filepath.Dir(output), schemas.Entities.FileName())); err == nil {
			return fmt.Errorf("%s is in a release, which must not change; name a file elsewhere with -o", output)
		}
	}
	return listings.Options{Columns: source.Columns, Encoding: source.Encoding}.Validate()
}

// openChecker also gives a source that is the market's feed the settings that the feed has, where flags give none.
func openChecker(command *cobra.Command, dir string, source *listings.Source) (*listings.Checker, error) {
	config, err := market.Load(dir)
	if err != nil {
		return nil, err
	}
	feed := config.Listings
	if !filepath.IsAbs(feed.Feed) {
		feed.Feed = filepath.Join(dir, feed.Feed)
	}
	configured, configuredErr := os.Stat(feed.Feed)
	given, givenErr := os.Stat(source.Path)
	if configuredErr == nil && givenErr == nil && os.SameFile(configured, given) {
		source.Sheet, source.Encoding = cmp.Or(source.Sheet, feed.Sheet), cmp.Or(source.Encoding, feed.Encoding)
		if source.Columns == nil {
			source.Columns = feed.Columns
		}
	}
	return listings.Open(command.Context(), pipeline.Workspace{Dir: dir}, listings.OpenOptions{Gate: config.Gate})
}

// printListings writes each line at once if the listings come from a stream, whose writer may be waiting for the answer.
func printListings(out io.Writer, rows iter.Seq2[schemas.Listing, error], promptly bool) error {
	buffer := bufio.NewWriter(out)
	encoder := json.NewEncoder(buffer)
	encoder.SetEscapeHTML(false)
	for row, err := range rows {
		if err == nil {
			err = encoder.Encode(row)
		}
		if err == nil && promptly {
			err = buffer.Flush()
		}
		if err != nil {
			return cmp.Or(buffer.Flush(), err)
		}
	}
	return buffer.Flush()
}

type checkResult struct {
	Listings int64                    `json:"listings"`
	Regions  map[schemas.Region]int64 `json:"regions"`
	// Reasons counts the listings that are not accepted by their gravest reason.
	Reasons map[schemas.Reason]int64 `json:"reasons"`
	File    string                   `json:"file"`
}

// count counts rows as they pass.
func (r *checkResult) count(rows iter.Seq2[schemas.Listing, error]) iter.Seq2[schemas.Listing, error] {
	return func(yield func(schemas.Listing, error) bool) {
		for row, err := range rows {
			if err == nil {
				r.Listings++
				if r.Regions[row.Region]++; row.Region != schemas.RegionAccept {
					r.Reasons[row.Reasons[0]]++
				}
			}
			if !yield(row, err) {
				return
			}
		}
	}
}

func (r *checkResult) writeText(w io.Writer) {
	fmt.Fprintf(w, "listings\t%s\n", humanize.Comma(r.Listings))
	for _, region := range []schemas.Region{schemas.RegionAccept, schemas.RegionReview, schemas.RegionReject} {
		fmt.Fprintf(w, "%s\t%s\n", region, humanize.Comma(r.Regions[region]))
	}
	for _, reason := range slices.Sorted(maps.Keys(r.Reasons)) {
		fmt.Fprintf(w, "flagged: %s\t%s\n", reason, humanize.Comma(r.Reasons[reason]))
	}
	fmt.Fprintf(w, "\nThe results are in %s.\n", cell(r.File))
}
