package review

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/twpayne/go-geom"

	"github.com/placegate/placegate/schemas"
	"github.com/placegate/placegate/stages/internal/spatial"
	"github.com/placegate/placegate/stages/internal/svgmap"
)

// The most of each kind of ground that a map draws, which keeps a page within a few hundred kilobytes.
const (
	mostBuildings = 2500
	mostBorders   = 80
	mostLandmarks = 60
)

// ground returns the buildings, borders and named places in a view, nearest its centre first, without some records.
func (a *atlas) ground(view svgmap.View, own []schemas.SourceID) []svgmap.Feature {
	type candidate struct {
		*record
		metres float64
	}
	var near []candidate
	for i := range a.records {
		record := &a.records[i]
		isArea := record.Kind == schemas.KindBoundary || record.Kind == schemas.KindPlace
		// A table's rows are left out: one beside its twin from the map would look like a second place.
		if record.BBox == nil || record.Kind == "" || !isArea && view.Span > widestWithBuildings || !view.Shows(*record.BBox) {
			continue
		}
		if box := record.BBox; !slices.Contains(own, record.ID) {
			centre := spatial.Point{Lon: float64(box.XMin+box.XMax) / 2, Lat: float64(box.YMin+box.YMax) / 2}
			near = append(near, candidate{record, spatial.Distance(centre, view.Centre)})
		}
	}
	slices.SortStableFunc(near, func(a, b candidate) int { return cmp.Compare(a.metres, b.metres) })
	room := map[svgmap.Style]int{
		svgmap.Site: mostBorders, svgmap.Building: mostBuildings, svgmap.Border: mostBorders, svgmap.Landmark: mostLandmarks,
	}
	namesFit := view.Span < districtSpan/4 || len(near) <= mostLandmarks
	var features []svgmap.Feature
	for _, record := range near {
		shape := record.shape()
		style := groundStyle(record.Kind, shape)
		if isOutline(shape) && room[style] > 0 {
			room[style]--
			features = append(features, svgmap.Feature{Shape: shape, Style: style})
		}
		worthNaming := record.Name != "" && shape != nil && (style == svgmap.Border || namesFit)
		if worthNaming && room[svgmap.Landmark] > 0 && view.Shows(spatial.BoxOf(pointShape(spatial.LabelPoint(shape))).Covering()) {
			room[svgmap.Landmark]--
			features = append(features, svgmap.Feature{Shape: shape, Style: svgmap.Landmark, Label: oneLine(record.Name)})
		}
	}
	return features
}

func groundStyle(kind schemas.Kind, shape geom.T) svgmap.Style {
	// A point of interest with an outline is most often a building up to this many square metres, and open ground above.
	const largestVenue = 5000
	switch {
	case kind == schemas.KindBoundary || kind == schemas.KindPlace:
		return svgmap.Border
	case kind == schemas.KindPOI && isOutline(shape) && spatial.Area(shape) > largestVenue:
		return svgmap.Site
	default:
		return svgmap.Building
	}
}

// whereabouts names the smallest mapped areas that a point lies in.
func (a *atlas) whereabouts(shape geom.T) string {
	const mostNamed = 2
	if _, isPoint := shape.(*geom.Point); !isPoint {
		return ""
	}
	point := spatial.LabelPoint(shape)
	var around []*record
	for i := range a.records {
		area := &a.records[i]
		if area.Kind != schemas.KindBoundary || area.Name == "" || area.BBox == nil || !(svgmap.View{Centre: point}).Shows(*area.BBox) {
			continue
		}
		if outline := area.shape(); isOutline(outline) {
			if surface, err := spatial.NewSurface(outline); err == nil && surface.Contains(point) {
				around = append(around, area)
			}
		}
	}
	slices.SortStableFunc(around, func(a, b *record) int { return cmp.Compare(spatial.Area(a.shape()), spatial.Area(b.shape())) })
	var areas []string
	for _, area := range around[:min(len(around), mostNamed)] {
		areas = append(areas, "“"+oneLine(area.Name)+"”"+leftToRightMark)
	}
	if len(areas) == 0 {
		return ""
	}
	return "By OpenStreetMap's boundaries, this point lies in " + joinList(areas) + "."
}

// position says how two records, A and B, lie to each other.
func position(a, b geom.T) string {
	if a == nil || b == nil {
		return ""
	}
	inner, outer := "A", "B"
	if isOutline(a) && (!isOutline(b) || spatial.Area(b) < spatial.Area(a)) {
		a, b, inner, outer = b, a, outer, inner
	}
	if isOutline(a) {
		inner = "The middle of " + inner
	}
	point := spatial.LabelPoint(a)
	surface, err := spatial.NewSurface(b)
	switch {
	case !isOutline(b) || err != nil:
		return "A and B are " + formatDistance(spatial.Distance(point, spatial.LabelPoint(b))) + " apart."
	case surface.Contains(point):
		return fmt.Sprintf("%s lies inside %s, %s from its edge.", inner, outer, formatDistance(surface.DistanceToBoundary(point)))
	default:
		return fmt.Sprintf("%s lies %s outside %s.", inner, formatDistance(surface.DistanceToBoundary(point)), outer)
	}
}

func formatDistance(metres float64) string {
	const perKilometre = 1000
	if metres < perKilometre {
		return fmt.Sprintf("%.0f m", metres)
	}
	return fmt.Sprintf("%.1f km", metres/perKilometre)
}
