package scorecard

import (
	"math"
	"slices"
	"strings"
	"time"

	"github.com/placegate/placegate/schemas"
	"github.com/placegate/placegate/stages/internal/chart"
)

// plottedDays is how far back the plots go. The table goes back to the first release.
const plottedDays = 180

// history is the measured rows of each figure within the plots' reach, oldest first.
type history struct {
	Options
	rows map[figure][]schemas.ScorecardRow
	// days holds the number of each date, and axis spans them.
	days map[string]float64
	axis chart.Axis
}

func (n *night) history(rows []schemas.ScorecardRow) history {
	h := history{Options: n.Options, rows: map[figure][]schemas.ScorecardRow{}, days: map[string]float64{}}
	first, last := n.asOf.Add(-plottedDays*day).Format(time.DateOnly), n.date()
	for _, row := range rows {
		if row.Value == nil || row.AsOf < first || row.AsOf > last {
			continue
		}
		if _, known := h.days[row.AsOf]; !known {
			date, _ := time.Parse(time.DateOnly, row.AsOf)
			h.days[row.AsOf] = float64(date.Sub(n.asOf) / day)
			h.axis.Low = min(h.axis.Low, h.days[row.AsOf])
		}
		key := figure{row.Name, row.FactType, row.Slice}
		h.rows[key] = append(h.rows[key], row)
	}
	const mostSteps = 4
	for at := 0.0; at >= h.axis.Low; at -= max(math.Ceil(-h.axis.Low/mostSteps), 1) {
		h.axis.Ticks = append(h.axis.Ticks, chart.Tick{Value: at, Label: n.asOf.Add(time.Duration(at) * day).Format("2 Jan")})
	}
	return h
}

// line is one series of a plot over time.
type line struct {
	name, class string
	measure     schemas.MeasureName
	// upper plots the measure's upper bound instead.
	upper bool
}

// plot draws measures of one unit over time. It returns nil if the first has no figure, or there is only one date.
func (h history) plot(title string, factType schemas.FactType, lines ...line) *chart.Plot {
	leading := h.rows[figure{name: lines[0].measure, factType: factType}]
	if len(leading) == 0 || len(h.days) < 2 {
		return nil
	}
	plot, highest := &chart.Plot{Title: title, X: h.axis}, 0.0
	for _, each := range lines {
		series := h.series(each, h.rows[figure{name: each.measure, factType: factType}])
		for _, point := range series.Points {
			highest = max(highest, point.Y)
		}
		if len(series.Points) > 0 {
			plot.Series = append(plot.Series, series)
		}
	}
	switch leading[0].Unit {
	case schemas.UnitShare:
		plot.Y = chart.Shares(highest)
	case schemas.UnitMoney:
		const leastStep = 0.0001
		plot.Y = chart.FromZero(highest, leastStep, money)
	default:
		plot.Y = chart.Counts(highest)
	}
	return plot
}

func (h history) series(of line, rows []schemas.ScorecardRow) chart.Series {
	const radius, mostDots = 2.5, 31
	series := chart.Series{Name: of.name, Class: of.class}
	for i, row := range rows {
		value := row.Value
		if of.upper {
			value = row.Upper
		}
		if value == nil {
			continue
		}
		point := chart.Point{X: h.days[row.AsOf], Y: *value}
		if !strings.HasSuffix(of.class, "dashed") && (len(rows) <= mostDots || i == len(rows)-1) {
			point.Radius, point.Tip = radius, row.AsOf+": "+h.format(*value, row.Unit)
		}
		series.Points = append(series.Points, point)
	}
	return series
}

// spark returns the points of a small line of a figure over time, or "" if it has never changed.
func (h history) spark(key figure) string {
	rows := h.rows[key]
	if !slices.ContainsFunc(rows, func(row schemas.ScorecardRow) bool { return *row.Value != *rows[0].Value }) {
		return ""
	}
	plot, series := chart.Plot{X: h.axis}, h.series(line{}, rows)
	for _, point := range series.Points {
		plot.Y.Low, plot.Y.High = min(plot.Y.Low, point.Y), max(plot.Y.High, point.Y)
	}
	return plot.Line(series)
}

func (h history) errorPlot(factType schemas.FactType) *chart.Plot {
	return h.plot("Accepts that are false", factType,
		line{name: "estimate", class: "accent", measure: acceptError},
		line{name: "upper bound", class: "review", measure: acceptError, upper: true},
		line{name: "target", class: "against dashed", measure: targetError})
}

func (h history) marketPlots() []*chart.Plot {
	return slices.DeleteFunc([]*chart.Plot{
		h.errorPlot(wholeMarket),
		h.plot("Who decides", wholeMarket,
			line{name: "auto-accepted", class: "accept", measure: autoAccepted},
			line{name: "left to a person", class: "review", measure: leftToPeople},
			line{name: "auto-rejected", class: "reject", measure: autoRejected}),
		h.plot("The queue", wholeMarket,
			line{name: "waiting", class: "review", measure: queueDepth},
			line{name: "overdue", class: "against", measure: queueOverdue}),
		h.plot("Cost per accepted fact", wholeMarket,
			line{name: "pipeline", class: "accent", measure: costPerFact},
			line{name: "by hand", class: "reject dashed", measure: manualCost}),
		h.plot("Cost per caught error", wholeMarket, line{class: "accent", measure: costPerError}),
		h.plot("Correction reports in 30 days", wholeMarket, line{class: "accent", measure: recentReports}),
	}, func(plot *chart.Plot) bool { return plot == nil })
}
