package audit

import (
	_ "embed"
	"fmt"
	"html/template"

	"github.com/placegate/placegate/stages/internal/chart"
)

//go:embed calibration.html.tmpl
var pageSource string

var page = chart.NewPage(pageSource, template.FuncMap{"errorPlot": errorPlot})

// Page returns the calibrations with their plots, as HTML that loads nothing from outside.
func (c *Calibrations) Page() ([]byte, error) {
	return page.Render(c)
}

// errorPlot shows the error against how much is accepted.
func errorPlot(c Calibrated) chart.Plot {
	const radius = 3
	estimates := chart.Series{Name: "estimate", Class: "accent"}
	bounds := chart.Series{Name: "upper bound", Class: "review"}
	mostError, mostAccepts := c.TargetError, 0.0
	for _, tested := range c.Tested {
		accepts, tip := float64(tested.Accepts), fmt.Sprintf("accept from %v", tested.Accept)
		mostError, mostAccepts = max(mostError, tested.ErrorBound), max(mostAccepts, accepts)
		bounds.Points = append(bounds.Points, chart.Point{X: accepts, Y: tested.ErrorBound, Radius: radius, Tip: tip})
		if tested.Error != nil {
			estimates.Points = append(estimates.Points, chart.Point{X: accepts, Y: *tested.Error, Radius: radius, Tip: tip})
		}
	}
	plot := chart.Plot{Title: "Error by the number of accepts", X: chart.Counts(mostAccepts), Y: chart.Shares(mostError)}
	plot.X.Name = "verdicts accepted"
	target := chart.Series{Name: "target", Class: "against dashed"}
	target.Points = []chart.Point{{Y: c.TargetError}, {X: plot.X.High, Y: c.TargetError}}
	plot.Series = []chart.Series{target, estimates, bounds}
	return plot
}
