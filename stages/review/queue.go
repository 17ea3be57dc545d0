// Package review puts the gate's open questions to people.
//
// [New] is the stage that orders the verdicts in review into the table queue. A [Desk] words them with their evidence, and
// turns answers into ledger entries; it does the same, blind, for the samples of an audit. docs/review.md is the manual.
package review

import (
	"cmp"
	"context"
	"crypto/sha256"
	"encoding/hex"
	"fmt"
	"math"
	"slices"
	"strings"
	"time"

	"github.com/placegate/placegate/pipeline"
	"github.com/placegate/placegate/schemas"
	"github.com/placegate/placegate/stages/internal/channels"
	"github.com/placegate/placegate/stages/internal/order"
)

const day = 24 * time.Hour

// New returns the stage. It reads verdicts and the previous release's queue, and writes queue.
func New(options Options) pipeline.Stage {
	return pipeline.Stage{
		Name:     "queue",
		Reads:    []schemas.TableInfo{schemas.Verdicts.TableInfo},
		Writes:   []schemas.TableInfo{schemas.Queue.TableInfo},
		Options:  options,
		Previous: []string{schemas.Queue.FileName()},
		Dated:    true,
		Run: func(_ context.Context, env *pipeline.Env) error {
			table := schemas.Table[waitingVerdict]{TableInfo: schemas.Verdicts.TableInfo}
			verdicts, err := pipeline.Collect(pipeline.Read(env, table, pipeline.Where("region", schemas.RegionReview)))
			if err != nil {
				return err
			}
			previous, err := readPreviousQueue(env)
			if err != nil {
				return err
			}
			return pipeline.Write(env, schemas.Queue, arrange(verdicts, previous, env.AsOf, options))
		},
	}
}

// waitingVerdict is the columns of a verdict that its place in the queue depends on. The score is not among them.
type waitingVerdict struct {
	ID       schemas.VerdictID `parquet:"id"`
	Subject  schemas.SourceID  `parquet:"subject"`
	FactType schemas.FactType  `parquet:"fact_type,dict"`
	Region   schemas.Region    `parquet:"region,dict"`
	Ruling   schemas.Ruling    `parquet:"ruling,optional,dict"`
	Basis    string            `parquet:"basis"`
	Channel  string            `parquet:"channel,optional,dict"`
	Dispute  string            `parquet:"dispute,optional"`
	Impact   int32             `parquet:"impact,optional"`
}

// state is a verdict with the evidence that it had at some time.
type state struct {
	id    schemas.VerdictID
	basis string
}

// readPreviousQueue returns nil for a first load, and an empty map after a night with no questions.
func readPreviousQueue(env *pipeline.Env) (map[state]schemas.QueueItem, error) {
	if file, err := env.PreviousFile(schemas.Queue.FileName()); file == nil {
		return nil, err
	}
	previous := map[state]schemas.QueueItem{}
	for item, err := range pipeline.ReadPrevious(env, schemas.Queue) {
		if err != nil {
			return nil, err
		}
		previous[state{item.VerdictID, item.Basis}] = item
	}
	return previous, nil
}

func queueOf(factType schemas.FactType) schemas.QueueName {
	switch {
	case factType == schemas.FactStory:
		return schemas.QueuePitch
	case strings.HasPrefix(string(factType), "boundary"):
		return schemas.QueueBoundary
	default:
		return schemas.QueueSemantic
	}
}

// waitingQuestion is one verdict, or the rival values of one field.
type waitingQuestion struct {
	// verdicts are in order of id.
	verdicts []waitingVerdict
	impact   int32
	since    time.Time
	backlog  bool
	// raised marks news, and what a user or an auditor brought up, which are never left in the backlog.
	raised   bool
	priority float64
}

// arrange returns the queue in the order in which it is asked.
func arrange(verdicts []waitingVerdict, previous map[state]schemas.QueueItem, asOf time.Time, options Options) []schemas.QueueItem {
	questions := groupRivals(verdicts)
	for _, question := range questions {
		question.carry(previous, asOf, options)
	}
	if previous == nil && options.FirstLoadSample > 0 {
		sampleFirstLoad(questions, options)
	}
	slices.SortFunc(questions, func(a, b *waitingQuestion) int {
		first, second := &a.verdicts[0], &b.verdicts[0]
		return cmp.Or(order.FalseFirst(a.backlog, b.backlog), cmp.Compare(b.priority, a.priority), order.FalseFirst(!a.raised, !b.raised),
			cmp.Compare(first.Subject, second.Subject), cmp.Compare(first.ID, second.ID))
	})
	var items []schemas.QueueItem
	for _, question := range questions {
		for _, verdict := range question.verdicts {
			item := schemas.QueueItem{
				VerdictID: verdict.ID, FactType: verdict.FactType, Basis: verdict.Basis, Question: question.verdicts[0].ID,
				Queue: queueOf(verdict.FactType), Impact: question.impact, Since: question.since.Format(time.DateOnly), Backlog: question.backlog,
			}
			if !item.Backlog {
				item.Due = question.since.AddDate(0, 0, options.slaDays(verdict.FactType)).Format(time.DateOnly)
			}
			items = append(items, item)
		}
	}
	return items
}

func groupRivals(verdicts []waitingVerdict) []*waitingQuestion {
	slices.SortFunc(verdicts, func(a, b waitingVerdict) int { return cmp.Compare(a.ID, b.ID) })
	var questions []*waitingQuestion
	disputes := map[string]*waitingQuestion{}
	for _, verdict := range verdicts {
		question := disputes[verdict.Dispute]
		if question == nil {
			question = &waitingQuestion{}
			questions = append(questions, question)
		}
		if verdict.Dispute != "" {
			disputes[verdict.Dispute] = question
		}
		question.verdicts = append(question.verdicts, verdict)
		question.impact = max(question.impact, verdict.Impact, 1)
		question.raised = question.raised || verdict.Ruling == schemas.RulingAudit || verdict.Channel == channels.User ||
			verdict.FactType.Editorial()
	}
	return questions
}

// carry takes over the wait of the verdicts whose evidence is unchanged. A question stays in the backlog only if all of it was there.
func (q *waitingQuestion) carry(previous map[state]schemas.QueueItem, asOf time.Time, options Options) {
	q.since, q.backlog = asOf, options.FirstLoadSample > 0 && !q.raised
	for _, verdict := range q.verdicts {
		q.backlog = q.backlog && previous[state{verdict.ID, verdict.Basis}].Backlog
	}
	for _, verdict := range q.verdicts {
		before := previous[state{verdict.ID, verdict.Basis}]
		// What leaves the backlog starts its wait tonight, or it would be overdue before anybody was asked.
		if since, err := time.Parse(time.DateOnly, before.Since); err == nil && before.Backlog == q.backlog && since.Before(q.since) {
			q.since = since
		}
	}
	// Each doubling of the impact counts as much as one whole allowance spent waiting, so nothing waits for ever.
	allowance := time.Duration(max(options.slaDays(q.verdicts[0].FactType), 1)) * day
	q.priority = math.Log2(float64(q.impact)) + float64(asOf.Sub(q.since))/float64(allowance)
}

// sampleFirstLoad leaves a simple random sample of each fact type's questions to be asked, and moves the others to the backlog.
func sampleFirstLoad(questions []*waitingQuestion, options Options) {
	lots := make(map[*waitingQuestion]string, len(questions))
	for _, question := range questions {
		lots[question] = digest("first load", fmt.Sprint(options.Seed), string(question.verdicts[0].ID))
	}
	slices.SortFunc(questions, func(a, b *waitingQuestion) int { return cmp.Compare(lots[a], lots[b]) })
	drawn := map[schemas.FactType]int{}
	for _, question := range questions {
		if factType := question.verdicts[0].FactType; !question.raised {
			drawn[factType]++
			question.backlog = drawn[factType] > options.FirstLoadSample
		}
	}
}

// digest returns a short hash of some texts.
func digest(parts ...string) string {
	const digestBytes = 8
	sum := sha256.Sum256([]byte(strings.Join(parts, "\x00")))
	return hex.EncodeToString(sum[:digestBytes])
}
