package osmpbf

import (
	"errors"
	"fmt"
	"math"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"
	"github.com/google/go-cmp/cmp/cmpopts"

	"github.com/placegate/placegate/pipeline"
	"github.com/placegate/placegate/stages/internal/osmdata"
)

var (
	cafe     = osmdata.Tags{{Key: "amenity", Value: "cafe"}}
	denseTwo = slices.Concat(deltas(1, -2, 7), deltas(8, 20, -40), deltas(9, 10, 30), list(10, 1, 2, 0, 0))
	aWay     = message(3, number(1, 5), list(2, 1), list(3, 2), deltas(8, -2, 7))
)

func node(id int64, x, y int32, tags osmdata.Tags, edit osmdata.Edit) osmdata.Object {
	return osmdata.Object{Ref: osmdata.Ref{ID: id}, Location: osmdata.Location{X: x, Y: y}, Tags: tags, Edit: edit}
}

func way(first, second osmdata.Location) osmdata.Object {
	nodes := []osmdata.WayNode{{ID: -2, Location: first}, {ID: 7, Location: second}}
	return osmdata.Object{Ref: osmdata.Ref{Type: osmdata.Way, ID: 5}, Location: osmdata.Nowhere, Tags: cafe, Nodes: nodes}
}

var encodings = map[string]struct {
	block []byte
	want  []osmdata.Object
}{
	"dense nodes with no metadata": {
		primitiveBlock(message(2, denseTwo)),
		[]osmdata.Object{node(-2, 10, 20, cafe, osmdata.Edit{}), node(7, 30, -40, nil, osmdata.Edit{})},
	},
	"dense nodes with only version and timestamp": {
		primitiveBlock(message(2, denseTwo, message(5, list(1, 3, 4), deltas(2, 100, 90)))),
		[]osmdata.Object{node(-2, 10, 20, cafe, osmdata.Edit{Version: 3, Time: 100}), node(7, 30, -40, nil, osmdata.Edit{Version: 4, Time: 90})},
	},
	"a plain node": {
		primitiveBlock(message(1, signedNumber(1, -2), list(2, 1), list(3, 2), signedNumber(8, 20), signedNumber(9, 10),
			message(4, number(1, -1), number(2, 100), number(3, 9)))),
		[]osmdata.Object{node(-2, 10, 20, cafe, osmdata.Edit{Changeset: 9, Time: 100})},
	},
	"other scales": {
		primitiveBlock(message(2, deltas(1, 1), deltas(8, 2), deltas(9, 3), message(5, deltas(2, 5))),
			number(17, 1000), number(18, 60_000), number(19, 100), number(20, -500)),
		[]osmdata.Object{node(1, 25, 21, nil, osmdata.Edit{Time: 300})},
	},
	"a node off the globe": {
		primitiveBlock(message(2, deltas(1, 1), deltas(8, 900_000_001), deltas(9, 0))),
		[]osmdata.Object{{Ref: osmdata.Ref{ID: 1}, Location: osmdata.Nowhere}},
	},
	"dense nodes between plain ones, one of them deleted": {
		primitiveBlock(slices.Concat(message(1, signedNumber(1, -9), signedNumber(8, 2), signedNumber(9, 1)),
			message(2, denseTwo, message(5, list(6, 1, 0))), message(1, signedNumber(1, 8), signedNumber(8, 2), signedNumber(9, 1)))),
		[]osmdata.Object{
			node(-9, 1, 2, nil, osmdata.Edit{}), node(-2, 10, 20, cafe, osmdata.Edit{}),
			{Ref: osmdata.Ref{ID: 7}, Location: osmdata.Location{X: 30, Y: -40}, Deleted: true}, node(8, 1, 2, nil, osmdata.Edit{}),
		},
	},
	"a way with the largest id among its nodes": {
		primitiveBlock(message(3, number(1, 5), deltas(8, 1, math.MaxInt64))),
		[]osmdata.Object{{
			Ref: osmdata.Ref{Type: osmdata.Way, ID: 5}, Location: osmdata.Nowhere,
			Nodes: []osmdata.WayNode{{ID: 1, Location: osmdata.Nowhere}, {ID: math.MaxInt64, Location: osmdata.Nowhere}},
		}},
	},
	"a way": {primitiveBlock(aWay), []osmdata.Object{way(osmdata.Nowhere, osmdata.Nowhere)}},
	"locations on a way": {
		primitiveBlock(message(3, number(1, 5), list(2, 1), list(3, 2), deltas(8, -2, 7), deltas(9, 20, -40), deltas(10, 10, 30))),
		[]osmdata.Object{way(osmdata.Location{X: 10, Y: 20}, osmdata.Location{X: 30, Y: -40})},
	},
	"a deleted relation": {
		primitiveBlock(message(4, number(1, 9), message(4, number(6, 0)), list(8, 3), deltas(9, 5), list(10, 1))),
		[]osmdata.Object{{
			Ref: osmdata.Ref{Type: osmdata.Relation, ID: 9}, Location: osmdata.Nowhere, Deleted: true,
			Members: []osmdata.Member{{Ref: osmdata.Ref{Type: osmdata.Way, ID: 5}, Role: "outer"}},
		}},
	},
}

func TestEveryEncoding(t *testing.T) {
	for name, test := range encodings {
		for compression := range compressors {
			got, err := readAll(fileOf(compression, test.block))
			if diff := cmp.Diff(test.want, got, cmpopts.EquateEmpty()); err != nil || diff != "" {
				t.Errorf("%s, %s: %v\n%s", name, compression, err, diff)
			}
		}
	}
}

func TestAHugeBlockComesInOrder(t *testing.T) {
	ids := make([]int64, 1_500_000)
	for i := range ids {
		ids[i] = int64(i)
	}
	content := fileOf("zstd", primitiveBlock(message(2, deltas(1, ids...), deltas(8, ids...), deltas(9, ids...))))
	path := filepath.Join(t.TempDir(), "huge.pbf")
	if err := os.WriteFile(path, content, 0o600); err != nil {
		t.Fatal(err)
	}
	file, err := Open(path, path)
	if err != nil {
		t.Fatal(err)
	}
	defer file.Close()
	next := 0
	for block, err := range file.Blocks(t.Context(), 2, func(int64) {}) {
		if err != nil || block.Points[0].ID != int64(next) || block.Len() > 10_000 {
			t.Fatalf("at %d: %v", next, err)
		}
		next += block.Len()
		block.Release()
	}
	if next != len(ids) {
		t.Errorf("got %d nodes", next)
	}
}

func TestDenseNodesKeepTheirTagsWhenTheseOverfillABlock(t *testing.T) {
	const tagsEach = osmdata.MaxParts/2 + 1
	tagged := append(slices.Repeat([]int64{1, 2}, tagsEach), 0)
	ids := []int64{1, 2, 3, 4, 5}
	tags := list(10, slices.Concat(tagged, tagged, []int64{0}, tagged, []int64{0})...)
	nodes, err := readAll(fileOf("zstd", primitiveBlock(message(2, deltas(1, ids...), deltas(8, ids...), deltas(9, ids...), tags))))
	if err != nil || len(nodes) != len(ids) {
		t.Fatalf("got %d nodes, %v", len(nodes), err)
	}
	for i, want := range []int{tagsEach, tagsEach, 0, tagsEach, 0} {
		if got := nodes[i]; got.ID != ids[i] || got.Location.X != int32(ids[i]) || len(got.Tags) != want {
			t.Errorf("node %d has the id %d, the location %v and %d tags", i, got.ID, got.Location, len(got.Tags))
		}
	}
}

func TestAFileCutInsideAnyBlockIsRefused(t *testing.T) {
	nodes := primitiveBlock(message(2, denseTwo))
	whole := fileOf("zlib", nodes, primitiveBlock(aWay))
	blockStart := 0
	for size := 1; size < len(whole); size++ {
		_, err := readAll(whole[:size])
		if size == len(headerFrame()) || size == len(fileOf("zlib", nodes)) {
			// A cut between blocks leaves a valid file, which only the release guard can catch.
			if blockStart = size; err != nil {
				t.Fatalf("cut between blocks: %v", err)
			}
			continue
		}
		want := fmt.Sprintf("test.pbf: block at byte offset %d: the file ends inside a block", blockStart)
		if err == nil || !strings.HasPrefix(err.Error(), want) || !IsPBF(whole[:size]) {
			t.Fatalf("cut at %d: %v", size, err)
		}
	}
}

func TestBadFilesNameTheirFault(t *testing.T) {
	withBlob := func(blob ...[]byte) []byte { return append(headerFrame(), frame("OSMData", slices.Concat(blob...))...) }
	flipped := fileOf("zlib", primitiveBlock(aWay))
	flipped[len(flipped)-1] ^= 1
	for want, content := range map[string][]byte{
		"does not decompress":          flipped,
		"does not start with an OSM":   frame("OSMData", message(1, primitiveBlock(aWay))),
		"zeros where a block":          append(headerFrame(), make([]byte, 64)...),
		"over the limit of 64 KiB":     append(headerFrame(), 0, 1, 0, 1),
		"expand to 4000000000 bytes":   withBlob(number(2, 4e9), message(3, nil)),
		"lzma":                         withBlob(message(4, []byte("x"))),
		`require the feature "Future"`: headerFrame(message(4, []byte("Future"))),
		"unknown type":                 append(headerFrame(), frame("OSMDatb", nil)...),
		"string that its table lacks":  fileOf("raw", primitiveBlock(message(3, number(1, 5), list(2, 99), list(3, 2)))),
		"lists differ in length":       fileOf("raw", primitiveBlock(message(2, deltas(1, 1, 2), deltas(8, 1), deltas(9, 1, 2)))),
		"malformed at way/5":           fileOf("raw", primitiveBlock(message(3, number(1, 5), message(8, []byte{2, 0x80})))),
		"malformed at relation/9":      fileOf("raw", primitiveBlock(message(4, number(1, 9), list(8, 3), deltas(9, 5), list(10, 7)))),
		"way/5 has more than the limit": fileOf("zstd",
			primitiveBlock(message(3, number(1, 5), deltas(8, make([]int64, osmdata.MaxParts+1)...)))),
	} {
		_, err := readAll(content)
		var fault *pipeline.InputError
		if !errors.As(err, &fault) || !strings.Contains(err.Error(), want) || fault.Position == "" || fault.Remedy == "" {
			t.Errorf("got %v, want %q", err, want)
		}
	}
}

func TestHeader(t *testing.T) {
	path := filepath.Join(t.TempDir(), "header.pbf")
	content := headerFrame(message(4, []byte("HistoricalInformation")), number(32, 1e9), number(33, 42), message(34, []byte("updates")))
	if err := os.WriteFile(path, content, 0o600); err != nil {
		t.Fatal(err)
	}
	want := Header{History: true, ReplicationURL: "updates", ReplicationSequence: 42, ReplicationTime: time.Unix(1e9, 0).UTC()}
	if got, err := ReadHeader(path); err != nil || got != want {
		t.Errorf("got %+v, %v", got, err)
	}
}

// FuzzFile reads its input both as a whole file and as the content of one block, which compression would hide from the fuzzer.
func FuzzFile(f *testing.F) {
	for _, test := range encodings {
		f.Add(test.block)
		for compression := range compressors {
			f.Add(fileOf(compression, test.block))
		}
	}
	f.Fuzz(func(t *testing.T, content []byte) {
		for _, file := range [][]byte{content, fileOf("raw", content)} {
			objects, err := readAll(file)
			if err != nil && !errors.As(err, new(*pipeline.InputError)) {
				t.Fatalf("not reported as bad input: %v", err)
			}
			for _, object := range objects {
				at := object.Location
				if object.Type >= osmdata.TypeCount || at != osmdata.Nowhere && osmdata.NewLocation(int64(at.X), int64(at.Y)) != at {
					t.Fatalf("impossible object %+v", object)
				}
			}
		}
	})
}
