package pipeline

import (
	"errors"
	"fmt"
	"log/slog"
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
var ErrNoRelease = errors.New("the workspace has no release yet")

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
		live, err := w.releases().LiveID()
		if err != nil {
			return nil, err
		}
		if live == "" {
			return nil, ErrNoRelease
		}
		return w.releases().Manifest(live)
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
		id = live.Parent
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
