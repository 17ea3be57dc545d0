// Package factfile reads fact files: JSON Lines of documents, and of the facts that they state.
// docs/facts.md describes the format, and schemas/factfile.schema.json specifies it.
package factfile

import (
	"bufio"
	"bytes"
	"errors"
	"fmt"
	"io"
	"os"

	"github.com/placegate/placegate/pipeline"
	"github.com/placegate/placegate/stages/internal/textfile"
)

// MaxLineBytes is the longest line, and the longest text of a document.
const MaxLineBytes = 32 << 20

// File is the content of a fact file, in the order of its lines.
type File struct {
	Documents []Document
	Facts     []Fact
	// Faults are the lines that were left out, and Warnings what was ignored in others.
	Faults, Warnings []Fault

	ignored map[string]bool
}

// Fault is something wrong with a line.
type Fault struct {
	Line int
	Err  error
}

// Read reads the file at path. An error is a *pipeline.InputError about the whole of it.
func Read(path string) (*File, error) {
	text, closer, err := Open(path)
	if err != nil {
		return nil, &pipeline.InputError{File: path, Err: err, Remedy: "save it as JSON Lines in UTF-8"}
	}
	defer closer.Close()
	return Parse(path, text)
}

// Parse reads a file that is in UTF-8 already. Its errors name path.
func Parse(path string, text io.Reader) (*File, error) {
	file, number, objects := &File{ignored: map[string]bool{}}, 0, 0
	lines := bufio.NewScanner(text)
	lines.Buffer(nil, MaxLineBytes)
	for lines.Scan() {
		number++
		// Joined files have a byte order mark in the middle, and lines copied from an array end in a comma.
		line := bytes.TrimRight(bytes.TrimSpace(bytes.TrimPrefix(lines.Bytes(), []byte("\ufeff"))), ",\x1a")
		if len(line) == 0 || line[0] == '#' || bytes.HasPrefix(line, []byte("//")) || bytes.HasPrefix(line, []byte("```")) {
			continue
		}
		err := file.add(number, line)
		if err != nil {
			file.Faults = append(file.Faults, Fault{number, err})
		}
		if !errors.Is(err, errNoObject) {
			objects++
		}
	}
	switch err := lines.Err(); {
	case errors.Is(err, bufio.ErrTooLong):
		return nil, faultAt(path, number+1, errors.New("the line is over the limit of 32 MiB"), "put a document's text in a file of its own")
	case err != nil:
		return nil, faultAt(path, number+1, err, "check the file")
	case objects == 0 && len(file.Faults) > 0:
		return nil, faultAt(path, file.Faults[0].Line, errors.New("no line of the file is a JSON object"),
			"write each document or fact as one object on one line, as `jq -c` does")
	}
	return file, nil
}

func faultAt(path string, line int, err error, remedy string) error {
	return &pipeline.InputError{File: path, Position: fmt.Sprintf("line %d", line), Err: err, Remedy: remedy}
}

// Open returns the text of a file as UTF-8, however it was saved.
func Open(path string) (io.Reader, io.Closer, error) {
	file, err := os.Open(path)
	if err != nil {
		return nil, nil, err
	}
	encoding, err := textfile.Detect(file)
	if err == nil {
		_, err = file.Seek(0, io.SeekStart)
	}
	if err != nil {
		file.Close()
		return nil, nil, err
	}
	return encoding.Decode(file), file, nil
}

// References returns the paths that the lines refer to, as they write them.
func (f *File) References() []string {
	var paths []string
	for _, document := range f.Documents {
		if document.File != "" {
			paths = append(paths, document.File)
		}
	}
	for _, fact := range f.Facts {
		if fact.Crop != "" {
			paths = append(paths, fact.Crop)
		}
	}
	return paths
}
