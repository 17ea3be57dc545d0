//go:build !linux

package durable

// syncFileSystem is never done, since only Linux can flush one file system and wait for it.
func syncFileSystem(string) (done bool, err error) {
	return false, nil
}
