package ask

import (
	"cmp"
	"context"
	"errors"
	"io/fs"
	"maps"
	"slices"
	"strings"

	"github.com/placegate/placegate/pipeline"
	"github.com/placegate/placegate/schemas"
	"github.com/placegate/placegate/stages/internal/authority"
	"github.com/placegate/placegate/stages/internal/question"
)

// mostNamesakes is how many places of the subject's name are described.
const mostNamesakes = 3

// place is a row of entities, without its geometry.
type place struct {
	ID         schemas.EntityID   `parquet:"id"`
	Type       schemas.EntityType `parquet:"type,dict"`
	Category   string             `parquet:"category,optional,dict"`
	Name       string             `parquet:"name,optional"`
	ParentID   schemas.EntityID   `parquet:"parent_id,optional"`
	SourceID   schemas.SourceID   `parquet:"source_id"`
	Restricted bool               `parquet:"restricted"`
}

// graph is what the release says of the places that a question may name.
type graph struct {
	dir    string
	names  []schemas.Name
	places map[schemas.EntityID]place
	// ratings are those of the release's documents.
	ratings map[schemas.DocumentID]authority.Rating
}

// askRelease reads the question with the graph's names, and takes the release's facts and documents.
func (q *inquiry) askRelease(ctx context.Context) error {
	if q.ReleaseDir == "" {
		q.question = question.Parse(q.answer.Question, q.knownDevelopers())
		return nil
	}
	g := &graph{dir: q.ReleaseDir, places: map[schemas.EntityID]place{}, ratings: map[schemas.DocumentID]authority.Rating{}}
	known, err := g.readNames(q.answer.Question)
	if err != nil {
		return err
	}
	q.question = question.Parse(q.answer.Question, append(known, q.knownDevelopers()...))
	subjects := g.subjects(q.question)
	for _, name := range g.names {
		if slices.Contains(subjects, name.EntityID) && !q.question.Is(name.Name) {
			q.question.Aliases = append(q.question.Aliases, name.Name)
		}
	}
	step := Step{Step: schemas.StepMap, Outcome: schemas.OutcomeNoData}
	if err := q.readDocuments(ctx, &step, g); err != nil {
		return err
	}
	for _, id := range subjects {
		if err := q.readFacts(&step, g, g.places[id], len(subjects) > 1); err != nil {
			return err
		}
	}
	q.answer.Steps = append(q.answer.Steps, step)
	return nil
}

func (q *inquiry) knownDevelopers() []question.Known {
	var known []question.Known
	for _, developer := range q.Developers {
		known = append(known, question.Known{Name: developer.Name, Setting: true})
	}
	return known
}

// readNames returns the names that a question may hold.
func (g *graph) readNames(text string) (known []question.Known, err error) {
	if g.names, err = pipeline.Collect(pipeline.ReadTable(g.dir, schemas.Names)); err != nil {
		return nil, err
	}
	for row, err := range pipeline.ReadTable(g.dir, schemas.Table[place]{TableInfo: schemas.Entities.TableInfo}, pipeline.Present("name")) {
		if err != nil {
			return nil, err
		}
		g.places[row.ID] = row
	}
	mentioned := question.Mentions(text)
	for _, name := range g.names {
		if mentioned(name.Name) {
			kind := g.places[name.EntityID].Type
			isSetting := kind == schemas.TypeArea || kind == schemas.TypeCommunity || kind == schemas.TypeDeveloper
			known = append(known, question.Known{Name: name.Name, Setting: isSetting})
		}
	}
	return known, nil
}

// subjects returns the places that have the subject's name. If some lie in another place that is named, only those count.
func (g *graph) subjects(asked *question.Question) []schemas.EntityID {
	mentioned, found := question.Mentions(asked.Subject()), map[schemas.EntityID]bool{}
	for _, name := range g.names {
		if mentioned(name.Name) && asked.Is(name.Name) && g.places[name.EntityID].Name != "" {
			found[name.EntityID] = true
		}
	}
	if len(found) == 0 {
		return g.shortenedTo(asked)
	}
	ids := slices.Sorted(maps.Keys(found))
	if len(ids) > 1 {
		named := question.Mentions(strings.Join(asked.Names[1:], " "))
		isElsewhere := func(id schemas.EntityID) bool { return !slices.ContainsFunc(g.ancestry(id), named) }
		if within := slices.DeleteFunc(slices.Clone(ids), isElsewhere); len(within) > 0 {
			ids = within
		}
	}
	return ids[:min(len(ids), mostNamesakes)]
}

// shortenedTo returns the one place whose name holds the subject's words, as "Hotel Alder Old Quay" holds "Hotel Alder".
func (g *graph) shortenedTo(asked *question.Question) []schemas.EntityID {
	var ids []schemas.EntityID
	shortens := asked.Shortens()
	for _, name := range g.names {
		if shortens(name.Name) && !slices.Contains(ids, name.EntityID) && g.places[name.EntityID].Name != "" {
			if ids = append(ids, name.EntityID); len(ids) > 1 {
				return nil
			}
		}
	}
	return ids
}

// ancestry returns the names of the places that one lies in, from the nearest.
func (g *graph) ancestry(id schemas.EntityID) []string {
	const deepest = 16
	var ancestry []string
	for outer := g.places[g.places[id].ParentID]; outer.Name != "" && len(ancestry) < deepest; outer = g.places[outer.ParentID] {
		ancestry = append(ancestry, outer.Name)
	}
	return slices.Compact(ancestry)
}

func (q *inquiry) readDocuments(ctx context.Context, step *Step, g *graph) error {
	for document, err := range pipeline.ReadTable(g.dir, schemas.Documents) {
		if errors.Is(err, fs.ErrNotExist) {
			// The release is from before documents were gathered.
			return nil
		} else if err := cmp.Or(err, ctx.Err()); err != nil {
			return err
		}
		g.ratings[document.ID] = q.rateDocument(&document)
		q.addDocument(step, &document, document.ID)
	}
	return q.readArchive(ctx, step, g)
}
