package schemas

// Changes is the table of what differs from the previous release.
var Changes = Table[Change]{TableInfo{
	Name:   "changes",
	Row:    "a way in which an entity differs from the previous release",
	Public: true,
}}

// ChangeKind is what happened to an entity.
type ChangeKind string

// The kinds of change.
const (
	ChangeAdded   ChangeKind = "added"
	ChangeChanged ChangeKind = "changed"
	ChangeMerged  ChangeKind = "merged"
	ChangeSplit   ChangeKind = "split"
	ChangeRetired ChangeKind = "retired"
	ChangeDemoted ChangeKind = "demoted"
	// ChangeRestored is an id that is active again.
	ChangeRestored ChangeKind = "restored"
)

// Change is a row of Changes.
type Change struct {
	// The entity.
	EntityID EntityID `parquet:"entity_id" json:"entity_id"`
	// `added`, `changed`, `merged`, `split`, `retired`, `demoted`, or `restored` for an id that is active again.
	Change ChangeKind `parquet:"change,dict" json:"change"`
	// The entity's type.
	Type EntityType `parquet:"type,dict" json:"type"`
	// Its name.
	Name string `parquet:"name,optional" json:"name,omitempty"`
	// Where a merged or demoted id now leads, or the entity that a split made.
	SuccessorID EntityID `parquet:"successor_id,optional" json:"successor_id,omitempty"`
	// What changed: a column of `entities`, an attribute, or `alias`.
	Field string `parquet:"field,optional,dict" json:"field,omitempty"`
	// Its value in the previous release.
	Before string `parquet:"before,optional" json:"before,omitempty"`
	// Its value now.
	After string `parquet:"after,optional" json:"after,omitempty"`
	// Whether the row shows something that may not be redistributed.
	Restricted bool `parquet:"restricted" json:"restricted,omitempty"`
}
