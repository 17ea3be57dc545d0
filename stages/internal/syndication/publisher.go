// Package syndication reads other publishers' documents, and settles which revision of each joins the feed.
package syndication

import (
	"cmp"
	"crypto/sha256"
	"encoding/hex"
	"io/fs"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
)

const (
	maxKeyLength = 60
	keyHashBytes = 4
)

var (
	extensions = []string{".json", ".jsonl", ".ndjson"}
	notInKey   = regexp.MustCompile(`[^a-z0-9]+`)
)

// Key returns the folder of a publisher's notes. A name that ASCII cannot spell in full also gets a hash.
func Key(name string) string {
	key := strings.Trim(notInKey.ReplaceAllString(strings.ToLower(name), "-"), "-")
	if key != "" && len(key) <= maxKeyLength && !strings.ContainsFunc(name, func(letter rune) bool { return letter > '~' }) {
		return key
	}
	return strings.TrimPrefix(key[:min(len(key), maxKeyLength)]+"-"+shortHash(name), "-")
}

func shortHash(text string) string {
	hash := sha256.Sum256([]byte(text))
	return hex.EncodeToString(hash[:keyHashBytes])
}

// Files returns a path itself, or if it is a folder, the JSON files at any depth in it that are not hidden, in order.
// A relative path starts at dir. What cannot be listed is returned as it is, for its reader to report.
func Files(dir, path string) []string {
	located := path
	if !filepath.IsAbs(path) {
		located = filepath.Join(cmp.Or(dir, "."), path)
	}
	var files []string
	err := fs.WalkDir(os.DirFS(located), ".", func(name string, entry fs.DirEntry, err error) error {
		switch hidden := name != "." && strings.HasPrefix(filepath.Base(name), "."); {
		case err != nil:
			return err
		case hidden && entry.IsDir():
			return fs.SkipDir
		case !hidden && !entry.IsDir() && slices.Contains(extensions, strings.ToLower(filepath.Ext(name))):
			files = append(files, filepath.Join(path, name))
		}
		return nil
	})
	if err != nil {
		return []string{path}
	}
	return files
}
