package facts

import (
	"cmp"
	"maps"
	"slices"

	"github.com/placegate/placegate/schemas"
	"github.com/placegate/placegate/stages/internal/factscore"
	"github.com/placegate/placegate/stages/internal/fields"
)

// place is the records that are one place, with all that is said of them.
type place struct {
	// key is the same from night to night while the place keeps its records.
	key            schemas.SourceID
	records        []record
	extracted      []*extracted
	edits, reports []*edit
}

// settle appends the rows of a place, and adds its verdicts to the stage's.
func (s *stage) settle(rows []schemas.Fact, place *place) []schemas.Fact {
	sources := make([]factscore.Statement, len(place.records))
	for i, record := range place.records {
		sources[i] = record.source()
	}
	for i := range s.fields {
		field := &s.fields[i]
		edits, reports, extracted := ofField(place.edits, field), ofField(place.reports, field), place.extractedFor(field)
		statements := extracted[""]
		spokenOf := len(edits)+len(reports)+len(extracted) > 0
		// A record's own position is no row. It is read only to weigh what others say of it.
		if field.Type != schemas.FactLocation || spokenOf {
			for j, record := range place.records {
				statements = appendStatements(statements, field, &sources[j], record.says(field))
			}
		}
		switch {
		case !spokenOf && len(statements) == 0:
		case !spokenOf && len(statements) == 1 && statements[0].IsWord(field.Facet) && !s.judged[statements[0].Subject]:
			// Nearly every field of a market has one trusted word, and nothing to weigh it against.
			row := newRow(s.scorers[field.Type], statements[0], statements[0].Channel)
			row.Winner = true
			rows = append(rows, row)
		default:
			main := question{stage: s, scorer: s.scorers[field.Type], place: place.key, statements: statements, edits: edits, reports: reports}
			rows = append(rows, main.answer()...)
			delete(extracted, "")
			for _, language := range slices.Sorted(maps.Keys(extracted)) {
				translated := question{stage: s, scorer: main.scorer, place: place.key, language: language, statements: extracted[language]}
				rows = append(rows, translated.answer()...)
			}
		}
	}
	return rows
}

// extractedFor returns what fact files say about a field, by language.
func (p *place) extractedFor(field *fields.Field) map[string][]*factscore.Statement {
	if len(p.extracted) == 0 {
		return nil
	}
	byLanguage := map[string][]*factscore.Statement{}
	for _, fact := range p.extracted {
		if fact.factType == field.Type {
			byLanguage[fact.Language] = append(byLanguage[fact.Language], &fact.Statement)
		}
	}
	return byLanguage
}

// appendStatements keeps a record's values as it writes them, except for the numbers and choices that queries filter on.
func appendStatements(list []*factscore.Statement, field *fields.Field, source *factscore.Statement, said []saying) []*factscore.Statement {
	for _, saying := range said {
		for _, value := range field.Split(saying.text) {
			statement := *source
			statement.Value, statement.Snippet = value, saying.snippet
			if field.Numeric || field.Choices != nil {
				normal, _ := field.Normalise(value) // What cannot be read stays as it is written.
				statement.Value = cmp.Or(normal, value)
			}
			list = append(list, &statement)
		}
	}
	return list
}
