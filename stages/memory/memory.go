// Package memory lists, searches, adds to and prunes what a newsroom remembers. The ledger holds it all, and package editor
// learns it. docs/memory.md is the manual.
package memory

import (
	"context"
	"fmt"
	"log/slog"
	"slices"
	"strings"
	"time"
	"unicode/utf8"

	"github.com/placegate/placegate/pipeline"
	"github.com/placegate/placegate/schemas"
	"github.com/placegate/placegate/stages/internal/edits"
	"github.com/placegate/placegate/stages/internal/journal"
	"github.com/placegate/placegate/stages/internal/recall"
)

// maxLetters bounds each text of a memory.
const maxLetters = 2000

// Item is a memory with its state and its record.
type Item = recall.Item

// Signature is who changes the memories, and why.
type Signature = journal.Signature

// Options are what a Store works with. Each may be zero.
type Options struct {
	// Embeddings lets a search go by meaning too.
	Embeddings schemas.Endpoint
	Log        *slog.Logger
	// Now is the clock. By default it is the system's.
	Now func() time.Time
}

// Store is the memories of a workspace. Each call sees the ledger as it then is, and none needs a release.
// What a person can mend is reported as a *pipeline.InputError.
type Store struct {
	workspace pipeline.Workspace
	now       func() time.Time
	ranker    *recall.Ranker
}

// Open returns the memories of a workspace.
func Open(workspace pipeline.Workspace, options Options) *Store {
	if options.Now == nil {
		options.Now = time.Now
	}
	return &Store{workspace: workspace, now: options.Now, ranker: &recall.Ranker{Embeddings: options.Embeddings, Log: options.Log}}
}

func (s *Store) bank() (*recall.Bank, error) {
	ledger, err := s.workspace.Ledger()
	return recall.Fold(ledger), err
}

func itemsOf(memories []*recall.Known, wanted func(*recall.Known) bool) []Item {
	items := []Item{}
	for _, known := range memories {
		if wanted(known) {
			items = append(items, known.Item())
		}
	}
	return items
}

// List returns the memories of a scope, or with "" all, oldest first.
func (s *Store) List(scope schemas.MemoryScope) ([]Item, error) {
	scopes := []schemas.MemoryScope{"", schemas.ScopeSender, schemas.ScopeOrganisation, schemas.ScopeProject, schemas.ScopeGlobal}
	if !slices.Contains(scopes, scope) {
		return nil, journal.Refusef("the scopes are sender, organisation, project and global, not %q", scope)
	}
	bank, err := s.bank()
	return itemsOf(bank.Memories, func(known *recall.Known) bool { return scope == "" || known.Scope == scope }), err
}

// Query is a search. With a Sender or a Project, it finds only the memories that serve them.
type Query struct {
	Text, Sender, Project string
	// Limit is the most to return. With 0 there is none.
	Limit int
}

// Search returns the memories that match, best first.
func (s *Store) Search(ctx context.Context, query Query) ([]Item, error) {
	bank, err := s.bank()
	if err != nil {
		return nil, err
	}
	memories := bank.Memories
	if query.Sender != "" || query.Project != "" {
		memories = bank.Serving(recall.Situation{Sender: query.Sender, Project: query.Project, About: query.Text})
	}
	items := slices.DeleteFunc(s.ranker.Rank(ctx, memories, query.Text), func(item Item) bool { return item.Relevance == 0 })
	if query.Limit > 0 {
		items = items[:min(len(items), query.Limit)]
	}
	return items, ctx.Err()
}

// Add records what a person knows: a Text, a Rule or both, in a scope. One that is known already is a no-op, and a rule takes
// the place of its rival in the same scope.
func (s *Store) Add(memory schemas.Memory, signature Signature) (schemas.MemoryChange, error) {
	memory.ID, memory.Confidence, memory.Class, memory.Taught = recall.NewID(), 1, "", nil
	if err := checkScope(&memory); err != nil {
		return schemas.MemoryChange{}, err
	}
	if err := checkWording(&memory); err != nil {
		return schemas.MemoryChange{}, err
	}
	bank, err := s.bank()
	if err != nil {
		return schemas.MemoryChange{}, err
	}
	if memory.Scope == schemas.ScopeOrganisation {
		if memory.Subject, err = organisationNamed(bank, memory.Subject); err != nil {
			return schemas.MemoryChange{}, err
		}
	}
	change := bank.State(memory)
	if change.Action == schemas.MemoryNoOp {
		return change, nil
	}
	return change, s.record(signature, change)
}

func checkScope(memory *schemas.Memory) (err error) {
	switch memory.Subject = strings.TrimSpace(memory.Subject); {
	case memory.For != "" && memory.For != schemas.DraftArticle && memory.For != schemas.DraftReply:
		return journal.Refusef("a memory is for an article or a reply, not %q", memory.For)
	case memory.Scope == schemas.ScopeSender:
		memory.Subject, err = addressIn(memory.Subject)
	case memory.Scope == schemas.ScopeOrganisation || memory.Scope == schemas.ScopeProject:
		if len(edits.Words(memory.Subject)) == 0 {
			return journal.Refusef("the %s needs a name", memory.Scope)
		}
	case memory.Scope != schemas.ScopeGlobal || memory.Subject != "":
		return journal.Refusef("a memory is global, or is of one sender, organisation or project")
	}
	return err
}

func checkWording(memory *schemas.Memory) error {
	texts := []string{memory.Text, memory.Subject}
	if rule := memory.Rule; rule != nil {
		needed := rule.To
		switch rule.Kind {
		case schemas.RuleGreeting, schemas.RuleSignOff:
			memory.For = schemas.DraftReply
		case schemas.RuleReplace, schemas.RuleDrop:
			needed = rule.From
		case schemas.RuleAdd:
		default:
			return journal.Refusef("there is no kind of rule %q", rule.Kind)
		}
		if len(edits.Words(needed)) == 0 {
			return journal.Refusef("the rule %s needs some words", rule.Kind)
		}
		if texts = append(texts, rule.From, rule.To); strings.TrimSpace(memory.Text) == "" {
			memory.Text = recall.Describe(*rule)
		}
	}
	if memory.Text = strings.TrimSpace(memory.Text); memory.Text == "" {
		return journal.Refusef("a memory needs a text or a rule")
	}
	if slices.ContainsFunc(texts, func(text string) bool { return utf8.RuneCountInString(text) > maxLetters }) {
		return journal.Refusef("a memory may have at most %d characters", maxLetters)
	}
	return nil
}

func (s *Store) record(signature Signature, changes ...schemas.MemoryChange) error {
	var entries []schemas.Entry
	for _, change := range changes {
		entries = append(entries, schemas.Entry{Kind: schemas.EntryMemory, Memory: &change})
	}
	_, err := signature.Record(s.workspace, s.now(), entries...)
	return err
}

// Pruning says what to prune.
type Pruning struct {
	// IDs name memories to delete however they have done. With none, those go that have faded or were not repeated in time.
	IDs []schemas.MemoryID
	// DryRun deletes nothing.
	DryRun bool
}

// Pruned is a deleted memory, with the reason.
type Pruned struct {
	Item
	Reason string `json:"reason"`
}

// Prune deletes memories, as one act that can be undone.
func (s *Store) Prune(pruning Pruning, signature Signature) ([]Pruned, error) {
	bank, err := s.bank()
	if err != nil {
		return nil, err
	}
	for _, id := range pruning.IDs {
		if bank.Get(id) == nil {
			return nil, journal.Refusef("there is no memory %q; `placegate memory list` gives the ids", id)
		}
	}
	var pruned []Pruned
	var changes []schemas.MemoryChange
	for _, known := range bank.Memories {
		reason := "it was named"
		switch record := known.Record(); {
		case slices.Contains(pruning.IDs, known.ID):
		case len(pruning.IDs) == 0 && record.Faded():
			reason = fmt.Sprintf("%d of its last %d drafts were rejected", record.Judged-record.Accepted, record.Judged)
		case len(pruning.IDs) == 0 && known.Lapsed(s.now()):
			reason = "it was not repeated within 30 days"
		default:
			continue
		}
		pruned = append(pruned, Pruned{known.Item(), reason})
		changes = append(changes, schemas.MemoryChange{Action: schemas.MemoryDelete, Memory: &known.Memory})
	}
	if pruning.DryRun {
		return pruned, nil
	}
	return pruned, s.record(signature, changes...)
}

// Undo takes back the changes to the memories that one act made, and returns them. An approval that taught them stands.
// The id "" stands for the person's latest.
func (s *Store) Undo(id schemas.EntryID, signature Signature) ([]schemas.MemoryChange, error) {
	ledger, err := s.workspace.Ledger()
	if err != nil {
		return nil, err
	}
	undone, err := signature.Undo(s.workspace, s.now(), ledger.InForce(schemas.EntryMemory), id)
	var changes []schemas.MemoryChange
	for _, entry := range undone {
		changes = append(changes, *entry.Memory)
	}
	return changes, err
}
