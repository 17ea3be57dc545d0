//go:build e2e && linux

package e2e

import (
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"testing"
)

// TestInstall packs the program that is built already, since a build for release would compile everything again.
func TestInstall(t *testing.T) {
	t.Parallel()
	dist := t.TempDir()
	packed := strings.Fields(string(run(t, "../..", "go", "run", "./jobs/dist", "-program", program(t), "-o", dist)))
	if len(packed) != 2 {
		t.Fatalf("packed %q, want an archive and a .deb", packed)
	}
	if checked := run(t, dist, "sha256sum", "--check", "SHA256SUMS"); strings.Count(string(checked), ": OK") != len(packed) {
		t.Errorf("the checksums give:\n%s", checked)
	}

	t.Run("archive", func(t *testing.T) {
		far := t.TempDir()
		run(t, far, "tar", "-xzf", packed[0], "--strip-components=1")
		for _, args := range []string{"init town --example", "run -C town", "verify -C town"} {
			run(t, far, "env", append([]string{"-i", "HOME=" + far, "./placegate"}, strings.Fields(args)...)...)
		}
		licences, err := os.ReadFile(filepath.Join(far, "THIRD-PARTY-LICENSES"))
		if err != nil || !regexp.MustCompile(`github.com/spf13/cobra \S+\s+Apache License`).Match(licences) {
			t.Errorf("the archive lacks a dependency's licence (%v)", err)
		}
	})

	t.Run("deb", func(t *testing.T) {
		if _, err := exec.LookPath("dpkg-deb"); err != nil {
			t.Skip("needs dpkg-deb")
		}
		root := filepath.Join(t.TempDir(), "root")
		run(t, "", "dpkg-deb", "--raw-extract", packed[1], root)
		for _, script := range []string{"postinst", "prerm", "postrm"} {
			run(t, root, "sh", "-n", "DEBIAN/"+script)
		}
		run(t, root, "ls", "lib/systemd/system/placegate.timer", "usr/share/bash-completion/completions/placegate",
			"usr/share/zsh/vendor-completions/_placegate", "usr/share/fish/vendor_completions.d/placegate.fish")
		unit, err := os.ReadFile(filepath.Join(root, "lib/systemd/system/placegate.service"))
		if err != nil {
			t.Fatal(err)
		}
		started := regexp.MustCompile(`(?m)^ExecStart=(\S+) (\w+)`).FindSubmatch(unit)
		if started == nil {
			t.Fatalf("the unit starts nothing:\n%s", unit)
		}
		if help := run(t, "", filepath.Join(root, string(started[1])), string(started[2]), "--help"); !strings.Contains(string(help), "Usage") {
			t.Errorf("the unit's command is not in the package:\n%s", help)
		}
	})
}
