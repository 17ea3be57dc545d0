package calendar

import (
	"cmp"
	"fmt"
	"strings"
	"time"
	_ "time/tzdata" // A static binary may run where no zones are installed.

	ics "github.com/arran4/golang-ical"
)

// The layouts of RFC 5545.
const (
	dayLayout   = "20060102"
	clockLayout = "20060102T150405"
)

// moment is an instant, or a day at midnight UTC.
type moment struct {
	time.Time
	allDay bool
}

func (m moment) String() string {
	if m.allDay {
		return m.Format(time.DateOnly)
	}
	return m.Format(time.RFC3339)
}

// key is the same in whatever zone the moment is written.
func (m moment) key() string {
	return moment{m.UTC(), m.allDay}.String()
}

// parseMoment reads what String writes. It is zero for any other text.
func parseMoment(text string) moment {
	if day, err := time.Parse(time.DateOnly, text); err == nil {
		return moment{day, true}
	}
	instant, _ := time.ParseInLocation(time.RFC3339, text, time.UTC)
	return moment{Time: instant}
}

// moments returns the values of every property of a name. One with no zone is in floating.
func (f *file) moments(event *ics.ComponentBase, name ics.ComponentProperty, floating *time.Location) ([]moment, error) {
	var found []moment
	for _, property := range event.GetProperties(name) {
		for text := range strings.SplitSeq(property.Value, ",") {
			text, _, _ = strings.Cut(strings.TrimSpace(text), "/") // A period gives its start.
			if day, err := time.Parse(dayLayout, text); err == nil {
				found = append(found, moment{day, true})
				continue
			}
			wall, err := time.Parse(clockLayout, strings.TrimSuffix(text, "Z"))
			if err != nil {
				return nil, fmt.Errorf("its %s %q is not written as 20260718 or 20260718T190000", name, text)
			}
			zone := floating
			if ids := property.ICalParameters["TZID"]; strings.HasSuffix(text, "Z") {
				zone = time.UTC
			} else if len(ids) > 0 {
				if zone = f.zone(ids[0], wall); zone == nil {
					return nil, fmt.Errorf("its time zone %q is unknown, and the file does not define it", ids[0])
				}
			}
			found = append(found, moment{Time: OnClock(wall, zone)})
		}
	}
	return found, nil
}

// OnClock returns the instant at which a zone's clocks show what a time's own do.
func OnClock(wall time.Time, zone *time.Location) time.Time {
	return time.Date(wall.Year(), wall.Month(), wall.Day(), wall.Hour(), wall.Minute(), wall.Second(), 0, zone)
}

// Zone returns the time zone with an IANA name, or UTC for "". It refuses "Local", which depends on the machine.
func Zone(name string) (*time.Location, error) {
	zone, err := time.LoadLocation(name)
	if err != nil || name == "Local" || name == "localtime" {
		return nil, fmt.Errorf("a time zone has an IANA name such as Europe/Paris, not %q", name)
	}
	return zone, nil
}

// namedZone knows the names of IANA and of Windows, and the former after a prefix, as in "/mozilla.org/20070129_1/Europe/Paris".
func namedZone(id string) *time.Location {
	const longestName = 100
	if zone := ics.WindowsTimezoneToIANA(id); zone != nil || len(id) > longestName {
		return zone
	}
	for ; id != ""; _, id, _ = strings.Cut(id, "/") {
		if zone, err := Zone(id); err == nil {
			return zone
		}
	}
	return nil
}

// zone returns a known zone, or else the offset that the file's own VTIMEZONE gives at a time. It is nil if there is neither.
func (f *file) zone(id string, wall time.Time) *time.Location {
	if _, asked := f.zones[id]; !asked {
		f.zones[id] = namedZone(id)
	}
	if zone := f.zones[id]; zone != nil {
		return zone
	}
	for _, defined := range f.Timezones() {
		if valueOf(&defined.ComponentBase, ics.ComponentPropertyTzid) == id {
			return offsetAt(defined, wall)
		}
	}
	return nil
}

// offsetAt returns the offset of the observance that began last.
func offsetAt(defined *ics.VTimezone, wall time.Time) (zone *time.Location) {
	var latest time.Time
	for _, component := range defined.Components {
		observance := &ics.ComponentBase{Properties: component.UnknownPropertiesIANAProperties()}
		onset, onsetErr := time.Parse(clockLayout, valueOf(observance, ics.ComponentPropertyDtStart))
		offset, offsetErr := time.Parse("-0700", valueOf(observance, ics.ComponentProperty(ics.PropertyTzoffsetto)))
		if cmp.Or(onsetErr, offsetErr) != nil || onset.After(wall) {
			continue
		}
		// Outlook starts its yearly rules in 1601.
		recent := onset.AddDate(max(wall.Year()-1-onset.Year(), 0), 0, 0)
		if repeats, err := newRule(valueOf(observance, ics.ComponentPropertyRrule), recent); err == nil {
			for start := range repeats.starts(wall) {
				onset = start
			}
		}
		if _, seconds := offset.Zone(); onset.After(latest) {
			latest, zone = onset, time.FixedZone("", seconds)
		}
	}
	return zone
}
