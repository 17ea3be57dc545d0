package assemble

import (
	"math"

	"github.com/twpayne/go-geom"

	"github.com/placegate/placegate/stages/internal/osmdata"
)

// coordsPerLine is the fewest coordinates that make a line: two points.
const coordsPerLine = 4

// Lines returns ways as a LineString or a MultiLineString, split at 180°, which is valid until the next call.
// Repeated locations are dropped, and so are ways of no length.
func (a *Assembler) Lines(ways []Way) (geom.T, *Fault) {
	a.coords, a.ends = a.coords[:0], a.ends[:0]
	start := 0
	endLine := func() {
		if len(a.coords)-start < coordsPerLine {
			a.coords = a.coords[:start]
			return
		}
		start = len(a.coords)
		a.ends = append(a.ends, start)
	}
	extend := func(lon, lat float64) {
		if last := len(a.coords) - 2; last < start || a.coords[last] != lon || a.coords[last+1] != lat {
			a.coords = append(a.coords, lon, lat)
		}
	}
	for _, way := range ways {
		for i, node := range way.Nodes {
			if i > 0 && width(way.Nodes[i-1].Location, node.Location) > halfTurn {
				lon, lat := antimeridianCrossing(way.Nodes[i-1].Location, node.Location)
				extend(lon, lat)
				endLine()
				extend(-lon, lat)
			}
			extend(node.Location.Degrees())
		}
		endLine()
	}
	switch len(a.ends) {
	case 0:
		return nil, &Fault{ReasonDegenerate, "a line needs two different locations"}
	case 1:
		a.line = *geom.NewLineStringFlat(geom.XY, a.coords)
		return &a.line, nil
	default:
		return geom.NewMultiLineStringFlat(geom.XY, a.coords, a.ends), nil
	}
}

// antimeridianCrossing returns where a segment leaves the side of 180° that it starts on.
func antimeridianCrossing(from, to osmdata.Location) (lon, lat float64) {
	fromLon, fromLat := from.Degrees()
	toLon, toLat := to.Degrees()
	before, after := 180-math.Abs(fromLon), 180-math.Abs(toLon)
	if before == 0 {
		return fromLon, fromLat
	}
	return math.Copysign(180, fromLon), onGrid(fromLat + (toLat-fromLat)*before/(before+after))
}
