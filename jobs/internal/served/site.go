package served

import (
	"io/fs"
	"os"
	"path/filepath"
	"strings"

	"github.com/placegate/placegate/schemas"
)

const siteDir = "site/"

// Site is the files in a release's site/ that its manifest marks public. Paths start inside that folder.
type Site struct {
	dir    string
	hashes map[string]string
}

func siteOf(releaseDir string, manifest *schemas.Manifest) Site {
	site := Site{filepath.Join(releaseDir, siteDir), map[string]string{}}
	for _, file := range manifest.Outputs {
		if path, isInside := strings.CutPrefix(file.Name, siteDir); isInside && file.Public {
			site.hashes[path] = file.SHA256
		}
	}
	return site
}

// Hash returns the SHA-256 of a file, or "" if the site has no such file.
func (s Site) Hash(path string) string {
	return s.hashes[path]
}

// Has reports whether the site has a file.
func (s Site) Has(path string) bool {
	return s.Hash(path) != ""
}

// Open follows no link out of the site.
func (s Site) Open(path string) (*os.File, error) {
	if !s.Has(path) {
		return nil, fs.ErrNotExist
	}
	return os.OpenInRoot(s.dir, path)
}
