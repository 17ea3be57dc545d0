package listingfile

import (
	"bufio"
	"bytes"
	"errors"
	"fmt"
	"io"
	"iter"
	"os"
	"regexp"
	"sync"

	"github.com/placegate/placegate/stages/internal/jsontable"
	"github.com/placegate/placegate/stages/internal/tablefile"
	"github.com/placegate/placegate/stages/internal/tablerow"
)

// MaxLineBytes bounds a line of a stream. It has room for a listing's description and the addresses of its photographs.
const MaxLineBytes = 1 << 20

const byteOrderMark = "\ufeff"

// objectLine matches a line that starts an object and does not only open it.
var objectLine = regexp.MustCompile(`(?m)^\x{feff}?\{ *["}]`)

// Stream yields the listings of JSON Lines, each as soon as its line has arrived. Any other format is read as a table, once it has ended.
func Stream(input io.Reader, options Options) iter.Seq2[Listing, error] {
	return func(yield func(Listing, error) bool) {
		keys, err := tablefile.NewKeys(Columns(), options.Mapping)
		if err != nil {
			yield(Listing{}, err)
			return
		}
		reader := bufio.NewReaderSize(input, MaxLineBytes)
		if !startsWithLines(reader) || options.Encoding != "" {
			spool(reader, options)(yield)
			return
		}
		for number := 1; ; {
			line, tooLong, err := readLine(reader)
			if line = bytes.TrimSpace(bytes.TrimPrefix(line, []byte(byteOrderMark))); len(line) > 0 || tooLong {
				listing := Listing{Fault: "the line is longer than the limit of 1 MiB"}
				if !tooLong {
					listing = fromObject(line, keys)
				}
				if listing.number(number, listing.Fault != ""); !yield(listing, nil) {
					return
				}
				number++
			}
			if err != nil {
				if !errors.Is(err, io.EOF) {
					yield(Listing{}, fmt.Errorf("reading %s: %w", options.ShownPath, err))
				}
				return
			}
		}
	}
}

// startsWithLines waits only for the first line, and looks at all that has arrived with it. An empty stream has no listings.
func startsWithLines(reader *bufio.Reader) bool {
	for {
		head, _ := reader.Peek(reader.Buffered())
		text := bytes.TrimLeft(head, " \t\r\n")
		if objectLine.Match(text) {
			// An array, a comment, and lines that end in a bare carriage return are left to the reader of files.
			return !bytes.ContainsAny(text[:1], "[#/`") && !bytes.Contains(text, []byte("}\r{"))
		}
		if bytes.ContainsRune(text, '\n') {
			return false
		}
		if _, err := reader.Peek(len(head) + 1); err != nil {
			return len(text) == 0
		}
	}
}

// readLine skips a line that does not fit the reader's buffer.
func readLine(reader *bufio.Reader) (line []byte, tooLong bool, err error) {
	line, err = reader.ReadSlice('\n')
	for errors.Is(err, bufio.ErrBufferFull) {
		line, tooLong = nil, true
		_, err = reader.ReadSlice('\n')
	}
	return line, tooLong, err
}

func spool(input io.Reader, options Options) iter.Seq2[Listing, error] {
	return func(yield func(Listing, error) bool) {
		file, err := os.CreateTemp("", "placegate-listings-*")
		if err == nil {
			defer os.Remove(file.Name())
			_, err = io.Copy(file, input)
			err = errors.Join(err, file.Close())
		}
		if err != nil {
			yield(Listing{}, fmt.Errorf("making a temporary copy of %s: %w", options.ShownPath, err))
			return
		}
		Read(file.Name(), options)(yield)
	}
}

// FromJSON reads one JSON object, whose keys may be any spellings of the columns. With no id, it takes a number.
func FromJSON(object []byte, number int) Listing {
	listing := fromObject(object, defaultKeys())
	listing.Loose = listing.ID == ""
	listing.number(number, listing.Fault != "")
	return listing
}

var defaultKeys = sync.OnceValue(func() *tablefile.Keys {
	// Only a mapping can be at fault.
	keys, _ := tablefile.NewKeys(Columns(), nil)
	return keys
})

func fromObject(text []byte, keys *tablefile.Keys) Listing {
	row := tablerow.Row{Schema: &tablerow.Schema{}}
	if err := jsontable.ReadLine(&row, string(bytes.ToValidUTF8(text, []byte("\ufffd")))); err != nil {
		return Listing{Fault: err.Error()}
	}
	if row.Fault != "" {
		return Listing{Fault: row.Fault}
	}
	object := map[string]string{}
	for _, index := range row.Filled() {
		object[row.Schema.Headers[index]] = row.Cell(index)
	}
	cells := keys.Cells(object)
	return FromCells(func(column string) string { return cells[column] })
}
