// Package cache keeps each stage's outputs under a hash of all that they depend on. It is safe to delete.
package cache

import (
	"encoding/json"
	"fmt"
	"os"
	"path/filepath"

	"github.com/placegate/placegate/pipeline/internal/durable"
	"github.com/placegate/placegate/schemas"
)

const (
	entryFile = "entry.json"
	filesDir  = "files"
	// formatVersion is that of the record. One of any other version is a miss.
	formatVersion = 1
)

// Cache is a folder with a subfolder for each stage, which holds that stage's latest entry.
type Cache struct {
	Dir string
}

// Entry is what one run of a stage produced.
type Entry struct {
	// Dir holds the outputs.
	Dir     string           `json:"-"`
	Key     string           `json:"key"`
	Outputs []schemas.File   `json:"outputs"`
	Replies []schemas.File   `json:"replies"`
	Counts  map[string]int64 `json:"counts"`
	// Gone is, by the name of a count, how many of the previous release's have gone.
	Gone map[string]int64 `json:"gone"`
	// InputRows is the number of rows or objects in each input file.
	InputRows map[string]int64 `json:"input_rows"`
}

// record is the form in which an entry is stored. The hash shows up damage that leaves it valid JSON.
type record struct {
	FormatVersion int             `json:"format_version"`
	SHA256        string          `json:"sha256"`
	Entry         json.RawMessage `json:"entry"`
}

// Path returns where one of the entry's outputs lies.
func (e *Entry) Path(name string) string {
	return filepath.Join(e.Dir, filepath.FromSlash(name))
}

// Load returns a stage's entry if it has the key and every output is intact. A damaged entry is a miss.
func (c Cache) Load(stage, key string) (*Entry, bool) {
	text, err := os.ReadFile(filepath.Join(c.Dir, stage, entryFile))
	if err != nil {
		return nil, false
	}
	var stored record
	if json.Unmarshal(text, &stored) != nil || stored.FormatVersion != formatVersion {
		return nil, false
	}
	if durable.FingerprintOf(stored.Entry).SHA256 != stored.SHA256 {
		return nil, false
	}
	entry := &Entry{Dir: filepath.Join(c.Dir, stage, filesDir)}
	if json.Unmarshal(stored.Entry, entry) != nil || entry.Key != key {
		return nil, false
	}
	if len(durable.CheckAll(entry.Dir, entry.Outputs)) > 0 {
		return nil, false
	}
	return entry, true
}

// Begin drops a stage's entry and returns an empty one for the stage to fill.
func (c Cache) Begin(stage, key string) (*Entry, error) {
	entry := &Entry{
		Dir:       filepath.Join(c.Dir, stage, filesDir),
		Key:       key,
		Counts:    map[string]int64{},
		Gone:      map[string]int64{},
		InputRows: map[string]int64{},
	}
	if info, err := os.Stat(filepath.Join(c.Dir, stage)); err == nil && !info.IsDir() {
		if err := os.Remove(filepath.Join(c.Dir, stage)); err != nil {
			return nil, err
		}
	}
	// The record goes first, so that a kill never leaves it beside another run's files.
	if err := os.RemoveAll(filepath.Join(c.Dir, stage, entryFile)); err != nil {
		return nil, err
	}
	if err := os.RemoveAll(entry.Dir); err != nil {
		return nil, err
	}
	return entry, os.MkdirAll(entry.Dir, durable.DirMode)
}

// Save records a filled entry. It does not sync: Load checks every byte.
func (c Cache) Save(stage string, entry *Entry) error {
	text, err := json.Marshal(entry)
	if err != nil {
		return err
	}
	// Marshalling a record would scan the entry, which can be large, once more.
	text = fmt.Appendf(nil, `{"format_version":%d,"sha256":%q,"entry":%s}`, formatVersion, durable.FingerprintOf(text).SHA256, text)
	return os.WriteFile(filepath.Join(c.Dir, stage, entryFile), text, durable.FileMode)
}

// OutputDirs returns the folder of each stage's latest outputs, intact or not.
func (c Cache) OutputDirs() []string {
	// A cache that cannot be listed is an empty one.
	stages, _ := os.ReadDir(c.Dir)
	var dirs []string
	for _, stage := range stages {
		dirs = append(dirs, filepath.Join(c.Dir, stage.Name(), filesDir))
	}
	return dirs
}

// KeptDir returns a folder of the stage's own that outlives its entries.
func (c Cache) KeptDir(stage string) string {
	return filepath.Join(c.Dir, stage, "kept")
}

// ScratchDir returns the folder for the stage's temporary files.
func (c Cache) ScratchDir(stage string) string {
	return filepath.Join(c.Dir, stage, "scratch")
}
