package evidence

import (
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"time"

	"github.com/gofrs/flock"

	"github.com/placegate/placegate/pipeline/internal/durable"
)

// leaseTime is how long a file that nothing cites yet is spared, after it was last put in the store.
const leaseTime = 7 * 24 * time.Hour

const (
	// leasesDir has an empty file for each lease, whose modification time is its start.
	leasesDir = ".leases"
	lockFile  = ".lock"
)

// Lock keeps [Store.Put] waiting.
func (s Store) Lock() (unlock func(), err error) {
	if err := os.MkdirAll(s.Dir, durable.DirMode); err != nil {
		return nil, err
	}
	lock := flock.New(filepath.Join(s.Dir, lockFile), flock.SetPermissions(durable.FileMode))
	return func() { lock.Close() }, lock.Lock()
}

// Put adds content to the store without the workspace's lock, under a lease, and returns its hash.
func (s Store) Put(content []byte) (string, error) {
	unlock, err := s.Lock()
	if err != nil {
		return "", err
	}
	defer unlock()
	file := durable.FingerprintOf(content)
	if err := durable.Rewrite(filepath.Join(s.Dir, leasesDir, file.SHA256), nil); err != nil {
		return "", err
	}
	if durable.Check(s.Path(file.SHA256), file) == nil {
		return file.SHA256, nil
	}
	return file.SHA256, durable.Rewrite(s.Path(file.SHA256), content)
}

// Unwanted lists the files that are neither wanted nor under a lease, and the leases that have run out.
// The caller holds [Store.Lock] until it has removed them.
func (s Store) Unwanted(wanted map[string]bool) (files, leases []string, err error) {
	leased := map[string]bool{}
	entries, err := os.ReadDir(filepath.Join(s.Dir, leasesDir))
	if err != nil && !errors.Is(err, fs.ErrNotExist) {
		return nil, nil, err
	}
	for _, entry := range entries {
		if info, err := entry.Info(); err == nil && time.Since(info.ModTime()) > leaseTime {
			leases = append(leases, filepath.Join(s.Dir, leasesDir, entry.Name()))
		} else {
			leased[entry.Name()] = true
		}
	}
	names, err := fs.Glob(os.DirFS(s.Dir), "[0-9a-f][0-9a-f]/*")
	for _, name := range names {
		if hash := filepath.Base(name); !wanted[hash] && !leased[hash] {
			files = append(files, filepath.Join(s.Dir, name))
		}
	}
	return files, leases, err
}
