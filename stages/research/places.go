package research

import (
	"cmp"
	"strings"

	"github.com/placegate/placegate/pipeline"
	"github.com/placegate/placegate/schemas"
)

// place is what the previous release knows of a named, active entity.
type place struct {
	ID           schemas.EntityID   `parquet:"id"`
	Type         schemas.EntityType `parquet:"type,dict"`
	Name         string             `parquet:"name,optional"`
	Status       schemas.Status     `parquet:"status,dict"`
	ParentID     schemas.EntityID   `parquet:"parent_id,optional"`
	SupersededBy schemas.EntityID   `parquet:"superseded_by,optional"`
	Announced    bool               `parquet:"announced"`
	Extent       schemas.Extent     `parquet:"extent,dict"`
	CreatedOn    string             `parquet:"created_on,dict"`
	Restricted   bool               `parquet:"restricted"`
}

// attribute is a row of the attributes table.
type attribute struct {
	EntityID schemas.EntityID `parquet:"entity_id"`
	FactType schemas.FactType `parquet:"fact_type,dict"`
	Value    string           `parquet:"value"`
	Since    string           `parquet:"since,dict"`
	SourceID schemas.SourceID `parquet:"source_id"`
}

// record is a row of the sources table.
type record struct {
	EntityID schemas.EntityID `parquet:"entity_id"`
	SourceID schemas.SourceID `parquet:"source_id"`
}

// narrow returns a table with only the columns of Row.
func narrow[Row any](table schemas.TableInfo) schemas.Table[Row] {
	return schemas.Table[Row]{TableInfo: table}
}

// atlas is the previous release's graph, as far as research needs it.
type atlas struct {
	places map[schemas.EntityID]*place
	// firstLoad is the date of the market's first release.
	firstLoad  string
	merged     map[schemas.EntityID]schemas.EntityID
	attributes map[schemas.EntityID][]attribute
	byRecord   map[schemas.SourceID]schemas.EntityID
	// keys holds those under which research announced an entity.
	keys       map[schemas.EntityID][]string
	developers map[schemas.EntityID]schemas.EntityID
}

func atlasFiles() []string {
	return []string{schemas.Entities.FileName(), schemas.Attributes.FileName(), schemas.Sources.FileName(), schemas.Edges.FileName()}
}

func readAtlas(env *pipeline.Env) (*atlas, error) {
	a := &atlas{
		places: map[schemas.EntityID]*place{}, merged: map[schemas.EntityID]schemas.EntityID{},
		attributes: map[schemas.EntityID][]attribute{}, byRecord: map[schemas.SourceID]schemas.EntityID{},
		keys: map[schemas.EntityID][]string{}, developers: map[schemas.EntityID]schemas.EntityID{},
	}
	for _, read := range []func(*pipeline.Env) error{a.readEntities, a.readRecords, a.readAttributes, a.readDevelopers} {
		if err := read(env); err != nil {
			return nil, err
		}
	}
	return a, nil
}

func (a *atlas) readEntities(env *pipeline.Env) error {
	for row, err := range pipeline.ReadPrevious(env, narrow[place](schemas.Entities.TableInfo)) {
		if err != nil {
			return err
		}
		a.firstLoad = min(cmp.Or(a.firstLoad, row.CreatedOn), row.CreatedOn)
		switch {
		case row.Status == schemas.StatusMerged:
			a.merged[row.ID] = row.SupersededBy
		case row.Status == schemas.StatusActive && row.Name != "":
			a.places[row.ID] = new(row)
		}
	}
	return nil
}

func (a *atlas) readRecords(env *pipeline.Env) error {
	for row, err := range pipeline.ReadPrevious(env, narrow[record](schemas.Sources.TableInfo)) {
		if err != nil {
			return err
		}
		if a.places[row.EntityID] == nil {
			continue
		}
		a.byRecord[row.SourceID] = row.EntityID
		if key, isOurs := strings.CutPrefix(string(row.SourceID), schemas.ResearchSource+"/"); isOurs {
			a.keys[row.EntityID] = append(a.keys[row.EntityID], key)
		}
	}
	return nil
}

func (a *atlas) readAttributes(env *pipeline.Env) error {
	for row, err := range pipeline.ReadPrevious(env, narrow[attribute](schemas.Attributes.TableInfo)) {
		if err != nil {
			return err
		}
		a.attributes[row.EntityID] = append(a.attributes[row.EntityID], row)
	}
	return nil
}

func (a *atlas) readDevelopers(env *pipeline.Env) error {
	type edge struct {
		FromID schemas.EntityID `parquet:"from_id"`
		Kind   schemas.EdgeKind `parquet:"kind,dict"`
		ToID   schemas.EntityID `parquet:"to_id"`
	}
	for row, err := range pipeline.ReadPrevious(env, narrow[edge](schemas.Edges.TableInfo)) {
		if err != nil {
			return err
		}
		if row.Kind == schemas.EdgeDevelopedBy {
			a.developers[row.FromID] = row.ToID
		}
	}
	return nil
}

// find returns the place that an id leads to, or else the one that has a record. It is nil if there is none.
func (a *atlas) find(id schemas.EntityID, source schemas.SourceID) *place {
	for steps := 0; a.merged[id] != "" && steps <= len(a.merged); steps++ {
		id = a.merged[id]
	}
	return cmp.Or(a.places[id], a.places[a.byRecord[source]])
}

// attribute returns a field of a place. It is zero if the place lacks it.
func (a *atlas) attribute(id schemas.EntityID, field schemas.FactType) attribute {
	for _, row := range a.attributes[id] {
		if row.FactType == field {
			return row
		}
	}
	return attribute{}
}

// has reports whether the graph has a field of a place.
func (a *atlas) has(place *place, field schemas.FactType) bool {
	switch field {
	case schemas.FactLocation:
		return place.Extent != schemas.ExtentUnknown
	case schemas.FactParent:
		return place.ParentID != ""
	case schemas.FactDeveloper:
		return a.developers[place.ID] != ""
	}
	return a.attribute(place.ID, field).Value != ""
}

// publicName returns the name of an entity if it may be sent to a search engine.
func (a *atlas) publicName(id schemas.EntityID) string {
	if place := a.places[id]; place != nil && !place.Restricted {
		return place.Name
	}
	return ""
}
