// Package schemas declares the tables of a release, the type of their rows, and the JSON Schemas of the published documents.
//
// The comments on the row types are the source of docs/tables.md. A column marked optional is null when its Go value
// is the zero value.
package schemas

// TableInfo describes a table apart from the type of its rows.
type TableInfo struct {
	// Name is the name of the table's view and the stem of its file.
	Name string
	// Row completes the sentence "A row is ...".
	Row string
	// Public tables may leave the workspace; the others may not.
	Public bool
	// Joined tables take one part from each stage that writes them. Any other table has one writer.
	Joined bool
}

// FileName is the name of the table's file in a release.
func (t TableInfo) FileName() string {
	return t.Name + ".parquet"
}

// Table is a table whose rows are of type Row.
type Table[Row any] struct {
	TableInfo
}

// Box is a bounding box in degrees, rounded outward to float32. It is the GeoParquet covering of a geometry column.
type Box struct {
	XMin float32 `parquet:"xmin" json:"xmin"`
	YMin float32 `parquet:"ymin" json:"ymin"`
	XMax float32 `parquet:"xmax" json:"xmax"`
	YMax float32 `parquet:"ymax" json:"ymax"`
}

// Spatial is a row with a geometry column. Its table is written as GeoParquet.
type Spatial interface {
	// WKB returns the row's geometry, or nil if it has none.
	WKB() []byte
}

// SourceID names a source record: "node/1", "way/2", "relation/3" or "<source name>/<row id>".
type SourceID string

// Blob is bytes that are not the table's geometry.
type Blob = []byte

// OSMLicence is the licence of OpenStreetMap's data, as an SPDX identifier.
const OSMLicence = "ODbL-1.0"
