package parquetio

import (
	"path/filepath"
	"testing"

	"github.com/parquet-go/parquet-go/format"

	"github.com/placegate/placegate/schemas"
)

func TestAGroupWithTooManyRowsIsSplit(t *testing.T) {
	type numbered struct {
		Number int64 `parquet:"number"`
	}
	rows := make([]numbered, 2*GroupRows+1)
	for i := range rows {
		rows[i].Number = int64(i)
	}
	path := writeRows(t, rows, len(rows), 2)
	for i, row := range readRows[numbered](t, path) {
		if row != rows[i] {
			t.Fatalf("row %d is %v", i, row)
		}
	}
	table, closeTable, err := open(path)
	must(t, err)
	defer closeTable()
	if groups := len(table.RowGroups()); groups != 3 {
		t.Errorf("got %d row groups", groups)
	}
}

func TestColumnsKeepTheirCodecsBoundsAndMapsThroughAJoin(t *testing.T) {
	places, _ := sparsePlaces(100)
	written, joined := writeRows(t, places, 100, 1), filepath.Join(t.TempDir(), "joined.parquet")
	_, err := Join(joined, []string{writeRows(t, []schemas.Place{}, 100, 1), written})
	must(t, err)
	for _, path := range []string{written, joined} {
		table, closeTable, err := open(path)
		must(t, err)
		defer closeTable()
		column := func(name string) format.ColumnMetaData {
			leaf, _ := table.Schema().Lookup(name)
			return table.Metadata().RowGroups[0].Columns[leaf.ColumnIndex].MetaData
		}
		if geometry := column("geometry"); geometry.Codec != format.Snappy || geometry.Statistics.MaxValue != nil {
			t.Errorf("geometry is %+v", geometry)
		}
		if kind := column("kind"); kind.Codec != format.Zstd || string(kind.Statistics.MaxValue) != "poi" {
			t.Errorf("kind is %+v", kind)
		}
		if got := table.Root().Column("tags").Type().String(); got != "MAP" {
			t.Errorf("tags is a %s", got)
		}
	}
}
