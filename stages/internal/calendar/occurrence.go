package calendar

import (
	"errors"
	"fmt"
	"iter"
	"regexp"
	"slices"
	"time"

	"github.com/teambition/rrule-go"

	"github.com/placegate/placegate/schemas"
)

const (
	daysInWeek = 7
	// mostSteps is over a century of a daily event.
	mostSteps = 50_000
	// The library follows a rule that no day obeys until the year 9999. The calendar repeats every 400 years, so rules are
	// worked out this many years ahead, where that is soon over.
	yearsAhead = 19 * 400
)

// rule is an RRULE with its first start.
type rule struct {
	// clock counts in wall time, as if it were UTC.
	clock *rrule.RRule
	zone  *time.Location
	until time.Time
}

func newRule(text string, start time.Time) (*rule, error) {
	option, err := rrule.StrToROptionInLocation(text, start.Location())
	if err != nil {
		return nil, fmt.Errorf("its RRULE %q: %w", text, err)
	}
	if option.Freq > rrule.DAILY || len(option.Byminute) > 1 || len(option.Bysecond) > 1 {
		return nil, errors.New("it repeats by the hour, the minute or the second, which is not read")
	}
	r := &rule{zone: start.Location(), until: option.Until}
	// An UNTIL that is only a day includes that day.
	if !r.until.IsZero() && !untilHasTime(text) {
		r.until = r.until.AddDate(0, 0, 1).Add(-time.Second)
	}
	option.Dtstart, option.Until = OnClock(start, time.UTC).AddDate(yearsAhead, 0, 0), time.Time{}
	if r.clock, err = rrule.NewRRule(*option); err != nil {
		return nil, fmt.Errorf("its RRULE %q: %w", text, err)
	}
	return r, nil
}

var untilHasTime = regexp.MustCompile(`UNTIL=\d{8}T`).MatchString

// starts yields the rule's starts, up to a time.
func (r *rule) starts(last time.Time) iter.Seq[time.Time] {
	return func(yield func(time.Time) bool) {
		next := r.clock.Iterator()
		for range mostSteps {
			wall, more := next()
			start := OnClock(wall.AddDate(-yearsAhead, 0, 0), r.zone)
			if !more || start.After(last) || !r.until.IsZero() && start.After(r.until) || !yield(start) {
				return
			}
		}
	}
}

// Occurrence is one time at which a happening takes place.
type Occurrence struct {
	// Start and End are in the happening's own zone. If AllDay, they are its first and last days, at midnight UTC.
	// End is Start if it is unknown.
	Start, End time.Time
	AllDay     bool
}

// String returns the start, as a schemas.Happening writes it.
func (o Occurrence) String() string {
	return moment{o.Start, o.AllDay}.String()
}

// MarshalText writes it as String does.
func (o Occurrence) MarshalText() ([]byte, error) {
	return []byte(o.String()), nil
}

// Upcoming returns, in order, a happening's occurrences from a day, which is midnight UTC, for some days. They include one that
// is under way, and those of a cancelled happening. Days are those of the happening's own clocks.
func Upcoming(happening schemas.Happening, day time.Time, days int) []Occurrence {
	first, end := parseMoment(happening.Start), parseMoment(happening.End)
	if zone, err := Zone(happening.TimeZone); err == nil && happening.TimeZone != "" {
		first.Time = first.In(zone)
	}
	from := OnClock(day, first.Location())
	last := from.AddDate(0, 0, days).Add(-time.Second)
	starts := []time.Time{first.Time}
	if repeats, err := newRule(happening.Rule, first.Time); err == nil {
		starts = slices.AppendSeq(starts, repeats.starts(last))
	}
	for _, text := range happening.Also {
		starts = append(starts, first.like(parseMoment(text)))
	}
	slices.SortFunc(starts, time.Time.Compare)
	excepted := map[int64]bool{}
	for _, text := range happening.Except {
		excepted[first.like(parseMoment(text)).Unix()] = true
	}
	var length time.Duration
	if end.After(first.Time) {
		length = end.Sub(first.Time)
	}
	var found []Occurrence
	for _, start := range slices.CompactFunc(starts, time.Time.Equal) {
		if !start.Add(length).Before(from) && !start.After(last) && !excepted[start.Unix()] {
			found = append(found, Occurrence{start, start.Add(length), first.allDay})
		}
	}
	return found
}

// like returns another moment as a start of m's series: in its zone, and at its time of day if either is only a day.
func (m moment) like(other moment) time.Time {
	if m.allDay || other.allDay {
		return time.Date(other.Year(), other.Month(), other.Day(), m.Hour(), m.Minute(), m.Second(), 0, m.Location())
	}
	return other.In(m.Location())
}

// Approved returns the happenings whose latest accepted version stands, in the order of their first approval. The decisions are
// the latest on each verdict of schemas.FactEvent, oldest first.
func Approved(decisions []*schemas.Entry) []Approval {
	var approvals []Approval
	positions := map[schemas.EventID]int{}
	for _, entry := range decisions {
		happening, err := schemas.ParseHappening(entry.Decision.Value)
		if err != nil || entry.Decision.Answer != schemas.AnswerAccept {
			continue
		}
		if at, known := positions[happening.ID]; known {
			approvals[at] = Approval{happening, entry.ID}
		} else {
			positions[happening.ID], approvals = len(approvals), append(approvals, Approval{happening, entry.ID})
		}
	}
	return approvals
}

// Approval is a happening as a person approved it.
type Approval struct {
	schemas.Happening
	By schemas.EntryID
}
