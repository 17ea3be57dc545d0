// Package editor takes a story from its pitch to an approved article or reply, and learns from what the editor changes.
//
// Every step is an entry of the ledger, which is on the disk before the step returns. Nothing here sends anything.
// docs/desk.md is the manual.
package editor

import (
	"context"
	"errors"
	"fmt"
	"log/slog"
	"slices"
	"sync"
	"time"

	"github.com/placegate/placegate/pipeline"
	"github.com/placegate/placegate/schemas"
	"github.com/placegate/placegate/stages/internal/journal"
	"github.com/placegate/placegate/stages/internal/recall"
)

// Signature is who does something, why, and how long they took.
type Signature = journal.Signature

// Memory is a memory with its state and its record.
type Memory = recall.Item

// Coverage is an earlier, public article.
type Coverage struct {
	Title, URL string
}

// Options are what a Desk works with. Each may be zero, but no article can be approved without Prepare.
type Options struct {
	// Language is the code of the language of drafts. One that has no templates gets the English ones.
	Language string
	// Models: Extractor writes drafts and words memories, and Embeddings finds memories by meaning.
	Models schemas.Models
	// Prepare makes the post of an article whose images lie in a folder, and lists what must be mended first.
	Prepare func(ctx context.Context, markdown, imageDir string) (post schemas.ArticlePost, faults []string, err error)
	// Earlier searches the archive of a release, and returns the best first.
	Earlier func(ctx context.Context, releaseDir string, story *schemas.Story) ([]Coverage, error)
	Log     *slog.Logger
	// Now is the clock. By default it is the system's.
	Now func() time.Time
}

// Desk is the editor's side of a workspace.
//
// Each call sees the release and the ledger as they then are. What a person can mend is reported as a *pipeline.InputError.
// A Desk is safe for concurrent use, during a run too.
type Desk struct {
	workspace  pipeline.Workspace
	options    Options
	ranker     *recall.Ranker
	readLedger func() (pipeline.Ledger, error)

	// turns makes looking at the ledger and adding to it one step. It is never held while a model is asked.
	turns sync.Mutex

	loading sync.Mutex
	live    *release
}

// NewDesk returns the desk of a workspace.
func NewDesk(workspace pipeline.Workspace, options Options) *Desk {
	if options.Now == nil {
		options.Now = time.Now
	}
	if options.Log == nil {
		options.Log = slog.New(slog.DiscardHandler)
	}
	return &Desk{
		workspace: workspace, options: options, readLedger: workspace.FollowLedger(),
		ranker: &recall.Ranker{Embeddings: options.Models.Embeddings, Log: options.Log},
	}
}

// release is the stories of one release, best first.
type release struct {
	id, dir  string
	stories  []schemas.Story
	verdicts map[schemas.VerdictID]*schemas.Verdict
}

// liveRelease has no stories before the first run, since the editor's own articles need none.
func (d *Desk) liveRelease() (*release, error) {
	manifest, err := d.workspace.Manifest("")
	if errors.Is(err, pipeline.ErrNoRelease) {
		return &release{}, nil
	}
	if err != nil {
		return nil, err
	}
	d.loading.Lock()
	defer d.loading.Unlock()
	if d.live != nil && d.live.id == manifest.Release {
		return d.live, nil
	}
	live := &release{id: manifest.Release, dir: d.workspace.ReleaseDir(manifest), verdicts: map[schemas.VerdictID]*schemas.Verdict{}}
	if slices.ContainsFunc(manifest.Outputs, func(file schemas.File) bool { return file.Name == schemas.Stories.FileName() }) {
		if err := live.read(); err != nil {
			return nil, fmt.Errorf("%w; run `placegate verify`", err)
		}
	}
	d.live = live
	return live, nil
}

func (r *release) read() (err error) {
	if r.stories, err = pipeline.Collect(pipeline.ReadTable(r.dir, schemas.Stories)); err != nil || len(r.stories) == 0 {
		return err
	}
	for verdict, err := range pipeline.ReadTable(r.dir, schemas.Verdicts, pipeline.Where("fact_type", schemas.FactStory)) {
		if err != nil {
			return err
		}
		r.verdicts[verdict.ID] = &verdict
	}
	r.stories = slices.DeleteFunc(r.stories, func(story schemas.Story) bool { return r.verdicts[story.VerdictID] == nil })
	return nil
}

// sitting is the release and the ledger at one moment.
type sitting struct {
	*Desk
	live   *release
	ledger pipeline.Ledger
	// entries are the desk's own that are in force, oldest first.
	entries []schemas.Entry
	// latest holds each draft's last entry.
	latest map[schemas.DraftID]*schemas.Entry
	bank   *recall.Bank
	now    time.Time
}

func (d *Desk) sit() (*sitting, error) {
	live, err := d.liveRelease()
	if err != nil {
		return nil, err
	}
	ledger, err := d.readLedger()
	if err != nil {
		return nil, err
	}
	s := &sitting{Desk: d, live: live, ledger: ledger, latest: map[schemas.DraftID]*schemas.Entry{}, now: d.options.Now()}
	s.bank = recall.Fold(ledger)
	s.entries = slices.DeleteFunc(ledger.InForce(schemas.EntryDecision, schemas.EntryDraft, schemas.EntryMemory), func(e schemas.Entry) bool {
		return e.Kind == schemas.EntryDecision && e.Decision.FactType != schemas.FactStory
	})
	for i, entry := range s.entries {
		if entry.Kind == schemas.EntryDraft {
			s.latest[entry.Draft.ID] = &s.entries[i]
		}
	}
	return s, nil
}

// act records the entries that a function makes of the ledger as it stands, and describes them.
func (d *Desk) act(signature Signature, entriesOf func(*sitting) ([]schemas.Entry, error)) (*Receipt, error) {
	d.turns.Lock()
	defer d.turns.Unlock()
	s, err := d.sit()
	if err != nil {
		return nil, err
	}
	entries, err := entriesOf(s)
	if err != nil {
		return nil, err
	}
	// Entries that have an id are in the ledger already, and say all that was asked.
	if entries[0].ID == "" {
		if entries, err = signature.Record(d.workspace, s.now, entries...); err != nil {
			return nil, err
		}
	}
	return s.receipt(entries), nil
}

// Approved returns, for each article, its latest entry in force if that is an approval, oldest first.
func Approved(ledger pipeline.Ledger) []schemas.Entry {
	entries := ledger.InForce(schemas.EntryDraft)
	latest := map[schemas.DraftID]schemas.EntryID{}
	for _, entry := range entries {
		latest[entry.Draft.ID] = entry.ID
	}
	return slices.DeleteFunc(entries, func(entry schemas.Entry) bool {
		draft := entry.Draft
		return latest[draft.ID] != entry.ID || draft.Kind != schemas.DraftArticle || draft.Answer != schemas.AnswerAccept ||
			draft.Post == nil || len(draft.Private) > 0 && !draft.Disclosed
	})
}
