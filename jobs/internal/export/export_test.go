package export

import (
	"context"
	"crypto/sha256"
	"encoding/hex"
	"encoding/json"
	"errors"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"github.com/parquet-go/parquet-go"
	"github.com/peterstace/simplefeatures/geom"
	"pgregory.net/rapid"

	"github.com/placegate/placegate/schemas"
)

type failer interface {
	Helper()
	Fatal(...any)
}

func must(t failer, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func newRelease(t *testing.T) *Release {
	return &Release{Dir: t.TempDir(), Manifest: &schemas.Manifest{Release: "2026-07-10-test", AsOf: "2026-07-10"}}
}

// add writes a table as withheld, so that only its declaration can make it public.
func add[Row any](t failer, release *Release, table schemas.Table[Row], rows ...Row) {
	t.Helper()
	path := filepath.Join(release.Dir, table.FileName())
	must(t, parquet.WriteFile(path, rows, parquet.MaxRowsPerRowGroup(3)))
	content, err := os.ReadFile(path)
	must(t, err)
	hash := sha256.Sum256(content)
	release.Manifest.Outputs = append(release.Manifest.Outputs, schemas.File{Name: table.FileName(), SHA256: hex.EncodeToString(hash[:])})
	release.Declared = append(release.Declared, table.TableInfo)
}

func tableOf[Row any](name string) schemas.Table[Row] {
	return schemas.Table[Row]{TableInfo: schemas.TableInfo{Name: name}}
}

func write(ctx context.Context, release *Release, files Files) error {
	prepared, err := Prepare(ctx, *release, Selection{Private: true})
	if err == nil {
		_, err = prepared.Write(ctx, files)
	}
	return err
}

func readFile(t failer, parts ...string) string {
	t.Helper()
	text, err := os.ReadFile(filepath.Join(parts...))
	must(t, err)
	return string(text)
}

func properties[Row any](t failer, dir, table string) []Row {
	t.Helper()
	var collection struct{ Features []struct{ Properties Row } }
	must(t, json.Unmarshal([]byte(readFile(t, dir, table+".geojson")), &collection))
	rows := []Row{}
	for _, feature := range collection.Features {
		rows = append(rows, feature.Properties)
	}
	return rows
}

func TestAnyNestingComesOutAsItWentIn(t *testing.T) {
	type inner struct {
		Text  *string  `parquet:"text"`
		Words []string `parquet:"words,list"`
	}
	type nested struct {
		Number int64             `parquet:"number"`
		Maybe  *inner            `parquet:"maybe"`
		Listed []inner           `parquet:"listed,list"`
		Bare   []int32           `parquet:"bare"`
		Named  map[string]string `parquet:"named"`
		Last   *bool             `parquet:"last"`
	}
	dir := t.TempDir()
	rapid.Check(t, func(check *rapid.T) {
		rows := rapid.SliceOfN(rapid.Make[nested](), 0, 8).Draw(check, "rows")
		release := &Release{Dir: dir, Manifest: &schemas.Manifest{}}
		add(check, release, tableOf[nested]("nested"), rows...)
		must(check, write(t.Context(), release, Files{Dir: dir, Format: GeoJSON}))
		if diff := cmp.Diff(rows, properties[nested](check, dir, "nested")); diff != "" {
			check.Fatal(diff)
		}
	})
}

func TestCSVCells(t *testing.T) {
	type cell struct {
		Text   *string `parquet:"text"`
		Number int32   `parquet:"number"`
	}
	for text, want := range map[string]string{
		"": `""`, "Café, \"Nord\"\n2": "\"Café, \"\"Nord\"\"\n2\"", "'t Hoekje": `"'t Hoekje"`, "a=b": `"a=b"`, "\xff": "\"\ufffd\"",
		"=1+1": `"'=1+1"`, "+377 93": `"'+377 93"`, "-2": `"'-2"`, "@home": `"'@home"`, " =1": `"' =1"`, "＝1": `"'＝1"`, "a;=1": `"a;'=1"`,
	} {
		release, dir := newRelease(t), t.TempDir()
		add(t, release, tableOf[cell]("cells"), cell{&text, -1}, cell{})
		must(t, write(t.Context(), release, Files{Dir: dir, Format: CSV}))
		if got := readFile(t, dir, "cells.csv"); got != "\ufefftext,number\r\n"+want+",-1\r\n,0\r\n" {
			t.Errorf("%q gave %q", text, got)
		}
	}
}

func TestGeoJSONFollowsTheRightHandRule(t *testing.T) {
	clockwise, err := geom.UnmarshalWKT("POLYGON((0 0,0 1,1 0,0 0))")
	must(t, err)
	release, dir := newRelease(t), t.TempDir()
	add(t, release, schemas.Records, schemas.Record{SourceID: "zones/1", Geometry: clockwise.AsBinary(), Licence: "CC0-1.0"})
	must(t, write(t.Context(), release, Files{Dir: dir, Format: GeoJSON}))
	got := readFile(t, dir, "records.geojson")
	for _, want := range []string{`"coordinates":[[[0,0],[1,0],[0,1],[0,0]]]`, `"Feature","id":"zones/1"`, `"licences":["CC0-1.0"]`} {
		if !strings.Contains(got, want) || strings.Contains(got, "OpenStreetMap") {
			t.Errorf("want %s and no credit to OSM in %s", want, got)
		}
	}
}

// restrictedRelease has the word "secret" in all that must stay in.
func restrictedRelease(t *testing.T) *Release {
	r := newRelease(t)
	add(t, r, schemas.Records,
		schemas.Record{SourceID: "secret/1", Name: "secret", Licence: "secret", Restricted: true}, schemas.Record{SourceID: "open/1"})
	add(t, r, schemas.Entities,
		schemas.Entity{ID: "secret-zone", SourceID: "secret/1", Restricted: true},
		schemas.Entity{ID: "secret-name", SourceID: "node/2", Name: "secret", Restricted: true},
		schemas.Entity{ID: "cafe", SourceID: "node/1", ParentID: "secret-zone", Supersedes: []schemas.EntityID{"secret-name", "old"}},
		schemas.Entity{ID: "old", SourceID: "open/1", SupersededBy: "cafe", Licence: "CC0-1.0 AND ODbL-1.0"})
	add(t, r, schemas.Sources, schemas.Source{EntityID: "secret-name", SourceID: "node/2"},
		schemas.Source{EntityID: "cafe", SourceID: "node/1"}, schemas.Source{EntityID: "cafe", SourceID: "secret/1", Restricted: true})
	add(t, r, schemas.Names, schemas.Name{ID: "secret-alias", EntityID: "cafe", SourceID: "brochure/secret", Restricted: true})
	add(t, r, schemas.Edges, schemas.Edge{FromID: "secret-zone", ToID: "cafe"}, schemas.Edge{FromID: "secret-alias", ToID: "cafe"})
	add(t, r, schemas.Boundaries,
		schemas.Boundary{ID: "b@1", SourceID: "way/1", VerdictID: "secret-1"})
	add(t, r, schemas.Problems, schemas.Problem{SourceID: "secret/2", Detail: "secret"}, schemas.Problem{SourceID: "node/2"})
	add(t, r, schemas.Verdicts, schemas.Verdict{ID: "plain", Subject: "open/1", Value: "node/1"},
		schemas.Verdict{ID: "secret-1", Subject: "node/1", Evidence: []schemas.Evidence{{SourceID: "brochure/secret", Snippet: "secret"}}})
	add(t, r, schemas.AuditSamples, schemas.AuditSample{VerdictID: "secret-1"}, schemas.AuditSample{VerdictID: "plain"})
	type remembered struct {
		Seen schemas.Source `parquet:"seen"`
	}
	add(t, r, tableOf[remembered]("ids"), remembered{schemas.Source{SourceID: "removed/secret", Restricted: true}})
	return r
}

func TestNothingRestrictedGoesOut(t *testing.T) {
	prepared, err := Prepare(t.Context(), *restrictedRelease(t), Selection{Private: true})
	must(t, err)
	dir := t.TempDir()
	for _, format := range []Format{Arrow, CSV, GeoJSON} {
		exported, err := prepared.Write(t.Context(), Files{Dir: dir, Format: format})
		must(t, err)
		got := map[string][2]int64{}
		for _, table := range exported {
			got[table.Table] = [2]int64{table.Rows, table.Withheld}
		}
		if diff := cmp.Diff(map[string][2]int64{
			"records": {1, 1}, "entities": {2, 2}, "sources": {1, 2}, "names": {0, 1}, "edges": {0, 2}, "boundaries": {1, 0},
			"problems": {1, 1}, "verdicts": {1, 1}, "audit_samples": {1, 1}, "ids": {0, 1},
		}, got); diff != "" {
			t.Errorf("%s: rows and withheld rows: %s", format, diff)
		}
	}
	files, err := os.ReadDir(dir)
	must(t, err)
	for _, file := range files {
		if text := readFile(t, dir, file.Name()); strings.Contains(text, "secret") {
			t.Errorf("%s has %s", file.Name(), text)
		}
	}
	if cafe := properties[map[string]any](t, dir, "entities")[0]; cafe["parent_id"] != nil || !cmp.Equal(cafe["supersedes"], []any{"old"}) {
		t.Errorf("the pointers of an open entity became %v", cafe)
	}
}

func TestAWithheldTableGoesOutIfItIsPublicByDeclaration(t *testing.T) {
	prepared, err := Prepare(t.Context(), *restrictedRelease(t), Selection{})
	must(t, err)
	var names []string
	for _, table := range prepared.tables {
		names = append(names, table.name)
	}
	if !slices.Equal(names, []string{"entities", "sources", "names", "edges", "boundaries"}) {
		t.Errorf("got %v", names)
	}
}

func TestAFailedExportChangesNoFile(t *testing.T) {
	release, dir := newRelease(t), t.TempDir()
	add(t, release, schemas.Sources, schemas.Source{EntityID: "a"})
	add(t, release, schemas.Records, schemas.Record{SourceID: "zones/1", Geometry: []byte("not WKB")})
	must(t, os.WriteFile(filepath.Join(dir, "sources.csv"), []byte("yesterday"), 0o600))

	if err := write(t.Context(), release, Files{Dir: dir, Format: CSV}); err == nil || !strings.Contains(err.Error(), "row 1 of records") {
		t.Errorf("got %v", err)
	}
	interrupted, cancel := context.WithCancel(t.Context())
	cancel()
	if err := write(interrupted, release, Files{Dir: dir, Format: Arrow}); !errors.Is(err, context.Canceled) {
		t.Errorf("got %v", err)
	}
	if files, _ := os.ReadDir(dir); len(files) != 1 || readFile(t, dir, "sources.csv") != "yesterday" {
		t.Errorf("the folder has %v", files)
	}
}

func TestAMalformedAddressIsNeverQuoted(t *testing.T) {
	for _, address := range []string{
		"postgres://me:hunter2@db:port/gis", "postgres://me:hunter2%zz@db/gis", "postgres://me:12/hunter2@db/gis",
		"postgres://me:a@hunter2@db/gis", "password=a hunter2", "password='hunter2", "me:hunter2@db/gis", "password=hunter2 port=many",
	} {
		if _, err := ParseDatabase(address, "placegate"); !errors.Is(err, errAddress) {
			t.Errorf("%s: got %v", address, err)
		}
	}
}
