// Package osmpbf reads OpenStreetMap PBF files, decoding blocks in parallel and yielding them in file order.
//
// It reads dense and plain nodes; raw, zlib, lz4 and zstd blobs; files with or without metadata; and locations on ways.
// Every fault is a [pipeline.InputError] with the offset of its block.
package osmpbf

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"io"
	"iter"
	"os"

	"github.com/sourcegraph/conc"
	"github.com/sourcegraph/conc/stream"

	"github.com/placegate/placegate/pipeline"
	"github.com/placegate/placegate/stages/internal/osmdata"
)

// blocksAhead holds the usual blob of 8,000 nodes or ways. The rest of a larger one, of long relations or of millions of
// objects, is decoded only as fast as it is used, to bound memory.
const blocksAhead = 16

// File is an open PBF file.
type File struct {
	Header Header

	name   string
	data   io.ReaderAt
	closer io.Closer
	blobs  []blobRef
}

// IsPBF reports whether the first bytes of a file are those of a PBF file, whole or cut short.
func IsPBF(start []byte) bool {
	const signatureWithin = 32
	start = start[:min(len(start), signatureWithin)]
	// The length of the first BlobHeader is small, so it starts with zeros, and its type follows.
	opening := len(start) > 0 && len(bytes.TrimLeft(start[:min(len(start), lengthPrefixBytes-1)], "\x00")) == 0
	return bytes.Contains(start, []byte(headerBlobType)) || opening && len(start) < signatureWithin
}

// Open opens the file at path, calling it name in messages. It walks the block headers at once, so that a file that
// was cut short is refused before any work is done.
func Open(path, name string) (*File, error) {
	input, err := os.Open(path)
	if err != nil {
		return nil, err
	}
	info, err := input.Stat()
	if err != nil {
		return nil, errors.Join(err, input.Close())
	}
	file := &File{name: name, data: input, closer: input}
	if err := file.scan(info.Size()); err != nil {
		input.Close()
		return nil, err
	}
	return file, nil
}

// Close closes the file.
func (f *File) Close() error {
	return f.closer.Close()
}

func (f *File) scan(size int64) error {
	for offset := int64(0); offset < size || offset == 0; {
		ref, err := readBlobRef(f.data, offset, size)
		switch {
		case err != nil:
		case ref.kind == headerBlobType:
			err = f.readHeader(ref)
		case offset == 0:
			err = errors.New("the file does not start with an OSM header")
		case ref.kind == dataBlobType:
			f.blobs = append(f.blobs, ref)
		default:
			// The specification says to skip unknown blocks, but none is in use, and a damaged name would lose data unseen.
			err = fmt.Errorf("the block has the unknown type %q", ref.kind)
		}
		if err != nil {
			return f.fault(offset, err)
		}
		offset = ref.end
	}
	return nil
}

func (f *File) readHeader(ref blobRef) error {
	data, err := new(inflater).inflate(f.data, ref)
	if err == nil {
		f.Header, err = parseHeader(data)
	}
	return err
}

func (f *File) fault(offset int64, err error) error {
	remedy := "the file is damaged: download or copy it again"
	switch {
	case errors.Is(err, errTruncated):
		remedy = "it was probably truncated: download or copy it again"
	case errors.Is(err, errUnsupported):
		remedy = "convert it with `osmium cat`, or get it as a standard PBF"
	}
	return &pipeline.InputError{File: f.name, Position: fmt.Sprintf("block at byte offset %d", offset), Err: err, Remedy: remedy}
}

// Blocks yields the file's objects, decoding on up to workers goroutines. It tells advance the bytes of the file that it has used.
func (f *File) Blocks(ctx context.Context, workers int, advance func(bytes int64)) osmdata.Stream {
	return func(yield func(*osmdata.Block, error) bool) {
		ctx, stop := context.WithCancelCause(ctx)
		decoded := make(chan *osmdata.Block, 1)
		var decoding conc.WaitGroup
		defer decoding.Wait()
		defer stop(nil)

		send := func(block *osmdata.Block) bool {
			select {
			case decoded <- block:
			case <-ctx.Done():
			}
			return ctx.Err() == nil
		}
		decoding.Go(func() {
			defer close(decoded)
			tasks := stream.New().WithMaxGoroutines(workers)
			for _, ref := range f.blobs {
				if ctx.Err() != nil {
					break
				}
				tasks.Go(func() stream.Callback {
					deliver := f.decode(ref)
					return func() {
						if err := deliver(send); err != nil {
							stop(f.fault(ref.start, err))
						}
						advance(ref.end - ref.start)
					}
				})
			}
			tasks.Wait()
		})

		for block := range decoded {
			if !yield(block, nil) {
				return
			}
		}
		if err := context.Cause(ctx); err != nil {
			yield(nil, err)
		}
	}
}

// decode does as much of a blob's work as can be done ahead of its turn, and returns a function that does the rest.
func (f *File) decode(ref blobRef) func(send func(*osmdata.Block) bool) error {
	var err error
	next, stop := iter.Pull(func(yield func(*osmdata.Block) bool) {
		inflater := inflaters.Get().(*inflater)
		defer inflaters.Put(inflater)
		var data []byte
		if data, err = inflater.inflate(f.data, ref); err == nil {
			err = decodeBlock(data, yield)
		}
	})
	var ready []*osmdata.Block
	block, more := next()
	for ; more && len(ready) < blocksAhead; block, more = next() {
		ready = append(ready, block)
	}
	return func(send func(*osmdata.Block) bool) error {
		defer stop()
		for _, early := range ready {
			if err != nil || !send(early) {
				return err
			}
		}
		for more && send(block) {
			block, more = next()
		}
		return err
	}
}
