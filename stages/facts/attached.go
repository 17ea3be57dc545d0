package facts

import (
	"bytes"
	"crypto/sha256"
	"encoding/hex"
	"errors"
	"fmt"
	"image"
	_ "image/jpeg" // for image.DecodeConfig
	_ "image/png"  // likewise
	"io"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/placegate/placegate/schemas"
	"github.com/placegate/placegate/stages/internal/doctext"
	"github.com/placegate/placegate/stages/internal/factfile"
)

// maxAttachedBytes is the largest file that a fact file may refer to.
const maxAttachedBytes = 256 << 20

// folders returns the fact files, and the files that they refer to and that exist.
// A fact file that cannot be read adds none, and stops the run later with its fault.
func (o Options) folders() []schemas.Folder {
	if len(o.Sources) == 0 {
		return nil
	}
	var paths []string
	for _, source := range o.Sources {
		paths = append(paths, source.Path)
		if info, err := os.Stat(o.locate(source.Path)); err != nil || !info.Mode().IsRegular() {
			continue
		}
		file, err := factfile.Read(o.locate(source.Path))
		if err != nil {
			continue
		}
		for _, reference := range file.References() {
			if path, err := source.attached(reference); err == nil && o.isKeepable(source, reference) {
				paths = append(paths, path)
			}
		}
	}
	slices.Sort(paths)
	return []schemas.Folder{{Files: slices.Compact(paths)}}
}

func (o Options) locate(path string) string {
	if filepath.IsAbs(path) {
		return path
	}
	return filepath.Join(o.Dir, path)
}

// localPath reads a path that may have been written on Windows.
func localPath(reference string) string {
	return filepath.FromSlash(strings.ReplaceAll(reference, `\`, "/"))
}

// attached returns the input that a line refers to. A fact file may come from elsewhere, so it reaches only its own folder.
func (s Source) attached(reference string) (string, error) {
	if !filepath.IsLocal(localPath(reference)) {
		return "", fmt.Errorf("%q lies outside the fact file's folder", reference)
	}
	return filepath.Join(filepath.Dir(s.Path), localPath(reference)), nil
}

// isKeepable reports a readable file within the limit, to which no link leads out of the fact file's folder.
func (o Options) isKeepable(source Source, reference string) bool {
	root, err := os.OpenRoot(filepath.Dir(o.locate(source.Path)))
	if err != nil {
		return false
	}
	defer root.Close()
	if info, err := root.Stat(localPath(reference)); err != nil || !info.Mode().IsRegular() || info.Size() > maxAttachedBytes {
		return false
	}
	file, err := root.Open(localPath(reference))
	return err == nil && file.Close() == nil
}

// kept returns the path of the evidence store's copy of a file that a line refers to.
func (s *stage) kept(source Source, reference string) (string, error) {
	path, err := source.attached(reference)
	if err != nil {
		return "", err
	}
	if path, err = s.env.Input(path); err != nil {
		return "", fmt.Errorf("the fact file's folder has no readable file %q of up to 256 MiB", reference)
	}
	return path, nil
}

// cropHash returns the hash under which an image is kept.
func cropHash(path string) (string, error) {
	content, err := os.ReadFile(path)
	if err != nil {
		return "", err
	}
	if _, _, err := image.DecodeConfig(bytes.NewReader(content)); err != nil {
		return "", errors.New("its crop is not a PNG or JPEG image")
	}
	sum := sha256.Sum256(content)
	return hex.EncodeToString(sum[:]), nil
}

// textOf returns the text of a kept document, which is "" unless it is plain text or HTML.
func textOf(path, reference string) string {
	file, err := os.Open(path)
	if err != nil {
		return ""
	}
	defer file.Close()
	content, err := io.ReadAll(io.LimitReader(file, factfile.MaxLineBytes))
	if err != nil {
		return ""
	}
	return doctext.Whole(doctext.Input{Bytes: content, Name: reference})
}
