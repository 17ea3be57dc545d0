package pipeline

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"strings"

	"github.com/placegate/placegate/pipeline/internal/durable"
	"github.com/placegate/placegate/schemas"
)

// PreviousPath returns where one of the stage's Previous files lies, or "" as [Env.PreviousFile] gives nil. It is for large
// files that last from release to release: one whose size and time have not changed since it was hashed is not read.
func (e *Env) PreviousPath(name string) (string, error) {
	file, found := e.runner.previousOutput(name)
	if found && e.stage.readsPrevious(name) && e.runner.memo.Check(e.runner.previousPath(name), file) == nil {
		return e.runner.previousPath(name), nil
	}
	return e.previousPath(name)
}

// CarryFile adds to the release a file that has a [Env.PreviousPath], by a hard link.
func (e *Env) CarryFile(name string) error {
	from, err := e.PreviousPath(name)
	if err != nil {
		return err
	}
	if from == "" {
		return fmt.Errorf("the previous release has no intact %s", name)
	}
	file, _ := e.runner.previousOutput(name)
	e.listOutput(file)
	return durable.Share(from, e.entry.Path(name))
}

// MoveFile adds to the release, as private, a file that the stage has made in its ScratchDir.
func (e *Env) MoveFile(name, from string) error {
	if !fs.ValidPath(name) || strings.HasPrefix(name, siteDir) {
		return fmt.Errorf("%q is not a private path inside a release", name)
	}
	to := e.entry.Path(name)
	if err := errors.Join(os.MkdirAll(filepath.Dir(to), durable.DirMode), os.Rename(from, to)); err != nil {
		return err
	}
	file, err := e.runner.describe(to)
	if err != nil {
		return err
	}
	file.Name = name
	e.runner.memo.Note(to, file)
	e.listOutput(file)
	return nil
}

// listedEvidence returns the files of the evidence store that a release's evidence lists name.
func (w Workspace) listedEvidence(manifest *schemas.Manifest) ([]schemas.File, error) {
	var files []schemas.File
	for _, output := range manifest.Outputs {
		if path.Base(output.Name) != schemas.EvidenceList {
			continue
		}
		located := filepath.Join(w.ReleaseDir(manifest), filepath.FromSlash(output.Name))
		text, err := os.ReadFile(located)
		if err != nil {
			return nil, err
		}
		if durable.FingerprintOf(text).SHA256 != output.SHA256 {
			return nil, fmt.Errorf("%s does not match its recorded hash", located)
		}
		for line := range strings.Lines(string(text)) {
			hash, name, _ := strings.Cut(strings.TrimSpace(line), " ")
			files = append(files, schemas.File{Name: name, SHA256: hash})
		}
	}
	return files, nil
}
