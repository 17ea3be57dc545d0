package release

import (
	"encoding/json"
	"reflect"
	"strings"
	"testing"

	"github.com/placegate/placegate/schemas"
)

func TestAnIDIsTheHashOfTheManifestsJSON(t *testing.T) {
	if reflect.TypeFor[sortedFile]().NumField() != reflect.TypeFor[schemas.File]().NumField() {
		t.Fatal("sortedFile lacks a field of schemas.File")
	}
	manifest := schemas.Manifest{AsOf: "2026-07-10", Counts: map[string]int64{"b": 1 << 60, "a": 1}, Outputs: []schemas.File{
		{Name: "site/<é>.html", SHA256: "ab", Bytes: 1, Public: true}, {Name: "t.parquet", Rows: new(int64(0))},
	}}
	text, _ := json.Marshal(manifest)
	fields, _ := fieldsOf(text)
	want, _ := idOf(fields)
	if got, err := idOfValue(&manifest); got != want || err != nil {
		t.Errorf("the id is %s (%v), want %s", got, err, want)
	}

	later := []byte(strings.Replace(string(text), `"bytes":1`, `"bytes":1,"later":true`, 1))
	fields, _ = fieldsOf(later)
	manifest.Release, _ = idOf(fields)
	if !hasID(&manifest, later, manifest.Release) || hasID(&manifest, text, manifest.Release) {
		t.Error("a field of a later version is not part of the id")
	}
}
