// Package stories is the stage that finds what recent documents tell of: stories to pitch, events to approve, and the briefing.
// All that it writes is private. docs/stories.md describes the method.
package stories

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
	"time"

	"github.com/placegate/placegate/pipeline"
	"github.com/placegate/placegate/schemas"
	"github.com/placegate/placegate/stages/internal/calendar"
	"github.com/placegate/placegate/stages/internal/gate"
	"github.com/placegate/placegate/stages/stories/internal/briefing"
	"github.com/placegate/placegate/stages/stories/internal/mention"
)

// The files of the briefing in a release.
const (
	BriefingPage     = briefing.PageFile
	BriefingMarkdown = briefing.MarkdownFile
	BriefingJSON     = briefing.JSONFile
)

const (
	hour = time.Hour
	day  = 24 * hour
	// A document can start or join a story for freshFor, and stays in one that goes on for keptFor.
	freshFor = 7 * day
	keptFor  = 30 * day
)

// New returns the stage. Unless the options are Active, it writes its tables empty, and no briefing.
func New(options Options) pipeline.Stage {
	stage := pipeline.Stage{
		Name: "stories",
		Writes: []schemas.TableInfo{
			schemas.Stories.TableInfo, schemas.Newsmakers.TableInfo, schemas.Verdicts.TableInfo, schemas.Problems.TableInfo,
		},
		Run: func(_ context.Context, env *pipeline.Env) error { return (&night{env: env}).writeTables() },
	}
	if !options.Active() {
		return stage
	}
	stage.Options, stage.Dated, stage.Online, stage.Ledger = options, true, !options.Model.IsZero(), gate.Entries()
	stage.Reads = []schemas.TableInfo{
		schemas.Documents.TableInfo, schemas.SearchIndex.TableInfo, schemas.Names.TableInfo, schemas.Entities.TableInfo,
	}
	stage.Previous = []string{schemas.Stories.FileName(), schemas.Newsmakers.FileName()}
	stage.Run = func(ctx context.Context, env *pipeline.Env) error {
		zone, err := calendar.Zone(options.TimeZone)
		if err := cmp.Or(err, options.Validate()); err != nil {
			return err
		}
		year, month, date := env.AsOf.Date()
		n := &night{
			env: env, options: options, gate: gate.New(options.Gate, env.Ledger()), start: time.Date(year, month, date, 0, 0, 0, 0, zone),
		}
		return n.run(ctx)
	}
	return stage
}

// night is one run of the stage.
type night struct {
	env     *pipeline.Env
	options Options
	gate    *gate.Gate
	// start is that of the as-of date, in the market's zone.
	start time.Time

	// running holds, by account, last night's stories that go on.
	running  map[accountKey]*schemas.Story
	accounts []*account
	// calendars are the documents that may list events, and listed those events.
	calendars []*schemas.Document
	listed    []*listing
	// newest is the time of the newest document, however old.
	newest time.Time

	atlas      *mention.Atlas
	beat       beat
	newsmakers register

	stories  []*story
	events   []*event
	problems []schemas.Problem
}

func (n *night) run(ctx context.Context) error {
	for _, step := range []func(context.Context) error{
		n.readRunning, n.readDocuments, n.scan, n.tell, n.askModel, n.findEvents, n.writeBriefing,
	} {
		if err := cmp.Or(step(ctx), ctx.Err()); err != nil {
			return err
		}
	}
	n.env.Log.Info("told stories", "accounts", len(n.accounts), "stories", len(n.stories), "events", len(n.events))
	return n.writeTables()
}

// tell joins the accounts into stories, and leaves those described, judged and best first.
func (n *night) tell(context.Context) error {
	n.stories = n.group()
	for _, s := range n.stories {
		s.describe()
		n.newsmakers.record(s)
	}
	for _, s := range n.stories {
		n.judge(s)
	}
	slices.SortFunc(n.stories, func(a, b *story) int {
		return cmp.Or(cmp.Compare(b.Score, a.Score), cmp.Compare(b.LatestAt, a.LatestAt), cmp.Compare(a.ID, b.ID))
	})
	return nil
}

func (n *night) complain(source schemas.SourceID, reason schemas.Reason, format string, values ...any) {
	n.problems = append(n.problems, schemas.Problem{SourceID: source, Reason: reason, Detail: fmt.Sprintf(format, values...)})
}

func (n *night) writeTables() error {
	var stories []schemas.Story
	var verdicts []schemas.Verdict
	for _, s := range n.stories {
		stories, verdicts = append(stories, s.Story), append(verdicts, s.verdict)
	}
	for _, e := range n.events {
		verdicts = append(verdicts, e.verdict)
	}
	return errors.Join(
		pipeline.Write(n.env, schemas.Stories, stories),
		pipeline.Write(n.env, schemas.Newsmakers, n.newsmakers.rows(n.env.AsOf)),
		pipeline.Write(n.env, schemas.Verdicts, verdicts),
		pipeline.Write(n.env, schemas.Problems, n.problems),
	)
}
