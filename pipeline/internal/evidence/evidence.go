// Package evidence keeps inputs and fetched bytes by content hash.
package evidence

import (
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"time"

	"github.com/placegate/placegate/pipeline/internal/durable"
	"github.com/placegate/placegate/schemas"
)

// fanOutDigits of a hash name a subfolder, which keeps folders small.
const fanOutDigits = 2

// incomingDir holds copies until they are whole.
const incomingDir = ".incoming"

// A file that is being written gets so many tries, with a pause after each.
const (
	keepTries = 5
	keepPause = time.Second
)

// Store is a folder of files named by their SHA-256. Only the holder of the workspace lock calls Keep and Sweep.
type Store struct {
	Dir string
}

// Path returns where the file with a hash lies.
func (s Store) Path(hash string) string {
	return filepath.Join(s.Dir, hash[:min(fanOutDigits, len(hash))], hash)
}

// Sweep removes the half-made copies that a killed run left.
func (s Store) Sweep() error {
	return os.RemoveAll(filepath.Join(s.Dir, incomingDir))
}

// Keep copies a file into the store, unless an intact copy is there. It copies rather than links, because a file that is
// overwritten in place would take a link with it. A file that changes while it is read is read again.
func (s Store) Keep(path string) (schemas.File, error) {
	for range keepTries {
		before, _ := os.Stat(path)
		file, err := s.keep(path)
		if after, _ := os.Stat(path); err != nil || before == nil || after == nil || !wasRewritten(before, after) {
			return file, err
		}
		time.Sleep(keepPause)
	}
	return schemas.File{}, fmt.Errorf("%s keeps changing while it is read; run again once it is whole", path)
}

func wasRewritten(before, after fs.FileInfo) bool {
	return before.Mode().IsRegular() && (before.Size() != after.Size() || !before.ModTime().Equal(after.ModTime()))
}

func (s Store) keep(path string) (schemas.File, error) {
	info, err := os.Stat(path)
	if err != nil {
		return schemas.File{}, err
	}
	// A pipe can be read only once, so it goes straight to the copy.
	if info.Mode().IsRegular() {
		file, err := durable.Fingerprint(path)
		if err != nil || path == s.Path(file.SHA256) || durable.Check(s.Path(file.SHA256), file) == nil {
			return file, err
		}
	}
	if err := os.MkdirAll(filepath.Join(s.Dir, incomingDir), durable.DirMode); err != nil {
		return schemas.File{}, err
	}
	incoming, err := os.MkdirTemp(filepath.Join(s.Dir, incomingDir), "")
	if err != nil {
		return schemas.File{}, err
	}
	defer os.RemoveAll(incoming)

	// The copy is named by its own hash, in case the file changed after the first reading.
	copied := filepath.Join(incoming, "copy")
	file, err := durable.Copy(path, copied)
	if err != nil {
		return schemas.File{}, err
	}
	return file, durable.Commit(copied, s.Path(file.SHA256))
}
