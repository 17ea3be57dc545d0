//go:build unix

package memo

import (
	"fmt"
	"time"

	"golang.org/x/sys/unix"
)

// stampOf is false for anything but a regular file.
func stampOf(path string) (stamp, bool) {
	var info unix.Stat_t
	if unix.Stat(path, &info) != nil || info.Mode&unix.S_IFMT != unix.S_IFREG {
		return stamp{}, false
	}
	return stamp{
		identity: fmt.Sprint(info.Dev, ":", info.Ino), size: info.Size,
		modified: time.Unix(info.Mtim.Unix()), changed: time.Unix(info.Ctim.Unix()),
	}, true
}
