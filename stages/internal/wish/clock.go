package wish

import (
	"slices"
	"strconv"
	"strings"
	"sync"
	"time"

	"github.com/placegate/placegate/schemas"
)

const halfDay = 12 * hourMinutes

// Weekday counts from Monday as 0.
func Weekday(date time.Time) int {
	return (int(date.Weekday()) + weekDays - 1) % weekDays
}

// TellingTimes are those at which many places are closed, which a question offers as answers.
var TellingTimes = sync.OnceValue(func() []When {
	var early, late, sunday When
	early.readParts([]string{"early"})
	late.readParts([]string{"late"})
	sunday.read("sunday", time.Time{})
	return []When{early, late, sunday}
})

// timeOf reads all that a clause says of when a place should be open.
func (m *message) timeOf(c clause) (mention, bool) {
	var when When
	var parts []string
	first := -1
	for at, it := range c {
		// "The sun" is no day.
		if it.used || len(it.tokens) == 1 && len(it.tokens[0].word) <= 3 && c.item(at-1).marks(markArticle) {
			continue
		}
		// Nor is "now" a time in "now make it a bar".
		if it.has(classCommon) && m.asked.Slot != Open && !anyMarks(c, markOpen) {
			continue
		}
		for _, id := range it.ids(classTime) {
			if _, isPart := Rules().DayParts[id]; isPart {
				parts = append(parts, id)
			} else {
				when.read(id, m.now)
			}
			if it.used = true; first < 0 {
				first = at
			}
		}
	}
	// "Does not close early" is "stays open late".
	closing, negative := anyMarks(c, markClosed), anyMarks(c, markNot)
	if at := slices.Index(parts, "early"); at >= 0 && closing && negative {
		parts[at] = "late"
	}
	if at, found := m.readClock(c, &when, parts); found && (first < 0 || at < first) {
		first = at
	} else if !found && len(parts) > 0 {
		when.readParts(parts)
	}
	found := mention{Wish: Wish{Slot: Open, When: when}, at: first, settled: closing}
	// "Closes late" is a wish to be open, and "closed on Sundays" is not.
	found.Negated = closing && !negative && len(when.Spans) == 0
	return found, first >= 0
}

// read takes a key under `times` that is no part of a day.
func (w *When) read(id string, now time.Time) {
	today := Weekday(now)
	switch id {
	case "weekend":
		w.addDays("at the weekend", 5, 6)
	case "weekday":
		w.addDays("on a weekday", 0, 1, 2, 3, 4)
	case "daily":
		w.Days, w.Every, w.dayText = []int{0, 1, 2, 3, 4, 5, 6}, true, "every day"
	case "today":
		w.addDays("today", today)
	case "tomorrow":
		w.addDays("tomorrow", (today+1)%weekDays)
	case "now":
		minute := int32(now.Hour()*hourMinutes + now.Minute())
		w.addDays("today", today)
		w.Spans, w.timeText = []schemas.Interval{{Opens: minute, Closes: minute + 1}}, "at "+ClockText(minute)
	case "always":
		w.Spans, w.Throughout, w.timeText = []schemas.Interval{{Closes: DayMinutes}}, true, "round the clock"
	default:
		day := slices.IndexFunc(DayNames[:], func(name string) bool { return strings.EqualFold(name, id) })
		w.addDays("on "+DayNames[day], day)
	}
}

// readParts takes the parts of a day. Beside "morning" or "afternoon", "late" and "early" only say which end of it.
func (w *When) readParts(parts []string) {
	part := parts[0]
	for _, each := range parts {
		switch {
		case each == "early" && slices.Contains(parts, "morning"), each == "late" && slices.Contains(parts, "evening"), each == "overnight":
			part = each
		case (part == "early" || part == "late") && each != "morning" && each != "evening":
			part = each
		case part == "late" && each == "morning", part == "early" && each == "evening":
			part = each
		}
	}
	hours := Rules().DayParts[part]
	span := schemas.Interval{Opens: int32(hours.From * hourMinutes), Closes: int32(hours.To * hourMinutes)}
	w.Spans, w.timeText = []schemas.Interval{span}, part
	switch part {
	case "late":
		// As with the label "Open after 9pm", closing on the hour counts.
		w.Spans[0].Opens--
	case "lunchtime":
		w.timeText = "at " + part
	case "morning", "afternoon", "evening":
		w.timeText = "in the " + part
	}
}

// readClock takes the first time of the clock in a clause, and returns its position.
func (m *message) readClock(c clause, when *When, parts []string) (int, bool) {
	for at := range c {
		if c.readRange(at, when, parts) {
			return at, true
		}
		minutes, start := m.minutesAt(c, at, parts, len(when.Days) > 0)
		if len(minutes) == 0 {
			continue
		}
		c[at].used = true
		leaders := c[max(start-2, 0):start]
		until := anyMarks(leaders, markUntil) || anyMarks(leaders, markBefore) && anyMarks(c, markClosed)
		if until && len(minutes) > 1 {
			minutes = minutes[1:]
		}
		when.Spans = nil
		var texts []string
		word := "at "
		for _, minute := range minutes {
			span := schemas.Interval{Opens: minute, Closes: minute + 1}
			switch {
			case until:
				minute += DayMinutes * boolNumber(minute < dayStarts)
				word, span = "until ", schemas.Interval{Opens: minute - 1, Closes: minute}
			case c.item(start - 1).marks(markAfter):
				minute += DayMinutes * boolNumber(minute < dayStarts)
				word, span = "after ", schemas.Interval{Opens: minute, Closes: DayMinutes + dayStarts}
			case c.item(start - 1).marks(markBefore):
				word, span = "before ", schemas.Interval{Opens: min(dayStarts, max(minute-hourMinutes, 0)), Closes: minute}
			}
			when.Spans, texts = append(when.Spans, span), append(texts, ClockText(minute))
		}
		when.timeText = word + strings.Join(texts, " or ")
		return start, true
	}
	return 0, false
}

// readRange takes two times such as "6 to 9pm", between which a place must be open throughout.
func (c clause) readRange(at int, when *When, parts []string) bool {
	last := at + 2
	if !c.item(at + 1).marks(markThrough) {
		return false
	}
	fromText, _ := c[at].id(classNumber)
	toText, _ := c.item(last).id(classNumber)
	from, fromOK := parseClock(fromText)
	to, toOK := parseClock(toText)
	isTime := len(when.Days) > 0 || len(parts) > 0 || anyMarks(c, markOpen, markAM, markPM) || strings.Contains(toText, ":")
	if !fromOK || !toOK || !isTime || c[at].used || c[last].used {
		return false
	}
	c[at].used, c[last].used, when.Spans, when.Throughout = true, true, nil, true
	var texts []string
	for _, closes := range halvesOf(to, toText, c[last+1:], parts) {
		// It starts at the last such time on the clock's face.
		opens := closes - (closes-from%halfDay+halfDay-1)%halfDay - 1
		if opens < 0 {
			opens, closes = opens+DayMinutes, closes+DayMinutes
		}
		when.Spans = append(when.Spans, schemas.Interval{Opens: opens, Closes: closes})
		texts = append(texts, ClockText(opens)+"–"+ClockText(closes))
	}
	when.timeText = strings.Join(texts, " or ")
	return true
}

func boolNumber(truth bool) int32 {
	if truth {
		return 1
	}
	return 0
}

// minutesAt returns the minutes of the day that the item at a position may mean, and where that time's words start.
func (m *message) minutesAt(c clause, at int, parts []string, hasDay bool) (minutes []int32, start int) {
	it, next := c[at], c.item(at+1)
	switch {
	case it.used:
		return nil, 0
	case it.marks(markMidnight):
		return []int32{DayMinutes}, at
	case it.marks(markNoon):
		return []int32{halfDay}, at
	}
	text, _ := it.id(classNumber)
	minute, ok := parseClock(text)
	if !ok {
		return nil, 0
	}
	start = at
	for mark, offset := range map[marker]int32{markHalfPast: 30, markQuarterPast: 15, markQuarterTo: -15} {
		if c.item(at - 1).marks(mark) {
			minute, start = max(minute+offset, 0), at-1
		}
	}
	// "Seven thirty"
	if spoken, _ := next.id(classNumber); slices.Contains([]string{"15", "30", "45"}, spoken) && minute%hourMinutes == 0 {
		extra, _ := strconv.Atoi(spoken)
		minute, next.used, next = minute+int32(extra), true, c.item(at+2)
	}
	digits := isNumber(it.tokens[0].word)
	aboutTime := hasDay || len(parts) > 0 || anyMarks(c, markOpen, markClosed)
	led := c.item(start-1).marks(markUntil, markAfter, markBefore, markNearby) && (digits || aboutTime)
	beside := next.has(classTime) || digits && (c.item(start-1).has(classTime) || m.asked.Slot == Open)
	if !led && !beside && start == at && !strings.Contains(text, ":") && !next.marks(markAM, markPM, markOClock) {
		return nil, 0
	}
	return halvesOf(minute, text, c[at+1:], parts), start
}

// parseClock reads "9", "9:30" or "2130".
func parseClock(text string) (int32, bool) {
	hourText, minuteText, parted := strings.Cut(text, ":")
	if !parted {
		if minuteText = "0"; len(text) == len("2130") {
			hourText, minuteText = text[:2], text[2:]
		}
	}
	hour, hourErr := strconv.Atoi(hourText)
	minute, minuteErr := strconv.Atoi(minuteText)
	if hourErr != nil || minuteErr != nil || hour > 24 || minute >= hourMinutes {
		return 0, false
	}
	return int32(hour*hourMinutes + minute), true
}

// halvesOf decides between morning and afternoon by the words after a time, and returns both where nothing does.
func halvesOf(minute int32, text string, after clause, parts []string) []int32 {
	const earliestMorning = 6 * hourMinutes
	morning := minute % halfDay
	suffix := after[:min(len(after), 2)]
	night := Shares(parts, []string{"evening", "late", "overnight"})
	switch {
	case anyMarks(suffix, markPM):
		return []int32{morning + halfDay}
	case minute >= halfDay+hourMinutes:
		return []int32{minute}
	case night && morning < dayStarts:
		return []int32{morning + DayMinutes}
	case anyMarks(suffix, markAM), Shares(parts, []string{"early", "morning"}), strings.HasPrefix(text, "0"):
		return []int32{morning}
	case slices.Contains(parts, "lunchtime") && morning > earliestMorning:
		return []int32{morning}
	case len(parts) > 0, morning < earliestMorning:
		return []int32{morning + halfDay}
	}
	return []int32{morning, morning + halfDay}
}
