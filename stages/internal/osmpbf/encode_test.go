package osmpbf

import (
	"bytes"
	"compress/zlib"
	"context"
	"encoding/binary"
	"slices"

	"github.com/klauspost/compress/zstd"
	"github.com/pierrec/lz4/v4"
	"google.golang.org/protobuf/encoding/protowire"

	"github.com/placegate/placegate/stages/internal/osmdata"
)

// These helpers build files with the Protocol Buffers library and the specification's own field numbers,
// so that they share nothing with the decoder.

func message(number protowire.Number, fields ...[]byte) []byte {
	return protowire.AppendBytes(protowire.AppendTag(nil, number, protowire.BytesType), slices.Concat(fields...))
}

func number(field protowire.Number, value int64) []byte {
	return protowire.AppendVarint(protowire.AppendTag(nil, field, protowire.VarintType), uint64(value))
}

func signedNumber(field protowire.Number, value int64) []byte {
	return number(field, int64(protowire.EncodeZigZag(value)))
}

func list(field protowire.Number, values ...int64) []byte {
	var packed []byte
	for _, value := range values {
		packed = protowire.AppendVarint(packed, uint64(value))
	}
	return message(field, packed)
}

func deltas(field protowire.Number, values ...int64) []byte {
	steps, previous := make([]int64, len(values)), int64(0)
	for i, value := range values {
		steps[i], previous = int64(protowire.EncodeZigZag(value-previous)), value
	}
	return list(field, steps...)
}

// primitiveBlock has the strings "amenity" (1), "cafe" (2) and "outer" (3).
func primitiveBlock(group []byte, scales ...[]byte) []byte {
	var table []byte
	for _, text := range []string{"", "amenity", "cafe", "outer"} {
		table = append(table, message(1, []byte(text))...)
	}
	return slices.Concat(message(1, table), message(2, group), slices.Concat(scales...))
}

var compressors = map[string]func(raw []byte) []byte{
	"raw": func(raw []byte) []byte { return message(1, raw) },
	"zlib": func(raw []byte) []byte {
		var out bytes.Buffer
		writer := zlib.NewWriter(&out)
		_, _ = writer.Write(raw)
		writer.Close()
		return slices.Concat(number(2, int64(len(raw))), message(3, out.Bytes()))
	},
	"lz4": func(raw []byte) []byte {
		out := make([]byte, lz4.CompressBlockBound(len(raw)))
		size, _ := lz4.CompressBlock(raw, out, nil)
		return slices.Concat(number(2, int64(len(raw))), message(6, out[:size]))
	},
	"zstd": func(raw []byte) []byte {
		encoder, _ := zstd.NewWriter(nil)
		return slices.Concat(number(2, int64(len(raw))), message(7, encoder.EncodeAll(raw, nil)))
	},
}

func frame(kind string, blob []byte) []byte {
	header := slices.Concat(message(1, []byte(kind)), number(3, int64(len(blob))))
	return slices.Concat(binary.BigEndian.AppendUint32(nil, uint32(len(header))), header, blob)
}

func headerFrame(fields ...[]byte) []byte {
	return frame("OSMHeader", message(1, message(4, []byte("OsmSchema-V0.6")), slices.Concat(fields...)))
}

func fileOf(compression string, blocks ...[]byte) []byte {
	file := headerFrame()
	for _, block := range blocks {
		file = append(file, frame("OSMData", compressors[compression](block))...)
	}
	return file
}

// readAll never releases a block, so the objects stay valid.
func readAll(content []byte) ([]osmdata.Object, error) {
	file := &File{name: "test.pbf", data: bytes.NewReader(content)}
	if err := file.scan(int64(len(content))); err != nil {
		return nil, err
	}
	var objects []osmdata.Object
	for block, err := range file.Blocks(context.Background(), 2, func(int64) {}) {
		if err != nil {
			return nil, err
		}
		block.Expand()
		objects = append(objects, block.Objects...)
	}
	return objects, nil
}
