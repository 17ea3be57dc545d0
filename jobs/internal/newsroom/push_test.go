package newsroom

import (
	"context"
	"errors"
	"fmt"
	"maps"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync/atomic"
	"testing"
	"time"

	"github.com/placegate/placegate/jobs/internal/newsroom/newsroomtest"
	"github.com/placegate/placegate/pipeline"
	"github.com/placegate/placegate/schemas"
)

// gone is the title of a note that is retracted.
const gone = ""

// rig is a workspace and a newsroom that share a clock, which only sleeping moves.
type rig struct {
	*testing.T
	pipeline.Workspace
	options Options
	room    *newsroomtest.Newsroom
	// intercept, if set, answers in the newsroom's place.
	intercept atomic.Pointer[http.HandlerFunc]
	slept     atomic.Int64
	nights    int
}

func newRig(t *testing.T) *rig {
	r := &rig{T: t, Workspace: pipeline.Workspace{Dir: t.TempDir()}}
	now := func() time.Time {
		return time.Date(2026, 7, 10, 3, 0, 0, 0, time.UTC).Add(time.Duration(r.slept.Load()))
	}
	r.room = &newsroomtest.Newsroom{Now: now}
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, request *http.Request) {
		if intercept := r.intercept.Load(); intercept != nil {
			(*intercept)(w, request)
		} else {
			r.room.ServeHTTP(w, request)
		}
	}))
	t.Cleanup(server.Close)
	r.options = Options{
		Settings: Settings{URL: server.URL}, Token: newsroomtest.Token, Report: func(Outcome) error { return nil }, Now: now,
		Sleep: func(_ context.Context, pause time.Duration) error {
			r.slept.Add(int64(pause))
			return nil
		},
	}
	return r
}

// night releases notes with some titles, by id. Their own revisions run far ahead of the newsroom's.
func (r *rig) night(titles map[string]string) *rig {
	r.Helper()
	r.nights++
	stage := pipeline.Stage{Name: "notes", Writes: []schemas.TableInfo{schemas.Notes.TableInfo}, Options: titles}
	stage.Run = func(_ context.Context, env *pipeline.Env) error {
		var rows []schemas.Note
		for _, id := range slices.Sorted(maps.Keys(titles)) {
			note := schemas.Note{ContentID: id, Action: "publish", Digest: "of " + titles[id]}
			content := fmt.Sprintf(`"title":%q,"summary":"S","language":"en","evidence":[],`+
				`"blocks":[{"id":"a","type":"text","mode":"opinion","text":"<Nice>"}]`, titles[id])
			if titles[id] == gone {
				note.Action, content = retract, `"reason":"Gone"`
			}
			text := fmt.Sprintf(`{"protocol":"agent-publication/0.1","contentId":%q,"revision":%d,"action":%q,%s}`,
				id, 10*r.nights, note.Action, content)
			if err := env.WriteFile("site/notes/"+id+".json", []byte(text)); err != nil {
				return err
			}
			rows = append(rows, note)
		}
		return pipeline.Write(env, schemas.Notes, rows)
	}
	options := pipeline.RunOptions{Options: pipeline.Options{AsOf: time.Date(2026, 7, r.nights, 0, 0, 0, 0, time.UTC)}}
	if _, err := r.Workspace.Run(r.Context(), []pipeline.Stage{stage}, options); err != nil {
		r.Fatal(err)
	}
	return r
}

func (r *rig) titled(title string) *rig {
	r.Helper()
	return r.night(map[string]string{"a": title})
}

// push wants the newsroom to give some answers, and no more.
func (r *rig) push(statuses ...int) Summary {
	r.Helper()
	summary, err := Push(r.Context(), r.Workspace, r.options)
	if got := r.room.Statuses(); err != nil || !slices.Equal(got, statuses) {
		r.Fatalf("the newsroom answered %v, want %v: %v", got, statuses, err)
	}
	return summary
}

// pushAndDie stops the push once the newsroom has taken its first note, and before it can answer.
func (r *rig) pushAndDie() *rig {
	r.Helper()
	ctx, kill := context.WithCancel(r.Context())
	defer kill()
	r.intercept.Store(new(http.HandlerFunc(func(_ http.ResponseWriter, request *http.Request) {
		r.room.ServeHTTP(httptest.NewRecorder(), request)
		kill()
		<-request.Context().Done()
	})))
	if _, err := Push(ctx, r.Workspace, r.options); !errors.Is(err, context.Canceled) {
		r.Fatalf("got %v", err)
	}
	r.intercept.Store(nil)
	r.room.Statuses()
	return r
}

func (r *rig) holds(want string) {
	r.Helper()
	var got []string
	for _, document := range r.room.History("a") {
		got = append(got, fmt.Sprint(document["revision"], ":", document["title"]))
	}
	if strings.Join(got, " ") != want {
		r.Errorf("the newsroom has %q, want %s", got, want)
	}
	r.push()
}

func TestRevisionsFollowOnThoughNightsWereNotPushed(t *testing.T) {
	r := newRig(t).titled("One").night(map[string]string{"a": "Two", "never-sent": gone})
	r.push(201)
	r.titled("Three").titled("Four").push(201)
	r.titled(gone).push(201)
	r.titled("Back").titled(gone).push()
	r.titled("Back").push(201)
	r.holds("1:Two 2:Four 3:<nil> 4:Back")
	if text, _ := os.ReadFile(filepath.Join(r.Dir, "ledger", "ledger.jsonl")); strings.Contains(string(text), newsroomtest.Token) ||
		!strings.Contains(string(text), `"remote_id":"of-a"`) {
		t.Errorf("the ledger is %s", text)
	}
}

func TestAKillBetweenSendingAndTheReceipt(t *testing.T) {
	r := newRig(t).titled("One").pushAndDie()
	r.push(200)
	r.holds("1:One")

	r.titled("Two").pushAndDie().titled("One").push(409, 201)
	r.holds("1:One 2:Two 3:One")

	r = newRig(t).titled("One").pushAndDie()
	r.titled(gone).push(409, 201)
	r.holds("1:One 2:<nil>")
}

func TestALostLedgerOrALostNewsroom(t *testing.T) {
	r := newRig(t)
	for _, title := range []string{"One", "Two", "Three"} {
		r.titled(title).push(201)
	}
	if err := os.RemoveAll(filepath.Join(r.Dir, "ledger")); err != nil {
		t.Fatal(err)
	}
	r.titled("Two").push(409, 200, 201)
	r.holds("1:One 2:Two 3:Three 4:Two")

	r.room = &newsroomtest.Newsroom{}
	r.titled(gone).push(409, 409)
	r.titled("Five").push(201)
	r.holds("1:Five")
}

func TestTheRateLimitIsKept(t *testing.T) {
	titles := map[string]string{}
	for i := range 63 {
		titles[fmt.Sprint("note-", i)] = "Some"
	}
	r := newRig(t).night(titles)
	r.pushAndDie()
	summary := r.push(append([]int{200}, slices.Repeat([]int{201}, 59)...)...)
	if summary.Sent != 60 || summary.Waiting != 3 || summary.RetryAt.Format(time.TimeOnly) != "04:00:02" {
		t.Errorf("got %+v", summary)
	}
	r.slept.Add(int64(59 * time.Minute))
	r.push()
	r.options.Wait = true
	if summary := r.push(201, 201, 201); summary.Unchanged != 60 || summary.Waiting != 0 {
		t.Errorf("got %+v", summary)
	}
}

func TestOnlySomeNotesAndADryRun(t *testing.T) {
	r := newRig(t).night(map[string]string{"a": "One", "cafes-1": "One"})
	r.options.DryRun = true
	if summary := r.push(); summary.Waiting != 2 {
		t.Errorf("got %+v", summary)
	}
	r.options.DryRun, r.options.Only = false, []string{"?"}
	r.push(201)
	r.options.Only = []string{"other"}
	r.titled(gone).push(201)
}

func TestARefusedNoteHoldsNoOtherBack(t *testing.T) {
	r := newRig(t).night(map[string]string{"a": " ", "b": "Fine"})
	var refusal string
	r.options.Report = func(outcome Outcome) error {
		refusal += outcome.Detail
		return nil
	}
	if summary := r.push(422, 201); summary.Refused != 1 || summary.Sent != 1 || refusal != "422 INVALID_PUBLICATION $.title" {
		t.Errorf("got %+v and %q", summary, refusal)
	}
	// The refused note left no doubt behind, so there is nothing to retract.
	r.night(map[string]string{"a": gone, "b": "Fine"}).push()
}

func TestAnswersThatAreNotAboutTheNote(t *testing.T) {
	r := newRig(t).titled("One")
	for _, test := range []struct {
		status     int
		body, says string
		requests   int64
	}{
		{401, `{"error":"not ` + newsroomtest.Token + `"}`, "401 not (the token); check that the token", 1},
		{404, "", "check the newsroom's url", 1},
		{307, "", "it answers 307", 1},
		{200, "<html>", "other than JSON", 1},
		{503, "", "answers 503", 1 + retries},
		{429, "", "<nil>", 1},
	} {
		var requests atomic.Int64
		r.intercept.Store(new(http.HandlerFunc(func(w http.ResponseWriter, _ *http.Request) {
			requests.Add(1)
			w.Header().Set("Location", "/elsewhere")
			w.WriteHeader(test.status)
			fmt.Fprint(w, test.body)
		})))
		summary, err := Push(t.Context(), r.Workspace, r.options)
		if !strings.Contains(fmt.Sprint(err), test.says) || summary.Waiting != 1 || requests.Load() != test.requests {
			t.Errorf("%d: got %+v after %d requests: %v", test.status, summary, requests.Load(), err)
		}
	}
	r.intercept.Store(nil)
	r.push(201)
}

func TestTheTokenGoesOnlyOverTLSOrToThisMachine(t *testing.T) {
	for address, valid := range map[string]bool{
		"https://news.example/room/": true, "http://localhost:8080": true, "http://[::1]:80": true,
		"http://news.example": false, "https://me:secret@news.example": false, "news.example": false, "https://news.example/?token=a": false,
	} {
		if err := (Settings{URL: address}).Validate(); (err == nil) != valid {
			t.Errorf("%s: %v", address, err)
		}
	}
}
