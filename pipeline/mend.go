package pipeline

import (
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"sync"

	"github.com/placegate/placegate/pipeline/internal/cache"
	"github.com/placegate/placegate/pipeline/internal/durable"
	"github.com/placegate/placegate/schemas"
)

// ErrDamagedHistory is the [ErrHeld] of a run that needs something of the live release which is beyond mending.
var ErrDamagedHistory = fmt.Errorf("%w, since the live one is damaged", ErrHeld)

// mender puts back the damaged files of a release. The manifest has each one's hash, so nothing but the very bytes
// can take a file's place.
type mender struct {
	workspace Workspace
	manifest  *schemas.Manifest
	options   RunOptions
	once      sync.Once
}

// mend does what it can, once, and logs the rest.
func (m *mender) mend(ctx context.Context) {
	m.once.Do(func() {
		damaged, err := m.restore(m.damaged(m.manifest.Outputs), m.workspace.copyDirs())
		if err == nil && len(damaged) > 0 && m.options.StagesOf != nil {
			err = m.remake(ctx, damaged)
		}
		if err != nil {
			m.options.Log.Warn("a release could not be mended", "release", m.manifest.Release, "fault", err)
		}
	})
}

func (m *mender) damaged(files []schemas.File) []schemas.File {
	return slices.DeleteFunc(slices.Clone(files), func(file schemas.File) bool {
		return durable.Check(m.path(m.manifest.Release, file), file) == nil
	})
}

func (m *mender) remake(ctx context.Context, damaged []schemas.File) error {
	// A file that was carried over can be made again only by the release that first had it.
	inherited := func(file schemas.File) bool {
		return sameFile(m.path(m.manifest.Parent, file), m.path(m.manifest.Release, file))
	}
	if m.manifest.Parent != "" && slices.ContainsFunc(damaged, inherited) {
		if parent, err := m.workspace.Manifest(m.manifest.Parent); err == nil {
			(&mender{workspace: m.workspace, manifest: parent, options: m.options}).mend(ctx)
		}
		if damaged = m.damaged(damaged); len(damaged) == 0 {
			return nil
		}
	}
	m.options.Log.Warn("making a release again, to mend it", "release", m.manifest.Release, "file", damaged[0].Name)
	stages, err := m.options.StagesOf(m.manifest)
	if err != nil {
		return err
	}
	options := Options{Workers: m.options.Workers, Memory: m.options.Memory}
	return m.workspace.remake(ctx, m.manifest, stages, options, func(dir string, _ []schemas.File) error {
		_, err := m.restore(damaged, []string{dir})
		return err
	})
}

func (m *mender) path(release string, file schemas.File) string {
	return filepath.Join(m.workspace.releases().Dir(release), filepath.FromSlash(file.Name))
}

// restore takes files from the folders that have them intact, and returns the rest.
func (m *mender) restore(damaged []schemas.File, dirs []string) (rest []schemas.File, err error) {
	ids, err := m.workspace.Releases()
	if err != nil {
		return nil, err
	}
	for _, file := range damaged {
		source := intactCopy(dirs, file)
		if source == "" {
			rest = append(rest, file)
			continue
		}
		// Releases that share the file share its damage.
		sharing := slices.DeleteFunc(slices.Clone(ids), func(id string) bool {
			return id != m.manifest.Release && !sameFile(m.path(id, file), m.path(m.manifest.Release, file))
		})
		for _, id := range sharing {
			if err := durable.Relink(source, m.path(id, file)); err != nil {
				return nil, err
			}
			m.options.Log.Warn("mended a damaged file", "file", m.path(id, file))
		}
	}
	return rest, nil
}

// copyDirs returns the folders in which a release's files may lie, newest release first.
func (w Workspace) copyDirs() []string {
	var dirs []string
	// A folder that cannot be listed has no copy to offer.
	ids, _ := w.Releases()
	for _, id := range slices.Backward(ids) {
		dirs = append(dirs, w.releases().Dir(id))
	}
	return slices.Concat(dirs, cache.Cache{Dir: filepath.Join(w.Dir, cacheDir)}.OutputDirs(), []string{w.registry().Dir})
}

// intactCopy returns the path of a file in the first folder that has it intact, or "".
func intactCopy(dirs []string, file schemas.File) string {
	for _, dir := range dirs {
		path := filepath.Join(dir, filepath.FromSlash(file.Name))
		if info, err := os.Stat(path); err == nil && info.Size() == file.Bytes && durable.Check(path, file) == nil {
			return path
		}
	}
	return ""
}

func sameFile(one, other string) bool {
	oneInfo, oneErr := os.Stat(one)
	otherInfo, otherErr := os.Stat(other)
	return errors.Join(oneErr, otherErr) == nil && os.SameFile(oneInfo, otherInfo)
}

// mendPrevious returns the path of a damaged file of the previous release once it is mended. If it cannot be, the release
// is held, since what the file remembers would be lost unseen; with no guard, the path is "" and the stage goes on without.
func (e *Env) mendPrevious(file schemas.File, fault error) (string, error) {
	path := e.runner.previousPath(file.Name)
	if m := e.runner.mender; m != nil {
		if m.mend(e.ctx); durable.Check(path, file) == nil {
			return path, nil
		}
		if err := e.ctx.Err(); err != nil {
			return "", err
		}
		if m.options.Guard != nil {
			return "", fmt.Errorf("%w: %s %w, and could not be made again", ErrDamagedHistory, path, fault)
		}
	}
	e.Log.Warn("going on without a damaged file of the previous release", "file", path, "fault", fault)
	e.mutex.Lock()
	defer e.mutex.Unlock()
	// The key counts on the file, so no later run may take these outputs for it.
	e.entry.Key = ""
	return "", nil
}

// checkLink holds a run that would take itself for the first, because the link to the live release has been lost.
func (r *runner) checkLink(guard *Guard) error {
	if r.previous != nil || guard == nil {
		return nil
	}
	if newest := (Workspace{Dir: r.root}).newestPublished(); newest != "" {
		return fmt.Errorf("%w: %w, and the newest release is %s", ErrDamagedHistory, errLostLink, newest)
	}
	return nil
}
