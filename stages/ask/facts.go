package ask

import (
	"cmp"
	"fmt"
	"path"
	"slices"
	"strings"

	"github.com/placegate/placegate/pipeline"
	"github.com/placegate/placegate/schemas"
	"github.com/placegate/placegate/stages/internal/authority"
	"github.com/placegate/placegate/stages/internal/fields"
	"github.com/placegate/placegate/stages/internal/names"
)

// readFacts takes the accepted values that the question asks of a place, or all of them if it only names the place.
func (q *inquiry) readFacts(step *Step, g *graph, subject place, hasNamesakes bool) error {
	facts, err := g.facts(subject)
	if err != nil {
		return err
	}
	for _, fact := range facts {
		isAsked := q.question.Fact(fact.FactType, "") != nil
		if fact.Region == schemas.RegionReview && isAsked && !slices.Contains(q.answer.InReview, fact.FactType) {
			q.answer.InReview = append(q.answer.InReview, fact.FactType)
		}
	}
	values, err := g.values(subject, facts)
	if err != nil {
		return err
	}
	name := subject.Name
	if ancestry := g.ancestry(subject.ID); hasNamesakes && len(ancestry) > 0 {
		name += " (" + ancestry[0] + ")"
	}
	for _, value := range values {
		if value.FactType == schemas.FactDeveloper {
			q.developers = append(q.developers, value.Value)
		}
		field, _ := fields.Get(value.FactType)
		text := fmt.Sprintf("%s, %s: %s.", name, strings.ToLower(cmp.Or(field.Label, string(value.FactType))), value.Value)
		q.add(step, &source{
			citation: Citation{URL: value.URL, Source: string(value.SourceID), Date: value.Since, Restricted: value.Restricted},
			rating:   q.rateValue(g, value),
			accepted: true,
			passages: q.question.Fact(value.FactType, text),
			quote:    value.Snippet,
		})
	}
	return nil
}

func (q *inquiry) rateValue(g *graph, value schemas.Attribute) authority.Rating {
	if rating, isDocument := g.ratings[schemas.DocumentID(path.Base(string(value.SourceID)))]; isDocument {
		return rating
	}
	if value.URL != "" {
		return q.rate(value.URL)
	}
	tier := schemas.TierReputable
	return authority.Rating{Tier: tier, Score: authority.TierScore(tier), Reason: "one of this market's own sources"}
}

// facts returns what sources state of any record of a place.
func (g *graph) facts(subject place) ([]schemas.Fact, error) {
	var records []schemas.SourceID
	for record, err := range pipeline.ReadTable(g.dir, schemas.Sources, pipeline.Where("entity_id", subject.ID)) {
		if err != nil {
			return nil, err
		}
		records = append(records, record.SourceID)
	}
	return pipeline.Collect(pipeline.ReadTable(g.dir, schemas.Facts, pipeline.Where("subject", records...)))
}

// values returns what the graph holds as a place's type and edges, and then its attributes.
func (g *graph) values(subject place, facts []schemas.Fact) ([]schemas.Attribute, error) {
	stated := map[schemas.FactType]schemas.Attribute{}
	for _, fact := range facts {
		if _, taken := stated[fact.FactType]; fact.Winner && (!taken || fact.Subject == subject.SourceID) {
			stated[fact.FactType] = schemas.Attribute{
				FactType: fact.FactType, Value: fact.Value,
				SourceID: fact.SourceID, URL: fact.URL, Snippet: fact.Snippet, Restricted: fact.Restricted,
			}
		}
	}
	// What no source states in words, such as a parent that geometry gives, cites the place's own source and quotes nothing.
	derived := func(field schemas.FactType, parts ...string) schemas.Attribute {
		row := stated[field]
		if len(parts) == 0 || names.Fold(row.Value) != names.Fold(parts[0]) {
			row = cmp.Or(stated[schemas.FactName], schemas.Attribute{SourceID: subject.SourceID})
			row.Snippet = ""
		}
		row.FactType, row.Value, row.Restricted = field, strings.Join(parts, ", "), row.Restricted || subject.Restricted
		return row
	}
	values := []schemas.Attribute{
		derived(schemas.FactEntityType, strings.ReplaceAll(cmp.Or(subject.Category, string(subject.Type)), "_", " ")),
		derived(schemas.FactParent, g.ancestry(subject.ID)...),
		stated[schemas.FactDeveloper],
		stated[schemas.FactLocation],
	}
	attributes, err := pipeline.Collect(pipeline.ReadTable(g.dir, schemas.Attributes, pipeline.Where("entity_id", subject.ID)))
	attributes = slices.DeleteFunc(attributes, func(attribute schemas.Attribute) bool {
		return !attribute.Fits || slices.ContainsFunc(values, func(value schemas.Attribute) bool { return value.FactType == attribute.FactType })
	})
	return slices.DeleteFunc(append(values, attributes...), func(value schemas.Attribute) bool { return value.Value == "" }), err
}
