package schemas

// SearchIndex is the table that holds the compiled alias index.
var SearchIndex = Table[IndexPart]{TableInfo{
	Name: "search_index",
	Row:  "an array of the compiled alias index, for `placegate resolve` to read; its layout may change in any version",
}}

// IndexPart is a row of SearchIndex.
type IndexPart struct {
	// What the array holds.
	Part string `parquet:"part"`
	// Its bytes.
	Content Blob `parquet:"content"`
}
