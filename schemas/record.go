package schemas

// Records is the table of rows read from a market's own tables.
var Records = Table[Record]{TableInfo{
	Name: "records",
	Row:  "a place as one of the market's table sources states it",
}}

// Record is a row of Records.
type Record struct {
	// `<source>/<id>`.
	SourceID SourceID `parquet:"source_id"`
	// The name of the table source.
	Source string `parquet:"source,dict"`
	// The row's id in its own file, or its number if the file has no id column.
	ID string `parquet:"id"`
	// The `name` column, or where that is empty, one of `names`.
	Name string `parquet:"name,optional"`
	// The `name_<language>` columns, by language.
	Names map[string]string `parquet:"names"`
	// The kind of place, in the source's own words.
	Type string `parquet:"type,optional,dict"`
	// The place that it lies in, as the source names it.
	Parent string `parquet:"parent,optional"`
	// The longitude of the row, or of a label point on its geometry.
	Lon *float64 `parquet:"lon"`
	// The latitude of that point.
	Lat *float64 `parquet:"lat"`
	// The street address.
	Address string `parquet:"address,optional"`
	// The postcode, with any leading zeros.
	Postcode string `parquet:"postcode,optional"`
	// The telephone number, as written.
	Phone string `parquet:"phone,optional"`
	// The web address, as written.
	Website string `parquet:"website,optional"`
	// The category, in the source's own words.
	Category string `parquet:"category,optional,dict"`
	// The Wikidata id.
	Wikidata string `parquet:"wikidata,optional"`
	// Every other column that has a value, by header.
	Attributes map[string]string `parquet:"attributes"`
	// The row's shape or point in WGS 84.
	Geometry []byte `parquet:"geometry,optional"`
	// The box around the geometry.
	BBox *Box `parquet:"bbox"`
	// The channel that the source belongs to, which sets the trust in its facts.
	Channel string `parquet:"channel,optional,dict"`
	// The party or lineage behind the source. Sources of one family never corroborate each other.
	Family string `parquet:"family,optional,dict"`
	// The source's licence, as configured.
	Licence string `parquet:"licence,optional,dict"`
	// Whether the source may not be redistributed.
	Restricted bool `parquet:"restricted"`
}

// WKB implements Spatial.
func (r *Record) WKB() []byte { return r.Geometry }
