package svgmap

import (
	"encoding/xml"
	"math"
	"regexp"
	"strconv"
	"strings"
	"testing"

	"github.com/twpayne/go-geom"

	"github.com/placegate/placegate/schemas"
	"github.com/placegate/placegate/stages/internal/spatial"
)

func point(lon, lat float64) geom.T {
	return geom.NewPointFlat(geom.XY, []float64{lon, lat})
}

func square(west, south, side float64) geom.T {
	east, north := west+side, south+side
	return geom.NewPolygonFlat(geom.XY, []float64{west, south, east, south, east, north, west, north, west, south}, []int{10})
}

func TestTheScaleBarIsTrue(t *testing.T) {
	for _, pair := range [][2]spatial.Point{
		{{Lon: 55.27, Lat: 25.2}, {Lon: 55.272, Lat: 25.201}},
		{{Lon: 18.9, Lat: 69.6}, {Lon: 18.904, Lat: 69.6}},
		{{Lon: 179.999, Lat: -16.8}, {Lon: -179.999, Lat: -16.8}},
	} {
		view, _ := Fit(0, point(pair[0].Lon, pair[0].Lat), point(pair[1].Lon, pair[1].Lat))
		a, b := view.locate(pair[0]), view.locate(pair[1])
		bar := regexp.MustCompile(`h([\d.]+)v-.*>(\d+) m<`).FindStringSubmatch(string(Draw(view, "", nil)))
		if bar == nil || !a.visible() || !b.visible() || a[0] >= b[0] {
			t.Fatalf("%v: pixels %v and %v, bar %q", pair, a, b, bar)
		}
		pixels, _ := strconv.ParseFloat(bar[1], 64)
		metres, _ := strconv.ParseFloat(bar[2], 64)
		if read, want := math.Hypot(a[0]-b[0], a[1]-b[1])/pixels*metres, spatial.Distance(pair[0], pair[1]); math.Abs(read/want-1) > 0.01 {
			t.Errorf("%v: the map reads %.1f m, want %.1f", pair, read, want)
		}
	}
}

func TestLabelsAreText(t *testing.T) {
	const name = `<script>"&'</script>`
	view, _ := Fit(100, point(7, 43))
	var parsed struct {
		Title string   `xml:"aria-label,attr"`
		Texts []string `xml:"g>text"`
	}
	svg := Draw(view, name, []Feature{{Shape: point(7, 43), Style: First, Label: name}, {Style: Second, Label: "nowhere"}})
	if err := xml.Unmarshal([]byte(svg), &parsed); err != nil || parsed.Title != name || len(parsed.Texts) != 2 || parsed.Texts[0] != name {
		t.Errorf("%+v (%v) from %s", parsed, err, svg)
	}
}

func TestShapesAreCutToTheView(t *testing.T) {
	view, _ := Fit(100, point(7, 43))
	var traced tracing
	traced.trace(view, square(0, 40, 10))
	if got := string(traced.rings); strings.Count(got, "-10.0") != 4 || strings.Count(got, "570.0") != 2 {
		t.Errorf("a square around the view is %s", got)
	}
	if traced.trace(view, square(8, 44, 1)); len(traced.rings) > 0 {
		t.Errorf("a square outside it is %s", traced.rings)
	}
	if !view.Shows(schemas.Box{XMin: 0, YMin: 40, XMax: 10, YMax: 50}) || view.Shows(schemas.Box{XMin: 8, YMin: 40, XMax: 9, YMax: 50}) {
		t.Error("Shows disagrees")
	}
}

func TestASpeckIsADot(t *testing.T) {
	view, _ := Fit(50_000, point(7, 43))
	if svg := Draw(view, "", []Feature{{Shape: square(7, 43, 0.0001), Style: Affected}}); !strings.Contains(string(svg), "<circle") {
		t.Error(svg)
	}
}
