package pipeline

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"slices"
	"syscall"
	"time"

	"github.com/placegate/placegate/pipeline/internal/durable"
	"github.com/placegate/placegate/pipeline/internal/release"
	"github.com/placegate/placegate/schemas"
)

// RunOptions are the settings of a run in a workspace.
type RunOptions struct {
	Options
	// Config is the path of the file that the stages were built from. The release keeps it among its inputs.
	Config string
	// Until names a stage. The run stops once that stage is in the cache, and makes no release.
	Until string
	// Guard holds back a release whose counts have jumped. Nil lets any through.
	Guard *Guard
	// ConfigText, if set, is what the stages were built from. The run stops if the file has been replaced since.
	ConfigText []byte
	// StagesOf returns the stages that made a release. With it, a run can make a damaged file of the live release again.
	StagesOf func(*schemas.Manifest) ([]Stage, error)
}

// Result is what a run did.
type Result struct {
	// Manifest describes the live release. It is nil for a run that stopped at Until.
	Manifest *schemas.Manifest
	// New is false when the live release already had the run's arguments.
	New bool
	// Dir is the folder of the live release, or of the outputs of the Until stage.
	Dir string
}

// Run runs stages in the workspace, and makes their outputs its live release.
// Whatever goes wrong, the release that was live before stays live and whole.
func (w Workspace) Run(ctx context.Context, stages []Stage, options RunOptions) (*Result, error) {
	r, err := newRunner(w.Dir, stages, options.Options)
	if err != nil {
		return nil, err
	}
	unlock, err := w.lock()
	if err != nil {
		return nil, err
	}
	defer unlock()
	end := r.track()
	result, err := r.night(ctx, options)
	err = w.withDiskRemedy(err)
	end(options.Until == "", err)
	return result, err
}

// withDiskRemedy adds a remedy to an error that the disk gave.
func (w Workspace) withDiskRemedy(err error) error {
	switch {
	case errors.As(err, new(*InputError)):
		return err
	case errors.Is(err, syscall.ENOSPC), errors.Is(err, syscall.EDQUOT):
		return fmt.Errorf("%w; nothing was published: make room, and run again", err)
	case errors.Is(err, syscall.EROFS), errors.Is(err, fs.ErrPermission):
		return fmt.Errorf("%w; nothing was published: let this user write to all of %s, and run again", err, w.Dir)
	default:
		return err
	}
}

func (r *runner) night(ctx context.Context, options RunOptions) (*Result, error) {
	if err := r.prepare(options.Config); err != nil {
		return nil, err
	}
	if options.ConfigText != nil && durable.FingerprintOf(options.ConfigText).SHA256 != r.inputs[options.Config].file.SHA256 {
		return nil, fmt.Errorf("%s was changed while the run started; run again", options.Config)
	}
	if r.previous != nil {
		options.Options = r.options
		r.mender = &mender{workspace: Workspace{Dir: r.root}, manifest: r.previous, options: options}
	}
	if options.Until != "" {
		return r.runUntil(ctx, options.Until)
	}
	if err := errors.Join(r.checkLink(options.Guard), r.checkLedger(options.Guard)); err != nil {
		return nil, err
	}

	// The network's replies are among the arguments, so the online stages run before those can be compared.
	if err := r.run(ctx, r.plan.upTo(func(stage *Stage) bool { return stage.Online })); err != nil {
		return nil, err
	}
	arguments, err := r.arguments()
	if err != nil {
		return nil, err
	}
	if r.previous != nil && r.previous.Arguments == arguments {
		damage := r.releases.Damage(r.previous)
		if len(damage) > 0 {
			r.mender.mend(ctx)
			damage = r.releases.Damage(r.previous)
		}
		if len(damage) == 0 {
			return &Result{Manifest: r.previous, Dir: r.releases.Dir(r.previous.Release)}, nil
		}
		r.options.Log.Warn("making the release again", "because", damage[0])
	}

	if err := r.run(ctx, r.plan); err != nil {
		return nil, err
	}
	manifest := r.manifest(arguments)
	if err := options.Guard.check(r.previous, manifest, r.gone()); err != nil {
		return nil, err
	}
	if err := r.publish(ctx, manifest); err != nil {
		return nil, err
	}
	return &Result{Manifest: manifest, New: true, Dir: r.releases.Dir(manifest.Release)}, nil
}

// prepare settles all that stages can depend on besides one another.
func (r *runner) prepare(config string) (err error) {
	if r.code, err = runningCode(); err != nil {
		return err
	}
	// A lost link is left to checkLink, since a run with no guard goes on without.
	r.previous, err = Workspace{Dir: r.root}.Manifest("")
	if err != nil && !errors.Is(err, ErrNoRelease) && !errors.Is(err, errLostLink) {
		if errors.Is(err, release.ErrNewerFormat) {
			return err
		}
		return fmt.Errorf("%w; restore the live release from a backup, or name an intact one to `placegate rollback`", err)
	}
	r.replayed = r.previous
	if asOf := r.options.AsOf.Format(time.DateOnly); r.previous != nil && asOf < r.previous.AsOf {
		r.options.Log.Warn("the as-of date is earlier than the live release's", "as_of", asOf, "live", r.previous.AsOf)
	}
	if err := r.readRegistry(); err != nil {
		return err
	}
	if r.ledger, err = (Workspace{Dir: r.root}).Ledger(); err != nil {
		return err
	}
	for _, fault := range r.ledger.Faults {
		r.options.Log.Warn("going on without a line of the ledger", "fault", fault)
	}
	if err := r.evidence.Sweep(); err != nil {
		return err
	}
	paths := r.plan.inputPaths()
	if config != "" {
		paths = append(paths, config)
	}
	return r.keepInputs(paths)
}

func (r *runner) registers() []schemas.TableInfo {
	var tables []schemas.TableInfo
	for _, stage := range r.plan {
		tables = append(tables, stage.Registers...)
	}
	return tables
}

func (r *runner) runUntil(ctx context.Context, name string) (*Result, error) {
	stages := r.plan.upTo(func(stage *Stage) bool { return stage.Name == name })
	if len(stages) == 0 {
		return nil, fmt.Errorf("there is no stage %q among %v", name, r.plan.names())
	}
	if err := r.run(ctx, stages); err != nil {
		return nil, err
	}
	return &Result{Dir: r.entry(stages[len(stages)-1]).Dir}, nil
}

// arguments hashes all that a release is a function of, the previous release and the registry aside.
func (r *runner) arguments() (string, error) {
	arguments := []any{r.code, r.options.AsOf}
	for _, stage := range r.plan {
		arguments = append(arguments, stage.Name, stage.Options, r.ledger.InForce(stage.Ledger...))
		for _, path := range stage.Inputs {
			arguments = append(arguments, r.inputs[path].file)
		}
		if stage.Online {
			arguments = append(arguments, r.entry(stage).Replies)
		}
	}
	return durable.Hash(arguments)
}

// manifest describes the run, all but its outputs and its id.
func (r *runner) manifest(arguments string) *schemas.Manifest {
	manifest := &schemas.Manifest{
		FormatVersion: schemas.FormatVersion,
		AsOf:          r.options.AsOf.Format(time.DateOnly),
		Code:          r.code,
		Arguments:     arguments,
		Inputs:        []schemas.File{},
		Folders:       r.plan.folders(),
		Replies:       []schemas.File{},
		Registry:      append([]schemas.File{}, r.registry...),
		Counts:        map[string]int64{},
	}
	if r.previous != nil {
		manifest.Parent = r.previous.Release
	}
	if r.ledger.file.Bytes > 0 {
		manifest.Ledger = &r.ledger.file
	}
	inputRows := map[string]int64{}
	for _, stage := range r.plan {
		entry := r.entry(stage)
		manifest.Replies = append(manifest.Replies, entry.Replies...)
		maps.Copy(manifest.Counts, entry.Counts)
		maps.Copy(inputRows, entry.InputRows)
	}
	for _, path := range slices.Sorted(maps.Keys(r.inputs)) {
		file := r.inputs[path].file
		if rows, counted := inputRows[path]; counted {
			file.Rows = &rows
		}
		manifest.Inputs = append(manifest.Inputs, file)
	}
	return manifest
}
