package stories

import (
	"cmp"
	"maps"
	"slices"

	"github.com/placegate/placegate/schemas"
	"github.com/placegate/placegate/stages/internal/calendar"
	"github.com/placegate/placegate/stages/internal/finding"
	"github.com/placegate/placegate/stages/internal/webpage"
	"github.com/placegate/placegate/stages/stories/internal/prose"
)

const reasonBadCalendar schemas.Reason = "bad_calendar"

// listing is the latest word of any calendar, or any page's markup, on one event.
type listing struct {
	calendar.Entry
	document *schemas.Document
	// location and title are those of the entry, ready to be scanned.
	location, title prose.Text
}

// readCalendars lists each event at its highest revision, and of equals as the newest document has it.
func (n *night) readCalendars() {
	slices.SortFunc(n.calendars, compareDocuments)
	latest := map[schemas.EventID]*listing{}
	for _, document := range n.calendars {
		entries, faults := calendar.FromMarkup(document.Markup, n.start.Location()), []error(nil)
		if document.MediaType == calendar.MediaType {
			entries, faults = calendar.Parse(document.Text, n.start.Location())
		}
		for _, fault := range faults {
			n.complain(finding.DocumentSource(document.ID), reasonBadCalendar, "%s: %v", cmp.Or(document.Locator, document.URL), fault)
		}
		for _, entry := range entries {
			if earlier := latest[entry.ID]; earlier == nil || entry.Sequence >= earlier.Sequence {
				latest[entry.ID] = &listing{Entry: entry, document: document}
			}
		}
	}
	for _, id := range slices.Sorted(maps.Keys(latest)) {
		listed := latest[id]
		// An occurrence that was moved or called off leaves its series.
		if series := latest[listed.Series]; series != nil && !slices.Contains(series.Except, listed.Replaces) {
			series.Except = append(series.Except, listed.Replaces)
		}
		listed.Title, listed.Location = shortened(listed.Title, mostTitleBytes), shortened(listed.Location, mostTitleBytes)
		listed.Description, listed.URL = shortened(listed.Description, leadBytes), webpage.SafeURL(listed.URL)
		listed.location, listed.title = prose.Parse(listed.Location, "", ""), prose.Parse("", listed.Title, "")
		n.listed = append(n.listed, listed)
	}
}
