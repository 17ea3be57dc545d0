package schemas

// SearchIndex is the table that holds the compiled alias index.
var SearchIndex = Table[IndexPart]{TableInfo{
	Name: "search_index",
	Row:  "a piece of an array of the compiled alias index, for `placegate resolve` to read; its layout may change in any version",
}}

// IndexPart is a row of SearchIndex.
type IndexPart struct {
	// What the array holds.
	Part string `parquet:"part"`
	// The array's next bytes.
	Content Blob `parquet:"content"`
}

// FactSearchAlias says that people who search for its value mean its subject.
const FactSearchAlias FactType = "search_alias"

// QueryLeads is the table of what people search for in vain.
var QueryLeads = Table[QueryLead]{TableInfo{
	Name: "query_leads",
	Row:  "a frequent query of the click log that has no good answer and no click, the most frequent first",
}}

// QueryLead is a row of QueryLeads.
type QueryLead struct {
	// Its commonest spelling, in lower case.
	Query string `parquet:"query"`
	// How often it was searched for. A session counts once.
	Searches int64 `parquet:"searches"`
	// The weak answer that it has, if any.
	NearestID EntityID `parquet:"nearest_id,optional"`
}
