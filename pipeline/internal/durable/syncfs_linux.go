package durable

import (
	"errors"
	"os"

	"golang.org/x/sys/unix"
)

// syncFileSystem flushes the file system that holds a path. It is not done where a sandbox refuses the call.
func syncFileSystem(path string) (done bool, err error) {
	file, err := os.Open(path)
	if err != nil {
		return true, err
	}
	defer file.Close()
	err = unix.Syncfs(int(file.Fd()))
	return !errors.Is(err, unix.ENOSYS) && !errors.Is(err, unix.EPERM), os.NewSyscallError("syncfs", err)
}
