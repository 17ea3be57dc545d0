package recall

import (
	"cmp"
	"crypto/rand"
	"fmt"
	"slices"
	"strings"
	"time"
	"unicode"
	"unicode/utf8"

	"github.com/placegate/placegate/schemas"
	"github.com/placegate/placegate/stages/internal/edits"
)

const (
	// mostNew bounds the memories that one edit adds, and longestLesson the characters of each.
	mostNew       = 3
	longestLesson = 1000
	// mostParts bounds the work on a very long edit.
	mostParts = 200
	// partiesForAll is how many unrelated senders or projects make a habit global.
	partiesForAll = 3
)

// NewID returns an id that no memory has.
func NewID() schemas.MemoryID {
	const letters = 8
	return schemas.MemoryID("m" + strings.ToLower(rand.Text()[:letters]))
}

// Lesson is an approved draft whose change has passed the quality gate.
type Lesson struct {
	Draft  *schemas.Draft
	Change edits.Change
	// Recurs reports a paragraph that other drafts have too, so that dropping it says something about them.
	Recurs func(paragraph string) bool
	At     time.Time
}

// Learn reconciles each part of a change with the bank, changes the bank, and returns what it did.
func (b *Bank) Learn(lesson Lesson) []schemas.MemoryChange {
	parts := slices.Clone(lesson.Change.Parts)
	slices.SortStableFunc(parts, func(x, y edits.Part) int { return cmp.Compare(worth(y), worth(x)) })
	var changes []schemas.MemoryChange
	added := 0
	for _, part := range parts[:min(len(parts), mostParts)] {
		memory, ok := b.candidate(lesson, part)
		if !ok {
			continue
		}
		change := b.reconcile(memory, lesson)
		if change.Action == schemas.MemoryAdd {
			if !lesson.isNew(part) || added == mostNew {
				continue
			}
			added++
		}
		if change.Action != schemas.MemoryNoOp {
			b.Apply(change, lesson.At)
		}
		if change.Action != schemas.MemoryNoOp || !slices.ContainsFunc(changes, isAbout(change.Memory.ID)) {
			changes = append(changes, change)
		}
	}
	return changes
}

func isAbout(id schemas.MemoryID) func(schemas.MemoryChange) bool {
	return func(change schemas.MemoryChange) bool { return change.Memory.ID == id }
}

// worth puts first what is most likely to hold for other drafts.
func worth(part edits.Part) int {
	return slices.Index([]schemas.RuleKind{
		schemas.RuleAdd, schemas.RuleReplace, schemas.RuleDrop, schemas.RuleSignOff, schemas.RuleGreeting,
	}, part.Rule.Kind)
}

// isNew reports a part that may start a memory. Any part may confirm or undo one.
func (l Lesson) isNew(part edits.Part) bool {
	switch {
	case isCourtesy(&part.Rule):
		return true
	case l.Change.Class == schemas.EditRewrite:
		// What is left of the draft lines up by chance.
		return false
	case part.Rule.Kind == schemas.RuleDrop:
		return l.Recurs(part.Rule.From)
	default:
		return !isHeading(part.Rule.To) || part.Rule.Kind == schemas.RuleReplace
	}
}

// candidate returns the memory that a part would be, in the narrowest scope that suits it.
func (b *Bank) candidate(lesson Lesson, part edits.Part) (schemas.Memory, bool) {
	draft := lesson.Draft
	rule := schemas.MemoryRule{Kind: part.Rule.Kind, From: abstract(part.Rule.From, draft.Fields), To: abstract(part.Rule.To, draft.Fields)}
	if rule.Kind == "" || utf8.RuneCountInString(rule.From+rule.To) > longestLesson {
		return schemas.Memory{}, false
	}
	memory := schemas.Memory{
		ID: NewID(), For: draft.Kind, Text: Describe(rule), Rule: &rule, Class: part.Class, Confidence: lesson.Change.Confidence,
		Taught: []schemas.Teaching{{Draft: draft.ID, Sender: Address(draft.Sender), Project: draft.Project}},
	}
	if part.Class == schemas.EditFactual && strings.ContainsFunc(rule.From, unicode.IsDigit) {
		// A figure that was wrong in one story may be right in the next.
		memory.Rule, memory.Text = nil, fmt.Sprintf("In “%s”, “%s” was corrected to “%s”", draft.Headline, part.Rule.From, part.Rule.To)
	}
	memory.Scope, memory.Subject = b.scopeOf(&memory)
	return memory, true
}

// scopeOf returns the narrowest scope that takes in the drafts which taught a memory.
// In a reply, tone is for the person, and anything else for their organisation. An article's habits are its project's.
func (b *Bank) scopeOf(memory *schemas.Memory) (schemas.MemoryScope, string) {
	senders, parties, projects := map[string]bool{}, map[string]bool{}, map[string]bool{}
	for _, teaching := range memory.Taught {
		senders[teaching.Sender], projects[teaching.Project] = true, true
		parties[cmp.Or(b.OrganisationOf(teaching.Sender), teaching.Sender)] = true
	}
	first := memory.Taught[0]
	organisation, isReply := b.OrganisationOf(first.Sender), memory.For == schemas.DraftReply
	switch {
	case isReply && len(parties) < partiesForAll:
		colleagues := slices.ContainsFunc(memory.Taught, func(other schemas.Teaching) bool {
			return other.Sender != first.Sender && b.OrganisationOf(other.Sender) == organisation
		})
		if organisation != "" && (colleagues || memory.Class != schemas.EditTone) {
			return schemas.ScopeOrganisation, organisation
		}
		return schemas.ScopeSender, first.Sender
	case first.Project != "" && (len(projects) == 1 || !isReply && len(projects) < partiesForAll):
		return schemas.ScopeProject, first.Project
	default:
		return schemas.ScopeGlobal, ""
	}
}

// reconcile decides between add, update, delete and no-op.
func (b *Bank) reconcile(candidate schemas.Memory, lesson Lesson) schemas.MemoryChange {
	draft := lesson.Draft
	for _, id := range draft.Memories {
		if known := b.Get(id); known != nil && known.Rule != nil && candidate.Rule != nil {
			if change, overrules := b.overrule(known, candidate, draft); overrules {
				return change
			}
		}
	}
	serving := b.Serving(Situation{Kind: draft.Kind, Sender: draft.Sender, Project: draft.Project, About: draft.Headline})
	for _, known := range b.Memories {
		if (known.For == candidate.For || known.For == "") && saysTheSame(&known.Memory, &candidate) {
			if len(known.Taught) > 0 {
				return b.confirm(known, candidate)
			}
			// A person chose its scope, so it is not widened.
			if slices.Contains(serving, known) && !known.Record().Faded() {
				return schemas.MemoryChange{Action: schemas.MemoryNoOp, Memory: new(known.Memory)}
			}
		}
	}
	return b.addOrReplace(candidate)
}

func saysTheSame(a, b *schemas.Memory) bool {
	return sameRule(a.Rule, b.Rule) && (a.Rule != nil || edits.Same(a.Text, b.Text))
}

// addOrReplace updates a memory of the same scope that the candidate contradicts, and otherwise adds it.
func (b *Bank) addOrReplace(candidate schemas.Memory) schemas.MemoryChange {
	for _, known := range b.Memories {
		if sameScope(&known.Memory, &candidate) && rivals(known.Rule, candidate.Rule) {
			candidate.ID = known.ID
			return schemas.MemoryChange{Action: schemas.MemoryUpdate, Memory: &candidate}
		}
	}
	return schemas.MemoryChange{Action: schemas.MemoryAdd, Memory: &candidate}
}

func sameScope(a, b *schemas.Memory) bool {
	return a.Scope == b.Scope && sameName(a.Subject, b.Subject) && a.For == b.For
}

// State reconciles a memory that a person has worded and scoped.
func (b *Bank) State(memory schemas.Memory) schemas.MemoryChange {
	for _, known := range b.Memories {
		if !sameScope(&known.Memory, &memory) || !saysTheSame(&known.Memory, &memory) {
			continue
		}
		if known.isTentative() || known.Record().Faded() {
			memory.ID = known.ID
			return schemas.MemoryChange{Action: schemas.MemoryUpdate, Memory: &memory}
		}
		return schemas.MemoryChange{Action: schemas.MemoryNoOp, Memory: new(known.Memory)}
	}
	return b.addOrReplace(memory)
}

// confirm counts another draft towards a learnt memory, which may widen its scope.
func (b *Bank) confirm(known *Known, candidate schemas.Memory) schemas.MemoryChange {
	memory, teaching := known.Memory, candidate.Taught[0]
	if slices.ContainsFunc(memory.Taught, func(old schemas.Teaching) bool { return old.Draft == teaching.Draft }) {
		return schemas.MemoryChange{Action: schemas.MemoryNoOp, Memory: &memory}
	}
	memory.Taught = append(slices.Clone(memory.Taught), teaching)
	memory.Confidence = 1 - (1-memory.Confidence)*(1-candidate.Confidence)
	if scope, subject := b.scopeOf(&memory); boosts[scope] < boosts[memory.Scope] {
		memory.Scope, memory.Subject = scope, subject
	}
	return schemas.MemoryChange{Action: schemas.MemoryUpdate, Memory: &memory}
}

// overrule handles an edit of what a memory itself did to the draft.
func (b *Bank) overrule(known *Known, candidate schemas.Memory, draft *schemas.Draft) (schemas.MemoryChange, bool) {
	did, edit, memory := *known.Rule, *candidate.Rule, known.Memory
	did.To = abstract(Fill(did.To, draft.Fields), draft.Fields)
	deletion := schemas.MemoryChange{Action: schemas.MemoryDelete, Memory: &memory}
	switch {
	case isCourtesy(&did) && did.Kind == edit.Kind:
		// One person may be an exception to a wider habit.
		if known.Scope != schemas.ScopeSender || len(known.Taught) > 1 && known.Subject != candidate.Subject {
			return b.addOrReplace(candidate), true
		}
		if edits.Same(edit.To, did.From) {
			return deletion, true
		}
	case did.Kind == schemas.RuleAdd && edit.Kind == schemas.RuleDrop:
		return deletion, edits.Likeness(did.To, edit.From) >= sameParagraph
	case did.Kind == schemas.RuleDrop && edit.Kind == schemas.RuleAdd:
		return deletion, edits.Likeness(did.From, edit.To) >= sameParagraph
	case did.Kind == schemas.RuleReplace && edit.Kind == schemas.RuleReplace && edits.Same(did.To, edit.From):
		if edits.Same(edit.To, did.From) {
			return deletion, true
		}
	default:
		return schemas.MemoryChange{}, false
	}
	memory.Rule = &schemas.MemoryRule{Kind: did.Kind, From: did.From, To: edit.To}
	memory.Text, memory.Confidence, memory.Taught = Describe(*memory.Rule), candidate.Confidence, candidate.Taught
	return schemas.MemoryChange{Action: schemas.MemoryUpdate, Memory: &memory}, true
}
