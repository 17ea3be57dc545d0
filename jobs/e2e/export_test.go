//go:build e2e

package e2e

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"
)

// eachMarket runs a subtest on the release of the example, and of each named extract of the public test data.
func eachMarket(t *testing.T, extracts map[string]string, test func(t *testing.T, dir string)) {
	t.Run("example", func(t *testing.T) { test(t, openExample(t)) })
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

// openExample releases the example with the newsroom's mail made redistributable, so that no export withholds a row.
func openExample(t *testing.T) string {
	t.Helper()
	dir := t.TempDir()
	placegate(t, "init", dir, "--example")
	const inbox = "mail: example/newsroom/inbox,"
	path := filepath.Join(dir, "placegate.yaml")
	config, err := os.ReadFile(path)
	check(t, err)
	check(t, os.WriteFile(path, []byte(strings.Replace(string(config), inbox, inbox+" redistributable: true,", 1)), 0o600))
	placegate(t, "run", "-C", dir, "--as-of", "2026-07-10")
	return filepath.Join(dir, "current")
}

// exportAll exports every table of a release, and returns the folder.
func exportAll(t *testing.T, dir, format string, more ...string) string {
	t.Helper()
	out := t.TempDir()
	placegate(t, append([]string{"export", format, "-C", filepath.Dir(dir), "-o", out, "--private"}, more...)...)
	return out
}

// parquetTable is a table of a release, as DuckDB describes it.
type parquetTable struct {
	Name    string
	Columns []struct{ Name, Type string }
}

// describeTables leaves out the views that have no file of their own.
func describeTables(t *testing.T, dir string) []parquetTable {
	t.Helper()
	return query[parquetTable](t, dir, `SELECT table_name AS name, list({name: column_name, type: data_type} ORDER BY column_index) AS columns
		FROM duckdb_columns() WHERE NOT internal AND table_name IN (SELECT parse_filename(file, true) FROM glob('*.parquet')) GROUP BY ALL`)
}

// differences returns a query for a row in which a table and a relation differ. Cell gives the SQL of a column's value in
// that relation, or "" to leave the column out.
func (table parquetTable) differences(format, relation string, cell func(name, sqlType string) string) string {
	var ours, theirs []string
	for _, column := range table.Columns {
		value := cell(column.Name, column.Type)
		if value == "" {
			continue
		}
		// jsonb does not keep the order of keys.
		ordered := "%s"
		if strings.HasPrefix(column.Type, "MAP") {
			ordered = "list_sort(map_entries(%s))"
		}
		// JSON has bytes as hexadecimal text.
		own := `"` + column.Name + `"`
		if strings.Contains(column.Type, "shape BLOB") && strings.HasSuffix(value, "::JSON") {
			own = "[struct_update(e, shape := lower(hex(e.shape))::BLOB) FOR e IN " + own + "]"
		}
		ours = append(ours, fmt.Sprintf(ordered, own))
		theirs = append(theirs, fmt.Sprintf(ordered, "("+value+")::"+column.Type))
	}
	return fmt.Sprintf(`(WITH a AS (SELECT %s FROM %s), b AS (SELECT %s FROM %s)
		SELECT '%[2]s as %[5]s: ' || d::VARCHAR AS row FROM ((FROM a EXCEPT ALL FROM b) UNION ALL (FROM b EXCEPT ALL FROM a)) AS d LIMIT 1)`,
		strings.Join(ours, ", "), table.Name, strings.Join(theirs, ", "), relation, format)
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
	t.Parallel()
	server := startPostgres(t)
	eachMarket(t, map[string]string{"liechtenstein-2013-08-03": "li"}, func(t *testing.T, dir string) {
		arrow, csv, geoJSON := exportAll(t, dir, "arrow"), exportAll(t, dir, "csv", "--verbatim"), exportAll(t, dir, "geojson")
		run(t, arrow, "python3", "-c", arrowToParquet)
		placegate(t, server.load(dir, "--private")...)
		database, tables := server.connect(t), describeTables(t, dir)
		if files, _ := filepath.Glob(filepath.Join(dir, "*.parquet")); len(files) != len(tables) || len(files) == 0 {
			t.Fatalf("DuckDB describes %d of the tables %v", len(tables), files)
		}

		var queries []string
		for _, table := range tables {
			if table.Name == "search_index" {
				if _, err := os.Stat(filepath.Join(csv, "search_index.csv")); err == nil {
					t.Error("the search index went out, and it may hold restricted names")
				}
				continue
			}
			collection := filepath.Join(geoJSON, table.Name+".geojson")
			queries = append(queries,
				table.inArrow(filepath.Join(arrow, table.Name+".arrow.parquet")), table.inCSV(filepath.Join(csv, table.Name+".csv")),
				table.inGeoJSON(collection), table.inPostGIS(t, database))
			checkShapes(t, table.Name, collection, database)
		}
		for _, different := range query[struct{ Row string }](t, dir, strings.Join(queries, " UNION ALL ")) {
			t.Error("a value differs in " + different.Row)
		}
	})
}

func (table parquetTable) inArrow(path string) string {
	return table.differences("Arrow", "'"+path+"'", func(name, _ string) string { return `"` + name + `"` })
}

func (table parquetTable) inCSV(path string) string {
	relation := "read_csv('" + path + `', header = true, delim = ',', quote = '"', all_varchar = true, allow_quoted_nulls = false)`
	return table.differences("CSV", relation, func(name, sqlType string) string {
		if isNestedType(sqlType) {
			return `"` + name + `"::JSON`
		}
		return `"` + name + `"`
	})
}

func hasGeometry(database session, table string) bool {
	return database.count("geometry_columns WHERE f_table_schema = 'placegate' AND f_table_name = $1 AND srid = 4326", table) == 1
}

func (table parquetTable) inPostGIS(t *testing.T, database session) string {
	t.Helper()
	object := "to_jsonb(t)"
	if hasGeometry(database, table.Name) {
		object += " || jsonb_build_object('geometry', encode(ST_AsBinary(geometry), 'hex'))"
	}
	dump := filepath.Join(t.TempDir(), "dump.jsonl")
	lines := database.texts("SELECT (" + object + ")::text FROM placegate." + table.Name + " t")
	check(t, os.WriteFile(dump, []byte(strings.Join(lines, "\n")), 0o600))
	return table.differences("PostGIS", "read_ndjson_objects('"+dump+"') AS dump(p)", func(name, sqlType string) string {
		if strings.HasPrefix(sqlType, "GEOMETRY") {
			return "ST_GeomFromWKB(unhex(p ->> 'geometry'))"
		}
		return jsonCell(name, sqlType)
	})
}

func (table parquetTable) inGeoJSON(path string) string {
	relation := "(SELECT unnest(content::JSON -> '$.features[*].properties') AS p FROM read_text('" + path + "'))"
	return table.differences("GeoJSON", relation, func(name, sqlType string) string {
		if strings.HasPrefix(sqlType, "GEOMETRY") {
			return ""
		}
		return jsonCell(name, sqlType)
	})
}

// checkShapes has PostGIS read the geometries of a GeoJSON file, which DuckDB can only with an extension.
func checkShapes(t *testing.T, table, path string, database session) {
	t.Helper()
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
