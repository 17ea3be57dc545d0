package main

import (
	"archive/zip"
	"bytes"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"testing/fstest"
	"time"

	"golang.org/x/mod/modfile"
	modulezip "golang.org/x/mod/zip"
)

func TestAZipHoldsItsFolderAndDependsOnNoClock(t *testing.T) {
	var archives [2][]byte
	for i := range archives {
		dir := filepath.Join(t.TempDir(), "placegate_1.0.0")
		if err := os.CopyFS(dir, fstest.MapFS{"placegate.exe": {Data: []byte("MZ")}, "docs/sql.md": {}}); err != nil {
			t.Fatal(err)
		}
		if err := os.Chtimes(filepath.Join(dir, "placegate.exe"), time.Time{}, time.Unix(int64(i)*1e9, 0)); err != nil {
			t.Fatal(err)
		}
		if err := writeArchive(dir+".zip", dir, time.Date(2026, 7, 10, 0, 0, 0, 0, time.UTC), newZip); err != nil {
			t.Fatal(err)
		}
		archives[i], _ = os.ReadFile(dir + ".zip")
	}
	if !bytes.Equal(archives[0], archives[1]) {
		t.Error("the same files gave two archives")
	}
	opened, err := zip.NewReader(bytes.NewReader(archives[0]), int64(len(archives[0])))
	if err != nil {
		t.Fatal(err)
	}
	if program, err := fs.ReadFile(opened, "placegate_1.0.0/placegate.exe"); string(program) != "MZ" {
		t.Errorf("the program is %q (%v)", program, err)
	}
}

func TestBadOptionsAreNamedBeforeAnyBuild(t *testing.T) {
	for want, given := range map[string]options{
		"not a version":   {version: "latest"},
		"not a platform":  {platforms: "linux"},
		"its own version": {program: "placegate", version: "v1.0.0"},
	} {
		if err := run(given); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%+v: got %v, want %q", given, err, want)
		}
	}
}

// `go install` refuses a module with a replace or an exclude, or with a file that a module's zip may not hold.
func TestGoInstallTakesTheModule(t *testing.T) {
	text, err := os.ReadFile("../../go.mod")
	if err != nil {
		t.Fatal(err)
	}
	if module, err := modfile.Parse("go.mod", text, nil); err != nil || len(module.Replace)+len(module.Exclude) > 0 {
		t.Errorf("go.mod replaces or excludes a module (%v)", err)
	}
	for _, dir := range []string{"data", "docs", "jobs", "notebooks", "pipeline", "schemas", "stages"} {
		if _, err := modulezip.CheckDir(filepath.Join("../..", dir)); err != nil {
			t.Errorf("%s: %v", dir, err)
		}
	}
}
