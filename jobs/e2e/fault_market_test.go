//go:build e2e && linux

package e2e

import (
	"bytes"
	"encoding/json"
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/placegate/placegate/pipeline"
	"github.com/placegate/placegate/schemas"
)

const faultDate = "2026-07-11"

// eve is the example market before its second night, and what that night makes when nothing disturbs it.
type eve struct {
	dir        string
	firstID    string
	secondID   string
	secondTook time.Duration
	want       map[string]string
}

// newEve gives the second night new ids, new revisions of notes and people's entries, so that every table of the registry changes.
func newEve(t *testing.T) *eve {
	e := &eve{dir: filepath.Dir(release(t, "--example"))}
	run(t, e.dir, "cp", "example/later/map-2029.osc", "example/changes.osc")
	placegate(t, "review", "add", "-C", e.dir, "Pier Kiosk", "--type", "poi", "--location", "45.005, -29.99")
	placegate(t, "review", "correct", "-C", e.dir, "licences/002", "name", "Tern Coffee")
	twin := e.copy(t)
	e.firstID = twin.liveID()
	started := time.Now()
	twin.mustRun()
	e.secondTook, e.secondID, e.want = time.Since(started), twin.liveID(), twin.state()
	before := (&patient{t, e.dir}).state()
	for _, name := range []string{"registry/ids.parquet", "registry/notes.parquet", "registry/pages.parquet"} {
		if before[name] == "" || before[name] == e.want[name] {
			t.Fatalf("the second night does not change %s", name)
		}
	}
	return e
}

// patient is a copy of the market to do harm to.
type patient struct {
	*testing.T
	dir string
}

func (e *eve) copy(t *testing.T) *patient {
	return e.copyInto(t, t.TempDir())
}

// copyInto keeps hard links, along which damage spreads.
func (e *eve) copyInto(t *testing.T, parent string) *patient {
	p := &patient{t, filepath.Join(parent, "market")}
	run(t, "", "cp", "-a", e.dir, p.dir)
	return p
}

func (p *patient) path(name string) string {
	return filepath.Join(p.dir, name)
}

func (p *patient) workspace() pipeline.Workspace {
	return pipeline.Workspace{Dir: p.dir}
}

func (p *patient) liveID() string {
	id, err := p.workspace().LiveID()
	check(p.T, err)
	return id
}

// night returns the second night's command, run through any wrapper.
func (p *patient) night(wrapper ...string) *exec.Cmd {
	words := append(slices.Clone(wrapper), program(p.T), "run", "-C", p.dir, "--as-of", faultDate)
	return exec.CommandContext(p.Context(), words[0], words[1:]...)
}

func (p *patient) outcome(command *exec.Cmd) (code int, output string) {
	p.Helper()
	text, err := command.CombinedOutput()
	if command.ProcessState == nil {
		p.Fatal(err)
	}
	return command.ProcessState.ExitCode(), string(text)
}

func (p *patient) mustRun() string {
	p.Helper()
	code, output := p.outcome(p.night())
	if code != 0 {
		p.Fatalf("the run exits with %d:\n%s", code, output)
	}
	return output
}

func (p *patient) verify(more ...string) (code int, output string) {
	return p.outcome(exec.CommandContext(p.Context(), program(p.T), append([]string{"verify", "-C", p.dir}, more...)...))
}

func (p *patient) mustVerify(more ...string) {
	p.Helper()
	if code, output := p.verify(more...); code != 0 {
		p.Fatalf("verify exits with %d:\n%s", code, output)
	}
}

// state returns the bytes of the live release and the registry, and what else there is among the releases. The manifest's
// note of how long the ledger was, and the id that hashes it, are left out.
func (p *patient) state() map[string]string {
	p.Helper()
	files := map[string]string{}
	for _, top := range []string{"current", "registry"} {
		tree := os.DirFS(p.path(top))
		check(p.T, fs.WalkDir(tree, ".", func(name string, entry fs.DirEntry, err error) error {
			if err != nil || entry.IsDir() {
				return err
			}
			content, err := fs.ReadFile(tree, name)
			files[top+"/"+name] = string(content)
			return err
		}))
	}
	var manifest schemas.Manifest
	check(p.T, json.Unmarshal([]byte(files["current/manifest.json"]), &manifest))
	files["releases"] = strings.Replace(string(run(p.T, p.path("releases"), "ls", "-A")), manifest.Release, "live", 1)
	manifest.Release, manifest.Ledger = "", nil
	text, err := json.Marshal(manifest)
	check(p.T, err)
	files["current/manifest.json"] = string(text)
	return files
}

func (p *patient) mustEqual(want map[string]string) {
	p.Helper()
	got := p.state()
	for name, content := range want {
		if got[name] != content {
			p.Errorf("%s differs from an undisturbed night's", name)
		}
		delete(got, name)
	}
	for name := range got {
		p.Errorf("%s is not in an undisturbed night", name)
	}
}

// recovers checks all three promises after a fault that left the ledger alone.
func (p *patient) recovers(e *eve) {
	p.Helper()
	p.mustVerify()
	p.mustRun()
	p.isUndisturbed(e)
}

func (p *patient) isUndisturbed(e *eve) {
	p.Helper()
	if p.mustEqual(e.want); p.liveID() != e.secondID {
		p.Errorf("the live release is %s, not %s", p.liveID(), e.secondID)
	}
	const ledger = "ledger/ledger.jsonl"
	if !bytes.Equal(p.read(p.path(ledger)), p.read(filepath.Join(e.dir, ledger))) {
		p.Error("the ledger has changed")
	}
}

func (p *patient) read(path string) []byte {
	p.Helper()
	content, err := os.ReadFile(path)
	check(p.T, err)
	return content
}

// rot flips a bit in the middle of each file that a pattern matches, in place.
func (p *patient) rot(pattern string) {
	p.Helper()
	paths, _ := filepath.Glob(p.path(pattern))
	if len(paths) == 0 {
		p.Fatalf("nothing matches %s", pattern)
	}
	for _, path := range paths {
		content := p.read(path)
		content[len(content)/2] ^= 1
		check(p.T, os.WriteFile(path, content, 0o600))
	}
}
