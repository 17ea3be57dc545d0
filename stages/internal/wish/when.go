package wish

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/placegate/placegate/schemas"
)

// Minutes and days.
const (
	hourMinutes = 60
	DayMinutes  = 24 * hourMinutes
	weekDays    = 7
	weekMinutes = weekDays * DayMinutes
	// dayStarts is when one night ends and the next day begins, as people speak.
	dayStarts = 5 * hourMinutes
)

// DayNames start with Monday, as the minutes of a week do.
var DayNames = [weekDays]string{"Monday", "Tuesday", "Wednesday", "Thursday", "Friday", "Saturday", "Sunday"}

// When is a time at which a place should be open.
type When struct {
	// Days count from Monday as 0. Any one will do, unless Every is set. With none, so will any day of the week.
	Days  []int
	Every bool
	// Spans are minutes from the start of such a day, and may run into the next. The place must be open at some minute of one,
	// or with Throughout, at all. With none, any time of the day will do.
	Spans      []schemas.Interval
	Throughout bool
	// dayText and timeText are the two parts in words.
	dayText, timeText string
}

func (w When) String() string {
	return strings.TrimSpace(w.dayText + " " + w.timeText)
}

// over fills the part that w leaves out from an earlier wish, so that "at 9" keeps "on Sunday".
func (w When) over(earlier When) When {
	if len(w.Days) == 0 {
		w.Days, w.Every, w.dayText = earlier.Days, earlier.Every, earlier.dayText
	}
	if len(w.Spans) == 0 {
		w.Spans, w.Throughout, w.timeText = earlier.Spans, earlier.Throughout, earlier.timeText
	}
	return w
}

// MetOn returns the days, of those that are wanted, on which a week's open minutes meet the wish.
func (w When) MetOn(week []schemas.Interval) []int {
	spans := w.Spans
	if len(spans) == 0 {
		spans = []schemas.Interval{{Opens: dayStarts, Closes: DayMinutes}}
	}
	var days []int
	for day := range weekDays {
		meets := func(span schemas.Interval) bool {
			open := openMinutes(week, int32(day*DayMinutes)+span.Opens, int32(day*DayMinutes)+span.Closes)
			return open == span.Closes-span.Opens || open > 0 && !w.Throughout
		}
		if (len(w.Days) == 0 || slices.Contains(w.Days, day)) && slices.ContainsFunc(spans, meets) {
			days = append(days, day)
		}
	}
	if w.Every && len(days) < len(w.Days) {
		return nil
	}
	return days
}

// Whole returns the stricter wish to be open for all of a part of the day, such as the evening. Any other it leaves as it is.
func (w When) Whole() When {
	const longestPart = 5 * hourMinutes
	if len(w.Spans) == 1 && w.Spans[0].Opens > dayStarts && w.Spans[0].Closes-w.Spans[0].Opens <= longestPart {
		w.Throughout = true
	}
	return w
}

// openMinutes counts those from one minute up to another, which may lie in the next week.
func openMinutes(week []schemas.Interval, from, to int32) int32 {
	var open int32
	for _, each := range week {
		open += max(min(each.Closes, to)-max(each.Opens, from), 0)
		open += max(min(each.Closes+weekMinutes, to)-max(each.Opens+weekMinutes, from), 0)
	}
	return open
}

// ClockText writes a minute of a day or of a week as "21:30".
func ClockText(minute int32) string {
	return fmt.Sprintf("%02d:%02d", minute%DayMinutes/hourMinutes, minute%hourMinutes)
}

func (w *When) addDays(text string, days ...int) {
	if slices.Equal(union(w.Days, days), w.Days) {
		return
	}
	if w.dayText != "" {
		text = w.dayText + " or " + strings.TrimPrefix(text, "on ")
	}
	w.Days, w.dayText = union(w.Days, days), cmp.Or(text, w.dayText)
}
