//go:build e2e

package e2e

import (
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"image"
	"image/png"
	"math/rand/v2"
	"net/http"
	"net/http/httptest"
	"net/url"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/chromedp/chromedp"

	"github.com/placegate/placegate/pipeline"
	"github.com/placegate/placegate/schemas"
	"github.com/placegate/placegate/stages/editor"
)

// newsDesk is the example market after a run, with a story that has both private mail and public accounts.
type newsDesk struct {
	*testing.T
	workspace pipeline.Workspace
	story     schemas.StoryID
}

func newNewsDesk(t *testing.T) newsDesk {
	t.Helper()
	d := newsDesk{T: t, workspace: pipeline.Workspace{Dir: filepath.Dir(release(t, "--example"))}}
	for line := range bytes.Lines(run(t, "", program(t), "news", "pitches", "-C", d.workspace.Dir, "--format", "jsonl")) {
		var pitch editor.Pitch
		d.must(json.Unmarshal(line, &pitch))
		isPrivate := func(account schemas.Account) bool { return account.Restricted }
		if accounts := pitch.Story.Accounts; len(pitch.Senders) > 0 && len(accounts) > 2 && slices.ContainsFunc(accounts, isPrivate) {
			d.story = pitch.Story.ID
			return d
		}
	}
	t.Fatal("the example has no pitch with private mail and other accounts")
	return d
}

func (d newsDesk) must(err error) {
	d.Helper()
	if err != nil {
		d.Fatal(err)
	}
}

func (d newsDesk) serve() *pageServer {
	d.Helper()
	return servePage(d.T, "review", "-C", d.workspace.Dir, "--by", "Ann")
}

func (d newsDesk) ledger() pipeline.Ledger {
	d.Helper()
	ledger, err := d.workspace.Ledger()
	d.must(err)
	return ledger
}

func (t *tab) submitWith(selector string) {
	t.Helper()
	t.load(chromedp.Click(selector))
}

func (t *tab) fill(name, value string) {
	t.Helper()
	t.evaluate("document.querySelector('[name=%s]').value = %q", name, value)
}

// awaits waits for a text to appear without the test loading any page.
func (t *tab) awaits(selector, want string) {
	t.Helper()
	script := fmt.Sprintf("document.querySelector(%q)?.innerText ?? ''", selector)
	for t.ctx.Err() == nil {
		// It fails while one page gives way to another.
		if got, _ := chromedp.Run(t.ctx, chromedp.Evaluate[string](script)); strings.Contains(got, want) {
			return
		}
		time.Sleep(50 * time.Millisecond)
	}
	t.Fatalf("%s never showed %q", selector, want)
}

func TestDeskTakesAPitchToAPost(t *testing.T) {
	t.Parallel()
	d := newNewsDesk(t)
	server := d.serve()
	page := openTab(t, server.URL+"pitches")
	page.keepScreenshot("desk-pitches")
	page.submitWith(fmt.Sprintf("a[href$=%q]", d.story))
	page.fill("headline", markupName)
	page.press("a")
	page.shows("h1", markupName)
	page.keepScreenshot("desk-pitch")

	d.teachThroughAReply(page)
	page.load(chromedp.Navigate(server.URL + "pitch?id=" + string(d.story)))
	page.press("d")
	page.awaits(".preview mark", "private")

	// Noise does not compress, so the file is over the limit of other forms.
	photo, file := image.NewNRGBA(image.Rect(0, 0, 480, 270)), new(bytes.Buffer)
	_, _ = rand.NewChaCha8([32]byte{}).Read(photo.Pix)
	path := filepath.Join(t.TempDir(), "The quay.png")
	d.must(errors.Join(png.Encode(file, photo), os.WriteFile(path, file.Bytes(), 0o600)))
	page.do(chromedp.SetUploadFiles("[name=image]", []string{path}))
	page.submitWith("button[value=accept]")
	page.shows("#unapproved", "needs alt text")
	page.shows("#unapproved", "private mail")
	page.keepScreenshot("desk-article")
	if width := page.evaluate("document.querySelector('.image img').naturalWidth"); width != "480" || len(editor.Approved(d.ledger())) > 0 {
		t.Fatalf("the image is %s wide, and these are approved: %+v", width, editor.Approved(d.ledger()))
	}
	page.fill("alt", "Boats at the quay")
	page.fill("caption", `The quay, "at dawn"`)
	page.fill("tags", "harbour, boats, quay")
	page.do(chromedp.Click("[name=disclose]"))
	page.submitWith("button[value=accept]")
	page.shows("#state", "approved")

	server.kill()
	approved := editor.Approved(d.ledger())
	if len(approved) != 1 || approved[0].Draft.Post.Title != markupName || approved[0].Draft.Post.Images[0].Caption != `The quay, "at dawn"` {
		t.Fatalf("approved: %+v", approved)
	}
	server = d.serve()
	page.load(chromedp.Navigate(server.URL + "draft?id=" + string(approved[0].Draft.ID)))
	page.submitWith("#receipt button")
	page.shows("#state", "waiting")
	d.followProgress(page)
}

func (d newsDesk) teachThroughAReply(page *tab) {
	page.submitWith("button[value=reply]")
	page.awaits("#shaped", "None")
	text := page.evaluate("document.querySelector('[name=text]').value")
	before, rest, _ := strings.Cut(text, "Please let us know")
	_, after, _ := strings.Cut(rest, "\n\n")
	page.fill("text", before+after)
	page.submitWith("button[value=accept]")
	page.shows("#learnt", "Leave out")
	page.keepScreenshot("desk-reply")
	link := page.evaluate("document.querySelector('#next a').href")
	if !strings.HasPrefix(link, "mailto:") || !strings.Contains(link, "Thank%20you") {
		d.Errorf("the reply opens %s", link)
	}
	page.submitWith("[name=again] + button")
	page.awaits("#shaped", "Leave out")
	if again := page.evaluate("document.querySelector('[name=text]').value"); again != before+after {
		d.Errorf("the next draft is\n%s", again)
	}
}

// followProgress holds a run, and then a model, until the page has shown it.
func (d newsDesk) followProgress(page *tab) {
	ctx, stopRun := context.WithCancel(d.Context())
	defer stopRun()
	var running sync.WaitGroup
	running.Go(func() {
		slow := pipeline.Stage{Name: "slow", Run: func(ctx context.Context, _ *pipeline.Env) error {
			<-ctx.Done()
			return ctx.Err()
		}}
		options := pipeline.RunOptions{Options: pipeline.Options{AsOf: time.Date(2026, time.July, 11, 0, 0, 0, 0, time.UTC)}}
		if _, err := d.workspace.Run(ctx, []pipeline.Stage{slow}, options); !errors.Is(err, context.Canceled) {
			d.Errorf("the run ended with %v", err)
		}
	})
	page.awaits("#run", "slow")
	page.keepScreenshot("desk-run")
	stopRun()
	running.Wait()
	page.awaits("#run", "The run failed")

	asked, answer := context.WithCancel(d.Context())
	defer answer()
	model := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, _ *http.Request) {
		<-asked.Done()
		w.Header().Set("Content-Type", "application/json")
		fmt.Fprint(w, `{"choices": [{"finish_reason": "stop", "message": {"role": "assistant", "content": "Hello,\n\nWhen is it?"}}]}`)
	}))
	d.Cleanup(model.Close)
	config := fmt.Sprintf("osm: [{file: none.osm}]\nmodels: {extractor: {url: %s, model: quill}}\n", model.URL)
	d.must(os.WriteFile(filepath.Join(d.workspace.Dir, "placegate.yaml"), []byte(config), 0o600))
	page.load(chromedp.Navigate(d.serve().URL + "pitch?id=" + string(d.story)))
	page.evaluate("[...document.querySelectorAll('#drafts a')].find((link) => link.innerText.includes('reply')).id = 'reply'")
	page.submitWith("#reply")
	page.submitWith("[name=again] + button")
	page.awaits("#activity", "asking quill")
	answer()
	page.awaits(".status", "drafted by quill")
}

// Several editors answer as fast as they can, and the server is killed among them, time after time.
func TestDeskLosesNoDecisionToAKill(t *testing.T) {
	t.Parallel()
	const kills, editors, answersBeforeAKill = 4, 3, 12
	d := newNewsDesk(t)
	var draft editor.Sheet
	printed := run(t, "", program(t), "news", "draft", "-C", d.workspace.Dir, string(d.story), "--reply", "--format", "jsonl")
	d.must(json.Unmarshal(printed, &draft))
	var confirmed []string
	for kill := range kills {
		server, notes := d.serve(), make(chan string)
		var working sync.WaitGroup
		for person := range editors {
			working.Go(func() { d.keepAnswering(server.URL, fmt.Sprint(kill, "-", person), &draft, notes) })
		}
		go func() {
			working.Wait()
			close(notes)
		}()
		for note := range notes {
			if confirmed = append(confirmed, note); len(confirmed)%answersBeforeAKill == 0 {
				server.kill()
			}
		}
	}
	entries := d.ledger().Entries
	for _, note := range confirmed {
		if !slices.ContainsFunc(entries, func(entry schemas.Entry) bool { return entry.Reason == note }) {
			t.Errorf("the confirmed answer %s is lost", note)
		}
	}
	t.Logf("%d answers were confirmed across %d kills", len(confirmed), kills)
	placegate(t, "news", "approve", "-C", d.workspace.Dir, string(d.story))
	placegate(t, "run", "-C", d.workspace.Dir, "--as-of", "2026-07-11")
	if count(t, filepath.Join(d.workspace.Dir, "current"), fmt.Sprintf("stories WHERE id = '%s' AND region = 'accept'", d.story)) != 1 {
		t.Error("the next run did not apply the approval")
	}
}

// keepAnswering answers the draft and the pitch in turn until the server is gone, and sends the note of each confirmed answer.
func (d newsDesk) keepAnswering(address, person string, draft *editor.Sheet, confirmed chan<- string) {
	client := &http.Client{CheckRedirect: func(*http.Request, []*http.Request) error { return http.ErrUseLastResponse }}
	for turn := 0; ; turn++ {
		note := fmt.Sprint(person, "-", turn)
		answer := []string{"accept", "reject", "saved"}[turn%3]
		path, form := "pitch", url.Values{"id": {string(d.story)}, "answer": {answer}, "headline": {note}, "note": {note}}
		if turn%2 == 0 {
			path, form["id"], form["text"] = "draft", []string{string(draft.ID)}, []string{draft.Text + note}
		}
		reply, err := client.PostForm(address+path, form)
		if err != nil {
			return
		}
		if reply.Body.Close(); reply.StatusCode != http.StatusSeeOther {
			d.Errorf("%s of the %s: status %d", answer, path, reply.StatusCode)
			return
		}
		confirmed <- note
	}
}
