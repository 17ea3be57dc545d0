package critic

import (
	"testing"

	"github.com/twpayne/go-geom"

	"github.com/placegate/placegate/stages/internal/spatial"
)

func TestCoordinatesOutsideTheNamedArea(t *testing.T) {
	outline, err := spatial.NewSurface(geom.NewPolygonFlat(geom.XY, []float64{10, 50, 11, 50, 11, 51, 10, 51, 10, 50}, []int{10}))
	if err != nil {
		t.Fatal(err)
	}
	for _, test := range []struct {
		location, parent string
		isAtOdds         bool
	}{
		{"tern||location|52.5,10.5", "tern||parent|Heron Bay", true},
		{"tern||location|50.5,10.5", "tern||parent|Heron Bay", false},
		{"tern||location|52.5,10.5", "herald||parent|Heron Bay", false},
		{"tern||location|52.5,10.5", "tern||parent|Eastfield", false},
	} {
		given := caseOf(t, test.location, test.parent)
		given.Gazetteer.Place("bay").Outline = outline
		got, _, err := Review(t.Context(), given)
		if err != nil || (got[0].Demotion > 0) != test.isAtOdds || (got[1].Demotion > got[0].Demotion) != test.isAtOdds {
			t.Errorf("%+v: got %+v, %v", test, got, err)
		}
	}
}
