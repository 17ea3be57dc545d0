package osmread

import (
	"bufio"
	"bytes"
	"compress/bzip2"
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"regexp"

	"github.com/klauspost/compress/gzip"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"github.com/placegate/placegate/pipeline"
	"github.com/placegate/placegate/stages/internal/osmdata"
	"github.com/placegate/placegate/stages/internal/osmpbf"
	"github.com/placegate/placegate/stages/internal/osmtext"
)

// sniffBytes is how much of a file's start tells its format.
const sniffBytes = 4 << 10

// How many times smaller than itself each format's data is as a PBF, about.
const (
	textBytesPerPBFByte       = 15
	compressedBytesPerPBFByte = 1.5
)

const formatRemedy = "give a PBF, OSM XML, osmChange or Overpass JSON file; the text ones may be compressed with gzip or bzip2"

var webPageStart = regexp.MustCompile(`(?is)^(<\?xml.*?\?>\s*)?(<!doctype html|<html)`)

// source is an open file whose format is known.
type source struct {
	File
	size int64
	// pbf is nil for a text file, which parse reads.
	pbf   *osmpbf.File
	parse func(text io.Reader, name string) osmdata.Stream
	// pbfBytes estimates the size of the data as a PBF.
	pbfBytes int64
	change   bool
	// mustSort is set for a file that is not known, or has been found not, to be in order.
	mustSort bool
	objects  int64
}

// openSource tells a file's format by its content, since the evidence store keeps no extensions.
func openSource(file File) (*source, error) {
	input, err := os.Open(file.Path)
	if err != nil {
		return nil, err
	}
	defer input.Close()
	info, err := input.Stat()
	if err != nil {
		return nil, err
	}
	s := &source{File: file, size: info.Size(), pbfBytes: info.Size()}
	if s.size == 0 {
		return nil, s.fault(errors.New("the file is empty (zero bytes)"), "download or copy it again")
	}
	raw := bufio.NewReaderSize(input, sniffBytes)
	rawStart, _ := raw.Peek(sniffBytes)
	if osmpbf.IsPBF(rawStart) {
		s.pbf, err = osmpbf.Open(file.Path, file.Name)
		return s, err
	}
	rawStart = bytes.Clone(rawStart)

	text, compressed, err := decodeText(raw)
	var start []byte
	if err == nil {
		start, err = io.ReadAll(io.LimitReader(text, sniffBytes))
	}
	if err != nil {
		return nil, s.fault(fmt.Errorf("the file does not decompress: %w", err), "it is truncated or damaged: download or copy it again")
	}
	s.mustSort, s.pbfBytes = true, s.size/textBytesPerPBFByte
	if compressed {
		s.pbfBytes = int64(float64(s.size) / compressedBytesPerPBFByte)
	}
	return s, s.chooseParser(rawStart, bytes.TrimSpace(start))
}

func (s *source) chooseParser(rawStart, start []byte) error {
	switch {
	case webPageStart.Match(start):
		return s.fault(errors.New("this is a web page, not OpenStreetMap data"), "the download probably failed: fetch it again")
	case bytes.HasPrefix(start, []byte("<")):
		s.parse, s.change = osmtext.XML, bytes.Contains(start, []byte("<osmChange"))
	case bytes.HasPrefix(start, []byte("{")):
		s.parse = osmtext.JSON
	case bytes.HasPrefix(rawStart, []byte("PK\x03\x04")):
		return s.fault(errors.New("this is a zip archive, not OpenStreetMap data"), "unpack it, and "+formatRemedy)
	case osmpbf.IsPBF(start):
		return s.fault(errors.New("this is a PBF that was compressed again"), "decompress it once")
	default:
		const shownBytes = 16
		return s.fault(fmt.Errorf("this is not OpenStreetMap data: it starts with %q", rawStart[:min(len(rawStart), shownBytes)]), formatRemedy)
	}
	return nil
}

func (s *source) fault(err error, remedy string) error {
	return &pipeline.InputError{File: s.Name, Position: "byte offset 0", Err: err, Remedy: remedy}
}

// decodeText undoes gzip or bzip2, and turns text with a byte-order mark into plain UTF-8.
func decodeText(raw *bufio.Reader) (text io.Reader, compressed bool, err error) {
	magic, _ := raw.Peek(3)
	text = raw
	switch {
	case bytes.HasPrefix(magic, []byte("\x1f\x8b")):
		text, err = gzip.NewReader(raw)
	case bytes.Equal(magic, []byte("BZh")):
		text = bzip2.NewReader(raw)
	}
	return transform.NewReader(text, unicode.BOMOverride(transform.Nop)), text != io.Reader(raw), err
}

// blocks yields the file's objects in its own order, and counts them.
func (s *source) blocks(ctx context.Context, workers int, task pipeline.Task) osmdata.Stream {
	stream := s.textBlocks(task)
	if s.pbf != nil {
		stream = s.pbf.Blocks(ctx, workers, task.Advance)
	}
	return func(yield func(*osmdata.Block, error) bool) {
		s.objects = 0
		for block, err := range stream {
			if err == nil {
				s.objects += int64(block.Len())
				err = ctx.Err()
			}
			if !yield(block, err) || err != nil {
				return
			}
		}
	}
}

func (s *source) textBlocks(task pipeline.Task) osmdata.Stream {
	return func(yield func(*osmdata.Block, error) bool) {
		input, err := os.Open(s.Path)
		if err != nil {
			yield(nil, err)
			return
		}
		defer input.Close()
		text, _, err := decodeText(bufio.NewReader(io.TeeReader(input, progressWriter{task})))
		if err != nil {
			yield(nil, err)
			return
		}
		s.parse(text, s.Name)(yield)
	}
}

// progressWriter advances a task by the bytes written to it.
type progressWriter struct {
	task pipeline.Task
}

func (w progressWriter) Write(data []byte) (int, error) {
	w.task.Advance(int64(len(data)))
	return len(data), nil
}
