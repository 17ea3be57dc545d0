package find

import (
	"encoding/gob"
	"errors"
	"fmt"
	"os"
	"path/filepath"

	"github.com/zeebo/xxh3"
)

// vectorCache is the path of a file of one model's vectors, by the hash of their text. An empty one keeps nothing.
type vectorCache string

type vectorsByText map[xxh3.Uint128][]float32

func hashOf(text string) xxh3.Uint128 {
	return xxh3.HashString128(text)
}

// newVectorCache keeps the public view's vectors apart, so that neither view drops the other's.
func newVectorCache(options OpenOptions) vectorCache {
	if options.CacheDir == "" {
		return ""
	}
	model := fmt.Sprintln(options.Embeddings.URL, options.Embeddings.Model, options.Public)
	return vectorCache(filepath.Join(options.CacheDir, "find", fmt.Sprintf("%016x.vectors", xxh3.HashString(model))))
}

// read takes a missing or damaged file for an empty one.
func (c vectorCache) read() vectorsByText {
	file, err := os.Open(string(c))
	if err != nil {
		return vectorsByText{}
	}
	defer file.Close()
	vectors := vectorsByText{}
	if gob.NewDecoder(file).Decode(&vectors) != nil {
		return vectorsByText{}
	}
	return vectors
}

// write replaces the file with the vectors of some texts, so that those of places which have changed do not pile up.
func (c vectorCache) write(texts []string, known vectorsByText) error {
	if c == "" {
		return nil
	}
	kept := vectorsByText{}
	for _, text := range texts {
		if vector := known[hashOf(text)]; vector != nil {
			kept[hashOf(text)] = vector
		}
	}
	dir := filepath.Dir(string(c))
	if err := os.MkdirAll(dir, 0o750); err != nil {
		return err
	}
	file, err := os.CreateTemp(dir, "*.partial")
	if err != nil {
		return err
	}
	defer os.Remove(file.Name())
	if err := errors.Join(gob.NewEncoder(file).Encode(kept), file.Close()); err != nil {
		return err
	}
	return os.Rename(file.Name(), string(c))
}
