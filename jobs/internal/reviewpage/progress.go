package reviewpage

import (
	"encoding/json"
	"fmt"
	"net/http"
	"net/url"
	"slices"
	"strconv"
	"strings"
	"sync"
	"time"

	"github.com/placegate/placegate/pipeline"
	"github.com/placegate/placegate/schemas"
	"github.com/placegate/placegate/stages/editor"
)

const (
	pollInterval = 250 * time.Millisecond
	// patience is how long a form waits for its draft, which is enough for a template.
	patience = time.Second
	// jobMemory is how long a job that has ended can still be asked about.
	jobMemory = time.Hour
)

// job is the writing of one draft. It lives in memory alone: the ledger gets the draft when it is whole.
type job struct {
	ID    string
	Story schemas.StoryID
	Kind  schemas.DraftKind
	To    string
	Step  string
	Ended time.Time
	// Draft is set on success, and Problem on failure or if a template stood in for a model.
	Draft   schemas.DraftID
	Problem string
	done    chan struct{}
}

// Address is that of the draft, once there is one.
func (j job) Address() string {
	if j.Draft == "" {
		return ""
	}
	return "/draft?" + url.Values{"id": {string(j.Draft)}, "job": {j.ID}}.Encode()
}

type jobs struct {
	lock    sync.Mutex
	all     []*job
	started int
}

func (j *jobs) change(change func()) {
	j.lock.Lock()
	defer j.lock.Unlock()
	change()
}

// list returns the jobs that are running, ended after a time, or have an id.
func (j *jobs) list(since time.Time, id string) []job {
	j.lock.Lock()
	defer j.lock.Unlock()
	var listed []job
	for _, next := range j.all {
		if next.Ended.IsZero() || next.Ended.After(since) || next.ID == id {
			listed = append(listed, *next)
		}
	}
	return listed
}

// startJob has a draft written, unless that is under way already.
func (s *site) startJob(commission editor.Commission) *job {
	s.jobs.lock.Lock()
	defer s.jobs.lock.Unlock()
	s.jobs.all = slices.DeleteFunc(s.jobs.all, func(old *job) bool { return !old.Ended.IsZero() && time.Since(old.Ended) > jobMemory })
	for _, old := range s.jobs.all {
		if old.Ended.IsZero() && old.Story == commission.Story && old.Kind == commission.Kind && old.To == commission.To {
			return old
		}
	}
	s.jobs.started++
	next := &job{
		ID: strconv.Itoa(s.jobs.started), Story: commission.Story, Kind: commission.Kind, To: commission.To, done: make(chan struct{}),
	}
	s.jobs.all = append(s.jobs.all, next)
	commission.Progress = func(step string) { s.jobs.change(func() { next.Step = step }) }
	go func() {
		defer close(next.done)
		receipt, err := s.options.Editor.Write(s.options.Lifetime, commission)
		s.jobs.change(func() {
			if next.Ended = time.Now(); err != nil {
				next.Problem = capitalised(err.Error()) + "."
			} else {
				next.Draft, next.Problem = receipt.Draft, receipt.Warning
			}
		})
	}()
	return next
}

// activity is what is under way, or has ended since a page was opened.
type activity struct {
	// Stream is where its changes are sent.
	Stream string
	// Run is nil unless there is one to tell of.
	Run  *pipeline.Progress
	Jobs []job
}

// Finished counts the run's stages that are.
func (a activity) Finished() int {
	count := 0
	for _, stage := range a.Run.Stages {
		if stage.State == pipeline.StageDone || stage.State == pipeline.StageUnchanged {
			count++
		}
	}
	return count
}

func (s *site) activity(since time.Time, jobID string) activity {
	now := activity{Jobs: s.jobs.list(since, jobID)}
	now.Stream = "/progress?" + url.Values{"since": {strconv.FormatInt(since.UnixMilli(), 10)}, "job": {jobID}}.Encode()
	// The page serves without it.
	if run, err := s.options.Workspace.Progress(); err == nil && (run.Running || run.Ended.After(since) || run.Started.After(since)) {
		now.Run = &run
	}
	return now
}

// streamProgress sends the activity as a server-sent event whenever it changes.
func (s *site) streamProgress(w http.ResponseWriter, r *http.Request) error {
	since := time.Now()
	if milliseconds, err := strconv.ParseInt(r.Form.Get("since"), 10, 64); err == nil {
		since = time.UnixMilli(milliseconds)
	}
	w.Header().Set("Content-Type", "text/event-stream")
	for sent, ticks := "", time.Tick(pollInterval); ; {
		var html strings.Builder
		if err := templates.ExecuteTemplate(&html, "activity", s.activity(since, r.Form.Get("job"))); err != nil {
			return err
		}
		// As JSON it has no line end, which would end the event.
		if event, _ := json.Marshal(html.String()); string(event) != sent {
			sent = string(event)
			fmt.Fprintf(w, "data: %s\n\n", sent)
			// A browser that has gone ends the request's context.
			_ = http.NewResponseController(w).Flush()
		}
		select {
		case <-ticks:
		case <-r.Context().Done():
			return nil
		case <-s.options.Lifetime.Done():
			return nil
		}
	}
}
