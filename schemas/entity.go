package schemas

// Entities is the table of the graph's nodes.
var Entities = Table[Entity]{TableInfo{
	Name:   "entities",
	Row:    "a node of the graph; every id that was ever published has one",
	Public: true,
}}

// EntityID names a node of the graph for good.
type EntityID string

// EntityType is the kind of a node.
type EntityType string

// The types of node.
const (
	TypeArea        EntityType = "area"
	TypeCommunity   EntityType = "community"
	TypeDevelopment EntityType = "development"
	TypeBuilding    EntityType = "building"
	TypeDeveloper   EntityType = "developer"
	TypePOI         EntityType = "poi"
)

// Status says whether an id still names a place of its own.
type Status string

// The states of an id.
const (
	StatusActive  Status = "active"
	StatusMerged  Status = "merged"
	StatusDemoted Status = "demoted"
	StatusRetired Status = "retired"
)

// Extent says how much is known of where an entity is.
type Extent string

// The extents.
const (
	ExtentOutline Extent = "outline"
	ExtentPoint   Extent = "point"
	// ExtentIncomplete is a place whose source has an outline that could not be built.
	ExtentIncomplete Extent = "incomplete"
	ExtentUnknown    Extent = "unknown"
)

// The conclusions of the graph stage.
const (
	// FactSameEntity says that a new or changed record is the place that an id named. Its value is that id.
	FactSameEntity FactType = "same_entity"
	// FactIsPlace says that a doubtful record is a place of the type that is its value.
	FactIsPlace FactType = "is_place"
	// FactBuiltAs says that an announced place is the mapped one that is its value.
	FactBuiltAs FactType = "built_as"
	// FactPhaseOf says that a mapped place is one phase of the announced one that is its value.
	FactPhaseOf FactType = "phase_of"
	// FactBoundaryChange says that a boundary should take the shape whose hash is its value.
	FactBoundaryChange FactType = "boundary_change"
)

// Entity is a row of Entities.
type Entity struct {
	// The id. It is never given to another place.
	ID EntityID `parquet:"id"`
	// `area`, `community`, `development`, `building`, `developer` or `poi`.
	Type EntityType `parquet:"type,dict"`
	// The market's own word for an area or a community, such as `emirate` or `quartier`.
	Level string `parquet:"level,optional,dict"`
	// The source's word for it, such as `cafe`.
	Category string `parquet:"category,optional,dict"`
	// Its main name. Most buildings have none.
	Name string `parquet:"name,optional"`
	// `active`, `merged`, `demoted` or `retired`. Only an active entity has a geometry, edges and attributes.
	Status Status `parquet:"status,dict"`
	// The one entity that it lies in and is counted under.
	ParentID EntityID `parquet:"parent_id,optional"`
	// The ids that lead to this one.
	Supersedes []EntityID `parquet:"supersedes,list"`
	// Where a merged or demoted id leads.
	SupersededBy EntityID `parquet:"superseded_by,optional"`
	// Whether only facts tell of it, and no map or table yet.
	Announced bool `parquet:"announced"`
	// `outline`, `point`, `incomplete` (its outline is cut or broken) or `unknown`.
	Extent Extent `parquet:"extent,dict"`
	// Its shape or point, whole from one source. For a boundary, the version in force.
	Geometry []byte `parquet:"geometry,optional"`
	// The box around the geometry.
	BBox *Box `parquet:"bbox"`
	// The longitude of a point on the geometry.
	Lon *float64 `parquet:"lon"`
	// The latitude of that point.
	Lat *float64 `parquet:"lat"`
	// For an area or community with only a point, a guess at its radius in metres. Nothing is assigned or rejected by it.
	GuessedReachM float64 `parquet:"guessed_reach_m,optional"`
	// The record that gives the geometry, or with none, the first record.
	SourceID SourceID `parquet:"source_id"`
	// A hash of the geometry.
	GeometryHash string `parquet:"geometry_hash,optional"`
	// From 0 to 1: the score of its name, or with none, the trust in its source.
	SemanticConfidence float64 `parquet:"semantic_confidence,optional"`
	// From 0 to 1: the trust in its geometry. Null with none.
	GeographicConfidence float64 `parquet:"geographic_confidence,optional"`
	// The as-of date of the release that first had it, as YYYY-MM-DD.
	CreatedOn string `parquet:"created_on,dict"`
	// The as-of date of the last release whose `changes` list it.
	ChangedOn string `parquet:"changed_on,dict"`
	// The licences of its name and its geometry, joined by ` AND `.
	Licence string `parquet:"licence,optional,dict"`
	// Whether its name or its geometry may not be redistributed.
	Restricted bool `parquet:"restricted"`
}

// WKB implements Spatial.
func (e *Entity) WKB() []byte { return e.Geometry }

// Sources is the table that bridges entities to records.
var Sources = Table[Source]{TableInfo{
	Name:   "sources",
	Row:    "a source record of an active or demoted entity",
	Public: true,
}}

// Source is a row of Sources.
type Source struct {
	// The entity.
	EntityID EntityID `parquet:"entity_id"`
	// The record.
	SourceID SourceID `parquet:"source_id"`
	// The record's `slug` column: its name in the URLs of its source.
	Slug string `parquet:"slug,optional"`
	// The record's licence.
	Licence string `parquet:"licence,optional,dict"`
	// Whether the record may not be redistributed.
	Restricted bool `parquet:"restricted"`
}

// Names is the table of all that entities are called.
var Names = Table[Name]{TableInfo{
	Name:   "names",
	Row:    "a name of an active entity",
	Public: true,
}}

// NameKind is how a name stands to its entity.
type NameKind string

// The kinds of name.
const (
	NameMain        NameKind = "main"
	NameTranslation NameKind = "translation"
	NameAlias       NameKind = "alias"
	NameFormer      NameKind = "former"
)

// Name is a row of Names.
type Name struct {
	// A hash of the entity and the name, from which an `alias-of` edge starts.
	ID string `parquet:"id"`
	// The entity.
	EntityID EntityID `parquet:"entity_id"`
	// The name, as written.
	Name string `parquet:"name"`
	// Its language, where the source says.
	Language string `parquet:"language,optional,dict"`
	// `main`, `translation`, `alias` or `former`.
	Kind NameKind `parquet:"kind,dict"`
	// The record, document or ledger entry that gives it.
	SourceID SourceID `parquet:"source_id"`
	// Its licence.
	Licence string `parquet:"licence,optional,dict"`
	// Whether it may not be redistributed.
	Restricted bool `parquet:"restricted"`
}
