package release

import (
	"encoding/json"
	"os"
	"path/filepath"

	"github.com/placegate/placegate/pipeline/internal/durable"
	"github.com/placegate/placegate/schemas"
)

const draftDir = ".draft"

// Begin returns an empty folder to gather a release in. It clears whatever a killed run left there.
func (s Store) Begin() (string, error) {
	dir := s.Dir(draftDir)
	if err := os.RemoveAll(dir); err != nil {
		return "", err
	}
	return dir, os.MkdirAll(dir, durable.DirMode)
}

// Commit names the gathered release, writes its manifest, syncs it and moves it among the releases. It does not make it live.
func (s Store) Commit(manifest *schemas.Manifest) error {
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
	if err := durable.SyncTree(draft, len(manifest.Outputs)); err != nil {
		return err
	}
	// A release of this id has the same content and, since its parent is live, is not live itself.
	if err := os.RemoveAll(s.Dir(manifest.Release)); err != nil {
		return err
	}
	return durable.Commit(draft, s.Dir(manifest.Release))
}
