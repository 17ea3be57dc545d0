package site

import (
	"fmt"
	"strings"
	"testing"

	"github.com/placegate/placegate/schemas"
)

func TestTheHomeMapNarrowsOnlyToAMuchSmallerPlace(t *testing.T) {
	for side, showsNorth := range map[float64]bool{0.8: true, 0.2: false} {
		w := newTown(t)
		w.entities, w.sources, w.names, w.edges = nil, nil, nil, nil
		w.add("Country", schemas.TypeArea, "", square(0, 0, 1))
		w.add("South", schemas.TypeArea, "country", square(0, 0, side))
		w.add("North", schemas.TypeArea, "country", square(0.85, 0.85, 0.1))
		for i := range 20 {
			w.add(fmt.Sprint("House", i), schemas.TypeBuilding, "south", square(0.1+float64(i)/1000, 0.1, 0.0002))
		}
		w.night()
		_, figure, _ := strings.Cut(w.files["index.html"], "<figure")
		figure, _, _ = strings.Cut(figure, "</figure>")
		shown := []bool{strings.Contains(figure, "south.html"), strings.Contains(figure, "north.html")}
		expect(t, fmt.Sprint("the south and the north, if the south's side is ", side), shown, []bool{true, showsNorth})
	}
}
