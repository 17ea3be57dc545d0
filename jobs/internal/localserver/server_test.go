package localserver

import (
	"context"
	"errors"
	"io"
	"net/http"
	"net/http/httptest"
	"strings"
	"testing"
)

const token = "correct horse; battery staple"

var echo = http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
	if _, err := io.ReadAll(r.Body); err != nil {
		w.WriteHeader(http.StatusRequestEntityTooLarge)
	}
})

func TestOnlyLoopbackGoesWithoutAToken(t *testing.T) {
	for address, open := range map[string]bool{
		"127.0.0.1:0": false, "localhost:80": false, "[::1]:0": false,
		":8737": true, "0.0.0.0:8737": true, "[::]:1": true, "192.0.2.1:80": true, "localhost.example:80": true,
	} {
		if err := (Options{Address: address}).Validate(); errors.Is(err, ErrNeedsToken) != open {
			t.Errorf("%s with no token: %v", address, err)
		}
		if err := (Options{Address: address, Token: token}).Validate(); err != nil {
			t.Errorf("%s with a token: %v", address, err)
		}
	}
	for _, options := range []Options{{Address: "8737"}, {Address: ":1", Token: "short"}, {Address: "localhost:1", Hosts: []string{"vm"}}} {
		if options.Validate() == nil {
			t.Errorf("%+v passed", options)
		}
	}
}

func TestGuard(t *testing.T) {
	open, closed := Options{Address: "127.0.0.1:8737"}, Options{Address: ":8737", Token: token, Hosts: []string{"curation.example"}}
	bearer := "Authorization: Bearer " + token
	for _, test := range []struct {
		name         string
		options      Options
		method, host string
		header       string
		want         int
	}{
		{"own address", open, http.MethodGet, "127.0.0.1:8737", "Sec-Fetch-Site: none", http.StatusOK},
		{"a tunnel", open, http.MethodPost, "localhost:9000", "Origin: http://localhost:9000", http.StatusOK},
		{"IPv6", open, http.MethodGet, "[::1]:8737", "", http.StatusOK},
		{"a foreign name", open, http.MethodGet, "rebound.example:8737", "", http.StatusForbidden},
		{"a name that starts like ours", open, http.MethodGet, "127.0.0.1.example", "", http.StatusForbidden},
		{"a foreign address", open, http.MethodGet, "192.0.2.1:8737", "", http.StatusForbidden},
		{"a cross-site form", open, http.MethodPost, "localhost:8737", "Sec-Fetch-Site: cross-site", http.StatusForbidden},
		{"another port's page", open, http.MethodGet, "localhost:8737", "Sec-Fetch-Site: same-site", http.StatusForbidden},
		{"a foreign origin", open, http.MethodPost, "localhost:8737", "Origin: http://localhost:3000", http.StatusForbidden},
		{"a sandboxed origin", open, http.MethodPost, "localhost:8737", "Origin: null", http.StatusForbidden},
		{"no token", closed, http.MethodGet, "localhost:8737", "", http.StatusUnauthorized},
		{"a wrong token", closed, http.MethodGet, "192.0.2.1:8737", bearer + "s", http.StatusUnauthorized},
		{"a token", closed, http.MethodPost, "192.0.2.1:8737", bearer, http.StatusOK},
		{"a token and an allowed name", closed, http.MethodGet, "Curation.example", bearer, http.StatusOK},
		{"a token and a foreign name", closed, http.MethodGet, "rebound.example", bearer, http.StatusForbidden},
	} {
		request := httptest.NewRequest(test.method, "/", nil)
		request.Host = test.host
		if name, value, found := strings.Cut(test.header, ": "); found {
			request.Header.Set(name, value)
		}
		reply := httptest.NewRecorder()
		Guard(test.options, echo).ServeHTTP(reply, request)
		if reply.Code != test.want || !strings.Contains(reply.Header().Get("Content-Security-Policy"), "default-src 'none'") {
			t.Errorf("%s: status %d, want %d; headers %v", test.name, reply.Code, test.want, reply.Header())
		}
	}
}

func TestALinkMayLeadToAPageAndNothingElse(t *testing.T) {
	options := Options{Address: "127.0.0.1:8737", IsPage: func(path string) bool { return path == "/page" }}
	for _, test := range []struct {
		method, path, mode, destination string
		want                            int
	}{
		{http.MethodGet, "/page", "navigate", "document", http.StatusOK},
		{http.MethodGet, "/route", "navigate", "document", http.StatusForbidden},
		{http.MethodPost, "/page", "navigate", "document", http.StatusForbidden},
		{http.MethodGet, "/page", "navigate", "iframe", http.StatusForbidden},
		{http.MethodGet, "/page", "no-cors", "script", http.StatusForbidden},
	} {
		request, reply := httptest.NewRequest(test.method, "http://localhost:8737"+test.path, nil), httptest.NewRecorder()
		request.Header = http.Header{"Sec-Fetch-Site": {"cross-site"}, "Sec-Fetch-Mode": {test.mode}, "Sec-Fetch-Dest": {test.destination}}
		if Guard(options, echo).ServeHTTP(reply, request); reply.Code != test.want {
			t.Errorf("%+v gives %d", test, reply.Code)
		}
	}
}

func TestATokenLeadsOnToItsPageOnThisHost(t *testing.T) {
	handler := Guard(Options{Address: ":8737", Token: "sixteen-letters-long", IsPage: func(string) bool { return true }}, echo)
	for target, want := range map[string]string{"/notes/?q=tea&": "/notes/?q=tea", "//other.example/?": "/other.example/"} {
		reply := httptest.NewRecorder()
		handler.ServeHTTP(reply, httptest.NewRequest(http.MethodGet, "http://localhost:8737"+target+"token=sixteen-letters-long", nil))
		if got := reply.Header().Get("Location"); got != want {
			t.Errorf("%s leads to %q, want %s", target, got, want)
		}
	}
}

func TestTheTokenMovesToACookie(t *testing.T) {
	handler := Guard(Options{Address: ":8737", Token: token}, echo)
	first := httptest.NewRecorder()
	handler.ServeHTTP(first, httptest.NewRequest(http.MethodGet, "http://localhost:8737/?token=correct+horse%3B+battery+staple", nil))
	cookies := first.Result().Cookies()
	if first.Header().Get("Location") != "/" || len(cookies) != 1 || !cookies[0].HttpOnly {
		t.Fatalf("headers %v", first.Header())
	}
	request, second := httptest.NewRequest(http.MethodGet, "http://localhost:8737/", nil), httptest.NewRecorder()
	request.AddCookie(cookies[0])
	if handler.ServeHTTP(second, request); second.Code != http.StatusOK {
		t.Errorf("status %d with the cookie", second.Code)
	}
}

func TestServeLimitsBodiesAndStops(t *testing.T) {
	ctx, stop := context.WithCancel(t.Context())
	defer stop()
	server, err := Listen(ctx, Options{Address: "127.0.0.1:0"})
	if err != nil {
		t.Fatal(err)
	}
	done := make(chan error)
	go func() { done <- server.Serve(ctx, echo) }()
	for size, want := range map[int]int{MaxBodyBytes: http.StatusOK, MaxBodyBytes + 1: http.StatusRequestEntityTooLarge} {
		reply, err := http.Post(server.URL(), "text/plain", strings.NewReader(strings.Repeat("x", size)))
		if err != nil {
			t.Fatal(err)
		}
		reply.Body.Close()
		if reply.StatusCode != want {
			t.Errorf("%d bytes: status %d, want %d", size, reply.StatusCode, want)
		}
	}
	stop()
	if err := <-done; err != nil {
		t.Error(err)
	}
}
