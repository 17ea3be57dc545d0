package resolve

import (
	"bytes"
	"errors"
	"io"
	"iter"
	"strings"

	"github.com/placegate/placegate/pipeline"
	"github.com/placegate/placegate/stages/internal/textfile"
)

// mostQueryBytes is some ten million queries.
const mostQueryBytes = 256 << 20

// FileOptions say how to read a file of queries.
type FileOptions struct {
	// Name is the file as messages name it.
	Name string
	// Encoding is a name such as "windows-1256". UTF-8, UTF-16 and Windows-1252 need none.
	Encoding string
}

// ReadQueries returns each line of a text, blank ones too. An error is a [*pipeline.InputError].
func ReadQueries(file io.Reader, options FileOptions) (iter.Seq[string], error) {
	fail := func(err error, remedy string) error {
		return &pipeline.InputError{File: options.Name, Err: err, Remedy: remedy}
	}
	content, err := io.ReadAll(io.LimitReader(file, mostQueryBytes+1))
	if err != nil {
		return nil, fail(err, "name a text file with one query a line")
	}
	if len(content) > mostQueryBytes {
		return nil, fail(errors.New("the file is over the limit of 256 MiB"), "split it")
	}
	encoding, err := encodingOf(content, options.Encoding)
	if err == nil {
		content, err = io.ReadAll(encoding.Decode(bytes.NewReader(content)))
	}
	if err != nil {
		return nil, fail(err, "save it as UTF-8 with one query a line, or name its encoding with --encoding")
	}
	return func(yield func(string) bool) {
		for line := range strings.Lines(string(content)) {
			if !yield(strings.TrimSuffix(line, "\n")) {
				return
			}
		}
	}, nil
}

// encodingOf takes a text with a few unreadable lines for UTF-8, so that they alone go unanswered.
func encodingOf(content []byte, name string) (textfile.Encoding, error) {
	if name != "" {
		return textfile.Named(name)
	}
	encoding, err := textfile.Detect(bytes.NewReader(content))
	if err == nil {
		return encoding, nil
	}
	readable := 0
	for line := range bytes.Lines(content) {
		if !isText(string(line)) {
			readable--
		} else if len(bytes.TrimSpace(line)) > 0 {
			readable++
		}
	}
	if readable > 0 {
		return textfile.Encoding{}, nil
	}
	return encoding, err
}
