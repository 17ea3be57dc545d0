package main

import (
	"fmt"
	"slices"
	"time"

	"github.com/placegate/placegate/schemas"
)

// slot is the type of a fact, by the name that an agent's question gives it.
type slot string

const (
	slotKind    slot = "kind"
	slotArea    slot = "area"
	slotNear    slot = "near"
	slotCuisine slot = "cuisine"
	slotFeature slot = "feature"
	slotOpen    slot = "open"
	// slotAny is that of an open question.
	slotAny slot = "any"
)

// detailSlots are those that a card may have besides its kind.
var detailSlots = []slot{slotArea, slotNear, slotCuisine, slotFeature, slotOpen}

const (
	// A place is near a landmark within nearM metres, and nobody would call it so beyond farM.
	nearM = 300
	farM  = 1500

	minutesPerHour = 60
	hoursPerDay    = 24
	daysPerWeek    = 7
)

// now is when every conversation takes place, by the town's own clocks: a Wednesday at lunchtime.
var now = time.Date(2026, time.July, 8, 12, 30, 0, 0, time.UTC)

// fact is one thing that a customer wants.
type fact struct {
	slot slot
	// value is a category, a cuisine or a feature's label.
	value string
	// place is the area or the landmark.
	place *place
	when  period
}

func (f fact) String() string {
	switch {
	case f.place != nil:
		return fmt.Sprintf("%s=%s", f.slot, f.place.name)
	case f.slot == slotOpen:
		return fmt.Sprintf("%s=%s %d:00-%d:00", f.slot, f.when.day, f.when.from, f.when.until)
	}
	return fmt.Sprintf("%s=%s", f.slot, f.value)
}

// fits reports whether the tables show the fact to be true of a place.
func (f fact) fits(p *place) bool {
	switch f.slot {
	case slotKind:
		return p.category == f.value
	case slotArea:
		return slices.Contains(p.areas, f.place)
	case slotNear:
		return p != f.place && p.metresTo(f.place) <= nearM
	case slotCuisine:
		return slices.Contains(p.cuisines, f.value)
	case slotFeature:
		return slices.Contains(p.labels, f.value)
	default:
		opens, closes := f.when.minutes()
		return slices.ContainsFunc(p.hours, func(open schemas.Interval) bool { return open.Opens <= opens && closes <= open.Closes })
	}
}

// fitting returns those of some places that all the facts fit.
func fitting(places []*place, facts ...fact) []*place {
	var fit []*place
	for _, p := range places {
		if !slices.ContainsFunc(facts, func(f fact) bool { return !f.fits(p) }) {
			fit = append(fit, p)
		}
	}
	return fit
}

// period is some whole hours of one day.
type period struct {
	day         time.Weekday
	from, until int
	// part is "morning", "afternoon", "evening" or "now". A period with none is spoken of by its first hour.
	part string
}

const partNow = "now"

// minutes counts from Monday 00:00, as the tables do.
func (p period) minutes() (opens, closes int32) {
	midnight := (int(p.day) + daysPerWeek - 1) % daysPerWeek * hoursPerDay
	return int32((midnight + p.from) * minutesPerHour), int32((midnight + p.until) * minutesPerHour)
}

// isClosed reports a place whose hours are known, and have no minute of the period.
func (p period) isClosed(at *place) bool {
	opens, closes := p.minutes()
	overlaps := func(open schemas.Interval) bool { return open.Opens < closes && opens < open.Closes }
	return at.hours != nil && !slices.ContainsFunc(at.hours, overlaps)
}

// periods lists the times that people ask about.
func periods() []period {
	var all []period
	for day := range time.Weekday(daysPerWeek) {
		all = append(all, period{day, 9, 12, "morning"}, period{day, 13, 17, "afternoon"}, period{day, 18, 21, "evening"},
			period{now.Weekday(), now.Hour(), now.Hour() + 1, partNow})
		for _, hour := range []int{7, 8, 10, 15, 18, 21, 22, 23} {
			all = append(all, period{day: day, from: hour, until: hour + 1})
		}
	}
	return all
}
