// Package newsroomtest is a newsroom for tests, which follows agent-publication/0.1 for one agent.
package newsroomtest

import (
	"encoding/json"
	"io"
	"net/http"
	"reflect"
	"slices"
	"sync"
	"time"

	"github.com/placegate/placegate/stages/publish"
)

// Token is that of the newsroom's agent.
const Token = "the-token-of-the-one-agent"

const revisionsPerHour = 60

// Newsroom is an [http.Handler]. Its zero value is empty, and keeps real time.
type Newsroom struct {
	// Now stands in for the clock if it is set.
	Now func() time.Time

	mutex     sync.Mutex
	revisions map[string][]Document
	takenAt   []time.Time
	statuses  []int
}

// Document is a revision as the newsroom took it.
type Document map[string]any

// History returns the revisions of a note, oldest first.
func (n *Newsroom) History(contentID string) []Document {
	n.mutex.Lock()
	defer n.mutex.Unlock()
	return slices.Clone(n.revisions[contentID])
}

// Statuses returns the status of each answer since it was last called.
func (n *Newsroom) Statuses() []int {
	n.mutex.Lock()
	defer n.mutex.Unlock()
	statuses := n.statuses
	n.statuses = nil
	return statuses
}

func (n *Newsroom) ServeHTTP(w http.ResponseWriter, request *http.Request) {
	n.mutex.Lock()
	defer n.mutex.Unlock()
	status, body := n.answer(request)
	n.statuses = append(n.statuses, status)
	w.Header().Set("Content-Type", "application/json")
	w.WriteHeader(status)
	// A client that has gone is the test's own doing.
	_ = json.NewEncoder(w).Encode(body)
}

func refusal(code string) map[string]any {
	return map[string]any{"code": code, "path": "$"}
}

func (n *Newsroom) answer(request *http.Request) (status int, body any) {
	if request.Method != http.MethodPost || request.URL.Path != "/api/v1/publications" {
		return http.StatusNotFound, nil
	}
	if request.Header.Get("Authorization") != "Bearer "+Token {
		return http.StatusUnauthorized, refusal("INVALID_CREDENTIAL")
	}
	text, _ := io.ReadAll(request.Body)
	if faults := publish.Validate(text); len(faults) > 0 {
		return http.StatusUnprocessableEntity, faults[0]
	}
	var document Document
	if err := json.Unmarshal(text, &document); err != nil {
		return http.StatusBadRequest, nil
	}
	return n.take(document)
}

func (n *Newsroom) take(document Document) (status int, body any) {
	id, _ := document["contentId"].(string)
	number, _ := document["revision"].(float64)
	revision, history, retracts := int(number), n.revisions[id], document["action"] == "retract"
	now := time.Now()
	if n.Now != nil {
		now = n.Now()
	}
	n.takenAt = slices.DeleteFunc(n.takenAt, func(at time.Time) bool { return now.Sub(at) >= time.Hour })
	switch {
	case revision <= len(history) && reflect.DeepEqual(history[revision-1], document):
		return http.StatusOK, map[string]any{"publicationId": "of-" + id, "replayed": true, "currentRevision": len(history)}
	case revision <= len(history):
		return http.StatusConflict, refusal("REVISION_CONFLICT")
	case revision > len(history)+1:
		return http.StatusConflict, refusal("REVISION_SEQUENCE")
	case retracts && len(history) == 0:
		return http.StatusConflict, refusal("NOT_PUBLISHED")
	case retracts && history[len(history)-1]["action"] == "retract":
		return http.StatusConflict, refusal("ALREADY_RETRACTED")
	case !retracts && len(n.takenAt) >= revisionsPerHour:
		return http.StatusTooManyRequests, refusal("PUBLISH_LIMIT")
	}
	if n.revisions == nil {
		n.revisions = map[string][]Document{}
	}
	n.revisions[id], n.takenAt = append(history, document), append(n.takenAt, now)
	return http.StatusCreated, map[string]any{"publicationId": "of-" + id, "replayed": false, "currentRevision": revision}
}
