package pipeline

import (
	"context"
	"encoding/json"
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"sync/atomic"
	"time"

	"github.com/gofrs/flock"

	"github.com/placegate/placegate/pipeline/internal/durable"
)

const (
	progressFile = "progress.json"
	// progressLock is held for as long as a run lives. Trying the workspace's own lock instead could turn a run away.
	progressLock     = "progress.lock"
	progressFormat   = 1
	progressInterval = 250 * time.Millisecond
)

// StageState is how far a stage has come.
type StageState string

// The states of a stage.
const (
	StageWaiting StageState = "waiting"
	StageRunning StageState = "running"
	StageDone    StageState = "done"
	// StageUnchanged was taken from the cache.
	StageUnchanged StageState = "unchanged"
	// StageFailed also marks a stage that was at work when the run was stopped.
	StageFailed StageState = "failed"
)

// Progress describes the run that is under way, or else the last one. It is zero if there has been none.
type Progress struct {
	FormatVersion int `json:"format_version"`
	// Running is whether the run's process is alive and at work.
	Running bool      `json:"running"`
	Started time.Time `json:"started,omitzero"`
	// Ended is zero for a run that is under way or was killed.
	Ended time.Time `json:"ended,omitzero"`
	// Error is why the run failed or was held.
	Error string `json:"error,omitempty"`
	// LastSuccess is when a run last ended with an up-to-date release.
	LastSuccess time.Time       `json:"last_success,omitzero"`
	Stages      []StageProgress `json:"stages"`
}

// StageProgress is one stage of a [Progress].
type StageProgress struct {
	Name  string     `json:"name"`
	State StageState `json:"state"`
	// Task is the piece of work that a running stage is at, if it says.
	Task string `json:"task,omitempty"`
	// Share is how much of that task is done, from 0 to 1. It is 1 for a stage that is done or unchanged.
	Share float64 `json:"share"`
	// Seconds is how long the stage has run.
	Seconds float64 `json:"seconds"`
}

// Progress returns the state of the workspace's latest run. It does not wait, and is cheap to poll.
func (w Workspace) Progress() (Progress, error) {
	dir := filepath.Join(w.Dir, cacheDir)
	lock := flock.New(filepath.Join(dir, progressLock), flock.SetFlag(os.O_RDONLY))
	defer lock.Close()
	free, lockErr := lock.TryRLock()
	progress, err := readProgress(dir)
	progress.Running = progress.Running && lockErr == nil && !free
	for i, stage := range progress.Stages {
		if stage.State == StageRunning && !progress.Running {
			progress.Stages[i].State = StageFailed
		}
	}
	return progress, err
}

// readProgress takes a file that is damaged, or of another version, for none, as with all else in the cache.
func readProgress(dir string) (Progress, error) {
	text, err := os.ReadFile(filepath.Join(dir, progressFile))
	if err != nil && !errors.Is(err, fs.ErrNotExist) {
		return Progress{}, err
	}
	var progress Progress
	if readable := json.Unmarshal(text, &progress) == nil && progress.FormatVersion == progressFormat; !readable {
		progress = Progress{}
	}
	return progress, nil
}

// tracker keeps the progress file current. No release depends on the file, so a failure to write it is no error.
type tracker struct {
	runner *runner
	dir    string

	mutex    sync.Mutex
	progress Progress
	started  map[string]time.Time
	tasks    map[string]*trackedTask
}

// track follows the runner's stages and tasks until end is called. A run that only fills the cache is no success.
func (r *runner) track() (end func(success bool, err error)) {
	t := &tracker{runner: r, dir: filepath.Join(r.root, cacheDir), started: map[string]time.Time{}, tasks: map[string]*trackedTask{}}
	last, _ := readProgress(t.dir)
	t.progress = Progress{FormatVersion: progressFormat, Running: true, Started: time.Now().UTC(), LastSuccess: last.LastSuccess}
	for i, stage := range r.plan {
		t.progress.Stages = append(t.progress.Stages, StageProgress{Name: stage.Name, State: StageWaiting})
		stage.Run = t.timed(i, stage.Run)
	}
	r.options.Progress = t.counted(r.options.Progress)

	_ = os.MkdirAll(t.dir, durable.DirMode)
	lock := flock.New(filepath.Join(t.dir, progressLock), flock.SetPermissions(durable.FileMode))
	_ = lock.Lock()
	stop := make(chan struct{})
	var writer sync.WaitGroup
	t.write()
	writer.Go(func() {
		for {
			select {
			case <-stop:
				return
			case <-time.After(progressInterval):
				t.write()
			}
		}
	})
	return func(success bool, err error) {
		defer lock.Close()
		close(stop)
		writer.Wait()
		t.progress.Running, t.progress.Ended = false, time.Now().UTC()
		if err != nil {
			t.progress.Error = err.Error()
		} else if success {
			t.progress.LastSuccess = t.progress.Ended
		}
		t.write()
	}
}

func (t *tracker) timed(position int, run func(context.Context, *Env) error) func(context.Context, *Env) error {
	return func(ctx context.Context, env *Env) error {
		t.mutex.Lock()
		stage := &t.progress.Stages[position]
		stage.State, t.started[stage.Name] = StageRunning, time.Now()
		t.mutex.Unlock()

		err := run(ctx, env)

		t.mutex.Lock()
		defer t.mutex.Unlock()
		stage.State, stage.Task, stage.Seconds = StageFailed, "", time.Since(t.started[stage.Name]).Seconds()
		if err == nil {
			stage.State, stage.Share = StageDone, 1
		}
		return err
	}
}

// counted adds the file to a display of tasks, which may be nil.
func (t *tracker) counted(display func(label string, total int64) Task) func(label string, total int64) Task {
	return func(label string, total int64) Task {
		stage, name, _ := strings.Cut(label, ": ")
		task := &trackedTask{Task: silentTask{}, name: name, total: max(total, 1)}
		if display != nil {
			task.Task = display(label, total)
		}
		t.mutex.Lock()
		defer t.mutex.Unlock()
		t.tasks[stage] = task
		return task
	}
}

type trackedTask struct {
	Task
	name  string
	total int64
	done  atomic.Int64
}

func (t *trackedTask) Advance(amount int64) {
	t.done.Add(amount)
	t.Task.Advance(amount)
}

func (t *tracker) snapshot() Progress {
	t.mutex.Lock()
	defer t.mutex.Unlock()
	progress := t.progress
	progress.Stages = slices.Clone(progress.Stages)
	for i := range progress.Stages {
		switch stage := &progress.Stages[i]; {
		case stage.State == StageWaiting && t.runner.entry(t.runner.plan[i]) != nil:
			stage.State, stage.Share = StageUnchanged, 1
		case stage.State == StageRunning:
			stage.Seconds = time.Since(t.started[stage.Name]).Seconds()
			if task := t.tasks[stage.Name]; task != nil {
				stage.Task, stage.Share = task.name, min(float64(task.done.Load())/float64(task.total), 1)
			}
		}
	}
	return progress
}

// write renames the file into place, but spares the disk a sync.
func (t *tracker) write() {
	path := filepath.Join(t.dir, progressFile)
	if text, err := json.Marshal(t.snapshot()); err == nil && os.WriteFile(path+".next", text, durable.FileMode) == nil {
		_ = os.Rename(path+".next", path)
	}
}
