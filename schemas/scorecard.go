package schemas

// Measures is the table through which any stage puts figures on the scorecard.
var Measures = Table[Measure]{TableInfo{
	Name:   "measures",
	Row:    "a figure that a stage hands to the scorecard; a release in which none does has no such file",
	Joined: true,
}}

// Scorecard is the table of how well the gate works, tonight and before.
var Scorecard = Table[ScorecardRow]{TableInfo{
	Name: "scorecard",
	Row:  "a figure of this release or of an earlier one",
}}

// MeasureName names a kind of figure. data/scorecard lists those that the scorecard expects, and a stage may add others.
type MeasureName string

// MeasureModelCost is what the models behind a release's verdicts cost, in the scorecard's currency. It enters the cost of a fact.
const MeasureModelCost MeasureName = "model_cost"

// Unit says how to read a figure.
type Unit string

// The units.
const (
	UnitShare   Unit = "share"
	UnitCount   Unit = "count"
	UnitNumber  Unit = "number"
	UnitSeconds Unit = "seconds"
	UnitDays    Unit = "days"
	UnitMoney   Unit = "money"
	// UnitFlag is 1 for yes and 0 for no.
	UnitFlag Unit = "flag"
)

// Measure is a row of Measures.
type Measure struct {
	// What is measured, such as `anchor_coverage`.
	Name MeasureName `parquet:"measure,dict"`
	// The fact type. Null for the whole market.
	FactType FactType `parquet:"fact_type,optional,dict"`
	// Any other division, such as a queue, a channel or a type of entity.
	Slice string `parquet:"slice,optional,dict"`
	// The figure. Null if it is not measured.
	Value *float64 `parquet:"value"`
	// `share` (0 to 1), `count`, `number`, `seconds`, `days`, `money` or `flag` (1 or 0).
	Unit Unit `parquet:"unit,dict"`
	// Its one-sided 95% lower bound, if it comes from a sample.
	Lower *float64 `parquet:"lower"`
	// Its one-sided 95% upper bound.
	Upper *float64 `parquet:"upper"`
	// How many labels, answers or trials it rests on, if it comes from such.
	Observations int64 `parquet:"observations,optional"`
	// What a reader should know of it.
	Note string `parquet:"note,optional,dict"`
}

// ScorecardRow is a row of Scorecard.
type ScorecardRow struct {
	// The date of the release that it describes, as YYYY-MM-DD. The last release of a day stands for it.
	AsOf string `parquet:"as_of,dict"`
	// What is measured, such as `accept_error`.
	Name MeasureName `parquet:"measure,dict"`
	// The fact type. Null for the whole market.
	FactType FactType `parquet:"fact_type,optional,dict"`
	// Any other division, such as a queue.
	Slice string `parquet:"slice,optional,dict"`
	// The figure. Null if it is not measured; such rows are kept only for the release's own date.
	Value *float64 `parquet:"value"`
	// As in `measures`.
	Unit Unit `parquet:"unit,dict"`
	// Its one-sided 95% lower bound, if it comes from a sample.
	Lower *float64 `parquet:"lower"`
	// Its one-sided 95% upper bound.
	Upper *float64 `parquet:"upper"`
	// How many labels, answers or trials it rests on, if it comes from such.
	Observations int64 `parquet:"observations,optional"`
	// What a reader should know of it.
	Note string `parquet:"note,optional,dict"`
}
