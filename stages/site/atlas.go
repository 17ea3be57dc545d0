package site

import (
	"slices"

	"github.com/twpayne/go-geom"

	"github.com/placegate/placegate/schemas"
	"github.com/placegate/placegate/stages/internal/spatial"
	"github.com/placegate/placegate/stages/internal/svgmap"
	"github.com/placegate/placegate/stages/internal/webpage"
)

// The widths of maps, in metres.
const (
	buildingSpan   = 240
	settlementSpan = 2500
	// A map shows POIs, footprints, and borders and settlements, only up to these widths.
	widestWithPOIs       = 700
	widestWithFootprints = 4500
	widestWithBorders    = 30_000
)

const (
	// maxFootprints bounds the size of a page. A map that would have more has none.
	maxFootprints = 2500
	leastPixels   = 4
	// stretchVertices is the length of the pieces of a border, so that a small map never walks a whole county's.
	stretchVertices = 48
)

// stretch is a piece of a region's border.
type stretch struct {
	line   geom.T
	region *place
}

// atlas finds what lies in a map's view. It is safe for concurrent use.
type atlas struct {
	footprints    *spatial.Index[footprint]
	borders       *spatial.Index[stretch]
	sites         *spatial.Index[footprint]
	towns, points *spatial.Index[*place]
	// outlines are those of areas, communities and developments, which many maps share.
	outlines map[*place]geom.T
}

func newAtlas(g *graph) *atlas {
	a := &atlas{outlines: map[*place]geom.T{}}
	var borders []stretch
	var sites []footprint
	var towns, points []*place
	for _, p := range g.places {
		if _, located := p.point(); !located || !p.isOpen() {
			continue
		}
		if p.Extent == schemas.ExtentOutline && listOf(p) == children {
			a.outlines[p] = decode(p.Geometry)
		}
		if p.isRegion() {
			towns = append(towns, p)
			borders = appendStretches(borders, p, a.outlines[p])
			continue
		}
		if points = append(points, p); p.Type != schemas.TypeBuilding && !p.isBuilding {
			sites = appendFootprint(sites, &p.entityRow)
		}
	}
	for i := range sites {
		sites[i].shape = decode(sites[i].wkb)
	}
	pointOf := func(p *place) spatial.Box {
		at, _ := p.point()
		return spatial.Box{Min: at, Max: at}
	}
	boxOf := func(f footprint) spatial.Box { return f.box }
	a.footprints, a.sites = spatial.NewIndex(g.footprints, boxOf), spatial.NewIndex(sites, boxOf)
	a.borders = spatial.NewIndex(borders, func(s stretch) spatial.Box { return spatial.BoxOf(s.line) })
	a.towns, a.points = spatial.NewIndex(towns, pointOf), spatial.NewIndex(points, pointOf)
	return a
}

// decode returns nil for no geometry.
func decode(wkb []byte) geom.T {
	if len(wkb) == 0 {
		return nil
	}
	shape, err := spatial.Decode(wkb)
	if err != nil {
		return nil
	}
	return shape
}

func appendStretches(stretches []stretch, region *place, outline geom.T) []stretch {
	var ends []int
	switch outline := outline.(type) {
	case *geom.Polygon:
		ends = outline.Ends()
	case *geom.MultiPolygon:
		ends = slices.Concat(outline.Endss()...)
	}
	start := 0
	for _, end := range ends {
		stride := outline.Stride()
		for ; start+stride < end; start += stretchVertices * stride {
			coordinates := outline.FlatCoords()[start:min(start+(stretchVertices+1)*stride, end)]
			stretches = append(stretches, stretch{geom.NewLineStringFlat(outline.Layout(), coordinates), region})
		}
		start = end
	}
	return stretches
}

// shapeOf returns a place's geometry, or nil.
func (a *atlas) shapeOf(p *place) geom.T {
	if outline, found := a.outlines[p]; found {
		return outline
	}
	return decode(p.Geometry)
}

// sketch is a map that is being put together for a page.
type sketch struct {
	*atlas
	page     string
	view     svgmap.View
	features []svgmap.Feature
	// sources are those of what is drawn, other than OpenStreetMap.
	sources []citation
}

func (s *sketch) draw(feature svgmap.Feature, credit *citation) {
	if s.features = append(s.features, feature); credit != nil {
		s.sources = append(s.sources, *credit)
	}
}

// addOutlines draws those of an index that are in view, and large enough to make out.
func (s *sketch) addOutlines(index *spatial.Index[footprint], style svgmap.Style) {
	view := s.view.Box()
	leastLon, leastLat := (view.Max.Lon-view.Min.Lon)*leastPixels/svgmap.Width, (view.Max.Lat-view.Min.Lat)*leastPixels/svgmap.Height
	found := slices.DeleteFunc(index.Append(nil, view), func(f footprint) bool {
		return f.box.Max.Lon-f.box.Min.Lon < leastLon && f.box.Max.Lat-f.box.Min.Lat < leastLat
	})
	if len(found) > maxFootprints {
		return
	}
	s.features = slices.Grow(s.features, len(found))
	for _, outline := range found {
		if outline.shape == nil {
			outline.shape = decode(outline.wkb)
		}
		s.draw(svgmap.Feature{Shape: outline.shape, Style: style}, outline.credit)
	}
}

// add draws a place, with its name and a link to its page.
func (s *sketch) add(p *place, shape geom.T, style svgmap.Style) {
	feature := svgmap.Feature{Shape: shape, Style: style, Label: p.label}
	if p.hasPage {
		feature.Href = webpage.Href(s.page, p.path())
	}
	s.draw(feature, p.geometryCredit())
}

func (s *sketch) addLandmark(p *place) {
	if at, located := p.point(); located {
		s.add(p, geom.NewPointFlat(geom.XY, []float64{at.Lon, at.Lat}), svgmap.Landmark)
	}
}

// addPart draws a place that lies in the map's subject.
func (s *sketch) addPart(p *place) {
	if outline := s.outlines[p]; outline != nil && p.isRegion() {
		s.add(p, outline, svgmap.Other)
	} else if p.isRegion() {
		s.addLandmark(p)
	}
}

// addGround draws what lies around the subject, in as much detail as the view has room for.
func (s *sketch) addGround(subject *place) {
	box := s.view.Box()
	if s.view.Span <= widestWithFootprints {
		s.addOutlines(s.sites, svgmap.Site)
		s.addOutlines(s.footprints, svgmap.Building)
	}
	if s.view.Span > widestWithBorders {
		return
	}
	for _, border := range s.borders.Append(nil, box) {
		s.draw(svgmap.Feature{Shape: border.line, Style: svgmap.Border}, border.region.geometryCredit())
	}
	landmarks := slices.DeleteFunc(s.towns.Append(nil, box), func(town *place) bool { return s.outlines[town] != nil })
	if s.view.Span <= widestWithPOIs {
		landmarks = s.points.Append(landmarks, box)
	}
	for _, p := range landmarks {
		if subject == nil || p.label != subject.label {
			s.addLandmark(p)
		}
	}
}
