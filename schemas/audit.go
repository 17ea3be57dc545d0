package schemas

// AuditSamples is the table of verdicts drawn for a blind audit.
var AuditSamples = Table[AuditSample]{TableInfo{
	Name: "audit_samples",
	Row:  "a verdict drawn at random for audit",
}}

// AuditQuestion is what an auditor is asked about a verdict.
type AuditQuestion string

// The questions. Each is answered yes or no.
const (
	// AuditCorrect asks whether the conclusion is true.
	AuditCorrect AuditQuestion = "correct"
	// AuditEntailed asks whether the snippet of an accepted, grounded fact supports its value.
	AuditEntailed AuditQuestion = "entailed"
	// AuditDemoted asks whether a conclusion is true, of one that an automated reviewer demoted.
	AuditDemoted AuditQuestion = "demoted"
	// AuditCollapsed asks whether the sources that were counted as one do derive from one another.
	AuditCollapsed AuditQuestion = "collapsed"
)

// AuditSample is a row of AuditSamples.
type AuditSample struct {
	// The `id` of the verdict.
	VerdictID VerdictID `parquet:"verdict_id"`
	// The verdict's fact type.
	FactType FactType `parquet:"fact_type,dict"`
	// The region that the verdict was routed to.
	Region Region `parquet:"region,dict"`
	// The share of the verdicts of this fact type and region that was drawn. A sample stands for its inverse.
	InclusionProbability float64 `parquet:"inclusion_probability"`
	// What the auditor is asked: `correct`, `entailed`, `demoted` or `collapsed`. Each question has its own draw.
	Question AuditQuestion `parquet:"question,dict"`
	// How many people should label it: 2 for the share that measures their agreement, otherwise 1.
	Labellers int32 `parquet:"labellers"`
}
