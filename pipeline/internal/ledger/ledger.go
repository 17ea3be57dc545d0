// Package ledger keeps the append-only file of what people have decided.
//
// A writer holds the file's own lock only while it appends and syncs, so people can write during a run. No byte is ever
// changed: a line that a crash tore stays where it is, and the next writer starts a new line after it.
package ledger

import (
	"bytes"
	"crypto/rand"
	"crypto/sha256"
	"encoding/hex"
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"

	"github.com/gofrs/flock"

	"github.com/placegate/placegate/pipeline/internal/durable"
	"github.com/placegate/placegate/schemas"
)

const (
	// Name is the ledger's path in a workspace.
	Name     = "ledger/ledger.jsonl"
	lockName = ".lock"
	idBytes  = 6
	// MaxEntryBytes is a thousand times a usual entry.
	MaxEntryBytes = 1 << 20
)

// ErrNewerFormat reports a line that a later version wrote.
var ErrNewerFormat = errors.New("a newer placegate wrote it; upgrade to read this workspace")

// Store is the ledger of the workspace in the folder Root.
type Store struct {
	Root string
}

// Path returns the path of the file.
func (s Store) Path() string {
	return filepath.Join(s.Root, filepath.FromSlash(Name))
}

func (s Store) lock() *flock.Flock {
	return flock.New(filepath.Join(filepath.Dir(s.Path()), lockName), flock.SetPermissions(durable.FileMode))
}

// Append gives each entry an id, and returns once all are on the disk.
func (s Store) Append(entries []schemas.Entry) error {
	var lines bytes.Buffer
	encoder := json.NewEncoder(&lines)
	encoder.SetEscapeHTML(false)
	for i := range entries {
		entry, start := &entries[i], lines.Len()
		entry.Format, entry.ID = schemas.LedgerFormat, newID()
		if err := errors.Join(entry.Validate(), encoder.Encode(entry)); err != nil {
			return err
		}
		if lines.Len()-start > MaxEntryBytes {
			return fmt.Errorf("the %s is over the limit of 1 MiB", entry.Kind)
		}
	}
	dir := filepath.Dir(s.Path())
	if err := os.MkdirAll(dir, durable.DirMode); err != nil {
		return err
	}
	lock := s.lock()
	if err := lock.Lock(); err != nil {
		return fmt.Errorf("locking the ledger: %w", err)
	}
	defer lock.Close()
	file, err := os.OpenFile(s.Path(), os.O_RDWR|os.O_CREATE|os.O_APPEND, durable.FileMode)
	if err != nil {
		return err
	}
	// The folders are synced too, since this may be the file's first line.
	return errors.Join(appendLines(file, lines.Bytes()), file.Close(), durable.Sync(dir), durable.Sync(s.Root))
}

func appendLines(file *os.File, lines []byte) error {
	info, err := file.Stat()
	if err != nil {
		return err
	}
	if info.Size() > 0 {
		last := make([]byte, 1)
		if _, err := file.ReadAt(last, info.Size()-1); err != nil {
			return err
		}
		if last[0] != '\n' {
			lines = append([]byte{'\n'}, lines...)
		}
	}
	if _, err := file.Write(lines); err != nil {
		// No reader has seen these bytes, and the caller will report that none of the entries was kept.
		// Windows does not let a file be cut through a handle that appends.
		return errors.Join(err, os.Truncate(file.Name(), info.Size()))
	}
	return file.Sync()
}

func newID() schemas.EntryID {
	id := make([]byte, idBytes)
	// rand.Read never fails.
	_, _ = rand.Read(id)
	return schemas.EntryID("e" + hex.EncodeToString(id))
}

// Contents is all that the ledger held at one moment.
type Contents struct {
	Entries []schemas.Entry
	// Faults describe the lines that could not be read.
	Faults []string
	File   schemas.File
}

// Read returns the ledger's contents. A workspace without the file has an empty ledger.
func (s Store) Read() (Contents, error) {
	text, err := s.bytes()
	if err != nil {
		return Contents{}, err
	}
	return s.contents(text)
}

// ReadStart returns the contents as they were when a fingerprint was taken.
func (s Store) ReadStart(want schemas.File) (Contents, error) {
	text, err := s.start(want)
	if err != nil {
		return Contents{}, err
	}
	return s.contents(text)
}

func (s Store) contents(text []byte) (Contents, error) {
	var contents Contents
	seen, number := map[schemas.EntryID]bool{}, 0
	for line := range bytes.Lines(bytes.TrimPrefix(text, []byte("\ufeff"))) {
		number++
		if len(bytes.TrimSpace(line)) == 0 {
			continue
		}
		switch entry, err := parse(line); {
		case errors.Is(err, ErrNewerFormat):
			return Contents{}, fmt.Errorf("%s: line %d: %w", s.Path(), number, err)
		case err != nil:
			contents.Faults = append(contents.Faults, fmt.Sprintf("%s: line %d: %v", s.Path(), number, err))
		case !seen[entry.ID]:
			// Joining a ledger to its backup repeats lines.
			seen[entry.ID] = true
			contents.Entries = append(contents.Entries, entry)
		}
	}
	contents.File = schemas.File{Name: Name, SHA256: hash(text), Bytes: int64(len(text)), Rows: new(int64(len(contents.Entries)))}
	return contents, nil
}

func (s Store) bytes() ([]byte, error) {
	if _, err := os.Stat(s.Path()); errors.Is(err, fs.ErrNotExist) {
		return nil, nil
	}
	// Where the lock cannot be made, as in a read-only copy, nobody is writing.
	if lock := s.lock(); lock.RLock() == nil {
		defer lock.Close()
	}
	return os.ReadFile(s.Path())
}

func parse(line []byte) (entry schemas.Entry, err error) {
	// The format is read apart, since all else may have changed in a newer one.
	var version struct{ Format int }
	if err := json.Unmarshal(line, &version); err != nil {
		return entry, errors.New("the line is torn or is not JSON")
	}
	if version.Format > schemas.LedgerFormat {
		return entry, ErrNewerFormat
	}
	if err := json.Unmarshal(line, &entry); err != nil {
		return entry, err
	}
	if err := entry.Validate(); err != nil {
		return entry, err
	}
	return entry, checkAnswer(&entry)
}

// checkAnswer keeps an answer that was misspelt by hand from being taken for another.
func checkAnswer(entry *schemas.Entry) error {
	var answer schemas.Answer
	var known []schemas.Answer
	switch entry.Kind {
	case schemas.EntryDecision:
		answer = entry.Decision.Answer
		known = []schemas.Answer{schemas.AnswerAccept, schemas.AnswerReject, schemas.AnswerCorrect, schemas.AnswerSkip}
	case schemas.EntryLabel:
		answer, known = entry.Label.Answer, []schemas.Answer{schemas.AnswerYes, schemas.AnswerNo, schemas.AnswerUnsure}
	default:
		return nil
	}
	if !slices.Contains(known, answer) {
		return fmt.Errorf("the answer of a %s is one of %v, not %q", entry.Kind, known, answer)
	}
	return nil
}

// CheckStart reports a ledger that does not start with the bytes of a fingerprint.
func (s Store) CheckStart(want schemas.File) error {
	_, err := s.start(want)
	return err
}

func (s Store) start(want schemas.File) ([]byte, error) {
	text, err := s.bytes()
	if err != nil {
		return nil, err
	}
	if int64(len(text)) < want.Bytes || hash(text[:want.Bytes]) != want.SHA256 {
		return nil, fmt.Errorf("%s no longer starts with the %d bytes that the release read; unless you changed it, restore it from a backup",
			s.Path(), want.Bytes)
	}
	return text[:want.Bytes], nil
}

func hash(text []byte) string {
	sum := sha256.Sum256(text)
	return hex.EncodeToString(sum[:])
}
