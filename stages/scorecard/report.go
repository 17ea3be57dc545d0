package scorecard

import (
	"cmp"
	_ "embed"
	"slices"

	"github.com/placegate/placegate/schemas"
	"github.com/placegate/placegate/stages/internal/chart"
)

//go:embed report.html.tmpl
var reportSource string

var reportPage = chart.NewPage(reportSource, nil)

// otherSection holds the measures that the catalogue does not list.
const otherSection = "Other measures"

type reportView struct {
	Market, Date string
	Overall      scopeView
	FactTypes    []scopeView
	Plots        []*chart.Plot
}

// scopeView is the figures of the whole market, or of one fact type.
type scopeView struct {
	FactType schemas.FactType
	// Figures holds the undivided ones by name, for the tiles and the summary.
	Figures  map[string]figureView
	Sections []sectionView
	// Standing compares the error with its target, and Class colours that.
	Standing, Class string
	Suspended       bool
	// Regions are the three parts of a bar.
	Regions   []regionView
	Fit       *schemas.Fit
	ErrorPlot *chart.Plot
}

type sectionView struct {
	Title   string
	Figures []figureView
}

type regionView struct {
	chart.Span
	Region schemas.Region
	Share  float64
}

// figureView is a figure as text. Value is empty if it is not measured.
type figureView struct {
	description
	Slice, Value, Lower, Upper, Note, Spark string
	Observations                            int
}

func (n *night) report(rows []schemas.ScorecardRow) ([]byte, error) {
	past := n.history(rows)
	byFactType := map[schemas.FactType][]figure{}
	var factTypes []schemas.FactType
	for _, key := range n.card.sorted() {
		if byFactType[key.factType] == nil && key.factType != wholeMarket {
			factTypes = append(factTypes, key.factType)
		}
		byFactType[key.factType] = append(byFactType[key.factType], key)
	}
	slices.SortStableFunc(factTypes, func(a, b schemas.FactType) int {
		return cmp.Compare(n.value(verdictCount, b), n.value(verdictCount, a))
	})
	view := reportView{Market: n.Market, Date: n.date(), Overall: n.scope(wholeMarket, byFactType[wholeMarket], past)}
	view.Plots = past.marketPlots()
	for _, factType := range factTypes {
		view.FactTypes = append(view.FactTypes, n.scope(factType, byFactType[factType], past))
	}
	return reportPage.Render(view)
}

// value returns a figure, or 0 if it is not measured. It is for laying the page out, never for showing.
func (n *night) value(name schemas.MeasureName, factType schemas.FactType) float64 {
	if value := n.card[figure{name: name, factType: factType}].Value; value != nil {
		return *value
	}
	return 0
}

func (n *night) scope(factType schemas.FactType, keys []figure, past history) scopeView {
	view := scopeView{
		FactType: factType, Figures: map[string]figureView{}, Suspended: n.value(suspended, factType) != 0,
		Regions: n.regions(factType), Fit: n.fits[factType], ErrorPlot: past.errorPlot(factType),
	}
	view.Standing, view.Class = n.standing(factType)
	byName, others := map[schemas.MeasureName][]figureView{}, sectionView{Title: otherSection}
	for _, key := range keys {
		shown := n.figureView(n.card[key], past.spark(key))
		if key.slice == "" {
			view.Figures[string(key.name)] = shown
		}
		if _, listed := describe(key.name); listed {
			byName[key.name] = append(byName[key.name], shown)
		} else {
			others.Figures = append(others.Figures, shown)
		}
	}
	for _, each := range catalogue() {
		shown := sectionView{Title: each.Title}
		for _, measure := range each.Measures {
			shown.Figures = append(shown.Figures, byName[measure.Name]...)
		}
		view.Sections = append(view.Sections, shown)
	}
	view.Sections = slices.DeleteFunc(append(view.Sections, others), func(each sectionView) bool { return len(each.Figures) == 0 })
	return view
}

func (n *night) figureView(measure schemas.Measure, spark string) figureView {
	text := func(value *float64) string {
		if value == nil {
			return ""
		}
		return n.format(*value, measure.Unit)
	}
	described, _ := describe(measure.Name)
	return figureView{
		description: described, Slice: measure.Slice, Note: measure.Note, Observations: int(measure.Observations), Spark: spark,
		Value: text(measure.Value), Lower: text(measure.Lower), Upper: text(measure.Upper),
	}
}

func (n *night) regions(factType schemas.FactType) []regionView {
	var parts []regionView
	reached := 0.0
	for _, part := range []regionView{
		{Region: schemas.RegionAccept, Share: n.value(autoAccepted, factType)},
		{Region: schemas.RegionReview, Share: n.value(leftToPeople, factType)},
		{Region: schemas.RegionReject, Share: n.value(autoRejected, factType)},
	} {
		part.Span = chart.Between(reached, reached+part.Share, 0, 1)
		parts, reached = append(parts, part), reached+part.Share
	}
	return parts
}

// standing takes a suspension from the gate, and never infers one from tonight's estimate.
func (n *night) standing(factType schemas.FactType) (words, class string) {
	found, target := n.card[figure{name: acceptError, factType: factType}], n.value(targetError, factType)
	switch {
	case n.value(suspended, factType) != 0:
		return "suspended", "against"
	case found.Value == nil && n.value(autoAccepted, factType) == 0:
		return "no auto-accepts", "reject"
	case found.Value == nil:
		return "not audited", "reject"
	case found.Upper != nil && *found.Upper <= target:
		return "within target", "accept"
	case *found.Value > target:
		return "over target", "against"
	default:
		return "needs more labels", "review"
	}
}
