package parquetio

import (
	"bytes"
	"encoding/json"
	"math/rand/v2"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"testing"

	"github.com/apache/arrow/go/v17/arrow"
	"github.com/apache/arrow/go/v17/arrow/memory"
	"github.com/apache/arrow/go/v17/parquet/file"
	"github.com/apache/arrow/go/v17/parquet/pqarrow"
	"github.com/google/go-cmp/cmp"
	"github.com/google/go-cmp/cmp/cmpopts"

	"github.com/placegate/placegate/schemas"
)

var (
	pointWKB = append([]byte{1, 1, 0, 0, 0}, make([]byte, 16)...)
	lineWKB  = []byte{1, 2, 0, 0, 0, 0, 0, 0, 0}
)

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func writeRows[Row any](t *testing.T, rows []Row, groupRows, workers int) string {
	t.Helper()
	path := filepath.Join(t.TempDir(), "table.parquet")
	count, err := Write(t.Context(), path, workers, func(yield func(Group[Row], error) bool) {
		for group := range slices.Chunk(rows, groupRows) {
			yield(slices.Chunk(group, 100), nil)
		}
	})
	must(t, err)
	if count != int64(len(rows)) {
		t.Fatalf("wrote %d of %d rows", count, len(rows))
	}
	return path
}

func readRows[Row any](t *testing.T, path string, filters ...Filter) []Row {
	t.Helper()
	var rows []Row
	for row, err := range Read[Row](path, 1, filters...) {
		must(t, err)
		rows = append(rows, row)
	}
	return rows
}

// sparsePlaces have a geometry in about one row of thirty, and the pattern of nulls that parquet-go 0.32 wrote as values.
func sparsePlaces(count int) (places []schemas.Place, withGeometry int) {
	random := rand.New(rand.NewPCG(1, 2))
	for i := range count {
		place := schemas.Place{SourceID: schemas.SourceID("node/" + strconv.Itoa(i)), Kind: schemas.KindBuilding}
		if i == 1 || i >= 64 && random.IntN(30) == 0 {
			place.Kind, place.Geometry, place.BBox = schemas.KindPOI, pointWKB, &schemas.Box{}
			place.Tags.Pairs = []schemas.Tag{{Key: "amenity", Value: "cafe"}, {Key: "name", Value: "Café"}}
			withGeometry++
		}
		places = append(places, place)
	}
	return places, withGeometry
}

func TestEveryRowComesBackInOrderAtAnyWorkerCount(t *testing.T) {
	places, withGeometry := sparsePlaces(10_000)
	one, eight := writeRows(t, places, 1000, 1), writeRows(t, places, 1000, 8)
	if diff := cmp.Diff(places, readRows[schemas.Place](t, eight), cmpopts.EquateEmpty()); diff != "" {
		t.Error(diff)
	}
	oneBytes, _ := os.ReadFile(one)
	eightBytes, _ := os.ReadFile(eight)
	if !bytes.Equal(oneBytes, eightBytes) {
		t.Error("the bytes depend on the workers")
	}

	type view struct {
		Kind  string            `parquet:"kind"`
		Tags  map[string]string `parquet:"tags"`
		Later string            `parquet:"added_in_a_later_version,optional"`
	}
	pois := readRows[view](t, one, Filter{Column: "kind", Values: []string{"poi"}})
	if len(pois) != withGeometry || pois[0].Tags["name"] != "Café" || pois[0].Later != "" {
		t.Errorf("got %d rows, the first %+v", len(pois), pois[0])
	}
}

func TestArrowReadsTheSameTable(t *testing.T) {
	places, withGeometry := sparsePlaces(3000)
	reader, err := file.OpenParquetFile(writeRows(t, places, 1000, 2), false)
	must(t, err)
	defer reader.Close()
	arrowReader, err := pqarrow.NewFileReader(reader, pqarrow.ArrowReadProperties{BatchSize: 1024}, memory.DefaultAllocator)
	must(t, err)
	table, err := arrowReader.ReadTable(t.Context())
	must(t, err)
	defer table.Release()

	column := func(name string) *arrow.Column { return table.Column(table.Schema().FieldIndices(name)[0]) }
	if nulls := column("geometry").NullN(); table.NumRows() != 3000 || reader.NumRowGroups() != 3 || nulls != 3000-withGeometry {
		t.Errorf("got %d rows in %d groups, with %d null geometries", table.NumRows(), reader.NumRowGroups(), nulls)
	}
	if got := column("tags").DataType().ID(); got != arrow.MAP {
		t.Errorf("tags is a %v", got)
	}
}

func geometryTypesOf(t *testing.T, path string) []string {
	t.Helper()
	table, closeTable, err := open(path)
	must(t, err)
	defer closeTable()
	text, _ := table.Lookup(geoKey)
	var metadata struct {
		Columns map[string]struct {
			Types []string `json:"geometry_types"`
			CRS   any      `json:"crs"`
		}
	}
	must(t, json.Unmarshal([]byte(text), &metadata))
	column := metadata.Columns[geometryColumn]
	if column.Types == nil || column.CRS != nil {
		t.Errorf("DuckDB would refuse the metadata %s", text)
	}
	return column.Types
}

func TestJoinKeepsOrderAndListsEveryGeometryType(t *testing.T) {
	empty := writeRows(t, []schemas.Problem{}, 10, 1)
	if types := geometryTypesOf(t, empty); len(types) != 0 {
		t.Errorf("an empty table lists %v", types)
	}
	first := writeRows(t, []schemas.Problem{{SourceID: "z", Geometry: lineWKB}}, 10, 1)
	second := writeRows(t, []schemas.Problem{{SourceID: "a", Geometry: pointWKB}, {SourceID: "b"}}, 10, 1)
	joined := filepath.Join(t.TempDir(), "joined.parquet")
	count, err := Join(joined, []string{empty, first, second})
	must(t, err)
	if rows := readRows[schemas.Problem](t, joined); count != 3 || rows[0].SourceID != "z" || rows[2].SourceID != "b" {
		t.Errorf("got %d rows: %v", count, rows)
	}
	if types := geometryTypesOf(t, joined); !slices.Equal(types, []string{"Point", "LineString"}) {
		t.Errorf("the joined table lists %v", types)
	}
}
