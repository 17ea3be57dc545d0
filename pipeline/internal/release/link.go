package release

import (
	"errors"
	"os"
	"path/filepath"
	"runtime"
	"strings"

	"github.com/placegate/placegate/pipeline/internal/durable"
)

// longestLinkFile is far more than the path of a release needs, in bytes.
const longestLinkFile = 256

// writeLink makes a symbolic link or, on Windows, a file that holds its target. There a link takes a privilege,
// and a rename cannot replace one that leads to a folder.
func writeLink(target, path string) error {
	if runtime.GOOS != "windows" {
		return os.Symlink(target, path)
	}
	return writeLinkFile(target, path)
}

func writeLinkFile(target, path string) error {
	return errors.Join(durable.Write(path, []byte(filepath.ToSlash(target)+"\n")), durable.Sync(path))
}

// readLink returns the target of either kind of link on any system, so that a workspace can move between them.
func readLink(path string) (string, error) {
	target, linkErr := os.Readlink(path)
	if linkErr == nil {
		return target, nil
	}
	if info, err := os.Lstat(path); err != nil || !info.Mode().IsRegular() || info.Size() > longestLinkFile {
		return "", linkErr
	}
	text, err := os.ReadFile(path)
	if err != nil {
		return "", err
	}
	if target = strings.TrimSpace(string(text)); !strings.HasPrefix(target, releasesDir+"/") {
		return "", linkErr
	}
	return target, nil
}
