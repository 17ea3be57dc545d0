//go:build e2e

package e2e

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/placegate/placegate/pipeline"
)

// checkTables reads every value of every table of a release, and compares DuckDB's view with the manifest and the docs.
func checkTables(t *testing.T, dir string) {
	t.Helper()
	manifest, err := pipeline.Workspace{Dir: filepath.Dir(dir)}.Manifest("")
	if err != nil {
		t.Fatal(err)
	}
	reference, err := os.ReadFile("../../docs/tables.md")
	if err != nil {
		t.Fatal(err)
	}
	// One query serves all the tables, since starting DuckDB takes longer than reading most.
	released := map[string]int64{}
	var counts []string
	for _, output := range manifest.Outputs {
		if table, isTable := strings.CutSuffix(output.Name, ".parquet"); isTable {
			released[table] = *output.Rows
			counts = append(counts, fmt.Sprintf("%[1]s: (SELECT count(*) FROM %[1]s AS t WHERE length(t::VARCHAR) > 0)", table))
		}
	}
	read := query[struct{ Tables map[string]int64 }](t, dir, "SELECT to_json({"+strings.Join(counts, ", ")+"}) AS tables")[0].Tables
	if diff := cmp.Diff(released, read); diff != "" {
		t.Errorf("rows (-manifest +DuckDB):\n%s", diff)
	}
	described := map[string]bool{}
	for _, column := range query[struct{ View, Name, Type string }](t, dir, `SELECT table_name AS view, column_name AS name,
		regexp_extract(data_type, '^[A-Z]+') AS type FROM duckdb_columns() WHERE NOT internal`) {
		described[column.View] = true
		if documented := "| `" + column.Name + "` | " + column.Type; !strings.Contains(string(reference), documented) {
			t.Errorf("%s.%s is a %s, which is not what docs/tables.md says", column.View, column.Name, column.Type)
		}
		if column.Name == "geometry" && column.Type != "GEOMETRY" {
			t.Errorf("%s.geometry is a %s", column.View, column.Type)
		}
	}
	if len(described) != len(released) {
		t.Errorf("DuckDB describes %d views, but there are %d tables", len(described), len(released))
	}
}

func TestDuckDBOpensEveryTable(t *testing.T) {
	eachExtract(t, func(t *testing.T, path string) {
		dir := release(t, "--osm", path)
		checkTables(t, dir)
		for fault, rows := range map[string]string{
			"a geometry that its status denies": "places WHERE (geometry IS NULL) != (geometry_status IN ('incomplete', 'invalid'))",
			"a bad geometry with no problem":    "places ANTI JOIN problems USING (source_id) WHERE geometry_status != 'ok'",
			"a feature that its tag denies":     "features JOIN places USING (source_id) WHERE tags[tag_key] IS DISTINCT FROM tag_value",
			"a sample of no verdict":            "audit_samples ANTI JOIN verdicts ON verdict_id = id",
			"a verdict with no evidence":        "verdicts WHERE len(evidence) = 0",
			"a score that its terms do not make": "verdicts WHERE " +
				"abs(score - 1 / (1 + pow(2, -list_sum([t.weight FOR t IN terms])))) > 1e-9",
		} {
			if found := count(t, dir, rows); found > 0 {
				t.Errorf("%d rows have %s", found, fault)
			}
		}
	})
}

func TestDuckDBOpensTheExampleAndEmptyTables(t *testing.T) {
	example := release(t, "--example")
	checkTables(t, example)
	const openOnWednesdayNight = "places, unnest(open_minutes) AS t(hours) WHERE 2 * 1440 + 22 * 60 BETWEEN hours.opens AND hours.closes - 1"
	if open := count(t, example, openOnWednesdayNight); open != 7 {
		t.Errorf("%d places are open on Wednesday at 22:00, want 7", open)
	}

	nothing := filepath.Join(t.TempDir(), "nothing.osm")
	if err := os.WriteFile(nothing, []byte("<osm/>"), 0o600); err != nil {
		t.Fatal(err)
	}
	checkTables(t, release(t, "--osm", nothing))
}

func TestTheDemosQueryAnswers(t *testing.T) {
	sql, err := os.ReadFile("../demo.sql")
	if err != nil {
		t.Fatal(err)
	}
	if rows := query[map[string]any](t, release(t, "--osm", delaware(t)), string(sql)); len(rows) != 10 {
		t.Errorf("got %v", rows)
	}
}
