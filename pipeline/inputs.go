package pipeline

import (
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"runtime/debug"
	"slices"
	"sync"

	"github.com/placegate/placegate/pipeline/internal/durable"
	"github.com/placegate/placegate/pipeline/internal/memo"
	"github.com/placegate/placegate/schemas"
)

// input is a file that a stage declared.
type input struct {
	file     schemas.File
	readFrom string
}

// memoFile, in the cache, has the hashes of the files that the last run met.
const memoFile = ".hashes"

// declareFolders makes what a stage found count among its inputs and its options.
func (s *Stage) declareFolders() {
	s.Inputs = slices.Clone(s.Inputs)
	for _, folder := range s.Folders {
		s.Inputs = append(s.Inputs, folder.Files...)
	}
	s.isInput = map[string]bool{}
	for _, path := range s.Inputs {
		s.isInput[path] = true
	}
	if len(s.Folders) > 0 {
		s.Options = []any{s.Options, s.Folders}
	}
}

// folders returns the Folders of the stages that have any, by name.
func (p plan) folders() map[string][]schemas.Folder {
	folders := map[string][]schemas.Folder{}
	for _, stage := range p {
		if len(stage.Folders) > 0 {
			folders[stage.Name] = stage.Folders
		}
	}
	return folders
}

// inputPaths returns the paths that the stages declare.
func (p plan) inputPaths() []string {
	var paths []string
	for _, stage := range p {
		paths = append(paths, stage.Inputs...)
	}
	return paths
}

// keepInputs copies files into the evidence store, from which the stages then read. A relative path starts at the workspace.
func (r *runner) keepInputs(paths []string) error {
	// A cache that cannot be made stops the first stage, with a better message.
	_ = os.MkdirAll(r.cache.Dir, durable.DirMode)
	r.memo = memo.Open(filepath.Join(r.cache.Dir, memoFile))
	for _, path := range paths {
		if _, kept := r.inputs[path]; kept {
			continue
		}
		located := path
		if !filepath.IsAbs(path) {
			located = filepath.Join(r.root, path)
		}
		if err := checkInput(located); err != nil {
			return err
		}
		file, err := r.memo.Keep(located, r.evidence.Keep, r.evidence.Path)
		if err != nil {
			return err
		}
		file.Name = path
		r.inputs[path] = input{file: file, readFrom: r.evidence.Path(file.SHA256)}
	}
	return nil
}

// nameInput makes an error about the kept copy of an input name the file as the user knows it.
func (r *runner) nameInput(stage *Stage, err error) {
	var fault *InputError
	for _, path := range stage.Inputs {
		if errors.As(err, &fault) && fault.File == r.inputs[path].readFrom {
			fault.File = path
		}
	}
}

func checkInput(path string) error {
	info, err := os.Stat(path)
	if err == nil && info.Mode().IsRegular() {
		var file *os.File
		if file, err = os.Open(path); err == nil {
			file.Close()
		}
	}
	switch {
	case errors.Is(err, fs.ErrNotExist):
		return &InputError{File: path, Err: errors.New("there is no such file"), Remedy: "check the path, or put the file there"}
	case err != nil:
		return &InputError{File: path, Err: errors.Unwrap(err), Remedy: "check the path and the file's permissions"}
	case info.IsDir():
		return &InputError{File: path, Err: errors.New("this is a folder"), Remedy: "name a file inside it"}
	}
	return nil
}

// linkedVersion is set by `make dist VERSION=...`, for a tree with no tag that Go could read.
var linkedVersion string

// Version returns the version of the running program, as its build stamped it.
func Version() string {
	if linkedVersion != "" {
		return linkedVersion
	}
	if info, ok := debug.ReadBuildInfo(); ok && info.Main.Version != "" {
		return info.Main.Version
	}
	return "(devel)"
}

// runningCode identifies the code by the executable's hash, since builds from a changed tree share a version.
var runningCode = sync.OnceValues(func() (schemas.Code, error) {
	path, err := os.Executable()
	if err != nil {
		return schemas.Code{}, err
	}
	file, err := durable.Fingerprint(path)
	return schemas.Code{Version: Version(), SHA256: file.SHA256}, err
})
