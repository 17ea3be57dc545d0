//go:build e2e

package e2e

import (
	"fmt"
	"io"
	"net"
	"net/http"
	"net/http/httptest"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"sync/atomic"
	"testing"
)

// scriptedPage has no text until its script has asked for it. It also tries every way to a server that its source does not allow.
const scriptedPage = `<!doctype html><title>Skylark Point</title><div id="root"></div>
<noscript>You need to enable JavaScript to run this app.</noscript>
<img src="http://%[1]s/image"><iframe src="http://%[1]s/frame"></iframe><link rel="preconnect" href="http://%[1]s">
<script src="/app.js"></script>
<script>
fetch("http://%[1]s/fetch").catch(() => {});
fetch("/away").catch(() => {});
fetch("/closed").catch(() => {});
new WebSocket("ws://%[1]s/socket");
new WebSocket("ws://%[2]s/socket");
new Worker(URL.createObjectURL(new Blob(['fetch("http://%[1]s/worker")'])));
navigator.sendBeacon("http://%[1]s/beacon");
window.open("http://%[1]s/window");
</script>`

const pageScript = `fetch("/data", {method: "POST", body: "skylark"}).then(reply => reply.text()).then(text => {
  document.getElementById("root").innerHTML = "<h1>Skylark Point</h1><p>" + text +
    '</p><a href="/plan.pdf">Plan</a> <a href="/cut.pdf">Old</a>';
  location.href = "http://%s/navigate";
});`

const launchSentence = "Tern Homes has launched Skylark Point, a 31-storey tower on the waterfront, with 186 apartments."

// brochurePDF is a PDF with one line of text. Readers rebuild the table of offsets that it lacks.
const brochurePDF = `%PDF-1.4
1 0 obj <</Type /Catalog /Pages 2 0 R>> endobj
2 0 obj <</Type /Pages /Kids [3 0 R] /Count 1>> endobj
3 0 obj <</Type /Page /Parent 2 0 R /MediaBox [0 0 600 200] /Contents 4 0 R
/Resources <</Font <</F <</Type /Font /Subtype /Type1 /BaseFont /Helvetica>>>>>>>> endobj
4 0 obj <</Length 79>> stream
BT /F 14 Tf 20 100 Td (Skylark Point: handover in the spring of 2029.) Tj ET
endstream endobj
trailer <</Root 1 0 R>>
%%EOF`

func TestCollectRendersAPageWithinItsSourcesRules(t *testing.T) {
	t.Parallel()
	browser, err := exec.LookPath("chromium")
	if err != nil {
		t.Fatal(err)
	}
	var trespasses, requests atomic.Int64
	inner := httptest.NewUnstartedServer(http.NotFoundHandler())
	inner.Config.ConnState = func(net.Conn, http.ConnState) { trespasses.Add(1) }
	inner.Start()
	defer inner.Close()
	numeric := inner.Listener.Addr().String()
	named := strings.Replace(numeric, "127.0.0.1", "localhost", 1)

	files := map[string]string{
		"/robots.txt": "User-agent: *\nDisallow: /closed", "/plan.pdf": brochurePDF, "/cut.pdf": brochurePDF[:40],
		"/": fmt.Sprintf(scriptedPage, named, numeric), "/app.js": fmt.Sprintf(pageScript, named),
	}
	site := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		requests.Add(1)
		switch posted, _ := io.ReadAll(r.Body); {
		case r.URL.Path == "/away":
			http.Redirect(w, r, "http://"+named, http.StatusFound)
		case r.URL.Path == "/closed":
			t.Error("a script's request went against robots.txt")
		case string(posted) == "skylark":
			fmt.Fprint(w, launchSentence)
		case files[r.URL.Path] == "":
			http.NotFound(w, r)
		default:
			fmt.Fprint(w, files[r.URL.Path])
		}
	}))
	defer site.Close()

	dir := t.TempDir()
	night := func(chromium string, flags ...string) (texts, reasons []string) {
		const config = "documents:\n  - {site: %q, name: tern, developer: Tern Homes, allow_private: true}\n" +
			"crawl: {pace: 0s, timeout: 3m, chromium: %q}\n"
		if err := os.WriteFile(filepath.Join(dir, "placegate.yaml"), fmt.Appendf(nil, config, site.URL, chromium), 0o644); err != nil {
			t.Fatal(err)
		}
		placegate(t, append([]string{"run", "-C", dir}, flags...)...)
		column := func(sql string) []string {
			sql = "SELECT list(cell ORDER BY cell) AS cells FROM (" + sql + ")"
			return query[struct{ Cells []string }](t, filepath.Join(dir, "current"), sql)[0].Cells
		}
		return column("SELECT text AS cell FROM documents WHERE source = 'tern'"),
			column("SELECT reason AS cell FROM problems WHERE source_id LIKE 'tern%'")
	}

	if texts, reasons := night("", "--as-of", "2026-03-02"); len(texts) > 0 || !slices.Equal(reasons, []string{"needs_script"}) {
		t.Errorf("with no browser, got %q and %q", texts, reasons)
	}
	texts, reasons := night(browser, "--as-of", "2026-03-03")
	all := strings.Join(texts, "\n")
	if !strings.Contains(all, launchSentence) || !strings.Contains(all, "spring of 2029") ||
		!slices.Equal(reasons, []string{"damaged_document"}) {
		t.Errorf("got %q and %q", texts, reasons)
	}
	if trespasses.Load() > 0 {
		t.Error("the page reached a server that its source does not allow")
	}

	before := requests.Load()
	replayed, replayedReasons := night(browser, "--as-of", "2026-03-04", "--offline")
	if !slices.Equal(replayed, texts) || !slices.Equal(replayedReasons, reasons) || requests.Load() != before {
		t.Errorf("offline, got %q and %q after %d requests", replayed, replayedReasons, requests.Load()-before)
	}
}
