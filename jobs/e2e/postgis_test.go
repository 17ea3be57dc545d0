//go:build e2e

package e2e

import (
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"
)

// oneCafe makes a release whose one place has a NUL and a quote in its name.
func oneCafe(t *testing.T) string {
	t.Helper()
	path := filepath.Join(t.TempDir(), "cafe.json")
	const answer = `{"elements":[{"type":"node","id":1,"lat":1,"lon":2,"tags":{"amenity":"cafe","name":"Joe's\u0000\\N"}}]}`
	check(t, os.WriteFile(path, []byte(answer), 0o600))
	return release(t, "--osm", path)
}

// refused runs a load that must fail, and say why without the password.
func refused(t *testing.T, why string, args []string) {
	t.Helper()
	output, err := exec.CommandContext(t.Context(), program(t), args...).CombinedOutput()
	if err == nil || !strings.Contains(string(output), why) || strings.Contains(string(output), "horse") {
		t.Errorf("want a failure with %q and no password, got %v: %s", why, err, output)
	}
}

func TestALoadReplacesTheLastUnseen(t *testing.T) {
	t.Parallel()
	server, town, cafe := startPostgres(t), release(t, "--example"), oneCafe(t)
	admin, reader := server.connect(t), server.connect(t)
	placegate(t, server.load(town, "--private")...)
	places, features := admin.count("placegate.places"), admin.count("placegate.features")
	indexes := []string{"UNIQUE INDEX places_pkey %(source_id)", "places USING gist (geometry)", "features USING btree (source_id)"}
	for _, index := range indexes {
		if admin.count("pg_indexes WHERE schemaname = 'placegate' AND indexdef LIKE $1", "%"+index) != 1 {
			t.Errorf("there is no index like %s", index)
		}
	}
	admin.exec("CREATE VIEW mine AS SELECT name FROM placegate.places")
	admin.exec("ALTER TABLE placegate.notes DROP COLUMN title")

	// This reader has read one table and not yet another. The load neither waits for it nor changes what it sees.
	reader.exec("BEGIN ISOLATION LEVEL REPEATABLE READ")
	reader.count("placegate.places")
	placegate(t, server.load(cafe)...)
	if reader.count("placegate.places") != places || reader.count("placegate.features") != features || features == 0 {
		t.Error("a reader saw the load from inside its transaction")
	}
	reader.exec("COMMIT")

	if names := reader.texts("SELECT name FROM mine"); !slices.Equal(names, []string{"Joe's\ufffd\\N"}) {
		t.Errorf("a user's view now gives %q", names)
	}
	if reader.count("placegate.notes WHERE title IS NOT NULL") == 0 {
		t.Error("a column that the previous load lacked was not added")
	}
	if reader.count("pg_tables WHERE tablename = 'records'") > 0 {
		t.Error("a private table of the previous load is still there")
	}
	if reader.count("placegate.placegate_tables WHERE name = 'places' AND rows = 1 AND attribution LIKE '%OpenStreetMap%'") != 1 {
		t.Error("the load is not listed with its credit")
	}
}

func TestAFailedLoadLeavesTheDatabaseAsItWas(t *testing.T) {
	t.Parallel()
	server, town, cafe := startPostgres(t), release(t, "--example"), oneCafe(t)
	admin := server.connect(t)
	admin.exec("CREATE TABLE places AS SELECT 'mine' AS name")
	refused(t, "no load made it", server.load(town, "--schema", "public"))
	if admin.count("pg_tables WHERE schemaname = 'public'") != 1 || admin.count("places") != 1 {
		t.Error("a refused load left tables or the extension behind, or touched a user's table")
	}

	placegate(t, server.load(town, "--private")...)
	const state = "SELECT query_to_xml('TABLE placegate.' || tablename, true, false, '')::text FROM pg_tables " +
		"WHERE schemaname = 'placegate' ORDER BY tablename"
	before := admin.texts(state)
	admin.exec("CREATE VIEW mine AS TABLE placegate.records")
	refused(t, "view mine depends on", server.load(cafe))
	admin.exec("ALTER TABLE placegate.places ADD CHECK (lon < 0)")
	refused(t, "violates check constraint", server.load(cafe, "--private"))
	refused(t, "password authentication failed", server.load(cafe, "--database", server.address("admin", "wrong-horse")))
	if !slices.Equal(before, admin.texts(state)) {
		t.Error("a failed load changed the tables")
	}
}

func TestAPlainUserLoadsIntoTheirOwnSchema(t *testing.T) {
	t.Parallel()
	const schema = `"Old ""Town""; --"`
	server, town := startPostgres(t), release(t, "--example")
	admin := server.connect(t)
	admin.exec("CREATE ROLE plain LOGIN PASSWORD 'plain-horse'; CREATE SCHEMA " + schema + " AUTHORIZATION plain")
	load := server.load(town, "--database", server.address("plain", "plain-horse"), "--schema", `Old "Town"; --`)
	refused(t, "needs the extension postgis", load)

	admin.exec("CREATE SCHEMA gis; GRANT USAGE ON SCHEMA gis TO plain; CREATE EXTENSION postgis SCHEMA gis")
	placegate(t, load...)
	placegate(t, load...)
	if got, want := admin.count(schema+".places"), count(t, town, "places"); got != want {
		t.Errorf("got %d places, want %d", got, want)
	}
}
