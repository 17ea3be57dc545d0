package schemas

// Inquiries is the table of what the research cascade has looked for. It keeps the rows of earlier nights.
var Inquiries = Table[Inquiry]{TableInfo{
	Name: "inquiries",
	Row:  "a step of the research cascade for one place or query, with what came of it",
}}

// Trigger is what starts research on a place.
type Trigger string

// The triggers, the most urgent first.
const (
	TriggerCorrection Trigger = "correction"
	TriggerCreation   Trigger = "creation"
	TriggerQuery      Trigger = "query"
	TriggerFlag       Trigger = "flag"
)

// Step is where the cascade looks.
type Step string

// The steps, the cheapest first.
const (
	StepMap           Step = "map"
	StepSearch        Step = "search"
	StepDeveloperSite Step = "developer_site"
	StepOwnSite       Step = "own_site"
)

// Outcome is what came of a step.
type Outcome string

// The outcomes.
const (
	OutcomeFound  Outcome = "FOUND"
	OutcomeNoData Outcome = "NO_DATA"
	// OutcomeFailed is a step whose source could not be reached, so nothing is known of what it holds.
	OutcomeFailed Outcome = "FAILED"
)

// Inquiry is a row of Inquiries.
type Inquiry struct {
	// The entity. Null for a query that nothing answers.
	EntityID EntityID `parquet:"entity_id,optional"`
	// Its name, or the query.
	Name string `parquet:"name"`
	// `correction`, `flag`, `query` or `creation`.
	Trigger Trigger `parquet:"trigger,dict"`
	// What set it off: a ledger entry, a field in review, or a website. Each is followed up once.
	Cause string `parquet:"cause,optional"`
	// The as-of date of the release that asked, as YYYY-MM-DD.
	AskedOn string `parquet:"asked_on,dict"`
	// `map`, `search`, `developer_site` or `own_site`.
	Step Step `parquet:"step,dict"`
	// The search's words, or the site's address.
	Request string `parquet:"request,optional"`
	// `FOUND` if it gave a field that was wanted, `NO_DATA` if not, and `FAILED` if the source could not be reached.
	Outcome Outcome `parquet:"outcome,dict"`
	// The fields that were wanted of it.
	Wanted []FactType `parquet:"wanted,list"`
	// Those that it gave.
	Found []FactType `parquet:"found,list"`
	// The `id` of each document that it read.
	DocumentIDs []DocumentID `parquet:"document_ids,list"`
	// The tokens that models read and wrote for those.
	Tokens int64 `parquet:"tokens"`
	// What they cost, at the configured prices.
	Cost float64 `parquet:"cost"`
}
