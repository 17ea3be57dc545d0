package finding

import (
	"errors"

	"github.com/placegate/placegate/pipeline"
	"github.com/placegate/placegate/schemas"
	"github.com/placegate/placegate/stages/internal/fields"
	"github.com/placegate/placegate/stages/internal/gazetteer"
	"github.com/placegate/placegate/stages/internal/spatial"
)

// attributeRow is part of a schemas.Attribute.
type attributeRow struct {
	EntityID   schemas.EntityID `parquet:"entity_id"`
	FactType   schemas.FactType `parquet:"fact_type,dict"`
	Value      string           `parquet:"value"`
	Restricted bool             `parquet:"restricted"`
}

var (
	entityTable    = schemas.Table[gazetteer.EntityRow]{TableInfo: schemas.Entities.TableInfo}
	nameTable      = schemas.Table[gazetteer.NameRow]{TableInfo: schemas.Names.TableInfo}
	edgeTable      = schemas.Table[gazetteer.EdgeRow]{TableInfo: schemas.Edges.TableInfo}
	attributeTable = schemas.Table[attributeRow]{TableInfo: schemas.Attributes.TableInfo}
)

// GazetteerFiles returns what a stage must have among its Previous files to call LoadGazetteer.
func GazetteerFiles() []string {
	return []string{entityTable.FileName(), nameTable.FileName(), edgeTable.FileName(), attributeTable.FileName()}
}

// LoadGazetteer returns the active, named entities of the previous release. It leaves out restricted relations and
// values, which a reviewer's reason would repeat.
func LoadGazetteer(env *pipeline.Env) (*Gazetteer, error) {
	var places []Place
	for row, err := range pipeline.ReadPrevious(env, entityTable) {
		if err != nil {
			return nil, err
		}
		if row.Status != schemas.StatusActive || row.Name == "" {
			continue
		}
		place := Place{ID: row.ID, Type: row.Type, Names: []string{row.Name}, Announced: row.Announced}
		if row.Lon != nil && row.Lat != nil && !row.Restricted {
			place.Location = &spatial.Point{Lon: *row.Lon, Lat: *row.Lat}
		}
		places = append(places, place)
	}
	byID := make(map[schemas.EntityID]*Place, len(places))
	for i := range places {
		byID[places[i].ID] = &places[i]
	}
	for row, err := range pipeline.ReadPrevious(env, nameTable) {
		if err != nil {
			return nil, err
		}
		if place := byID[row.EntityID]; place != nil && row.Name != place.Name() {
			place.Names = append(place.Names, row.Name)
		}
	}
	if err := errors.Join(loadRelations(env, byID), loadOutlines(env, byID)); err != nil {
		return nil, err
	}
	return NewGazetteer(places)
}

func loadOutlines(env *pipeline.Env, byID map[schemas.EntityID]*Place) error {
	type outlineRow struct {
		ID         schemas.EntityID `parquet:"id"`
		Geometry   []byte           `parquet:"geometry,optional"`
		Restricted bool             `parquet:"restricted"`
	}
	for row, err := range pipeline.ReadPrevious(env, schemas.Table[outlineRow]{TableInfo: schemas.Entities.TableInfo}) {
		if err != nil {
			return err
		}
		if place := byID[row.ID]; place != nil && place.isArea() && !row.Restricted {
			if shape, err := spatial.Decode(row.Geometry); err == nil {
				place.Outline, _ = spatial.NewSurface(shape) // A point has none.
			}
		}
	}
	return nil
}

func loadRelations(env *pipeline.Env, byID map[schemas.EntityID]*Place) error {
	for row, err := range pipeline.ReadPrevious(env, edgeTable) {
		switch {
		case err != nil:
			return err
		case row.Restricted:
		case row.Kind == schemas.EdgeContains && row.Canonical && byID[row.ToID] != nil:
			byID[row.ToID].Parent = row.FromID
		case row.Kind == schemas.EdgeDevelopedBy && byID[row.FromID] != nil:
			byID[row.FromID].Developer = row.ToID
		}
	}
	for row, err := range pipeline.ReadPrevious(env, attributeTable) {
		if err != nil {
			return err
		}
		if place := byID[row.EntityID]; place != nil && row.FactType == fields.Status && !row.Restricted {
			place.Status = row.Value
		}
	}
	return nil
}
