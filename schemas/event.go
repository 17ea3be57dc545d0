package schemas

import (
	"encoding/json"
	"fmt"
	"strings"
)

// Events is the table of the graph's event nodes. They have a table of their own, since whatever reads `entities`
// takes its rows for places.
var Events = Table[Event]{TableInfo{
	Name:   "events",
	Row:    "a dated happening that a person has approved, as a node on its place",
	Public: true,
}}

// EventID names an event: "evt_" and 12 hex digits. It stays the same when a calendar moves or cancels the event.
type EventID string

// EdgeHeldAt leads from a row of Events to its place.
const EdgeHeldAt EdgeKind = "held-at"

// Happening is all that the approval of an event covers, and so all that is published of it.
type Happening struct {
	ID    EventID `json:"id"`
	Title string  `json:"title"`
	// Start and End are in RFC 3339 with the local offset, or are days as YYYY-MM-DD. End is the last day, or is empty if unknown.
	Start string `json:"start"`
	End   string `json:"end,omitempty"`
	// TimeZone is the IANA name of the zone in whose local time it repeats. With none, the offset of Start holds.
	TimeZone string `json:"time_zone,omitempty"`
	// Rule is an RRULE of RFC 5545. Also and Except add and remove single starts, written as Start is.
	Rule   string   `json:"rule,omitempty"`
	Also   []string `json:"also,omitempty"`
	Except []string `json:"except,omitempty"`
	// Location is the place in its source's words, and PlaceID the entity that they were resolved to, if any.
	Location    string   `json:"location,omitempty"`
	PlaceID     EntityID `json:"place_id,omitempty"`
	Description string   `json:"description,omitempty"`
	URL         string   `json:"url,omitempty"`
	Cancelled   bool     `json:"cancelled,omitempty"`
}

// AllDay reports a happening that has days, and no time of day.
func (h Happening) AllDay() bool {
	return !strings.Contains(h.Start, "T")
}

// Value returns the happening as the value of a verdict. Ledgers store it.
func (h Happening) Value() string {
	var text strings.Builder
	encoder := json.NewEncoder(&text)
	encoder.SetEscapeHTML(false)
	_ = encoder.Encode(h) // Texts and booleans always encode.
	return strings.TrimSpace(text.String())
}

// ParseHappening reads the value of a verdict of [FactEvent].
func ParseHappening(value string) (Happening, error) {
	var happening Happening
	if err := json.Unmarshal([]byte(value), &happening); err != nil {
		return Happening{}, fmt.Errorf("the value of an event: %w", err)
	}
	return happening, nil
}

// Event is a row of Events.
type Event struct {
	// `evt_` and a hash. A `held-at` edge starts from it.
	ID EventID `parquet:"id" json:"id"`
	// What happens.
	Title string `parquet:"title" json:"title"`
	// The entity at which it is held, after any merge or demotion. Null if the graph lacks the place.
	PlaceID EntityID `parquet:"place_id,optional" json:"place_id,omitempty"`
	// The place, in its source's words.
	Location string `parquet:"location,optional" json:"location,omitempty"`
	// Its first start, in RFC 3339 with the local offset, or as YYYY-MM-DD if it has no time of day.
	StartsAt string `parquet:"starts_at" json:"starts_at"`
	// The end of that occurrence, or its last day.
	EndsAt string `parquet:"ends_at,optional" json:"ends_at,omitempty"`
	// Whether it has no time of day.
	AllDay bool `parquet:"all_day" json:"all_day"`
	// The IANA time zone in whose local time it repeats.
	TimeZone string `parquet:"time_zone,optional,dict" json:"time_zone,omitempty"`
	// How it repeats, as an RRULE of RFC 5545.
	Rule string `parquet:"rule,optional" json:"rule,omitempty"`
	// The starts of its occurrences that have not ended by the as-of date: up to 20, within a year. Empty if it is over or cancelled.
	Upcoming []string `parquet:"upcoming,list" json:"upcoming"`
	// Whether it has been called off.
	Cancelled bool `parquet:"cancelled" json:"cancelled"`
	// What its source says of it.
	Description string `parquet:"description,optional" json:"description,omitempty"`
	// Where a person can read of it, if that is on the web.
	URL string `parquet:"url,optional" json:"url,omitempty"`
	// The ledger entry that approved it.
	SourceID SourceID `parquet:"source_id" json:"source_id"`
}
