package wordpress

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
	"time"

	"github.com/placegate/placegate/jobs/internal/objectstore"
	"github.com/placegate/placegate/jobs/internal/outbound"
	"github.com/placegate/placegate/schemas"
)

const searchPause = 2 * time.Second

// deliver brings the site's post of an article up to date, unless a person has taken it over, and completes the outcome.
func (p *pusher) deliver(ctx context.Context, next article, payload *Payload[string], outcome *Outcome) (err error) {
	if p.user == 0 {
		if p.user, err = p.client.signIn(ctx); err != nil {
			return err
		}
	}
	there, err := p.locate(ctx, next)
	if err != nil {
		return err
	}
	receipt := p.receipts.final[next.id]
	receipt.Target, receipt.Item, receipt.Digest = p.target(), string(next.id), next.digest
	if there != nil {
		receipt.RemoteID = there.remoteID()
		// The lost request took effect, so what is there now is taken for its result.
		if lost, inDoubt := p.receipts.pending[next.id]; inDoubt && there.sentDigest(next.mark) == lost.Receipt.Digest {
			receipt.RemoteDigest = there.digest()
		}
	}
	switch outcome.Detail = whyLeft(there, receipt); {
	case there != nil && there.sentDigest(next.mark) == next.digest:
		outcome.Status, outcome.Detail = Found, ""
	case outcome.Detail != "":
		outcome.Status = Left
	default:
		if outcome.Status = Updated; there == nil {
			outcome.Status = Created
		}
		if there, err = p.send(ctx, next, payload, receipt); err != nil {
			return err
		}
		receipt.RemoteID, receipt.RemoteDigest, outcome.Detail = there.remoteID(), there.digest(), p.droppedMeta(there)
	}
	outcome.PostID = receipt.RemoteID
	_, err = p.record(receipt)
	return err
}

// whyLeft says why a post must not be written, or returns "".
func whyLeft(there *remotePost, receipt schemas.Receipt) string {
	switch {
	case receipt.RemoteID == "":
		return ""
	case there == nil || there.Status == "trash":
		return "its post was deleted in WordPress"
	case there.Status != statusDraft:
		return fmt.Sprintf("its post is no longer a draft (%.30s); make the change in WordPress", there.Status)
	case there.digest() != receipt.RemoteDigest:
		return "its draft may have been edited in WordPress; make the change there"
	default:
		return ""
	}
}

// locate returns an article's post, or nil. After a lost request it waits until that has taken effect, or no longer can.
func (p *pusher) locate(ctx context.Context, sought article) (*remotePost, error) {
	lost, inDoubt := p.receipts.pending[sought.id]
	var deadline time.Time
	if inDoubt {
		// A receipt's time is cut to the second, and the clock may have been set back since.
		settle := cmp.Or(p.Settle, defaultSettle)
		deadline = time.Now().Add(min(time.Until(lost.At.Add(settle+time.Second)), settle))
	}
	for told := false; ; told = true {
		left := time.Until(deadline)
		there, err := p.lookUp(ctx, sought, inDoubt)
		wasUpdate := inDoubt && lost.Receipt.RemoteID != ""
		if err != nil || left <= 0 || there != nil && (!wasUpdate || there.digest() != lost.Receipt.RemoteDigest) {
			return there, err
		}
		if !told && p.Waiting != nil {
			p.Waiting(sought.id, left)
		}
		if err := outbound.Sleep(ctx, min(searchPause, time.Until(deadline))); err != nil {
			return nil, err
		}
	}
}

func (p *pusher) lookUp(ctx context.Context, sought article, inDoubt bool) (*remotePost, error) {
	if id := p.receipts.final[sought.id].RemoteID; id != "" {
		return p.client.fetch(ctx, id)
	}
	there, err := p.client.findByMark(ctx, sought)
	if err != nil || there != nil || !inDoubt {
		return there, err
	}
	return p.client.findRecent(ctx, sought, p.user)
}

// send creates a post, or updates the one that the receipt names. All that comes before the post itself is safe to repeat.
func (p *pusher) send(ctx context.Context, next article, named *Payload[string], receipt schemas.Receipt) (*remotePost, error) {
	if err := p.checkApproval(next); err != nil {
		return nil, err
	}
	if err := p.uploadImages(ctx, next); err != nil {
		return nil, err
	}
	payload := Payload[int64]{Title: named.Title, Slug: named.Slug, Excerpt: named.Excerpt, Meta: named.Meta, Content: named.Content}
	var err error
	if payload.Categories, err = p.client.termIDs(ctx, "categories", named.Categories); err != nil {
		return nil, err
	}
	if payload.Tags, err = p.client.termIDs(ctx, "tags", named.Tags); err != nil {
		return nil, err
	}
	if err := p.checkApproval(next); err != nil {
		return nil, err
	}
	route := "posts/" + receipt.RemoteID
	if receipt.RemoteID == "" {
		route, payload.Status = "posts", named.Status
	}
	receipt.Pending = true
	pending, err := p.record(receipt)
	if err != nil {
		return nil, err
	}
	var made remotePost
	switch err := p.client.post(ctx, route, payload, &made); {
	case tookNoEffect(err):
		return nil, errors.Join(err, p.takeBack(pending))
	case err != nil || made.ID == 0:
		return nil, fmt.Errorf("%w; push again, which finds the post if it was made", cmp.Or(err, errors.New("the reply names no post")))
	}
	return &made, nil
}

// checkApproval reads the ledger again, since an editor may change their mind while a push waits or uploads.
func (p *pusher) checkApproval(next article) error {
	ledger, err := p.workspace.Ledger()
	if err != nil {
		return err
	}
	if !slices.ContainsFunc(approvedArticles(ledger), func(now article) bool { return now.id == next.id && now.digest == next.digest }) {
		return articleFault{errors.New("its approval was taken back during the push")}
	}
	return nil
}

// uploadImages sends the bytes that were approved, whatever has become of the editor's files.
func (p *pusher) uploadImages(ctx context.Context, next article) error {
	images := next.keptImages()
	if len(images) == 0 {
		return nil
	}
	store, err := objectstore.Open(p.Bucket)
	if err != nil {
		return articleFault{fmt.Errorf("its images cannot be sent: %w", err)}
	}
	for _, image := range images {
		file, err := objectstore.Describe(imageName(image), p.workspace.EvidencePath(image.SHA256))
		if err != nil || file.SHA256 != image.SHA256 {
			return articleFault{fmt.Errorf("the kept copy of %s is missing or changed; approve the article again", image.Source)}
		}
		listing, err := store.List(ctx, file.Name)
		if err != nil {
			return err
		}
		held, err := store.Holds(ctx, listing, file)
		if err == nil && !held {
			err = store.Put(ctx, file)
		}
		if err != nil {
			return err
		}
	}
	return nil
}

// droppedMeta warns of a configured key that the site ignored, which WordPress does in silence.
func (p *pusher) droppedMeta(made *remotePost) string {
	for _, key := range []string{p.SEOTitleMeta, p.DescriptionMeta} {
		if key != "" && !made.hasMeta(key) {
			return fmt.Sprintf("the site ignored the meta key %s; register it with show_in_rest", key)
		}
	}
	return ""
}
