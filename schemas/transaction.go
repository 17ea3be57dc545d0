package schemas

// Deeds is the table of rows read from a market's registers of transactions.
var Deeds = Table[Deed]{TableInfo{
	Name: "deeds",
	Row:  "a property transaction as one of the market's registry sources states it",
}}

// Deed is a row of Deeds.
type Deed struct {
	// `<source>/<id>`.
	SourceID SourceID `parquet:"source_id"`
	// The register's own number for it, by which a listing can cite it. Null if the register gives none.
	Number string `parquet:"number,optional"`
	// When it was registered: YYYY-MM-DD or YYYY, or as written if the order of day and month is not plain.
	Date string `parquet:"date,optional,dict"`
	// The register's word for it, such as `Sales`.
	Kind string `parquet:"kind,optional,dict"`
	// The record of its community, where the register gives an id.
	CommunitySource SourceID `parquet:"community_source,optional,dict"`
	// The name of its community.
	Community string `parquet:"community,optional,dict"`
	// The name of the wider project.
	Project string `parquet:"project,optional,dict"`
	// The record that was made for its building.
	BuildingSource SourceID `parquet:"building_source,optional,dict"`
	// The kind of unit.
	UnitType UnitType `parquet:"unit_type,optional,dict"`
	// Its bedrooms. A studio has 0.
	Bedrooms *int32 `parquet:"bedrooms"`
	// Its area in square metres.
	SizeM2 float64 `parquet:"size_m2,optional"`
	// Its price, in the register's currency.
	Price float64 `parquet:"price,optional"`
	// Whether the register may not be redistributed.
	Restricted bool `parquet:"restricted"`
}

// Transactions is the table of each place's history of transactions.
var Transactions = Table[Transaction]{TableInfo{
	Name: "transactions",
	Row:  "a row of `deeds` with the entities that it belongs to",
}}

// Transaction is a row of Transactions.
type Transaction struct {
	// The row of `deeds`.
	SourceID SourceID `parquet:"source_id"`
	// Its community. Null if the graph has none of that id or name.
	CommunityID EntityID `parquet:"community_id,optional,dict"`
	// Its wider project, where one place has that name.
	ProjectID EntityID `parquet:"project_id,optional,dict"`
	// Its building.
	BuildingID EntityID `parquet:"building_id,optional,dict"`
	// As in `deeds`.
	Date string `parquet:"date,optional,dict"`
	// As in `deeds`.
	Kind string `parquet:"kind,optional,dict"`
	// As in `deeds`.
	UnitType UnitType `parquet:"unit_type,optional,dict"`
	// As in `deeds`.
	Bedrooms *int32 `parquet:"bedrooms"`
	// As in `deeds`.
	SizeM2 float64 `parquet:"size_m2,optional"`
	// As in `deeds`.
	Price float64 `parquet:"price,optional"`
}
