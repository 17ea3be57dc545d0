package durable

import (
	"fmt"
	"io/fs"
	"path/filepath"
	"slices"

	"github.com/sourcegraph/conc/iter"
	"github.com/sourcegraph/conc/pool"

	"github.com/placegate/placegate/schemas"
)

const (
	// concurrentSyncs lets the file system batch the flushes of many small files.
	concurrentSyncs = 16
	// manyFiles is the number from which one flush of the whole file system beats one for each.
	manyFiles = 200
)

// ShareAll is [Share] for some files of one folder, under the same names in another.
func ShareAll(fromDir, toDir string, files []schemas.File) error {
	for _, file := range files {
		name := filepath.FromSlash(file.Name)
		if err := Share(filepath.Join(fromDir, name), filepath.Join(toDir, name)); err != nil {
			return err
		}
	}
	return nil
}

// CheckAll says, in order, how each of a folder's files differs from its fingerprint.
func CheckAll(dir string, files []schemas.File) []string {
	faults := iter.Map(files, func(file *schemas.File) string {
		path := filepath.Join(dir, filepath.FromSlash(file.Name))
		if err := Check(path, *file); err != nil {
			return fmt.Sprintf("%s %v", path, err)
		}
		return ""
	})
	if faults = slices.DeleteFunc(faults, func(fault string) bool { return fault == "" }); len(faults) == 0 {
		return nil
	}
	return faults
}

// SyncTree flushes a folder that holds about so many files, and all in it.
func SyncTree(root string, files int) error {
	if files >= manyFiles {
		if done, err := syncFileSystem(root); done {
			return err
		}
	}
	syncs := pool.New().WithErrors().WithFirstError().WithMaxGoroutines(concurrentSyncs)
	walkErr := filepath.WalkDir(root, func(path string, _ fs.DirEntry, err error) error {
		if err == nil {
			syncs.Go(func() error { return Sync(path) })
		}
		return err
	})
	if err := syncs.Wait(); err != nil {
		return err
	}
	return walkErr
}
