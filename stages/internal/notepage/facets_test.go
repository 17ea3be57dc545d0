package notepage

import (
	"fmt"
	"strings"
	"testing"
)

func TestFacetsAreOrderedByHowEvenlyTheySplit(t *testing.T) {
	many := strings.Join(strings.Split("nmlkjihgfedcba", ""), ",")
	for _, test := range []struct {
		name  string
		cells []string
		want  string
	}{
		{
			"by c(n − c), then c, then the alphabet, without those in one row or in all",
			[]string{"All, Half, Most, b, Once", "All, Half, Most, b", "All,Half,Most,Few", "All, Most, Few, a", "All, a, Nearly", "All"},
			"[{Half 3} {Most 4} {a 2} {b 2} {Few 2}]",
		},
		{"a label twice in a cell counts once", []string{"a, a,", "b", ""}, "[]"},
		{"at most twelve", []string{many, many, ""}, "[{a 2} {b 2} {c 2} {d 2} {e 2} {f 2} {g 2} {h 2} {i 2} {j 2} {k 2} {l 2}]"},
	} {
		var rows [][]string
		for _, cell := range test.cells {
			rows = append(rows, labelsIn(cell))
		}
		if got := fmt.Sprint(facetsOf(rows)); got != test.want {
			t.Errorf("%s: got %s", test.name, got)
		}
	}
}
