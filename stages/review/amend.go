package review

import (
	"cmp"
	"maps"
	"slices"
	"strings"

	"github.com/placegate/placegate/schemas"
	"github.com/placegate/placegate/stages/internal/fields"
	"github.com/placegate/placegate/stages/internal/tablefile"
)

// Amendment is what somebody says of a place.
type Amendment struct {
	Signature
	// Place is its id, its slug or its whole name. It is empty for a place that is missing, whose fields need a name.
	Place string
	// Fields name their fact types by code or by label. A curator's Replaces is by default the value in force.
	Fields []schemas.Field
	// Report marks a user's word, which becomes a question. A curator's outranks every source.
	Report bool
}

// Amend writes an amendment to the ledger, and returns once it is on the disk. One that the ledger ends with already writes nothing.
func (d *Desk) Amend(amendment Amendment) (*Receipt, error) {
	d.turns.Lock()
	defer d.turns.Unlock()
	s, directory, err := d.lookUp()
	if err != nil {
		return nil, err
	}
	entries, err := s.statementOf(directory, amendment)
	if err != nil {
		return nil, err
	}
	if repeated := s.history.restated(&entries[0]); repeated != nil {
		return s.receipt([]schemas.Entry{*repeated}), nil
	}
	if entries, err = d.workspace.Append(entries...); err != nil {
		return nil, err
	}
	return s.receipt(entries), nil
}

// restated returns the entry in force that a new statement or report only repeats, or nil.
func (h *history) restated(entry *schemas.Entry) *schemas.Entry {
	repeats := func(old *schemas.Entry) bool {
		return samePerson(old.By, entry.By) && old.Reason == entry.Reason && slices.Equal(old.Statement.Fields, entry.Statement.Fields)
	}
	// A curator's correction may need saying again, after a later one. A report or a new place never does.
	supersedable := entry.Kind == schemas.EntryStatement && entry.Statement.Subject != ""
	old := latest(h.entries, func(old *schemas.Entry) bool {
		if old.Kind != entry.Kind {
			return false
		}
		samePlace := old.Statement.Subject == entry.Statement.Subject ||
			old.Statement.EntityID != "" && old.Statement.EntityID == entry.Statement.EntityID
		return samePlace && (supersedable || repeats(old))
	})
	if old == nil || !repeats(old) {
		return nil
	}
	return old
}

// statementOf returns the one entry that records an amendment.
func (s *sitting) statementOf(directory *directory, amendment Amendment) ([]schemas.Entry, error) {
	statement := &schemas.Statement{}
	var current []Value
	if strings.TrimSpace(amendment.Place) != "" {
		found, err := directory.resolve(amendment.Place)
		if err == nil && !amendment.Report {
			current, err = s.valuesOf(directory, found)
		}
		if err != nil {
			return nil, err
		}
		if entity := directory.entities[found.entity]; entity != nil && entity.Status != schemas.StatusActive {
			return nil, refusef("%s is %s, so nothing can be said of it", quote(amendment.Place), entity.Status)
		}
		statement.Subject, statement.EntityID = found.record, found.entity
	}
	for _, given := range amendment.Fields {
		field, err := checkField(given, current)
		if err == nil && field.FactType == schemas.FactParent && field.Value != "" && !amendment.Report {
			field.Value, err = directory.checkParent(field.Value)
		}
		if err != nil {
			return nil, err
		}
		statement.Fields = append(statement.Fields, field)
	}
	switch {
	case statement.Subject == "" && statedValue(statement, schemas.FactName) == "":
		return nil, refusef("name the place; one that is missing needs the field name")
	case len(statement.Fields) == 0:
		return nil, refusef("say something of the place: give a field and its value")
	}
	entry := schemas.Entry{Kind: schemas.EntryStatement, Statement: statement}
	if amendment.Report {
		entry.Kind = schemas.EntryReport
	}
	return s.sign([]schemas.Entry{entry}, amendment.Signature)
}

// checkParent returns a record of a parent, since a name may come to mean another place.
func (d *directory) checkParent(parent string) (string, error) {
	found, err := d.resolve(parent)
	return string(found.record), err
}

// findField finds a field by its code, its label or any header that stands for it.
func findField(name string) (fields.Field, error) {
	key := tablefile.HeaderKey(name)
	byCode := map[string]fields.Field{}
	for _, field := range allFields() {
		if key == tablefile.HeaderKey(string(field.Type)) || key == tablefile.HeaderKey(field.Label) || fieldOfColumn()[key] == field.Type {
			return field, nil
		}
		byCode[string(field.Type)] = field
	}
	return fields.Field{}, refusef("a place has no field %s; the fields are %s", quote(name),
		strings.Join(slices.Sorted(maps.Keys(byCode)), ", "))
}

// checkField returns a field in the form that is stored. The values are those in force.
func checkField(given schemas.Field, current []Value) (schemas.Field, error) {
	field, err := findField(string(given.FactType))
	if err != nil {
		return given, err
	}
	checked := schemas.Field{FactType: field.Type, Replaces: oneLine(given.Replaces)}
	if at := slices.IndexFunc(current, func(value Value) bool { return value.FactType == field.Type }); at >= 0 && !field.Many {
		checked.Replaces = cmp.Or(checked.Replaces, current[at].Value)
	}
	switch {
	case strings.TrimSpace(given.Value) != "":
		checked.Value, err = normalise(field, given.Value)
	case checked.Replaces == "":
		err = refusef("give the right value of %s, or the wrong one that it replaces", field.Type)
	}
	return checked, err
}
