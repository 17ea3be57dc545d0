package review

import (
	"cmp"
	"slices"

	"github.com/placegate/placegate/schemas"
	"github.com/placegate/placegate/stages/internal/fields"
	"github.com/placegate/placegate/stages/internal/names"
	"github.com/placegate/placegate/stages/internal/order"
)

// englishName is the label of the translation that is in the language of the page.
const englishName = "Name (en)"

// compare sets records side by side. The row of the field in question is marked as such.
func (a *atlas) compare(ids []schemas.SourceID, asked schemas.FactType) (records []Record, rows []Row) {
	const translationsShown = 3
	for i, id := range ids {
		records = append(records, recordOf(i, id))
	}
	headings, values := a.tabulate(ids)
	shownNames, translations := map[string]bool{}, 0
	for _, heading := range headings {
		row := compareValues(heading, values[heading])
		row.Asked, row.Minor = heading.factType == asked, heading.group == groupOther
		if heading.group == groupName && !inOneScript(values[heading]) {
			row = Row{Label: row.Label, Asked: row.Asked, Cells: a.compareAcrossScripts(ids, values[heading])}
		}
		if heading.group == groupTranslation {
			stated := nonEmpty(values[heading])
			addsLittle := len(stated) == 1 && (shownNames[stated[0]] || translations > 0 && heading.label != englishName)
			if row.Minor = translations == translationsShown || addsLittle; !row.Minor {
				translations++
			}
		}
		for _, value := range values[heading] {
			shownNames[value] = true
		}
		rows = append(rows, row)
	}
	return records, rows
}

// tabulate returns the details that any of some records has, in order and without their values, and each record's value of each.
func (a *atlas) tabulate(ids []schemas.SourceID) (headings []detail, values map[detail][]string) {
	values = map[detail][]string{}
	for i, id := range ids {
		for _, heading := range a.details[id] {
			value := heading.value
			// A table may give a parent by the id of its row.
			if parent := a.byID[schemas.SourceID(sourceOf(id)+"/"+value)]; parent != nil && heading.factType == schemas.FactParent {
				value = cmp.Or(parent.Name, value)
			}
			if heading.value = ""; values[heading] == nil {
				headings, values[heading] = append(headings, heading), make([]string, len(ids))
			}
			values[heading][i] = value
		}
	}
	// Of a city's hundred names, those that say most are in the languages that most records have.
	stated := func(heading detail) int { return len(nonEmpty(values[heading])) }
	slices.SortFunc(headings, func(a, b detail) int {
		return cmp.Or(cmp.Compare(a.group, b.group), cmp.Compare(fieldRank(a.factType), fieldRank(b.factType)),
			cmp.Compare(stated(b), stated(a)), order.FalseFirst(a.label != englishName, b.label != englishName), cmp.Compare(a.label, b.label))
	})
	return headings, values
}

func compareValues(heading detail, values []string) Row {
	row, stated := Row{Label: oneLine(heading.label)}, nonEmpty(values)
	field, isField := fields.Get(heading.factType)
	differs := func(value string) bool {
		return names.Fold(value) != names.Fold(stated[0]) && (!isField || !field.Agree(value, stated[0]))
	}
	// The map shows how positions and areas differ, and each source has its own words for kinds of place.
	if len(stated) > 1 && heading.factType != schemas.FactLocation && heading.group != groupMeasure {
		row.Agrees = !slices.ContainsFunc(stated, differs)
		row.Differs = !row.Agrees && heading.factType != schemas.FactEntityType
	}
	for _, value := range values {
		if row.Differs {
			row.Cells = append(row.Cells, markDifferences(value, stated))
		} else {
			row.Cells = append(row.Cells, plain(clean(value)))
		}
	}
	return row
}

func inOneScript(texts []string) bool {
	texts = nonEmpty(texts)
	return !slices.ContainsFunc(texts, func(text string) bool { return names.WrittenIn(text) != names.WrittenIn(texts[0]) })
}

// compareAcrossScripts marks the words of each main name that another record lacks in all its names of that script, if it has any.
func (a *atlas) compareAcrossScripts(ids []schemas.SourceID, mainNames []string) []Text {
	var cells []Text
	for _, name := range mainNames {
		var others []string
		for _, id := range ids {
			inScript := ""
			for _, detail := range a.details[id] {
				if detail.group <= groupTranslation && names.WrittenIn(detail.value) == names.WrittenIn(name) {
					inScript += " " + detail.value
				}
			}
			others = append(others, inScript)
		}
		cells = append(cells, markDifferences(name, nonEmpty(others)))
	}
	return cells
}

func nonEmpty(texts []string) []string {
	return slices.DeleteFunc(slices.Clone(texts), func(text string) bool { return text == "" })
}

func recordOf(index int, id schemas.SourceID) Record {
	return Record{Letter: letterOf(index), ID: schemas.SourceID(oneLine(string(id))), Source: sourceOf(id), URL: linkTo(id, "")}
}

func letterOf(index int) string {
	const letters = 26
	return string(rune('A' + index%letters))
}
