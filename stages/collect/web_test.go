package collect

import (
	"fmt"
	"net/http"
	"os"
	"path/filepath"
	"strings"
	"sync/atomic"
	"testing"

	"github.com/placegate/placegate/schemas"
	"github.com/placegate/placegate/stages/internal/testweb"
	"github.com/placegate/placegate/stages/internal/websearch"
)

// asks returns the check that a night's first run asks a site for some paths, and its offline run for none.
func (r *rig) asks(site *testweb.Site, want string) func(offline bool) {
	isFirst := true
	return func(offline bool) {
		r.Helper()
		if got := site.Asked(); isFirst && got != want || offline && got != "" {
			r.Errorf("asked for %q (offline: %v), want %q", got, offline, want)
		}
		isFirst = false
	}
}

func sitemap(entries ...string) string {
	var text strings.Builder
	for _, entry := range entries {
		path, modified, _ := strings.Cut(entry, " ")
		fmt.Fprintf(&text, "<url><loc>{site}%s</loc><lastmod>%s</lastmod></url>", path, modified)
	}
	return "<urlset>" + text.String() + "</urlset>"
}

func feed(items ...string) string {
	var text strings.Builder
	for _, item := range items {
		title, link, _ := strings.Cut(item, " ")
		fmt.Fprintf(&text, "<item><title>%s</title><link>%s</link><description>Soon.</description>", title, link)
		text.WriteString("<pubDate>Mon, 02 Mar 2026 12:00:00 GMT</pubDate></item>")
	}
	return `<rss version="2.0"><channel>` + text.String() + "</channel></rss>"
}

func TestADevelopersSite(t *testing.T) {
	site := testweb.New(t)
	r := newRig(t, Source{Site: site.URL, Developer: "Tern Homes", AllowPrivate: true, Exclude: []string{"/jobs"}})
	site.Put("/robots.txt", "User-agent: *\nDisallow: /closed")
	site.Put("/", testweb.Page("Home"))
	site.Put("/sitemap.xml", sitemap("/skylark 2026-03-01", "/dunlin 2026-02-01", "/closed", "/jobs"))
	site.Put("/skylark", testweb.Page("Skylark", `<a href="/get?id=1">Download the brochure</a>`))
	site.Put("/dunlin", testweb.Page("Dunlin"))
	site.Put("/get", testweb.Page("Brochure"))
	r.offline = true
	r.night(r.asks(site, ""))
	r.wantDocuments()

	r.offline = false
	r.night(r.asks(site, "/robots.txt / /sitemap.xml /skylark /dunlin /get"))
	r.wantDocuments("page Home: developer", "page Skylark: developer", "page Dunlin: developer", "page Brochure: developer")
	r.wantProblems("robots_disallowed")
	brochure := r.document(schemas.DocumentPage, "Brochure")
	if brochure.ParentID != r.document(schemas.DocumentPage, "Skylark").ID || brochure.Family != "Tern Homes" || brochure.Tier != "primary" {
		t.Errorf("got %+v", brochure)
	}

	r.night(r.asks(site, "/robots.txt? /? /sitemap.xml? /get?"))

	site.Put("/sitemap.xml", sitemap("/skylark 2026-03-09"))
	site.Put("/skylark", testweb.Page("Skylark Point"))
	r.night(r.asks(site, "/robots.txt? /? /sitemap.xml? /skylark?"))
	all := []string{"page Home: developer", "page Skylark Point: developer", "page Dunlin: developer", "page Brochure: developer"}
	r.wantDocuments(all...)
	r.wantProblems()

	site.Fail("/robots.txt", http.StatusInternalServerError)
	r.night(r.asks(site, "/robots.txt?"))
	r.wantDocuments(all...)
	r.wantProblems("http_error")
}

func TestAPageThatOnlyStampsItselfHasNotChanged(t *testing.T) {
	site := testweb.New(t)
	var stamp atomic.Int64
	site.Handle("/", func(w http.ResponseWriter, _ *http.Request) {
		fmt.Fprint(w, testweb.Page("Home", fmt.Sprintf("<!-- %d -->", stamp.Add(1))))
	})
	r := newRig(t, Source{Site: site.URL, AllowPrivate: true})
	r.night()
	r.night()
	home := r.document(schemas.DocumentPage, "Home")
	if home.ChangedOn != home.FirstSeen || stamp.Load() != 4 {
		t.Errorf("got %+v after %d requests", home, stamp.Load())
	}

	// Bytes that the evidence store has lost are fetched again.
	r.must(os.Remove(r.path(filepath.Join("evidence", home.SHA256[:2], home.SHA256))))
	r.night()
}

func TestAFeed(t *testing.T) {
	site, other := testweb.New(t), testweb.New(t)
	withPassword := strings.Replace(site.URL, "//", "//desk:hush@", 1)
	r := newRig(t, Source{Feed: withPassword + "/feed?token=hush", AllowPrivate: true})
	r.options.Trust.Primary = []string{"localhost"}
	site.Put("/feed", feed("One {site}/one", "Late {site}/late", "Inward "+strings.Replace(other.URL, "127.0.0.1", "localhost", 1)))
	site.Handle("/one", func(w http.ResponseWriter, request *http.Request) {
		if _, password, _ := request.BasicAuth(); password == "hush" {
			fmt.Fprint(w, testweb.Page("Article one"))
		}
	})
	site.Fail("/late", http.StatusInternalServerError)
	r.night(r.asks(site, "/robots.txt /feed /one /late"), r.asks(other, ""))
	items := []string{"feed_item One: web_unknown", "feed_item Late: web_unknown", "feed_item Inward: web_unknown"}
	r.wantDocuments(append(items, "page Article one: web_unknown")...)
	r.wantProblems("http_error", "private_address")
	item, article := r.document(schemas.DocumentFeedItem, "One"), r.document(schemas.DocumentPage, "Article one")
	if !strings.Contains(item.Text, "Soon.") || article.ParentID != item.ID || article.PublishedAt != "2026-03-02T12:00:00Z" {
		t.Errorf("got %+v and %+v", item, article)
	}
	if published := fmt.Sprint(r.documents, r.problems, r.result.Manifest); strings.Contains(published, "hush") {
		t.Errorf("a secret is in %s", published)
	}

	site.Put("/feed", feed("One {site}/one", "Late {site}/late"))
	site.Put("/late", testweb.Page("Article two"))
	r.night(r.asks(site, "/robots.txt /feed? /late"))
	r.wantDocuments(append(items, "page Article one: web_unknown", "page Article two: web_unknown")...)
	r.wantProblems()
}

func TestASearchAndADeveloperShareAPage(t *testing.T) {
	engine, site := testweb.New(t), testweb.New(t)
	r := newRig(t, Source{Search: "new towers", AllowPrivate: true, Limit: 2},
		Source{Site: site.URL + "/tern/", Developer: "Tern", AllowPrivate: true})
	r.options.Search = websearch.Settings{Provider: "searxng", URL: engine.URL, AllowPrivate: true}
	engine.Put("/search", fmt.Sprintf(`{"results": [{"url": "%s/news"}, {"url": "%[1]s/tern/"}, {"url": "%[1]s/third"}]}`, site.URL))
	site.Put("/tern/", testweb.Page("Home"))
	site.Put("/news", testweb.Page("News"))
	r.night(r.asks(engine, "/search"), r.asks(site, "/robots.txt /tern/ /sitemap.xml /news"))
	r.wantDocuments("page Home: developer", "page News: web_unknown")
	if got := r.document(schemas.DocumentPage, "News").Source; got != "search: new towers" {
		t.Errorf("the source is %q", got)
	}

	engine.Fail("/search", http.StatusForbidden)
	r.night(r.asks(engine, "/search"))
	r.wantDocuments("page Home: developer", "page News: web_unknown")
	r.wantProblems("http_error")
}
