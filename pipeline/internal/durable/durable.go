// Package durable writes files so that a crash leaves either the old content or the new, and fingerprints them.
package durable

import (
	"crypto/sha256"
	"encoding/hex"
	"errors"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"runtime"
	"sync"

	"github.com/placegate/placegate/schemas"
)

// Modes of what the pipeline creates, before the umask. Releases are meant to be read by other users' tools.
const (
	DirMode  fs.FileMode = 0o777
	FileMode fs.FileMode = 0o666
)

// Sync flushes a file, or a folder's entries, to the disk.
func Sync(path string) error {
	access := os.O_RDONLY
	if runtime.GOOS == "windows" {
		// Windows flushes no folder, and only a file that is open for writing.
		if info, err := os.Stat(path); err != nil || info.IsDir() {
			return err
		}
		access = os.O_RDWR
	}
	file, err := os.OpenFile(path, access, 0)
	if err != nil {
		return err
	}
	return errors.Join(file.Sync(), file.Close())
}

// Commit syncs from, renames it to to, and syncs the folder that now holds it.
func Commit(from, to string) error {
	if err := Sync(from); err != nil {
		return err
	}
	if err := os.MkdirAll(filepath.Dir(to), DirMode); err != nil {
		return err
	}
	if err := os.Rename(from, to); err != nil {
		return err
	}
	return Sync(filepath.Dir(to))
}

// Share gives to the content of from: by a hard link, or by a copy where the file system has none.
func Share(from, to string) error {
	if inFolder(to, func() error { return os.Link(from, to) }) == nil {
		return nil
	}
	_, err := Copy(from, to)
	return err
}

// Write makes a new file and its folders. It never writes through an existing name, which may be a link into a release.
func Write(path string, content []byte) error {
	return inFolder(path, func() error {
		file, err := os.OpenFile(path, os.O_WRONLY|os.O_CREATE|os.O_EXCL, FileMode)
		if err != nil {
			return err
		}
		_, err = file.Write(content)
		return errors.Join(err, file.Close())
	})
}

// inFolder makes the folder of a path only once creating the path has failed for want of it.
func inFolder(path string, create func() error) error {
	if err := create(); !errors.Is(err, fs.ErrNotExist) {
		return err
	}
	if err := os.MkdirAll(filepath.Dir(path), DirMode); err != nil {
		return err
	}
	return create()
}

// Copy copies a file to a new path and fingerprints the bytes that it wrote.
func Copy(from, to string) (schemas.File, error) {
	source, err := os.Open(from)
	if err != nil {
		return schemas.File{}, err
	}
	defer source.Close()
	target, err := os.OpenFile(to, os.O_WRONLY|os.O_CREATE|os.O_EXCL, FileMode)
	if err != nil {
		return schemas.File{}, err
	}
	file, err := fingerprint(io.TeeReader(source, target))
	return file, errors.Join(err, target.Close())
}

// Fingerprint returns the hash and size of a file.
func Fingerprint(path string) (schemas.File, error) {
	source, err := os.Open(path)
	if err != nil {
		return schemas.File{}, err
	}
	defer source.Close()
	return fingerprint(source)
}

// FingerprintOf returns the hash and size of a file's content.
func FingerprintOf(content []byte) schemas.File {
	sum := sha256.Sum256(content)
	return schemas.File{SHA256: hex.EncodeToString(sum[:]), Bytes: int64(len(content))}
}

// buffer is reused, since most files are far smaller than it.
type buffer [32 << 10]byte

var buffers = sync.Pool{New: func() any { return new(buffer) }}

func fingerprint(source io.Reader) (schemas.File, error) {
	hash, room := sha256.New(), buffers.Get().(*buffer)
	defer buffers.Put(room)
	// The wrapper hides a file's WriteTo, which would make a buffer of its own.
	size, err := io.CopyBuffer(hash, struct{ io.Reader }{source}, room[:])
	return schemas.File{SHA256: hex.EncodeToString(hash.Sum(nil)), Bytes: size}, err
}

// Check reports how the file at path differs from its fingerprint.
func Check(path string, want schemas.File) error {
	got, err := Fingerprint(path)
	switch {
	case errors.Is(err, fs.ErrNotExist):
		return errors.New("is missing")
	case err != nil:
		return err
	case got.SHA256 != want.SHA256:
		return errors.New("does not match its recorded hash")
	}
	return nil
}
