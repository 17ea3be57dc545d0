package editor

import (
	"bytes"
	"errors"
	"image"
	"image/png"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"golang.org/x/text/encoding/unicode"

	"github.com/placegate/placegate/data"
	"github.com/placegate/placegate/schemas"
	"github.com/placegate/placegate/stages/post"
)

func picture() []byte {
	var file bytes.Buffer
	_ = png.Encode(&file, image.NewGray(image.Rect(0, 0, 2, 2)))
	return file.Bytes()
}

func TestAPitchIsEditedApprovedAndUndone(t *testing.T) {
	n := newNewsroom(t, story(0, "transport", ""))
	_, err := n.desk.Write(t.Context(), Commission{Signature: ann, Story: storyID(0), Kind: schemas.DraftArticle})
	n.wantRefusal(err, "needs an approved pitch")
	_, err = n.desk.Write(t.Context(), Commission{Signature: ann, Story: storyID(0), Kind: schemas.DraftReply})
	n.wantRefusal(err, "no one to reply to")
	note := n.remember(schemas.Memory{Scope: schemas.ScopeProject, Subject: "Pier inquiry", Text: "Five parties are involved."})
	framing := &Framing{Headline: "Pier *shut*", Angle: "Who pays?", Project: "pier inquiry"}
	_, err = n.desk.Decide(storyID(0), schemas.AnswerAccept, framing, ann)
	n.check(err)
	sheet := n.draft(0, schemas.DraftArticle)
	if sheet.Post.Title != "Pier *shut*" || !strings.Contains(sheet.Text, "<!-- Who pays? -->") ||
		len(sheet.Notes) != 1 || sheet.Notes[0].ID != note {
		t.Errorf("the draft is %+v", sheet)
	}
	n.answer(sheet, schemas.AnswerAccept)
	_, err = n.desk.Decide(storyID(0), schemas.AnswerReject, nil, ann)
	n.wantRefusal(err, "reject it first")
	_, err = n.desk.Write(t.Context(), Commission{Signature: ann, Story: storyID(0), Kind: schemas.DraftArticle})
	n.wantRefusal(err, "Ann has worked on")
	for range 3 {
		_, err = n.desk.Undo("", ann)
		n.check(err)
	}
	pitch, err := n.desk.Pitch(t.Context(), storyID(0))
	if err != nil || pitch.State != StateWaiting || pitch.Headline != pitch.Story.Headline || len(pitch.Drafts) > 0 || len(n.approved()) > 0 {
		t.Errorf("after the undos: %+v, %v", pitch, err)
	}
}

func TestPrivateMailNeedsItsOwnApproval(t *testing.T) {
	n := newNewsroom(t, story(0, "transport", maria), story(1, "transport", ""))
	sheet := n.draft(0, schemas.DraftArticle)
	if !strings.Contains(sheet.Text, PrivateMark+"\nAccording to a message") || strings.Contains(sheet.Text, "maria") {
		t.Errorf("the draft is\n%s", sheet.Text)
	}
	_, err := n.desk.Submit(t.Context(), Submission{Signature: ann, Draft: sheet.ID, Answer: schemas.AnswerAccept})
	n.wantRefusal(err, "private mail from "+maria)

	public := n.draft(1, schemas.DraftArticle)
	pasted := Submission{Signature: ann, Draft: public.ID, Answer: schemas.AnswerAccept, Text: []byte(public.Text + "\n" + secret)}
	_, err = n.desk.Submit(t.Context(), pasted)
	n.wantRefusal(err, "private mail from "+maria)
	if len(n.approved()) > 0 {
		t.Fatal("a refused article is approved")
	}
	n.answer(sheet, schemas.AnswerAccept)
	if approved := n.approved(); len(approved) != 1 || !approved[0].Draft.Disclosed {
		t.Fatalf("approved: %+v", approved)
	}
	if n.answer(sheet, schemas.AnswerSaved, "six weeks", "ten weeks"); len(n.approved()) > 0 {
		t.Error("the approval outlived a change")
	}
}

func TestTheEditorIsAskedForWhatAPostLacks(t *testing.T) {
	n := newNewsroom(t, story(0, "transport", ""))
	sheet := n.draft(0, schemas.DraftArticle)
	submission := Submission{Signature: ann, Draft: sheet.ID, Answer: schemas.AnswerSaved, Image: &Upload{"x.png", []byte("<svg/>")}}
	_, err := n.desk.Submit(t.Context(), submission)
	n.wantRefusal(err, "not a PNG")
	submission.Image = &Upload{"../The Pier (1).PNG", picture()}
	_, err = n.desk.Submit(t.Context(), submission)
	n.check(err)
	submission.Answer, submission.Image = schemas.AnswerAccept, nil
	_, err = n.desk.Submit(t.Context(), submission)
	n.wantRefusal(err, "needs alt text")

	const alt, caption = `A pier [north] & "piles"`, `The "old" pier \ 1900 (*east*)`
	details := DetailsOf(n.sheet(sheet.ID).Post)
	details.Images[0].Alt, details.Images[0].Caption, details.Tags, details.SEOTitle = alt, caption, "a: b, #c,d، null", "Pier: shut"
	submission.Details, submission.Version = &details, sheet.Version
	_, err = n.desk.Submit(t.Context(), submission)
	n.wantRefusal(err, "changed this draft since")
	submission.Version = ""
	receipt, err := n.desk.Submit(t.Context(), submission)
	n.check(err)
	got := n.approved()[0].Draft.Post
	if got.Images[0].Alt != alt || got.Images[0].Caption != caption ||
		strings.Join(got.Tags, "|") != "a: b|#c|d|null" || got.SEOTitle != "Pier: shut" {
		t.Errorf("the post is %+v", got)
	}
	if !receipt.Change.Unchanged {
		t.Errorf("supplying a post's details counts as a change: %+v", receipt.Change)
	}
	if _, _, err := n.desk.Image("draft_/../..", "ledger/ledger.jsonl"); !errors.Is(err, fs.ErrNotExist) {
		t.Errorf("a file outside the draft's folder gave %v", err)
	}
}

func TestAnEditorsOwnFileIsApprovedWithItsImages(t *testing.T) {
	n, dir := newNewsroom(t), t.TempDir()
	n.check(os.WriteFile(filepath.Join(dir, "quay.png"), picture(), 0o600))
	text := "---\ntags: [a, b, c]\n---\n# Café days\n\n![The quay](quay.png \"At dawn\")\n\n" + strings.Repeat("word ", 101) + "\n"
	saved, err := unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String(strings.ReplaceAll(text, "\n", "\r\n"))
	n.check(err)
	for _, file := range []string{saved, text} {
		_, err = n.desk.Submit(t.Context(), Submission{Signature: ann, Answer: schemas.AnswerAccept, Text: []byte(file), ImageDir: dir})
		n.check(err)
	}
	n.check(os.RemoveAll(dir))
	ledger, err := n.workspace.Ledger()
	if err != nil || len(ledger.Entries) != 1 || ledger.Entries[0].Draft.Post.Title != "Café days" {
		t.Fatalf("the ledger holds %+v, %v", ledger.Entries, err)
	}
	n.answer(n.sheet(ledger.Entries[0].Draft.ID), schemas.AnswerAccept, "Café days", "Café nights")
	if approved := n.approved(); len(approved) != 1 || approved[0].Draft.Post.Images[0].SHA256 == "" {
		t.Errorf("approved: %+v", approved)
	}
}

func TestASourcesWordsStayText(t *testing.T) {
	hostile := story(0, "transport", "")
	const lead = "1. <script>x</script> ![a](b.png) [c](javascript:d) **e** &amp; <!-- f"
	hostile.Accounts[0].Lead, hostile.Accounts[0].URL = lead, "https://herald.example/a_(b) c"
	sheet := newNewsroom(t, hostile).draft(0, schemas.DraftArticle)
	html, err := post.HTML(*sheet.Post, nil)
	for _, markup := range []string{"<script", "<img", "<ol", `href="javascript`, "<strong>e"} {
		if err != nil || strings.Contains(html, markup) || !strings.Contains(html, "&amp;amp; &lt;!-- f") {
			t.Fatalf("the article is %s, %v", html, err)
		}
	}
}

func TestEachLanguageWordsAWholeDraft(t *testing.T) {
	files, _ := fs.Glob(data.Files, "desk/*.yaml")
	english := wordingOf("xx")
	for _, file := range files {
		words := wordingOf(strings.TrimSuffix(filepath.Base(file), ".yaml") + "-XX")
		texts := append(words.stock(), words.Reply.Greeting, words.Reply.Unnamed, words.Reply.SignOff, words.Article.According)
		texts = append(texts, words.Article.Forum, words.Article.Unnamed, words.Article.Quote)
		for label := range english.Article.Labels {
			texts = append(texts, words.Article.Labels[label], words.Reply.Questions[label])
		}
		if strings.Contains("|"+strings.Join(texts, "|")+"|", "||") || (words.Reply.Thanks == english.Reply.Thanks) != (file == "desk/en.yaml") {
			t.Errorf("%s gives %q", file, texts)
		}
	}
}
