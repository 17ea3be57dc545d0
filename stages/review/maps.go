package review

import (
	"cmp"
	"slices"
	"strconv"

	"github.com/twpayne/go-geom"

	"github.com/placegate/placegate/schemas"
	"github.com/placegate/placegate/stages/internal/fields"
	"github.com/placegate/placegate/stages/internal/spatial"
	"github.com/placegate/placegate/stages/internal/svgmap"
)

// Spans are in metres.
const (
	streetSpan   = 260
	districtSpan = 4000
	// widestWithBuildings is the span beyond which a building is less than a pixel.
	widestWithBuildings = 9000
	// widening is the step from one view to the next.
	widening = 6
)

// largestBuilding, in square metres, tells an affected neighbour from an affected building.
const largestBuilding = 50_000

// illustrate adds the maps to a question.
func (s *sitting) illustrate(question *Question, topic *topic) {
	atlas := s.live.atlas
	before, after, affected := atlas.change(topic.lead())
	if s.options.Blind {
		affected = nil
	}
	ids := atlas.recordsOf(topic.verdicts)
	if isOutline(before) && isOutline(after) {
		question.Views = atlas.changeViews(before, after, affected, ids)
		return
	}
	var features []svgmap.Feature
	add := func(shape geom.T, label string) {
		features = append(features, svgmap.Feature{Shape: shape, Style: styleOf(len(features)), Label: label})
	}
	for i, id := range ids {
		add(atlas.byID[id].shape(), letterOf(i))
	}
	drawn := slices.Clone(ids)
	for i, verdict := range topic.verdicts {
		if point, err := fields.ParseLocation(verdict.Value); err == nil && verdict.FactType == schemas.FactLocation {
			label := "stated"
			if len(topic.verdicts) > 1 {
				label = strconv.Itoa(i + 1)
			}
			add(pointShape(point), label)
			continue
		}
		for _, evidence := range slices.SortedStableFunc(slices.Values(verdict.Evidence), bySource) {
			switch shape := decode(evidence.Shape); {
			case shape == nil || evidence.Role == schemas.RoleAffected || evidence.Role == schemas.RoleRemark:
			case evidence.Role == schemas.RoleBefore:
				add(shape, "before")
			case !slices.Contains(drawn, evidence.SourceID):
				drawn = append(drawn, evidence.SourceID)
				add(shape, atlas.nameOf(evidence.SourceID))
			}
		}
	}
	if subject := topic.lead().Subject; len(features) == 0 && atlas.placed[subject] != nil {
		add(atlas.placed[subject], "said to be here")
	}
	if len(features) == 1 {
		question.Position = atlas.whereabouts(features[0].Shape)
	}
	question.Views = atlas.views(append(features, affected...), ids)
}

// styleOf returns the style of the first, the second or a later shape in question.
func styleOf(index int) svgmap.Style {
	styles := []svgmap.Style{svgmap.First, svgmap.Second, svgmap.Other}
	return styles[min(index, len(styles)-1)]
}

func bySource(a, b schemas.Evidence) int {
	return cmp.Compare(a.SourceID, b.SourceID)
}

func pointShape(point spatial.Point) geom.T {
	return geom.NewPointFlat(geom.XY, []float64{point.Lon, point.Lat})
}

func isOutline(shape geom.T) bool {
	switch shape.(type) {
	case *geom.Polygon, *geom.MultiPolygon:
		return true
	default:
		return false
	}
}

// change returns the shapes of a verdict's evidence by their roles.
func (a *atlas) change(verdict *schemas.Verdict) (before, after geom.T, affected []svgmap.Feature) {
	for _, evidence := range verdict.Evidence {
		shape, record := decode(evidence.Shape), a.byID[evidence.SourceID]
		if shape == nil && evidence.Role != schemas.RoleBefore {
			shape = record.shape()
		}
		switch {
		case shape == nil:
		case evidence.Role == schemas.RoleBefore:
			before = shape
		case evidence.Role == schemas.RoleAfter:
			after = shape
		case evidence.Role == schemas.RoleAffected && isOutline(shape) && spatial.Area(shape) > largestBuilding:
			affected = append(affected, svgmap.Feature{Shape: shape, Style: svgmap.Other, Label: a.nameOf(evidence.SourceID)})
		case evidence.Role == schemas.RoleAffected && record != nil:
			affected = append(affected, svgmap.Feature{Shape: shape, Style: svgmap.Affected, Label: oneLine(record.Name)})
		case evidence.Role == schemas.RoleAffected:
			affected = append(affected, svgmap.Feature{Shape: shape, Style: svgmap.Affected})
		}
	}
	return before, after, affected
}

func shapesOf(features []svgmap.Feature) []geom.T {
	var shapes []geom.T
	for _, feature := range features {
		shapes = append(shapes, feature.Shape)
	}
	return shapes
}

// views draws some features whole, then with their surroundings, and if they are large, the first of them from close by.
func (a *atlas) views(features []svgmap.Feature, own []schemas.SourceID) []View {
	leastSpan := float64(streetSpan)
	if slices.ContainsFunc(own, func(id schemas.SourceID) bool { return a.byID[id].Kind == schemas.KindPlace }) {
		leastSpan = districtSpan
	}
	whole, found := svgmap.Fit(leastSpan, shapesOf(features)...)
	if !found {
		return nil
	}
	// Two dots on an empty map say nothing.
	isNamed := func(feature svgmap.Feature) bool { return feature.Label != "" }
	if whole.Span < districtSpan && !slices.ContainsFunc(a.ground(whole, own), isNamed) {
		whole = whole.Wider(widening)
	}
	draw := func(name string, view svgmap.View) View {
		return View{Name: name, Panels: []Panel{{SVG: svgmap.Draw(view, "Map: "+name, append(a.ground(view, own), features...))}}}
	}
	views := []View{draw("Whole", whole), draw("Around", whole.Wider(widening))}
	if near, found := svgmap.Fit(max(streetSpan, whole.Span/widening), features[0].Shape); found && near.Span < whole.Span/2 {
		views = append(views, draw("Close-up", near))
	}
	return views
}

// changeViews draws an outline before and after a change: first where it changed, since a sliver is lost in the whole.
func (a *atlas) changeViews(before, after geom.T, affected []svgmap.Feature, own []schemas.SourceID) []View {
	draw := func(name string, view svgmap.View) View {
		ground := append(a.ground(view, own), affected...)
		// From afar, the names of buildings would hide the outline.
		for i := range ground {
			if ground[i].Style == svgmap.Affected && view.Span > districtSpan/4 {
				ground[i].Label = ""
			}
		}
		panel := func(caption string, shown, other geom.T, style svgmap.Style) Panel {
			outlines := []svgmap.Feature{{Shape: other, Style: svgmap.Former}, {Shape: shown, Style: style}}
			return Panel{Caption: caption, SVG: svgmap.Draw(view, "Map: "+caption, slices.Concat(ground, outlines))}
		}
		return View{Name: name, Panels: []Panel{panel("Before", before, after, svgmap.First), panel("After", after, before, svgmap.Second)}}
	}
	whole, _ := svgmap.Fit(streetSpan, before, after)
	views := []View{draw("Whole", whole)}
	isNeighbour := func(feature svgmap.Feature) bool { return feature.Style != svgmap.Affected }
	buildings := shapesOf(slices.DeleteFunc(slices.Clone(affected), isNeighbour))
	moved := append(slices.Clone(buildings), movedVertices(before, after), movedVertices(after, before))
	if near, found := svgmap.Fit(streetSpan, moved...); found && near.Wider(2).Span < whole.Span {
		return append([]View{draw("The change", near.Wider(1.3))}, views...)
	}
	if near, found := svgmap.Fit(streetSpan, buildings...); found && near.Wider(2).Span < whole.Span {
		views = append(views, draw("Affected places", near))
	}
	return append(views, draw("Around", whole.Wider(widening/2)))
}

// movedVertices returns the vertices of a shape that another lacks.
func movedVertices(shape, other geom.T) geom.T {
	kept := map[spatial.Point]bool{}
	for vertex := range svgmap.Vertices(other) {
		kept[vertex] = true
	}
	var moved []float64
	for vertex := range svgmap.Vertices(shape) {
		if !kept[vertex] {
			moved = append(moved, vertex.Lon, vertex.Lat)
		}
	}
	return geom.NewMultiPointFlat(geom.XY, moved)
}
