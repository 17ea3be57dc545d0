package main

import (
	"encoding/json"
	"errors"
	"io"
	"strings"
	"text/tabwriter"
	"unicode"

	"github.com/spf13/cobra"
)

// outputFormat is the value of --format.
type outputFormat string

const (
	formatTable outputFormat = "table"
	formatJSONL outputFormat = "jsonl"
)

func (f *outputFormat) String() string { return string(*f) }
func (f *outputFormat) Type() string   { return "FORMAT" }

func (f *outputFormat) Set(text string) error {
	if *f = outputFormat(text); *f != formatTable && *f != formatJSONL {
		return errors.New("the formats are table and jsonl")
	}
	return nil
}

// result is what a command prints: its JSON form on one line, or text for a person.
type result interface {
	// writeText writes lines whose tab-separated cells are then aligned.
	writeText(w io.Writer)
}

func (g *globalFlags) print(command *cobra.Command, r result) error {
	if g.format == formatJSONL {
		encoder := json.NewEncoder(command.OutOrStdout())
		encoder.SetEscapeHTML(false)
		return encoder.Encode(r)
	}
	const cellPadding = 2
	table := tabwriter.NewWriter(command.OutOrStdout(), 0, 0, cellPadding, ' ', 0)
	r.writeText(table)
	return table.Flush()
}

// cell keeps a user's text on its line and in its column, and away from the terminal's controls.
func cell(text string) string {
	return strings.Map(func(char rune) rune {
		if unicode.IsControl(char) {
			return ' '
		}
		return char
	}, text)
}
