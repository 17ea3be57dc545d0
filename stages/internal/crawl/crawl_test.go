package crawl

import (
	"bytes"
	"compress/gzip"
	"context"
	"errors"
	"fmt"
	"io"
	"net/http"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"

	"github.com/placegate/placegate/schemas"
	"github.com/placegate/placegate/stages/internal/doctext"
	"github.com/placegate/placegate/stages/internal/testweb"
)

func newCrawler(settings Settings) *Crawler {
	return New(Options{Settings: settings, Reader: doctext.New(doctext.Options{})})
}

func trusted(address string) Request {
	return Request{URL: address, AllowPrivate: true}
}

func wantFailure(t *testing.T, err error, reason schemas.Reason) {
	t.Helper()
	if failure := AsFailure(err); failure == nil || failure.Reason != reason {
		t.Errorf("got %v (%+v), want %s", err, failure, reason)
	}
}

func wantAsked(t *testing.T, site *testweb.Site, want string) {
	t.Helper()
	if got := site.Asked(); got != want {
		t.Errorf("asked for %q, want %q", got, want)
	}
}

func gzipped(text string) string {
	var packed bytes.Buffer
	writer := gzip.NewWriter(&packed)
	fmt.Fprint(writer, text)
	writer.Close()
	return packed.String()
}

func TestAPageIsReadInItsCharset(t *testing.T) {
	site := testweb.New(t)
	site.Redirect("/old", "/tower")
	site.Handle("/tower", func(w http.ResponseWriter, r *http.Request) {
		if !strings.HasPrefix(r.UserAgent(), "placegate/") || !strings.Contains(r.UserAgent(), "desk@example.org") {
			t.Errorf("User-Agent = %q", r.UserAgent())
		}
		w.Header().Set("Content-Type", "text/html; charset=windows-1256")
		fmt.Fprint(w, testweb.Page("\xc8\xd1\xcc"))
	})
	page, err := newCrawler(Settings{Contact: "desk@example.org"}).Page(t.Context(), trusted(site.URL+"/old?utm_source=x#top"))
	got := page.Document
	if err != nil || got.ID != PageID(site.URL+"/old") || got.URL != site.URL+"/tower" || !strings.Contains(got.Text, "برج is described") {
		t.Errorf("got %+v, %v", got, err)
	}
}

func TestOnlyTheAllowedHostMayBePrivate(t *testing.T) {
	site, other := testweb.New(t), testweb.New(t)
	site.Put("/", testweb.Page("Home"))
	site.Redirect("/away", strings.Replace(other.URL, "127.0.0.1", "localhost", 1))
	c := newCrawler(Settings{})
	if _, err := c.Page(t.Context(), trusted(site.URL)); err != nil {
		t.Fatal(err)
	}
	wantAsked(t, site, "/robots.txt /")

	// The connection that is still open must not serve this one.
	_, err := c.Page(t.Context(), Request{URL: site.URL})
	wantFailure(t, err, ReasonPrivate)
	wantAsked(t, site, "")

	_, err = c.Page(t.Context(), trusted(site.URL+"/away"))
	wantFailure(t, err, ReasonPrivate)
	wantAsked(t, other, "")
}

func TestRobotsAreObeyedAtEveryStep(t *testing.T) {
	site, other := testweb.New(t), testweb.New(t)
	site.Redirect("/robots.txt", "/rules")
	site.Put("/rules", "User-agent: placegate\nDisallow: /closed")
	other.Put("/robots.txt", "User-agent: *\nDisallow: /")
	site.Redirect("/inward", "/closed/page")
	site.Redirect("/outward", other.URL+"/page")
	c := newCrawler(Settings{})
	for _, path := range []string{"/closed", "/open/../closed", "/inward", "/outward"} {
		_, err := c.Page(t.Context(), trusted(site.URL+path))
		wantFailure(t, err, ReasonRobots)
	}
	wantAsked(t, site, "/robots.txt /rules /inward /outward")
	wantAsked(t, other, "/robots.txt")
}

func TestARobotsFileThatCannotBeReachedAllowsNothing(t *testing.T) {
	for status, allows := range map[int]bool{401: true, 403: true, 404: true, 429: false, 500: false, 503: false} {
		site := testweb.New(t)
		site.Fail("/robots.txt", status)
		site.Put("/", testweb.Page("Home"))
		_, err := newCrawler(Settings{}).Page(t.Context(), trusted(site.URL))
		if asked := site.Asked(); (err == nil) != allows || (asked == "/robots.txt /") != allows {
			t.Errorf("%d: asked for %q, and got %v", status, asked, err)
		}
	}
}

func TestAHostIsPaced(t *testing.T) {
	const pace = 60 * time.Millisecond
	for name, test := range map[string]struct {
		settings Settings
		robots   string
	}{
		"by the setting":  {settings: Settings{Pace: pace}},
		"by its own wish": {robots: "User-agent: *\nCrawl-delay: 0.06"},
	} {
		site, arrivals := testweb.New(t), make(chan time.Time, 3)
		site.Put("/robots.txt", test.robots)
		site.Handle("/", func(w http.ResponseWriter, _ *http.Request) {
			arrivals <- time.Now()
			fmt.Fprint(w, testweb.Page("Home"))
		})
		c := newCrawler(test.settings)
		var visitors sync.WaitGroup
		for page := range cap(arrivals) {
			visitors.Go(func() {
				if _, err := c.Page(t.Context(), trusted(fmt.Sprint(site.URL, "/?page=", page))); err != nil {
					t.Error(err)
				}
			})
		}
		visitors.Wait()
		close(arrivals)
		last := <-arrivals
		for next := range arrivals {
			if next.Sub(last) < pace {
				t.Errorf("%s: two requests came %v apart", name, next.Sub(last))
			}
			last = next
		}
	}
}

func TestABadServerIsAFailure(t *testing.T) {
	silent := func(_ http.ResponseWriter, r *http.Request) { <-r.Context().Done() }
	stream := func(piece string, pause time.Duration) http.HandlerFunc {
		return func(w http.ResponseWriter, _ *http.Request) {
			for err := error(nil); err == nil; time.Sleep(pause) {
				_, err = io.WriteString(w, piece)
				w.(http.Flusher).Flush()
			}
		}
	}
	for name, test := range map[string]struct {
		handler http.HandlerFunc
		timeout time.Duration
		reason  schemas.Reason
	}{
		"gone":       {handler: http.NotFound, reason: ReasonStatus},
		"endless":    {handler: stream(strings.Repeat("<p>more</p>", 1000), 0), reason: doctext.ReasonTooLarge},
		"dripping":   {handler: stream("x", 10*time.Millisecond), timeout: time.Second, reason: ReasonTimeout},
		"silent":     {handler: silent, timeout: time.Second, reason: ReasonTimeout},
		"hangs up":   {handler: func(http.ResponseWriter, *http.Request) { panic(http.ErrAbortHandler) }, reason: ReasonUnreachable},
		"circling":   {handler: http.RedirectHandler("/page", http.StatusFound).ServeHTTP, reason: ReasonRedirect},
		"to no page": {handler: http.RedirectHandler("ftp://localhost/page", http.StatusFound).ServeHTTP, reason: ReasonRedirect},
		"unpacks too far": {
			handler: func(w http.ResponseWriter, _ *http.Request) { fmt.Fprint(w, gzipped(strings.Repeat("x", 2<<20))) },
			reason:  doctext.ReasonTooLarge,
		},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			site := testweb.New(t)
			site.Handle("/page", test.handler)
			_, err := newCrawler(Settings{MaxSize: "1MB", Timeout: test.timeout}).Page(t.Context(), trusted(site.URL+"/page?token=hush"))
			wantFailure(t, err, test.reason)
			if detail := Problem("", err).Detail; !strings.HasPrefix(detail, site.URL+"/page") || strings.Contains(detail, "hush") {
				t.Errorf("the detail is %q", detail)
			}
		})
	}
}

func TestAServerThatIsDownOrAsksForRestIsLeftAlone(t *testing.T) {
	for status, want := range map[int]int{http.StatusTooManyRequests: 1, http.StatusServiceUnavailable: strikes, http.StatusNotFound: 5} {
		site, c := testweb.New(t), newCrawler(Settings{})
		site.Fail("/page", status)
		for page := range 5 {
			_, err := c.Page(t.Context(), trusted(fmt.Sprint(site.URL, "/page?n=", page)))
			wantFailure(t, err, ReasonStatus)
		}
		if got := strings.Count(site.Asked(), "/page"); got != want {
			t.Errorf("%d: asked %d times, want %d", status, got, want)
		}
	}
}

func TestAnInterruptionIsNoFailure(t *testing.T) {
	site := testweb.New(t)
	ctx, cancel := context.WithCancel(t.Context())
	site.Handle("/", func(_ http.ResponseWriter, r *http.Request) {
		cancel()
		<-r.Context().Done()
	})
	if _, err := newCrawler(Settings{}).Page(ctx, trusted(site.URL)); !errors.Is(err, context.Canceled) {
		t.Errorf("got %v", err)
	}
}

func TestSurvey(t *testing.T) {
	urlset := func(entries string) string {
		return `<?xml version="1.0" encoding="UTF-8"?><urlset xmlns="http://www.sitemaps.org/schemas/sitemap/0.9">` + entries + "</urlset>"
	}
	home := testweb.Page("Home", `<nav><a href="/en/a">A</a> <a href="/fr/a#x">A</a>
		<a href="/logo.png">x</a> <a href="https://b.example/">B</a></nav>`)
	for name, test := range map[string]struct {
		start    string
		files    map[string]string
		want     string
		failures int
	}{
		"links, with no sitemap":            {files: map[string]string{"/": home}, want: "/ /en/a /fr/a"},
		"a page where the sitemap would be": {files: map[string]string{"/": home, "/sitemap.xml": home}, want: "/ /en/a /fr/a"},
		"a folder":                          {start: "/en", files: map[string]string{"/en": home}, want: "/en /en/a"},
		"the usual sitemap, newest first": {want: "/ /new /old /undated?a=1&b=2", files: map[string]string{
			"/": home, "/sitemap.xml": "\uFEFF\n" + urlset(`
			<url><loc> {site}/undated?a=1&b=2 </loc></url> <url><loc>{site}/old</loc><lastmod>2025-01-02</lastmod></url>
			<url><loc>{site}/new</loc><lastmod>2025-03-01T10:00+04:00</lastmod><image:image><image:loc>{site}/i</image:loc></image:image></url>
			<url><loc>https://b.example/</loc></url> <url><loc>{site}/</loc></url>`),
		}},
		"an index from robots.txt that names itself, gzip and a lost file": {want: "/ /a /b", failures: 1, files: map[string]string{
			"/": home, "/robots.txt": "Sitemap: {site}/index.xml", "/b.txt": "{site}/b\r\n",
			"/a.xml.gz": gzipped(urlset("<url><loc>/a</loc></url>")),
			"/index.xml": `<sitemapindex><sitemap><loc>{site}/index.xml</loc></sitemap><sitemap><loc>{site}/a.xml.gz</loc></sitemap>
				<sitemap><loc>{site}/lost.xml</loc></sitemap><sitemap><loc>{site}/b.txt</loc></sitemap></sitemapindex>`,
		}},
		"a named sitemap": {start: "/maps/s.xml", files: map[string]string{"/maps/s.xml": urlset("<url><loc>{site}/a</loc></url>")}, want: "/a"},
		"a cut sitemap":   {start: "/s.xml", files: map[string]string{"/s.xml": "<urlset><url><loc>{site}/a"}, failures: 1},
		"nothing":         {failures: 1},
	} {
		t.Run(name, func(t *testing.T) {
			site := testweb.New(t)
			for path, body := range test.files {
				site.Put(path, body)
			}
			survey, err := newCrawler(Settings{}).Survey(t.Context(), trusted(site.URL+test.start))
			var got []string
			for _, link := range survey.Links {
				got = append(got, strings.TrimPrefix(link.URL, site.URL))
			}
			if err != nil || strings.Join(got, " ") != test.want || len(survey.Failures) != test.failures {
				t.Errorf("got %q, %v, %v", got, survey.Failures, err)
			}
		})
	}
}

func TestFeed(t *testing.T) {
	site := testweb.New(t)
	const rss = `<rss version="2.0"><channel><language>fr-FR</language><item><guid>1</guid><title>Café &amp; tower</title>
		<link>/a?utm_medium=rss</link>
		<pubDate>Mon, 02 Mar 2026 12:00:00 +0400</pubDate><description><![CDATA[<p>Soon</p>]]></description>
		<enclosure url="/b" type="application/pdf" length="1"/></item></channel></rss>`
	latin := func(text string) string { return strings.ReplaceAll(text, "é", "\xe9") }
	site.Put("/rss", rss)
	site.Put("/declared", `<?xml version="1.0" encoding="ISO-8859-1"?>`+latin(rss))
	site.Handle("/header", func(w http.ResponseWriter, _ *http.Request) {
		w.Header().Set("Content-Type", "application/rss+xml; charset=ISO-8859-1")
		fmt.Fprint(w, latin(rss))
	})
	site.Put("/undeclared", latin(rss))
	site.Put("/marked", "\uFEFF\n"+rss)
	site.Put("/wide", "\xff\xfe"+strings.Join(strings.Split(`<?xml version="1.0" encoding="UTF-16"?>`+latin(rss), ""), "\x00")+"\x00")
	site.Put("/atom", `<feed xmlns="http://www.w3.org/2005/Atom" xml:lang="fr"><entry><id>1</id><title>Café &amp; tower</title>
		<link href="/a"/>
		<link rel="enclosure" href="/b" type="application/pdf"/><published>2026-03-02T08:00:00Z</published>
		<content type="html">&lt;p&gt;Soon&lt;/p&gt;</content></entry></feed>`)
	want := []Item{{
		Key: "1", URL: site.URL + "/a", Title: "Café & tower", Language: "fr", HTML: "<p>Soon</p>",
		Published: time.Date(2026, 3, 2, 8, 0, 0, 0, time.UTC), PDFs: []string{site.URL + "/b"},
	}}
	c := newCrawler(Settings{})
	for _, path := range []string{"/rss", "/declared", "/header", "/undeclared", "/marked", "/wide", "/atom"} {
		got, err := c.Feed(t.Context(), trusted(site.URL+path))
		if diff := cmp.Diff(want, got); err != nil || diff != "" {
			t.Errorf("%s: %v\n%s", path, err, diff)
		}
	}
	for _, body := range []string{testweb.Page("Home"), "", rss[:100], "<rss><channel><item>" + strings.Repeat("<a:b>", 1<<20)} {
		site.Put("/bad", body)
		_, err := c.Feed(t.Context(), trusted(site.URL+"/bad"))
		wantFailure(t, err, ReasonBadFeed)
	}
}

func TestOnSite(t *testing.T) {
	for address, want := range map[string]bool{
		"http://tern.example/homes": true, "https://cdn.TERN.example/homes/a.pdf": true,
		"https://tern.example/homeshop": false, "https://tern.example/homes/../forum": false,
		"https://nottern.example/homes/": false, "https://tern.example.org/homes/": false, "https://tern.example@b.example/homes/": false,
	} {
		if OnSite(address, "https://www.tern.example/homes/index.html") != want {
			t.Errorf("%s: want %v", address, want)
		}
	}
}
