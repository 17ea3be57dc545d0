//go:build e2e

package e2e

import (
	"encoding/json"
	"fmt"
	"io/fs"
	"maps"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/minio/minio-go/v7"

	"github.com/placegate/placegate/schemas"
)

const (
	bayConfig = `name: Gull Bay
osm: [{file: bay.osm}]
tables:
  - {path: shops.csv, licence: CC0-1.0}
  - {path: hidden-list.csv, licence: Hidden, redistributable: false}
`
	bayMap = `<osm version="0.6">
<node id="1" lat="45.006" lon="-29.98"><tag k="amenity" v="cafe"/><tag k="name" v="Gull Coffee"/><tag k="wifi" v="yes"/></node>
<node id="2" lat="45.007" lon="-29.98"><tag k="amenity" v="pub"/><tag k="name" v="The Anchor"/></node>
</osm>`
	bayShops  = "id,name,category,lat,lon\n1,Corner Shop,cafe,45.001,-29.999\n"
	bayHidden = "id,name,category,address,lat,lon\n1,Hidden Bar,bar,,45.02,-29.95\n2,Gull Coffee,cafe,3 Hidden Lane,45.006,-29.98\n"
)

// lake is a prefix of a bucket that two markets are pushed to.
type lake struct {
	server    *seaweed
	tap       *tap
	endpoint  string
	town, bay string
}

func (l lake) push(t *testing.T, workspace string, more ...string) *exec.Cmd {
	args := []string{"s3", "-C", workspace, "--endpoint", l.endpoint, "--bucket", placesBucket, "--prefix", "/our data/"}
	return pushCommand(t.Context(), t, nil, append(args, more...)...)
}

// read returns the entities of each market as pyarrow counts them in the bucket, and a copy of the prefix.
func (l lake) read(t *testing.T) (entities map[string]int64, copied string) {
	t.Helper()
	copied = t.TempDir()
	args := []string{"testdata/read_bucket.py", l.server.url, placesBucket + "/our data", "entities", copied}
	reader := exec.CommandContext(t.Context(), "python3", args...)
	reader.Env = slices.Concat(l.push(t, "").Env, []string{"PATH=" + os.Getenv("PATH"), "AWS_EC2_METADATA_DISABLED=true"})
	reader.Stderr = t.Output()
	output, err := reader.Output()
	check(t, err)
	check(t, json.Unmarshal(output, &entities))
	putFiles(t, copied, map[string]string{"views.sql": `CREATE MACRO lake(name) AS TABLE
		FROM read_parquet('tables/' || name || '/*/*.parquet', hive_partitioning = true);`})
	return entities, copied
}

// writes returns the requests since the last call that changed the bucket.
func (l lake) writes() []string {
	return slices.DeleteFunc(l.tap.set(nil), func(request string) bool {
		return strings.HasPrefix(request, "GET") || strings.HasPrefix(request, "HEAD")
	})
}

func TestPushS3(t *testing.T) {
	t.Parallel()
	l := lake{server: startSeaweed(t), tap: &tap{}, town: filepath.Dir(release(t, "--example")), bay: t.TempDir()}
	l.endpoint = l.tap.before(t, l.server.url)
	putFiles(t, l.bay, map[string]string{"placegate.yaml": bayConfig, "bay.osm": bayMap, "shops.csv": bayShops, "hidden-list.csv": bayHidden})
	placegate(t, "run", "-C", l.bay, "--as-of", "2026-07-10")

	// Each step goes on from the last.
	_ = t.Run("refusals", l.testRefusals) && t.Run("two markets", l.testTwoMarkets) &&
		t.Run("next release", l.testNextRelease) && t.Run("namesake", l.testNamesake)
}

func (l lake) testRefusals(t *testing.T) {
	wrongKey := l.push(t, l.bay)
	wrongKey.Env = append(wrongKey.Env, "PLACEGATE_S3_SECRET_KEY=wrong")
	expectPush(t, wrongKey, 3, "signature")
	expectPush(t, l.push(t, l.bay, "--bucket", "missing"), 3, "create the bucket")
	expectPush(t, l.push(t, l.bay, "--dry-run"), 0, "tables/entities/market=gull-bay/data.parquet")
	if writes := l.writes(); len(writes) > 0 {
		t.Errorf("the bucket was changed: %v", writes)
	}

	otherVariables := l.push(t, l.bay)
	otherVariables.Env = []string{"AWS_ACCESS_KEY_ID=" + s3AccessKey, "AWS_SECRET_ACCESS_KEY=" + s3SecretKey}
	expectPush(t, otherVariables, 2, "set PLACEGATE_S3_ACCESS_KEY")
	if requests := l.tap.set(nil); len(requests) > 0 {
		t.Errorf("with no key of its own, it made requests: %v", requests)
	}
}

func (l lake) testTwoMarkets(t *testing.T) {
	expectPush(t, l.push(t, l.town), 0, "market=wrenhaven")
	expectPush(t, l.push(t, l.bay), 0, "restricted rows were withheld")
	if writes := l.writes(); !strings.HasSuffix(writes[len(writes)-1], "manifests/market=gull-bay/manifest.json") {
		t.Errorf("the manifest was not last: %v", writes)
	}
	expectPush(t, l.push(t, l.town), 0, " 0 files sent")
	expectPush(t, l.push(t, l.bay), 0, " 0 files sent")
	if writes := l.writes(); len(writes) > 0 {
		t.Errorf("a repeat sent %v", writes)
	}

	entities, copied := l.read(t)
	want := map[string]int64{"wrenhaven": count(t, filepath.Join(l.town, "current"), "entities"), "gull-bay": 3}
	if !maps.Equal(entities, want) {
		t.Errorf("pyarrow counts %v, want %v", entities, want)
	}
	if n := count(t, copied, "lake('entities') WHERE market = 'gull-bay' AND geometry.ST_AsText() LIKE 'POINT%'"); n != 3 {
		t.Errorf("DuckDB reads %d points of the screened market", n)
	}
	if n := count(t, copied, "lake('places') WHERE market = 'gull-bay' AND tags['wifi'] = 'yes'"); n != 1 {
		t.Errorf("DuckDB finds %d places by a tag in the screened market", n)
	}
	l.checkNothingPrivate(t, copied)
}

// checkNothingPrivate looks for the word that marks the restricted source in every row and every other file.
func (l lake) checkNothingPrivate(t *testing.T, copied string) {
	const isHidden = "found WHERE found::text ILIKE '%hidden%'"
	if count(t, filepath.Join(l.bay, "current"), "entities "+isHidden) == 0 {
		t.Fatal("the release has nothing to hide")
	}
	var own schemas.Manifest
	text, err := os.ReadFile(filepath.Join(l.town, "current", "manifest.json"))
	check(t, err)
	check(t, json.Unmarshal(text, &own))
	tables, err := os.ReadDir(filepath.Join(copied, "tables"))
	check(t, err)
	var leaks []string
	for _, table := range tables {
		isPublic := func(file schemas.File) bool { return file.Name == table.Name()+".parquet" && file.Public }
		if !slices.ContainsFunc(own.Outputs, isPublic) || table.Name() == schemas.SearchIndex.Name {
			t.Errorf("the private table %s was pushed", table.Name())
		}
		leaks = append(leaks, fmt.Sprintf("SELECT 1 FROM lake('%s') %s", table.Name(), isHidden))
	}
	if n := count(t, copied, "("+strings.Join(leaks, " UNION ALL ")+")"); n > 0 {
		t.Errorf("%d restricted rows were pushed", n)
	}
	check(t, filepath.WalkDir(copied, func(path string, entry fs.DirEntry, err error) error {
		if err != nil || entry.IsDir() {
			return err
		}
		secrets := []string{"Hidden Bar", "Hidden Lane", "hidden-list"}
		if entry.Name() == "manifest.json" {
			secrets = append(secrets, "example/", "placegate.yaml", "shops.csv", "verdicts", "briefing", "ledger", own.Inputs[0].SHA256)
		}
		content, err := os.ReadFile(path)
		for _, secret := range secrets {
			if strings.Contains(string(content), secret) {
				t.Errorf("%s has %q", path, secret)
			}
		}
		return err
	}))
}

func (l lake) testNextRelease(t *testing.T) {
	const stale, bystander = "our data/tables/gone/market=gull-bay/data.parquet", "our data/tables/gone/market=gull-bay-2/data.parquet"
	for _, name := range []string{stale, bystander} {
		_, err := l.server.PutObject(t.Context(), placesBucket, name, strings.NewReader("old"), 3, minio.PutObjectOptions{})
		check(t, err)
	}
	putFiles(t, l.bay, map[string]string{"shops.csv": bayShops + "2,Net Loft,cafe,45.03,-29.9\n"})
	placegate(t, "run", "-C", l.bay, "--as-of", "2026-07-11")

	isEntities := func(request string) bool {
		return strings.HasPrefix(request, "PUT") && strings.Contains(request, "/entities/")
	}
	second := l.push(t, l.bay)
	besideAnother := func(kill, forward func()) {
		if err := second.Run(); second.ProcessState.ExitCode() != 5 {
			t.Errorf("a second push at once ended with %v", err)
		}
		killAfter(kill, forward)
	}
	if !l.tap.killAt(t, l.push(t, l.bay), isEntities, besideAnother) {
		t.Fatal("the changed table was not sent")
	}
	const manifestName = "our data/manifests/market=gull-bay/manifest.json"
	manifest, err := l.server.GetObject(t.Context(), placesBucket, manifestName, minio.GetObjectOptions{})
	check(t, err)
	defer manifest.Close()
	var described schemas.Manifest
	if check(t, json.NewDecoder(manifest).Decode(&described)); described.AsOf != "2026-07-10" {
		t.Error("a killed push replaced the manifest")
	}
	expectPush(t, l.push(t, l.bay), 0, "Release 2026-07-11")
	for _, request := range l.writes() {
		if strings.Contains(request, "/entities/") || strings.Contains(request, "/places/market") {
			t.Errorf("a table that the bucket had was sent again: %s", request)
		}
	}
	if names := l.server.names(t, placesBucket, "our data/tables/gone/"); !slices.Equal(names, []string{bystander}) {
		t.Errorf("of a table that has gone, the bucket has %v", names)
	}
	entities, copied := l.read(t)
	if entities["gull-bay"] != 4 || count(t, copied, "(FROM lake('entities') SELECT 1 GROUP BY market, id HAVING count(*) > 1)") > 0 {
		t.Errorf("after a second release there are %v entities", entities)
	}

	placegate(t, "rollback", "-C", l.bay)
	expectPush(t, l.push(t, l.bay), 0, "Release 2026-07-10")
	entities, copied = l.read(t)
	const listed = "(SELECT unnest(tables || site, recursive := true) FROM 'manifests/*/*.json')"
	wrong := listed + " LEFT JOIN read_blob(['tables/**', 'sites/**']) ON name = filename WHERE sha256 IS DISTINCT FROM sha256(content)"
	unlisted := "glob(['tables/**', 'sites/**']) WHERE file NOT LIKE 'tables/gone/%' AND file NOT IN (SELECT name FROM " + listed + ")"
	if entities["gull-bay"] != 3 || count(t, copied, wrong) > 0 || count(t, copied, unlisted) > 0 {
		t.Errorf("after a rollback there are %v entities, or the files are not those of the manifests", entities)
	}
}

func (l lake) testNamesake(t *testing.T) {
	expectPush(t, l.push(t, l.bay, "--market", "wrenhaven"), 3, "which this workspace did not make")
	expectPush(t, l.push(t, l.bay, "--market", "wrenhaven", "--replace"), 0, "market=wrenhaven")
	ours, theirs := l.server.names(t, placesBucket, "our data/sites/gull-bay/"), l.server.names(t, placesBucket, "our data/sites/wrenhaven/")
	if len(ours) == 0 || len(ours) != len(theirs) {
		t.Errorf("the site has %d files, and the one that it replaced has %d", len(ours), len(theirs))
	}
}
