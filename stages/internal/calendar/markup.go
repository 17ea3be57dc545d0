package calendar

import (
	"encoding/json"
	"slices"
	"strings"
	"time"

	"github.com/placegate/placegate/schemas"
)

// markedEvent is the part of a schema.org Event that is read.
type markedEvent struct {
	Type        words `json:"@type"`
	Name        words `json:"name"`
	Description words `json:"description"`
	URL         words `json:"url"`
	StartDate   words `json:"startDate"`
	EndDate     words `json:"endDate"`
	EventStatus words `json:"eventStatus"`
	Location    words `json:"location"`
}

// words is a value of schema.org as text: a string, a list, or a thing with a name and an address.
type words []string

func (w *words) UnmarshalJSON(raw []byte) error {
	var value any
	err := json.Unmarshal(raw, &value)
	*w = wordsOf(value)
	return err
}

func wordsOf(value any) (found words) {
	switch value := value.(type) {
	case string:
		return words{strings.Join(strings.Fields(value), " ")}
	case []any:
		for _, item := range value {
			found = append(found, wordsOf(item)...)
		}
	case map[string]any:
		for _, key := range []string{"@value", "name", "address", "streetAddress", "addressLocality"} {
			found = append(found, wordsOf(value[key])...)
		}
	}
	return found
}

func (w words) first() string {
	return append(w, "")[0]
}

// FromMarkup returns the events among some JSON-LD objects, and passes over those with no name or no start in ISO 8601.
// A time with no offset is in local.
func FromMarkup(objects []string, local *time.Location) []Entry {
	var entries []Entry
	for _, object := range objects {
		var marked markedEvent
		isEvent := func(kind string) bool { return strings.HasSuffix(kind, "Event") || strings.HasSuffix(kind, "Festival") }
		if json.Unmarshal([]byte(object), &marked) != nil || !slices.ContainsFunc(marked.Type, isEvent) {
			continue
		}
		start, end := markedMoment(marked.StartDate.first(), local), markedMoment(marked.EndDate.first(), local)
		if marked.Name.first() == "" || start.IsZero() {
			continue
		}
		status := marked.EventStatus.first()
		happening := schemas.Happening{
			ID: ID(marked.Name.first(), start.Format(time.DateOnly), marked.Location.first()), Title: marked.Name.first(), Start: start.String(),
			Location: strings.Join(marked.Location, ", "), Description: marked.Description.first(), URL: marked.URL.first(),
			Cancelled: strings.HasSuffix(status, "EventCancelled") || strings.HasSuffix(status, "EventPostponed"),
		}
		if end.After(start.Time) && end.allDay == start.allDay {
			happening.End = end.String()
		}
		entries = append(entries, Entry{Happening: happening})
	}
	return entries
}

// markedMoment is zero for a text that is no day or time.
func markedMoment(text string, local *time.Location) moment {
	if day, err := time.Parse(time.DateOnly, text); err == nil {
		return moment{day, true}
	}
	for _, layout := range []string{
		time.RFC3339, "2006-01-02T15:04Z07:00", "2006-01-02T15:04:05Z0700", "2006-01-02T15:04:05", "2006-01-02T15:04",
	} {
		if at, err := time.ParseInLocation(layout, strings.Replace(text, " ", "T", 1), local); err == nil {
			return moment{Time: at}
		}
	}
	return moment{}
}
