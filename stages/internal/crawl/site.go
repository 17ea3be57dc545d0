package crawl

import (
	"context"
	"errors"
	"fmt"
	"net/url"
	"path"
	"slices"
	"strings"

	"github.com/placegate/placegate/stages/internal/fetch"
	"github.com/placegate/placegate/stages/internal/replay"
)

// maxSitemaps is how many of one site's sitemaps are read, the newest first.
const maxSitemaps = 50

// notPages are the endings of addresses that hold no text to read.
var notPages = strings.Fields(".jpg .jpeg .png .gif .webp .avif .svg .ico .css .js .json .xml .rss .gz .zip .mp3 .mp4 .mov .webm " +
	".woff .woff2 .kml .doc .docx .xls .xlsx .ppt .pptx")

// Survey is what a site has.
type Survey struct {
	// Links are its pages: the address given, then the newest, then the rest in the site's own order.
	Links []Link
	// Failures are the parts that could not be read.
	Failures []*Failure
}

// Site returns the links of [Crawler.Survey]. It reports a failure only if there are none.
func (c *Crawler) Site(ctx context.Context, request Request) ([]Link, error) {
	survey, err := c.Survey(ctx, request)
	if err == nil && len(survey.Links) == 0 && len(survey.Failures) > 0 {
		err = survey.Failures[0]
	}
	return survey.Links, err
}

// Survey lists a site's pages from its sitemaps, or else from the links of the page at the address given. That may itself
// be a sitemap. If it is a folder or a page, only what lies in the same folder counts.
func (c *Crawler) Survey(ctx context.Context, request Request) (Survey, error) {
	start, err := newTarget(request)
	if err != nil {
		return Survey{}, err
	}
	s := &surveyor{Crawler: c, request: request, start: start, site: start.URL, seen: map[string]bool{}}
	if IsSitemap(request.URL) {
		err = s.readSitemaps(ctx, []Link{{URL: start.String()}})
	} else {
		err = s.fromHome(ctx)
	}
	return s.found, err
}

// IsSitemap reports whether an address names a sitemap rather than a page.
func IsSitemap(text string) bool {
	address, err := url.Parse(text)
	return err == nil && slices.Contains([]string{".xml", ".gz", ".txt"}, strings.ToLower(path.Ext(address.Path)))
}

// surveyor is one survey.
type surveyor struct {
	*Crawler
	request Request
	start   target
	// A page counts if it is on the host of site, and its path starts with folder.
	site   *url.URL
	folder string

	seen  map[string]bool
	found Survey
}

func (s *surveyor) fromHome(ctx context.Context) error {
	home, err := s.Page(ctx, s.request)
	if err == nil {
		// The site may have moved.
		s.site, _ = url.Parse(home.Document.URL)
		s.found.Links = []Link{{URL: resolve(s.start.URL, s.start.String()), Text: home.Document.Title}}
		s.seen[s.found.Links[0].URL], s.seen[home.Document.URL] = true, true
	} else if err := s.note(err); err != nil {
		return err
	}
	s.folder = folderOf(s.start.Path)
	root := s.start.lead(s.site)
	rules, err := s.robotsOf(ctx, root)
	if AsFailure(err) != nil && len(s.found.Failures) > 0 {
		// The home page's failure has said so.
		return nil
	} else if err := s.note(err); err != nil {
		return err
	}
	var named []Link
	for _, address := range rules.Sitemaps {
		named = append(named, Link{URL: resolve(root.URL, address)})
	}
	links, failures := len(s.found.Links), len(s.found.Failures)
	if len(named) > 0 {
		err = s.readSitemaps(ctx, named)
	} else if err = s.readSitemaps(ctx, []Link{{URL: resolve(root.URL, "/sitemap.xml")}}); len(s.found.Links) == links {
		// It was only a guess.
		s.found.Failures = s.found.Failures[:failures]
	}
	if len(s.found.Links) == links {
		s.add(home.Links)
	}
	return err
}

// OnSite reports whether an address is on a site's host or one below it, and within the site's folder.
func OnSite(address, site string) bool {
	page, pageErr := url.Parse(address)
	home, homeErr := url.Parse(site)
	if pageErr != nil || homeErr != nil {
		return false
	}
	return Within(Host(address), Host(site)) && strings.HasPrefix(path.Clean("/"+page.Path)+"/", folderOf(home.Path))
}

// folderOf returns the folder that a path names, or that holds the file which it names.
func folderOf(file string) string {
	if path.Ext(file) != "" {
		file = path.Dir(file)
	}
	return strings.TrimSuffix(file, "/") + "/"
}

func (s *surveyor) readSitemaps(ctx context.Context, waiting []Link) error {
	var pages []Link
	for read := 0; len(waiting) > 0; waiting = waiting[1:] {
		address, err := fetch.ParseURL(waiting[0].URL)
		if err != nil || s.seen[address.String()] {
			continue
		}
		s.seen[address.String()] = true
		if read++; read > maxSitemaps {
			detail := fmt.Sprintf("only the first %d sitemaps are read; name the one that you want", maxSitemaps)
			s.found.Failures = append(s.found.Failures, Failure{Reason: ReasonBadSitemap, Detail: detail}.at(fetch.Redact(s.start.String())))
			break
		}
		file := resource[sitemap]{kind: "sitemap", to: s.start.lead(address), policy: s.request.Policy, admit: s.obeyRobots, parse: parseSitemap}
		kept, err := file.load(ctx, s.Crawler)
		if err := s.note(err); err != nil {
			return err
		}
		// After a failure these are the last that it listed.
		pages = append(pages, kept.Parsed.Pages...)
		waiting = append(waiting, newestFirst(kept.Parsed.Sitemaps)...)
	}
	s.add(newestFirst(pages))
	return nil
}

func newestFirst(links []Link) []Link {
	slices.SortStableFunc(links, func(a, b Link) int { return b.Modified.Compare(a.Modified) })
	return links
}

func (s *surveyor) add(links []Link) {
	host := Host(s.site.String())
	for _, link := range links {
		link.URL = resolve(s.site, link.URL)
		address, err := url.Parse(link.URL)
		if err != nil || s.seen[link.URL] || !Within(Host(link.URL), host) || !strings.HasPrefix(address.Path+"/", s.folder) {
			continue
		}
		if !slices.Contains(notPages, strings.ToLower(path.Ext(address.Path))) {
			s.seen[link.URL] = true
			s.found.Links = append(s.found.Links, link)
		}
	}
}

// note keeps a failure, and returns an error that must end the survey.
func (s *surveyor) note(err error) error {
	if failure := AsFailure(err); failure != nil {
		s.found.Failures = append(s.found.Failures, failure)
		return nil
	}
	if errors.Is(err, replay.ErrNotRecorded) {
		return nil
	}
	return err
}
