// Package chart gives the reports their common head and style, and draws their plots as inline SVG.
//
// Positions are percentages, so a plot takes the width of its place while its text keeps its size.
package chart

import (
	"bytes"
	_ "embed"
	"fmt"
	"html/template"
	"math"
	"strings"

	"github.com/dustin/go-humanize"
)

//go:embed chart.html.tmpl
var sharedSource string

// Page is the template of a report that loads nothing from outside.
type Page struct {
	template *template.Template
}

// NewPage parses a report, and panics if it cannot. The source may use the templates "head" (of a title), "plot" (of a
// Plot) and "fit" (of a schemas.Fit), and the functions count, words, share and percent beside its own.
func NewPage(source string, functions template.FuncMap) Page {
	shared := template.FuncMap{
		"count":       func(value int) string { return humanize.Comma(int64(value)) },
		"words":       func(code any) string { return strings.ReplaceAll(fmt.Sprint(code), "_", " ") },
		"share":       Share,
		"percent":     func(value float64) string { return fmt.Sprintf("%.2f%%", value) },
		"reliability": reliability,
	}
	parsed := template.Must(template.New("page").Funcs(shared).Funcs(functions).Parse(sharedSource))
	return Page{template.Must(parsed.Parse(source))}
}

// Render fills the page.
func (p Page) Render(data any) ([]byte, error) {
	var page bytes.Buffer
	err := p.template.Execute(&page, data)
	return page.Bytes(), err
}

// Share writes a share as a percentage, with more digits where it would otherwise look like none.
func Share(share float64) string {
	const leastShown = 0.0005
	if share > 0 && share < leastShown {
		return fmt.Sprintf("%.1g%%", 100*share)
	}
	return fmt.Sprintf("%.1f%%", 100*share)
}

// Span is a stretch of an axis, in percent.
type Span struct {
	Start, Width float64
	Negative     bool
}

// Between returns the stretch from one value to another, on an axis from low to high.
func Between(from, to, low, high float64) Span {
	at := func(value float64) float64 { return 100 * (min(max(value, low), high) - low) / (high - low) }
	return Span{Start: at(min(from, to)), Width: math.Abs(at(to) - at(from)), Negative: to < from}
}
