package durable

import (
	"fmt"
	"os"
	"path/filepath"
	"testing"

	"github.com/placegate/placegate/schemas"
)

func TestACrowdedFolderIsMovedUnlessItsPlaceIsTaken(t *testing.T) {
	from, first, second := t.TempDir(), t.TempDir(), t.TempDir()
	var files []schemas.File
	add := func(name string) {
		file := FingerprintOf([]byte(name))
		file.Name = name
		if err := Write(filepath.Join(from, name), []byte(name)); err != nil {
			t.Fatal(err)
		}
		files = append(files, file)
	}
	add("site/index.html")
	for i := range crowd {
		add(fmt.Sprintf("site/places/%d.html", i))
	}
	other := filepath.Join(first, "site/places/other.html")
	if err := Write(other, nil); err != nil {
		t.Fatal(err)
	}

	for _, step := range []struct {
		to      string
		missing int
	}{{first, 0}, {second, crowd}} {
		if err := ShareAll(from, step.to, files); err != nil {
			t.Fatal(err)
		}
		if faults := CheckAll(step.to, files); len(faults) > 0 {
			t.Errorf("%d files did not arrive: %s", len(faults), faults[0])
		}
		if missing := len(CheckAll(from, files)); missing != step.missing {
			t.Errorf("%d files left the source, want %d", missing, step.missing)
		}
	}
	if _, err := os.Stat(other); err != nil {
		t.Error(err)
	}
}
