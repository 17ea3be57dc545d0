package link

import (
	_ "embed"
	"fmt"
	"html/template"
	"math"
	"slices"

	"github.com/dustin/go-humanize"

	"github.com/placegate/placegate/schemas"
	"github.com/placegate/placegate/stages/internal/chart"
	"github.com/placegate/placegate/stages/internal/comparison"
	"github.com/placegate/placegate/stages/internal/fellegi"
	"github.com/placegate/placegate/stages/internal/linkage"
)

//go:embed report.html.tmpl
var reportSource string

var reportPage = chart.NewPage(reportSource, template.FuncMap{
	"count64": humanize.Comma,
	"bits":    func(value float64) string { return fmt.Sprintf("%+.1f", value) },
	"recall":  blockingRecall,
})

const (
	// samplesPerRegion is the number of pairs of each region that get a waterfall.
	samplesPerRegion = 4
	// The histogram has a bin for each bit between these log odds. The outermost take all beyond.
	lowestBin, highestBin = -8, 24
	// weightSpan is the weight, in bits, at either edge of the chart of weights.
	weightSpan = 20
)

var regions = []schemas.Region{schemas.RegionAccept, schemas.RegionReview, schemas.RegionReject}

// section is the report on one linkage. Positions and sizes in its charts are percentages.
type section struct {
	savedLinkage
	Title, Sides, Explanation string
	Candidates                int
	Thresholds                schemas.Thresholds
	Regions                   []regionReport
	Histogram                 []bin
	Ticks                     []tick
	Weights                   []weightRow
	Convergence               convergence
}

type regionReport struct {
	Region  schemas.Region
	Links   int
	Samples []waterfall
}

type bin struct {
	Links int
	// Parts are stacked from the bottom, since a threshold can cut a bin.
	Parts []binPart
}

type binPart struct {
	Region schemas.Region
	Height float64
}

type tick struct {
	At    float64
	Label string
}

type weightRow struct {
	// Comparison is set on the first level of each.
	Comparison  string
	Level       fellegi.Level
	Least, Most float64
	// Sure reaches to the weight nearest 0, and Full to the farthest.
	Sure, Full chart.Span
}

type convergence struct {
	Plot        chart.Plot
	Rounds      int
	First, Last float64
}

type waterfall struct {
	Left, Right *comparison.Record
	Score, Bits float64
	Zero        float64
	Steps       []step
	Total       chart.Span
}

type step struct {
	schemas.Term
	Bar chart.Span
}

func renderReport(sections []section, notes []string) ([]byte, error) {
	return reportPage.Render(map[string]any{"Sections": sections, "Notes": notes})
}

func newSection(result *solved, saved savedLinkage) section {
	report := section{
		savedLinkage: saved, Title: saved.Left + " and " + saved.Right,
		Sides:       humanize.Comma(int64(len(result.left))) + " × " + humanize.Comma(int64(len(result.right))),
		Explanation: diagnosis(result.Fresh), Candidates: result.Candidates(), Thresholds: result.thresholds,
		Weights: weightRows(result.Model), Convergence: trace(result.Fresh.Iterations),
	}
	if saved.Left == saved.Right {
		report.Title, report.Sides = "Duplicates in "+saved.Left, humanize.Comma(int64(len(result.left)))
	}
	byRegion := map[schemas.Region][]*linkage.Link{}
	for i := range result.Links {
		link := &result.Links[i]
		byRegion[result.Region(link)] = append(byRegion[result.Region(link)], link)
	}
	for _, region := range regions {
		links := byRegion[region]
		summary := regionReport{Region: region, Links: len(links)}
		// Links are in order of position, so even steps spread the samples over the map.
		samples := min(len(links), samplesPerRegion)
		for i := range samples {
			summary.Samples = append(summary.Samples, newWaterfall(result, links[(2*i+1)*len(links)/(2*samples)]))
		}
		report.Regions = append(report.Regions, summary)
	}
	report.Histogram = histogram(byRegion)
	for _, score := range []float64{0.01, 0.1, 0.5, 0.9, 0.99, 0.9999, 0.999999} {
		report.Ticks = append(report.Ticks, tick{100 * (fellegi.Bits(score) - lowestBin) / (highestBin - lowestBin), fmt.Sprint(score)})
	}
	return report
}

func histogram(byRegion map[schemas.Region][]*linkage.Link) []bin {
	bins, tallest := make([]bin, highestBin-lowestBin), 1
	for _, region := range regions {
		counts := make([]int, len(bins))
		for _, link := range byRegion[region] {
			counts[min(max(int(math.Floor(link.Bits))-lowestBin, 0), len(bins)-1)]++
		}
		for i, count := range counts {
			if count > 0 {
				bins[i].Links += count
				bins[i].Parts = append(bins[i].Parts, binPart{region, float64(count)})
				tallest = max(tallest, bins[i].Links)
			}
		}
	}
	for _, each := range bins {
		for i := range each.Parts {
			each.Parts[i].Height *= 100 / float64(tallest)
		}
	}
	return bins
}

func weightRows(model *fellegi.Model) (rows []weightRow) {
	for _, each := range model.Comparisons {
		if !slices.ContainsFunc(each.Levels, func(level fellegi.Level) bool { return !level.Untrained }) {
			continue
		}
		for i, level := range each.Levels {
			row := weightRow{Level: level, Least: math.Inf(1), Most: math.Inf(-1)}
			if i == 0 {
				row.Comparison = each.Name
			}
			for stratum := range level.U {
				row.Least, row.Most = min(row.Least, level.Weight(stratum)), max(row.Most, level.Weight(stratum))
			}
			row.Full = chart.Between(min(row.Least, 0), max(row.Most, 0), -weightSpan, weightSpan)
			row.Full.Negative = row.Least+row.Most < 0
			row.Sure = chart.Between(0, min(max(0, row.Least), row.Most), -weightSpan, weightSpan)
			rows = append(rows, row)
		}
	}
	return rows
}

func trace(iterations []fellegi.Iteration) convergence {
	if len(iterations) < 2 {
		return convergence{}
	}
	highest, line := 1.0, chart.Series{Class: "accept"}
	for i, iteration := range iterations {
		highest = max(highest, iteration.Matches)
		line.Points = append(line.Points, chart.Point{X: float64(i + 1), Y: iteration.Matches})
	}
	plot := chart.Plot{
		Title: "Expected matches by round", X: chart.Counts(float64(len(iterations))), Y: chart.Counts(highest), Series: []chart.Series{line},
	}
	return convergence{plot, len(iterations), iterations[0].Matches, iterations[len(iterations)-1].Matches}
}

func newWaterfall(result *solved, link *linkage.Link) waterfall {
	terms := result.Terms(link)
	fall := waterfall{Left: &result.left[link.Left], Right: &result.right[link.Right], Score: fellegi.Probability(link.Bits), Bits: link.Bits}
	low, high, sum := -1.0, 1.0, 0.0
	for _, term := range terms {
		sum += term.Weight
		low, high = min(low, sum), max(high, sum)
	}
	fall.Zero, fall.Total = chart.Between(0, 0, low, high).Start, chart.Between(0, sum, low, high)
	sum = 0
	for _, term := range terms {
		fall.Steps = append(fall.Steps, step{term, chart.Between(sum, sum+term.Weight, low, high)})
		sum += term.Weight
	}
	return fall
}
