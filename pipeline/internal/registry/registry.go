// Package registry keeps the index of a workspace's registry: the tables of all that was ever published.
//
// The switch of the live release is the one step that publishes. Before it, the index only notes what is about to come;
// after it, the tables are brought up to that note. Whoever next holds the workspace's lock finishes or drops the note.
package registry

import (
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"

	"github.com/placegate/placegate/pipeline/internal/durable"
	"github.com/placegate/placegate/pipeline/internal/parquetio"
	"github.com/placegate/placegate/schemas"
)

// FormatVersion is the version of the registry that this code writes, and the newest that it reads.
const FormatVersion = 1

const indexFile = "index.json"

// ErrDamaged reports a table or an index that cannot be trusted.
var ErrDamaged = errors.New("is damaged")

// Index says what the registry's tables must be.
type Index struct {
	FormatVersion int            `json:"format_version"`
	Tables        []schemas.File `json:"tables"`
	Pending       *Pending       `json:"pending,omitempty"`
}

// Pending is a release that is about to go live.
type Pending struct {
	Release string `json:"release"`
	// Tables are what the registry holds once it has.
	Tables []schemas.File `json:"tables"`
	// Remade marks a release that was published before, and so stays even if it does not go live now.
	Remade bool `json:"remade,omitempty"`
}

// Store is the registry in a folder.
type Store struct {
	Dir string
}

// Path returns where a file of the registry lies.
func (s Store) Path(name string) string {
	return filepath.Join(s.Dir, filepath.Base(name))
}

// Read returns the index. For a registry that has none, it describes the tables as they are, and stored is false.
func (s Store) Read() (index Index, stored bool, err error) {
	path := s.Path(indexFile)
	text, err := os.ReadFile(path)
	if errors.Is(err, fs.ErrNotExist) {
		index, err = s.describe()
		return index, false, err
	}
	if err != nil {
		return index, false, err
	}
	// A field of another type does not keep the version from being read.
	err = json.Unmarshal(text, &index)
	if index.FormatVersion > FormatVersion {
		return index, false, fmt.Errorf("%s has format version %d: a newer placegate wrote it; upgrade placegate", path, index.FormatVersion)
	}
	if err != nil || index.FormatVersion == 0 {
		return index, false, fmt.Errorf("%s %w; delete it, and the next run writes it again", path, ErrDamaged)
	}
	return index, true, nil
}

func (s Store) describe() (Index, error) {
	var index Index
	entries, err := os.ReadDir(s.Dir)
	if err != nil && !errors.Is(err, fs.ErrNotExist) {
		return index, err
	}
	for _, entry := range entries {
		path := s.Path(entry.Name())
		if filepath.Ext(path) != ".parquet" {
			continue
		}
		file, err := durable.Fingerprint(path)
		if err != nil {
			return index, err
		}
		if parquetio.Check(path) != nil {
			return index, s.Damaged(entry.Name())
		}
		file.Name = entry.Name()
		index.Tables = append(index.Tables, file)
	}
	return index, nil
}

// Damaged returns the error for a table that is not what it should be.
func (s Store) Damaged(name string) error {
	return fmt.Errorf("%s %w; copy the file of that name from the newest release, or from a backup", s.Path(name), ErrDamaged)
}

// Write replaces the index, in one step.
func (s Store) Write(index Index) error {
	index.FormatVersion = FormatVersion
	text, err := json.MarshalIndent(index, "", "  ")
	if err != nil {
		return err
	}
	return durable.Rewrite(s.Path(indexFile), append(text, '\n'))
}
