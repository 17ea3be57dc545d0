package pipeline

import (
	"context"
	"errors"
	"os"
	"path/filepath"
	"sync"
	"time"

	"github.com/sourcegraph/conc/pool"

	"github.com/placegate/placegate/pipeline/internal/cache"
	"github.com/placegate/placegate/pipeline/internal/durable"
	"github.com/placegate/placegate/pipeline/internal/evidence"
	"github.com/placegate/placegate/pipeline/internal/memo"
	"github.com/placegate/placegate/pipeline/internal/release"
	"github.com/placegate/placegate/schemas"
)

// The folders of a workspace.
const (
	cacheDir    = "cache"
	evidenceDir = "evidence"
	registryDir = "registry"
)

// runner runs the stages of a plan into the cache under root.
type runner struct {
	root     string
	options  Options
	plan     plan
	cache    cache.Cache
	evidence evidence.Store
	releases release.Store
	// describe fingerprints an output.
	describe func(path string) (schemas.File, error)

	// These are settled before any stage runs.
	code     schemas.Code
	inputs   map[string]input
	previous *schemas.Manifest
	// replayed is the release whose replies Online stages may reuse: the previous one, or one that is being rebuilt.
	replayed *schemas.Manifest
	registry []schemas.File
	ledger   Ledger
	// memo is nil where every file must be hashed.
	memo *memo.Memo
	// mender is nil where the previous release must be taken as it is.
	mender *mender

	mutex   sync.Mutex
	entries map[*Stage]*cache.Entry
}

func newRunner(root string, stages []Stage, options Options) (*runner, error) {
	if options.AsOf.IsZero() {
		return nil, errors.New("a run needs an as-of date")
	}
	plan, err := newPlan(stages)
	if err != nil {
		return nil, err
	}
	return &runner{
		root:     root,
		options:  options.withDefaults(),
		plan:     plan,
		cache:    cache.Cache{Dir: filepath.Join(root, cacheDir)},
		evidence: evidence.Store{Dir: filepath.Join(root, evidenceDir)},
		releases: release.Store{Root: root},
		describe: durable.Fingerprint,
		inputs:   map[string]input{},
		entries:  map[*Stage]*cache.Entry{},
	}, nil
}

// run runs those of the stages that have not run yet, in waves: each is all the stages whose tables are ready.
func (r *runner) run(ctx context.Context, stages plan) error {
	waiting := stages.filter(func(stage *Stage) bool { return r.entry(stage) == nil })
	for len(waiting) > 0 {
		ready := waiting.ready()
		tasks := pool.New().WithMaxGoroutines(r.options.Workers).WithContext(ctx).WithCancelOnError().WithFirstError()
		for _, stage := range ready {
			tasks.Go(func(ctx context.Context) error { return r.runStage(ctx, stage) })
		}
		if err := tasks.Wait(); err != nil {
			return err
		}
		waiting = waiting.without(ready)
	}
	return ctx.Err()
}

func (r *runner) runStage(ctx context.Context, stage *Stage) error {
	if err := ctx.Err(); err != nil {
		return err
	}
	key, err := r.key(stage)
	if err != nil {
		return err
	}
	log := r.options.Log.With("stage", stage.Name)
	entry, cached := r.cache.Load(stage.Name, key)
	if cached && !stage.Online {
		log.Info("unchanged")
	} else {
		started := time.Now()
		if entry, err = r.execute(ctx, stage, key); err != nil {
			return err
		}
		log.Info("done", "took", time.Since(started).Round(time.Millisecond))
	}
	r.mutex.Lock()
	defer r.mutex.Unlock()
	r.entries[stage] = entry
	return nil
}

func (r *runner) execute(ctx context.Context, stage *Stage, key string) (*cache.Entry, error) {
	entry, err := r.cache.Begin(stage.Name, key)
	if err != nil {
		return nil, err
	}
	env := &Env{
		Workers:    r.options.Workers,
		Memory:     r.options.Memory,
		AsOf:       stage.asOf(r.options.AsOf),
		Offline:    r.options.Offline,
		Log:        r.options.Log.With("stage", stage.Name),
		ScratchDir: r.cache.ScratchDir(stage.Name),
		ctx:        ctx,
		runner:     r,
		stage:      stage,
		entry:      entry,
	}
	// A killed run may have left scratch files.
	if err := errors.Join(os.RemoveAll(env.ScratchDir), os.Mkdir(env.ScratchDir, durable.DirMode)); err != nil {
		return nil, err
	}
	defer os.RemoveAll(env.ScratchDir)
	if err := stage.Run(ctx, env); err != nil {
		r.nameInput(stage, err)
		return nil, err
	}
	if err := env.checkWritten(); err != nil {
		return nil, err
	}
	sortFiles(entry.Replies)
	return entry, r.cache.Save(stage.Name, entry)
}

// key hashes all that a stage's outputs depend on.
func (r *runner) key(stage *Stage) (string, error) {
	var read []schemas.File
	for _, path := range stage.Inputs {
		read = append(read, r.inputs[path].file)
	}
	for _, table := range stage.Reads {
		for _, writer := range r.plan.seenBy(stage, table) {
			part, _ := findFile(r.entry(writer).Outputs, table.FileName())
			read = append(read, part)
		}
	}
	if r.previous != nil {
		for _, file := range r.previous.Outputs {
			if stage.readsPrevious(file.Name) {
				read = append(read, file)
			}
		}
	}
	for _, table := range stage.Registers {
		file, _ := findFile(r.registry, table.FileName())
		read = append(read, file)
	}
	return durable.Hash([]any{r.code, stage.Name, stage.Options, stage.asOf(r.options.AsOf), read, r.ledger.InForce(stage.Ledger...)})
}

func (r *runner) entry(stage *Stage) *cache.Entry {
	r.mutex.Lock()
	defer r.mutex.Unlock()
	return r.entries[stage]
}

// parts returns the files of a table that a reader sees, in stage order.
func (r *runner) parts(table schemas.TableInfo, reader *Stage) []string {
	var paths []string
	for _, writer := range r.plan.seenBy(reader, table) {
		paths = append(paths, r.entry(writer).Path(table.FileName()))
	}
	return paths
}

func (r *runner) previousOutput(name string) (schemas.File, bool) {
	if r.previous == nil {
		return schemas.File{}, false
	}
	return findFile(r.previous.Outputs, name)
}

func (r *runner) previousPath(name string) string {
	return filepath.Join(r.releases.Dir(r.previous.Release), filepath.FromSlash(name))
}

func (r *runner) registryPath(table schemas.TableInfo) string {
	return filepath.Join(r.root, registryDir, table.FileName())
}
