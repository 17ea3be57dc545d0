package main

import (
	"fmt"
	"io"
	"strings"

	"github.com/dustin/go-humanize"
	"github.com/spf13/cobra"

	"github.com/placegate/placegate/jobs/internal/market"
	"github.com/placegate/placegate/pipeline"
	"github.com/placegate/placegate/schemas"
	"github.com/placegate/placegate/stages/audit"
)

func newAuditCommand(global *globalFlags) *cobra.Command {
	command := &cobra.Command{
		Use:   "audit",
		Short: "Say how often the gate is wrong, by blind labels on random samples",
		Long: `Audit weighs the labels in the ledger back to all the verdicts of the live release. For each fact type it
gives the error of the accepts, the true share of the other two regions, and their exact one-sided 95% bounds.

With --format jsonl it prints a line for each fact type, and a last one, with no fact_type, for all as one.`,
		Example: `  placegate audit label -C monaco
  placegate audit -C monaco
  placegate audit -C monaco --type same_place --format jsonl`,
		Args: noArguments,
	}
	factTypes := addFactTypesFlag(command)
	command.RunE = func(command *cobra.Command, _ []string) error {
		workspace, scope, err := openScope(global, *factTypes)
		if err != nil {
			return err
		}
		report, err := audit.Measure(workspace, scope)
		if err != nil {
			return err
		}
		warnOfLedgerFaults(command, report.Faults)
		if global.format == formatTable {
			return global.print(command, auditResult{report})
		}
		for _, audited := range report.FactTypes {
			if err := global.print(command, auditedResult{report.Release, audited}); err != nil {
				return err
			}
		}
		return global.print(command, overallResult{report.Release, report.Overall})
	}
	addLabellingCommands(command, global)
	return command
}

func addFactTypesFlag(command *cobra.Command) *[]string {
	return command.Flags().StringSlice("type", nil, "only this `FACT_TYPE`; may be repeated")
}

func toFactTypes(names []string) []schemas.FactType {
	var factTypes []schemas.FactType
	for _, name := range names {
		factTypes = append(factTypes, schemas.FactType(name))
	}
	return factTypes
}

func openScope(global *globalFlags, factTypes []string) (pipeline.Workspace, audit.Scope, error) {
	config, err := market.Load(global.workspace)
	if err != nil {
		return pipeline.Workspace{}, audit.Scope{}, err
	}
	return pipeline.Workspace{Dir: global.workspace}, audit.Scope{Gate: config.Gate, FactTypes: toFactTypes(factTypes)}, nil
}

func warnOfLedgerFaults(command *cobra.Command, faults []string) {
	for _, fault := range faults {
		command.PrintErrln("placegate: going on without a line of the ledger:", fault)
	}
}

type auditResult struct {
	*audit.Report
}

func (r auditResult) writeText(w io.Writer) {
	var unlabelled []string
	for _, audited := range r.FactTypes {
		if audited.Answered > 0 || audited.Suspended {
			auditedResult{Audited: audited}.writeText(w)
		} else {
			unlabelled = append(unlabelled, fmt.Sprintf("%s (%d)", audited.FactType, audited.ToLabel))
		}
	}
	if len(r.FactTypes) > 1 {
		overallResult{Findings: r.Overall}.writeText(w)
	}
	if len(unlabelled) > 0 {
		fmt.Fprintf(w, "Not measured, with the labels that each wants: %s.\n\n", strings.Join(unlabelled, ", "))
	}
	switch {
	case len(r.FactTypes) == 0:
		fmt.Fprintf(w, "Release %s has no verdicts to audit.\n", r.Release)
	case r.Overall.ToLabel+r.Overall.Answered == 0:
		fmt.Fprintf(w, "Release %s has no samples to measure. Check the sizes under audit in placegate.yaml, and run.\n", r.Release)
	case r.Overall.ToLabel > 0:
		fmt.Fprintf(w, "Release %s. Each bound is one-sided, at 95%%. Give the missing labels with `placegate audit label`.\n", r.Release)
	default:
		fmt.Fprintf(w, "Release %s. Each bound is one-sided, at 95%%. Every sample is labelled.\n", r.Release)
	}
}

type auditedResult struct {
	Release string `json:"release"`
	audit.Audited
}

func (r auditedResult) writeText(w io.Writer) {
	fmt.Fprintf(w, "%s: accept from %v, review from %v, target error %s", r.FactType, r.Thresholds.Accept, r.Thresholds.Review,
		percentage(&r.TargetError))
	if r.Calibration != "" {
		fmt.Fprintf(w, " (calibration %s)", r.Calibration)
	}
	fmt.Fprintln(w)
	if r.Suspended {
		fmt.Fprintln(w, "  SUSPENDED: its audited error passed the target, so runs send its accepts to review. See `placegate calibrate`.")
	}
	writeFindings(w, r.Findings)
}

type overallResult struct {
	Release string `json:"release"`
	schemas.Findings
}

func (r overallResult) writeText(w io.Writer) {
	fmt.Fprintln(w, "All fact types, by their numbers of verdicts")
	writeFindings(w, r.Findings)
}

func writeFindings(w io.Writer, findings schemas.Findings) {
	var notes []string
	fmt.Fprintln(w, "  SHARE OF\tVERDICTS\tDRAWN\tLABELS\tFOUND\tESTIMATE\tAT LEAST\tAT MOST")
	for _, row := range []struct {
		name string
		schemas.Estimate
	}{
		{"accepts that are false", findings.AcceptError},
		{"reviews that are true", findings.ReviewTrue},
		{"rejects that are true", findings.FalseReject},
		{"snippets that do not support", findings.Unsupported},
		{"demoted facts that are true", findings.WrongDemotions},
		{"collapses that are wrong", findings.WrongCollapses},
	} {
		if row.Verdicts == 0 {
			continue
		}
		found, lower, upper := "-", "-", "-"
		if row.Share != nil {
			found, lower, upper = fmt.Sprint(row.Found), percentage(row.Lower), percentage(row.Upper)
		}
		fmt.Fprintf(w, "  %s\t%s\t%d\t%d\t%s\t%s\t%s\t%s\n",
			row.name, humanize.Comma(int64(row.Verdicts)), row.Drawn, row.Labels, found, percentage(row.Share), lower, upper)
		if caveats := row.Caveats(); caveats != "" {
			notes = append(notes, fmt.Sprintf("Of %s: %s.", row.name, caveats))
		}
	}
	for _, agreement := range findings.Agreement {
		kappa := "undefined, as all answers are alike"
		if agreement.Kappa != nil {
			kappa = fmt.Sprintf("%.2f", *agreement.Kappa)
		}
		notes = append(notes, fmt.Sprintf("Two labellers agree on %d of %d (%s): kappa is %s.",
			agreement.Agreed, agreement.Pairs, agreement.Question, kappa))
	}
	if findings.ToLabel > 0 {
		notes = append(notes, fmt.Sprintf("Labels still wanted: %d, of which %d by a second person.", findings.ToLabel, findings.SecondLabels))
	}
	for _, note := range notes {
		fmt.Fprintln(w, " ", note)
	}
	fmt.Fprintln(w)
}
