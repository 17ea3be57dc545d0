package main

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"strings"

	"github.com/dustin/go-humanize/english"
	"github.com/spf13/cobra"

	"github.com/placegate/placegate/pipeline"
	"github.com/placegate/placegate/stages/review"
)

func (c deskCommands) newExportCommand(parent string) *cobra.Command {
	command := &cobra.Command{
		Use:   "export",
		Short: "Write the open questions as a CSV or XLSX sheet",
		Long: `Export writes a row for each open question, to be answered in a spreadsheet and read back by import.
With --by, the sheet is signed with that name. A file with answers that were not imported is never overwritten.`,
		Example: "  placegate " + parent + " export -C monaco -o questions.xlsx --by Amira",
		Args:    noArguments,
	}
	selected, limit := c.addSelectionFlags(command), addLimitFlag(command, 0)
	output := command.Flags().StringP("output", "o", "", "the `FILE` to write, ending in .csv or .xlsx; by default, CSV goes to stdout")
	command.RunE = func(command *cobra.Command, _ []string) error {
		selection, err := selected()
		if err != nil {
			return err
		}
		extension := strings.ToLower(filepath.Ext(*output))
		if *output != "" && extension != ".csv" && extension != ".xlsx" {
			return usagef("the name of a sheet ends in .csv or .xlsx, but %q does not", *output)
		}
		desk, err := c.open(command)
		if err != nil {
			return err
		}
		selection.Limit = int(*limit)
		options := review.ExportOptions{Selection: selection, XLSX: extension == ".xlsx", Signed: command.Flags().Changed("by")}
		if *output == "" {
			_, err := desk.Export(command.OutOrStdout(), options)
			return err
		}
		questions, err := exportSheet(desk, *output, options)
		if err != nil {
			return err
		}
		return c.global.print(command, sheetResult{File: *output, Questions: questions, parent: parent})
	}
	return command
}

func exportSheet(desk *review.Desk, path string, options review.ExportOptions) (questions int, err error) {
	if info, err := os.Stat(path); err == nil && info.Size() > 0 {
		if held, err := desk.Import(path, review.ImportOptions{By: options.By, DryRun: true}); err != nil || held.Recorded > 0 {
			return 0, &pipeline.InputError{
				File: path, Err: errors.New("the file holds something that the ledger does not"), Remedy: "import it, or choose another name",
			}
		}
	}
	var content bytes.Buffer
	if questions, err = desk.Export(&content, options); err != nil {
		return 0, err
	}
	const readableByAll = 0o644
	return questions, os.WriteFile(path, content.Bytes(), readableByAll)
}

type sheetResult struct {
	File      string `json:"file"`
	Questions int    `json:"questions"`

	parent string
}

func (r sheetResult) writeText(w io.Writer) {
	fmt.Fprintf(w, "%s in %s. Fill in the column answer, and read it back with `placegate %s import`.\n",
		countOfQuestions(r.Questions), r.File, r.parent)
}

func addImportFlags(command *cobra.Command) *review.ImportOptions {
	options := &review.ImportOptions{}
	command.Flags().StringVar(&options.Encoding, "encoding", "", "the `NAME` of a text file's encoding, if it is not detected")
	command.Flags().BoolVar(&options.DryRun, "dry-run", false, "check the file, and write nothing")
	return options
}

func (c deskCommands) newImportCommand(parent string) *cobra.Command {
	command := &cobra.Command{
		Use:   "import FILE",
		Short: "Write the answers of a filled sheet to the ledger",
		Long: `Import takes all the answers of a sheet or, if any row is at fault, none. Rows with no answer are passed over, and
importing a sheet again writes only what has changed in it. --by signs the rows whose column "by" is empty.`,
		Example: "  placegate " + parent + " import -C monaco questions.xlsx",
		Args:    cobra.ExactArgs(1),
	}
	by, options := addAuthorFlag(command), addImportFlags(command)
	command.RunE = func(command *cobra.Command, args []string) error {
		options.By = *by
		return c.importSheet(command, args[0], *options)
	}
	return command
}

func (c deskCommands) importSheet(command *cobra.Command, path string, options review.ImportOptions) error {
	desk, err := c.open(command)
	if err != nil {
		return err
	}
	imported, err := desk.Import(path, options)
	if err != nil {
		return err
	}
	for _, warning := range imported.Warnings {
		command.PrintErrf("placegate: %s: %s\n", path, warning)
	}
	return c.global.print(command, importedResult{imported, options.DryRun})
}

type importedResult struct {
	review.Imported
	DryRun bool `json:"dry_run,omitempty"`
}

func (r importedResult) writeText(w io.Writer) {
	verb := "Recorded"
	if r.DryRun {
		verb = "Would record"
	}
	fmt.Fprintf(w, "%s %s; %d recorded already, and %d with no answer.\n", verb, english.Plural(r.Recorded, "row", ""), r.Repeated, r.Blank)
}
