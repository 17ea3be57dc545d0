package svgmap

import (
	"bytes"
	"cmp"
	"fmt"
	"html"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/twpayne/go-geom"
)

const (
	fontSize        = 12
	lineHeight      = fontSize + 4
	maxLabelLetters = 28
	maxGroundLabels = 14
	// halo keeps text legible over lines, in the colour of the page.
	halo = `stroke="Canvas" stroke-width="3" stroke-opacity="0.85" paint-order="stroke"`
)

// room is the space that a label or a dot takes.
type room struct {
	left, top, right, bottom float64
}

// scaleRoom is the corner that the scale bar takes.
var scaleRoom = room{0, Height - 2*lineHeight, Width/4 + lineHeight, Height}

func (r room) overlaps(other room) bool {
	return r.left < other.right && other.left < r.right && r.top < other.bottom && other.top < r.bottom
}

func roomAround(at pixel, halfWidth, halfHeight float64) room {
	return room{at[0] - halfWidth, at[1] - halfHeight, at[0] + halfWidth, at[1] + halfHeight}
}

// drawLabels gives room to the topmost features first, and leaves out a label that finds none. It reorders the features.
func (v View) drawLabels(svg *bytes.Buffer, features []Feature) {
	features = slices.DeleteFunc(features, func(feature Feature) bool { return feature.Label == "" })
	slices.SortStableFunc(features, func(a, b Feature) int { return cmp.Compare(b.Style, a.Style) })
	taken := []room{scaleRoom}
	for _, feature := range features {
		if radius := looks[feature.Style].radius; feature.Style > Former && !v.holdsLabel(feature) {
			taken = append(taken, roomAround(v.anchor(feature.Shape), radius, radius))
		}
	}
	// A place is often mapped twice, as a point and as an outline.
	written, groundLabels := map[string]bool{}, 0
	for _, feature := range features {
		look, text := looks[feature.Style], shorten(feature.Label)
		if feature.Style <= Former && (groundLabels == maxGroundLabels || written[text]) {
			continue
		}
		at := v.anchor(feature.Shape)
		space, found := findRoom(at, textWidth(text), taken, v.holdsLabel(feature))
		if !found || !at.visible() {
			continue
		}
		taken, written[text] = append(taken, space), true
		emphasis := `font-weight="bold"`
		if feature.Style <= Former {
			groundLabels++
			emphasis = `fill-opacity="0.7" font-size="11"`
		}
		fmt.Fprintf(svg, `<g class="%s" fill="%s">`, look.class, look.colour)
		if feature.Style == Landmark {
			fmt.Fprintf(svg, `<circle cx="%s" cy="%s" r="%g" fill-opacity="%g"/>`, tenths(at[0]), tenths(at[1]), look.radius, look.fill)
			taken = append(taken, roomAround(at, look.radius, look.radius))
		}
		// A label that is anchored at its middle stands in the same room whichever way its script runs.
		feature.linked(svg, func() {
			fmt.Fprintf(svg, `<text x="%s" y="%s" text-anchor="middle" unicode-bidi="plaintext" %s %s>%s</text>`,
				tenths((space.left+space.right)/2), tenths(space.bottom-(lineHeight-fontSize)), emphasis, halo, html.EscapeString(text))
		})
		svg.WriteString("</g>")
	}
}

// holdsLabel reports a linked outline that is drawn as one. Its label stands on it, so that the two are one target.
func (v View) holdsLabel(feature Feature) bool {
	switch feature.Shape.(type) {
	case *geom.Polygon, *geom.MultiPolygon:
		return feature.Href != "" && !v.isSpeck(feature.Shape)
	default:
		return false
	}
}

// findRoom tries above a point, below it, and then to each side; or else only on it.
func findRoom(at pixel, width float64, taken []room, onPoint bool) (room, bool) {
	const gap = 9
	across, up := width/2+gap, float64(lineHeight/2+gap)
	shifts := []pixel{{0, -up}, {0, up}, {across, 0}, {-across, 0}}
	if onPoint {
		shifts = []pixel{{0, 0}}
	}
	for _, shift := range shifts {
		space := roomAround(pixel{at[0] + shift[0], at[1] + shift[1]}, width/2, lineHeight/2)
		fits := pixel{space.left, space.top}.visible() && pixel{space.right, space.bottom}.visible()
		if fits && !slices.ContainsFunc(taken, space.overlaps) {
			return space, true
		}
	}
	return room{}, false
}

func shorten(text string) string {
	if utf8.RuneCountInString(text) > maxLabelLetters {
		return strings.TrimSpace(string([]rune(text)[:maxLabelLetters-1])) + "…"
	}
	return text
}

// textWidth is an estimate, since the font is the reader's.
func textWidth(text string) float64 {
	const usualEms = 0.64
	ems := 0.0
	for _, letter := range text {
		if letter > unicode.MaxLatin1 && unicode.In(letter, unicode.Han, unicode.Hiragana, unicode.Katakana, unicode.Hangul) {
			ems++
		} else {
			ems += usualEms
		}
	}
	return ems * fontSize
}
