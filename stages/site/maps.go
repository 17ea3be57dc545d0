package site

import (
	"github.com/twpayne/go-geom"

	"github.com/placegate/placegate/schemas"
	"github.com/placegate/placegate/stages/internal/svgmap"
	"github.com/placegate/placegate/stages/internal/webpage"
)

// maxParts is the most places that a map draws inside its subject.
const maxParts = 250

// addMap draws a place; or a developer's projects; or for a place with no position, the nearest container that has an outline.
func (w *pageWriter) addMap(shape geom.T) {
	p := w.place
	s := &sketch{atlas: w.atlas, page: w.path}
	title := w.words.Say("Map of {}", p.label)
	switch {
	case shape != nil:
		s.drawPlace(p, shape)
		w.addFigure(s, title, w.caption())
	case len(p.related[developments]) > 0:
		var projects []*place
		for _, project := range p.listed(developments) {
			projects = append(projects, project.place)
		}
		s.drawSeveral(projects)
		w.addFigure(s, title, "")
	default:
		above := p.parent.place
		for above != nil && w.atlas.outlines[above] == nil {
			above = above.parent.place
		}
		if above != nil {
			s.drawOutline(above)
			w.addFigure(s, w.words.Say("Map of {}", above.label), w.words.Say("Its exact position is not known. The map shows {}.", above.label))
		}
	}
}

func (w *pageWriter) caption() string {
	switch p := w.place; {
	case p.Extent == schemas.ExtentIncomplete:
		return w.words.Say("Its outline is incomplete in the source.")
	case p.Extent == schemas.ExtentPoint && p.isRegion():
		return w.words.Say("No source draws its outline.")
	case len(p.seams) > 0:
		return w.words.Say("Hatched ground is in dispute.")
	default:
		return ""
	}
}

func (w *pageWriter) addFigure(s *sketch, title, caption string) {
	addFigure(w.Markup, s, title, caption)
	w.creditAll(w.credits, s.sources)
}

func addFigure(m *webpage.Markup, s *sketch, title, caption string) {
	if len(s.features) == 0 {
		return
	}
	m.Add(`<figure class="atlas">`)
	m.AddHTML(svgmap.Draw(s.view, title, s.features))
	if caption != "" {
		m.Add(`<figcaption>{}</figcaption>`, caption)
	}
	m.Add("</figure>\n")
}

func (s *sketch) drawPlace(p *place, shape geom.T) {
	leastSpan, shown := float64(buildingSpan), []geom.T{shape}
	if p.isRegion() && p.Extent != schemas.ExtentOutline {
		leastSpan = settlementSpan
	}
	for _, seam := range p.seams {
		disputed := decode(seam.Geometry)
		s.features, shown = append(s.features, svgmap.Feature{Shape: disputed, Style: svgmap.Disputed}), append(shown, disputed)
	}
	s.view, _ = svgmap.Fit(leastSpan, shown...)
	subject := svgmap.Feature{Shape: shape, Style: svgmap.First}
	if len(p.related[children]) == 0 || p.Extent != schemas.ExtentOutline {
		subject.Label = p.label
	}
	s.features = append(s.features, subject)
	if parts := p.related[children]; len(parts) <= maxParts {
		for _, part := range parts {
			s.addPart(part.place)
		}
	}
	s.addNeighbours(p)
	s.addGround(p)
}

func (s *sketch) addNeighbours(p *place) {
	for _, neighbour := range p.listed(neighbours) {
		s.add(neighbour.place, s.outlines[neighbour.place], svgmap.Neighbour)
	}
}

func (s *sketch) drawOutline(p *place) {
	s.view, _ = svgmap.Fit(buildingSpan, s.outlines[p])
	s.add(p, s.outlines[p], svgmap.Other)
	s.addNeighbours(p)
}

// drawSeveral draws those of some places that have a geometry.
func (s *sketch) drawSeveral(places []*place) {
	var shapes []geom.T
	for _, p := range places[:min(len(places), maxParts)] {
		if shape := s.shapeOf(p); shape != nil {
			shapes = append(shapes, shape)
			s.add(p, shape, svgmap.Other)
		}
	}
	var found bool
	if s.view, found = svgmap.Fit(widestWithPOIs, shapes...); found {
		s.addGround(nil)
	}
}
