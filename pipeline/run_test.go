package pipeline_test

import (
	"context"
	"errors"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/placegate/placegate/pipeline"
	"github.com/placegate/placegate/schemas"
)

type word struct {
	Text string `parquet:"text"`
}

var (
	words   = schemas.Table[word]{TableInfo: schemas.TableInfo{Name: "words", Row: "a word of the input"}}
	seen    = schemas.Table[word]{TableInfo: schemas.TableInfo{Name: "seen", Row: "a word that was ever published"}}
	remarks = schemas.Table[word]{TableInfo: schemas.TableInfo{Name: "remarks", Row: "a stage's name", Joined: true}}

	firstNight = time.Date(2026, 7, 10, 0, 0, 0, 0, time.UTC)
)

// rig is a workspace with two stages: "split" reads a file, and "remember" keeps every word in the registry.
type rig struct {
	t *testing.T
	pipeline.Workspace
	options pipeline.RunOptions
	// during is called inside the second stage.
	during func() error

	mutex sync.Mutex
	ran   []string
}

func newRig(t *testing.T, input string) *rig {
	r := &rig{t: t, Workspace: pipeline.Workspace{Dir: t.TempDir()}, during: func() error { return nil }}
	r.options.AsOf = firstNight
	r.write("input.txt", input)
	return r
}

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func (r *rig) write(name, text string) {
	r.t.Helper()
	must(r.t, os.WriteFile(filepath.Join(r.Dir, name), []byte(text), 0o600))
}

func (r *rig) split(_ context.Context, env *pipeline.Env) error {
	path, err := env.Input("input.txt")
	if err != nil {
		return err
	}
	text, err := os.ReadFile(path)
	if len(text) == 0 {
		return &pipeline.InputError{File: path, Err: errors.New("empty")}
	}
	var rows []word
	for field := range strings.FieldsSeq(string(text)) {
		rows = append(rows, word{field})
	}
	env.Guard("words", int64(len(rows)))
	env.SetInputRows("input.txt", int64(len(rows)))
	return errors.Join(err, pipeline.Write(env, words, rows))
}

func (r *rig) remember(_ context.Context, env *pipeline.Env) error {
	before, beforeErr := pipeline.Collect(pipeline.ReadRegistry(env, seen))
	now, nowErr := pipeline.Collect(pipeline.Read(env, words))
	all := slices.Concat(before, now)
	slices.SortFunc(all, func(a, b word) int { return strings.Compare(a.Text, b.Text) })
	return errors.Join(beforeErr, nowErr, r.during(), pipeline.Write(env, seen, slices.Compact(all)), env.WriteFile("site/a.txt", nil))
}

// stages are given out of order, for the runner to sort.
func (r *rig) stages() []pipeline.Stage {
	stages := []pipeline.Stage{
		{
			Name: "remember", Run: r.remember, Dated: true, Reads: []schemas.TableInfo{words.TableInfo},
			Writes: []schemas.TableInfo{seen.TableInfo}, Registers: []schemas.TableInfo{seen.TableInfo},
		},
		{Name: "split", Run: r.split, Inputs: []string{"input.txt"}, Writes: []schemas.TableInfo{words.TableInfo}},
	}
	for i, stage := range stages {
		stages[i].Writes = append(stage.Writes, remarks.TableInfo) //nolint:gocritic // stage is a copy of stages[i].
		stages[i].Run = func(ctx context.Context, env *pipeline.Env) error {
			r.mutex.Lock()
			r.ran = append(r.ran, stage.Name)
			r.mutex.Unlock()
			return errors.Join(stage.Run(ctx, env), pipeline.Write(env, remarks, []word{{stage.Name}}))
		}
	}
	return stages
}

func (r *rig) try() (*pipeline.Result, error) {
	r.ran = nil
	return r.Run(r.t.Context(), r.stages(), r.options)
}

// run expects a run to succeed by running just the stages named.
func (r *rig) run(wantRan ...string) *pipeline.Result {
	r.t.Helper()
	result, err := r.try()
	must(r.t, err)
	if !slices.Equal(r.ran, wantRan) {
		r.t.Fatalf("ran %v, want %v", r.ran, wantRan)
	}
	return result
}

func (r *rig) expectLive(table schemas.Table[word], want string) {
	r.t.Helper()
	var got []string
	for row, err := range pipeline.ReadTable(filepath.Join(r.Dir, "current"), table) {
		must(r.t, err)
		got = append(got, row.Text)
	}
	if strings.Join(got, " ") != want {
		r.t.Errorf("the live %s are %v, want %s", table.Name, got, want)
	}
}

func TestRunPublishesAndDescribesARelease(t *testing.T) {
	r := newRig(t, "b a")
	manifest := r.run("split", "remember").Manifest
	r.expectLive(words, "b a")
	r.expectLive(remarks, "split remember")
	if input := manifest.Inputs[0]; input.Name != "input.txt" || *input.Rows != 2 || input.Bytes != 3 {
		t.Errorf("the input is described as %+v", input)
	}
	var public []string
	for _, output := range manifest.Outputs {
		if output.Public {
			public = append(public, output.Name)
		}
	}
	if !slices.Equal(public, []string{"site/a.txt"}) {
		t.Errorf("the public files are %v", public)
	}
	if damage := r.Damage(manifest); damage != nil {
		t.Error(damage)
	}
}

func TestOnlyWhatChangedRunsAgain(t *testing.T) {
	r := newRig(t, "a b")
	first := r.run("split", "remember")
	if again := r.run(); again.New || again.Manifest.Release != first.Manifest.Release {
		t.Error("an unchanged run made a release")
	}
	r.options.AsOf = firstNight.AddDate(0, 0, 1)
	if next := r.run("remember"); !next.New || next.Manifest.Parent != first.Manifest.Release {
		t.Errorf("the next night gave %+v", next.Manifest)
	}
	r.write("input.txt", "a c")
	r.run("split", "remember")
	r.expectLive(words, "a c")
}

func TestAFailureLeavesTheLastReleaseLive(t *testing.T) {
	r := newRig(t, "a")
	r.run("split", "remember")
	r.write("input.txt", "b")
	failure := errors.New("no")
	r.during = func() error { return failure }
	if _, err := r.try(); !errors.Is(err, failure) {
		t.Fatalf("got %v", err)
	}
	r.expectLive(words, "a")

	r.write("input.txt", "")
	var fault *pipeline.InputError
	if _, err := r.try(); !errors.As(err, &fault) || fault.File != "input.txt" {
		t.Fatalf("the fault does not name the user's file: %v", err)
	}
	r.expectLive(words, "a")
	if ids, _ := r.Releases(); len(ids) != 1 {
		t.Errorf("the releases are %v", ids)
	}
}

func TestACancelledRunPublishesNothing(t *testing.T) {
	r := newRig(t, "a")
	ctx, cancel := context.WithCancel(t.Context())
	r.during = func() error { cancel(); return nil }
	if _, err := r.Run(ctx, r.stages(), r.options); !errors.Is(err, context.Canceled) {
		t.Fatalf("got %v", err)
	}
	if _, err := r.Manifest(""); !errors.Is(err, pipeline.ErrNoRelease) {
		t.Errorf("got %v", err)
	}
}

func TestAWorkspaceTakesOneWriter(t *testing.T) {
	r := newRig(t, "a")
	r.during = func() error {
		_, runErr := r.Run(t.Context(), nil, r.options)
		_, rollbackErr := r.Rollback("")
		if !errors.Is(runErr, pipeline.ErrLocked) || !errors.Is(rollbackErr, pipeline.ErrLocked) {
			t.Errorf("got %v and %v", runErr, rollbackErr)
		}
		return nil
	}
	r.run("split", "remember")
}

func TestRollbackKeepsTheRegistry(t *testing.T) {
	r := newRig(t, "a")
	r.run("split", "remember")
	if _, err := r.Rollback(""); err == nil {
		t.Error("the first release was rolled back")
	}
	r.write("input.txt", "b")
	r.run("split", "remember")
	_, err := r.Rollback("")
	must(t, err)
	r.expectLive(seen, "a")
	r.write("input.txt", "c")
	r.run("split", "remember")
	r.expectLive(seen, "a b c")
}

func TestDamageIsNamedAndMended(t *testing.T) {
	r := newRig(t, "a")
	first := r.run("split", "remember").Manifest
	// The release shares this file with the cache, so both are damaged.
	r.write("current/words.parquet", "rot")
	if damage := r.Damage(first); len(damage) != 1 || !strings.Contains(damage[0], "words.parquet") {
		t.Fatalf("got %v", damage)
	}
	if mended := r.run("split", "remember"); !mended.New || r.Damage(mended.Manifest) != nil {
		t.Error("the run did not make an intact release")
	}
	if _, err := r.Rollback(""); err == nil || !strings.Contains(err.Error(), "damaged") {
		t.Errorf("rolling back to the damaged release gave %v", err)
	}
}

func TestAnEditedOrNewerManifestIsRefused(t *testing.T) {
	for edit, want := range map[[2]string]string{
		{`"words": 1`, `"words": 2`}:                   "does not match",
		{`"format_version": 1`, `"format_version": 9`}: "upgrade placegate",
	} {
		r := newRig(t, "a")
		text, err := os.ReadFile(filepath.Join(r.run("split", "remember").Dir, "manifest.json"))
		must(t, err)
		r.write("current/manifest.json", strings.Replace(string(text), edit[0], edit[1], 1))
		if _, err := r.try(); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%v gave %v", edit, err)
		}
	}
}

func TestTheGuardHoldsASharpFall(t *testing.T) {
	r := newRig(t, "a b c d e f")
	r.options.Guard = &pipeline.Guard{MaxDrop: 0.25, MinLost: 2}
	r.run("split", "remember")
	r.write("input.txt", "a b c d e")
	r.run("split", "remember")
	r.write("input.txt", "a z")
	if _, err := r.try(); !errors.Is(err, pipeline.ErrHeld) || !strings.Contains(err.Error(), "words fell from 5 to 2") {
		t.Fatalf("got %v", err)
	}
	r.expectLive(words, "a b c d e")
	r.options.Guard = nil
	r.run()
	r.expectLive(words, "a z")
}

func TestTheGuardHoldsASharpRise(t *testing.T) {
	r := newRig(t, "a")
	r.options.Guard = &pipeline.Guard{MaxRise: 1, MinLost: 3}
	for _, text := range []string{"a b c", "a b c d e f"} {
		r.run("split", "remember")
		r.write("input.txt", text)
	}
	r.run("split", "remember")
	r.write("input.txt", "a b c d e f g h i j k l m")
	if _, err := r.try(); !errors.Is(err, pipeline.ErrHeld) || !strings.Contains(err.Error(), "words rose from 6 to 13") {
		t.Fatalf("got %v", err)
	}
}

func TestUntilFillsTheCacheOnly(t *testing.T) {
	r := newRig(t, "a")
	r.options.Until = "split"
	if r.run("split").Manifest != nil {
		t.Error("a partial run made a release")
	}
	r.options.Until = ""
	r.run("remember")
}

func TestFaultyStagesAreRefused(t *testing.T) {
	one, other := []schemas.TableInfo{words.TableInfo}, []schemas.TableInfo{seen.TableInfo}
	idle := func(context.Context, *pipeline.Env) error { return nil }
	sly := func(_ context.Context, env *pipeline.Env) error {
		_, err := pipeline.Collect(pipeline.Read(env, words))
		return err
	}
	for want, stages := range map[string][]pipeline.Stage{
		"wait for one another": {{Name: "a", Reads: one, Writes: other}, {Name: "b", Reads: other, Writes: one}},
		"several writers":      {{Name: "a", Writes: one}, {Name: "b", Writes: one}},
		"no stage writes":      {{Name: "a", Reads: one}},
		"two stages are named": {{Name: "a"}, {Name: "a"}},
		"did not write":        {{Name: "a", Writes: one, Run: idle}},
		"without declaring":    {{Name: "a", Run: sly}},
	} {
		_, err := pipeline.Export(t.Context(), t.TempDir(), stages, pipeline.Options{AsOf: firstNight})
		if err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %q", err, want)
		}
	}
}
