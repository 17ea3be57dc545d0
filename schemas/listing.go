package schemas

// Listings is the table of the listings that were checked. It is also what `placegate check` writes.
var Listings = Table[Listing]{TableInfo{
	Name: "listings",
	Row:  "a checked listing, in the order of its feed",
}}

// FactListing says that a listing is where it claims to be. Its value is the claimed location, as written.
const FactListing FactType = "listing"

// ListingSource returns the source id of a listing. It does not depend on the file, so a decision holds wherever the listing is checked.
func ListingSource(id string) SourceID {
	return SourceID("listings/" + id)
}

// UnitType is a kind of property, such as "apartment". data/listings lists them.
type UnitType string

// Anchor is how the graph knows which building a listing is in.
type Anchor string

// The anchors.
const (
	AnchorBuilding Anchor = "building"
	AnchorEntrance Anchor = "entrance"
	AnchorRegistry Anchor = "registry"
)

// Listing is a row of Listings.
type Listing struct {
	// The listing's own id, or with none, its row's number.
	ID string `parquet:"id" json:"id"`
	// `accept`, `review` or `reject`.
	Region Region `parquet:"region,dict" json:"region"`
	// From 0 to 1: how well its claims agree with each other and with the graph.
	Score float64 `parquet:"score" json:"score"`
	// Stable codes for what was found, the gravest first. docs/listings.md lists them.
	Reasons []Reason `parquet:"reasons,list" json:"reasons"`
	// The building that it is anchored to, or with none, the place that it claims.
	EntityID EntityID `parquet:"entity_id,optional" json:"entity_id,omitempty"`
	// The likely right place, for a listing that is not accepted or that names none.
	SuggestedID EntityID `parquet:"suggested_id,optional" json:"suggested_id,omitempty"`
	// What to tell the lister.
	Message string `parquet:"message" json:"message"`
	// `building`, `entrance` or `registry`. Null with no anchor.
	Anchor Anchor `parquet:"anchor,optional,dict" json:"anchor,omitempty"`
	// The place that its `location` names.
	ClaimedID EntityID `parquet:"claimed_id,optional" json:"claimed_id,omitempty"`
	// Who listed it.
	Lister string `parquet:"lister,optional" json:"lister,omitempty"`
	// The longitude of its pin, which is the lister's claim.
	Lon *float64 `parquet:"lon" json:"lon,omitempty"`
	// The latitude of its pin.
	Lat *float64 `parquet:"lat" json:"lat,omitempty"`
	// Its kind of unit, such as `apartment` or `villa`.
	UnitType UnitType `parquet:"unit_type,optional,dict" json:"unit_type,omitempty"`
	// Its bedrooms. A studio has 0.
	Bedrooms *int32 `parquet:"bedrooms" json:"bedrooms,omitempty"`
	// Its floor area in square metres.
	SizeM2 float64 `parquet:"size_m2,optional" json:"size_m2,omitempty"`
	// The `id` of its verdict. Only those of the nightly feed are in `verdicts`.
	VerdictID VerdictID `parquet:"verdict_id" json:"verdict_id"`
	// What adds up to the score.
	Terms []Term `parquet:"terms,list" json:"terms"`
}

// Listers is the table of the trust in each lister.
var Listers = Table[Lister]{TableInfo{
	Name: "listers",
	Row:  "a lister who is in the feed, or has misplaced a listing",
}}

// Lister is a row of Listers.
type Lister struct {
	// The lister, in lower case.
	Lister string `parquet:"lister"`
	// Their listings in tonight's feed.
	Listings int64 `parquet:"listings"`
	// How many of those are not accepted.
	Flagged int64 `parquet:"flagged"`
	// How many of their listings a person has ever found to be misplaced.
	Misplacements int64 `parquet:"misplacements"`
	// From 0 to 1: the factor on the odds of their listings, as of the release's date.
	Trust float64 `parquet:"trust"`
}

// Misplacements is the table behind the trust in listers. It remembers whose a listing was after it has left the feed.
var Misplacements = Table[Misplacement]{TableInfo{
	Name: "misplacements",
	Row:  "a listing that a curator or an auditor found to be wrong",
}}

// Misplacement is a row of Misplacements.
type Misplacement struct {
	// The verdict that was answered.
	VerdictID VerdictID `parquet:"verdict_id"`
	// The lister, in lower case.
	Lister string `parquet:"lister"`
	// The day of the answer, as YYYY-MM-DD.
	Date string `parquet:"date"`
	// Whether the answer still stands. One that was undone costs no trust.
	InForce bool `parquet:"in_force"`
}

// AreaStats is the table of each place's accepted listings and transactions.
var AreaStats = Table[AreaStat]{TableInfo{
	Name: "area_stats",
	Row:  "the accepted listings and the transactions of an area, a community or a development, each counted under its canonical parents",
}}

// AreaStat is a row of AreaStats.
type AreaStat struct {
	// The place.
	EntityID EntityID `parquet:"entity_id"`
	// Its name.
	Name string `parquet:"name,optional"`
	// The `id` in `boundaries` of the version that they were counted under. Null for a place with no outline.
	BoundaryID BoundaryID `parquet:"boundary_id,optional"`
	// Its accepted listings, with those of the places in it.
	Listings int64 `parquet:"listings"`
	// Those that are in none of the places in it. This column adds up to the market's total.
	OwnListings int64 `parquet:"own_listings"`
	// Its registered transactions, with those of the places in it.
	Transactions int64 `parquet:"transactions"`
}

// UnitMixes is the table of the units that are known to exist in each place.
var UnitMixes = Table[UnitMix]{TableInfo{
	Name: "unit_mix",
	Row:  "the units of one type and number of bedrooms that one kind of source shows in a place, or in the places in it",
}}

// UnitBasis is the kind of source that shows a unit.
type UnitBasis string

// The bases.
const (
	UnitsRegistered UnitBasis = "registry"
	UnitsStated     UnitBasis = "stated"
	UnitsMapped     UnitBasis = "map"
	UnitsListed     UnitBasis = "listings"
	UnitsReviewed   UnitBasis = "reviewed"
)

// UnitMix is a row of UnitMixes.
type UnitMix struct {
	// The place.
	EntityID EntityID `parquet:"entity_id"`
	// `registry` (transactions), `stated` (a `unit_mix` attribute), `map` (buildings' categories), `listings` (those that the gate
	// accepted) or `reviewed` (those that a person did).
	Basis UnitBasis `parquet:"basis,dict"`
	// The kind of unit. Null where the source does not say, as for a building with no category.
	UnitType UnitType `parquet:"unit_type,optional,dict"`
	// The bedrooms. A studio has 0. Null where the source does not say.
	Bedrooms *int32 `parquet:"bedrooms"`
	// How many transactions, statements, buildings or listings show it.
	Count int64 `parquet:"count"`
	// The smallest of them, in square metres.
	MinSizeM2 float64 `parquet:"min_size_m2,optional"`
	// The largest.
	MaxSizeM2 float64 `parquet:"max_size_m2,optional"`
}
