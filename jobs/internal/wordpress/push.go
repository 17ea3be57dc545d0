// Package wordpress creates a draft in WordPress for each article that an editor approved, once.
//
// WordPress has no key that makes a request safe to repeat. So a pending receipt is written before each request, each post
// carries a mark, and no post is created until the site has been searched for that mark. After a pending receipt the search goes
// on for as long as the lost request could still take effect.
package wordpress

import (
	"context"
	"errors"
	"fmt"
	"maps"
	"slices"
	"time"

	"github.com/placegate/placegate/jobs/internal/objectstore"
	"github.com/placegate/placegate/jobs/internal/outbound"
	"github.com/placegate/placegate/pipeline"
	"github.com/placegate/placegate/schemas"
	"github.com/placegate/placegate/stages/editor"
)

const lockFile = ".push-wordpress.lock"

// Options say where and how to push.
type Options struct {
	Settings
	Password string
	// Bucket takes the images. It is opened only if there are some.
	Bucket objectstore.Settings
	// By is the name under which the ledger records the receipts.
	By string
	// DryRun reports the payload of each article that is due, and makes no request.
	DryRun bool
	// Report is told of each article that was due, as soon as it is settled.
	Report func(Outcome) error
	// Waiting is told of a wait for a request that an earlier push lost.
	Waiting func(article schemas.DraftID, atMost time.Duration)
}

// Status is what became of an article.
type Status string

// The statuses.
const (
	Created Status = "created"
	Updated Status = "updated"
	// Found is a post that an earlier push made, with no final receipt.
	Found Status = "found"
	// Left is a post that someone has taken over in WordPress, so that a new version was not sent.
	Left Status = "left"
	// Withdrawn is an article that was sent, and is no longer approved.
	Withdrawn Status = "withdrawn"
	Refused   Status = "refused"
	// Due is that of a dry run.
	Due Status = "due"
)

// Outcome is what became of one article.
type Outcome struct {
	Article schemas.DraftID `json:"article"`
	Status  Status          `json:"status"`
	Title   string          `json:"title,omitempty"`
	PostID  string          `json:"post_id,omitempty"`
	// EditURL opens the post in WordPress's editor.
	EditURL string `json:"edit_url,omitempty"`
	Detail  string `json:"detail,omitempty"`
	// Payload is set in a dry run.
	Payload *Payload[string] `json:"payload,omitempty"`
}

// Summary counts the approved articles of a push.
type Summary struct {
	Sent      int `json:"sent"`
	Unchanged int `json:"unchanged"`
	Left      int `json:"left"`
	Refused   int `json:"refused"`
	Due       int `json:"due"`
}

type pusher struct {
	Options
	workspace pipeline.Workspace
	client    client
	receipts  receipts
	// user is 0 until the first request.
	user int64
}

// Push sends each approved article that the site does not have in that version. A refusal of one does not stop the rest.
func Push(ctx context.Context, workspace pipeline.Workspace, options Options) (summary Summary, err error) {
	unlock, err := outbound.Lock(workspace, lockFile)
	if err != nil {
		return summary, err
	}
	defer unlock()
	ledger, err := workspace.Ledger()
	if err != nil {
		return summary, err
	}
	p := &pusher{
		Options: options, workspace: workspace, client: client{options.home(), options.User, options.Password},
		receipts: readReceipts(ledger, options.target()),
	}
	articles := approvedArticles(ledger)
	for _, next := range articles {
		if !p.receipts.isDue(next) {
			summary.Unchanged++
			continue
		}
		outcome, err := p.push(ctx, next)
		if err != nil {
			return summary, fmt.Errorf("sending %q: %w", next.Title, err)
		}
		summary.count(outcome.Status)
		if err := p.report(outcome); err != nil {
			return summary, err
		}
	}
	return summary, p.reportWithdrawn(articles)
}

func approvedArticles(ledger pipeline.Ledger) []article {
	first := map[schemas.DraftID]schemas.EntryID{}
	for _, entry := range slices.Backward(ledger.Entries) {
		if entry.Draft != nil {
			first[entry.Draft.ID] = entry.ID
		}
	}
	var articles []article
	for _, approval := range editor.Approved(ledger) {
		articles = append(articles, newArticle(approval, first[approval.Draft.ID]))
	}
	return articles
}

func (s *Summary) count(status Status) {
	switch status {
	case Created, Updated, Found:
		s.Sent++
	case Left:
		s.Left++
	case Refused:
		s.Refused++
	case Due:
		s.Due++
	}
}

// articleFault stops one article, and not the push.
type articleFault struct {
	error
}

func (p *pusher) push(ctx context.Context, next article) (Outcome, error) {
	outcome := Outcome{Article: next.id, Title: next.Title, PostID: p.receipts.final[next.id].RemoteID}
	payload, err := next.payload(p.Settings, p.Bucket)
	switch {
	case err != nil:
		err = articleFault{err}
	case p.DryRun:
		outcome.Status, outcome.Payload = Due, payload
	default:
		err = p.deliver(ctx, next, payload, &outcome)
	}
	if errors.As(err, new(articleFault)) || errors.As(err, new(*refusal)) {
		outcome.Status, outcome.Detail = Refused, err.Error()
		return outcome, nil
	}
	return outcome, err
}

func (p *pusher) report(outcome Outcome) error {
	if outcome.PostID != "" {
		outcome.EditURL = p.home() + "/wp-admin/post.php?action=edit&post=" + outcome.PostID
	}
	return p.Report(outcome)
}

// reportWithdrawn tells once of each post that has lost its approval. Whether it stays in WordPress is for a person to say.
func (p *pusher) reportWithdrawn(approved []article) error {
	known := maps.Clone(p.receipts.final)
	for id, entry := range p.receipts.pending {
		known[id] = *entry.Receipt
	}
	for _, id := range slices.Sorted(maps.Keys(known)) {
		receipt := known[id]
		if receipt.Digest == "" || slices.ContainsFunc(approved, func(other article) bool { return other.id == id }) {
			continue
		}
		outcome := Outcome{Article: id, Status: Withdrawn, PostID: receipt.RemoteID, Detail: "it is no longer approved; "}
		if receipt.RemoteID == "" {
			outcome.Detail += "an interrupted push may have made its draft, which only you can delete"
		} else {
			outcome.Detail += "its post stays until you delete it"
		}
		if err := p.report(outcome); err != nil {
			return err
		}
		if receipt.Digest = ""; !p.DryRun {
			if _, err := p.record(receipt); err != nil {
				return err
			}
		}
	}
	return nil
}
