package packed

import (
	"strconv"
	"strings"
	"testing"
)

func TestEveryWordComesBackEvenFromAFullGlossary(t *testing.T) {
	words := []string{"", strings.Repeat("long", longestWord)}
	for i := range 2 * glossaryWords {
		words = append(words, "highway", "key:"+strconv.Itoa(i), "key:"+strconv.Itoa(i/2))
	}
	var glossary Glossary
	var w Writer
	writers := []*GlossaryWriter{glossary.NewWriter(), glossary.NewWriter()}
	for i, word := range words {
		writers[i%2].Write(&w, word)
	}
	r := Reader{Data: w.Data}
	for i, want := range words {
		if got := glossary.Read(&r); got != want {
			t.Fatalf("word %d is %q, want %q", i, got, want)
		}
	}

	w.Reset()
	if writers[0].Write(&w, "highway"); len(w.Data) != 1 {
		t.Errorf("a common word takes %d bytes", len(w.Data))
	}
}
