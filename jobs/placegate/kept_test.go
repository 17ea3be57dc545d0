package main

import (
	"archive/tar"
	"bytes"
	"errors"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/klauspost/compress/zstd"

	"github.com/placegate/placegate/pipeline"
	"github.com/placegate/placegate/schemas"
)

// TestWorkspacesOfEarlierVersionsOpenVerifyAndRun holds the promise that what one version stored opens whole in every later one.
func TestWorkspacesOfEarlierVersionsOpenVerifyAndRun(t *testing.T) {
	archives, _ := filepath.Glob("testdata/kept/*.tar.zst")
	if len(archives) == 0 {
		t.Fatal("no workspace is kept")
	}
	for _, archive := range archives {
		t.Run(filepath.Base(archive), func(t *testing.T) {
			kept := keptWorkspace{t, pipeline.Workspace{Dir: t.TempDir()}}
			kept.check(unpack(archive, kept.Dir))
			releases, err := kept.Releases()
			kept.check(err)
			for _, id := range releases {
				kept.do("verify", id)
			}
			kept.readsEveryEntry()
			for _, command := range []string{
				"status", "diff", "graph show licences/001", "review list", "audit", "news drafts", "memory list", "export csv -o " + t.TempDir(),
			} {
				kept.do(strings.SplitN(command, " ", 4)...)
			}
			before := kept.activeIDs()

			kept.do("run", "--as-of", "2026-07-12")
			kept.do("gc", "--keep", "1")
			kept.do("verify", "--rebuild")
			after := kept.activeIDs()
			if lost := slices.DeleteFunc(before, func(id schemas.EntityID) bool { return slices.Contains(after, id) }); len(lost) > 0 {
				t.Errorf("the next night has lost %v", lost)
			}
			for _, name := range []string{"Pier Kiosk", "The Kettle"} {
				if found := kept.do("review", "find", name); !strings.Contains(found, "loc_") {
					t.Errorf("what a person entered is lost: %s gives %s", name, found)
				}
			}
			kept.do("rollback")
			kept.do("verify")
		})
	}
}

type keptWorkspace struct {
	*testing.T
	pipeline.Workspace
}

func (k keptWorkspace) check(err error) {
	k.Helper()
	if err != nil {
		k.Fatal(err)
	}
}

func (k keptWorkspace) do(args ...string) string {
	k.Helper()
	// TestMain has put the program on the path.
	command := exec.CommandContext(k.Context(), "placegate", append(args, "-C", k.Dir)...)
	output, err := command.CombinedOutput()
	if err != nil {
		k.Fatalf("%v: %v\n%s", args, err, output)
	}
	return string(output)
}

func (k keptWorkspace) readsEveryEntry() {
	text, err := os.ReadFile(filepath.Join(k.Dir, "ledger", "ledger.jsonl"))
	k.check(err)
	ledger, err := k.Ledger()
	if k.check(err); len(ledger.Entries) != bytes.Count(text, []byte("\n")) {
		k.Errorf("%d entries are read, with the faults %v", len(ledger.Entries), ledger.Faults)
	}
}

func (k keptWorkspace) activeIDs() (ids []schemas.EntityID) {
	for entity, err := range pipeline.ReadTable(filepath.Join(k.Dir, "current"), schemas.Entities, pipeline.Where("status", "active")) {
		k.check(err)
		ids = append(ids, entity.ID)
	}
	if len(ids) == 0 {
		k.Fatal("the live release has no entities")
	}
	return ids
}

func unpack(archive, dir string) error {
	packed, err := os.ReadFile(archive)
	if err != nil {
		return err
	}
	stream, err := zstd.NewReader(bytes.NewReader(packed))
	if err != nil {
		return err
	}
	defer stream.Close()
	for files := tar.NewReader(stream); ; {
		header, err := files.Next()
		if errors.Is(err, io.EOF) {
			return nil
		}
		if err == nil {
			err = unpackFile(header, files, dir)
		}
		if err != nil {
			return err
		}
	}
}

func unpackFile(header *tar.Header, content io.Reader, dir string) error {
	path := filepath.Join(dir, header.Name)
	switch header.Typeflag {
	case tar.TypeDir:
		return os.Mkdir(path, 0o700)
	case tar.TypeSymlink:
		return os.Symlink(header.Linkname, path)
	case tar.TypeLink:
		return os.Link(filepath.Join(dir, header.Linkname), path)
	default:
		text, err := io.ReadAll(content)
		return errors.Join(err, os.WriteFile(path, text, 0o600))
	}
}
