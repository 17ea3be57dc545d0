package pipeline

import (
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"time"

	"github.com/placegate/placegate/pipeline/internal/durable"
	"github.com/placegate/placegate/pipeline/internal/evidence"
	"github.com/placegate/placegate/pipeline/internal/release"
	"github.com/placegate/placegate/schemas"
)

// rebuildDir lies in the cache, so that its files can be links to those of releases.
const rebuildDir = ".rebuild"

// Rebuild runs stages again on all that a manifest names, with no network and no cache, and lists each way in which their
// outputs differ from the release's. It changes nothing in the workspace. The options' date is the manifest's.
func (w Workspace) Rebuild(ctx context.Context, manifest *schemas.Manifest, stages []Stage, options Options) ([]string, error) {
	unlock, err := w.lock()
	if err != nil {
		return nil, err
	}
	defer unlock()
	var lines []string
	err = w.remake(ctx, manifest, stages, options, func(_ string, outputs []schemas.File) error {
		lines = differences(manifest.Outputs, outputs)
		return nil
	})
	return lines, err
}

// remake makes a release again in a scratch folder, which lasts until use returns. The caller holds the lock.
func (w Workspace) remake(
	ctx context.Context, manifest *schemas.Manifest, stages []Stage, options Options, use func(dir string, outputs []schemas.File) error,
) (err error) {
	if options.AsOf, err = time.Parse(time.DateOnly, manifest.AsOf); err != nil {
		return err
	}
	options.Offline = true
	scratch := filepath.Join(w.Dir, cacheDir, rebuildDir)
	r, err := newRunner(scratch, withFolders(stages, manifest), options)
	if err != nil {
		return err
	}
	r.evidence, r.releases, r.replayed = evidence.Store{Dir: filepath.Join(w.Dir, evidenceDir)}, release.Store{Root: w.Dir}, manifest
	// A killed rebuild may have left the folder.
	rebuilt := filepath.Join(scratch, "release")
	if err := errors.Join(os.RemoveAll(scratch), os.MkdirAll(rebuilt, durable.DirMode)); err != nil {
		return err
	}
	defer os.RemoveAll(scratch)
	if err := r.restore(w, manifest); err != nil {
		return fmt.Errorf("the release %s cannot be rebuilt: %w", manifest.Release, err)
	}
	if err := r.run(ctx, r.plan); err != nil {
		return err
	}
	outputs, err := r.assemble(rebuilt)
	if err != nil {
		return err
	}
	return use(rebuilt, outputs)
}

// withFolders gives stages the folders that a release was made from. A manifest from before they were recorded has none,
// and the stages keep what they found today.
func withFolders(stages []Stage, manifest *schemas.Manifest) []Stage {
	stages = slices.Clone(stages)
	for i := range stages {
		if folders, isRecorded := manifest.Folders[stages[i].Name]; isRecorded && len(folders) == len(stages[i].Folders) {
			stages[i].Folders = folders
		}
	}
	return stages
}

// restore settles what stages depend on as it was when a release was made.
func (r *runner) restore(w Workspace, manifest *schemas.Manifest) (err error) {
	if r.code, err = runningCode(); err != nil {
		return err
	}
	if r.code != manifest.Code {
		r.options.Log.Warn("another build of the program made this release, so its bytes may differ", "version", manifest.Code.Version)
	}
	if manifest.Parent != "" {
		if r.previous, err = w.parent(manifest); err != nil {
			return err
		}
	}
	for _, file := range manifest.Inputs {
		r.inputs[file.Name] = input{file: file, readFrom: r.evidence.Path(file.SHA256)}
	}
	for _, path := range r.plan.inputPaths() {
		if _, kept := r.inputs[path]; !kept {
			return fmt.Errorf("%s has been added to a source since; move it aside", path)
		}
	}
	if manifest.Ledger != nil {
		contents, err := w.ledger().ReadStart(*manifest.Ledger)
		if err != nil {
			return err
		}
		r.ledger = Ledger{Entries: contents.Entries, Faults: contents.Faults, file: contents.File}
	}
	r.registry = manifest.Registry
	return r.restoreRegistry()
}

// restoreRegistry takes each table from the release that published it. After a rollback, that is not the parent.
func (r *runner) restoreRegistry() error {
	ids, err := r.releases.IDs()
	if err != nil {
		return err
	}
	slices.Reverse(ids)
	for _, file := range r.registry {
		in := func(id string) string { return filepath.Join(r.releases.Dir(id), file.Name) }
		at := slices.IndexFunc(ids, func(id string) bool { return durable.Check(in(id), file) == nil })
		if at < 0 {
			return fmt.Errorf("no release holds the registry's %s as it then was", file.Name)
		}
		if err := durable.Share(in(ids[at]), filepath.Join(r.root, registryDir, file.Name)); err != nil {
			return err
		}
	}
	return nil
}

// differences compares two lists of files that are in order of name.
func differences(released, rebuilt []schemas.File) []string {
	var lines []string
	for _, file := range released {
		switch again, made := findFile(rebuilt, file.Name); {
		case !made:
			lines = append(lines, file.Name+" was not made again")
		case again.SHA256 != file.SHA256:
			lines = append(lines, fmt.Sprintf("%s differs when it is made again: %d bytes, and then %d", file.Name, file.Bytes, again.Bytes))
		}
	}
	for _, file := range rebuilt {
		if _, known := findFile(released, file.Name); !known {
			lines = append(lines, file.Name+" was made, but is not in the release")
		}
	}
	return lines
}
