package main

import (
	"debug/buildinfo"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"time"

	"golang.org/x/mod/semver"
)

const (
	dirMode        = 0o755
	executableMode = 0o755
	fileMode       = 0o644

	// unversioned names the files of a tree that is in no git repository.
	unversioned = "v0.0.0-devel"
)

// completionFiles are the names under which each shell looks for its script.
var completionFiles = map[string]string{
	"bash": "placegate.bash", "zsh": "_placegate", "fish": "placegate.fish", "powershell": "placegate.ps1",
}

// release is what the packages of all platforms share.
type release struct {
	work string
	// program is the build for this machine, which alone can print the completions.
	program string
	version string
	// modified dates every file. It is the commit's time, so that one commit always gives the same bytes.
	modified time.Time
}

func newRelease(work, program, version string) (*release, error) {
	if version != "" {
		version = "v" + strings.TrimPrefix(version, "v")
		if !semver.IsValid(version) {
			return nil, fmt.Errorf("%s is not a version such as v1.2.0", version)
		}
	}
	r := &release{work: work, program: program, version: version, modified: time.Now().UTC().Truncate(time.Second)}
	if r.program == "" {
		r.program = filepath.Join(work, host.executable())
		if err := host.build(r.program, version); err != nil {
			return nil, err
		}
	}
	info, err := buildinfo.ReadFile(r.program)
	if err != nil {
		return nil, err
	}
	if r.version == "" {
		r.version = info.Main.Version
	}
	if !semver.IsValid(r.version) {
		r.version = unversioned
	}
	for _, setting := range info.Settings {
		if setting.Key == "vcs.time" {
			r.modified, err = time.Parse(time.RFC3339, setting.Value)
		}
	}
	return r, err
}

// pack writes a platform's archive and, for Linux, its .deb, and returns their paths.
func (r *release) pack(target platform, dir string) ([]string, error) {
	name := strings.Join([]string{"placegate", strings.TrimPrefix(r.version, "v"), target.system, target.processor}, "_")
	staged, stem := filepath.Join(r.work, name), filepath.Join(dir, name)
	if err := r.stage(target, staged); err != nil {
		return nil, err
	}
	defer os.RemoveAll(staged)
	if target.system == "windows" {
		return []string{stem + ".zip"}, writeArchive(stem+".zip", staged, r.modified, newZip)
	}
	if err := writeArchive(stem+".tar.gz", staged, r.modified, newTarball); err != nil || target.system != "linux" {
		return []string{stem + ".tar.gz"}, err
	}
	return []string{stem + ".tar.gz", stem + ".deb"}, r.writeDeb(stem+".deb", staged, target)
}

// stage fills a folder with what a platform's archive holds.
func (r *release) stage(target platform, dir string) error {
	folders := map[string]string{"docs": "docs"}
	if target.system == "linux" {
		folders["units"] = "jobs/units"
	}
	for name, source := range folders {
		if err := os.CopyFS(filepath.Join(dir, name), os.DirFS(source)); err != nil {
			return err
		}
	}
	program := filepath.Join(dir, target.executable())
	files := map[string]func() ([]byte, error){
		"README.md":            func() ([]byte, error) { return os.ReadFile("README.md") },
		"LICENSE":              func() ([]byte, error) { return os.ReadFile("LICENSE") },
		"THIRD-PARTY-LICENSES": func() ([]byte, error) { return dependencyLicences(program) },
	}
	for shell, name := range completionFiles {
		files["completions/"+name] = func() ([]byte, error) { return output(nil, r.program, "completion", shell) }
	}
	if err := r.putProgram(target, program); err != nil {
		return err
	}
	if err := os.Mkdir(filepath.Join(dir, "completions"), dirMode); err != nil {
		return err
	}
	for name, read := range files {
		content, err := read()
		if err != nil {
			return err
		}
		if err := os.WriteFile(filepath.Join(dir, name), content, fileMode); err != nil {
			return err
		}
	}
	return nil
}

func (r *release) putProgram(target platform, path string) error {
	if target != host {
		return target.build(path, r.version)
	}
	content, err := os.ReadFile(r.program)
	if err != nil {
		return err
	}
	return os.WriteFile(path, content, executableMode)
}
