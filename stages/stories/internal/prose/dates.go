package prose

import (
	"slices"
	"strconv"
	"strings"
	"time"
)

const (
	daysInWeek = 7
	halfDay    = 12
	// A date with no year lies at most this many days from its text's own, in the direction that the tense denies.
	againstTenseDays = 60
)

// Date is a day that a sentence names, perhaps with a time.
type Date struct {
	// From and To are the first word and the one after the last.
	From, To int
	// Day is at midnight UTC.
	Day time.Time
	// Clock is the time since midnight, if it is Timed.
	Clock time.Duration
	Timed bool
	// Bound marks a limit, as in "until Friday". Guessed marks a weekday that no tense or date goes with.
	Bound, Guessed bool
	// Explicit marks a day that is given with its month.
	Explicit bool
}

// dateReader reads the dates of one sentence.
type dateReader struct {
	*Language
	*Sentence
	written time.Time
	// ahead and behind say whether the sentence has a word of the future, or of the past.
	ahead, behind bool
}

// Dates returns those of a sentence that was written on a day, which is at midnight UTC. It leaves out 03/04/2026, whose
// order cannot be told.
func (l *Language) Dates(sentence *Sentence, written time.Time) []Date {
	r := dateReader{l, sentence, written, l.Has(future, sentence.Words), l.Has(past, sentence.Words)}
	var dates []Date
	for at := 0; at < len(sentence.Words); at++ {
		date, found := r.dateAt(at)
		if !found {
			continue
		}
		const longestBound = 2
		for start := max(at-longestBound, 0); start < at; start++ {
			date.Bound = date.Bound || l.Starts(bound, sentence.Words[start:at]) == at-start
		}
		r.addTime(&date)
		dates, at = append(dates, date), date.To-1
	}
	return dates
}

func (r dateReader) cueAt(cue Cue, at int) int {
	return r.Starts(cue, r.Words[min(at, len(r.Words)):])
}

// number returns the value of a word of up to some digits, or -1.
func (r dateReader) number(at, digits int) int {
	if r.Folded(at) == "" || len(r.Folded(at)) > digits || !r.Words[at].IsNumber() {
		return -1
	}
	value, err := strconv.Atoi(r.Folded(at))
	if err != nil {
		return -1
	}
	return value
}

func (r dateReader) dateAt(at int) (Date, bool) {
	if date, found := r.calendarDate(at); found {
		return date, true
	}
	for weekday := time.Sunday; weekday <= time.Saturday && r.cueAt(anyWeekday, at) > 0; weekday++ {
		if length := r.cueAt(cueOf(weekday), at); length > 0 {
			date, found := r.calendarDate(r.skipFillers(at + length))
			if date.From = at; found {
				return date, true
			}
			return r.weekdayDate(weekday, at, at+length), true
		}
	}
	for days, cue := range []Cue{yesterday, today, tomorrow} {
		if length := r.cueAt(cue, at); length > 0 {
			return Date{From: at, To: at + length, Day: r.written.AddDate(0, 0, days-1)}, true
		}
	}
	return Date{}, false
}

func (r dateReader) skipFillers(at int) int {
	for r.Is(dateFiller, r.Folded(at)) {
		at++
	}
	return at
}

// weekdayDate takes the next such day in a sentence about the future, and otherwise the last.
func (r dateReader) weekdayDate(weekday time.Weekday, from, to int) Date {
	date := Date{From: from, To: to}
	ahead := r.ahead
	if r.Is(past, r.Folded(from-1)) {
		ahead = false
	}
	days := int(weekday-r.written.Weekday()+daysInWeek) % daysInWeek
	if !ahead && days > 0 {
		days -= daysInWeek
	}
	date.Day, date.Guessed = r.written.AddDate(0, 0, days), r.ahead == r.behind && !r.Is(future, r.Folded(from-1))
	return date
}

func (r dateReader) monthAt(at int) (time.Month, int) {
	if r.cueAt(anyMonth, at) > 0 {
		for month := time.January; month <= time.December; month++ {
			if length := r.cueAt(cueOf(month), at); length > 0 {
				return month, length
			}
		}
	}
	return 0, 0
}

// pastOrdinal returns the word after a day's number and its ending, as in "3rd" and "1er".
func (r dateReader) pastOrdinal(at int) int {
	isTime := r.cueAt(morning, at+1)+r.cueAt(afternoon, at+1)+r.cueAt(hourUnit, at+1) > 0
	if r.Gap(at+1) == "" && len(r.Folded(at+1)) <= 2 && !isTime {
		return at + 2
	}
	return at + 1
}

// calendarDate reads "2026-07-18", "18th of July 2026" and "July 18, 2026". The last two may lack their year.
func (r dateReader) calendarDate(at int) (Date, bool) {
	const yearDigits, firstYear, lastYear = 4, 1800, 2200
	var month time.Month
	day, year, end := r.number(at, 2), r.number(at, yearDigits), 0
	switch named, length := r.monthAt(at); {
	case year >= firstYear && r.Gap(at+1) == "-" && r.Gap(at+2) == "-":
		month, day, end = time.Month(r.number(at+1, 2)), r.number(at+2, 2), at+3
	case day > 0 && !slices.Contains([]string{",", ".", ":"}, r.Gap(at)):
		start := r.skipFillers(r.pastOrdinal(at))
		month, length = r.monthAt(start)
		year, end = 0, start+length
		// "The 12 may stay" has no month.
		if length > 0 && r.Is(Common, r.Folded(start)) && r.Words[start].Lower {
			return Date{}, false
		}
	case length > 0 && !r.Words[at].Lower:
		month, day, year, end = named, r.number(at+length, 2), 0, r.pastOrdinal(at+length)
	}
	if month < time.January || month > time.December || day < 1 {
		return Date{}, false
	}
	if stated := r.number(r.skipFillers(end), yearDigits); year == 0 && stated >= firstYear && stated <= lastYear {
		year, end = stated, r.skipFillers(end)+1
	}
	if year == 0 {
		year = r.likelyYear(month, day)
	}
	date := Date{From: at, To: end, Explicit: true, Day: time.Date(year, month, day, 0, 0, 0, 0, time.UTC)}
	return date, date.Day.Day() == day
}

// likelyYear takes the nearest such day, or the nearest in the direction of the tense.
func (r dateReader) likelyYear(month time.Month, day int) int {
	const daysInYear = 365
	earliest := r.written.AddDate(0, 0, -daysInYear/2)
	if r.ahead && !r.behind {
		earliest = r.written.AddDate(0, 0, -againstTenseDays)
	} else if r.behind && !r.ahead {
		earliest = r.written.AddDate(0, 0, -daysInYear+2*againstTenseDays)
	}
	if time.Date(earliest.Year(), month, day, 0, 0, 0, 0, time.UTC).Before(earliest) {
		return earliest.Year() + 1
	}
	return earliest.Year()
}

// addTime widens a date to a time of day that stands just after or just before it.
func (r dateReader) addTime(date *Date) {
	if clock, end := r.clockAt(r.skipFillers(date.To)); end > 0 {
		date.Clock, date.Timed, date.To = clock, true, end
		return
	}
	const longestTime = 6
	for at := max(date.From-longestTime, 0); at < date.From; at++ {
		if clock, end := r.clockAt(at); end > 0 && r.skipFillers(end) == date.From {
			date.Clock, date.Timed, date.From = clock, true, at
			return
		}
	}
}

// digitsAt reads "7", "7.30" or "19:30", and returns the word after. The hour is -1 if there is none.
func (r dateReader) digitsAt(at int) (hour, minute, end int) {
	const minutesInHour = 60
	hour, minute = r.number(at, 2), r.number(at+1, 2)
	if gap := r.Gap(at + 1); (gap == ":" || gap == ".") && minute >= 0 && minute < minutesInHour && len(r.Folded(at+1)) == 2 {
		return hour, minute, at + 2
	}
	return hour, 0, at + 1
}

// clockAt reads a time, or the start of a range such as "2-4pm". Its end is 0 if there is none.
func (r dateReader) clockAt(at int) (clock time.Duration, end int) {
	if length := r.cueAt(noon, at); length > 0 {
		return halfDay * time.Hour, at + length
	}
	hour, minute, end := r.digitsAt(at)
	if hour < 0 || hour >= 2*halfDay {
		return 0, 0
	}
	hasMinutes, lastHour := end > at+1, hour
	if length := r.cueAt(rangeTo, end); length > 0 || strings.ContainsAny(r.Gap(end), "-–") {
		if closing, _, after := r.digitsAt(end + length); closing >= 0 && r.cueAt(afternoon, after)+r.cueAt(morning, after) > 0 {
			lastHour, end = closing, after
		}
	}
	switch late, early, unit := r.cueAt(afternoon, end), r.cueAt(morning, end), r.cueAt(hourUnit, end); {
	case late > 0:
		if end += late; hour%halfDay <= lastHour%halfDay {
			hour = hour%halfDay + halfDay
		}
	case early > 0:
		hour, end = hour%halfDay, end+early
	case unit > 0:
		if end += unit; r.Gap(end) == "" && r.number(end, 2) >= 0 { // 19h30
			minute, end = r.number(end, 2), end+1
		}
	case !hasMinutes || hour < halfDay-2 && len(r.Folded(at)) == 1: // "At 7.30" may be either half of the day.
		return 0, 0
	}
	return time.Duration(hour)*time.Hour + time.Duration(minute)*time.Minute, end
}
