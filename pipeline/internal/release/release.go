// Package release keeps a workspace's releases and the link to the live one.
package release

import (
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"strings"

	"github.com/placegate/placegate/pipeline/internal/durable"
	"github.com/placegate/placegate/schemas"
)

// ManifestFile is the name of a release's manifest.
const ManifestFile = "manifest.json"

const (
	releasesDir = "releases"
	currentLink = "current"
)

// ErrNewerFormat reports a release that a later version of the program wrote.
var ErrNewerFormat = errors.New("a newer placegate wrote this release; upgrade placegate")

// Store is the releases of the workspace at Root.
type Store struct {
	Root string
}

// Dir returns the folder of a release.
func (s Store) Dir(id string) string {
	return filepath.Join(s.Root, releasesDir, id)
}

// LiveID returns the id of the live release, or "" before the first one.
func (s Store) LiveID() (string, error) {
	target, err := readLink(filepath.Join(s.Root, currentLink))
	if errors.Is(err, fs.ErrNotExist) {
		return "", nil
	}
	if err != nil {
		return "", fmt.Errorf("%w: %s must be a link into %s, so remove any copy that took its place", err, currentLink, releasesDir)
	}
	return filepath.Base(target), nil
}

// IDs returns the id of every release, in order of date.
func (s Store) IDs() ([]string, error) {
	entries, err := os.ReadDir(filepath.Join(s.Root, releasesDir))
	if err != nil && !errors.Is(err, fs.ErrNotExist) {
		return nil, err
	}
	var ids []string
	for _, entry := range entries {
		if entry.IsDir() && !strings.HasPrefix(entry.Name(), ".") {
			ids = append(ids, entry.Name())
		}
	}
	return ids, nil
}

// Manifest reads a release's manifest and checks it against the release's id.
func (s Store) Manifest(id string) (*schemas.Manifest, error) {
	path := filepath.Join(s.Dir(id), ManifestFile)
	text, err := os.ReadFile(path)
	if err != nil {
		return nil, err
	}
	var manifest schemas.Manifest
	// A field of another type does not keep the version from being read.
	err = json.Unmarshal(text, &manifest)
	if manifest.FormatVersion > schemas.FormatVersion {
		return nil, fmt.Errorf("%s has format version %d: %w", path, manifest.FormatVersion, ErrNewerFormat)
	}
	if err != nil {
		return nil, fmt.Errorf("%s: %w", path, err)
	}
	if !hasID(&manifest, text, id) {
		return nil, fmt.Errorf("%s does not match the hash in the release's id", path)
	}
	return &manifest, nil
}

// Switch makes a release the live one, in a single rename.
func (s Store) Switch(id string) error {
	if _, err := s.LiveID(); err != nil {
		return err
	}
	link := filepath.Join(s.Root, currentLink)
	next := link + ".next"
	if err := os.Remove(next); err != nil && !errors.Is(err, fs.ErrNotExist) {
		return err
	}
	// The target is relative, so a workspace can be moved.
	if err := writeLink(filepath.Join(releasesDir, id), next); err != nil {
		return err
	}
	if err := os.Rename(next, link); err != nil {
		return err
	}
	return durable.Sync(s.Root)
}

// Damage lists each way in which a release's files differ from its manifest.
func (s Store) Damage(manifest *schemas.Manifest) []string {
	return durable.CheckAll(s.Dir(manifest.Release), manifest.Outputs)
}
