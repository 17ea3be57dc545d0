// Package testweb is a website on loopback, for tests of what reads the web.
package testweb

import (
	"fmt"
	"hash/crc32"
	"net/http"
	"net/http/httptest"
	"strings"
	"sync"
	"testing"
	"time"
)

// Site answers 404 until it is given pages. It is safe for concurrent use.
type Site struct {
	// URL is its address, with no final slash.
	URL string

	mutex    sync.Mutex
	handlers map[string]http.HandlerFunc
	asked    []string
}

// New starts a site that lasts as long as the test.
func New(t testing.TB) *Site {
	s := &Site{handlers: map[string]http.HandlerFunc{}}
	server := httptest.NewServer(http.HandlerFunc(s.serve))
	t.Cleanup(server.Close)
	s.URL = server.URL
	return s
}

func (s *Site) serve(w http.ResponseWriter, r *http.Request) {
	s.mutex.Lock()
	handler, entry := s.handlers[r.URL.Path], r.URL.Path
	if r.Header.Get("If-None-Match") != "" {
		entry += "?"
	}
	s.asked = append(s.asked, entry)
	s.mutex.Unlock()
	if handler == nil {
		handler = http.NotFound
	}
	handler(w, r)
}

// Handle answers a path. Nil removes it.
func (s *Site) Handle(path string, handler http.HandlerFunc) {
	s.mutex.Lock()
	defer s.mutex.Unlock()
	s.handlers[path] = handler
}

// Put serves a body with an ETag. "{site}" in it stands for the site's address.
func (s *Site) Put(path, body string) {
	body = strings.ReplaceAll(body, "{site}", s.URL)
	s.Handle(path, func(w http.ResponseWriter, r *http.Request) {
		w.Header().Set("ETag", fmt.Sprintf(`"%x"`, crc32.ChecksumIEEE([]byte(body))))
		http.ServeContent(w, r, "", time.Time{}, strings.NewReader(body))
	})
}

// Fail answers a path with a status.
func (s *Site) Fail(path string, status int) {
	s.Handle(path, func(w http.ResponseWriter, _ *http.Request) { w.WriteHeader(status) })
}

// Redirect sends a path on to another address.
func (s *Site) Redirect(path, to string) {
	s.Handle(path, http.RedirectHandler(to, http.StatusFound).ServeHTTP)
}

// Asked returns the paths that were requested since it was last called, in order. A "?" follows that of a conditional request.
func (s *Site) Asked() string {
	s.mutex.Lock()
	defer s.mutex.Unlock()
	asked := strings.Join(s.asked, " ")
	s.asked = nil
	return asked
}

// Page returns an article with a title, and some more HTML after its first paragraph.
func Page(title string, more ...string) string {
	const layout = "<!doctype html><html><head><title>%[1]s</title></head><body><article><h1>%[1]s</h1>" +
		"<p>%[1]s is described here, at enough length to be the main text of its page.</p>%[2]s</article></body></html>"
	return fmt.Sprintf(layout, title, strings.Join(more, ""))
}
