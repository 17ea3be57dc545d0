package served

import (
	"errors"
	"fmt"
	"slices"

	"github.com/placegate/placegate/pipeline"
	"github.com/placegate/placegate/schemas"
	"github.com/placegate/placegate/stages/resolve"
)

// Place is an entity, with all that open sources say of it. Its own provenance is its records.
type Place struct {
	ID       schemas.EntityID   `json:"id"`
	Type     schemas.EntityType `json:"type"`
	Name     string             `json:"name,omitempty"`
	Level    string             `json:"level,omitempty"`
	Category string             `json:"category,omitempty"`
	Lon      *float64           `json:"lon,omitempty"`
	Lat      *float64           `json:"lat,omitempty"`
	// Announced is whether only documents tell of it, and no map or table yet.
	Announced bool `json:"announced,omitempty"`
	// Page is the path of its page in the site, if it has one.
	Page       string             `json:"page,omitempty"`
	Ancestry   []resolve.Relative `json:"ancestry"`
	Neighbours []resolve.Relative `json:"neighbours"`
	Facts      []Fact             `json:"facts"`
	Provenance
}

// Fact is an accepted value of a field, a name or a feature.
type Fact struct {
	Field    string `json:"field"`
	Value    string `json:"value"`
	Language string `json:"language,omitempty"`
	// Since is the date on which the field took the value.
	Since string `json:"since,omitempty"`
	Provenance
}

// Place looks up an entity id, a source id or a slug. A merged id leads to its heir.
func (r *Release) Place(reference string) (Place, error) {
	result, err := r.Resolve(resolve.Query{Text: reference, Whole: true, Widen: true, Limit: 1})
	if err != nil {
		return Place{}, err
	}
	if len(result.Candidates) == 0 || result.Candidates[0].MatchedBy != "id" {
		return Place{}, Refusal{fmt.Errorf("no place has the entity id, source id or slug %.80q; resolve finds a place by name", reference), true}
	}
	found := result.Candidates[0]
	known := r.details[found.ID]
	place := Place{
		ID: found.ID, Type: found.Type, Name: found.Name, Level: found.Level, Category: found.Category, Lon: found.Lon, Lat: found.Lat,
		Announced: known.announced, Ancestry: found.Ancestry, Neighbours: orEmpty(found.Neighbours), Facts: []Fact{},
		Provenance: provenanceOf(modeFact, known.records...),
	}
	if page := "places/" + string(found.ID) + ".html"; r.Site.Has(page) {
		place.Page = page
	}
	for _, said := range known.statements {
		place.Facts = append(place.Facts, Fact{said.field, said.value, said.language, said.since, provenanceOf(modeFact, said.evidence)})
	}
	return place, nil
}

// details holds the rows about each entity that may be redistributed.
type details map[schemas.EntityID]detail

type detail struct {
	announced  bool
	records    []Evidence
	statements []statement
}

type statement struct {
	field, value, language, since string
	evidence                      Evidence
}

// nameFields gives the field of each kind of name.
var nameFields = map[schemas.NameKind]string{
	schemas.NameMain: "name", schemas.NameTranslation: "name", schemas.NameAlias: "alias", schemas.NameFormer: "former_name",
}

func readDetails(dir string) (details, error) {
	type entity struct {
		ID        schemas.EntityID `parquet:"id"`
		Announced bool             `parquet:"announced"`
	}
	all, owners := details{}, map[schemas.SourceID]schemas.EntityID{}
	return all, errors.Join(
		pipeline.Each(pipeline.ReadTable(dir, schemas.Table[entity]{TableInfo: schemas.Entities.TableInfo}), func(row entity) {
			if row.Announced {
				all[row.ID] = detail{announced: true}
			}
		}),
		pipeline.Each(pipeline.ReadTable(dir, schemas.Sources), func(row schemas.Source) {
			if known := all[row.EntityID]; !row.Restricted {
				known.records = append(known.records, Evidence{SourceID: row.SourceID, Licence: row.Licence})
				all[row.EntityID], owners[row.SourceID] = known, row.EntityID
			}
		}),
		pipeline.Each(pipeline.ReadTable(dir, schemas.Names), func(row schemas.Name) {
			if !row.Restricted {
				evidence := Evidence{SourceID: row.SourceID, Licence: row.Licence}
				all.add(row.EntityID, statement{field: nameFields[row.Kind], value: row.Name, language: row.Language, evidence: evidence})
			}
		}),
		pipeline.Each(pipeline.ReadTable(dir, schemas.Attributes), func(row schemas.Attribute) {
			if row.Fits && !row.Restricted {
				evidence := Evidence{row.SourceID, row.URL, row.Snippet, row.Licence}
				all.add(row.EntityID, statement{field: string(row.FactType), value: row.Value, since: row.Since, evidence: evidence})
			}
		}),
		pipeline.Each(pipeline.ReadTable(dir, schemas.Features), func(row schemas.Feature) {
			if owner, isOwned := owners[row.SourceID]; isOwned && row.TagKey != "cuisine" {
				evidence := Evidence{SourceID: row.SourceID, Snippet: row.TagKey + "=" + row.TagValue}
				all.add(owner, statement{field: "feature", value: row.Label, evidence: evidence})
			}
		}),
	)
}

// add keeps the first source of a value.
func (d details) add(id schemas.EntityID, said statement) {
	known := d[id]
	isSame := func(other statement) bool {
		return other.field == said.field && other.value == said.value && other.language == said.language
	}
	if !slices.ContainsFunc(known.statements, isSame) {
		known.statements = append(known.statements, said)
		d[id] = known
	}
}
