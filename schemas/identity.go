package schemas

// IDs is the table that follows each source record from night to night. The registry keeps it, so no id is used twice.
var IDs = Table[Identity]{TableInfo{
	Name: "ids",
	Row:  "a source record, followed through renames and redraws, with the id that is reserved for it",
}}

// Identity is a row of IDs.
type Identity struct {
	// A hash of the record's first source id and a generation number. An entity takes the id of one of its records.
	ID EntityID `parquet:"id"`
	// Whether the record is in tonight's sources.
	Present bool `parquet:"present"`
	// The as-of date of the first release in which this was an entity's id. Null if it never was.
	PublishedOn string `parquet:"published_on,optional,dict"`
	// Of the published ids of one entity, that with the lowest number is used.
	Seniority int32 `parquet:"seniority,optional"`
	// The id of its entity before any operation. Null where that is its own.
	Group EntityID `parquet:"group,optional"`
	// For a record that has gone, the record with which its id stays.
	Heir EntityID `parquet:"heir,optional"`
	// What the record was called before.
	FormerNames []string `parquet:"former_names,list"`
	// The record as it was last seen.
	Seen Sighting `parquet:"seen"`
}

// Sighting is what a record is recognised by.
type Sighting struct {
	// Its source id.
	SourceID SourceID `parquet:"source_id"`
	// Its type.
	Type EntityType `parquet:"type,dict"`
	// Whether it is a building, or a POI that is mapped as one.
	Building bool `parquet:"building"`
	// Its category.
	Category string `parquet:"category,optional,dict"`
	// Its name.
	Name string `parquet:"name,optional"`
	// Its other names, joined by `;`.
	OtherNames string `parquet:"other_names,optional"`
	// Its slug.
	Slug string `parquet:"slug,optional"`
	// Whether it has a position.
	Located bool `parquet:"located"`
	// Its longitude, or 0.
	Lon float64 `parquet:"lon"`
	// Its latitude, or 0.
	Lat float64 `parquet:"lat"`
	// The radius of a circle of its area, or its guessed reach, in metres.
	RadiusM float32 `parquet:"radius_m"`
	// Its telephone number.
	Phone string `parquet:"phone,optional"`
	// Its website.
	Website string `parquet:"website,optional"`
	// Its Wikidata id.
	Wikidata string `parquet:"wikidata,optional"`
	// Its brand.
	Brand string `parquet:"brand,optional"`
	// Its cuisine.
	Cuisine string `parquet:"cuisine,optional"`
	// Its licence.
	Licence string `parquet:"licence,optional,dict"`
	// Whether it may not be redistributed.
	Restricted bool `parquet:"restricted"`
}

// Successions is the table behind the `same_entity` verdicts. The registry keeps it, so a person can overturn one later.
var Successions = Table[Succession]{TableInfo{
	Name: "successions",
	Row:  "a new or changed record that may be the place that an earlier one was",
}}

// Succession is a row of Successions.
type Succession struct {
	// The row of `ids` of the earlier record.
	FromID EntityID `parquet:"from_id"`
	// The row of the later one. It is the same if the later one took it over.
	ToID EntityID `parquet:"to_id"`
	// What adds up to the score.
	Terms []Term `parquet:"terms,list"`
	// The earlier record, with the columns of `ids.seen`.
	Before Sighting `parquet:"before"`
	// The later record, likewise.
	After Sighting `parquet:"after"`
}
