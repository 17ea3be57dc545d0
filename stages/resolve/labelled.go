package resolve

import (
	"cmp"
	"maps"
	"slices"
	"strings"

	"github.com/placegate/placegate/schemas"
	"github.com/placegate/placegate/stages/internal/calibration"
	"github.com/placegate/placegate/stages/internal/gazetteer"
	"github.com/placegate/placegate/stages/internal/names"
	"github.com/placegate/placegate/stages/internal/tablefile"
)

// The figures that the stage hands to the scorecard.
const (
	measurePrecision      schemas.MeasureName = "query_precision_at_1"
	measureNullRate       schemas.MeasureName = "query_null_rate"
	measureSearchNullRate schemas.MeasureName = "search_null_rate"
)

// outcomes counts what became of some labelled queries.
type outcomes struct {
	asked, right, unanswered int
}

// scoreLabelled measures the index on the labelled queries: overall, by the type of the right answer, and by script.
func (n *night) scoreLabelled(index *gazetteer.Index) error {
	bySlice := map[string]outcomes{}
	err := n.readTable(n.options.LabelledQueries, "queries", func(row *tablefile.Row) *rowFault {
		query := gazetteer.Query{Text: row.Get("query"), Surface: strings.ToLower(row.Get("surface")), Typing: true, Limit: 1}
		if err := checkSurface(query.Surface); err != nil {
			return &rowFault{reasonBadRow, err.Error()}
		}
		if query.Text == "" {
			return &rowFault{reasonBadRow, "the query is empty"}
		}
		expected, fault := n.locate(index, row.Get("expected_id"))
		if fault != nil {
			return fault
		}
		best := index.Resolve(query)
		for _, slice := range []string{"", "type: " + string(expected.Type), "script: " + scriptOf(query.Text)} {
			counts := bySlice[slice]
			counts.asked++
			if len(best) == 0 {
				counts.unanswered++
			} else if best[0].ID == expected.ID {
				counts.right++
			}
			bySlice[slice] = counts
		}
		return nil
	})
	for _, slice := range slices.Sorted(maps.Keys(bySlice)) {
		counts := bySlice[slice]
		n.measures = append(n.measures,
			share(measurePrecision, slice, counts.right, counts.asked), share(measureNullRate, slice, counts.unanswered, counts.asked))
	}
	return err
}

// scriptOf returns the script of a text's words, or "mixed".
func scriptOf(text string) string {
	script := ""
	for word := range strings.FieldsSeq(text) {
		own := names.WrittenIn(word)
		if script != "" && own != "" && own != script {
			return "mixed"
		}
		script = cmp.Or(script, own)
	}
	return cmp.Or(script, "other")
}

func share(name schemas.MeasureName, slice string, count, trials int) schemas.Measure {
	return schemas.Measure{
		Name: name, Slice: slice, Unit: schemas.UnitShare, Value: new(float64(count) / float64(trials)), Observations: int64(trials),
		Lower: new(calibration.LowerBound(count, trials, calibration.Confidence)),
		Upper: new(calibration.UpperBound(count, trials, calibration.Confidence)),
	}
}
