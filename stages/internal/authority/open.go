package authority

import (
	"fmt"
	"path"
	"slices"
	"strings"
)

// openRules is the form of open.yaml, which explains each list.
type openRules struct {
	Sites      words `yaml:"sites"`
	Labels     words `yaml:"labels"`
	Subdomains words `yaml:"subdomains"`
	Folders    words `yaml:"folders"`
	Segments   words `yaml:"segments"`
	Academic   struct {
		Subdomains words `yaml:"subdomains"`
		Folders    words `yaml:"folders"`
	} `yaml:"academic"`
	Wikis     words `yaml:"wikis"`
	Redirects words `yaml:"redirects"`
}

// sign says what shows that a page on a trusted site is not the site's own word, or returns "".
func (o *openRules) sign(page address, site *entry) string {
	if label := o.openLabel(page, site); label != "" {
		return fmt.Sprintf("%q in its host marks what others write", label)
	}
	if slices.Contains(o.Wikis, site.host) && len(site.segments) == 0 {
		return wikiSign(page)
	}
	if segment := o.openSegment(page, site); segment != "" {
		return fmt.Sprintf("%q in its path marks what others write", segment)
	}
	for key, values := range page.query {
		if !slices.Contains(o.Redirects, strings.ToLower(key)) || !strings.Contains(values[0], "//") {
			continue
		}
		if target, ok := parseAddress(values[0]); ok && target.domain() != page.domain() {
			return "it passes on another site's page"
		}
	}
	return ""
}

func (o *openRules) openLabel(page address, site *entry) string {
	labels := strings.FieldsFunc(strings.TrimSuffix(page.host, site.host), func(char rune) bool { return char == '.' })
	if label := o.Labels.first(labels); label != "" {
		return label
	}
	if site.ending && len(labels) > 0 {
		// The last label is the institution's own name, as in community.gov.example.
		labels = labels[:len(labels)-1]
	}
	if label := o.Subdomains.first(labels); label != "" || !site.academic {
		return label
	}
	return o.Academic.Subdomains.first(labels)
}

func (o *openRules) openSegment(page address, site *entry) string {
	const languageCode = len("en")
	segments := page.segments[len(site.segments):]
	if segment := o.Segments.first(append([]string{strings.ToLower(page.query.Get("title"))}, segments...)); segment != "" {
		return segment
	}
	top := segments[:min(len(segments), 1)]
	if language, _, _ := strings.Cut(strings.Join(top, ""), "-"); len(language) == languageCode {
		top = segments[:min(len(segments), 2)]
	}
	if folder := o.Folders.first(top); folder != "" || !site.academic {
		return folder
	}
	return o.Academic.Folders.first(top)
}

// wikiSign finds a page that is no article, in any language: a namespace ends in a colon that no space follows, unlike the
// colon of a title such as "Dubai: A History".
func wikiSign(page address) string {
	title := page.query.Get("title")
	if title == "" && len(page.segments) > 1 {
		title = page.segments[1]
	}
	namespace, rest, found := strings.Cut(strings.TrimPrefix(title, ":"), ":")
	if found && strings.Trim(namespace, "0123456789") != "" && rest != "" && rest[0] != '_' && rest[0] != ' ' {
		return "it is a user, talk or project page, not an article"
	}
	if page.query.Has("oldid") || page.query.Has("curid") || page.query.Has("diff") {
		return "it is a revision by number, which may be of any page"
	}
	return ""
}

// first returns the first of some texts that matches one of the patterns, or "".
func (w words) first(texts []string) string {
	for _, text := range texts {
		for _, pattern := range w {
			if matched, _ := path.Match(pattern, strings.ReplaceAll(text, "/", " ")); matched {
				return text
			}
		}
	}
	return ""
}
