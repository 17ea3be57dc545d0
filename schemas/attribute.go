package schemas

// Attributes is the table of the value that each field of an entity takes.
var Attributes = Table[Attribute]{TableInfo{
	Name:   "attributes",
	Row:    "the winning value of a field of an active entity, with its own evidence",
	Public: true,
}}

// Attribute is a row of Attributes.
type Attribute struct {
	// The entity.
	EntityID EntityID `parquet:"entity_id"`
	// The field, such as `opening_hours`.
	FactType FactType `parquet:"fact_type,dict"`
	// The value, as its source writes it.
	Value string `parquet:"value"`
	// The value of a field that is a number.
	Number *float64 `parquet:"number"`
	// Whether the entity's type has such a field. A value that does not fit, as after a retype, is kept but not used.
	Fits bool `parquet:"fits"`
	// The score of the fact.
	Score float64 `parquet:"score"`
	// The as-of date of the release in which the field took this value, as YYYY-MM-DD.
	Since string `parquet:"since,dict"`
	// The record, document or ledger entry that states it.
	SourceID SourceID `parquet:"source_id"`
	// Where a person can see that, if it is on the web.
	URL string `parquet:"url,optional"`
	// What it says.
	Snippet string `parquet:"snippet"`
	// Its licence.
	Licence string `parquet:"licence,optional,dict"`
	// Whether it may not be redistributed.
	Restricted bool `parquet:"restricted"`
}

// Attachments is the table of what users have attached to entities.
var Attachments = Table[Attachment]{TableInfo{
	Name: "attachments",
	Row:  "something that a user attached to a place, such as a review of one criterion",
}}

// Attachment is a row of Attachments.
type Attachment struct {
	// `<source>/<id>`.
	ID SourceID `parquet:"id"`
	// The entity that it hangs on now, after any merge or demotion.
	EntityID EntityID `parquet:"entity_id"`
	// The entity that it was attached to, if that is another.
	MovedFrom EntityID `parquet:"moved_from,optional"`
	// What it is, such as `review` or `photo`.
	Kind string `parquet:"kind,dict"`
	// What a review rates, such as `gym`. Null for the place as a whole.
	Criterion string `parquet:"criterion,optional,dict"`
	// The rating, on the source's own scale.
	Rating *float64 `parquet:"rating"`
	// The text or the address.
	Text string `parquet:"text,optional"`
	// Whether the entity's type has such a kind and criterion. One that does not fit is kept but not used.
	Fits bool `parquet:"fits"`
}
