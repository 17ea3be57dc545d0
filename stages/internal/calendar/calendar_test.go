package calendar

import (
	"strings"
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"

	"github.com/placegate/placegate/schemas"
)

const outlookZone = `BEGIN:VTIMEZONE
TZID:Customized Time Zone
BEGIN:STANDARD
DTSTART:16010101T030000
TZOFFSETTO:+0100
RRULE:FREQ=YEARLY;BYDAY=-1SU;BYMONTH=10
END:STANDARD
BEGIN:DAYLIGHT
DTSTART:16010101T020000
TZOFFSETTO:+0200
RRULE:FREQ=YEARLY;BYDAY=-1SU;BYMONTH=3
END:DAYLIGHT
END:VTIMEZONE
`

func fileOf(lines string) string {
	return "BEGIN:VCALENDAR\n" + outlookZone + "BEGIN:VEVENT\nUID:a\nSUMMARY:Fair\n" + strings.ReplaceAll(lines, "|", "\n") +
		"\nEND:VEVENT\nEND:VCALENDAR\n"
}

func TestOccurrences(t *testing.T) {
	dubai, _ := Zone("Asia/Dubai")
	for name, test := range map[string]struct{ lines, want string }{
		"utc is shown locally": {"DTSTART:20261020T220000Z", "2026-10-21T02:00:00+04:00"},
		"floating":             {"DTSTART:20261020T190000", "2026-10-20T19:00:00+04:00"},
		"windows zone":         {"DTSTART;TZID=Eastern Standard Time:20261020T190000", "2026-10-20T19:00:00-04:00"},
		"prefixed zone":        {"DTSTART;TZID=/mozilla.org/20070129_1/Europe/Paris:20261020T190000", "2026-10-20T19:00:00+02:00"},
		"own zone in summer":   {`DTSTART;TZID="Customized Time Zone":20261020T190000`, "2026-10-20T19:00:00+02:00"},
		"own zone in winter":   {`DTSTART;TZID="Customized Time Zone":20261101T190000`, "2026-11-01T19:00:00+01:00"},
		"all day, under way":   {"DTSTART;VALUE=DATE:20261013|DTEND;VALUE=DATE:20261016", "2026-10-13"},
		"all day, just over":   {"DTSTART;VALUE=DATE:20261013|DTEND;VALUE=DATE:20261015", ""},
		"by duration":          {"DTSTART:20261014T200000|DURATION:PT5H", "2026-10-14T20:00:00+04:00"},
		"weekly, across a change of clocks, with an exception": {
			"DTSTART;TZID=Europe/London:20190105T090000|RRULE:FREQ=WEEKLY;UNTIL=20261107|EXDATE:20261024T080000Z",
			"2026-10-17T09:00:00+01:00 2026-10-31T09:00:00Z 2026-11-07T09:00:00Z",
		},
		"second wednesday, and one more": {
			"DTSTART;VALUE=DATE:20260909|RRULE:FREQ=MONTHLY;BYDAY=2WE;COUNT=3|RDATE;VALUE=DATE:20261020", "2026-10-20 2026-11-11",
		},
		"no such day": {"DTSTART:20260101T090000|RRULE:FREQ=DAILY;BYMONTH=2;BYMONTHDAY=30", ""},
	} {
		t.Run(name, func(t *testing.T) {
			entries, faults := Parse(fileOf(test.lines), dubai)
			if len(entries) != 1 || faults != nil {
				t.Fatalf("got %v and %v", entries, faults)
			}
			stored, _ := schemas.ParseHappening(entries[0].Value())
			var got []string
			for _, occurrence := range Upcoming(stored, time.Date(2026, 10, 15, 0, 0, 0, 0, time.UTC), 60) {
				got = append(got, occurrence.String())
			}
			if strings.Join(got, " ") != test.want {
				t.Errorf("got %v, want %s", got, test.want)
			}
		})
	}
}

func TestFaultsNameTheirCause(t *testing.T) {
	for text, want := range map[string]string{
		fileOf("LOCATION:Hall"):                               "no DTSTART",
		fileOf("DTSTART:tomorrow"):                            `DTSTART "tomorrow"`,
		fileOf("DTSTART;TZID=Mars/Olympus:20261020T190000"):   `"Mars/Olympus" is unknown`,
		fileOf("DTSTART:20261020T190000|RRULE:FREQ=SECONDLY"): "by the hour",
		fileOf("DTSTART:20261020T190000|DURATION:long"):       `DURATION "long"`,
		fileOf("DTSTART:20261020T190000")[:100]:               "cut off",
	} {
		if entries, faults := Parse(text, time.UTC); len(entries) > 0 || len(faults) != 1 || !strings.Contains(faults[0].Error(), want) {
			t.Errorf("got %v and %v, want a fault with %s", entries, faults, want)
		}
	}
}

func TestAFileReadsTheSameHoweverItWasSaved(t *testing.T) {
	clean := fileOf(`DTSTART:20261020T190000Z|LOCATION:Corn Exchange\, Abbey Fields`)
	want, _ := Parse(clean, time.UTC)
	if want[0].Location != "Corn Exchange, Abbey Fields" {
		t.Fatalf("the location is %q", want[0].Location)
	}
	for _, saved := range []string{
		"\uFEFF" + strings.ReplaceAll(clean, "\n", "\r\n"), strings.ReplaceAll(clean, "\n", "\r"), "\n\n" + clean + "\n-- \nSent by a list",
		strings.Replace(clean, "Exchange", "Exch\r\n ange", 1), strings.TrimSpace(clean), strings.ReplaceAll(clean, "\n", "\n\n"),
	} {
		if got, faults := Parse(saved, time.UTC); !cmp.Equal(got, want) {
			t.Errorf("%q gives %v and %v", saved, got, faults)
		}
	}
}
