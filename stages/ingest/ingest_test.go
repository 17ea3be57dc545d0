package ingest

import (
	"bytes"
	"errors"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"

	"github.com/placegate/placegate/pipeline"
	"github.com/placegate/placegate/schemas"
)

func save(t *testing.T, name, content string) string {
	t.Helper()
	path := filepath.Join(t.TempDir(), name)
	if err := os.WriteFile(path, []byte(content), 0o600); err != nil {
		t.Fatal(err)
	}
	return path
}

// night runs the stage in a workspace, where it reads copies of its files, and returns the release's folder.
func night(t *testing.T, sources ...Source) (string, error) {
	t.Helper()
	options := pipeline.RunOptions{Options: pipeline.Options{AsOf: time.Date(2025, 1, 1, 0, 0, 0, 0, time.UTC)}}
	result, err := pipeline.Workspace{Dir: t.TempDir()}.Run(t.Context(), []pipeline.Stage{New(Options{Sources: sources})}, options)
	if err != nil {
		return "", err
	}
	return result.Dir, nil
}

// rows returns the records as "id name", and then the problems as "id reason".
func rows(t *testing.T, sources ...Source) []string {
	t.Helper()
	dir, err := night(t, sources...)
	if err != nil {
		t.Fatal(err)
	}
	records, recordsErr := pipeline.Collect(pipeline.ReadTable(dir, schemas.Records))
	problems, problemsErr := pipeline.Collect(pipeline.ReadTable(dir, schemas.Problems))
	if err := errors.Join(recordsErr, problemsErr); err != nil {
		t.Fatal(err)
	}
	var lines []string
	for _, record := range records {
		lines = append(lines, string(record.SourceID)+" "+record.Name)
	}
	for _, problem := range problems {
		lines = append(lines, string(problem.SourceID)+" "+string(problem.Reason))
	}
	return lines
}

func TestNoSourcesGiveEmptyTables(t *testing.T) {
	if got := rows(t); len(got) > 0 {
		t.Errorf("got %q", got)
	}
}

func TestSnapshotsAndDeltas(t *testing.T) {
	got := rows(t,
		Source{Path: save(t, "shops.csv", "id,name,lat,lon\n1,Old,,\n2,Gone,,\n3,Same,25,55\n4,Lost,x,55\n")},
		Source{Path: save(t, "list.csv", "Label\nKiosk\n"), Name: "own", Columns: map[string]string{"name": "Label"}},
		Source{Path: save(t, "mon.csv", "id,name,action\n1,New,update\n2,,delete\n5,Brief,\n3,Odd,maybe\n"), DeltaOf: "shops"},
		Source{Path: save(t, "tue.jsonl", `{"id": 5, "deleted": true}`+"\n"+`{"id": 9, "deleted": true}`), DeltaOf: "shops"},
	)
	want := []string{
		"shops/3 Same", "own/1 Kiosk", "shops/1 New", "shops/4 Lost",
		"shops/4 bad_coordinates", "own/ no_id_column", "shops/3 unknown_change", "shops/9 unknown_id",
	}
	if diff := cmp.Diff(want, got); diff != "" {
		t.Errorf("(-want +got):\n%s", diff)
	}
}

func TestRowOrderChangesNoByte(t *testing.T) {
	var files [][]byte
	for _, body := range []string{"1,A,25,55,x\n2,B,25,55,\n3,C,,,y\n", "3,C,,,y\n2,B,25,55,\n1,A,25,55,x\n"} {
		dir, err := night(t, Source{Path: save(t, "shops.csv", "id,name,lat,lon,note\n"+body)})
		if err != nil {
			t.Fatal(err)
		}
		content, err := os.ReadFile(filepath.Join(dir, schemas.Records.FileName()))
		if err != nil {
			t.Fatal(err)
		}
		files = append(files, content)
	}
	if !bytes.Equal(files[0], files[1]) {
		t.Error("the records differ")
	}
}

func TestBadFilesAreNamedAsDeclared(t *testing.T) {
	first := Source{Path: save(t, "shops.csv", "name,lat,lon\nA,25.2,55.3\n")}
	tests := map[string]Source{
		"duplicate id": {Path: save(t, "b.csv", "id,name\n1,A\n1,B\n")},
		"swapped":      {Path: save(t, "b.csv", "name,lat,lon\nA,55.3,25.2\n")},
		"no id column": {Path: save(t, "b.csv", "id,name\n1,A\n"), DeltaOf: "shops"},
	}
	for want, second := range tests {
		_, err := night(t, first, second)
		fault, ok := errors.AsType[*pipeline.InputError](err)
		if !ok || fault.File != second.Path || !strings.Contains(fault.Err.Error(), want) {
			t.Errorf("got %v, want %s", err, want)
		}
	}
}

func TestValidate(t *testing.T) {
	tests := map[string]Source{
		"no path":              {},
		"also that of":         {Path: "other/shops.parquet"},
		"kept for":             {Path: "way.csv"},
		"without a slash":      {Path: "b.csv", Name: "a/b"},
		"listed before it":     {Path: "b.csv", DeltaOf: "cafes"},
		"name of its snapshot": {Path: "b.csv", DeltaOf: "shops", Name: "b"},
		"name of an encoding":  {Path: "b.csv", Encoding: "arabic-ish"},
		"is no column":         {Path: "b.csv", Columns: map[string]string{"latt": "Y"}},
	}
	for want, source := range tests {
		err := Options{Sources: []Source{{Path: "shops.csv.gz"}, source}}.Validate()
		if err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %s", err, want)
		}
	}
}

func TestRecordsCarryTheSettingsOfTheirSnapshot(t *testing.T) {
	dir, err := night(t,
		Source{Path: save(t, "own.csv", "id,name\n1,Kiosk\n")},
		Source{Path: save(t, "paid.csv", "id,name\n"), Channel: "commercial_map", Family: "Acme", Licence: "Acme-1", Redistributable: new(false)},
		Source{Path: save(t, "mon.csv", "id,name\n1,Stall\n"), DeltaOf: "paid"},
	)
	records, readErr := pipeline.Collect(pipeline.ReadTable(dir, schemas.Records))
	if err := errors.Join(err, readErr); err != nil {
		t.Fatal(err)
	}
	var got [][]any
	for _, record := range records {
		got = append(got, []any{record.Channel, record.Family, record.Licence, record.Restricted})
	}
	if diff := cmp.Diff([][]any{{"table", "own", "", false}, {"commercial_map", "Acme", "Acme-1", true}}, got); diff != "" {
		t.Errorf("(-want +got):\n%s", diff)
	}
}

func TestBadSourceSettings(t *testing.T) {
	for want, source := range map[string]Source{
		"kept for the places that curators add": {Path: "ledger.csv"},
		`there is no channel "curator"`:         {Path: "b.csv", Channel: "curator"},
		"set them there":                        {Path: "b.csv", DeltaOf: "a", Redistributable: new(false)},
	} {
		if err := (Options{Sources: []Source{{Path: "a.csv"}, source}}).Validate(); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %q", err, want)
		}
	}
}
