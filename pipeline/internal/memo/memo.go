// Package memo remembers the hashes of files by their size and times, so that a file which has not changed is not read.
// It cannot see a disk's own decay; `verify` does without it, and does.
package memo

import (
	"crypto/sha256"
	"fmt"
	"os"
	"strings"
	"sync"
	"time"

	"github.com/placegate/placegate/pipeline/internal/durable"
	"github.com/placegate/placegate/schemas"
)

// A file may change unseen within the tick of the clock that dated it. Some file systems tick in whole seconds.
const (
	fineTick   = 50 * time.Millisecond
	coarseTick = 2 * time.Second
)

// Memo is a file with a line for each stamp and its hash. It is safe for concurrent use. A nil Memo remembers nothing.
type Memo struct {
	path  string
	mutex sync.Mutex
	// earlier is what the last run used, and current what this one has, which is all that the file holds.
	earlier, current map[string]string
}

// Open starts a run's memo. One that cannot be read or written only costs time.
func Open(path string) *Memo {
	m := &Memo{path: path, earlier: map[string]string{}, current: map[string]string{}}
	text, _ := os.ReadFile(path)
	for line := range strings.Lines(string(text)) {
		if key, hash, found := strings.Cut(strings.TrimSpace(line), "\t"); found && len(hash) == 2*sha256.Size {
			m.earlier[key] = hash
		}
	}
	_ = os.RemoveAll(path)
	return m
}

// stamp tells one state of a file from another.
type stamp struct {
	// identity is the same for all the hard links to a file.
	identity string
	size     int64
	modified time.Time
	// changed cannot be set back, as modified can, but each new link moves it.
	changed time.Time
}

func (s stamp) ownKey() string {
	return fmt.Sprint(s.identity, " ", s.size, " ", s.modified.UnixNano())
}

func (s stamp) foreignKey() string {
	return fmt.Sprint(s.ownKey(), " ", s.changed.UnixNano())
}

func (s stamp) isSettled() bool {
	if s.changed.Nanosecond() == 0 {
		return time.Since(s.changed) > coarseTick
	}
	return time.Since(s.changed) > fineTick
}

// Keep returns the fingerprint of a user's file. It calls keep unless the file, and its copy at copyPath, are unchanged.
func (m *Memo) Keep(path string, keep func(string) (schemas.File, error), copyPath func(hash string) string) (schemas.File, error) {
	before, isFile := stampOf(path)
	if m == nil || !isFile {
		return keep(path)
	}
	file := schemas.File{SHA256: m.recall(before.foreignKey()), Bytes: before.size}
	if file.SHA256 != "" && m.Check(copyPath(file.SHA256), file) == nil {
		m.remember(before.foreignKey(), file.SHA256)
		return file, nil
	}
	settled := before.isSettled()
	file, err := keep(path)
	if after, _ := stampOf(path); err == nil && settled && after.foreignKey() == before.foreignKey() {
		m.remember(before.foreignKey(), file.SHA256)
		m.Note(copyPath(file.SHA256), file)
	}
	return file, err
}

// Check is [durable.Check] for a file of the workspace's own, which nothing should write to again.
func (m *Memo) Check(path string, want schemas.File) error {
	now, isFile := stampOf(path)
	if m == nil || !isFile {
		return durable.Check(path, want)
	}
	if m.recall(now.ownKey()) != want.SHA256 {
		if err := durable.Check(path, want); err != nil {
			return err
		}
	}
	m.remember(now.ownKey(), want.SHA256)
	return nil
}

// Note remembers a file of the workspace's own that has just been hashed.
func (m *Memo) Note(path string, file schemas.File) {
	if now, isFile := stampOf(path); m != nil && isFile {
		m.remember(now.ownKey(), file.SHA256)
	}
}

func (m *Memo) recall(key string) string {
	m.mutex.Lock()
	defer m.mutex.Unlock()
	if hash, isCurrent := m.current[key]; isCurrent {
		return hash
	}
	return m.earlier[key]
}

func (m *Memo) remember(key, hash string) {
	m.mutex.Lock()
	defer m.mutex.Unlock()
	if m.current[key] == hash {
		return
	}
	m.current[key] = hash
	if file, err := os.OpenFile(m.path, os.O_WRONLY|os.O_CREATE|os.O_APPEND, durable.FileMode); err == nil {
		fmt.Fprintf(file, "%s\t%s\n", key, hash)
		file.Close()
	}
}
