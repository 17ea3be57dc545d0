package durable

import (
	"errors"
	"os"
)

// nextSuffix marks a file that is about to take another's place.
const nextSuffix = ".next"

// Rewrite gives a file new content, in one step. Writers of one path must take turns.
func Rewrite(path string, content []byte) error {
	return putInPlace(path, func(next string) error { return Write(next, content) })
}

// Relink is [Share] onto a name that may exist, in one step.
func Relink(from, to string) error {
	return putInPlace(to, func(next string) error { return Share(from, next) })
}

func putInPlace(path string, create func(next string) error) error {
	next := path + nextSuffix
	if err := os.RemoveAll(next); err != nil {
		return err
	}
	if err := create(next); err != nil {
		return errors.Join(err, os.RemoveAll(next))
	}
	return Commit(next, path)
}

// Replace puts a copy of from at to, in one step.
func Replace(from, to string) error {
	return putInPlace(to, func(next string) error {
		return inFolder(next, func() error {
			_, err := Copy(from, next)
			return err
		})
	})
}
