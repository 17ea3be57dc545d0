package find

import (
	"slices"
	"strings"
	"time"

	"github.com/placegate/placegate/schemas"
	"github.com/placegate/placegate/stages/internal/catalog"
	"github.com/placegate/placegate/stages/internal/wish"
)

type hoursJudge struct {
	when wish.When
	now  time.Time
}

// week returns the open minutes of the seven days from today, so that on a Sunday, "Monday" is tomorrow and not last week's.
func (j hoursJudge) week(p *catalog.Place) []schemas.Interval {
	const weekDays = 7
	today := int32(wish.Weekday(j.now) * wish.DayMinutes)
	var week []schemas.Interval
	for _, open := range p.Schedule.Week(j.now.AddDate(0, 0, weekDays)) {
		if open.Opens < today {
			week = append(week, schemas.Interval{Opens: open.Opens, Closes: min(open.Closes, today)})
		}
	}
	for _, open := range p.Schedule.Week(j.now) {
		if open.Closes > today {
			week = append(week, schemas.Interval{Opens: max(open.Opens, today), Closes: open.Closes})
		}
	}
	return week
}

func (j hoursJudge) weigh(p *catalog.Place) (Fit, float64) {
	factors := loadWeights().Fit
	if p.Schedule == nil {
		return Unknown, factors.Unknown
	}
	week := j.week(p)
	switch days := j.when.MetOn(week); {
	case len(days) == 0:
		return No, factors.No
	case j.isOtherDay(days), len(j.when.Whole().MetOn(week)) == 0:
		return Yes, factors.Likely
	}
	return Yes, 1
}

// isOtherDay reports that no day was named, and the wish is met only on others than today.
func (j hoursJudge) isOtherDay(days []int) bool {
	return len(j.when.Days) == 0 && !slices.Contains(days, wish.Weekday(j.now))
}

func (j hoursJudge) explain(p *catalog.Place) (string, []catalog.Evidence) {
	evidence := []catalog.Evidence{p.Hours.Evidence}
	if p.Schedule == nil {
		if p.Hours.Value == "" {
			return "hours unknown", nil
		}
		return "hours unclear: " + p.Hours.Value, evidence
	}
	days := j.when.MetOn(j.week(p))
	text := "open " + j.when.String()
	switch {
	case len(days) == 0:
		text = "not " + text
	case j.isOtherDay(days):
		var names []string
		for _, day := range days {
			names = append(names, wish.DayNames[day][:len("Mon")])
		}
		text += " on " + strings.Join(names, ", ")
	}
	return text + " (" + p.Hours.Value + ")", evidence
}
