package flat_test

import (
	"maps"
	"reflect"
	"slices"
	"testing"

	"pgregory.net/rapid"

	"github.com/placegate/placegate/stages/internal/flat"
)

func TestAFinderAgreesWithAScan(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		key := rapid.OneOf(rapid.Uint32Range(0, 20), rapid.Uint32())
		keys, wanted := rapid.SliceOf(key).Draw(t, "keys"), key.Draw(t, "wanted")
		var want []uint32
		for at, key := range keys {
			if key == wanted {
				want = append(want, uint32(at))
			}
		}
		if got := flat.NewFinder(keys).Append(nil, wanted); !slices.Equal(got, want) {
			t.Fatalf("found %v, want %v", got, want)
		}
	})
}

func TestALayoutIsFilledFromWhatItEncodes(t *testing.T) {
	type arrays struct {
		texts flat.Texts
		lists flat.Lists
	}
	layoutOf := func(a *arrays) *flat.Layout {
		layout := flat.NewLayout()
		layout.Texts("texts", &a.texts)
		layout.Lists("lists", &a.lists)
		return layout
	}
	var written, read arrays
	written.texts.Add("")
	written.texts.Add("دبي")
	written.lists.Add(1, 1<<31)
	written.lists.Add()
	contents := maps.Collect(layoutOf(&written).Encode())
	if err := layoutOf(&read).Decode(contents); err != nil || !reflect.DeepEqual(read, written) || read.texts.At(1) != "دبي" {
		t.Errorf("read %+v (%v), want %+v", read, err, written)
	}
	delete(contents, "lists.ends")
	if layoutOf(&read).Decode(contents) == nil {
		t.Error("a missing array is no error")
	}
}
