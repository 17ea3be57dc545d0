// Package api is the HTTP interface of `placegate serve`.
//
// To add a route, list it in routes, describe it in openapi.yaml, and answer it from package served. Any other path is the site's.
package api

import (
	"encoding/json"
	"errors"
	"fmt"
	"log/slog"
	"net/http"
	"slices"
	"strings"
	"time"

	"github.com/placegate/placegate/jobs/internal/served"
)

// route is one operation of openapi.yaml.
type route struct {
	method, path string
	// answer returns a value to send as JSON. It sees one release throughout.
	answer func(live *served.Release, request *http.Request) (any, error)
}

var routes = []route{
	{http.MethodGet, "/resolve", answerResolve},
	{http.MethodGet, "/find", answerFind},
	{http.MethodPost, "/find", answerFindBody},
	{http.MethodGet, "/place", answerPlace},
	{http.MethodPost, "/check", answerCheck},
	{http.MethodGet, "/blocks", answerBlocks},
	{http.MethodPost, "/validate", answerValidate},
	{http.MethodGet, "/health", answerHealth},
	{http.MethodGet, "/openapi.json", answerOpenAPI},
}

const (
	// answerTimeout is thousands of times what an answer takes.
	answerTimeout = 10 * time.Second
	// releaseHeader names the release that an answer is from.
	releaseHeader = "Placegate-Release"
)

// Service answers requests from the current release of a follower, which must have loaded one.
type Service struct {
	releases *served.Follower
	log      *slog.Logger
	routes   http.Handler
}

// New returns the handler of the routes and the site.
func New(releases *served.Follower, log *slog.Logger) *Service {
	s := &Service{releases: releases, log: log}
	s.routes = http.TimeoutHandler(http.HandlerFunc(s.dispatch), answerTimeout, `{"error":"the answer took too long"}`)
	return s
}

func (s *Service) ServeHTTP(w http.ResponseWriter, request *http.Request) {
	if !isRoute(request.URL.Path) {
		s.serveSite(w, request)
		return
	}
	w.Header().Set("Content-Type", "application/json")
	s.routes.ServeHTTP(w, request)
}

func isRoute(path string) bool {
	return slices.ContainsFunc(routes, func(each route) bool { return each.path == path })
}

// fault is an error of HTTP itself that the client can mend.
type fault struct {
	status int
	error
}

func (s *Service) dispatch(w http.ResponseWriter, request *http.Request) {
	live := s.releases.Current()
	w.Header().Set(releaseHeader, live.ID)
	body, err := answer(w, live, request)
	if err != nil {
		s.writeError(w, request, err)
		return
	}
	_ = json.NewEncoder(w).Encode(body) // It fails only once the client has gone.
}

func answer(w http.ResponseWriter, live *served.Release, request *http.Request) (any, error) {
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
	return nil, wrongMethod(w, allowed...)
}

func wrongMethod(w http.ResponseWriter, allowed ...string) error {
	w.Header()["Allow"] = allowed
	return fault{http.StatusMethodNotAllowed, fmt.Errorf("this route takes %s", strings.Join(allowed, " or "))}
}

type errorBody struct {
	Error string `json:"error"`
}

func (s *Service) writeError(w http.ResponseWriter, request *http.Request, err error) {
	status := http.StatusBadRequest
	if known, isFault := errors.AsType[fault](err); isFault {
		status = known.status
	} else if refusal, isRefusal := errors.AsType[served.Refusal](err); !isRefusal {
		s.log.Error("a request failed", "path", request.URL.Path, "fault", err)
		status, err = http.StatusInternalServerError, errors.New("the server failed; its log says why")
	} else if refusal.Missing {
		status = http.StatusNotFound
	}
	w.Header().Set("Content-Type", "application/json")
	w.WriteHeader(status)
	_ = json.NewEncoder(w).Encode(errorBody{err.Error()}) // It fails only once the client has gone.
}
