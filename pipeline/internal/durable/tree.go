package durable

import (
	"fmt"
	"io/fs"
	"maps"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"github.com/sourcegraph/conc/iter"
	"github.com/sourcegraph/conc/pool"

	"github.com/placegate/placegate/schemas"
)

const (
	// concurrentSyncs lets the file system batch the flushes of many small files.
	concurrentSyncs = 16
	// manyFiles is the number from which one flush of the whole file system beats one for each.
	manyFiles = 200
	// crowd is the number of files from which linking each, and unlinking it the next night, costs more than a cache is worth.
	crowd = 5000
)

// ShareAll is [Share] for the files of one folder, under the same names in another. But a subfolder that holds a crowd of
// them, and no folder, is moved if it can be.
func ShareAll(fromDir, toDir string, files []schemas.File) error {
	moved := map[string]bool{}
	for _, dir := range crowdedDirs(files) {
		from, to := filepath.Join(fromDir, dir), filepath.Join(toDir, dir)
		moved[dir] = inFolder(to, func() error { return os.Rename(from, to) }) == nil
	}
	for _, file := range files {
		if moved[folderOf(file.Name)] {
			continue
		}
		name := filepath.FromSlash(file.Name)
		if err := Share(filepath.Join(fromDir, name), filepath.Join(toDir, name)); err != nil {
			return err
		}
	}
	return nil
}

// folderOf returns all of a slash-separated name up to its last slash, and that.
func folderOf(name string) string {
	dir, _ := path.Split(name)
	return dir
}

func crowdedDirs(files []schemas.File) []string {
	counts := map[string]int{}
	for _, file := range files {
		counts[folderOf(file.Name)]++
	}
	dirs := slices.Sorted(maps.Keys(counts))
	var crowded []string
	for i, dir := range dirs {
		holdsFolder := i+1 < len(dirs) && strings.HasPrefix(dirs[i+1], dir)
		if dir != "" && counts[dir] >= crowd && !holdsFolder {
			crowded = append(crowded, dir)
		}
	}
	return crowded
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
