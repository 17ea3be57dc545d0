//go:build e2e

package e2e

import (
	"bytes"
	"encoding/json"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
)

// shapeCounts are a table's rows, and those of them that have a geometry.
type shapeCounts struct {
	Rows, Shapes int64
}

// spatialTables returns what DuckDB finds in each table that has a geometry.
func spatialTables(t *testing.T, dir string) map[string]shapeCounts {
	t.Helper()
	var selects []string
	for _, table := range query[struct{ Name string }](t, dir,
		"SELECT parse_filename(file_name, true) AS name FROM parquet_schema('*.parquet') WHERE name = 'geometry'") {
		selects = append(selects, "SELECT '"+table.Name+"' AS name, count(*) AS rows, count(geometry) AS shapes FROM "+table.Name)
	}
	tables := map[string]shapeCounts{}
	for _, table := range query[struct {
		Name string
		shapeCounts
	}](t, dir, strings.Join(selects, " UNION ALL ")) {
		tables[table.Name] = table.shapeCounts
	}
	if tables["entities"].Shapes == 0 {
		t.Fatalf("the release has no shapes: %v", tables)
	}
	return tables
}

func TestGeoPandasAndGDALOpenEverySpatialTable(t *testing.T) {
	t.Parallel()
	// Between them these have empty tables, null geometries, records and every kind of shape.
	folders := []string{release(t, "--example"), release(t, "--osm", delaware(t))}
	want := map[string]shapeCounts{}
	for _, dir := range folders {
		for name, counts := range spatialTables(t, dir) {
			want[filepath.Join(dir, name+".parquet")] = counts
		}
	}

	t.Run("GeoPandas", func(t *testing.T) {
		const python = "../../build/notebooks/venv/bin/python"
		if _, err := os.Stat(python); err != nil {
			t.Skip("run `make notebooks` first, which installs GeoPandas")
		}
		args := []string{"testdata/read_geopandas.py"}
		for path := range want {
			args = append(args, path)
		}
		var got map[string]shapeCounts
		if err := json.Unmarshal(run(t, "", python, args...), &got); err != nil {
			t.Fatal(err)
		}
		if diff := cmp.Diff(want, got); diff != "" {
			t.Errorf("counts (-DuckDB +GeoPandas):\n%s", diff)
		}
	})

	t.Run("GDAL", func(t *testing.T) {
		if formats, _ := exec.CommandContext(t.Context(), "ogrinfo", "--formats").Output(); !bytes.Contains(formats, []byte("Parquet")) {
			t.Skip("needs an ogrinfo with the Parquet driver, such as conda-forge's libgdal-arrow-parquet")
		}
		for path, counts := range want {
			if got := countInGDAL(t, path); got != counts {
				t.Errorf("%s: GDAL finds %+v, and DuckDB %+v", path, got, counts)
			}
		}
	})
}

// countInGDAL finds the shapes with a spatial filter, which uses the covering.
func countInGDAL(t *testing.T, path string) shapeCounts {
	t.Helper()
	features := func(filter ...string) int64 {
		var info struct {
			Layers []struct {
				FeatureCount   int64
				GeometryFields []struct{ CoordinateSystem struct{ WKT string } }
			}
		}
		if err := json.Unmarshal(run(t, "", "ogrinfo", append(filter, "-json", path)...), &info); err != nil {
			t.Fatal(err)
		}
		layer := info.Layers[0]
		if len(layer.GeometryFields) != 1 || !strings.Contains(layer.GeometryFields[0].CoordinateSystem.WKT, "WGS 84") {
			t.Errorf("%s has the geometry columns %v", path, layer.GeometryFields)
		}
		return layer.FeatureCount
	}
	return shapeCounts{Rows: features(), Shapes: features("-spat", "-180", "-90", "180", "90")}
}
