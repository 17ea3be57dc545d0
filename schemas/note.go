package schemas

import _ "embed" // for PublicationSchema

// PublicationSchema is the JSON Schema of the documents in site/notes.
//
//go:embed publication.schema.json
var PublicationSchema string

// Notes is the table of every note ever published. The registry keeps it, so no revision is used twice.
var Notes = Table[Note]{TableInfo{
	Name:   "notes",
	Row:    "a note in site/notes, at its latest revision",
	Public: true,
}}

// Note is a row of Notes.
type Note struct {
	// The note's id, and the stem of its file.
	ContentID string `parquet:"content_id"`
	// 1 at first, and one more at each change.
	Revision int32 `parquet:"revision"`
	// `publish`, or `retract` for a note whose places or area have gone.
	Action string `parquet:"action,dict"`
	// The as-of date of the release that made this revision, as YYYY-MM-DD.
	RevisedOn string `parquet:"revised_on,dict"`
	// A hash of the note, its revision and dates aside.
	Digest string `parquet:"digest"`
	// The note's title.
	Title string `parquet:"title"`
	// The category of its places, such as `cafes`, or `merchants` for a merchant's own claims.
	Category string `parquet:"category,dict"`
	// The boundary that they lie in. Null for the whole market, and for a merchant's note.
	Area SourceID `parquet:"area,optional"`
	// The merchant whose own claims it holds, with the origin `official`. Null for a list of places.
	Merchant EntityID `parquet:"merchant,optional"`
	// How many named places of the category the area has, shown or not.
	Places int32 `parquet:"places"`
	// How many of those have opening hours.
	WithHours int32 `parquet:"with_hours"`
	// How many have a website.
	WithWebsite int32 `parquet:"with_website"`
	// How many have a street or a house number.
	WithStreet int32 `parquet:"with_street"`
}

// Posts is the table of other publishers' documents. The registry keeps it, so an older revision never returns.
var Posts = Table[Post]{TableInfo{
	Name:   "posts",
	Row:    "another publisher's document that has ever joined the feed, at its latest revision",
	Public: true,
}}

// Post is a row of Posts.
type Post struct {
	// The publisher's folder under site/notes/by.
	Publisher string `parquet:"publisher,dict"`
	// The document's id, which is unique only within its publisher.
	ContentID string `parquet:"content_id"`
	// The revision, as the publisher numbers it.
	Revision int64 `parquet:"revision"`
	// `publish` or `retract`.
	Action string `parquet:"action,dict"`
	// The day on which a newsroom took this revision, or else the as-of date of the first release that had it, as YYYY-MM-DD.
	RevisedOn string `parquet:"revised_on,dict"`
	// A hash of the document.
	Digest string `parquet:"digest"`
	// Its title. A retraction keeps the last one.
	Title string `parquet:"title,optional"`
	// Whether this release's site has it.
	Listed bool `parquet:"listed"`
}

// MerchantAnswers is the table of what the sheet of merchants' answers says.
var MerchantAnswers = Table[MerchantAnswer]{TableInfo{
	Name:   "merchant_answers",
	Row:    "a merchant's own answer that is in force; nobody has checked it",
	Public: true,
}}

// MerchantAnswer is a row of MerchantAnswers.
type MerchantAnswer struct {
	// The merchant.
	EntityID EntityID `parquet:"entity_id"`
	// The question's label, such as `Wi-Fi`, or `About` for the merchant's description of itself.
	Question string `parquet:"question,dict"`
	// The answer, as written.
	Answer string `parquet:"answer"`
	// `<the sheet's stem>/<the place, as the sheet names it>`.
	SourceID SourceID `parquet:"source_id"`
	// Where a person can see it, if it is on the web.
	URL string `parquet:"url,optional"`
}
