// With cgo the reference decoder needs the C zlib, which a machine with only Go lacks. `make test` turns cgo off.

//go:build !cgo

package osmpbf

import (
	"os"
	"slices"
	"testing"
	"time"

	"github.com/paulmach/osm"
	reference "github.com/paulmach/osm/osmpbf"

	"github.com/placegate/placegate/stages/internal/osmdata"
	"github.com/placegate/placegate/stages/internal/testenv"
)

func fromReference(read osm.Object) osmdata.Object {
	object := osmdata.Object{Location: osmdata.Nowhere}
	describe := func(objectType osmdata.Type, id int64, version int, changeset osm.ChangesetID, edited time.Time, tags osm.Tags) {
		object.Ref = osmdata.Ref{Type: objectType, ID: id}
		object.Edit = osmdata.Edit{Version: uint32(version), Changeset: uint32(changeset), Time: uint32(edited.Unix())}
		for _, tag := range tags {
			object.Tags = append(object.Tags, osmdata.Tag(tag))
		}
	}
	switch read := read.(type) {
	case *osm.Node:
		describe(osmdata.Node, int64(read.ID), read.Version, read.ChangesetID, read.Timestamp, read.Tags)
		object.Location = osmdata.LocationAt(read.Lon, read.Lat)
	case *osm.Way:
		describe(osmdata.Way, int64(read.ID), read.Version, read.ChangesetID, read.Timestamp, read.Tags)
		for _, node := range read.Nodes {
			object.Nodes = append(object.Nodes, osmdata.WayNode{ID: int64(node.ID), Location: osmdata.Nowhere})
		}
	case *osm.Relation:
		describe(osmdata.Relation, int64(read.ID), read.Version, read.ChangesetID, read.Timestamp, read.Tags)
		for _, member := range read.Members {
			memberType, _ := osmdata.ParseType(string(member.Type))
			object.Members = append(object.Members, osmdata.Member{Ref: osmdata.Ref{Type: memberType, ID: member.Ref}, Role: member.Role})
		}
	}
	return object
}

func TestDelawareMatchesTheReferenceDecoderObjectByObject(t *testing.T) {
	path := testenv.ModuleFile(t, "delaware-latest.osm.pbf")
	input, err := os.Open(path)
	if err != nil {
		t.Fatal(err)
	}
	defer input.Close()
	scanner := reference.New(t.Context(), input, 2)
	defer scanner.Close()
	file, err := Open(path, path)
	if err != nil {
		t.Fatal(err)
	}
	defer file.Close()

	var counts [osmdata.TypeCount]int
	for block, err := range file.Blocks(t.Context(), 4, func(int64) {}) {
		if err != nil {
			t.Fatal(err)
		}
		block.Expand()
		for _, got := range block.Objects {
			if !scanner.Scan() {
				t.Fatalf("the reference ends before %s: %v", got.SourceID(), scanner.Err())
			}
			want := fromReference(scanner.Object())
			if got.Ref != want.Ref || got.Edit != want.Edit || got.Location != want.Location || got.Deleted ||
				!slices.Equal(got.Tags, want.Tags) || !slices.Equal(got.Nodes, want.Nodes) || !slices.Equal(got.Members, want.Members) {
				t.Fatalf("got %+v, want %+v", got, want)
			}
			counts[got.Type]++
		}
		block.Release()
	}
	if scanner.Scan() || counts[osmdata.Node] != 723_870 {
		t.Errorf("stopped after %v objects", counts)
	}
}
