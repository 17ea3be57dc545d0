package main

import (
	"cmp"
	"crypto/rand"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"

	"github.com/spf13/cobra"

	"github.com/placegate/placegate/jobs/internal/market"
	"github.com/placegate/placegate/pipeline"
	"github.com/placegate/placegate/schemas"
	"github.com/placegate/placegate/stages/audit"
)

const calibrationPage = "calibration.html"

type calibrateFlags struct {
	factTypes    *[]string
	by           *string
	target       float64
	apply, trust bool
	reason, plot string
}

func newCalibrateCommand(global *globalFlags) *cobra.Command {
	var flags calibrateFlags
	command := &cobra.Command{
		Use:   "calibrate",
		Short: "Propose the lowest accept thresholds that the audit's labels support",
		Long: `Calibrate fits each fact type's scores to its audit labels, and proposes the lowest accept threshold whose
error is within the target at 95% confidence. If the labels support none, it says how many more would.
It also re-estimates the trust in each channel, and writes a page of plots.

Nothing changes without --apply. New trust moves the scores, so it is a step of its own:
apply it with --trust --apply, run, and then calibrate the threshold.`,
		Example: `  placegate calibrate -C monaco
  placegate calibrate -C monaco --type same_place --target 0.03 --apply
  placegate calibrate undo -C monaco`,
		Args: noArguments,
		RunE: func(command *cobra.Command, _ []string) error { return flags.run(command, global) },
	}
	flags.factTypes, flags.by = addFactTypesFlag(command), addAuthorFlag(command)
	command.Flags().Float64Var(&flags.target, "target", 0, "the `SHARE` of accepts that may be wrong (default: the target in force)")
	command.Flags().BoolVar(&flags.apply, "apply", false, "write the proposals to the ledger, for the next run")
	command.Flags().BoolVar(&flags.trust, "trust", false, "with --apply, apply the trust in channels instead of thresholds")
	command.Flags().StringVar(&flags.reason, "reason", "", "`TEXT` to keep with the ledger's entries")
	command.Flags().StringVar(&flags.plot, "plot", "", "the `FILE` for the page of plots (default: "+calibrationPage+" in the workspace)")
	command.MarkFlagsMutuallyExclusive("trust", "target")
	command.AddCommand(newCalibrateUndoCommand(global))
	return command
}

func (f *calibrateFlags) run(command *cobra.Command, global *globalFlags) error {
	if command.Flags().Changed("target") && !(f.target > 0 && f.target < 1) {
		return usagef("--target is a share between 0 and 1, such as 0.05 for 5%%, not %v", f.target)
	}
	workspace, scope, err := openScope(global, *f.factTypes)
	if err != nil {
		return err
	}
	calibrations, err := audit.Calibrate(workspace, audit.CalibrateOptions{Scope: scope, Target: f.target})
	if err != nil {
		return err
	}
	warnOfLedgerFaults(command, calibrations.Faults)
	plot := cmp.Or(f.plot, filepath.Join(workspace.Dir, calibrationPage))
	if err := writeCalibrationPage(calibrations, plot); err != nil {
		return err
	}
	applied, err := f.applyTo(workspace, calibrations)
	if err != nil {
		return err
	}
	for _, calibrated := range calibrations.FactTypes {
		result := calibratedResult{calibrations.Release, calibrated, applied[calibrated.FactType], f.trust}
		if err := global.print(command, result); err != nil {
			return err
		}
	}
	if len(calibrations.FactTypes) == 0 {
		command.PrintErrf("Release %s has no verdicts to calibrate.\n", calibrations.Release)
	}
	command.PrintErrln("The plots are in", plot)
	if f.apply && len(applied) == 0 {
		return errors.New("the labels support nothing to apply, so nothing was changed")
	}
	return nil
}

func writeCalibrationPage(calibrations *audit.Calibrations, path string) error {
	const fileMode = 0o666
	page, err := calibrations.Page()
	if err != nil {
		return err
	}
	if err := os.WriteFile(path, page, fileMode); err != nil {
		return fmt.Errorf("%w; name another file with --plot", err)
	}
	return nil
}

// applyTo writes the entries that the flags ask for, as one group, and returns their ids.
func (f *calibrateFlags) applyTo(workspace pipeline.Workspace, all *audit.Calibrations) (map[schemas.FactType]schemas.EntryID, error) {
	var entries []schemas.Entry
	group := rand.Text()
	for _, calibrated := range all.FactTypes {
		content := calibrated.ThresholdEntry()
		if f.trust {
			content = calibrated.TrustEntry()
		}
		if f.apply && content != nil {
			entries = append(entries, schemas.Entry{Kind: schemas.EntryCalibration, By: *f.by, Reason: f.reason, Group: group, Calibration: content})
		}
	}
	entries, err := workspace.Append(entries...)
	ids := map[schemas.FactType]schemas.EntryID{}
	for _, entry := range entries {
		ids[entry.Calibration.FactType] = entry.ID
	}
	return ids, err
}

type calibratedResult struct {
	Release string `json:"release"`
	audit.Calibrated
	Applied schemas.EntryID `json:"applied,omitempty"`
	// ofTrust is whether the entry holds the trust rather than the threshold.
	ofTrust bool
}

func (r calibratedResult) writeText(w io.Writer) {
	fmt.Fprintf(w, "%s: accepts from %v, with %d in review. The target error is %s.\n",
		r.FactType, r.Thresholds.Accept, r.InReview, percentage(&r.TargetError))
	if r.Suspended && (r.Applied == "" || r.ofTrust) {
		fmt.Fprintln(w, "  Auto-accept is suspended until a threshold that meets its target is applied.")
	}
	if fit := r.Fit; fit != nil {
		fmt.Fprintf(w, "  Brier score: %.4f as scored, %.4f after a fit (%s, %d labels, out of sample).\n",
			fit.Raw.Brier, fit.Fitted.Brier, fit.Method, fit.Labels)
	}
	if proposal := r.Proposal; proposal != nil {
		fmt.Fprintf(w, "  Proposed: accept from %v. Its %d accepts have an error of %s, and at most %s (%d wrong in %d labels).\n  %s\n",
			proposal.Accept, proposal.Accepts, percentage(proposal.Error), percentage(&proposal.ErrorBound), proposal.Wrong, proposal.Labels,
			describeSaving(proposal.ReviewSaved, r.InReview))
	} else {
		fmt.Fprintln(w, "  No threshold is proposed.", r.Shortfall)
	}
	if r.Certified && (r.Proposal == nil || r.Proposal.Accept > r.Thresholds.Accept) {
		fmt.Fprintln(w, "  The threshold in force met this target on earlier labels, and has not been suspended since, so it may stay.")
	}
	if len(r.Trust) > 0 {
		fmt.Fprintln(w, "  CHANNEL\tLABELS\tDAY ONE\tIN FORCE\tESTIMATED")
	}
	for _, trust := range r.Trust {
		fmt.Fprintf(w, "  %s\t%d\t%.3f\t%.3f\t%.3f\n", trust.Channel, trust.Labels, trust.DayOne, trust.InForce, trust.Estimated)
	}
	switch {
	case r.Applied != "" && r.ofTrust:
		fmt.Fprintf(w, "  Applied the trust as entry %s. It moves the scores, so run, and then calibrate the threshold.\n", r.Applied)
	case r.Applied != "":
		fmt.Fprintf(w, "  Applied as entry %s, from the next run. `placegate calibrate undo` takes it back.\n", r.Applied)
	case r.Proposal != nil && !r.ofTrust:
		fmt.Fprintln(w, "  Apply the threshold with --apply.")
	case len(r.Trust) > 0:
		fmt.Fprintln(w, "  Apply the trust with --trust --apply.")
	}
	fmt.Fprintln(w)
}

func describeSaving(saved, inReview int) string {
	switch {
	case saved > 0:
		return fmt.Sprintf("It saves %d of the %d reviews (%.0f%%).", saved, inReview, 100*float64(saved)/float64(inReview))
	case saved < 0:
		return fmt.Sprintf("It adds %d reviews, because the labels do not show that the present threshold meets the target.", -saved)
	default:
		return "It saves no review."
	}
}

func newCalibrateUndoCommand(global *globalFlags) *cobra.Command {
	command := &cobra.Command{
		Use:   "undo",
		Short: "Take back the last calibration",
		Long: `Undo takes back all that the last "calibrate --apply" wrote, or with --type, the latest calibration of that fact type.
The settings before it return with the next run, and so does a suspension that it lifted.`,
		Example: `  placegate calibrate undo -C monaco --type same_place`,
		Args:    noArguments,
	}
	factTypes, by := addFactTypesFlag(command), addAuthorFlag(command)
	command.RunE = func(command *cobra.Command, _ []string) error {
		workspace, err := market.Open(global.workspace)
		if err != nil {
			return err
		}
		ledger, err := workspace.Ledger()
		if err != nil {
			return err
		}
		warnOfLedgerFaults(command, ledger.Faults)
		latest, err := audit.LastCalibrations(ledger, toFactTypes(*factTypes))
		if err != nil {
			return err
		}
		var undos []schemas.Entry
		for _, entry := range latest {
			undos = append(undos, schemas.Entry{Kind: schemas.EntryUndo, By: *by, Undoes: entry.ID})
		}
		if _, err := workspace.Append(undos...); err != nil {
			return err
		}
		for _, entry := range latest {
			if err := global.print(command, undoneCalibration{entry.ID, entry.Calibration.FactType}); err != nil {
				return err
			}
		}
		return nil
	}
	return command
}

type undoneCalibration struct {
	Undone   schemas.EntryID  `json:"undone"`
	FactType schemas.FactType `json:"fact_type"`
}

func (r undoneCalibration) writeText(w io.Writer) {
	fmt.Fprintf(w, "Took back the calibration %s of %s, from the next run.\n", r.Undone, r.FactType)
}
