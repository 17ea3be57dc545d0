//go:build e2e

package e2e

import (
	"bytes"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
)

// squareTown has a quarter around a café, whose name the test sets, and a label node.
func squareTown(cafe string) []byte {
	return []byte(`<osm>
	<node id="1" lat="1" lon="1"/><node id="2" lat="1" lon="1.01"/><node id="3" lat="1.01" lon="1.01"/><node id="4" lat="1.01" lon="1"/>
	<node id="5" lat="1.002" lon="1.002"><tag k="amenity" v="cafe"/><tag k="name" v="` + cafe + `"/>
		<tag k="internet_access" v="wlan"/><tag k="website" v="https://kettle.example/"/></node>
	<node id="6" lat="1.005" lon="1.005"><tag k="place" v="neighbourhood"/><tag k="name" v="Old Quay"/></node>
	<way id="1"><nd ref="1"/><nd ref="2"/><nd ref="3"/><nd ref="4"/><nd ref="1"/></way>
	<relation id="1"><member type="way" ref="1" role="outer"/><member type="node" ref="6" role="label"/><tag k="type" v="boundary"/>
		<tag k="boundary" v="administrative"/><tag k="admin_level" v="10"/><tag k="name" v="Old Quay"/></relation>
	</osm>`)
}

func TestSQLAnswersFromAnyFolder(t *testing.T) {
	// The folder's name means something to a shell, to SQL, to a glob and to Hive.
	root := filepath.Join(t.TempDir(), `it's "a" [b], c=d`)
	town, osm, elsewhere := filepath.Join(root, "town"), filepath.Join(t.TempDir(), "town.osm"), t.TempDir()
	var first string
	for night, cafe := range []string{"Kettle", "Copper Kettle"} {
		if err := os.WriteFile(osm, squareTown(cafe), 0o600); err != nil {
			t.Fatal(err)
		}
		if night == 0 {
			placegate(t, "init", town, "--osm", osm)
		}
		first, _ = os.Readlink(filepath.Join(town, "current"))
		placegate(t, "run", "-C", town)
	}
	t.Setenv("TMPDIR", root)
	ask := func(args ...string) string {
		return strings.TrimSpace(string(run(t, elsewhere, program(t), append([]string{"sql", "--format", "jsonl"}, args...)...)))
	}

	got := strings.Split(ask("-C", town, `
		SELECT name, ancestry, features, attributes['website'] AS website FROM place_details WHERE type = 'poi';
		SELECT change, name, parent, before, after FROM change_details WHERE field = 'name';
		SELECT left_name, right_id, region, why LIKE 'stated: label_member (+%' AS stated, left_entity_id = right_entity_id AS joined
			FROM link_details;
		SELECT count(*) AS from_hive FROM duckdb_columns() WHERE column_name = 'c' AND NOT internal;
		COPY (FROM place_details) TO 'mine.csv'`), "\n")
	want := []string{
		`{"name":"Copper Kettle","ancestry":["Old Quay"],"features":["Wi-Fi"],"website":"https://kettle.example/"}`,
		`{"change":"changed","name":"Copper Kettle","parent":"Old Quay","before":"Kettle","after":"Copper Kettle"}`,
		`{"left_name":"Old Quay","right_id":"relation/1","region":"accept","stated":true,"joined":true}`,
		`{"from_hive":0}`,
	}
	if diff := cmp.Diff(want, got); diff != "" {
		t.Errorf("answers (-want +got):\n%s", diff)
	}
	if _, err := os.Stat(filepath.Join(elsewhere, "mine.csv")); err != nil {
		t.Errorf("a query's own file is not in the user's folder: %v", err)
	}

	const cafe = "SELECT name FROM place_details WHERE type = 'poi'"
	for _, args := range [][]string{{"-C", town, "--release", first, cafe}, {"-C", filepath.Join(town, first), cafe}} {
		if got := ask(args...); got != `{"name":"Kettle"}` {
			t.Errorf("%q: got %s", args, got)
		}
	}

	piped := exec.CommandContext(t.Context(), program(t), "sql", "-C", town)
	piped.Stdin = strings.NewReader("FROM range(1000, 1100);\nSELECT no_such_column;\nSELECT 'too far';\n")
	printed, err := piped.CombinedOutput()
	if err == nil || !bytes.Contains(printed, []byte("1050")) || !bytes.Contains(printed, []byte("no_such_column")) ||
		bytes.Contains(printed, []byte("too far")) {
		t.Errorf("stdin must print every row and stop at an error; got %v:\n%s", err, printed)
	}
}
