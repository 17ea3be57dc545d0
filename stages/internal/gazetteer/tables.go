package gazetteer

import (
	"iter"

	"github.com/placegate/placegate/pipeline"
	"github.com/placegate/placegate/schemas"
)

// Tables are the rows of the graph, with only the columns that an index needs. Any may be nil.
type Tables struct {
	Entities iter.Seq2[EntityRow, error]
	Names    iter.Seq2[NameRow, error]
	Edges    iter.Seq2[EdgeRow, error]
	Sources  iter.Seq2[SourceRow, error]
}

// EntityRow is part of a schemas.Entity.
type EntityRow struct {
	ID            schemas.EntityID   `parquet:"id"`
	Type          schemas.EntityType `parquet:"type,dict"`
	Level         string             `parquet:"level,optional,dict"`
	Category      string             `parquet:"category,optional,dict"`
	Name          string             `parquet:"name,optional"`
	Status        schemas.Status     `parquet:"status,dict"`
	SupersededBy  schemas.EntityID   `parquet:"superseded_by,optional"`
	Announced     bool               `parquet:"announced"`
	Extent        schemas.Extent     `parquet:"extent,dict"`
	Lon           *float64           `parquet:"lon"`
	Lat           *float64           `parquet:"lat"`
	GuessedReachM float64            `parquet:"guessed_reach_m,optional"`
	CreatedOn     string             `parquet:"created_on,dict"`
	Restricted    bool               `parquet:"restricted"`
}

// NameRow is part of a schemas.Name.
type NameRow struct {
	EntityID   schemas.EntityID `parquet:"entity_id"`
	Name       string           `parquet:"name"`
	Kind       schemas.NameKind `parquet:"kind,dict"`
	Restricted bool             `parquet:"restricted"`
}

// EdgeRow is part of a schemas.Edge.
type EdgeRow struct {
	FromID     schemas.EntityID `parquet:"from_id"`
	Kind       schemas.EdgeKind `parquet:"kind,dict"`
	ToID       schemas.EntityID `parquet:"to_id"`
	Canonical  bool             `parquet:"canonical"`
	Restricted bool             `parquet:"restricted"`
}

// SourceRow is part of a schemas.Source.
type SourceRow struct {
	EntityID   schemas.EntityID `parquet:"entity_id"`
	SourceID   schemas.SourceID `parquet:"source_id"`
	Slug       string           `parquet:"slug,optional"`
	Restricted bool             `parquet:"restricted"`
}

var (
	entityTable = schemas.Table[EntityRow]{TableInfo: schemas.Entities.TableInfo}
	nameTable   = schemas.Table[NameRow]{TableInfo: schemas.Names.TableInfo}
	edgeTable   = schemas.Table[EdgeRow]{TableInfo: schemas.Edges.TableInfo}
	sourceTable = schemas.Table[SourceRow]{TableInfo: schemas.Sources.TableInfo}
)

// Reads returns the tables that a stage must declare to call TablesOf.
func Reads() []schemas.TableInfo {
	return []schemas.TableInfo{entityTable.TableInfo, nameTable.TableInfo, edgeTable.TableInfo, sourceTable.TableInfo}
}

// TablesOf returns the graph of a running stage.
func TablesOf(env *pipeline.Env) Tables {
	return Tables{
		Entities: pipeline.Read(env, entityTable), Names: pipeline.Read(env, nameTable),
		Edges: pipeline.Read(env, edgeTable), Sources: pipeline.Read(env, sourceTable),
	}
}

// TablesIn returns the graph in the folder of a release.
func TablesIn(dir string) Tables {
	return Tables{
		Entities: pipeline.ReadTable(dir, entityTable), Names: pipeline.ReadTable(dir, nameTable),
		Edges: pipeline.ReadTable(dir, edgeTable), Sources: pipeline.ReadTable(dir, sourceTable),
	}
}

// Rows yields rows that are in memory, as one of Tables.
func Rows[Row any](rows ...Row) iter.Seq2[Row, error] {
	return func(yield func(Row, error) bool) {
		for _, row := range rows {
			if !yield(row, nil) {
				return
			}
		}
	}
}
