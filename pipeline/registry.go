package pipeline

import (
	"errors"
	"fmt"
	"log/slog"
	"path/filepath"
	"slices"

	"github.com/placegate/placegate/pipeline/internal/durable"
	"github.com/placegate/placegate/pipeline/internal/registry"
	"github.com/placegate/placegate/schemas"
)

func (w Workspace) registry() registry.Store {
	return registry.Store{Dir: filepath.Join(w.Dir, registryDir)}
}

// settle finishes or undoes the last publication, mends the registry's tables from any intact copy, and returns them.
// The caller holds the lock. The live release's manifest may be nil.
func (w Workspace) settle(log *slog.Logger, live *schemas.Manifest) ([]schemas.File, error) {
	store := w.registry()
	index, stored, err := store.Read()
	if err != nil {
		return nil, err
	}
	before, pending := slices.Clone(index.Tables), index.Pending != nil
	if pending {
		if err := w.resolvePending(&index); err != nil {
			return nil, err
		}
		// Tables that are behind are to be expected now, and no damage.
		log = slog.New(slog.DiscardHandler)
	}
	var damage error
	for i := range index.Tables {
		if err := w.mendRegister(&index.Tables[i], live, log); errors.Is(err, registry.ErrDamaged) {
			damage = errors.Join(damage, err)
		} else if err != nil {
			return nil, err
		}
	}
	if pending || !stored && len(before) > 0 || !slices.Equal(before, index.Tables) {
		if err := store.Write(index); err != nil {
			return nil, err
		}
	}
	return index.Tables, damage
}

// resolvePending takes the pending release into an index if it has gone live, and otherwise removes it.
func (w Workspace) resolvePending(index *registry.Index) error {
	pending := index.Pending
	index.Pending = nil
	switch live, err := w.LiveID(); {
	case err != nil:
		return err
	case live == pending.Release:
		index.Tables = pending.Tables
	case !pending.Remade:
		// Nobody has seen it, and its ids are in no registry, so it must never be rolled back to.
		return w.releases().Remove(filepath.Base(pending.Release))
	}
	return nil
}

// mendRegister makes a table of the registry and its entry in the index agree.
func (w Workspace) mendRegister(table *schemas.File, live *schemas.Manifest, log *slog.Logger) error {
	path := w.registry().Path(table.Name)
	if durable.Check(path, *table) == nil {
		return nil
	}
	if published, is := publishedAs(live, table.Name, path); is {
		// A version that kept no index has run since, or a person has copied the table back.
		table.SHA256, table.Bytes = published.SHA256, published.Bytes
		return nil
	}
	source := intactCopy(w.copyDirs(), *table)
	if source == "" {
		return w.registry().Damaged(table.Name)
	}
	if err := durable.Replace(source, path); err != nil {
		return err
	}
	log.Warn("mended a damaged file", "file", path)
	return nil
}

// publishedAs reports whether the file at path is a release's output of a name.
func publishedAs(manifest *schemas.Manifest, name, path string) (schemas.File, bool) {
	if manifest == nil {
		return schemas.File{}, false
	}
	file, found := findFile(manifest.Outputs, name)
	return file, found && durable.Check(path, file) == nil
}

// readRegistry settles the registry, and notes the tables that the stages will read.
func (r *runner) readRegistry() error {
	tables, err := Workspace{Dir: r.root}.settle(r.options.Log, r.previous)
	if err != nil {
		return err
	}
	for _, table := range r.registers() {
		if file, registered := findFile(tables, table.FileName()); registered {
			r.registry = append(r.registry, file)
		} else if _, published := r.previousOutput(table.FileName()); published {
			return fmt.Errorf("%s is missing; restore its folder from a backup, or delete any index.json there and "+
				"copy the file of that name from the newest release", r.registryPath(table))
		}
	}
	sortFiles(r.registry)
	return nil
}

// registryDamage lists the registry's tables that are neither as they were published nor as they are about to be.
func (w Workspace) registryDamage(manifest *schemas.Manifest) []string {
	store := w.registry()
	index, _, err := store.Read()
	if err != nil {
		return []string{err.Error()}
	}
	var damage []string
	for _, table := range index.Tables {
		path := store.Path(table.Name)
		if durable.Check(path, table) == nil {
			continue
		}
		if index.Pending != nil {
			if next, _ := findFile(index.Pending.Tables, table.Name); durable.Check(path, next) == nil {
				continue
			}
		}
		if _, is := publishedAs(manifest, table.Name, path); !is {
			damage = append(damage, store.Damaged(table.Name).Error())
		}
	}
	return damage
}
