//go:build e2e && linux

package e2e

import (
	"bufio"
	"bytes"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"syscall"
	"testing"

	"github.com/placegate/placegate/schemas"
)

// TestFaults does each harm to the second night of the example market. Afterwards `current` must verify or the damage be
// named, the ledger must be whole, and the next run must give the bytes of an undisturbed one.
func TestFaults(t *testing.T) {
	t.Parallel()
	e := newEve(t)
	for name, test := range map[string]func(*testing.T){
		"SIGKILL": e.testKills, "SIGTERM": e.testTermination, "killed writers": e.testKilledWriters,
		"full disk": e.testFullDisk, "read-only": e.testReadOnly, "replaced input": e.testReplacedInput,
		"corrupt cache": e.testCorruptCache, "corrupt table": e.testCorruptTable, "beyond mending": e.testBeyondMending,
		"lost machine": e.testRestore, "gc": e.testGC,
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			test(t)
		})
	}
}

// smallDisk mounts a tmpfs in a namespace of its own, which needs no root, and returns a path that leads into it.
func smallDisk(t *testing.T) string {
	dir := t.TempDir()
	const mount = `mount -t tmpfs -o size=32m none "$0" && echo mounted && exec cat`
	holder := exec.CommandContext(t.Context(), "unshare", "--map-root-user", "--mount", "sh", "-c", mount, dir)
	_, err := holder.StdinPipe()
	check(t, err)
	stdout, err := holder.StdoutPipe()
	check(t, err)
	check(t, holder.Start())
	t.Cleanup(func() { _ = holder.Wait() })
	if !bufio.NewScanner(stdout).Scan() {
		t.Skip("this machine lets no test mount a small disk in a user namespace")
	}
	return filepath.Join(fmt.Sprintf("/proc/%d/root", holder.Process.Pid), dir)
}

func freeBytes(t *testing.T, dir string) int64 {
	var stat syscall.Statfs_t
	check(t, syscall.Statfs(dir, &stat))
	return int64(stat.Bavail) * stat.Bsize
}

// testFullDisk leaves from none to nearly all of the room that the night needs.
func (e *eve) testFullDisk(t *testing.T) {
	disk := smallDisk(t)
	p := e.copyInto(t, disk)
	free := freeBytes(t, disk)
	p.mustRun()
	needed, failures := free-freeBytes(t, disk), 0
	for _, percent := range []int64{0, 10, 30, 50, 70, 90, 97, 100} {
		check(t, os.RemoveAll(p.dir))
		p = e.copyInto(t, disk)
		ballast := filepath.Join(disk, "ballast")
		check(t, os.WriteFile(ballast, make([]byte, freeBytes(t, disk)-needed*percent/100), 0o600))
		if code, output := p.outcome(p.night()); code != 0 {
			failures++
			if code != 1 || !strings.Contains(output, "no space left on device") || !strings.Contains(output, "make room") {
				t.Errorf("with %d%% of the room it exits with %d:\n%s", percent, code, output)
			}
			if p.liveID() != e.firstID {
				t.Errorf("with %d%% of the room a failed run went live", percent)
			}
		}
		p.mustVerify()
		if percent == 0 {
			p.refusesEntryOnFullDisk(filepath.Join(disk, "rest"))
		}
		check(t, os.Remove(ballast))
		p.mustRun()
		p.isUndisturbed(e)
	}
	if failures < 6 {
		t.Errorf("the disk was full in only %d nights", failures)
	}
}

func (p *patient) refusesEntryOnFullDisk(filler string) {
	check(p.T, os.WriteFile(filler, make([]byte, freeBytes(p.T, p.dir)), 0o600))
	// It is longer than what is left of the file's last page.
	long := schemas.Entry{Kind: schemas.EntryReceipt, Reason: strings.Repeat("x", 1<<17), Receipt: &schemas.Receipt{}}
	if _, err := p.workspace().Append(long); err == nil {
		p.Error("a full disk took an entry")
	}
	check(p.T, os.Remove(filler))
}

func (e *eve) testReadOnly(t *testing.T) {
	var wrapper []string
	if os.Geteuid() == 0 {
		// Root obeys a file's mode only without this capability.
		wrapper = []string{"setpriv", "--bounding-set=-dac_override", "--inh-caps=-dac_override"}
		if err := exec.CommandContext(t.Context(), wrapper[0], append(wrapper[1:], "true")...).Run(); err != nil {
			t.Skipf("this machine does not let root give up its right to write anywhere: %v", err)
		}
	}
	for _, chmod := range [][]string{{"-R", "."}, {"."}, {"-R", "cache"}, {"-R", "evidence"}, {"releases"}, {"registry"}} {
		p := e.copy(t)
		run(t, p.dir, "chmod", append([]string{"a-w"}, chmod...)...)
		code, output := p.outcome(p.night(wrapper...))
		if code != 1 || !strings.Contains(output, "permission denied") || !strings.Contains(output, "let this user write") {
			t.Errorf("with %v read-only it exits with %d:\n%s", chmod, code, output)
		}
		verify := append(append([]string{}, wrapper...), program(t), "verify", "-C", p.dir)
		run(t, "", verify[0], verify[1:]...)
		run(t, p.dir, "chmod", "-R", "u+w", ".")
		p.mustRun()
		p.isUndisturbed(e)
	}
}

// testReplacedInput overwrites every kind of input once the stages have begun, which must change nothing in that night.
func (e *eve) testReplacedInput(t *testing.T) {
	p := e.copy(t)
	inputs := []string{
		"placegate.yaml", "example/wrenhaven.osm", "example/licences.csv", "example/listings.csv", "example/news.jsonl",
		"example/merchants.csv", "example/web/herald-report.html", "example/mail/launch.eml", "example/publishers/harbour-walk.json",
	}
	night := p.night()
	stderr, err := night.StderrPipe()
	check(t, err)
	check(t, night.Start())
	var log bytes.Buffer
	for lines, replaced := bufio.NewScanner(stderr), false; lines.Scan(); {
		if log.WriteString(lines.Text() + "\n"); replaced || !strings.Contains(lines.Text(), "stage=") {
			continue
		}
		check(t, night.Process.Signal(syscall.SIGSTOP))
		for _, name := range inputs {
			check(t, os.WriteFile(p.path(name), []byte("<half of a file"), 0o600))
		}
		check(t, night.Process.Signal(syscall.SIGCONT))
		replaced = true
	}
	if err := night.Wait(); err != nil {
		t.Fatalf("%v:\n%s", err, &log)
	}
	p.isUndisturbed(e)
	p.mustVerify("--rebuild")
	if code, output := p.outcome(p.night()); code != 3 {
		t.Errorf("the next run, on the cut files, exits with %d:\n%s", code, output)
	}
	for _, name := range inputs {
		check(t, os.WriteFile(p.path(name), p.read(filepath.Join(e.dir, name)), 0o600))
	}
	p.recovers(e)
}

func (e *eve) testCorruptCache(t *testing.T) {
	for name, harm := range map[string]func(*patient){
		"records": func(p *patient) { p.rot("cache/*/entry.json") },
		"outputs": func(p *patient) { p.rot("cache/*/files/*.parquet") },
		"a count that is still valid JSON": func(p *patient) {
			path := p.path("cache/extract/entry.json")
			text := p.read(path)
			check(p.T, os.WriteFile(path, regexp.MustCompile(`"rows":\d`).ReplaceAll(text, []byte("${0}0")), 0o600))
		},
		"files for folders": func(p *patient) {
			run(p.T, p.path("cache"), "sh", "-c", "rm -r graph link/entry.json && echo >graph && mkdir link/entry.json && echo { >progress.json")
		},
	} {
		t.Run(name, func(t *testing.T) {
			p := e.copy(t)
			// The entries are then those that the night would use.
			placegate(t, "run", "-C", p.dir, "--as-of", faultDate, "--until", "graph")
			harm(p)
			p.mustRun()
			p.isUndisturbed(e)
		})
	}
}

func (e *eve) testCorruptTable(t *testing.T) {
	for _, pattern := range []string{
		"current/documents.parquet", "current/scorecard.parquet", "current/link_model.json",
		"current/*.parquet", "registry/*.parquet",
	} {
		t.Run(pattern, func(t *testing.T) {
			p := e.copy(t)
			p.rot(pattern)
			paths, _ := filepath.Glob(p.path(pattern))
			code, output := p.verify()
			for _, path := range paths {
				if code != 1 || !strings.Contains(output, filepath.Base(path)) {
					t.Fatalf("verify exits with %d, and does not name %s:\n%s", code, path, output)
				}
			}
			if output := p.mustRun(); !strings.Contains(output, "mended a damaged file") {
				t.Errorf("the run does not say what it mended:\n%s", output)
			}
			p.isUndisturbed(e)
			p.mustVerify(e.firstID)
		})
	}
}

// testBeyondMending also loses the input from which the table could be made again.
func (e *eve) testBeyondMending(t *testing.T) {
	p := e.copy(t)
	p.rot("current/scorecard.parquet")
	manifest, err := p.workspace().Manifest("")
	check(t, err)
	for _, input := range manifest.Inputs {
		if input.Name == "example/changes.osc" {
			check(t, os.Remove(p.workspace().EvidencePath(input.SHA256)))
		}
	}
	if code, output := p.outcome(p.night()); code != 4 || !strings.Contains(output, "scorecard.parquet does not match") {
		t.Fatalf("the run exits with %d:\n%s", code, output)
	}
	run(t, "", "cp", filepath.Join(e.dir, "current", "scorecard.parquet"), p.path("current"))
	p.mustRun()
	p.isUndisturbed(e)
}

// testRestore keeps just the paths that the manual says to back up, and the sources.
func (e *eve) testRestore(t *testing.T) {
	p := &patient{t, t.TempDir()}
	archive := filepath.Join(t.TempDir(), "backup.tar")
	paths := []string{"example"}
	for _, row := range regexp.MustCompile("(?m)^\\| `([^`]+)` \\| yes \\|").FindAllSubmatch(p.read("../../docs/operations.md"), -1) {
		paths = append(paths, string(row[1]))
	}
	run(t, e.dir, "tar", append([]string{"-cf", archive}, paths...)...)
	run(t, p.dir, "tar", "-xf", archive)
	if _, err := os.Stat(p.path("cache")); err == nil {
		t.Error("the backup has the cache")
	}
	p.mustVerify("--rebuild")
	p.mustRun()
	p.isUndisturbed(e)
}
