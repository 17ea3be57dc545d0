package publish

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/placegate/placegate/pipeline"
	"github.com/placegate/placegate/schemas"
	"github.com/placegate/placegate/stages/internal/fields"
	"github.com/placegate/placegate/stages/internal/placetable"
	"github.com/placegate/placegate/stages/internal/tablefile"
)

const (
	reasonUnknownPlace schemas.Reason = "unknown_place"
	reasonBadAnswer    schemas.Reason = "bad_merchant_answer"

	aboutColumn, aboutLabel = "about", "About"
)

// answerSheet reads the sheet of merchants' answers into the entities that it names.
type answerSheet struct {
	env    *pipeline.Env
	source string
	// places has each entity under its id, the ids that were merged into it, its records' ids, and its name in lower case.
	places   map[string][]*entity
	problems []schemas.Problem
}

// readAnswers gives entities the claims of the sheet at a path, which may be empty. A later row outranks an earlier one.
func (g *graph) readAnswers(env *pipeline.Env, path string) ([]schemas.Problem, error) {
	if path == "" {
		return nil, nil
	}
	kept, err := env.Input(path)
	if err != nil {
		return nil, err
	}
	table, err := tablefile.Open(kept, tablefile.Options{Columns: answerColumns(), ShownPath: path, KeepBadRows: true})
	if err != nil {
		return nil, err
	}
	defer table.Close()
	sheet := answerSheet{env: env, source: placetable.Stem(path)}
	if sheet.places, err = g.placesByKey(env); err != nil {
		return nil, err
	}
	var rows int64
	for ; table.Next(); rows++ {
		sheet.readRow(table.Row())
	}
	env.SetInputRows(path, rows)
	return sheet.problems, table.Err()
}

func answerColumns() []tablefile.Column {
	columns := tablefile.Columns("merchants")
	for _, q := range questions() {
		spellings := slices.Concat([]string{q.Ask, q.Tag, string(q.Field)}, q.Spellings)
		spellings = slices.DeleteFunc(spellings, func(spelling string) bool { return spelling == "" })
		columns = append(columns, tablefile.Column{Name: q.Label, Spellings: spellings})
	}
	return columns
}

type successorRow struct {
	ID           schemas.EntityID `parquet:"id"`
	Status       schemas.Status   `parquet:"status"`
	SupersededBy schemas.EntityID `parquet:"superseded_by,optional"`
}

func (g *graph) placesByKey(env *pipeline.Env) (map[string][]*entity, error) {
	places := map[string][]*entity{}
	add := func(text string, e *entity) {
		key := placeKey(text)
		places[key] = append(places[key], e)
	}
	for _, e := range g.entities {
		add(string(e.ID), e)
		for _, source := range e.sources {
			add(string(source.SourceID), e)
		}
		if e.Type == schemas.TypePOI {
			add(e.Name, e)
		}
	}
	merged := pipeline.Read(env, narrowed[successorRow](schemas.Entities.TableInfo), pipeline.Where("status", schemas.StatusMerged))
	return places, pipeline.Each(merged, func(row successorRow) {
		if e := g.byID[row.SupersededBy]; e != nil {
			add(string(row.ID), e)
		}
	})
}

// placeKey also takes the link that a note gives for a place.
func placeKey(text string) string {
	if _, object, isLink := strings.Cut(text, "openstreetmap.org/"); isLink {
		text, _, _ = strings.Cut(object, "#")
	}
	return fold(strings.Join(strings.Fields(strings.ReplaceAll(text, "’", "'")), " "))
}

func (s *answerSheet) readRow(row *tablefile.Row) {
	// The id does not hold the row's number, so that sorting the sheet revises no note.
	key := placeKey(row.Get("place"))
	source := witness{id: schemas.SourceID(s.source + "/" + key), url: row.Get("source_url")}
	complain := func(reason schemas.Reason, format string, values ...any) {
		detail := fmt.Sprintf("%s: %s", row.Position(), fmt.Sprintf(format, values...))
		s.problems = append(s.problems, schemas.Problem{SourceID: source.id, Reason: reason, Detail: detail})
	}
	found := s.places[key]
	switch inForce, err := s.inForce(row.Get("until")); {
	case row.Fault() != "":
		complain(reasonBadAnswer, "%s", row.Fault())
	case err != nil:
		complain(reasonBadAnswer, "until: %v", err)
	case !inForce:
	case len(found) == 0:
		complain(reasonUnknownPlace, "%q is not the id or the name of a place that can be published", row.Get("place"))
	case len(found) > 1:
		complain(reasonUnknownPlace, "%d places are called %q; name one by its id, such as %s", len(found), row.Get("place"), found[0].SourceID)
	default:
		found[0].takeAnswer(claim{label: aboutLabel, value: row.Get(aboutColumn), witness: source})
		for _, q := range questions() {
			found[0].takeAnswer(claim{label: q.Label, value: row.Get(q.Label), witness: source})
		}
	}
}

func (s *answerSheet) inForce(until string) (bool, error) {
	if until == "" {
		return true, nil
	}
	last, err := fields.ParseDay(until)
	return err == nil && !last.Before(s.env.AsOf), err
}

// takeAnswer puts an answer in the place of all that the merchant has said on that question.
func (e *entity) takeAnswer(answer claim) {
	if answer.answered = true; shortName(answer.value) != "" {
		e.claims = append(slices.DeleteFunc(e.claims, func(c claim) bool { return c.label == answer.label }), answer)
	}
}

// answerRows returns the table `merchant_answers`.
func answerRows(merchants []*entity) []schemas.MerchantAnswer {
	var rows []schemas.MerchantAnswer
	for _, e := range merchants {
		for _, c := range e.claims {
			if c.answered {
				rows = append(rows, schemas.MerchantAnswer{EntityID: e.ID, Question: c.label, Answer: c.value, SourceID: c.id, URL: c.url})
			}
		}
	}
	slices.SortStableFunc(rows, func(a, b schemas.MerchantAnswer) int { return cmp.Compare(a.EntityID, b.EntityID) })
	return rows
}
