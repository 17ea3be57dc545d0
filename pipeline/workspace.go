package pipeline

import (
	"errors"
	"fmt"
	"io/fs"
	"log/slog"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/gofrs/flock"

	"github.com/placegate/placegate/pipeline/internal/durable"
	"github.com/placegate/placegate/pipeline/internal/evidence"
	"github.com/placegate/placegate/pipeline/internal/registry"
	"github.com/placegate/placegate/pipeline/internal/release"
	"github.com/placegate/placegate/schemas"
)

const lockFile = ".lock"

// ErrNoRelease reports a workspace in which no run has finished.
var ErrNoRelease = errors.New("the workspace has no release yet; make one with `placegate run`")

// errLostLink reports a workspace that has releases, of which none is live.
var errLostLink = errors.New("the link `current` is missing")

// Workspace is the folder that holds one market's releases, ledger, evidence, registry and cache.
// In its methods, the release id "" stands for the live release.
type Workspace struct {
	Dir string
}

// lock takes the operating system's lock, which dies with the process and so is never stale.
func (w Workspace) lock() (unlock func(), err error) {
	lock := flock.New(filepath.Join(w.Dir, lockFile))
	locked, err := lock.TryLock()
	if err != nil {
		return nil, w.withDiskRemedy(fmt.Errorf("locking the workspace: %w", err))
	}
	if !locked {
		return nil, fmt.Errorf("%s: %w; wait for it to finish", w.Dir, ErrLocked)
	}
	return func() { lock.Close() }, nil
}

func (w Workspace) releases() release.Store {
	return release.Store{Root: w.Dir}
}

// Releases returns the id of every release, in order of date.
func (w Workspace) Releases() ([]string, error) {
	return w.releases().IDs()
}

// LiveID returns the id of the live release, or "" before the first. It reads no manifest, so it is cheap to poll.
func (w Workspace) LiveID() (string, error) {
	return w.releases().LiveID()
}

// ReleaseDir returns the folder of the release that a manifest describes.
func (w Workspace) ReleaseDir(manifest *schemas.Manifest) string {
	return w.releases().Dir(manifest.Release)
}

// EvidencePath returns where the evidence store keeps the file with a hash.
func (w Workspace) EvidencePath(hash string) string {
	return w.evidence().Path(hash)
}

func (w Workspace) evidence() evidence.Store {
	return evidence.Store{Dir: filepath.Join(w.Dir, evidenceDir)}
}

// KeepEvidence puts content in the evidence store, and returns its SHA-256. It may be called during a run or a [Workspace.GC].
// The content is kept for a week, and beyond that if a line of the ledger holds the hash.
func (w Workspace) KeepEvidence(content []byte) (sha256 string, err error) {
	return w.evidence().Put(content)
}

// Manifest returns the manifest of a release.
func (w Workspace) Manifest(id string) (*schemas.Manifest, error) {
	if id == "" {
		return w.liveManifest()
	}
	ids, err := w.Releases()
	if err != nil {
		return nil, err
	}
	if !slices.Contains(ids, id) {
		return nil, fmt.Errorf("there is no release %q; the workspace has: %s", id, strings.Join(ids, ", "))
	}
	return w.releases().Manifest(id)
}

func (w Workspace) liveManifest() (*schemas.Manifest, error) {
	live, err := w.LiveID()
	if err == nil && live == "" {
		newest := w.newestPublished()
		// The first run may have ended meanwhile.
		if live, err = w.LiveID(); err == nil && live == "" {
			if newest == "" {
				return nil, ErrNoRelease
			}
			return nil, fmt.Errorf("%w; make it again with `placegate rollback %s`, which is the newest release", errLostLink, newest)
		}
	}
	if err != nil {
		return nil, err
	}
	return w.releases().Manifest(live)
}

// newestPublished returns the id of the last release that has been live, or "". It does what it can in a damaged workspace.
func (w Workspace) newestPublished() string {
	ids, _ := w.Releases()
	if history, err := w.history(); err == nil {
		ids = nil
		for _, manifest := range history {
			ids = append(ids, manifest.Release)
		}
	}
	index, _, _ := w.registry().Read()
	for _, id := range slices.Backward(ids) {
		if pending := index.Pending; pending == nil || pending.Remade || pending.Release != id {
			return id
		}
	}
	return ""
}

// parent returns the manifest of the release that another was made from.
func (w Workspace) parent(manifest *schemas.Manifest) (*schemas.Manifest, error) {
	if _, err := os.Stat(w.releases().Dir(manifest.Parent)); errors.Is(err, fs.ErrNotExist) {
		return nil, fmt.Errorf("its parent %s has been removed, as `placegate gc` does with old releases", manifest.Parent)
	}
	parent, err := w.Manifest(manifest.Parent)
	if err != nil {
		return nil, fmt.Errorf("its parent: %w", err)
	}
	return parent, nil
}

// Damage checks a release's files, and the inputs and replies kept for it, against its manifest, and lists what differs.
// It also lists a ledger that no longer starts with what the release read, and any damaged table of the registry.
func (w Workspace) Damage(manifest *schemas.Manifest) []string {
	damage := w.releases().Damage(manifest)
	// A list that cannot be read is among the damage already.
	listed, _ := w.listedEvidence(manifest)
	for _, kept := range slices.Concat(manifest.Inputs, manifest.Replies, listed) {
		if err := durable.Check(w.EvidencePath(kept.SHA256), kept); err != nil {
			damage = append(damage, fmt.Sprintf("%s, the copy of %s, %v", w.EvidencePath(kept.SHA256), kept.Name, err))
		}
	}
	if manifest.Ledger != nil {
		if err := w.ledger().CheckStart(*manifest.Ledger); err != nil {
			damage = append(damage, err.Error())
		}
	}
	return append(damage, w.registryDamage(manifest)...)
}

// Rollback makes an intact release the live one. Here the id "" stands for the live release's parent.
// It deletes nothing and leaves the registry as it is, so it can be undone by naming the newer release.
func (w Workspace) Rollback(id string) (*schemas.Manifest, error) {
	unlock, err := w.lock()
	if err != nil {
		return nil, err
	}
	defer unlock()
	// A rollback is a remedy for damage, so it goes ahead despite any.
	live, liveErr := w.Manifest("")
	if _, err := w.settle(slog.New(slog.DiscardHandler), live); err != nil && !errors.Is(err, registry.ErrDamaged) {
		return nil, err
	}
	if id == "" {
		if liveErr != nil {
			return nil, liveErr
		}
		if live.Parent == "" {
			return nil, fmt.Errorf("the live release %s is the first, so there is none to go back to", live.Release)
		}
		parent, err := w.parent(live)
		if err != nil {
			return nil, fmt.Errorf("there is no going back from %s: %w", live.Release, err)
		}
		id = parent.Release
	}
	target, err := w.Manifest(id)
	if err != nil {
		return nil, err
	}
	if damage := w.releases().Damage(target); len(damage) > 0 {
		return nil, fmt.Errorf("the release %s is damaged: %s", id, strings.Join(damage, "; "))
	}
	return target, w.releases().Switch(id)
}
