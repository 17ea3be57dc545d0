package api

import (
	"cmp"
	_ "embed" // for notFoundPage
	"errors"
	"net/http"
	"net/url"
	"path"
	"strings"
	"time"
)

const indexPage = "index.html"

// mediaTypes is fixed, since the system's table differs between machines and nosniff makes a wrong type fatal.
var mediaTypes = map[string]string{
	".html": "text/html; charset=utf-8", ".css": "text/css; charset=utf-8", ".js": "text/javascript; charset=utf-8",
	".txt": "text/plain; charset=utf-8", ".json": "application/json", ".geojson": "application/geo+json", ".xml": "application/xml",
	".svg": "image/svg+xml", ".png": "image/png", ".jpg": "image/jpeg", ".jpeg": "image/jpeg",
}

//go:embed notfound.html
var notFoundPage []byte

// IsPage reports whether a path is the site's to answer, so that a link on another site may lead to it.
func IsPage(path string) bool {
	return !isRoute(path)
}

// serveSite looks a path up in the manifest, and never in the file system, so no spelling of it leads elsewhere.
func (s *Service) serveSite(w http.ResponseWriter, request *http.Request) {
	live := s.releases.Current()
	w.Header().Set(releaseHeader, live.ID)
	name := strings.TrimPrefix(request.URL.Path, "/")
	if name == "" || strings.HasSuffix(name, "/") {
		name += indexPage
	}
	switch {
	case live.Site.Has(name + "/" + indexPage):
		// The page's relative links need the slash. The address is relative too, for a proxy that adds a prefix.
		folder := url.URL{Path: path.Base(name) + "/", RawQuery: request.URL.RawQuery}
		w.Header().Set("Location", folder.String())
		w.WriteHeader(http.StatusTemporaryRedirect)
		return
	case !live.Site.Has(name):
		s.notFound(w, request)
		return
	case request.Method != http.MethodGet && request.Method != http.MethodHead:
		s.writeError(w, request, wrongMethod(w, http.MethodGet))
		return
	}
	file, err := live.Site.Open(name)
	if err != nil {
		s.writeError(w, request, err)
		return
	}
	defer file.Close()
	w.Header().Set("Content-Type", cmp.Or(mediaTypes[path.Ext(name)], "application/octet-stream"))
	w.Header().Set("Cache-Control", "private, no-cache")
	w.Header().Set("ETag", `"`+live.Site.Hash(name)+`"`)
	http.ServeContent(w, request, "", time.Time{}, file)
}

// notFound answers a browser with a page, and a program in JSON.
func (s *Service) notFound(w http.ResponseWriter, request *http.Request) {
	w.Header().Set("Vary", "Accept")
	if !strings.Contains(request.Header.Get("Accept"), "text/html") {
		s.writeError(w, request, fault{http.StatusNotFound, errors.New("there is no such route or file; /openapi.json lists the routes")})
		return
	}
	w.Header().Set("Content-Type", mediaTypes[".html"])
	w.WriteHeader(http.StatusNotFound)
	_, _ = w.Write(notFoundPage) // It fails only once the client has gone.
}
