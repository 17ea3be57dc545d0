//go:build e2e

package e2e

import (
	"bytes"
	"encoding/json"
	"encoding/xml"
	"io/fs"
	"net/url"
	"os"
	"path"
	"path/filepath"
	"strings"
	"testing"

	"golang.org/x/net/html"
)

// siteURL is where the tests' sites say that they stand.
const siteURL = "https://guide.example/city/"

// siteFiles returns the content of each file of a release's site, by its path there.
func siteFiles(t *testing.T, releaseDir string) map[string][]byte {
	t.Helper()
	files, site := map[string][]byte{}, os.DirFS(filepath.Join(releaseDir, "site"))
	err := fs.WalkDir(site, ".", func(name string, entry fs.DirEntry, err error) error {
		if err == nil && !entry.IsDir() {
			files[name], err = fs.ReadFile(site, name)
		}
		return err
	})
	if err != nil {
		t.Fatal(err)
	}
	return files
}

// linksOf returns the addresses that a page names, and the ids in it.
func linksOf(t *testing.T, name string, page []byte) (links []string, ids map[string]bool) {
	t.Helper()
	root, err := html.Parse(bytes.NewReader(page))
	if err != nil {
		t.Fatal(err)
	}
	ids = map[string]bool{}
	for node := range root.Descendants() {
		for _, attribute := range node.Attr {
			switch target, isRefresh := strings.CutPrefix(attribute.Val, "0; url="); {
			case attribute.Key == "href" || attribute.Key == "src" || isRefresh:
				links = append(links, target)
			case attribute.Key == "id":
				ids[attribute.Val] = true
			case attribute.Val == "application/ld+json" && !json.Valid([]byte(node.FirstChild.Data)):
				t.Errorf("%s has JSON-LD that does not parse", name)
			}
		}
	}
	return links, ids
}

// checkLinks follows every link of every page, and of the sitemap, as a browser would under siteURL.
func checkLinks(t *testing.T, files map[string][]byte) {
	t.Helper()
	var sitemap struct {
		Locations []string `xml:"url>loc"`
	}
	if err := xml.Unmarshal(files["sitemap.xml"], &sitemap); err != nil || len(sitemap.Locations) == 0 {
		t.Fatalf("the sitemap is empty: %v", err)
	}
	links, ids := map[string][]string{"sitemap.xml": sitemap.Locations}, map[string]map[string]bool{}
	for name, content := range files {
		if path.Ext(name) == ".html" {
			links[name], ids[name] = linksOf(t, name, content)
			if !bytes.Contains(content, []byte("© OpenStreetMap contributors")) {
				t.Errorf("%s lacks the credit", name)
			}
		}
	}
	followed := 0
	for name, addresses := range links {
		base, _ := url.Parse(siteURL + name)
		for _, address := range addresses {
			target, err := base.Parse(address)
			if err != nil || target.Scheme != "https" && target.Scheme != "http" {
				t.Fatalf("%s links to %s", name, address)
			}
			if target.Host != base.Host {
				continue
			}
			followed++
			file := strings.TrimPrefix(target.Path, "/city/")
			if file == "" {
				file = "index.html"
			}
			if files[file] == nil || target.Fragment != "" && !ids[file][target.Fragment] {
				t.Fatalf("%s has the broken link %s", name, address)
			}
		}
	}
	t.Logf("followed %d links in %d pages", followed, len(ids))
}
