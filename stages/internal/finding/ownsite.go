package finding

import (
	"fmt"
	"regexp"
	"slices"
	"strings"
	"time"

	"github.com/placegate/placegate/stages/internal/fields"
	"github.com/placegate/placegate/stages/internal/hours"
	"github.com/placegate/placegate/stages/internal/names"
)

// readOwnText reads the hours and the telephone number that a POI's site gives, if its markup has not and it gives but one.
func (r *reading) readOwnText(place *subject) {
	var lines []string
	for _, line := range linesOf(r.Document.Text) {
		if line != "" {
			lines = append(lines, splitSentences(line)...)
		}
	}
	for _, found := range [][]Finding{hoursIn(lines), phonesIn(lines)} {
		if len(found) == 0 || len(place.stated[found[0].Field]) > 0 {
			continue
		}
		field, _ := fields.Get(found[0].Field)
		if !slices.ContainsFunc(found, func(other Finding) bool { return !field.Agree(other.Value, found[0].Value) }) {
			r.state(place, found[0])
		}
	}
}

func phonesIn(lines []string) []Finding {
	var found []Finding
	for _, line := range lines {
		for _, at := range cuePhone.all(line) {
			found = append(found, Finding{Field: fields.Phone, Value: line[at[2]:at[3]], Snippet: line[at[0]:at[1]], Method: MethodPattern})
		}
	}
	return found
}

// hoursIn returns each run of lines that is a whole week. It returns none if one may be only a part, since the rest
// would be taken as closed.
func hoursIn(lines []string) []Finding {
	const mostLines, mostStarts = 21, 100
	var found []Finding
	starts := 0
	for start := 0; start < len(lines); start++ {
		first, hasLead := cutHoursLead(lines[start])
		heading := ""
		if start > 0 {
			heading = lines[start-1]
		}
		if !startsWithDay(first) && (first == "" || !hasLead && !cueHoursLead.in(heading)) {
			continue
		}
		// A page with so many is a timetable.
		if starts++; starts > mostStarts {
			return nil
		}
		value, following := longestHours(first, lines[start+1:min(start+mostLines, len(lines))])
		end := start + 1 + following
		isOther := cueOtherHours.in(lines[start]) || !hasLead && cueOtherHours.in(heading) && !strings.HasSuffix(heading, ".")
		if value != "" && !isOther {
			if isRowOfHours(heading) || end < len(lines) && isRowOfHours(lines[end]) {
				return nil
			}
			snippet := strings.Join(lines[start:end], " ")
			found = append(found, Finding{Field: fields.OpeningHours, Value: tidyHours(value), Snippet: snippet, Method: MethodPattern})
		}
		start = end - 1
	}
	return found
}

// longestHours returns the hours that a line gives with as many as can be of those that follow it, and how many those are.
func longestHours(first string, following []string) (string, int) {
	for count := len(following); count >= 0; count-- {
		value := strings.TrimRight(strings.Join(append([]string{first}, following[:count]...), " "), ".!")
		if _, err := hours.Parse(value); err == nil && hasDigit.MatchString(value) {
			return value, count
		}
	}
	return "", 0
}

var hasDigit = regexp.MustCompile(`\p{Nd}`)

// cutHoursLead takes off words such as "We are open".
func cutHoursLead(line string) (rest string, found bool) {
	if leads := cueHoursLead.all(line); len(leads) > 0 {
		return line[leads[0][1]:], true
	}
	return line, false
}

// startsWithDay reports a line whose first or second word is a day, in any language that package hours reads.
func startsWithDay(line string) bool {
	const firstWords, shortest = 2, 2
	words := strings.Fields(names.Fold(line))
	return slices.ContainsFunc(words[:min(firstWords, len(words))], func(word string) bool {
		if len(word) < shortest || hasDigit.MatchString(word) {
			return false
		}
		schedule, err := hours.Parse(word + " 10:00-11:00")
		_, aloneErr := hours.Parse("10:00-11:00; " + word + " off")
		return err == nil && aloneErr == nil && len(schedule.Week(anyWeek)) > 0
	})
}

func isRowOfHours(line string) bool {
	const mostWords, mostWithoutTime = 10, 4
	count := len(strings.Fields(line))
	isShort := count <= mostWithoutTime && !strings.HasSuffix(line, ".") || count <= mostWords && hasDigit.MatchString(line)
	return isShort && !cueOtherHours.in(line) && startsWithDay(line)
}

var anyWeek = time.Date(2026, time.June, 1, 0, 0, 0, 0, time.UTC)

// tidyHours writes hours as OSM does, unless they change with the season.
func tidyHours(value string) string {
	const minutesInDay, minutesInHour = 24 * 60, 60
	days := []string{"Mo", "Tu", "We", "Th", "Fr", "Sa", "Su"}
	schedule, err := hours.Parse(value)
	if err != nil {
		return value
	}
	clock := func(minute int) string { return fmt.Sprintf("%02d:%02d", minute/minutesInHour, minute%minutesInHour) }
	times := make([][]string, len(days))
	for _, open := range schedule.Week(anyWeek) {
		for start := int(open.Opens); start < int(open.Closes); {
			day := start / minutesInDay
			end := min(int(open.Closes), (day+1)*minutesInDay)
			times[day] = append(times[day], clock(start-day*minutesInDay)+"-"+clock(end-day*minutesInDay))
			start = end
		}
	}
	var rules []string
	for first, last := 0, 0; first < len(days); first = last + 1 {
		for last = first; last+1 < len(days) && slices.Equal(times[last+1], times[first]); {
			last++
		}
		if len(times[first]) > 0 {
			rules = append(rules, strings.Join(slices.Compact([]string{days[first], days[last]}), "-")+" "+strings.Join(times[first], ","))
		}
	}
	tidy := strings.Replace(strings.Join(rules, "; "), "Mo-Su 00:00-24:00", "24/7", 1)
	if field, _ := fields.Get(fields.OpeningHours); !field.Agree(tidy, value) {
		return value
	}
	return tidy
}
