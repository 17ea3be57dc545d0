package reviewpage

import (
	"log/slog"
	"net/http"
	"net/http/httptest"
	"net/url"
	"regexp"
	"strings"
	"testing"
	"time"

	"github.com/placegate/placegate/jobs/internal/localserver"
	"github.com/placegate/placegate/jobs/internal/market"
	"github.com/placegate/placegate/pipeline"
	"github.com/placegate/placegate/schemas"
	"github.com/placegate/placegate/stages/editor"
	"github.com/placegate/placegate/stages/review"
)

// visitor uses the pages of the example market with no scripts.
type visitor struct {
	*testing.T
	workspace pipeline.Workspace
	handler   http.Handler
	desk      *editor.Desk
}

func newVisitor(t *testing.T) visitor {
	workspace := pipeline.Workspace{Dir: t.TempDir()}
	if err := market.Init(workspace.Dir, market.Setup{Example: true}); err != nil {
		t.Fatal(err)
	}
	config, err := market.Load(workspace.Dir)
	if err == nil {
		options := pipeline.RunOptions{Options: pipeline.Options{AsOf: time.Date(2020, time.July, 1, 0, 0, 0, 0, time.UTC)}}
		_, err = workspace.Run(t.Context(), config.Stages(), options)
	}
	if err != nil {
		t.Fatal(err)
	}
	desk := editor.NewDesk(workspace, config.EditorOptions(slog.Default()))
	pages := New(review.NewDesk(workspace, review.DeskOptions{}), Options{
		Selection: review.Selection{By: "Ann"}, Log: slog.Default(), Editor: desk, Workspace: workspace, Lifetime: t.Context(),
	})
	return visitor{t, workspace, localserver.Guard(localserver.Options{}, pages), desk}
}

// send gets a page, or with a form posts to it, and checks the status and some texts of the reply.
func (v visitor) send(path string, form url.Values, status int, texts ...string) *httptest.ResponseRecorder {
	v.Helper()
	request := httptest.NewRequest(http.MethodGet, "http://localhost"+path, strings.NewReader(form.Encode()))
	if form != nil {
		request.Method = http.MethodPost
		request.Header.Set("Content-Type", "application/x-www-form-urlencoded")
	}
	reply := httptest.NewRecorder()
	if v.handler.ServeHTTP(reply, request); reply.Code != status {
		v.Fatalf("%s: status %d, want %d\n%s", path, reply.Code, status, reply.Body)
	}
	for _, text := range texts {
		if !strings.Contains(reply.Body.String(), text) {
			v.Errorf("%s lacks %q", path, text)
		}
	}
	return reply
}

func (v visitor) entries() []schemas.Entry {
	v.Helper()
	ledger, err := v.workspace.Ledger()
	if err != nil {
		v.Fatal(err)
	}
	return ledger.Entries
}

var (
	questionID = regexp.MustCompile(`data-question="([^"]+)"`)
	cropPath   = regexp.MustCompile(`/crop/[0-9a-f]+`)
)

func TestTheQueueCanBeWorkedToItsEnd(t *testing.T) {
	v, crops := newVisitor(t), 0
	for page := v.send("/", nil, http.StatusOK, "Overdue").Body.String(); !strings.Contains(page, "The semantic queue is empty"); {
		for _, path := range cropPath.FindAllString(page, -1) {
			if crops++; v.send(path, nil, http.StatusOK).Header().Get("Content-Type") != "image/png" {
				t.Errorf("%s is no image", path)
			}
		}
		form := url.Values{"question": {questionID.FindStringSubmatch(page)[1]}, "answer": {"1"}, "back": {"//elsewhere.example/x"}}
		next := v.send("/answer", form, http.StatusSeeOther).Header().Get("Location")
		if next != "/" {
			t.Fatalf("the form leads to %s", next)
		}
		page = v.send(next, nil, http.StatusOK, "Saved:").Body.String()
	}
	if crops == 0 {
		t.Error("no question showed a crop")
	}
}

func TestARefusedFormKeepsWhatWasTypedAndRecordsNothing(t *testing.T) {
	v := newVisitor(t)
	const refused = http.StatusUnprocessableEntity
	// Not every question takes a correction, but one on a name does.
	question, _, err := review.NewDesk(v.workspace, review.DeskOptions{}).Next(review.Selection{By: "Ann", FactType: schemas.FactName})
	if err != nil || question == nil {
		t.Fatalf("the example has no question on a name (%v)", err)
	}
	id := question.ID
	v.send("/answer", url.Values{"question": {id}, "answer": {"maybe"}, "correction": {`"x"`}}, refused, "is no answer", `value="&#34;x&#34;"`)
	v.send("/answer", url.Values{"question": {id}, "note": {strings.Repeat("x", localserver.MaxBodyBytes)}}, http.StatusRequestEntityTooLarge)
	v.send("/add", url.Values{"name": {"Kiosk"}, "location": {"north"}}, refused, "decimal degrees", `value="Kiosk"`)
	v.send("/place", url.Values{"id": {"Night Owl"}, "field": {"floors"}, "value": {"tall"}}, refused, "whole number", `value="tall"`)
	v.send("/undo", url.Values{"entry": {"e0"}}, refused, "no entry")
	v.send("/place?id=nowhere", nil, refused, "No place has")
	v.send("/answer?answer=1&question="+id, nil, http.StatusMethodNotAllowed)
	v.send("/crop/"+strings.Repeat("0", 64), nil, http.StatusNotFound)
	if entries := v.entries(); len(entries) > 0 {
		t.Errorf("the ledger holds %+v", entries)
	}
}

func TestADraftsFormLosesNothingThatWasTyped(t *testing.T) {
	v := newVisitor(t)
	const refused = http.StatusUnprocessableEntity
	first, err := v.desk.Submit(t.Context(), editor.Submission{
		Signature: editor.Signature{By: "Bo"}, Answer: schemas.AnswerSaved, Text: []byte("# Pier\n\nIt is shut."), ImageDir: t.TempDir(),
	})
	if err != nil {
		t.Fatal(err)
	}
	form := func(version schemas.EntryID, answer, text string) url.Values {
		return url.Values{"id": {string(first.Draft)}, "version": {string(version)}, "answer": {answer}, "text": {text}}
	}
	v.send("/draft", form("e0", "accept", "# Mine </textarea>"), refused, "Nothing was recorded", "Bo has changed", "# Mine &lt;/textarea&gt;")
	v.send("/draft", form(first.Entry, "accept", "# Mine\n\n<script>x</script>"), refused, "Your text is saved", "over 100", "&lt;script&gt;x")
	if entries := v.entries(); len(entries) != 2 || entries[1].Draft.Answer != schemas.AnswerSaved {
		t.Errorf("the ledger holds %+v", entries)
	}
	v.send("/?queue=pitch", nil, http.StatusSeeOther)
	v.send("/pitches", nil, http.StatusOK, string(first.Draft))
	v.send("/pitch?id=nothing", nil, refused, "no story")
	v.send("/write", url.Values{"id": {"nothing"}, "kind": {"article"}}, refused, "no story")
	v.send("/draft/image?source=../../placegate.yaml&id="+string(first.Draft), nil, http.StatusNotFound)
}
