package chart

import (
	"fmt"
	"math"
	"strings"

	"github.com/dustin/go-humanize"

	"github.com/placegate/placegate/schemas"
)

// Plot is some series against two axes.
type Plot struct {
	// Title is what a screen reader says of it.
	Title  string
	X, Y   Axis
	Series []Series
}

// Axis is a range of values.
type Axis struct {
	// Name is written under a horizontal axis.
	Name      string
	Low, High float64
	Ticks     []Tick
}

// Tick is a labelled value of an Axis.
type Tick struct {
	Value float64
	Label string
}

// Series is a line, and its entry in the legend if it has a name.
type Series struct {
	Name string
	// Class is a colour (accept, review, reject, against or accent), and may add "dashed", or "dots" for no line.
	Class  string
	Points []Point
}

// Point is a point of a Series.
type Point struct {
	X, Y float64
	// Radius is that of its dot, in pixels, and Tip is shown on pointing at it. With no radius there is no dot.
	Radius float64
	Tip    string
}

// FromZero returns an axis that reaches a value in at most five round steps, of at least leastStep.
func FromZero(value, leastStep float64, label func(float64) string) Axis {
	const mostSteps = 5
	wanted := max(value/mostSteps, leastStep)
	step := math.Pow10(int(math.Floor(math.Log10(wanted))))
	for _, multiple := range []float64{1, 2, 5, 10} {
		if step*multiple >= wanted {
			step *= multiple
			break
		}
	}
	var axis Axis
	for i := 0.0; i < 2 || axis.High < value; i++ {
		axis.High = i * step
		axis.Ticks = append(axis.Ticks, Tick{axis.High, label(axis.High)})
	}
	return axis
}

// Shares returns an axis of percentages that reaches a share.
func Shares(share float64) Axis {
	const leastStep = 0.01
	return FromZero(share, leastStep, func(value float64) string { return fmt.Sprintf("%.0f%%", 100*value) })
}

// Counts returns an axis of whole numbers that reaches a count.
func Counts(count float64) Axis {
	return FromZero(count, 1, func(value float64) string { return humanize.Comma(int64(value)) })
}

// At returns how far along the axis a value lies, in percent. An axis of one value has it in the middle.
func (a Axis) At(value float64) float64 {
	if a.Low == a.High {
		return 50
	}
	return Between(value, value, a.Low, a.High).Start
}

// Down is At for a vertical axis, which a page measures from the top.
func (a Axis) Down(value float64) float64 {
	return 100 - a.At(value)
}

// Line returns the points of a series for a polyline in a box of 100 by 100.
func (p Plot) Line(series Series) string {
	var points strings.Builder
	for _, point := range series.Points {
		fmt.Fprintf(&points, "%.1f,%.1f ", p.X.At(point.X), p.Y.Down(point.Y))
	}
	return points.String()
}

// reliability plots the share that is true against the share that was predicted.
func reliability(fit *schemas.Fit) Plot {
	series := func(name, class string, of schemas.Reliability) Series {
		const leastRadius, mostRadius = 2, 9
		line := Series{Name: name, Class: class}
		for _, bin := range of.Bins {
			line.Points = append(line.Points, Point{
				X: bin.Predicted, Y: bin.Observed, Radius: min(leastRadius+math.Round(math.Sqrt(float64(bin.Labels)))/2, mostRadius),
				Tip: fmt.Sprintf("%s predicted, %s true, %d labels", Share(bin.Predicted), Share(bin.Observed), bin.Labels),
			})
		}
		return line
	}
	predicted := Shares(1)
	predicted.Name = "predicted to be true"
	return Plot{Title: "Reliability plot", X: predicted, Y: Shares(1), Series: []Series{
		{Name: "ideal", Class: "reject dashed", Points: []Point{{X: 0, Y: 0}, {X: 1, Y: 1}}},
		series("score", "review dots", fit.Raw),
		series("fit, out of sample", "accent dots", fit.Fitted),
	}}
}
