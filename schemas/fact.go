package schemas

// Facts is the table of the values that sources state for the fields of places.
var Facts = Table[Fact]{TableInfo{
	Name: "facts",
	Row:  "a value that a source states for a field of a place, with its score and its evidence",
}}

// Facet is a side of a place that has a confidence of its own.
type Facet string

// The facets.
const (
	FacetSemantic   Facet = "semantic"
	FacetGeographic Facet = "geographic"
)

// The fact types that shape the graph. data/facts lists the others.
const (
	FactName  FactType = "name"
	FactAlias FactType = "alias"
	// FactEntityType is the kind of place, in the source's own words.
	FactEntityType FactType = "type"
	// FactParent and FactDeveloper name another place, by its name or an id.
	FactParent    FactType = "parent"
	FactDeveloper FactType = "developer"
	// FactLocation is a point, as "latitude,longitude".
	FactLocation FactType = "location"
)

// ChannelCurator is the channel of a person's own statement, which outranks every other.
const ChannelCurator = "curator"

// Fact is a row of Facts.
type Fact struct {
	// The record of the place. A place that only a fact file or the ledger knows has a source id of theirs.
	Subject SourceID `parquet:"subject"`
	// The entity, where the fact was stated about one. It outranks the subject.
	EntityID EntityID `parquet:"entity_id,optional"`
	// The field, such as `opening_hours`.
	FactType FactType `parquet:"fact_type,dict"`
	// The language of a name or an alias.
	Language string `parquet:"language,optional,dict"`
	// `semantic` or `geographic`.
	Facet Facet `parquet:"facet,dict"`
	// The value, as its best source writes it. It is empty where a curator withdrew the field.
	Value string `parquet:"value"`
	// From 0 to 1. For a source's undisputed word, the trust in its channel.
	Score float64 `parquet:"score"`
	// `accept`, `review` or `reject`.
	Region Region `parquet:"region,dict"`
	// Whether this is the accepted value that the field takes, or one of them if it takes several.
	Winner bool `parquet:"winner"`
	// The row of `verdicts` with its terms and all its evidence. Null for a trusted source's undisputed word.
	VerdictID VerdictID `parquet:"verdict_id,optional"`
	// The channel whose prior it took.
	Channel string `parquet:"channel,dict"`
	// The record, document or ledger entry that states it best.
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
