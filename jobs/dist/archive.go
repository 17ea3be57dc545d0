package main

import (
	"archive/tar"
	"archive/zip"
	"compress/gzip"
	"errors"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"time"
)

// entry is a file of an archive. It has no owner, and a mode that no umask changes.
type entry struct {
	name     string
	mode     fs.FileMode
	modified time.Time
	content  []byte
}

type archive interface {
	add(entry) error
	io.Closer
}

// writeArchive packs a folder under its own name.
func writeArchive(path, dir string, modified time.Time, start func(io.Writer) archive) error {
	file, err := os.Create(path)
	if err != nil {
		return err
	}
	packed, root := start(file), os.DirFS(filepath.Dir(dir))
	err = fs.WalkDir(root, filepath.Base(dir), func(name string, found fs.DirEntry, err error) error {
		if err != nil || found.IsDir() {
			return err
		}
		next := entry{name: name, mode: fileMode, modified: modified}
		if found.Name() == "placegate" || found.Name() == "placegate.exe" {
			next.mode = executableMode
		}
		if next.content, err = fs.ReadFile(root, name); err != nil {
			return err
		}
		return packed.add(next)
	})
	return errors.Join(err, packed.Close(), file.Close())
}

type tarball struct {
	files      *tar.Writer
	compressed *gzip.Writer
}

func newTarball(w io.Writer) archive {
	compressed := gzip.NewWriter(w)
	return tarball{tar.NewWriter(compressed), compressed}
}

func (t tarball) add(e entry) error {
	header := tar.Header{Name: e.name, Mode: int64(e.mode), ModTime: e.modified, Size: int64(len(e.content))}
	if err := t.files.WriteHeader(&header); err != nil {
		return err
	}
	_, err := t.files.Write(e.content)
	return err
}

func (t tarball) Close() error {
	return errors.Join(t.files.Close(), t.compressed.Close())
}

type zipFile struct {
	*zip.Writer
}

func newZip(w io.Writer) archive {
	return zipFile{zip.NewWriter(w)}
}

func (z zipFile) add(e entry) error {
	header := zip.FileHeader{Name: e.name, Method: zip.Deflate, Modified: e.modified}
	header.SetMode(e.mode)
	w, err := z.CreateHeader(&header)
	if err != nil {
		return err
	}
	_, err = w.Write(e.content)
	return err
}
