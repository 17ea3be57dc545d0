package main

import (
	"fmt"
	"io"
	"strings"

	"github.com/spf13/cobra"

	"github.com/placegate/placegate/schemas"
	"github.com/placegate/placegate/stages/review"
)

const placeHelp = "PLACE is an entity id, a source id, a slug, or a whole name that only one place has."

func (c deskCommands) newFindCommand() *cobra.Command {
	const matchesShown = 20
	command := &cobra.Command{
		Use:     "find TEXT...",
		Short:   "Look up places by part of a name in any script, an id or a slug",
		Example: "  placegate review find -C monaco café de paris",
		Args:    cobra.MinimumNArgs(1),
	}
	limit := addLimitFlag(command, matchesShown)
	command.RunE = func(command *cobra.Command, args []string) error {
		desk, err := c.open(command)
		if err != nil {
			return err
		}
		matches, err := desk.Find(review.Search{Text: strings.Join(args, " "), Limit: int(*limit)})
		if err != nil {
			return err
		}
		var list foundPlaces
		for _, match := range matches {
			list = append(list, foundPlace{match})
		}
		return printEach(c.global, command, list, list)
	}
	return command
}

type foundPlace struct {
	review.Match
}

func (p foundPlace) writeText(w io.Writer) {
	kind, name := p.Kind, p.Name
	if p.Status != "" && p.Status != schemas.StatusActive {
		kind += ", " + string(p.Status)
	}
	if p.Parent != "" {
		name += ", in " + p.Parent
	}
	fmt.Fprintf(w, "%s\t%s\t%s\t%s\n", p.ID, p.Record, kind, name)
}

type foundPlaces []foundPlace

func (l foundPlaces) writeText(w io.Writer) {
	if len(l) == 0 {
		fmt.Fprintln(w, "No place was found. `placegate review add` adds one that is missing.")
		return
	}
	fmt.Fprintln(w, "ID\tRECORD\tKIND\tNAME")
	for _, place := range l {
		place.writeText(w)
	}
}

// amend makes a command whose arguments are PLACE FIELD [VALUE] write a statement or a report.
func (c deskCommands) amend(command *cobra.Command, isReport bool) {
	replaces := command.Flags().String("replaces", "", "the wrong `VALUE`")
	c.record(command, func(desk *review.Desk, signature review.Signature, args []string) (receiptResult, error) {
		field := schemas.Field{FactType: schemas.FactType(args[1]), Value: append(args, "")[2], Replaces: *replaces}
		receipt, err := desk.Amend(review.Amendment{Signature: signature, Place: args[0], Fields: []schemas.Field{field}, Report: isReport})
		return receiptResult{Receipt: receipt}, err
	})
}

func (c deskCommands) newCorrectCommand() *cobra.Command {
	command := &cobra.Command{
		Use:   "correct PLACE FIELD VALUE",
		Short: "Give a field of a place its right value, which outranks every source",
		Long:  placeHelp + "\nAn empty VALUE withdraws the one in force.",
		Example: `  placegate review correct -C monaco node/123 phone "+377 98 06 76 23" --reason "Called them"
  placegate review correct -C monaco node/123 website ""`,
		Args: cobra.ExactArgs(3),
	}
	c.amend(command, false)
	return command
}

func (c deskCommands) newAddCommand() *cobra.Command {
	command := &cobra.Command{
		Use:     "add NAME",
		Short:   "Add a place that no source has",
		Example: `  placegate review add -C monaco "Tour Azur" --type building --location 43.7402,7.4266 --parent Monte-Carlo`,
		Args:    cobra.ExactArgs(1),
	}
	given := []schemas.Field{{FactType: schemas.FactEntityType}, {FactType: schemas.FactLocation}, {FactType: schemas.FactParent}}
	command.Flags().StringVar(&given[0].Value, "type", "", "its `KIND`, such as building, community or poi")
	command.Flags().StringVar(&given[1].Value, "location", "", "its `LAT,LON`")
	command.Flags().StringVar(&given[2].Value, "parent", "", "the `PLACE` that it lies in")
	c.record(command, func(desk *review.Desk, signature review.Signature, args []string) (receiptResult, error) {
		addition := review.Amendment{Signature: signature, Fields: []schemas.Field{{FactType: schemas.FactName, Value: args[0]}}}
		for _, field := range given {
			if field.Value != "" {
				addition.Fields = append(addition.Fields, field)
			}
		}
		receipt, err := desk.Amend(addition)
		return receiptResult{Receipt: receipt}, err
	})
	return command
}

func (c deskCommands) newReportCommand() *cobra.Command {
	command := &cobra.Command{
		Use:   "report (PLACE FIELD VALUE | FILE)",
		Short: "Enter users' correction reports, which the next run puts in the queue",
		Long: placeHelp + `
The FIELD remark takes free text. FILE is a sheet with the columns place, field and value, and optionally replaces, note and by.`,
		Example: `  placegate review report -C monaco node/123 opening_hours "Tu-Su 09:00-18:00" --by "ticket 4711"
  placegate review report -C monaco reports.csv`,
		Args: func(_ *cobra.Command, args []string) error {
			if len(args) != 1 && len(args) != 3 {
				return fmt.Errorf("give PLACE FIELD VALUE, or one FILE, not %d arguments", len(args))
			}
			return nil
		},
	}
	c.amend(command, true)
	reportOne, options := command.RunE, addImportFlags(command)
	command.RunE = func(command *cobra.Command, args []string) error {
		switch {
		case len(args) == 1:
			options.Reports, options.By = true, command.Flag("by").Value.String()
			return c.importSheet(command, args[0], *options)
		case options.DryRun:
			return usagef("--dry-run is for a FILE")
		default:
			return reportOne(command, args)
		}
	}
	return command
}
