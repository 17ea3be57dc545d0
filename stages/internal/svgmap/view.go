package svgmap

import (
	"math"

	"github.com/twpayne/go-geom"

	"github.com/placegate/placegate/schemas"
	"github.com/placegate/placegate/stages/internal/spatial"
)

// Width and Height are the size of every map, in the units of its viewBox.
const (
	Width  = 560
	Height = 420
)

const (
	metresPerDegree = 111_195
	// margin is how much wider a view is than what it must show.
	margin = 1.3
	// leastShrink stands in for the cosine of the latitude at the poles.
	leastShrink = 0.01
)

// View is the ground that a map shows, in an equirectangular projection that is true at its centre.
type View struct {
	Centre spatial.Point
	// Span is the width of the ground, in metres.
	Span float64
}

// Fit returns the view that shows some geometries whole, and is at least leastSpan metres wide. It takes the short way across 180°.
// It reports false if they are all empty.
func Fit(leastSpan float64, shapes ...geom.T) (View, bool) {
	var origin float64
	west, south, east, north := math.Inf(1), math.Inf(1), math.Inf(-1), math.Inf(-1)
	for _, shape := range shapes {
		for point := range Vertices(shape) {
			if west > east {
				origin = point.Lon
			}
			lon := wrap(point.Lon - origin)
			west, east, south, north = min(west, lon), max(east, lon), min(south, point.Lat), max(north, point.Lat)
		}
	}
	if west > east {
		return View{}, false
	}
	view := View{Centre: spatial.Point{Lon: wrap(origin + (west+east)/2), Lat: (south + north) / 2}}
	degrees := max((east-west)*view.shrink(), (north-south)*Width/Height)
	view.Span = max(degrees*metresPerDegree*margin, leastSpan)
	return view, true
}

// Wider returns the view with the same centre and some times the span.
func (v View) Wider(times float64) View {
	return View{Centre: v.Centre, Span: v.Span * times}
}

// Shows reports whether any of a box is in view.
func (v View) Shows(box schemas.Box) bool {
	lonReach, latReach := v.reach()
	if float64(box.YMin) > v.Centre.Lat+latReach || float64(box.YMax) < v.Centre.Lat-latReach {
		return false
	}
	middle, half := (float64(box.XMin)+float64(box.XMax))/2, (float64(box.XMax)-float64(box.XMin))/2
	return math.Abs(wrap(middle-v.Centre.Lon)) <= lonReach+half
}

// Box returns the ground that is in view. It may reach past 180°.
func (v View) Box() spatial.Box {
	lon, lat := v.reach()
	return spatial.Box{
		Min: spatial.Point{Lon: v.Centre.Lon - lon, Lat: v.Centre.Lat - lat},
		Max: spatial.Point{Lon: v.Centre.Lon + lon, Lat: v.Centre.Lat + lat},
	}
}

// reach returns the degrees from the centre to the edges.
func (v View) reach() (lon, lat float64) {
	degrees := v.Span / 2 / metresPerDegree
	return degrees / v.shrink(), degrees * Height / Width
}

func (v View) shrink() float64 {
	return max(math.Cos(v.Centre.Lat*math.Pi/180), leastShrink)
}

// pixel is a position in the viewBox: x runs east and y south.
type pixel [2]float64

// project appends the pixels of a run of coordinates. The run moves as a whole to the copy of the world nearest the centre.
func (v View) project(pixels []pixel, coordinates []float64, stride int) []pixel {
	if len(coordinates) == 0 {
		return pixels
	}
	west, east := coordinates[0], coordinates[0]
	for i := 0; i < len(coordinates); i += stride {
		west, east = min(west, coordinates[i]), max(east, coordinates[i])
	}
	middle := (west + east) / 2
	offset := wrap(middle-v.Centre.Lon) - middle
	lonReach, latReach := v.reach()
	for i := 0; i < len(coordinates); i += stride {
		pixels = append(pixels, pixel{
			(1 + (coordinates[i]+offset)/lonReach) * Width / 2,
			(1 - (coordinates[i+1]-v.Centre.Lat)/latReach) * Height / 2,
		})
	}
	return pixels
}

func (v View) locate(point spatial.Point) pixel {
	return v.project(make([]pixel, 0, 1), []float64{point.Lon, point.Lat}, 2)[0]
}

func (p pixel) visible() bool {
	return p[0] >= 0 && p[0] <= Width && p[1] >= 0 && p[1] <= Height
}

// wrap brings a longitude, or a difference of two, within ±180°.
func wrap(degrees float64) float64 {
	if math.Abs(degrees) <= 180 {
		return degrees
	}
	return math.Remainder(degrees, 360)
}
