package schemas

// Queue is the table of the verdicts that wait for a person.
var Queue = Table[QueueItem]{TableInfo{
	Name: "queue",
	Row:  "a verdict in review, in the order in which it is asked",
}}

// QueueName is one of the queues, each of which needs its own skill.
type QueueName string

// The queues.
const (
	// QueueSemantic needs a person who knows the market.
	QueueSemantic QueueName = "semantic"
	// QueueBoundary needs a person who reads maps.
	QueueBoundary QueueName = "boundary"
	// QueuePitch needs an editor.
	QueuePitch QueueName = "pitch"
)

// QueueItem is a row of Queue.
type QueueItem struct {
	// The `id` of the verdict.
	VerdictID VerdictID `parquet:"verdict_id"`
	// The verdict's fact type.
	FactType FactType `parquet:"fact_type,dict"`
	// The verdict's basis. When it changes, the wait starts again.
	Basis string `parquet:"basis"`
	// The `verdict_id` of the first row of its question. Rival values of one field are one question.
	Question VerdictID `parquet:"question"`
	// `semantic`, `boundary` or `pitch`.
	Queue QueueName `parquet:"queue,dict"`
	// How many places the answer affects: at least 1.
	Impact int32 `parquet:"impact"`
	// The as-of date of the release since which it has waited, as YYYY-MM-DD.
	Since string `parquet:"since,dict"`
	// The last day on which an answer is on time, as YYYY-MM-DD. Null for the backlog.
	Due string `parquet:"due,optional,dict"`
	// Whether it came with a first load and is outside the sample of it that is asked. It is shown only on request.
	Backlog bool `parquet:"backlog"`
}

// Overdue reports whether the item is late on a day, given as YYYY-MM-DD.
func (q *QueueItem) Overdue(day string) bool {
	return q.Due != "" && q.Due < day
}
