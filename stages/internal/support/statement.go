package support

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/placegate/placegate/schemas"
	"github.com/placegate/placegate/stages/internal/fields"
	"github.com/placegate/placegate/stages/internal/publication"
	"github.com/placegate/placegate/stages/internal/tablefile"
)

// leastCut is the length, in bytes, under which a note never cuts a text short.
const leastCut = 100

var (
	errNoRecord   = errors.New("the release holds no such record")
	errRestricted = errors.New("that source may not be redistributed")
	errOtherPlace = errors.New("that is about another place")
)

// plain returns a text with single spaces, as a note shows it.
func plain(text string) string {
	return publication.Shorten(text, 2*len(text)+1)
}

// shows reports whether a cell is a text, or the start of a long one.
func shows(cell, text string) bool {
	start, isCut := strings.CutSuffix(cell, "…")
	return cell == plain(text) || isCut && len(start) >= leastCut && strings.HasPrefix(plain(text), start)
}

// supports returns why a source does not give a cell as the value of a field of a place, or nil if it does. The cell must be
// the source's own words, or their stored form. A value that merely agrees with them is not enough.
func (r *records) supports(source schemas.SourceID, place schemas.EntityID, field fields.Field, cell string) error {
	values, err := r.valuesIn(source, place, field)
	if err != nil {
		return err
	}
	for _, value := range values {
		for _, part := range append(field.Split(value), value) {
			if stored, _ := field.Normalise(part); shows(cell, part) || shows(cell, stored) {
				return nil
			}
		}
	}
	if len(values) == 0 {
		return fmt.Errorf("it states no %s", strings.ToLower(field.Label))
	}
	return fmt.Errorf("it states %q", values[0])
}

// valuesIn returns all that a source says of a field of a place.
func (r *records) valuesIn(source schemas.SourceID, place schemas.EntityID, field fields.Field) ([]string, error) {
	var values []string
	switch o, row, entry := r.objects[source], r.rows[source], r.entries[source]; {
	case (o != nil || row != nil) && r.entities[source] != place:
		return nil, errOtherPlace
	case o != nil:
		values = o.values(field)
	case row != nil && row.Restricted:
		return nil, errRestricted
	case row != nil:
		values = row.values(field)
	case entry != nil && !r.speaksOf(source, place):
		return nil, errOtherPlace
	case entry != nil:
		values = entryValues(entry, field)
	case r.facts[source] == nil && r.entities[source] == "":
		return nil, errNoRecord
	default:
		return r.documentValues(source, place, field)
	}
	return slices.DeleteFunc(values, func(value string) bool { return value == "" }), nil
}

func (o *object) values(field fields.Field) []string {
	var values []string
	for _, pattern := range field.Tags {
		var parts []string
		for key := range strings.SplitSeq(pattern, "+") {
			parts = append(parts, o.Tags.Get(key))
		}
		// A house number may stand alone.
		values = append(values, strings.TrimSpace(strings.Join(parts, " ")))
	}
	for _, tag := range o.Tags.Pairs {
		if field.Type == schemas.FactName && strings.HasPrefix(tag.Key, "name:") {
			values = append(values, tag.Value)
		}
	}
	return values
}

func (r *tableRow) values(field fields.Field) []string {
	own := map[string]string{
		"name": r.Name, "address": r.Address, "postcode": r.Postcode, "phone": r.Phone, "website": r.Website, "wikidata": r.Wikidata,
	}
	var values []string
	for _, column := range field.Columns {
		values = append(values, own[column])
		for header, value := range r.Attributes {
			if tablefile.HeaderKey(header) == tablefile.HeaderKey(column) {
				values = append(values, value)
			}
		}
	}
	return values
}

func entryValues(entry *schemas.Entry, field fields.Field) []string {
	var values []string
	if entry.Decision != nil && entry.Decision.FactType == field.Type {
		values = append(values, entry.Decision.Correction)
	}
	if entry.Statement != nil {
		for _, stated := range entry.Statement.Fields {
			if stated.FactType == field.Type {
				values = append(values, stated.Value)
			}
		}
	}
	return values
}

// speaksOf reports whether any fact of a document or a ledger entry is about a place.
func (r *records) speaksOf(source schemas.SourceID, place schemas.EntityID) bool {
	return slices.ContainsFunc(r.facts[source], func(fact schemas.Fact) bool { return r.isAbout(&fact, place) })
}

func (r *records) isAbout(fact *schemas.Fact, place schemas.EntityID) bool {
	return fact.EntityID == place || r.entities[asCited(fact.Subject)] == place
}

// documentValues returns the values that a document's snippets hold. A fact with no snippet rests on an image, or on a
// person's acceptance, and is taken as it stands.
func (r *records) documentValues(source schemas.SourceID, place schemas.EntityID, field fields.Field) ([]string, error) {
	var values []string
	var refusal error
	for _, fact := range r.facts[source] {
		switch stored, _ := field.Normalise(fact.Value); {
		case fact.FactType != field.Type || !r.isAbout(&fact, place):
		case fact.Restricted:
			refusal = errRestricted
		case fact.Region != schemas.RegionAccept:
			refusal = errors.New("what it states was not accepted")
		case fact.Snippet != "" && !field.StatedIn(cmp.Or(stored, fact.Value), fact.Snippet):
			refusal = fmt.Errorf("its snippet is %q", fact.Snippet)
		default:
			values = append(values, fact.Value)
		}
	}
	if len(values) > 0 {
		return values, nil
	}
	return nil, refusal
}
