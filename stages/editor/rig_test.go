package editor

import (
	"context"
	"errors"
	"fmt"
	"strings"
	"testing"
	"time"

	"github.com/placegate/placegate/pipeline"
	"github.com/placegate/placegate/schemas"
	"github.com/placegate/placegate/stages/internal/gate"
	"github.com/placegate/placegate/stages/memory"
	"github.com/placegate/placegate/stages/post"
)

var ann = Signature{By: "Ann"}

// newsroom is a workspace whose stories a test sets. All that follows them is real: the gate, the ledger, the drafts and the posts.
type newsroom struct {
	*testing.T
	workspace pipeline.Workspace
	now       time.Time
	desk      *Desk
	memories  *memory.Store
}

func newNewsroom(t *testing.T, stories ...schemas.Story) *newsroom {
	n := &newsroom{T: t, workspace: pipeline.Workspace{Dir: t.TempDir()}, now: time.Date(2026, time.July, 1, 9, 0, 0, 0, time.UTC)}
	n.memories = memory.Open(n.workspace, memory.Options{Now: func() time.Time { return n.now }})
	n.use(schemas.Models{})
	stage := pipeline.Stage{Name: "stories", Writes: []schemas.TableInfo{schemas.Stories.TableInfo, schemas.Verdicts.TableInfo}}
	stage.Run = func(_ context.Context, env *pipeline.Env) error {
		var verdicts []schemas.Verdict
		for i, story := range stories {
			verdict := gate.Decide(gate.Claim{
				Subject: schemas.SourceID("story/" + story.ID), FactType: schemas.FactStory, Value: string(story.ID),
				Terms: []schemas.Term{{Name: "beat", Weight: 1}}, Evidence: []schemas.Evidence{{SourceID: "mail/1", Snippet: story.Headline}},
			}, schemas.Thresholds{Accept: 1, Review: 0.5})
			stories[i].VerdictID, verdicts = verdict.ID, append(verdicts, verdict)
		}
		return errors.Join(pipeline.Write(env, schemas.Stories, stories), pipeline.Write(env, schemas.Verdicts, verdicts))
	}
	_, err := n.workspace.Run(t.Context(), []pipeline.Stage{stage}, pipeline.RunOptions{Options: pipeline.Options{AsOf: n.now}})
	n.check(err)
	return n
}

func (n *newsroom) use(models schemas.Models) {
	prepare := func(ctx context.Context, markdown, imageDir string) (schemas.ArticlePost, []string, error) {
		prepared, faults, err := post.Prepare(ctx, markdown, post.Options{Workspace: n.workspace, ImageDir: imageDir})
		var messages []string
		for _, fault := range faults {
			messages = append(messages, fault.Message)
		}
		return prepared, messages, err
	}
	n.desk = NewDesk(n.workspace, Options{Models: models, Prepare: prepare, Now: func() time.Time { return n.now }})
}

func (n *newsroom) check(err error) {
	n.Helper()
	if err != nil {
		n.Fatal(err)
	}
}

func storyID(number int) schemas.StoryID {
	return schemas.StoryID(fmt.Sprintf("story_%012d", number))
}

const secret = "The board's own survey, which it has not released, found cracks in nine of the twelve piles under the landing stage."

// story has a public account and, unless the sender is "", a private one.
func story(number int, topic, sender string) schemas.Story {
	things := []string{"ferry pier", "library roof", "market hall", "school gym", "sea wall", "clock tower", "bus depot"}
	thing := things[number%len(things)]
	made := schemas.Story{
		ID: storyID(number), Headline: "Repairs close the " + thing, Topic: topic, Organisations: []string{"Harbour Board"},
		Where: schemas.Grounded{Value: "Quay Street"}, What: schemas.Grounded{Value: "The " + thing + " closes for repairs"},
		Accounts: []schemas.Account{{
			DocumentID: schemas.DocumentID(fmt.Sprint("web", number)), Kind: schemas.AccountArticle, Outlet: "The Herald",
			Title: "Repairs close the " + thing, URL: "https://herald.example/" + fmt.Sprint(number),
			Lead: "The " + thing + " on Quay Street will close for repairs next month, the Harbour Board said. The work is expected to take " +
				"six weeks, and residents have been told to expect noise on weekdays. Traders nearby said that they had little warning, " +
				"and asked for the work to wait until the end of the summer season, when fewer visitors come to the town.",
		}},
	}
	if sender != "" {
		made.Private, made.Accounts = true, append(made.Accounts, schemas.Account{
			DocumentID: schemas.DocumentID(fmt.Sprint("mail", number)), Kind: schemas.AccountMail, Outlet: sender, Author: sender,
			Title: "Works at the " + thing, Lead: secret, Restricted: true,
		})
	}
	return made
}

// draft approves a story's pitch, and has a draft written.
func (n *newsroom) draft(number int, kind schemas.DraftKind) *Sheet {
	n.Helper()
	_, err := n.desk.Decide(storyID(number), schemas.AnswerAccept, nil, ann)
	n.check(err)
	receipt, err := n.desk.Write(n.Context(), Commission{Signature: ann, Story: storyID(number), Kind: kind, Again: true})
	n.check(err)
	return n.sheet(receipt.Draft)
}

func (n *newsroom) sheet(id schemas.DraftID) *Sheet {
	n.Helper()
	sheet, err := n.desk.Sheet(n.Context(), id)
	n.check(err)
	return sheet
}

// answer submits a draft with some phrases replaced, each followed by its replacement.
func (n *newsroom) answer(sheet *Sheet, answer schemas.Answer, replacements ...string) *Receipt {
	n.Helper()
	text := []byte(strings.NewReplacer(replacements...).Replace(sheet.Text))
	receipt, err := n.desk.Submit(n.Context(), Submission{Signature: ann, Draft: sheet.ID, Answer: answer, Text: text, Disclose: true})
	n.check(err)
	return receipt
}

func (n *newsroom) remembered() []memory.Item {
	n.Helper()
	items, err := n.memories.List("")
	n.check(err)
	return items
}

func (n *newsroom) remember(stated schemas.Memory) schemas.MemoryID {
	n.Helper()
	change, err := n.memories.Add(stated, ann)
	n.check(err)
	return change.Memory.ID
}

func (n *newsroom) approved() []schemas.Entry {
	n.Helper()
	ledger, err := n.workspace.Ledger()
	n.check(err)
	return Approved(ledger)
}

func (n *newsroom) wantRefusal(err error, text string) {
	n.Helper()
	if _, refused := errors.AsType[*pipeline.InputError](err); !refused || !strings.Contains(err.Error(), text) {
		n.Errorf("got %v, want a refusal with %q", err, text)
	}
}
