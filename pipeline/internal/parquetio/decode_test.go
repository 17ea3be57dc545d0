package parquetio

import (
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"github.com/google/go-cmp/cmp/cmpopts"
	"github.com/parquet-go/parquet-go"
	"pgregory.net/rapid"
)

type nestedItem struct {
	Text  string   `parquet:"text,optional"`
	Words []string `parquet:"words,list"`
}

type nestedRow struct {
	Key    string            `parquet:"key,dict"`
	Label  string            `parquet:"label,optional"`
	Flag   bool              `parquet:"flag"`
	Count  int32             `parquet:"count,optional"`
	Large  *int64            `parquet:"large"`
	Blob   []byte            `parquet:"blob,optional"`
	Inner  *nestedItem       `parquet:"inner"`
	Items  []nestedItem      `parquet:"items,list"`
	Plain  []nestedItem      `parquet:"plain"`
	Lookup map[string]string `parquet:"lookup"`
}

func collectRows[Row any](path string, filters ...Filter) (rows []Row, err error) {
	for row, err := range Read[Row](path, 2, filters...) {
		if err != nil {
			return rows, err
		}
		rows = append(rows, row)
	}
	return rows, nil
}

func TestTheDecoderAgreesWithTheLibrary(t *testing.T) {
	path := filepath.Join(t.TempDir(), "rows.parquet")
	for seed := range 20 {
		// Small pages and groups, and more values than a cursor holds, put ends in the middle of rows.
		written := slices.Repeat(rapid.SliceOfN(rapid.Make[nestedRow](), 0, 8).Example(seed), 1+seed%5/4*80)
		if err := parquet.WriteFile(path, written, parquet.PageBufferSize(256), parquet.MaxRowsPerRowGroup(600)); err != nil {
			t.Fatal(err)
		}
		want, err := parquet.ReadFile[nestedRow](path)
		if err != nil {
			t.Fatal(err)
		}
		var filters []Filter
		if seed%2 == 0 {
			filters = []Filter{{Column: "label", AnyValue: true}}
			want = slices.DeleteFunc(want, func(row nestedRow) bool { return row.Label == "" })
		}
		got, err := collectRows[nestedRow](path, filters...)
		if difference := cmp.Diff(want, got, cmpopts.EquateEmpty()); err != nil || difference != "" {
			t.Fatalf("seed %d: %v\n%s", seed, err, difference)
		}
	}
}

func TestOtherRowTypesAndDamageAreHandled(t *testing.T) {
	path := filepath.Join(t.TempDir(), "rows.parquet")
	if err := parquet.WriteFile(path, []nestedRow{{Key: strings.Repeat("a", 99), Items: []nestedItem{{Text: "b"}, {}}}}); err != nil {
		t.Fatal(err)
	}
	type later struct {
		Added string `parquet:"added"`
		Items []struct {
			Added []string `parquet:"added,list"`
			Text  string   `parquet:"text,optional"`
		} `parquet:"items,list"`
	}
	if rows, err := collectRows[later](path); err != nil || len(rows[0].Items) != 2 || rows[0].Items[0].Text != "b" {
		t.Errorf("with columns that the file lacks: %+v, %v", rows, err)
	}
	type wrong struct {
		Key float64 `parquet:"key"`
	}
	if _, err := collectRows[wrong](path); err == nil || !strings.Contains(err.Error(), "key cannot be read as a float64") {
		t.Errorf("with another type: %v", err)
	}
	text, _ := os.ReadFile(path)
	if err := os.WriteFile(path, []byte(strings.Replace(string(text), "aaaa", "aaba", 1)), 0o600); err != nil {
		t.Fatal(err)
	}
	if rows, err := collectRows[nestedRow](path); err == nil || rows != nil {
		t.Errorf("a damaged page gives %+v, %v", rows, err)
	}
}
