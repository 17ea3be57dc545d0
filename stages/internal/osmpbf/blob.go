package osmpbf

import (
	"bytes"
	"encoding/binary"
	"errors"
	"fmt"
	"io"
	"slices"
	"sync"

	"github.com/klauspost/compress/zlib"
	"github.com/klauspost/compress/zstd"
	"github.com/pierrec/lz4/v4"
)

// The limits that the PBF specification sets.
const (
	maxBlobHeaderBytes = 64 << 10
	maxBlobBytes       = 32 << 20
)

const (
	lengthPrefixBytes = 4
	headerBlobType    = "OSMHeader"
	dataBlobType      = "OSMData"
)

// Field numbers of BlobHeader and Blob.
const (
	blobHeaderType = 1
	blobHeaderSize = 3

	blobRaw     = 1
	blobRawSize = 2
	blobZlib    = 3
	blobLZMA    = 4
	blobBzip2   = 5
	blobLZ4     = 6
	blobZstd    = 7
)

var (
	errTruncated   = errors.New("the file ends inside a block, so it is incomplete")
	errUnsupported = errors.New("placegate cannot read")
)

// blobRef is where a blob lies in its file.
type blobRef struct {
	kind string
	// start is the offset of the length prefix, and body that of the Blob message.
	start, body, end int64
}

// readBlobRef reads the length prefix and BlobHeader at an offset in a file of some size.
func readBlobRef(file io.ReaderAt, start, size int64) (blobRef, error) {
	if start+lengthPrefixBytes > size {
		return blobRef{}, errTruncated
	}
	var prefix [lengthPrefixBytes]byte
	if _, err := file.ReadAt(prefix[:], start); err != nil {
		return blobRef{}, err
	}
	headerBytes := int64(binary.BigEndian.Uint32(prefix[:]))
	if headerBytes == 0 {
		return blobRef{}, errors.New("there are zeros where a block should start")
	}
	if headerBytes > maxBlobHeaderBytes {
		return blobRef{}, fmt.Errorf("a block header claims %d bytes, over the limit of 64 KiB", headerBytes)
	}
	ref := blobRef{start: start, body: start + lengthPrefixBytes + headerBytes}
	if ref.body > size {
		return blobRef{}, errTruncated
	}
	header := cursor{data: make([]byte, headerBytes)}
	if _, err := file.ReadAt(header.data, start+lengthPrefixBytes); err != nil {
		return blobRef{}, err
	}
	var bodyBytes uint64
	for header.more() {
		switch f := header.field(); f.number {
		case blobHeaderType:
			ref.kind = string(f.bytes)
		case blobHeaderSize:
			bodyBytes = f.value()
		}
	}
	switch ref.end = ref.body + int64(bodyBytes); {
	case header.failed || ref.kind == "":
		return blobRef{}, errMalformed
	case bodyBytes > maxBlobBytes:
		return blobRef{}, fmt.Errorf("a block claims %d bytes, over the limit of 32 MiB", bodyBytes)
	case ref.end > size:
		return blobRef{}, errTruncated
	}
	return ref, nil
}

// inflater reads and decompresses blobs, reusing its buffers.
type inflater struct {
	stored, raw []byte
	source      bytes.Reader
	zlib        io.ReadCloser
}

var inflaters = sync.Pool{New: func() any { return new(inflater) }}

var zstdDecoder = sync.OnceValues(func() (*zstd.Decoder, error) {
	return zstd.NewReader(nil, zstd.WithDecoderMaxMemory(maxBlobBytes), zstd.WithDecoderConcurrency(0))
})

// inflate returns the content of a blob. It is valid until the next call.
func (f *inflater) inflate(file io.ReaderAt, ref blobRef) ([]byte, error) {
	f.stored = resize(f.stored, int(ref.end-ref.body))
	if _, err := file.ReadAt(f.stored, ref.body); err != nil {
		return nil, err
	}
	var payload field
	var rawSize uint64
	blob := cursor{data: f.stored}
	for blob.more() {
		switch read := blob.field(); read.number {
		case blobRawSize:
			rawSize = read.value()
		case blobRaw, blobZlib, blobLZMA, blobBzip2, blobLZ4, blobZstd:
			payload = read
		}
	}
	switch {
	case blob.failed || payload.number == 0:
		return nil, errMalformed
	case payload.number == blobRaw:
		return payload.bytes, nil
	case payload.number == blobLZMA || payload.number == blobBzip2:
		return nil, fmt.Errorf("%w blocks compressed with lzma or bzip2", errUnsupported)
	case rawSize > maxBlobBytes:
		return nil, fmt.Errorf("a block claims to expand to %d bytes, over the limit of 32 MiB", rawSize)
	}
	f.raw = resize(f.raw, int(rawSize))
	size, err := f.decompress(payload)
	if err != nil {
		return nil, fmt.Errorf("the block does not decompress: %w", err)
	}
	if size != len(f.raw) {
		return nil, fmt.Errorf("the block does not expand to the %d bytes that it claims", rawSize)
	}
	return f.raw, nil
}

func (f *inflater) decompress(payload field) (size int, err error) {
	switch payload.number {
	case blobLZ4:
		return lz4.UncompressBlock(payload.bytes, f.raw)
	case blobZstd:
		decoder, err := zstdDecoder()
		if err != nil {
			return 0, err
		}
		raw, err := decoder.DecodeAll(payload.bytes, f.raw[:0])
		return copy(f.raw, raw) + max(0, len(raw)-len(f.raw)), err
	default:
		return f.unzlib(payload.bytes)
	}
}

func (f *inflater) unzlib(compressed []byte) (size int, err error) {
	f.source.Reset(compressed)
	if f.zlib == nil {
		f.zlib, err = zlib.NewReader(&f.source)
	} else {
		err = f.zlib.(zlib.Resetter).Reset(&f.source, nil)
	}
	if err != nil {
		return 0, err
	}
	if size, err = io.ReadFull(f.zlib, f.raw); err != nil {
		return 0, err
	}
	// Only reading to the end checks the checksum.
	extra, err := io.CopyN(io.Discard, f.zlib, 1)
	if errors.Is(err, io.EOF) {
		err = nil
	}
	return size + int(extra), err
}

func resize(buffer []byte, size int) []byte {
	return slices.Grow(buffer[:0], size)[:size]
}
