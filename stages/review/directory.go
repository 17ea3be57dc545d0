package review

import (
	"cmp"
	"errors"
	"slices"
	"strings"

	"github.com/placegate/placegate/pipeline"
	"github.com/placegate/placegate/schemas"
	"github.com/placegate/placegate/stages/internal/names"
)

// entity is the columns of entities that a look-up needs.
type entity struct {
	ID           schemas.EntityID   `parquet:"id"`
	Type         schemas.EntityType `parquet:"type,dict"`
	Level        string             `parquet:"level,optional,dict"`
	Category     string             `parquet:"category,optional,dict"`
	Name         string             `parquet:"name,optional"`
	Status       schemas.Status     `parquet:"status,dict"`
	ParentID     schemas.EntityID   `parquet:"parent_id,optional"`
	SupersededBy schemas.EntityID   `parquet:"superseded_by,optional"`
	SourceID     schemas.SourceID   `parquet:"source_id"`
}

// namedRecord is the columns of places and records that hold names.
type namedRecord struct {
	ID    schemas.SourceID  `parquet:"source_id"`
	Name  string            `parquet:"name,optional"`
	Names map[string]string `parquet:"names"`
}

// heading is one name of a record, or of an entity, under which it can be found.
type heading struct {
	folded, name string
	record       schemas.SourceID
	entity       schemas.EntityID
}

// directory finds the places of a release. Without a graph, each record stands for a place.
type directory struct {
	*atlas
	entities map[schemas.EntityID]*entity
	entityOf map[schemas.SourceID]schemas.EntityID
	slugs    map[string][]schemas.SourceID
	headings []heading
}

func readDirectory(r *release) (*directory, error) {
	d := &directory{
		atlas: r.atlas, entities: map[schemas.EntityID]*entity{}, entityOf: map[schemas.SourceID]schemas.EntityID{},
		slugs: map[string][]schemas.SourceID{},
	}
	addRecord := func(row namedRecord) {
		d.addHeading(row.Name, row.ID, "")
		for _, name := range row.Names {
			d.addHeading(name, row.ID, "")
		}
	}
	ofNames := pipeline.Where("fact_type", schemas.FactName, schemas.FactAlias)
	return d, errors.Join(
		pipeline.Each(read[namedRecord](r, schemas.Places.TableInfo), addRecord),
		pipeline.Each(read[namedRecord](r, schemas.Records.TableInfo), addRecord),
		pipeline.Each(read[statedFact](r, schemas.Facts.TableInfo, ofNames), d.addStatedName),
		pipeline.Each(read[entity](r, schemas.Entities.TableInfo), func(row entity) {
			if d.entities[row.ID] = &row; row.Status != schemas.StatusActive {
				d.addHeading(row.Name, "", row.ID)
			}
		}),
		pipeline.Each(read[schemas.Name](r, schemas.Names.TableInfo), func(row schemas.Name) { d.addHeading(row.Name, "", row.EntityID) }),
		pipeline.Each(read[schemas.Source](r, schemas.Sources.TableInfo), func(row schemas.Source) {
			if d.entityOf[row.SourceID] = row.EntityID; row.Slug != "" {
				d.slugs[slugKey(row.Slug)] = append(d.slugs[slugKey(row.Slug)], row.SourceID)
			}
		}),
	)
}

func slugKey(slug string) string {
	return strings.ToLower(strings.Trim(slug, "/"))
}

func (d *directory) addStatedName(fact statedFact) {
	if record := d.byID[fact.Subject]; record == nil || record.Name != fact.Value {
		d.addHeading(fact.Value, fact.Subject, "")
	}
}

func (d *directory) addHeading(name string, record schemas.SourceID, entity schemas.EntityID) {
	if name != "" {
		d.headings = append(d.headings, heading{folded: " " + names.Fold(name) + " ", name: name, record: record, entity: entity})
	}
}

// handle is what a place is reached by: its entity, if it has one, and one of its records.
type handle struct {
	entity schemas.EntityID
	record schemas.SourceID
}

func (h handle) id() string {
	return cmp.Or(string(h.entity), string(h.record))
}

// handleOf follows a record to its entity, and a merged entity to the one that took it.
func (d *directory) handleOf(record schemas.SourceID, id schemas.EntityID) handle {
	found := d.entities[cmp.Or(id, d.entityOf[record])]
	if found == nil {
		return handle{record: record}
	}
	for steps := 0; found.Status == schemas.StatusMerged && d.entities[found.SupersededBy] != nil && steps < len(d.entities); steps++ {
		found = d.entities[found.SupersededBy]
	}
	return handle{entity: found.ID, record: found.SourceID}
}

// byKey returns the places that a text is the entity id, the source id, the OSM page or the slug of.
func (d *directory) byKey(key string) []handle {
	key = withoutLink(strings.TrimSpace(key))
	if id := schemas.EntityID(key); d.entities[id] != nil {
		return []handle{d.handleOf("", id)}
	}
	if id := schemas.SourceID(key); d.byID[id] != nil || d.called[id] != "" || d.entityOf[id] != "" {
		return []handle{d.handleOf(id, "")}
	}
	var handles []handle
	for _, id := range d.slugs[slugKey(key)] {
		if found := d.handleOf(id, ""); !slices.Contains(handles, found) {
			handles = append(handles, found)
		}
	}
	return handles
}

// The ranks of a name that answers a query, best first.
const (
	rankWhole = iota
	rankStart
	rankWords
	rankInside
	rankNone
)

// query is a folded text and its words.
type query struct {
	folded string
	words  []string
}

func newQuery(text string) query {
	folded := names.Fold(text)
	return query{folded: " " + folded + " ", words: strings.Fields(folded)}
}

// rank takes a folded name with a space at each end.
func (q query) rank(name string) int {
	if len(q.words) == 0 || slices.ContainsFunc(q.words, func(word string) bool { return !strings.Contains(name, word) }) {
		return rankNone
	}
	switch {
	case name == q.folded:
		return rankWhole
	case strings.HasPrefix(name, strings.TrimSuffix(q.folded, " ")):
		return rankStart
	case slices.ContainsFunc(q.words, func(word string) bool { return !strings.Contains(name, " "+word) }):
		return rankInside
	default:
		return rankWords
	}
}

// match is a heading that answers a query.
type match struct {
	*heading
	rank int
}

// byName returns the headings that hold every word of a text, best first.
func (d *directory) byName(text string) []match {
	query := newQuery(text)
	var matches []match
	for i := range d.headings {
		if rank := query.rank(d.headings[i].folded); rank != rankNone {
			matches = append(matches, match{&d.headings[i], rank})
		}
	}
	slices.SortFunc(matches, func(a, b match) int {
		return cmp.Or(cmp.Compare(a.rank, b.rank), cmp.Compare(len(a.folded), len(b.folded)),
			cmp.Compare(a.record, b.record), cmp.Compare(a.entity, b.entity), cmp.Compare(a.name, b.name))
	})
	return matches
}

// resolve returns the one place that a text stands for: as a key, or as a whole name.
func (d *directory) resolve(text string) (handle, error) {
	handles := d.byKey(text)
	if len(handles) == 0 {
		for _, match := range d.byName(text) {
			if found := d.handleOf(match.record, match.entity); match.rank == rankWhole && !slices.Contains(handles, found) {
				handles = append(handles, found)
			}
		}
	}
	switch len(handles) {
	case 0:
		return handle{}, refusef("no place has the id, slug or name %s; look for it with `placegate review find`", quote(text))
	case 1:
		return handles[0], nil
	default:
		return handle{}, refusef("%s names %d places, such as %s and %s; give the id of one", quote(text), len(handles),
			handles[0].id(), handles[1].id())
	}
}

// describe returns a place as a search lists it.
func (d *directory) describe(found handle) Match {
	described := Match{ID: found.id(), Record: found.record, Name: oneLine(d.called[found.record])}
	if record := d.byID[found.record]; record != nil {
		described.Name, described.Kind = oneLine(record.Name), inWords(cmp.Or(record.Category, string(record.Kind)))
	}
	if entity := d.entities[found.entity]; entity != nil {
		described.Name, described.Status = oneLine(entity.Name), entity.Status
		described.Kind = inWords(cmp.Or(entity.Level, entity.Category, string(entity.Type)))
		if entity.Type == schemas.TypeBuilding || entity.Type == schemas.TypeDevelopment {
			described.Kind = string(entity.Type)
		}
		if parent := d.entities[entity.ParentID]; parent != nil {
			described.Parent = oneLine(parent.Name)
		}
	}
	return described
}
