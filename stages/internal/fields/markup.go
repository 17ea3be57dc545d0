package fields

import (
	"bytes"
	"encoding/json"
	"html"
	"path"
	"strings"
	"unicode"
)

// InMarkup returns the normalised values of one schema.org property, given as it stands in JSON-LD: `"geo": {...}`.
func (f Field) InMarkup(property string) []string {
	if !strings.HasPrefix(property, `"`) {
		return nil
	}
	decoder := json.NewDecoder(bytes.NewReader([]byte("{" + property + "}")))
	decoder.UseNumber()
	var members map[string]any
	if decoder.Decode(&members) != nil || len(members) != 1 {
		return nil
	}
	var texts, values []string
	for _, member := range members {
		for _, item := range listOf(member) {
			texts = append(texts, f.markupText(item))
		}
	}
	if f.Kind == kindHours {
		texts = []string{joinedHours(texts)}
	}
	for _, text := range texts {
		for _, part := range f.Split(text) {
			if value, err := f.Normalise(part); err == nil {
				values = append(values, value)
			}
		}
	}
	return values
}

func listOf(value any) []any {
	if list, isList := value.([]any); isList {
		return list
	}
	return []any{value}
}

// scalarOf returns the first of some keys that an object gives a text or a number, or the value itself if it is one.
func scalarOf(value any, keys ...string) string {
	switch value := value.(type) {
	case string:
		return html.UnescapeString(value)
	case json.Number:
		return value.String()
	case map[string]any:
		for _, key := range keys {
			if text := scalarOf(value[key], "@value"); text != "" {
				return text
			}
		}
	}
	return ""
}

func (f Field) markupText(item any) string {
	object, isObject := item.(map[string]any)
	switch {
	case f.Kind == "postcode":
		return scalarOf(object, "postalCode")
	case f.Kind == "address":
		return scalarOf(item, "streetAddress")
	case f.Kind == kindLocation:
		return scalarOf(object, "latitude") + "," + scalarOf(object, "longitude")
	case f.Kind == kindHours && isObject:
		return specifiedHours(object)
	}
	return strings.TrimPrefix(scalarOf(item, "name", "value", "ratingValue", "@value"), "tel:")
}

// unreadable stands for a rule that leaves the whole week in doubt.
const unreadable = "unknown"

// specifiedHours writes an OpeningHoursSpecification as a rule. It is empty for closed days, and for a rule of some dates.
func specifiedHours(specification map[string]any) string {
	const clockLength, dayLength = len("09:00"), len("Mo")
	if scalarOf(specification, "validFrom", "validThrough") != "" {
		return ""
	}
	opens, closes := scalarOf(specification, "opens"), scalarOf(specification, "closes")
	opens, closes = opens[:min(len(opens), clockLength)], closes[:min(len(closes), clockLength)]
	opens, closes = strings.TrimSuffix(opens, ":"), strings.TrimSuffix(closes, ":")
	if opens == closes && (opens == "" || opens == "00:00") {
		return ""
	}
	if closes == "23:59" {
		closes = "24:00"
	}
	var days []string
	for _, day := range listOf(specification["dayOfWeek"]) {
		name := path.Base(scalarOf(day, "@id", "name"))
		switch {
		case name == "PublicHolidays":
		case len(name) < dayLength || strings.ContainsFunc(name, func(char rune) bool { return !unicode.IsLetter(char) }):
			return unreadable
		default:
			days = append(days, name[:dayLength])
		}
	}
	if len(days) == 0 {
		return ""
	}
	return strings.Join(days, ",") + " " + opens + "-" + closes
}

// joinedHours adds rules to one another, since markup gives a day's morning and its evening as two.
func joinedHours(rules []string) string {
	var stated []string
	for _, rule := range rules {
		if rule != "" {
			stated = append(stated, rule)
		}
	}
	return strings.Join(stated, ", ")
}
