//go:build e2e

// Package e2e runs the built program beside the real tools that its users have: DuckDB and osmium.
package e2e

import (
	"bytes"
	"encoding/json"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
)

// run returns a command's stdout, and fails the test if the command fails.
func run(t *testing.T, dir, program string, args ...string) []byte {
	t.Helper()
	command := exec.CommandContext(t.Context(), program, args...)
	var stderr bytes.Buffer
	command.Dir, command.Stderr = dir, &stderr
	stdout, err := command.Output()
	if err != nil {
		t.Fatalf("%s %v: %v\n%s", program, args, err, stderr.Bytes())
	}
	return stdout
}

func program(t *testing.T) string {
	t.Helper()
	path, err := filepath.Abs("../../build/placegate")
	if err != nil {
		t.Fatal(err)
	}
	return path
}

func placegate(t *testing.T, args ...string) {
	t.Helper()
	run(t, "", program(t), args...)
}

// release makes a workspace with the arguments of init, runs it, and returns the live release's folder.
func release(t *testing.T, initArgs ...string) string {
	t.Helper()
	dir := t.TempDir()
	placegate(t, append([]string{"init", dir}, initArgs...)...)
	placegate(t, "run", "-C", dir, "--as-of", "2026-07-10")
	return filepath.Join(dir, "current")
}

// query runs SQL in DuckDB with a folder's views.
func query[Row any](t *testing.T, dir, sql string) []Row {
	t.Helper()
	// A query may be longer than an argument can be.
	file := filepath.Join(t.TempDir(), "query.sql")
	check(t, os.WriteFile(file, []byte(sql+";"), 0o600))
	var rows []Row
	if err := json.Unmarshal(run(t, dir, "duckdb", "-bail", "-init", "views.sql", "-json", "-f", file), &rows); err != nil {
		t.Fatalf("%s: %v", sql, err)
	}
	return rows
}

func count(t *testing.T, dir, from string) int64 {
	t.Helper()
	return query[struct{ N int64 }](t, dir, "SELECT count(*) AS n FROM "+from)[0].N
}

func delaware(t *testing.T) string {
	t.Helper()
	dir := run(t, "", "go", "list", "-m", "-f", "{{.Dir}}", "github.com/paulmach/osm")
	return filepath.Join(strings.TrimSpace(string(dir)), "testdata", "delaware-latest.osm.pbf")
}

// eachExtract runs a subtest on Delaware and on every extract of the public test data.
func eachExtract(t *testing.T, test func(t *testing.T, path string)) {
	t.Run("delaware", func(t *testing.T) { test(t, delaware(t)) })
	t.Run("shared", func(t *testing.T) {
		root := os.Getenv("PLACEGATE_TEST_DATA")
		if root == "" {
			t.Skip("set PLACEGATE_TEST_DATA to the test data folder to run this test")
		}
		paths, _ := filepath.Glob(filepath.Join(root, "osm", "*.osm.pbf"))
		if len(paths) == 0 {
			t.Fatalf("%s has no extracts", root)
		}
		for _, path := range paths {
			t.Run(filepath.Base(path), func(t *testing.T) { test(t, path) })
		}
	})
}

func exitCode(t *testing.T, args ...string) int {
	t.Helper()
	command := exec.CommandContext(t.Context(), program(t), args...)
	output, err := command.CombinedOutput()
	if command.ProcessState == nil {
		t.Fatal(err)
	}
	t.Logf("%s", output)
	return command.ProcessState.ExitCode()
}
