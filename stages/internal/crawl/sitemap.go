package crawl

import (
	"bytes"
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"strings"
	"time"
)

// maxSitemapEntries is the limit of the sitemaps protocol for one file.
const maxSitemapEntries = 50_000

// sitemap lists pages or, as an index, other sitemaps.
type sitemap struct {
	Pages    []Link `json:"pages,omitempty"`
	Sitemaps []Link `json:"sitemaps,omitempty"`
}

// sitemapEntry is a <url> or a <sitemap>.
type sitemapEntry struct {
	Location  string `xml:"loc"`
	Modified  string `xml:"lastmod"`
	Published string `xml:"news>publication_date"`
}

// parseSitemap reads the protocol's XML, and its plain list of addresses.
func parseSitemap(_ context.Context, got *download) (sitemap, error) {
	text := bytes.TrimSpace(asUTF8(got))
	if !bytes.HasPrefix(text, []byte("http")) {
		found, err := parseXMLSitemap(text, got.from)
		if err != nil {
			return found, &Failure{Reason: ReasonBadSitemap, Detail: fmt.Sprintf("this is no sitemap: %v", err)}
		}
		return found, nil
	}
	var found sitemap
	for line := range bytes.Lines(text) {
		if address := resolve(got.from.URL, string(line)); address != "" && len(found.Pages) < maxSitemapEntries {
			found.Pages = append(found.Pages, Link{URL: address})
		}
	}
	return found, nil
}

func parseXMLSitemap(text []byte, from target) (sitemap, error) {
	var found sitemap
	if err := checkNesting(text); err != nil {
		return found, err
	}
	decoder := newXMLDecoder(text)
	root, err := nextElement(decoder)
	if err != nil {
		return found, errors.New("it is not XML")
	}
	list := map[string]*[]Link{"urlset": &found.Pages, "sitemapindex": &found.Sitemaps}[root.Name.Local]
	if list == nil {
		return found, fmt.Errorf("it starts with <%.40s>, not <urlset> or <sitemapindex>", root.Name.Local)
	}
	for len(*list) < maxSitemapEntries {
		element, err := nextElement(decoder)
		if errors.Is(err, io.EOF) {
			break
		}
		var entry sitemapEntry
		if err == nil {
			err = decoder.DecodeElement(&entry, &element)
		}
		if err != nil {
			return found, err
		}
		if address := resolve(from.URL, entry.Location); address != "" {
			*list = append(*list, Link{URL: address, Modified: ParseTime(cmp.Or(entry.Modified, entry.Published))})
		}
	}
	return found, nil
}

// ParseTime reads a date or time of ISO 8601. It returns zero for one that is malformed, or vaguer than a day.
func ParseTime(text string) time.Time {
	for _, layout := range []string{time.RFC3339, "2006-01-02T15:04Z07:00", "2006-01-02T15:04:05", time.DateTime, time.DateOnly} {
		if moment, err := time.Parse(layout, strings.TrimSpace(text)); err == nil {
			return recordable(&moment)
		}
	}
	return time.Time{}
}

// recordable returns a time in UTC, or zero if there is none that JSON can hold.
func recordable(moment *time.Time) time.Time {
	const lastYear = 9999
	if moment == nil || moment.UTC().Year() < 1 || moment.UTC().Year() > lastYear {
		return time.Time{}
	}
	return moment.UTC()
}
