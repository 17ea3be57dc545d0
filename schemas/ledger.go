package schemas

import (
	"errors"
	"fmt"
	"time"
)

// LedgerFormat is the version of the ledger's lines that this code writes, and the newest that it reads.
const LedgerFormat = 1

// LedgerSource starts the source id of a place that a person added: "ledger/<entry id>".
const LedgerSource = "ledger"

// EntryID names a line of the ledger.
type EntryID string

// EntryKind says which of an Entry's parts is set.
type EntryKind string

// The kinds of entry.
const (
	// EntryDecision answers a verdict.
	EntryDecision EntryKind = "decision"
	// EntryLabel answers an audit sample.
	EntryLabel EntryKind = "label"
	// EntryStatement is a curator's word on a place, and outranks every source.
	EntryStatement EntryKind = "statement"
	// EntryReport is a user's Statement, which waits for a curator.
	EntryReport EntryKind = "report"
	// EntryCalibration sets the thresholds of a fact type.
	EntryCalibration EntryKind = "calibration"
	// EntryOperation changes the graph.
	EntryOperation EntryKind = "operation"
	// EntryReceipt records what `push` sent to another service. No stage reads it.
	EntryReceipt EntryKind = "receipt"
	// EntryDraft is a version of a pitch, an article or a reply, and what the editor made of it.
	EntryDraft EntryKind = "draft"
	// EntryMemory changes what the newsroom remembers.
	EntryMemory EntryKind = "memory"
	// EntryUndo takes back an earlier entry, which may itself be an undo.
	EntryUndo EntryKind = "undo"
)

// Entry is a line of a workspace's ledger: one thing that a person did.
type Entry struct {
	Format int       `json:"format"`
	ID     EntryID   `json:"id"`
	Kind   EntryKind `json:"kind"`
	At     time.Time `json:"at"`
	By     string    `json:"by"`
	Reason string    `json:"reason,omitempty"`
	// Seconds is how long the person looked. It is 0 if nobody timed it.
	Seconds float64 `json:"seconds,omitempty"`
	// Group is shared by the entries of one answer, such as a choice among rival values. The review desk undoes them together.
	Group string `json:"group,omitempty"`

	Decision    *Decision     `json:"decision,omitempty"`
	Label       *Label        `json:"label,omitempty"`
	Statement   *Statement    `json:"statement,omitempty"`
	Calibration *Calibration  `json:"calibration,omitempty"`
	Operation   *Operation    `json:"operation,omitempty"`
	Receipt     *Receipt      `json:"receipt,omitempty"`
	Draft       *Draft        `json:"draft,omitempty"`
	Memory      *MemoryChange `json:"memory,omitempty"`
	Undoes      EntryID       `json:"undoes,omitempty"`
}

// Validate reports an entry that lacks the part that its kind needs.
func (e *Entry) Validate() error {
	hasPart, known := map[EntryKind]bool{
		EntryDecision: e.Decision != nil, EntryLabel: e.Label != nil, EntryStatement: e.Statement != nil, EntryReport: e.Statement != nil,
		EntryCalibration: e.Calibration != nil, EntryOperation: e.Operation != nil, EntryReceipt: e.Receipt != nil, EntryUndo: e.Undoes != "",
		EntryDraft: e.Draft != nil, EntryMemory: e.Memory != nil && (e.Memory.Memory != nil || e.Memory.Organisation != nil),
	}[e.Kind]
	switch {
	case e.ID == "":
		return errors.New("the entry has no id")
	case !known:
		return fmt.Errorf("there is no kind of entry %q", e.Kind)
	case !hasPart:
		return fmt.Errorf("the %s has no content", e.Kind)
	case e.Calibration != nil:
		return e.Calibration.Validate()
	}
	return nil
}

// Judged is a verdict as it stood when a person judged it, so that the ledger can be read without the release.
type Judged struct {
	VerdictID VerdictID `json:"verdict_id"`
	FactType  FactType  `json:"fact_type"`
	Subject   SourceID  `json:"subject"`
	Value     string    `json:"value"`
	Basis     string    `json:"basis"`
	Score     float64   `json:"score"`
	Routed    Region    `json:"routed"`
	// Doubted marks a verdict that no threshold would have accepted.
	Doubted bool   `json:"doubted,omitempty"`
	Channel string `json:"channel,omitempty"`
	Release string `json:"release"`
}

// Answer is what a person said to a question.
type Answer string

// The answers of a Decision.
const (
	AnswerAccept Answer = "accept"
	AnswerReject Answer = "reject"
	// AnswerCorrect rejects the verdict, and gives the right value.
	AnswerCorrect Answer = "correct"
	// AnswerSkip settles nothing. It records the time spent.
	AnswerSkip Answer = "skip"
)

// The answers of a Label.
const (
	AnswerYes    Answer = "yes"
	AnswerNo     Answer = "no"
	AnswerUnsure Answer = "unsure"
)

// Decision is a curator's answer to a verdict. It holds for as long as the verdict's basis is unchanged.
type Decision struct {
	Judged
	Answer Answer `json:"answer"`
	// Correction is the right value, with AnswerCorrect.
	Correction string `json:"correction,omitempty"`
}

// Label is an auditor's answer to an audit sample, given without seeing its score or region.
type Label struct {
	Judged
	Question             AuditQuestion `json:"question"`
	Answer               Answer        `json:"answer"`
	InclusionProbability float64       `json:"inclusion_probability"`
}

// Statement is what a person says about a place.
type Statement struct {
	// Subject is a record of the place. It is empty for a place that is missing, whose record is then "ledger/<entry id>".
	Subject SourceID `json:"subject,omitempty"`
	// EntityID keeps the statement with its place when the record is redrawn, or is reused for another place.
	EntityID EntityID `json:"entity_id,omitempty"`
	Fields   []Field  `json:"fields"`
}

// Field is one value of a Statement.
type Field struct {
	FactType FactType `json:"fact_type"`
	// Value is empty to say that Replaces is wrong and the right value is unknown.
	Value string `json:"value"`
	// Replaces is the value that was in force, if there was one.
	Replaces string `json:"replaces,omitempty"`
}

// Calibration is a fitted setting of the gate for one fact type. It outranks the configuration.
type Calibration struct {
	FactType FactType `json:"fact_type"`
	Thresholds
	TargetError float64 `json:"target_error"`
	// Method is the fit, "platt" or "isotonic".
	Method string `json:"method,omitempty"`
	// Labels counts those of its accepts, and ErrorBound is the upper bound that they put on their error: 1 if it only sets trust.
	Labels     int     `json:"labels"`
	ErrorBound float64 `json:"error_bound"`
	// Error is their estimate of that error.
	Error float64 `json:"error,omitempty"`
	// Trust is the re-estimated prior of each channel for this fact type, as a probability.
	Trust map[string]float64 `json:"trust,omitempty"`
}

// OperationKind is a way to change the graph.
type OperationKind string

// The operations.
const (
	OperationMerge   OperationKind = "merge"
	OperationSplit   OperationKind = "split"
	OperationRetype  OperationKind = "retype"
	OperationDemote  OperationKind = "demote"
	OperationRestore OperationKind = "restore"
	OperationAlias   OperationKind = "alias"
)

// Operation is a change to the graph. Each run replays those in force, in order, on what the sources say.
type Operation struct {
	Kind   OperationKind `json:"kind"`
	Entity EntityID      `json:"entity"`
	// Other is the second entity of a merge, or the one that takes a demoted entity's place.
	Other EntityID `json:"other,omitempty"`
	// Records are those that a split takes out, or that a demotion covers, by their row of `ids`.
	Records []EntityID `json:"records,omitempty"`
	// Names are the alias, or the names of the new places that a split makes.
	Names []string `json:"names,omitempty"`
	// Language is that of an alias.
	Language string `json:"language,omitempty"`
	// Type and Level are what a retype gives.
	Type  EntityType `json:"type,omitempty"`
	Level string     `json:"level,omitempty"`
}
