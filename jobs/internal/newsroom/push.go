package newsroom

import (
	"bytes"
	"cmp"
	"context"
	"crypto/sha256"
	"encoding/hex"
	"encoding/json"
	"errors"
	"fmt"
	"net/http"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"time"

	"github.com/placegate/placegate/jobs/internal/outbound"
	"github.com/placegate/placegate/pipeline"
	"github.com/placegate/placegate/schemas"
)

const (
	lockFile = ".push.lock"
	retract  = "retract"
	// maxRevisions is as many as a newsroom keeps for one agent, so no search for a note's next one takes more steps.
	maxRevisions = 1000
)

// Options say where and how to push.
type Options struct {
	Settings
	Token string
	// By is the name under which the ledger records the receipts.
	By string
	// DryRun lists what is due, and sends nothing.
	DryRun bool
	// Wait sleeps through the rate limit until all is sent.
	Wait bool
	// Report is told of each note as soon as it is settled.
	Report func(Outcome) error
	// Now and Sleep stand in for the clock if they are set.
	Now   func() time.Time
	Sleep func(context.Context, time.Duration) error
}

// Status is what became of a note.
type Status string

// The statuses.
const (
	Published Status = "published"
	Retracted Status = "retracted"
	Refused   Status = "refused"
	// Due is that of a dry run.
	Due Status = "due"
)

// Outcome is what became of one note.
type Outcome struct {
	Note   string `json:"note"`
	Status Status `json:"status"`
	// Revision and RemoteID are the newsroom's.
	Revision int64  `json:"revision,omitempty"`
	RemoteID string `json:"remote_id,omitempty"`
	// Detail is the reason of a refusal.
	Detail string `json:"detail,omitempty"`
}

// Summary counts the notes of a push.
type Summary struct {
	Release   string `json:"release"`
	Sent      int    `json:"sent"`
	Unchanged int    `json:"unchanged"`
	Refused   int    `json:"refused"`
	// Waiting notes are due and were not sent.
	Waiting int `json:"waiting"`
	// RetryAt is when the rate limit lets the next of them go, if it is what holds them.
	RetryAt time.Time `json:"retry_at,omitzero"`
}

// errLimited is a newsroom's own word that the limit is reached, as when another program shares the token.
var errLimited = errors.New("the newsroom's limit is reached")

type pusher struct {
	Options
	workspace pipeline.Workspace
	manifest  *schemas.Manifest
	client    client
	receipts  *receipts
	summary   Summary
}

// Push sends the notes of the live release that have changed since they were last sent, for as long as the rate limit allows.
func Push(ctx context.Context, workspace pipeline.Workspace, options Options) (Summary, error) {
	unlock, err := outbound.Lock(workspace, lockFile)
	if err != nil {
		return Summary{}, err
	}
	defer unlock()
	if options.Now == nil {
		options.Now, options.Sleep = time.Now, outbound.Sleep
	}
	ledger, err := workspace.Ledger()
	if err != nil {
		return Summary{}, err
	}
	p := &pusher{
		Options: options, workspace: workspace, client: client{options.base() + publicationsPath, options.Token, options.Sleep},
		receipts: readReceipts(ledger.InForce(schemas.EntryReceipt), options.target(options.Token)),
	}
	due, err := p.dueNotes()
	if err == nil {
		err = p.pushAll(ctx, due)
	}
	return p.summary, err
}

// dueNotes puts retractions first, and then the notes that have waited longest, the largest first.
func (p *pusher) dueNotes() (due []schemas.Note, err error) {
	if p.manifest, err = p.workspace.Manifest(""); err != nil {
		return nil, err
	}
	p.summary.Release = p.manifest.Release
	for note, err := range pipeline.ReadTable(p.workspace.ReleaseDir(p.manifest), schemas.Notes) {
		switch {
		case err != nil:
			return nil, err
		case note.Action != retract && !p.selects(note.ContentID):
		case p.receipts.isDue(note):
			due = append(due, note)
		case note.Action != retract:
			p.summary.Unchanged++
		}
	}
	slices.SortStableFunc(due, func(a, b schemas.Note) int {
		// "retract" sorts after "publish".
		return cmp.Or(cmp.Compare(b.Action, a.Action), cmp.Compare(a.RevisedOn, b.RevisedOn), cmp.Compare(b.Places, a.Places))
	})
	p.summary.Waiting = len(due)
	return due, nil
}

func (p *pusher) pushAll(ctx context.Context, due []schemas.Note) error {
	for _, note := range due {
		outcome := Outcome{Note: note.ContentID, Status: Due, Revision: p.receipts.final[note.ContentID].Revision + 1}
		if !p.DryRun {
			var err error
			if outcome, err = p.pushInTime(ctx, note); errors.Is(err, errLimited) {
				return nil
			} else if err != nil {
				return err
			}
			if p.summary.Waiting--; outcome.Status == Refused {
				p.summary.Refused++
			} else {
				p.summary.Sent++
			}
		}
		if err := p.Report(outcome); err != nil {
			return err
		}
	}
	return nil
}

// pushInTime sends a note once the limit allows. A newsroom that refuses again a whole window later has reached its limit
// for all time, and is not waited for.
func (p *pusher) pushInTime(ctx context.Context, note schemas.Note) (Outcome, error) {
	if err := p.waitUntil(ctx, p.receipts.opensAt(note.ContentID)); err != nil {
		return Outcome{}, err
	}
	outcome, err := p.push(ctx, note)
	if !errors.Is(err, errLimited) {
		return outcome, err
	}
	if err := p.waitUntil(ctx, p.Now().Add(window)); err != nil {
		return Outcome{}, err
	}
	return p.push(ctx, note)
}

func (p *pusher) waitUntil(ctx context.Context, opens time.Time) error {
	pause := opens.Sub(p.Now())
	switch {
	case pause <= 0:
		return nil
	case p.Wait:
		return p.Sleep(ctx, pause)
	default:
		p.summary.RetryAt = opens.UTC().Truncate(time.Second)
		return errLimited
	}
}

func (p *pusher) push(ctx context.Context, note schemas.Note) (Outcome, error) {
	document, err := p.readDocument(note)
	if err != nil {
		return Outcome{}, err
	}
	last := p.receipts.final[note.ContentID]
	receipt := schemas.Receipt{
		Target: p.target(p.Token), Item: note.ContentID, Digest: note.Digest, Pending: true,
		Revision: last.Revision + 1, Removed: note.Action == retract, Release: p.manifest.Release,
	}
	pending, err := p.record(receipt)
	if err != nil {
		return Outcome{}, err
	}
	answer, revision, err := p.deliver(ctx, document, receipt.Revision)
	switch {
	case err != nil:
		return Outcome{}, err
	case answer.status == http.StatusTooManyRequests:
		return Outcome{}, errLimited
	case answer.Code == codeNotPublished || answer.Code == codeAlreadyRetracted:
		revision--
	case !answer.taken():
		return Outcome{Note: note.ContentID, Status: Refused, Detail: answer.String()}, p.takeBack(pending)
	}
	receipt.Pending, receipt.Revision, receipt.RemoteID = false, revision, cmp.Or(answer.PublicationID, last.RemoteID)
	outcome := Outcome{Note: note.ContentID, Status: Published, Revision: revision, RemoteID: receipt.RemoteID}
	if receipt.Removed {
		outcome.Status = Retracted
	}
	_, err = p.record(receipt)
	return outcome, err
}

// deliver sends a document as a revision, and moves to another for as long as the newsroom shows that the receipts are
// out of step with it. It returns the last answer, and the revision that this was to.
func (p *pusher) deliver(ctx context.Context, document map[string]json.RawMessage, revision int64) (*reply, int64, error) {
	restarted := false
	for range maxRevisions + 2 {
		answer, err := p.client.post(ctx, atRevision(document, revision))
		switch {
		case err != nil:
			return nil, 0, err
		case answer.taken() && answer.CurrentRevision > revision:
			revision = answer.CurrentRevision + 1
		case answer.Code == codeConflict:
			revision++
		case answer.Code == codeSequence && revision > 1 && !restarted:
			// The newsroom has lost revisions, and says only in prose which it wants.
			revision, restarted = 1, true
		default:
			return answer, revision, nil
		}
	}
	return nil, 0, fmt.Errorf("%s takes no revision of %s", p.client.address, document["contentId"])
}

func atRevision(document map[string]json.RawMessage, revision int64) []byte {
	document["revision"] = strconv.AppendInt(nil, revision, 10)
	var text bytes.Buffer
	encoder := json.NewEncoder(&text)
	// Escapes could take a note over the limit on bytes. Its parts were JSON when they were read, so this cannot fail.
	encoder.SetEscapeHTML(false)
	_ = encoder.Encode(document)
	return text.Bytes()
}

// readDocument refuses a note that is not as the release made it.
func (p *pusher) readDocument(note schemas.Note) (document map[string]json.RawMessage, err error) {
	name := "site/notes/" + note.ContentID + ".json"
	text, err := os.ReadFile(filepath.Join(p.workspace.ReleaseDir(p.manifest), filepath.FromSlash(name)))
	hash := sha256.Sum256(text)
	digest := hex.EncodeToString(hash[:])
	isIntact := func(file schemas.File) bool { return file.Name == name && file.SHA256 == digest }
	if err != nil || !slices.ContainsFunc(p.manifest.Outputs, isIntact) {
		return nil, fmt.Errorf("%s is missing or changed in the release %s; run again to remake it", name, p.manifest.Release)
	}
	err = json.Unmarshal(text, &document)
	return document, err
}

func (p *pusher) record(receipt schemas.Receipt) (schemas.Entry, error) {
	written, err := p.workspace.Append(schemas.Entry{Kind: schemas.EntryReceipt, At: p.stamp(), By: p.By, Receipt: &receipt})
	if err != nil {
		return schemas.Entry{}, err
	}
	p.receipts.add(written[0])
	return written[0], nil
}

// takeBack undoes the pending receipt of a note that was refused, so that refusals do not use up the rate limit.
func (p *pusher) takeBack(pending schemas.Entry) error {
	delete(p.receipts.pending, pending.Receipt.Item)
	_, err := p.workspace.Append(schemas.Entry{Kind: schemas.EntryUndo, At: p.stamp(), By: p.By, Undoes: pending.ID})
	return err
}

func (p *pusher) stamp() time.Time {
	return p.Now().UTC().Truncate(time.Second)
}
