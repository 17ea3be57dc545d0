// Package api is the HTTP interface of `placegate serve`.
//
// To add a route, list it in routes, describe it in openapi.yaml, and load what it needs in openRelease.
package api

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"log/slog"
	"net/http"
	"strings"
	"sync/atomic"
	"time"

	"github.com/placegate/placegate/pipeline"
)

// route is one operation of openapi.yaml.
type route struct {
	method, path string
	// answer returns a value to send as JSON. It sees one release throughout.
	answer func(live *release, request *http.Request) (any, error)
}

var routes = []route{
	{http.MethodGet, "/resolve", answerResolve},
	{http.MethodPost, "/check", answerCheck},
	{http.MethodGet, "/health", answerHealth},
	{http.MethodGet, "/openapi.json", answerOpenAPI},
}

const (
	// answerTimeout is thousands of times what an answer takes.
	answerTimeout = 10 * time.Second
	// releaseHeader names the release that an answer is from.
	releaseHeader = "Placegate-Release"
)

// Service answers requests from the live release of a workspace.
type Service struct {
	workspace pipeline.Workspace
	log       *slog.Logger
	live      atomic.Pointer[release]
	handler   http.Handler
}

// New loads the live release.
func New(ctx context.Context, workspace pipeline.Workspace, log *slog.Logger) (*Service, error) {
	s := &Service{workspace: workspace, log: log}
	if err := s.refresh(ctx); err != nil {
		return nil, err
	}
	s.handler = http.TimeoutHandler(http.HandlerFunc(s.dispatch), answerTimeout, `{"error":"the answer took too long"}`)
	return s, nil
}

func (s *Service) ServeHTTP(w http.ResponseWriter, request *http.Request) {
	w.Header().Set("Content-Type", "application/json")
	s.handler.ServeHTTP(w, request)
}

// fault is an error that the client can mend.
type fault struct {
	status int
	error
}

func badRequest(format string, values ...any) error {
	return fault{http.StatusBadRequest, fmt.Errorf(format, values...)}
}

type errorBody struct {
	Error string `json:"error"`
}

func (s *Service) dispatch(w http.ResponseWriter, request *http.Request) {
	live := s.live.Load()
	w.Header().Set(releaseHeader, live.id)
	body, err := answer(w, live, request)
	if known, isFault := errors.AsType[fault](err); isFault {
		w.WriteHeader(known.status)
		body = errorBody{known.Error()}
	} else if err != nil {
		s.log.Error("a request failed", "path", request.URL.Path, "fault", err)
		w.WriteHeader(http.StatusInternalServerError)
		body = errorBody{"the server failed; its log says why"}
	}
	_ = json.NewEncoder(w).Encode(body) // It fails only once the client has gone.
}

func answer(w http.ResponseWriter, live *release, request *http.Request) (any, error) {
	method := request.Method
	if method == http.MethodHead {
		method = http.MethodGet
	}
	var allowed []string
	for _, each := range routes {
		if each.path != request.URL.Path {
			continue
		}
		if each.method == method {
			return each.answer(live, request)
		}
		allowed = append(allowed, each.method)
	}
	if len(allowed) == 0 {
		return nil, fault{http.StatusNotFound, errors.New("there is no such route; /openapi.json lists them")}
	}
	w.Header()["Allow"] = allowed
	return nil, fault{http.StatusMethodNotAllowed, fmt.Errorf("this route takes %s", strings.Join(allowed, " or "))}
}
