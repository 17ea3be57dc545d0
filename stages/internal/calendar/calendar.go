// Package calendar reads iCalendar files (RFC 5545), and says when a happening takes place.
package calendar

import (
	"cmp"
	"crypto/sha256"
	"encoding/hex"
	"errors"
	"fmt"
	"html"
	"regexp"
	"strconv"
	"strings"
	"time"

	ics "github.com/arran4/golang-ical"

	"github.com/placegate/placegate/schemas"
)

// MediaType is that of an iCalendar file.
const MediaType = "text/calendar"

// mostEvents bounds one file.
const mostEvents = 10_000

// Entry is an event as one file states it. Its Start is empty for a cancellation that only names the event.
type Entry struct {
	schemas.Happening
	// Sequence rises with each revision.
	Sequence int
	// Series is the recurring event of which this is a changed occurrence, and Replaces the start that it had there.
	Series   schemas.EventID
	Replaces string
	// Private is set for the classes PRIVATE and CONFIDENTIAL.
	Private bool
}

// ID returns the id of the event that some texts identify. Ledgers store it, so it can never change.
func ID(parts ...string) schemas.EventID {
	const idBytes = 6
	sum := sha256.Sum256([]byte(strings.Join(parts, "\x00")))
	return schemas.EventID("evt_" + hex.EncodeToString(sum[:idBytes]))
}

var (
	wholeCalendar = regexp.MustCompile(`(?ms)^BEGIN:VCALENDAR.*?^END:VCALENDAR`)
	// trailingSpace is that at the end of a property. Before a folded line, it is part of the value.
	trailingSpace = regexp.MustCompile(`[ \t]+(\n[^ \t])`)
)

// Parse returns the events of a file, and a fault for each part that cannot be read. A time with no zone is in local.
func Parse(text string, local *time.Location) (entries []Entry, faults []error) {
	text = strings.NewReplacer("\r\n", "\n", "\r", "\n", "\uFEFF", "").Replace(text)
	text = trailingSpace.ReplaceAllString(text, "$1")
	calendars := wholeCalendar.FindAllString(strings.TrimSpace(text), -1)
	if len(calendars) == 0 {
		return nil, []error{errors.New("it has no BEGIN:VCALENDAR with its END:VCALENDAR, so it may be cut off")}
	}
	for _, source := range calendars {
		parsed, err := ics.ParseCalendarWithOptions(strings.NewReader(source), ics.WithUnknownPropertyHandler(ics.AcceptUnknownPropertyHandler))
		if err != nil {
			faults = append(faults, err)
			continue
		}
		f := newFile(parsed, local)
		for _, event := range parsed.Events() {
			if len(entries)+len(faults) >= mostEvents {
				return entries, append(faults, fmt.Errorf("only its first %d events are read", mostEvents))
			}
			if entry, err := f.entry(&event.ComponentBase); err != nil {
				faults = append(faults, fmt.Errorf("the event %q: %w", entry.Title, err))
			} else {
				entries = append(entries, entry)
			}
		}
	}
	return entries, faults
}

// file is one VCALENDAR.
type file struct {
	*ics.Calendar
	// local is the zone of times that name none.
	local   *time.Location
	cancels bool
	zones   map[string]*time.Location
}

func newFile(parsed *ics.Calendar, local *time.Location) *file {
	f := &file{Calendar: parsed, local: local, zones: map[string]*time.Location{}}
	for _, property := range parsed.CalendarProperties {
		switch ics.Property(property.IANAToken) {
		case ics.PropertyMethod:
			f.cancels = strings.EqualFold(property.Value, "CANCEL")
		case ics.PropertyXWRTimezone:
			f.local = cmp.Or(namedZone(property.Value), local)
		}
	}
	return f
}

func valueOf(component *ics.ComponentBase, name ics.ComponentProperty) string {
	if property := component.GetProperty(name); property != nil {
		return strings.Join(strings.Fields(property.Value), " ")
	}
	return ""
}

var (
	// joining starts what Teams, Google Meet and Zoom add to an invitation: its link and its passcode.
	joining = regexp.MustCompile(`_{20}|-::~:~::~|─{10}|Join Zoom Meeting`)
	// tag is one of those with which Google Calendar formats a description.
	tag = regexp.MustCompile(`(?i)</?(?:a|b|i|u|p|br|ul|ol|li|div|span|strong|em|html-blob)(?:\s[^<>]*)?/?>`)
)

// ownText returns what the organiser wrote in a description, as plain text.
func ownText(description string) string {
	if at := joining.FindStringIndex(description); at != nil {
		description = description[:at[0]]
	}
	if tag.MatchString(description) {
		description = html.UnescapeString(tag.ReplaceAllString(description, " "))
	}
	return strings.Join(strings.Fields(description), " ")
}

func (f *file) entry(event *ics.ComponentBase) (Entry, error) {
	class := strings.ToUpper(valueOf(event, ics.ComponentPropertyClass))
	entry := Entry{Private: class != "" && class != "PUBLIC", Happening: schemas.Happening{
		Title: valueOf(event, ics.ComponentPropertySummary), Location: valueOf(event, ics.ComponentPropertyLocation),
		Description: ownText(valueOf(event, ics.ComponentPropertyDescription)), URL: valueOf(event, ics.ComponentPropertyUrl),
		Cancelled: f.cancels || strings.EqualFold(valueOf(event, ics.ComponentPropertyStatus), "CANCELLED"),
	}}
	entry.Sequence, _ = strconv.Atoi(valueOf(event, ics.ComponentPropertySequence)) // With none, it is the first.
	uid := cmp.Or(valueOf(event, ics.ComponentPropertyUniqueId), entry.Title+valueOf(event, ics.ComponentPropertyDtStart))
	entry.ID = ID(uid)
	replaced, err := f.moments(event, ics.ComponentPropertyRecurrenceId, f.local)
	if err != nil {
		return entry, err
	}
	if len(replaced) > 0 {
		entry.Series, entry.Replaces, entry.ID = entry.ID, replaced[0].String(), ID(uid, replaced[0].key())
	}
	if entry.Cancelled && valueOf(event, ics.ComponentPropertyDtStart) == "" {
		return entry, nil
	}
	return entry, f.readTimes(event, &entry.Happening)
}

func (f *file) readTimes(event *ics.ComponentBase, happening *schemas.Happening) error {
	starts, err := f.moments(event, ics.ComponentPropertyDtStart, f.local)
	if err != nil || len(starts) == 0 {
		return cmp.Or(err, errors.New("it has no DTSTART"))
	}
	start := starts[0]
	happening.Rule = strings.Trim(strings.ToUpper(valueOf(event, ics.ComponentPropertyRrule)), ";")
	// A rule counts in the zone of its start, so only a single time can be shown in another.
	if start.Location() == time.UTC && happening.Rule == "" && !start.allDay {
		start.Time = start.In(f.local)
	}
	happening.Start = start.String()
	if !start.allDay {
		happening.TimeZone = start.Location().String()
	}
	end, endErr := f.endOf(event, start)
	also, alsoErr := f.moments(event, ics.ComponentPropertyRdate, start.Location())
	except, exceptErr := f.moments(event, ics.ComponentPropertyExdate, start.Location())
	if err := cmp.Or(endErr, alsoErr, exceptErr); err != nil {
		return err
	}
	if end.After(start.Time) {
		happening.End = end.String()
	}
	happening.Also, happening.Except = texts(also), texts(except)
	if happening.Rule != "" {
		_, err = newRule(happening.Rule, start.Time)
	}
	return err
}

var duration = regexp.MustCompile(`^\+?P(?:(\d{1,4})W)?(?:(\d{1,4})D)?(?:T(?:(\d{1,6})H)?(?:(\d{1,6})M)?(?:(\d{1,9})S)?)?$`)

// endOf returns the end in the zone of the start. The file gives the day after an all-day event, and this its last day.
func (f *file) endOf(event *ics.ComponentBase, start moment) (moment, error) {
	ends, err := f.moments(event, ics.ComponentPropertyDtEnd, start.Location())
	end := start
	if len(ends) > 0 {
		end.Time = ends[0].In(start.Location())
	} else if text := valueOf(event, ics.ComponentPropertyDuration); text != "" {
		parts := duration.FindStringSubmatch(text)
		if parts == nil {
			return end, fmt.Errorf("its DURATION %q is not written as PT1H30M", text)
		}
		number := func(at int) int {
			value, _ := strconv.Atoi(parts[at]) // A part that is left out is 0.
			return value
		}
		clock := time.Duration(number(3))*time.Hour + time.Duration(number(4))*time.Minute + time.Duration(number(5))*time.Second
		end.Time = start.AddDate(0, 0, daysInWeek*number(1)+number(2)).Add(clock)
	}
	if start.allDay {
		end.Time = end.AddDate(0, 0, -1)
	}
	return end, err
}

func texts(moments []moment) (written []string) {
	for _, each := range moments {
		written = append(written, each.String())
	}
	return written
}
