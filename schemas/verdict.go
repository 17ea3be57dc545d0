package schemas

import "slices"

// Verdicts is the table of every conclusion that went through the gate.
var Verdicts = Table[Verdict]{TableInfo{
	Name:   "verdicts",
	Row:    "a conclusion, with its score, its gate region and its evidence",
	Joined: true,
}}

// Region is where the gate sends a conclusion.
type Region string

// The regions of the gate. Only what is accepted is applied.
const (
	RegionAccept Region = "accept"
	RegionReview Region = "review"
	RegionReject Region = "reject"
)

// Ruling is what overrode a verdict's score.
type Ruling string

// The rulings.
const (
	// RulingDecision is a curator's answer, to this verdict or to a rival one.
	RulingDecision Ruling = "decision"
	// RulingAudit sends to review a verdict that an auditor found to be in the wrong region.
	RulingAudit Ruling = "audit"
	// RulingSuspended sends to review a verdict whose fact type has lost auto-accept.
	RulingSuspended Ruling = "suspended"
)

// FactType is a kind of conclusion. Thresholds and audits are kept by fact type.
type FactType string

// VerdictID is a hash of a verdict's fact type, subject and value, so a conclusion keeps its id from night to night.
type VerdictID string

// Verdict is a row of Verdicts.
type Verdict struct {
	// A hash of the fact type, the subject and the value.
	ID VerdictID `parquet:"id"`
	// The source record that the conclusion is about.
	Subject SourceID `parquet:"subject"`
	// The kind of conclusion, such as `same_place`.
	FactType FactType `parquet:"fact_type,dict"`
	// What is concluded. For `same_place`, the source id of the other record.
	Value string `parquet:"value"`
	// From 0 to 1: 1 / (1 + 2^−w), where w is the sum of the terms' weights.
	Score float64 `parquet:"score"`
	// `accept`, `review` or `reject`.
	Region Region `parquet:"region,dict"`
	// What adds up to the score.
	Terms []Term `parquet:"terms,list"`
	// What the conclusion rests on.
	Evidence []Evidence `parquet:"evidence,list"`
	// The region that the score and the thresholds gave. Audits measure this one.
	Routed Region `parquet:"routed,dict"`
	// What overrode the score: a curator's `decision`, an `audit` label, or `suspended` auto-accept. Otherwise null.
	Ruling Ruling `parquet:"ruling,optional,dict"`
	// The ledger entry behind a `decision` or `audit` ruling.
	EntryID EntryID `parquet:"entry_id,optional"`
	// A hash of the evidence. A decision holds until it changes.
	Basis string `parquet:"basis"`
	// The channel whose prior a fact took.
	Channel string `parquet:"channel,optional,dict"`
	// Shared by the rival values of one field, of which at most one is right.
	Dispute string `parquet:"dispute,optional"`
	// How many places the conclusion would affect, where that is known to be more than its subject.
	Impact int32 `parquet:"impact,optional"`
}

// Doubted reports a verdict that needs a person whatever it scores.
func (v *Verdict) Doubted() bool {
	return slices.ContainsFunc(v.Terms, func(term Term) bool { return term.Name == TermDoubt })
}

// Judged returns what the ledger keeps of a verdict of a release.
func (v *Verdict) Judged(release string) Judged {
	return Judged{
		VerdictID: v.ID, FactType: v.FactType, Subject: v.Subject, Value: v.Value, Basis: v.Basis,
		Score: v.Score, Routed: v.Routed, Doubted: v.Doubted(), Channel: v.Channel, Release: release,
	}
}

// Term is one addend of a score.
type Term struct {
	// What was weighed, such as `name`.
	Name string `parquet:"name,dict" json:"name"`
	// What was found, such as `exact`.
	Level string `parquet:"level,dict" json:"level"`
	// Its weight in bits: the base-2 logarithm of the factor that it puts on the odds.
	Weight float64 `parquet:"weight" json:"weight"`
}

// The names of terms that the gate and the audit act on.
const (
	// TermDoubt sends a verdict to review whatever it scores. Its level is the reason.
	TermDoubt = "doubt"
	// TermDemotion is an automated reviewer's lowering of a fact's score.
	TermDemotion = "demotion"
	// TermCollapsed, of no weight, marks a source that was not counted because it derives from another.
	TermCollapsed = "collapsed"
)

// Role is the part that a piece of evidence plays.
type Role string

// The roles.
const (
	RoleSupports    Role = "supports"
	RoleContradicts Role = "contradicts"
	// RoleDerived repeats another piece, so it adds nothing.
	RoleDerived Role = "derived"
	// RoleRemark is the reasoning of an automated reviewer, which is no evidence of its own.
	RoleRemark   Role = "remark"
	RoleBefore   Role = "before"
	RoleAfter    Role = "after"
	RoleAffected Role = "affected"
)

// Evidence is one thing that a source says.
type Evidence struct {
	// The record that says it.
	SourceID SourceID `parquet:"source_id" json:"source_id"`
	// Where a person can see the record, if it is on the web.
	URL string `parquet:"url,optional" json:"url,omitempty"`
	// What the record says.
	Snippet string `parquet:"snippet" json:"snippet"`
	// `supports`, `contradicts`, `derived` or `remark` for a fact; `before`, `after` or `affected` for a change.
	// Null for the records of a link.
	Role Role `parquet:"role,optional,dict" json:"role,omitempty"`
	// The title of a document.
	Title string `parquet:"title,optional" json:"title,omitempty"`
	// The authority of its publisher: `primary`, `reputable`, `unknown` or `low`. Null if it was not rated.
	Tier Tier `parquet:"tier,optional,dict" json:"tier,omitempty"`
	// Whether the snippet or crop was found in the document that it is said to come from.
	Grounded bool `parquet:"grounded" json:"grounded,omitempty"`
	// The SHA-256 under which the evidence store keeps an image of the region that says it.
	Crop string `parquet:"crop,optional" json:"crop,omitempty"`
	// Whether a former record or a document that says it may not be redistributed. For a present record, `records` tells.
	Restricted bool `parquet:"restricted" json:"restricted,omitempty"`
	// A point or outline to draw, as WKB, where that is not the record's own.
	Shape Blob `parquet:"shape,optional" json:"-"`
}
