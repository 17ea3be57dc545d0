package idindex

import (
	"bytes"
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/placegate/placegate/stages/internal/osmdata"
)

// ascendingIDs has runs of neighbours, small gaps, gaps too wide for one page, and both extremes.
func ascendingIDs(random *rand.Rand) []int64 {
	ids := []int64{math.MinInt64}
	for id := int64(-200_000_000_000); len(ids) < 20_000; ids = append(ids, id) {
		id += []int64{1, 1, 1, 2, 1000}[random.IntN(5)]
		if random.IntN(400) == 0 {
			id += 1 << 33
		}
	}
	return append(ids, math.MaxInt64)
}

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func TestGetFindsWhatWasAddedAndNothingElse(t *testing.T) {
	const plenty = 1 << 26
	for _, memory := range []int64{0, 100_000, plenty} {
		random := rand.New(rand.NewPCG(uint64(memory), 1))
		values, points := NewBytes(t.TempDir(), memory), NewPoints(t.TempDir(), memory)
		wantValues, wantPoints := map[int64][]byte{}, map[int64]osmdata.Point{}
		ids := ascendingIDs(random)
		var all []osmdata.Point
		for _, id := range ids {
			size := 1 + random.IntN(30)
			if random.IntN(3000) == 0 {
				size = 100_000
			}
			// The numbers are constant, or need few, many or all of their bits.
			at := osmdata.Location{X: int32(random.Uint32()), Y: -random.Int32N(200)}
			edit := osmdata.Edit{Version: 7, Changeset: random.Uint32N(1 << 20), Time: random.Uint32()}
			wantValues[id], wantPoints[id] = bytes.Repeat([]byte{byte(id)}, size), osmdata.Point{ID: id, Location: at, Edit: edit}
			all = append(all, wantPoints[id])
			must(t, values.Add(id, wantValues[id]))
		}
		for batch := range slices.Chunk(all, 333) {
			must(t, points.Add(batch...))
		}
		must(t, values.Seal())
		must(t, points.Seal())
		if spill := memory < plenty; (values.file != nil) != spill || (points.file != nil) != spill {
			t.Errorf("memory %d: the files are %v and %v", memory, values.file, points.file)
		}

		valueReader, pointReader := values.NewReader(20_000), points.NewReader(20_000)
		for range 20_000 {
			start := ids[random.IntN(len(ids))]
			for _, id := range []int64{start, start + 1, start + 3, start - 1, start + 1<<32} {
				want, added := wantPoints[id]
				if !added {
					want.Location = osmdata.Nowhere
				}
				at, edit := pointReader.Get(id)
				if value := valueReader.Get(id); !bytes.Equal(value, wantValues[id]) || at != want.Location || edit != want.Edit {
					t.Fatalf("memory %d: id %d has %d bytes, %v and %v, want %d and %v", memory, id, len(value), at, edit, len(wantValues[id]), want)
				}
			}
		}
		for _, err := range []error{valueReader.Err(), pointReader.Err(), values.Close(), points.Close()} {
			must(t, err)
		}
	}
}
