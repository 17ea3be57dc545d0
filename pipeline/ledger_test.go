package pipeline_test

import (
	"context"
	"errors"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/placegate/placegate/pipeline"
	"github.com/placegate/placegate/schemas"
)

func statement(reason string) schemas.Entry {
	return schemas.Entry{Kind: schemas.EntryStatement, By: "a", Reason: reason, Statement: &schemas.Statement{}}
}

func mustAppend(t *testing.T, w pipeline.Workspace, entry schemas.Entry) schemas.EntryID {
	t.Helper()
	written, err := w.Append(entry)
	if err != nil {
		t.Fatal(err)
	}
	return written[0].ID
}

func readLedger(t *testing.T, w pipeline.Workspace) (reasons string, faults []string) {
	t.Helper()
	ledger, err := w.Ledger()
	if err != nil {
		t.Fatal(err)
	}
	for _, entry := range ledger.InForce(schemas.EntryStatement) {
		reasons += entry.Reason
	}
	return reasons, ledger.Faults
}

func editLedger(t *testing.T, w pipeline.Workspace, edit func(string) string) {
	t.Helper()
	path := filepath.Join(w.Dir, "ledger", "ledger.jsonl")
	text, err := os.ReadFile(path)
	if err = errors.Join(err, os.WriteFile(path, []byte(edit(string(text))), 0o600)); err != nil {
		t.Fatal(err)
	}
}

func TestAnUndoCanBeUndone(t *testing.T) {
	w := pipeline.Workspace{Dir: t.TempDir()}
	last := mustAppend(t, w, statement("a"))
	mustAppend(t, w, statement("b"))
	for _, want := range []string{"b", "ab", "b"} {
		last = mustAppend(t, w, schemas.Entry{Kind: schemas.EntryUndo, Undoes: last})
		if got, _ := readLedger(t, w); got != want {
			t.Fatalf("in force: %q, want %q", got, want)
		}
	}
}

func TestATornLineIsReportedAndTheRestIsKept(t *testing.T) {
	w := pipeline.Workspace{Dir: t.TempDir()}
	mustAppend(t, w, statement("a"))
	mustAppend(t, w, statement("b"))
	editLedger(t, w, func(text string) string { return text[:len(text)-20] })
	mustAppend(t, w, statement("c"))
	if got, faults := readLedger(t, w); got != "ac" || len(faults) != 1 || !strings.Contains(faults[0], "line 2: the line is torn") {
		t.Errorf("in force: %q, with the faults %q", got, faults)
	}
}

func TestALedgerAsPeopleSaveIt(t *testing.T) {
	for name, edit := range map[string]func(string) string{
		"by Windows":           func(text string) string { return "\ufeff" + strings.ReplaceAll(text, "\n", "\r\n") },
		"without the last end": strings.TrimSpace,
		"joined to its backup": func(text string) string { return text + "\n" + text },
	} {
		w := pipeline.Workspace{Dir: t.TempDir()}
		mustAppend(t, w, statement("a"))
		editLedger(t, w, edit)
		mustAppend(t, w, statement("b"))
		if got, faults := readLedger(t, w); got != "ab" || faults != nil {
			t.Errorf("%s: %q is in force, with the faults %q", name, got, faults)
		}
	}
}

func TestANewerLedgerIsRefused(t *testing.T) {
	w := pipeline.Workspace{Dir: t.TempDir()}
	mustAppend(t, w, statement("a"))
	editLedger(t, w, func(text string) string { return text + `{"at": 5, "format": 2}` })
	if _, err := w.Ledger(); err == nil || !strings.Contains(err.Error(), "line 2: a newer placegate") {
		t.Errorf("got %v", err)
	}
}

func TestABadEntryKeepsOutItsWholeBatch(t *testing.T) {
	w := pipeline.Workspace{Dir: t.TempDir()}
	for _, bad := range []schemas.Entry{{Kind: schemas.EntryDecision}, {Kind: "whim"}, statement(strings.Repeat("x", 1<<20))} {
		if _, err := w.Append(statement("a"), bad); err == nil {
			t.Errorf("a bad %s was written", bad.Kind)
		}
	}
	if got, _ := readLedger(t, w); got != "" {
		t.Errorf("%q is in force", got)
	}
}

func TestWritersAtOnceLoseNothing(t *testing.T) {
	const writers = 10
	w := pipeline.Workspace{Dir: t.TempDir()}
	var group sync.WaitGroup
	for i := range writers {
		group.Go(func() {
			if _, err := w.Append(statement(strconv.Itoa(i))); err != nil {
				t.Error(err)
			}
		})
	}
	group.Wait()
	got, faults := readLedger(t, w)
	if sorted := string(slices.Sorted(slices.Values([]byte(got)))); sorted != "0123456789" || faults != nil {
		t.Errorf("%q is in force, with the faults %q", got, faults)
	}
}

func TestARunReadsTheLedgerAsItWasAtItsStart(t *testing.T) {
	w := pipeline.Workspace{Dir: t.TempDir()}
	var seen []int
	kinds := []schemas.EntryKind{schemas.EntryStatement}
	stages := []pipeline.Stage{{Name: "count", Ledger: kinds, Run: func(_ context.Context, env *pipeline.Env) error {
		if len(seen) == 0 {
			mustAppend(t, w, statement("during"))
		}
		seen = append(seen, len(env.Ledger()))
		return nil
	}}}
	run := func() *pipeline.Result {
		result, err := w.Run(t.Context(), stages, pipeline.RunOptions{Options: pipeline.Options{AsOf: time.Unix(0, 0)}})
		if err != nil {
			t.Fatal(err)
		}
		return result
	}
	run()
	second := run()
	mustAppend(t, w, schemas.Entry{Kind: schemas.EntryOperation, Operation: &schemas.Operation{}})
	if third := run(); !slices.Equal(seen, []int{0, 1}) || !second.New || third.New {
		t.Errorf("the stage saw %v entries; new releases: %v, %v", seen, second.New, third.New)
	}
	if damage := w.Damage(second.Manifest); damage != nil {
		t.Errorf("a ledger that has only grown is damaged: %q", damage)
	}
	editLedger(t, w, func(text string) string { return strings.Replace(text, "during", "forged", 1) })
	if damage := w.Damage(second.Manifest); len(damage) != 1 {
		t.Errorf("an edited ledger gives the damage %q", damage)
	}
}

func TestAMisspeltAnswerIsAFault(t *testing.T) {
	w := pipeline.Workspace{Dir: t.TempDir()}
	mustAppend(t, w, schemas.Entry{Kind: schemas.EntryDecision, Decision: &schemas.Decision{Answer: schemas.AnswerAccept}})
	mustAppend(t, w, schemas.Entry{Kind: schemas.EntryLabel, Label: &schemas.Label{Answer: schemas.AnswerYes}})
	editLedger(t, w, strings.NewReplacer(`"accept"`, `"acept"`, `"yes"`, `"accept"`).Replace)
	if _, faults := readLedger(t, w); len(faults) != 2 || !strings.Contains(faults[0], `not "acept"`) {
		t.Errorf("got the faults %q", faults)
	}
}

func TestALedgerThatLostLinesHoldsTheRelease(t *testing.T) {
	for name, test := range map[string]struct {
		edit func(string) string
		want error
	}{
		"emptied":          {func(string) string { return "" }, pipeline.ErrHeld},
		"an older copy":    {func(text string) string { return strings.SplitAfter(text, "\n")[0] }, pipeline.ErrHeld},
		"torn":             {func(text string) string { return text[:len(text)-20] }, nil},
		"saved by Windows": {func(text string) string { return strings.ReplaceAll(text, "\n", "\r\n") }, nil},
	} {
		w := pipeline.Workspace{Dir: t.TempDir()}
		run := func(guard *pipeline.Guard) error {
			stage := pipeline.Stage{
				Name: "reader", Ledger: []schemas.EntryKind{schemas.EntryStatement}, Run: func(context.Context, *pipeline.Env) error { return nil },
			}
			options := pipeline.RunOptions{Options: pipeline.Options{AsOf: time.Unix(0, 0)}, Guard: guard}
			_, err := w.Run(t.Context(), []pipeline.Stage{stage}, options)
			return err
		}
		mustAppend(t, w, statement("a"))
		mustAppend(t, w, statement("b"))
		if err := run(&pipeline.Guard{}); err != nil {
			t.Fatal(err)
		}
		editLedger(t, w, test.edit)
		if err := run(&pipeline.Guard{}); !errors.Is(err, test.want) {
			t.Errorf("%s: got %v, want %v", name, err, test.want)
		}
		if err := errors.Join(run(nil), run(&pipeline.Guard{})); err != nil {
			t.Errorf("%s, once the change is accepted: %v", name, err)
		}
	}
}
