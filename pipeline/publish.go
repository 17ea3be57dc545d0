package pipeline

import (
	"context"
	"errors"
	"os"
	"slices"

	"github.com/placegate/placegate/pipeline/internal/registry"
	"github.com/placegate/placegate/schemas"
)

// publish writes the data and the manifest, notes the release in the registry's index, and switches to it. Only then do the
// registry's tables change, so a run that dies before the switch leaves no trace in the next one.
func (r *runner) publish(ctx context.Context, manifest *schemas.Manifest) error {
	w := Workspace{Dir: r.root}
	draft, err := r.releases.Begin()
	if err != nil {
		return err
	}
	defer os.RemoveAll(draft)
	if manifest.Outputs, err = r.assemble(draft); err != nil {
		return err
	}
	if err := errors.Join(r.releases.Seal(manifest), ctx.Err()); err != nil {
		return err
	}
	if err := r.notePending(manifest); err != nil {
		return err
	}
	if err = r.releases.Commit(manifest.Release); err == nil {
		err = r.releases.Switch(manifest.Release)
	}
	if _, unsettled := w.settle(r.options.Log, manifest); unsettled != nil {
		r.options.Log.Warn("the next run will bring the registry up to date", "fault", unsettled)
	}
	return err
}

func (r *runner) notePending(manifest *schemas.Manifest) error {
	store := Workspace{Dir: r.root}.registry()
	index, _, err := store.Read()
	if err != nil {
		return err
	}
	tables := slices.Clone(index.Tables)
	for _, table := range r.registers() {
		file, _ := findFile(manifest.Outputs, table.FileName())
		tables = slices.DeleteFunc(tables, func(known schemas.File) bool { return known.Name == file.Name })
		tables = append(tables, schemas.File{Name: file.Name, SHA256: file.SHA256, Bytes: file.Bytes})
	}
	sortFiles(tables)
	_, err = os.Stat(r.releases.Dir(manifest.Release))
	index.Pending = &registry.Pending{Release: manifest.Release, Tables: tables, Remade: err == nil}
	return store.Write(index)
}
