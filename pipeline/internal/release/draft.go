package release

import (
	"encoding/json"
	"errors"
	"io/fs"
	"os"
	"path/filepath"

	"github.com/placegate/placegate/pipeline/internal/durable"
	"github.com/placegate/placegate/schemas"
)

// The folders among the releases that are none.
const (
	draftDir = ".draft"
	trashDir = ".trash"
)

// Sweep removes what a killed process left of a release that it was making or removing.
func (s Store) Sweep() error {
	return errors.Join(os.RemoveAll(s.Dir(draftDir)), os.RemoveAll(s.Dir(trashDir)))
}

// Begin returns an empty folder to gather a release in.
func (s Store) Begin() (string, error) {
	if err := s.Sweep(); err != nil {
		return "", err
	}
	return s.Dir(draftDir), os.MkdirAll(s.Dir(draftDir), durable.DirMode)
}

// Seal names the gathered release, writes its manifest and syncs it.
func (s Store) Seal(manifest *schemas.Manifest) error {
	var err error
	if manifest.Release, err = idOfValue(manifest); err != nil {
		return err
	}
	text, err := json.MarshalIndent(manifest, "", "  ")
	if err != nil {
		return err
	}
	draft := s.Dir(draftDir)
	if err := os.WriteFile(filepath.Join(draft, ManifestFile), append(text, '\n'), durable.FileMode); err != nil {
		return err
	}
	return durable.SyncTree(draft, len(manifest.Outputs))
}

// Commit moves the sealed release among the others. It does not make it live.
func (s Store) Commit(id string) error {
	// A release of this id has the same content and, since its parent is live, is not live itself.
	if err := s.Remove(id); err != nil {
		return err
	}
	return durable.Commit(s.Dir(draftDir), s.Dir(id))
}

// Remove deletes a release, if it exists. Readers find it whole or not at all.
func (s Store) Remove(id string) error {
	trash := s.Dir(trashDir)
	if err := os.RemoveAll(trash); err != nil {
		return err
	}
	if err := os.Rename(s.Dir(id), trash); errors.Is(err, fs.ErrNotExist) {
		return nil
	} else if err != nil {
		return err
	}
	return errors.Join(durable.Sync(filepath.Dir(trash)), os.RemoveAll(trash))
}
