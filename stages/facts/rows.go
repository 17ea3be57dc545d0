package facts

import (
	"cmp"
	"slices"

	"github.com/placegate/placegate/schemas"
	"github.com/placegate/placegate/stages/internal/factscore"
	"github.com/placegate/placegate/stages/internal/fields"
	"github.com/placegate/placegate/stages/internal/order"
)

// contender is the best row of an accepted value.
type contender struct {
	row               int
	decided, readable bool
}

// rows returns the curators' rows and the candidates', with the winners marked.
func (q *question) rows(curated []schemas.Fact) []schemas.Fact {
	rows := curated
	var contenders []contender
	for _, candidate := range q.candidates {
		first := len(rows)
		for _, witness := range q.spokesmen(candidate) {
			rows = append(rows, q.row(candidate, witness))
		}
		// A document that only agrees with a record's position does not replace it.
		if len(rows) > first && candidate.region() == schemas.RegionAccept && !slices.ContainsFunc(candidate.Witnesses, q.isGeometry) {
			contenders = append(contenders, contender{first, candidate.decided(schemas.RegionAccept), candidate.Readable()})
		}
	}
	slices.SortStableFunc(contenders, func(a, b contender) int {
		return cmp.Or(
			order.TrueFirst(!rows[a.row].Restricted, !rows[b.row].Restricted), order.TrueFirst(a.decided, b.decided),
			order.TrueFirst(a.readable, b.readable), cmp.Compare(rows[b.row].Score, rows[a.row].Score),
		)
	})
	for i, contender := range contenders {
		row := &rows[contender.row]
		if !q.scorer.Field.Many {
			row.Winner = i == 0 && len(curated) == 0
			continue
		}
		repeated := slices.ContainsFunc(curated, func(fact schemas.Fact) bool { return q.agree(fact.Value, row.Value) })
		outranked := row.Restricted && (!rows[contenders[0].row].Restricted || len(curated) > 0)
		row.Winner = !repeated && !outranked && q.scorer.Field.Type != fields.Remark
	}
	return rows
}

// spokesmen returns the witness that gives a value its row for each subject, the best first. An open source outranks a restricted one.
// Each record has its own row, so that it keeps its values if it is split from the others.
func (q *question) spokesmen(candidate *candidate) []*factscore.Witness {
	eligible := slices.DeleteFunc(slices.Clone(candidate.Witnesses), func(witness *factscore.Witness) bool {
		return q.isGeometry(witness) || candidate.verdict == nil && !q.isWord(witness) || !witness.Grounded() && witness != candidate.Lead()
	})
	slices.SortStableFunc(eligible, func(a, b *factscore.Witness) int { return order.TrueFirst(!a.Restricted, !b.Restricted) })
	var chosen []*factscore.Witness
	for _, witness := range eligible {
		if !slices.ContainsFunc(chosen, func(other *factscore.Witness) bool { return other.Subject == witness.Subject }) {
			chosen = append(chosen, witness)
		}
	}
	return chosen
}

// newRow returns the row of a statement that is taken at its channel's word.
func newRow(scorer factscore.Scorer, statement *factscore.Statement, channel string) schemas.Fact {
	return schemas.Fact{
		Subject: statement.Subject, EntityID: statement.EntityID, FactType: scorer.Field.Type, Language: statement.Language,
		Facet: scorer.Field.Facet, Value: statement.Value, Score: scorer.Trust(channel), Region: schemas.RegionAccept, Channel: channel,
		SourceID: statement.Source, URL: statement.URL, Snippet: statement.Snippet, Licence: statement.Licence, Restricted: statement.Restricted,
	}
}

func (q *question) row(candidate *candidate, witness *factscore.Witness) schemas.Fact {
	row := newRow(q.scorer, witness.Statement, witness.Scored)
	row.Region = candidate.region()
	if candidate.verdict != nil {
		row.Score, row.VerdictID = candidate.verdict.Score, candidate.verdict.ID
	}
	return row
}

// agree compares values as they are written.
func (q *question) agree(a, b string) bool {
	if a == b {
		return true
	}
	first, firstErr := q.scorer.Field.Normalise(a)
	second, secondErr := q.scorer.Field.Normalise(b)
	return firstErr == nil && secondErr == nil && q.scorer.Field.Agree(first, second)
}
