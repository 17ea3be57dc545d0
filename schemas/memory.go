package schemas

// MemoryID names a Memory through all its updates.
type MemoryID string

// MemoryScope is how widely a Memory holds.
type MemoryScope string

// The scopes, from the narrowest.
const (
	ScopeSender       MemoryScope = "sender"
	ScopeOrganisation MemoryScope = "organisation"
	ScopeProject      MemoryScope = "project"
	ScopeGlobal       MemoryScope = "global"
)

// EditClass is what kind of change an editor made to a draft.
type EditClass string

// The classes of change.
const (
	EditTone       EditClass = "tone"
	EditFactual    EditClass = "factual"
	EditIntent     EditClass = "intent"
	EditStructural EditClass = "structural"
	EditRewrite    EditClass = "complete_rewrite"
	EditMinor      EditClass = "minor"
)

// Memory is one thing that the newsroom knows, or one habit of its editor.
type Memory struct {
	ID    MemoryID    `json:"id"`
	Scope MemoryScope `json:"scope"`
	// Subject is the sender's address, the organisation's domain or name, or the project. It is empty in the global scope.
	Subject string `json:"subject,omitempty"`
	// For is the kind of draft that it shapes. Empty is every kind.
	For  DraftKind `json:"for,omitempty"`
	Text string    `json:"text"`
	// Rule changes a draft without a model. A memory that has none is shown beside drafts, and given to a model.
	Rule *MemoryRule `json:"rule,omitempty"`
	// Class is that of the change which taught it, and is empty if a person added it.
	Class EditClass `json:"class,omitempty"`
	// Confidence is from 0 to 1.
	Confidence float64 `json:"confidence"`
	// Taught lists the drafts that it was learnt from.
	Taught []Teaching `json:"taught,omitempty"`
}

// Teaching is a draft in which an editor made a change.
type Teaching struct {
	Draft   DraftID `json:"draft"`
	Sender  string  `json:"sender,omitempty"`
	Project string  `json:"project,omitempty"`
}

// RuleKind is what a MemoryRule does to a draft.
type RuleKind string

// The kinds of rule.
const (
	// RuleGreeting and RuleSignOff put To in place of a reply's own.
	RuleGreeting RuleKind = "greeting"
	RuleSignOff  RuleKind = "sign_off"
	// RuleReplace puts To in place of the phrase From.
	RuleReplace RuleKind = "replace"
	// RuleDrop drops the paragraph From, or the section that it heads.
	RuleDrop RuleKind = "drop"
	// RuleAdd adds the paragraph To after the paragraph From, or else at the end.
	RuleAdd RuleKind = "add"
)

// MemoryRule is a change that can be made to a draft mechanically. Its texts may name a draft's Fields, as "{name}".
type MemoryRule struct {
	Kind RuleKind `json:"kind"`
	From string   `json:"from,omitempty"`
	To   string   `json:"to,omitempty"`
}

// MemoryAction is how something learnt is reconciled with what is known.
type MemoryAction string

// The actions. The ledger holds no MemoryNoOp.
const (
	MemoryAdd    MemoryAction = "add"
	MemoryUpdate MemoryAction = "update"
	MemoryDelete MemoryAction = "delete"
	MemoryNoOp   MemoryAction = "no-op"
)

// MemoryChange gives a Memory or an Organisation whole, as it stands after the change, so that any earlier one can be undone.
type MemoryChange struct {
	Action       MemoryAction  `json:"action"`
	Memory       *Memory       `json:"memory,omitempty"`
	Organisation *Organisation `json:"organisation,omitempty"`
}

// Organisation joins senders whose addresses do not show that they work together.
type Organisation struct {
	Name string `json:"name"`
	// Members are mail domains, and single addresses.
	Members []string `json:"members"`
}
