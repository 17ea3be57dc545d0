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
		if table, isTable := strings.CutSuffix(output.Name, ".parquet"); isTable && !strings.Contains(table, "/") {
			released[table] = *output.Rows
			counts = append(counts, fmt.Sprintf("%[1]s: (SELECT count(*) FROM %[1]s AS t WHERE length(t::VARCHAR) > 0)", table))
		}
	}
	read := query[struct{ Tables map[string]int64 }](t, dir, "SELECT to_json({"+strings.Join(counts, ", ")+"}) AS tables")[0].Tables
	if diff := cmp.Diff(released, read); diff != "" {
		t.Errorf("rows (-manifest +DuckDB):\n%s", diff)
	}
	described := map[string]bool{}
	for _, column := range query[struct{ View, Name, Type, Comment string }](t, dir, `SELECT table_name AS view, column_name AS name,
		regexp_extract(data_type, '^[A-Z]+') AS type, comment FROM duckdb_columns() WHERE NOT internal`) {
		if column.Comment == "" {
			t.Errorf("%s.%s has no comment", column.View, column.Name)
		}
		if _, isTable := released[column.View]; !isTable {
			continue
		}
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
	checkJoinedViews(t, dir)
}

// checkJoinedViews reads every value of the views that join tables, and checks that no join loses a row or doubles one.
func checkJoinedViews(t *testing.T, dir string) {
	t.Helper()
	var comparisons []string
	for view, rows := range map[string]string{
		"place_details":   "entities WHERE status = 'active'",
		"ancestors":       "place_details, unnest(ancestor_ids)",
		"change_details":  "changes",
		"source_details":  "(SELECT source_id FROM places UNION SELECT source_id FROM records UNION SELECT source_id FROM sources)",
		"verdict_details": "verdicts",
		"link_details":    "verdicts WHERE fact_type = 'same_place'",
		"queue_details":   "queue",
	} {
		const compare = "SELECT '%[1]s' AS view, count(*) AS got, (SELECT count(*) FROM %[2]s) AS want " +
			"FROM %[1]s AS t WHERE length(t::VARCHAR) > 0"
		comparisons = append(comparisons, fmt.Sprintf(compare, view, rows))
	}
	for _, counted := range query[struct {
		View      string
		Got, Want int64
	}](t, dir, strings.Join(comparisons, " UNION ALL ")) {
		if counted.Got != counted.Want {
			t.Errorf("%s has %d rows, want %d", counted.View, counted.Got, counted.Want)
		}
	}
}

func TestDuckDBOpensEveryTable(t *testing.T) {
	t.Parallel()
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
	t.Parallel()
	example := release(t, "--example")
	checkTables(t, example)
	const openOnWednesdayNight = "places, unnest(open_minutes) AS t(hours) WHERE 2 * 1440 + 22 * 60 BETWEEN hours.opens AND hours.closes - 1"
	if open := count(t, example, openOnWednesdayNight); open != 7 {
		t.Errorf("%d places are open on Wednesday at 22:00, want 7", open)
	}
	// The tower is only announced, so its name is itself in review.
	if asked := count(t, example, "queue_details WHERE place = 'Coopers Rise' AND proposed = 'Larkfield' AND why != ''"); asked != 1 {
		t.Errorf("the queue asks %d times whether Coopers Rise lies in Larkfield", asked)
	}

	nothing := filepath.Join(t.TempDir(), "nothing.osm")
	if err := os.WriteFile(nothing, []byte("<osm/>"), 0o600); err != nil {
		t.Fatal(err)
	}
	checkTables(t, release(t, "--osm", nothing))
}

func TestTheDemosQueryAnswers(t *testing.T) {
	t.Parallel()
	sql, err := os.ReadFile("../demo.sql")
	if err != nil {
		t.Fatal(err)
	}
	if rows := query[map[string]any](t, release(t, "--osm", delaware(t)), string(sql)); len(rows) != 10 {
		t.Errorf("got %v", rows)
	}
}
