package objectstore

import (
	"cmp"
	"crypto/md5"
	"crypto/sha256"
	"encoding/hex"
	"io"
	"mime"
	"os"
	"path"
)

// File is a file on this machine, and the name that it has in the bucket.
type File struct {
	Name   string
	SHA256 string
	Bytes  int64

	path string
	// md5 is the ETag that most services give it.
	md5 string
}

// Describe reads and hashes a file.
func Describe(name, path string) (File, error) {
	content, err := os.Open(path)
	if err != nil {
		return File{}, err
	}
	defer content.Close()
	strong, weak := sha256.New(), md5.New()
	size, err := io.Copy(io.MultiWriter(strong, weak), content)
	if err != nil {
		return File{}, err
	}
	return File{Name: name, SHA256: hex.EncodeToString(strong.Sum(nil)), Bytes: size, path: path, md5: hex.EncodeToString(weak.Sum(nil))}, nil
}

func (f File) mediaType() string {
	if path.Ext(f.Name) == ".parquet" {
		return "application/vnd.apache.parquet"
	}
	return cmp.Or(mime.TypeByExtension(path.Ext(f.Name)), "application/octet-stream")
}
