package fields

import (
	"errors"
	"regexp"
	"strconv"
	"time"
)

const monthsInQuarter = 3

// dateForms are the layouts of a year, a month and a day. The first of each is the one that is stored.
// Dates such as 03/04/2028 are left out, since their order cannot be told.
var dateForms = []struct {
	layouts             []string
	years, months, days int
}{
	{layouts: []string{"2006"}, years: 1},
	{layouts: []string{"2006-01", "2006/01", "1/2006", "January 2006", "Jan 2006"}, months: 1},
	{days: 1, layouts: []string{
		time.DateOnly, "2006-1-2", "2006/1/2", "2.1.2006", "2 January 2006", "2 Jan 2006", "2-Jan-2006", "January 2, 2006", "Jan 2, 2006",
	}},
}

var quarterText = regexp.MustCompile(`(?i)^(?:Q([1-4])[ ,/-]*(\d{4})|(\d{4})[ /-]*Q([1-4]))$`)

var timeOfDay = regexp.MustCompile(`[T ]\d\d:\d\d.*$`)

// period is the time that a date stands for, without its end.
type period struct {
	text       string
	start, end time.Time
}

func parsePeriod(value string) (period, error) {
	value = timeOfDay.ReplaceAllString(westernDigits(value), "")
	if found := quarterText.FindStringSubmatch(value); found != nil {
		quarter, year := found[1]+found[4], found[2]+found[3]
		number, _ := strconv.Atoi(quarter) // The pattern lets only digits through.
		start, err := time.Parse("2006", year)
		start = start.AddDate(0, (number-1)*monthsInQuarter, 0)
		return period{year + "-Q" + quarter, start, start.AddDate(0, monthsInQuarter, 0)}, err
	}
	for _, form := range dateForms {
		for _, layout := range form.layouts {
			if start, err := time.Parse(layout, value); err == nil {
				return period{start.Format(form.layouts[0]), start, start.AddDate(form.years, form.months, form.days)}, nil
			}
		}
	}
	return period{}, errors.New("it is not a year, a quarter, a month or a day")
}

// ParseDay reads a day in any spelling that cannot be mistaken for another.
func ParseDay(value string) (time.Time, error) {
	date, err := parsePeriod(value)
	if err != nil || !date.end.Equal(date.start.AddDate(0, 0, 1)) {
		return time.Time{}, errors.New("it is not a day written as 2026-06-12")
	}
	return date.start, nil
}

func readDate(_ Field, value string) (string, error) {
	date, err := parsePeriod(value)
	return date.text, err
}

// sameDate reports periods that overlap, as "2028" and "2028-Q4" do.
func sameDate(_ Field, a, b string) bool {
	first, firstErr := parsePeriod(a)
	second, secondErr := parsePeriod(b)
	return firstErr == nil && secondErr == nil && first.start.Before(second.end) && second.start.Before(first.end)
}

// EndOf returns the first day after a year, a quarter, a month or a day.
func EndOf(value string) (time.Time, error) {
	date, err := parsePeriod(value)
	return date.end, err
}
