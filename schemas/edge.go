package schemas

// Edges is the table of the relations between active entities.
var Edges = Table[Edge]{TableInfo{
	Name:   "edges",
	Row:    "a relation between two active entities, or from an alias or an event to its entity",
	Public: true,
}}

// EdgeKind is a relation. It reads from the edge's FromID to its ToID.
type EdgeKind string

// The relations.
const (
	EdgeContains    EdgeKind = "contains"
	EdgeAliasOf     EdgeKind = "alias-of"
	EdgeDevelopedBy EdgeKind = "developed-by"
	// EdgeAdjacentTo is written in both directions.
	EdgeAdjacentTo EdgeKind = "adjacent-to"
	EdgeCapitalOf  EdgeKind = "capital-of"
	// EdgeNear is a guess that an entity belongs to a place that has only a point. It is never containment.
	EdgeNear EdgeKind = "near"
)

// EdgeBasis is how an edge is known.
type EdgeBasis string

// The bases.
const (
	BasisFootprint EdgeBasis = "footprint"
	BasisEntrance  EdgeBasis = "entrance"
	BasisPoint     EdgeBasis = "point"
	BasisOutline   EdgeBasis = "outline"
	BasisStated    EdgeBasis = "stated"
	BasisPart      EdgeBasis = "part"
	BasisPhase     EdgeBasis = "phase"
	BasisFallback  EdgeBasis = "fallback"
	BasisGuess     EdgeBasis = "guess"
)

// Edge is a row of Edges.
type Edge struct {
	// The container of `contains`, the development of `developed-by`, and for `alias-of` and `held-at`, an `id` of `names` or `events`.
	FromID EntityID `parquet:"from_id"`
	// `contains`, `alias-of`, `developed-by`, `adjacent-to` (both ways), `capital-of`, `near` or `held-at`.
	Kind EdgeKind `parquet:"kind,dict"`
	// The other entity.
	ToID EntityID `parquet:"to_id"`
	// For `contains`, whether this is the one parent that statistics count it under. Search may follow the others too.
	Canonical bool `parquet:"canonical"`
	// `footprint`, `entrance`, `point` or `outline` if geometry gives it; `stated` if a source does; `phase` or `part` if a name does;
	// `fallback` for a country whose outline is incomplete; `guess` for `near`.
	Basis EdgeBasis `parquet:"basis,dict"`
	// The share of a footprint or an outline that lies in the container.
	Share float64 `parquet:"share,optional"`
	// The `id` in `boundaries` of the version of the first entity's outline that gives it.
	BoundaryID BoundaryID `parquet:"boundary_id,optional,dict"`
	// The record that places or states it on the side of the first entity.
	FromSource SourceID `parquet:"from_source,optional,dict"`
	// The same on the side of the other.
	ToSource SourceID `parquet:"to_source,optional"`
	// The licences of both, joined by ` AND `.
	Licence string `parquet:"licence,optional,dict"`
	// Whether either may not be redistributed.
	Restricted bool `parquet:"restricted"`
}

// BoundaryID names one version of one source's outline of a place.
type BoundaryID string
