package schemas

// Segments is the table of the parts of the archive, which holds every document with an index of its passages.
// The view `archive` has the documents themselves.
var Segments = Table[Segment]{TableInfo{
	Name: "segments",
	Row:  "a folder under archive/ whose documents never change",
}}

// Segment is a row of Segments.
type Segment struct {
	// The name of its folder. A later segment has a higher number.
	Name string `parquet:"name"`
	// The version of its index's format.
	Format int32 `parquet:"format"`
	// The rows of its `documents.parquet`.
	Documents int32 `parquet:"documents"`
	// The passages of those documents.
	Passages int32 `parquet:"passages"`
	// The size of their text.
	TextBytes int64 `parquet:"text_bytes"`
	// The rows, counted from 0, of the documents that have since been changed or withdrawn.
	Withdrawn []int32 `parquet:"withdrawn,list"`
	// The model that embedded its passages.
	Model string `parquet:"model,optional"`
	// How many of its passages have a vector.
	Embedded int32 `parquet:"embedded"`
}
