package memory

import (
	"errors"
	"slices"
	"strings"
	"testing"

	"github.com/placegate/placegate/pipeline"
	"github.com/placegate/placegate/schemas"
	"github.com/placegate/placegate/stages/internal/llm/llmtest"
)

var ann = Signature{By: "Ann"}

func add(t *testing.T, store *Store, scope schemas.MemoryScope, subject, text string) {
	t.Helper()
	if _, err := store.Add(schemas.Memory{Scope: scope, Subject: subject, Text: text}, ann); err != nil {
		t.Fatal(err)
	}
}

func scopesOf(items []Item) (scopes string) {
	for _, item := range items {
		scopes += string(item.Scope[0])
	}
	return scopes
}

func TestScopeBoostsButRelevanceStillMatters(t *testing.T) {
	store := Open(pipeline.Workspace{Dir: t.TempDir()}, Options{})
	const maria = "maria@harbour.example"
	add(t, store, schemas.ScopeGlobal, "", "Deadline is noon; send advertising rates to the business team")
	add(t, store, schemas.ScopeProject, "Pier", "Deadline is Friday; copy the business editor on rates and on all else")
	add(t, store, schemas.ScopeOrganisation, "harbour.example", "Deadline is Monday; it has an advertising team in the old customs house")
	add(t, store, schemas.ScopeSender, "Maria <Maria@Harbour.example>", "Deadline is short; she left the business desk some years ago")
	add(t, store, schemas.ScopeSender, "bo@harbour.example", "Deadline is never met")
	boosts := map[schemas.MemoryScope]float64{schemas.ScopeSender: 0.3, schemas.ScopeOrganisation: 0.2, schemas.ScopeProject: 0.1}
	for query, want := range map[string]string{
		// The best match leads a weaker one of a narrower scope, and a near match gives way to it.
		"advertising rates for the business team": "gop",
		"noon team desk": "sgo",
		"the and of":     "",
	} {
		items, err := store.Search(t.Context(), Query{Text: query, Sender: maria, Project: "pier"})
		if got := scopesOf(items); err != nil || got != want {
			t.Errorf("%s: %s, %v; want %s", query, got, err, want)
		}
		for _, item := range items {
			if item.Score != item.Relevance+boosts[item.Scope] {
				t.Errorf("%s: %+v", query, item)
			}
		}
	}
}

func TestMeaningIsFusedWithKeywordsAndMayFail(t *testing.T) {
	// The fake's vectors count every word, so they find what keywords pass over.
	workspace, server := pipeline.Workspace{Dir: t.TempDir()}, llmtest.Start(t)
	add(t, Open(workspace, Options{}), schemas.ScopeGlobal, "", "to be or not to be")
	add(t, Open(workspace, Options{}), schemas.ScopeProject, "Pier", "ferry timetable")
	down := server.Endpoint
	down.Provider = schemas.ProviderAnthropic
	for endpoint, want := range map[schemas.Endpoint]string{{}: "p", server.Endpoint: "pg", down: "p"} {
		items, err := Open(workspace, Options{Embeddings: endpoint}).Search(t.Context(), Query{Text: "to be or not to be ferry"})
		if got := scopesOf(items); err != nil || got != want {
			t.Errorf("%+v: %s, %v; want %s", endpoint, got, err, want)
		}
	}
}

func TestWhoBelongsToAnOrganisation(t *testing.T) {
	store := Open(pipeline.Workspace{Dir: t.TempDir()}, Options{})
	add(t, store, schemas.ScopeOrganisation, "@Harbour.example", "Form 12")
	add(t, store, schemas.ScopeOrganisation, "ana@harbour.example", "form 12!")
	served := func() (senders []string) {
		for _, sender := range strings.Fields("new@harbour.example a@press.harbour.example b@oldharbour.example chair@gmail.com d@gmail.com") {
			if profile, err := store.Profile(sender); err != nil || len(profile.Memories) == 1 {
				senders = append(senders, sender[:1])
			}
		}
		return senders
	}
	if err := store.Join("Harbour Board", []string{"harbour.example", "Chair@gmail.com"}, nil, ann); err != nil {
		t.Fatal(err)
	}
	found, err := store.Organisations("")
	if err != nil || len(found) != 1 || len(found[0].Memories) != 1 || !slices.Equal(served(), []string{"n", "a", "c"}) {
		t.Errorf("%+v, %v; it serves %v", found, err, served())
	}
	if _, err := store.Undo("", ann); err != nil || !slices.Equal(served(), []string{"n", "a"}) {
		t.Errorf("after the undo it serves %v, %v", served(), err)
	}
}

func TestWhatMakesNoSenseIsRefused(t *testing.T) {
	store := Open(pipeline.Workspace{Dir: t.TempDir()}, Options{})
	for want, memory := range map[string]schemas.Memory{
		"no organisation;":   {Scope: schemas.ScopeOrganisation, Subject: "gmail.com", Text: "x"},
		"write from co.uk":   {Scope: schemas.ScopeOrganisation, Subject: "co.uk", Text: "x"},
		"give its mail":      {Scope: schemas.ScopeOrganisation, Subject: "The Board", Text: "x"},
		"no mail address":    {Scope: schemas.ScopeSender, Subject: "Maria", Text: "x"},
		"needs a name":       {Scope: schemas.ScopeProject, Subject: " ? ", Text: "x"},
		"needs a text":       {Scope: schemas.ScopeGlobal, Text: " "},
		"at most 2000":       {Scope: schemas.ScopeGlobal, Text: strings.Repeat("x", 2001)},
		"needs some words":   {Scope: schemas.ScopeGlobal, Rule: &schemas.MemoryRule{Kind: schemas.RuleReplace, To: "x"}},
		"article or a reply": {Scope: schemas.ScopeGlobal, For: "poem", Text: "x"},
	} {
		_, err := store.Add(memory, ann)
		if _, refused := errors.AsType[*pipeline.InputError](err); !refused || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want a refusal with %q", err, want)
		}
	}
}
