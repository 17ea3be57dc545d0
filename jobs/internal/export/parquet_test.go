package export

import (
	"fmt"
	"path/filepath"
	"reflect"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"
	"github.com/google/go-cmp/cmp/cmpopts"
	"github.com/parquet-go/parquet-go"
	"pgregory.net/rapid"

	"github.com/placegate/placegate/schemas"
)

func TestScreenedParquetKeepsEveryOtherRowAsItWas(t *testing.T) {
	type inner struct {
		Text  *string  `parquet:"text"`
		Words []string `parquet:"words,list"`
	}
	type nested struct {
		Restricted bool              `parquet:"restricted"`
		Maybe      *inner            `parquet:"maybe"`
		Listed     []inner           `parquet:"listed,list"`
		Bare       []int32           `parquet:"bare"`
		Named      map[string]string `parquet:"named"`
		Bytes      []byte            `parquet:"bytes"`
		Share      float32           `parquet:"share"`
		At         time.Time         `parquet:"at,timestamp(millisecond)"`
	}
	dir, out := t.TempDir(), t.TempDir()
	moments := rapid.Map(rapid.Int64Range(-1e12, 1e13), func(ms int64) time.Time { return time.UnixMilli(ms).UTC() })
	generators := map[reflect.Type]*rapid.Generator[any]{reflect.TypeFor[time.Time](): moments.AsAny()}
	rows := rapid.MakeCustom[nested](rapid.MakeConfig{Types: generators})
	rapid.Check(t, func(check *rapid.T) {
		all := append(rapid.SliceOfN(rows, 0, 8).Draw(check, "rows"), nested{Restricted: true})
		release := &Release{Dir: dir, Manifest: &schemas.Manifest{}}
		add(check, release, tableOf[nested]("nested"), all...)
		prepared, err := Prepare(t.Context(), *release, Selection{Private: true})
		must(check, err)
		exported, err := prepared.Parquet(t.Context(), out)
		must(check, err)
		got, err := parquet.ReadFile[nested](exported[0].To)
		must(check, err)
		want := slices.DeleteFunc(all, func(row nested) bool { return row.Restricted })
		if diff := cmp.Diff(want, got, cmpopts.EquateEmpty()); diff != "" {
			check.Fatal(diff)
		}
	})
}

func TestNothingRestrictedIsInScreenedParquet(t *testing.T) {
	prepared, err := Prepare(t.Context(), *restrictedRelease(t), Selection{Private: true})
	must(t, err)
	dir := t.TempDir()
	exported, err := prepared.Parquet(t.Context(), dir)
	must(t, err)
	for _, table := range exported {
		rows, err := parquet.ReadFile[any](table.To)
		must(t, err)
		if text := fmt.Sprint(rows) + readFile(t, table.To); strings.Contains(text, "secret") || int64(len(rows)) != table.Rows {
			t.Errorf("%s has %v", table.Table, rows)
		}
	}
	entities, err := parquet.ReadFile[schemas.Entity](filepath.Join(dir, schemas.Entities.FileName()))
	must(t, err)
	if len(entities) != 2 || entities[0].ParentID != "" || !slices.Equal(entities[0].Supersedes, []schemas.EntityID{"old"}) {
		t.Errorf("the open entities became %v", entities)
	}
}
