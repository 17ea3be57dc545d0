package site

import (
	"fmt"
	"net/url"
	"strings"

	"github.com/placegate/placegate/schemas"
	"github.com/placegate/placegate/stages/internal/webpage"
)

const (
	sitemapPath = "sitemap.xml"
	xmlHeader   = `<?xml version="1.0" encoding="UTF-8"?>` + "\n"
	namespace   = ` xmlns="http://www.sitemaps.org/schemas/sitemap/0.9">` + "\n"
	urlsetStart = xmlHeader + "<urlset" + namespace
	urlsetEnd   = "</urlset>\n"
)

// The protocol's limits on one file.
const (
	maxSitemapURLs  = 50_000
	maxSitemapBytes = 50 << 20
)

// sitemapEntry is a page's address, and the date of its last change if that is known.
type sitemapEntry struct {
	url, changedOn string
}

// writeSitemap writes nothing without a base URL, since the protocol takes only absolute addresses.
func (b *builder) writeSitemap(pages []schemas.Page) error {
	if b.options.BaseURL == "" {
		b.env.Log.Info("the site has no sitemap until site.base_url is set")
		return nil
	}
	address := func(path string) string { return b.frame.Address(sitemapPath, path) }
	entries := []sitemapEntry{{url: address(webpage.HomePath)}, {url: address(webpage.NotesPath)}}
	for i := range b.notes {
		entries = append(entries, sitemapEntry{address(notePath(&b.notes[i])), b.notes[i].RevisedOn})
	}
	for i := range pages {
		if pages[i].Status == schemas.PageIndexed {
			entries = append(entries, sitemapEntry{address(pages[i].Path), pages[i].ChangedOn})
		}
	}
	for path, content := range sitemaps(entries, address) {
		if err := b.write(path, content); err != nil {
			return err
		}
	}
	// Crawlers look for robots.txt only at the root of a host.
	if base, err := url.Parse(b.options.BaseURL); err == nil && strings.Trim(base.Path, "/") == "" {
		return b.write("robots.txt", []byte("User-agent: *\nAllow: /\n\nSitemap: "+address(sitemapPath)+"\n"))
	}
	return nil
}

// sitemaps returns files by path: one sitemap, or several and an index of them in its place.
func sitemaps(entries []sitemapEntry, address func(path string) string) map[string][]byte {
	var parts [][]byte
	count := 0
	for _, entry := range entries {
		var line webpage.Markup
		line.Add("<url><loc>{}</loc>", entry.url)
		if entry.changedOn != "" {
			line.Add("<lastmod>{}</lastmod>", entry.changedOn)
		}
		line.Add("</url>\n")
		if parts == nil || count == maxSitemapURLs || len(parts[len(parts)-1])+len(line.Bytes())+len(urlsetEnd) > maxSitemapBytes {
			parts, count = append(parts, []byte(urlsetStart)), 0
		}
		parts[len(parts)-1], count = append(parts[len(parts)-1], line.Bytes()...), count+1
	}
	if len(parts) == 1 {
		return map[string][]byte{sitemapPath: append(parts[0], urlsetEnd...)}
	}
	files := map[string][]byte{}
	var index webpage.Markup
	index.Add(xmlHeader + "<sitemapindex" + namespace)
	for i, part := range parts {
		path := fmt.Sprintf("sitemap-%d.xml", i+1)
		files[path] = append(part, urlsetEnd...)
		index.Add("<sitemap><loc>{}</loc></sitemap>\n", address(path))
	}
	index.Add("</sitemapindex>\n")
	files[sitemapPath] = index.Bytes()
	return files
}
