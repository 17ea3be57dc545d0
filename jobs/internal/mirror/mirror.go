// Package mirror keeps the public part of a release in an S3-compatible bucket, in a Hive layout by market.
//
// It compares the release with the bucket itself, so a push mends whatever a killed one, or anyone else, left there.
// The order is changed files, removals, and then the manifest.
package mirror

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/sourcegraph/conc/pool"

	"github.com/placegate/placegate/jobs/internal/export"
	"github.com/placegate/placegate/jobs/internal/objectstore"
	"github.com/placegate/placegate/jobs/internal/outbound"
	"github.com/placegate/placegate/pipeline"
	"github.com/placegate/placegate/schemas"
)

const (
	lockFile = ".push-s3.lock"
	// scratchDir has one fixed name, so that each push clears what a killed one left.
	scratchDir = ".push-s3"
	// requests is how many are under way at once.
	requests = 8
)

// Options say where and how to push.
type Options struct {
	Store  *objectstore.Store
	Market string
	// By is the name under which the ledger records the receipt.
	By string
	// DryRun works out what is due, and changes nothing.
	DryRun bool
	// Replace takes over a market that another workspace pushed.
	Replace bool
}

// Summary is what a push did, or in a dry run would do.
type Summary struct {
	Release string `json:"release"`
	Market  string `json:"market"`
	// Sent and Removed are names under the prefix.
	Sent      []string `json:"sent"`
	Removed   []string `json:"removed"`
	Bytes     int64    `json:"bytes"`
	Unchanged int      `json:"unchanged"`
	// Withheld counts the rows that are restricted or that refer to what is.
	Withheld int64 `json:"withheld"`
}

type pusher struct {
	Options
	layout
	workspace pipeline.Workspace
}

// Push makes the bucket hold a release's public tables and site, and nothing else of that market.
func Push(ctx context.Context, workspace pipeline.Workspace, release export.Release, options Options) (Summary, error) {
	unlock, err := outbound.Lock(workspace, lockFile)
	if err != nil {
		return Summary{}, err
	}
	defer unlock()
	scratch := filepath.Join(workspace.Dir, scratchDir)
	if err := errors.Join(os.RemoveAll(scratch), os.Mkdir(scratch, 0o777)); err != nil {
		return Summary{}, err
	}
	defer os.RemoveAll(scratch)

	p := pusher{Options: options, layout: layout{options.Market}, workspace: workspace}
	pushed, err := p.pushedReleases()
	if err != nil {
		return Summary{}, err
	}
	if err := p.checkOwner(ctx, pushed); err != nil {
		return Summary{}, err
	}
	wanted, err := p.gather(ctx, release, scratch)
	if err != nil {
		return Summary{}, err
	}
	due, stale, err := p.compare(ctx, wanted)
	if err != nil {
		return Summary{}, err
	}
	summary := Summary{
		Release: release.Manifest.Release, Market: p.Market, Sent: []string{}, Removed: stale,
		Unchanged: len(wanted.files) + 1 - len(due), Withheld: wanted.withheld,
	}
	for _, file := range due {
		summary.Sent, summary.Bytes = append(summary.Sent, file.Name), summary.Bytes+file.Bytes
	}
	if p.DryRun {
		return summary, nil
	}
	if err := p.apply(ctx, due, stale); err != nil || len(due) == 0 && slices.Contains(pushed, summary.Release) {
		return summary, err
	}
	receipt := schemas.Receipt{Target: p.target(), Item: p.Market, Digest: wanted.manifest.SHA256, Release: summary.Release}
	_, err = workspace.Append(schemas.Entry{Kind: schemas.EntryReceipt, By: p.By, Receipt: &receipt})
	return summary, err
}

func (p pusher) target() string {
	return "s3 " + strings.TrimRight(p.Store.Endpoint, "/") + " " + p.Store.Location("")
}

// pushedReleases are those that the ledger says were mirrored as this market, anywhere.
func (p pusher) pushedReleases() ([]string, error) {
	ledger, err := p.workspace.Ledger()
	var releases []string
	for _, entry := range ledger.InForce(schemas.EntryReceipt) {
		if strings.HasPrefix(entry.Receipt.Target, "s3 ") && entry.Receipt.Item == p.Market {
			releases = append(releases, entry.Receipt.Release)
		}
	}
	return releases, err
}

// checkOwner keeps two workspaces of one name from overwriting each other every night.
func (p pusher) checkOwner(ctx context.Context, pushed []string) error {
	if p.Replace {
		return nil
	}
	content, err := p.Store.Get(ctx, p.manifest())
	if err != nil || content == nil {
		return err
	}
	defer content.Close()
	kept, err := p.workspace.Releases()
	if err != nil {
		return err
	}
	var there manifest
	switch err = json.NewDecoder(content).Decode(&there); {
	case err != nil:
		err = fmt.Errorf("it cannot be read: %w", err)
	case there.FormatVersion > manifestFormat:
		err = fmt.Errorf("it has the format %d, from a newer placegate", there.FormatVersion)
	case !slices.Contains(pushed, there.Release) && !slices.Contains(kept, there.Release):
		err = fmt.Errorf("it is of the release %.40q, which this workspace did not make", there.Release)
	default:
		return nil
	}
	remedy := "give this market another name in push.s3.market, or overwrite that one with --replace"
	return &pipeline.InputError{File: p.Store.Location(p.manifest()), Err: err, Remedy: remedy}
}

// compare returns the files that the bucket lacks, with the manifest last, and the market's objects that the release lacks.
func (p pusher) compare(ctx context.Context, wanted *contents) (due []objectstore.File, stale []string, err error) {
	listing, err := p.Store.List(ctx, tablesDir)
	if err != nil {
		return nil, nil, err
	}
	for name := range listing {
		if !p.ownsTable(name) {
			delete(listing, name)
		}
	}
	for _, start := range []string{p.siteDir(), p.manifest()} {
		more, err := p.Store.List(ctx, start)
		if err != nil {
			return nil, nil, err
		}
		maps.Copy(listing, more)
	}
	files := append(slices.Clone(wanted.files), wanted.manifest)
	held := make([]bool, len(files))
	err = inParallel(ctx, len(files), func(ctx context.Context, i int) (err error) {
		held[i], err = p.Store.Holds(ctx, listing, files[i])
		return err
	})
	for i, file := range files {
		if delete(listing, file.Name); !held[i] {
			due = append(due, file)
		}
	}
	stale = []string{}
	for _, name := range slices.Sorted(maps.Keys(listing)) {
		if !strings.HasPrefix(name, p.manifest()) {
			stale = append(stale, name)
		}
	}
	return due, stale, err
}

func (p pusher) apply(ctx context.Context, due []objectstore.File, stale []string) error {
	data := slices.DeleteFunc(slices.Clone(due), func(file objectstore.File) bool { return file.Name == p.manifest() })
	if err := inParallel(ctx, len(data), func(ctx context.Context, i int) error { return p.Store.Put(ctx, data[i]) }); err != nil {
		return err
	}
	if err := inParallel(ctx, len(stale), func(ctx context.Context, i int) error { return p.Store.Remove(ctx, stale[i]) }); err != nil {
		return err
	}
	if len(data) == len(due) {
		return nil
	}
	return p.Store.Put(ctx, due[len(due)-1])
}

// inParallel does a task for each number below count, and stops at the first failure.
func inParallel(ctx context.Context, count int, task func(ctx context.Context, i int) error) error {
	tasks := pool.New().WithMaxGoroutines(requests).WithContext(ctx).WithCancelOnError().WithFirstError()
	for i := range count {
		tasks.Go(func(ctx context.Context) error {
			if ctx.Err() != nil {
				return ctx.Err()
			}
			return task(ctx, i)
		})
	}
	return tasks.Wait()
}
