package reviewpage

import (
	"fmt"
	"html/template"
	"math"
	"slices"
	"strings"
	"unicode"

	"github.com/dustin/go-humanize"

	"github.com/placegate/placegate/schemas"
	"github.com/placegate/placegate/stages/review"
)

var helpers = template.FuncMap{
	"count":    func(number int) string { return humanize.Comma(int64(number)) },
	"words":    func(code any) string { return strings.ReplaceAll(fmt.Sprint(code), "_", " ") },
	"role":     func(role schemas.Role) string { return roleNames[role] },
	"waiting":  func(overview review.Overview, queue schemas.QueueName) int { return overview.Queues[queue] },
	"progress": func(overview review.Overview) int { return overview.Done + overview.Open },
	"percent":  func(share float64) string { return fmt.Sprintf("%.0f%%", 100*share) },
	"day":      func(moment string) string { return strings.SplitN(moment, "T", 2)[0] },
	"bar":      barOf,
	"rows":     rowsOf,
	"quotes":   quotesOf,
	"paired":   func(views []review.View) bool { return len(views) > 0 && len(views[0].Panels) > 1 },
}

var roleNames = map[schemas.Role]string{
	schemas.RoleSupports: "Supports", schemas.RoleContradicts: "Contradicts", schemas.RoleDerived: "Repeats another source",
	schemas.RoleRemark: "An automated reviewer's remark, which may be wrong", schemas.RoleBefore: "Before", schemas.RoleAfter: "After",
}

func capitalised(text string) string {
	if text == "" || text[0] > unicode.MaxASCII {
		return text
	}
	return strings.ToUpper(text[:1]) + text[1:]
}

// bar is a term's weight, in percent of a chart whose middle is no weight.
type bar struct {
	Start, Width float64
}

// barOf keeps to two scales, one for the weights of facts and one for those of links, so that a length comes to mean something.
func barOf(bits float64, among []schemas.Term) bar {
	const middle, smallScale, largeScale = 50, 4.0, 16.0
	fullBits := smallScale
	if slices.ContainsFunc(among, func(term schemas.Term) bool { return math.Abs(term.Weight) > smallScale }) {
		fullBits = largeScale
	}
	width := math.Round(min(math.Abs(bits)/fullBits, 1) * middle)
	if bits < 0 {
		return bar{middle - width, width}
	}
	return bar{middle, width}
}

func rowsOf(question *review.Question, minor bool) []review.Row {
	return slices.DeleteFunc(slices.Clone(question.Rows), func(row review.Row) bool { return row.Minor != minor })
}

// quotesOf returns the affected places of a question, or else the rest of its evidence.
func quotesOf(question *review.Question, affected bool) []review.Quote {
	return slices.DeleteFunc(slices.Clone(question.Quotes), func(quote review.Quote) bool {
		return (quote.Role == schemas.RoleAffected) != affected
	})
}
