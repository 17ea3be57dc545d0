//go:build e2e

package e2e

import (
	"encoding/json"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"
)

// eachMarket runs a subtest on the release of the example, and of each named extract of the public test data.
func eachMarket(t *testing.T, extracts map[string]string, test func(t *testing.T, dir string)) {
	t.Run("example", func(t *testing.T) { test(t, release(t, "--example")) })
	for name, profile := range extracts {
		t.Run(name, func(t *testing.T) {
			root := os.Getenv("PLACEGATE_TEST_DATA")
			if root == "" {
				t.Skip("set PLACEGATE_TEST_DATA to the test data folder to run this test")
			}
			test(t, release(t, "--osm", filepath.Join(root, "osm", name+".osm.pbf"), "--profile", profile))
		})
	}
}

// exportAll exports every table of a release, and returns the folder and the names of the tables.
func exportAll(t *testing.T, dir, format string, more ...string) (out string, tables []string) {
	t.Helper()
	out = t.TempDir()
	args := append([]string{"export", format, "-C", filepath.Dir(dir), "-o", out, "--private", "--format", "jsonl"}, more...)
	var result struct {
		Tables []struct{ Table string }
	}
	check(t, json.Unmarshal(run(t, "", program(t), args...), &result))
	for _, table := range result.Tables {
		tables = append(tables, table.Table)
	}
	if files, _ := filepath.Glob(filepath.Join(dir, "*.parquet")); len(files) != len(tables) || len(tables) == 0 {
		t.Fatalf("the release has %v, but the export %v", files, tables)
	}
	return out, tables
}

// sameRows has DuckDB compare every value of a table with a relation. Cell gives the SQL of a column's value in that
// relation, or "" to leave the column out.
func sameRows(t *testing.T, dir, table, relation string, cell func(name, sqlType string) string) {
	t.Helper()
	var ours, theirs []string
	described := "SELECT column_name AS name, column_type AS type FROM (DESCRIBE " + table + ")"
	for _, column := range query[struct{ Name, Type string }](t, dir, described) {
		value := cell(column.Name, column.Type)
		if value == "" {
			continue
		}
		// jsonb does not keep the order of keys.
		comparable := "%s"
		if strings.HasPrefix(column.Type, "MAP") {
			comparable = "list_sort(map_entries(%s))"
		}
		ours = append(ours, fmt.Sprintf(comparable, `"`+column.Name+`"`))
		theirs = append(theirs, fmt.Sprintf(comparable, "("+value+")::"+column.Type))
	}
	differences := query[map[string]any](t, dir, fmt.Sprintf(`WITH a AS (SELECT %s FROM %s), b AS (SELECT %s FROM %s)
		SELECT d::VARCHAR FROM ((FROM a EXCEPT ALL FROM b) UNION ALL (FROM b EXCEPT ALL FROM a)) AS d LIMIT 2`,
		strings.Join(ours, ", "), table, strings.Join(theirs, ", "), relation))
	if len(differences) > 0 {
		t.Errorf("%s differs in rows such as %v", table, differences)
	}
}

func isNestedType(sqlType string) bool {
	return strings.HasSuffix(sqlType, "]") || strings.HasPrefix(sqlType, "STRUCT") || strings.HasPrefix(sqlType, "MAP")
}

// jsonCell reads a column from the JSON object p.
func jsonCell(name, sqlType string) string {
	if isNestedType(sqlType) {
		return fmt.Sprintf("(p ->> '%s')::JSON", name)
	}
	return fmt.Sprintf("p ->> '%s'", name)
}

// arrowToParquet has pyarrow check each Arrow file of a folder, and write it as Parquet for DuckDB.
const arrowToParquet = `
import glob, pyarrow.ipc, pyarrow.parquet
for path in glob.glob("*.arrow"):
    table = pyarrow.ipc.open_file(path).read_all()
    table.validate(full=True)
    if "geometry" in table.column_names:
        assert table.schema.field("geometry").metadata[b"ARROW:extension:name"] == b"geoarrow.wkb", path
    if path == "places.arrow":
        assert b"OpenStreetMap contributors" in table.schema.metadata[b"attribution"]
    pyarrow.parquet.write_table(table, path + ".parquet")
`

func TestOtherReadersGetEveryValueBack(t *testing.T) {
	server := startPostgres(t)
	eachMarket(t, map[string]string{"liechtenstein-2013-08-03": "li"}, func(t *testing.T, dir string) {
		arrow, tables := exportAll(t, dir, "arrow")
		run(t, arrow, "python3", "-c", arrowToParquet)
		csv, _ := exportAll(t, dir, "csv", "--verbatim")
		geoJSON, _ := exportAll(t, dir, "geojson")
		placegate(t, server.load(dir, "--private")...)
		database := server.connect(t)

		for _, table := range tables {
			sameRows(t, dir, table, "'"+filepath.Join(arrow, table+".arrow.parquet")+"'", func(name, _ string) string { return `"` + name + `"` })
			checkCSV(t, dir, table, filepath.Join(csv, table+".csv"))
			checkLoaded(t, dir, table, database)
			checkGeoJSON(t, dir, table, filepath.Join(geoJSON, table+".geojson"), database)
		}
	})
}

func checkCSV(t *testing.T, dir, table, path string) {
	t.Helper()
	relation := "read_csv('" + path + `', header = true, delim = ',', quote = '"', all_varchar = true, allow_quoted_nulls = false)`
	sameRows(t, dir, table, relation, func(name, sqlType string) string {
		if isNestedType(sqlType) {
			return `"` + name + `"::JSON`
		}
		return `"` + name + `"`
	})
}

func hasGeometry(database session, table string) bool {
	return database.count("geometry_columns WHERE f_table_schema = 'placegate' AND f_table_name = $1 AND srid = 4326", table) == 1
}

func checkLoaded(t *testing.T, dir, table string, database session) {
	t.Helper()
	object := "to_jsonb(t)"
	if hasGeometry(database, table) {
		object += " || jsonb_build_object('geometry', encode(ST_AsBinary(geometry), 'hex'))"
	}
	dump := filepath.Join(t.TempDir(), "dump.jsonl")
	lines := database.texts("SELECT (" + object + ")::text FROM placegate." + table + " t")
	check(t, os.WriteFile(dump, []byte(strings.Join(lines, "\n")), 0o600))
	sameRows(t, dir, table, "read_ndjson_objects('"+dump+"') AS dump(p)", func(name, sqlType string) string {
		if strings.HasPrefix(sqlType, "GEOMETRY") {
			return "ST_GeomFromWKB(unhex(p ->> 'geometry'))"
		}
		return jsonCell(name, sqlType)
	})
}

// checkGeoJSON leaves the shapes to PostGIS, since DuckDB reads them only with an extension.
func checkGeoJSON(t *testing.T, dir, table, path string, database session) {
	t.Helper()
	relation := "(SELECT unnest(content::JSON -> '$.features[*].properties') AS p FROM read_text('" + path + "'))"
	sameRows(t, dir, table, relation, func(name, sqlType string) string {
		if strings.HasPrefix(sqlType, "GEOMETRY") {
			return ""
		}
		return jsonCell(name, sqlType)
	})
	if !hasGeometry(database, table) {
		return
	}
	text, err := os.ReadFile(path)
	check(t, err)
	// ST_ForcePolygonCCW would reverse lines too.
	const wound = "CASE ST_Dimension(geometry) WHEN 2 THEN ST_ForcePolygonCCW(geometry) ELSE geometry END"
	missing := database.count(`(SELECT ST_AsBinary(`+wound+`) FROM placegate.`+table+` EXCEPT ALL
		SELECT ST_AsBinary(ST_GeomFromGeoJSON(f ->> 'geometry')) FROM json_array_elements($1::text::json -> 'features') f) d`, string(text))
	if missing > 0 {
		t.Errorf("%s lacks %d shapes", path, missing)
	}
}
