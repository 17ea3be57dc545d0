//go:build e2e

package e2e

import (
	"bytes"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/peterstace/simplefeatures/geom"
	"github.com/twpayne/go-geom/encoding/ewkbhex"
	"github.com/twpayne/go-geom/encoding/wkb"

	"github.com/placegate/placegate/pipeline"
	"github.com/placegate/placegate/schemas"
)

// osmiumPolygons returns the area that osmium makes of each closed way and each relation, whatever its tags.
func osmiumPolygons(t *testing.T, path string) map[schemas.SourceID]geom.Geometry {
	t.Helper()
	polygons := map[schemas.SourceID]geom.Geometry{}
	for line := range bytes.Lines(run(t, "", "osmium", "export", "-f", "pg", "-a", "type,id", "--geometry-types=polygon", path)) {
		fields := strings.SplitN(string(line), "\t", 4)
		polygon, err := ewkbhex.Decode(fields[0])
		if err != nil {
			t.Fatal(err)
		}
		plain, err := wkb.Marshal(polygon, wkb.NDR)
		if err != nil {
			t.Fatal(err)
		}
		if polygons[schemas.SourceID(fields[1]+"/"+fields[2])], err = geom.UnmarshalWKB(plain, geom.NoValidate{}); err != nil {
			t.Fatal(err)
		}
	}
	return polygons
}

func sameShape(ours, theirs geom.Geometry) bool {
	if polygon, single := ours.AsPolygon(); single {
		ours = polygon.AsMultiPolygon().AsGeometry()
	}
	if geom.ExactEquals(ours, theirs, geom.IgnoreOrder) {
		return true
	}
	equal, err := geom.Equals(ours, theirs)
	return err == nil && equal
}

func TestPolygonsAreValidAndAgreeWithOsmium(t *testing.T) {
	t.Parallel()
	eachExtract(t, func(t *testing.T, path string) {
		dir := t.TempDir()
		placegate(t, "extract", path, "-o", dir, "--all")
		theirs := osmiumPolygons(t, path)
		agreed, repaired := 0, 0
		for place, err := range pipeline.ReadTable(dir, schemas.Places) {
			if err != nil {
				t.Fatal(err)
			}
			want, known := theirs[place.SourceID]
			if place.AreaM2 == 0 {
				// A closed way may be a line for us, but nothing that osmium builds may be lost.
				if known && place.Geometry == nil {
					t.Errorf("%s is %s, but osmium builds it", place.SourceID, place.GeometryStatus)
				}
				continue
			}
			switch got, err := geom.UnmarshalWKB(place.Geometry); {
			case err != nil:
				t.Errorf("%s is not valid: %v", place.SourceID, err)
			case known && sameShape(got, want):
				agreed++
			case place.GeometryStatus == schemas.GeometryRepaired:
				repaired++
			case known:
				t.Errorf("%s differs from osmium's", place.SourceID)
			case osmiumSkips(place):
			default:
				t.Errorf("osmium does not build %s", place.SourceID)
			}
		}
		t.Logf("%d polygons agree; %d more are repaired where osmium has another shape or none", agreed, repaired)
	})
}

// osmiumSkips reports a relation that osmium takes for untagged, or that has no type.
func osmiumSkips(place schemas.Place) bool {
	isRelation := strings.HasPrefix(string(place.SourceID), "relation/")
	return isRelation && (len(place.Tags.Pairs) == 1 || place.Tags.Get("type") == "")
}

func TestAFileCutBetweenBlocksIsHeld(t *testing.T) {
	t.Parallel()
	dir := t.TempDir()
	input := filepath.Join(dir, "input.osm.pbf")
	run(t, "", "osmium", "cat", delaware(t), "-o", input)
	whole, err := os.ReadFile(input)
	if err != nil {
		t.Fatal(err)
	}
	placegate(t, "init", dir, "--osm", input)
	placegate(t, "run", "-C", dir)

	// A block starts with four bytes of length and two of field header, and then its type.
	lastBlock := bytes.LastIndex(whole, []byte("OSMData")) - 6
	for size, want := range map[int]int{lastBlock: 4, lastBlock + 4: 3, len(whole) - 1: 3} {
		if err := os.WriteFile(input, whole[:size], 0o600); err != nil {
			t.Fatal(err)
		}
		if got := exitCode(t, "run", "-C", dir); got != want {
			t.Errorf("cut to %d bytes: exit code %d, want %d", size, got, want)
		}
	}
	placegate(t, "verify", "-C", dir)
}
