// Package svgmap draws geometries as a small SVG map with labels and a scale bar, for use inside a page.
//
// A map needs no script, style sheet or request, so it passes a strict content security policy. Its ground takes the colour
// of the text around it, and each feature has a class named after its [Style], by which a page may restyle it.
package svgmap

import (
	"bytes"
	"cmp"
	"fmt"
	"html"
	"html/template"
	"math"
	"slices"
	"sync"

	"github.com/twpayne/go-geom"

	"github.com/placegate/placegate/stages/internal/spatial"
)

// Style is the part that a feature plays. Later styles are drawn over earlier ones.
type Style int

// The styles. Those before Former are the ground.
const (
	// Neighbour is a place beside the one that is shown.
	Neighbour Style = iota
	// Site is the grounds of something, such as a park or a harbour.
	Site
	Building
	Border
	// Landmark is drawn only if there is room for its label.
	Landmark
	// Disputed is hatched: ground that two outlines claim.
	Disputed
	// Former is a dashed outline: the other version of what is shown.
	Former
	Other
	Second
	First
	Affected
)

// look is how a style is drawn.
type look struct {
	class, colour string
	fill, stroke  float64
	width, radius float64
	dashes        string
}

// hatching fills what is Disputed.
const hatching = `<pattern id="hatching" width="6" height="6" patternUnits="userSpaceOnUse" patternTransform="rotate(45)">` +
	`<path d="M3 0v6" stroke="#c2570c" stroke-width="1.6"/></pattern>`

var looks = [...]look{
	Neighbour: {class: "neighbour", colour: "currentColor", fill: 0.04, stroke: 0.25, width: 0.8, radius: 2},
	Disputed:  {class: "disputed", colour: "#c2570c", fill: 0.75, stroke: 0.8, width: 0.8, radius: 2},
	Site:      {class: "site", colour: "#4f9a6a", fill: 0.09, stroke: 0.2, width: 0.6, radius: 1.5},
	Building:  {class: "building", colour: "currentColor", fill: 0.09, stroke: 0.16, width: 0.6, radius: 1.5},
	Border:    {class: "border", colour: "currentColor", stroke: 0.3, width: 1, radius: 2, dashes: "5 3"},
	Landmark:  {class: "landmark", colour: "currentColor", fill: 0.45, radius: 2},
	Former:    {class: "former", colour: "currentColor", stroke: 0.75, width: 1.4, radius: 6, dashes: "4 4"},
	Other:     {class: "other", colour: "#7a4fc0", fill: 0.07, stroke: 0.8, width: 1.2, radius: 6},
	Second:    {class: "second", colour: "#c2570c", fill: 0.14, stroke: 1, width: 2, radius: 8},
	First:     {class: "first", colour: "#1d63c9", fill: 0.14, stroke: 1, width: 2, radius: 5.5},
	Affected:  {class: "affected", colour: "#c22a4a", fill: 0.5, stroke: 1, width: 1.5, radius: 4},
}

// Feature is something on a map.
type Feature struct {
	Shape geom.T
	Style Style
	// Label is written beside it if there is room. Of two features of one style, the earlier has the first claim.
	Label string
	// Href makes it a link. It is for a pointer only, so the page must have the same link elsewhere.
	Href string
}

// linked wraps what a function draws in the feature's link, if it has one.
func (f Feature) linked(svg *bytes.Buffer, draw func()) {
	if f.Href == "" {
		draw()
		return
	}
	svg.WriteString(`<a tabindex="-1" href="` + html.EscapeString(f.Href) + `">`)
	draw()
	svg.WriteString("</a>")
}

// canvas is the memory that one map is drawn in.
type canvas struct {
	svg      bytes.Buffer
	traced   tracing
	features []Feature
}

// canvases spare a site's many maps most of their allocations.
var canvases = sync.Pool{New: func() any { return new(canvas) }}

// Draw returns the map as an svg element. The title is for those who cannot see it. The element's data-west, data-east,
// data-north and data-south are the degrees at its edges.
func Draw(view View, title string, features []Feature) template.HTML {
	lonReach, latReach := view.reach()
	c := canvases.Get().(*canvas)
	defer canvases.Put(c)
	svg := &c.svg
	svg.Reset()
	fmt.Fprintf(svg, `<svg class="map" viewBox="0 0 %d %d" role="img" aria-label="%s" font-size="%d" stroke-linejoin="round" `+
		`fill-rule="evenodd" data-west="%.7f" data-east="%.7f" data-north="%.7f" data-south="%.7f">`,
		Width, Height, html.EscapeString(title), fontSize,
		view.Centre.Lon-lonReach, view.Centre.Lon+lonReach, view.Centre.Lat+latReach, view.Centre.Lat-latReach)
	c.features = append(c.features[:0], features...)
	defer clear(c.features)
	features = slices.DeleteFunc(c.features, func(feature Feature) bool { return feature.Shape == nil || feature.Shape.Empty() })
	slices.SortStableFunc(features, func(a, b Feature) int { return cmp.Compare(a.Style, b.Style) })
	for start := 0; start < len(features); {
		end := start + 1
		for end < len(features) && features[end].Style == features[start].Style {
			end++
		}
		if features[start].Style != Landmark {
			view.drawGroup(c, features[start:end])
		}
		start = end
	}
	view.drawLabels(svg, features)
	view.drawScale(svg)
	svg.WriteString("</svg>")
	// Every text in it has been escaped.
	return template.HTML(svg.String())
}

// groupTags has the tag that starts the group of each style.
var groupTags = sync.OnceValue(func() (tags [len(looks)]string) {
	for style, look := range looks {
		fill := look.colour
		if Style(style) == Disputed {
			tags[style], fill = hatching, "url(#hatching)"
		}
		tags[style] += fmt.Sprintf(`<g class="%s" fill="%s" stroke="%s" fill-opacity="%g" stroke-opacity="%g" stroke-width="%g" `+
			`stroke-dasharray="%s">`, look.class, fill, look.colour, look.fill, look.stroke, look.width, cmp.Or(look.dashes, "none"))
	}
	return tags
})

// drawGroup draws features of one style.
func (v View) drawGroup(c *canvas, features []Feature) {
	c.svg.WriteString(groupTags()[features[0].Style])
	for _, feature := range features {
		feature.linked(&c.svg, func() { v.drawFeature(c, feature) })
	}
	c.svg.WriteString("</g>")
}

// writePath ends a path element that starts so, unless it has no data.
func writePath(svg *bytes.Buffer, start string, data []byte) {
	if len(data) > 0 {
		svg.WriteString(start)
		svg.Write(data)
		svg.WriteString(`"/>`)
	}
}

func (v View) drawFeature(c *canvas, feature Feature) {
	svg, traced := &c.svg, &c.traced
	traced.trace(v, feature.Shape)
	writePath(svg, `<path d="`, traced.rings)
	writePath(svg, `<path fill="none" d="`, traced.lines)
	solid := ""
	if feature.Style > Former {
		solid = ` fill-opacity="1" stroke="Canvas"`
		if len(traced.points) == 0 && v.isSpeck(feature.Shape) {
			if at := v.anchor(feature.Shape); at.visible() {
				traced.points = append(traced.points, at)
			}
		}
	}
	for _, at := range traced.points {
		fmt.Fprintf(svg, `<circle cx="%s" cy="%s" r="%g"%s/>`, tenths(at[0]), tenths(at[1]), looks[feature.Style].radius, solid)
	}
}

// isSpeck reports a shape too small to be seen, for which a dot stands.
func (v View) isSpeck(shape geom.T) bool {
	const leastPixels = 8
	own, _ := Fit(0, shape)
	return own.Span/v.Span*Width < leastPixels
}

func (v View) anchor(shape geom.T) pixel {
	return v.locate(spatial.LabelPoint(shape))
}

// drawScale draws a bar of 1, 2 or 5 times a power of ten metres, at most a quarter of the map wide.
func (v View) drawScale(svg *bytes.Buffer) {
	const inset, tick, metresPerKilometre = 12, 5, 1000
	longest := v.Span / 4
	metres := math.Pow(10, math.Floor(math.Log10(longest)))
	for _, times := range []float64{5, 2} {
		if metres*times <= longest {
			metres *= times
			break
		}
	}
	text := fmt.Sprintf("%g m", metres)
	if metres >= metresPerKilometre {
		text = fmt.Sprintf("%g km", metres/metresPerKilometre)
	}
	fmt.Fprintf(svg, `<g class="scale"><path d="M%d %dv%dh%.1fv-%[3]d" fill="none" stroke="currentColor" stroke-width="1.5"/>`,
		inset, Height-inset-tick, tick, metres/v.Span*Width)
	fmt.Fprintf(svg, `<text x="%d" y="%d" fill="currentColor" %s>%s</text></g>`, inset+tick, Height-inset-tick, halo, text)
}
