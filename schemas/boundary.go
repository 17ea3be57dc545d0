package schemas

// Boundaries is the table of every version of every outline. It is kept in the registry, so no row is ever lost.
var Boundaries = Table[Boundary]{TableInfo{
	Name:   "boundaries",
	Row:    "one version of one record's outline of an area, a community or a development",
	Public: true,
}}

// BoundaryStatus says whether a version assigns anything, and if not, why.
type BoundaryStatus string

// The states of a version. A claim has at most one that is in force or retired.
const (
	BoundaryInForce BoundaryStatus = "in_force"
	// BoundaryHeld is in review.
	BoundaryHeld BoundaryStatus = "held"
	// BoundaryWaiting is accepted or is a claim's first, but cannot come into force without a neighbour that is held or rejected.
	BoundaryWaiting  BoundaryStatus = "waiting"
	BoundaryRejected BoundaryStatus = "rejected"
	// BoundarySuperseded gave way to a later version.
	BoundarySuperseded BoundaryStatus = "superseded"
	// BoundaryWithdrawn left its source while it was not in force.
	BoundaryWithdrawn BoundaryStatus = "withdrawn"
	// BoundaryRetired was in force when its record ceased to outline an active place.
	BoundaryRetired BoundaryStatus = "retired"
)

// Boundary is a row of Boundaries.
type Boundary struct {
	// `<claim_id>@<version>`. It always names the same polygon.
	ID BoundaryID `parquet:"id"`
	// Names one record's line of versions, through redraws, merges and splits.
	ClaimID EntityID `parquet:"claim_id"`
	// Counts the claim's outlines from 1.
	Version int32 `parquet:"version"`
	// The entity that the claim outlines, or last outlined.
	EntityID EntityID `parquet:"entity_id"`
	// `in_force`, `held`, `waiting`, `rejected`, `superseded`, `withdrawn` or `retired`.
	Status BoundaryStatus `parquet:"status,dict"`
	// Whether statistics use it: of the entity's versions in force, it has the highest confidence.
	Canonical bool `parquet:"canonical"`
	// The polygon, whole from one record.
	Geometry []byte `parquet:"geometry,optional"`
	// The box around the polygon.
	BBox *Box `parquet:"bbox"`
	// A hash of the polygon, by which changes are found.
	GeometryHash string `parquet:"geometry_hash"`
	// Its area on the WGS 84 ellipsoid, in square metres.
	AreaM2 float64 `parquet:"area_m2"`
	// The record that drew it.
	SourceID SourceID `parquet:"source_id"`
	// Where a person can see that record, if it is on the web.
	URL string `parquet:"url,optional"`
	// The party behind the record.
	Lineage string `parquet:"lineage,optional,dict"`
	// From 0 to 1: the trust in the record's geometry.
	Confidence float64 `parquet:"confidence"`
	// What the source tells of the edit that made it.
	Edit string `parquet:"edit,optional"`
	// The as-of date of the release that first had it, as YYYY-MM-DD.
	SeenOn string `parquet:"seen_on,dict"`
	// The as-of date on which it first came into force. Null if it never did.
	AdoptedOn string `parquet:"adopted_on,optional,dict"`
	// The version that it replaces, or would. Null for a claim's first.
	Replaces BoundaryID `parquet:"replaces,optional"`
	// The verdict on that change.
	VerdictID VerdictID `parquet:"verdict_id,optional"`
	// Why the change went to review: `changes_hands`, `opens_gap`, `opens_overlap`, `other_lineage` or `neighbour_held`.
	Doubts []string `parquet:"doubts,list"`
	// How many buildings the change moves in or out.
	Impact int32 `parquet:"impact"`
	// The versions of other claims that move the same border. They come into force together, and leave it together.
	MovesWith []BoundaryID `parquet:"moves_with,list"`
	// The decision on one of those that settled this change too.
	Follows EntryID `parquet:"follows,optional"`
	// The record's licence.
	Licence string `parquet:"licence,optional,dict"`
	// Whether the record may not be redistributed.
	Restricted bool `parquet:"restricted"`
}

// WKB implements Spatial.
func (b *Boundary) WKB() []byte { return b.Geometry }

// Seams is the table of the ground on which claims disagree.
var Seams = Table[Seam]{TableInfo{
	Name:   "seams",
	Row:    "the ground that two boundaries in force dispute",
	Public: true,
}}

// SeamKind is what two claims disagree about.
type SeamKind string

// The kinds of seam.
const (
	// SeamOverlap is ground that two places of like standing both claim.
	SeamOverlap SeamKind = "overlap"
	// SeamExtent is ground that one lineage gives to a place, and another does not.
	SeamExtent SeamKind = "extent"
)

// Seam is a row of Seams.
type Seam struct {
	// `overlap`, where two places both claim the ground, or `extent`, where only one of two outlines of one place does.
	Kind SeamKind `parquet:"kind,dict"`
	// The entity of the canonical claim.
	EntityID EntityID `parquet:"entity_id"`
	// The canonical claim, which statistics use, by its `id` in `boundaries`.
	BoundaryID BoundaryID `parquet:"boundary_id"`
	// Its record.
	SourceID SourceID `parquet:"source_id"`
	// The share of its area that is in both claims.
	Share float64 `parquet:"share"`
	// The entity of the other claim. For `extent`, the same entity.
	RivalEntityID EntityID `parquet:"rival_entity_id"`
	// The other claim, which search may use too.
	RivalBoundaryID BoundaryID `parquet:"rival_boundary_id"`
	// Its record.
	RivalSourceID SourceID `parquet:"rival_source_id"`
	// The share of its area that is in both claims.
	RivalShare float64 `parquet:"rival_share"`
	// The disputed ground. It derives from both claims, and is no place's geometry. Null if it could not be drawn.
	Geometry []byte `parquet:"geometry,optional"`
	// The box around it.
	BBox *Box `parquet:"bbox"`
	// Its area on the WGS 84 ellipsoid, in square metres.
	AreaM2 float64 `parquet:"area_m2"`
	// The licences of both claims, joined by ` AND `.
	Licence string `parquet:"licence,optional,dict"`
	// Whether either may not be redistributed.
	Restricted bool `parquet:"restricted"`
}

// WKB implements Spatial.
func (s *Seam) WKB() []byte { return s.Geometry }
