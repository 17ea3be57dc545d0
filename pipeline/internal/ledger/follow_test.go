package ledger

import (
	"bytes"
	"os"
	"reflect"
	"slices"
	"testing"

	"github.com/placegate/placegate/schemas"
)

func TestAFollowerSeesWhatAWholeReadingDoes(t *testing.T) {
	store := Store{Root: t.TempDir()}
	follower := &Follower{Store: store}
	add := func() error { return store.Append([]schemas.Entry{{Kind: schemas.EntryUndo, By: "Ann", Undoes: "e1"}}) }
	rewrite := func(change func(text []byte) []byte) func() error {
		return func() error {
			text, _ := os.ReadFile(store.Path())
			return os.WriteFile(store.Path(), change(text), 0o600)
		}
	}
	tear := rewrite(func(text []byte) []byte { return append(text, `{"format":1,"id":"e`...) })
	mend := rewrite(func(text []byte) []byte { return bytes.ReplaceAll(text, []byte("Ann"), []byte("Bob")) })
	repeat := rewrite(func(text []byte) []byte { return slices.Concat(text, text[:bytes.IndexByte(text, '\n')+1]) })
	cut := rewrite(func(text []byte) []byte { return text[:bytes.IndexByte(text, '\n')+1] })
	for i, step := range []func() error{add, add, repeat, tear, add, add, mend, add, cut, add} {
		if err := step(); err != nil {
			t.Fatal(err)
		}
		want, _ := store.Read()
		if got, err := follower.Read(); err != nil || !reflect.DeepEqual(got.Entries, want.Entries) || !slices.Equal(got.Faults, want.Faults) {
			t.Fatalf("step %d: %+v, %v; want %+v", i, got, err, want)
		}
	}
}
