package schemas

// ResearchSource starts the source ids of the places that research announces, "research/<key>", and of its documents,
// "research/document/<id>".
const ResearchSource = "research"

// Readings is the table of what documents were read to state. The facts stage scores them.
var Readings = Table[Reading]{TableInfo{
	Name: "readings",
	Row:  "a value that was read from a document, before it is checked and scored",
}}

// Reading is a row of Readings.
type Reading struct {
	// The `id` of an entity, or the key of a place that documents announce, whose record is `research/<key>`.
	Subject string `parquet:"subject"`
	// The field, such as `delivery_date`.
	FactType FactType `parquet:"fact_type,dict"`
	// The value.
	Value string `parquet:"value"`
	// The language of a name or an alias.
	Language string `parquet:"language,optional,dict"`
	// The `id` in `documents`.
	DocumentID DocumentID `parquet:"document_id"`
	// The words that are said to hold the value.
	Snippet string `parquet:"snippet,optional"`
	// The page of a PDF that they are on, from 1.
	Page int32 `parquet:"page,optional"`
	// The hash under which the evidence store keeps an image of that part of the page.
	Crop string `parquet:"crop,optional"`
	// How it was read, such as `markup` or `model`.
	Method string `parquet:"method,dict"`
	// How often that method reads this field rightly, from 0 to 1, as measured on labelled samples.
	Accuracy float64 `parquet:"accuracy"`
	// The bits that the automated reviewer takes off its score.
	Demotion float64 `parquet:"demotion,optional"`
	// Why.
	Reason string `parquet:"reason,optional"`
}
