package pipeline

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io/fs"
	"log/slog"
	"os"
	"path/filepath"
	"slices"

	"github.com/placegate/placegate/schemas"
)

// GCOptions are the settings of [Workspace.GC].
type GCOptions struct {
	// Keep is how many releases to keep: the live one, and the newest others. It is at least 1.
	Keep int
	// DryRun only reports what would go.
	DryRun bool
}

// Garbage is what [Workspace.GC] removed.
type Garbage struct {
	// Kept are the releases that were asked for, oldest first.
	Kept []string `json:"kept"`
	// Needed are the others that stay, since a kept one cannot be rebuilt without them, or they last published the registry.
	Needed  []string `json:"needed"`
	Removed []string `json:"removed"`
	// EvidenceFiles counts the files removed from the evidence store.
	EvidenceFiles int `json:"evidence_files"`
	// Bytes is the size of those and of the releases' files, without what a release that stays shares.
	Bytes int64 `json:"bytes"`
}

// GC removes old releases, and the evidence that neither the others nor the ledger cite. It leaves the ledger and the
// registry whole. It excludes a run, but no reader of the live release and no writer of the ledger.
func (w Workspace) GC(ctx context.Context, options GCOptions) (*Garbage, error) {
	if options.Keep < 1 {
		return nil, fmt.Errorf("at least one release must be kept, not %d", options.Keep)
	}
	unlock, err := w.lock()
	if err != nil {
		return nil, err
	}
	defer unlock()
	garbage, manifests, err := w.sortOut(options)
	if err != nil {
		return nil, fmt.Errorf("nothing was removed: %w", err)
	}
	wanted, err := w.citedEvidence(ctx, manifests, garbage.Removed, options.DryRun)
	if err != nil {
		return nil, fmt.Errorf("nothing was removed: %w", err)
	}
	garbage.Bytes = ownBytes(manifests, garbage.Removed)
	if !options.DryRun {
		// Releases go first, so that a kill leaves none without its evidence.
		for _, id := range garbage.Removed {
			if err := w.releases().Remove(id); err != nil {
				return nil, err
			}
		}
	}
	return garbage, w.sweepEvidence(wanted, garbage, options.DryRun)
}

// sortOut decides which releases stay, and returns the manifests of all, oldest first.
func (w Workspace) sortOut(options GCOptions) (*Garbage, []*schemas.Manifest, error) {
	live, err := w.Manifest("")
	if err != nil && !errors.Is(err, ErrNoRelease) {
		return nil, nil, err
	}
	if !options.DryRun {
		_, err := w.settle(slog.New(slog.DiscardHandler), live)
		if err := errors.Join(err, w.releases().Sweep()); err != nil {
			return nil, nil, err
		}
	}
	index, _, err := w.registry().Read()
	if err != nil {
		return nil, nil, err
	}
	manifests, err := w.history()
	if err != nil {
		return nil, nil, err
	}

	kept, needed := choose(manifests, live, options.Keep, index.Tables)
	garbage := &Garbage{Kept: []string{}, Needed: []string{}, Removed: []string{}}
	for _, manifest := range manifests {
		switch id := manifest.Release; {
		case kept[id]:
			garbage.Kept = append(garbage.Kept, id)
		case needed[id]:
			garbage.Needed = append(garbage.Needed, id)
		default:
			garbage.Removed = append(garbage.Removed, id)
		}
	}
	return garbage, manifests, nil
}

// choose returns the ids of so many releases, and of those that hold what they were made from or the registry's tables.
func choose(history []*schemas.Manifest, live *schemas.Manifest, keep int, registry []schemas.File) (kept, needed map[string]bool) {
	kept, needed = map[string]bool{}, map[string]bool{}
	newestFirst := slices.Clone(history)
	if slices.Reverse(newestFirst); live != nil {
		newestFirst = slices.Insert(newestFirst, 0, live)
	}
	for _, manifest := range newestFirst {
		if len(kept) < keep {
			kept[manifest.Release], needed[manifest.Parent] = true, true
			registry = append(registry, manifest.Registry...)
		}
	}
	stays := func(manifest *schemas.Manifest) bool { return kept[manifest.Release] || needed[manifest.Release] }
	for _, table := range registry {
		holders := slices.DeleteFunc(slices.Clone(newestFirst), func(manifest *schemas.Manifest) bool {
			output, _ := findFile(manifest.Outputs, table.Name)
			return output.SHA256 != table.SHA256
		})
		if len(holders) > 0 && !slices.ContainsFunc(holders, stays) {
			needed[holders[0].Release] = true
		}
	}
	return kept, needed
}

// history returns every release's manifest in order of date, and within a date each after its parent.
func (w Workspace) history() ([]*schemas.Manifest, error) {
	ids, err := w.Releases()
	if err != nil {
		return nil, err
	}
	var manifests []*schemas.Manifest
	parents := map[string]string{}
	for _, id := range ids {
		manifest, err := w.releases().Manifest(id)
		if err != nil {
			return nil, fmt.Errorf("%w; without it, what that release cites is unknown: restore it, or delete %s", err, w.releases().Dir(id))
		}
		manifests, parents[id] = append(manifests, manifest), manifest.Parent
	}
	depth := map[string]int{}
	for _, id := range ids {
		// An id hashes its parent's, so there is no loop.
		for ancestor := parents[id]; ancestor != ""; ancestor = parents[ancestor] {
			depth[id]++
		}
	}
	slices.SortStableFunc(manifests, func(a, b *schemas.Manifest) int {
		return cmp.Or(cmp.Compare(a.AsOf, b.AsOf), cmp.Compare(depth[a.Release], depth[b.Release]))
	})
	return manifests, nil
}

// ownBytes adds up the distinct files that only the removed releases have.
func ownBytes(manifests []*schemas.Manifest, removed []string) (total int64) {
	sizes, staying := map[string]int64{}, map[string]bool{}
	for _, manifest := range manifests {
		goes := slices.Contains(removed, manifest.Release)
		for _, file := range manifest.Outputs {
			sizes[file.SHA256], staying[file.SHA256] = file.Bytes, staying[file.SHA256] || !goes
		}
	}
	for hash, size := range sizes {
		if !staying[hash] {
			total += size
		}
	}
	return total
}

// sweepEvidence reads the ledger last, under the store's lock, so that it misses nothing that was put there and then cited.
func (w Workspace) sweepEvidence(wanted map[string]bool, garbage *Garbage, dryRun bool) error {
	store := w.evidence()
	unlock, err := store.Lock()
	if err != nil {
		return err
	}
	defer unlock()
	for _, path := range []string{w.ledger().Path(), w.judgedPath()} {
		text, err := os.ReadFile(path)
		if err != nil && !errors.Is(err, fs.ErrNotExist) {
			return err
		}
		noteHashes(wanted, text)
	}
	files, leases, err := store.Unwanted(wanted)
	if err != nil {
		return err
	}
	for _, path := range files {
		if info, err := os.Stat(path); err == nil {
			garbage.EvidenceFiles++
			garbage.Bytes += info.Size()
		}
	}
	if dryRun {
		return nil
	}
	for _, path := range slices.Concat(files, leases) {
		if err := os.Remove(path); err != nil {
			return err
		}
	}
	return errors.Join(store.Sweep(), os.RemoveAll(filepath.Join(w.Dir, cacheDir, rebuildDir)))
}
