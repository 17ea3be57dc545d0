package pipeline

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"log/slog"
	"os"
	"slices"
	"strings"
	"sync"
	"time"

	"github.com/placegate/placegate/pipeline/internal/cache"
	"github.com/placegate/placegate/pipeline/internal/durable"
	"github.com/placegate/placegate/schemas"
)

// siteDir is the part of a release that is meant for a web server.
const siteDir = "site/"

// Env is a running stage's view of the run. Its methods are safe for concurrent use.
type Env struct {
	// Workers is the most goroutines that the stage should keep busy.
	Workers int
	// Memory is the number of bytes that the process should stay within.
	Memory int64
	// AsOf is the date that the release describes, at midnight UTC. It is zero unless the stage is Dated.
	AsOf time.Time
	// Offline tells an Online stage to replay the previous release's replies and to use no network.
	Offline bool
	// Log takes lines for the run log.
	Log *slog.Logger
	// ScratchDir is an empty folder that is removed when the stage ends.
	ScratchDir string

	ctx    context.Context
	runner *runner
	stage  *Stage

	mutex sync.Mutex
	entry *cache.Entry
}

// Input returns the path at which to read one of the stage's Inputs. In a workspace it is a copy that cannot change
// during the run, and has no extension. Messages should name the declared path.
func (e *Env) Input(path string) (string, error) {
	if !e.stage.isInput[path] {
		return "", e.undeclared(path)
	}
	return e.runner.inputs[path].readFrom, nil
}

// InputHash returns the SHA-256 of one of the stage's Inputs without reading it. It is "" outside a workspace.
func (e *Env) InputHash(path string) (string, error) {
	_, err := e.Input(path)
	return e.runner.inputs[path].file.SHA256, err
}

// Folders returns the stage's Folders, as they were for the release that is being made. They must not be changed.
func (e *Env) Folders() []schemas.Folder {
	return e.stage.Folders
}

// SetInputRows records in the manifest how many rows or objects one of the stage's Inputs holds.
func (e *Env) SetInputRows(path string, rows int64) {
	e.mutex.Lock()
	defer e.mutex.Unlock()
	e.entry.InputRows[path] = rows
}

// Guard records a count that should not jump from one release to the next. The name reads as a plural noun.
func (e *Env) Guard(name string, count int64) {
	e.mutex.Lock()
	defer e.mutex.Unlock()
	e.entry.Counts[name] = count
}

// GuardChurn records how many of the things that the previous release counted under a name have gone, whatever took their place.
func (e *Env) GuardChurn(name string, gone int64) {
	e.mutex.Lock()
	defer e.mutex.Unlock()
	e.entry.Gone[name] = gone
}

// Ledger returns the entries in force of the kinds that the stage declares, oldest first. They must not be changed.
func (e *Env) Ledger() []schemas.Entry {
	return e.runner.ledger.InForce(e.stage.Ledger...)
}

// Withhold makes private a public table that the stage has written, because tonight it holds restricted rows.
func (e *Env) Withhold(table schemas.TableInfo) {
	e.mutex.Lock()
	defer e.mutex.Unlock()
	for i := range e.entry.Outputs {
		if e.entry.Outputs[i].Name == table.FileName() {
			e.entry.Outputs[i].Public = false
		}
	}
}

// PreviousFile returns one of the stage's Previous files, or nil if there is no previous release or it has no intact file
// of that name.
func (e *Env) PreviousFile(name string) ([]byte, error) {
	path, err := e.previousPath(name)
	if path == "" {
		return nil, err
	}
	return os.ReadFile(path)
}

func (e *Env) previousPath(name string) (string, error) {
	if !e.stage.readsPrevious(name) {
		return "", e.undeclared("the previous release's " + name)
	}
	file, ok := e.runner.previousOutput(name)
	if !ok {
		return "", nil
	}
	path := e.runner.previousPath(name)
	if err := durable.Check(path, file); err != nil {
		return e.mendPrevious(file, err)
	}
	return path, nil
}

// WriteFile adds a file to the release. Its name is a slash-separated relative path; one under site/ is public.
// It does not keep the content.
func (e *Env) WriteFile(name string, content []byte) error {
	if !fs.ValidPath(name) {
		return fmt.Errorf("%q is not a path inside a release", name)
	}
	file := durable.FingerprintOf(content)
	file.Name, file.Public = name, strings.HasPrefix(name, siteDir)
	if !e.shareUnchanged(file) {
		if err := durable.Write(e.entry.Path(name), content); err != nil {
			return err
		}
	}
	e.listOutput(file)
	return nil
}

// shareUnchanged links to the previous release's copy of a file of the site, if that is the same and intact. So a page
// that has not changed takes no more disk, and keeps its modification time for rsync and web servers.
func (e *Env) shareUnchanged(file schemas.File) bool {
	before, found := e.runner.previousOutput(file.Name)
	if !found || !file.Public || before.SHA256 != file.SHA256 {
		return false
	}
	path := e.runner.previousPath(file.Name)
	return durable.Check(path, file) == nil && durable.Share(path, e.entry.Path(file.Name)) == nil
}

func (e *Env) addOutput(name string, rows *int64, public bool) error {
	file, err := e.runner.describe(e.entry.Path(name))
	if err != nil {
		return err
	}
	file.Name, file.Rows, file.Public = name, rows, public
	e.listOutput(file)
	return nil
}

func (e *Env) listOutput(file schemas.File) {
	e.mutex.Lock()
	defer e.mutex.Unlock()
	e.entry.Outputs = append(e.entry.Outputs, file)
}

// KeptDir returns a folder that outlives the run, for such things as half a download. It is part of the cache, so it may
// be emptied at any time, and must not change the stage's outputs.
func (e *Env) KeptDir() (string, error) {
	dir := e.runner.cache.KeptDir(e.stage.Name)
	return dir, os.MkdirAll(dir, durable.DirMode)
}

// Begin starts a progress bar for a piece of work of a known size.
func (e *Env) Begin(label string, total int64) Task {
	if e.runner.options.Progress == nil {
		return silentTask{}
	}
	return e.runner.options.Progress(e.stage.Name+": "+label, total)
}

// Task is a piece of work whose progress is shown. Its methods are safe for concurrent use.
type Task interface {
	// Advance adds to the amount done.
	Advance(amount int64)
	// Done ends the task, finished or not.
	Done()
}

type silentTask struct{}

func (silentTask) Advance(int64) {}
func (silentTask) Done()         {}

func (e *Env) undeclared(what string) error {
	return fmt.Errorf("the stage %s uses %s without declaring it", e.stage.Name, what)
}

// checkWritten reports a declared table that the stage left unwritten, and a file that it wrote twice.
func (e *Env) checkWritten() error {
	var problems []error
	sortFiles(e.entry.Outputs)
	for _, table := range e.stage.Writes {
		if _, ok := findFile(e.entry.Outputs, table.FileName()); !ok {
			problems = append(problems, fmt.Errorf("the stage %s did not write its table %s", e.stage.Name, table.Name))
		}
	}
	for i := 1; i < len(e.entry.Outputs); i++ {
		if name := e.entry.Outputs[i].Name; name == e.entry.Outputs[i-1].Name {
			problems = append(problems, fmt.Errorf("the stage %s wrote %s twice", e.stage.Name, name))
		}
	}
	return errors.Join(problems...)
}

// findFile searches files that are in the order of sortFiles.
func findFile(files []schemas.File, name string) (schemas.File, bool) {
	at, found := slices.BinarySearchFunc(files, name, func(file schemas.File, name string) int { return strings.Compare(file.Name, name) })
	if !found {
		return schemas.File{}, false
	}
	return files[at], true
}

func sortFiles(files []schemas.File) {
	slices.SortFunc(files, func(a, b schemas.File) int { return strings.Compare(a.Name, b.Name) })
}
