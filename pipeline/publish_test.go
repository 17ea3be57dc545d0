package pipeline_test

import (
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/placegate/placegate/pipeline"
	"github.com/placegate/placegate/schemas"
)

func (r *rig) read(name string) string {
	r.t.Helper()
	text, err := os.ReadFile(filepath.Join(r.Dir, name))
	must(r.t, err)
	return string(text)
}

func (r *rig) point(id string) {
	r.t.Helper()
	link := filepath.Join(r.Dir, "current")
	must(r.t, errors.Join(os.Remove(link), os.Symlink(filepath.Join("releases", id), link)))
}

// diedPublishing puts a workspace as a kill leaves it when its second release is noted in the registry, and the tables are yet to follow.
func diedPublishing(t *testing.T) (r *rig, first, second string) {
	r = newRig(t, "")
	first = r.nights("a")[0]
	table, index := r.read("registry/seen.parquet"), r.read("registry/index.json")
	second = r.nights("b")[0]
	pending := strings.Replace(r.read("registry/index.json"), "{", fmt.Sprintf(`{"release":%q,`, second), 1)
	r.write("registry/index.json", strings.Replace(index, "{", `{"pending":`+pending+",", 1))
	r.write("registry/seen.parquet", table)
	return r, first, second
}

func TestAKillBeforeTheSwitchLeavesNoTrace(t *testing.T) {
	r, first, second := diedPublishing(t)
	r.point(first)
	if _, err := r.Rollback(second); err == nil {
		t.Error("a release whose ids are in no registry was made live")
	}
	r.nights("c")
	r.expectLive(seen, "a c")

	r, first, second = diedPublishing(t)
	if r.point(first); r.nights("b")[0] != second {
		t.Error("the night came out otherwise the second time")
	}
}

func TestAKillAfterTheSwitchLosesNoID(t *testing.T) {
	r, _, second := diedPublishing(t)
	r.expectRebuilt(second)
	_, err := r.Rollback("")
	must(t, err)
	r.nights("c")
	r.expectLive(seen, "a b c")
}

func TestTheRegistryIsMendedFromTheReleaseThatLastPublishedIt(t *testing.T) {
	r := newRig(t, "")
	r.nights("a", "b")
	live, err := r.Rollback("")
	must(t, err)
	r.write("registry/seen.parquet", "rot")
	if damage := r.Damage(live); len(damage) != 1 || !strings.Contains(damage[0], "seen.parquet is damaged") {
		t.Errorf("got %v", damage)
	}
	r.nights("c")
	r.expectLive(seen, "a b c")
}

func TestARegistryThatAnEarlierVersionKeptIsTakenAsItIs(t *testing.T) {
	r := newRig(t, "")
	r.nights("a")
	stale := r.read("registry/index.json")
	must(t, os.Remove(filepath.Join(r.Dir, "registry", "index.json")))
	r.nights("b")
	r.write("registry/index.json", stale)
	r.nights("c")
	r.expectLive(seen, "a b c")
}

func TestUnchangedTablesAreOneFileOnDisk(t *testing.T) {
	r := newRig(t, "")
	ids := r.nights("a b", "b a")
	for table, want := range map[string]bool{"seen.parquet": true, "remarks.parquet": true, "words.parquet": false} {
		one, oneErr := os.Stat(filepath.Join(r.Dir, "releases", ids[0], table))
		other, otherErr := os.Stat(filepath.Join(r.Dir, "releases", ids[1], table))
		if must(t, errors.Join(oneErr, otherErr)); os.SameFile(one, other) != want {
			t.Errorf("%s should be shared: %v", table, want)
		}
	}
}

func TestADamagedFileOfThePreviousReleaseIsMadeAgainOrHoldsTheRun(t *testing.T) {
	diary := []pipeline.Stage{{Name: "diary", Dated: true, Previous: []string{"diary"}, Run: func(_ context.Context, env *pipeline.Env) error {
		before, err := env.PreviousFile("diary")
		return errors.Join(err, env.WriteFile("diary", fmt.Append(before, env.AsOf.Day())))
	}}}
	r := newRig(t, "")
	r.options.Guard = &pipeline.Guard{}
	night := func(day int) error {
		r.options.AsOf = firstNight.AddDate(0, 0, day)
		_, err := r.Run(t.Context(), diary, r.options)
		return err
	}
	must(t, errors.Join(night(0), night(1)))
	r.write("current/diary", "rot!")
	if err := night(2); !errors.Is(err, pipeline.ErrHeld) || !strings.Contains(err.Error(), "diary does not match") {
		t.Fatalf("with no way to make it again: %v", err)
	}
	// What a stage makes without the file must not be taken from the cache once the file is back.
	r.options.Guard, r.options.Until = nil, "diary"
	must(t, night(2))
	r.options.Until, r.options.StagesOf = "", func(*schemas.Manifest) ([]pipeline.Stage, error) { return diary, nil }
	if must(t, night(2)); r.read("current/diary") != "101112" {
		t.Errorf("the diary is %s", r.read("current/diary"))
	}
}

func TestAFileThatReleasesShareIsMadeAgainByTheFirstThatHadIt(t *testing.T) {
	birth := []pipeline.Stage{{Name: "birth", Dated: true, Previous: []string{"born"}, Run: func(_ context.Context, env *pipeline.Env) error {
		born, err := env.PreviousFile("born")
		if born == nil {
			born = fmt.Append(nil, env.AsOf.Day())
		}
		return errors.Join(err, env.WriteFile("born", born))
	}}}
	r := newRig(t, "")
	r.options.Guard, r.options.StagesOf = &pipeline.Guard{}, func(*schemas.Manifest) ([]pipeline.Stage, error) { return birth, nil }
	for day := range 4 {
		if day == 3 {
			r.write("current/born", "99")
			must(t, os.RemoveAll(filepath.Join(r.Dir, "cache")))
		}
		r.options.AsOf = firstNight.AddDate(0, 0, day)
		_, err := r.Run(t.Context(), birth, r.options)
		must(t, err)
	}
	ids, err := r.Releases()
	must(t, err)
	for _, id := range ids {
		if born := r.read("releases/" + id + "/born"); born != "10" {
			t.Errorf("%s says %s", id, born)
		}
	}
}

func TestALostLinkHoldsTheRunUntilARollbackNamesARelease(t *testing.T) {
	r := newRig(t, "")
	r.options.Guard = &pipeline.Guard{}
	first := r.nights("a")[0]
	must(t, os.Remove(filepath.Join(r.Dir, "current")))
	if _, err := r.try(); !errors.Is(err, pipeline.ErrHeld) || !strings.Contains(err.Error(), first) {
		t.Fatalf("got %v", err)
	}
	_, err := r.Rollback(first)
	must(t, err)
	r.nights("b")
}

func TestALostLinkIsNotTakenForANewWorkspace(t *testing.T) {
	r := newRig(t, "")
	// Ids of one date sort by their hashes, so only the parents tell which is the newest.
	for _, input := range []string{"a", "b", "c", "d", "e", "f"} {
		newest := r.nights(input)[0]
		must(t, os.Remove(filepath.Join(r.Dir, "current")))
		if _, err := r.Manifest(""); err == nil || errors.Is(err, pipeline.ErrNoRelease) || !strings.Contains(err.Error(), "rollback "+newest) {
			t.Fatalf("with %s the newest: %v", newest, err)
		}
		_, err := r.Rollback(newest)
		must(t, err)
	}
}

func TestAFirstRunThatDiesBeforeTheSwitchLeavesNoRelease(t *testing.T) {
	r := newRig(t, "")
	first := r.nights("a")[0]
	r.write("registry/index.json", fmt.Sprintf(`{"format_version":1,"pending":{"release":%q}}`, first))
	must(t, os.Remove(filepath.Join(r.Dir, "current")))
	if _, err := r.Manifest(""); !errors.Is(err, pipeline.ErrNoRelease) {
		t.Errorf("got %v", err)
	}
}

func TestAConfigurationThatIsReplacedAsTheRunStartsStopsIt(t *testing.T) {
	r := newRig(t, "a")
	r.write("config", "new")
	r.options.Config, r.options.ConfigText = "config", []byte("old")
	if _, err := r.try(); err == nil || !strings.Contains(err.Error(), "config was changed") {
		t.Errorf("got %v", err)
	}
}

func TestProgressFollowsARun(t *testing.T) {
	r := newRig(t, "")
	progress := func() (pipeline.Progress, []pipeline.StageState) {
		progress, err := r.Progress()
		must(t, err)
		var states []pipeline.StageState
		for _, stage := range progress.Stages {
			states = append(states, stage.State)
		}
		return progress, states
	}
	r.nights("a")
	first, _ := progress()
	r.options.AsOf = firstNight.AddDate(0, 0, 1)
	r.during = func() error {
		if now, _ := r.Progress(); !now.Running {
			t.Error("the run is not shown to be alive")
		}
		return errors.New("no")
	}
	_, err := r.try()
	last, states := progress()
	if last.Running || last.Error != err.Error() || first.LastSuccess.IsZero() || !last.LastSuccess.Equal(first.LastSuccess) {
		t.Errorf("after %+v comes %+v", first, last)
	}
	if !slices.Equal(states, []pipeline.StageState{pipeline.StageUnchanged, pipeline.StageFailed}) {
		t.Errorf("the stages are %v", states)
	}
}
