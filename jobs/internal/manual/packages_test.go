package manual

import (
	"io/fs"
	"os"
	"path"
	"regexp"
	"slices"
	"strings"
	"testing"
)

var (
	// packageTable is a table of docs/architecture.md whose header names a folder.
	packageTable = regexp.MustCompile("(?m)^\\|.*Packages in `([\\w/]+)` \\|\n((?:\\|.*\n)+)")
	packageName  = regexp.MustCompile("`([a-z0-9/]+)`")
)

func TestTheArchitecturePageListsExactlyThePackagesThatExist(t *testing.T) {
	listed := []string{"schemas", "data", "pipeline"}
	for _, table := range packageTable.FindAllStringSubmatch(readPages(t)["docs/architecture.md"].Source, -1) {
		for _, name := range packageName.FindAllStringSubmatch(table[2], -1) {
			listed = append(listed, path.Join(table[1], name[1]))
		}
	}
	var existing []string
	for _, top := range []string{"schemas", "data", "pipeline", "stages", "jobs"} {
		err := fs.WalkDir(os.DirFS(root), top, func(file string, entry fs.DirEntry, err error) error {
			if err == nil && entry.Name() == "testdata" {
				return fs.SkipDir
			}
			if strings.HasSuffix(file, ".go") && !slices.Contains(existing, path.Dir(file)) {
				existing = append(existing, path.Dir(file))
			}
			return err
		})
		if err != nil {
			t.Fatal(err)
		}
	}
	for _, name := range existing {
		if !slices.Contains(listed, name) {
			t.Errorf("docs/architecture.md does not list %s", name)
		}
	}
	for _, name := range listed {
		if !slices.Contains(existing, name) {
			t.Errorf("docs/architecture.md lists %s, which is no package", name)
		}
	}
}
